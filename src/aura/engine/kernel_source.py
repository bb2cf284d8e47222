"""What every kernel's source has in common, and the memory that it expects.

A kernel runs its lanes over the rows of a tile, and gives their number. Its argument table holds
the address of its cells, and then those of the inputs, the clocks, the outputs and the regions. A
cell is one number for each lane. A region is a past, a buffer or a table. Parameters are cells, so
one kernel serves any grid.

A value that differs by lane has a buffer, [row, lane], for each group of lanes. Row -1 of any
buffer is finite only in the lanes that are warm throughout the tile.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from aura.engine.firing import Firing, holds, indent
from aura.engine.graph import Graph, Step, axes_of
from aura.engine.hashing import loaded_hash
from aura.engine.memory import Buffer, Table
from aura.engine.stages import GROUP, Stage

Role = Literal["param", "lookback", "count", "state", "held"]
# The fields of a state: each is a "number", a "buffer", or a table with these fields.
Shape = tuple[tuple[str, str | tuple[str, ...]], ...]

# What a hopeful kernel gives when it leaves the rows to the careful one.
NOT_BEGUN, DROPPED = 0, -2

# In a sweep, a fixed parameter with such a value is compiled in: it mostly switches something off.
_SWITCHES = (-1, 0, 1)


class Cell(NamedTuple):
    step: Step
    role: Role
    key: int | str = 0


class Region(NamedTuple):
    """The state entry `field`; or, without one, a past, with two more slots for its sizes."""

    step: Step
    field: str = ""


class Unit(NamedTuple):
    """What the compiler needs: source that defines `kernel`, and what its names stand for.

    A `part` is compiled and cached by itself, and then inlined where the source calls `part`. Its
    kernel takes so many `floats` after its integers.
    """

    source: str
    functions: dict[str, Callable[..., Any]]
    shapes: dict[str, Shape]
    part: "Unit | None" = None
    floats: int = 0

    def fingerprint(self) -> str:
        own = f"{self.source}\n{self.shapes}\n{loaded_hash(self.functions.values())}"
        return own + self.part.fingerprint() if self.part else own


class KernelSource:
    """Generates a stage's `unit`, and lists the `cells`, `clocks` and `regions` that it uses."""

    _firing = Firing

    def __init__(self, graph: Graph, stage: Stage) -> None:
        self.cells: list[Cell] = []
        self.regions: list[Region] = []
        timed = [step.clock for step in stage.steps if holds(graph, step)]
        self.clocks = sorted({source for clock in timed for term in clock for source in term})
        self.graph, self.stage, self._width = graph, stage, stage.width
        made = [value for step in stage.steps for value in step.outputs]
        self._names = {value: n for n, value in enumerate([*stage.inputs, *made])}
        self._slots = 1
        self._functions: dict[str, Callable[..., Any]] = {}
        self._shapes: dict[str, Shape] = {}
        self._opening = ["args = integers(table)", "home = floats(args[0])"]
        # The lines that read what is the same in all lanes, and what differs by lane.
        self._row_inputs: list[str] = []
        self._lane_inputs: list[str] = []
        self._first_slots: dict[int, int] = {}
        self._read_inputs()
        self._opening += [f"out{self._names[v]} = floats({self._slot()})" for v in stage.outputs]
        rows = self._rows()
        lines = indent([*self._opening, *rows, "return rows"])
        source = "\n".join(["def kernel(table, rows):", *lines])
        self.unit = self._unit(source)

    def _unit(self, source: str) -> Unit:
        return Unit(source, self._functions, self._shapes)

    def _rows(self) -> list[str]:
        """The lines that run the rows."""
        raise NotImplementedError

    def _by_lane(self, value: int) -> bool:
        return bool(self.graph.value_axes[value])

    def _read_inputs(self) -> None:
        for value in self.stage.inputs:
            n, slot = self._names[value], self._slots
            self._first_slots[value] = slot
            self._opening.append(f"in{n} = floats({self._slot()})")
            if not self._by_lane(value):
                self._row_inputs += self._firing.read(n, f"in{n}[t]")
                continue
            read = f"in{n}[t * {GROUP} + lane]"
            if self._width > GROUP:
                self._slots += self._width // GROUP - 1
                read = f"floats(args[{slot} + (lane >> 2)])[t * {GROUP} + (lane & 3)]"
            self._lane_inputs += self._firing.read(n, read)
        for source in self.clocks:
            self._opening.append(f"clock{source} = floats({self._slot()})")
            self._row_inputs.append(f"c{source} = clock{source}[t] != 0.0")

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

    def _params(self, step: Step, read: str) -> list[str]:
        """Each parameter as a float, given how to read a cell."""
        return [
            repr(float(step.param_value(n, {})))
            if step.axes and not axes_of(binding) and step.param_value(n, {}) in _SWITCHES
            else read.format(self._at(self._cell(step, "param", n)))
            for n, binding in enumerate(step.params)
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
        return ["lane = 0", *lines] if self._width == 1 else loop("lane", self._width, lines)


def loop(index: str, bounds: int | str, lines: list[str]) -> list[str]:
    """The lines under `for index in range(bounds)`."""
    return [f"for {index} in range({bounds}):", *indent(lines)] if lines else []


def typed(step: Step, params: list[str]) -> list[str]:
    """Parameters as their node declares them."""
    forms = {"float": "{}", "int": "int64(int32({}))", "bool": "{} != 0.0"}
    return [forms[p.kind].format(n) for p, n in zip(step.node.params, params, strict=True)]
