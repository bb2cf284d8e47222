"""The size of bars, judged from their times, and when each of them ends."""

import numpy as np

from aura.market.sizes import DAY, HOUR, MINUTE, MONTH, WEEK
from aura.market.zones import Times, Zone, first_instant, wall_ms


def infer_bar_ms(times: Times) -> int | None:
    """The bar size of rising times, or None for fewer than two.

    Gaps only lengthen steps, so it is the commonest step, unless a shorter one that divides it
    recurs. A short step that does not divide it is the stub at the end of a session.
    """
    steps = np.diff(times)
    if not len(steps):
        return None
    least = int(steps.min())
    if least < DAY - HOUR and np.count_nonzero(steps == least) * 2 > len(steps):
        return least
    if least >= DAY - HOUR:
        days = (steps + DAY // 2) // DAY
        if np.all(np.abs(steps - days * DAY) <= HOUR):
            return _calendar_size(days)
    sizes, counts = np.unique(steps, return_counts=True)
    commonest = int(sizes[counts.argmax()])
    if commonest == DAY and counts.max() * 2 > len(steps):
        return DAY
    if counts.max() * 2 <= len(steps):  # a thin market, or a handful of bars
        shared = int(np.gcd.reduce(sizes))
        if shared == sizes[0] or (shared % MINUTE == 0 and counts.max() == 1):
            return shared
    finer = sizes[(commonest % sizes == 0) & (counts * 2 > counts.max())]
    return int(finer[0])


def _calendar_size(days: Times) -> int:
    # The first or the last period may be cut short.
    typical = float(np.quantile(days[1:-1] if len(days) > 3 else days, 0.25, method="lower"))
    for months in (12, 6, 3, 1):
        if abs(typical - months * MONTH / DAY) <= 4:
            return months * MONTH
    if len(days) >= 5 and (shared := int(np.gcd.reduce(days))) > 1:
        return shared * DAY
    # A holiday moves the date of a week.
    return WEEK if typical >= 5 and np.median(days) % 7 == 0 else DAY


def is_newest_first(times: Times) -> bool:
    """Whether time mostly runs backward down the rows."""
    return bool(np.count_nonzero(times[1:] < times[:-1]) > np.count_nonzero(times[1:] > times[:-1]))


def bar_ends(times: Times, bar_ms: int, zone: Zone) -> Times | None:
    """When bars end on the zone's clock, or None where each simply lasts `bar_ms`."""
    if bar_ms % MONTH == 0:
        wall = wall_ms(zone, times)
        month = month_of(wall + DAY // 2)
        into = wall - month_start(month)
        # A month may be stamped with its first trading day, or on the evening before it.
        into = np.where(into < WEEK, np.minimum(into, 0), into)
        return first_instant(zone, month_start(month + bar_ms // MONTH) + into)
    if bar_ms > HOUR and zone.key:
        return first_instant(zone, wall_ms(zone, times) + bar_ms)
    if bar_ms < DAY:
        return None
    ends = times + bar_ms  # the zone is not known, but a day of 25 hours shows in the next open
    ends[:-1] += np.where(times[1:] - ends[:-1] == HOUR, HOUR, 0)
    return ends


def month_of(wall: Times) -> Times:
    """Months since January 1970."""
    return wall.astype("datetime64[ms]").astype("datetime64[M]").astype(np.int64)


def month_start(months: Times) -> Times:
    """The inverse of `month_of`: when each month begins."""
    return months.astype("datetime64[M]").astype("datetime64[ms]").astype(np.int64)
