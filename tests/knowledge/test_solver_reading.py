"""Turns of English that the grammar must read, each with the trap that would misread it."""

import pytest

from aura.knowledge.solve.solver import solve

ANSWERED = {
    "a fronted phrase with no comma": (
        "At the harvest fair 4 girls and 7 boys won ribbons. How many children won ribbons?",
        "11",
    ),
    "two sentences run together": (
        "Ida has 6 kites Rob has 5 kites. How many kites do they have in all?",
        "11",
    ),
    "an aside about a person": (
        "Rob, captain of the chess club, had 9 pens. He lost 2. How many pens does he have left?",
        "7",
    ),
    "a verb used as a noun": (
        "Ida made 30 pies for the town's bake sale. She sold 12. How many pies are left?",
        "18",
    ),
    "a comparative that only describes": (
        "Ida has 5 hats. Her older brother has 8 hats. How many hats do they have in all?",
        "13",
    ),
    "a can that is no verb": (
        "Each can holds 4 balls. How many balls are in 6 cans?",
        "24",
    ),
    "tons that are a unit": (
        "A barge had 90 tons of coal. It unloaded 35 tons of coal. How many tons of coal are left?",
        "55",
    ),
    "a hyphenated adjective": (
        "Ida has 14 star-shaped beads. She loses 5. How many beads does she have left?",
        "9",
    ),
    "a code with a digit": (
        "Rob had 30 songs on his MP3 player. He deleted 4. How many songs does he have left?",
        "26",
    ),
    "a unit between commas": (
        "Ida had $30. She spent $12. How much money, in dollars, does she have left?",
        "18",
    ),
    "a quarter among coins": (
        "Ida has a quarter, 2 dimes and 3 nickels. How many cents does she have?",
        "60",
    ),
    "let go": ("Rob had 12 moths. He let 5 go. How many moths does he have left?", "7"),
    "stands at": (
        "Ida stands at 60 inches. Rob is 4 inches taller than Ida. How tall is Rob?",
        "64",
    ),
    "the two": (
        "Ida has 6 kites and Rob has 9 kites. How many kites do the two have altogether?",
        "15",
    ),
    "a question with no verb": (
        "There are 6 red kites and 9 blue kites. How many kites in all?",
        "15",
    ),
    "the amount that was paid": (
        "Ida bought 4 mugs for $6 each. What is the total amount she paid?",
        "24",
    ),
    "a ratio of things with verbs": (
        "A stall sold 35 red kites. The ratio of red kites sold to blue kites sold was 7:2. "
        "How many blue kites did the stall sell?",
        "10",
    ),
    "a difference between places": (
        "Ida has 4 plums in a bowl and 11 plums in a bag. "
        "What is the difference between the number of plums in the bag and in the bowl?",
        "7",
    ),
    "the difference of the only two": (
        "An oak is 31 feet tall. An elm is 24 feet tall. What is the height difference?",
        "7",
    ),
    "a part, and the whole that it is from": (
        "Ida sold 12 stamps from her collection of 40. How many stamps does she have left?",
        "28",
    ),
    "a price after each": ("Rob bought 3 lamps each for $7. How much did he spend?", "21"),
    "for a week": ("Ida eats 3 plums a day for a week. How many plums does she eat?", "21"),
    "a way back that adds": (
        "Rob walked 3 miles to a lake. Then he walked 4 miles back home. "
        "How many miles did he walk in all?",
        "7",
    ),
    "a headcount": (
        "Rob and his 3 friends each ate 5 plums. How many plums did they eat in all?",
        "20",
    ),
    "people who are doing something": (
        "There are 6 girls folding 4 cranes each. How many cranes do they fold in all?",
        "24",
    ),
    "sorts without their noun": (
        "Ida baked some pies. She baked 3 cherry, 4 lemon and 5 peach. How many pies did she bake?",
        "12",
    ),
    "each with": ("Rob has 4 jars, each with 9 beads. How many beads does he have?", "36"),
}

REFUSED = {
    "a difference among three": "An oak is 31 feet tall. An elm is 24 feet tall. "
    "A fir is 9 feet tall. What is the height difference?",
    "a difference on another scale": "An oak is 31 feet tall. An elm is 24 feet tall. "
    "What is the age difference?",
    "a way back that may undo": "Rob walked 7 miles to a lake. Then he walked 4 miles back. "
    "How far is he from home?",
    "two directions": "Rob walked 3 miles north and 4 miles east. How far is he from the start?",
    "an aim that is no holding": "Ida wants to make sure she has 20 plums. She has 6 plums. "
    "How many plums do they have in all?",
    "an aim that sets an amount": "Ida weighs 60 pounds. Rob weighs 40 pounds. "
    "How many 5-pound bricks does Rob need to make their weights equal?",
    "an estimate": "Ida has 61 plums and 4 bags. About how many plums go in each bag?",
    "a condition that adds": "A lake is 4 miles away. How far does Rob walk if he wants to return?",
    "an aside with an amount": "Rob, owner of twice as many, had 9 pens. He lost 2. "
    "How many pens does he have left?",
    "a denied sort": "A shop has 5 birds that sing and 9 birds that do not sing. "
    "How many birds do not fly?",
}


@pytest.mark.parametrize(("text", "answer"), ANSWERED.values(), ids=ANSWERED)
def test_answers(text, answer):
    solution = solve(text)
    assert (solution.answer, solution.reason) == (answer, None)


@pytest.mark.parametrize("text", REFUSED.values(), ids=REFUSED)
def test_refuses(text):
    assert solve(text).answer is None
