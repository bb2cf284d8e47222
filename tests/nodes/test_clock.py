"""Time of day, the levels of a day, slower bars and second instruments."""

from datetime import UTC, datetime, timedelta

import numpy as np
import pandas as pd
import pytest

from aura.backtest.sources import timeline_of
from aura.blueprints.feeds import bars, feed
from aura.engine.evaluate import execute, yielded
from aura.engine.graph import Graph
from aura.market.bars import Bars
from aura.market.synthetic import synthetic_bars
from aura.nodes import clock
from aura.nodes.arithmetic import select
from aura.nodes.averages import sma
from aura.nodes.events import sample
from aura.nodes.volume import vwap

HOUR = 3_600_000
NEW_YORK = feed(zone="America/New_York")


def ms(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp() * 1000)


def stamp(time_ms):
    return f"{datetime(1970, 1, 1) + timedelta(milliseconds=int(time_ms)):%Y-%m-%d %H:%M}"


def bars_from(start, closes, bar_ms=HOUR, without=()):
    """Bars that reach 1 above and below their close, less those at the places `without`."""
    close = np.delete(np.array(closes, float), without)
    times = np.delete(ms(start) + bar_ms * np.arange(len(closes)), without)
    return Bars.from_arrays(times, close, close + 1, close - 1, close, bar_ms=bar_ms)


def known(stream, traded, **others):
    """A stream's values, by the UTC time at which each is known."""
    graph = Graph([stream])
    timeline = timeline_of(graph, {"": traded, **others}, "UTC", traded.close_ms[-1])
    [(times, values)] = yielded(graph, timeline, execute(graph, timeline, {}, compiled=False))
    return dict(zip(map(stamp, times), values.tolist(), strict=True))


def on_each_bar(stream, traded, **others):
    number = select(stream, 1, 0) if stream.kind == "flag" else stream
    values = known(sample(number, bars.close), traded, **others)
    return [values.get(stamp(time)) for time in traded.close_ms]


def test_a_slow_bar_is_known_only_at_its_close():
    halves = bars_from("2026-01-05 09:00", [7, 8, 9, 20], HOUR // 2)
    assert on_each_bar(feed(bar="1h").close, halves) == [None, 8, 8, 20]


def test_a_node_on_slow_bars_counts_slow_bars():
    halves = bars_from("2026-01-05 09:00", [7, 8, 9, 20, 1, 2, 99], HOUR // 2)
    assert on_each_bar(sma(feed(bar="1h").close, 2), halves) == [None, None, None, 14, 14, 11, 11]


def test_a_day_of_25_hours():
    hourly = bars_from("2026-10-23 22:00", range(100, 180))
    berlin = feed(bar="1d", zone="Europe/Berlin")
    assert known(berlin.time, hourly)["2026-10-25 23:00"] == ms("2026-10-24 22:00")
    assert known(berlin.close - berlin.open, hourly) == {
        "2026-10-24 22:00": 23,
        "2026-10-25 23:00": 24,
        "2026-10-26 23:00": 23,
    }


def test_trading_hours_follow_daylight_saving():
    hourly = bars_from("2026-03-06 00:00", [100] * 96)
    inside = known(clock.trading_hours(NEW_YORK.local_close_time, 17 * 60, 18 * 60), hourly)
    assert [time for time, flag in inside.items() if flag] == [
        "2026-03-06 22:00",
        "2026-03-07 22:00",
        "2026-03-08 21:00",
        "2026-03-09 21:00",
    ]


def test_hours_may_span_midnight_and_days_the_weekend():
    hourly = bars_from("2026-01-05 21:00", [100] * 6)
    night = clock.trading_hours(bars.local_time, 1320, 120)
    assert on_each_bar(night, hourly) == [0, 1, 1, 1, 1, 0]
    assert set(on_each_bar(clock.trading_hours(bars.local_time, 0, 1440), hourly)) == {1}
    week = bars_from("2026-01-05 00:00", [100] * 7, 24 * HOUR)
    assert on_each_bar(clock.trading_days(bars.local_time), week) == [1, 1, 1, 1, 1, 0, 0]
    assert on_each_bar(clock.trading_days(bars.local_time, 7, 4), week) == [1, 1, 1, 1, 0, 0, 1]
    assert on_each_bar(clock.trading_days(bars.local_time, 3, 3), week) == [0, 0, 1, 0, 0, 0, 0]


@pytest.mark.parametrize("start", ["1929-10-20", "2026-10-20"])
@pytest.mark.parametrize("zone", ["America/New_York", "Asia/Kolkata", "Europe/Berlin"])
def test_the_clock_agrees_with_pandas(start, zone):
    hourly, time = bars_from(start, [100] * 400), feed(zone=zone).local_time
    local = pd.to_datetime(hourly.time_ms, unit="ms", utc=True).tz_convert(zone)
    assert on_each_bar(clock.weekday(time), hourly) == list(local.day_of_week + 1)
    assert on_each_bar(clock.time_of_day(time), hourly) == list(local.hour * 60 + local.minute)


def test_a_day_does_not_begin_twice_as_the_clocks_go_back():
    halves = bars_from("2026-11-01 05:00", [100] * 5, HOUR // 2)  # 01:00, 01:30, 01:00, 01:30
    days = on_each_bar(clock.day_number(NEW_YORK.local_time, 90), halves)
    assert np.diff(days).tolist() == [1, 0, 0, 0]


def test_the_levels_of_a_day_agree_with_pandas():
    traded = synthetic_bars(300, 1, bar_ms=HOUR, start_ms=ms("2026-03-03 00:00"))
    columns = ("open", "high", "low", "close", "volume")
    table = pd.DataFrame({column: getattr(traded, column) for column in columns})
    local = pd.to_datetime(traded.time_ms, unit="ms", utc=True).tz_convert("America/New_York")
    day = (local.tz_localize(None) - pd.Timedelta(hours=17)).date
    days, ports = table.groupby(day), (NEW_YORK.local_time, bars.open, bars.high, bars.low)
    whole = days.agg({"open": "first", "high": "max", "low": "min", "close": "last"})
    turnover = (table.high + table.low + table.close) / 3 * table.volume
    pairs = zip(
        [
            *clock.day_so_far(*ports, 1020),
            *clock.previous_day(*ports, bars.close, 1020),
            vwap(NEW_YORK.local_time, bars.high, bars.low, bars.close, bars.volume, 1020),
        ],
        [
            *(days.open.transform("first"), days.high.cummax(), days.low.cummin()),
            *whole.shift().loc[day].to_numpy().T,
            turnover.groupby(day).cumsum() / days.volume.cumsum(),
        ],
        strict=True,
    )
    for stream, expected in pairs:
        assert np.isfinite(expected).sum() > 250
        np.testing.assert_allclose(np.array(on_each_bar(stream, traded), float), expected, 1e-13)


def test_the_previous_day_of_a_monday_is_the_friday():
    daily = bars_from("2026-01-08 00:00", [10, 20, 30, 40, 50], 24 * HOUR, without=[2, 3])
    before = clock.previous_day(bars.local_time, bars.open, bars.high, bars.low, bars.close)
    assert on_each_bar(before.high, daily) == [None, 11, 21]


def test_vwap_has_no_value_without_volume():
    price = vwap(bars.local_time, bars.high, bars.low, bars.close, bars.volume)
    assert on_each_bar(price, bars_from("2026-01-05 00:00", [10, 20])) == [None, None]


def opening(*params, source=bars):
    times = source.local_time, source.local_close_time
    return clock.opening_range(*times, bars.high, bars.low, *params)


def test_the_opening_range_is_known_from_its_end_until_midnight():
    hourly = bars_from("2026-01-05 19:00", [90, 10, 20, 70, 80])
    high, low, fresh = (on_each_bar(stream, hourly) for stream in opening(20 * 60, 120))
    assert high == [None, None, 21, 21, None]
    assert low == [None, None, 9, 9, None]
    assert fresh == [0, 0, 1, 0, 0]


def test_the_opening_range_starts_by_default_with_the_days_first_bar():
    hourly = bars_from("2026-01-05 20:00", [10, 20, 30, 0, 0, 60, 50, 99], without=[3, 4])
    assert on_each_bar(opening(-1, 120).high, hourly) == [None, 21, 21, None, 61, 61]


def test_the_opening_range_with_bars_missing_or_too_long():
    def highs(*params, without=()):
        hourly = bars_from("2026-01-05 08:00", [90, 10, 20, 70, 80], without=without)
        return on_each_bar(opening(*params).high, hourly)

    assert highs(540, 120, without=[2]) == [None, None, 11, 11]
    assert highs(540, 120, without=[1, 2]) == [None] * 3
    assert highs(570, 15) == [None, 11, 11, 11, 11]


def test_the_opening_range_may_span_midnight():
    hourly = bars_from("2026-01-05 22:00", [90, 10, 20, 70])
    assert on_each_bar(opening(23 * 60, 120).high, hourly) == [None, None, 21, 21]


def test_the_opening_range_follows_daylight_saving():
    halves = bars_from("2026-03-07 00:00", [100] * 96, HOUR // 2)
    fresh = known(opening(570, 30, source=NEW_YORK).fresh, halves)
    assert [t for t, flag in fresh.items() if flag] == ["2026-03-07 15:00", "2026-03-08 14:00"]


def test_a_second_instrument_is_merged_by_when_its_bars_are_known():
    halves = bars_from("2026-01-05 09:00", [100, 200, 300, 400, 500], HOUR // 2)
    hourly = bars_from("2026-01-05 09:00", [10, 20, 30])
    spread = bars.close - feed(instrument="OTHER").close
    assert on_each_bar(spread, halves, OTHER=hourly) == [None, 190, 290, 380, 480]


def test_an_unused_long_average_changes_nothing():
    hourly = bars_from("2026-01-05 00:00", [1, 5, 3, 9])
    graph = Graph([sma(bars.close, 2), sma(feed(bar="1d").close, 500)])
    timeline = timeline_of(graph, {"": hourly}, "UTC", hourly.close_ms[-1])
    (_, short), (_, long) = yielded(graph, timeline, execute(graph, timeline, {}, compiled=False))
    assert (short.tolist(), long.tolist()) == ([3, 4, 6], [])
