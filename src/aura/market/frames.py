"""Bars from a pandas or Polars dataframe, by the same rules as from a file."""

from typing import Any

import polars as pl

from aura.faults import refusal
from aura.market.bars import Bars
from aura.market.importing import announce
from aura.market.reading.assembly import Reading, read_tables
from aura.market.reading.choices import Choices
from aura.market.reading.table import frame_table


def bars_from_frame(frame: Any, tz: str | None = None, **choices: Any) -> Bars:
    """The bars in a frame. The keywords are the flags of `aura data import`, as in `Choices`."""
    return read_frame(frame, Choices(tz=tz, **choices)).bars


def read_frame(frame: Any, choices: Choices) -> Reading:
    """The bars in a frame, with the repairs made and the median spread of any quotes."""
    if not isinstance(frame, pl.DataFrame | pl.LazyFrame):
        frame = _from_pandas(frame)
    reading = read_tables([frame_table("the frame", frame.lazy())], choices)
    announce(reading.repairs)
    return reading


def _from_pandas(frame: Any) -> pl.DataFrame:
    """Column by column through NumPy, so that pyarrow is not needed. The index is a column too."""
    if hasattr(frame, "to_frame") and hasattr(frame, "iloc"):
        frame = frame.to_frame(frame.name or "close")
    if not hasattr(frame, "iloc"):
        problem = f"a pandas or Polars dataframe is needed, not {type(frame).__name__}"
        raise refusal("not_a_frame", problem)
    index = frame.index
    levels = [index.get_level_values(at).to_series() for at in range(index.nlevels)]
    named = [(level.name or "index", level) for level in levels]
    named += [(name, frame.iloc[:, at]) for at, name in enumerate(frame.columns)]
    columns: dict[str, pl.Series] = {}
    for name, column in named:
        label = " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)
        while label in columns:
            label += " "
        columns[label] = _series(column)
    return pl.DataFrame(columns)


def _series(column: Any) -> pl.Series:
    if str(column.dtype).startswith("period"):
        column = column.dt.start_time
    if column.dtype.kind == "M" and hasattr(column.dtype, "tz"):
        instants = pl.Series(column.dt.tz_convert(None).to_numpy("datetime64[ms]"))
        zone = getattr(column.dt.tz, "key", None) or getattr(column.dt.tz, "zone", "UTC")
        return instants.dt.replace_time_zone("UTC").dt.convert_time_zone(zone)
    if column.dtype.kind in "Mm":
        return pl.Series(column.to_numpy(f"{column.dtype.kind}8[ms]"))
    if column.dtype.kind in "iu" and not column.hasnans:
        return pl.Series(column.to_numpy("int64"))
    if column.dtype.kind in "iuf":
        return pl.Series(column.to_numpy("float64", na_value=float("nan")), nan_to_null=True)
    cells = zip(column, column.isna(), strict=True)
    return pl.Series([None if absent else str(cell) for cell, absent in cells], dtype=pl.String)
