"""Arithmetic and logic, and the operators that stand for them in an expression."""

import math

from aura.engine.expression import OPERATORS
from aura.nodes.api import Maybe, Stream, composite, node


@node
def constant(*, value: float) -> float:
    """A fixed number. In an expression, any number or parameter becomes one."""
    return value


@node
def add(a: float, b: float) -> float:
    """The sum `a + b`."""
    return a + b


@node
def sub(a: float, b: float) -> float:
    """The difference `a - b`."""
    return a - b


@node
def multiply(a: float, b: float) -> float:
    """The product `a * b`."""
    return a * b


@node
def divide(a: float, b: float) -> float:
    """The quotient `a / b`, and nothing where b is 0."""
    return a / b if b != 0.0 else math.nan


@node
def ratio(a: float, b: float, *, otherwise: float = 0.0) -> float:
    """The quotient a / b, and `otherwise` where b is 0."""
    return a / b if b != 0.0 else otherwise


@node
def negate(x: float) -> float:
    """The opposite, `-x`."""
    return -x


@node
def abs_(x: float) -> float:
    """The absolute value, `abs(x)`."""
    return abs(x)


@node
def min_(a: float, b: float) -> float:
    """The smaller of a and b."""
    return a if a < b else b


@node
def max_(a: float, b: float) -> float:
    """The larger of a and b."""
    return a if a > b else b


@node
def sign(x: float) -> float:
    """1 above zero, -1 below it, and 0 at zero."""
    return 1.0 if x > 0.0 else -1.0 if x < 0.0 else 0.0


@node
def clamp(x: float, *, low: float = -1.0, high: float = 1.0) -> float:
    """x, kept within low and high. Nothing if low is above high."""
    if low > high:
        return math.nan
    return low if x < low else high if x > high else x


@node
def sqrt(x: float) -> float:
    """The square root, and nothing below zero."""
    return math.sqrt(x) if x >= 0.0 else math.nan


@node
def log(x: float) -> float:
    """The natural logarithm, and nothing at or below zero."""
    return math.log(x) if x > 0.0 else math.nan


@composite
def lin_comb(*x: Stream, w: tuple[float, ...] = (1.0,)) -> Stream:
    """The weighted sum of any number of inputs: `w0 * x0 + w1 * x1 + ...`.

    In an expression, write `lin_comb(a, b, w=(0.7, 0.3))`.
    """
    total = x[0] * w[0]
    for term, weight in zip(x[1:], w[1:], strict=True):
        total = total + term * weight
    return total


@node
def greater(a: float, b: float) -> bool:
    """Whether `a > b`."""
    return a > b


@node
def greater_equal(a: float, b: float) -> bool:
    """Whether `a >= b`."""
    return a >= b


@node
def less(a: float, b: float) -> bool:
    """Whether `a < b`."""
    return a < b


@node
def less_equal(a: float, b: float) -> bool:
    """Whether `a <= b`."""
    return a <= b


@node
def equal(a: float, b: float) -> bool:
    """Whether a and b are exactly equal."""
    return a == b


@node
def compare(a: float, b: float) -> float:
    """1 where a is above b, -1 where it is below, and 0 where they are equal."""
    return 1.0 if a > b else -1.0 if a < b else 0.0


@node
def and_(a: bool, b: bool) -> bool:
    """Whether both hold: `a & b`."""
    return a and b


@node
def or_(a: bool, b: bool) -> bool:
    """Whether either holds: `a | b`."""
    return a or b


@node
def not_(x: bool) -> bool:
    """Whether x does not hold: `~x`."""
    return not x


@node
def select(when: bool, a: Maybe, b: Maybe) -> float:
    """a where `when` holds, and b elsewhere. Only the chosen input needs a value."""
    return a if when else b


@node
def fallback(x: Maybe, otherwise: Maybe) -> float:
    """x, or `otherwise` while x has no value."""
    return x if x == x else otherwise


@node
def recorder(x: float) -> None:
    """Keeps its input as a tap of the strategy, under the node's name."""


OPERATORS.update(
    {
        "constant": constant,
        "+": add,
        "-": sub,
        "*": multiply,
        "/": divide,
        "neg": negate,
        "abs": abs_,
        ">": greater,
        ">=": greater_equal,
        "<": less,
        "<=": less_equal,
        "&": and_,
        "|": or_,
        "~": not_,
        "record": recorder,
    }
)
