"""Where the table lies in the first lines of a text file, and what separates its cells."""

import csv
import re
from collections import Counter
from typing import NamedTuple

from aura.faults import refusal
from aura.market.limits import COLUMNS
from aura.market.reading.dates import is_clock, match_date
from aura.market.reading.names import meanings
from aura.market.reading.numbers import is_number

# In order of trust: a comma or a space may be part of a number or a date.
SEPARATORS = ("\t", ";", "|", ",", " ")
_LINES = 200
_JUDGED_CELLS = 30


class Outline(NamedTuple):
    """`first` counts the lines above the data. A row has from `least` to `width` cells."""

    separator: str
    header: tuple[str, ...] | None
    notes: tuple[str, ...]
    first: int
    least: int
    width: int


def find_outline(name: str, lines: list[str]) -> Outline:
    """The outline of a file, from its first lines."""
    lines = lines[:_LINES]
    if not any(line.strip() for line in lines):
        raise refusal("no_rows", "the file is empty", where=name)
    if any("\0" in line for line in lines):
        fix = "Aura reads CSV and other delimited text, Parquet and workbooks, packed or not."
        raise refusal("not_a_table", "the file is not text", where=name, fix=fix)
    if re.match(r"\s*(\{|\[\s*[\[{]|\[\s*$|<[?!]|<html)", "\n".join(lines[:2]), re.IGNORECASE):
        fix = "Export the bars as CSV, or read them into a dataframe in Python."
        raise refusal("not_a_table", "this is JSON or markup, not a table", where=name, fix=fix)
    separator, rows, counts = _split(lines)
    usual = _commonest([count for count in counts if count >= 2] or [1])
    named = _header_row(rows, counts, usual)
    if named is None:
        first = next((at for at, n in enumerate(counts) if n >= max(2, usual - 2)), None)
    else:
        first = next((at for at in range(named + 1, len(rows)) if counts[at]), None)
    if first is None:
        fix = "Aura needs rows with a time and prices, in separate cells."
        raise refusal("no_rows", "there are no rows of data", where=name, fix=fix)
    numbered = _counting(len(rows[first]))
    if named is None and rows[first] in (numbered, ["", *numbered[:-1]]):
        first += 1  # pandas numbers the columns that have no names
    body = [row for row, count in zip(rows[first:], counts[first:], strict=True) if count]
    if not body:
        raise refusal("no_rows", "there are no rows of data", where=name)
    width = _commonest([_filled(row) for row in body])
    if named is None:
        above = [at for at in range(first) if not counts[at] and _filled(rows[at]) >= width]
        named = above[-1] if above else None
    least, header = width, None
    if named is not None:
        names = rows[named][: max(width, _filled(rows[named]))]
        if separator == " " and width == len(names) + 1 and any(map(is_clock, body[0][1:2])):
            names.insert(1, "time")
        elif width == len(names) + 1 and not _names_a_time(names) and match_date(body[0][0]):
            names.insert(0, "date")  # R writes no name above its row names
        header, width = tuple(names), len(names)
    COLUMNS.check(width, name)
    notes = [" ".join(filter(None, rows[at])) for at in range(first) if at != named]
    return Outline(separator, header, tuple(filter(None, notes)), first, min(least, width), width)


def _split(lines: list[str]) -> tuple[str, list[list[str]], list[int]]:
    """The separator, each line's cells, and how many of them are numbers or times."""
    tried = []
    for separator in SEPARATORS:
        if not any(separator in line for line in lines):
            continue
        rows = [_cells(line, separator) for line in lines]
        counts = [sum(map(_is_value, row[:_JUDGED_CELLS])) for row in rows]
        if separator == " ":  # a sentence may have a few numbers in it
            counts = [
                n if n * 2 > len(row[:_JUDGED_CELLS]) else 0
                for n, row in zip(counts, rows, strict=True)
            ]
        score = sum(count >= 2 for count in counts)
        tried.append((score, separator, rows, counts))
        if score * 2 > sum(map(any, rows)):
            return separator, rows, counts
    if not tried:
        return ",", [[line] for line in lines], [0] * len(lines)
    # A space splits titles and dates too, so it must do far better than the others.
    return max(tried, key=lambda one: one[0] / (4 if one[1] == " " else 1))[1:]


def _header_row(rows: list[list[str]], counts: list[int], usual: int) -> int | None:
    """The row above the data that names the most kinds of column, if any names two."""
    best, most = None, 1
    for at, row in enumerate(rows):
        if counts[at] >= max(2, usual) and best is not None:
            break
        if counts[at] * 2 < len(row):
            kinds = len({meaning.role for meaning in meanings(row[: COLUMNS.most]) if meaning})
            if kinds > most and sum(count >= max(2, usual) for count in counts[:at]) < 3:
                best, most = at, kinds
    return best


def _names_a_time(names: list[str]) -> bool:
    return not names[0] or any(meaning and meaning.role == "time" for meaning in meanings(names))


def _cells(line: str, separator: str) -> list[str]:
    try:
        text = line.strip() if separator == " " else line
        row = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return [line]
    return [cell.strip() for cell in row]


def _is_value(cell: str) -> bool:
    return is_number(cell) or match_date(cell) is not None or is_clock(cell)


def _filled(row: list[str]) -> int:
    return max((at + 1 for at, cell in enumerate(row) if cell), default=0)


def _commonest(numbers: list[int]) -> int:
    return Counter(numbers).most_common(1)[0][0]


def _counting(count: int) -> list[str]:
    return [str(number) for number in range(count)]
