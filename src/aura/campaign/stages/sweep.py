"""std::sweep: rank the candidates."""

import numpy as np

from aura.campaign.choosing import choice_of, scores_of
from aura.campaign.stages.state import Candidates, Trial
from aura.documents.reports import METRICS
from aura.documents.stages.base import ANNOTATIONS, Choice
from aura.documents.stages.sweep import SweepResult, SweepStage
from aura.stats.selection import Floats, best, ranking


def run_sweep(
    stage: SweepStage, trial: Trial, before: Candidates
) -> tuple[Candidates, SweepResult]:
    after = ranked(trial, before, stage.metric, stage.select)
    if stage.select != "argmax":
        after = after._replace(neighbourhood=after.scores)

    def best_left(scores: Floats) -> Choice | None:
        left = np.where(before.alive, scores, np.nan)
        point = best(left, trial.figures["n_trades"], _better(stage.metric))
        return None if point is None else choice_of(trial.grid, point, scores)

    return after, SweepResult(
        entered=before.survivors,
        survivors=after.survivors,
        metric=stage.metric,
        select=stage.select,
        deflated=stage.deflate,
        best=best_left(after.scores),
        peak=best_left(trial.figures[stage.metric]),
        scores=trial.tables.add({"score": after.scores}),
    )


def ranked(trial: Trial, candidates: Candidates, metric: str, select: str) -> Candidates:
    """The candidates in the order of a selection rule, on the whole window."""
    scores = scores_of(trial.grid, trial.figures[metric], select, _better(metric))
    order = ranking(scores, trial.figures["n_trades"], _better(metric))
    return candidates._replace(order=order, scores=scores, ranked=True).led()


def _better(metric: str) -> int:
    return (METRICS | ANNOTATIONS)[metric].better
