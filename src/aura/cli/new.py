"""`aura new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from aura.cli.output import JsonFlag, new_app, print_json

app = new_app()


@app.command(epilog="Example: aura new my-research")
def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder, or one of yours.")],
    json: JsonFlag = False,
) -> None:
    """Make a project with samples that run at once. No file of yours is overwritten."""
    from aura.api.samples import INSTRUMENTS
    from aura.api.scaffold import scaffold

    made = scaffold(folder)
    if json:
        print_json({"project": str(made.project.root), "written": made.written, "kept": made.kept})
        return
    print(f"project {made.project.root}")
    for verb, names in (("wrote", made.written), ("kept", made.kept)):
        for name in names:
            print(f"  {verb} {name}")
    print(
        f"The standard strategies are registered. {' and '.join(INSTRUMENTS)} are synthetic bars."
    )
    print(f"\nNext:\n  cd {shlex.quote(str(made.campaign.parent))}")
    print(f"  aura campaign run {made.campaign.name}")
    print("  aura data import FILE --instrument NAME --spread X")
