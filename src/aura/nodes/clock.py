"""Hours, weekdays and the levels of a day.

`time` is a feed's `local_time` or `local_close_time`: the wall clock of its zone, which follows
daylight saving. A time of day is in minutes after midnight, so 09:30 is 570.
"""

import math
from typing import Annotated

from aura.nodes.api import Flag, Range, State, Stream, composite, node

MINUTE_MS = 60_000.0
DAY_MS = 86_400_000.0
_ROUNDER = 1.5 * 2.0**52  # a sum this large keeps no fraction

MinuteOfDay = Annotated[int, Range(min=0, max=1440)]


def _whole(x: float, unit: float) -> float:
    """floor(x / unit), in float operations alone, since `math.floor` and `%` do not vectorise."""
    nearest = (x * (1.0 / unit) + _ROUNDER) - _ROUNDER
    return nearest - (1.0 if nearest * unit > x else 0.0)


def _day(time: float) -> float:
    return _whole(time, DAY_MS)


@node
def time_of_day(time: float) -> float:
    """The minutes since midnight."""
    return (time - _day(time) * DAY_MS) / MINUTE_MS


@node
def weekday(time: float) -> float:
    """The day of the week, from 1 for Monday to 7 for Sunday."""
    since_monday = _day(time) + 3.0
    return since_monday - 7.0 * _whole(since_monday, 7.0) + 1.0


@node
def _within(x: float, start: float, end: float) -> bool:
    return start <= x < end if start <= end else x >= start or x < end


@composite
def trading_hours(time: Stream, *, start: MinuteOfDay = 540, end: MinuteOfDay = 1020) -> Flag:
    """Whether the time of day is `start` or later, and before `end`. They may span midnight.

    A signal fills at the next open, so give it `local_close_time` to hold only in these hours.
    """
    return _within(time_of_day(time), start, end)


@composite
def trading_days(
    time: Stream,
    *,
    first: Annotated[int, Range(min=1, max=7)] = 1,
    last: Annotated[int, Range(min=1, max=7)] = 5,
) -> Flag:
    """Whether the Weekday is from `first` to `last`, both included. They may span the weekend."""
    return _within(weekday(time), first, last + 0.5)


@node(state={"day": -math.inf})
def day_number(s: State, time: float, *, start: MinuteOfDay = 0) -> float:
    """The days since 1970, where a day begins at the minute `start`.

    It never falls, even as the clocks go back.
    """
    s.day = max(s.day, _day(time - start * MINUTE_MS))
    return s.day


@node(
    state={"day": math.nan, "open": 0.0, "high": 0.0, "low": 0.0}, outputs=("open", "high", "low")
)
def _so_far(
    s: State, day: float, open: float, high: float, low: float
) -> tuple[float, float, float]:
    new = day != s.day
    s.day = day
    s.open = open if new else s.open
    s.high = high if new or high > s.high else s.high
    s.low = low if new or low < s.low else s.low
    return s.open, s.high, s.low


@composite(outputs=("open", "high", "low"))
def day_so_far(
    time: Stream, open: Stream, high: Stream, low: Stream, *, start: MinuteOfDay = 0
) -> tuple[Stream, Stream, Stream]:
    """The day's open, and its high and low up to and including this bar.

    A bar belongs to the day in which it opens, and a day begins at the minute `start`.
    """
    return _so_far(day_number(time, start), open, high, low)


@node(state={"day": math.nan, "latest": math.nan, "kept": math.nan})
def _last_of_day_before(s: State, day: float, x: float) -> float:
    s.kept = s.latest if day != s.day else s.kept
    s.day = day
    s.latest = x
    return s.kept


@composite(outputs=("open", "high", "low", "close"), warm_up="until the second day's first bar")
def previous_day(
    time: Stream, open: Stream, high: Stream, low: Stream, close: Stream, *, start: MinuteOfDay = 0
) -> tuple[Stream, Stream, Stream, Stream]:
    """The open, high, low and close of the latest earlier day that had bars.

    A day begins at the minute `start`. For currencies, 1020 in America/New_York keeps Sunday
    evening from counting as a day of its own.
    """
    day = day_number(time, start)
    first, highest, lowest = (_last_of_day_before(day, x) for x in _so_far(day, open, high, low))
    return first, highest, lowest, _last_of_day_before(day, close)


RangeStart = Annotated[int, Range(min=-1, max=1439)]
RangeMinutes = Annotated[int, Range(min=1, max=1440)]


@node(state={"begin": -math.inf})
def _range_begin(s: State, time: float, close_time: float, *, start: RangeStart) -> float:
    """When the latest opening range began."""
    first_bar = time if _day(time) * DAY_MS > s.begin else s.begin
    on_the_clock = _day(close_time - 1.0 - start * MINUTE_MS) * DAY_MS + start * MINUTE_MS
    begin = first_bar if start < 0 else on_the_clock
    s.begin = begin if begin > s.begin else s.begin
    return s.begin


@node
def _midnight(time: float) -> float:
    return _day(time) * DAY_MS


@node(
    state={"begin": -math.inf, "until": 0.0, "high": 0.0, "low": 0.0},
    outputs=("high", "low", "fresh"),
)
def _range_from(
    s: State,
    begin: float,
    time: float,
    close_time: float,
    midnight: float,
    high: float,
    low: float,
    *,
    minutes: RangeMinutes,
) -> tuple[float, float, bool]:
    """It takes bars that open before `until`: the range's end, or none once the range is known."""
    new, end = begin > s.begin, begin + minutes * MINUTE_MS
    until = end if new else s.until
    highest = max(high if time < until else -math.inf, -math.inf if new else s.high)
    lowest = min(low if time < until else math.inf, math.inf if new else s.low)
    s.begin, s.high, s.low = begin, highest, lowest
    shown = (close_time >= until) & (midnight <= end)
    top = highest if shown else -math.inf
    s.until = -math.inf if top > -math.inf else until
    return top, lowest if shown else math.inf, min(top, until) > -math.inf


@composite(outputs=("high", "low", "fresh"), warm_up="each day, until the range has ended")
def opening_range(
    time: Stream,
    close_time: Stream,
    high: Stream,
    low: Stream,
    *,
    start: RangeStart = -1,
    minutes: RangeMinutes = 60,
) -> tuple[Stream, Stream, Flag]:
    """The high and low of the `minutes` from `start`, known from their end until midnight.

    Wire `local_time` and `local_close_time`. A `start` of -1 is the day's first bar. Each bar that
    overlaps the range counts in full, and a day with no such bar has no range. `fresh` always has a
    value, and is true on the first bar that knows each range.
    """
    begin = _range_begin(time, close_time, start)
    levels: tuple[Stream, Stream, Flag] = _range_from(
        begin, time, close_time, _midnight(close_time), high, low, minutes
    )
    return levels
