"""Ranges, bands and channels."""

import math

from aura.nodes.api import Length, State, Stream, composite, node
from aura.nodes.averages import wilder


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
