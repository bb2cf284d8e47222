"""The table of a Parquet file."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from aura.market.reading.decoders import Decoders
from aura.market.reading.table import Table, Wanted, frame_chunks, frame_top

_ROWS_SENT = 1 << 16  # few enough for their copies to stay in cache


def parquet_table(name: str, whole: Path | bytes, decoders: Decoders) -> Table:
    def chunks(wanted: Wanted) -> Iterator[pl.DataFrame]:
        return decoders.run(name, _chunks, whole, list(wanted))

    [(header, sample)] = decoders.run(name, _top, name, whole)
    return Table(name, header, sample, chunks, row_word="row")


def _top(name: str, whole: Path | bytes) -> Iterator[tuple[tuple[str, ...], pl.DataFrame]]:
    yield frame_top(name, _scan(whole))


def _chunks(whole: Path | bytes, wanted: list[int]) -> Iterator[pl.DataFrame]:
    for chunk in frame_chunks(_scan(whole), wanted):
        yield from chunk.iter_slices(_ROWS_SENT)


def _scan(whole: Path | bytes) -> pl.LazyFrame:
    return pl.scan_parquet(whole, glob=False, hive_partitioning=False)
