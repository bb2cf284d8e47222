import numpy as np
import pytest

from aura.backtest.single import run
from aura.backtest.streaming import Order, Position, Session
from aura.backtest.study import Study
from aura.blueprints.authoring import strategy
from aura.blueprints.feeds import bars, feed
from aura.documents.costs import Costs
from aura.faults import Refusal
from aura.market.bars import Bars, Instrument
from aura.market.synthetic import synthetic_bars
from aura.nodes.averages import sma
from aura.nodes.broker import exposure
from aura.nodes.strategies import STANDARD
from tests.backtest.making import HOUR, scripted

COSTS = Costs(spread=0.01)


def rows_of(made):
    columns = (made.time_ms, made.open, made.high, made.low, made.close, made.volume)
    return list(zip(*(column.tolist() for column in columns), strict=True))


def with_holes(made, seed):
    kept = np.random.default_rng(seed).random(len(made)) > 0.2
    return Bars.from_arrays(*np.array(rows_of(made))[kept].T, made.bar_ms)


def assert_streams_like_a_run(chosen, made, params=None):
    rows, from_ms = rows_of(made), int(made.time_ms[100])
    study = Study(chosen, Instrument("X", made, costs=COSTS), (from_ms, None))
    whole = run(study, params, ["exposure"], compiled=True)
    session = Session(chosen, params, bar_ms=made.bar_ms, costs=COSTS, from_ms=from_ms)
    following = [row[0] for row in rows[1:]] + [None]
    updates = [session.push(*row, next_ms=at) for row, at in zip(rows, following, strict=True)]
    trades = np.concatenate([*(update.trades for update in updates), session.open_trade()])
    assert len(trades)
    assert trades.tobytes() == whole.trades.tobytes()
    assert [update.exposure for update in updates[100:]] == whole.curves["exposure"][1].tolist()
    assert updates[-1].pips == whole.report.metrics.total_pips
    entries = [
        (at, order.side)
        for update, at in zip(updates[:-1], following, strict=False)
        for order in update.orders
        if order.action == "enter"
    ]
    assert entries == trades[["entry_ms", "side"]].tolist()


@pytest.mark.parametrize("name", STANDARD)
def test_each_strategy_streams_to_the_trades_of_its_run(name):
    params = {"days": 2} if name == "trend_filter" else {"trail_r": 1}
    assert_streams_like_a_run(STANDARD[name], with_holes(synthetic_bars(900, 3), 3), params)


def test_a_second_instrument_streams_too():
    @strategy
    def relative():
        other = feed(instrument="Y", bar="2h").close
        return exposure(sma(bars.close - other, 3) - sma(bars.close - other, 9))

    traded, other = with_holes(synthetic_bars(500, 1), 1), with_holes(synthetic_bars(500, 2), 2)
    study = Study(
        relative, Instrument("X", traded, costs=COSTS), others={"Y": Instrument("Y", other)}
    )
    session, trades = Session(relative, bar_ms=traded.bar_ms, costs=COSTS), []
    events = [(row, True) for row in rows_of(traded)] + [(row, False) for row in rows_of(other)]
    for row, is_traded in sorted(events, key=lambda event: (event[0][0], event[1])):
        if is_traded:
            trades.append(session.push(*row).trades)
        else:
            session.push_other("Y", *row)
    expected = run(study, compiled=True).trades
    assert len(expected) > 5
    assert np.concatenate([*trades, session.open_trade()]).tobytes() == expected.tobytes()


def test_orders_and_position():
    session = Session(scripted, {"stop_points": 2, "target_r": 3}, bar_ms=HOUR)
    assert session.push(0, 40, 40, 40, 40, 1).orders == (Order("enter", 1, "signal", 2, 6),)
    update = session.push(HOUR, 41, 42, 40, 41, -1)
    assert update.position == Position(1, HOUR, 41, 39, 47)
    assert update.orders == (Order("exit", 1, "signal"), Order("enter", -1, "signal", 2, 6))


@pytest.mark.parametrize(
    ("bar", "words"),
    [((0, 1, 1, 1, 1), "already pushed"), ((HOUR, 1, 1, 1, np.nan), "not finite")],
)
def test_a_bad_bar_is_refused_and_the_session_goes_on(bar, words):
    session = Session(scripted, bar_ms=HOUR)
    session.push(0, 1, 1, 1, 1)
    with pytest.raises(Refusal, match=words):
        session.push(*bar)
    assert session.push(HOUR, 1, 1, 1, 1, 0.5).exposure == 0.5
