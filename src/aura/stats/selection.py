"""Choosing among the points of a grid. Points are in C order, and NaN is an undefined score."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Axes = Sequence[Sequence[float]]

MIN_TRADES = 30
"""With fewer trades than this, a result is too thin to judge."""


def neighbourhood(values: Floats, axes: Axes, how: Literal["mean", "worst"], better: int) -> Floats:
    """The mean or worst of each point and its neighbours one step away on each ordered axis.

    Steps follow the axis's values, in whatever order they were listed. A true/false axis has no
    order. An undefined neighbour is left out, and an undefined point stays undefined.
    `better` is +1 where more is better, and -1 where less is.
    """
    grid = values.reshape([len(axis) for axis in axes])
    score, count = grid.copy(), np.ones(grid.shape)
    for here, there in _steps(axes):
        neighbour = grid[there]
        defined = ~np.isnan(neighbour)
        if how == "mean":
            score[here] += np.where(defined, neighbour, 0.0)
            count[here] += defined
        else:
            score[here] = np.where(
                better * neighbour < better * score[here], neighbour, score[here]
            )
    return np.reshape(score / count, -1)


def ranking(scores: Floats, n_trades: Floats, better: int) -> NDArray[np.intp]:
    """The points, best first: enough trades, then too few, then undefined. Ties keep grid order."""
    return np.lexsort((-better * np.nan_to_num(scores), _tiers(scores, n_trades)))


def best(scores: Floats, n_trades: Floats, better: int) -> int | None:
    """The first of `ranking`, in linear time, or None when no score is defined."""
    if np.isnan(scores).all():
        return None
    tiers = _tiers(scores, n_trades)
    contenders = np.flatnonzero(tiers == tiers.min())
    return int(contenders[np.argmax(better * scores[contenders])])


def edges(point: int, axes: Axes) -> list[int]:
    """The ordered axes on which a point has the least or the greatest of several values."""
    position = np.unravel_index(point, [len(axis) for axis in axes]) if axes else ()
    return [
        at
        for at, (axis, index) in enumerate(zip(axes, position, strict=True))
        if _ordered(axis) and axis[int(index)] in (min(axis), max(axis))
    ]


def _tiers(scores: Floats, n_trades: Floats) -> NDArray[np.int8]:
    return np.where(np.isnan(scores), 2, n_trades < MIN_TRADES).astype(np.int8)


def _ordered(axis: Sequence[float]) -> bool:
    return len(axis) > 1 and not isinstance(axis[0], bool)


_Index = tuple[slice | NDArray[np.intp], ...]


def _steps(axes: Axes) -> Iterator[tuple[_Index, _Index]]:
    """Pairs of indices into the grid: points, and their neighbours in one direction."""
    for at, axis in enumerate(axes):
        if _ordered(axis):
            rising = np.argsort(axis)
            earlier_axes: _Index = (slice(None),) * at
            lower: _Index = (*earlier_axes, rising[:-1])
            upper: _Index = (*earlier_axes, rising[1:])
            yield upper, lower
            yield lower, upper
