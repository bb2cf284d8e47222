"""The source text that fires one step. Every way of running a graph is built from it.

Value n lives in `vn`, with `kn` true while it is warm; `cn` is true while source clock n ticks.
Only numbers enter the text, never a name from a document.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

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
    """The text of one step, with values renamed by `names`."""

    def __init__(self, graph: Graph, step: Step, names: Mapping[int, int]) -> None:
        self._ports = [(p, names[v]) for p, v in zip(step.node.inputs, step.inputs, strict=True)]
        self._required = list(dict.fromkeys(names[value] for value in step.required))
        self.outputs = [names[value] for value in step.outputs]
        self.ticks = tick_test(graph, step.clock) if holds(graph, step) else ""
        self.warm = self._warm_test()
        self.due = " & ".join(filter(None, (self.ticks, self.warm)))
        self.histories = [n for port, n in self._ports if port.history]

    @staticmethod
    def read(n: int, place: str) -> list[str]:
        """Take value n from a place that holds NaN while it is cold."""
        return [f"v{n} = {place}", f"k{n} = v{n} == v{n}"]

    @staticmethod
    def or_nan(n: int) -> str:
        """Value n, or NaN while it is cold."""
        return f"(v{n} if k{n} else nan)"

    def arguments(self, histories: Sequence[str]) -> list[str]:
        """An expression for each port, given one for each History."""
        history = iter(histories)
        return [
            next(history)
            if port.history
            else self.or_nan(n)
            if port.optional
            else f"v{n} != 0.0"
            if port.kind == "flag"
            else f"v{n}"
            for port, n in self._ports
        ]

    def lines(self, call: str, before: Sequence[str] = ()) -> list[str]:
        """Run `before`, then the call, when the step is due, and take its outputs."""
        if not self.outputs:
            return guarded(self.due, [*before, call])
        result, take = f"r{self.outputs[0]}", []
        for at, n in enumerate(self.outputs):
            part = result if len(self.outputs) == 1 else f"unwrap({result})[{at}]"
            take += [f"v{n} = number({part})", f"k{n} = abs(v{n}) < inf"]
        fire = [*before, f"{result} = {call}", *guarded(f"{result} is not None", take)]
        cold = [f"v{n} = nan; k{n} = False" for n in self.outputs]
        return guarded(self.ticks, cold + guarded(self.warm, fire))

    @property
    def fired(self) -> str:
        """The test that what `lines` did to the node's state counts."""
        return "True"

    def _warm_test(self) -> str:
        return " & ".join(f"k{n}" for n in self._required)


class MarkedFiring(Firing):
    """Calls the node on cold values too, and drops what comes of it. There is no branch.

    The mark `mn` is 0 while value n is warm, and otherwise NaN. Marks combine by a bitwise or.
    LLVM would narrow and widen a vector of bools at every turn.
    """

    @staticmethod
    def read(n: int, place: str) -> list[str]:
        return [f"v{n} = {place}", f"m{n} = v{n} - v{n}"]

    @staticmethod
    def or_nan(n: int) -> str:
        return f"marked(v{n}, m{n})"

    def lines(self, call: str, before: Sequence[str] = ()) -> list[str]:
        if not self.outputs:
            return [call]
        result = f"r{self.outputs[0]}"
        lines = [f"{result} = {call}"]
        for at, n in enumerate(self.outputs):
            part = f"{result}, {at if len(self.outputs) > 1 else -1}"
            lines += [
                f"v{n} = output({part})",
                f"m{n} = {all_marks([*self._marks(), f'output_mark({part})'])}",
            ]
        return lines

    @property
    def fired(self) -> str:
        return self.warm or "True"

    def _warm_test(self) -> str:
        return f"({all_marks(self._marks())} == 0.0)" if self._marks() else ""

    def _marks(self) -> list[str]:
        return [f"m{n}" for n in self._required]


class HopefulFiring(MarkedFiring):
    """Takes every input to be warm, and leaves it to its caller to find out."""

    @staticmethod
    def read(n: int, place: str) -> list[str]:
        return [f"v{n} = {place}"]

    @staticmethod
    def or_nan(n: int) -> str:
        return f"v{n}"

    def _marks(self) -> list[str]:
        return []


def all_marks(marks: Sequence[str]) -> str:
    return reduce("marked({}, {})".format, marks)
