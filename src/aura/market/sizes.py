"""Bar sizes, as text and in milliseconds."""

import re

from aura.faults import refusal
from aura.market.limits import BAR_DAYS

SECOND = 1_000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
# The mean month. It is no whole number of days, so it cannot be mistaken for "30d".
MONTH = 2_629_746 * SECOND

# The times that Aura takes: from the year 1600 up to 2300.
EARLIEST_MS = -11_676_096_000_000
LATEST_MS = 10_413_792_000_000

_UNITS = {"mo": MONTH, "w": WEEK, "d": DAY, "h": HOUR, "m": MINUTE, "s": SECOND, "ms": 1}


def parse_bar(text: str) -> int:
    """The milliseconds in a bar size such as "15m", "4h", "1d", "1w" or "1mo"."""
    match = re.fullmatch(r"([1-9][0-9]{0,11})([a-z]+)", text)
    if not match or match[2] not in _UNITS:
        raise refusal(
            "bad_bar",
            f"'{text[:40]}' is not a bar size",
            fix="Write it like 30s, 15m, 4h, 1d, 1w or 1mo.",
        )
    size = int(match[1]) * _UNITS[match[2]]
    BAR_DAYS.check(size / DAY)
    return size


def bar_text(bar_ms: int) -> str:
    """A bar size in the largest unit that divides it."""
    return next(f"{bar_ms // size}{unit}" for unit, size in _UNITS.items() if bar_ms % size == 0)
