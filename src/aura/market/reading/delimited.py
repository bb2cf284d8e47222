"""CSV and its kin, parsed a block of lines at a time so that memory stays bounded."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from itertools import chain
from typing import IO, Any

import polars as pl

from aura.faults import refusal
from aura.market.limits import LINE_BYTES
from aura.market.reading.outline import Outline, find_outline
from aura.market.reading.table import SAMPLE_ROWS, Table, Wanted

Opener = Callable[[], AbstractContextManager[IO[bytes]]]

HEAD_BYTES = 1 << 18
BLOCK_BYTES = 1 << 23
_WRAPPED = re.compile(rb'(?m)^"((?:[^"\n]|"")*+)";*\r?$')


def text_table(name: str, opener: Opener, encoding: str | None = None) -> Table:
    """The table in a text file, which is opened anew for each pass over it."""
    with opener() as file:
        start = file.read(HEAD_BYTES)
    encoding = encoding or json.detect_encoding(start)
    # UTF-8 with ordinary line ends goes to the parser as it is.
    direct = encoding in ("utf-8", "utf-8-sig") and not re.search(rb"\r[^\n]", start)

    def blocks() -> Iterator[bytes]:
        with opener() as file:
            source = file if direct else io.TextIOWrapper(file, encoding, errors="replace")
            yield from _unwrapped(_blocks(name, source))

    head = next(blocks(), b"")
    outline = find_outline(name, head.decode(errors="replace").split("\n"))

    def chunks(wanted: Wanted) -> Iterator[pl.DataFrame]:
        line = outline.first + 1
        for at, block in enumerate(blocks()):
            if at == 0:
                block = b"".join(block.split(b"\n", outline.first)[outline.first :])
            if block:
                chunk = _parse(_tidy(block, outline.separator), outline, wanted)
                yield chunk.with_row_index("line", line)
                line += chunk.height

    first = next(chunks({}), None)
    if first is None:
        raise refusal("no_rows", "there are no rows of data", where=name)
    sample = first.select(map(str, range(outline.width))).head(SAMPLE_ROWS)
    return Table(name, outline.header, sample, chunks, outline.notes, outline.separator)


def _blocks(name: str, file: IO[Any]) -> Iterator[bytes]:
    size = HEAD_BYTES
    while block := file.read(size):
        rest = file.readline(LINE_BYTES.most + 1)
        LINE_BYTES.check(len(rest), name)
        block += rest
        block = block.encode() if isinstance(block, str) else block
        yield block.removeprefix(codecs.BOM_UTF8)
        size = BLOCK_BYTES


def _unwrapped(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Undo what a spreadsheet does when it expects another separator: a whole line in one cell."""
    first = next(blocks, b"")
    lines = first.split(b"\n", 20)[:20]
    wrapped = sum(bool(_WRAPPED.fullmatch(line)) for line in lines) * 2 > sum(map(bool, lines))
    for block in chain([first], blocks):
        yield _WRAPPED.sub(lambda line: line[1].replace(b'""', b'"'), block) if wrapped else block


def _tidy(block: bytes, separator: str) -> bytes:
    """Without the padding that the parser would take for cells, or for part of a quoted one."""
    if separator == " ":
        return re.sub(rb" +", b" ", re.sub(rb"(?m)^ +| +(?=\r?$)", b"", block))
    mark = separator.encode()
    if b'"' in block and (mark + b' "' in block or b'" ' in block):
        block = re.sub(rb'%s +"' % re.escape(mark), mark + b'"', block)
        return re.sub(rb'" +(?=%s|\r?\n)' % re.escape(mark), b'"', block)
    return block


def _parse(block: bytes, outline: Outline, wanted: Wanted) -> pl.DataFrame:
    """A row for each line."""
    if wanted:
        with suppress(pl.exceptions.PolarsError):
            last = outline.least - 1
            kept = sorted({*wanted, last})
            schema = {str(at): wanted.get(at, pl.String) for at in range(outline.width)}
            chunk = _read(block, outline.separator, schema, columns=kept)
            whole = b'"' not in block or chunk.height == block.count(b"\n") + (block[-1:] != b"\n")
            if whole and not chunk[str(last)].has_nulls() and _fits(block, outline, chunk.height):
                return chunk
    return _parse_as_text(block, outline)


def _fits(block: bytes, outline: Outline, rows: int) -> bool:
    """Whether no row has a cell too many, given that none has too few."""
    import numpy as np

    marks = np.count_nonzero(np.frombuffer(block, np.uint8) == ord(outline.separator))
    return outline.least == outline.width and marks == rows * (outline.width - 1)


def _parse_as_text(block: bytes, outline: Outline) -> pl.DataFrame:
    text = block.decode(errors="replace").removesuffix("\n").replace("\ufeff", "")
    lines = pl.Series(text.split("\n")).str.strip_chars_end("\r\x1a")
    mark = re.escape(outline.separator) if outline.separator == "|" else outline.separator
    cell = rf'(?:"(?:[^"]|"")*"|[^"{mark}]*)'
    # A stray quote would swallow the lines after it. Spelled out, it only spoils its own cell.
    sound = lines.str.contains(f"^{cell}(?:{mark}{cell})*$")
    lines = lines.zip_with(sound, lines.str.replace_all('"', "″", literal=True))
    bare = lines.str.replace_all('""', "", literal=True).str.replace_all('"[^"]*"', "x")
    cells = bare.str.count_matches(mark) + 1
    filled = bare.str.strip_chars_end(f"{outline.separator} ").str.count_matches(mark) + 1
    wrong = (cells < outline.least) | (filled > outline.width)
    schema = {str(at): pl.String for at in range(outline.width)}
    body = f"{outline.separator * outline.width}\n{lines.str.join(chr(10)).item()}\n"
    chunk = _read(body.encode(), outline.separator, schema).slice(1)
    return chunk.with_columns(cells=pl.when(wrong).then(cells)) if wrong.any() else chunk


def _read(
    block: bytes, separator: str, schema: dict[str, Any], columns: list[int] | None = None
) -> pl.DataFrame:
    return pl.read_csv(
        block,
        has_header=False,
        separator=separator,
        schema=schema,
        columns=columns,
        truncate_ragged_lines=True,
        extra_columns="ignore",
    )
