"""Command lines run in a child process, which can be held to limits that pytest's cannot."""

import json
import os
import subprocess
import sys
from pathlib import Path

from scripts.trials import Outcome

# Under a limit on the size of files, Python would leave its bytecode cut short.
ENVIRONMENT = os.environ | {
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONPATH": str(Path(__file__).parents[2]),
}
_MANY = """
import json, sys
from scripts.trials import attempt
print(json.dumps([attempt(".", *line.split()) for line in sys.argv[1:]]))
"""


def start_many(lines, *, prefix=(), prelude="", limits=None):
    """`limits` are resource limits, and `prelude` is Python to run first."""
    import resource

    def hold():
        for kind, most in (limits or {}).items():
            resource.setrlimit(kind, (most, most))

    command = [*prefix, sys.executable, "-c", prelude + _MANY, *lines]
    return subprocess.Popen(command, stdout=subprocess.PIPE, env=ENVIRONMENT, preexec_fn=hold)


def outcomes(process):
    printed = process.communicate()[0]
    assert process.returncode == 0
    return [Outcome(*each) for each in json.loads(printed)]
