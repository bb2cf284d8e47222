"""The tables in a file, whatever packs them. The content decides, not the extension."""

import bz2
import gzip
import io
import logging
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import IO, Any

import polars as pl

from aura.faults import Refusal, refusal
from aura.market import limits
from aura.market.reading.decoders import Decoders, unreadable
from aura.market.reading.delimited import Opener, text_table
from aura.market.reading.parquet import parquet_table
from aura.market.reading.table import Table
from aura.market.reading.workbooks import check_extent, workbook_table

notices = logging.getLogger("aura")

_UNPACKERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError)
_ALWAYS_FINE_BYTES = 1 << 26
_DEEPEST = 3
_BLOCK_BYTES = 1 << 22
_DATA_SUFFIXES = (".csv", ".tsv", ".gz", ".zip", ".parquet", ".xlsx", ".xls", ".ods", ".bz2", ".xz")


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """Turn what a library raises over a damaged file into a refusal."""
    try:
        yield
    except (*_DAMAGE, OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        if isinstance(error, OSError) and error.filename:
            raise
        raise unreadable(name, error) from None


def tables_in(path: Path, encoding: str | None, decoders: Decoders) -> list[Table]:
    """The tables in a file: one, or one for each data file in an archive."""
    if encoding:
        try:
            io.TextIOWrapper(io.BytesIO(b"time"), encoding, errors="replace").read()
        except (LookupError, ValueError):
            fix = "Give one such as utf-8, cp1252, cp1251 or shift_jis."
            raise refusal("bad_encoding", f"unknown encoding '{encoding}'", fix=fix) from None
    with refusing_damage(str(path)):
        if path.is_file():
            size = path.stat().st_size
            return _tables(str(path), lambda: path.open("rb"), size, encoding, decoders, path)
        with path.open("rb") as pipe:  # it can be read only once
            buffer = io.BytesIO()
            while block := pipe.read(_BLOCK_BYTES):
                buffer.write(block)
                limits.PIPED_BYTES.check(buffer.tell(), str(path))
        data = buffer.getvalue()
        return _tables(str(path), lambda: io.BytesIO(data), len(data), encoding, decoders)


def _tables(
    name: str,
    opener: Opener,
    packed_bytes: int,
    encoding: str | None,
    decoders: Decoders,
    path: Path | None = None,
    depth: int = 0,
) -> list[Table]:
    if depth > _DEEPEST:
        raise refusal("limit", f"archives may lie at most {_DEEPEST} deep", where=name)
    with opener() as file:
        magic = file.read(8)
    for start, unpack in _UNPACKERS.items():
        if magic.startswith(start):
            unpacked = _unpacking(name, opener, packed_bytes, unpack)
            return _tables(name, unpacked, packed_bytes, encoding, decoders, depth=depth + 1)
    if not magic.startswith((b"PAR1", b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")):
        return [text_table(name, opener, encoding)]
    with opener() as file:
        whole = path or file.read()
    if magic.startswith(b"PAR1"):
        return [parquet_table(name, whole, decoders)]
    if magic.startswith(b"PK"):
        with _unzipping(name):
            archive = zipfile.ZipFile(whole if isinstance(whole, Path) else io.BytesIO(whole))
        members = archive.infolist()
        limits.ARCHIVE_MEMBERS.check(len(members), name)
        unpacked_bytes = sum(member.file_size for member in members)
        _check_growth(name, unpacked_bytes, packed_bytes)
        if not any(member.filename in ("[Content_Types].xml", "mimetype") for member in members):
            return _archived(name, archive, encoding, decoders, depth)
        limits.WORKBOOK_BYTES.check(unpacked_bytes, name)
        for member in members:
            if "worksheets/" in member.filename:
                check_extent(name, _member(name, archive, member))
    return [workbook_table(name, whole, decoders)]


def _archived(
    name: str, archive: zipfile.ZipFile, encoding: str | None, decoders: Decoders, depth: int
) -> list[Table]:
    tables, notes = [], []
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        inside = PurePosixPath(member.filename)
        if member.is_dir() or inside.name.startswith(".") or "__MACOSX" in inside.parts:
            continue
        label, opener = f"{name} > {member.filename}", _member(name, archive, member)
        try:
            found = _tables(
                label, opener, member.compress_size, encoding, decoders, depth=depth + 1
            )
        except Refusal as refused:
            is_prose = refused.faults[0].code in ("no_rows", "not_a_table")
            if not is_prose or inside.suffix.lower() in _DATA_SUFFIXES:
                raise
            found = []
        if not found:
            notices.info("%s holds no table, and is left out", label)
            with opener() as file:
                notes.append(file.readline(200).decode(errors="replace").strip())
        tables += found
    if not tables:
        raise refusal("no_rows", "the archive holds no table of prices", where=name)
    return [replace(table, notes=(*table.notes, *notes)) for table in tables]


def _member(name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Opener:
    def opener() -> IO[bytes]:
        with _unzipping(name):
            return archive.open(member)

    return opener


@contextmanager
def _unzipping(name: str) -> Iterator[None]:
    try:
        yield
    except (RuntimeError, ValueError) as error:
        locked = "password" in str(error)
        raise unreadable(name, "it needs a password" if locked else error) from None


def _unpacking(name: str, opener: Opener, packed_bytes: int, unpack: Any) -> Opener:
    @contextmanager
    def unpacked() -> Iterator[IO[bytes]]:
        with opener() as packed, unpack(packed) as file:
            yield io.BufferedReader(_Capped(file, name, packed_bytes), 1 << 16)

    return unpacked


class _Capped(io.RawIOBase):
    """A stream that refuses to grow past the limits on archives."""

    def __init__(self, file: IO[bytes], name: str, packed_bytes: int) -> None:
        self._file, self._name, self._packed_bytes, self._count = file, name, packed_bytes, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._file.read(len(buffer))
        self._count += len(data)
        _check_growth(self._name, self._count, self._packed_bytes)
        buffer[: len(data)] = data
        return len(data)


def _check_growth(name: str, unpacked_bytes: int, packed_bytes: int) -> None:
    limits.UNPACKED_BYTES.check(unpacked_bytes, name)
    if unpacked_bytes > _ALWAYS_FINE_BYTES:
        limits.UNPACKED_RATIO.check(-(-unpacked_bytes // max(packed_bytes, 1)), name)
