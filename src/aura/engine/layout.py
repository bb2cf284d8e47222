"""Which point of a level runs in which lane of which block."""

import math
from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from aura.engine.stages import GROUP, LANES

Indices = NDArray[np.int64]
Box = tuple[int, ...]

# In units of packing one input for one group of lanes.
_GROUP_COST = 4
_BLOCK_COST = 4


class Layout:
    """The instances of a level, in blocks.

    A group of lanes is a small box of the grid, such as 1 x 4, and a block is a box of groups.
    Many groups then read the same inputs, and neighbouring points tend to wake together. Where
    boxes would leave too many lanes idle, the instances simply follow each other. An idle lane
    repeats a live one.
    """

    def __init__(self, sizes: Mapping[str, int], inputs: Iterable[frozenset[str]]) -> None:
        self.sizes = dict(sizes)
        self.width = LANES if sizes else 1
        shape = tuple(sizes.values())
        count = math.prod(shape)
        boxes = _best_boxes(self.sizes, list(inputs))
        if boxes is None:
            slots = np.arange(-(-count // self.width) * self.width).reshape(-1, self.width)
            self.live = slots < count
            coordinates = np.unravel_index(np.minimum(slots, count - 1), shape) if shape else ()
        else:
            group, block = boxes
            lanes = (_corners(block, group)[:, :, None] + _corners(group)[:, None]).reshape(
                -1, LANES
            )
            spread = _corners(shape, block)[:, :, None] + lanes[:, None]
            last = np.reshape(shape, (-1, 1, 1)) - 1
            self.live = np.all(spread <= last, axis=0)
            coordinates = tuple(np.minimum(spread, last))
        self.coordinates: dict[str, Indices] = dict(zip(sizes, coordinates, strict=True))
        self.blocks = len(self.live)
        by_group = self.live.reshape(self.blocks, -1, min(self.width, GROUP))
        self.live_groups = np.asarray(by_group.any(axis=2))
        self._slots = np.empty(count, np.int64)
        self._slots[self.index_in(self.sizes)[self.live]] = np.flatnonzero(self.live)

    def index_in(self, sizes: Mapping[str, int]) -> Indices:
        """For each block and lane, its C-order index in a grid over some of the level's axes."""
        index = np.zeros(self.live.shape, np.int64)
        for axis, size in sizes.items():
            index = index * size + self.coordinates[axis]
        return index

    def slots_for(self, reader: "Layout") -> Indices:
        """For each block and lane of a level with more axes, the block x width + lane it reads."""
        return self._slots[reader.index_in(self.sizes)]

    def slots_over(self, sizes: Mapping[str, int]) -> Indices:
        """For each point of the whole grid, in C order, its block x width + lane."""
        own = [size if axis in self.sizes else 1 for axis, size in sizes.items()]
        return np.broadcast_to(self._slots.reshape(own), list(sizes.values())).ravel()


def _corners(shape: Box, box: Box | None = None) -> Indices:
    """[axis, box]: where each of the boxes that cover a shape begins."""
    sides = np.array(box or [1] * len(shape))
    counts = -(-np.array(shape) // sides)
    corners: Indices = np.indices(counts).reshape(len(shape), -1) * sides[:, None]
    return corners


def _best_boxes(sizes: dict[str, int], inputs: list[frozenset[str]]) -> tuple[Box, Box] | None:
    """The shapes of a group and of a block, or None if lanes in a row cost less."""

    def count(box: Box, axes: Iterable[str] = sizes) -> int:
        sides = dict(zip(sizes, box, strict=True))
        return math.prod(-(-sizes[axis] // sides[axis]) for axis in axes)

    def group_cost(box: Box) -> int:
        along = {axis for axis, side in zip(sizes, box, strict=True) if side > 1}
        # A group that lies along one of an input's axes mostly reads it where it was made.
        packs = sum(count(box, axes) for axes in inputs if len(along) > 1 or not along <= axes)
        return _GROUP_COST * count(box) + packs

    if len(sizes) < 2:
        return None
    group = min(_fourfold((1,) * len(sizes)), key=group_cost)
    block = min(_fourfold(group), key=lambda box: (count(box), max(box)))
    points = math.prod(sizes.values())
    in_a_row = -(-points // GROUP) * (_GROUP_COST + len(inputs)) + -(-points // LANES) * _BLOCK_COST
    return (group, block) if group_cost(group) + _BLOCK_COST * count(block) <= in_a_row else None


def _fourfold(box: Box) -> list[Box]:
    """The boxes that are four of this one, with those that grow along the last axes first."""
    doubled = combinations_with_replacement(reversed(range(len(box))), 2)
    return [tuple(side << axes.count(at) for at, side in enumerate(box)) for axes in doubled]
