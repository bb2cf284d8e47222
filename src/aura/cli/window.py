"""The options that choose a window of time, for every command that takes one."""

from typing import Annotated

import typer

from aura.faults import refusal
from aura.findings.quantities import read_instant, read_period

FromOption = Annotated[
    str | None,
    typer.Option("--from", metavar="DATE", help="Start of the window, in UTC: 2024-01-01."),
]
ToOption = Annotated[
    str | None,
    typer.Option("--to", metavar="DATE", help="End of the window, itself left out: 2024-07-01."),
]
PeriodOption = Annotated[
    str | None,
    typer.Option(
        "--period", metavar="TEXT", help='The window by name: 2024Q3, "first half of 2024".'
    ),
]


def read_window(
    from_: str | None, to: str | None, period: str | None
) -> tuple[int | None, int | None]:
    """The half-open window in UTC milliseconds. An end that was not given is None."""
    if period is not None:
        if from_ is not None or to is not None:
            raise typer.BadParameter("give --period, or --from and --to, but not both")
        return read_period(period)
    from_ms = None if from_ is None else read_instant(from_, "--from")
    to_ms = None if to is None else read_instant(to, "--to", as_end=True)
    if from_ms is not None and to_ms is not None and from_ms >= to_ms:
        fix = "A window leaves out its end, so --to must come after --from."
        raise refusal("empty_window", f"'{to}' is not after '{from_}'", where="--to", fix=fix)
    return from_ms, to_ms
