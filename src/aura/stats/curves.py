"""Figures of an equity curve."""

import numpy as np
from numpy.typing import NDArray

from aura.stats.selection import Floats


def max_drawdown(equity: Floats) -> float:
    """The deepest fall from a peak, with a start of 0 counted as one."""
    return float((np.maximum.accumulate(np.maximum(equity, 0)) - equity).max(initial=0))


def extremes(values: Floats, buckets: int) -> NDArray[np.intp]:
    """The rows that keep a curve's shape: both ends, and each bucket's lowest and highest."""
    size = -(-len(values) // buckets)
    if size <= 2:
        return np.arange(len(values))
    padded = np.pad(values, (0, -len(values) % size), "edge").reshape(-1, size)
    starts = np.arange(len(padded)) * size
    lowest, highest = starts + padded.argmin(axis=1), starts + padded.argmax(axis=1)
    return np.unique(np.concatenate([[0, len(values) - 1], lowest, highest]))
