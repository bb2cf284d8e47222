"""One account: how its position opens and closes on a bar, and how its trades are tallied.

This is node code, so it is scalar Python that runs both as it stands and compiled.
"""

import math
from typing import NamedTuple

from aura.nodes.api import State

REASONS = ("signal", "stop", "target", "time", "end")
STAY, SIGNAL, STOP, TARGET, TIME, END = -1, 0, 1, 2, 3, 4

DAY_MS = 86_400_000.0
NEVER = math.inf

POSITION = {
    "sign": 0.0,  # of the exposure, when last seen
    "armed": 0.0,  # an entry is owed to that sign
    "side": 0.0,
    "entry": 0.0,
    "risk": 0.0,
    "stop": 0.0,
    "target": 0.0,
    "best": 0.0,
    "entry_time": 0.0,
    "exit_bar": 0.0,
    "deadline": 0.0,
}
TALLY = dict.fromkeys(
    (
        "n",
        "sum_r",
        "sum_net",
        "sum_r2",
        "n_wins",
        "win_sum",
        "n_losses",
        "loss_sum",
        "peak",
        "drawdown",
        "open_at_end",
        "ambiguous",
    ),
    0.0,
)


class Bar(NamedTuple):
    """A bar, counted from the window's first, with its times on the strategy's wall clock."""

    number: float
    open: float
    high: float
    low: float
    close: float
    time: float
    local_time: float
    local_close_time: float


class Terms(NamedTuple):
    """The trade rule's parameters, and the instrument's costs."""

    stop_atr: float
    stop_points: float
    target_r: float
    trail_r: float
    breakeven_r: float
    max_bars: float
    flat_at: float
    allow_long: bool
    allow_short: bool
    round_trip: float
    commission_bps: float
    financing_long_bps: float
    financing_short_bps: float


class Trade(NamedTuple):
    """A closed trade."""

    entry_time: float
    exit_time: float
    side: float
    entry: float
    exit: float
    stop: float
    reason: float
    r: float
    net_r: float
    ambiguous: float


def least(a: float, b: float) -> float:
    return a if a < b else b


def most(a: float, b: float) -> float:
    return a if a > b else b


def closed(a: State, price: float, reason: int, both: bool, bar: Bar, terms: Terms) -> Trade:
    """The trade that closing the position at `price` would make."""
    move = a.side * (price - a.entry)
    cost = terms.round_trip + terms.commission_bps * 1e-4 * (abs(a.entry) + abs(price))
    if (terms.financing_long_bps != 0.0) | (terms.financing_short_bps != 0.0):
        financing = terms.financing_long_bps if a.side > 0.0 else terms.financing_short_bps
        nights = math.floor(bar.time / DAY_MS) - math.floor(a.entry_time / DAY_MS)
        cost += financing * 1e-4 * abs(a.entry) * nights
    first_stop = a.entry - a.side * a.risk
    r, net_r = move / a.risk + 0.0, (move - cost) / a.risk + 0.0  # never -0.0
    ambiguous = 1.0 * both
    return Trade(
        a.entry_time,
        bar.time,
        a.side,
        a.entry,
        price,
        first_stop,
        float(reason),
        r,
        net_r,
        ambiguous,
    )


def exit_at_open(a: State, sign: float, bar: Bar) -> int:
    """Why the position closes at this bar's open, on what was known at the last close."""
    if a.side == 0.0:
        return STAY
    if sign != a.sign:
        return SIGNAL
    return TIME if (bar.number >= a.exit_bar) | (bar.local_time >= a.deadline) else STAY


def enter_at_open(a: State, sign: float, stop_unit: float, bar: Bar, terms: Terms) -> None:
    """Make the one entry that each turn of the exposure is owed, as soon as it can be made."""
    if sign != a.sign:
        a.sign = sign
        a.armed = ((sign > 0.0) & terms.allow_long) | ((sign < 0.0) & terms.allow_short)
    if not a.armed:
        return
    risk = terms.stop_points if terms.stop_points > 0.0 else terms.stop_atr * stop_unit
    deadline = NEVER
    if terms.flat_at >= 0.0:
        deadline = math.floor(bar.local_time / DAY_MS) * DAY_MS + terms.flat_at * 60_000.0
    if risk > 0.0 and bar.local_time < deadline:
        a.armed = False
        a.side = sign
        a.entry = a.best = bar.open
        a.risk = risk
        a.stop = bar.open - sign * risk
        a.target = bar.open + sign * (terms.target_r * risk if terms.target_r > 0.0 else NEVER)
        a.entry_time = bar.time
        a.exit_bar = bar.number + terms.max_bars if terms.max_bars > 0.0 else NEVER
        a.deadline = deadline


def exit_in_bar(a: State, bar: Bar, terms: Terms) -> tuple[int, float, bool]:
    """Why and where an open position closes in this bar, and whether both levels lay in it.

    If it stays, its stop may then move.
    """
    # Times the side, a short reads as a long, with no branch for the processor to guess.
    side = a.side
    opening, stop, target = side * bar.open, side * a.stop, side * a.target
    worst, best = least(side * bar.low, side * bar.high), most(side * bar.low, side * bar.high)
    stopped, reached = worst <= stop, best >= target
    if stopped | reached:
        if (opening <= stop) | (opening >= target):
            return STOP if opening <= stop else TARGET, bar.open, False
        return STOP if stopped else TARGET, a.stop if stopped else a.target, stopped & reached
    if bar.local_close_time >= a.deadline:
        return TIME, bar.close, False
    if (terms.trail_r > 0.0) | (terms.breakeven_r > 0.0):
        _move_stop(a, side * best, terms)
    return STAY, 0.0, False


def _move_stop(a: State, best: float, terms: Terms) -> None:
    side = a.side
    if side * (best - a.best) > 0.0:
        a.best = best
    trailed = a.best - side * terms.trail_r * a.risk
    if terms.trail_r > 0.0 and side * (trailed - a.stop) > 0.0:
        a.stop = trailed
    trigger = a.entry + side * terms.breakeven_r * a.risk
    gained = terms.breakeven_r > 0.0 and side * (a.best - trigger) >= 0.0
    if gained and side * (a.entry - a.stop) > 0.0:
        a.stop = a.entry


def tally(a: State, trade: Trade) -> None:
    """Fold one trade into the account's sums."""
    net = trade.net_r
    total = a.sum_net + net
    a.n += 1.0
    a.sum_r += trade.r
    a.sum_net = total
    a.sum_r2 += net * net
    won, lost = 1.0 * (net > 0.0), 1.0 * (net < 0.0)  # factors, so that there is no branch to guess
    a.n_wins += won
    a.win_sum += won * net
    a.n_losses += lost
    a.loss_sum -= lost * net
    a.peak = most(total, a.peak)
    a.drawdown = most(a.peak - total, a.drawdown)
    a.open_at_end += trade.reason == END
    a.ambiguous += trade.ambiguous
