"""`aura doctor`."""

import typer

from aura.cli.output import JsonFlag, new_app, print_json
from aura.documents.layout import counted
from aura.project import require_project

app = new_app()


@app.command(epilog="Example: aura doctor")
def doctor(json: JsonFlag = False) -> None:
    """Check every stored hash and reference, and name what is damaged. Exit 1 if anything is."""
    from aura.api.doctor import diagnose

    diagnosis = diagnose(require_project())
    if json:
        print_json(diagnosis)
    else:
        for part in diagnosis.parts:
            print(f"{part.part:<25}{counted(len(part.faults), 'fault') if part.faults else 'ok'}")
            for fault in part.faults:
                print(f"  {fault}".replace("\n", "\n  "))
        print("\nNothing is damaged." if diagnosis.sound else "\nThis project is damaged.")
    if not diagnosis.sound:
        raise typer.Exit(1)
