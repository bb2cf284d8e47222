"""Dates and times written as text.

One set of patterns defines every spelling. Where many cells are spelled alike, a strptime format is
derived from the pattern, because that is many times quicker.
"""

import re
from typing import NamedTuple

import polars as pl

from aura.market.reading.choices import DateOrder
from aura.market.sizes import DAY, EARLIEST_MS, HOUR, LATEST_MS, MINUTE, SECOND

_MONTH_WORDS = (
    "jan january januar jän janv janvier ene enero gen gennaio janeiro januari sty янв",
    "feb february februar févr fév fevr février febrero febbraio fev fevereiro februari lut фев",
    "mar march mär märz mrz mars marzo março mrt maart мар",
    "apr april avr avril abr abril aprile kwi апр",
    "may mai mayo mag maggio maio mei maj май мая",
    "jun june juni juin junio giu giugno junho cze июн",
    "jul july juli juil juillet julio lug luglio julho lip июл",
    "aug august août aout ago agosto augustus augusti sie авг",
    "sep sept september septembre septiembre set settembre setembro wrz сен",
    "oct october okt oktober octobre octubre ott ottobre out outubro paź окт",
    "nov november novembre noviembre novembro lis ноя",
    "dec december dez dezember déc décembre dic diciembre dicembre dezembro gru дек",
)
_MONTHS = {word: at + 1 for at, words in enumerate(_MONTH_WORDS) for word in words.split()}

_Y, _SEP = "(?P<Y>[0-9]{4})", r"(?:[-/]|\. ?| )"
_M, _D = "(?P<m>[0-9]{1,2})", "(?P<d>[0-9]{1,2})"
_YEAR = "(?P<Y>[0-9]{4}|[0-9]{2})"
_NAME = rf"(?P<name>{'|'.join(sorted(_MONTHS, key=len, reverse=True))})\.?"
_NTH = f"{_D}(?:st|nd|rd|th)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
# `a` and `b` are the day and the month, in an order that the file must settle.
_UNORDERED = rf"(?P<a>[0-9]{{1,2}}){_SEP}(?P<b>[0-9]{{1,2}}){_SEP}{_YEAR}\.?"
_DATES = (
    rf"{_Y}{_SEP}{_M}{_SEP}{_D}\.?",
    f"{_Y}(?P<m>[0-9]{{2}})(?P<d>[0-9]{{2}})",
    _UNORDERED,
    f"{_NTH}(?:{_SEP}| de )?{_NAME}(?:,? |[-/]| de )?{_YEAR}",
    f"{_NAME}[-/ ]{_NTH}(?:, ?|[-/ ]){_YEAR}",
    f"{_Y}{_SEP}{_NAME}{_SEP}{_D}",
    f"{_Y} ?[年년] ?{_M} ?[月월] ?{_D} ?[日일]",
)
_MONTHS_ALONE = (f"{_Y}[-/]{_M}", f"{_NAME}[- ]{_Y}")
_HALF = r"(?P<half>[ap])\.? ?m\.?"
_CLOCKS = (
    r"(?:,? +|[t_-]| - )(?P<H>[0-9]{1,2})[:.](?P<M>[0-9]{2})"
    rf"(?:[:.](?P<S>[0-9]{{2}})(?:[.,:](?P<f>[0-9]{{1,9}}))?)?(?:\s?{_HALF})?",
    "(?: +|[t_-])?(?P<H>[0-9]{2})(?P<M>[0-9]{2})(?:(?P<S>[0-9]{2})(?:[. ]?(?P<f>[0-9]{3,9}))?)?",
    f" +(?P<H>[0-9]{{1,2}})[- ]?{_HALF}",
)
_ZONE = (
    r"(?: ?(?P<zone>z|(?:utc|gmt)? ?[-+][0-9]{1,2}(?::?[0-9]{2})?|[a-z]{2,5}|[a-z]+/[a-z_/+-]+)"
    r"(?: ?\([a-z ]+\)|\[[a-z_/]+\]| utc)?)?"
)
_PATTERNS = (
    *(f"(?i)^{_WEEKDAY}{date}{clock}{_ZONE}$" for date in _DATES for clock in _CLOCKS[:1]),
    *(f"(?i)^{_WEEKDAY}{date}$" for date in (*_DATES, *_MONTHS_ALONE)),
    *(f"(?i)^{date}{clock}{_ZONE}$" for date in _DATES[:3] for clock in _CLOCKS[1:]),
    f"^{_DATES[1]}(?P<H>[01][0-9]|2[0-3])$",
)
_ANY_DATE = "1970-01-01 "
_QUICK_FORMATS = 8
_LONGEST = 80
_FEW = 50


class Spelled(NamedTuple):
    """Wall times in milliseconds, null where unreadable, and the zone written after each."""

    wall: pl.Series
    zone: pl.Series | None


def match_date(cell: str) -> re.Match[str] | None:
    """The parts of a cell that is spelled like a date, with or without a time of day."""
    if not 6 <= len(cell) <= _LONGEST or not re.search(r"[0-9]{2}", cell):
        return None
    return next(filter(None, (re.match(pattern, cell) for pattern in _PATTERNS)), None)


def is_clock(cell: str) -> bool:
    """Whether a cell is a time of day alone, such as 9:30 or 09:30:00 PM."""
    return ":" in cell and match_date(_ANY_DATE + cell) is not None


def read_clocks(cells: pl.Series) -> Spelled:
    """Times of day, as milliseconds since midnight."""
    return read_dates(_ANY_DATE + cells.str.strip_chars(), None)


def unordered_parts(cells: pl.Series) -> pl.DataFrame:
    """The numbers a, b and Y of each distinct date, such as 01/02/2024, whose order is open."""
    dates = cells.str.extract(rf"(?i)^\s*{_WEEKDAY}({_UNORDERED})").unique(maintain_order=True)
    parts = dates.drop_nulls().str.extract_groups(_UNORDERED).struct.unnest()
    return parts.cast(pl.Int64)


def read_dates(cells: pl.Series, order: DateOrder | None) -> Spelled:
    """Read each cell by its own spelling. With no order, a date that needs one is unreadable."""
    wall = pl.repeat(None, len(cells), dtype=pl.Int64, eager=True)
    zone: pl.Series | None = None
    left = cells
    rows: pl.Series | None = None
    for attempt in range(_QUICK_FORMATS + 1):
        quick = _quick(left, order) if attempt < _QUICK_FORMATS else None
        found = quick or _by_patterns(left, order)
        wall = found.wall if rows is None else wall.scatter(rows, found.wall)
        if found.zone is not None:
            zone = (
                pl.repeat(None, len(cells), dtype=pl.String, eager=True) if zone is None else zone
            )
            zone = found.zone if rows is None else zone.scatter(rows, found.zone)
        if quick is None or wall.null_count() == cells.null_count():
            break
        rows = (wall.is_null() & cells.is_not_null()).arg_true()
        left = cells.gather(rows).str.strip_chars()
    return Spelled(wall, zone)


def _quick(cells: pl.Series, order: DateOrder | None) -> Spelled | None:
    """The cells that are spelled just like the first, or None where strptime has no such format."""
    model = cells.drop_nulls().first()
    match = match_date(model) if isinstance(model, str) else None
    if not match or not (form := _format_of(match, order)):
        return None
    cell = pl.col("cell")
    wall = cell.str.to_datetime(form, time_unit="ms", strict=False, cache=False).cast(pl.Int64)
    alike = cell.str.len_bytes() == len(match.string.encode())
    found = cells.to_frame("cell").lazy().select(wall=wall, alike=alike)
    good = pl.col("alike") & pl.col("wall").is_between(EARLIEST_MS, LATEST_MS - 1)
    times = found.select(pl.when(good).then("wall")).collect().to_series()
    if times.null_count() == len(times):
        return None
    written = match.groupdict().get("zone")
    zones = pl.select(pl.when(times.is_not_null()).then(pl.lit(written))) if written else None
    return Spelled(times, None if zones is None else zones.to_series())


def _format_of(match: re.Match[str], order: DateOrder | None) -> str | None:
    parts = {name: text for name, text in match.groupdict().items() if text and name != "zone"}
    if parts.keys() & {"name", "half"} or len(parts["Y"]) < 4 or not parts.keys() & {"d", "a"}:
        return None
    if len(parts.get("f", "...")) not in (3, 6, 9) or ("H" in parts) != ("M" in parts):
        return None
    if "a" in parts and order not in ("dmy", "mdy"):
        return None
    directives = {"f": f"{len(parts.get('f', ''))}f"}
    directives |= {"a": "d", "b": "m"} if order == "dmy" else {"a": "m", "b": "d"}
    form = match.string
    for name in sorted(parts, key=match.start, reverse=True):
        form = f"{form[: match.start(name)]}%{directives.get(name, name)}{form[match.end(name) :]}"
    return re.sub(r"\.%([369])f", r"%.\1f", form)


def _by_patterns(cells: pl.Series, order: DateOrder | None) -> Spelled:
    text = cells.str.normalize("NFKC").str.strip_chars()
    wall = pl.repeat(None, len(cells), dtype=pl.Int64, eager=True)
    zone = pl.repeat(None, len(cells), dtype=pl.String, eager=True)
    rows = text.str.contains("[0-9]{2}").arg_true()
    # The patterns of the first cells go first: they are likely to be all that is needed.
    matches = filter(None, map(match_date, text.gather(rows.head(_FEW))))
    likely = dict.fromkeys(match.re.pattern for match in matches)
    for pattern in likely | dict.fromkeys(_PATTERNS if len(rows) > _FEW else ()):
        if not len(rows):
            break
        parts = text.gather(rows).str.extract_groups(pattern).struct.unnest()
        wall.scatter(rows, parts.select(_wall_of(parts.columns, order)).to_series())
        if "zone" in parts:
            zone.scatter(rows, parts["zone"])
        rows = rows.filter(parts["Y"].is_null())
    return Spelled(wall, zone if zone.count() else None)


def _wall_of(groups: list[str], order: DateOrder | None) -> pl.Expr:
    def number(name: str, missing: int = 0) -> pl.Expr:
        return pl.col(name).cast(pl.Int64).fill_null(missing) if name in groups else pl.lit(missing)

    year, month, day = pl.col("Y").cast(pl.Int64), number("m"), number("d", 1)
    short = pl.col("Y").str.len_bytes() == 2
    if "name" in groups:
        month = pl.col("name").str.to_lowercase().replace_strict(_MONTHS, default=None)
    elif "a" in groups and order:
        a, b = number("a"), number("b")
        year, month, day = {"dmy": (year, b, a), "mdy": (year, a, b), "ymd": (a, b, year)}[order]
    year = pl.when(short).then((year + 31) % 100 + 1969).otherwise(year)
    date = pl.format("{}-{}-{}", year, month, day).str.to_date("%Y-%m-%d", strict=False)
    hour, minute, second = number("H"), number("M"), number("S")
    if "half" in groups:
        afternoon = 12 * (pl.col("half").str.to_lowercase() == "p")
        on_dial = pl.when(hour <= 12).then(hour % 12 + afternoon)
        hour = pl.when(pl.col("half").is_null()).then(hour).otherwise(on_dial)
    clock = hour.cast(pl.Int64) * HOUR + minute * MINUTE + second * SECOND
    if "f" in groups:
        clock += pl.col("f").str.pad_end(3, "0").str.head(3).cast(pl.Int64).fill_null(0)
    wall = date.cast(pl.Int64) * DAY + clock
    valid = (minute < 60) & (second < 60) & (clock <= DAY)
    return pl.when(valid & wall.is_between(EARLIEST_MS, LATEST_MS - 1)).then(wall)
