"""Figures, changes of price, and stories that no organ may guess at. None marks a refusal."""

import pytest

from aura.knowledge.solve.solver import solve

CASES = [
    (
        "Ann has 12 pens and 18 pads. She gives some away. She makes identical kits with nothing "
        "left over. What is the greatest number of kits she can make?",
        None,
    ),
    (
        "Ann has 12 pens, 18 pads and some clips. She makes identical kits with nothing left "
        "over. What is the greatest number of kits she can make?",
        None,
    ),
    (
        "Ann has 12 pens and 18 pads. She makes identical kits of pens. What is the greatest "
        "number of kits she can make?",
        None,
    ),
    (
        "Ann has 12 pens and 18 pads. She makes identical kits with nothing left over. What is "
        "the greatest number of kits Rob can sell?",
        None,
    ),
    ("Ann has 12 pens and 18 pads. What is the greatest number of kits she can make?", None),
    (
        "Rolls come in packs of 6 and sausages come in packs of 8. Ida wants the same number of "
        "each. What is the least number of packs she can buy?",
        None,
    ),
    (
        "One bell rings every 4 minutes and another bell rings every 6 minutes. In how many "
        "minutes will they ring together again?",
        None,
    ),
    (
        "One bell rings every 4 minutes and another bell rings every 6 minutes. They just rang "
        "together. How many times will they ring together again?",
        None,
    ),
    ("What comes next in the pattern 2, 3, 5, 8?", None),
    ("What is the next number in the sequence 2, 3, 5, 7, 11?", None),
    ("Look at the pattern 3, 7, 11, 15. What is the number after the next number?", None),
    (
        "Pam read 3 pages on the first day, 6 pages on the second day and 9 pages on the third "
        "day. If the pattern continues, how many pages will she have read by the sixth day?",
        None,
    ),
    ("Joe scored 80, 90 and 70 on his tests. What is his average height?", None),
    (
        "The lowest score is dropped. Joe scored 80, 90 and 70 on his tests. What is his average "
        "score?",
        None,
    ),
    ("A rectangle is 5 cm long and 3 cm wide. What is its area?", "15"),
    ("A field is 2 m long and 50 cm wide. What is its area in square meters?", "1"),
    ("A circle has a radius of 10 cm. What is its area?", None),
    ("A square has an area of 50 square feet. What is its perimeter?", None),
    ("A triangle has a base of 10 cm and a height of 4 cm. What is its perimeter?", None),
    ("A rectangle has a perimeter of 10 cm and a length of 8 cm. What is its width?", None),
    ("A lawn is 5 m long and 3 m wide. A shed stands on it. What is the area of the shed?", None),
    ("The room is 5 m long and the rug is 3 m wide. What is the area of the room?", None),
    ("A room is 10 feet long and 8 feet high. What is the area of the room?", None),
    ("The sum of the sides of a square is 20 cm. What is the area of the square?", None),
    ("A jacket costs $80. Hats are 25% off. How much do you pay for the jacket?", None),
    ("A meal costs $40. The tax is 5% and the tip is 20%. What is the total cost?", None),
    ("Ida paid $51 for boots. They were 75% off. How much did she save?", None),
    ("A lamp costs $21 including 5% tax. How much is the tax?", None),
    ("A lamp costs $30. It is 120% off. What is the sale price?", None),
    ("A lamp costs $30. Ida has $50. The tax is 10%. How much does she have left?", None),
    ("A lamp costs $30. The tax is 10%. How much money is left?", None),
    ("A stock rose from $60 to $50. What was the percent increase?", None),
    ("I buy 100 shares at $20 each and sell them at $17 each. What is my profit?", None),
    ("I buy 100 shares at $20 each and sell 40 of them at $23 each. What is my profit?", None),
    ("Ida worked from 9 pm to 5 am. How many hours did she work?", None),
    ("Ida worked from 9 am to 5 pm with a break for lunch. How many hours did she work?", None),
    ("Ida worked from 9 am to 5 pm. How many hours did she sleep?", None),
    ("Ida starts at 9 am and Rob finishes at 5 pm. How many hours does Ida work?", None),
    ("A rug is 7 feet long and 4 feet wide. What is the perimeter of the rug?", "22"),
    ("An island was 3 miles wide and 9 miles long. What is the area of the island?", "27"),
    (
        "The length of a rectangle is 3 times more than its width. The perimeter is 40 cm. Find "
        "the width.",
        None,
    ),
    ("The sides of a triangle are 1 cm, 2 cm and 9 cm. Find its perimeter.", None),
    (
        "Ann has 12 pens and 18 pads. Bo has 3 more than Ann. She makes identical kits. What is "
        "the greatest number of kits she can make?",
        None,
    ),
    ("A shirt costs $5 more than a hat. It is 20% off. What is the sale price?", None),
]


@pytest.mark.parametrize(("text", "answer"), CASES)
def test_answer_or_refusal(text, answer):
    assert solve(text).answer == answer
