"""What a run or a sweep holds fixed: a strategy, an instrument and a window."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from msgspec import UNSET

from aura.backtest.scoring import node_code_hash
from aura.backtest.sources import timeline_of
from aura.blueprints.strategy import Strategy
from aura.documents.layout import time_text
from aura.documents.parameters import TRADE_RULE, Scalar
from aura.documents.reports import Manifest
from aura.engine.graph import Graph
from aura.engine.timeline import Timeline
from aura.faults import refusal
from aura.market.bars import Bars, Instrument
from aura.market.sizes import DAY
from aura.version import VERSION

# Rises whenever the same inputs would give other figures.
ENGINE = 1

# At their defaults these do nothing, so a record leaves them out.
_OPTIONAL = {p.name: p.default for p in TRADE_RULE} | dict.fromkeys(("stop_atr", "atr_length"))

_LONG_WEEKEND = 4 * DAY

Pair = tuple[str, float | bool]


@dataclass(frozen=True, eq=False)
class Study:
    """Bars before the window warm the nodes. `others` are the instruments that feeds name."""

    strategy: Strategy
    instrument: Instrument
    window: tuple[int | None, int | None] = (None, None)
    others: Mapping[str, Instrument] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name in other_instruments(self.strategy):
            if name not in self.others:
                problem = (
                    f"{self.strategy.name} also reads the bars of {name}, which were not given"
                )
                raise refusal("no_data", problem)
        if self.rows[0] >= self.rows[1]:
            times, (from_ms, to_ms) = self.instrument.bars.time_ms, self.window
            ends = [
                f"{w} {time_text(ms)}"
                for w, ms in (("from", from_ms), ("to", to_ms))
                if ms is not None
            ]
            raise refusal(
                "empty_window",
                f"{self.instrument.name} has no bars {' '.join(ends)}; "
                f"its bars run from {time_text(times[0])} to {time_text(times[-1])}",
            )
        for name in other_instruments(self.strategy):
            self._check_covered_by(name, self.others[name].bars)

    def _check_covered_by(self, name: str, other: Bars) -> None:
        """A feed holds its last value through a pause, but not once its data has run out."""
        ended = int(other.close_ms[-1])
        stale = int(self.instrument.bars.time_ms[self.rows[1] - 1]) - ended
        if stale > _LONG_WEEKEND and stale > np.diff(other.time_ms).max(initial=other.bar_ms):
            raise refusal(
                "stale_feed",
                f"{self.strategy.name} also reads {name}, whose bars end on {time_text(ended)}",
                fix=f"Import later bars of {name}, or end the window by then.",
            )

    @cached_property
    def rows(self) -> tuple[int, int]:
        """The window's first bar, and the one after its last."""
        return self.instrument.bars.rows(*self.window)

    @cached_property
    def span(self) -> tuple[int, int]:
        """The window, with an open end set where the bars end."""
        bars, (from_ms, to_ms) = self.instrument.bars, self.window
        return (
            int(bars.time_ms[0] if from_ms is None else from_ms),
            int(bars.close_ms[-1] if to_ms is None else to_ms),
        )

    @property
    def pip_size(self) -> float:
        return self.instrument.pip_size or 1.0

    def within(self, from_ms: int | None, to_ms: int | None) -> "Study":
        """The same study on another window."""
        other = replace(self, window=(from_ms, to_ms))
        vars(other)["_code_hash"] = self._code_hash
        return other

    def timeline(self, graph: Graph) -> Timeline:
        """The graph's rows, up to the close of the window's last bar."""
        series = {name: other.bars for name, other in self.others.items()}
        series[""] = self.instrument.bars
        until_ms = int(self.instrument.bars.close_ms[self.rows[1] - 1])
        return timeline_of(graph, series, self.strategy.zone, until_ms)

    def pair(self, name: str, value: Scalar) -> Pair | None:
        """A parameter as a record shows it, or None if the record leaves it out."""
        parameter = self.strategy.space.parameters[name]
        silent = not parameter.public or _OPTIONAL.get(name) == parameter.default
        if silent and value == parameter.default:
            return None
        return name, value if isinstance(value, bool) else float(value)

    def manifest(self, params: Mapping[str, Scalar]) -> Manifest:
        """All that reproduces a run at these parameters."""
        point = self.strategy.space.defaults() | dict(params)
        others = {n: self.others[n].bars.content_hash for n in other_instruments(self.strategy)}
        return Manifest(
            commit=f"v{VERSION}",
            params=tuple(filter(None, map(self.pair, point, point.values()))),
            window=self.span,
            seed=0,
            broker=f"sim-optimal(pip_size={float(self.pip_size)!r})",
            strategy=self.strategy.name,
            strategy_id=self.strategy.content_id,
            instrument=self.instrument.name,
            data_hash=self.instrument.bars.content_hash,
            other_data=others or UNSET,
            synthetic=self.instrument.synthetic or UNSET,
            pip_size=float(self.instrument.pip_size) if self.instrument.pip_size else UNSET,
            costs=self.instrument.costs,
            node_code_hash=self._code_hash,
            engine=ENGINE,
        )

    @cached_property
    def _code_hash(self) -> str:
        return node_code_hash(self.strategy)


def other_instruments(strategy: Strategy) -> list[str]:
    """The instruments, beside the traded one, that a strategy's feeds name."""
    return sorted({feed.instrument for feed in strategy.blueprint.feeds.values()} - {""})
