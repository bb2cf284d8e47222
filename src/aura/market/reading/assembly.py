"""From tables to one series of bars: the order of the steps, and the questions asked first."""

import logging
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from aura.documents.layout import time_text
from aura.faults import Fault, Refusal, refusal
from aura.market.bars import VALUES, Bars, Columns
from aura.market.catalog import Repair
from aura.market.columns import in_time_order, join, join_as_they_come, take
from aura.market.limits import BARS
from aura.market.reading import stamps
from aura.market.reading.choices import Choices, DateOrder, Stamp
from aura.market.reading.clock import to_utc, zone_of, zone_question
from aura.market.reading.date_order import (
    date_orders,
    has_short_years,
    in_their_centuries,
    order_question,
)
from aura.market.reading.files import refusing_damage
from aura.market.reading.layout import Layout, find_layout
from aura.market.reading.prices import mended_prices
from aura.market.reading.repairs import RepairLog, refuse_rows
from aura.market.reading.rows import RowReader, check_symbols
from aura.market.reading.table import Table
from aura.market.reading.ticks import Spreads, bars_of_pieces, pieces_of
from aura.market.resample import resample_in
from aura.market.seams import check_seams
from aura.market.sizes import DAY, HOUR, MINUTE, SECOND, bar_text, parse_bar
from aura.market.spacing import infer_bar_ms, is_newest_first
from aura.market.zones import UTC, Times, Zone

notices = logging.getLogger("aura")

# A daily bar stamped before this hour belongs to that date. A later one may open the next day.
_EVENING = 17 * HOUR


class Reading(NamedTuple):
    """Bars, what was repaired on the way, and the median spread where there were quotes.

    `factors` are what the first and the last bar were adjusted by, where a file says, by time.
    """

    bars: Bars
    repairs: tuple[Repair, ...]
    spread: float | None
    factors: dict[int, float]


class _Plan(NamedTuple):
    layout: Layout
    order: DateOrder
    zone: Zone | None
    stamp: Stamp | None
    ticks: bool
    stated_stamp: bool


@np.errstate(all="ignore")  # absurd numbers overflow on their way to a refusal
def read_tables(
    tables: Sequence[Table],
    choices: Choices,
    *,
    stored_bar_ms: int | None = None,
    on_rows: Callable[[int], None] = lambda rows: None,
) -> Reading:
    """The bars in the tables. `stored_bar_ms` is the size of a bar that comes alone."""
    bar_ms = parse_bar(choices.bar) if choices.bar else None
    plans = _plans(tables, choices)
    log, spreads, symbols = RepairLog(), Spreads(), set[str]()

    def chunks_of(plan: _Plan) -> Iterator[Columns]:
        reader = RowReader(plan.layout, plan.order, choices.symbol, log)
        with refusing_damage(plan.layout.table.name):
            for rows in reader:
                on_rows(len(rows["line"]))
                yield rows
        symbols.update(reader.symbols)

    files, dated = [], True
    for at, plan in enumerate(plans):
        table = plan.layout.table
        if plan.ticks:
            assert bar_ms is not None
            rows = join_as_they_come(pieces_of(chunks_of(plan), table, bar_ms, spreads, log))
        else:
            rows = join_as_they_come(chunks_of(plan))
        if choices.symbol is None:
            check_symbols(symbols, None)
        if not rows:
            continue
        BARS.check(len(rows["line"]), table.name)
        if not plan.ticks:
            if "bid_close" in rows:
                spreads.add(rows["ask_close"] - rows["bid_close"])
            rows = mended_prices(rows, table, choices.raw_prices, log)
        rows, by_date = _in_utc(rows, plan, choices, log)
        dated &= by_date
        files.append(rows | {"file": np.broadcast_to(at, len(rows["line"]))})
    check_symbols(symbols, choices.symbol)
    if not files:
        raise refusal("no_rows", "no row has both a time and prices", where=tables[0].name)
    zone = plans[0].zone or UTC
    if plans[0].ticks:
        assert bar_ms is not None
        bars = bars_of_pieces(files, list(tables), bar_ms, zone, log)
        return Reading(bars, log.repairs, spreads.median, {})
    rows = in_time_order(join(files))
    bars = _bars_of_rows(rows, files, plans, dated, bar_ms, stored_bar_ms, log)
    if len(files) > 1 and not choices.allow_jump:
        _check_joins(rows, tables)
    edges = {int(bars.time_ms[at]): float(rows["factor"][at]) for at in (0, -1)}
    factors = {time_ms: factor for time_ms, factor in edges.items() if np.isfinite(factor)}
    return Reading(bars, log.repairs, spreads.median, factors)


def _check_joins(rows: Columns, tables: Sequence[Table]) -> None:
    """Files that share a bar agree on it, or have been refused. Others may not fit together."""
    times, source, factor = rows["time_ms"], rows["file"], rows["factor"]
    again = times[1:] == times[:-1]
    shared = np.r_[again, False] | np.r_[False, again]
    seams = np.flatnonzero((source[1:] != source[:-1]) & ~shared[1:] & ~shared[:-1]) + 1
    check_seams(
        rows,
        seams,
        (factor[seams - 1], factor[seams]),
        lambda row: f"{tables[source[row - 1]].name} and {tables[source[row]].name}",
    )


def _plans(tables: Sequence[Table], choices: Choices) -> list[_Plan]:
    """How to read each table. Whatever its first rows leave open is asked all at once."""
    with refusing_damage(tables[0].name):
        layouts = [find_layout(table, choices) for table in tables]
        orders = date_orders([layout.times for layout in layouts], choices.date_order)
    plans = []
    for layout, order in zip(layouts, orders, strict=True):
        wall = layout.times.read(layout.table.sample, order or "dmy").drop_nulls().to_numpy()
        ticks = layout.kind == "quotes" or (layout.kind == "prices" and _are_trades(wall, choices))
        stamp = choices.stamp or layout.stamp
        zone, stated = zone_of(layout, choices.tz), bool(choices.stamp) or stamp == "close"
        plan = _Plan(layout, order or "dmy", zone, stamp, ticks, stated)
        faults = [] if order else [order_question(layout.times)]
        if faults := faults + _questions(plan, wall, choices):
            raise Refusal(*faults)
        plans.append(plan)
    if len({(plan.ticks, plan.stamp) for plan in plans}) > 1:
        problem = "the files are of different kinds: ticks and bars, or stamped at either end"
        raise refusal("mixed_files", problem, fix="Import them one at a time.")
    return plans


def _are_trades(wall: Times, choices: Choices) -> bool:
    """Whether one price a row is a trade, rather than the close of a bar."""
    if not np.any(wall % DAY):
        return False
    if choices.bar and choices.stamp is None:
        return True
    steps = np.abs(np.diff(wall))
    regular = len(steps) and np.mean(steps == np.median(steps)) > 0.9 and np.median(steps) >= SECOND
    return bool(np.any(wall % MINUTE) and not regular)


def _questions(plan: _Plan, wall: Times, choices: Choices) -> list[Fault]:
    layout, faults = plan.layout, []
    if plan.ticks and not choices.bar:
        fix = "--bar 1m makes one-minute bars of them, --bar 1h hourly bars, and so on."
        faults.append(
            Fault("needs_bar", "its rows are ticks, not bars", layout.table.name, fix=fix)
        )
    settled = plan.zone and (plan.stamp or plan.ticks)
    if settled or not len(wall) or _are_dates(wall, plan.ticks):
        return faults
    if plan.zone is None:
        faults.append(zone_question(layout, wall[0]))
    if plan.stamp is None and not plan.ticks:
        size = infer_bar_ms(np.unique(wall)) or MINUTE
        faults.append(stamps.stamp_question(layout.table.name, layout.stamp_reason, wall[0], size))
    return faults


def _are_dates(wall: Times, ticks: bool) -> bool:
    """Whether times with no zone do no more than name a trading day."""
    of_day = wall % DAY
    if ticks or len(wall) < 2 or of_day.max() >= _EVENING:
        return not of_day.any()
    days = np.unique(wall // DAY)
    usual = np.mean(of_day == np.median(of_day)) > 0.9
    return not of_day.any() or (len(days) == len(np.unique(wall)) and bool(usual))


def _in_utc(rows: Columns, plan: _Plan, choices: Choices, log: RepairLog) -> tuple[Columns, bool]:
    """A file's rows from its oldest end, with their times in UTC, and whether they are dates."""
    layout, table = plan.layout, plan.layout.table
    if has_short_years(layout.times) and not plan.ticks:
        rows = rows | {"time_ms": in_their_centuries(rows["time_ms"], table.name)}
    if not plan.ticks and is_newest_first(rows["time_ms"]):
        rows = take(rows, slice(None, None, -1))
        log.note("reversed", table.name, rows["line"])
    wall = rows["time_ms"]
    if faults := _questions(plan, wall, choices):
        raise Refusal(*faults)
    clocked = layout.times.form in ("epoch", "datetime") or layout.times.clock is not None
    dated = not np.any(wall[:1000] % DAY) and not np.any(wall % DAY)
    if plan.zone is None and not dated:
        notices.info("%s: its bars are daily, so the time of day is left out", table.name)
        wall, dated, clocked = wall // DAY * DAY, True, False
    times = to_utc(rows | {"time_ms": wall}, plan.zone or UTC, table, ticks=plan.ticks)
    rows = rows | {"time_ms": times}
    if plan.ticks:
        rows["last_ms"] = rows["last_ms"] + (times - wall)
    log.note("sorted", table.name, rows["line"][1:][times[1:] < rows.get("last_ms", times)[:-1]])
    # Midnight, when it is said to be a close, ends the day before.
    ends_day = clocked and plan.stamp == "close" and (choices.stamp or layout.times.form == "epoch")
    return rows, dated and not ends_day


def _bars_of_rows(
    rows: Columns,
    files: list[Columns],
    plans: list[_Plan],
    dated: bool,
    stated_ms: int | None,
    stored_ms: int | None,
    log: RepairLog,
) -> Bars:
    tables, first = [plan.layout.table for plan in plans], plans[0]
    rows = _distinct(rows, tables, log)
    name, zone = tables[0].name, first.zone or UTC
    if dated and (first.zone is None or stored_ms is None):
        stored_ms = max(stored_ms or DAY, DAY)
    size = stamps.size_of(rows["time_ms"], stated_ms, stored_ms, name)
    for file in files if len(files) > 1 else ():
        times = np.unique(file["time_ms"])
        if len(times) >= stamps.ENOUGH_BARS and (own := infer_bar_ms(times) or size) != size:
            raise refusal(
                "mixed_bar_sizes",
                f"its bars are of {bar_text(own)}, and together the files make {bar_text(size)}",
                where=tables[file["file"][0]].name,
                fix="Import each size under a name of its own.",
            )
    stamp = first.stamp if first.stated_stamp else None
    if stamp == "close" == first.layout.stamp and not dated:
        notices.info("%s: its times are the closes of bars: %s", name, first.layout.stamp_reason)
    opens, ends = stamps.opens_and_ends(rows["time_ms"], size, zone, stamp, dated, name)
    o, h, lo, c, v = (np.ascontiguousarray(rows[part]) for part in VALUES)
    bars = Bars(np.ascontiguousarray(opens), o, h, lo, c, v, size, ends)
    if stated_ms and stated_ms > size:
        notices.info("%s: bars of %s are joined into %s", name, *map(bar_text, (size, stated_ms)))
        return resample_in(bars, stated_ms, zone)
    return bars


def _distinct(rows: Columns, tables: list[Table], log: RepairLog) -> Columns:
    """Sorted rows without their exact duplicates. Rows of one time that differ are refused."""
    times, lines, source = rows["time_ms"], rows["line"], rows["file"]
    again = np.flatnonzero(times[1:] == times[:-1]) + 1
    if not len(again):
        return rows

    def conflict(row: int) -> Fault:
        part = next(part for part in VALUES if rows[part][row] != rows[part][row - 1])
        other = tables[source[row - 1]].at(lines[row - 1])
        return Fault(
            "conflicting_rows",
            f"it conflicts with {other.removeprefix(f'{tables[source[row]].name}, ')}, a duplicate "
            f"of {time_text(times[row])} UTC: the {part} is {rows[part][row]} here, and "
            f"{rows[part][row - 1]} there",
            tables[source[row]].at(lines[row]),
            fix="Delete the wrong rows, or check --tz if an hour repeats. Nothing was stored.",
        )

    differ = np.logical_or.reduce([rows[part][again] != rows[part][again - 1] for part in VALUES])
    refuse_rows(again[differ], conflict)
    for at in np.unique(source[again]):
        log.note("duplicate", tables[at].name, lines[again[source[again] == at]])
    return take(rows, np.r_[True, times[1:] != times[:-1]])
