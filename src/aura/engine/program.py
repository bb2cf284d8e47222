"""A graph over a grid, as memory and instructions for the driver."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from aura.engine import native
from aura.engine.driver import DRIVER, Op
from aura.engine.graph import Graph
from aura.engine.kernel_source import Unit
from aura.engine.kernels import kernels_of
from aura.engine.layout import Indices, Layout
from aura.engine.outcome import Axes, Floats, Outcome
from aura.engine.packing import packing_for
from aura.engine.stage_memory import StageMemory, addresses, aligned
from aura.engine.stages import GROUP, Stage, partition
from aura.engine.timeline import Column, Timeline
from aura.faults import refusal

_TILE_ROWS = 512
_LEAST_TILE_ROWS = 64
_SPARE_ROWS = 8
# What the values that cross between levels may take of the processor's cache.
_TILE_BYTES = 4 << 20
# Steps x points x rows between returns to Python, which is when a run can be stopped.
_SLICE_WORK = 50_000_000

# Steps x points x rows in a stage from which compiling its hopeful kernel soon pays.
_WORTH_HOPING = 50_000_000

Operand = Indices | int


def is_compiled(graph: Graph) -> bool:
    """Whether the kernels that a graph cannot do without are ready."""
    units = [kernels_of(graph, stage)[0].unit for stage in partition(graph)]
    return all(map(native.is_cached, [DRIVER, *units]))


class Program:
    """For each tile of rows, each level runs block by block, and each block stage by stage.

    A value that only its own level reads passes through one small buffer that stays in cache.
    A `thrifty` program does not compile a hopeful kernel for a little work.
    """

    def __init__(
        self, graph: Graph, timeline: Timeline, axes: Axes, tile_rows: int | None, thrifty: bool
    ) -> None:
        self._thrifty = thrifty
        self._graph, self._timeline, self._axes = graph, timeline, axes
        self._sizes = {axis: len(values) for axis, values in axes.items()}
        levels: dict[frozenset[str], list[Stage]] = {frozenset(): []}
        for stage in partition(graph):
            levels.setdefault(stage.axes, []).append(stage)
        crossing = {axes: self._crossing(stages) for axes, stages in levels.items()}
        self._layouts = {
            level: Layout(
                {axis: size for axis, size in self._sizes.items() if axis in level},
                [graph.value_axes[value] for value in crossing[level]],
            )
            for level in levels
        }
        self._exported = {value for values in crossing.values() for value in values}
        self._tile = tile_rows or self._fitting_tile()
        self._alive: list[Column] = []
        self._places: dict[int, Indices] = {}  # by block and group
        self._clocks: list[int] = []
        self._series: dict[int, Floats] = {}
        self._memories: dict[Stage, StageMemory] = {}
        code = [
            self._loads(),
            *(self._level(axes, s, crossing[axes]) for axes, s in levels.items()),
        ]
        self._code = np.concatenate(code)

    def run(self, advance: Callable[[int], None]) -> Outcome:
        driver = native.callable_at(native.address_of(DRIVER))
        rows, points = len(self._timeline), math.prod(self._sizes.values())
        work = sum(self._layouts[s.axes].live.size * len(s.steps) for s in self._memories)
        stride = self._tile * max(_SLICE_WORK // max(work * self._tile, 1), 1)
        job = np.array([self._code.ctypes.data, len(self._code), self._tile], np.int64)
        for first in range(0, rows, stride):
            stop = min(first + stride, rows)
            if driver(job.ctypes.data, first, stop) < 0:
                fix = "See which one with: aura node check NAME"
                raise refusal("node_raised", "a node raised an exception", fix=fix)
            advance((stop - first) * points)
        memory_of = {step: m for stage, m in self._memories.items() for step in stage.steps}
        states = [memory_of[step].final_state(step) for step in self._graph.kept]
        return Outcome(list(map(self._watched, self._graph.watched)), states)

    def _crossing(self, stages: list[Stage]) -> list[int]:
        """The inputs that differ by lane, and come from another level."""
        inputs = {value: stage.axes for stage in stages for value in stage.inputs}
        axes_of = self._graph.value_axes
        return [value for value, axes in inputs.items() if frozenset() < axes_of[value] < axes]

    def _layout_of(self, value: int) -> Layout:
        return self._layouts[self._graph.value_axes[value]]

    def _fitting_tile(self) -> int:
        row_bytes = 16 * sum(self._layout_of(value).live.size for value in self._exported)
        return max(min(_TILE_BYTES // max(row_bytes, 1), _TILE_ROWS), _LEAST_TILE_ROWS)

    def _buffers(self, count: int, width: int) -> Indices:
        """Buffers for a tile, with spare rows before and after it."""
        # They also keep buffers from lying a power of two apart, where they share cache sets.
        self._alive.append(aligned(count, self._tile + 2 * _SPARE_ROWS, width))
        return addresses(self._alive[-1][:, _SPARE_ROWS:])

    def _loads(self) -> Indices:
        ops = {"f": Op.LOAD_FLOATS, "i": Op.LOAD_INTEGERS, "b": Op.LOAD_FLAGS}
        several = len(self._timeline.flags) > 1
        columns = [*self._timeline.columns, *(self._timeline.flags if several else ())]
        buffers = self._buffers(len(columns), 1).tolist()
        self._places |= zip(
            self._graph.sources.values(), np.reshape(buffers, (-1, 1, 1)), strict=False
        )
        self._clocks = buffers[len(self._graph.sources) :]
        loads: list[list[Operand]] = [
            [ops[column.dtype.kind], buffer, column.ctypes.data]
            for column, buffer in zip(columns, buffers, strict=True)
        ]
        return _assemble(1, loads)

    def _level(self, axes: frozenset[str], stages: list[Stage], crossing: list[int]) -> Indices:
        layout, size = self._layouts[axes], GROUP if axes else 1
        groups = np.arange(layout.live_groups.size).reshape(layout.blocks, -1)
        instructions: list[list[Operand]] = []
        packed = {}
        for value in crossing:
            lanes, buffer, due = packing_for(layout, self._layout_of(value), self._places[value])
            buffers = self._buffers(max(buffer.max() + 1, 1), size)
            packed[value] = np.where(buffer < 0, lanes[..., 0], buffers[buffer])
            for at, to in enumerate(packed[value].T):
                instructions.append([np.where(due[:, at], Op.PACK, Op.SKIP), to, *lanes[:, at].T])
        for stage in stages:
            for value in stage.outputs:
                own = groups if value in self._exported else groups % groups.shape[1]
                self._places[value] = self._buffers(own.max() + 1, size)[own]
            instructions += self._calls(stage, self._places | packed)
        for value in dict.fromkeys(self._graph.watched):
            if self._graph.value_axes[value] == axes:
                self._series[value] = aligned(groups.size, len(self._timeline), size)
                for at, to in enumerate(addresses(self._series[value])[groups].T):
                    instructions.append([Op.STORE, to, self._places[value][:, at], size])
        return _assemble(layout.blocks, instructions)

    def _calls(self, stage: Stage, places: dict[int, Indices]) -> Iterator[list[Operand]]:
        """The calls of a stage's kernels that run one block."""
        source, *hopeful = kernels_of(self._graph, stage)
        layout = self._layouts[stage.axes]
        memory = self._memories[stage] = StageMemory(source, layout, self._axes, self._tile)
        careful_address = native.address_of(source.unit)
        hopeful_address = self._hopeful_address(hopeful[0].unit, stage) if hopeful else 0

        def buffers(values: list[int], groups: slice, lane: int) -> Iterator[Operand]:
            for value in values:
                by_lane = self._graph.value_axes[value]
                yield from (places[value][:, groups] + 8 * lane).T if by_lane else places[value][0]

        count = layout.width // stage.width
        for call in range(count):
            group, lane = divmod(call * stage.width, GROUP)
            groups = slice(group, group + -(-stage.width // GROUP))
            yield [
                np.where(layout.live_groups[:, groups].any(axis=1), Op.CALL, Op.SKIP),
                *(careful_address, hopeful_address, 0, 0),
                addresses(memory.cells)[call::count],
                *buffers(stage.inputs, groups, lane),
                *(self._clocks[clock] for clock in source.clocks),
                *buffers(stage.outputs, groups, lane),
                *(slot[call::count] for slot in memory.slots),
            ]

    def _hopeful_address(self, unit: Unit, stage: Stage) -> int:
        work = len(stage.steps) * self._layouts[stage.axes].live.size * len(self._timeline)
        wanted = not self._thrifty or work >= _WORTH_HOPING or native.is_cached(unit)
        return native.address_of(unit) if wanted else 0

    def _watched(self, value: int) -> Floats:
        series = self._series[value]
        group, lane = np.divmod(self._layout_of(value).slots_over(self._sizes), series.shape[2])
        return series[group, :, lane]


def _assemble(blocks: int, instructions: list[list[Operand]]) -> Indices:
    """The instructions for each block in turn. An operand is one for all blocks, or one each."""
    operands = [operand for words in instructions for operand in (len(words) + 1, *words)]
    code = np.empty((blocks, len(operands)), np.int64)
    for at, operand in enumerate(operands):
        code[:, at] = operand
    return code.ravel()
