"""A graph run as plain Python, one row at a time: for small runs and for streaming."""

from collections.abc import Callable, Generator, Mapping, Sequence
from functools import lru_cache
from math import inf, nan
from types import CodeType
from typing import Any

from aura.documents.parameters import Scalar
from aura.engine.code import fault_in_node_code, positional
from aura.engine.firing import Firing, guarded, indent
from aura.engine.graph import Graph, Step
from aura.engine.memory import Buffer, History, Numbers, State, Table, new_state
from aura.faults import Refusal


class NodeRaised(Refusal):
    """A node's own code raised an exception."""


class Stepper:
    """One point of a graph. `push` takes a row, and gives the watched values, NaN where cold.

    A row has the latest value of each of the graph's sources, then a flag for each source clock
    that says whether it ticks.
    """

    def __init__(self, graph: Graph, point: Mapping[str, Scalar]) -> None:
        self.states = {step: _new_state(step, point) for step in graph.steps}
        scope: dict[str, Any] = {"nan": nan, "inf": inf, "number": float, "unwrap": tuple}
        for at, step in enumerate(graph.steps):
            scope |= {f"f{at}": positional(step.node.function)}
            scope[f"s{at}"] = self.states[step]
            scope |= {f"p{at}_{n}": step.param_value(n, point) for n in range(len(step.params))}
            for n in range(sum(port.history for port in step.node.inputs)):
                scope[f"h{at}_{n}"] = History(step.size_value(step.lookback, point))
        exec(_compiled(_source(graph)), scope)
        rows: Generator[tuple[float, ...], Sequence[float], None] = scope["rows"]()
        next(rows)
        self._send: Callable[[Sequence[float]], tuple[float, ...]] = rows.send

    def push(self, row: Sequence[float]) -> tuple[float, ...]:
        return self.push_all([row])[0]

    def push_all(self, rows: Any) -> list[tuple[float, ...]]:
        """`push` for each row of an iterable."""
        try:
            return list(map(self._send, rows))
        except Exception as error:
            raise NodeRaised(fault_in_node_code(error)) from error


def _source(graph: Graph) -> str:
    names = {value: value for value in range(len(graph.value_axes))}
    row = [f"v{n}" for n in graph.sources.values()]
    row += [f"c{n}" for n in range(len(graph.source_clocks))]
    watched = "".join(f"{Firing.or_nan(n)}, " for n in graph.watched)
    body = [f"[{', '.join(row)}] = yield ({watched})"]
    body += [f"k{n} = abs(v{n}) < inf" for n in graph.sources.values()]
    for at, step in enumerate(graph.steps):
        firing = Firing(graph, step, names)
        histories = [f"h{at}_{n}" for n in range(len(firing.histories))]
        before = [f"{h}.push(v{n})" for h, n in zip(histories, firing.histories, strict=True)]
        arguments = [f"s{at}"] * bool(step.node.state) + firing.arguments(histories)
        params = [f"p{at}_{n}" for n in range(len(step.params))]
        call = f"f{at}({', '.join(arguments + params)})"
        if step.node.wake:
            ports = dict(zip((port.name for port in step.node.inputs), step.inputs, strict=True))
            tests = [
                f"v{ports[port]} {reaches} s{at}.{field}" for port, reaches, field in step.node.wake
            ]
            body += guarded(firing.due, guarded(" or ".join(tests), [call]))
        else:
            body += firing.lines(call, before)
    start = [f"v{n}, k{n} = nan, False" for n in names]
    return "\n".join(["def rows():", *indent([*start, "while True:", *indent(body)])])


@lru_cache(maxsize=64)
def _compiled(source: str) -> CodeType:
    return compile(source, "<aura graph>", "exec")


def _new_state(step: Step, point: Mapping[str, Scalar]) -> State:
    def entry(name: str, declared: float | Buffer | Table) -> object:
        if isinstance(declared, Buffer):
            return Numbers(step.size_value(step.sizes[name], point))
        if isinstance(declared, Table):
            fields = declared.fields.items()
            return [
                new_state((n, float(v[row] if isinstance(v, Sequence) else v)) for n, v in fields)
                for row in range(declared.size)
            ]
        return float(declared)

    return new_state((name, entry(name, declared)) for name, declared in step.node.state.items())
