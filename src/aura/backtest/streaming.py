"""A strategy fed bar by bar, through the same nodes and trade rule as a backtest."""

import copy
import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from aura.backtest.accounts import (
    END,
    NEVER,
    REASONS,
    STAY,
    Bar,
    Terms,
    closed,
    enter_at_open,
    exit_at_open,
)
from aura.backtest.grid import Grid
from aura.backtest.live_feeds import LiveFeeds
from aura.backtest.rule import TRADE_WIDTH
from aura.backtest.scoring import Scoring, is_timed
from aura.backtest.single import trades_of
from aura.backtest.study import other_instruments
from aura.blueprints.strategy import Strategy
from aura.documents.costs import Costs
from aura.engine.graph import Graph
from aura.engine.stepping import Stepper
from aura.faults import Refusal, refusal, unknown
from aura.market.bars import Bars
from aura.market.sizes import EARLIEST_MS
from aura.market.zones import parse_zone, wall_ms

# A bar can close one trade at its open, and another before its close.
_TRADES_A_BAR = 2


class Order(NamedTuple):
    """What to do at the next open. `side` is the position's: 1 for long, -1 for short.

    An entry's stop and target are distances from its fill; no target is None.
    """

    action: Literal["exit", "enter"]
    side: int
    reason: str
    stop_distance: float | None = None
    target_distance: float | None = None


class Position(NamedTuple):
    """The open trade, with the stop and target that are live on the next bar."""

    side: int
    entry_ms: int
    entry: float
    stop: float
    target: float | None


class Update(NamedTuple):
    """The state at a bar's close. `trades` are those that closed on it, as in `Run.trades`."""

    exposure: float
    orders: tuple[Order, ...]
    position: Position | None
    trades: NDArray[Any]
    pips: float


class Session:
    """Push closed bars in order. Those that open before `from_ms` only warm the nodes."""

    def __init__(
        self,
        strategy: Strategy,
        params: Mapping[str, object] | None = None,
        *,
        bar_ms: int,
        costs: Costs | None = None,
        pip_size: float = 1.0,
        from_ms: int | None = None,
    ) -> None:
        point = Grid.of(strategy.space, {}, params).fixed
        self._costs, self._bar_ms = costs or Costs(), bar_ms
        self._others, self._zone = other_instruments(strategy), parse_zone(strategy.zone)
        scoring = Scoring(
            strategy,
            self._costs,
            pip_size,
            from_ms=EARLIEST_MS if from_ms is None else from_ms,
            n_bars=NEVER,
            timed=is_timed(point),
            log_trades=_TRADES_A_BAR,
        )
        rule = scoring.calls[0]
        watched = [scoring.exposure, scoring.stop_unit, scoring.pips, rule.inputs["number"]]
        graph = Graph(watched, [rule], point)
        [step] = graph.kept
        values: dict[str, Any] = {
            p.name: step.param_value(n, {}) for n, p in enumerate(step.node.params)
        }
        self._terms = Terms(*(values[name] for name in Terms._fields))
        self._feeds = LiveFeeds(graph, strategy.zone)
        self._stepper = Stepper(graph, {})
        self._rule = self._stepper.states[step]
        self._last: Bar | None = None

    def push(
        self,
        time_ms: int,
        open: float,
        high: float,
        low: float,
        close: float,
        volume: float = 0.0,
        *,
        close_ms: int | None = None,
        next_ms: int | None = None,
    ) -> Update:
        """Take the traded bar that has just closed.

        Give `close_ms` for a bar of another length than usual. The orders are for a next bar that
        opens at `next_ms`, by default at once; only `flat_at` depends on it.
        """
        bar = _one_bar(time_ms, (open, high, low, close, volume), self._bar_ms, close_ms)
        self._feeds.add("", bar)
        before = int(self._rule.logged)
        exposure, stop_unit, pips, number = self._stepper.push_all(self._feeds.rows())[-1]
        slots = (at % _TRADES_A_BAR * TRADE_WIDTH for at in range(before, int(self._rule.logged)))
        log = [value for at in slots for value in self._rule.log.values[at : at + TRADE_WIDTH]]
        trades = trades_of(log, self._costs.known)
        if math.isnan(number):
            return Update(0.0, (), None, trades, 0.0)
        [time], [price] = bar.time_ms.tolist(), bar.close.tolist()
        self._last = Bar(number, price, price, price, price, time, time, time)
        next_open = bar.close_ms if next_ms is None else np.array([next_ms])
        local = float(wall_ms(self._zone, next_open)[0])
        following = self._last._replace(number=number + 1, local_time=local)
        orders = self._orders(float(np.sign(exposure)), stop_unit, following)
        return Update(exposure, orders, self._position(), trades, pips)

    def push_other(
        self,
        instrument: str,
        time_ms: int,
        open: float,
        high: float,
        low: float,
        close: float,
        volume: float = 0.0,
        *,
        bar_ms: int | None = None,
        close_ms: int | None = None,
    ) -> None:
        """Take a closed bar of another instrument, before any traded bar that closes as late."""
        if instrument not in self._others:
            raise Refusal(unknown("feed instrument", instrument, self._others))
        values = open, high, low, close, volume
        self._feeds.add(instrument, _one_bar(time_ms, values, bar_ms or self._bar_ms, close_ms))

    def open_trade(self) -> NDArray[Any]:
        """The open trade, if any, as a backtest that ended here would close it."""
        account, last = self._rule.accounts[0], self._last
        if last is None or not account.side:
            return trades_of((), self._costs.known)
        return trades_of(
            closed(account, last.close, END, False, last, self._terms), self._costs.known
        )

    def _orders(self, sign: float, stop_unit: float, following: Bar) -> tuple[Order, ...]:
        """What the rule will do at the next open, found by trying it on a copy of the account."""
        account = copy.copy(self._rule.accounts[0])
        orders = []
        if (reason := exit_at_open(account, sign, following)) != STAY:
            orders.append(Order("exit", int(account.side), REASONS[reason]))
        account.side = 0.0
        enter_at_open(account, sign, stop_unit, following, self._terms)
        if account.side:
            target = self._terms.target_r * account.risk or None
            orders.append(Order("enter", int(account.side), "signal", account.risk, target))
        return tuple(orders)

    def _position(self) -> Position | None:
        a = self._rule.accounts[0]
        target = a.target if math.isfinite(a.target) else None
        return Position(int(a.side), int(a.entry_time), a.entry, a.stop, target) if a.side else None


def _one_bar(time_ms: int, values: tuple[float, ...], bar_ms: int, close_ms: int | None) -> Bars:
    o, h, lo, c, v = ([value] for value in values)
    bar = Bars.from_arrays([time_ms], o, h, lo, c, v, bar_ms)
    if close_ms is None:
        return bar
    if close_ms <= bar.time_ms[0]:
        raise refusal("bad_bars", "a bar must close after it opens")
    return replace(bar, end_ms=np.array([close_ms], np.int64))
