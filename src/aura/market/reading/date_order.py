"""Whether 01/02/2024 is in January or in February, and in which century 30-Dec-27 lies."""

import logging
import time
from collections.abc import Sequence
from typing import Literal

import numpy as np
import polars as pl

from aura.documents.layout import time_text
from aura.faults import Fault, refusal
from aura.market.reading.choices import DateOrder
from aura.market.reading.dates import match_date, read_dates, unordered_parts
from aura.market.reading.time_columns import TimeColumns
from aura.market.sizes import DAY
from aura.market.spacing import month_of, month_start
from aura.market.zones import Times

notices = logging.getLogger("aura")

_HALF_CENTURY = 50 * 365 * DAY
_CENTURY_MONTHS = 1200


def date_orders(files: Sequence[TimeColumns], flag: DateOrder | None) -> list[DateOrder | None]:
    """Each file's order: by its own rows, else the flag, else the files with the same header."""
    evidence = [_evidence(times, flag) for times in files]
    shown: dict[object, set[DateOrder]] = {}
    for times, order in zip(files, evidence, strict=True):
        if order and order != "any":
            shown.setdefault(_kind(times), set()).add(order)
    orders: list[DateOrder | None] = []
    for times, order in zip(files, evidence, strict=True):
        if order is None:
            alike = shown.get(_kind(times), set())
            usable = flag if flag != "ymd" or has_short_years(times) else None
            order = usable or (min(alike) if len(alike) == 1 else None)
        elif flag and order not in (flag, "any"):
            name = times.table.name
            notices.warning("%s: its dates can only be %s, so --date-order is unused", name, order)
        orders.append("dmy" if order == "any" else order)
    return orders


def order_question(times: TimeColumns) -> Fault:
    """The fault that asks for the order, showing the span of the dates under each."""
    cells = times.table.sample.to_series(times.column)
    short = has_short_years(times)
    readings = []
    for order in ("dmy", "mdy", "ymd")[: 2 + short]:
        wall = read_dates(cells, order).wall.drop_nulls()  # type: ignore[arg-type]
        if len(wall):
            first, last = (time_text(wall[at])[:10] for at in (0, -1))
            readings.append(f"--date-order {order} reads the first rows as {first} to {last}")
    return Fault(
        "ambiguous_date_order",
        f"no row shows the order of day and month in dates like '{cells.drop_nulls()[0].strip()}'",
        times.table.name,
        fix=";\n  ".join(readings) + ".",
    )


def has_short_years(times: TimeColumns) -> bool:
    """Whether the years are written with two digits."""
    matches = filter(None, map(match_date, times.table.cells(times.column, 5)))
    return times.form != "epoch" and any(len(match["Y"]) == 2 for match in matches)


def in_their_centuries(wall: Times, name: str) -> Times:
    """Times with two-digit years, read as 1969 to 2068, once the run of the rows is heeded."""
    jumps = np.flatnonzero(np.abs(np.diff(wall)) > _HALF_CENTURY)
    if len(jumps) == 1:
        cut = jumps[0] + 1
        early = slice(cut) if wall[cut] < wall[cut - 1] else slice(cut, None)
        months = month_of(wall[early])
        wall = wall.copy()
        wall[early] += month_start(months - _CENTURY_MONTHS) - month_start(months)
    if wall.max() > time.time() * 1000 + 7 * DAY:
        raise refusal(
            "ambiguous_century",
            f"its years have two digits, and would reach {time_text(wall.max())[:10]}",
            where=name,
            fix="Save the dates with four-digit years.",
        )
    return wall


def _evidence(times: TimeColumns, flag: DateOrder | None) -> DateOrder | Literal["any"] | None:
    """The order that the rows show, or "any" where it makes no difference."""
    if not times.unordered:
        return "any"
    short, differ = has_short_years(times), False
    if short and flag == "ymd":
        return flag
    for chunk in times.table.chunks({times.column: pl.String}):
        parts = unordered_parts(chunk[str(times.column)].cast(pl.String))
        if short and _years_first(parts):
            return "ymd" if (parts["a"] > 31).any() else None
        day_first, month_first = (parts["a"] > 12).sum(), (parts["b"] > 12).sum()
        if day_first or month_first:
            return "dmy" if day_first > month_first else "mdy"
        differ |= (parts["a"] != parts["b"]).any()
    return None if differ else "any"


def _years_first(parts: pl.DataFrame) -> bool:
    """Whether dates like 21/04/30 may have their day last: years do not change with each row."""
    changes = {name: (parts[name].diff() != 0).sum() for name in parts.columns}
    possible = (parts["b"] <= 12).all() and parts["Y"].is_between(1, 31).all()
    return possible and changes["Y"] > changes["a"] and changes["Y"] >= changes["b"]


def _kind(times: TimeColumns) -> object:
    return times.table.header, times.table.sample.width, times.table.separator, times.form
