"""Stories that a schema would answer, but for one word or clause that undoes a premise."""

import pytest

from aura.knowledge.solve.solver import solve

UNDONE = {
    "a figure that is folded": (
        "A rug is 8 feet long and 5 feet wide. Ida folds it. What is the area of the rug now?"
    ),
    "a shape in a modifier": ("An L-shaped room is 9 m long and 4 m wide. What is its area?"),
    "an oval thing": ("An oval rug is 9 feet long and 4 feet wide. What is its area?"),
    "a solid that is no box": (
        "A tent is 9 feet long, 4 feet wide and 5 feet high. What is its volume?"
    ),
    "the perimeter of each piece": (
        "A square has a perimeter of 24 cm. It is cut into two rectangles. What is the perimeter "
        "of each rectangle?"
    ),
    "two measures of a solid": (
        "A rectangular box is 6 feet long and 3 feet high. What is its area?"
    ),
    "another circle": (
        "A circle has a diameter of 10 cm. What is the radius of the smaller circle?"
    ),
    "a ratio that is past": (
        "The ratio of cats to dogs used to be 2:3. There are 12 cats. How many dogs are there?"
    ),
    "a ratio that is only wanted": (
        "Ida wants the ratio of cats to dogs to be 2:3. She has 12 cats. How many dogs does she "
        "have?"
    ),
    "a change in another month": (
        "A stock rose from $40 to $50 in May. What was the percent increase in June?"
    ),
    "a rise that is still to come": (
        "A stock costs $40. It will rise by 10%. What does it cost now?"
    ),
    "a rise in sales": ("A hat cost $40. Sales rose by 10%. What does the hat cost now?"),
    "a change in a percentage": ("A rate rose from 4% to 5%. What is the percent increase?"),
    "a sale of only some": (
        "Ida bought shares for $40 and sold some of them for $50. What was her percent profit?"
    ),
    "a purchase with no price": (
        "Ida bought a bike for $80, repaired it and sold it for $100. She paid for the parts. "
        "What was her profit?"
    ),
    "a sale of something else": (
        "Ida bought a bike for $80 and sold a lamp for $100. What was her profit on the lamp?"
    ),
    "a price that is already marked down": (
        "A discounted shirt costs $20. The discount is 20%. How much is the discount?"
    ),
    "a stock with one held back": (
        "Ida has 12 pens and 18 pads. She keeps a pen and makes identical kits with nothing left "
        "over. What is the greatest number of kits she can make?"
    ),
    "a meeting that was days ago": (
        "Ida swims every 4 days and Abe swims every 6 days. They both swam on Monday. Today is "
        "Wednesday. In how many days will they both swim on the same day again?"
    ),
    "a day with none": (
        "Ida sold 4 pies on Monday, 8 pies on Tuesday and none on Wednesday. What is the average "
        "number of pies she sold per day?"
    ),
    "whole numbers that cannot be whole": (
        "The sum of two whole numbers is 20 and their difference is 3. What is the larger number?"
    ),
    "a pronoun after a result": (
        "I think of a number. If I add 3, I get 16. If I double it, what do I get?"
    ),
    "groups that are grouped again": (
        "Ida has 12 pens and 18 pads. She makes identical kits with nothing left over. She packs "
        "the kits in boxes. What is the greatest number of boxes she can fill?"
    ),
    "the second greatest": (
        "Ida has 12 pens and 18 pads. She makes identical kits with nothing left over. What is "
        "the second greatest number of kits she can make?"
    ),
    "a total with one eaten": (
        "Buns come in packs of 8 and franks come in packs of 10. Ida bought the same number of "
        "each. She ate a bun. What is the least number of buns she has now?"
    ),
    "a start that is only dated": (
        "A bus leaves every 4 minutes and a tram leaves every 6 minutes. They both left today. In"
        " how many minutes will they leave together again?"
    ),
    "a day of rest for both": (
        "Ida swims every 4 days and Abe runs every 6 days. They both rested today. In how many "
        "days will they do both on the same day again?"
    ),
    "a meeting anywhere on a track": (
        "Ida runs a lap in 4 minutes and Abe runs a lap in 10 minutes. They start together. After"
        " how many minutes will they meet again?"
    ),
}


@pytest.mark.parametrize("text", UNDONE.values(), ids=UNDONE)
def test_is_refused(text):
    assert solve(text).status == "refused"
