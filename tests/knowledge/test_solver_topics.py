"""Arithmetic, puzzles, common measures, patterns and figures. None marks a refusal."""

from fractions import Fraction
from math import gcd, lcm

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aura.knowledge.solve.solver import solve

KITS = "Ann has {} pens and {} pads. "
ALIKE = "She makes identical kits with nothing left over. "
MOST_KITS = "What is the greatest number of kits she can make?"
BELLS = "One bell rings every {} minutes and another bell rings every {} minutes. "
JUST_RANG = "They just rang together. "
RING_AGAIN = "In how many minutes will they ring together again?"
PAGES = (
    "Pam read 3 pages on the first day, 6 pages on the second day and 9 pages on the third day. "
    "If the pattern continues, how many pages will she "
)
SCORES = "Joe scored 80, 90 and 70 on his tests. "
PAIR = "The sum of two numbers is 30 and their difference is 6. "
LOTS = "Rolls come in packs of 6 and sausages come in packs of 8. "

CASES = [
    ("What is 2 + 2?", "4"),
    ("3 - 5", "-2"),
    ("(3 + 4) * 2 = ?", "14"),
    ("What is 10 - 2 - 3?", "5"),
    ("What is 7x8?", "56"),
    ("Calculate 0.1 + 0.2", "3/10"),
    ("What is 15% of 80?", "12"),
    ("20 is what percent of 80?", "25"),
    ("What is 1/2 divided by 1/4?", "2"),
    ("What is 5 less than 12?", "7"),
    ("Subtract 5 from 12.", "7"),
    ("What is the square root of 144?", "12"),
    ("What is the remainder when 17 is divided by 5?", "2"),
    ("Find the LCM of 4, 6 and 10.", "60"),
    ("What is the average of 4, 8 and 9?", "7"),
    ("What is 5 divided by 0?", None),
    ("What is 0 divided by 0?", None),
    ("What is 50 + 10%?", None),
    ("What is the square root of 2?", None),
    ("What is the sum of 3 and 4 times 2?", None),
    ("What is one third more than 60?", None),
    ("What is -3 squared?", None),
    ("What is $5 times $7?", None),
    ("What is 2 + 2? What is 3 + 3?", None),
    ("Solve for x: 3x + 2 = 11", "3"),
    ("Five more than twice a number is 17. What is the number?", "6"),
    ("When a number is multiplied by 3 and 4 is added, the result is 19. Find the number.", "5"),
    ("I think of a number. I add 5 and double it. The result is 24. What is the number?", "7"),
    (PAIR + "What is the larger number?", "18"),
    (PAIR + "What is the first number?", None),
    ("One number is 3 times another. Their sum is 48. Find the smaller number.", "12"),
    ("The sum of three consecutive integers is 42. What is the largest?", "15"),
    ("The sum of three consecutive odd numbers is 42. What is the smallest?", None),
    ("The sum of two numbers is 30. What is the larger number?", None),
    ("A number squared is 49. What is the number?", None),
    ("A number decreased by half is 12. What is the number?", None),
    ("What is the smallest number that is divisible by both 4 and 6?", "12"),
    (KITS.format(12, 18) + "She gives some away. " + ALIKE + MOST_KITS, None),
    ("Ann has 12 pens, 18 pads and some clips. " + ALIKE + MOST_KITS, None),
    (KITS.format(12, 18) + "She makes identical kits of pens. " + MOST_KITS, None),
    (KITS.format(12, 18) + ALIKE + "What is the greatest number of kits Rob can sell?", None),
    (KITS.format(12, 18) + MOST_KITS, None),
    (
        KITS.format(12, 18) + "She makes the greatest number of identical kits. "
        "How many pads are in each kit?",
        "3",
    ),
    (
        LOTS + "Ida wants the same number of each. What is the least number of rolls she can buy?",
        "24",
    ),
    (
        LOTS + "Ida wants the same number of each. What is the least number of packs she can buy?",
        None,
    ),
    (BELLS.format(4, 6) + RING_AGAIN, None),
    (BELLS.format(4, 6) + JUST_RANG + "How many times will they ring together again?", None),
    ("What is the next number in the pattern: 1, 4, 9, 16?", "25"),
    ("What comes next in the pattern 2, 3, 5, 8?", None),
    ("What is the next number in the sequence 2, 3, 5, 7, 11?", None),
    ("Look at the pattern 3, 7, 11, 15. What is the number after the next number?", None),
    (PAGES + "read on the sixth day?", "18"),
    (PAGES + "have read by the sixth day?", None),
    (SCORES + "What is his average score?", "80"),
    (SCORES + "What is his average height?", None),
    ("The lowest score is dropped. " + SCORES + "What is his average score?", None),
    ("A rectangle is 5 cm long and 3 cm wide. What is its area?", "15"),
    ("A rectangular garden measures 8 by 3 meters. What is its perimeter?", "22"),
    ("A field is 2 m long and 50 cm wide. What is its area in square meters?", "1"),
    ("A square has an area of 49 square feet. What is its perimeter?", "28"),
    ("A box is 5 cm long, 3 cm wide and 2 cm high. What is its volume?", "30"),
    ("A triangle has a base of 10 cm and a height of 4 cm. What is its area?", "20"),
    ("A regular hexagon has sides of 4 cm. What is its perimeter?", "24"),
    ("A circle has a radius of 10 cm. What is its area? Use 3.14 for pi.", "314"),
    ("A circle has a radius of 10 cm. What is its area?", None),
    ("A square has an area of 50 square feet. What is its perimeter?", None),
    ("A triangle has a base of 10 cm and a height of 4 cm. What is its perimeter?", None),
    ("A rectangle has a perimeter of 10 cm and a length of 8 cm. What is its width?", None),
    ("A lawn is 5 m long and 3 m wide. A shed stands on it. What is the area of the shed?", None),
    ("The room is 5 m long and the rug is 3 m wide. What is the area of the room?", None),
    ("A room is 10 feet long and 8 feet high. What is the area of the room?", None),
    ("The sum of the sides of a square is 20 cm. What is the area of the square?", None),
    ("How many seconds are there in 3 minutes?", "180"),
    ("Convert 3 feet to inches.", "36"),
    ("What is 5 km in meters?", "5000"),
    ("How many days are in 3 months?", None),
    ("Convert 3 feet to pounds.", None),
    ("How many legs does a spider have?", "8"),
    ("A jacket costs $80. It is on sale for 25% off. What is the sale price?", "60"),
    ("A jacket costs $80. It is on sale for 25% off. How much do you save?", "20"),
    ("A jacket costs $80. Hats are 25% off. How much do you pay for the jacket?", None),
    ("A jacket costs $80. It is 25% off. The sales tax is 5%. What is the total cost?", "63"),
    ("A meal costs $40. The tax is 5% and the tip is 20%. What is the total cost?", None),
    ("The bill is $40. Ida leaves a 15% tip. How much is the tip?", "6"),
    ("The bill is $40. Ida leaves a 15% tip. How much does she pay in all?", "46"),
    ("Ida buys 5 toys that each cost $3. She gets a 20% discount. How much does she pay?", "12"),
    ("A lamp costs $30. Ida gets a $4 discount. How much does she pay?", "26"),
    ("Ida paid $51 for boots. They were 75% off. What was the original price?", "204"),
    ("Ida paid $51 for boots. They were 75% off. How much did she save?", None),
    ("A lamp costs $21 including 5% tax. How much is the tax?", None),
    ("A lamp costs $30. It is 120% off. What is the sale price?", None),
    ("A lamp costs $30. Ida has $50. The tax is 10%. How much does she have left?", None),
    ("A lamp costs $30. The tax is 10%. How much money is left?", None),
    ("A stock costs $80 and falls 25%. What is the new price?", "60"),
    ("A stock rose from $50 to $60. What was the percent increase?", "20"),
    ("A stock rose from $60 to $50. What was the percent increase?", None),
    ("My account grew from $8,000 to $10,000. By what percent did it grow?", "25"),
    ("I buy 100 shares at $20 each and sell them at $23 each. What is my profit?", "300"),
    ("I buy 100 shares at $20 each and sell them at $17 each. What is my loss?", "300"),
    ("I buy 100 shares at $20 each and sell them at $17 each. What is my profit?", None),
    ("I buy 100 shares at $20 each and sell 40 of them at $23 each. What is my profit?", None),
    ("Rob bought a bike for $80 and sold it for $100. What was his percentage profit?", "25"),
    ("A film starts at 2:15 pm and ends at 4:00 pm. How many minutes does it last?", "105"),
    ("Ida worked from 9 a.m. to 5 p.m. How many hours did she work?", "8"),
    ("Ida worked from 11:30 am to 12:15 pm. How many minutes did she work?", "45"),
    ("Ida worked from 9 pm to 5 am. How many hours did she work?", None),
    ("Ida worked from 9 am to 5 pm with a break for lunch. How many hours did she work?", None),
    ("Ida worked from 9 am to 5 pm. How many hours did she sleep?", None),
    ("Ida starts at 9 am and Rob finishes at 5 pm. How many hours does Ida work?", None),
    (
        "Priya has 24 stickers and 36 pencils to put into goody bags. She wants each bag to be "
        "the same, with nothing left over. What is the greatest number of goody bags she can "
        "make?",
        "12",
    ),
    (
        "A gardener has 18 oak saplings and 27 elm saplings. He wants to plant them in rows that "
        "are all the same length, with only one type of tree in each row. What is the greatest "
        "number of trees that can be in each row?",
        "9",
    ),
    (
        "At a shop, pens are sold in boxes of 8 and pencils are sold in boxes of 6. Ms. Yu wants "
        "to buy the same number of pens and pencils. What is the minimum number of each that she "
        "has to buy?",
        "24",
    ),
    (
        "Tia and Rex are shelving books. Tia shelves 9 books at a time, whereas Rex shelves 12 at"
        " a time. If they end up shelving the same number of books, what is the smallest number "
        "of books each could have shelved?",
        "36",
    ),
    (
        "Ben goes to the gym every 4 days and Al goes every 10 days. If they met at the gym "
        "today, how many days will it be until they meet again?",
        "20",
    ),
    (
        "Three bells ring at intervals of 4, 6 and 9 minutes. They start ringing together. After "
        "how many minutes will they ring together again?",
        "36",
    ),
    (
        "Eve picked 3 pears from the first tree, 6 pears from the second tree, 12 pears from the "
        "third tree, and 24 pears from the fourth tree. If this pattern continues, how many pears"
        " will Eve pick from the fifth tree?",
        "48",
    ),
    ("A rug is 7 feet long and 4 feet wide. What is the perimeter of the rug?", "22"),
    (
        "Sam cut out a rectangle of fabric that was 3 centimeters wide and had an area of 24 "
        "square centimeters. How long was the piece?",
        "8",
    ),
    ("An island was 3 miles wide and 9 miles long. What is the area of the island?", "27"),
    ("Each side of a square table is 3 feet long. What is the table's perimeter?", "12"),
    (
        "The length of a rectangle is 3 cm more than its width. The perimeter is 26 cm. Find the "
        "width.",
        "5",
    ),
    (
        "The length of a rectangle is twice its width. If the perimeter is 36 m, find the length.",
        "12",
    ),
    ("The sides of a triangle are 5 cm, 6 cm and 9 cm. Find its perimeter.", "20"),
    ("Find the area of a triangle whose base is 12 cm and height is 5 cm.", "30"),
    ("Twice a number decreased by 7 is 15. Find the number.", "11"),
    ("One-third of a number is 9. Find the number.", "27"),
    ("The sum of a number and its half is 18. Find the number.", "12"),
    ("Two numbers differ by 6 and their sum is 20. Find the greater number.", "13"),
    ("A number exceeds another number by 9. Their sum is 41. Find the larger number.", "25"),
    (
        "When 5 is subtracted from a number and the result is multiplied by 3, the answer is 21. "
        "Find the number.",
        "12",
    ),
    ("The product of a number and 6 is 42. What is the number?", "7"),
    (
        "The length of a rectangle is 3 times more than its width. The perimeter is 40 cm. Find "
        "the width.",
        None,
    ),
    (
        "The length of a rectangle is 2 cm less than 3 times its width. The perimeter is 28 cm. "
        "Find its area.",
        "40",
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
def test_topics(text, answer):
    assert solve(text).answer == answer


sizes = st.integers(2, 500)


@given(sizes, sizes)
def test_common_measures_follow_the_numbers(one, other):
    assert solve(KITS.format(one, other) + ALIKE + MOST_KITS).answer == str(gcd(one, other))
    assert solve(BELLS.format(one, other) + JUST_RANG + RING_AGAIN).answer == str(lcm(one, other))


expressions = st.recursive(
    st.integers(1, 99).map(lambda number: (str(number), Fraction(number))),
    lambda inner: st.one_of(
        st.builds(lambda a, b: (f"({a[0]} + {b[0]})", a[1] + b[1]), inner, inner),
        st.builds(lambda a, b: (f"({a[0]} - {b[0]})", a[1] - b[1]), inner, inner),
        st.builds(lambda a, b: (f"{a[0]} * {b[0]}", a[1] * b[1]), inner, inner),
    ),
    max_leaves=8,
)


@given(expressions)
def test_arithmetic_keeps_precedence(expression):
    text, value = expression
    assert solve(f"What is {text}?").answer == str(value)


@given(st.sampled_from([text for text, _ in CASES]), st.randoms(use_true_random=False))
def test_damaged_text_gives_a_result_or_a_reason(text, random):
    words = [word for word in text.split() if random.random() > 0.15]
    at = random.randrange(len(words) + 1)
    solution = solve(" ".join([*words[at:], *words[:at]] if random.random() < 0.3 else words))
    assert (solution.answer is None) == bool(solution.reason)
