"""The data of the parameter map and of the family table."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from aura.documents.parameters import Scalar
from aura.documents.reports import METRICS, Metric
from aura.documents.stages.base import ANNOTATIONS
from aura.report.packing import F4_BYTES, F8_BYTES, Data, packed
from aura.stats.selection import MIN_TRADES

_TILES_AN_AXIS = 1000
_ROWS = 1000
_LEAST_ROWS = 20
_FIGURES = METRICS | ANNOTATIONS
# After the ranking's own metric, as many of these as there is room for.
_LAYERS = (
    "score",
    "net_expectancy_r",
    "overfit_probability",
    "n_trades",
    "total_net_r",
    "max_r_drawdown",
    "sqn",
    "expectancy_r",
    "total_pips",
)
_FIRST_COLUMNS = ("score", "n_trades", "overfit_probability", "deflated_score", "total_net_r")


class Family(NamedTuple):
    """Every point of a grid, in C order. `figures` has the metrics, and may have a `score`.

    `survived` is None where nothing was gated. `reason` gives each point's index in `reasons`.
    """

    axes: Mapping[str, Sequence[Scalar]]
    figures: Mapping[str, NDArray[Any]]
    rank: NDArray[Any]
    metric: str
    select: str
    chosen: int
    chosen_label: str
    peak: int | None
    survived: NDArray[np.bool_] | None = None
    reasons: Sequence[str | None] = ()
    reason: NDArray[Any] | None = None

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.axes.values()))

    def meaning(self, name: str) -> Metric:
        if name == "score":
            text = f"What ranks the points: {self.select} of {self.metric}."
            return Metric(text, _FIGURES[self.metric].better)
        return _FIGURES[name]

    def defined(self, names: Sequence[str]) -> list[str]:
        """The ranking's metric, then those of these figures that say something more."""
        repeated = {self.metric, "score" if self.select == "argmax" else ""}
        others = [n for n in dict.fromkeys(names) if n in self.figures and n not in repeated]
        return [self.metric, *(n for n in others if not np.isnan(self.figures[n]).all())]


def parameter_map(family: Family, room: float) -> Data | None:
    """The grid with each axis ascending, or None where there is nothing to compare.

    A grid too large for `room` bytes is cut into tiles, and each keeps its best and worst value.
    """
    shape = family.shape
    if math.prod(shape) == 1 or np.isnan(family.figures[family.metric]).all():
        return None
    orders = [np.argsort(axis) for axis in family.axes.values()]
    sizes = _tile_sizes(shape, room / (F4_BYTES + 1))
    starts = [np.arange(0, length, size) for length, size in zip(shape, sizes, strict=True)]

    def tiled(values: NDArray[Any], keep: np.ufunc) -> NDArray[Any]:
        grid = values.reshape(shape)
        for at, order in enumerate(orders):
            if (np.diff(order) < 0).any():
                grid = grid.take(order, at)
            if sizes[at] > 1:
                grid = keep.reduceat(grid, starts[at], at)
        return grid

    def layer(name: str, of_tile: str) -> Data:
        better = family.meaning(name).better
        keep = np.fmax if (better > 0) == (of_tile != "worst") else np.fmin
        label = f"{name}, {of_tile} in each tile" if of_tile else name
        values = packed(tiled(family.figures[name], keep), "f4")
        return {"name": name, "label": label, "better": better, "values": values}

    def place(point: int) -> list[int]:
        indices = np.unravel_index(point, shape)
        positions = [int((order == i).argmax()) for order, i in zip(orders, indices, strict=True)]
        return [position // size for position, size in zip(positions, sizes, strict=True)]

    kinds = ("best", "worst") if max(sizes) > 1 else ("",)
    count = int(room / F4_BYTES / len(kinds) / math.prod(map(len, starts)))
    names = family.defined(_LAYERS)[: max(count, 1)]
    survived = family.survived
    return {
        "axes": [_axis(*axis, size) for axis, size in zip(family.axes.items(), sizes, strict=True)],
        "layers": [layer(name, kind) for name in names for kind in kinds],
        "thin": int(np.count_nonzero(family.figures["n_trades"] < MIN_TRADES)),
        "blanks": bool(np.isnan(family.figures[family.metric]).any()),
        "tiled": max(sizes) > 1,
        "survived": None
        if survived is None
        else packed(np.packbits(tiled(survived, np.logical_or)), "u1"),
        "chosen": place(family.chosen),
        "chosenLabel": family.chosen_label,
        "plateau": family.select != "argmax",
        "peak": None if family.peak is None else place(family.peak),
    }


def _tile_sizes(shape: tuple[int, ...], most_values: float) -> list[int]:
    """The values of each axis in one tile. The longest axis gives way first."""
    sizes = [math.ceil(length / _TILES_AN_AXIS) for length in shape]
    while True:
        tiles = [math.ceil(length / size) for length, size in zip(shape, sizes, strict=True)]
        values = math.prod(tiles) * (2 if max(sizes) > 1 else 1)
        if values <= max(most_values, 2):
            return sizes
        sizes[tiles.index(max(tiles))] += 1


def _axis(name: str, values: Sequence[Scalar], size: int) -> Data:
    rising = sorted(values)
    tiles = (rising[start : start + size] for start in range(0, len(rising), size))
    labels = [" to ".join(dict.fromkeys(map(value_text, (t[0], t[-1])))) for t in tiles]
    return {"name": name, "labels": labels, "ordered": not isinstance(rising[0], bool)}


def value_text(value: Scalar) -> str:
    return str(value).lower() if isinstance(value, bool) else f"{value:.12g}"


def family_table(family: Family, room: float) -> Data:
    """The best-ranked points that fit in `room` bytes, and the two extremes of every column."""
    names = family.defined([*_FIRST_COLUMNS, *_FIGURES])
    fitting = int(room / F8_BYTES / (len(names) + len(family.axes) + 2))
    kept = family.rank <= min(max(fitting, _LEAST_ROWS), _ROWS)
    kept[[family.chosen, family.chosen if family.peak is None else family.peak]] = True
    for name in names:
        if not np.isnan(values := family.figures[name]).all():
            kept[[np.nanargmin(values), np.nanargmax(values)]] = True
    points = np.flatnonzero(kept)
    points = points[family.rank[points].argsort()]
    columns: list[Data] = [{"name": "rank", "kind": "whole", "values": packed(family.rank[points])}]
    indices = np.unravel_index(points, family.shape) if family.axes else ()
    for (name, axis), index in zip(family.axes.items(), indices, strict=True):
        kind = "flag" if isinstance(axis[0], bool) else "exact"
        columns.append({"name": name, "kind": kind, "values": packed(np.array(axis)[index])})
    if family.reason is not None and family.survived is not None:
        fates = ["survived", *(f"failed {reason}" for reason in family.reasons[1:])]
        columns.append({"name": "fate", "labels": fates, "values": family.reason[points].tolist()})
    for name in names:
        meaning = family.meaning(name)
        columns.append(
            {
                "name": name,
                "kind": "whole" if meaning.whole else "figure",
                "about": meaning.meaning,
                "values": packed(family.figures[name][points]),
            }
        )
    return {
        "columns": columns,
        "points": len(family.rank),
        "chosen": int((points == family.chosen).argmax()),
    }
