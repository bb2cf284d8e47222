"""The trade rule as a node: it sleeps until a bar can change something, and then steps accounts.

Account 0 trades the whole window. Each other account trades one fold of it, just as a run on
that fold alone would. A turn of the exposure leaves every account in the same position, so from
a fold's first turn on, its account only copies the trades of account 0.
"""

from collections.abc import Sequence
from dataclasses import replace

from aura.backtest.accounts import (
    END,
    NEVER,
    POSITION,
    REASONS,
    TALLY,
    Bar,
    Terms,
    Trade,
    at_open,
    closed,
    in_bar,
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
    lead = s.accounts[0]
    sign = (1.0 if held > 0.0 else 0.0) - (1.0 if held < 0.0 else 0.0)
    turned = sign != lead.sign
    s.flips += 1.0 if sign * s.last_lean < 0.0 else 0.0
    s.last_lean = sign if sign != 0.0 else s.last_lean
    _reset_wake(s, sign, number)

    early, late = at_open(lead, sign, stop_unit, bar, terms), in_bar(lead, bar, terms)
    if early.side != 0.0:
        _record(s, early, blocks, blocks_from, blocks_span, log_trades)
    if number >= lead.last and lead.side != 0.0:
        late = closed(lead, close, END, False, bar, terms)
    if late.side != 0.0:
        _record(s, late, blocks, blocks_from, blocks_span, log_trades)
    _wake_for(s, lead, number, terms)
    if s.oldest < s.begun:
        _step_folds(s, early, late, turned, stop_unit, bar, terms)


def _step_folds(
    s: State, early: Trade, late: Trade, turned: bool, stop_unit: float, bar: Bar, terms: Terms
) -> None:
    lead = s.accounts[0]
    for at in range(int(s.oldest), int(s.begun)):
        fold = s.accounts[at]
        if bar.number > fold.last:
            s.oldest += 1.0 if at == s.oldest else 0.0
            continue
        first, second, position = early, late, lead
        if not fold.copies:
            first, second = (
                at_open(fold, lead.sign, stop_unit, bar, terms),
                in_bar(fold, bar, terms),
            )
            position = fold
            fold.copies = turned
            _wake_for(s, fold, bar.number, terms)
        if bar.number < fold.last:
            s.wake_bar = min(s.wake_bar, fold.last)
        elif position.side != 0.0:
            second = closed(position, bar.close, END, False, bar, terms)
        if first.side != 0.0:
            tally(fold, first)
        if second.side != 0.0:
            tally(fold, second)


def _reset_wake(s: State, sign: float, number: float) -> None:
    """Begin the folds that can fill from this bar on, and wake for a turn or the next of them."""
    while s.accounts[int(s.begun)].first < number:
        s.begun += 1.0
    s.wake_bar = min(s.accounts[int(s.begun)].first + 1.0, s.accounts[0].last)
    s.wake_below = -NEVER if sign < 0.0 else (0.0 if sign > 0.0 else -_TINY)
    s.wake_above = NEVER if sign > 0.0 else (0.0 if sign < 0.0 else _TINY)
    s.wake_low = -NEVER
    s.wake_high = s.wake_time = NEVER


def _wake_for(s: State, a: State, number: float, terms: Terms) -> None:
    if a.armed:
        s.wake_bar = number + 1.0
    if a.side != 0.0:
        gain = a.best if (terms.trail_r > 0.0) | (terms.breakeven_r > 0.0) else a.target
        s.wake_low = max(s.wake_low, a.stop if a.side > 0.0 else gain)
        s.wake_high = min(s.wake_high, gain if a.side > 0.0 else a.stop)
        s.wake_bar = min(s.wake_bar, a.exit_bar)
        s.wake_time = min(s.wake_time, a.deadline)


def _record(
    s: State, trade: Trade, blocks: int, blocks_from: float, blocks_span: float, log_trades: int
) -> None:
    tally(s.accounts[0], trade)
    loss = -trade.net_r if trade.net_r < 0.0 else 0.0
    s.loss_sum_r2 += loss * loss
    s.worst_loss = max(s.worst_loss, loss)
    if blocks:
        block = int((trade.exit_time - blocks_from) * blocks / blocks_span)
        block = min(max(block, 0), blocks - 1)
        s.block_sums[block] += trade.net_r
        s.traded_blocks += 1.0 if block != s.last_block else 0.0
        s.last_block = block
    if log_trades:
        at = int(s.logged) % log_trades * TRADE_WIDTH
        for value in trade:
            s.log[at] = value
            at += 1
        s.logged += 1.0


def rule_for(bars: float, folds: Sequence[tuple[int, int]]) -> NodeType:
    """The rule for a window of so many bars, and for folds of it as (first, last), in order."""
    first, last = zip((0, bars - 1), *folds, (NEVER, NEVER), strict=True)  # the last never begins
    accounts = Table(len(first), {"first": first, "last": last, "copies": 0.0} | POSITION | TALLY)
    return replace(trade_rule, state=_STATE | {"accounts": accounts})
