"""std::walk_forward: trade each fold's choice on the bars that follow, and stitch the trades."""

import math

import numpy as np

from aura.backtest.metrics import metrics_of_trades
from aura.backtest.single import Run
from aura.campaign.choosing import defined
from aura.campaign.stages.state import Candidates, Stitched, Trial
from aura.campaign.stages.sweep import ranked
from aura.campaign.survey import FoldChoice
from aura.documents.stages.base import Figures
from aura.documents.stages.walk_forward import Fold, WalkForwardResult, WalkForwardStage
from aura.stats.curves import max_drawdown
from aura.stats.folds import efficiency


def run_walk_forward(
    stage: WalkForwardStage, trial: Trial, before: Candidates
) -> tuple[Candidates, WalkForwardResult]:
    """The folds chose from the whole grid: who survived so far was decided with hindsight."""
    after = before if before.ranked else ranked(trial, before, stage.metric, stage.select)
    folds = trial.survey.folds[stage]
    runs = [_trade(trial, fold) for fold in folds]
    traded = [one for one in runs if one is not None]
    trades = np.concatenate([one.trades for one in traded] or [trial.run(after.leader).trades[:0]])
    known = trial.study.instrument.costs.known
    metrics = _signal_metrics(traded) | metrics_of_trades(trades, known)
    in_r, out_r = math.fsum(fold.total_net_r for fold in folds), metrics["total_net_r"] or 0.0
    return after._replace(stitched=Stitched(metrics, trades)), WalkForwardResult(
        entered=before.survivors,
        survivors=before.survivors,
        metric=stage.metric,
        select=stage.select,
        folds=tuple(
            Fold(
                fold.in_sample,
                fold.out_of_sample,
                fold.choice,
                fold.n_trades,
                defined(fold.total_net_r) if known else None,
                one.report if one else None,
            )
            for fold, one in zip(folds, runs, strict=True)
        ),
        metrics=metrics,
        efficiency=efficiency(in_r, stage.in_sample_bars, out_r, stage.out_of_sample_bars),
        trades=trial.tables.add(trades),
    )


def _trade(trial: Trial, fold: FoldChoice) -> Run | None:
    if fold.choice is None:
        return None
    study = trial.study.within(fold.out_of_sample.from_ms, fold.out_of_sample.to_ms)
    return trial.trade(study, fold.choice.point)


def _signal_metrics(runs: list[Run]) -> Figures:
    equity = [np.zeros(1)]
    for one in runs:
        equity.append(equity[-1][-1] + np.append(0.0, one.curves["pip_equity"][1]))
    return {
        "total_pips": defined(equity[-1][-1]),
        "max_drawdown": defined(max_drawdown(np.concatenate(equity))),
        "exposure_sign_flips": sum(one.report.metrics.exposure_sign_flips for one in runs),
    }
