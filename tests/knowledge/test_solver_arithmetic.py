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
    ("Three consecutive odd numbers have a sum of 42. Find the smallest.", None),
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
    ("I am thinking of a number. If you take 19 away from it you get 46. What is my number?", "65"),
    ("I tripled a number and then added 7. I got 34. What number did I start with?", "9"),
    (
        "Ida has a number in mind. If she takes away one-fourth of the number from it, the result"
        " is twelve. Find the number.",
        "16",
    ),
    (
        "Ida thinks of a number. She doubles it and adds 4. Her answer is 20. What was her number?",
        "8",
    ),
    (
        "Rob picked a number, multiplied it by 4, and subtracted 3. The result was 25. What "
        "number did he pick?",
        "7",
    ),
    ("A number plus itself, plus three times itself, is equal to 45. What is the number?", "9"),
    (
        "Three consecutive even numbers have a sum of 48. What is the difference between the "
        "largest and smallest number?",
        "4",
    ),
    (
        "The sum of two numbers is 40. Choose a suitable variable and form an equation. One of "
        "the numbers is 15. Find the other number.",
        "25",
    ),
    ("Three numbers add up to 90. The first is 24 and the second is 38. Find the third.", "28"),
    (
        "Three numbers have a sum of 460. The first is 160, and the second is twice the third. "
        "What is the third number?",
        "100",
    ),
    ("Two numbers have a sum of 30 and a difference of 6. Find the larger number.", "18"),
    ("Two numbers add up to 30. One is 4 more than the other. What is the smaller number?", "13"),
    (
        "The larger of two numbers is 5 more than twice the smaller. Their sum is 35. Find the "
        "smaller number.",
        "10",
    ),
    ("One number is 7 less than another. Their sum is 29. Find the larger number.", "18"),
    ("A number is 4 times another number. Their difference is 27. Find the smaller number.", "9"),
    ("Six less than four times a number is 30. Find the number.", "9"),
    ("If 7 is added to twice a number, the result is 31. Find the number.", "12"),
    ("When a number is doubled and increased by 5, the result is 21. Find the number.", "8"),
    ("When a number is tripled, the result is 21. What is the number?", "7"),
    ("When 6 is added to four times a number, the result is 50. Find the number.", "11"),
    (
        "Twice a number increased by 3 equals 3 times the number decreased by 4. Find the number.",
        "7",
    ),
    ("Half of a number is 3 more than a third of the number. Find the number.", "18"),
    ("If you add 8 to a number, you get 20. What is the number?", "12"),
    ("What number added to 15 gives 40?", "25"),
    ("What number should be added to 15 to get 40?", "25"),
    ("What must be subtracted from 50 to get 32?", "18"),
    ("What number multiplied by 6 equals 42?", "7"),
    ("What number is 5 more than 12?", "17"),
    ("By how much does 50 exceed 32?", "18"),
    ("How much more is 50 than 32?", "18"),
    ("What is the difference between 537 and 369?", "168"),
    ("30% of a number is 12. What is the number?", "40"),
    ("12 is 30% of what number?", "40"),
    ("The quotient of a number and 4 is 9. Find the number.", "36"),
    ("The average of two numbers is 15. One of them is 12. What is the other?", "18"),
    (
        "The average of three numbers is 15. The first is 12 and the second is 20. What is the "
        "third?",
        "13",
    ),
    ("The product of two numbers is 48. One of the numbers is 6. What is the other number?", "8"),
    ("Find the largest of three consecutive integers whose sum is 36.", "13"),
    ("Find a number such that 5 more than twice the number is 17.", "6"),
    ("The sum of a number and 9 is 20. What is twice the number?", "22"),
    ("The sum of 4 consecutive odd integers is 64. Find the greatest integer.", "19"),
    ("If twice a number is added to 5, the sum is 19. Find the number.", "7"),
    ("Seven times a number is the same as 12 more than 3 times the number. Find the number.", "3"),
    ("The denominator of a fraction is 4 more than its numerator. Find the numerator.", None),
    ("A number is increased by 20% to give 60. What is the number?", "50"),
    ("A number increased by 25% is 50. Find the number.", "40"),
    ("What is 80 increased by 25%?", "100"),
    ("What is 80 decreased by 25%?", "60"),
    ("What is the percent increase from 40 to 50?", "25"),
    ("What is the percent decrease from 50 to 40?", "20"),
    ("What is the percent increase from 50 to 40?", None),
    ("What is the next number in the sequence 2, 5, 8, 11?", "14"),
    ("Start with 28. Add 12. Then subtract 7. What is the result?", "33"),
    (
        "The sum of the digits of a two-digit number is 9. The tens digit is twice the units "
        "digit. Find the number.",
        "63",
    ),
    (
        "The tens digit of a two-digit number is 3 times its units digit. If the digits are "
        "reversed, the new number is 36 less than the original number. What is the original "
        "number?",
        "62",
    ),
    ("I think of a number. I take a third of it and get 10. What is the number?", None),
    ("5 more than a number increased by 20% is 60. Find the number.", None),
    (
        "The sum of three numbers is 460. The first is 160 and the second is 100. Find the "
        "largest.",
        None,
    ),
    (
        "The sum of the digits of a two-digit number is 10. The tens digit is twice the units "
        "digit. Find the number.",
        None,
    ),
    (
        "The sum of the digits of a two-digit number is 30. The tens digit is twice the units "
        "digit. Find the number.",
        None,
    ),
    ("What is the percent change from 50 to 40?", None),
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
