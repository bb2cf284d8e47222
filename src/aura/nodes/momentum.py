"""Oscillators."""

from aura.nodes.api import Length, Stream, composite
from aura.nodes.arithmetic import max_, ratio
from aura.nodes.averages import ema, sma, wilder
from aura.nodes.events import change, delay
from aura.nodes.rolling import ScannedLength, mean_deviation, rolling_max, rolling_min
from aura.nodes.volume import typical_price


@composite(warm_up="`length` + 1 values")
def rsi(x: Stream, *, length: Length = 14) -> Stream:
    """The relative strength index: Wilder's average gain, as a percentage of the average move.

    Prices that have never moved give a neutral 50, where TA-Lib gives 0.
    """
    move = change(x)
    return 100 * ratio(wilder(max_(move, 0), length), wilder(abs(move), length), 0.5)


@composite(
    outputs=("line", "signal", "histogram"),
    warm_up="`slow` values for the line, and `signal` - 1 more for the others",
)
def macd(
    x: Stream, *, fast: Length = 12, slow: Length = 26, signal: Length = 9
) -> tuple[Stream, Stream, Stream]:
    """The line Ema(fast) - Ema(slow), its Ema over `signal`, and the line less that signal.

    Both averages start with the first value. TA-Lib starts the fast one slow - fast values later,
    so the two differ at first and then converge.
    """
    line = ema(x, fast) - ema(x, slow)
    smoothed = ema(line, signal)
    return line, smoothed, line - smoothed


@composite(
    outputs=("k", "d"), warm_up="`length` + `smooth` - 1 bars for k, and `signal` - 1 more for d"
)
def stochastic(
    high: Stream,
    low: Stream,
    close: Stream,
    *,
    length: Length = 14,
    smooth: Length = 3,
    signal: Length = 3,
) -> tuple[Stream, Stream]:
    """Where the close lies in the range of the last `length` bars, from 0 to 100.

    k is its Sma over `smooth` (1 gives the fast stochastic), and d the Sma of k over `signal`.
    A range of zero gives a neutral 50, where TA-Lib gives 0.
    """
    lowest = rolling_min(low, length)
    k = sma(100 * ratio(close - lowest, rolling_max(high, length) - lowest, 0.5), smooth)
    return k, sma(k, signal)


@composite(warm_up="`length` + 1 values")
def rate_of_change(x: Stream, *, length: Length = 10) -> Stream:
    """The change over `length` values, as a percentage of the earlier one.

    A change from 0 has no value. A rise is positive even from a negative price, where TA-Lib's
    sign is the opposite.
    """
    return 100 * change(x, length) / abs(delay(x, length))


@composite(warm_up="`length` bars")
def cci(high: Stream, low: Stream, close: Stream, *, length: ScannedLength = 20) -> Stream:
    """The commodity channel index: (TypicalPrice - its Sma) / (0.015 * its MeanDeviation).

    Flat prices give 0.
    """
    price = typical_price(high, low, close)
    return ratio(price - sma(price, length), 0.015 * mean_deviation(price, length))
