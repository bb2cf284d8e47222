"""The one shape of every tabular result: it converts to a frame, and displays in a notebook."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from html import escape
from itertools import accumulate
from shutil import get_terminal_size
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aura.documents.layout import counted
from aura.faults import Refusal, refusal, unknown

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl


_MOST_SHOWN = 60
_WIDTH = 160  # where there is no terminal to ask


class Table:
    """Named columns of one length. An undefined figure is NaN in an array, and null elsewhere."""

    def __init__(
        self, columns: Mapping[str, ArrayLike], caption: str = "", shown: int = 10
    ) -> None:
        self.columns: dict[str, NDArray[Any]] = {n: np.asarray(c) for n, c in columns.items()}
        self.caption = caption
        self._shown = shown

    @staticmethod
    def of_rows(
        names: Iterable[str], rows: Sequence[Mapping[str, Any]], caption: str = ""
    ) -> "Table":
        """A table of these columns. A value that a row lacks is undefined."""
        return Table({name: _column([row.get(name) for row in rows]) for name in names}, caption)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self.columns:
            raise Refusal(unknown("column", str(name), self.columns))
        return self.columns[name]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """Each row, as plain Python values. Times are in UTC."""
        for at in range(len(self)):
            yield {name: _plain(column.item(at)) for name, column in self.columns.items()}

    def head(self, count: int = 5) -> "Table":
        """The first rows."""
        return self.take(slice(count))

    def take(self, rows: slice | NDArray[Any], caption: str | None = None) -> "Table":
        """The rows that a slice, indices or a mask choose."""
        columns = {name: column[rows] for name, column in self.columns.items()}
        # Rows that were asked for by number are all shown, within reason.
        taken = Table(columns, self.caption if caption is None else caption)
        taken._shown = len(taken) if len(taken) <= _MOST_SHOWN else self._shown
        return taken

    def select(self, *names: str) -> "Table":
        """These columns alone."""
        return Table({name: self[name] for name in names}, self.caption, self._shown)

    def to_polars(self) -> "pl.DataFrame":
        import polars as pl

        frame = pl.DataFrame(self.columns, nan_to_null=True)
        return frame.with_columns(pl.col(pl.Datetime).dt.replace_time_zone("UTC"))

    def to_pandas(self) -> "pd.DataFrame":
        try:
            import pandas as pd
        except ImportError:
            raise refusal(
                "no_pandas", "pandas is not installed", fix="pip install pandas"
            ) from None
        return pd.DataFrame(
            {
                name: pd.DatetimeIndex(column, tz="UTC") if column.dtype.kind == "M" else column
                for name, column in self.columns.items()
            }
        )

    def __repr__(self) -> str:
        cells = [list(self.columns), *self._shown_rows()]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        room = get_terminal_size((_WIDTH, 0)).columns + 2
        fit = max(sum(used <= room for used in accumulate(width + 2 for width in widths)), 1)
        lines = ["  ".join(map(str.rjust, row[:fit], widths)) for row in cells]
        if fit < len(widths):
            lines.append(f"and the columns: {', '.join(cells[0][fit:])}")
        return "\n".join(filter(None, [self.caption, *lines, self._remainder()]))

    def _repr_html_(self) -> str:
        def row(tag: str, cells: Iterable[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        body = "".join(row("td", cells) for cells in self._shown_rows())
        table = f"<table><thead>{row('th', self.columns)}</thead><tbody>{body}</tbody></table>"
        return paragraph(self.caption) + table + paragraph(self._remainder())

    def _shown_rows(self) -> list[list[str]]:
        return [list(map(_text, row.values())) for row in self.head(self._shown)]

    def _remainder(self) -> str:
        hidden = len(self) - self._shown
        return f"and {counted(hidden, 'more row')}" if hidden > 0 else ""


def paragraph(text: str) -> str:
    """Text as HTML, or nothing for none."""
    # The classes stop a notebook from typesetting what lies between two dollar signs.
    return text and f'<p class="tex2jax_ignore mathjax_ignore">{escape(text)}</p>'


def times(ms: ArrayLike) -> NDArray[np.datetime64]:
    """UTC milliseconds as a column of times."""
    return np.asarray(ms, np.int64).astype("datetime64[ms]")


def _column(values: list[Any]) -> NDArray[Any]:
    return np.array([np.nan if value is None else value for value in values])


def _plain(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.replace(tzinfo=UTC)
    return None if value != value else value


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}".removesuffix(":00")
    if isinstance(value, float):
        return f"{value:.6g}"
    return "-" if value is None else str(value)
