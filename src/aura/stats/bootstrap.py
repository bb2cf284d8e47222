"""The circular block bootstrap of Politis and Romano, on a series of trades."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aura.stats.selection import Floats

FAN_STEPS = 64
FAN_PATHS = 10_000
_BLOCKS_A_PASS = 1 << 16


class Resamples(NamedTuple):
    """Each resample's total and deepest drawdown, and its equity after `steps` trades."""

    totals: Floats
    drawdowns: Floats
    steps: NDArray[np.intp]
    equity: Floats  # resamples (the first FAN_PATHS) x steps


class _Blocks(NamedTuple):
    """Of the block that begins at each trade, from 0: its end, peak, trough and deepest fall."""

    end: Floats
    peak: Floats
    trough: Floats
    fall: Floats


class CircularBlocks:
    """A series of returns, summarised so that a resample costs one step a block, not a trade."""

    def __init__(self, returns: Floats, block_len: int) -> None:
        self.size = len(returns)
        self.blocks_a_path = -(-self.size // block_len)
        whole = _summarise(returns, block_len)
        last = _summarise(returns, self.size - (self.blocks_a_path - 1) * block_len)
        self._blocks = _Blocks(*map(np.concatenate, zip(whole, last, strict=True)))
        marks = np.unique(np.arange(1, FAN_STEPS + 1) * self.blocks_a_path // FAN_STEPS)
        self._marks = marks[marks > 0] - 1
        self._steps = np.minimum((self._marks + 1) * block_len, self.size)

    def resample(self, count: int, seed: int) -> Resamples:
        """`count` resamples. PCG64's raw stream is the same in every version of NumPy."""
        source = np.random.PCG64(seed % 2**128)
        at_once = max(1, _BLOCKS_A_PASS // self.blocks_a_path)
        parts = []
        for done in range(0, count, at_once):
            raw = source.random_raw((min(at_once, count - done), self.blocks_a_path))
            part = self.follow((raw % np.uint64(self.size)).astype(np.intp))
            parts.append(part._replace(equity=part.equity[: max(0, FAN_PATHS - done)].copy()))
        totals, drawdowns, _, equity = map(np.concatenate, zip(*parts, strict=True))
        return Resamples(totals, drawdowns, self._steps, equity)

    def follow(self, starts: NDArray[np.intp]) -> Resamples:
        """The resamples whose blocks begin at `starts`, an array of resamples x blocks_a_path."""
        chosen = starts.copy()
        chosen[:, -1] += self.size  # the last block is cut to fit
        end, peak, trough, fall = (summary[chosen] for summary in self._blocks)
        after = np.cumsum(end, axis=1)
        before = np.zeros_like(after)
        before[:, 1:] = after[:, :-1]
        earlier_peak = np.zeros_like(after)
        earlier_peak[:, 1:] = np.maximum.accumulate(before + peak, axis=1)[:, :-1]
        drawdowns = np.maximum(fall, earlier_peak - before - trough).max(axis=1)
        return Resamples(after[:, -1].copy(), drawdowns, self._steps, after[:, self._marks])


def _summarise(returns: Floats, length: int) -> _Blocks:
    """By doubling, so that long blocks cost little more than short ones."""
    if length == 1:
        losses = np.minimum(returns, 0)
        return _Blocks(returns, np.maximum(returns, 0), losses, np.abs(losses))
    half = _summarise(returns, length // 2)
    even = _join(half, half, length // 2)
    return _join(even, _summarise(returns, 1), length - 1) if length % 2 else even


def _join(head: _Blocks, tails: _Blocks, head_len: int) -> _Blocks:
    tail = _Blocks(*(np.roll(summary, -head_len) for summary in tails))
    return _Blocks(
        end=head.end + tail.end,
        peak=np.maximum(head.peak, head.end + tail.peak),
        trough=np.minimum(head.trough, head.end + tail.trough),
        fall=np.maximum(np.maximum(head.fall, tail.fall), head.peak - head.end - tail.trough),
    )
