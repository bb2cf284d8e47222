import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aura.stats import bootstrap
from aura.stats.bootstrap import CircularBlocks


def test_all_resamples_match_the_oracle(oracles):
    oracle, returns = oracles["circular_bootstrap_exact"], np.array(oracles["r_metrics"]["R"])
    starts = np.array(list(itertools.product(range(10), repeat=2)))
    resamples = CircularBlocks(returns, oracle["block_len"]).follow(starts)
    means = resamples.totals / 10
    assert (means.mean(), means.var()) == pytest.approx((oracle["mean"], oracle["variance"]))
    assert np.mean(means <= 0) == oracle["p_mean_le_0"]
    assert resamples.drawdowns[5] == pytest.approx(oracles["r_metrics"]["max_drawdown_r"])


@given(st.lists(st.integers(-9, 9), min_size=1, max_size=200), st.data())
def test_block_summaries_agree_with_a_walk_trade_by_trade(values, data):
    returns, size = np.array(values, float), len(values)
    block_len = data.draw(st.integers(1, size))
    series = CircularBlocks(returns, block_len)
    starts = np.random.default_rng(size).integers(0, size, (4, series.blocks_a_path))
    found = series.follow(starts)
    for row, path in enumerate(starts):
        trades = returns[(path[:, None] + np.arange(block_len)).ravel()[:size] % size]
        equity = np.concatenate([[0], trades.cumsum()])
        assert found.totals[row] == equity[-1]
        assert found.drawdowns[row] == (np.maximum.accumulate(equity) - equity).max()
        assert found.equity[row].tolist() == equity[found.steps].tolist()
    assert found.steps[-1] == size


def test_the_distribution_matches_arch():
    from arch.bootstrap import CircularBlockBootstrap

    shocks = np.random.default_rng(5).standard_normal(203)
    returns = shocks + np.roll(shocks, 1) + 0.1
    theirs = CircularBlockBootstrap(7, returns, seed=1)
    samples = np.array([data[0] for data, _ in theirs.bootstrap(200)])
    starts = np.array([[np.flatnonzero(returns == r)[0] for r in row[::7]] for row in samples])
    series = CircularBlocks(returns, 7)
    assert series.follow(starts).totals == pytest.approx(samples.sum(axis=1))
    spread = theirs.apply(np.sum, 3000).std()
    assert series.resample(3000, seed=1).totals.std() == pytest.approx(spread, rel=0.05)


def test_the_seed_alone_decides_the_resamples(monkeypatch):
    series = CircularBlocks(np.random.default_rng(5).standard_normal(50), 3)
    first = series.resample(40, seed=7).totals
    monkeypatch.setattr(bootstrap, "_BLOCKS_A_PASS", 50)
    assert series.resample(40, seed=7).totals.tolist() == first.tolist()
    assert series.resample(40, seed=8).totals.tolist() != first.tolist()
