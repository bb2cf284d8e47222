"""std::gate: keep the candidates that meet every predicate."""

import numpy as np

from aura.campaign.choosing import axis_values, defined
from aura.campaign.stages.state import Candidates, Trial
from aura.documents.stages.base import DEFLATED
from aura.documents.stages.gate import (
    COMPARISONS,
    KEPT,
    NOT_REACHED,
    Check,
    Drop,
    GateResult,
    GateStage,
)
from aura.stats.selection import MIN_TRADES, Floats

_DROPS_SPELLED_OUT = 20


def run_gate(stage: GateStage, trial: Trial, before: Candidates) -> tuple[Candidates, GateResult]:
    failed = np.where(before.alive, KEPT, NOT_REACHED).astype(np.int16)
    values = np.full(len(failed), np.nan)
    checks = []
    for at, predicate in enumerate(stage.all):
        figures, stitched = _figures(predicate.metric, trial, before)
        drops = (failed == KEPT) & ~COMPARISONS[predicate.cmp](figures, predicate.value)
        failed[drops], values[drops] = at, figures[drops]
        dropped = int(np.count_nonzero(drops))
        checks.append(Check(predicate.metric, predicate.cmp, predicate.value, stitched, dropped))
    corrected = before.corrected or any(check.metric in DEFLATED for check in checks)
    after = before._replace(alive=failed == KEPT, gated=True, corrected=corrected).led()
    after = after._replace(thin=_too_few_trades(trial, after, checks))
    best_drops = before.order[failed[before.order] >= 0][:_DROPS_SPELLED_OUT].tolist()
    return after, GateResult(
        entered=before.survivors,
        survivors=after.survivors,
        checks=tuple(checks),
        best_drops=tuple(
            Drop(point, axis_values(trial.grid, point), int(failed[point]), defined(values[point]))
            for point in best_drops
        ),
        drops=trial.tables.add({"check": failed, "value": values}),
    )


def _figures(metric: str, trial: Trial, candidates: Candidates) -> tuple[Floats, bool]:
    """Each point's value, and whether it is the stitched one, which all points share."""
    if metric == "neighbourhood_score":
        assert candidates.neighbourhood is not None, "validation lets no such process through"
        return candidates.neighbourhood, False
    if candidates.stitched is None or metric in DEFLATED:
        return trial.figures[metric], False
    return np.full(len(trial.grid), candidates.stitched.metrics[metric], float), True


def _too_few_trades(trial: Trial, after: Candidates, checks: list[Check]) -> bool:
    """Whether what this gate decided, either way, rests on too little to be a verdict."""
    enough = trial.figures["n_trades"] >= MIN_TRADES
    few_unseen = after.stitched is not None and len(after.stitched.trades) < MIN_TRADES
    if after.survivors:
        # A short walk-forward that agrees takes nothing from a point that has beaten luck.
        unproven = few_unseen and any(check.stitched for check in checks) and not after.corrected
        return after.thin or unproven or not enough[after.leader]
    stoppers = [check for check in checks if check.dropped]
    if any(check.metric in DEFLATED for check in stoppers):
        enough = trial.survey.evidence.judged
    return (few_unseen and stoppers[-1].stitched) or not enough.any()
