"""Running stages in order, and std::ladder, which runs lists of them."""

from collections.abc import Callable, Sequence
from typing import Any

from aura.campaign.results import AnyStage, LadderResult
from aura.campaign.stages.gate import run_gate
from aura.campaign.stages.generalize import run_generalize
from aura.campaign.stages.monte_carlo import run_monte_carlo
from aura.campaign.stages.state import Candidates, Trial
from aura.campaign.stages.sweep import run_sweep
from aura.campaign.stages.walk_forward import run_walk_forward
from aura.documents import process


def run_stages(
    stages: Sequence[process.Stage], trial: Trial, candidates: Candidates
) -> tuple[Candidates, tuple[AnyStage, ...]]:
    """Run until the stages or the candidates run out."""
    results = []
    for stage in stages:
        if not candidates.survivors:
            break
        candidates, result = RUNNERS[type(stage)](stage, trial, candidates)
        results.append(result)
    return candidates, tuple(results)


def run_ladder(
    stage: process.LadderStage, trial: Trial, before: Candidates
) -> tuple[Candidates, LadderResult]:
    """Each rung starts afresh, from the candidates that reached the ladder."""
    tried = []
    for rung in stage.rungs:
        after, results = run_stages(rung, trial, before)
        tried.append(results)
        if after.survivors:
            break
    return after, LadderResult(
        before.survivors,
        after.survivors,
        rung=len(tried) if after.survivors else None,
        rungs=tuple(tried),
    )


RUNNERS: dict[type, Callable[[Any, Trial, Candidates], tuple[Candidates, AnyStage]]] = {
    process.SweepStage: run_sweep,
    process.GateStage: run_gate,
    process.WalkForwardStage: run_walk_forward,
    process.MonteCarloStage: run_monte_carlo,
    process.GeneralizeStage: run_generalize,
    process.LadderStage: run_ladder,
}
