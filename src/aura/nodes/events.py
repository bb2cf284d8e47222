"""Earlier values, crosses and conditions that last."""

import math

from aura.nodes.api import Flag, History, Length, State, Stream, composite, node


@node(lookback="length", warm_up="`length` + 1 values")
def delay(x: History, *, length: Length = 1) -> float:
    """x as it was `length` values ago."""
    return x[length]


@node(lookback="length", warm_up="`length` + 1 values")
def change(x: History, *, length: Length = 1) -> float:
    """x now, less x `length` values ago."""
    return x[0] - x[length]


@node(state={"below": 0.0})
def cross_above(s: State, a: float, b: float) -> bool:
    """True as a rises above b, having last been below it.

    Equality is on neither side: differences of -3, 0, 5 cross once, and 3, 0, 5 or -3, 0, -3 never.
    """
    crossed = a > b and s.below > 0.0
    s.below = 1.0 if a < b else 0.0 if a > b else s.below
    return crossed


@composite
def cross_below(a: Stream, b: Stream) -> Flag:
    """True as a falls below b, having last been above it. Equality is on neither side."""
    return cross_above(b, a)


@node(state={"on": 0.0})
def latch(s: State, enter: bool, leave: bool) -> bool:
    """True from `enter` until `leave`. Where both hold, `leave` wins."""
    s.on = 0.0 if leave else 1.0 if enter else s.on
    return s.on > 0.0


@node
def side(long: bool, short: bool) -> float:
    """1 where only `long` holds, -1 where only `short` does, and otherwise 0."""
    return (1.0 if long else 0.0) - (1.0 if short else 0.0)


@node(state={"count": math.nan}, warm_up="until `when` first holds")
def bars_since(s: State, when: bool) -> float:
    """The number of values since `when` last held: 0 where it holds now."""
    s.count = 0.0 if when else s.count + 1.0
    return s.count


@node(state={"kept": math.nan}, warm_up="until `when` first holds")
def value_when(s: State, when: bool, x: float) -> float:
    """x as it was when `when` last held."""
    s.kept = x if when else s.kept
    return s.kept


@node(fires=("clock",))
def sample(x: float, clock: float) -> float:
    """The latest x, once for each value of `clock`.

    It puts another timeframe or instrument on the traded bars, so that a length counts those.
    """
    return x
