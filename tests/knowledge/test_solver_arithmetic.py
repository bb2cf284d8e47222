"""Arithmetic in signs and in words, and puzzles about numbers. None marks a refusal."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aura.knowledge.solve.solver import solve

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
    ("The sum of two numbers is 30 and their difference is 6. What is the larger number?", "18"),
    ("The sum of two numbers is 30 and their difference is 6. What is the first number?", None),
    ("One number is 3 times another. Their sum is 48. Find the smaller number.", "12"),
    ("The sum of three consecutive integers is 42. What is the largest?", "15"),
    ("The sum of three consecutive odd numbers is 42. What is the smallest?", None),
    ("The sum of two numbers is 30. What is the larger number?", None),
    ("A number squared is 49. What is the number?", None),
    ("A number decreased by half is 12. What is the number?", None),
    ("How many seconds are there in 3 minutes?", "180"),
    ("Convert 3 feet to inches.", "36"),
    ("What is 5 km in meters?", "5000"),
    ("How many days are in 3 months?", None),
    ("Convert 3 feet to pounds.", None),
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
]


@pytest.mark.parametrize(("text", "answer"), CASES)
def test_arithmetic(text, answer):
    assert solve(text).answer == answer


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
