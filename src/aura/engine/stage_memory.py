"""The cells and regions of one stage: filled from the grid, and read back when the run ends."""

import itertools
import math
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from aura.documents.parameters import Scalar
from aura.engine.expression import Binding
from aura.engine.fused_kernels import HOPEFUL_SPAN
from aura.engine.graph import Step, axes_of
from aura.engine.kernel_source import Cell, KernelSource, Region
from aura.engine.layout import Indices, Layout
from aura.engine.limits import NODE_MEMORY
from aura.engine.memory import Buffer, Table
from aura.engine.outcome import Axes, Floats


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
    """`cells` is [block, cell, lane]. `slots` are the regions' entries in the argument table."""

    def __init__(self, source: KernelSource, layout: Layout, axes: Axes) -> None:
        self._source, self._layout, self._axes = source, layout, axes
        self.cells = aligned(layout.blocks, max(len(source.cells), 1), layout.width)
        for at, cell in enumerate(source.cells):
            self.cells[:, at] = self._start_of(cell)
        self.slots: list[Indices | int] = []
        self._regions = [self._allocate(region) for region in source.regions]

    def final_state(self, step: Step) -> dict[str, Floats]:
        """A step's state in the form of `Outcome.states`."""
        slots = self._layout.slots_over({axis: len(values) for axis, values in self._axes.items()})
        block, lane = np.divmod(slots, self._layout.width)
        arrays = {}
        for name, declared in step.node.state.items():
            if not isinstance(declared, Buffer | Table):
                arrays[name] = self._cell(Cell(step, "state", name))[block, lane]
                continue
            region = self._regions[self._source.regions.index(Region(step, name))]
            if isinstance(declared, Buffer):
                arrays[name] = region[block, :-1, lane]
            else:
                for at, field in enumerate(declared.fields):
                    arrays[f"{name}.{field}"] = region[block, :, at, lane]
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
        step, blocks, width = region.step, self._layout.blocks, self._layout.width
        declared = step.node.state.get(region.field)
        size_cell = Cell(step, "state", region.field) if region.field else Cell(step, "lookback")
        largest = int(self._cell(size_cell).max())
        if isinstance(declared, Table):
            shape: tuple[int, ...] = (largest, len(declared.fields), width)
        elif isinstance(declared, Buffer):
            shape = (largest + 1, width)  # the spare takes writes that fall outside
        else:
            # What a dropped span pushed must not have overwritten anything within reach.
            shape = (1 << (largest + HOPEFUL_SPAN).bit_length(), 1 if region.shared else width)
        NODE_MEMORY.check(blocks * math.prod(shape), step.name)
        memory = aligned(blocks, *shape)
        self.slots.append(addresses(memory))
        if isinstance(declared, Table):
            for at, start in enumerate(declared.fields.values()):
                memory[:, :, at] = np.reshape(start, (-1, 1))
        elif declared is None:
            memory.fill(np.nan)
            self.slots.append(shape[0] - 1)
        return memory
