"""`aura run`."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import asdict

from aura.canonical import content_id
from aura.cli.output import JsonFlag, cell_text, new_app, print_json, print_table
from aura.cli.study import InstrumentOption, SetOption, StrategyArgument, heading, open_study
from aura.cli.window import FromOption, PeriodOption, ToOption, read_window
from aura.documents.axes import parse_settings
from aura.documents.reports import METRICS
from aura.project import require_project
from aura.storage import write_out

app = new_app()


@app.command(epilog="Example: aura run sma_cross --instrument GER40 --set fast=8 --trades t.csv")
def run(
    strategy: StrategyArgument,
    instrument: InstrumentOption,
    settings: SetOption = None,
    from_: FromOption = None,
    to: ToOption = None,
    period: PeriodOption = None,
    trades: Annotated[
        Path | None, typer.Option("--trades", metavar="FILE.csv", help="Write each trade here.")
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Backtest one strategy at one set of parameters."""
    from aura.backtest.trade_file import trades_csv
    from aura.campaign.recording import recorded_run

    project, params = require_project(), parse_settings(settings or [])
    study = open_study(project, strategy, instrument, read_window(from_, to, period))
    result = recorded_run(project, study, params)
    if trades:
        write_out(trades, trades_csv(result.trades))
    report = result.report
    if json or not sys.stdout.isatty():
        print_json(report)
        return
    print(heading(study))
    print(", ".join(f"{name}={cell_text(value)}" for name, value in report.manifest.params), "\n")
    rows = [(name, value, METRICS[name].meaning) for name, value in asdict(report.metrics).items()]
    print_table(("metric", "value", "meaning"), rows)
    print(f"\nrun content:{content_id(report)}")
