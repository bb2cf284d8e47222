"""Bars on disk: a file of raw little-endian numbers for each column."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from aura.market.bars import VALUES, Columns, bytes_of
from aura.market.catalog import damaged
from aura.storage import open_no_link, replacing

# `added` is the number of the version that brought each row.
TYPES = {"time_ms": "<i8", **dict.fromkeys(VALUES, "<f8"), "end_ms": "<i8", "added": "<u4"}
_GROWTH = 4


def map_columns(folder: Path, names: Iterable[str], rows: int) -> Columns:
    """The first rows of each column, memory-mapped and read-only."""
    columns: Columns = {}
    for name in names:
        if name not in TYPES:
            raise damaged(folder, "its record names an unknown column")
        try:
            columns[name] = np.asarray(np.memmap(folder / name, TYPES[name], "r", shape=(rows,)))
        except ValueError:
            raise damaged(folder / name, f"it holds fewer than {rows:,} bars") from None
    return columns


def write_columns(folder: Path, columns: Columns, after_rows: int = 0) -> None:
    """Write the columns after the rows that are there. The instrument's record commits them."""
    from concurrent.futures import ThreadPoolExecutor

    def write(name: str) -> None:
        path, column = folder / name, columns[name]
        if not after_rows:
            with replacing(path) as draft:
                draft.write(bytes_of(column))
            return
        try:
            with open(path, "r+b", opener=open_no_link) as file:
                file.seek(after_rows * column.itemsize)  # over what a killed append left
                file.write(bytes_of(column))
                file.truncate()
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            error.filename = str(path)
            raise

    try:
        with ThreadPoolExecutor(len(columns)) as pool:
            list(pool.map(write, columns))
    except OSError:
        for name in columns if after_rows else ():
            with suppress(OSError), open(folder / name, "r+b", opener=open_no_link) as file:
                file.truncate(after_rows * columns[name].itemsize)  # for the room that it took
        raise


def take(columns: Columns, rows: "slice | np.typing.NDArray[np.bool_ | np.int64]") -> Columns:
    """The same rows of every column."""
    return {name: column[rows] for name, column in columns.items()}


def join(parts: list[Columns]) -> Columns:
    """Parts with the same columns, end to end."""
    if len(parts) == 1:
        return parts[0]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def join_as_they_come(parts: Iterable[Columns]) -> Columns:
    """As `join`, without holding the parts; of none, nothing. Spare room is never touched."""
    room: Columns = {}
    capacity = count = 0
    for part in parts:
        end = count + len(part["time_ms"])
        if end > capacity:
            capacity, full = end * _GROWTH, room
            room = {name: np.empty(capacity, column.dtype) for name, column in part.items()}
            for name in full:
                room[name][:count] = full[name][:count]
        for name, column in part.items():
            room[name][count:end] = column
        count = end
    return take(room, slice(count))


def in_time_order(columns: Columns) -> Columns:
    """The rows by time. Those of one time keep their order."""
    times = columns["time_ms"]
    if np.all(times[1:] >= times[:-1]):
        return columns
    return take(columns, np.argsort(times, kind="stable"))
