"""`aura campaign run`."""

from typing import Annotated

import typer

from aura.cli.execution import SchedulerOption, WorkersOption, execution_for
from aura.cli.output import JsonFlag
from aura.project import Project, require_project

EXAMPLE = "Example: aura campaign run ger40.campaign.json"

_CAMPAIGN = "A campaign file, a registered name, an id or the start of one."


def run(
    file: Annotated[str, typer.Argument(metavar="FILE", help=_CAMPAIGN)],
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    json: JsonFlag = False,
) -> None:
    """Run a campaign, and give a verdict on each strategy, instrument and window."""
    run_and_show(require_project(), file, workers, scheduler, json)


def run_and_show(
    project: Project, argument: str, workers: int | None, scheduler: str | None, json: bool
) -> None:
    from aura.api.jobs import conduct
    from aura.cli.campaign_prose import print_verdicts, print_verdicts_json
    from aura.cli.report import announce_report
    from aura.registry.references import load_campaign

    campaign = load_campaign(project, argument)
    with execution_for(project, campaign.name, workers, scheduler) as execution:
        verdicts = conduct(project, campaign, execution)
    if json:
        print_verdicts_json(project, verdicts)
    else:
        print_verdicts(verdicts)
    announce_report(project, verdicts.result, verdicts.standings, json)
