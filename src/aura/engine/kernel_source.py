"""What every kernel's source has in common, and the memory that it expects.

A kernel runs one block of lanes over the rows from `first` to `stop` of a tile, and gives the first
row that it left undone. Its argument table holds the address of the block's cells, a bit for each
lane in use, and then the addresses of the inputs, the clocks, the outputs and the regions. A cell
is one number for each lane. A region is a ring, a buffer or a table. Parameters are cells, so the
source depends on the graph's shape alone.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from aura.engine.firing import holds, indent
from aura.engine.graph import Graph, Step
from aura.engine.hashing import loaded_hash
from aura.engine.memory import Buffer, Table
from aura.engine.stages import Stage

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


class KernelSource:
    """Generates a stage's `unit`, and lists the `cells`, `clocks` and `regions` that it uses."""

    # The lanes in one loop, and the place in the block of that loop's `lane`.
    _together = 0
    _place = "lane"

    def __init__(self, graph: Graph, stage: Stage) -> None:
        self.cells: list[Cell] = []
        self.regions: list[Region] = []
        timed = [step.clock for step in stage.steps if holds(graph, step)]
        self.clocks = sorted({source for clock in timed for term in clock for source in term})
        self._graph, self._stage, self._width = graph, stage, stage.width
        self._together = self._together or stage.width
        made = [value for step in stage.steps for value in step.outputs]
        self._names = {value: n for n, value in enumerate([*stage.inputs, *made])}
        self._slots = 2
        self._functions: dict[str, Callable[..., Any]] = {}
        self._shapes: dict[str, Shape] = {}
        self._opening = ["args = integers(table)", "home = floats(args[0])"]
        # The lines that read what is the same in all lanes, and what differs by lane.
        self._row_inputs: list[str] = []
        self._lane_inputs: list[str] = []
        self._read_inputs()
        self._opening += [f"out{self._names[v]} = floats({self._slot()})" for v in stage.outputs]
        rows = self._rows()
        lines = indent([*self._opening, *rows, "return stop"])
        source = "\n".join(["def kernel(table, first, stop):", *lines])
        self.unit = Unit(source, self._functions, self._shapes)

    def _rows(self) -> list[str]:
        """The lines that run the rows."""
        raise NotImplementedError

    def _by_lane(self, value: int) -> bool:
        return bool(self._graph.value_axes[value])

    def _read_inputs(self) -> None:
        for value in self._stage.inputs:
            n = self._names[value]
            self._opening.append(f"in{n} = floats({self._slot()})")
            index = f"t * {self._width} + {self._place}" if self._by_lane(value) else "t"
            lines = self._lane_inputs if self._by_lane(value) else self._row_inputs
            lines += [f"v{n} = in{n}[{index}]", f"k{n} = v{n} == v{n}"]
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
        forms = {"float": "{}", "int": "int64(int32({}))", "bool": "{} != 0.0"}
        return [
            forms[param.kind].format(read.format(self._at(self._cell(step, "param", n))))
            for n, param in enumerate(step.node.params)
        ]

    def _cell(self, step: Step, role: Role, key: int | str = 0) -> int:
        self.cells.append(Cell(step, role, key))
        return len(self.cells) - 1

    def _at(self, cell: int) -> str:
        return f"{cell * self._together} + lane"

    def _slot(self) -> str:
        self._slots += 1
        return f"args[{self._slots - 1}]"

    def _lanes(self, lines: list[str]) -> list[str]:
        return ["lane = 0", *lines] if self._width == 1 else loop("lane", self._together, lines)


def loop(index: str, bounds: int | str, lines: list[str]) -> list[str]:
    """The lines under `for index in range(bounds)`."""
    return [f"for {index} in range({bounds}):", *indent(lines)] if lines else []
