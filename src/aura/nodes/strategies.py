"""The strategies that come with Aura. No default depends on the scale of an instrument's prices."""

from collections.abc import Mapping
from typing import Annotated

from aura.blueprints.authoring import Outputs, strategy
from aura.blueprints.feeds import bars, feed
from aura.blueprints.strategy import Strategy
from aura.nodes import clock, momentum
from aura.nodes.api import Range, Stream
from aura.nodes.averages import ema, sma
from aura.nodes.broker import exposure
from aura.nodes.events import delay, latch, sample, side
from aura.nodes.volatility import donchian

Fast = Annotated[int, "The bars in the fast average."]
Slow = Annotated[int, "The bars in the slow average."]
Scale = Annotated[float, "The gap, in price units, that earns a full position."]

# Smaller than any tick, so that by default a position is full whatever the price.
ANY_GAP = 1e-9


@strategy
def sma_cross(fast: Fast = 10, slow: Slow = 30, scale: Scale = ANY_GAP) -> Stream:
    """Long while the fast average of the close is above the slow one, and short while below."""
    return exposure(sma(bars.close, fast) - sma(bars.close, slow), scale)


@strategy
def macd(
    fast: Fast = 12,
    slow: Slow = 26,
    signal: Annotated[int, "The bars in the signal line."] = 9,
    scale: Scale = ANY_GAP,
) -> Stream:
    """Long while the MACD line is above its signal line, and short while below."""
    return exposure(momentum.macd(bars.close, fast, slow, signal).histogram, scale)


@strategy
def buy_and_hold() -> Stream:
    """Always long. Its pips are the yardstick; its one trade ends at the stop, like any other."""
    return exposure(sample(1, bars.close))


@strategy
def breakout(
    entry: Annotated[int, "The bars in the channel whose break opens a trade."] = 20,
    exit: Annotated[int, "The bars in the channel whose break closes it."] = 10,
) -> Stream:
    """Follow a close beyond the earlier bars' channel, until one beyond a shorter channel."""
    wide, narrow = donchian(bars.high, bars.low, entry), donchian(bars.high, bars.low, exit)
    long = latch(bars.close > delay(wide.upper), bars.close < delay(narrow.lower))
    short = latch(bars.close < delay(wide.lower), bars.close > delay(narrow.upper))
    return exposure(side(long, short))


@strategy
def rsi_reversion(
    length: Annotated[int, "The bars in the RSI."] = 14,
    oversold: Annotated[float, Range(min=0, max=50), "Buy below this RSI."] = 30.0,
    overbought: Annotated[float, Range(min=50, max=100), "Sell above this RSI."] = 70.0,
) -> Stream:
    """Trade against an extreme RSI, until it is back at 50."""
    rsi = momentum.rsi(bars.close, length)
    return exposure(side(latch(rsi < oversold, rsi >= 50), latch(rsi > overbought, rsi <= 50)))


@strategy
def opening_range(
    start: Annotated[
        int, "The range's first minute of the day, in UTC; -1 for the first bar."
    ] = -1,
    minutes: Annotated[int, "How long the range lasts."] = 60,
    flat_at: Annotated[int, "Be flat from this minute of the day, in UTC."] = 1200,
) -> Outputs:
    """Follow a close beyond the day's opening range, with a stop as wide as it. Flat by 20:00."""
    high, low, fresh = clock.opening_range(
        bars.local_time, bars.local_close_time, bars.high, bars.low, start, minutes
    )
    above, below = bars.close > high, bars.close < low
    reset = fresh | ((clock.time_of_day(bars.local_close_time) >= flat_at) & (flat_at >= 0))
    long, short = latch(above, below | reset), latch(below, above | reset)
    return Outputs(exposure(side(long, short)), stop=high - low)


@strategy
def trend_filter(
    fast: Fast = 10, slow: Slow = 30, days: Annotated[int, "The days in the daily average."] = 20
) -> Stream:
    """The cross of two averages, taken only in the direction of the daily trend."""
    daily = feed(bar="1d").close
    trend = daily - ema(daily, days)
    gap = sma(bars.close, fast) - sma(bars.close, slow)
    return exposure(side((gap > 0) & (trend > 0), (gap < 0) & (trend < 0)))


STANDARD: Mapping[str, Strategy] = {
    value.name: value for value in globals().copy().values() if isinstance(value, Strategy)
}
