"""What each column of a table means."""

import logging
import re
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from aura.faults import Refusal, refusal, unknown
from aura.market.reading import vendors
from aura.market.reading.choices import Choices, DecimalMark, Stamp
from aura.market.reading.headerless import known_layout, runs_on_from_its_closes
from aura.market.reading.names import PRICES, SIDED, SIDES, Meaning, key_of, meanings
from aura.market.reading.numbers import decimal_mark, is_number, read_number, read_numbers
from aura.market.reading.table import Table
from aura.market.reading.time_columns import TimeColumns, form_of

notices = logging.getLogger("aura")

Kind = Literal["bars", "quotes", "prices"]
Roles = dict[str, list[int]]

NAME_THE_ENCODING = "If the file is not in UTF-8, name its encoding, as in --encoding cp1252."

_SKIPS = ("", "-", "_", "x", "skip", "ignore")
_ROLES = ("date", "time", "close_time", *PRICES, "adj_close", "volume", *SIDES, "price", "symbol")
_TIME_FORMS = ("epoch", "datetime", "serial", "date")


@dataclass(frozen=True)
class Layout:
    """`prices` gives the column of each price by its role, and the volume is a sum of columns.

    "prices" as a kind is one price a row, which may be a trade or a close. A `stamp` of None is
    not settled by the file; `stamp_reason` says what settled it, or who differs.
    """

    table: Table
    kind: Kind
    times: TimeColumns
    prices: dict[str, int]
    volumes: tuple[int, ...]
    symbol: int | None
    mark: DecimalMark
    stamp: Stamp | None
    stamp_reason: str


def find_layout(table: Table, choices: Choices) -> Layout:
    """The layout of a table, by `--columns`, by the names in its header, or by its values."""
    stamp: Stamp | None = "open"
    reason = ""
    if choices.columns:
        table, found = _stated(table, choices.columns)
        if table.header is None and re.fullmatch(vendors.SPELLINGS["compact_time"], _first(table)):
            stamp, reason = None, vendors.LAYOUTS[0].vendors
    elif table.header is not None:
        found = meanings(table.header)
    else:
        everything = range(table.sample.width)
        known = known_layout(table, choices.decimal or _mark_in(table, *everything) or "point")
        if known is None:
            raise _unknown_layout(table, "it has no header, and is in no layout that Aura knows")
        stamp, reason, found = known[0].stamp, known[0].vendors, meanings(known[1])
        notices.info("%s has no header; its columns are read as %s", table.name, ",".join(known[1]))
    roles: Roles = {}
    for _, column, role in sorted((m.rank, at, m.role) for at, m in enumerate(found) if m):
        roles.setdefault(role, []).append(column)
    time, clock, of_close = _time_columns(table, roles)
    for columns in roles.values():
        columns[:] = [column for column in columns if column not in (time, clock)]
    roles = {role: columns for role, columns in roles.items() if columns}
    unnamed = [at for at in range(len(found)) if not found[at] and at not in (time, clock)]
    kind, prices = _price_columns(table, roles, found, [] if choices.columns else unnamed)
    mark = choices.decimal or _decimal_mark(table, time, list(prices.values()))
    if kind != "quotes" and "open" not in prices and not choices.columns:
        _check_no_other_price(table, next(iter(prices.values())), unnamed, mark)
    keys = {key_of(name) for name in table.header or ()}
    for vendor, names in vendors.CLOSE_STAMPED:
        if keys >= set(map(key_of, names)):
            stamp, reason = "close", f"its columns are those of {vendor}"
    if of_close:
        stamp, reason = "close", f"{table.label(time)} says so"
    if stamp is None and any(note.startswith(vendors.OPEN_STAMPED_NOTES) for note in table.notes):
        stamp = "open"
    server = any(keys >= set(map(key_of, names)) for names in vendors.SERVER_CLOCKED)
    times = TimeColumns.of(table, time, clock, mark, server and "timems" not in keys)
    presumed = table.header is None and not choices.columns and "open" in prices
    if presumed and not runs_on_from_its_closes(times, prices["open"], prices["close"]):
        raise _unknown_layout(table, "it has no header, and its close seems to precede its open")
    symbol = roles.get("symbol", [None])[0]
    return Layout(
        table, kind, times, prices, _volume_columns(table, roles, mark), symbol, mark, stamp, reason
    )


def _stated(table: Table, text: str) -> tuple[Table, list[Meaning | None]]:
    """The meanings that `--columns` gives: a role for each column in turn, or role=name pairs."""
    width, header = table.sample.width, table.header or ()
    entries = [entry.strip() for entry in text.split(",")]
    if not any("=" in entry for entry in entries):
        if len(entries) > width:
            problem = f"it names {len(entries)} columns, and {table.name} has {width}"
            raise refusal("bad_columns", problem, where="--columns")
        if "time_ms" in entries:
            table = replace(table, header=(*entries, *[""] * (width - len(entries))))
        found = [None if entry.lower() in _SKIPS else _role(entry) for entry in entries]
        return table, found + [None] * (width - len(entries))
    found = meanings(header) if header else [None] * width
    pairs = [(_role(entry.partition("=")[0]), entry.partition("=")[2].strip()) for entry in entries]
    taken = {meaning.role for meaning, _ in pairs}
    found = [None if meaning and meaning.role in taken else meaning for meaning in found]
    names = [name.casefold() for name in header]
    for meaning, name in pairs:
        if name.casefold() in names:
            found[names.index(name.casefold())] = meaning
        elif re.fullmatch("[0-9]{1,4}", name) and 1 <= int(name) <= width:
            found[int(name) - 1] = meaning
        else:
            known = header or map(str, range(1, width + 1))
            raise Refusal(unknown("column", name, known, where="--columns"))
    return table, found


def _role(word: str) -> Meaning:
    if meaning := meanings([word])[0]:
        return meaning
    raise Refusal(unknown("column role", word, (*_ROLES, "-"), where="--columns"))


def _time_columns(table: Table, roles: Roles) -> tuple[int, int | None, bool]:
    """The column of the time, that of the time of day if it is apart, and whether it is a close."""
    opens, closes = roles.get("time", []), roles.get("close_time", [])
    forms = {column: form_of(table, column) for column in (*opens, *closes)}
    named = [column for column, form in forms.items() if form in _TIME_FORMS]
    if not named:  # a date in text is a date, whatever its column is called
        others = {at: form_of(table, at) for at in range(min(table.sample.width, 20))}
        named = [
            at
            for at, form in others.items()
            if form in ("date", "datetime") and (at == 0 or not _first(table, at).isdigit())
        ][:1]
        # yfinance heads its dates "Price", and names them on a row of their own.
        if others[0] in _TIME_FORMS and {"date", "datetime"} & {*map(key_of, table.notes)}:
            named = [0]
        forms = others | forms
        opens = opens or [at for at, form in others.items() if form == "clock"]
    if not named:
        shown = f": {table.label(opens[0])} holds '{_first(table, opens[0])[:40]}'" if opens else ""
        raise _unknown_layout(table, f"no column holds dates that Aura can read{shown}")
    for column in named:
        if forms[column] in ("date", "serial") or _all_midnight(table, column):
            clocks = [
                at
                for at in (*opens, *closes)
                if at != column and _is_time_of_day(table, at, column, forms[at], forms[column])
            ]
            if clocks:
                return column, clocks[0], clocks[0] in closes

    def preference(column: int) -> tuple[bool, bool, int]:
        rounded = "e" in _first(table, column).lower() and forms[column] == "epoch"
        return rounded, column in closes, _TIME_FORMS.index(forms[column] or "date")

    best = min(named, key=preference)
    for column in opens if forms[best] == "date" else ():
        if forms[column] is None and re.match(r"\d", _first(table, column)):
            problem = (
                f"{table.label(column)} holds '{_first(table, column)[:40]}', not a time of day"
            )
            raise _unknown_layout(table, problem)
    return best, None, best in closes


def _is_time_of_day(table: Table, column: int, date: int, form: object, date_form: object) -> bool:
    # Digits such as 63000 pass for a spreadsheet's day number, but not beside a date.
    beside = form == "serial" and (date_form != "serial" or date < column)
    return bool(table.cells(column, 1)) and (form in ("clock", "number") or beside)


def _all_midnight(table: Table, column: int) -> bool:
    return all(re.search(r"[ T]0?0:00(:00(\.0+)?)?$", cell) for cell in table.cells(column))


def _price_columns(
    table: Table, roles: Roles, found: list[Meaning | None], unnamed: list[int]
) -> tuple[Kind, dict[str, int]]:
    first = {role: columns[0] for role, columns in roles.items()}
    if not first.keys() & {"open", "high", "low"}:
        sides = [side for side in SIDES if all(f"{side}_{price}" in first for price in PRICES)]
        if len(sides) == 2:
            return "bars", {role: first[role] for role in SIDED}
        if sides:
            return "bars", {price: first[f"{sides[0]}_{price}"] for price in PRICES}
        if all(side in first and table.cells(first[side], 1) for side in SIDES):
            return "quotes", {side: first[side] for side in SIDES}
        if lone := [side for side in SIDES if side in first and table.cells(first[side], 1)]:
            roles = {"price": roles[lone[0]]} | roles
            first = {"price": first[lone[0]]} | first
    closing = next((role for role in ("close", "price", "adj_close") if role in first), None)
    if closing is None:
        numeric = [at for at in unnamed if form_of(table, at) and table.header and table.header[at]]
        if len(numeric) == 1 and table.sample.width == 2:  # a series under its own name
            return "prices", {"close": numeric[0]}
        raise _unknown_layout(table, "no column is named as a close, a price, or a bid and an ask")
    if len(roles[closing]) > 1 and found[roles[closing][0]] == found[roles[closing][1]]:
        raise _unknown_layout(table, "several columns hold a close, as with several instruments")
    prices = {"close": first[closing]}
    prices |= {role: first[role] for role in ("open", "high", "low") if role in first}
    if len(prices) not in (1, 4):
        missing = " or ".join(price for price in PRICES if price not in prices)
        raise _unknown_layout(table, f"no column is named as the {missing}")
    if "adj_close" in first and closing != "adj_close" and table.cells(first["adj_close"], 1):
        prices["adj_close"] = first["adj_close"]
    return "prices" if closing == "price" and "open" not in prices else "bars", prices


def _check_no_other_price(table: Table, close: int, unnamed: list[int], mark: DecimalMark) -> None:
    """A lone close beside unknown columns that bound it has a high and a low by other names."""
    closes = read_numbers(table.sample.to_series(close), mark).to_numpy()
    above = below = False
    for column in unnamed:
        if table.cells(column, 1):
            gap = read_numbers(table.sample.to_series(column), mark).to_numpy() - closes
            near = np.abs(gap) <= 0.2 * np.abs(closes)
            above |= np.mean(near & (gap >= 0)) > 0.9
            below |= np.mean(near & (gap <= 0)) > 0.9
    if above and below:
        raise _unknown_layout(
            table, "some columns hold prices, under names that Aura does not know"
        )


def _volume_columns(table: Table, roles: Roles, mark: DecimalMark) -> tuple[int, ...]:
    """The first volume that is filled in: a broker's real volume is often all zeros."""
    singles = (*roles.get("volume", ()), *roles.get("tick_volume", ()))
    options: list[tuple[int, ...]] = [(column,) for column in singles]
    if "up_volume" in roles and "down_volume" in roles:
        options.append((roles["up_volume"][0], roles["down_volume"][0]))
    for columns in options:
        values = read_numbers(table.sample.to_series(columns[0]), mark, multiples=True)
        if (values != 0).sum() * 2 > len(values):
            return columns
    return options[0] if options else ()


def _decimal_mark(table: Table, time: int, prices: list[int]) -> DecimalMark:
    closes = table.cells(prices[0], 100)
    if closes and all(re.fullmatch(r"\d{1,3}'\d{3}", cell) for cell in closes):
        raise refusal(
            "ambiguous_decimal",
            f"the apostrophe in {closes[0]} may mark thousands, or the 32nds of a bond",
            where=table.name,
            fix="--decimal point reads it as thousands. Export 32nds as decimals.",
        )
    others = [at for at in range(min(table.sample.width, 30)) if at not in prices]
    dated = form_of(table, time) in ("date", "datetime")
    if mark := _mark_in(table, *prices) or _mark_in(
        table, *(at for at in others if at != time or not dated)
    ):
        return mark
    # Every price is whole, or is like 1.234 or 1,234. A point is taken as it stands, unless the
    # file shows all the signs of a locale that groups thousands with it.
    continental = table.separator in (";", "\t") and re.match(r"\d\d?\.\d", _first(table, time))
    marked = (cell for at in prices for cell in table.cells(at) if re.search(r"\d[.,]\d", cell))
    cell = next((cell for cell in marked if ("," in cell or continental) and is_number(cell)), None)
    if cell is None:
        return "point"
    as_point, as_comma = (read_number(cell, "point"), read_number(cell, "comma"))
    raise refusal(
        "ambiguous_decimal",
        f"no cell shows whether '{cell}' has decimals or thousands",
        where=table.name,
        fix=f"--decimal point reads it as {as_point}; --decimal comma reads it as {as_comma}.",
    )


def _mark_in(table: Table, *columns: int) -> DecimalMark | None:
    text = [at for at in columns if not table.sample.dtypes[at].is_numeric()]
    return decimal_mark(cell for at in text for cell in table.cells(at))


def _first(table: Table, column: int = 0) -> str:
    return "".join(table.cells(column, 1))


def _unknown_layout(table: Table, problem: str) -> Refusal:
    columns = range(min(table.sample.width, 12))
    shown = table.header[:12] if table.header else [_first(table, at) for at in columns]
    garbled = f"\n  {NAME_THE_ENCODING}" if "\ufffd" in "".join((problem, *shown)) else ""
    return refusal(
        "unknown_layout",
        f"{problem}. Its {'columns are' if table.header else 'first row is'}: "
        + " | ".join(cell[:30] for cell in shown),
        where=table.name,
        fix="Say what each column holds, as in --columns time,open,high,low,close,volume, with - "
        f"for one to leave out.\n  The roles are {', '.join(_ROLES)}.{garbled}",
    )
