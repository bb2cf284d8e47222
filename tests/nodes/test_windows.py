"""Averages and rolling statistics against exact arithmetic."""

import math
import statistics
from fractions import Fraction
from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aura.faults import Refusal
from aura.nodes import rolling
from aura.nodes.averages import ema, hull, kama, sma, wilder, wma
from aura.nodes.events import cross_above
from aura.nodes.momentum import cci, macd, rate_of_change, rsi, stochastic
from aura.nodes.trend import adx
from aura.nodes.volatility import atr, bollinger, keltner
from aura.nodes.volume import vwap
from tests.nodes.support import listed, run

prices = st.lists(st.integers(1, 10**7).map(lambda ticks: ticks / 10**5), min_size=1, max_size=40)
lengths = st.integers(1, 12)


def over_windows(function, values, length):
    exact = [Fraction(value) for value in values]
    return [
        float(function(exact[end - length : end])) if end >= length else math.nan
        for end in range(1, len(values) + 1)
    ]


def weighted(window):
    return sum(k * x for k, x in enumerate(window, 1)) / sum(range(len(window) + 1))


def fitted_slope(window):
    places = [k - Fraction(len(window) - 1, 2) for k in range(len(window))]
    return sum(k * x for k, x in zip(places, window, strict=True)) / sum(k * k for k in places)


def mean_distance(window):
    return statistics.mean(abs(x - statistics.mean(window)) for x in window)


CORRECTLY_ROUNDED = {
    sma: statistics.mean,
    rolling.rolling_sum: sum,
    rolling.rolling_min: min,
    rolling.rolling_max: max,
}
ACCURATE = {
    wma: weighted,
    rolling.deviation: statistics.stdev,
    rolling.slope: fitted_slope,
    rolling.mean_deviation: mean_distance,
}


@pytest.mark.parametrize("node", CORRECTLY_ROUNDED, ids=lambda node: node.name)
@given(values=prices, length=lengths)
def test_result_is_the_nearest_float(node, values, length):
    expected = over_windows(CORRECTLY_ROUNDED[node], values, length)
    np.testing.assert_array_equal(run(lambda x: node(x, length), values), expected)


@pytest.mark.parametrize("node", ACCURATE, ids=lambda node: node.name)
@given(values=prices, length=st.integers(2, 12), offset=st.sampled_from([0, 1e9, -1e12]))
def test_nothing_cancels_at_a_large_offset(node, values, length, offset):
    values = [offset + value for value in values]
    expected = over_windows(ACCURATE[node], values, length)
    np.testing.assert_allclose(run(lambda x: node(x, length), values), expected, 1e-12, 1e-13)


@pytest.mark.parametrize("node", CORRECTLY_ROUNDED | ACCURATE, ids=lambda node: node.name)
def test_huge_values_leave_no_trace(node):
    values = [1e300, -3e200, 1e308, 1e308, 7e99, *(0.1 * k * k for k in range(12))]
    expected = over_windows((CORRECTLY_ROUNDED | ACCURATE)[node], values[5:], 3)
    np.testing.assert_allclose(run(lambda x: node(x, 3), values)[-7:], expected[-7:], 1e-14)


@pytest.mark.parametrize("length", [6, 49, 1000, 4097])
def test_a_long_mean_is_the_nearest_float(length):
    values = np.random.default_rng(length).uniform(0.5, 40, 10_000)
    totals = [0, *accumulate(map(Fraction, values))]
    means = [float((new - old) / length) for old, new in zip(totals, totals[length:], strict=False)]
    assert run(lambda x: sma(x, length), values)[length - 1 :].tolist() == means


def test_a_missing_value_is_skipped():
    assert listed(lambda x: sma(x, 2), [2, 4, math.nan, 8, 10, 12]) == [None, 3, None, 6, 9, 11]


@pytest.mark.parametrize(
    "node",
    [*CORRECTLY_ROUNDED, *ACCURATE, ema, wilder, hull, kama, rsi, rolling.z_score],
    ids=lambda node: node.name,
)
@pytest.mark.parametrize("missing", [math.nan, math.inf])
def test_a_missing_value_poisons_nothing(node, missing):
    values = [2, 4, 3, 8, 10, 7, 12, 11, 15]
    holed = listed(lambda x: node(x, 4), [*values[:6], missing, *values[6:]])
    assert holed.pop(6) is None
    assert holed == listed(lambda x: node(x, 4), values)
    assert holed[-1] is not None


def test_the_running_sum_does_not_drift():
    assert listed(lambda x: sma(x, 2), [1e17, 1, 2, 3, 4])[-3:] == [1.5, 2.5, 3.5]


def test_the_variance_does_not_cancel():
    assert listed(lambda x: rolling.deviation(x, 3), [1e9 + 1, 1e9 + 2, 1e9 + 3]) == [None, None, 1]


def test_flat_prices_make_no_phantom_cross():
    gap, buys = listed(
        lambda x: (sma(x, 2) - sma(x, 3), cross_above(sma(x, 2), sma(x, 3))),
        [1.0, 0.9, 0.8, 0.7, 0.7, 0.7],
    )
    assert gap[-1] == 0
    assert not any(buys)


@given(before=prices, price=st.floats(1e-6, 1e9), length=st.integers(2, 12))
def test_a_flat_window_is_exactly_flat(before, price, length):
    def flat(x):
        levels = (sma(x, length), wma(x, length), hull(x, length), *bollinger(x, length))
        zeros = (rolling.deviation, rolling.z_score, rolling.slope, rolling.mean_deviation)
        return [*(level - x for level in levels), *(node(x, length) for node in zeros)]

    assert {values[-1] for values in run(flat, before + [price] * 2 * length)} == {0}


@given(price=st.floats(1e-6, 1e9), length=st.integers(2, 12))
def test_prices_that_never_move_give_neutral_results(price, length):
    def flat(x):
        return [
            *(node(x, length) - x for node in (ema, wilder, kama)),
            *(band - x for band in keltner(x, x, x, length)),
            vwap(x, x, x, x, x) - x,
            *(level - 50 for level in (rsi(x, length), *stochastic(x, x, x, length))),
            *macd(x, 2, length, 3),
            *adx(x, x, x, length),
            atr(x, x, x, length),
            cci(x, x, x, length),
            rolling.correlation(x, x, length),
        ]

    for values in run(flat, [price] * 30):
        assert set(values[~np.isnan(values)]) == {0}


def test_z_score_and_correlation():
    x, y = 1e9 + np.random.default_rng(1).integers(0, 100, (2, 30))
    z, r = run(lambda a, b: (rolling.z_score(a, 8), rolling.correlation(a, b, 8)), x, y)
    assert z[-1] == pytest.approx((x[-1] - x[-8:].mean()) / x[-8:].std(ddof=1), rel=1e-12)
    assert r[-1] == pytest.approx(np.corrcoef(x[-8:], y[-8:])[0, 1], rel=1e-12)


@pytest.mark.parametrize("node", [sma, ema, wilder, wma, hull], ids=lambda node: node.name)
def test_an_average_of_one_is_its_input(node):
    assert listed(lambda x: node(x, 1), [3, 0.1, 1e17, -2.7]) == [3, 0.1, 1e17, -2.7]


@pytest.mark.parametrize("node", [rolling.deviation, rolling.slope], ids=lambda node: node.name)
def test_one_value_has_no_spread(node):
    assert listed(lambda x: node(x, 1), [3, 5]) == [None, None]


def test_a_rise_from_a_negative_price_is_positive():
    assert listed(lambda x: rate_of_change(x, 1), [-10, -5, 0, 5]) == [None, 50, 100, None]


def test_a_window_that_is_read_in_full_is_limited():
    with pytest.raises(Refusal, match="at most 10,000"):
        run(lambda x: cci(x, x, x, 10_001), [1.0])


def test_nothing_drifts_over_ten_million_bars():
    values = 1e9 + np.random.default_rng(0).normal(0, 0.01, 10_000_000).cumsum()
    exact = {sma: statistics.mean} | ACCURATE
    del exact[rolling.mean_deviation]  # it keeps nothing from bar to bar
    for node, function in exact.items():
        last = run(lambda x, node=node: node(x, 37), values, compiled=True)[-3:]
        np.testing.assert_allclose(last, over_windows(function, values[-39:], 37)[-3:], 1e-13)
