"""Numbers and dates, cell by cell."""

from datetime import UTC, datetime, timedelta

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aura.market.reading.dates import read_dates
from aura.market.reading.numbers import decimal_mark, read_numbers


@pytest.mark.parametrize(
    ("cell", "mark", "number"),
    [
        ("1,234.5", "point", 1234.5),
        ("12,34,567.5", "point", 1234567.5),
        ("1'234.5", "point", 1234.5),
        (" -$1,234", "point", -1234),
        ("US$ 3.5", "point", 3.5),
        ("(37.63)", "point", -37.63),
        ("−0.5", "point", -0.5),
        ("2.853E-05", "point", 2.853e-5),
        ("１２.５", "point", 12.5),
        ("1.234,5 €", "comma", 1234.5),
        ("1\u202f234,5", "comma", 1234.5),
        ("1.234", "comma", 1234),
        ("2,853E-05", "comma", 2.853e-5),
        ("1,5", "point", None),
        ("0,123", "point", None),
        ("1.5", "comma", None),
        ("1.2.3", "point", None),
        ("about 5", "point", None),
        ("5%", "point", None),
        ("5K", "point", None),
        ("1$5", "point", None),
        ("#DIV/0!", "point", None),
    ],
)
def test_numbers(cell, mark, number):
    assert read_numbers(pl.Series([cell]), mark).item() == number


def test_volumes_may_be_abbreviated():
    cells = pl.Series(["63.82M", "1.5k", "2 B", "7"])
    assert read_numbers(cells, "point", multiples=True).to_list() == [63_820_000, 1500, 2e9, 7]


@pytest.mark.parametrize(
    ("cells", "mark"),
    [(["1,234", "1.234"], None), (["1,234", "0,123"], "comma"), (["1.234", "1,234,567"], "point")],
)
def test_the_decimal_mark_comes_from_cells_that_can_be_read_one_way(cells, mark):
    assert decimal_mark(cells) == mark


FORMS = {
    "%Y-%m-%d %H:%M:%S": "dmy",
    "%Y-%m-%dT%H:%M:%S.000000": "mdy",
    "%Y.%m.%d %H:%M:%S,000": "dmy",
    "%Y%m%d %H%M%S000": "dmy",
    "%Y%m%d %H%M%S 0000000": "dmy",
    "%Y%m%d%H%M%S": "dmy",
    "%d/%m/%Y %H.%M.%S": "dmy",
    "%d.%m.%y, %H:%M:%S": "dmy",
    "%m/%d/%Y %I:%M:%S %p": "mdy",
    "%m-%d-%Y  %H:%M:%S:000": "mdy",
    "%y/%m/%d %H:%M:%S": "ymd",
    "%a, %d %b %Y %H:%M:%S": "mdy",
    "%B %d, %Y %H:%M:%S": "dmy",
    "%d%b%Y %H:%M:%S": "dmy",
}
moments = st.datetimes(datetime(1969, 1, 1), datetime(2068, 1, 1))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("padded", [True, False])
def test_dates_read_back_as_they_were_written(form, padded):
    times = [datetime(1969, 1, 1) + timedelta(seconds=10_000_019 * n) for n in range(300)]
    cells = [time.strftime(form) for time in times]
    if not padded:
        cells = [
            cell.replace("/0", "/").replace("-0", "-") if "%Y" in form else cell for cell in cells
        ]
    wall = read_dates(pl.Series(cells), FORMS[form]).wall
    assert wall.to_list() == [time.replace(tzinfo=UTC).timestamp() * 1000 for time in times]


@given(
    st.lists(
        st.tuples(moments, st.sampled_from([f for f in FORMS if FORMS[f] == "dmy"])),
        min_size=1,
        max_size=4,
    )
)
def test_each_cell_is_read_by_its_own_spelling(written):
    wall = read_dates(pl.Series([time.strftime(form) for time, form in written]), "dmy").wall
    epoch = datetime(1970, 1, 1)
    assert wall.to_list() == [(time - epoch) // timedelta(seconds=1) * 1000 for time, _ in written]


@pytest.mark.parametrize(
    "cell", ["2023-02-29 10:00", "2024-13-01 10:00", "2024-01-02 25:00", "2024-01-02 10:60", "soon"]
)
def test_impossible_times_are_unreadable(cell):
    assert read_dates(pl.Series(["2024-01-02 10:00", cell]), "dmy").wall[1] is None
    assert read_dates(pl.Series([cell]), "dmy").wall[0] is None
