"""A table of cells, wherever it came from, read a chunk at a time."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import polars as pl

from aura.faults import refusal
from aura.market.limits import COLUMNS

SAMPLE_ROWS = 2_000
_FRAME_ROWS = 1_000_000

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
    header = tuple(frame.collect_schema().names())
    COLUMNS.check(len(header), name)
    numbered = frame.select(pl.nth(at).alias(str(at)) for at in range(len(header)))
    numbered = numbered.with_columns(pl.selectors.by_dtype(pl.Categorical).cast(pl.String))
    sample = numbered.head(SAMPLE_ROWS).collect()
    if not sample.height:
        raise refusal("no_rows", "there are no rows of data", where=name)

    def chunks(wanted: Wanted) -> Iterator[pl.DataFrame]:
        start, columns = 0, numbered.select(map(str, wanted))
        while (chunk := columns.slice(start, _FRAME_ROWS).collect()).height:
            yield chunk.with_row_index("line", start + 1)
            start += chunk.height

    return Table(name, header, sample, chunks, row_word="row")
