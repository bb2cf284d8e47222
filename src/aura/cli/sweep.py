"""`aura sweep`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from aura.canonical import content_id, encode
from aura.cli.execution import SchedulerOption, WorkersOption, execution_for
from aura.cli.output import JsonFlag, new_app, print_lines, print_table
from aura.cli.study import InstrumentOption, SetOption, StrategyArgument, heading, open_study
from aura.cli.window import FromOption, PeriodOption, ToOption, read_window
from aura.documents.axes import parse_axes, parse_settings
from aura.project import require_project
from aura.storage import notices

if TYPE_CHECKING:
    from aura.backtest.sweep import Sweep

app = new_app()

_SHOWN = 20


@app.command(
    epilog="Example: aura sweep sma_cross --instrument GER40 --axis fast=8,12 --axis slow=20:60:5"
)
def sweep(
    strategy: StrategyArgument,
    instrument: InstrumentOption,
    axes: Annotated[
        list[str],
        typer.Option(
            "--axis", metavar="NAME=VALUES", help="8,12,16, or 20:60:5 with both ends included."
        ),
    ],
    settings: SetOption = None,
    from_: FromOption = None,
    to: ToOption = None,
    period: PeriodOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    json: JsonFlag = False,
) -> None:
    """Backtest every combination of some parameters, and store a record for each."""
    from aura.backtest.grid import Grid
    from aura.campaign.recording import recorded_sweep

    project = require_project()
    study = open_study(project, strategy, instrument, read_window(from_, to, period))
    grid = Grid.of(study.strategy.space, parse_axes(axes), parse_settings(settings or []))
    with execution_for(project, f"{len(grid):,} points", workers, scheduler) as execution:
        sweep_id, result = recorded_sweep(project, study, grid, execution)
    if json or not sys.stdout.isatty():
        notices.info("stored sweep content:%s", sweep_id)
        print_lines(map(encode, result.reports()))
    else:
        _print_best(result)
        print(f"\nsweep content:{sweep_id}")
        print("The best of a sweep is flattered by luck. For a verdict, run a campaign.")


def _print_best(result: "Sweep") -> None:
    from aura.stats.selection import MIN_TRADES, ranking

    known = result.study.instrument.costs.known
    metric = "net_expectancy_r" if known else "expectancy_r"
    shown = ["n_trades", metric, *(["total_net_r", "max_r_drawdown", "sqn"] * known), "total_pips"]
    order = ranking(result.metrics[metric], result.metrics["n_trades"], 1)
    rows = []
    for index in order[:_SHOWN]:
        report, point = result.report(index), result.grid.point(index)
        figures = [getattr(report.metrics, name) for name in shown]
        rows.append(
            [content_id(report)[:12], *(point[name] for name in result.grid.axes), *figures]
        )
    print(heading(result.study))
    count = f"The best {len(rows)} of {len(result.grid):,} points by {metric}"
    print(f"{count}; those with under {MIN_TRADES} trades come last.\n")
    print_table(["run", *result.grid.axes, *shown], rows)
