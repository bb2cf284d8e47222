"""Numbers as vendors and spreadsheets write them."""

import re
from collections.abc import Iterable

import polars as pl

from aura.market.reading.choices import DecimalMark
from aura.market.reading.vendors import CURRENCIES

BLANKS = ("", "-", "--", "—", ".", "null", "none", "nan", "na", "n/a", "#n/a", "<na>", "nat", "\\n")

_CODES = "|".join(sorted(CURRENCIES.split(), key=len, reverse=True))
_CURRENCY = rf"(?:[A-Z]{{0,2}}[$€£¥₹₩₽₺₪฿₿]|(?:{_CODES})\.?)"
# The last is what a no-break space becomes when a legacy code page is read as UTF-8.
_SPACES = " '’\u00a0\u202f\ufffd"
_MULTIPLES = {"k": 3, "tsd": 3, "m": 6, "mio": 6, "b": 9, "mrd": 9, "md": 9, "t": 12}
_NUMBER = re.compile(
    rf"[-+−(]? ?{_CURRENCY}?\s?[-+−(]?(?P<digits>[.,]?\d(?:[\d.,{_SPACES}]*\d)?)\.?"
    rf"(?:[eE][-+]?\d+)?\s?(?:{_CURRENCY}|%|(?i:{'|'.join(_MULTIPLES)})\.?)?\)?"
)


def _written_with(decimal: str, group: str) -> str:
    """The pattern of a number's digits. Groups are of three, or of two as in India."""
    mark = f"[{group}{_SPACES}]"
    whole = rf"[1-9][0-9]{{0,2}}(?:{mark}[0-9]{{2,3}})*{mark}[0-9]{{3}}|[0-9]+"
    return rf"(?:(?:{whole})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)"


_DIGITS = {"point": _written_with(".", ","), "comma": _written_with(",", ".")}


def is_number(cell: str) -> bool:
    """Whether a cell is a number in some locale."""
    return len(cell) < 80 and _NUMBER.fullmatch(cell) is not None


def decimal_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The decimal mark of most cells that can be read only one way. 1,234 can be read both."""
    point, comma = (re.compile(pattern).fullmatch for pattern in _DIGITS.values())
    lead = 0
    for cell in cells:
        if len(cell) < 80 and (match := _NUMBER.fullmatch(cell)):
            lead += bool(point(match["digits"])) - bool(comma(match["digits"]))
            if abs(lead) > 50:
                break
    return None if lead == 0 else "point" if lead > 0 else "comma"


def is_blank(cells: pl.Series) -> pl.Series:
    """Which cells say that there is no value."""
    if cells.dtype == pl.String:
        return cells.str.strip_chars().str.to_lowercase().is_in(BLANKS).fill_null(True)
    return cells.is_nan().fill_null(True) if cells.dtype.is_float() else cells.is_null()


def read_number(cell: str, mark: DecimalMark) -> float | None:
    """One cell as a number."""
    if mark == "point" and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", cell):
        return float(cell)
    number: float | None = read_numbers(pl.Series([cell]), mark).item()
    return number


def read_numbers(cells: pl.Series, mark: DecimalMark, *, multiples: bool = False) -> pl.Series:
    """Floats, null where a cell is no number. With `multiples`, 1.5M is a million and a half."""
    if cells.dtype.is_numeric():
        return cells.cast(pl.Float64)
    cells = cells.cast(pl.String)
    if mark == "point" and (plain := cells.cast(pl.Float64, strict=False)).count() == cells.count():
        return plain
    text = (
        cells.str.normalize("NFKC")
        .str.replace_all("[−–]", "-")
        .str.strip_chars()
        .str.replace(rf"^([-+(]?)\s*{_CURRENCY}\s*|\s*{_CURRENCY}(\)?)$", "${1}${2}")
        .str.replace(r"^\(([^-+]*)\)$", "-${1}")
    )
    if multiples:
        text = text.str.to_lowercase()
        for word, power in _MULTIPLES.items():
            text = text.str.replace(rf"\s*{word}\.?$", f"e{power}")
    return (
        text.str.extract(rf"^[-+]?{_DIGITS[mark]}(?:[eE][-+]?[0-9]+)?$", 0)
        .str.replace_all(f"[{',' if mark == 'point' else '.'}{_SPACES}]", "")
        .str.replace(",", ".", literal=True)
        .cast(pl.Float64, strict=False)
    )
