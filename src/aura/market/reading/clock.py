"""From a file's own clock to UTC, across the hours that daylight saving repeats or skips."""

import logging

import numpy as np

from aura.documents.layout import time_text
from aura.faults import Fault
from aura.market.bars import VALUES, Columns
from aura.market.reading.layout import Layout
from aura.market.reading.repairs import refuse_rows
from aura.market.reading.table import Table
from aura.market.sizes import DAY, HOUR
from aura.market.spacing import infer_bar_ms
from aura.market.zones import Times, Zone, first_instant, instants_of, parse_zone

notices = logging.getLogger("aura")

_EXAMPLES = {
    "UTC": "",
    "America/New_York": "",
    "America/New_York+7": ", as on most MetaTrader servers",
}
_OTHER_ZONE = "If the file's clock does not follow daylight saving, give --tz a fixed offset."


def zone_of(layout: Layout, flag: str | None) -> Zone | None:
    """The file's clock: the one that it states, else that of `--tz`."""
    stated, given = layout.times.zone, None if flag is None else parse_zone(flag, "--tz")
    if stated and given and (stated != given or layout.times.by_row):
        said = "each row's time zone" if layout.times.by_row else f"its time zone, {stated}"
        notices.warning("%s states %s, so --tz %s is not used", layout.table.name, said, flag)
    return stated or given


def zone_question(layout: Layout, wall: int) -> Fault:
    """The fault that asks for the zone, showing one time under several."""
    readings = [
        f"--tz {name} reads {time_text(wall)} as "
        f"{time_text(first_instant(parse_zone(name), np.array([wall]))[0])} UTC{remark}"
        for name, remark in _EXAMPLES.items()
    ]
    problem = "its times state no time zone"
    if layout.times.form == "epoch":
        problem = "MetaTrader counts its times on the clock of the broker's server, not in UTC"
    fix = ";\n  ".join(readings) + ".\n  Any IANA zone or fixed offset, such as +02:00, will do."
    return Fault("needs_time_zone", problem, layout.table.name, fix=fix)


def to_utc(rows: Columns, zone: Zone, table: Table, *, ticks: bool = False) -> Times:
    """The instant of each row. The rows are in the file's order, or all of it reversed."""
    wall = rows["time_ms"]
    early, late = instants_of(zone, wall)
    unsure = np.flatnonzero(early != late)
    if not len(unsure):
        return early
    if not ticks and not np.any(wall % HOUR):
        distinct = np.unique(wall)
        if len(distinct) == len(wall) and (infer_bar_ms(distinct) or DAY) > HOUR:
            return first_instant(zone, wall)  # a longer bar starts when its hour first comes

    def fault(code: str, what: str, row: int) -> Fault:
        problem = f"{time_text(wall[row])} {what}"
        return Fault(code, problem, table.at(rows["line"][row]), fix=f"Check --tz. {_OTHER_ZONE}")

    never = f"never happened in {zone}: the clocks skipped it"
    refuse_rows(np.flatnonzero(early > late), lambda row: fault("skipped_time", never, row))
    twice = f"happened twice in {zone}, and the order of the rows does not show which this is"
    unsure = unsure[np.argsort((wall[unsure] + 3 * HOUR) // (7 * DAY), kind="stable")]
    for hour in np.split(unsure, np.flatnonzero(np.abs(np.diff(wall[unsure])) > DAY) + 1):
        second = _second_pass(rows, hour, ticks)
        if second is None:
            refuse_rows(hour, lambda row: fault("repeated_time", twice, row))
        early[hour[second:]] = late[hour[second:]]
    return early


def _second_pass(rows: Columns, hour: Times, ticks: bool) -> int | None:
    """Where, among the rows of a repeated hour, the clock goes back: it must do so just once."""
    wall = rows["time_ms"][hour]
    if ticks:
        back = wall[1:] < rows["last_ms"][hour][:-1]
    else:
        values = np.array([rows[name][hour] for name in VALUES])
        copies = (wall[1:] == wall[:-1]) & np.all(values[:, 1:] == values[:, :-1], axis=0)
        back = (wall[1:] <= wall[:-1]) & ~copies
        if len(hour) == 2 and copies[0] and values[1, 0] == values[2, 0]:
            return 1  # two flat bars of a closed market
    return int(back.argmax()) + 1 if back.sum() == 1 else None
