"""One account: how its position opens and closes on a bar, and how its trades are tallied.

This is node code, so it is scalar Python that runs both as it stands and compiled.
"""

import math
from typing import NamedTuple

from aura.nodes.api import State

REASONS = ("signal", "stop", "target", "time", "end")
SIGNAL, STOP, TARGET, TIME, END = 0.0, 1.0, 2.0, 3.0, 4.0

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
    """A closed trade; or none, where `side` is 0."""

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


def no_trade() -> Trade:
    return Trade(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)


def closed(a: State, price: float, reason: float, both: bool, bar: Bar, terms: Terms) -> Trade:
    """The trade that closing the position at `price` would make."""
    move = a.side * (price - a.entry)
    cost = terms.round_trip + terms.commission_bps * 1e-4 * (abs(a.entry) + abs(price))
    financing = terms.financing_long_bps if a.side > 0.0 else terms.financing_short_bps
    if financing != 0.0:
        nights = math.floor(bar.time / DAY_MS) - math.floor(a.entry_time / DAY_MS)
        cost += financing * 1e-4 * abs(a.entry) * nights
    first_stop = a.entry - a.side * a.risk
    r, net_r = move / a.risk + 0.0, (move - cost) / a.risk + 0.0  # never -0.0
    ambiguous = 1.0 if both else 0.0
    return Trade(
        a.entry_time, bar.time, a.side, a.entry, price, first_stop, reason, r, net_r, ambiguous
    )


def at_open(a: State, sign: float, stop_unit: float, bar: Bar, terms: Terms) -> Trade:
    """Fill, at this bar's open, what was decided at the last close: an exit, then an entry."""
    turned = sign != a.sign
    trade = no_trade()
    if a.side != 0.0 and (turned or bar.number >= a.exit_bar or bar.local_time >= a.deadline):
        trade = closed(a, bar.open, SIGNAL if turned else TIME, False, bar, terms)
        a.side = 0.0
    if turned:
        a.sign = sign
        a.armed = ((sign > 0.0) & terms.allow_long) | ((sign < 0.0) & terms.allow_short)
    risk = terms.stop_points if terms.stop_points > 0.0 else terms.stop_atr * stop_unit
    deadline = NEVER
    if terms.flat_at >= 0.0:
        deadline = math.floor(bar.local_time / DAY_MS) * DAY_MS + terms.flat_at * 60_000.0
    if a.armed and risk > 0.0 and bar.local_time < deadline:
        a.armed = False
        a.side = sign
        a.entry = a.best = bar.open
        a.risk = risk
        a.stop = bar.open - sign * risk
        a.target = bar.open + sign * (terms.target_r * risk if terms.target_r > 0.0 else NEVER)
        a.entry_time = bar.time
        a.exit_bar = bar.number + terms.max_bars if terms.max_bars > 0.0 else NEVER
        a.deadline = deadline
    return trade


def in_bar(a: State, bar: Bar, terms: Terms) -> Trade:
    """Test the stop and the target against this bar, and only then move the stop."""
    side = a.side
    if side == 0.0:
        return no_trade()
    worst = bar.low if side > 0.0 else bar.high
    best = bar.high if side > 0.0 else bar.low
    stopped = side * (worst - a.stop) <= 0.0
    reached = side * (best - a.target) >= 0.0
    if not (stopped | reached | (bar.local_close_time >= a.deadline)):
        if (terms.trail_r > 0.0) | (terms.breakeven_r > 0.0):
            _move_stop(a, best, terms)
        return no_trade()
    both = False
    if side * (bar.open - a.stop) <= 0.0:
        price, reason = bar.open, STOP
    elif side * (bar.open - a.target) >= 0.0:
        price, reason = bar.open, TARGET
    elif stopped:
        price, reason, both = a.stop, STOP, reached
    elif reached:
        price, reason = a.target, TARGET
    else:
        price, reason = bar.close, TIME
    trade = closed(a, price, reason, both, bar, terms)
    a.side = 0.0
    return trade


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
    a.n_wins += 1.0 if net > 0.0 else 0.0
    a.win_sum += net if net > 0.0 else 0.0
    a.n_losses += 1.0 if net < 0.0 else 0.0
    a.loss_sum -= net if net < 0.0 else 0.0
    a.peak = total if total > a.peak else a.peak
    a.drawdown = a.peak - total if a.peak - total > a.drawdown else a.drawdown
    a.open_at_end += 1.0 if trade.reason == END else 0.0
    a.ambiguous += trade.ambiguous
