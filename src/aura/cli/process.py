"""`aura process`."""

from aura.cli.documents import add_commands
from aura.cli.output import new_app
from aura.registry.families import PROCESS

app = new_app("Check and store methods of validation.", "aura process validate screen.process.json")
add_commands(app, PROCESS, "process", "screen.process.json")
