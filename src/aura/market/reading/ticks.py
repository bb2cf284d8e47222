"""Ticks into bars, in memory that grows with the bars and not with the ticks.

Each chunk is folded at once into *pieces*: runs of ticks within one minute. The pieces are put into
UTC and into order afterwards, so neither a repeated hour nor rows out of order need the ticks.
"""

import math
from collections.abc import Iterable

import numpy as np

from aura.documents.layout import time_text
from aura.faults import Fault
from aura.market.bars import VALUES, Bars, Columns, Prices
from aura.market.columns import in_time_order, join, take
from aura.market.reading.repairs import RepairLog, refuse_rows
from aura.market.reading.table import Table
from aura.market.resample import buckets, gather
from aura.market.sizes import MINUTE
from aura.market.spacing import is_newest_first
from aura.market.zones import Times, Zone

_SPREAD_DIGITS = 6


class Spreads:
    """How often each spread was quoted, to six digits, which is all that the median needs."""

    def __init__(self) -> None:
        self._sizes, self._counts = np.empty(0), np.empty(0, np.int64)

    def add(self, spreads: Prices) -> None:
        """Count more spreads."""
        sizes, counts = np.unique(spreads, return_counts=True)
        with np.errstate(all="ignore"):
            scale = 10 ** (_SPREAD_DIGITS - np.ceil(np.log10(np.abs(sizes))))
            rounded = np.nan_to_num(np.round(sizes * scale) / scale)
        self._sizes, at = np.unique(np.r_[self._sizes, rounded], return_inverse=True)
        self._counts = np.bincount(at, np.r_[self._counts, counts]).astype(np.int64)

    @property
    def median(self) -> float | None:
        """None where there were no quotes."""
        if not len(self._sizes):
            return None
        reached = np.cumsum(self._counts)
        middle = reached.searchsorted([(reached[-1] + 1) // 2, reached[-1] // 2 + 1])
        return float(f"{self._sizes[middle].mean():.{_SPREAD_DIGITS + 1}g}")


def pieces_of(
    chunks: Iterable[Columns], table: Table, bar_ms: int, spreads: Spreads, log: RepairLog
) -> list[Columns]:
    """The pieces of a file's ticks, from its oldest end. `last_ms` is each one's last tick."""
    span, pieces = math.gcd(bar_ms, MINUTE), []
    backward: bool | None = None
    standing = {"bid": math.nan, "ask": math.nan}
    for rows in chunks:
        if backward is None:
            backward = is_newest_first(rows["time_ms"])
        if backward:
            rows, standing = take(rows, slice(None, None, -1)), dict.fromkeys(standing, math.nan)
            log.note("reversed", table.name, rows["line"])
        if "bid" in rows:
            rows = _quoted(rows, standing, table, log)
            spreads.add(rows["ask"] - rows["bid"])
            price = rows["bid"] / 2 + rows["ask"] / 2
        else:
            price = rows["close"]
        if len(times := rows["time_ms"]):
            slots = times // span
            firsts = np.flatnonzero(
                np.r_[True, (slots[1:] != slots[:-1]) | (times[1:] < times[:-1])]
            )
            values = gather(firsts, price, price, price, price, rows["volume"])
            lasts = np.r_[firsts[1:], len(times)] - 1
            ends = {"line": rows["line"][firsts], "time_ms": times[firsts], "last_ms": times[lasts]}
            pieces.append(ends | dict(zip(VALUES, values, strict=True)))
    return pieces[::-1] if backward else pieces


def _quoted(rows: Columns, standing: dict[str, float], table: Table, log: RepairLog) -> Columns:
    """The rows with both sides known. A blank side stands as it was last quoted."""
    for side, before in standing.items():
        quotes = rows[side]
        if (blank := np.isnan(quotes)).any():
            log.note("carried", table.name, rows["line"][blank])
            latest = np.maximum.accumulate(np.where(blank, -1, np.arange(len(quotes))))
            rows = rows | {side: np.where(latest < 0, before, quotes[latest])}
        standing[side] = rows[side][-1]
    bid, ask = rows["bid"], rows["ask"]
    absent = np.isnan(bid) | np.isnan(ask)
    if (zero := (bid == 0) | (ask == 0)).any() and not (zero | absent).all():
        # Zero stands for "no quote" where it lies far from every price that is quoted.
        both = ~(zero | absent)
        if np.abs(bid[both]).min() > 20 * np.median(np.abs(ask - bid)[both]):
            absent |= zero
    log.note("no_prices", table.name, rows["line"][absent])
    return take(rows, ~absent) if absent.any() else rows


def bars_of_pieces(
    files: list[Columns], tables: list[Table], bar_ms: int, zone: Zone, log: RepairLog
) -> Bars:
    """Bars from the pieces of every file, whose times are in UTC by now."""
    pieces = in_time_order(join(files))
    times, source = pieces["time_ms"], pieces["file"]
    if len(files) > 1:
        pieces = _without_copies(pieces, tables, log)
        times, source = pieces["time_ms"], pieces["file"]
        shared = (source[1:] != source[:-1]) & (times[1:] < pieces["last_ms"][:-1])
        refuse_rows(
            np.flatnonzero(shared & (pieces["volume"][1:] != 0)) + 1,
            lambda row: Fault(
                "overlapping_ticks",
                f"{tables[source[row - 1]].name} also has ticks around {time_text(times[row])} "
                "UTC, so their volume might be counted twice",
                tables[source[row]].at(pieces["line"][row]),
                fix="Cut the overlap from one file, or leave the volume out with --columns.",
            ),
        )
    firsts, starts, ends = buckets(times, bar_ms, zone)
    o, h, lo, _, volume = gather(firsts, *(pieces[name] for name in VALUES))
    latest: Times = np.argsort(pieces["last_ms"], kind="stable")
    close = pieces["close"][latest[np.r_[firsts[1:], len(times)] - 1]]
    return Bars(starts, o, h, lo, close, volume, bar_ms, ends)


def _without_copies(pieces: Columns, tables: list[Table], log: RepairLog) -> Columns:
    same = [pieces[name][1:] == pieces[name][:-1] for name in ("time_ms", "last_ms", *VALUES)]
    copies = np.r_[False, np.logical_and.reduce(same) & (pieces["file"][1:] != pieces["file"][:-1])]
    for at in np.unique(pieces["file"][copies]):
        log.note("duplicate", tables[at].name, pieces["line"][copies & (pieces["file"] == at)])
    return take(pieces, ~copies)
