"""From a plan to its result. Nothing here reads or writes a project."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from aura.backtest.execution import Execution
from aura.campaign.choosing import choice_of, defined
from aura.campaign.diagnostics import diagnose
from aura.campaign.family import Search
from aura.campaign.plan import Plan
from aura.campaign.results import (
    FORMAT_VERSION,
    METHOD,
    CampaignResult,
    Cell,
    Family,
    Featured,
    Verdict,
)
from aura.campaign.stages.pipeline import run_stages
from aura.campaign.stages.state import Candidates, Trial
from aura.campaign.survey import Survey, survey
from aura.campaign.tables import Tables
from aura.canonical import content_id
from aura.documents.campaign import Window
from aura.documents.reports import TAPS
from aura.documents.stages.base import TableId
from aura.stats.deflation import critical_value


def judge(plan: Plan, execution: Execution) -> tuple[CampaignResult, Tables]:
    """Sweep every cell, since each answers for them all, then run the process on each."""
    surveys = list(_surveys(plan, execution))
    search, tables = Search(surveys), Tables()
    across_instruments = defaultdict[tuple[int, Window], list[Survey]](list)
    for one in surveys:
        across_instruments[one.cell.entry, one.cell.window].append(one)
    cells = []
    for one in surveys:
        group = across_instruments[one.cell.entry, one.cell.window]
        correction, seed = search.correction(one), plan.campaign.seed
        trial = Trial(one, correction, group, seed, tables, execution.compiled)
        cells.append(_judge_cell(plan, trial, search))
    result = CampaignResult(
        format_version=FORMAT_VERSION,
        id=plan.result_id(),
        name=plan.campaign.name,
        campaign_id=content_id(plan.campaign),
        process_id=content_id(plan.process),
        method=METHOD,
        family=Family(
            points=search.points,
            judged_points=search.judged_points,
            critical_value=defined(critical_value(search.luck)),
            luck=tables.add({"best": search.luck}),
        ),
        cells=tuple(cells),
    )
    return result, tables


def _surveys(plan: Plan, execution: Execution) -> Iterator[Survey]:
    """One bar of progress for them all."""
    sizes = [len(cell.grid) * cell.study.rows[1] for cell in plan.cells]
    finished, total = 0, sum(sizes)

    def advance(size: int, done: int, of: int) -> None:
        if execution.progress:
            execution.progress(finished + size * done // of, total)

    for cell, size in zip(plan.cells, sizes, strict=True):
        yield survey(cell, plan.process, replace(execution, progress=partial(advance, size)))
        finished += size


def _judge_cell(plan: Plan, trial: Trial, search: Search) -> Cell:
    pipeline, study, survey = plan.process.pipeline, trial.study, trial.survey
    left, stages = run_stages(pipeline, trial, Candidates.all_of(trial))
    featured = _featured(trial, left)
    chosen = left.survivors > 0 and (left.gated or featured.choice.score is not None)
    taps = plan.campaign.presentation.persist_taps if chosen else ()
    return Cell(
        strategy=study.strategy.name,
        instrument=study.instrument.name,
        window=survey.cell.window,
        verdict=_verdict(left),
        selected=featured.report if chosen else None,
        stages=stages,
        skipped=tuple(stage.block for stage in pipeline[len(stages) :]),
        strategy_id=study.strategy.content_id,
        strategy_identity=study.strategy.identity_id,
        synthetic=study.instrument.synthetic,
        span=survey.span,
        bars=study.rows[1] - study.rows[0],
        points=len(trial.grid),
        judged_points=int(survey.evidence.judged.sum()),
        featured=featured,
        diagnostics=diagnose(trial, left.leader, search),
        sweep=survey.record,
        fixed=dict(trial.grid.fixed),
        family=_family_table(trial, left),
        maxima=trial.tables.add({"maximum": survey.evidence.maxima}),
        taps=_curves(trial, left.leader, taps) if taps else {},
    )


def _verdict(left: Candidates) -> Verdict:
    if not left.gated:
        return "ungated"
    if left.thin:
        return "inconclusive"
    return "passed" if left.survivors else "rejected"


def _featured(trial: Trial, left: Candidates) -> Featured:
    whole = trial.run(left.leader)
    return Featured(
        choice=choice_of(trial.grid, left.leader, left.scores),
        report=whole.report,
        trades=trial.tables.add(whole.trades),
        **{name: defined(all_[left.leader]) for name, all_ in trial.correction._asdict().items()},
    )


def _family_table(trial: Trial, left: Candidates) -> TableId:
    rank = np.empty(len(left.order), np.int32)
    rank[left.order] = np.arange(1, len(rank) + 1)
    return trial.tables.add(
        {**trial.figures, "score": left.scores, "rank": rank, "survived": left.alive}
    )


def _curves(trial: Trial, point: int, taps: Sequence[str]) -> dict[str, TableId]:
    offered = [tap for tap in taps if tap in TAPS or tap in trial.study.strategy.taps]
    curves = trial.trade(trial.study, point, offered).curves
    return {
        name: trial.tables.add({"time_ms": times, "value": values})
        for name, (times, values) in curves.items()
        if name in offered
    }
