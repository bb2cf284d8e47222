"""Archives, workbooks, Parquet and dataframes."""

import bz2
import gzip
import io
import lzma
import os
import zipfile
from contextlib import closing
from datetime import date, datetime, time
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import polars as pl
import pytest
import xlsxwriter

from aura.faults import Refusal
from aura.limits import Limit
from aura.market import limits
from aura.market.frames import bars_from_frame
from aura.market.importing import read_files
from aura.market.reading import files
from aura.market.reading.assembly import read_tables
from aura.market.reading.choices import Choices
from aura.market.reading.decoders import Decoders
from aura.market.synthetic import synthetic_bars

BARS = synthetic_bars(60, 3)
FRAME = pl.DataFrame(BARS.columns)
NAIVE = FRAME.select(pl.col("time_ms").cast(pl.Datetime("ms")).alias("Time"), pl.exclude("time_ms"))

# Written by xlwt: a sheet of notes, and one of dates, times of day and closes.
XLS = (Path(__file__).parents[1] / "fixtures" / "prices.xls").read_bytes()


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(**sheets):
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"default_date_format": "dd/mm/yy hh:mm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return packed.getvalue()


def ods(*rows):
    """Padded to the sheet's full size, as LibreOffice does it."""
    parts = ("office", "table", "text")
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in parts)
    body = "".join([*rows, ods_row(repeats=1_048_000)])
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Data">{body}</table:table><table:table table:name="Empty"/>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped(**{"mimetype": kind, "content.xml": content})


def ods_row(*values, repeats=1):
    """A whole number stands for so many empty cells."""

    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell table:number-columns-repeated="{value}"/>'
        if isinstance(value, str):
            return f"<table:table-cell><text:p>{value}</text:p></table:table-cell>"
        if isinstance(value, time):
            held = f'office:time-value="{value:PT%HH%MM%SS}"'
        else:
            held = f'office:{"date-" * isinstance(value, date)}value="{value}"'
        return f"<table:table-cell {held}><text:p>rounded</text:p></table:table-cell>"

    cells = "".join(map(cell, [*values, 1000]))
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def parquet(frame, **options):
    packed = io.BytesIO()
    frame.write_parquet(packed, **options)
    return packed.getvalue()


def test_every_container_gives_the_same_bars(read):
    early, late = FRAME[:40].write_csv(), FRAME[30:].write_csv()
    archive = zipped(b=gzip.compress(early.encode()), a=late, README="Prices of 2020.\nEnjoy.")
    zoned = NAIVE.with_columns(pl.col("Time").dt.convert_time_zone("Asia/Tokyo"))
    streams = bz2.compress(early[:999].encode()) + bz2.compress(early[999:].encode())
    for contents in (
        [late, early],
        [archive],
        [streams, late],
        [lzma.compress(parquet(FRAME))],
        [parquet(zoned)],
    ):
        assert read(*contents).bars.content_hash == BARS.content_hash


def test_a_workbook_keeps_every_digit_and_its_row_numbers(read):
    rows = [["Prices"], [], ["Date", "Time", "Close"]]
    rows += [[date(2024, 1, 2), time(9, minute), 1.23456789e-8 * minute] for minute in (1, 2, 3)]
    content = workbook(Notes=[["Read me"]], Data=[[], *rows])
    bars = read.rows(content, tz="UTC")
    assert [bar[0] for bar in bars] == [f"2024-01-02 09:0{minute}" for minute in (1, 2, 3)]
    assert bars[0][4] == 1.23456789e-8
    assert "Data, row 8: 'x'" in read.refusal(
        workbook(Data=[[], *rows, [date(2024, 1, 2), time(9, 4), "x"]]), tz="UTC"
    )
    assert "several sheets hold data: A, B" in read.refusal(workbook(A=rows, B=rows))


def test_the_other_workbooks_keep_every_digit_and_the_time_of_day(read):
    rows = [(date(2024, 1, 2), time(9, minute), 1.23456789e-8 * minute) for minute in (1, 2, 3)]
    top = [ods_row('The "prices"'), ods_row(repeats=2), ods_row(2, "Date", "Time", "Close")]
    body = [ods_row(2, *row) for row in rows]
    for content in (XLS, bz2.compress(XLS), ods(*top, *body)):
        bars = read.rows(content, tz="UTC")
        assert [(bar[0], bar[4]) for bar in bars] == [(f"{d} {t:%H:%M}", c) for d, t, c in rows]
    bad = ods_row(2, date(2024, 1, 2), time(9, 4), "x<text:s/>y")
    assert "Data, row 8: 'x y'" in read.refusal(ods(*top, *body, bad), tz="UTC")


@pytest.mark.parametrize(
    ("rows", "limit"),
    [
        ([ods_row(repeats=1_000_000), ods_row(99, "x")], "this is 100,000,100"),
        ([ods_row(10**9, "x")], "limit on columns"),
        ([ods_row("x" * 2000, repeats=1_000_000)], "bytes unpacked from a workbook"),
    ],
)
def test_repeats_in_an_ods_sheet_are_counted_before_they_are_made(read, rows, limit):
    assert limit in read.refusal(ods(*rows))


def _abort():
    os.write(2, b"memory allocation failed")
    os.abort()


def test_a_decoder_that_dies_or_is_abandoned_harms_no_later_file(capfd):
    with closing(Decoders()) as decoders:
        with pytest.raises(Refusal, match=r"a\.parquet: the file cannot be read \(it is damaged"):
            list(decoders.run("a.parquet", _abort))
        unfinished = decoders.run("b", range, 10**9)
        assert next(unfinished) == 0
        assert list(decoders.run("c", range, 3)) == [0, 1, 2]
        assert next(unfinished) == 1
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "content",
    [parquet(FRAME, compression="uncompressed"), XLS, bz2.compress(FRAME.write_csv().encode())],
    ids=["parquet", "xls", "bzip2"],
)
def test_a_damaged_file_is_read_or_refused_and_nothing_is_printed(tmp_path, capfd, content):
    path, refused = tmp_path / "damaged", 0
    with closing(Decoders()) as decoders:
        for seed in range(40):
            draw, damaged = Random(seed).randrange, bytearray(content)
            for _ in range(2):
                damaged[draw(4, len(damaged))] = draw(256)
            path.write_bytes(damaged)
            try:
                read_tables(files.tables_in(path, None, decoders), Choices(tz="UTC"))
            except Refusal:
                refused += 1
    assert refused and capfd.readouterr() == ("", "")


@pytest.mark.parametrize("kind", [pl.Date, pl.Datetime("ms"), pl.Datetime("us", "Asia/Tokyo")])
def test_a_time_beyond_any_calendar_is_refused_by_its_row(read, capfd, kind):
    times = pl.Series([date(2024, 1, day) for day in range(1, 29)]).cast(kind).to_physical()
    times = times.scatter(1, 2 ** (31 if kind == pl.Date else 63) - 1)
    content = parquet(pl.DataFrame({"Date": times.cast(kind), "Close": 1.0}))
    assert "row 2: column 'Date' is empty" in read.refusal(content)
    assert capfd.readouterr() == ("", "")


def test_a_stray_far_cell_is_refused_before_the_sheet_is_loaded(read):
    content = workbook(Data=[["Date", *[None] * 16_000, "x"], *[[]] * 2_000, ["x"]])
    assert "this is 32,036,004" in read.refusal(content)


def test_a_pipe_is_read_up_to_its_limit(monkeypatch):
    def piped():
        reading, writing = os.pipe()
        with os.fdopen(reading, "rb"):
            with os.fdopen(writing, "w") as pipe:
                pipe.write(FRAME[:5].write_csv())
            return read_files([f"/dev/fd/{reading}"]).bars

    assert len(piped()) == 5
    monkeypatch.setattr(limits, "PIPED_BYTES", Limit("bytes read from a pipe", 100))
    with pytest.raises(Refusal, match="from a pipe is 100"):
        piped()


def test_a_workbook_of_times(read):
    bars = read(workbook(Data=[NAIVE.columns, *NAIVE.rows()]), tz="UTC").bars
    assert bars.time_ms.tolist() == BARS.time_ms.tolist()
    np.testing.assert_allclose(bars.close, BARS.close, rtol=1e-15)


@pytest.mark.parametrize(
    "pack", [gzip.compress, lambda text: zipped(a=text), lzma.compress, bz2.compress]
)
def test_a_file_cut_short_is_refused(read, pack):
    assert "cannot be read" in read.refusal(pack(FRAME.write_csv().encode())[:-30])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("Date,Open,High,Low,Close\n", "no rows of data"),
        ('{"bars": []}', "JSON"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"PAR1 and no more", "cannot be read"),
        (b"\xd0\xcf\x11\xe0 and no more", "cannot be read"),
        (zipped(), "holds no table"),
        ("x" * 2_000_000, "limit on bytes in a line"),
        ("2024-01-02" + ",1" * 3000, "limit on columns"),
        (gzip.compress(gzip.compress(zipped(a=zipped(a=zipped(a="x"))))), "at most 3 deep"),
    ],
    ids=lambda value: value if len(value) < 30 and isinstance(value, str) else "",
)
def test_what_is_no_table_is_refused(read, content, message):
    assert message in read.refusal(content)


@pytest.mark.parametrize("pack", [gzip.compress, lambda text: zipped(a=text), bz2.compress])
def test_an_archive_may_not_grow_past_the_limits(read, monkeypatch, pack):
    content = pack(b"Date,Close\n" + b"2024-01-02,1\n" * 100_000)
    monkeypatch.setattr(files, "_ALWAYS_FINE_BYTES", 1000)
    assert "may grow when unpacked is 200" in read.refusal(content)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", Limit("bytes unpacked", 5000))
    assert "bytes unpacked is 5,000" in read.refusal(content)


def test_frames_give_the_same_bars():
    indexed = NAIVE.to_pandas().set_index("Time").rename_axis(None)
    by_ticker = pd.concat({"SPY": indexed}, axis=1).swaplevel(axis=1)
    aware = indexed.tz_localize("UTC").tz_convert("America/New_York")
    for frame in (FRAME, NAIVE.lazy(), indexed, by_ticker, FRAME.to_pandas().astype(object)):
        assert bars_from_frame(frame, "UTC").content_hash == BARS.content_hash
    assert bars_from_frame(aware).content_hash == BARS.content_hash
    assert bars_from_frame(aware["close"]).high.tolist() == BARS.close.tolist()


def test_frames_are_refused_as_files_are():
    with pytest.raises(Refusal, match="no time zone"):
        bars_from_frame(NAIVE)
    with pytest.raises(Refusal, match="the frame, row 2: column 'open' is empty"):
        bars_from_frame(FRAME.with_columns(FRAME["open"].scatter(1, None)))
    with pytest.raises(Refusal, match="not list"):
        bars_from_frame([1, 2])


def test_typed_dates_and_times():
    frame = pl.DataFrame({"date": [date(2024, 1, 2)] * 2, "time": [time(9), time(10)], "c": [1, 2]})
    nine = datetime.fromisoformat("2024-01-02T09:00+01:00").timestamp() * 1000
    assert bars_from_frame(frame, "Europe/Paris").time_ms[0] == nine
    assert bars_from_frame(frame.to_pandas(), "Europe/Paris").time_ms[0] == nine
