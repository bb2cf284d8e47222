"""Which point of a level runs in which lane of which block."""

import math
from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from aura.engine.stages import LANES

Indices = NDArray[np.int64]

# Running a block costs about this many times as much as packing one input for it.
_BLOCK_COST = 4


class Layout:
    """The instances of a level, in blocks.

    A block is a small box of the grid, such as 4 x 4. Whole rows of boxes then read the same
    packed inputs, and neighbouring points tend to wake together. Where boxes would leave too many
    lanes idle, the instances simply follow each other.
    """

    def __init__(self, sizes: Mapping[str, int], inputs: Iterable[frozenset[str]]) -> None:
        self.sizes = dict(sizes)
        self.width = LANES if sizes else 1
        shape = tuple(sizes.values())
        count = math.prod(shape)
        box = _best_box(self.sizes, list(inputs))
        if box is None:
            slots = np.arange(-(-count // self.width) * self.width).reshape(-1, self.width)
            self.live = slots < count
            coordinates = np.unravel_index(np.minimum(slots, count - 1), shape) if shape else ()
        else:
            boxes = [-(-size // side) for size, side in zip(shape, box, strict=True)]
            corners = np.indices(boxes).reshape(len(box), -1, 1)
            lanes = np.unravel_index(np.arange(LANES) % math.prod(box), box)
            spread = [c * side + lane for c, side, lane in zip(corners, box, lanes, strict=True)]
            self.live = np.all([at < size for at, size in zip(spread, shape, strict=True)], axis=0)
            self.live[:, math.prod(box) :] = False
            coordinates = tuple(np.minimum(at, n - 1) for at, n in zip(spread, shape, strict=True))
        self.coordinates: dict[str, Indices] = dict(zip(sizes, coordinates, strict=True))
        self.blocks = len(self.live)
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


def _best_box(sizes: dict[str, int], inputs: list[frozenset[str]]) -> tuple[int, ...] | None:
    def cost(box: tuple[int, ...]) -> int:
        boxes = {axis: -(-sizes[axis] // side) for axis, side in zip(sizes, box, strict=True)}
        packs = sum(math.prod(boxes[axis] for axis in axes) for axes in inputs)
        return _BLOCK_COST * math.prod(boxes.values()) + packs

    if len(sizes) < 2:
        return None
    box = min(_boxes(tuple(sizes.values()), LANES), key=cost)
    in_a_row = -(-math.prod(sizes.values()) // LANES) * (_BLOCK_COST + len(inputs))
    return box if cost(box) <= in_a_row else None


def _boxes(shape: tuple[int, ...], room: int) -> Iterator[tuple[int, ...]]:
    if not shape:
        yield ()
        return
    for side in range(1, min(shape[0], room) + 1):
        for rest in _boxes(shape[1:], room // side):
            yield (side, *rest)
