"""The page of a single run, and of a sweep. Their trades are not stored, so they are run again."""

import math
from collections.abc import Mapping

import numpy as np
from msgspec import UNSET
from msgspec.structs import asdict, replace

from aura.backtest.loading import study_of
from aura.backtest.single import run
from aura.campaign.tables import Table
from aura.campaign.wording import params_text
from aura.canonical import content_id
from aura.documents.parameters import Scalar, Space
from aura.documents.reports import METRICS, RunReport, SweepRecord
from aura.faults import refusal
from aura.project import Project
from aura.registry.blueprints import BLUEPRINTS
from aura.registry.runs import Query, Record, get_run, list_runs
from aura.registry.store import SWEEPS
from aura.report.grids import Family
from aura.report.model import Page, Tile, Verdict
from aura.report.sheets import drawdown_tile, earnings_tile, figure, sheet_of
from aura.stats.selection import MIN_TRADES, Floats, ranking

_FOR_A_VERDICT = "For a verdict, run a campaign: it tests for luck, and on unseen bars."


def run_page(project: Project, run_id: str, room: float) -> Page:
    report = get_run(project, run_id)
    trades = _trades(project, report)
    sentences = [f"Parameters: {params_text(dict(report.manifest.params))}.", *_cautions(report)]
    headline = "One backtest, not a verdict: nothing here tests for luck."
    verdict = Verdict("ungated", "Single run", headline, sentences, _tiles("Result", report))
    sheet = sheet_of(project, 1, verdict, report, trades, room)
    return Page("run", run_id, sheet.title, "", [sheet], {})


def sweep_page(project: Project, sweep_id: str, room: float) -> Page:
    record = SWEEPS.get(project, sweep_id)
    axes = dict(record.axes)
    figures, lines = _recorded_points(project, record)
    costs = record.manifest.costs
    metric = "net_expectancy_r" if costs and costs.known else "expectancy_r"
    order = ranking(figures[metric], figures["n_trades"], 1)
    first = int(order[0])
    report = lines[first].report
    family = Family(axes, figures, order.argsort() + 1, metric, "argmax", first, "Best", None)
    at_first = zip(axes.items(), np.unravel_index(first, family.shape), strict=True)
    point = params_text({name: values[at] for (name, values), at in at_first})
    sentences = [
        f"The best of {len(order):,} by {metric}: {point}.",
        f"{np.count_nonzero(figures[metric] > 0):,} of them have a positive {metric}.",
        *_cautions(report),
    ]
    headline = "A ranking, not a verdict: the best of a sweep is flattered by luck."
    verdict = Verdict("ungated", "Sweep", headline, sentences, _tiles("Best point", report))
    sheet = sheet_of(project, 1, verdict, report, _trades(project, report), room, family=family)
    return Page("sweep", sweep_id, sheet.title, "", [sheet], {"Sweep": sweep_id})


def _trades(project: Project, report: RunReport) -> Table:
    """The trades behind a record. A page never sets new trades beside old figures."""
    again = run(study_of(project, report.manifest), dict(report.manifest.params))
    now = asdict(again.report.metrics)
    if any(then is not UNSET and then != now[n] for n, then in asdict(report.metrics).items()):
        raise refusal(
            "not_reproducible",
            "today's code no longer gives this record's figures, so its trades cannot be shown",
            fix=f"See what differs with: aura runs reproduce {content_id(report)}",
        )
    return again.trades


def _recorded_points(
    project: Project, record: SweepRecord
) -> tuple[dict[str, Floats], dict[int, Record]]:
    """Each point's figures and its record, read from the log: far cheaper than sweeping again."""
    manifest = record.manifest
    blueprint = BLUEPRINTS.get(project, str(manifest.strategy_id))
    defaults = Space(blueprint.parameters).defaults()
    places = {name: {value: at for at, value in enumerate(axis)} for name, axis in record.axes}
    fixed = [pair for pair in manifest.params if pair[0] not in places]
    count = math.prod(map(len, places.values()))
    figures, found = np.empty((count, len(METRICS))), {}
    for line in list_runs(project, Query(str(manifest.strategy_id), str(manifest.instrument))):
        report = line.report
        params = report.manifest.params
        if (
            replace(report.manifest, params=manifest.params) == manifest
            and [pair for pair in params if pair[0] not in places] == fixed
            and (point := _point(places, defaults | dict(params))) is not None
        ):
            found[point] = line
            figures[point] = [getattr(report.metrics, name) for name in METRICS]
    if len(found) < count:
        problem = f"runs/runs.jsonl lacks {count - len(found):,} of this sweep's {count:,} points"
        raise refusal("damaged", problem, fix="Run the sweep again to store them.")
    return dict(zip(METRICS, figures.T, strict=True)), found


def _point(places: Mapping[str, Mapping[Scalar, int]], params: Mapping[str, Scalar]) -> int | None:
    point = 0
    for name, place in places.items():
        if params[name] not in place:
            return None
        point = point * len(place) + place[params[name]]
    return point


def _cautions(report: RunReport) -> list[str]:
    count, unclear = report.metrics.n_trades or 0, report.metrics.ambiguous_trades
    cautions = []
    if count < MIN_TRADES:
        made = f"Its trades number only {count}" if count else "It made no trades"
        cautions.append(f"{made}: it takes {MIN_TRADES} to judge anything.")
    if unclear:
        cautions.append(
            f"The stop and the target lay in one bar {unclear:,} time(s): the stop won."
        )
    return [*cautions, _FOR_A_VERDICT]


def _tiles(label: str, report: RunReport) -> list[Tile]:
    metrics = asdict(report.metrics)
    costs = report.manifest.costs
    net = "after costs" if costs and costs.known else "needs known costs"
    return [
        earnings_tile(label, metrics),
        Tile("Total", figure(metrics["total_net_r"], "+,.1f", "R"), net),
        Tile("Win rate", figure(metrics["win_rate"], ".1%"), net),
        drawdown_tile(metrics, "after costs"),
    ]
