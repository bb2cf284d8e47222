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
