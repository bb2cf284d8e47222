"""Questions about a stored result, answered without sweeping again."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from aura.backtest.grid import Grid
from aura.backtest.sweep import Blocks
from aura.campaign.choosing import defined
from aura.campaign.results import Cell, LadderResult
from aura.campaign.store import load_table
from aura.campaign.tables import Table
from aura.campaign.wording import check_text
from aura.documents.parameters import Scalar
from aura.documents.stages.gate import KEPT, NOT_REACHED, Check, GateResult
from aura.project import Project
from aura.stats.deflation import BLOCKS
from aura.stats.selection import Floats


class Dropped(NamedTuple):
    """A gate's refusal of a point. `stage` and `rung` count from 1."""

    stage: int
    rung: int | None
    check: Check
    value: float | None


class Fate(NamedTuple):
    """What became of a point. In a ladder, it may have been dropped on each of several rungs."""

    params: dict[str, Scalar]
    survived: bool
    selected: bool
    rank: int
    drops: tuple[Dropped, ...]


def axes_of(cell: Cell) -> dict[str, tuple[Scalar, ...]]:
    """The axes, with whole numbers as such: a sweep's record has them as floats."""
    example = cell.featured.choice.params
    return {name: tuple(map(type(example[name]), axis)) for name, axis in cell.sweep.axes}


def axis_columns(cell: Cell) -> dict[str, Table]:
    """Each axis's value at every point: the columns that the family table leaves out."""
    axes = axes_of(cell)
    grids = np.meshgrid(*map(np.array, axes.values()), indexing="ij", copy=False)
    return {name: grid.ravel() for name, grid in zip(axes, grids, strict=True)}


def point_params(cell: Cell, point: int) -> dict[str, Scalar]:
    """A point's values on the axes."""
    return Grid(axes_of(cell), {}).point(point)


def find_points(cell: Cell, settings: Mapping[str, Scalar]) -> list[int]:
    """The points with these settings, by public name. An axis that is not named may be anything."""
    values = cell.fixed | axis_columns(cell)
    matches = np.ones(cell.points, bool)
    for name, value in settings.items():
        matches &= values.get(name) == value
    return np.flatnonzero(matches).tolist()


def gates(cell: Cell) -> Iterator[tuple[int, int | None, GateResult]]:
    """Every gate that ran, with its stage and its rung, if it has one."""
    for at, stage in enumerate(cell.stages, 1):
        if isinstance(stage, GateResult):
            yield at, None, stage
        elif isinstance(stage, LadderResult):
            for rung, stages in enumerate(stage.rungs, 1):
                yield from ((at, rung, s) for s in stages if isinstance(s, GateResult))


def fate(project: Project, cell: Cell, point: int) -> Fate:
    row = load_table(project, cell.family)[point]
    drops = []
    for stage, rung, gate in gates(cell):
        check, value = load_table(project, gate.drops)[point].item()
        if check >= 0:
            drops.append(Dropped(stage, rung, gate.checks[check], defined(value)))
    selected = cell.selected is not None and point == cell.featured.choice.point
    survived, rank = bool(row["survived"]), int(row["rank"])
    return Fate(point_params(cell, point), survived, selected, rank, tuple(drops))


def drop_reasons(project: Project, cell: Cell) -> tuple[list[str | None], Table, Table]:
    """The predicates in words, and each point's index among them and value, on the last rung."""
    reasons: list[str | None] = [None]
    reason, value = np.zeros(cell.points, np.int64), np.full(cell.points, np.nan)
    for _, _, gate in gates(cell):
        drops = load_table(project, gate.drops)
        reached = drops["check"] != NOT_REACHED
        reason[reached] = np.where(drops["check"] == KEPT, 0, drops["check"] + len(reasons))[
            reached
        ]
        value[reached] = drops["value"][reached]
        reasons.extend(map(check_text, gate.checks))
    return reasons, reason, value


def promise(cell: Cell) -> tuple[bool, float]:
    """A sort key that puts the most promising cells first."""
    return cell.verdict != "passed", cell.featured.overfit_probability or 1.0


def cell_blocks(cell: Cell) -> Blocks:
    return Blocks(cell.span.from_ms, cell.span.to_ms, BLOCKS)


def sums_by_block(trades: Table, blocks: Blocks) -> Floats:
    """Net R, booked to the block of each trade's exit."""
    since = (trades["exit_ms"] - blocks.from_ms).astype(np.float64)
    index = (since * blocks.count / (blocks.to_ms - blocks.from_ms)).astype(np.intp)
    sums = np.bincount(index.clip(0, blocks.count - 1), trades["net_r"], blocks.count)
    return sums.astype(np.float64)
