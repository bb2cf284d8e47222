"""Reading `runs/runs.jsonl` in bulk. The log is the truth: one run report a line."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from io import SEEK_END, BytesIO
from itertools import accumulate
from pathlib import Path
from typing import BinaryIO, Generic, NamedTuple, TypeVar

import msgspec

from aura.project import Project

T = TypeVar("T")

_BLOCK_BYTES = 1 << 18  # small enough to stay in cache, and for the allocator to reuse


class Block(NamedTuple):
    """Consecutive lines of the log, where each starts, and where the next block does."""

    lines: list[bytes]
    offsets: list[int]
    stop: int


class Decoded(NamedTuple, Generic[T]):
    """The readable lines of a block, and the offsets of the others."""

    block: Block
    records: list[T]
    damaged: list[int]


def log_path(project: Project) -> Path:
    return project.runs / "runs.jsonl"


def blocks(path: Path, start: int = 0) -> Iterator[Block]:
    """The whole lines from `start` on. A last line with no newline is not a record yet."""
    if not path.exists():
        return
    with path.open("rb", buffering=_BLOCK_BYTES) as file:
        file.seek(start)
        while lines := file.readlines(_BLOCK_BYTES):
            whole = lines[-1].endswith(b"\n")
            block = _block(lines, start)
            yield block
            if not whole:
                return
            start = block.stop


def blocks_backward(path: Path) -> Iterator[Block]:
    """The blocks of the log from its end to its start. Within each, lines keep their order."""
    if not path.exists():
        return
    with path.open("rb") as file:
        stop = probe = file.seek(0, SEEK_END)
        while stop:
            probe = start = file.seek(max(0, probe - _BLOCK_BYTES))
            if start:
                start += len(file.readline())
            if start < stop:
                yield _block(BytesIO(file.read(stop - start)).readlines(), start)
                stop = start


def _block(lines: list[bytes], start: int) -> Block:
    if lines and not lines[-1].endswith(b"\n"):
        lines.pop()
    offsets = list(accumulate(map(len, lines), initial=start))
    if start == 0 and lines and lines[0].startswith(BOM_UTF8):
        lines[0], offsets[0] = lines[0].removeprefix(BOM_UTF8), len(BOM_UTF8)
    return Block(lines, offsets[:-1], offsets[-1])


def decoded(block: Block, decoder: msgspec.json.Decoder[T]) -> Decoded[T]:
    """Decode each line of a block. Blank lines are passed over."""
    try:
        return Decoded(block, list(map(decoder.decode, block.lines)), [])
    except (ValueError, RecursionError):
        sound: Decoded[T] = Decoded(Block([], [], block.stop), [], [])
    for line, offset in zip(block.lines, block.offsets, strict=True):
        try:
            sound.records.append(decoder.decode(line))
        except (ValueError, RecursionError):
            if line.strip():
                sound.damaged.append(offset)
        else:
            sound.block.lines.append(line)
            sound.block.offsets.append(offset)
    return sound


def line_at(file: BinaryIO, offset: int) -> bytes:
    """The record that starts at an offset, without its line ending."""
    file.seek(offset)
    return file.readline().removeprefix(BOM_UTF8).strip()
