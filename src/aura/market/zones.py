"""Time zones, over whole arrays of milliseconds."""

import re
from datetime import datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from aura.faults import Refusal, refusal, unknown
from aura.market.sizes import DAY, EARLIEST_MS, HOUR, LATEST_MS, MINUTE, SECOND

if TYPE_CHECKING:
    from zoneinfo import ZoneInfo

Times = NDArray[np.int64]

_SHIFTED = re.compile(r"(.*?) *([+-]) *([0-9]{1,2})(?::?([0-5][0-9]))?h?")
_FIX = "Give a zone such as Europe/Berlin, an offset such as +02:00, or America/New_York+7."
_PAGE = 512 * DAY  # a zone's changes are found, and remembered, a page of time at once


class Zone(NamedTuple):
    """The clock of an IANA zone (none: of UTC), set forward by `shift_ms`."""

    key: str = ""
    shift_ms: int = 0

    def __str__(self) -> str:
        hours, minutes = divmod(abs(self.shift_ms) // MINUTE, 60)
        shift = f"{'-' if self.shift_ms < 0 else '+'}{hours:02}:{minutes:02}"
        return (self.key or "UTC") + (shift if self.shift_ms else "")


UTC = Zone()


@cache
def parse_zone(text: str, where: str = "") -> Zone:
    """The zone that text names: "Europe/Berlin", "+02:00", "UTC-5" or "America/New_York+7"."""
    name = text.strip().replace("−", "-")
    if (key := _key_of(name)) is not None and name:
        return Zone(key)
    shifted = _SHIFTED.fullmatch(name[:100])
    if not shifted or (key := _key_of(shifted[1])) is None:
        name = shifted[1] if shifted else name
        raise Refusal(unknown("time zone", name, _keys().values(), where=where, fix=_FIX))
    shift = int(shifted[3]) * HOUR + int(shifted[4] or 0) * MINUTE
    if shift >= DAY:
        raise refusal("bad_zone", f"'{name}' shifts by a day or more", where=where, fix=_FIX)
    return Zone(key, -shift if shifted[2] == "-" else shift)


def wall_ms(zone: Zone, utc_ms: Times) -> Times:
    """What the zone's clock shows at each instant."""
    changes, offsets = _offsets(zone, utc_ms)
    return utc_ms + _stepwise(utc_ms, changes, offsets)


def rising_wall_ms(zone: Zone, utc_ms: Times) -> Times:
    """As `wall_ms`, for a clock that stands still through a repeated hour instead of going back."""
    changes, offsets = _offsets(zone, utc_ms)
    reached = np.r_[np.iinfo(np.int64).min, changes + offsets[:-1] - 1]
    return np.maximum(wall_ms(zone, utc_ms), _stepwise(utc_ms, changes, reached))


def instants_of(zone: Zone, wall: Times) -> tuple[Times, Times]:
    """Each wall time as an instant, by the offset before a change of clocks and by that after.

    The two are equal at ordinary times. The first is the earlier in a repeated hour, and the later
    in a skipped one.
    """
    changes, offsets = _offsets(zone, wall)
    before, after = changes + offsets[:-1], changes + offsets[1:]
    by_old = wall - _stepwise(wall, np.maximum(before, after), offsets)
    if not len(changes):
        return by_old, by_old
    return by_old, wall - _stepwise(wall, np.minimum(before, after), offsets)


def first_instant(zone: Zone, wall: Times) -> Times:
    """The first instant at which the zone's clock shows each wall time, or has passed it."""
    by_old, by_new = instants_of(zone, wall)
    skipped = by_old > by_new
    if skipped.any():
        changes, _ = _offsets(zone, wall)
        by_old[skipped] = changes[changes.searchsorted(by_new[skipped], "right")]
    return by_old


def _stepwise(times: Times, edges: Times, values: Times) -> Times:
    """For each time, the value of the stretch between edges in which it lies."""
    if not len(edges):
        return values[:1]
    if len(times) > 4096 and np.all(times[1:] >= times[:-1]):
        return np.repeat(values, np.diff(times.searchsorted(edges), prepend=0, append=len(times)))
    return values[edges.searchsorted(times, "right")]


def _offsets(zone: Zone, near: Times) -> tuple[Times, Times]:
    """The instants at which the offset changes around these times, and the offsets between."""
    if not zone.key or not len(near):
        return np.empty(0, np.int64), np.array([zone.shift_ms])
    first = min(max(int(near.min()), EARLIEST_MS), LATEST_MS) - 3 * DAY
    last = min(max(int(near.max()), EARLIEST_MS), LATEST_MS) + 3 * DAY
    pages = range(first // _PAGE, last // _PAGE + 1)
    changes = [change for page in pages for change in _changes(zone.key, page)]
    offsets = [_offset_at(zone.key, instant) for instant in (pages[0] * _PAGE, *changes)]
    return np.array(changes, np.int64), np.array(offsets, np.int64) + zone.shift_ms


@cache
def _changes(key: str, page: int) -> tuple[int, ...]:
    from bisect import bisect_left

    found = []
    for day in range(page * _PAGE, (page + 1) * _PAGE, DAY):
        offset = _offset_at(key, day)
        if _offset_at(key, day + DAY) != offset:
            seconds = range(day, day + DAY + 1, SECOND)
            moved = bisect_left(seconds, True, key=lambda at: _offset_at(key, at) != offset)
            found.append(seconds[moved])
    return tuple(found)


def _offset_at(key: str, utc_ms: int) -> int:
    rules = _rules(key)
    moment = datetime(1970, 1, 1, tzinfo=rules) + timedelta(milliseconds=utc_ms)
    return (rules.fromutc(moment).utcoffset() or timedelta()) // timedelta(milliseconds=1)


@cache
def _rules(key: str) -> "ZoneInfo":
    """From the tzdata package, so that results do not depend on the system's own tables."""
    from importlib.resources import files
    from zoneinfo import ZoneInfo

    with files("tzdata").joinpath(f"zoneinfo/{key}").open("rb") as file:
        return ZoneInfo.from_file(file, key)


def _key_of(name: str) -> str | None:
    if name.upper() in ("", "UTC", "GMT", "Z", "ETC/UTC"):
        return ""
    return _keys().get(name.lower().replace(" ", "_"))


@cache
def _keys() -> dict[str, str]:
    from importlib.resources import files

    return {key.lower(): key for key in files("tzdata").joinpath("zones").read_text().split()}
