"""Copying very many lines out of the log in an order of their own, in bounded memory.

A read for each line costs twice as much as this: take a batch of the order, and cut its lines from
a map of the file, one region at a time.
"""

import mmap
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from aura.faults import refusal

_BATCH_BYTES = 1 << 25
_REGION_BYTES = 1 << 25
_LINES_A_LIST = 256  # few enough to stay in cache while they are joined and written

Places = NDArray[np.int64]


def gathered(path: Path, starts: Places, sizes: Places) -> Iterator[list[bytes]]:
    """The bytes at these places of a file, in the order given, a few at a time."""
    if not len(starts):
        return
    with path.open("rb") as file:
        for batch in _stretches(np.cumsum(sizes) // _BATCH_BYTES):
            order = np.argsort(starts[batch])
            lines = np.empty(len(order), object)
            lines[order] = _cut(file, starts[batch][order], sizes[batch][order])
            for at in range(0, len(lines), _LINES_A_LIST):
                yield lines[at : at + _LINES_A_LIST].tolist()


def _cut(file: BinaryIO, starts: Places, sizes: Places) -> list[bytes]:
    """`starts` rise."""
    lines: list[bytes] = []
    for region in _stretches(starts // _REGION_BYTES):
        first = int(starts[region.start])
        base = first - first % mmap.ALLOCATIONGRANULARITY
        lows = starts[region] - base
        highs = lows + sizes[region]
        try:
            mapped = mmap.mmap(file.fileno(), int(highs[-1]), offset=base, access=mmap.ACCESS_READ)
        except ValueError:
            problem = "it was cut short while it was being read"
            raise refusal("changed", problem, where=file.name, fix="Try again.") from None
        with mapped:
            places = zip(lows.tolist(), highs.tolist(), strict=True)
            lines += [mapped[low:high] for low, high in places]
    return lines


def _stretches(labels: Places) -> Iterator[slice]:
    """Each stretch of equal labels."""
    cuts = (np.flatnonzero(np.diff(labels)) + 1).tolist()
    return map(slice, [0, *cuts], [*cuts, len(labels)])
