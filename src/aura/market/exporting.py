"""Bars out of a project, in forms that import again to the same numbers."""

from pathlib import Path
from typing import BinaryIO

import polars as pl

from aura.faults import refusal
from aura.market.bars import VALUES, Bars
from aura.storage import writing_out

_ROWS = 250_000


def write_csv(bars: Bars, file: BinaryIO) -> None:
    """Write `time_ms,open,high,low,close,volume`, with every digit that a number needs."""
    for at, rows in enumerate(_frame(bars).iter_slices(_ROWS)):
        file.write(rows.write_csv(include_header=at == 0).encode())


def export_file(bars: Bars, path: Path) -> None:
    """Write a Parquet file, or a CSV file where the name says so."""
    is_stream = path.is_relative_to("/dev") or (path.exists() and not path.is_file())
    suffix = path.suffix.lower() or (".csv" if is_stream else ".parquet")
    if suffix not in (".parquet", ".pq", ".csv"):
        raise refusal("unknown_format", "the name must end in .parquet or .csv", where=str(path))
    with writing_out(path) as file:
        if suffix == ".csv":
            write_csv(bars, file)
        else:
            _frame(bars).write_parquet(file)


def _frame(bars: Bars) -> pl.DataFrame:
    return pl.DataFrame({name: getattr(bars, name) for name in ("time_ms", *VALUES)})
