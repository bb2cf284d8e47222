import math

import pytest

from aura.faults import Refusal
from aura.nodes import arithmetic as ar
from aura.nodes.averages import sma
from tests.nodes.support import listed, run

A, B = [-2, 0, 3, 4], [1, 0, -6, 4]

CASES = {
    "add": (lambda a, b: a + b, [-1, 0, -3, 8]),
    "sub": (lambda a, b: a - b, [-3, 0, 9, 0]),
    "from a constant": (lambda a, b: 1 - a, [3, 1, -2, -3]),
    "multiply": (lambda a, b: a * b, [-2, 0, -18, 16]),
    "divide": (lambda a, b: a / b, [-2, None, -0.5, 1]),
    "ratio": (lambda a, b: ar.ratio(a, b, 9), [-2, 9, -0.5, 1]),
    "negate": (lambda a, b: -a, [2, 0, -3, -4]),
    "abs": (lambda a, b: abs(a), [2, 0, 3, 4]),
    "min": (ar.min_, [-2, 0, -6, 4]),
    "max": (ar.max_, [1, 0, 3, 4]),
    "sign": (lambda a, b: ar.sign(a), [-1, 0, 1, 1]),
    "clamp": (lambda a, b: ar.clamp(a, -1, 3.5), [-1, 0, 3, 3.5]),
    "empty clamp": (lambda a, b: ar.clamp(a, 1, -1), [None] * 4),
    "sqrt": (lambda a, b: ar.sqrt(b), [1, 0, None, 2]),
    "log": (lambda a, b: ar.log(b), [0, None, None, math.log(4)]),
    "lin_comb": (lambda a, b: ar.lin_comb(a, b, a, w=(2, -1, 0.5)), [-6, 0, 13.5, 6]),
    "lin_comb of one": (lambda a, b: ar.lin_comb(a), A),
    "greater": (lambda a, b: a > b, [0, 0, 1, 0]),
    "greater or equal": (lambda a, b: a >= b, [0, 1, 1, 1]),
    "less": (lambda a, b: a < b, [1, 0, 0, 0]),
    "less or equal": (lambda a, b: a <= b, [1, 1, 0, 1]),
    "equal": (ar.equal, [0, 1, 0, 1]),
    "compare": (ar.compare, [-1, 0, 1, 0]),
    "and": (lambda a, b: (a > 0) & (b > 0), [0, 0, 0, 1]),
    "or": (lambda a, b: (a > 0) | (b > 0), [1, 0, 1, 1]),
    "not": (lambda a, b: ~(a > 0), [1, 1, 0, 0]),
    "select": (lambda a, b: ar.select(a > 0, b, 7), [7, 7, -6, 4]),
    "select past a cold input": (
        lambda a, b: ar.select(a < 0, b, sma(a, 4)),
        [1, None, None, 1.25],
    ),
    "fallback": (lambda a, b: ar.fallback(a / b, 7), [-2, 7, -0.5, 1]),
    "a cold flag is not false": (lambda a, b: ~(sma(a, 3) > 0), [None, None, 0, 0]),
}


@pytest.mark.parametrize("name", CASES)
def test_values(name):
    expression, expected = CASES[name]
    assert listed(expression, A, B) == expected


@pytest.mark.parametrize("misuse", [lambda a: a > 0 and a < 1, lambda a: 0 < a < 1, bool])
def test_a_stream_is_not_a_bool(misuse):
    with pytest.raises(Refusal, match=r"no single value(.|\n)*Use & \| ~"):
        run(misuse, A)


def test_a_flag_is_not_a_number():
    with pytest.raises(Refusal, match="expects a number here, and got a flag"):
        run(lambda a: sma(a > 0, 2), A)
