"""What an import repairs, what it refuses, and how it treats time."""

import contextlib
import gzip
from datetime import datetime, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aura.documents.layout import time_text
from aura.faults import Refusal
from aura.market.bars import Bars
from aura.market.reading import delimited
from aura.market.sizes import DAY, HOUR, MONTH, WEEK

HEADER = "Date,Open,High,Low,Close,Volume\n"
ROWS = [f"2024-01-{day},1{day}0.5,1{day}2.25,1{day}0,1{day}1.5,{day}00\n" for day in range(15, 20)]
CLEAN = HEADER + "".join(ROWS)


def closes(*times):
    return "Time,Close\n" + "".join(f"{time},{at}\n" for at, time in enumerate(times))


SAVED = {
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no BOM": CLEAN.encode("utf-16-be"),
    "gzip": gzip.compress(CLEAN.encode("utf-16")),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quotes and spaces": "".join('"' + '", "'.join(r.split(",")) + '"\n' for r in CLEAN.split()),
    "titles and totals": "sep=,\nPrices, 2024\n\n" + CLEAN + ",,,,,\nTotal,1,2,3,4,5\nSource: us\n",
    "empty rows": CLEAN.replace("\n", "\n\n  \n"),
    "a trailing separator": CLEAN.replace("\n", ",\n"),
    "newest first": HEADER + "".join(reversed(ROWS)),
    "files joined": HEADER + "".join(ROWS[:3]) + "\ufeff" + HEADER + "".join(ROWS[2:]),
    "each line in one cell": "".join(f'"{row}";;\r\n' for row in CLEAN.split()),
    "upper case": CLEAN.upper().rstrip(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_saved_another_way_gives_the_same_bars(read, how):
    assert read(SAVED[how]).bars.content_hash == read(CLEAN).bars.content_hash


def test_repairs_are_reported_with_their_lines(read):
    extra = (
        "2024-01-20,null,null,null,null,null\n2024-01-22,10,11,10.5,12,1\n2024-01-23,0,0,0,9,1\n"
    )
    text = HEADER + "\n" + ROWS[0] + ROWS[1] + ROWS[3] + ROWS[2] + ROWS[3] + extra + "The end\n"
    assert read.repairs(text) == {
        "sorted": (6,),
        "duplicate": (7,),
        "no_prices": (8,),
        "widened": (9,),
        "close_only": (10,),
        "not_data": (11,),
    }
    assert [row[1:5] for row in read.rows(text)[-2:]] == [(10, 12, 10, 12), (9, 9, 9, 9)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2024-01-15,1150.5,1152.25,1150,1151,1500", "conflicts with line 2"),
        ("2024-01-22,abc,2,1,1.5,9", "'abc' in column 'Open' is not a number"),
        ("2024-01-22,1,inf,1,1.5,9", "'inf' in column 'High'"),
        ("2024-01-22,1,2,1,,9", "column 'Close' is empty"),
        ("2024-01-22,1,2,1,1.5,lots", "'lots' in column 'Volume'"),
        ("2024-02-30,1,2,1,1.5,9", "'2024-02-30' in column 'Date' is not a time"),
        ("soon,1,2,1,1.5,9", "'soon' in column 'Date'"),
        (",1,2,1,1.5,9", "column 'Date' is empty"),
        ("2024-01-22,1,200.5,2,1,1.5,9", "has 7 cells, and 6 are expected"),
        ("2024-01-22,2,1,1.5,9", "has 5 cells"),
        ('2024-01-22,"1,2,1,1.5,9', "column 'Open' is not a number"),
        ('2024-01-22,"1,5",2,1,1.5,9', "decimal point"),
        ("2024-01-22,110409,1.11,1.10,1.105,9", "lost its decimal mark"),
        ("2024-01-22,0,101,99,100,9", "a price is missing"),
    ],
)
@pytest.mark.parametrize("place", [1, 5])
def test_a_bad_row_is_refused_by_its_line(read, row, message, place):
    refusal = read.refusal(HEADER + "".join([*ROWS[:place], row + "\n", *ROWS[place:]]))
    assert f"a.csv, line {place + 2}: " in refusal
    assert message in refusal


def test_a_row_may_leave_out_its_volume_unless_the_file_was_cut_there(read):
    short = "2024-01-12,1,2,1,1.5\n"
    assert read.rows(HEADER + short + "".join(ROWS))[0][4:] == (1.5, 0)
    assert "line 7: the row has 5 cells" in read.refusal(CLEAN + short)


def test_swapped_columns_are_not_hidden_by_widening(read):
    rows = "".join(f"2024-01-{day},5,4,6,5\n" for day in range(10, 25))
    assert "--columns" in read.refusal("Date,Open,High,Low,Close\n" + rows)


def test_lines_are_counted_across_blocks(read, monkeypatch):
    times = [datetime(2020, 1, 1) + timedelta(hours=n) for n in range(400)]
    text = closes(*times)
    whole = read(text, tz="UTC").bars.content_hash
    monkeypatch.setattr(delimited, "HEAD_BYTES", 1000)
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 700)
    assert read(text + "\n" * 900 + "Footer\n", tz="UTC").bars.content_hash == whole
    assert "line 302: '3x0'" in read.refusal(text.replace(",300\n", ",3x0\n"), tz="UTC")
    assert "line 402" in read.refusal(text + "Footer" + "\n" * 900 + "2021-01-01,5\n", tz="UTC")


def test_a_split_does_not_look_like_a_crash(read, caplog):
    text = "Date,Open,High,Low,Close,Adj Close\n2024-01-02,400,440,380,420,105\n"
    text += "2024-01-03,105,108,104,106,106\n"
    assert read.rows(text)[0][1:5] == (100, 110, 95, 105)
    assert "adjusted all four prices of 1 row" in caplog.text
    assert read.rows(text, raw_prices=True)[0][1:5] == (400, 440, 380, 420)


def test_a_comma_before_three_digits_is_asked_about(read):
    text = "Date;Close\n2024-01-02;1,234\n2024-01-03;1,240\n"
    assert "point reads it as 1234.0; --decimal comma reads it as 1.234" in read.refusal(text)
    assert read.rows(text, decimal="comma")[0][4] == 1.234
    assert "--decimal" in read.refusal("Datum;Schluss\n22.01.2024;38.123\n23.01.2024;38.200\n")


def test_the_order_of_day_and_month(read, caplog):
    open_ = closes("01/02/2024", "02/02/2024", "03/02/2024")
    assert "--date-order dmy reads the first rows as 2024-02-01 to 2024-02-03" in read.refusal(
        open_
    )
    assert read.times(open_, date_order="mdy")[0] == "2024-01-02 00:00"
    settled = closes("12/02/2024", "13/02/2024")
    assert read.times(settled, date_order="mdy")[0] == "2024-02-12 00:00"
    assert "--date-order is unused" in caplog.text
    assert read.times(open_, settled)[0] == "2024-02-01 00:00"
    assert "--date-order" in read.refusal(open_, closes("01/01/2024"))
    assert "line 4" in read.refusal(closes("13/02/2024", "14/02/2024", "02/15/2024"))


def test_a_row_far_down_settles_the_order(read):
    times = (datetime(2024, 3, 1) + timedelta(minutes=n) for n in range(13 * 1440))
    text = closes(*(f"{time:%d/%m/%Y %H:%M}" for time in times))
    assert read.times(text, tz="UTC")[0] == "2024-03-01 00:00"


def test_dates_that_a_spreadsheet_converted_in_part_are_refused(read):
    assert "line 2: '2024-12-01'" in read.refusal(closes("2024-12-01", "13/01/2024", "14/01/2024"))
    iso = [f"{datetime(2010, 1, 1) + timedelta(days=n):%Y-%m-%d}" for n in range(2100)]
    assert "line 2102" in read.refusal(closes(*iso, "01/02/2024"))


def test_a_price_in_32nds_is_not_read_as_thousands(read):
    assert "32nds" in read.refusal("Date,Close\n2024-01-02,110'165\n2024-01-03,110'170\n")


def test_a_garbled_sign_asks_for_the_encoding(read):
    text = "Datum;Schluss\n15.01.2024;7,25 €\n".encode("cp1252")
    assert "--encoding" in read.refusal(text)


def test_two_digit_years(read):
    assert read.times(closes("30-Dec-68", "31-Dec-68", "02-Jan-69"))[0] == "1968-12-30 00:00"
    assert "four-digit" in read.refusal(closes("29-Dec-67", "30-Dec-67"))
    year_first = closes("21/04/13", "21/04/14", "21/04/15")
    assert "--date-order ymd" in read.refusal(year_first)
    assert read.times(year_first, date_order="ymd")[0] == "2021-04-13 00:00"


def test_epochs_of_any_unit(read):
    mixed = closes(1704067200, 1704070800000, 1704074400000000, 1704078000000000000)
    assert read(mixed).bars.time_ms.tolist() == [1704067200000 + n * HOUR for n in range(4)]
    assert read.times("time_ms,close\n-86400000,1\n0,2\n")[0] == "1969-12-31 00:00"
    assert "spreadsheet has rounded" in read.refusal(closes("1.70407E+12", "1.70415E+12"))


def test_digits_that_only_look_like_an_epoch_or_a_day_number(read):
    assert read.times(closes(2024010209, 2024010210), tz="UTC")[0] == "2024-01-02 09:00"
    assert "holds '050103'" in read.refusal(closes("050103", "050104"))


def test_a_total_of_epochs_is_no_time(read):
    text = "venue,timestamp,close\nx,1704067200,1\nx,1704070800,2\nTotal,3408138000,3\n"
    assert len(read(text).bars) == 2


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("minutes", [["00"], ["00", "30"]])
def test_a_repeated_hour_is_told_apart_by_the_order_of_rows(read, minutes, step):
    times = [f"2024-10-27 0{hour}:{minute}" for hour in (1, 2, 2, 3) for minute in minutes]
    header, *rows = closes(*times).splitlines()
    bars = read("\n".join([header, *rows[::step]]), tz="Europe/Berlin").bars
    assert time_text(bars.time_ms[0]) == "2024-10-26 23:00"
    assert set(np.diff(bars.time_ms)) == {HOUR // len(minutes)}
    assert bars.close.tolist() == list(range(len(times)))


@pytest.mark.parametrize(
    ("times", "message"),
    [
        (["10-27 01:30", "10-27 02:00", "10-27 02:30", "10-27 03:00"], "happened twice"),
        (["10-27 01:30", "10-27 02:00", "10-27 02:00", "10-27 02:30", "10-27 02:30"], "twice"),
        (["03-31 01:30", "03-31 02:00", "03-31 03:00"], "never happened"),
        (["03-31 00:30", "03-31 02:30", "03-31 04:30"], "never happened"),
    ],
)
def test_a_time_that_the_rows_cannot_place_is_refused(read, times, message):
    refusal = read.refusal(closes(*(f"2024-{time}" for time in times)), tz="Europe/Berlin")
    assert "line 3: " in refusal
    assert message in refusal


def test_offsets_may_change_from_row_to_row(read):
    text = closes("2024-11-02 00:00-04:00", "2024-11-03 00:00-04:00", "2024-11-04 00:00-05:00")
    bars = read(text).bars
    assert bars.bar_ms == DAY
    assert time_text(bars.close_ms[1]) == "2024-11-04 05:00"
    assert "line 5" in read.refusal(text + "2024-11-05 00:00,7\n")


def test_a_short_last_bar_of_a_session_starts_where_the_one_before_ends(read):
    text = closes(*(f"2024-01-02 {time}" for time in ("13:30", "14:30", "15:30", "16:00")))
    bars = read(text, tz="UTC", stamp="close").bars
    assert [time_text(bars.time_ms[-1]), time_text(bars.close_ms[-1])] == [
        "2024-01-02 15:30",
        "2024-01-02 16:00",
    ]


@pytest.mark.parametrize(
    ("dates", "size", "opens", "known"),
    [
        (["2024-01-01", "2024-02-01", "2024-03-01"], MONTH, "2024-02-01", "2024-03-01"),
        (["2024-01-31", "2024-02-29", "2024-03-28"], MONTH, "2024-02-01", "2024-03-01"),
        (
            ["2024-01-01", "2024-02-01", "2024-03-01", "2024-04-01", "2024-04-09"],
            MONTH,
            "2024-02-01",
            "2024-03-01",
        ),
        (["2023-12", "2024-01", "2024-02"], MONTH, "2024-01-01", "2024-02-01"),
        (["2024-01-01", "2024-01-08", "2024-01-15"], WEEK, "2024-01-08", "2024-01-15"),
        (["2024-01-05", "2024-01-12", "2024-01-19"], WEEK, "2024-01-08", "2024-01-15"),
    ],
)
def test_weeks_and_months(read, dates, size, opens, known):
    bars = read(closes(*dates)).bars
    assert bars.bar_ms == size
    assert (time_text(bars.time_ms[1])[:10], time_text(bars.close_ms[1])[:10]) == (opens, known)


def test_a_week_dated_on_sunday_may_start_or_end_there(read):
    text = closes("2024-01-07", "2024-01-14", "2024-01-21")
    assert "--stamp" in read.refusal(text)
    assert read.times(text, stamp="close")[0] == "2024-01-01 00:00"


def test_the_bar_flag_states_or_lengthens_the_size(read):
    assert "--bar" in read.refusal(closes("2024-01-02T10:00Z"))
    assert read(closes("2024-01-02T10:00Z"), bar="1h").bars.bar_ms == HOUR
    assert read(HEADER + ROWS[0]).bars.bar_ms == DAY
    assert read.rows(CLEAN, bar="1w") == [("2024-01-15 00:00", 1150.5, 1192.25, 1150, 1191.5, 8500)]
    hourly = closes(*(f"2024-01-02 {hour}:00" for hour in range(24)))
    assert "cannot be of 1m" in read.refusal(hourly, tz="UTC", bar="1m")
    daily = closes(*(f"2023-01-{day:02}" for day in range(1, 23)))
    assert "Import each size" in read.refusal(hourly, daily, tz="UTC")


@settings(max_examples=80)
@given(
    st.sampled_from(
        [CLEAN, "".join(ROWS), closes(1704067200, 1704070800), SAVED["decimal commas"]]
    ),
    st.lists(
        st.tuples(
            st.integers(0, 260),
            st.integers(0, 12),
            st.binary(max_size=2) | st.text('0129,;.:-/" \n\r\teE+T', max_size=4).map(str.encode),
        ),
        max_size=4,
    ),
)
def test_mutated_files_are_read_or_refused(read, text, edits):
    data = bytearray(text.encode())
    for at, length, replacement in edits:
        data[at : at + length] = replacement
    with contextlib.suppress(Refusal):
        bars = read(bytes(data), tz="Europe/Berlin").bars
        Bars.from_arrays(*list(bars.columns.values())[:6], bars.bar_ms)
