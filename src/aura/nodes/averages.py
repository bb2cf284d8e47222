"""Moving averages."""

import math

from aura.nodes.api import History, Length, State, Stream, composite, derive, node
from aura.nodes.arithmetic import ratio
from aura.nodes.events import change, delay
from aura.nodes.exact import quotient
from aura.nodes.windows import AGED_SUMS, SLIDING_SUM, aged_sums, slide_sum


@node(state=SLIDING_SUM, lookback="length", warm_up="`length` values")
def sma(s: State, x: History, *, length: Length = 20) -> float:
    """The simple moving average: the mean of the last `length` values.

    The sum is kept to twice a float's precision and the mean is rounded once, so windows with
    equal means give equal floats, and flat prices cannot make two averages cross.
    """
    high, low = slide_sum(s, x[0], x[length], length)
    return quotient(high, low, float(length))


_SMOOTHED = {"mean": 0.0, "base": 0.0, "count": 0.0}


def _smooth(s: State, x: float, length: int, weight: float) -> float:
    """Until warm, distances from the first value add up to the plain mean, with no division."""
    count = s.count + 1.0
    before = s.mean if count > 1.0 else x
    base = s.base if count > 1.0 else x
    mean = before + (x - base) * (weight if count > length else 1.0 / length)
    s.mean = mean
    s.base = mean if count >= length else base
    s.count = count if length > 1 else 0.0  # so that an average of one is exactly its input
    return mean if count >= length else math.nan


@node(state=_SMOOTHED, warm_up="`length` values")
def ema(s: State, x: float, *, length: Length = 20) -> float:
    """The exponential moving average, with weight 2 / (length + 1) on the newest value.

    It starts from the mean of the first `length` values, as TA-Lib's does.
    """
    return _smooth(s, x, length, 2.0 / (length + 1.0))


@node(state=_SMOOTHED, warm_up="`length` values")
def wilder(s: State, x: float, *, length: Length = 14) -> float:
    """Wilder's average, with weight 1 / length on the newest value.

    It starts from the mean of the first `length` values. It is also known as RMA and SMMA.
    """
    return _smooth(s, x, length, 1.0 / length)


@node(state=AGED_SUMS, lookback="length", warm_up="`length` values")
def wma(s: State, x: History, *, length: Length = 20) -> float:
    """The weighted moving average: weight `length` on the newest value, down to 1 on the oldest."""
    anchor, total, aged = aged_sums(s, x, length)
    return anchor + (length * total - aged) / (length * (length + 1.0) / 2.0)


@composite(warm_up="`length` + floor(sqrt(`length`)) - 1 values")
def hull(x: Stream, *, length: Length = 20) -> Stream:
    """Hull's average: a Wma over sqrt(length) of 2 * Wma(length / 2) - Wma(length).

    Both derived lengths are rounded down.
    """
    half = wma(x, derive(lambda n: max(n // 2, 1), length))
    return wma(2 * half - wma(x, length), derive(lambda n: math.isqrt(int(n)), length))


@node(state={"mean": math.nan})
def _adaptive(
    s: State, x: float, before: float, efficiency: float, *, fast: Length, slow: Length
) -> float:
    slowest = 2.0 / (slow + 1.0)
    root = slowest + efficiency * (2.0 / (fast + 1.0) - slowest)
    mean = s.mean if s.mean == s.mean else before
    s.mean = mean + (x - mean) * (root * root)
    return s.mean


@composite(warm_up="`length` + 1 values")
def kama(x: Stream, *, length: Length = 10, fast: Length = 2, slow: Length = 30) -> Stream:
    """Kaufman's adaptive average: quick where x moves in a straight line, slow where it wanders.

    The efficiency is the net move over `length` values, divided by the path travelled. It sets
    the weight between those of Ema(slow) and Ema(fast), which is then squared. The average starts
    from the previous value, as TA-Lib's does.
    """
    efficiency = ratio(abs(change(x, length)), sma(abs(change(x)), length) * length, 1.0)
    return _adaptive(x, delay(x), efficiency, fast, slow)
