"""The `aura` command: finds the subcommand, loads it alone, and turns faults into prose."""

import io
import logging
import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from aura.faults import Refusal
from aura.version import VERSION

# Each is a module of this package with a Typer `app`. Only the one in use is imported.
COMMANDS = (
    "new",
    "demo",
    "data",
    "run",
    "sweep",
    "runs",
    "graph",
    "process",
    "campaign",
    "report",
    "node",
    "ground",
    "solve",
    "gaps",
    "packs",
    "ask",
    "discoveries",
    "review",
    "doctor",
    "mcp",
)
_INTERRUPTED = 130


class _LazyCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        command = typer.main.get_command(import_module(f"aura.cli.{cmd_name}").app)
        command.name = cmd_name
        return command


app = typer.Typer(
    cls=_LazyCommands,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    epilog="Example: aura demo",
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"aura {VERSION}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Tell whether a trading idea has an edge or is luck."""


def run(arguments: list[str]) -> int:
    """Run one command line, and return its exit code."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("notice: %(message)s"))
    notices = logging.getLogger("aura")
    notices.addHandler(handler)
    notices.setLevel(logging.INFO)
    try:
        try:
            app(arguments, prog_name="aura")
        finally:
            sys.stdout.flush()
    except SystemExit as done:
        return int(done.code or 0)
    except Refusal as refused:
        return _fail(*refused.faults)
    except BrokenPipeError:
        return 0
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else error)
    except MemoryError:
        return _fail("out of memory; use fewer points, fewer bars or a shorter window")
    except KeyboardInterrupt:
        return _INTERRUPTED
    finally:
        notices.removeHandler(handler)
    return 0


def _fail(*problems: object) -> int:
    for problem in problems:
        print(f"error: {problem}", file=sys.stderr)
    return 1


def main() -> None:
    """The console entry point."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = run(sys.argv[1:])
    except Exception as error:
        if os.environ.get("AURA_DEBUG"):
            raise
        code = _fail(f"a fault in Aura itself: {error}\n  Set AURA_DEBUG=1 to see where.")
    if code == _INTERRUPTED:
        os._exit(code)  # without waiting for a thread that is still compiling
    sys.exit(code)
