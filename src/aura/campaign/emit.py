"""The files that a campaign's presentation asks for, written from its stored result."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

import msgspec
import numpy as np

from aura.campaign.lookup import axis_columns, drop_reasons, point_params
from aura.campaign.results import CampaignResult, Cell
from aura.campaign.store import load_table, result_path
from aura.campaign.wording import cell_sentences
from aura.canonical import encode
from aura.documents.campaign import Campaign
from aura.documents.reports import METRICS
from aura.documents.stages.base import TableId
from aura.project import Project
from aura.storage import replacing

_LEADERS = 20


def emitted_files(project: Project, campaign: Campaign, result: CampaignResult) -> list[Path]:
    return list(_writers(project, campaign, result))


def write_files(project: Project, campaign: Campaign, result: CampaignResult) -> None:
    """Write those that are not there yet."""
    for path, write in _writers(project, campaign, result).items():
        if not path.exists():
            with replacing(path) as file:
                write(file)


def _writers(
    project: Project, campaign: Campaign, result: CampaignResult
) -> dict[Path, Callable[[BinaryIO], None]]:
    folder = result_path(project, result.id).with_suffix("")
    writers: dict[Path, Callable[[BinaryIO], None]] = {}
    if "family_table" in campaign.presentation.emit:
        writers[folder / "family_table.csv"] = partial(_family_table, project, result)
    if "selection_report" in campaign.presentation.emit:
        writers[folder / "selection_report.json"] = partial(_selection_report, project, result)
    for number, cell in enumerate(result.cells, 1):
        for name, table_id in cell.taps.items():
            path = folder / f"cell{number}-{quote(name, safe='')}.csv"
            writers[path] = partial(_curve, project, table_id)
    return writers


def _curve(project: Project, table_id: TableId, file: BinaryIO) -> None:
    import polars as pl

    pl.from_numpy(load_table(project, table_id)).write_csv(file)


def _family_table(project: Project, result: CampaignResult, file: BinaryIO) -> None:
    """A row for each point of each cell. An axis's column is `param.NAME`."""
    import polars as pl

    frames = []
    for number, cell in enumerate(result.cells, 1):
        axes = {f"param.{name}": values for name, values in axis_columns(cell).items()}
        family = pl.from_numpy(load_table(project, cell.family)).fill_nan(None)
        reasons, reason, value = drop_reasons(project, cell)
        frames.append(
            family.cast({name: pl.Int64 for name in METRICS if METRICS[name].whole}).select(
                pl.lit(number).alias("cell"),
                pl.lit(_inert(cell.strategy)).alias("strategy"),
                pl.lit(_inert(cell.instrument)).alias("instrument"),
                pl.lit(cell.window.from_ms, pl.Int64).alias("from_ms"),
                pl.lit(cell.window.to_ms, pl.Int64).alias("to_ms"),
                *(pl.Series(name, values) for name, values in axes.items()),
                pl.all(),
                pl.Series("dropped_by", reasons, pl.String).gather(reason),
                pl.Series("dropped_value", value, nan_to_null=True),
            )
        )
    pl.concat(frames, how="diagonal_relaxed").write_csv(file)


def _inert(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _selection_report(project: Project, result: CampaignResult, file: BinaryIO) -> None:
    cells = [
        {
            "strategy": cell.strategy,
            "instrument": cell.instrument,
            "window": cell.window,
            "verdict": cell.verdict,
            "summary": cell_sentences(result, cell),
            "selected": cell.selected,
            "stages": cell.stages,
            "leaders": _leaders(project, cell),
        }
        for cell in result.cells
    ]
    file.write(msgspec.json.format(encode({"result": result.id, "cells": cells})) + b"\n")


def _leaders(project: Project, cell: Cell) -> list[dict[str, object]]:
    family = load_table(project, cell.family)
    points = sorted(np.flatnonzero(family["rank"] <= _LEADERS).tolist(), key=family["rank"].item)
    names = ("rank", "score", "survived", "overfit_probability", "deflated_score")
    return [
        {"params": point_params(cell, point), **{name: family[name].item(point) for name in names}}
        for point in points
    ]
