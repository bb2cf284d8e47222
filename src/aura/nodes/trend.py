"""The strength and direction of a trend."""

import math

from aura.nodes.api import History, Length, Positive, State, Stream, composite, node
from aura.nodes.arithmetic import ratio
from aura.nodes.averages import wilder
from aura.nodes.volatility import atr


def _movement(high: History, low: History) -> tuple[float, float]:
    up, down = high[0] - high[1], low[1] - low[0]
    if up != up:
        return math.nan, math.nan
    return up if up > down and up > 0.0 else 0.0, down if down > up and down > 0.0 else 0.0


@node(lookback=1, outputs=("plus", "minus"), warm_up="2 bars")
def directional_movement(high: History, low: History) -> tuple[float, float]:
    """How far the bar reaches above, or below, the one before. Only the larger reach counts."""
    return _movement(high, low)


@composite(
    outputs=("adx", "plus_di", "minus_di"),
    warm_up="2 * `length` bars for adx, and `length` + 1 for the others",
)
def adx(
    high: Stream, low: Stream, close: Stream, *, length: Length = 14
) -> tuple[Stream, Stream, Stream]:
    """The average directional index, and the two directional indicators, from 0 to 100.

    Each Wilder average starts from the mean of its first `length` values. TA-Lib starts from the
    sum of one fewer, so the two differ at first and then converge.
    """
    reach = atr(high, low, close, length)
    plus, minus = (wilder(move, length) for move in directional_movement(high, low))
    strength = wilder(100 * ratio(abs(plus - minus), plus + minus), length)
    return strength, 100 * ratio(plus, reach), 100 * ratio(minus, reach)


@node(
    state={"upper": math.nan, "lower": math.nan, "close": math.nan, "direction": 1.0},
    outputs=("line", "direction"),
)
def _ratchet(s: State, upper: float, lower: float, close: float) -> tuple[float, float]:
    s.upper = s.upper if s.upper <= upper and s.close <= s.upper else upper
    s.lower = s.lower if s.lower >= lower and s.close >= s.lower else lower
    s.close = close
    if close < s.lower if s.direction > 0.0 else close > s.upper:
        s.direction = -s.direction
    return s.lower if s.direction > 0.0 else s.upper, s.direction


@composite(outputs=("line", "direction"), warm_up="`length` + 1 bars")
def supertrend(
    high: Stream, low: Stream, close: Stream, *, length: Length = 10, width: Positive = 3.0
) -> tuple[Stream, Stream]:
    """A line `width` Atrs from the bar's middle, which tightens until a close passes it.

    `direction` is 1 while the line is below the price and -1 while it is above. It starts at 1.
    """
    middle, reach = (high + low) / 2, width * atr(high, low, close, length)
    return _ratchet(middle + reach, middle - reach, close)


def _facing(direction: float, high: float, low: float) -> tuple[float, float]:
    return (high, low) if direction > 0.0 else (-low, -high)


@node(
    state={"direction": 0.0, "stop": 0.0, "best": 0.0, "rate": 0.0},
    lookback=1,
    outputs=("line", "direction"),
    warm_up="2 bars",
)
def parabolic_sar(
    s: State, high: History, low: History, *, step: Positive = 0.02, most: Positive = 0.2
) -> tuple[float, float]:
    """Wilder's stop and reverse: a line that closes in on the trend's best price.

    Its rate starts at `step`, and grows by that with each new best, up to `most`. `direction` is 1
    while the line is below the price and -1 while it is above. It starts as TA-Lib's does.
    """
    if high[1] != high[1]:
        return math.nan, math.nan
    first = s.direction == 0.0
    if first:
        s.direction = -1.0 if _movement(high, low)[1] > 0.0 else 1.0
    # From here on prices are multiplied by the direction, so that a fall reads as a rise.
    top, bottom = _facing(s.direction, high[0], low[0])
    top_before, bottom_before = _facing(s.direction, high[1], low[1])
    if first:
        s.stop, s.best, s.rate = bottom_before, top, min(step, most)
        top_before, bottom_before = top, bottom
    ceiling = min(bottom, bottom_before)
    if bottom <= s.stop:
        s.direction = -s.direction
        ceiling = -max(top, top_before)
        s.stop, s.best, s.rate = min(-s.best, ceiling), -bottom, min(step, most)
    elif top > s.best:
        s.best, s.rate = top, min(s.rate + step, most)
    line = s.stop * s.direction
    s.stop = min(s.stop + s.rate * (s.best - s.stop), ceiling)
    return line, s.direction
