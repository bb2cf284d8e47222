"""`aura node check`: whether a node gives the same bits however it is run, and never sees ahead."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from aura.documents.parameters import Scalar
from aura.engine.contract import NodeType
from aura.engine.evaluate import execute
from aura.engine.expression import Stream
from aura.engine.graph import Graph
from aura.engine.outcome import Floats
from aura.engine.stepping import Stepper
from aura.engine.timeline import Timeline
from aura.faults import Refusal
from aura.nodes.check_inputs import (
    CASE,
    CASES,
    Columns,
    parameter_cases,
    sample_bars,
    sample_call,
    with_other_future,
)

_NODES_IN_A_GRAPH = 8
_LEAST_ROWS = 700
_MOST_ROWS = 20_000
_OUTSIDE_STATE = "Keep all that the node remembers in its `state`, and use no clock or random."


class Check(msgspec.Struct, frozen=True, omit_defaults=True):
    """One property of a node. It is skipped after a failure, which would only show again."""

    name: str
    status: Literal["passed", "failed", "skipped"]
    problem: str = ""


class NodeCheck(msgspec.Struct, frozen=True):
    """Every check of one node."""

    node: str
    ok: bool
    checks: list[Check]


class _Run(NamedTuple):
    """One way of running, and its values by watched stream, case and row."""

    how: str
    values: Floats


def check_node_types(
    nodes: Sequence[NodeType],
    settings: Mapping[str, Scalar] | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[NodeCheck]:
    """Check nodes, with any parameters in `settings` held fixed."""
    results: list[NodeCheck] = []
    for first in range(0, len(nodes), _NODES_IN_A_GRAPH):
        progress(first, len(nodes))
        results += _check_together(nodes[first : first + _NODES_IN_A_GRAPH], settings or {})
    return results


def _check_together(nodes: Sequence[NodeType], settings: Mapping[str, Scalar]) -> list[NodeCheck]:
    """Compiling is most of the cost, so nodes share a graph unless one of them stops it."""
    trial = _Trial([node.sized(3) for node in nodes], settings)
    found: list[list[Check]] = [[] for _ in nodes]
    for name, check in _CHECKS.items():
        try:
            problems = check(trial) if any(map(_sound, found)) else [""] * len(nodes)
        except Refusal as refused:
            if len(nodes) > 1:
                return [result for node in nodes for result in _check_together([node], settings)]
            problems = [str(refused)]
        for checks, problem in zip(found, problems, strict=True):
            verdict = Check(name, "failed" if problem else "passed", problem)
            checks.append(verdict if _sound(checks) else Check(name, "skipped"))
    return [NodeCheck(node.name, _sound(c), c) for node, c in zip(nodes, found, strict=True)]


def _sound(checks: list[Check]) -> bool:
    return all(check.status == "passed" for check in checks)


class _Trial:
    """Some nodes in one graph, and the ways to run it."""

    def __init__(self, nodes: Sequence[NodeType], settings: Mapping[str, Scalar]) -> None:
        self._nodes = nodes
        self._calls = [sample_call(node, settings) for node in nodes]
        self._cases = [parameter_cases(node, settings) for node in nodes]
        self._watched: list[Stream] = []
        self._spans: list[slice] = []
        for call in self._calls:
            outputs = [Stream(call, at) for at in range(len(call.node.outputs))]
            first = len(self._watched)
            self._watched += outputs or call.inputs.values()
            self._spans.append(slice(first, len(self._watched)))
        lengths = [
            max(cases[param.name])
            for node, cases in zip(nodes, self._cases, strict=True)
            for param in node.params
            if param.kind == "int"
        ]
        self.rows = int(min(_LEAST_ROWS + 3 * max([0, *lengths]), _MOST_ROWS))
        self.bars = sample_bars(self.rows, seed=0)
        self._first: _Run | None = None

    @property
    def first(self) -> _Run:
        """The run that all others must equal."""
        self._first = self._first or self.whole("uncompiled")
        return self._first

    def whole(
        self, how: str, bars: Columns | None = None, *, compiled: bool = False, tile: int = 0
    ) -> _Run:
        """Each case alone."""
        cases = []
        for case in CASES:
            graph, timeline = self._prepare(bars, case)
            outcome = execute(graph, timeline, {}, compiled=compiled, tile_rows=tile or None)
            cases.append(np.concatenate(outcome.series))
        return _Run(how, np.stack(cases, axis=1))

    def swept(self, how: str, bars: Columns | None = None, *, tile: int = 0) -> _Run:
        """The cases side by side, in the lanes of a sweep."""
        graph, timeline = self._prepare(bars, None)
        axes = {CASE.name: CASES}
        outcome = execute(graph, timeline, axes, compiled=True, tile_rows=tile or None)
        return _Run(how, np.array(outcome.series))

    def streamed(self, how: str) -> _Run:
        """Bar by bar, with the cases taking turns."""
        graph, timeline = self._prepare(None, None)
        steppers = [Stepper(graph, {CASE.name: case}) for case in CASES]
        rows = zip(*(c.tolist() for c in (*timeline.columns, *timeline.flags)), strict=True)
        return _Run(how, np.array([[stepper.push(row) for stepper in steppers] for row in rows]).T)

    def silent(self) -> list[bool]:
        """For each node, whether one of its outputs never has a value."""
        cold = [bool(np.isnan(values).all()) for values in self.first.values]
        return [any(cold[span]) for span in self._spans]

    def differences(self, *runs: _Run, before: int | None = None) -> list[str]:
        """For each node, the first place where a run differs from the first run, in words."""
        return [
            next((text for run in runs for text in self._differences(at, run, before)), "")
            for at in range(len(self._nodes))
        ]

    def _differences(self, at: int, run: _Run, before: int | None) -> Iterator[str]:
        expected, got = (r.values[self._spans[at], :, :before] for r in (self.first, run))
        same = (expected.view(np.int64) == got.view(np.int64)) | (
            np.isnan(expected) & np.isnan(got)
        )
        node = self._nodes[at]
        for row, case, output in np.argwhere(~same.T):
            params = ", ".join(f"{name}={values[case]}" for name, values in self._cases[at].items())
            one, other = (_shown(values[output, case, row]) for values in (expected, got))
            yield (
                f"at bar {row + 1}{f' with {params}' if params else ''}, "
                f"{(node.outputs or node.inputs)[output].name} is {one} {self.first.how}, "
                f"but {other} {run.how}"
            )

    def _prepare(self, bars: Columns | None, case: int | None) -> tuple[Graph, Timeline]:
        columns = bars or self.bars
        sinks = [call for call in self._calls if not (call.node.outputs or call.node.composite)]
        if case is None:
            graph = Graph(self._watched, sinks, swept=[CASE.name], widen=True)
        else:
            graph = Graph(self._watched, sinks, fixed={CASE.name: case})
        graph.source_clocks[:] = ["bars"]  # even for a node that reads nothing
        times = np.arange(self.rows)
        return graph, Timeline(graph, lambda _: times, lambda source: columns[str(source.column)])


def _shown(value: float) -> str:
    return "nothing" if np.isnan(value) else repr(float(value))


def _runs(trial: _Trial) -> list[str]:
    problem = f"an output has no value on any of {trial.rows:,} bars, so nothing can be compared"
    return [problem if silent else "" for silent in trial.silent()]


def _repeatable(trial: _Trial) -> list[str]:
    problems = trial.differences(trial.whole("on a second run"))
    return [problem and f"{problem}\n  {_OUTSIDE_STATE}" for problem in problems]


def _compiled(trial: _Trial) -> list[str]:
    return trial.differences(trial.whole("compiled", compiled=True), trial.swept("in a sweep"))


def _chunked(trial: _Trial) -> list[str]:
    return trial.differences(
        trial.streamed("bar by bar, beside other points"),
        trial.whole("compiled in chunks of 7 bars", compiled=True, tile=7),
        trial.swept("in a sweep in chunks of 1 bar", tile=1),
    )


def _causal(trial: _Trial) -> list[str]:
    by_cut = []
    for cut in (trial.rows // 9, trial.rows // 2 + 1, trial.rows - 1):
        bars, how = with_other_future(trial.bars, cut), f"once the bars after {cut} are changed"
        runs = trial.whole(how, bars, compiled=True), trial.swept(how, bars)
        by_cut.append(trial.differences(*runs, trial.whole(how, bars), before=cut))
    return [next(filter(None, problems), "") for problems in zip(*by_cut, strict=True)]


_CHECKS: dict[str, Callable[[_Trial], list[str]]] = {
    "runs": _runs,
    "repeatable": _repeatable,
    "compiled": _compiled,
    "chunked": _chunked,
    "causal": _causal,
}
