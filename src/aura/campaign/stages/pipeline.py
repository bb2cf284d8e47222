"""Running stages in order, and std::ladder, which runs lists of them."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from aura.campaign.results import AnyStage, LadderResult
from aura.campaign.stages.state import Candidates, Trial
from aura.documents import process

Runner = Callable[[Any, Trial, Candidates], tuple[Candidates, AnyStage]]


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


def _runner(block: type) -> Runner:
    """For the type in `documents/stages/NAME.py`, it is `run_NAME` in the module NAME here."""
    name = block.__module__.rpartition(".")[2]
    runner: Runner = getattr(import_module(f"{__package__}.{name}"), f"run_{name}")
    return runner


RUNNERS: dict[type, Runner] = {block: _runner(block) for block in process.SIMPLE_BLOCKS}
RUNNERS[process.LadderStage] = run_ladder
