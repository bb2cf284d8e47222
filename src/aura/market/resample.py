"""Longer bars from shorter ones."""

import numpy as np

from aura.faults import refusal
from aura.market.bars import Bars, Prices
from aura.market.sizes import DAY, HOUR, MONTH, WEEK, bar_text, parse_bar
from aura.market.spacing import month_of, month_start
from aura.market.zones import UTC, Times, Zone, first_instant, parse_zone, rising_wall_ms, wall_ms

_FIRST_MONDAY = 4 * DAY


def resample(bars: Bars, bar: str, zone: str = "UTC", day_start_hour: int = 0) -> Bars:
    """Bars of size `bar`, laid out on the zone's clock from `day_start_hour` of each day.

    Each ends by the clock, even when its last bars are missing. A source bar that lies across a
    boundary joins the later side, where it becomes known, so nothing is ever known early.
    """
    return resample_in(bars, parse_bar(bar), parse_zone(zone), day_start_hour)


def resample_in(bars: Bars, size: int, clock: Zone, day_start_hour: int = 0) -> Bars:
    """`resample`, with the size in milliseconds and the zone parsed."""
    if size < bars.bar_ms:
        raise refusal(
            "bar_too_short",
            f"bars of {bar_text(size)} cannot be made from bars of {bar_text(bars.bar_ms)}",
            fix="Choose a longer bar, or import shorter ones.",
        )
    if not 0 <= day_start_hour < 24:
        raise refusal("bad_hour", f"a day starts at an hour from 0 to 23, not {day_start_hour}")
    if bars.bar_ms >= DAY and not np.any(bars.time_ms % DAY):
        clock, day_start_hour = UTC, 0  # trading dates are the same dates in every zone
    firsts, starts, ends = buckets(bars.close_ms - 1, size, clock, day_start_hour)
    values = gather(firsts, bars.open, bars.high, bars.low, bars.close, bars.volume)
    return Bars(starts, *values, size, ends)


def gather(
    firsts: Times, open: Prices, high: Prices, low: Prices, close: Prices, volume: Prices
) -> tuple[Prices, Prices, Prices, Prices, Prices]:
    """The open, high, low, close and volume of each run of rows, given the first of each."""
    return (
        open[firsts],
        np.maximum.reduceat(high, firsts),
        np.minimum.reduceat(low, firsts),
        close[np.r_[firsts[1:], len(close)][: len(firsts)] - 1],
        np.add.reduceat(volume, firsts),
    )


def run_starts(keys: Times) -> Times:
    """The first row of each run of equal keys."""
    return np.flatnonzero(np.r_[len(keys) > 0, keys[1:] != keys[:-1]])


def buckets(
    instants: Times, size: int, zone: Zone, day_start_hour: int = 0
) -> tuple[Times, Times, Times]:
    """For each bucket that holds some of the sorted instants: its first row, start and end."""
    if HOUR % size == 0:  # a repeated hour has bars of its own
        starts = instants - wall_ms(zone, instants) % size
        firsts = run_starts(starts)
        return firsts, starts[firsts], starts[firsts] + size
    # A day that starts in the afternoon counts as the next date: Sunday 17:00 opens the week.
    shift = (day_start_hour - 24 * (day_start_hour >= 12)) * HOUR
    starts = _floor(rising_wall_ms(zone, instants) - shift, size)
    firsts = run_starts(starts)
    starts = starts[firsts]
    ends = _following(starts, size)
    return firsts, first_instant(zone, starts + shift), first_instant(zone, ends + shift)


def _floor(wall: Times, size: int) -> Times:
    if size % MONTH == 0:
        months = month_of(wall)
        return month_start(months - months % (size // MONTH))
    if size < DAY and DAY % size:  # each day starts afresh, and ends with a short bar
        return wall - wall % DAY % size
    origin = _FIRST_MONDAY if size % WEEK == 0 else 0
    return (wall - origin) // size * size + origin


def _following(starts: Times, size: int) -> Times:
    if size % MONTH == 0:
        return month_start(month_of(starts) + size // MONTH)
    return np.minimum(starts + size, (starts // DAY + 1) * DAY) if size < DAY else starts + size
