"""From the times that rows are stamped with to when their bars open and end."""

import logging

import numpy as np

from aura.documents.layout import time_text
from aura.faults import Fault, Refusal, refusal
from aura.market.reading.choices import Stamp
from aura.market.sizes import DAY, MONTH, SECOND, WEEK, bar_text
from aura.market.spacing import bar_ends, infer_bar_ms, month_of, month_start
from aura.market.zones import Times, Zone, first_instant, wall_ms

notices = logging.getLogger("aura")

# With fewer bars than this, gaps may hide the true size.
ENOUGH_BARS = 10
_THURSDAY, _FRIDAY, _SUNDAY = 3, 4, 6


def stamp_question(name: str, vendors: str, wall: int, bar_ms: int) -> Fault:
    """The fault that asks whether a time is a bar's open or its close."""
    return Fault(
        "needs_stamp",
        f"its times may be when bars open or when they close: {vendors}",
        name,
        fix=f"--stamp open reads a bar from {time_text(wall)} to {time_text(wall + bar_ms)};\n  "
        f"--stamp close reads it from {time_text(wall - bar_ms)} to {time_text(wall)}.",
    )


def size_of(times: Times, stated: int | None, likely: int | None, name: str) -> int:
    """The size of the bars as they are written. `stated` by `--bar` may be a longer one."""
    spaced = infer_bar_ms(times)
    if spaced is None and (size := stated or likely):
        return size
    if (
        spaced
        and stated
        and len(times) < ENOUGH_BARS
        and (spaced % stated == 0 or spaced > stated >= DAY)
    ):
        return stated
    if spaced is None:
        fix = "State it, as in --bar 1h or --bar 1d."
        raise refusal("needs_bar", "one bar does not show the bar size", where=name, fix=fix)
    if stated and stated < spaced:
        raise refusal(
            "bar_too_short",
            f"its bars are {bar_text(spaced)} apart, so they cannot be of {bar_text(stated)}",
            where=name,
            fix="Leave out --bar, or give a longer size to resample.",
        )
    return spaced


def opens_and_ends(
    times: Times, bar_ms: int, zone: Zone, stamp: Stamp | None, dated: bool, name: str
) -> tuple[Times, Times | None]:
    """When bars open and end. `dated` rows name a day; a `stamp` of None was not stated."""
    if dated:
        times = first_instant(zone, _first_days(wall_ms(zone, times), bar_ms, stamp, name))
    elif stamp == "close":
        ends = times
        if bar_ms >= SECOND and np.all(times % SECOND == SECOND - 1):
            ends = times + 1  # 09:59:59.999
        elif bar_ms >= 60 * SECOND and np.all(times % (60 * SECOND) == 59 * SECOND):
            ends = times + SECOND
        if bar_ms % MONTH == 0:
            return opens_and_ends(ends - 1, bar_ms, zone, stamp, True, name)
        opens = ends - bar_ms if bar_ms < DAY else first_instant(zone, wall_ms(zone, ends) - bar_ms)
        opens[1:] = np.maximum(opens[1:], ends[:-1])  # the last bar of a session may be short
        return opens, ends
    return times, bar_ends(times, bar_ms, zone)


def _first_days(dates: Times, bar_ms: int, stamp: Stamp | None, name: str) -> Times:
    """The first day of each week or month, where the rows are dated with the last."""
    if bar_ms % MONTH == 0:
        months = month_of(dates)
        at_end = np.median(dates - month_start(months)) >= 24 * DAY
        firsts = month_start(months - bar_ms // MONTH + 1)
    elif bar_ms == WEEK:
        weekdays = (dates // DAY + _THURSDAY) % 7
        usual = np.bincount(weekdays).argmax()
        if usual == _SUNDAY and stamp is None:
            reason = "some vendors date a week with the Sunday before it, and some with that after"
            raise Refusal(stamp_question(name, reason, dates[0], bar_ms))
        at_end = usual == _FRIDAY
        firsts = dates - DAY * (weekdays if usual >= _FRIDAY else np.full_like(weekdays, 6))
    else:
        return dates
    if stamp is None and at_end:
        notices.info("%s: each bar is dated with its last day, and is stored by its first", name)
    closed = stamp == "close" or (stamp is None and at_end)
    if closed and np.any(firsts[1:] == firsts[:-1]):
        twice = time_text(firsts[1:][firsts[1:] == firsts[:-1]][0])[:10]
        fix = "Delete the row of the unfinished period."
        raise refusal(
            "conflicting_rows", f"two rows are of the bar of {twice}", where=name, fix=fix
        )
    return firsts if closed else dates
