"""Zones, bar sizes and resampling."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aura.documents.layout import time_text
from aura.faults import Refusal
from aura.market.bars import Bars
from aura.market.resample import resample
from aura.market.sizes import DAY, HOUR, MINUTE
from aura.market.spacing import infer_bar_ms
from aura.market.synthetic import synthetic_bars
from aura.market.zones import instants_of, parse_zone, wall_ms

ZONES = ["Europe/Berlin", "America/New_York", "America/Sao_Paulo", "Australia/Lord_Howe"]


def ms(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp() * 1000)


@pytest.mark.parametrize(
    ("zone", "hours"),
    [
        ("utc", 0),
        ("+05:30", 5.5),
        ("-0500", -5),
        ("GMT+2", 2),
        ("Etc/GMT+5", -5),
        ("europe/berlin", 2),
        ("America/New_York+7", 3),
        ("America/Port-au-Prince-1", -5),
    ],
)
def test_spellings_of_a_zone(zone, hours):
    july = np.array([ms("2024-07-01")])
    assert wall_ms(parse_zone(zone), july) - july == hours * HOUR


@pytest.mark.parametrize("zone", ["Europe/Berln", "../../etc/passwd", "localtime", "", "+25"])
def test_unknown_zones_are_refused(zone):
    with pytest.raises(Refusal):
        parse_zone(zone)


@given(st.sampled_from(ZONES), st.integers(ms("2015-01-01") // HOUR, ms("2020-01-01") // HOUR))
def test_wall_clocks_agree_with_the_standard_library(zone, hour):
    instants = (hour + np.arange(0, 5000, 7)) * HOUR
    offsets = [datetime.fromtimestamp(t / 1000, ZoneInfo(zone)).utcoffset() for t in instants]
    wall = wall_ms(parse_zone(zone), instants)
    assert (wall - instants).tolist() == [offset.total_seconds() * 1000 for offset in offsets]
    early, late = instants_of(parse_zone(zone), wall)
    assert np.all((early == instants) | (late == instants))


@pytest.mark.parametrize(
    ("steps", "size"),
    [
        ([1, 1, 4, 1, 900], MINUTE),
        ([3, 2, 5, 1, 3, 7], MINUTE),
        ([60, 60, 60, 30, 1050, 60, 60], HOUR),
        ([1440, 4320, 1380, 1440], DAY),
        ([4320], DAY),
    ],
)
def test_the_bar_size_shows_through_gaps_and_stubs(steps, size):
    assert infer_bar_ms(np.cumsum([0, *steps]) * MINUTE) == size


@pytest.mark.parametrize(("bar", "rule"), [("1h", "1h"), ("1d", "1D"), ("1mo", "MS")])
@pytest.mark.parametrize("zone", ["UTC", "Europe/Berlin", "Asia/Kathmandu"])
def test_resampling_agrees_with_pandas(bar, rule, zone):
    bars = synthetic_bars(35_000, 2)
    index = pd.to_datetime(bars.time_ms, unit="ms", utc=True).tz_convert(zone)
    how = {"open": "first", "high": "max", "low": "min", "close": "last", "volume": "sum"}
    expected = pd.DataFrame(bars.columns, index).resample(rule).agg(how)
    longer = resample(bars, bar, zone)
    assert longer.time_ms.tolist() == expected.index.as_unit("ms").asi8.tolist()
    assert longer.close_ms[:-1].tolist() == longer.time_ms[1:].tolist()
    assert all(getattr(longer, name).tolist() == expected[name].tolist() for name in how)


def test_a_day_of_25_hours():
    days = resample(synthetic_bars(8, 1, start_ms=ms("2026-10-25T01:00")), "1d", "Europe/Berlin")
    assert time_text(days.time_ms[0]) == "2026-10-24 22:00"
    assert time_text(days.close_ms[0]) == "2026-10-25 23:00"


def test_days_and_weeks_that_start_at_five_in_new_york():
    bars = synthetic_bars(100, 1, bar_ms=HOUR, start_ms=ms("2026-03-06T22:00"))
    starts = map(time_text, resample(bars, "1d", "America/New_York", 17).time_ms[[0, 3]])
    assert list(starts) == ["2026-03-06 22:00", "2026-03-09 21:00"]
    assert time_text(resample(bars, "1w", "America/New_York", 17).time_ms[1]) == "2026-03-08 21:00"


def test_trading_dates_keep_their_weeks_in_any_zone():
    days = synthetic_bars(30, 1, bar_ms=DAY)
    assert (
        resample(days, "1w", "America/New_York").content_hash == resample(days, "1w").content_hash
    )


@given(
    st.sampled_from(["1h", "45m", "90m", "4h", "5h", "1d", "1w"]),
    st.sampled_from(ZONES),
    st.integers(0, 23),
    st.sampled_from(["2018-10-27", "2018-11-03", "2018-03-24", "2018-03-31", "2018-10-06"]),
    st.integers(1, 199),
)
def test_a_resampled_bar_is_never_known_early(bar, zone, hour, start, count):
    def longer(n):
        source = synthetic_bars(n, 1, bar_ms=20 * MINUTE, start_ms=ms(start))
        return source, resample(source, bar, zone, hour)

    (source, so_far), (_, in_the_end) = longer(count), longer(200)
    known = np.count_nonzero(in_the_end.close_ms <= source.close_ms[-1])
    assert np.all(np.diff(in_the_end.close_ms) > 0)
    for name in ("time_ms", "close_ms", "high", "close", "volume"):
        assert getattr(so_far, name)[:known].tolist() == getattr(in_the_end, name)[:known].tolist()


def test_shorter_bars_cannot_be_made():
    with pytest.raises(Refusal, match="cannot be made from bars of 15m"):
        resample(synthetic_bars(5, 1), "5m")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"time_ms": [5, 5]}, "not after"),
        ({"time_ms": [0.5, 2]}, "whole milliseconds"),
        ({"close": [1, np.nan]}, "index 1, the close is not finite"),
        ({"high": [1, 0.5]}, "high is below"),
        ({"low": [1]}, "one length"),
    ],
)
def test_arrays_are_checked(change, message):
    arrays = {"time_ms": [0, 1]} | {name: [1, 1] for name in ("open", "high", "low", "close")}
    with pytest.raises(Refusal, match=message):
        Bars.from_arrays(**arrays | change)


def test_synthetic_bars_trend_only_where_an_edge_is_planted():
    def persistence(edge):
        bars = synthetic_bars(200_000, 5, edge=edge)
        Bars.from_arrays(**bars.columns)
        moves = np.diff(np.log(bars.close[::25]))
        return np.corrcoef(moves[:-1], moves[1:])[0, 1]

    assert abs(persistence(0)) < 0.04 < 0.2 < persistence(0.15)
