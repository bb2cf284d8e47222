"""What every command shares: its app, `--json`, tables and progress."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Literal

import typer

from aura.canonical import encode

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]

_GAP, _TIGHT_GAP = 3, 2  # between two columns
_PIPE_WIDTH = 1000


def new_app(help: str | None = None, example: str | None = None) -> typer.Typer:
    """The app of one subcommand. Give `help` and `example` when it has commands of its own."""
    return typer.Typer(
        help=help,
        epilog=example and f"Example: {example}",
        no_args_is_help=help is not None,
        add_completion=False,
        rich_markup_mode=None,
    )


def print_lines(lines: Iterable[bytes]) -> None:
    """Write encoded lines to stdout as they are, whatever the console's encoding."""
    _write(line + b"\n" for line in lines)


def print_batches(batches: Iterable[Sequence[bytes]]) -> None:
    """`print_lines` for very many lines: one write for each batch of them."""
    _write(b"\n".join([*batch, b""]) for batch in batches)


def _write(pieces: Iterable[bytes]) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.writelines(pieces)
    sys.stdout.buffer.flush()


def print_json(value: object) -> None:
    """Write one value to stdout as a line of canonical JSON."""
    print_lines([encode(value)])


def cell_text(value: object) -> str:
    """A value as a table shows it."""
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:.4g}"
    return f"{value:,}" if type(value) is int else str(value)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table to stdout. Cells are text, never markup, and numbers align right.

    No word or number is ever split. Columns that a terminal has no room for follow below, beside
    the first column again.
    """
    body = list(rows)
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPE_WIDTH
    first, *others = (_Column(name, [row[at] for row in body]) for at, name in enumerate(columns))
    part = [first]
    for column in others:
        if len(part) > 1 and _spanned(one.least for one in (*part, column)) > room:
            _print_columns(part, room)
            print()
            part = [first]
        part.append(column)
    _print_columns(part, room)


class _Column:
    """`most` is the width at which nothing wraps, and `least` that of its longest word."""

    def __init__(self, name: str, values: Sequence[object]) -> None:
        from rich.cells import cell_len

        self.name, self.cells = name, list(map(cell_text, values))
        self.numeric = any(isinstance(value, int | float) for value in values)
        self.most = max(map(cell_len, [name, *self.cells]))
        words = " ".join([name.replace("_", " "), *self.cells]).split()
        self.least = max(map(cell_len, words), default=0)


def _spanned(widths: Iterable[int], gap: int = _TIGHT_GAP) -> int:
    return sum(width + gap for width in widths) - gap


def _print_columns(columns: Sequence[_Column], room: int) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    widths = {column: min(column.most, room) for column in columns}
    gap = _GAP if _spanned(widths.values(), _GAP) <= room else _TIGHT_GAP
    for _ in range(_spanned(widths.values(), gap) - room):
        roomiest = max(columns, key=lambda column: widths[column] - column.least)
        widths[roomiest] -= widths[roomiest] > roomiest.least
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, gap - 2))
    for column, width in widths.items():
        name = column.name if len(column.name) <= width else column.name.replace("_", " ")
        justify: Literal["left", "right"] = "right" if column.numeric else "left"
        table.add_column(Text(name), justify=justify, overflow="fold", width=width)
    for row in zip(*(column.cells for column in columns), strict=True):
        table.add_row(*map(Text, row))
    # Without a height as well, Rich takes a dumb terminal to be 80 wide.
    console = Console(width=_spanned(widths.values(), gap), height=1)
    with console.capture() as captured:
        console.print(table)
    for line in captured.get().splitlines():
        print(line.rstrip())


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A callback `(done, total)` that draws a bar on stderr, when that is a terminal."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(label), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
