"""The tree of commands. A subcommand is loaded only when it is used."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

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


class _LazyCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        command = typer.main.get_command(import_module(f"aura.cli.{cmd_name}").app)
        command.name = cmd_name
        return command

    def make_context(self, *arguments: Any, **options: Any) -> Any:
        with _reader_may_leave():
            return super().make_context(*arguments, **options)

    def invoke(self, ctx: Any) -> Any:
        with _reader_may_leave():
            return super().invoke(ctx)


@contextmanager
def _reader_may_leave() -> Iterator[None]:
    """A closed pipe, as after `| head`, is no failure. Typer would exit 1."""
    try:
        yield
    except BrokenPipeError:
        raise typer.Exit from None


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
