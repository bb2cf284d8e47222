"""Prices weighed by volume."""

import math

from aura.nodes.api import State, Stream, composite, node
from aura.nodes.clock import MinuteOfDay, day_number
from aura.nodes.exact import plus, quotient


@node
def typical_price(high: float, low: float, close: float) -> float:
    """The mean of the high, the low and the close."""
    total, lost = plus(high, 0.0, low)
    total, lost = plus(total, lost, close)
    return quotient(total, lost, 3.0)


@node(state={"close": -math.inf, "total": 0.0})
def obv(s: State, close: float, volume: float) -> float:
    """On-balance volume: the total of volume, added on a higher close and taken off on a lower.

    It starts at the first bar's volume, as TA-Lib's does.
    """
    s.total += volume if close > s.close else -volume if close < s.close else 0.0
    s.close = close
    return s.total


@node(state={"day": math.nan, "volume": 0.0, "mean": 0.0})
def _daily_mean(s: State, day: float, price: float, volume: float) -> float:
    if day != s.day:
        s.day = day
        s.volume = s.mean = 0.0
    s.volume += volume
    if s.volume <= 0.0:
        return math.nan
    s.mean += (price - s.mean) * (volume / s.volume)
    return s.mean


@composite(warm_up="each day, until a bar has volume")
def vwap(
    time: Stream,
    high: Stream,
    low: Stream,
    close: Stream,
    volume: Stream,
    *,
    start: MinuteOfDay = 0,
) -> Stream:
    """The mean TypicalPrice of the day so far, weighted by volume.

    `time` is the bar's `local_time`, and a day begins at the minute `start`. TA-Lib's VWAP never
    starts anew; this one equals it within each day.
    """
    return _daily_mean(day_number(time, start), typical_price(high, low, close), volume)
