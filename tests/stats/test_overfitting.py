from itertools import combinations

import numpy as np
import pytest
from scipy import special, stats

from aura.stats.overfitting import backtest_overfitting, split_ranks


def test_pbo_matches_the_oracle(oracles):
    oracle = oracles["pbo"]
    returns = np.array(oracle["rows_time"], float).T
    assert special.logit(split_ranks(returns, oracle["S"])) == pytest.approx(oracle["logits"])
    assert backtest_overfitting(returns, oracle["S"]) == pytest.approx(oracle["pbo"])
    copies = np.repeat(returns[:1], 3, axis=0)
    assert backtest_overfitting(copies, 4) == oracle["identical_columns"]["average"]["pbo"]


def test_ranks_agree_with_scipy_split_by_split():
    returns = np.random.default_rng(2).integers(-1, 2, (15, 128)).astype(np.float32)
    expected = []
    for half in combinations(range(8), 4):
        inside = np.isin(np.arange(128) // 16, half)
        winner = returns[:, inside].sum(axis=1).argmax()
        expected.append(stats.rankdata(returns[:, ~inside].sum(axis=1))[winner] / 16)
    assert split_ranks(returns).tolist() == expected


def test_a_steady_winner_is_not_overfit_and_one_point_has_no_pbo():
    returns = np.random.default_rng(2).standard_normal((15, 128))
    returns[4] += 2
    assert backtest_overfitting(returns) == 0
    assert backtest_overfitting(returns[:1]) is None
