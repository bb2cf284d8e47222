"""The page of a campaign's result. It is made from what is stored, and sweeps nothing."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from aura.campaign.lookup import axes_of, drop_reasons, promise
from aura.campaign.results import CampaignResult, Cell, Standing
from aura.campaign.store import load_table
from aura.canonical import content_id, encode
from aura.documents.reports import METRICS
from aura.documents.stages.base import ANNOTATIONS
from aura.documents.stages.generalize import GeneralizeResult
from aura.documents.stages.monte_carlo import MonteCarloResult
from aura.documents.stages.sweep import SweepResult
from aura.project import Project
from aura.registry.store import CAMPAIGNS
from aura.report.curves import fan_chart, histogram
from aura.report.grids import Family
from aura.report.limits import CELLS_IN_DETAIL
from aura.report.model import Page, Sheet
from aura.report.packing import Data, packed
from aura.report.sheets import period, sheet_of
from aura.report.verdicts import verdict_of, verdict_word
from aura.stats.selection import best

_LEAST_SHEET_BYTES = 100_000
_OVERVIEW_ROW_BYTES = 500  # a row takes about a fifth of this
_INSTRUMENTS_DRAWN = 40


def campaign_page(
    project: Project,
    result: CampaignResult,
    standings: Sequence[Standing],
    cells: Sequence[int],
    room: float,
) -> Page:
    """`cells`, from 1, are shown in detail; without any, the most promising that fit are."""
    promising = sorted(range(len(result.cells)), key=lambda at: promise(result.cells[at]))
    most = max(1, min(int(room / _LEAST_SHEET_BYTES), CELLS_IN_DETAIL.most))
    detailed = [number - 1 for number in dict.fromkeys(cells)] or promising[:most]
    listed = list(dict.fromkeys([*detailed, *promising[: int(room / _OVERVIEW_ROW_BYTES)]]))
    overview = _overview(result, standings, listed) if len(result.cells) > 1 else None
    each = (room - min(len(encode(overview)), room / 2)) / len(detailed)
    luck = histogram([load_table(project, result.family.luck)["best"]])
    counts = Counter(verdict_word(result.cells[at]) for at in promising)
    return Page(
        kind="campaign",
        id=result.id,
        title=result.name,
        description=CAMPAIGNS.get(project, result.campaign_id).description,
        sheets=[_sheet(project, result, at, standings[at], luck, each) for at in detailed],
        ids={"Result": result.id, "Campaign": result.campaign_id, "Process": result.process_id},
        summary=", ".join(f"{count:,} {verdict}" for verdict, count in counts.items()),
        overview=overview,
    )


def _overview(result: CampaignResult, standings: Sequence[Standing], listed: list[int]) -> Data:
    cells = [result.cells[at] for at in listed]

    def texts(name: str, values: list[str]) -> Data:
        labels = {label: at for at, label in enumerate(sorted(set(values)))}
        return {"name": name, "labels": list(labels), "values": [labels[v] for v in values]}

    def numbers(name: str, kind: str, values: Sequence[object]) -> Data:
        return {"name": name, "kind": kind, "values": packed(list(map(_number, values)))}

    earnings = list(map(_earnings, cells))
    unit = "net R" if all(map(_costs_known, cells)) else "R"
    columns = [
        numbers("cell", "whole", [at + 1 for at in listed]),
        texts("verdict", list(map(verdict_word, cells))),
        texts("instrument", list(map(_instrument_label, cells))),
        texts("strategy", [cell.strategy for cell in cells]),
        texts("window", [period(cell.window) for cell in cells]),
        numbers("trades", "whole", [cell.featured.report.metrics.n_trades for cell in cells]),
        numbers(f"{unit} a trade", "figure", [seen for seen, _ in earnings]),
        numbers("out of sample", "figure", [unseen for _, unseen in earnings]),
        numbers("p(luck)", "figure", [cell.featured.overfit_probability for cell in cells]),
        numbers("p(ledger)", "figure", [standings[at].overfit_probability for at in listed]),
    ]
    return {"columns": columns, "cells": len(result.cells), "listed": len(listed)}


def _number(value: object) -> float:
    return float(value) if isinstance(value, int | float) else float("nan")


def _costs_known(cell: Cell) -> bool:
    costs = cell.sweep.manifest.costs
    return bool(costs and costs.known)


def _instrument_label(cell: Cell) -> str:
    notes = ["synthetic"] * cell.synthetic + ["before unknown costs"] * (not _costs_known(cell))
    return f"{cell.instrument} ({', '.join(notes)})" if notes else cell.instrument


def _earnings(cell: Cell) -> tuple[float, float]:
    """R a trade, in and out of sample."""
    metric, walk = _in_r(cell), cell.walk_forward
    seen = getattr(cell.featured.report.metrics, metric)
    return _number(seen), _number(walk and walk.metrics[metric])


def _in_r(cell: Cell) -> str:
    return "net_expectancy_r" if _costs_known(cell) else "expectancy_r"


def _sheet(
    project: Project,
    result: CampaignResult,
    at: int,
    standing: Standing,
    luck: Data | None,
    room: float,
) -> Sheet:
    cell = result.cells[at]
    featured, walk = cell.featured, cell.walk_forward
    charts = {"instruments": _instruments(result, cell)}
    if luck and featured.statistic is not None:
        critical = result.family.critical_value
        charts["luck"] = luck | {"statistic": featured.statistic, "critical": critical}
    for stage in cell.path:
        if isinstance(stage, MonteCarloResult) and stage.fan:
            charts["fan"] = fan_chart(load_table(project, stage.fan)) | {"stage": stage}
        elif isinstance(stage, GeneralizeResult):
            charts["frozen"] = _frozen(result, stage)
    sheet = sheet_of(
        project,
        at + 1,
        verdict_of(result, cell, standing),
        featured.report,
        load_table(project, featured.trades),
        room,
        family=_family(project, cell),
        walk=walk,
        unseen=load_table(project, walk.trades) if walk else None,
        charts=charts,
    )
    folds = enumerate(walk.folds if walk else (), 1)
    runs = {f"Run of fold {n}": content_id(fold.report) for n, fold in folds if fold.report}
    return sheet._replace(ids={**sheet.ids, **runs})


def _family(project: Project, cell: Cell) -> Family:
    table = load_table(project, cell.family)
    sweep = next((s for s in reversed(cell.path) if isinstance(s, SweepResult)), None)
    rule = sweep or cell.walk_forward
    metric, select = (rule.metric, rule.select) if rule else (_in_r(cell), "argmax")
    reasons, reason, _ = drop_reasons(project, cell)
    return Family(
        axes=axes_of(cell),
        figures={name: table[name] for name in table.dtype.names or ()},
        rank=table["rank"],
        metric=metric,
        select=select,
        chosen=cell.featured.choice.point,
        chosen_label="Selected" if cell.selected else "Best of the dropped",
        peak=best(table[metric], table["n_trades"], (METRICS | ANNOTATIONS)[metric].better),
        survived=None if cell.verdict == "ungated" else table["survived"],
        reasons=reasons,
        reason=reason,
    )


def _instruments(result: CampaignResult, cell: Cell) -> Data | None:
    """The same search on each of the campaign's instruments."""
    search = (cell.strategy_id, cell.window, cell.sweep.axes)
    peers = [c for c in result.cells if (c.strategy_id, c.window, c.sweep.axes) == search]
    if len(peers) < 2:
        return None
    rows = [(_instrument_label(peer), *_earnings(peer)) for peer in peers]
    return _bars(rows, ["In sample", "Out of sample"], "R a trade")


def _frozen(result: CampaignResult, stage: GeneralizeResult) -> Data:
    cells = {cell.instrument: cell for cell in result.cells}
    rows = [
        (_instrument_label(cells[other.instrument]), _number(other.value))
        for other in stage.results
    ]
    return _bars(rows, ["Frozen parameters"], stage.metric)


def _bars(rows: Sequence[tuple[Any, ...]], series: list[str], unit: str) -> Data:
    """Rows of a name and its values, highest first. Of very many, both ends are kept."""
    ordered = sorted(rows, key=lambda row: math.inf if math.isnan(row[1]) else -row[1])
    if len(ordered) > _INSTRUMENTS_DRAWN:
        defined = [row for row in ordered if not math.isnan(row[1])] or ordered
        half = _INSTRUMENTS_DRAWN // 2
        ordered = defined[:half] + defined[half:][-half:]
    return {"rows": ordered, "series": series, "unit": unit, "total": len(rows)}
