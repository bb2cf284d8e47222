import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from aura.stats.curves import extremes, max_drawdown


def test_the_first_loss_is_a_drawdown():
    assert max_drawdown(np.array([-10.0, -4, 4])) == 10
    assert max_drawdown(np.array([])) == 0


def test_thinning_keeps_one_loss_in_a_million():
    equity = np.full(1_000_000, 100.0)
    equity[123_457] = 60
    rows = extremes(equity, 1000)
    assert 123_457 in rows and len(rows) <= 2002


@given(st.lists(st.integers(-9, 9), min_size=1, max_size=99), st.integers(1, 9))
def test_thinning_keeps_the_ends_and_the_extremes(values, buckets):
    kept = np.array(values, float)[extremes(np.array(values, float), buckets)]
    assert (kept[0], kept[-1]) == (values[0], values[-1])
    assert (kept.min(), kept.max()) == (min(values), max(values))
