"""From a signal to an exposure, and from an exposure to pips."""

from aura.nodes.api import Maybe, Positive, State, Stream, composite, node


@node
def exposure(signal: float, *, scale: Positive = 1.0) -> float:
    """The share of a full position to hold: signal / scale, clamped to -1..+1."""
    share = signal / scale
    share = share if share < 1.0 else 1.0
    return share if share > -1.0 else -1.0


@node(state={"last": 0.0}, fires=("price",))
def held_exposure(s: State, exposure: Maybe, price: float) -> float:
    """The exposure as it stood at the previous price. A cold exposure counts as 0."""
    held: float = s.last
    s.last = exposure if exposure == exposure else 0.0
    return held


@node(state={"last": 0.0, "started": False})
def pip_move(s: State, price: float, *, pip_size: Positive = 1.0) -> float:
    """The change of the price in pips, and 0 for the first price."""
    move: float = (price - s.last) / pip_size if s.started else 0.0
    s.last = price
    s.started = True
    return move


@node(state={"total": 0.0}, fires=("move",))
def accrue(s: State, held: float, move: float) -> float:
    """The running total of held x move."""
    total: float = s.total + held * move
    s.total = total
    return total


@composite(fires=("price",))
def sim_broker(exposure: Stream, price: Stream, *, pip_size: Positive = 1.0) -> Stream:
    """Cumulative pips: each price adds the previous exposure x the price change / pip_size.

    It yields from the first price, and a cold exposure counts as 0.
    """
    pips: Stream = accrue(held_exposure(exposure, price), pip_move(price, pip_size))
    return pips
