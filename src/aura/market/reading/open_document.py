"""The sheets of an ods workbook, as tab-separated text.

The library that reads the other workbooks drops this format's times of day, and spends gigabytes
on one stray far cell.
"""

import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from aura.market import limits

_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("office", "table", "text")
)
_TIME_OF_DAY = re.compile(r"PT(\d\d?)H(\d\d)M(\d\d(?:\.\d+)?)S")


def ods_sheets(name: str, content: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    """Each sheet's name and text, from a workbook's `content.xml`."""
    rows: list[tuple[list[str], int]] = []  # each with the times that it is repeated
    for _, element in iterparse(content):
        if element.tag == f"{_TABLE}table-row":
            rows.append((_cells(name, element), _repeats(element, "rows")))
            element.clear()
        elif element.tag == f"{_TABLE}table":
            yield element.get(f"{_TABLE}name", ""), _sheet_text(name, rows)
            rows = []


def _sheet_text(name: str, rows: list[tuple[list[str], int]]) -> bytes:
    while rows and not rows[-1][0]:  # a sheet is padded to a million rows
        rows.pop()
    width = max((len(cells) for cells, _ in rows), default=0)
    limits.SHEET_CELLS.check(width * sum(repeats for _, repeats in rows), name)
    size = sum(sum(map(len, cells)) * repeats for cells, repeats in rows)
    limits.WORKBOOK_BYTES.check(size, name)
    padded = ((cells + [""] * (width - len(cells)), repeats) for cells, repeats in rows)
    return "".join(("\t".join(cells) + "\n") * repeats for cells, repeats in padded).encode()


def _cells(name: str, row: Element) -> list[str]:
    """Up to the last that is not empty."""
    cells: list[str] = []
    column = 0
    for cell in row:
        repeats = _repeats(cell, "columns")
        if text := _value(cell):
            limits.COLUMNS.check(column + repeats, name)
            cells += [""] * (column - len(cells)) + [text] * repeats
        column += repeats
    return cells


def _repeats(element: Element, of: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{of}-repeated", 1)))


def _value(cell: Element) -> str:
    """What a cell holds, and not what its format shows of that."""
    if clock := _TIME_OF_DAY.fullmatch(cell.get(f"{_OFFICE}time-value", "")):
        return f"{clock[1]:0>2}:{clock[2]}:{clock[3]}"
    text = cell.get(f"{_OFFICE}value") or cell.get(f"{_OFFICE}date-value")
    if text is None:
        for space in cell.iter(f"{_TEXT}s"):
            space.text = " "
        text = " ".join("".join(part.itertext()) for part in cell.findall(f"{_TEXT}p"))
    text = " ".join(text.split())
    return '"{}"'.format(text.replace('"', '""')) if '"' in text else text
