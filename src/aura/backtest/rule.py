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
    "traded_blocks": 0.0,
    "logged": 0.0,
    "block_sums": Buffer("blocks"),
    "log": Buffer(lambda log_trades: log_trades * TRADE_WIDTH),
    "accounts": Table(0, {}),
}


class _Books(NamedTuple):
    """What is kept of account 0's trades beside its tally: sums by time block, and a log."""

    blocks: int
    blocks_from: float
    blocks_span: float
    log_trades: int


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
    blocks_from: float = 0.0,
    blocks_span: float = 1.0,
    log_trades: int = 0,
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
    books = _Books(blocks, blocks_from, blocks_span, log_trades)
    lead = s.accounts[0]
    sign = float(int(held > 0.0) - int(held < 0.0))
    turned = sign != lead.sign
    s.flips += sign * s.last_lean < 0.0
    s.last_lean = sign if sign != 0.0 else s.last_lean
    _reset_wake(s, sign, number)
    _step(s, 0, sign, stop_unit, bar, terms, books)
    for at in range(int(s.oldest), int(s.begun)):
        fold = s.accounts[at]
        if number > fold.last:
            s.oldest += at == s.oldest
            continue
        if not fold.copies:
            _step(s, at, sign, stop_unit, bar, terms, books)
            fold.copies = turned
        if number < fold.last:
            s.wake_bar = least(s.wake_bar, fold.last)
            continue
        position = lead if fold.copies else fold
        if position.side != 0.0:
            tally(fold, closed(position, close, END, False, bar, terms))
        fold.copies = False
    if number >= lead.last and lead.side != 0.0:
        _book(s, 0, closed(lead, close, END, False, bar, terms), books)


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


def _reset_wake(s: State, sign: float, number: float) -> None:
    """Begin the folds that can fill from this bar on, and wake for a turn or the next of them."""
    while s.accounts[int(s.begun)].first < number:
        s.begun += 1.0
    s.wake_bar = least(s.accounts[int(s.begun)].first + 1.0, s.accounts[0].last)
    s.wake_below = sign - 1.0 if sign != 0.0 else -_TINY  # an exposure lies within -1..1
    s.wake_above = sign + 1.0 if sign != 0.0 else _TINY
    s.wake_low = -NEVER
    s.wake_high = s.wake_time = NEVER


def _book(s: State, account: int, trade: Trade, books: _Books) -> None:
    """Close an account's position with this trade."""
    s.accounts[account].side = 0.0
    tally(s.accounts[account], trade)
    if account:
        return
    for at in range(int(s.oldest), int(s.begun)):
        if s.accounts[at].copies:
            tally(s.accounts[at], trade)
    loss = most(-trade.net_r, 0.0)
    s.loss_sum_r2 += loss * loss
    s.worst_loss = most(s.worst_loss, loss)
    if books.blocks:
        block = int((trade.exit_time - books.blocks_from) * books.blocks / books.blocks_span)
        block = min(max(block, 0), books.blocks - 1)
        s.block_sums[block] += trade.net_r
        s.traded_blocks += block != s.last_block
        s.last_block = block
    if books.log_trades:
        at = int(s.logged) % books.log_trades * TRADE_WIDTH
        for value in trade:
            s.log[at] = value
            at += 1
        s.logged += 1.0


def rule_for(bars: float, folds: Sequence[tuple[int, int]]) -> NodeType:
    """The rule for a window of so many bars, and for folds of it as (first, last), in order."""
    first, last = zip((0, bars - 1), *folds, (NEVER, NEVER), strict=True)  # the last never begins
    accounts = Table(len(first), {"first": first, "last": last, "copies": 0.0, **POSITION, **TALLY})
    return replace(trade_rule, state=_STATE | {"accounts": accounts})
