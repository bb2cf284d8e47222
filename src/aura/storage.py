"""Writes that survive a kill, a full disk and other processes."""

import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

notices = logging.getLogger("aura")

_SCAN_BYTES = 1 << 16


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the lock that guards `path` against other processes and threads. Not re-entrant."""
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock")):
        yield


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path`, whole, only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        _sync_folder(path.parent)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        if draft.exists():
            draft.unlink()


def write_atomic(path: Path, data: bytes) -> None:
    """Replace `path` with `data`: a reader sees all of the old bytes or all of the new."""
    with replacing(path) as file:
        file.write(data)


def append_lines(path: Path, lines: Iterable[bytes]) -> int:
    """Append lines to a log, under its lock, and return the offset of the first."""
    with locked(path):
        return append_lines_locked(path, lines)


def append_lines_locked(path: Path, lines: Iterable[bytes]) -> int:
    """`append_lines` for a caller that already holds `locked(path)`."""
    payload = memoryview(b"".join(line + b"\n" for line in lines))
    with path.open("a+b", buffering=0) as file:
        start = _set_aside_torn_line(path, file)
        try:
            while payload:
                payload = payload[file.write(payload) :]
            os.fsync(file.fileno())
        except OSError as error:
            file.truncate(start)
            error.filename = str(path)
            raise
    if start == 0:
        _sync_folder(path.parent)
    return start


def read_lines(path: Path, offset: int = 0) -> Iterator[bytes]:
    """The whole lines of a log from `offset` on. A missing log is empty."""
    if not path.exists():
        return
    with path.open("rb") as file:
        file.seek(offset)
        for line in file:
            if line.endswith(b"\n"):
                yield line[:-1]
            else:
                notices.warning("%s ends in an unfinished line, which is left out", path)


def _set_aside_torn_line(path: Path, file: BinaryIO) -> int:
    """Move what follows the last newline to `<log>.torn`, and return the log's new size."""
    size = end = file.seek(0, os.SEEK_END)
    while end > 0:
        start = file.seek(max(0, end - _SCAN_BYTES))
        newline = file.read(end - start).rfind(b"\n")
        end = start + newline + 1
        if newline >= 0:
            break
    if end < size:
        aside = path.with_name(f"{path.name}.torn")
        file.seek(end)
        with aside.open("ab") as torn:
            torn.write(file.read() + b"\n")
        file.truncate(end)
        notices.warning("%s ended in an unfinished line, now set aside in %s", path, aside.name)
    return end


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":  # Windows cannot open a folder, and journals the rename itself
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
