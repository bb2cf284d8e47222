import math

import numpy as np
import pytest
from scipy import stats

from aura.stats import sharpe
from aura.stats.folds import bars_needed, efficiency, rolling_folds
from aura.stats.sharpe import Returns


def test_the_deflated_sharpe_ratio_matches_the_paper(oracles):
    oracle = oracles["dsr"]
    given = oracle["inputs"]
    ratio = given["sr_annual"] / math.sqrt(given["periods"])
    skewed = Returns(ratio, given["T"], given["skew"], given["kurt"])
    variance = given["var_trials_annual"] / given["periods"]
    for case, returns, trials in (
        ("dsr", skewed, given["N"]),
        ("N46", skewed, 46),
        ("normal_N88", Returns(ratio, given["T"]), 88),
    ):
        found = sharpe.deflated_sharpe(returns, trials, variance)
        assert found == pytest.approx(oracle[case]["computed"], abs=1e-12)


def test_the_probabilistic_sharpe_ratio_matches_the_oracle(oracles):
    oracle = oracles["psr"]
    given = oracle["inputs"]
    skewed = Returns(given["sr"], given["T"], given["skew"], given["kurt"])
    for returns, expected in (
        (Returns(given["sr"], given["T"]), oracle["normal"]["computed"]),
        (skewed, oracle["nonnormal"]),
        (skewed._replace(periods=36), oracle["T36"]["computed"]),
    ):
        assert sharpe.probabilistic_sharpe(returns) == pytest.approx(expected, abs=1e-12)


def test_expected_maxima_match_the_oracle(oracles):
    for trials, expected in oracles["expected_max"].items():
        assert sharpe.expected_maximum(int(trials)) == pytest.approx(expected["approx"], abs=1e-9)
    assert sharpe.expected_maximum(1) == 0


def test_moments_match_the_oracle(oracles):
    oracle = oracles["r_metrics"]
    returns = sharpe.describe(np.array(oracle["R"]))
    assert returns.skew == pytest.approx(oracle["skew_biased"])
    assert returns.kurtosis == pytest.approx(oracle["kurt_raw_biased"])
    assert sharpe.probabilistic_sharpe(returns) == pytest.approx(oracle["psr"])


def test_moments_match_scipy():
    series = np.random.default_rng(1).gamma(2, size=128) - 1.5
    returns = sharpe.describe(series)
    assert returns.sharpe * math.sqrt(128) == pytest.approx(stats.ttest_1samp(series, 0).statistic)
    assert returns.skew == pytest.approx(stats.skew(series))
    assert returns.kurtosis == pytest.approx(stats.kurtosis(series, fisher=False))
    from_sums = sharpe.sharpe_ratios(series.sum(), np.square(series).sum(), 128)
    assert from_sums == pytest.approx(returns.sharpe)
    assert sharpe.describe(np.full(9, 0.1)) is None


def test_walk_forward_efficiency_matches_the_oracle(oracles):
    given = oracles["wfe"]
    found = efficiency(given["is_r"], given["is_bars"], given["oos_r"], given["oos_bars"])
    assert found == pytest.approx(given["wfe"])
    assert efficiency(0, 10, 5, 10) is None and efficiency(-1, 10, -5, 10) is None


def test_folds_roll_up_to_the_last_row():
    assert rolling_folds(100, 3, 40, 10) == [(30, 70, 80), (40, 80, 90), (50, 90, 100)]
    assert bars_needed(3, 40, 10) == 70


def test_minimum_track_records_match_the_oracle(oracles):
    for case, periods, moments in (
        ("daily252", 252, ()),
        ("weekly", 52, ()),
        ("monthly", 12, ()),
        ("monthly_skew_m072_kurt578", 12, (-0.72, 5.78)),
    ):
        unit = 1 / math.sqrt(periods)
        needed = sharpe.minimum_track_record(Returns(2 * unit, periods, *moments), unit)
        assert needed / periods == pytest.approx(oracles["min_trl_years"][case]["computed"])
    assert sharpe.minimum_track_record(Returns(0.0, 10)) is None
