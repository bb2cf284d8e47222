"""Running a graph over whole arrays, compiled or not."""

import itertools
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from aura.documents.parameters import Scalar
from aura.engine.expression import Source, Stream
from aura.engine.graph import Graph, Step
from aura.engine.memory import Buffer, State, Table
from aura.engine.outcome import Axes, Floats, Outcome
from aura.engine.stepping import Stepper
from aura.engine.timeline import Timeline, Times

_ROWS_AT_ONCE = 8192


def execute(
    graph: Graph,
    timeline: Timeline,
    axes: Axes,
    *,
    compiled: bool,
    tile_rows: int | None = None,
    thrifty: bool = False,
    advance: Callable[[int], None] = lambda evaluations: None,
) -> Outcome:
    """Run every point of a grid. `advance` hears of progress, and may raise to stop the run."""
    if compiled:
        from aura.engine.program import Program

        return Program(graph, timeline, axes, tile_rows, thrifty).run(advance)
    points = [dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())]
    series = np.empty((len(graph.watched), len(points), len(timeline)))
    steppers = [Stepper(graph, point) for point in points]
    for start in range(0, len(timeline), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        columns = [column[rows].astype(float).tolist() for column in timeline.columns]
        columns += [flags[rows].tolist() for flags in timeline.flags]
        for at, stepper in enumerate(steppers):
            watched = stepper.push_all(zip(*columns, strict=True))
            if graph.watched:
                series[:, at, rows] = np.array(watched).T
            advance(len(watched))
    states = [final_state(step, [s.states[step] for s in steppers]) for step in graph.kept]
    return Outcome(list(series), states)


def evaluate(
    streams: Sequence[Stream],
    sources: Mapping[Source, tuple[ArrayLike, ArrayLike]],
    knobs: Mapping[str, Scalar] | None = None,
    *,
    compiled: bool = False,
    lanes: bool = False,
    tile_rows: int | None = None,
) -> list[tuple[Times, Floats]]:
    """The times and values that each stream yields, given each source's times and values.

    `lanes` runs the vectorised kernel, as a sweep would.
    """
    axes = {"": (0, 1)} if lanes else {}
    graph = Graph(streams, fixed=knobs, swept=list(axes), widen=lanes)
    times = {source.clock: np.asarray(pair[0]) for source, pair in sources.items()}
    if not graph.source_clocks:  # constants alone: yield them at the given times
        graph.source_clocks += times
    timeline = Timeline(graph, times.__getitem__, lambda source: np.asarray(sources[source][1]))
    outcome = execute(graph, timeline, axes, compiled=compiled or lanes, tile_rows=tile_rows)
    return yielded(graph, timeline, outcome)


def yielded(graph: Graph, timeline: Timeline, outcome: Outcome) -> list[tuple[Times, Floats]]:
    """Each watched stream at the last point, on the rows where it ticks and is warm."""
    recorded = []
    for value, series in zip(graph.watched, outcome.series, strict=True):
        rows = timeline.ticks(graph.value_clocks[value]) & np.isfinite(series[-1])
        recorded.append((timeline.times[rows], series[-1][rows]))
    return recorded


def final_state(step: Step, states: Sequence[State]) -> dict[str, Floats]:
    """Uncompiled states, one for each point, in the form of `Outcome.states`."""
    arrays = {}
    for name, declared in step.node.state.items():
        entries = [getattr(state, name) for state in states]
        if isinstance(declared, Table):
            for field in declared.fields:
                cells = [[getattr(row, field) for row in rows] for rows in entries]
                arrays[f"{name}.{field}"] = np.array(cells, float)
        elif isinstance(declared, Buffer):
            arrays[name] = np.zeros((len(entries), max(len(e.values) for e in entries)))
            for row, entry in zip(arrays[name], entries, strict=True):
                row[: len(entry.values)] = entry.values
        else:
            arrays[name] = np.array(entries, float)
    return arrays
