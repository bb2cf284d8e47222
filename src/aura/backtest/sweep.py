"""Every point of a grid, in one pass over the bars."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from aura.backtest.chunks import Figures, Job
from aura.backtest.execution import Execution, run_job
from aura.backtest.grid import Grid
from aura.backtest.metrics import as_records
from aura.backtest.scoring import Blocks
from aura.backtest.study import Study
from aura.documents.reports import RunReport, SweepRecord
from aura.engine.outcome import Floats
from aura.faults import refusal

__all__ = ["Blocks", "Sweep", "sweep"]

_REPORTS_AT_ONCE = 8192


@dataclass(frozen=True, eq=False)
class Sweep:
    """Arrays with an entry for each point, in the grid's order. NaN is undefined.

    `moments` are sums over net R for deflation: `sum_r2`, `n_losses`, `loss_sum`, `loss_sum_r2`,
    `worst_loss` and `traded_blocks`. `block_sums` is net R by point and exit block. With unknown
    costs, both are of R before costs. `folds` has the metrics of each fold asked for.
    """

    study: Study
    grid: Grid
    metrics: dict[str, Floats]
    moments: dict[str, Floats]
    block_sums: NDArray[np.float32] | None
    folds: list[dict[str, Floats]]

    def report(self, index: int) -> RunReport:
        """The record of one point."""
        [metrics] = as_records(self.metrics, slice(index, index + 1))
        return RunReport(self.study.manifest(self.grid.point(index)), metrics)

    def reports(self) -> Iterator[RunReport]:
        """The record of every point, in order."""
        study, first = self.study, self.grid.point(0)
        manifest = study.manifest(first)
        order = list(study.strategy.space.parameters)
        pairs = [study.pair(name, first[name]) for name in order]
        places = [order.index(name) for name in self.grid.axes]
        options = [[study.pair(name, v) for v in values] for name, values in self.grid.axes.items()]
        points = itertools.product(*options)
        for start in range(0, len(self.grid), _REPORTS_AT_ONCE):
            for metrics in as_records(self.metrics, slice(start, start + _REPORTS_AT_ONCE)):
                for place, pair in zip(places, next(points), strict=True):
                    pairs[place] = pair
                yield RunReport(replace(manifest, params=tuple(filter(None, pairs))), metrics)

    def record(self) -> SweepRecord:
        """What names the whole sweep."""
        axes = tuple(
            (name, tuple(v if isinstance(v, bool) else float(v) for v in values))
            for name, values in self.grid.axes.items()
        )
        return SweepRecord(self.study.manifest(self.grid.point(0)), axes)


def sweep(
    study: Study,
    grid: Grid,
    *,
    blocks: Blocks | None = None,
    folds: Sequence[tuple[int, int]] = (),
    fold_pips: bool = False,
    execution: Execution | None = None,
) -> Sweep:
    """Run a grid.

    Each of the `folds`, a window inside the study's, gets the trade metrics that a sweep of it
    alone would, from the same pass. With `fold_pips` it gets all metrics, from a pass of its own.
    """
    execution = execution or Execution()
    spans = [] if fold_pips else [_bars_of(study, fold) for fold in folds]
    ordered = sorted(set(spans))
    figures = run_job(Job(study, grid, blocks, tuple(ordered)), execution)
    if fold_pips:
        by_fold = [sweep(study.within(*fold), grid, execution=execution).metrics for fold in folds]
    else:
        columns = _part(figures, "folds").items()
        by_fold = [{n: array[:, ordered.index(span)] for n, array in columns} for span in spans]
    metrics, moments = _part(figures, "metrics"), _part(figures, "moments")
    return Sweep(study, grid, metrics, moments, figures.get("blocks.sums"), by_fold)


def _bars_of(study: Study, fold: tuple[int, int]) -> tuple[int, int]:
    start, stop = study.instrument.bars.rows(*fold)
    if not study.rows[0] <= start < stop <= study.rows[1]:
        raise refusal("bad_fold", "a fold must have bars, and lie inside the window")
    return start - study.rows[0], stop - 1 - study.rows[0]


def _part(figures: Figures, part: str) -> Figures:
    return {n.partition(".")[2]: array for n, array in figures.items() if n.startswith(f"{part}.")}
