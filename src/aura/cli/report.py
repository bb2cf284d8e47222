"""`aura report`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aura.cli.output import JsonFlag, new_app, print_json
from aura.project import Project, require_project

if TYPE_CHECKING:
    from aura.campaign.results import CampaignResult, Standing

app = new_app()

_SUBJECT = "A campaign's file or name, or the id of a campaign result, a sweep or a run."
_OUT = "Where to write the page. By default it goes under runs/cache/reports/."
_CELL = "A cell of a campaign to show in detail, from 1. By default, the most promising."


@app.command(epilog="Example: aura report ger40.campaign.json --out ger40.html")
def report(
    subject: Annotated[str, typer.Argument(metavar="ID", help=_SUBJECT)],
    out: Annotated[Path | None, typer.Option(metavar="FILE.html", help=_OUT)] = None,
    cells: Annotated[list[int] | None, typer.Option("--cell", metavar="N", help=_CELL)] = None,
    json: JsonFlag = False,
) -> None:
    """Write one page that works offline: the verdict, its evidence and the trades."""
    from aura.report.writing import write_report

    written = write_report(require_project(), subject, out, cells or ())
    if json:
        print_json({"kind": written.kind, "id": written.id, "path": str(written.path)})
    else:
        print(written.path)


def announce_report(
    project: Project, result: "CampaignResult", ledger: "Sequence[Standing]", json: bool
) -> None:
    """Write a campaign's page and say where it is: on stderr, when stdout is JSON."""
    from aura.report.writing import write_campaign_report

    path, here = write_campaign_report(project, result, ledger), Path.cwd().resolve()
    shown = path.relative_to(here) if path.is_relative_to(here) else path
    print(f"report {shown}", file=sys.stderr if json else sys.stdout)
