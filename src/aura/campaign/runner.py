"""Running a campaign in a project, once; and running it again to check the record."""

import logging
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from aura.backtest.execution import Execution
from aura.campaign.emit import write_files
from aura.campaign.judge import judge
from aura.campaign.ledger import record_campaign
from aura.campaign.plan import plan_campaign, recorded_plan
from aura.campaign.results import CampaignResult
from aura.campaign.store import load_result, result_faults, result_path, save_result
from aura.documents.campaign import Campaign
from aura.documents.reports import RunReport
from aura.documents.stages.walk_forward import WalkForwardResult
from aura.faults import Refusal
from aura.project import Project
from aura.registry.runs import append_runs
from aura.registry.store import CAMPAIGNS

notices = logging.getLogger("aura")

_LOCALLY = Execution()


class ResultReproduction(NamedTuple):
    """`differences` are the paths in the result at which a fresh run disagrees."""

    differences: tuple[str, ...]

    @property
    def same(self) -> bool:
        return not self.differences


def run_campaign(
    project: Project, campaign: Campaign, execution: Execution = _LOCALLY
) -> CampaignResult:
    """The result of a campaign: the stored one, if all its inputs are as they were."""
    plan = plan_campaign(project, campaign)
    CAMPAIGNS.put(project, campaign)
    result = _stored(project, plan.result_id())
    if result is None:
        result, tables = judge(plan, execution)
        save_result(project, result, tables)
    else:
        notices.info("nothing has changed since this campaign last ran: this is the stored result")
    # Each of these is safe to repeat, so a run that was killed here is completed by the next.
    record_campaign(project, result)
    append_runs(project, _reports(result))
    write_files(project, campaign, result)
    return result


def find_result(project: Project, campaign: Campaign) -> CampaignResult | None:
    """The stored result of a campaign on today's inputs, if it has been run on them."""
    return _stored(project, plan_campaign(project, campaign).result_id())


def reproduce_result(
    project: Project, result: CampaignResult, execution: Execution = _LOCALLY
) -> ResultReproduction:
    """Work a result out again from the inputs that it recorded. Nothing is stored."""
    fresh, _ = judge(recorded_plan(project, result), execution)
    return ResultReproduction(tuple(_differences(*map(msgspec.to_builtins, (result, fresh)))))


def _stored(project: Project, result_id: str) -> CampaignResult | None:
    if not result_path(project, result_id).exists():
        return None
    fault = next(result_faults(project, result_id), None)
    if fault is None:
        return load_result(project, result_id)
    if fault.code == "newer_format":
        raise Refusal(fault)
    notices.warning("%s: %s, so it is not used", fault.where, fault.problem)
    return None


def _reports(result: CampaignResult) -> Iterator[RunReport]:
    for cell in result.cells:
        yield cell.featured.report
        for stage in cell.path:
            if isinstance(stage, WalkForwardResult):
                yield from (fold.report for fold in stage.folds if fold.report)


def _differences(old: Any, new: Any, path: str = "") -> Iterator[str]:
    """Other code that gives the same figures reproduces a result, though it changes the id."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in old:
            if key not in ("id", "commit", "node_code_hash"):
                yield from _differences(old[key], new[key], f"{path}.{key}".lstrip("."))
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(*pair, path=f"{path}[{at}]")
    elif old != new:
        yield path
