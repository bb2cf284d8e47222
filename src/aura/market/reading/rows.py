"""A table's rows as numbers. Each row is read, left out with a note, or refused by its line."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl

from aura.faults import Fault, Refusal, refusal, unknown
from aura.market.bars import Columns
from aura.market.columns import take
from aura.market.reading.choices import DateOrder
from aura.market.reading.dates import match_date
from aura.market.reading.layout import NAME_THE_ENCODING, Layout
from aura.market.reading.names import PRICES, key_of
from aura.market.reading.numbers import is_blank, read_numbers
from aura.market.reading.repairs import RepairLog, refuse_rows

Mask = np.typing.NDArray[np.bool_]

_SUMMARY = re.compile(
    r"(?i)\b(totals?|totale|sum|summe|gesamt|average|avg|mean|median|count|min|max|итого)\b|合計|合计"
)
_NO_VOLUME = -1  # as Interactive Brokers writes it
_MEND = "Mend or delete such lines. Nothing was stored."


class RowReader:
    """Reads one table. `symbols` gathers the instruments that its rows name."""

    def __init__(self, layout: Layout, order: DateOrder, symbol: str | None, log: RepairLog):
        self.layout, self.table, self.order, self.log = layout, layout.table, order, log
        self.symbol = symbol
        self.symbols: set[str] = set()
        self._footer: list[tuple[int, Fault]] = []  # prose, unless a row of data follows it
        if symbol is not None and layout.symbol is None:
            problem = f"{self.table.name} has no column of symbols"
            raise refusal("no_symbol_column", problem, where="--symbol")

    def __iter__(self) -> Iterator[Columns]:
        """Chunks with `line`, `time_ms` on the file's clock, `volume` and each price.

        A price that a row leaves blank, where it may, is NaN.
        """
        layout = self.layout
        number = pl.Float64 if layout.mark == "point" else pl.String
        wanted = layout.times.wanted | dict.fromkeys(
            (*layout.prices.values(), *layout.volumes), number
        )
        if layout.symbol is not None:
            wanted[layout.symbol] = pl.String
        wanted.setdefault(0, pl.String)
        for chunk in _one_ahead(self.table.chunks(wanted)):
            rows = self._read(chunk)
            if len(rows["line"]):
                yield rows
        self.log.note("not_data", self.table.name, np.array([line for line, _ in self._footer]))

    def _read(self, chunk: pl.DataFrame) -> Columns:
        layout = self.layout
        times = layout.times.read(chunk, self.order)
        if layout.times.form in ("epoch", "serial") and layout.symbol != 0:
            times = _without_totals(times, chunk["0"])
        numbers = {
            column: read_numbers(
                chunk[str(column)], layout.mark, multiples=column in layout.volumes
            ).to_numpy()
            for column in (*layout.prices.values(), *layout.volumes)
        }
        rows: Columns = {
            "line": chunk["line"].to_numpy(),
            "time_ms": times.fill_null(0).to_numpy(),
            **{role: numbers[column] for role, column in layout.prices.items()},
        }
        keep = self._of_the_symbol(chunk, times)
        clean = all(np.isfinite(column).all() for column in numbers.values())
        if not clean or times.has_nulls() or "cells" in chunk or self._footer:
            keep = self._sift(chunk, times.is_not_null().to_numpy(), numbers, keep)
            numbers |= {at: np.nan_to_num(numbers[at]) for at in layout.volumes}
        volumes = [numbers[column] for column in layout.volumes] or [np.zeros(chunk.height)]
        volume = sum(volumes[1:], volumes[0])
        rows["volume"] = np.where(volume == _NO_VOLUME, 0, volume) if volume.min() < 0 else volume
        return rows if keep.all() else take(rows, keep)

    def _of_the_symbol(self, chunk: pl.DataFrame, times: pl.Series) -> Mask:
        if self.layout.symbol is None:
            return np.ones(chunk.height, bool)
        symbols = chunk[str(self.layout.symbol)].cast(pl.String)
        written = symbols.filter(times.is_not_null()).drop_nulls().unique()
        self.symbols |= {symbol.strip() for symbol in written} - {""}
        if self.symbol is None:
            return np.ones(chunk.height, bool)
        others = [one for one in written if key_of(one) != key_of(self.symbol)]
        return ~symbols.is_in(others).fill_null(False).to_numpy()

    def _sift(
        self, chunk: pl.DataFrame, timed: Mask, numbers: dict[int, np.ndarray], keep: Mask
    ) -> Mask:
        """The rows of data. Refuse if any row is neither that, nor empty, nor plainly prose."""
        layout, lines = self.layout, chunk["line"].to_numpy()
        blank = {at: is_blank(chunk[str(at)]).to_numpy() for at in (*numbers, layout.times.column)}
        bad = {at: ~np.isfinite(numbers[at]) & ~blank[at] for at in numbers}
        prices = layout.prices
        priceless = np.logical_and.reduce([blank[at] for at in prices.values()])
        if layout.kind != "quotes":  # a quote may leave out the side that did not move
            body = [blank[prices[role]] for role in ("open", "high", "low") if role in prices]
            close_only = np.logical_and.reduce(body) if body else np.zeros(len(lines), bool)
            for role, at in prices.items():
                excused = priceless | (close_only & (role in ("open", "high", "low")))
                bad[at] |= blank[at] & ~excused
        ragged = self._ragged(chunk, numbers)
        wrong = keep & timed & ~priceless & (ragged | np.logical_or.reduce(list(bad.values())))
        data = timed & ~priceless
        unpriced = ~np.logical_or.reduce([np.isfinite(numbers[at]) for at in prices.values()])
        untimed = keep & ~timed & ~(priceless & blank[layout.times.column])

        def fault_of(row: int) -> Fault:
            culprits = [at for at in bad if bad[at][row] and timed[row]]
            culprit = min(culprits, key=lambda at: blank[at][row], default=None)
            return self._fault(chunk, row, culprit, bool(ragged[row] and not unpriced[row]))

        last = np.flatnonzero(data)[-1] if data.any() else -1
        if last >= 0 and self._footer:
            raise Refusal(self._footer[0][1])
        repeats, suspects = [], np.flatnonzero(untimed)
        for at, row in enumerate(suspects.tolist()):
            cells = [str(cell).strip() for cell in chunk.drop("line").row(row) if cell is not None]
            if unpriced[row] and self._repeats_the_top(cells):
                repeats.append(lines[row])
            elif row > last and (unpriced[row] or _SUMMARY.search(" ".join(cells))):
                self._footer.append((lines[row], fault_of(row)))
            else:
                wrong[suspects[at:]] |= ~unpriced[suspects[at:]]
                wrong[row] = True
                break
        refuse_rows(np.flatnonzero(wrong), fault_of)
        self.log.note("not_data", self.table.name, np.array(repeats))
        self.log.note("no_prices", self.table.name, lines[keep & timed & priceless])
        return np.asarray(keep & data)

    def _ragged(self, chunk: pl.DataFrame, numbers: dict[int, np.ndarray]) -> Mask:
        """The rows whose cells may have slid into the wrong columns, or been cut short."""
        if "cells" not in chunk:
            return np.zeros(chunk.height, bool)
        ragged = chunk["cells"].is_not_null().to_numpy()
        if "open" not in self.layout.prices:
            return ragged
        # Stooq ends a row early where it has no volume. Prices that fit together have not slid.
        o, h, lo, c = (numbers[self.layout.prices[name]] for name in PRICES)
        short = (chunk["cells"] < self.table.sample.width).fill_null(False).to_numpy()
        excused = short & (lo <= np.minimum(o, c)) & (np.maximum(o, c) <= h)
        excused[-1] &= short[-2:].all()  # a download that stopped in the middle of a line
        return np.asarray(ragged & ~excused)

    def _repeats_the_top(self, cells: list[str]) -> bool:
        """Whether a row is a comment, or a header or a title again, as where files were joined."""
        text = " ".join(filter(None, cells))
        again = set(cells) - {""} <= set(self.table.header or ())
        return again or text in self.table.notes or text.startswith("# ")

    def _fault(self, chunk: pl.DataFrame, row: int, column: int | None, ragged: bool) -> Fault:
        table, times = self.table, self.layout.times
        where = table.at(chunk["line"][row])
        if ragged:
            problem = (
                f"the row has {chunk['cells'][row]} cells, and {table.sample.width} are expected"
            )
            return Fault("ragged_row", problem, where, fix=_MEND)
        columns = list(times.wanted) if column is None else [column]
        cell = " ".join(str(chunk[str(at)][row] or "").strip() for at in columns).strip()
        label, kind = table.label(columns[0]), "time" if column is None else "number"
        if not cell:
            return Fault("unreadable_cell", f"{label} is empty", where, fix=_MEND)
        shown = "".join(letter if letter.isprintable() else "?" for letter in cell[:60])
        fix = _MEND
        if "\ufffd" in cell:
            fix = NAME_THE_ENCODING
        elif column is None and match_date(cell):
            fix = (
                "Such a date does not exist, or is written unlike the others, as when a "
                f"spreadsheet has taken days for months. {_MEND}"
            )
        elif column is not None and re.fullmatch(r"-?[\d.,]+", cell):
            fix = f"The other numbers have a decimal {self.layout.mark} (see --decimal). {_MEND}"
        return Fault("unreadable_cell", f"'{shown}' in {label} is not a {kind}", where, fix=fix)


def _one_ahead(chunks: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """The same chunks, each parsed on another thread while the one before is in use."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, chunks, None)
        while (chunk := coming.result()) is not None:
            coming = pool.submit(next, chunks, None)
            yield chunk


def _without_totals(times: pl.Series, labels: pl.Series) -> pl.Series:
    """A sum of times that are numbers may pass for a time, but its row has a label."""
    if labels.dtype != pl.String:
        return times
    last = range(max(0, len(labels) - 10), len(labels))
    totals = [row for row in last if _SUMMARY.fullmatch((labels[row] or "").strip(" :"))]
    return times.clone().scatter(totals, None) if totals else times


def check_symbols(symbols: set[str], chosen: str | None) -> None:
    """Refuse to splice several instruments into one, or to pick one that is not there."""
    names = sorted(symbols)
    if chosen is not None and key_of(chosen) not in map(key_of, names):
        raise Refusal(unknown("symbol", chosen, names, where="--symbol"))
    if chosen is None and len(set(map(key_of, names))) > 1:
        shown = ", ".join(name[:30] for name in names[:8]) + (", ..." if len(names) > 8 else "")
        raise refusal(
            "several_symbols",
            f"the rows are of {len(names):,} symbols: {shown}",
            fix=f"Choose one, as in --symbol {names[0][:30]}. For one series over several "
            "contracts, leave the symbol out with --columns.",
        )
