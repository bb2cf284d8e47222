"""Several sources merged by time into rows."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aura.engine.expression import Source
from aura.engine.graph import Clock, Graph
from aura.faults import refusal

Times = NDArray[np.int64]
Column = NDArray[Any]


class Timeline:
    """The rows of a graph: one for each instant at which any of its source clocks ticks.

    `columns` has the latest value of each source, NaN before its first, and then each clock's
    flags. With one clock, nothing is copied.
    """

    def __init__(
        self,
        graph: Graph,
        times_of: Callable[[Hashable], Times],
        values_of: Callable[[Source], Column],
    ) -> None:
        clocks = [np.asarray(times_of(clock), np.int64) for clock in graph.source_clocks]
        values = [_as_column(values_of(source)) for source in graph.sources]
        owners = [graph.source_clocks.index(source.clock) for source in graph.sources]
        for column, owner in zip(values, owners, strict=True):
            if len(column) != len(clocks[owner]):
                raise refusal("bad_source", "a source must have one value for each of its times")
        if any((times[1:] <= times[:-1]).any() for times in clocks):
            raise refusal("bad_source", "a source's times must rise")
        self._graph = graph
        if len(clocks) == 1:
            self.times, self.flags = clocks[0], [np.broadcast_to(True, len(clocks[0]))]
            self.columns = values
            return
        merged = np.sort(np.concatenate([np.empty(0, np.int64), *clocks]), kind="stable")
        self.times = merged[np.diff(merged, prepend=merged[:1] - 1) != 0]
        self.flags = [np.zeros(len(self.times), bool) for _ in clocks]
        for flags, times in zip(self.flags, clocks, strict=True):
            flags[np.searchsorted(self.times, times)] = True
        seen = [np.cumsum(flags) for flags in self.flags]
        self.columns = [
            np.concatenate(([np.nan], column))[seen[owner]]
            for column, owner in zip(values, owners, strict=True)
        ]

    def __len__(self) -> int:
        return len(self.times)

    def ticks(self, clock: Clock) -> NDArray[np.bool_]:
        """The rows on which a clock ticks."""
        if self._graph.always_ticks(clock):
            return np.ones(len(self), bool)
        terms = [np.all([self.flags[source] for source in term], axis=0) for term in clock]
        return np.asarray(np.any(terms, axis=0))


def _as_column(values: Column) -> Column:
    values = np.asarray(values)
    return np.ascontiguousarray(values, np.int64 if values.dtype == np.int64 else np.float64)
