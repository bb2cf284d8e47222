"""The cells and regions of one stage: filled from the grid, and read back when the run ends."""

import itertools
import math
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from aura.documents.parameters import Scalar
from aura.engine.expression import Binding
from aura.engine.graph import Step, axes_of
from aura.engine.kernel_source import Cell, KernelSource, Region
from aura.engine.layout import Indices, Layout
from aura.engine.limits import NODE_MEMORY
from aura.engine.memory import Buffer, Table
from aura.engine.outcome import Axes, Floats
from aura.engine.pasts import line_length
from aura.engine.stages import shares_history


def aligned(*shape: int) -> Floats:
    """Zeros that start on a cache line, so that no vector straddles two."""
    count = math.prod(shape)
    spare = np.zeros(count + 8)
    skip = -spare.ctypes.data % 64 // 8
    return spare[skip : skip + count].reshape(shape)


def addresses(array: Floats) -> Indices:
    """The address of each entry along the first index."""
    return array.ctypes.data + np.arange(len(array)) * array.strides[0]


class StageMemory:
    """`cells` is [call, cell, lane]. `slots` are the regions' entries in the argument table."""

    def __init__(self, source: KernelSource, layout: Layout, axes: Axes, tile_rows: int) -> None:
        self._source, self._layout, self._axes, self._tile = source, layout, axes, tile_rows
        self._width = source.stage.width
        self._calls = layout.live.size // self._width
        self.cells = aligned(self._calls, max(len(source.cells), 1), self._width)
        for at, cell in enumerate(source.cells):
            starts = np.broadcast_to(self._start_of(cell), layout.live.shape)
            self.cells[:, at] = starts.reshape(-1, self._width)
        self.slots: list[Indices] = []
        self._regions = [self._allocate(region) for region in source.regions]

    def final_state(self, step: Step) -> dict[str, Floats]:
        """A step's state in the form of `Outcome.states`."""
        slots = self._layout.slots_over({axis: len(values) for axis, values in self._axes.items()})
        call, lane = np.divmod(slots, self._width)
        arrays = {}
        for name, declared in step.node.state.items():
            if not isinstance(declared, Buffer | Table):
                arrays[name] = self._cell(Cell(step, "state", name))[call, lane]
                continue
            region = self._regions[self._source.regions.index(Region(step, name))]
            if isinstance(declared, Buffer):
                arrays[name] = region[call, :-1, lane]
            else:
                for at, field in enumerate(declared.fields):
                    arrays[f"{name}.{field}"] = region[call, :, at, lane]
        return arrays

    def _cell(self, cell: Cell) -> Floats:
        return self.cells[:, self._source.cells.index(cell)]

    def _start_of(self, cell: Cell) -> Floats | float:
        step, role, key = cell
        if role == "param":
            return self._by_lane(step.params[int(key)], partial(step.param_value, int(key)))
        if role == "state" and key not in step.sizes:
            declared = step.node.state[str(key)]
            assert not isinstance(declared, Buffer | Table)
            for _, reaches, field in step.node.wake:
                if field == key:  # an idle lane never wakes
                    return np.where(
                        self._layout.live, declared, -np.inf if reaches == "<=" else np.inf
                    )
            return declared
        if role in ("state", "lookback"):
            size = step.sizes[str(key)] if role == "state" else step.lookback
            return self._by_lane(size, partial(step.size_value, size))
        return np.nan if role == "held" else 0.0

    def _by_lane(self, binding: Binding, value: Callable[[Mapping[str, Scalar]], Scalar]) -> Floats:
        axes = {axis: values for axis, values in self._axes.items() if axis in axes_of(binding)}
        points = (dict(zip(axes, at, strict=True)) for at in itertools.product(*axes.values()))
        values = np.array(list(map(value, points)), float)
        return values[self._layout.index_in({axis: len(v) for axis, v in axes.items()})]

    def _allocate(self, region: Region) -> Floats:
        step, calls, width = region.step, self._calls, self._width
        declared = step.node.state.get(region.field)
        size_cell = Cell(step, "state", region.field) if region.field else Cell(step, "lookback")
        largest = int(self._cell(size_cell).max())
        if isinstance(declared, Table):
            shape: tuple[int, ...] = (largest, len(declared.fields), width)
        elif isinstance(declared, Buffer):
            shape = (largest + 1, width)  # the spare takes writes that fall outside
        else:
            shared = shares_history(self._source.graph, step)
            calls = 1 if shared else calls
            shape = (1 if shared else width, line_length(largest + 1, self._tile))
        NODE_MEMORY.check(calls * math.prod(shape), step.name)
        memory = aligned(calls, *shape)
        self.slots.append(np.broadcast_to(addresses(memory), self._calls))
        if isinstance(declared, Table):
            for at, start in enumerate(declared.fields.values()):
                memory[:, :, at] = np.reshape(start, (-1, 1))
        elif declared is None:
            memory.fill(np.nan)
            self.slots += [np.full(self._calls, size) for size in (largest + 1, shape[1])]
        return memory
