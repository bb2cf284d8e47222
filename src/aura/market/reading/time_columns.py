"""How a table writes its times: as text, as numbers since some epoch, or in a typed column."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import polars as pl

from aura.faults import refusal
from aura.market.reading.choices import DateOrder, DecimalMark
from aura.market.reading.dates import (
    Spelled,
    is_clock,
    match_date,
    read_clocks,
    read_dates,
    unordered_parts,
)
from aura.market.reading.names import key_of
from aura.market.reading.numbers import is_number, read_number, read_numbers
from aura.market.reading.stated_zones import zone_after_time, zone_in_name, zone_in_notes
from aura.market.reading.table import Table
from aura.market.sizes import DAY, EARLIEST_MS, HOUR, LATEST_MS, MINUTE, SECOND
from aura.market.zones import UTC, Zone, parse_zone

Form = Literal["epoch", "datetime", "serial", "date", "clock", "number"]

_JUDGED = 25
_SERIAL_DAYS = (3_000, 80_000)  # the years 1908 to 2119, as spreadsheets count days
_SERIAL_OF_1970 = 25_569
# Epoch times are in seconds below the first of these, then in milli-, micro- and nanoseconds.
_MAGNITUDES = (10**11, 10**14, 10**17)
_UNIT_NAMES = {"timems": 1, "timestampms": 1, "timemsc": 1}


def form_of(table: Table, column: int) -> Form | None:
    """The form of most of a column's first cells. A "number" is one that is no time by itself."""
    dtype = table.sample.dtypes[column]
    if dtype.is_temporal():
        forms: dict[object, Form] = {pl.Datetime: "datetime", pl.Date: "date", pl.Time: "clock"}
        return forms.get(dtype.base_type(), "clock")
    counts = Counter(map(_form_of_cell, table.cells(column, _JUDGED)))
    if counts["datetime"] and counts["date"]:  # midnight may be left out
        counts["datetime"] += counts.pop("date")
    if counts[None] * 2 <= counts.total():
        del counts[None]
    form = counts.most_common(1)[0][0] if counts.total() else None
    return "epoch" if form and is_milliseconds(table, column) and form != "datetime" else form


def is_milliseconds(table: Table, column: int) -> bool:
    """Whether a column's name gives its unit."""
    return table.header is not None and key_of(table.header[column]) in _UNIT_NAMES


def _form_of_cell(cell: str) -> Form | None:
    if is_clock(cell):
        return "clock"
    whole = re.sub(r"(?<=^\d{8})[.,]0+$", "", cell)
    match = match_date(whole)
    if match and (not whole.isdigit() or _is_calendar(match)):
        return "datetime" if match.groupdict().get("H") else "date"
    if not is_number(cell):
        return None
    size = abs(read_number(cell, "point") or read_number(cell, "comma") or 0)
    if _SERIAL_DAYS[0] <= size < _SERIAL_DAYS[1] and not cell.startswith("0"):
        return "serial"
    return "epoch" if 10**8 <= size < 10**19 else "number"


def _is_calendar(match: re.Match[str]) -> bool:
    # Ten digits that start with 18 or 19 are more likely epoch seconds than a date and an hour.
    first_year = 1990 if len(match.string) == 10 else 1800
    year, month, day = (int(match[part]) for part in "Ymd")
    return first_year <= year < 2200 and 1 <= month <= 12 and 1 <= day <= 31


@dataclass(frozen=True)
class TimeColumns:
    """The column of the times, and perhaps a second with the time of day.

    `zone` is the clock on which `read` gives them, where the file states one. With `by_row`, each
    row has an offset of its own, and that clock is UTC.
    """

    table: Table
    column: int
    form: Form
    clock: int | None
    zone: Zone | None
    by_row: bool
    mark: DecimalMark

    @classmethod
    def of(
        cls, table: Table, column: int, clock: int | None, mark: DecimalMark, server_clock: bool
    ) -> "TimeColumns":
        """Work out the form and the zone from the first rows."""
        form, dtype = form_of(table, column), table.sample.dtypes[column]
        assert form is not None
        zone, by_row = None, False
        if isinstance(dtype, pl.Datetime) and dtype.time_zone:
            zone = parse_zone(dtype.time_zone, table.name)
        elif form == "epoch":
            _check_digits(table, column)
            zone = None if server_clock else UTC
        else:
            zone, by_row = _zone_after_times(table, column if clock is None else clock)
        names = [table.header[at] for at in (column, clock) if table.header and at is not None]
        zone = zone or zone_in_name(" ".join(names)) or zone_in_notes(table.notes)
        return cls(table, column, form, clock, zone, by_row, mark)

    @cached_property
    def unordered(self) -> bool:
        """Whether the dates are like 01/02/2024, where the day may come first or second."""
        cells = self.table.sample.to_series(self.column)
        return cells.dtype == pl.String and unordered_parts(cells).height > 0

    @property
    def wanted(self) -> dict[int, type[pl.DataType]]:
        """The columns to read, each in the type that is quickest where it works."""
        dtype = pl.Int64 if self.form == "epoch" else pl.String
        if "." in "".join(self.table.cells(self.column, 1)):
            dtype = pl.String
        return {self.column: dtype} | ({} if self.clock is None else {self.clock: pl.String})

    def read(self, chunk: pl.DataFrame, order: DateOrder) -> pl.Series:
        """Milliseconds on the file's clock, and null where a row's time cannot be read."""
        wall, zones = self._moments(chunk[str(self.column)], order)
        if self.clock is not None:
            of_day, zones = self._times_of_day(chunk[str(self.clock)])
            wall = _where(wall % DAY == 0, wall) + of_day
        if self.by_row:
            wall = wall - _offsets(zones, len(wall))
        elif zones is not None:  # a row may not state another zone than the rest
            clear = {text: zone_after_time(text) for text in zones.drop_nulls().unique()}
            other = [text for text, zone in clear.items() if zone and zone != self.zone]
            if self.zone or not _unclear(self.table, self.column):
                wall = _where(~zones.is_in(other).fill_null(False), wall)
        return _where(wall.is_between(EARLIEST_MS, LATEST_MS - 1), wall)

    def _moments(self, cells: pl.Series, order: DateOrder) -> Spelled:
        if isinstance(cells.dtype, pl.Datetime):
            return Spelled(cells.dt.replace_time_zone(None).dt.epoch("ms"), None)
        if cells.dtype == pl.Date:
            return Spelled(cells.dt.epoch("ms"), None)
        if self.form == "epoch":
            return Spelled(self._from_epoch(cells), None)
        if self.form == "serial":
            days = read_numbers(cells, self.mark)
            days = _where(days.is_between(*_SERIAL_DAYS), days)
            return Spelled(_from_days(days) - _SERIAL_OF_1970 * DAY, None)
        text = cells.cast(pl.String)
        if re.fullmatch(r"\d{8}[.,]0+", "".join(self.table.cells(self.column, 1))):
            text = text.str.replace(r"[.,]0+\s*$", "")
        if not self.unordered:
            return read_dates(text, None)
        # Among dates like 13/01/2024, one like 2024-12-01 is what a spreadsheet of another locale
        # made of 12/01/2024.
        converted = text.str.contains(r"^\s*[0-9]{4}-[0-9]{2}-(?:0[1-9]|1[0-2])")
        return read_dates(_where(~converted.fill_null(False), text), order)

    def _from_epoch(self, cells: pl.Series) -> pl.Series:
        whole = cells.cast(pl.Int64, strict=False)
        exact = not cells.dtype.is_float() and whole.count() == cells.count()
        numbers = whole if exact else read_numbers(cells, self.mark)
        sizes = read_numbers(self.table.sample.to_series(self.column), self.mark).drop_nulls().abs()
        smallest, typical = np.quantile(sizes, [0.1, 0.5]) if len(sizes) else (0, 0)
        value = pl.col("value")
        seconds = value * 1000 if exact else (value * 1000).round()
        units = [seconds, value, value // 10**3, value // 10**6]
        if is_milliseconds(self.table, self.column):
            wall = value
        elif typical >= _MAGNITUDES[0] and smallest < 3 * _MAGNITUDES[0]:
            wall = units[np.searchsorted(_MAGNITUDES, typical, "right")]  # it reaches back to 1970
        else:  # vendors change the unit within a history
            wall = units[-1]
            for unit, below in reversed(list(zip(units, _MAGNITUDES, strict=False))):
                wall = pl.when(value.abs() < below).then(unit).otherwise(wall)
            wall = pl.when((value >= 10**8) | bool(smallest < 3 * 10**8)).then(wall)
        return numbers.to_frame("value").select(wall.cast(pl.Int64, strict=False)).to_series()

    def _times_of_day(self, cells: pl.Series) -> Spelled:
        assert self.clock is not None
        if cells.dtype in (pl.Time, pl.Duration):
            as_span = cells.cast(pl.Duration("ns")).dt.total_milliseconds()
            return Spelled(as_span, None)
        if form_of(self.table, self.clock) == "clock":
            return read_clocks(cells.cast(pl.String))
        first = read_numbers(self.table.sample.to_series(self.clock), self.mark)
        numbers = read_numbers(cells, self.mark)
        if (first % 1 != 0).any():
            return Spelled(_from_days(_where(numbers.is_between(0, 1), numbers)), None)
        # Digits alone, perhaps without their leading zeros: 930 is 09:30, and so is 93000.
        longest = max(len(re.split(r"[.,]", cell)[0]) for cell in self.table.cells(self.clock))
        width = 2 if longest <= 2 else 4 if longest <= 4 else 6 if longest <= 6 else 9
        fits = _where(numbers.is_between(0, 10**width - 1) & (numbers % 1 == 0), numbers)
        digits = fits.cast(pl.Int64).cast(pl.String).str.zfill(width).str.pad_end(6, "0")
        return read_clocks(digits)


def _zone_after_times(table: Table, column: int) -> tuple[Zone | None, bool]:
    zones = {zone_after_time(text) for text in _suffixes(table, column)}
    if zones and all(zone and not zone.key for zone in zones):
        return UTC, True
    return (zones.pop() if len(zones) == 1 else None), False


def _suffixes(table: Table, column: int) -> list[str]:
    cells = table.sample.to_series(column)
    if cells.dtype != pl.String:
        return []
    clocks = form_of(table, column) == "clock"
    zones = (read_clocks(cells) if clocks else read_dates(cells, "dmy")).zone
    if zones is None and not clocks:
        zones = read_dates(cells.head(_JUDGED), "mdy").zone
    return [] if zones is None else zones.drop_nulls().unique().to_list()


def _unclear(table: Table, column: int) -> bool:
    return any(zone_after_time(text) is None for text in _suffixes(table, column))


def _offsets(zones: pl.Series | None, rows: int) -> pl.Series:
    if zones is None:
        return pl.repeat(None, rows, dtype=pl.Int64, eager=True)
    found = {text: zone_after_time(text) for text in zones.drop_nulls().unique()}
    shifts = {text: zone.shift_ms for text, zone in found.items() if zone and not zone.key}
    return zones.replace_strict(shifts, default=None, return_dtype=pl.Int64).cast(pl.Int64)


def _from_days(days: pl.Series) -> pl.Series:
    """Milliseconds, at the roundest times that the written decimals of a day could stand for."""
    known = days.drop_nulls().to_numpy()
    decimals = next((n for n in range(10) if np.all(np.abs(known.round(n) - known) < 1e-11)), 10)
    error = max(DAY / 2 / 10**decimals, 0.5) * 1.001
    for unit in (HOUR, 15 * MINUTE, 5 * MINUTE, MINUTE, SECOND):
        if np.all(np.abs((known * DAY / unit).round() * unit - known * DAY) <= error):
            return (days * DAY / unit).round().cast(pl.Int64) * unit
    return (days * DAY).round().cast(pl.Int64)


def _check_digits(table: Table, column: int) -> None:
    cells = table.cells(column, _JUDGED)
    if all(re.fullmatch(r"\d(?:[.,]\d{1,5})?[eE]\+?\d+", cell) for cell in cells):
        raise refusal(
            "rounded_times",
            f"a spreadsheet has rounded the times in {table.label(column)} to '{cells[0]}'",
            where=table.name,
            fix="Import the vendor's own file, or save it with that column formatted as a number.",
        )


def _where(keep: pl.Series, values: pl.Series) -> pl.Series:
    return values if keep.all() else pl.select(pl.when(keep).then(values)).to_series()
