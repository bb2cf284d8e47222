"""The index of the run log: where each id lies, and columns of figures to rank by.

It is derived data. Each part remembers how far into the log it has read, and catches up when it
is next used, so an append pays only for its own ids, whatever the size of the log.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

import msgspec

from aura.canonical import digest
from aura.line_ids import KEY_DIGITS, key_of, last_listed, list_keys
from aura.project import Project
from aura.registry.run_log import Block, blocks, line_at, log_path
from aura.storage import append_lines_locked, locked

T = TypeVar("T")

_SCHEMA = """
PRAGMA cache_size = -65536;
CREATE TABLE IF NOT EXISTS seen (size, modified_ns, seal);
CREATE TABLE IF NOT EXISTS progress (part PRIMARY KEY, stop) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS ids (key, offset, PRIMARY KEY (key, offset)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS chunks (part, stop, data, PRIMARY KEY (part, stop));
"""
_SEAL_BYTES = 4096
_KEYS_A_STATEMENT = 200_000


class RunIndex:
    """The index of one log. Get one through `with_index`, which holds the log's lock."""

    def __init__(self, database: sqlite3.Connection, log: Path) -> None:
        self._database = database
        self._log = log
        database.executescript(_SCHEMA)
        self._forget_if_rewritten()

    def absent(self, lines: list[bytes]) -> dict[bytes, int]:
        """Those of these records that the log does not hold, in order, each with its key."""
        self._catch_up_ids()
        fresh = dict(zip(lines, map(key_of, lines), strict=True))
        known = "SELECT offset FROM ids WHERE key IN (SELECT value FROM json_each(?))"
        rows = self._database.execute(known, [_json(list(fresh.values()))])
        for line in self._lines(offset for (offset,) in rows):
            fresh.pop(line, None)
        return fresh

    def append(self, lines: list[bytes]) -> None:
        """Append to the log those of these records that it does not hold."""
        fresh = self.absent(lines)
        unlisted = self._unlisted()
        if fresh:
            self._append(fresh)
        with suppress(OSError):  # the records are safe, and the next append lists them
            list_keys(self._log, [*unlisted, *fresh.values()])

    def _unlisted(self) -> list[int]:
        """The keys of the records after the last that is listed: a kill can leave some."""
        last = last_listed(self._log)
        found = self._database.execute("SELECT max(offset) FROM ids WHERE key=?", [last])
        start = 0 if last is None else found.fetchone()[0]
        if start is None:
            return []
        lines = (line.strip() for block in blocks(self._log, start) for line in block.lines)
        return [
            key_of(line) for line in islice(lines, int(last is not None), None) if line[:1] == b"{"
        ]

    def _append(self, fresh: dict[bytes, int]) -> None:
        offset = append_lines_locked(self._log, fresh)
        offsets = {}
        for line, key in fresh.items():
            offsets[offset] = key
            offset += len(line) + 1
        self._add_ids(offsets, offset)
        self._note_log()

    def starting_with(self, prefix: str, most: int) -> dict[str, bytes]:
        """Up to `most` records whose ids start with these hex digits, by id."""
        self._catch_up_ids()
        bounds = [int(prefix[:KEY_DIGITS].ljust(KEY_DIGITS, digit), 16) for digit in "0f"]
        rows = self._database.execute("SELECT offset FROM ids WHERE key BETWEEN ? AND ?", bounds)
        found = {}
        for line in self._lines(offset for (offset,) in rows):
            if (run_id := digest(line)).startswith(prefix):
                found[run_id] = line
            if len(found) == most:
                break
        return found

    def chunks(self, part: str, summarise: Callable[[Block], bytes]) -> list[bytes]:
        """What `summarise` makes of each block of the log. Each is made once, and kept."""
        for block in blocks(self._log, self._progress(part)):
            if block.lines:
                row = (part, block.stop, summarise(block))
                self._database.execute("INSERT INTO chunks VALUES (?, ?, ?)", row)
                self._advance(part, block.stop)
        rows = self._database.execute("SELECT data FROM chunks WHERE part=? ORDER BY stop", [part])
        return [data for (data,) in rows]

    def _lines(self, offsets: Iterable[int]) -> Iterator[bytes]:
        if self._log.exists():
            with self._log.open("rb") as file:
                yield from (line_at(file, offset) for offset in offsets)

    def _catch_up_ids(self) -> None:
        keys: dict[int, int] = {}
        stop = None
        for block in blocks(self._log, self._progress("ids")):
            keys.update(zip(block.offsets, map(key_of, map(bytes.strip, block.lines)), strict=True))
            stop = block.stop
            if len(keys) >= _KEYS_A_STATEMENT:
                self._add_ids(keys, stop)
                keys.clear()
        if stop is not None:
            self._add_ids(keys, stop)

    def _add_ids(self, keys_by_offset: dict[int, int], stop: int) -> None:
        self._database.execute(
            "INSERT OR IGNORE INTO ids"
            " SELECT value, CAST(key AS INTEGER) FROM json_each(?) ORDER BY value",
            [_json(keys_by_offset)],
        )
        self._advance("ids", stop)

    def _progress(self, part: str) -> int:
        row = self._database.execute("SELECT stop FROM progress WHERE part=?", [part]).fetchone()
        return int(row[0]) if row else 0

    def _advance(self, part: str, stop: int) -> None:
        self._database.execute("REPLACE INTO progress VALUES (?, ?)", (part, stop))

    def _forget_if_rewritten(self) -> None:
        """Keep the index only if the log is as last seen, or has merely grown since."""
        seen = self._database.execute("SELECT * FROM seen").fetchone()
        size, modified_ns = self._stat()
        if seen and seen[:2] == (size, modified_ns):
            return
        if not (seen and size > seen[0] and self._seal(seen[0]) == seen[2]):
            for table in ("progress", "ids", "chunks"):
                self._database.execute(f"DELETE FROM {table}")
        self._note_log()

    def _note_log(self) -> None:
        size, modified_ns = self._stat()
        self._database.execute("DELETE FROM seen")
        row = (size, modified_ns, self._seal(size))
        self._database.execute("INSERT INTO seen VALUES (?, ?, ?)", row)

    def _stat(self) -> tuple[int, int]:
        if not self._log.exists():
            return 0, 0
        status = self._log.stat()
        return status.st_size, status.st_mtime_ns

    def _seal(self, size: int) -> str:
        """A digest of both ends of the log's first `size` bytes."""
        if size == 0:
            return ""
        length = min(size, _SEAL_BYTES)
        with self._log.open("rb") as file:
            head = file.read(length)
            file.seek(size - length)
            return digest(head, file.read(length))


def with_index(project: Project, work: Callable[[RunIndex], T], *, writes: bool = False) -> T:
    """Do some work, which must be safe to repeat, on the index.

    A damaged index is made again. Where it cannot be kept, in a read-only folder or on a full
    disk, one in memory stands in.
    """
    log, file = log_path(project), project.cache / "runs-index-v1.sqlite"
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(log))
        except OSError:
            if writes:
                raise
            return _on(":memory:", log, work)
        for _ in range(2):
            with suppress(OSError):
                file.parent.mkdir(exist_ok=True)
            try:
                return _on(file, log, work)
            except sqlite3.DatabaseError:
                with suppress(OSError):
                    file.unlink()
        return _on(":memory:", log, work)


def _on(place: Path | str, log: Path, work: Callable[[RunIndex], T]) -> T:
    with closing(sqlite3.connect(place)) as database, database:
        return work(RunIndex(database, log))


def _json(rows: object) -> str:
    """Rows as one JSON parameter, which SQLite unpacks far faster than Python can bind them."""
    return msgspec.json.encode(rows).decode()
