"""Sums and extremes over a moving window, at constant amortised cost and without drift.

`slide_sum` adds and subtracts, in two floats. The others never subtract. They cut time into blocks
of `length` values, so that a window is the end of one block and the start of the next. As a block
begins, one pass backwards notes the result for each possible older part; the newer part is a
running result. Sums are of distances from the block's first value, which is in every such window,
so a large offset cancels nothing and flat values give exactly zero.
"""

import math

from aura.nodes.api import Buffer, History, State
from aura.nodes.exact import plus

Memory = dict[str, float | Buffer]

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


def _advance(s: State, length: int) -> int:
    """The place of the present value in its block."""
    at = s.at
    s.at = at + 1.0 if at + 1.0 < length else 0.0
    return int(at)


EXTREME: Memory = {"at": 0.0, "newer": 0.0, "older": Buffer("length")}


def extreme(s: State, x: History, length: int, side: float) -> float:
    """The window's highest value for side 1, or its lowest for side -1."""
    at = _advance(s, length)
    now = side * x[0]
    if at == 0:
        best = now
        for ago in range(length):
            value = side * x[ago]
            best = best if best > value else value  # this way round, NaN comes through
            s.older[ago] = best
        s.newer = now
    newer = now if now > s.newer else s.newer
    s.newer = newer
    older = s.older[length - 1 - at]
    return side * (newer if newer > older else older)


AGED_SUMS: Memory = {
    "at": 0.0,
    "total": 0.0,
    "aged": 0.0,
    "older_total": Buffer("length"),
    "older_aged": Buffer("length"),
}


def aged_sums(s: State, x: History, length: int) -> tuple[float, float, float]:
    """An anchor, the sum of the window's distances from it, and that sum weighted by age."""
    at = _advance(s, length)
    anchor = x[at]
    if at == 0:
        total = aged = 0.0
        for ago in range(length):
            distance = x[ago] - anchor
            total += distance
            aged += ago * distance
            s.older_total[ago] = total
            s.older_aged[ago] = aged
        s.total = s.aged = 0.0
    s.aged += s.total
    s.total += x[0] - anchor
    oldest = length - 1 - at
    older = s.older_total[oldest]
    return anchor, s.total + older, s.aged + (s.older_aged[oldest] + at * older)


CO_MOMENT: Memory = {
    "at": 0.0,
    "x": 0.0,
    "y": 0.0,
    "xy": 0.0,
    "older_x": Buffer("length"),
    "older_y": Buffer("length"),
    "older_xy": Buffer("length"),
}


def co_moment(s: State, x: History, y: History, length: int) -> float:
    """The window's sum of (x - its mean) * (y - its mean)."""
    at = _advance(s, length)
    x_anchor, y_anchor = x[at], y[at]
    if at == 0:
        sum_x = sum_y = sum_xy = 0.0
        for ago in range(length):
            dx, dy = x[ago] - x_anchor, y[ago] - y_anchor
            sum_x += dx
            sum_y += dy
            sum_xy += dx * dy
            s.older_x[ago] = sum_x
            s.older_y[ago] = sum_y
            s.older_xy[ago] = sum_xy
        s.x = s.y = s.xy = 0.0
    dx, dy = x[0] - x_anchor, y[0] - y_anchor
    s.x += dx
    s.y += dy
    s.xy += dx * dy
    oldest = length - 1 - at
    sum_x, sum_y = s.x + s.older_x[oldest], s.y + s.older_y[oldest]
    return (s.xy + s.older_xy[oldest]) - sum_x * sum_y / length
