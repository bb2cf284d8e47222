"""Ranges, bands and channels."""

import math

from aura.nodes.api import Length, Positive, State, Stream, composite, node
from aura.nodes.averages import ema, sma, wilder
from aura.nodes.rolling import deviation, rolling_max, rolling_min
from aura.nodes.volume import typical_price

BANDS = ("upper", "middle", "lower")


@node(state={"close": math.nan}, warm_up="2 bars")
def true_range(s: State, high: float, low: float, close: float) -> float:
    """The bar's range, widened to take in the previous close."""
    before = s.close
    s.close = close
    return (high if high > before else before) - (low if low < before else before)


@composite(warm_up="`length` + 1 bars")
def atr(high: Stream, low: Stream, close: Stream, *, length: Length = 14) -> Stream:
    """The average true range: Wilder's average of TrueRange, as in TA-Lib."""
    return wilder(true_range(high, low, close), length)


@composite(outputs=BANDS, warm_up="`length` values")
def bollinger(
    x: Stream, *, length: Length = 20, width: Positive = 2.0
) -> tuple[Stream, Stream, Stream]:
    """Bollinger's bands: the Sma, and `width` population deviations to each side of it."""
    middle, reach = sma(x, length), width * deviation(x, length, sample=False)
    return middle + reach, middle, middle - reach


@composite(outputs=BANDS, warm_up="`length` bars")
def donchian(high: Stream, low: Stream, *, length: Length = 20) -> tuple[Stream, Stream, Stream]:
    """Donchian's channel: the highest high and lowest low of the last `length` bars.

    The present bar is one of them, so test for a breakout against the Delay of a band.
    """
    upper, lower = rolling_max(high, length), rolling_min(low, length)
    return upper, (upper + lower) / 2, lower


@composite(outputs=BANDS, warm_up="`length` bars, and for the bands at least `atr_length` + 1")
def keltner(
    high: Stream,
    low: Stream,
    close: Stream,
    *,
    length: Length = 20,
    atr_length: Length = 10,
    width: Positive = 2.0,
) -> tuple[Stream, Stream, Stream]:
    """Keltner's channel: the Ema of TypicalPrice, and `width` Atrs to each side of it.

    Both averages start with the first bar. TA-Lib delays the shorter until they are warm together,
    so the two differ at first and then converge.
    """
    middle = ema(typical_price(high, low, close), length)
    reach = width * atr(high, low, close, atr_length)
    return middle + reach, middle, middle - reach
