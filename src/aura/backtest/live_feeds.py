"""Bars that arrive one at a time, turned into the rows that a whole run would have had."""

from collections.abc import Iterator
from math import nan
from typing import cast

import numpy as np

from aura.backtest.sources import column_of, feed_bars
from aura.documents.feeds import Feed
from aura.documents.layout import time_text
from aura.engine.graph import Graph
from aura.faults import refusal
from aura.market.bars import VALUES, Bars


class LiveFeeds:
    """Holds each bar, and each longer bar that it is part of, until the traded bars catch up."""

    def __init__(self, graph: Graph, zone: str) -> None:
        self._zone = zone
        self._clocks = cast(list[Feed], graph.source_clocks)
        self._sources = list(graph.sources)
        self._latest = [nan] * len(self._sources)
        self._unfinished: dict[Feed, Bars] = {}
        self._waiting: dict[int, dict[Feed, dict[int, float]]] = {}
        self._ends: dict[str, int] = {}

    def add(self, instrument: str, bar: Bars) -> None:
        """Take one closed bar. The traded instrument's name is ""."""
        opened, closed = int(bar.time_ms[0]), int(bar.close_ms[0])
        if opened < self._ends.get(instrument, opened):
            raise refusal("late_bar", f"the bar of {time_text(opened)} overlaps one already pushed")
        if closed <= self._ends.get("", opened):
            fix = "Push the other instruments' bars before the traded bar that closes with them."
            raise refusal("late_bar", f"the bar of {time_text(opened)} comes too late", fix=fix)
        self._ends[instrument] = closed
        for clock in self._clocks:
            if clock.instrument == instrument:
                made = self._resampled(clock, bar) if clock.bar else bar
                self._waiting.setdefault(int(made.close_ms[-1]), {})[clock] = {
                    at: float(column_of(source, made, self._zone)[-1])
                    for at, source in enumerate(self._sources)
                    if source.clock == clock
                }

    def rows(self) -> Iterator[list[float]]:
        """The rows that are known by the close of the last traded bar."""
        for time in sorted(time for time in self._waiting if time <= self._ends[""]):
            ticks = self._waiting.pop(time)
            for values in ticks.values():
                for at, value in values.items():
                    self._latest[at] = value
            yield [*self._latest, *(clock in ticks for clock in self._clocks)]

    def _resampled(self, clock: Feed, bar: Bars) -> Bars:
        """The longer bars so far, of which the last holds this bar."""
        parts = _joined(self._unfinished[clock], bar) if clock in self._unfinished else bar
        made = feed_bars(clock, {clock.instrument: parts}, self._zone)
        self._unfinished[clock] = parts if len(made) == 1 else bar
        return made


def _joined(earlier: Bars, later: Bars) -> Bars:
    names = ("time_ms", *VALUES, "close_ms")
    t, o, h, lo, c, v, ends = (np.append(getattr(earlier, n), getattr(later, n)) for n in names)
    return Bars(t, o, h, lo, c, v, later.bar_ms, ends)
