"""The probability of backtest overfitting (PBO), by combinatorially symmetric cross-validation."""

from itertools import combinations

import numpy as np

from aura.stats.deflation import Singles
from aura.stats.selection import Floats

GROUPS = 8


def split_ranks(returns: Singles | Floats, groups: int = GROUPS) -> Floats:
    """For each way to halve time, the out-of-sample rank of the in-sample winner, over N + 1.

    `returns` is points x periods, and the periods are cut into `groups` equal runs. The metric is
    the mean return. Tied ranks are averaged, and a tie in sample goes to the first point.
    """
    by_group = returns.reshape(len(returns), groups, -1)
    totals = np.zeros((groups, len(returns)))
    for period in range(by_group.shape[2]):  # in one fixed order, whatever the array's layout
        totals += by_group[:, :, period].T
    halves = list(combinations(range(groups), groups // 2))
    ranks = np.empty(len(halves))
    # The complement of the i-th half is the i-th from the end, so one pair of sums serves both.
    for at in range(len(halves) // 2):
        first, second = (totals[list(halves[side])].sum(axis=0) for side in (at, -1 - at))
        ranks[at] = _rank(second, int(first.argmax()))
        ranks[-1 - at] = _rank(first, int(second.argmax()))
    return ranks / (len(returns) + 1)


def backtest_overfitting(returns: Singles | Floats, groups: int = GROUPS) -> float | None:
    """The share of halvings whose winner is no better than the median out of sample."""
    return float(np.mean(split_ranks(returns, groups) <= 0.5)) if len(returns) > 1 else None


def _rank(values: Floats, point: int) -> float:
    below, level = (np.count_nonzero(test(values, values[point])) for test in (np.less, np.equal))
    return float(below + (level + 1) / 2)
