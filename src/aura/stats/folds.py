"""The arithmetic of a rolling walk-forward."""

from typing import NamedTuple


class FoldRows(NamedTuple):
    """In sample is rows [start, split), and out of sample is [split, stop)."""

    start: int
    split: int
    stop: int


def bars_needed(folds: int, in_sample: int, out_of_sample: int) -> int:
    return in_sample + folds * out_of_sample


def rolling_folds(stop: int, folds: int, in_sample: int, out_of_sample: int) -> list[FoldRows]:
    """Folds in time order, whose out-of-sample parts abut and end at row `stop`."""
    splits = range(stop - folds * out_of_sample, stop, out_of_sample)
    return [FoldRows(split - in_sample, split, split + out_of_sample) for split in splits]


def efficiency(in_r: float, in_bars: int, out_r: float, out_bars: int) -> float | None:
    """Profit a bar out of sample over profit a bar in sample; undefined without the latter."""
    return (out_r / out_bars) / (in_r / in_bars) if in_r > 0 else None
