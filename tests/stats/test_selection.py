import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aura.stats.selection import best, edges, neighbourhood, ranking

NAN = np.nan


def test_plateaus_match_the_oracle(oracles):
    oracle = oracles["plateau"]
    values = np.array(oracle["grid"], float)
    enough = np.full(len(values), 30.0)
    assert best(values, enough, 1) == oracle["picks"]["argmax"]
    for how in ("mean", "worst"):
        scores = neighbourhood(values, [range(len(values))], how, 1)
        assert scores == pytest.approx(oracle[how])
        assert best(scores, enough, 1) == oracle["picks"][how]


def test_a_smaller_drawdown_is_better_and_a_larger_one_is_the_worst():
    drawdowns = np.array([9.0, 1, 4, 3, 2])
    assert best(drawdowns, np.full(5, 50.0), -1) == 1
    assert neighbourhood(drawdowns, [range(5)], "worst", -1).tolist() == [9, 9, 4, 4, 3]


def test_neighbours_follow_values_and_not_the_order_of_listing():
    assert neighbourhood(np.array([3.0, 1, 2]), [[30, 10, 20]], "worst", 1).tolist() == [2, 1, 1]


def test_true_and_false_are_not_neighbours():
    assert neighbourhood(np.array([5.0, 1]), [[True, False]], "mean", 1).tolist() == [5, 1]
    assert edges(0, [[True, False]]) == []


def test_an_idle_point_does_not_spoil_its_neighbours():
    scores = neighbourhood(np.array([NAN, 2, 4]), [[1, 2, 3]], "mean", 1)
    np.testing.assert_array_equal(scores, [NAN, 3, 3])


def test_thin_points_come_after_those_with_enough_trades_and_ties_keep_grid_order():
    scores, trades = np.array([9.0, NAN, -1, 2, 2]), np.array([29.0, 99, 30, 30, 31])
    assert ranking(scores, trades, 1).tolist() == [3, 4, 2, 0, 1]
    assert best(np.array([NAN]), np.array([0.0]), 1) is None


def test_edges_are_by_value_and_need_more_than_one():
    axes = [[20, 10, 30], [1.0], [1, 2, 3]]
    assert [edges(point, axes) for point in (1, 0, 4, 8)] == [[], [2], [0], [0, 2]]
    assert edges(0, []) == []


@st.composite
def grids(draw):
    axes = draw(
        st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=4, unique=True), max_size=3)
    )
    size = int(np.prod([len(axis) for axis in axes]))
    values = st.lists(st.sampled_from([NAN, -2.0, 0.0, 0.5, 3.0]), min_size=size, max_size=size)
    return axes, np.array(draw(values))


@given(grids(), st.sampled_from([1, -1]))
def test_neighbourhoods_agree_with_a_search_point_by_point(grid, better):
    axes, values = grid
    steps = list(itertools.product(*([sorted(axis).index(v) for v in axis] for axis in axes)))
    means, worsts = (neighbourhood(values, axes, how, better) for how in ("mean", "worst"))
    for point, here in enumerate(steps):
        near = [
            value
            for value, there in zip(values, steps, strict=True)
            if sum(abs(a - b) for a, b in zip(here, there, strict=True)) <= 1 and value == value
        ]
        if np.isnan(values[point]):
            assert np.isnan(means[point]) and np.isnan(worsts[point])
        else:
            assert means[point] == pytest.approx(np.mean(near))
            assert worsts[point] == (min(near) if better > 0 else max(near))


@given(grids(), st.sampled_from([1, -1]), st.randoms())
def test_the_best_is_the_first_of_the_ranking(grid, better, random):
    values = grid[1]
    trades = np.array([random.choice([3.0, 30.0]) for _ in values])
    expected = None if np.isnan(values).all() else ranking(values, trades, better)[0]
    assert best(values, trades, better) == expected
