"""The long jobs of a project, each in its one order, for `Workspace` and the command line alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from aura.api.arguments import Progress, at_least_one
from aura.backtest.execution import Execution
from aura.documents.campaign import Campaign
from aura.project import Project

if TYPE_CHECKING:
    from aura.api.campaigns import Verdicts
    from aura.campaign.reproducing import Reproduced


@contextmanager
def resumable(
    project: Project, workers: int | None, scheduler: str | None, progress: Progress | None
) -> Iterator[Execution]:
    """An execution whose finished chunks are kept, unless the block ends well."""
    workers = at_least_one(workers, "workers")
    execution = Execution(workers, scheduler, project.cache / "chunks", progress)
    yield execution
    execution.discard_checkpoints()


def conduct(project: Project, campaign: Campaign, execution: Execution) -> "Verdicts":
    """Run a campaign, store its result, and set it against the ledger and the findings."""
    from aura.api.campaigns import Verdicts
    from aura.api.edits import warn_of_edits
    from aura.campaign.runner import run_campaign
    from aura.findings.campaigns import remember

    result = run_campaign(project, campaign, execution)
    warn_of_edits(project, result)
    return Verdicts(project, result, remember(project, result))


def reproduce(project: Project, argument: str) -> "Reproduced":
    """Compute a record again. The vault hears how a campaign's result came out."""
    from aura.campaign.reproducing import reproduce_record
    from aura.findings.vault import note_reproduced

    outcome = reproduce_record(project, argument)
    if outcome.kind == "campaign result":
        note_reproduced(project, outcome.id, outcome.same)
    return outcome
