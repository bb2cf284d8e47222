"""Writes that survive a kill, a full disk and other processes."""

import errno
import logging
import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from aura.faults import refusal

MARKER, RECORDS, CACHE = "Aura.toml", "runs", "cache"

notices = logging.getLogger("aura")

_SCAN_BYTES = 1 << 16
_DRAFTS = f".{'[0-9a-f]' * 16}.tmp"
_ABANDONED_SECONDS = 3600

_open_drafts: set[Path] = set()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the lock that guards `path` against other processes and threads. Not re-entrant."""
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock")):
        yield


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path`, whole, only if the block ends well.

    A link at `path` is replaced, not followed. For a path that a user gave, use `writing_out`.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    _open_drafts.add(draft)
    try:
        with _naming(path):
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
            _sync_folder(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink()
        _open_drafts.discard(draft)


def write_atomic(path: Path, data: bytes) -> None:
    """Replace `path` with `data`: a reader sees all of the old bytes or all of the new."""
    with replacing(path) as file:
        file.write(data)


@contextmanager
def writing_out(path: Path) -> Iterator[BinaryIO]:
    """The file that a user named for output. Links are followed, and pipes and devices written to.

    A plain file is replaced whole, and keeps its permissions.
    """
    with _naming(path):
        status = path.stat() if path.exists() else None
        if status and (stream := _standard_stream(status)):
            with os.fdopen(stream, "wb", closefd=False) as file:
                yield file
        elif status and not stat.S_ISREG(status.st_mode):
            with path.open("wb") as file:
                yield file
        else:
            if status:
                path.open("r+b").close()  # a rename alone would pass over a write-protected file
                _refuse_a_record(path)
            with replacing(Path(os.path.realpath(path))) as draft:
                if status:
                    Path(draft.name).chmod(stat.S_IMODE(status.st_mode))
                yield draft


def _refuse_a_record(path: Path) -> None:
    real = path.resolve()
    for folder in real.parents:
        in_records = folder.name == RECORDS and not real.is_relative_to(folder / CACHE)
        if in_records and folder.with_name(MARKER).exists():
            problem = "this is one of the project's records, which output must not replace"
            raise refusal("is_a_record", problem, where=str(path), fix="Choose another file.")


def write_out(path: Path, data: bytes) -> None:
    """Write `data` to the file that a user named for output."""
    with writing_out(path) as file:
        file.write(data)


def discard_open_drafts() -> None:
    """Delete this process's unfinished files, when it must end without unwinding."""
    for draft in list(_open_drafts):
        with suppress(OSError):
            draft.unlink()


def discard_abandoned_drafts(folder: Path) -> int:
    """Delete the unfinished files that killed processes left below a folder, and count them."""
    count = 0
    for draft in folder.rglob(_DRAFTS):
        with suppress(OSError):
            if draft.lstat().st_mtime < time.time() - _ABANDONED_SECONDS:
                draft.unlink()
                count += 1
    return count


def append_lines(path: Path, lines: Iterable[bytes]) -> int:
    """Append lines to a log, under its lock, and return the offset of the first."""
    with locked(path):
        return append_lines_locked(path, lines)


def append_lines_locked(path: Path, lines: Iterable[bytes]) -> int:
    """`append_lines` for a caller that already holds `locked(path)`."""
    payload = memoryview(b"".join(line + b"\n" for line in lines))
    with _naming(path), open(path, "a+b", buffering=0, opener=open_no_link) as file:
        start = _set_aside_torn_line(path, file)
        try:
            while payload:
                payload = payload[file.write(payload) :]
            os.fsync(file.fileno())
        except BaseException:
            file.truncate(start)
            raise
    if start == 0:
        _sync_folder(path.parent)
    return start


def read_lines(path: Path, offset: int = 0, *, quietly: bool = False) -> Iterator[bytes]:
    """The whole lines of a log from `offset` on. A missing log is empty."""
    if not path.exists():
        return
    with path.open("rb") as file:
        file.seek(offset)
        for line in file:
            if line.endswith(b"\n"):
                yield line[:-1]
            elif not quietly:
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
        with open(aside, "ab", opener=open_no_link) as torn:
            torn.write(file.read() + b"\n")
            torn.flush()
            os.fsync(torn.fileno())
        file.truncate(end)
        notices.warning("%s ended in an unfinished line, now set aside in %s", path, aside.name)
    return end


def open_no_link(path: str, flags: int) -> int:
    """An opener for changing a record in place. In another's project, a link may lead anywhere."""
    if Path(path).is_symlink():
        raise OSError(errno.ELOOP, "this is a link, and Aura appends only to a plain file")
    return os.open(path, flags, 0o666)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Have an error name `path`, and not a draft or nothing."""
    try:
        yield
    except OSError as error:
        if error.errno is None:  # as Polars raises them
            raise OSError(errno.EIO, str(error), str(path)) from None
        error.filename = str(path)
        raise


def _standard_stream(status: os.stat_result) -> int | None:
    """The descriptor of stdout or stderr, if it is this file: /dev/stdout may be a plain file."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":  # Windows cannot open a folder, and journals the rename itself
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
