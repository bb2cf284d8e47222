"""`aura doctor`."""

from contextlib import suppress
from typing import TYPE_CHECKING

import typer

from aura.cli.output import JsonFlag, new_app, print_json
from aura.documents.layout import counted
from aura.project import require_project

if TYPE_CHECKING:
    from aura.api.doctor import Diagnosis

app = new_app()


@app.command(epilog="Example: aura doctor")
def doctor(json: JsonFlag = False) -> None:
    """Check every stored hash and reference, and name what is damaged. Exit 1 if anything is."""
    from aura.api.doctor import diagnose

    diagnosis = diagnose(require_project())
    with suppress(BrokenPipeError):  # the exit code tells of damage, though nobody reads on
        if json:
            print_json(diagnosis)
        else:
            _print_diagnosis(diagnosis)
    if not diagnosis.sound:
        raise typer.Exit(1)


def _print_diagnosis(diagnosis: "Diagnosis") -> None:
    for part in diagnosis.parts:
        print(f"{part.part:<25}{counted(len(part.faults), 'fault') if part.faults else 'ok'}")
        for fault in part.faults:
            print(f"  {fault}".replace("\n", "\n  "))
    print("\nNothing is damaged." if diagnosis.sound else "\nThis project has faults.")
