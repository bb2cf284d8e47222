"""Selection rules, applied to a grid."""

import math

from aura.backtest.grid import Grid
from aura.documents.parameters import Scalar
from aura.documents.stages.base import Choice
from aura.stats.selection import Floats, edges, neighbourhood


def scores_of(grid: Grid, values: Floats, select: str, better: int) -> Floats:
    """What a selection rule ranks by."""
    if select == "argmax":
        return values
    axes = list(grid.axes.values())
    return neighbourhood(values, axes, "mean" if select == "plateau:mean" else "worst", better)


def axis_values(grid: Grid, point: int) -> dict[str, Scalar]:
    params = grid.point(point)
    return {name: params[name] for name in grid.axes}


def choice_of(grid: Grid, point: int, scores: Floats) -> Choice:
    names = list(grid.axes)
    on_edge = tuple(names[at] for at in edges(point, list(grid.axes.values())))
    return Choice(point, axis_values(grid, point), defined(scores[point]), on_edge)


def defined(value: float) -> float | None:
    """A figure as a record holds it: null unless it is finite."""
    return float(value) if math.isfinite(value) else None
