"""`aura campaign`."""

import re
import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from aura.campaign.authoring import CAMPAIGN, new_campaign
from aura.cli import campaign_run
from aura.cli.documents import add_commands, notices, print_document
from aura.cli.output import JsonFlag, new_app
from aura.cli.window import FromOption, PeriodOption, ToOption, read_window
from aura.documents.campaign import EMITS, Campaign
from aura.documents.layout import readable
from aura.faults import refusal
from aura.project import require_project
from aura.registry.families import PROCESS
from aura.storage import write_out

app = new_app("Write, check and run experiments.", "aura campaign run ger40.campaign.json")
app.command("run", epilog=campaign_run.EXAMPLE)(campaign_run.run)

_NAMED = "by name, id or file; a file is registered"
Repeated = list[str] | None


def _option(flag: str, metavar: str, text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=text)


@app.command(
    epilog="Example: aura campaign new --strategy sma_cross --process screen --instrument GER40 "
    "--from 2024-01-01 --to 2024-07-01 --axis fast=8,12,16 --axis slow=20:60:5"
)
def new(
    strategies: Annotated[list[str], _option("--strategy", "NAME", f"Repeatable; {_NAMED}.")],
    process: Annotated[str, _option("--process", "NAME", f"The method, {_NAMED}.")],
    instruments: Annotated[list[str], _option("--instrument", "NAME", "Repeatable.")],
    from_: FromOption = None,
    to: ToOption = None,
    period: PeriodOption = None,
    axes: Annotated[Repeated, _option("--axis", "NAME=VALUES", "8,12,16 or 20:60:5.")] = None,
    settings: Annotated[Repeated, _option("--set", "NAME=VALUE", "An axis of one value.")] = None,
    name: Annotated[str | None, _option("--name", "TEXT", "By default, what it tests.")] = None,
    description: Annotated[str, _option("--description", "TEXT", "Free text.")] = "",
    seed: Annotated[int, _option("--seed", "N", "Seeds every random draw.")] = 1,
    taps: Annotated[Repeated, _option("--tap", "NAME", "A curve to store.")] = None,
    emit: Annotated[Repeated, _option("--emit", "KIND", " or ".join(EMITS) + ".")] = None,
    out: Annotated[Path | None, _option("--out", "FILE", "Where to write it.")] = None,
    json: JsonFlag = False,
) -> None:
    """Write a campaign document from names and dates.

    It goes to --out; without that, to NAME.campaign.json on a terminal, and to stdout in a pipe.
    """
    from aura.api.graphs import GRAPH
    from aura.documents.axes import parse_grid

    project = require_project()
    window, grid = read_window(from_, to, period), parse_grid(axes or (), settings or ())
    blueprints = [GRAPH.store.get(project, GRAPH.registered(project, one)) for one in strategies]
    campaign = new_campaign(
        project,
        blueprints,
        PROCESS.registered(project, process),
        instruments,
        window,
        grid,
        name=name,
        description=description,
        seed=seed,
        taps=taps or (),
        emit=emit or (),
    )
    if out is None and not json and sys.stdout.isatty():
        out = Path(re.sub(r"[^\w-]+", "_", campaign.name) + ".campaign.json")
    if out is not None:
        _save(campaign, out)
    if out is None or json:
        print_document(campaign, json)
    else:
        print(f"wrote {out}: {CAMPAIGN.summary(campaign)}")
        notices.info("run it with: aura campaign run %s", shlex.quote(str(out)))


def _save(campaign: Campaign, out: Path) -> None:
    data = f"{readable(campaign)}\n".encode()
    if out.is_file() and out.stat().st_size and out.read_bytes() != data:
        fix = "Give another file with --out, or delete this one."
        raise refusal("exists", "exists already, and is left as it is", where=str(out), fix=fix)
    write_out(out, data)


add_commands(app, CAMPAIGN, "campaign", "ger40.campaign.json")
