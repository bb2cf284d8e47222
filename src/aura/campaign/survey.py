"""One sweep of a cell, boiled down to what the stages and the deflation will ask of it."""

from typing import NamedTuple

import numpy as np

from aura.backtest.execution import Execution
from aura.backtest.sweep import sweep
from aura.campaign.choosing import choice_of, scores_of
from aura.campaign.ledger import evidence_of, ledger_blocks
from aura.campaign.plan import CellPlan
from aura.documents.campaign import Window
from aura.documents.process import Process
from aura.documents.reports import METRICS, SweepRecord
from aura.documents.stages.base import Choice
from aura.documents.stages.walk_forward import WalkForwardStage
from aura.stats import deflation, selection
from aura.stats.folds import rolling_folds
from aura.stats.overfitting import backtest_overfitting
from aura.stats.selection import Floats

SIGNAL_METRICS = ("total_pips", "max_drawdown", "exposure_sign_flips")


class FoldChoice(NamedTuple):
    """What a fold chose from the whole grid, seeing its in-sample bars alone."""

    in_sample: Window
    out_of_sample: Window
    choice: Choice | None
    n_trades: int = 0
    total_net_r: float = 0.0


class Survey(NamedTuple):
    """`loss_sizes` is each point's own L, or NaN where it has had no loss."""

    cell: CellPlan
    record: SweepRecord
    span: Window
    metrics: dict[str, Floats]
    evidence: deflation.Evidence
    loss_sizes: Floats
    pbo: float | None
    folds: dict[WalkForwardStage, list[FoldChoice]]


def survey(cell: CellPlan, process: Process, execution: Execution) -> Survey:
    """Sweep the window, and every fold of every walk-forward, in one pass."""
    walks = {
        stage: fold_windows(cell, stage)
        for _, stage in process.stages()
        if isinstance(stage, WalkForwardStage)
    }
    in_samples = list(dict.fromkeys(seen for folds in walks.values() for seen, _ in folds))
    blocks = ledger_blocks(cell.study)
    swept = sweep(
        cell.study,
        cell.grid,
        blocks=blocks,
        folds=[(window.from_ms, window.to_ms) for window in in_samples],
        fold_pips=any(stage.metric in SIGNAL_METRICS for stage in walks),
        execution=execution,
    )
    assert swept.block_sums is not None
    metrics_in = dict(zip(in_samples, swept.folds, strict=True))
    lost = swept.moments["loss_sum"]
    return Survey(
        cell=cell,
        record=swept.record(),
        span=Window(blocks.from_ms, blocks.to_ms),
        metrics=swept.metrics,
        evidence=evidence_of(swept),
        loss_sizes=np.where(
            lost > 0, deflation.loss_size(lost, swept.moments["loss_sum_r2"]), np.nan
        ),
        pbo=backtest_overfitting(swept.block_sums),
        folds={
            stage: [_choose(cell, stage, metrics_in[seen], seen, unseen) for seen, unseen in folds]
            for stage, folds in walks.items()
        },
    )


def fold_windows(cell: CellPlan, stage: WalkForwardStage) -> list[tuple[Window, Window]]:
    """Each fold's in-sample and out-of-sample window."""
    stop, times = cell.study.rows[1], cell.study.instrument.bars.time_ms
    end_ms = ledger_blocks(cell.study).to_ms
    windows = []
    for fold in rolling_folds(stop, stage.folds, stage.in_sample_bars, stage.out_of_sample_bars):
        start, split, end = (int(times[row]) if row < stop else end_ms for row in fold)
        windows.append((Window(start, split), Window(split, end)))
    return windows


def _choose(
    cell: CellPlan,
    stage: WalkForwardStage,
    metrics: dict[str, Floats],
    in_sample: Window,
    out_of_sample: Window,
) -> FoldChoice:
    better = METRICS[stage.metric].better
    scores = scores_of(cell.grid, metrics[stage.metric], stage.select, better)
    point = selection.best(scores, metrics["n_trades"], better)
    if point is None:
        return FoldChoice(in_sample, out_of_sample, None)
    return FoldChoice(
        in_sample,
        out_of_sample,
        choice_of(cell.grid, point, scores),
        int(metrics["n_trades"][point]),
        float(metrics["total_net_r"][point]),
    )
