"""Moving averages."""

import math

from aura.nodes.api import History, Length, State, node
from aura.nodes.exact import plus, quotient

# The window's sum, and a second one that starts anew every `length` values and then replaces it,
# so that no error outlives two windows. The first is NaN, and so yields nothing, until then.
SLIDING_SUM = {"high": math.nan, "low": 0.0, "next_high": 0.0, "next_low": 0.0, "count": 0.0}


def slide_sum(s: State, new: float, old: float, length: int) -> tuple[float, float]:
    """Move a `SLIDING_SUM` on by one value, and give it as two floats."""
    high, low = plus(s.high, s.low, -old)
    high, low = plus(high, low, new)
    next_high, next_low = plus(s.next_high, s.next_low, new)
    count = s.count + 1.0
    full = count >= length
    high = next_high if full else high
    low = next_low if full else low
    s.high = high
    s.low = low
    s.next_high = 0.0 if full else next_high
    s.next_low = 0.0 if full else next_low
    s.count = 0.0 if full else count
    return high, low


@node(state=SLIDING_SUM, lookback="length", warm_up="`length` values")
def sma(s: State, x: History, *, length: Length = 20) -> float:
    """The simple moving average: the mean of the last `length` values.

    The sum is kept to twice a float's precision and the mean is rounded once, so windows with
    equal means give equal floats, and flat prices cannot make two averages cross.
    """
    high, low = slide_sum(s, x[0], x[length], length)
    return quotient(high, low, float(length))


def _smooth(s: State, x: float, length: int, weight: float) -> float:
    count = s.count + 1.0
    mean = s.mean + (x - s.mean) * (1.0 / count if count <= length else weight)
    s.count = count
    s.mean = mean
    return mean if count >= length else math.nan


@node(state={"mean": 0.0, "count": 0.0}, warm_up="`length` values")
def ema(s: State, x: float, *, length: Length = 20) -> float:
    """The exponential moving average, with weight 2 / (length + 1) on the newest value.

    It starts from the mean of the first `length` values, as TA-Lib's does.
    """
    return _smooth(s, x, length, 2.0 / (length + 1.0))


@node(state={"mean": 0.0, "count": 0.0}, warm_up="`length` values")
def wilder(s: State, x: float, *, length: Length = 14) -> float:
    """Wilder's average, with weight 1 / length on the newest value.

    It starts from the mean of the first `length` values. It is also known as RMA and SMMA.
    """
    return _smooth(s, x, length, 1.0 / length)
