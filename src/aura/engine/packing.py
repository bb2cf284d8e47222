"""How a value reaches a level with more axes, whose groups hold its lanes in another order."""

import heapq
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aura.engine.layout import Indices, Layout
from aura.engine.stages import GROUP


class Packing(NamedTuple):
    """Arrays by the reader's block and group.

    `lanes` are the addresses that a group's lanes come from. `buffer` numbers the buffer that they
    are packed into, or is -1 where they can be read as they lie. `due` says which group packs it.
    """

    lanes: Indices
    buffer: Indices
    due: NDArray[np.bool_]


def packing_for(reader: Layout, maker: Layout, made: Indices) -> Packing:
    """`made` has the address of each of the maker's groups.

    Groups that read the same lanes share one packing, whose buffer is reused after the last.
    """
    live = reader.live_groups
    group, lane = np.divmod(maker.slots_for(reader).reshape(*live.shape, GROUP), GROUP)
    lanes = made.ravel()[group] + 8 * lane
    in_place = (group == group[..., :1]) & (lane == np.arange(GROUP))
    packed = live & ~np.all(in_place | ~reader.live.reshape(lanes.shape), axis=2)
    buffer, due = np.full(live.shape, -1), np.zeros_like(live)
    if packed.any():
        blocks = np.nonzero(packed)[0]
        _, first, pattern = np.unique(lanes[packed], axis=0, return_index=True, return_inverse=True)
        last = np.zeros_like(first)
        np.maximum.at(last, pattern, blocks)
        buffer[packed] = _numbered_apart(blocks[first].tolist(), last.tolist())[pattern]
        due[packed] = first[pattern] == np.arange(len(pattern))
    return Packing(lanes, buffer, due)


def _numbered_apart(firsts: list[int], lasts: list[int]) -> Indices:
    """Few numbers for many spans of blocks, such that spans with the same number do not meet."""
    numbers = np.empty(len(firsts), np.int64)
    ends: list[tuple[int, int]] = []
    for at in np.argsort(firsts).tolist():
        number = heapq.heappop(ends)[1] if ends and ends[0][0] < firsts[at] else len(ends)
        heapq.heappush(ends, (lasts[at], number))
        numbers[at] = number
    return numbers
