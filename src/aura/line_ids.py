"""`NAME.ids` beside a log: the start of the hash of each line that was appended, one a line.

A log alone cannot show that a line was changed or lost. An id is listed after its line is written,
so a line may lack an id for a while, but an id without its line is a loss.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from io import SEEK_END
from pathlib import Path

from aura.storage import append_lines_locked, read_lines

KEY_DIGITS = 15  # of an id; the index confirms a hit against the log, so keys may collide

_TAIL_BYTES = 1 << 16
_LISTED = re.compile(rb"^([0-9a-f]{%d})\r?\n" % KEY_DIGITS, re.MULTILINE)


def key_of(line: bytes) -> int:
    """The first digits of a record's id, as a number."""
    return int.from_bytes(hashlib.sha256(line).digest()[:8]) >> 4


def key_text(key: int) -> str:
    return f"{key:0{KEY_DIGITS}x}"


def list_keys(log: Path, keys: Sequence[int]) -> None:
    """Add to the list. The caller holds the log's lock."""
    if keys:
        append_lines_locked(_path(log), (key_text(key).encode() for key in keys))


def listed_keys(log: Path) -> list[int]:
    data = _path(log).read_bytes() if _path(log).exists() else b""
    return [int(digits, 16) for digits in _LISTED.findall(data)]


def last_listed(log: Path) -> int | None:
    if not _path(log).exists():
        return None
    with _path(log).open("rb") as file:
        file.seek(max(0, file.seek(0, SEEK_END) - 4 * KEY_DIGITS))
        found = _LISTED.findall(file.read())
    return int(found[-1], 16) if found else None


def append_listed(log: Path, lines: Sequence[bytes]) -> None:
    """Append lines, which may repeat, and list them. The caller holds the log's lock."""
    start = append_lines_locked(log, lines)
    with suppress(OSError):  # the lines are safe, and the next append lists them
        if _key_before(log, start) == last_listed(log):
            list_keys(log, list(map(key_of, lines)))
        else:
            list_keys(log, list((_held_keys(log) - Counter(listed_keys(log))).elements()))


def lost_lines(log: Path) -> int:
    """How many of the lines that were listed the log no longer holds."""
    listed = Counter(listed_keys(log))
    return (listed - _held_keys(log)).total() if listed else 0


def _held_keys(log: Path) -> Counter[int]:
    lines = (line.strip() for line in read_lines(log, quietly=True))
    return Counter(map(key_of, filter(None, lines)))


def _key_before(log: Path, offset: int) -> int | None:
    """That of the line which ends at an offset. A very long line gives a key that fits none."""
    with log.open("rb") as file:
        tail = file.read(offset - file.seek(max(0, offset - _TAIL_BYTES))).strip()
    return key_of(tail.rpartition(b"\n")[2]) if tail else None


def _path(log: Path) -> Path:
    return log.with_suffix(".ids")
