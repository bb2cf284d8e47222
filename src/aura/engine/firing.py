"""The source text that fires one step. Every way of running a graph is built from it.

Value n lives in `vn`, with `kn` true while it is warm; `cn` is true while source clock n ticks.
Only numbers enter the text, never a name from a document.
"""

from collections.abc import Iterable, Mapping, Sequence

from aura.engine.graph import Clock, Graph, Step


def indent(lines: Iterable[str], levels: int = 1) -> list[str]:
    return ["    " * levels + line for line in lines]


def guarded(condition: str, lines: Sequence[str]) -> list[str]:
    """The lines under `if condition`, or bare for an empty condition."""
    return [f"if {condition}:", *indent(lines)] if condition and lines else list(lines)


def tick_test(graph: Graph, clock: Clock) -> str:
    """The test that a clock ticks on this row; empty if it always does."""
    if graph.always_ticks(clock):
        return ""
    terms = sorted(" & ".join(f"c{source}" for source in sorted(term)) for term in clock)
    return "(" + " | ".join(terms) + ")"


def holds(graph: Graph, step: Step) -> bool:
    """Whether the step must rest between ticks. Any other can simply be computed again."""
    node = step.node
    special_ports = any(port.history or port.optional for port in node.inputs)
    remembers = bool(node.state) or special_ports or node.fires != "any"
    return remembers and not graph.always_ticks(step.clock)


class Firing:
    """The text of one step, with values renamed by `names`.

    A `hopeful` step takes every value to be warm, and leaves it to its caller to find out.
    """

    def __init__(
        self, graph: Graph, step: Step, names: Mapping[int, int], *, hopeful: bool = False
    ) -> None:
        self._hopeful = hopeful
        self._ports = [(p, names[v]) for p, v in zip(step.node.inputs, step.inputs, strict=True)]
        self.outputs = [names[value] for value in step.outputs]
        self.ticks = tick_test(graph, step.clock) if holds(graph, step) else ""
        required = [] if hopeful else [n for port, n in self._ports if not port.optional]
        self.warm = " & ".join(f"k{n}" for n in dict.fromkeys(required))
        self.due = " & ".join(filter(None, (self.ticks, self.warm)))
        self.histories = [n for port, n in self._ports if port.history]

    def arguments(self, histories: Sequence[str]) -> list[str]:
        """An expression for each port, given one for each History."""
        history = iter(histories)
        return [
            next(history)
            if port.history
            else or_nan(n)
            if port.optional and not self._hopeful
            else f"v{n} != 0.0"
            if port.kind == "flag"
            else f"v{n}"
            for port, n in self._ports
        ]

    def lines(self, call: str, before: Sequence[str] = ()) -> list[str]:
        """Run `before`, then the call, when the step is due, and take its outputs."""
        if not self.outputs:
            return guarded(self.due, [*before, call])
        result = f"r{self.outputs[0]}"
        take = []
        for at, n in enumerate(self.outputs):
            part = result if len(self.outputs) == 1 else f"unwrap({result})[{at}]"
            take.append(f"v{n} = number({part})")
            take += [] if self._hopeful else [f"k{n} = abs(v{n}) < inf"]
        fire = [*before, f"{result} = {call}", *guarded(f"{result} is not None", take)]
        cold = [f"v{n} = nan" if self._hopeful else f"k{n} = False" for n in self.outputs]
        return guarded(self.ticks, cold + guarded(self.warm, fire))


def or_nan(n: int) -> str:
    """Value n, or NaN while it is cold."""
    return f"(v{n} if k{n} else nan)"
