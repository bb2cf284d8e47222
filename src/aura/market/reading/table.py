"""A table of cells, wherever it came from, read a chunk at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import polars as pl

from aura.faults import refusal
from aura.market.limits import COLUMNS
from aura.market.sizes import DAY

SAMPLE_ROWS = 2_000
_FRAME_ROWS = 1_000_000
_MOST_DAYS = 90_000_000  # from 1970; Polars' calendar ends a little later

Wanted = Mapping[int, type[pl.DataType]]


@dataclass(frozen=True)
class Table:
    """`sample` holds the first rows, and `notes` the text above them, other than the header.

    Columns are named "0", "1" and so on. `chunks` yields the wanted columns in the wanted types,
    or all columns as they are written, with each row's `line`. Where some row has a wrong number
    of cells, a column `cells` gives the number for those rows.
    """

    name: str
    header: tuple[str, ...] | None
    sample: pl.DataFrame
    chunks: Callable[[Wanted], Iterator[pl.DataFrame]]
    notes: tuple[str, ...] = ()
    separator: str = ""
    row_word: str = "line"

    def cells(self, column: int, most: int = SAMPLE_ROWS) -> list[str]:
        """The first cells of a column that are not empty, as text."""
        series = self.sample.to_series(column)
        if series.dtype.is_nested() or series.dtype in (pl.Object, pl.Binary, pl.Duration):
            return []
        text = series.drop_nulls().head(most).cast(pl.String).str.strip_chars()
        return [cell for cell in text if cell]

    def label(self, column: int) -> str:
        """A column as a message names it."""
        named = self.header and self.header[column]
        return f"column '{named[:40]}'" if named else f"column {column + 1}"

    def at(self, line: int) -> str:
        """A row as a message names it."""
        return f"{self.name}, {self.row_word} {line}"


def frame_table(name: str, frame: pl.LazyFrame) -> Table:
    """The table of a dataframe, whose columns have types already."""
    return Table(name, *frame_top(name, frame), partial(frame_chunks, frame), row_word="row")


def frame_top(name: str, frame: pl.LazyFrame) -> tuple[tuple[str, ...], pl.DataFrame]:
    """The header and the sample of a dataframe's table."""
    header = tuple(frame.collect_schema().names())
    COLUMNS.check(len(header), name)
    sample = _numbered(frame, range(len(header))).head(SAMPLE_ROWS).collect()
    if not sample.height:
        raise refusal("no_rows", "there are no rows of data", where=name)
    return header, sample


def frame_chunks(frame: pl.LazyFrame, wanted: Iterable[int]) -> Iterator[pl.DataFrame]:
    start, columns = 0, _numbered(frame, wanted)
    while (chunk := columns.slice(start, _FRAME_ROWS).collect()).height:
        yield chunk.with_row_index("line", start + 1)
        start += chunk.height


def _numbered(frame: pl.LazyFrame, columns: Iterable[int]) -> pl.LazyFrame:
    numbered = frame.select(pl.nth(at).alias(str(at)) for at in columns)
    kinds = numbered.collect_schema().items()
    return numbered.select(_printable(pl.col(name), kind).alias(name) for name, kind in kinds)


def _printable(column: pl.Expr, kind: pl.DataType) -> pl.Expr:
    """A time that no calendar holds counts as empty: Polars panics when it prints one."""
    if kind == pl.Categorical:
        return column.cast(pl.String)
    if kind == pl.Time:
        return pl.when(column.to_physical().is_between(0, DAY * 10**6 - 1)).then(column)
    if kind == pl.Date:
        return pl.when(column.to_physical().is_between(-_MOST_DAYS, _MOST_DAYS)).then(column)
    if isinstance(kind, pl.Datetime) and kind.time_unit != "ns":
        most = _MOST_DAYS * DAY * (1 if kind.time_unit == "ms" else 1000)
        return pl.when(column.to_physical().is_between(-most, most)).then(column)
    return column
