"""Feeds as the engine's sources: each bar enters the graph at its close."""

from collections.abc import Hashable, Mapping
from typing import cast

import numpy as np

from aura.documents.feeds import Feed
from aura.engine.expression import Source
from aura.engine.graph import Graph
from aura.engine.timeline import Column, Timeline, Times
from aura.market.bars import Bars
from aura.market.resample import resample
from aura.market.zones import parse_zone, wall_ms


def timeline_of(graph: Graph, series: Mapping[str, Bars], zone: str, until_ms: int) -> Timeline:
    """The rows that are known by `until_ms`. `series` has the traded bars under the name ""."""
    feeds = {clock: feed_bars(cast(Feed, clock), series, zone) for clock in graph.source_clocks}
    known = {clock: bars.close_ms for clock, bars in feeds.items()}
    counts = {clock: np.searchsorted(times, until_ms, "right") for clock, times in known.items()}

    def times_of(clock: Hashable) -> Times:
        return known[clock][: counts[clock]]

    def values_of(source: Source) -> Column:
        return column_of(source, feeds[source.clock], zone)[: counts[source.clock]]

    return Timeline(graph, times_of, values_of)


def feed_bars(feed: Feed, series: Mapping[str, Bars], zone: str) -> Bars:
    """The bars of a feed. `zone` is the strategy's."""
    bars = series[feed.instrument]
    return resample(bars, feed.bar, feed.zone or zone, feed.day_start_hour) if feed.bar else bars


def column_of(source: Source, bars: Bars, zone: str) -> Column:
    """A source's values, from the bars of its feed."""
    feed, field = cast(tuple[Feed, str], source.column)
    if not field.endswith("time"):
        return cast(Column, getattr(bars, field))
    times = bars.close_ms if field.endswith("close_time") else bars.time_ms
    return wall_ms(parse_zone(feed.zone or zone), times) if field.startswith("local") else times
