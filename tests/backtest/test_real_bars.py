"""A year of real EURUSD minutes, against a naive simulator and against vectorbt."""

import numpy as np
import pytest
import talib

import aura
from aura.backtest.single import run
from aura.backtest.study import Study
from aura.documents.costs import Costs
from aura.market.bars import Instrument
from aura.nodes.strategies import sma_cross
from tests.backtest.making import assert_same_trades, listed, simulate

COSTS = Costs(spread=0.0001, slippage=0.00002, commission_bps=0.2, financing_long_bps=1.0)
POINT = {"fast": 20, "slow": 90}


@pytest.fixture(scope="module")
def study(shared):
    file = shared / "market/history/EURUSD_M1_2023_histdata.csv.gz"
    bars = aura.instrument(file, tz="Europe/London-5", stamp="open").bars
    return Study(sma_cross, Instrument("EURUSD", bars, costs=COSTS))


@pytest.fixture(scope="module")
def signal(study):
    """The sign of the gap between the two means, in whole points so that it is exact."""
    sums = np.r_[0, np.cumsum(np.rint(study.instrument.bars.close * 1e5).astype(np.int64))]
    fast, slow = POINT["fast"], POINT["slow"]
    gap = (sums[slow:] - sums[slow - fast : -fast]) * slow - (sums[slow:] - sums[:-slow]) * fast
    exact = np.r_[np.zeros(slow - 1), np.sign(gap)]
    # Where decimal means tie, the binary prices need not; there the sign is Aura's to give.
    own = np.sign(run(study, POINT, ["exposure"]).curves["exposure"][1])
    assert (exact[slow:] == 0).mean() < 0.001
    return np.where(exact == 0, own, exact)


@pytest.mark.parametrize("rule", [{"target_r": 2}, {"trail_r": 1.5, "max_bars": 60}])
def test_trades_agree_with_a_naive_simulator(study, signal, rule):
    bars = study.instrument.bars
    distance = 3 * talib.ATR(*map(np.array, (bars.high, bars.low, bars.close)), 14)
    expected = simulate(bars, signal, distance, COSTS, **rule)
    assert len(expected) > 4000
    assert_same_trades(listed(run(study, POINT | rule).trades), expected)


@pytest.mark.parametrize("stop_points", [1e9, 0.000805])
def test_fills_agree_with_vectorbt_where_the_rules_coincide(study, signal, stop_points):
    from benchmarks.peer_signals import cross, signals_of
    from benchmarks.peers import VectorbtKernel, fills_of

    bars = study.instrument.bars
    signals = signals_of(cross(signal, np.zeros(len(bars))))
    trades = run(study, POINT | {"stop_points": stop_points, "target_r": 1}).trades
    theirs = VectorbtKernel(bars, np.full(len(bars), stop_points), 1, 0).fills(signals)
    # vectorbt's stops are not live on the entry bar, and they beat a signal on the exit bar.
    first, last = (bars.time_ms.searchsorted(trades[end]) for end in ("entry_ms", "exit_ms"))
    reach = np.maximum(bars.high[last] - trades["entry"], trades["entry"] - bars.low[last])
    differs = ((trades["reason"] == 0) | (first == last)) & (reach >= stop_points)
    differs |= np.r_[False, differs[:-1]]
    assert differs.mean() < 0.05
    assert fills_of(trades[~differs], bars) <= theirs
    assert differs.any() or fills_of(trades, bars) == theirs
