"""`aura report`."""

from pathlib import Path
from typing import Annotated

import typer

from aura.cli.output import JsonFlag, new_app, print_json
from aura.project import require_project

app = new_app()

_SUBJECT = "A campaign's file or name, or the id of a campaign result, a sweep or a run."
_OUT = "Where to write the page. By default it goes under runs/reports/."


@app.command(epilog="Example: aura report ger40.campaign.json --out ger40.html")
def report(
    subject: Annotated[str, typer.Argument(metavar="ID", help=_SUBJECT)],
    out: Annotated[Path | None, typer.Option(metavar="FILE.html", help=_OUT)] = None,
    json: JsonFlag = False,
) -> None:
    """Write one page that works offline: the verdict, its evidence and the trades."""
    from aura.report.writing import write_report

    written = write_report(require_project(), subject, out)
    if json:
        print_json({"kind": written.kind, "id": written.id, "path": str(written.path)})
    else:
        print(written.path)
