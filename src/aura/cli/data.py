"""`aura data`: import bars, and look after the instruments of a project."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from aura.cli.output import JsonFlag, new_app, print_json, print_table
from aura.documents.costs import Costs
from aura.documents.layout import counted, time_text
from aura.market import catalog
from aura.market.reading.choices import Choices, DateOrder, DecimalMark, Stamp
from aura.market.sizes import DAY, HOUR, MINUTE
from aura.market.summary import Summary, details_of, summary_of
from aura.project import Project, require_project

app = new_app(
    "Import market data, and look after the instruments of the project.",
    "aura data import GER40.csv --instrument GER40 --tz Europe/Berlin --spread 1.2",
)

notices = logging.getLogger("aura")


def _option(*names: str, metavar: str, help: str) -> object:
    return typer.Option(*names, metavar=metavar, help=help, show_default=False)


Name = Annotated[str, typer.Argument(metavar="NAME", help="An instrument.")]
PipSize = Annotated[float | None, _option(metavar="X", help="The size of a pip, in price units.")]
Spread = Annotated[
    str | None, _option(metavar="X", help='Once a round trip: price units, or "1.2 pips".')
]
Slippage = Annotated[str | None, _option(metavar="X", help="A side: price units, or pips.")]
Commission = Annotated[
    str | None,
    _option(
        "--commission-bps", "--commission", metavar="X", help='A side: basis points, or "2 bp".'
    ),
]
_NIGHTLY = "Basis points of the price for each night that a {} is held. Negative is earned."
FinancingLong = Annotated[
    str | None,
    _option("--financing-long-bps", "--financing-long", metavar="X", help=_NIGHTLY.format("long")),
]
FinancingShort = Annotated[
    str | None,
    _option(
        "--financing-short-bps", "--financing-short", metavar="X", help=_NIGHTLY.format("short")
    ),
]
Financing = Annotated[
    str | None,
    _option("--financing-bps", "--financing", metavar="X", help="Both of those at once."),
]


@app.command("import", epilog="Example: aura data import EURUSD.csv --instrument EUR/USD --tz UTC")
def import_(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Text, Parquet or a workbook; packed or not."),
    ],
    instrument: Annotated[str, _option(metavar="NAME", help="The instrument to make or add to.")],
    tz: Annotated[
        str | None,
        _option(
            metavar="ZONE", help="The file's clock: Europe/Berlin, +02:00, America/New_York+7."
        ),
    ] = None,
    stamp: Annotated[
        Stamp | None, typer.Option(help="Whether a row's time is its bar's open or close.")
    ] = None,
    date_order: Annotated[
        DateOrder | None, typer.Option(help="The order in 01/02/2024, where no row shows it.")
    ] = None,
    decimal: Annotated[
        DecimalMark | None, typer.Option(help="The decimal mark, where no cell shows it.")
    ] = None,
    columns: Annotated[
        str | None,
        _option(metavar="ROLES", help="Such as time,-,open,high,low,close, or close=Kurs."),
    ] = None,
    bar: Annotated[
        str | None, _option(metavar="SIZE", help='The bars to make of ticks: 1m, "15 minutes".')
    ] = None,
    symbol: Annotated[
        str | None, _option(metavar="TEXT", help="The rows to take from a file of several symbols.")
    ] = None,
    encoding: Annotated[
        str | None, _option(metavar="NAME", help="For text that is not Unicode, such as cp1251.")
    ] = None,
    raw_prices: Annotated[
        bool, typer.Option("--raw-prices", help="Do not adjust prices by an adjusted close.")
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Where a stored bar differs, take the new one.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Drop the stored bars. Earlier runs still reproduce.")
    ] = False,
    allow_jump: Annotated[
        bool, typer.Option("--allow-jump", help="Join bars although their prices seem restated.")
    ] = False,
    pip_size: PipSize = None,
    spread: Spread = None,
    slippage: Slippage = None,
    commission: Commission = None,
    financing_long: FinancingLong = None,
    financing_short: FinancingShort = None,
    financing: Financing = None,
    json: JsonFlag = False,
) -> None:
    """Import bars or ticks from vendors' files. More bars for an instrument are merged in."""
    if overwrite and replace:
        raise typer.BadParameter("give --overwrite or --replace, not both")
    project = require_project()
    nights = financing_long or financing, financing_short or financing
    costs = _costs(project, instrument, pip_size, spread, slippage, commission, *nights)
    size = bar and _bar(bar)
    choices = Choices(
        tz, stamp, date_order, decimal, columns, size, symbol, encoding, raw_prices, allow_jump
    )
    from aura.market.importing import import_files

    with _counting_rows() as on_rows:
        done = import_files(
            project,
            files,
            instrument,
            choices,
            pip_size=pip_size,
            costs=costs,
            mode="replace" if replace else "overwrite" if overwrite else "merge",
            on_rows=on_rows,
        )
    summary = summary_of(done.entry)
    if not summary.costs.known:
        import shlex

        mend = f"aura data set {shlex.quote(summary.name)} --spread X"
        notices.info("net results need the costs of %s. State them with: %s", summary.name, mend)
    elif summary.costs.spread is None:
        notices.info("%s has no spread, so trades pay only the other costs stated", summary.name)
    if json:
        read = {"bars_read": done.bars_read, "repairs": done.repairs}
        print_json(msgspec.structs.asdict(summary) | read)
    else:
        print(f"Read {counted(done.bars_read, 'bar')}. {_headline(summary)}")


@app.command("list", epilog="Example: aura data list")
def list_(json: JsonFlag = False) -> None:
    """List the instruments."""
    summaries = [summary_of(entry) for entry in catalog.entries(require_project())]
    if json:
        print_json(summaries)
    elif not summaries:
        print("There are no instruments. Add one with: aura data import FILE --instrument NAME")
    else:
        print_table(
            ("instrument", "bars", "bar", "from (UTC)", "to (UTC)", "costs"),
            (
                (_label(s), s.bars, s.bar, *map(time_text, (s.from_ms, s.to_ms)), _prose(s.costs))
                for s in summaries
            ),
        )


@app.command(epilog="Example: aura data show GER40")
def show(name: Name, json: JsonFlag = False) -> None:
    """Show an instrument's span, bar size, costs, gaps and repairs."""
    from aura.market.store import load_instrument

    project = require_project()
    entry = catalog.require_entry(project, name)
    details = details_of(entry, load_instrument(project, name, entry.versions[-1].data_hash).bars)
    if json:
        print_json(details)
        return
    gaps = [
        f"{_duration(gap.to_ms - gap.from_ms)} from {time_text(gap.from_ms)}"
        for gap in details.longest_gaps
    ]
    facts = {
        "pip size": [_pip_size(details)],
        "costs": [_prose(details.costs)],
        "data": [f"content:{details.data_hash}"],
        "sources": details.sources,
        "gaps": [f"{details.gaps:,}; the longest:", *gaps] if gaps else ["none"],
        "repairs": [str(repair) for repair in details.repairs] or ["none"],
    }
    print(_headline(details))
    for label, lines in facts.items():
        for at, line in enumerate(lines):
            print(f"  {'' if at else label:<10}{line}")


@app.command("set", epilog='Example: aura data set EUR/USD --pip-size 0.0001 --spread "1.2 pips"')
def set_(
    name: Name,
    pip_size: PipSize = None,
    spread: Spread = None,
    slippage: Slippage = None,
    commission: Commission = None,
    financing_long: FinancingLong = None,
    financing_short: FinancingShort = None,
    financing: Financing = None,
    json: JsonFlag = False,
) -> None:
    """State an instrument's pip size or costs. What is not given stays as it is."""
    project = require_project()
    catalog.require_entry(project, name)
    nights = financing_long or financing, financing_short or financing
    costs = _costs(project, name, pip_size, spread, slippage, commission, *nights)
    if pip_size is None and costs == Costs():
        raise typer.BadParameter("give something to set, such as --spread or --pip-size")
    summary = summary_of(catalog.set_terms(project, name, pip_size=pip_size, costs=costs))
    if json:
        print_json(summary)
    else:
        print(f"{summary.name}: pip size {_pip_size(summary)}; costs: {_prose(summary.costs)}")


@app.command(epilog="Example: aura data resample GER40 --bar 1d --tz Europe/Berlin --as GER40_D1")
def resample(
    name: Name,
    bar: Annotated[str, _option(metavar="SIZE", help='Such as 1h, 1d, 1w, 1mo or "15 minutes".')],
    new_name: Annotated[str, _option("--as", metavar="NEW", help="The instrument to make.")],
    tz: Annotated[
        str, typer.Option("--tz", "--zone", metavar="ZONE", help="The clock that days follow.")
    ] = "UTC",
    day_start_hour: Annotated[
        int,
        typer.Option(
            "--day-start-hour", "--day-start", metavar="HOUR", help="When a day starts, 0 to 23."
        ),
    ] = 0,
    json: JsonFlag = False,
) -> None:
    """Make an instrument of longer bars, with the same pip size and costs."""
    from aura.market.deriving import store_resampled

    entry = store_resampled(require_project(), name, new_name, _bar(bar), tz, day_start_hour)
    if json:
        print_json(summary_of(entry))
    else:
        print(_headline(summary_of(entry)))


@app.command(epilog="Example: aura data export GER40 --out GER40.parquet")
def export(
    name: Name,
    out: Annotated[Path | None, _option(metavar="FILE", help="A .parquet or .csv file.")] = None,
) -> None:
    """Write an instrument's bars as CSV on stdout, or to a file."""
    from aura.market.exporting import export_file, write_csv
    from aura.market.store import load_instrument

    bars = load_instrument(require_project(), name).bars
    if out is None:
        write_csv(bars, sys.stdout.buffer)
    else:
        export_file(bars, out)
        notices.info("wrote %s to %s", counted(len(bars), "bar"), out)


def _costs(
    project: Project,
    name: str,
    pip_size: float | None,
    spread: str | None,
    slippage: str | None,
    commission: str | None,
    financing_long: str | None,
    financing_short: str | None,
) -> Costs:
    """The typed costs as numbers. Pips are of the size that is given, or else of the stored one."""
    from aura.findings.quantities import read_basis_points, read_price_distance

    entry = catalog.find_entry(project, name) or catalog.Entry(name)
    pip = catalog.with_terms(entry, pip_size, Costs()).pip_size

    def distance(text: str | None, flag: str) -> float | None:
        return None if text is None else read_price_distance(text, pip, flag)

    def share(text: str | None, flag: str) -> float | None:
        return None if text is None else read_basis_points(text, flag)

    return Costs(
        distance(spread, "--spread"),
        distance(slippage, "--slippage"),
        share(commission, "--commission"),
        share(financing_long, "--financing-long"),
        share(financing_short, "--financing-short"),
    )


def _bar(text: str) -> str:
    from aura.findings.quantities import read_bar

    # Months and fractions of a second are sizes of stored bars, but no quantity that is typed.
    return text if text.endswith(("mo", "ms")) and text[:-2].isdigit() else read_bar(text)


@contextmanager
def _counting_rows() -> Iterator[Callable[[int], None]]:
    """A count of the rows read so far, on a terminal. Their total is not known beforehand."""
    count = 0

    def add(rows: int) -> None:
        nonlocal count
        count += rows
        if count > 100_000 and sys.stderr.isatty():
            print(f"read {count:,} rows", end="\r", file=sys.stderr, flush=True)

    try:
        yield add
    finally:
        if count > 100_000 and sys.stderr.isatty():
            print(" " * 30, end="\r", file=sys.stderr)


def _label(summary: Summary) -> str:
    return f"{summary.name} (synthetic)" if summary.synthetic else summary.name


def _headline(summary: Summary) -> str:
    span = f"{time_text(summary.from_ms)} to {time_text(summary.to_ms)} UTC"
    return f"{_label(summary)}: {counted(summary.bars, 'bar')} of {summary.bar}, {span}"


def _pip_size(summary: Summary) -> str:
    return "not stated" if summary.pip_size is None else _number(summary.pip_size)


def _prose(costs: Costs) -> str:
    parts = [
        f"{name.removesuffix('_bps').replace('_', ' ')} {_number(amount)}"
        + (" bp" if name.endswith("_bps") else "")
        for name, amount in msgspec.structs.asdict(costs).items()
        if amount is not None
    ]
    return ", ".join(parts if costs.known else ["unknown", *parts])


def _number(amount: float) -> str:
    from decimal import Decimal

    return f"{Decimal(repr(amount)).normalize():f}"


def _duration(ms: int) -> str:
    units = (("days", 2 * DAY, DAY), ("hours", 2 * HOUR, HOUR), ("minutes", 0, MINUTE))
    return next(f"{ms / size:.1f} {unit}" for unit, least, size in units if ms >= least)
