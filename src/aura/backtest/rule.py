"""The trade rule as a node: it sleeps until a bar can change something, and then steps accounts.

Account 0 trades the whole window. Each other account trades one fold of it, just as a run on
that fold alone would. A turn of the exposure leaves every account in the same position, so from
a fold's first turn on, its account only copies the trades of account 0.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from aura.backtest.accounts import (
    END,
    NEVER,
    POSITION,
    REASONS,
    STAY,
    TALLY,
    Bar,
    Terms,
    Trade,
    closed,
    enter_at_open,
    exit_at_open,
    exit_in_bar,
    least,
    most,
    tally,
)
from aura.engine.contract import NodeType
from aura.engine.memory import Table
from aura.nodes.api import Buffer, State, node

__all__ = ["REASONS", "TRADE_WIDTH", "rule_for", "trade_rule"]

TRADE_WIDTH = len(Trade._fields)
_TINY = 5e-324

_STATE: dict[str, float | Buffer | Table] = {
    "wake_below": -_TINY,
    "wake_above": _TINY,
    "wake_low": -NEVER,
    "wake_high": NEVER,
    "wake_bar": 0.0,
    "wake_time": NEVER,
    # The folds from `oldest` up to `begun` may be trading.
    "oldest": 1.0,
    "begun": 1.0,
    "last_lean": 0.0,
    "flips": 0.0,
    "loss_sum_r2": 0.0,
    "worst_loss": 0.0,
    "last_block": -1.0,
    "block_sum": 0.0,
    "traded_blocks": 0.0,
    "logged": 0.0,
    "block_sums": Buffer("blocks"),
    "log": Buffer(lambda log_trades: log_trades * TRADE_WIDTH),
    "accounts": Table(0, {}),
}


class _Books(NamedTuple):
    """What is kept of account 0's trades beside its tally: sums by time block, and a log."""

    block: float
    blocks: int
    log_trades: int
    folds: int


@node(
    state=_STATE,
    fires=("number",),
    wake=(
        ("held", "<=", "wake_below"),
        ("held", ">=", "wake_above"),
        ("low", "<=", "wake_low"),
        ("high", ">=", "wake_high"),
        ("number", ">=", "wake_bar"),
        ("local_close_time", ">=", "wake_time"),
    ),
)
def trade_rule(
    s: State,
    held: float,
    stop_unit: float,
    number: float,
    open: float,
    high: float,
    low: float,
    close: float,
    time: float,
    local_time: float,
    local_close_time: float,
    block: float,
    *,
    stop_atr: float,
    stop_points: float,
    target_r: float,
    trail_r: float,
    breakeven_r: float,
    max_bars: float,
    flat_at: float,
    allow_long: bool,
    allow_short: bool,
    round_trip: float,
    commission_bps: float,
    financing_long_bps: float,
    financing_short_bps: float,
    blocks: int = 0,
    log_trades: int = 0,
    folds: int = 0,
) -> None:
    """Trade the exposure. `held` and `stop_unit` are as they stood at the last bar's close."""
    bar = Bar(number, open, high, low, close, time, local_time, local_close_time)
    terms = Terms(
        stop_atr,
        stop_points,
        target_r,
        trail_r,
        breakeven_r,
        max_bars,
        flat_at,
        allow_long,
        allow_short,
        round_trip,
        commission_bps,
        financing_long_bps,
        financing_short_bps,
    )
    books = _Books(block, blocks, log_trades, folds)
    lead = s.accounts[0]
    sign = 1.0 * (held > 0.0) - 1.0 * (held < 0.0)
    turned = sign != lead.sign
    s.flips += sign * s.last_lean < 0.0
    s.last_lean = sign + s.last_lean * (sign == 0.0)
    # An exposure lies within -1..1.
    s.wake_below, s.wake_above = sign - most(abs(sign), _TINY), sign + most(abs(sign), _TINY)
    s.wake_low, s.wake_high, s.wake_bar, s.wake_time = -NEVER, NEVER, lead.last, NEVER
    if folds:
        _begin_folds(s, number)
    _step(s, 0, sign, stop_unit, bar, terms, books)
    if folds:
        _step_folds(s, sign, turned, stop_unit, bar, terms, books)
    if number >= lead.last and lead.side != 0.0:
        _book(s, 0, closed(lead, close, END, False, bar, terms), books)


def _begin_folds(s: State, number: float) -> None:
    """Begin the folds that can fill from this bar on, and wake for the next of them."""
    while s.accounts[int(s.begun)].first < number:
        s.begun += 1.0
    s.wake_bar = least(s.wake_bar, s.accounts[int(s.begun)].first + 1.0)


def _step_folds(
    s: State, sign: float, turned: bool, stop_unit: float, bar: Bar, terms: Terms, books: _Books
) -> None:
    for at in range(int(s.oldest), int(s.begun)):
        fold = s.accounts[at]
        if bar.number > fold.last:
            s.oldest += at == s.oldest
            continue
        if not fold.copies:
            _step(s, at, sign, stop_unit, bar, terms, books)
            fold.copies = turned
        if bar.number < fold.last:
            s.wake_bar = least(s.wake_bar, fold.last)
            continue
        position = s.accounts[0] if fold.copies else fold
        if position.side != 0.0:
            tally(fold, closed(position, bar.close, END, False, bar, terms))
        fold.copies = False


def _step(
    s: State, at: int, sign: float, stop_unit: float, bar: Bar, terms: Terms, books: _Books
) -> None:
    a = s.accounts[at]
    reason = exit_at_open(a, sign, bar)
    if reason != STAY:
        _book(s, at, closed(a, bar.open, reason, False, bar, terms), books)
    enter_at_open(a, sign, stop_unit, bar, terms)
    if a.armed:
        s.wake_bar = bar.number + 1.0
    if a.side == 0.0:
        return
    reason, price, both = exit_in_bar(a, bar, terms)
    if reason != STAY:
        _book(s, at, closed(a, price, reason, both, bar, terms), books)
        return
    gain = a.best if (terms.trail_r > 0.0) | (terms.breakeven_r > 0.0) else a.target
    s.wake_low = most(s.wake_low, least(a.stop, gain))
    s.wake_high = least(s.wake_high, most(a.stop, gain))
    s.wake_bar = least(s.wake_bar, a.exit_bar)
    s.wake_time = least(s.wake_time, a.deadline)


def _book(s: State, account: int, trade: Trade, books: _Books) -> None:
    """Close an account's position with this trade."""
    s.accounts[account].side = 0.0
    tally(s.accounts[account], trade)
    if account:
        return
    if books.folds:
        for at in range(int(s.oldest), int(s.begun)):
            if s.accounts[at].copies:
                tally(s.accounts[at], trade)
    loss = -trade.net_r * (trade.net_r < 0.0)
    s.loss_sum_r2 += loss * loss
    s.worst_loss = most(loss, s.worst_loss)
    if books.blocks:
        if books.block != s.last_block:
            s.traded_blocks += 1.0
            s.last_block, s.block_sum = books.block, 0.0
        s.block_sum += trade.net_r
        s.block_sums[int(books.block)] = s.block_sum
    if books.log_trades:
        at = int(s.logged) % books.log_trades * TRADE_WIDTH
        for value in trade:
            s.log[at] = value
            at += 1
        s.logged += 1.0


def rule_for(bars: float, folds: Sequence[tuple[int, int]], timed: bool) -> NodeType:
    """The rule for a window of so many bars, and for folds of it as (first, last), in order.

    Unless it is `timed`, it does not watch the clock.
    """
    first, last = zip((0, bars - 1), *folds, (NEVER, NEVER), strict=True)  # the last never begins
    accounts = Table(len(first), {"first": first, "last": last, "copies": 0.0, **POSITION, **TALLY})
    wake = tuple(level for level in trade_rule.wake if timed or level[2] != "wake_time")
    return replace(trade_rule, state=_STATE | {"accounts": accounts}, wake=wake)
