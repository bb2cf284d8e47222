"""`aura runs`."""

import logging
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeVar

import msgspec
import typer

from aura.cli.output import (
    JsonFlag,
    cell_text,
    new_app,
    print_batches,
    print_json,
    print_lines,
    print_table,
)
from aura.documents.layout import time_text
from aura.documents.parameters import TRADE_RULE
from aura.documents.reports import METRICS, Manifest
from aura.faults import Fault, Refusal
from aura.project import require_project
from aura.registry.runs import Query, Record, find_run, latest_runs, listed_lines
from aura.registry.store import ID_PREFIX, SHORT_ID

app = new_app("List, rank and reproduce recorded runs.", "aura runs rank net_expectancy_r --top 5")
notices = logging.getLogger("aura")

T = TypeVar("T")

_SCREENFUL = 20
_RULE_DEFAULTS = {parameter.name: parameter.default for parameter in TRADE_RULE}

RunId = Annotated[str, typer.Argument(metavar="ID", help="A run's id, or the start of it.")]
StrategyOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Only this strategy, by name or id.")
]
InstrumentOption = Annotated[str | None, typer.Option(metavar="NAME", help="Only this instrument.")]


def _how_many(which: str) -> Any:
    text = f"Only the {which} N. By default a table has {_SCREENFUL}, and JSON has all."
    return typer.Option(min=1, metavar="N", help=text)


@app.command("list", epilog="Example: aura runs list --strategy sma_cross --last 5")
def list_(
    last: Annotated[int | None, _how_many("latest")] = None,
    strategy: StrategyOption = None,
    instrument: InstrumentOption = None,
    json: JsonFlag = False,
) -> None:
    """List runs, oldest first. Piped, each is its record's exact bytes on a line."""
    project, query = require_project(), Query(strategy, instrument)
    if _for_programs(json):
        if last:
            print_lines(record.line for record in latest_runs(project, last, query))
        else:
            print_batches(listed_lines(project, query))
        return
    records = latest_runs(project, last or _SCREENFUL + 1, query)
    _print_runs(records[-(last or _SCREENFUL) :], "net_expectancy_r")
    if not last and len(records) > _SCREENFUL:
        notices.info("these are the latest %d; see more with --last N", _SCREENFUL)


@app.command(epilog="Example: aura runs rank net_expectancy_r --top 5")
def rank(
    metric: Annotated[str, typer.Argument(help=f"One of: {', '.join(METRICS)}.")],
    top: Annotated[int | None, _how_many("best")] = None,
    strategy: StrategyOption = None,
    instrument: InstrumentOption = None,
    json: JsonFlag = False,
) -> None:
    """Rank runs by a metric, best first in its own direction, with nulls last."""
    from aura.registry.ranking import rank_runs, ranked_lines

    project, query = require_project(), Query(strategy, instrument)
    if _for_programs(json):
        print_batches(ranked_lines(project, metric, top, query))
        return
    records = list(rank_runs(project, metric, top or _SCREENFUL + 1, query))
    _print_runs(records[: top or _SCREENFUL], metric)
    if not top and len(records) > _SCREENFUL:
        notices.info("these are the best %d; see more with --top N", _SCREENFUL)
    if len(records) > 1:
        notices.info("the best of many runs looks good by luck alone; a campaign corrects for that")


@app.command(epilog="Example: aura runs show 3f9a")
def show(run_id: RunId, json: JsonFlag = False) -> None:
    """Show one run: what reproduces it, and its metrics. Piped, its record's exact bytes."""
    record = find_run(require_project(), run_id)
    if _for_programs(json):
        print_lines([record.line])
        return
    report = record.report
    facts = {"id": ID_PREFIX + record.id, **msgspec.to_builtins(report.manifest)}
    facts |= {"params": _pairs(report.manifest.params), "window": _window(report.manifest)}
    for name, value in facts.items():
        shown = _pairs(value.items()) or "unknown" if isinstance(value, dict) else _text(value)
        print(f"{name:<16}{shown}")
    print()
    figures = msgspec.to_builtins(report.metrics).items()
    rows = [(name, value, METRICS[name].meaning) for name, value in figures]
    print_table(("metric", "value", "meaning"), rows)


@app.command(epilog="Example: aura runs reproduce 3f9a")
def reproduce(
    run_id: Annotated[
        str, typer.Argument(metavar="ID", help="The id of a run, sweep or campaign result.")
    ],
    json: JsonFlag = False,
) -> None:
    """Compute a record again from its inputs, and compare. Exit 1 if they differ."""
    from aura.api import jobs

    outcome = jobs.reproduce(require_project(), run_id)
    subject = f"{outcome.kind} {ID_PREFIX}{outcome.id}"
    if json:
        print_json(outcome)
    elif outcome.same:
        print(f"reproduced {subject}: every figure is identical")
    if not outcome.same:
        lines = "\n  ".join(outcome.differences)
        raise Refusal(Fault("not_reproduced", f"{subject} did not reproduce", fix=lines))


def _for_programs(json: bool) -> bool:
    return json or not sys.stdout.isatty()


def _print_runs(records: Sequence[Record], metric: str) -> None:
    if not records:
        notices.info("no runs to show; aura run, aura sweep and aura campaign run record them")
        return
    reports = [record.report for record in records]
    figures = list(dict.fromkeys((metric, "n_trades")))
    facts = [_facts(report.manifest) for report in reports]
    params = [_chosen(report.manifest) for report in reports]
    # What all rows share is said once, to leave the width for what tells them apart.
    same_facts, same_params = _shared(facts), _shared(params)
    for fact, own in zip(facts, params, strict=True):
        fact["parameters"] = _pairs(pair for pair in own.items() if pair[0] not in same_params)
    columns = [name for name in facts[0] if name not in same_facts and any(f[name] for f in facts)]
    if heading := ", ".join(filter(None, [*same_facts.values(), _pairs(same_params.items())])):
        print(f"{heading}\n")
    rows = [
        (
            record.id[:SHORT_ID],
            *(fact[name] for name in columns),
            *map(msgspec.to_builtins(report.metrics).get, figures),
        )
        for record, report, fact in zip(records, reports, facts, strict=True)
    ]
    print_table(("id", *columns, *figures), rows)


def _facts(manifest: Manifest) -> dict[str, str]:
    instrument = f"{manifest.instrument or ''}{' (synthetic)' if manifest.synthetic else ''}"
    strategy = manifest.strategy or ""
    return {"strategy": strategy, "instrument": instrument, "window": _window(manifest)}


def _chosen(manifest: Manifest) -> dict[str, float]:
    """A run's parameters, less those of the trade rule that are at their defaults."""
    return {name: value for name, value in manifest.params if _RULE_DEFAULTS.get(name) != value}


def _shared(rows: Sequence[dict[str, T]]) -> dict[str, T]:
    return {key: value for key, value in rows[0].items() if all(r.get(key) == value for r in rows)}


def _window(manifest: Manifest) -> str:
    return " to ".join(map(time_text, manifest.window))


def _pairs(pairs: Iterable[tuple[str, object]]) -> str:
    return " ".join(f"{name}={_text(value)}" for name, value in pairs)


def _text(value: object) -> str:
    """A value as it could be typed again, with all of its digits."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(value).removesuffix(".0") if isinstance(value, float | int) else cell_text(value)
