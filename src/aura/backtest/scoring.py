"""A strategy's graph, extended by the two yardsticks: pips and trades."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from aura.backtest.rule import rule_for, trade_rule
from aura.blueprints.feeds import bars
from aura.blueprints.strategy import Strategy
from aura.documents.costs import Costs
from aura.documents.parameters import TRADE_RULE, Scalar
from aura.engine.expression import Binding, Call, Knob, Stream, derive
from aura.engine.graph import Graph
from aura.engine.hashing import code_hash
from aura.nodes.api import Maybe, State, node
from aura.nodes.broker import held_exposure, sim_broker
from aura.nodes.volatility import atr


class Blocks(NamedTuple):
    """Equal spans of time. A trade belongs to the one in which its exit bar opens."""

    from_ms: int
    to_ms: int
    count: int = 128  # type: ignore[assignment]


@node
def in_window(price: float, time: float, *, from_ms: float) -> float | None:
    """The price, once the bars that only warm the nodes are over."""
    return price if time >= from_ms else None


@node(state={"next": 0.0})
def bar_number(s: State, price: float) -> float:
    """Counts prices from 0."""
    s.next += 1.0
    return s.next - 1.0


@node
def block_number(time: float, *, from_ms: float, span_ms: float, count: float) -> float:
    """Which of `count` equal parts of a span this time lies in, or is nearest to."""
    return min(max(float(int((time - from_ms) * count / span_ms)), 0.0), count - 1.0)


@node(fires=("price",))
def at_price(value: Maybe, price: float) -> float:
    """The value as it stands at each price, and 0 while it is cold."""
    return value if value == value else 0.0


@node(state={"total": 0.0, "peak": 0.0, "drawdown": 0.0})
def pip_tally(s: State, pips: float) -> None:
    """The last value, and the deepest fall from a peak or from 0."""
    peak = pips if pips > s.peak else s.peak
    s.total = pips
    s.peak = peak
    s.drawdown = peak - pips if peak - pips > s.drawdown else s.drawdown


class Scoring:
    """The calls whose final states hold a run's figures, and the streams that it can record."""

    def __init__(
        self,
        strategy: Strategy,
        costs: Costs,
        pip_size: float,
        *,
        from_ms: int,
        n_bars: float,
        timed: bool,
        folds: Sequence[tuple[int, int]] = (),
        blocks: Blocks | None = None,
        log_trades: int = 0,
    ) -> None:
        price = in_window(bars.close, bars.time, from_ms=from_ms)
        held = held_exposure(strategy.exposure, price)
        terms: dict[str, Binding] = {p.name: Knob(p.name) for p in TRADE_RULE}
        atr_length = terms.pop("atr_length")
        if strategy.stop is None:
            unit = atr(bars.high, bars.low, bars.close, atr_length)
        else:
            unit, terms["stop_atr"] = strategy.stop, 1.0
        terms |= {name: derive(float, terms[name]) for name in ("max_bars", "flat_at")}
        terms |= {
            "round_trip": (costs.spread or 0.0) + 2 * (costs.slippage or 0.0),
            "commission_bps": costs.commission_bps or 0.0,
            "financing_long_bps": costs.financing_long_bps or 0.0,
            "financing_short_bps": costs.financing_short_bps or 0.0,
            "log_trades": log_trades,
        }
        terms |= {"blocks": blocks.count if blocks else 0, "folds": len(folds)}
        start, end, count = blocks or (0, 1, 1)
        block = block_number(bars.time, from_ms=start, span_ms=end - start, count=count)
        clock = (bars.local_time, bars.local_close_time) if timed else (bars.time, bars.time)
        bar = (bar_number(price), bars.open, bars.high, bars.low, bars.close, bars.time, *clock)
        held_unit = held_exposure(unit, price)
        self.pips: Stream = sim_broker(strategy.exposure, price, pip_size)
        self.exposure: Stream = at_price(strategy.exposure, price)
        self.stop_unit: Stream = at_price(unit, price)
        self.calls: tuple[Call, Call, Call] = (
            rule_for(n_bars, folds, timed)(held, held_unit, *bar, block, **terms),
            pip_tally(self.pips),
            held.origin,
        )


def is_timed(fixed: Mapping[str, Scalar], swept: Sequence[str] = ()) -> bool:
    """Whether the trade rule needs the time of day."""
    return "flat_at" in swept or fixed["flat_at"] >= 0


def node_code_hash(strategy: Strategy) -> str:
    """The hash of all the node code that a run of this strategy depends on."""
    streams = [strategy.exposure, *strategy.taps.values()]
    streams += [] if strategy.stop is None else [strategy.stop]
    own = Graph(streams, fixed=strategy.space.defaults()).node_types
    return code_hash(
        [*own, trade_rule, sim_broker, atr, in_window, bar_number, block_number, pip_tally]
    )
