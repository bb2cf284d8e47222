"""`runs/runs.ids`: the start of the id of each record that was appended, one a line.

A run's id is the hash of its line, so the log alone cannot show that a line was changed or lost.
"""

import hashlib
import re
from collections.abc import Sequence
from io import SEEK_END
from pathlib import Path

from aura.storage import append_lines_locked

KEY_DIGITS = 15  # of an id; the index confirms a hit against the log, so keys may collide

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


def listed_keys(log: Path) -> set[int]:
    data = _path(log).read_bytes() if _path(log).exists() else b""
    return {int(digits, 16) for digits in _LISTED.findall(data)}


def last_listed(log: Path) -> int | None:
    if not _path(log).exists():
        return None
    with _path(log).open("rb") as file:
        file.seek(max(0, file.seek(0, SEEK_END) - 4 * KEY_DIGITS))
        found = _LISTED.findall(file.read())
    return int(found[-1], 16) if found else None


def _path(log: Path) -> Path:
    return log.with_suffix(".ids")
