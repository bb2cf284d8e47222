"""Replays a derivation from its printed steps alone. It shares no code with the solver."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from aura.knowledge.solve.result import Operand, Step

_OPERATORS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "×": lambda a, b: a * b,
    "÷": lambda a, b: a / b,
    "mod": lambda a, b: a % b,
    "gcd": lambda a, b: _euclid(a, b),
    "lcm": lambda a, b: a * b / _euclid(a, b),
}
_FUNCTIONS: dict[str, Callable[[Fraction], Fraction | int]] = {
    "floor": math.floor,
    "ceiling": math.ceil,
    "abs": abs,
    "root": lambda a: _square_root(a),
}
_Linear = tuple[dict[str, Fraction], Fraction]


def replays(steps: Sequence[Step], answer: str) -> bool:
    """Whether each step follows from operands that have a source, and the last gives `answer`."""
    known: dict[str, str] = {}
    for number, step in enumerate(steps, start=1):
        if not all(_is_sourced(operand, known) for operand in step.operands):
            return False
        try:
            if _value_of(step) != Fraction(step.value):
                return False
        except (ArithmeticError, LookupError, ValueError):
            return False
        known[f"step {number}"] = step.value
    return bool(steps) and steps[-1].value == answer


def _euclid(one: Fraction, other: Fraction) -> Fraction:
    while other:
        one, other = other, one % other
    return one


def _square_root(square: Fraction) -> Fraction:
    root = Fraction(math.isqrt(square.numerator * square.denominator), square.denominator)
    if root**2 != square:
        raise ValueError(f"{square} has no exact root")
    return root


def _is_sourced(operand: Operand, known: dict[str, str]) -> bool:
    if operand.provenance == "derived":
        return known.get(operand.source) == operand.value
    return bool(operand.source) and (
        operand.provenance != "problem_text" or operand.span is not None
    )


def _value_of(step: Step) -> Fraction | None:
    allowed = {Fraction(operand.value) for operand in step.operands}
    equations = [
        [side.split() for side in line.split(" = ")] for line in step.expression.split("; ")
    ]
    if len(equations) == 1 and "x" not in step.expression.split():
        left, (result,) = equations[0]
        return _calculate(left, allowed) if result == step.value else None
    rows = [_minus(_linear(left, allowed), _linear(right, allowed)) for left, right in equations]
    return _solve_for_x(rows)


def _number(token: str, allowed: set[Fraction]) -> Fraction:
    if Fraction(token) not in allowed:
        raise ValueError(f"{token} is not an operand")
    return Fraction(token)


def _calculate(tokens: list[str], allowed: set[Fraction]) -> Fraction:
    if tokens[0] in _FUNCTIONS:
        return Fraction(_FUNCTIONS[tokens[0]](_calculate(tokens[1:], allowed)))
    value = _number(tokens[0], allowed)
    for operator, token in zip(tokens[1::2], tokens[2::2], strict=True):
        value = _OPERATORS[operator](value, _number(token, allowed))
    return value


def _linear(tokens: list[str], allowed: set[Fraction]) -> _Linear:
    """A sum of numbers and letters, or a product with at most one letter."""
    letters = [token for token in tokens if token[0].isalpha() and token not in _FUNCTIONS]
    if not letters:
        return {}, _calculate(tokens, allowed)
    if "×" in tokens:
        (number,) = (token for token in tokens[::2] if token not in letters)
        return {letters[0]: _number(number, allowed)}, Fraction()
    total: _Linear = ({}, Fraction())
    for operator, token in zip(["+", *tokens[1::2]], tokens[::2], strict=True):
        term = (
            ({token: Fraction(1)}, Fraction())
            if token in letters
            else ({}, _number(token, allowed))
        )
        total = _minus(total, term, Fraction({"+": -1, "-": 1}[operator]))
    return total


def _minus(one: _Linear, other: _Linear, times: Fraction = Fraction(1)) -> _Linear:
    letters = {k: one[0].get(k, 0) - times * other[0].get(k, 0) for k in one[0] | other[0]}
    return {k: c for k, c in letters.items() if c}, one[1] - times * other[1]


def _solve_for_x(rows: list[_Linear]) -> Fraction | None:
    """Substitute the other letters away. All that is left must give x one value."""
    for letter in sorted({letter for row in rows for letter in row[0]} - {"x"}):
        if pivot := next((row for row in rows if letter in row[0]), None):
            rows = [
                _minus(r, pivot, r[0].get(letter, 0) / pivot[0][letter])
                for r in rows
                if r is not pivot
            ]
    values = {-constant / letters["x"] for letters, constant in rows if letters}
    consistent = all(letters or not constant for letters, constant in rows)
    return values.pop() if len(values) == 1 and consistent else None
