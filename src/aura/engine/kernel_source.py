"""The source of one stage's kernel, and the memory that it expects.

A kernel runs one block of lanes over one tile of rows. Its argument table holds the address of
the block's cells, a bit for each lane in use, and then the addresses of the inputs, the clocks,
the outputs and the regions. A cell is one number for each lane. A region is a ring, a buffer or a
table. Parameters are cells, so the source depends on the graph's shape alone.

Tracking which lanes are warm costs more than most nodes do. So a stage on lanes also has a
*hopeful* kernel, which takes all values to be warm and only adds them up. When after a span of
rows that sum is not finite, it drops the span and hands over to the careful kernel.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from aura.engine.code import is_straight, loaded_hash
from aura.engine.firing import Firing, guarded, holds, indent, or_nan
from aura.engine.graph import Graph, Step
from aura.engine.memory import Buffer, Table
from aura.engine.stages import Stage

HOPEFUL_SPAN = 32

Role = Literal["param", "lookback", "head", "state", "held"]
# The fields of a state: each is a "number", a "buffer", or a table with these fields.
Shape = tuple[tuple[str, str | tuple[str, ...]], ...]


class Cell(NamedTuple):
    step: Step
    role: Role
    key: int | str = 0


class Region(NamedTuple):
    """The state entry `field`; or, without one, a ring, which takes a second slot for its mask."""

    step: Step
    field: str = ""
    shared: bool = False


class Unit(NamedTuple):
    """What the compiler needs: source that defines `kernel`, and what its names stand for."""

    source: str
    functions: dict[str, Callable[..., Any]]
    shapes: dict[str, Shape]

    def fingerprint(self) -> str:
        return f"{self.source}\n{self.shapes}\n{loaded_hash(self.functions.values())}"


def units_of(graph: Graph, stage: Stage) -> list[Unit]:
    """A stage's careful kernel, and its hopeful one if it can have one."""
    undoable = not any(step.sizes or step.node.wake for step in stage.steps)
    hopeful = stage.axes and undoable and all(is_straight(s.node.function) for s in stage.steps)
    return [KernelSource(graph, stage, hopeful=h).unit for h in (False, True)[: 1 + bool(hopeful)]]


class KernelSource:
    """Generates a stage's `unit`, and lists the `cells`, `clocks` and `regions` that it uses.

    The kernel runs the rows from `first` to `stop`, and gives the first one that it left undone.
    """

    def __init__(self, graph: Graph, stage: Stage, *, hopeful: bool = False) -> None:
        self._hopeful = hopeful
        self._probed: list[str] = []
        self.cells: list[Cell] = []
        self.regions: list[Region] = []
        timed = [step.clock for step in stage.steps if holds(graph, step)]
        self.clocks = sorted({source for clock in timed for term in clock for source in term})
        self._graph, self._stage, self._width = graph, stage, stage.width
        made = [value for step in stage.steps for value in step.outputs]
        self._names = {value: n for n, value in enumerate([*stage.inputs, *made])}
        self._slots = 2
        self._functions: dict[str, Callable[..., Any]] = {}
        self._shapes: dict[str, Shape] = {}
        # The lines before all rows, at the start of a row, for each lane, and after all rows.
        self._opening: list[str] = []
        self._row: list[str] = []
        self._lane: list[str] = []
        self._closing: list[str] = []
        self._lane_inputs: list[str] = []
        self._read_inputs()
        self._opening += [f"out{self._names[v]} = floats({self._slot()})" for v in stage.outputs]
        body = self._woken(stage.steps[0]) if stage.steps[0].node.wake else self._fused()
        start = ["args = integers(table)", "home = floats(args[0])", "live = args[1]"]
        rows = ["for t in range(first, stop):", *indent(body), *self._closing]
        lines = [*start, *self._opening, *(self._spans(body) if hopeful else rows), "return stop"]
        source = "\n".join(["def kernel(table, first, stop):", *indent(lines)])
        self.unit = Unit(source, self._functions, self._shapes)

    def _spans(self, body: list[str]) -> list[str]:
        span = [
            f"end = min(first + {HOPEFUL_SPAN}, stop)",
            *self._lanes(["probe[lane] = 0.0"]),
            "for t in range(first, end):",
            *indent(body),
            "warm = True",
            *self._lanes(["warm &= abs(probe[lane]) < inf"]),
            *guarded("not warm", ["return first"]),
            *self._closing,
            "first = end",
        ]
        return [f"probe = stack({self._width})", "while first < stop:", *indent(span)]

    def _value(self, n: int) -> str:
        return f"v{n}" if self._hopeful else or_nan(n)

    def _read_inputs(self) -> None:
        for value in self._stage.inputs:
            n = self._names[value]
            self._opening.append(f"in{n} = floats({self._slot()})")
            per_lane = bool(self._graph.value_axes[value])
            index = f"t * {self._width} + lane" if per_lane else "t"
            lines = self._lane_inputs if per_lane else self._row
            lines += [f"v{n} = in{n}[{index}]", f"k{n} = v{n} == v{n}"]
            if per_lane:
                self._probed.append(f"v{n}")
            elif self._hopeful:
                lines += guarded(f"not k{n}", ["return first"])
        for source in self.clocks:
            self._opening.append(f"clock{source} = floats({self._slot()})")
            self._row.append(f"c{source} = clock{source}[t] != 0.0")

    def _fused(self) -> list[str]:
        """All steps in one loop over lanes, which writes only to the stack, and so vectorises."""
        for at, step in enumerate(self._stage.steps):
            self._add_step(at, step)
        size = len(self.cells) * self._width
        self._opening += [f"cells = stack({size})", *_loop("i", size, ["cells[i] = home[i]"])]
        self._closing[:0] = _loop("i", size, ["home[i] = cells[i]"])
        outputs = [self._names[value] for value in self._stage.outputs]
        self._opening += [f"row{n} = stack({self._width})" for n in outputs]
        lane = [*self._lane_inputs, *self._lane]
        lane += [f"row{n}[lane] = {self._value(n)}" for n in outputs]
        if self._hopeful and self._probed:
            lane.append(f"probe[lane] += {_sum(self._probed)}")
        if self._width > 1 and self._stage.steps[0].sizes:
            lane = guarded("live >> lane & 1", lane)
        copies = [f"out{n}[t * {self._width} + lane] = row{n}[lane]" for n in outputs]
        return [*self._row, *self._lanes(lane), *self._lanes(copies)]

    def _add_step(self, at: int, step: Step) -> None:
        firing = Firing(self._graph, step, self._names, hopeful=self._hopeful)
        self._probed += [f"v{n}" for n in firing.outputs]
        pushes, histories = self._rings(at, step, firing)
        state, saves = [], []
        if step.node.state:
            first, regions = self._state(at, step)
            fields = range(len(step.node.state))
            self._opening.append(f"s{at} = stack({len(fields)})")
            # A private copy turns the node's conditional stores into vector selects.
            self._lane += [f"s{at}[{n}] = cells[{self._at(first + n)}]" for n in fields]
            saves = [f"cells[{self._at(first + n)}] = s{at}[{n}]" for n in fields]
            state = [f"state{at}(s{at}, 0, 1, {regions}, lane, {self._width})"]
        for n in firing.outputs:
            if firing.ticks:
                held = f"cells[{self._at(self._cell(step, 'held'))}]"
                self._lane += [f"v{n} = {held}", f"k{n} = v{n} == v{n}"]
                saves.append(f"{held} = {self._value(n)}")
            else:
                self._lane.append(f"v{n} = nan")
        self._functions[f"f{at}"] = step.node.function
        arguments = [*state, *firing.arguments(histories), *self._params(step, "cells")]
        self._lane += [*firing.lines(f"f{at}({', '.join(arguments)})", pushes), *saves]

    def _rings(self, at: int, step: Step, firing: Firing) -> tuple[list[str], list[str]]:
        """Set up the step's histories. Gives the lines to run as it fires, and an argument each."""
        if not firing.histories:
            return [], []
        required = [v for p, v in zip(step.node.inputs, step.inputs, strict=True) if not p.optional]
        shared = not any(self._graph.value_axes[value] for value in required)
        lookback = f"int32(cells[{self._at(self._cell(step, 'lookback'))}])"
        head_cell, head, mask = self._cell(step, "head"), f"head{at}", f"mask{at}"
        offset, stride = ("0", 1) if shared else ("lane", self._width)
        push, histories = [f"{head} = ({head} + 1) & {mask}"], []
        for port, n in enumerate(firing.histories):
            ring = f"ring{at}_{port}"
            self.regions.append(Region(step, shared=shared))
            self._opening += [f"{ring} = floats({self._slot()})", f"{mask} = {self._slot()}"]
            push.append(f"{ring}[{head} * {stride} + {offset}] = v{n}")
            histories.append(f"history({ring}, {offset}, {stride}, {head}, {mask}, {lookback})")
        if shared:
            self._opening.append(f"{head} = int(home[{head_cell * self._width}])")
            self._closing.append(f"home[{head_cell * self._width}] = {head}")
            if self._width == 1:
                return push, histories
            self._row += guarded(firing.due, push)
        else:
            cell = f"cells[{self._at(head_cell)}]"
            load = f"{head} = int64(int32({cell}))"
            lane = guarded(firing.due, [load, *push, f"{cell} = {head}"])
            self._row += self._lanes([*self._lane_inputs, *lane])
            self._lane.append(load)
        return [], histories

    def _woken(self, step: Step) -> list[str]:
        """A vector test of all lanes, then the scalar step for each lane that it wakes."""
        assert step.node.wake
        self._functions |= {"f0": step.node.function, "w0": step.node.wake}
        firing = Firing(self._graph, step, self._names)
        first, regions = self._state(0, step)
        state = f"state0(home, {self._at(first)}, {self._width}, {regions}, lane, {self._width})"
        arguments = ", ".join([state, *firing.arguments([])])
        params = "".join(f", {param}" for param in self._params(step, "home"))
        test = f"awake |= int64(w0({arguments})) << lane"
        fire = guarded(firing.warm, [f"f0({arguments}{params})"])
        each = ["lane = lowest_bit(awake)", "awake &= awake - 1", *self._lane_inputs, *fire]
        body = [
            "awake = 0",
            *self._lanes([*self._lane_inputs, test]),
            "awake &= live",
            "while awake:",
            *indent(each),
        ]
        return [*self._row, *guarded(firing.ticks, body)]

    def _state(self, at: int, step: Step) -> tuple[int, str]:
        """Set up the step's state. Gives its first cell, and the address of its regions' slots."""
        first, regions = len(self.cells), f"table + {8 * self._slots}"
        shape: list[tuple[str, str | tuple[str, ...]]] = []
        for name, entry in step.node.state.items():
            self._cell(step, "state", name)
            if isinstance(entry, Buffer | Table):
                self.regions.append(Region(step, name))
                self._slot()
                shape.append((name, tuple(entry.fields) if isinstance(entry, Table) else "buffer"))
            else:
                shape.append((name, "number"))
        self._shapes[f"state{at}"] = tuple(shape)
        return first, regions

    def _params(self, step: Step, cells: str) -> list[str]:
        forms = {"float": "{}", "int": "int64(int32({}))", "bool": "{} != 0.0"}
        return [
            forms[param.kind].format(f"{cells}[{self._at(self._cell(step, 'param', n))}]")
            for n, param in enumerate(step.node.params)
        ]

    def _cell(self, step: Step, role: Role, key: int | str = 0) -> int:
        self.cells.append(Cell(step, role, key))
        return len(self.cells) - 1

    def _at(self, cell: int) -> str:
        return f"{cell * self._width} + lane"

    def _slot(self) -> str:
        self._slots += 1
        return f"args[{self._slots - 1}]"

    def _lanes(self, lines: list[str]) -> list[str]:
        return ["lane = 0", *lines] if self._width == 1 else _loop("lane", self._width, lines)


def _loop(index: str, count: int, lines: list[str]) -> list[str]:
    return [f"for {index} in range({count}):", *indent(lines)] if lines else []


def _sum(terms: list[str]) -> str:
    """A balanced sum, so that the additions need not wait for each other."""
    half = len(terms) // 2
    return f"({_sum(terms[:half])} + {_sum(terms[half:])})" if half else terms[0]
