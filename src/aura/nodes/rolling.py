"""Statistics of a moving window."""

import math
from typing import Annotated

from aura.nodes.api import History, Length, Range, State, Stream, composite, node
from aura.nodes.arithmetic import clamp, ratio, sqrt
from aura.nodes.averages import sma
from aura.nodes.limits import SCANNED_WINDOW
from aura.nodes.windows import (
    AGED_SUMS,
    CO_MOMENT,
    EXTREME,
    SLIDING_SUM,
    aged_sums,
    co_moment,
    extreme,
    slide_sum,
)

ScannedLength = Annotated[int, Range(min=1, max=SCANNED_WINDOW.most)]


@node(state=SLIDING_SUM, lookback="length", warm_up="`length` values")
def rolling_sum(s: State, x: History, *, length: Length = 20) -> float:
    """The sum of the last `length` values."""
    high, low = slide_sum(s, x[0], x[length], length)
    return high + low


@node(state=EXTREME, lookback="length", warm_up="`length` values")
def rolling_min(s: State, x: History, *, length: Length = 20) -> float:
    """The lowest of the last `length` values."""
    return extreme(s, x, length, -1.0)


@node(state=EXTREME, lookback="length", warm_up="`length` values")
def rolling_max(s: State, x: History, *, length: Length = 20) -> float:
    """The highest of the last `length` values."""
    return extreme(s, x, length, 1.0)


@node(state=CO_MOMENT, lookback="length", fires="all", warm_up="`length` pairs")
def covariance(
    s: State, x: History, y: History, *, length: Length = 20, sample: bool = True
) -> float:
    """The covariance of the last `length` pairs.

    It divides by length - 1, and so has no value at length 1. With `sample` false, by length.
    """
    moment = co_moment(s, x, y, length)
    count = length - 1 if sample else length
    return moment / count if count > 0 else math.nan


@composite(warm_up="`length` values")
def deviation(x: Stream, *, length: Length = 20, sample: bool = True) -> Stream:
    """The sample standard deviation of the last `length` values.

    With `sample` false it is that of the population, which is TA-Lib's STDDEV.
    """
    return sqrt(covariance(x, x, length, sample))


@composite(warm_up="`length` values")
def z_score(x: Stream, *, length: Length = 20, sample: bool = True) -> Stream:
    """How many Deviations x lies above the mean of its last `length` values. 0 if they are flat."""
    return ratio(x - sma(x, length), deviation(x, length, sample))


@node(fires="all", outputs=("x", "y"))
def _pairs(x: float, y: float) -> tuple[float, float]:
    return x, y


@composite(fires="all", warm_up="`length` pairs")
def correlation(x: Stream, y: Stream, *, length: Length = 20) -> Stream:
    """Pearson's correlation of the last `length` pairs. 0 if either side is flat, as in TA-Lib."""
    x, y = _pairs(x, y)
    spread = deviation(x, length) * deviation(y, length)
    return clamp(ratio(covariance(x, y, length), spread))


@node(state=AGED_SUMS, lookback="length", warm_up="`length` values")
def slope(s: State, x: History, *, length: Length = 20) -> float:
    """The slope of the least-squares line through the last `length` values, in units of x a bar."""
    _, total, aged = aged_sums(s, x, length)
    if length < 2:
        return math.nan
    return ((length - 1.0) / 2.0 * total - aged) / ((length - 1.0) * length * (length + 1.0) / 12.0)


@node(lookback="length", warm_up="`length` values")
def mean_deviation(x: History, *, length: ScannedLength = 20) -> float:
    """The mean distance of the last `length` values from their mean.

    Unlike the other statistics, it reads its whole window on every bar.
    """
    now = x[0]
    offset = 0.0
    for ago in range(length):
        offset += x[ago] - now
    offset /= length
    total = 0.0
    for ago in range(length):
        total += abs((x[ago] - now) - offset)
    return total / length
