"""The table of an xlsx, xls or ods workbook."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import polars as pl

from aura.faults import Refusal, refusal
from aura.market import limits
from aura.market.reading.decoders import Decoders
from aura.market.reading.delimited import Opener, text_table
from aura.market.reading.open_document import ods_sheets
from aura.market.reading.table import Table

_BLOCK_BYTES = 1 << 22
_CELL_PLACE = re.compile(rb"""\sr=["']([A-Za-z]{1,9})([0-9]{1,12})["']""")


def workbook_table(name: str, whole: Path | bytes, decoders: Decoders) -> Table:
    """The one sheet that holds a table, read as the text that a spreadsheet would save."""
    tables = []
    data = whole if isinstance(whole, bytes) else whole.read_bytes()
    for sheet, text in decoders.run(name, _sheets, name, data):
        try:
            tables.append(text_table(f"{name} > {sheet}", _in_memory(text), "utf-8"))
        except Refusal as refused:
            if refused.faults[0].code != "no_rows":
                raise
    if not tables:
        raise refusal("no_rows", "no sheet has rows of data", where=name)
    if len(tables) > 1:
        sheets = ", ".join(table.name.removeprefix(f"{name} > ") for table in tables)
        fix = "Save the sheet that you want as a file of its own."
        raise refusal("several_sheets", f"several sheets hold data: {sheets}", where=name, fix=fix)
    return replace(tables[0], row_word="row", separator="")


def check_extent(name: str, sheet: Opener) -> None:
    """A sheet is loaded as a full rectangle, so one stray far cell could take all memory."""
    rows = columns = 0
    with sheet() as file:
        block = b""
        while more := file.read(_BLOCK_BYTES):
            block = block[-40:] + more
            places = _CELL_PLACE.findall(block)
            rows = max([rows, *map(int, {row for _, row in places})])
            columns = max([columns, *map(_column_number, {letters for letters, _ in places})])
            limits.SHEET_CELLS.check(rows * columns, name)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**at for at, letter in enumerate(letters.upper()[::-1]))


def _sheets(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    if archive and "content.xml" in archive.namelist():
        return ods_sheets(name, archive.open("content.xml"))
    return _excel_sheets(name, data)


def _excel_sheets(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    import fastexcel

    book = fastexcel.read_excel(data)
    for sheet in book.sheet_names:
        shown, exact = (
            book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes=kind)
            for kind in ("string", "float")
        )
        limits.COLUMNS.check(shown.width, name)
        limits.SHEET_CELLS.check(shown.width * shown.height, name)
        yield sheet, _sheet_text(shown.to_polars(), exact.to_polars())


def _sheet_text(shown: pl.DataFrame, exact: pl.DataFrame) -> bytes:
    columns = []
    for text, number in zip(shown, exact, strict=True):
        rounded = (text.cast(pl.Float64, strict=False) != number).fill_null(False)
        cells = number.cast(pl.String).zip_with(rounded, text).str.replace_all(r"\s", " ")
        columns.append(cells.str.replace(r"^1899-12-3[01] ", ""))  # a time of day with no date
    return pl.DataFrame(columns).write_csv(include_header=False, separator="\t").encode()


def _in_memory(data: bytes) -> Opener:
    return lambda: io.BytesIO(data)
