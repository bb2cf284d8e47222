"""`aura demo`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from aura.cli.campaign_run import run_and_show
from aura.cli.output import JsonFlag, new_app

app = new_app()


@app.command(epilog="Example: aura demo my-demo")
def demo(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="Where to make the demo's project.")
    ] = Path("aura-demo"),
    json: JsonFlag = False,
) -> None:
    """Run a real campaign on synthetic bars: one instrument with a planted edge, one of noise."""
    from aura.api.scaffold import scaffold

    made = scaffold(folder)
    logging.getLogger("aura").info(
        "these bars are synthetic: SYNTH_EDGE has trends planted in it, and SYNTH_NOISE is a"
        " random walk. The same campaign searches both; it is in %s",
        made.campaign,
    )
    run_and_show(made.project, str(made.campaign), workers=None, scheduler=None, json=json)
