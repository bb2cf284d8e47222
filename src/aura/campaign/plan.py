"""A campaign with all its inputs in hand, and every reason to refuse it before any work."""

import shlex
from collections.abc import Iterator
from typing import NamedTuple

from aura.backtest.grid import Grid
from aura.backtest.loading import load_strategy, load_study, study_of
from aura.backtest.study import Study
from aura.campaign import limits
from aura.campaign.results import METHOD, CampaignResult
from aura.campaign.wording import window_text
from aura.canonical import content_id
from aura.documents.campaign import Campaign, Window
from aura.documents.process import Process
from aura.documents.stages.walk_forward import WalkForwardStage
from aura.faults import Fault, Refusal
from aura.project import Project
from aura.registry.references import resolve_campaign
from aura.registry.store import CAMPAIGNS, ID_PREFIX, PROCESSES
from aura.stats.folds import bars_needed


class CellPlan(NamedTuple):
    """`entry` is the index of its strategy and axes in the campaign."""

    entry: int
    window: Window
    study: Study
    grid: Grid


class Plan(NamedTuple):
    campaign: Campaign
    process: Process
    cells: tuple[CellPlan, ...]

    def result_id(self) -> str:
        """A manifest holds the costs, and the hashes of the strategy, bars and node code."""
        manifests = [cell.study.manifest(cell.grid.point(0)) for cell in self.cells]
        return content_id([METHOD, content_id(self.campaign), content_id(self.process), manifests])


def plan_campaign(project: Project, campaign: Campaign) -> Plan:
    """The campaign on the project's data and nodes as they are now."""
    resolved = resolve_campaign(project, campaign)
    data = campaign.data
    points = sum(entry.points for entry in campaign.strategies)
    limits.POINTS.check(points * len(data.instruments) * len(data.windows), "strategies")
    cells, faults = [], list[Fault]()
    for at, (strategy_id, _) in enumerate(resolved.strategies):
        strategy = load_strategy(project, ID_PREFIX + strategy_id)
        grid = Grid.of(strategy.space, campaign.strategies[at].axes)
        for instrument in data.instruments:
            for window in data.windows:
                try:
                    study = load_study(
                        project, strategy, instrument, (window.from_ms, window.to_ms)
                    )
                    cells.append(CellPlan(at, window, study, grid))
                except Refusal as refused:
                    faults.extend(refused.faults)
    plan = Plan(campaign, resolved.process, tuple(cells))
    faults.extend(plan_faults(plan))
    if faults:
        raise Refusal(*dict.fromkeys(faults))
    return plan


def recorded_plan(project: Project, result: CampaignResult) -> Plan:
    """The campaign on the bars and costs that a result recorded."""
    campaign = CAMPAIGNS.get(project, result.campaign_id)
    per_entry = len(campaign.data.instruments) * len(campaign.data.windows)
    cells = []
    for at, cell in enumerate(result.cells):
        study, entry = study_of(project, cell.sweep.manifest), at // per_entry
        grid = Grid.of(study.strategy.space, campaign.strategies[entry].axes)
        cells.append(CellPlan(entry, cell.window, study, grid))
    return Plan(campaign, PROCESSES.get(project, result.process_id), tuple(cells))


def plan_faults(plan: Plan) -> Iterator[Fault]:
    """Problems of set-up, which must never come out as a verdict."""
    need = next(_needs_of_costs(plan), None)
    for cell in plan.cells:
        instrument = cell.study.instrument
        if need and not instrument.costs.known:
            yield Fault(
                "unknown_costs",
                f"the costs of {instrument.name} are unknown, and {need[1]} needs them",
                need[0],
                fix=f"State them with: aura data set {shlex.quote(instrument.name)} --spread X"
                " (--spread 0 states that there are none)",
            )
        yield from _shortages_of_bars(plan.process, cell)


def _needs_of_costs(plan: Plan) -> Iterator[tuple[str, str]]:
    """The path and the name of each thing that is worked out from net R."""
    for path, stage in plan.process.stages():
        yield from ((f"process {path}", figure) for figure in stage.net_figures())
    if "net_r_equity" in plan.campaign.presentation.persist_taps:
        yield "presentation.persist_taps", "net_r_equity"


def _shortages_of_bars(process: Process, cell: CellPlan) -> Iterator[Fault]:
    start, stop = cell.study.rows
    for path, stage in process.stages():
        if isinstance(stage, WalkForwardStage):
            needed = bars_needed(stage.folds, stage.in_sample_bars, stage.out_of_sample_bars)
            if needed > stop - start:
                yield Fault(
                    "too_few_bars",
                    f"the walk-forward needs {needed:,} bars ({stage.in_sample_bars:,} in sample"
                    f" + {stage.folds:,} x {stage.out_of_sample_bars:,} out of sample), and"
                    f" {cell.study.instrument.name} has {stop - start:,} in"
                    f" {window_text(cell.window)}",
                    f"process {path}",
                    fix="Widen the window, or use fewer or shorter folds.",
                )
