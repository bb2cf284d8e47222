"""Which known layout, if any, the values of a table without a header bear out."""

import re

import numpy as np

from aura.market.bars import Prices
from aura.market.reading.choices import DecimalMark
from aura.market.reading.names import PRICES
from aura.market.reading.numbers import read_numbers
from aura.market.reading.table import Table
from aura.market.reading.time_columns import Form, TimeColumns, form_of
from aura.market.reading.vendors import LAYOUTS, SPELLINGS, Headerless
from aura.market.spacing import is_newest_first

_FORMS = {
    "time": ("epoch", "datetime", "serial", "date"),
    "epoch": ("epoch",),
    "date": ("date", "serial"),
    "symbol": (None,),
}
_NUMERIC = (*PRICES, "adj_close", "vwap", "volume", "bid", "ask", "price")


def known_layout(table: Table, mark: DecimalMark) -> tuple[Headerless, list[str]] | None:
    """The first layout that fits, and the name that it gives each column."""
    width = table.sample.width
    forms = [form_of(table, column) for column in range(min(width, 12))]
    for layout in LAYOUTS:
        words = layout.columns.split()
        if words[-1] == "...":
            words[-1:] = ["-"] * (width - len(words) + 1)
        if len(words) != width:
            continue
        if all(_holds(table, at, word, forms) for at, word in enumerate(words) if word != "-"):
            values = {
                word: read_numbers(table.sample.to_series(at), mark, multiples=True).to_numpy()
                for at, word in enumerate(words)
                if word in _NUMERIC
            }
            if _borne_out(values):
                return layout, [_name(word) for word in words]
    return None


def runs_on_from_its_closes(times: TimeColumns, open: int, close: int) -> bool:
    """Whether bars open near the close before them. If not, the two may have changed places."""
    sample = times.table.sample
    o, c = (read_numbers(sample.to_series(at), times.mark) for at in (open, close))
    if is_newest_first(times.read(sample, "dmy").drop_nulls().to_numpy()):
        o, c = o.reverse(), c.reverse()
    as_named, swapped = ((a - b.shift()).abs().drop_nulls() for a, b in ((o, c), (c, o)))
    if min(len(as_named), len(swapped)) < 10:
        return True
    return not np.median(as_named) > 2 * np.median(swapped)


def _name(word: str) -> str:
    return "time" if word.endswith(("time", "date", "epoch", "clock")) else word


def _holds(table: Table, column: int, word: str, forms: list[Form | None]) -> bool:
    cells = table.cells(column, 25)
    if word in SPELLINGS:
        return sum(bool(re.fullmatch(SPELLINGS[word], cell)) for cell in cells) * 2 > len(cells)
    if word == "clock":
        fractions = all(re.fullmatch(r"0(?:[.,]\d+)?", cell) for cell in cells)
        digits = all(re.fullmatch(r"\d{1,6}", cell) for cell in cells)
        return forms[column] == "clock" or (_repeats(table, column - 1) and (digits or fractions))
    if word in _FORMS:
        return forms[column] in _FORMS[word]
    return word == "volume" or forms[column] in ("number", "serial", "epoch", "date")


def _repeats(table: Table, column: int) -> bool:
    dates = table.cells(column)
    return len(set(dates)) < len(dates)


def _borne_out(values: dict[str, Prices]) -> bool:
    """Whether the numbers behave as their supposed meanings would."""
    whole = np.logical_and.reduce([np.isfinite(v) for k, v in values.items() if k != "volume"])
    if not whole.any():
        return False
    v = {name: column[whole] for name, column in values.items()}
    with np.errstate(all="ignore"):
        if "open" in v:
            inside = [v[name] for name in ("open", "close", "vwap") if name in v]
            fits = (v["low"] <= np.min(inside, axis=0)) & (np.max(inside, axis=0) <= v["high"])
            adjusted = "adj_close" not in v or _steady(v["adj_close"] / v["close"]) < 1e-3
            return bool(fits.mean() >= 0.9) and adjusted
        if "bid" in v:
            spread = (v["ask"] - v["bid"]) / np.abs(v["ask"])
            return bool(np.mean(spread >= 0) >= 0.9 and np.median(spread) < 0.02)
        if "volume" in v:  # a size jumps about, and is not another price
            apart = np.median(np.abs(v["volume"] / v["price"] - 1)) > 0.3
            return bool(apart) and _steady(v["price"]) < min(0.05, _steady(v["volume"]))
    return True


def _steady(values: Prices) -> float:
    """The typical step from row to row, as a share of the value."""
    return float(np.median(np.abs(values[1:] / values[:-1] - 1))) if len(values) > 1 else np.inf
