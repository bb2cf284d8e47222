"""Correcting a search for luck, by flipping the signs of net R in blocks of time.

A point has n trades, block sums S_k, S = sum S_k, V = sum S_k^2 and Q = sum R^2. Each draw b gives
every block a random sign, the same for all points, and M_b = max over points of
sum(sign_k S_k) / sqrt(V) is how good the best point looks when no point has an edge. Then

    D = c sqrt(V + (2/3) max(S, 0) max(L - Q / (n L), 0))
    overfit_probability = (1 + #{M_b >= S / D}) / (draws + 1)
    deflated_score = (S - q D) / n

where L is the size of a loss, c allows for correlation between blocks, and q is the critical M_b.
This is Aura's own construction, not a published one. docs/statistics.md has its calibration.
"""

import hashlib
import math
from collections.abc import Callable, Iterable
from functools import cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aura.stats.selection import MIN_TRADES, Floats

BLOCKS = 128
DRAWS = 1999
ALPHA = 0.1
MIN_BLOCKS = 16

# S_k / sqrt(V) is rounded to a multiple of 1 / _UNIT. Any signed sum of 128 of these is under
# sqrt(128) * _UNIT < 2^24, so float32 holds it exactly, in whatever order a BLAS adds.
_UNIT = 2.0**20
_POINTS_A_PASS = 256
_PLAIN_LOSS = -3
_OUTLYING_LOSS = 10
_RUN = 4
_NOTABLE_CORRELATION = 0.1
_CORRELATION_MARGIN = 0.02
_MOST_CORRELATION = 0.9

Singles = NDArray[np.float32]
Span = tuple[int, int]
Draws = tuple[Span, Floats]  # a search's span of time, and its M_b


class Evidence(NamedTuple):
    """What deflation needs of one sweep. All but the last two have a value for each point."""

    n_trades: Floats
    sum_r2: Floats
    judged: NDArray[np.bool_]  # enough trades, in enough blocks
    total: Floats  # S
    squares: Floats  # V
    correlation: Floats  # of each block with the next
    run_correlation: Floats  # of each run of blocks with the next
    run_variance: Floats  # of a run, over that of as many independent blocks
    maxima: Floats  # M_b; -inf where no point is judged
    rounding: float  # the most by which any M_b is off

    @property
    def contending(self) -> NDArray[np.bool_]:
        """Not plainly losing. What ails a point that costs have sunk says nothing of the others."""
        return self.total > _PLAIN_LOSS * np.sqrt(self.squares)


@cache
def shared_signs() -> Singles:
    """The DRAWS x BLOCKS signs. They never change, so any two searches can be tested jointly."""
    stream = hashlib.shake_256(b"aura sign flips 1").digest(DRAWS * BLOCKS // 8)
    bits = np.unpackbits(np.frombuffer(stream, np.uint8)).reshape(DRAWS, BLOCKS)
    return bits.astype(np.float32) * 2 - 1


def gather_evidence(
    block_sums: Singles | Floats,
    n_trades: Floats,
    sum_r2: Floats,
    traded_blocks: Floats,
    *,
    signs: Singles | None = None,
    min_blocks: int = MIN_BLOCKS,
) -> Evidence:
    """Reduce a points x blocks array of net R, a few points at a time. Blocks come in fours."""
    flips = (shared_signs() if signs is None else signs).T
    total, squares, correlation, run_correlation, run_variance = np.zeros((5, len(block_sums)))
    judged = (n_trades >= MIN_TRADES) & (traded_blocks >= min_blocks)
    maxima = np.full(flips.shape[1], -np.inf)
    for start in range(0, len(block_sums), _POINTS_A_PASS):
        rows = slice(start, start + _POINTS_A_PASS)
        sums = np.array(block_sums[rows], np.float64, order="C")
        total[rows], squares[rows] = sums.sum(axis=1), (sums * sums).sum(axis=1)
        judged[rows] &= np.isfinite(squares[rows]) & (squares[rows] > 0)
        kept = np.flatnonzero(judged[rows])
        if len(kept):
            units = np.rint(sums[kept] * (_UNIT / np.sqrt(squares[start + kept]))[:, None])
            runs = reduce(np.add, (units[:, at::_RUN] for at in range(_RUN)))
            correlation[start + kept], scatter = _serial(units)
            run_correlation[start + kept], run_scatter = _serial(runs)
            run_variance[start + kept] = run_scatter / np.maximum(scatter, 1) / _RUN
            np.maximum(maxima, (units.astype(np.float32) @ flips).max(axis=0), out=maxima)
    maxima = maxima / _UNIT + 0.0  # and no -0.0
    rounding = len(flips) / 2 / _UNIT
    dependence = (correlation, run_correlation, run_variance)
    return Evidence(n_trades, sum_r2, judged, total, squares, *dependence, maxima, rounding)


def joined(searches: Iterable[Draws]) -> list[Draws]:
    """Searches whose blocks line up, to within a block, as one: their element-wise maximum."""
    groups: dict[Span, Floats] = {}
    for span, maxima in sorted(searches, key=lambda search: search[0]):
        home = next((other for other in groups if _lined_up(span, other)), span)
        groups[home] = np.maximum(groups.get(home, maxima), maxima)
    return list(groups.items())


def best_by_luck(searches: Iterable[Draws]) -> Floats:
    """The distribution of the best point of all these searches by luck, ascending.

    Those that cannot be joined are added by Bonferroni's bound: keeping the largest of the pooled
    draws adds their tail probabilities.
    """
    groups = [maxima for _, maxima in joined(searches)]
    return np.sort(np.concatenate(groups))[-len(groups[0]) :]


def critical_value(luck: Floats) -> float:
    """q: a statistic has a probability under ALPHA exactly when it is above this."""
    return float(luck[-(math.ceil(ALPHA * (len(luck) + 1)) - 1)])


def probability(statistic: Floats, luck: Floats) -> Floats:
    """How often the best by luck is at least this good. An undefined statistic gives 1."""
    as_good = len(luck) - np.searchsorted(luck, statistic, side="left")
    return np.where(np.isnan(statistic), 1.0, (1 + as_good) / (len(luck) + 1))


class Deflated(NamedTuple):
    """For each point: S / D, the family-wise p-value, and the lower bound on net R a trade."""

    statistic: Floats
    probability: Floats
    score: Floats


def deflate(
    evidence: Evidence, luck: Floats, loss_size: float | Floats, widening: float | Floats = 1.0
) -> Deflated:
    """Judge each point against `luck`, with L = `loss_size` and c = `widening`."""
    n = np.where(evidence.judged, evidence.n_trades, np.nan)
    unmet = np.maximum(loss_size - evidence.sum_r2 / (n * loss_size), 0)
    deviation = widening * np.sqrt(evidence.squares + 2 / 3 * np.maximum(evidence.total, 0) * unmet)
    statistic = evidence.total / deviation - evidence.rounding  # so that a tie counts as luck
    # (S - q D) / n, in the form whose sign always agrees with the probability.
    score = (statistic - critical_value(luck)) * deviation / n
    return Deflated(statistic, probability(statistic, luck), score)


def loss_size(loss_sum: Floats, loss_sum_r2: Floats) -> Floats:
    """L: the size of the loss in which the average lost R was lost, and at least 1."""
    return np.maximum(loss_sum_r2 / np.where(loss_sum > 0, loss_sum, 1), 1)


def shared_loss_size(sizes: Floats) -> float:
    """The mean L of the points that have one, where none counts for over ten times the median."""
    met = sizes[np.isfinite(sizes)]
    return float(np.minimum(met, _OUTLYING_LOSS * np.median(met)).mean()) if len(met) else 1.0


def block_correlation(*sweeps: Evidence) -> float:
    """The mean correlation of neighbouring blocks over the contending points, or 0 without any."""
    return _mean(sweeps, lambda sweep: sweep.correlation)


def effective_correlation(*sweeps: Evidence) -> float:
    """The AR(1) correlation that would spread a sum of blocks as widely as these do.

    Where neighbours are notably correlated, the memory may be longer than AR(1) implies. Merging
    the blocks into runs of four shows that.
    """
    near = block_correlation(*sweeps)
    if near <= _NOTABLE_CORRELATION:
        return near
    far = min(_mean(sweeps, lambda sweep: sweep.run_correlation), _MOST_CORRELATION)
    spread = _mean(sweeps, lambda sweep: sweep.run_variance) * (1 + far) / (1 - far)
    return max(near, (spread - 1) / (spread + 1))


def widening(evidence: Evidence, shared: float) -> Floats:
    """c = sqrt((1 + rho) / (1 - rho)): the spread of a sum of AR(1) blocks over independent ones.

    rho is `shared`, a mean over points, with a margin since a mean of look-alikes is itself noisy.
    A point whose own correlation is more than a standard error above that answers for its own.
    """
    own = evidence.correlation - 1 / math.sqrt(BLOCKS)
    rho: Floats = np.maximum(own, shared + _CORRELATION_MARGIN)
    rho = np.clip(rho, 0, _MOST_CORRELATION)
    return np.sqrt((1 + rho) / (1 - rho))


def _serial(units: Floats) -> tuple[Floats, Floats]:
    """Each row's circular lag-one correlation, less its bias, and its sample variance.

    The products are summed as whole numbers, and so exactly.
    """
    count = units.shape[1]
    of_mean = np.square(units.sum(axis=1)) / count
    spread = np.einsum("pk,pk->p", units, units) - of_mean
    lagged = np.einsum("pk,pk->p", units, np.roll(units, 1, axis=1)) - of_mean
    correlation = np.where(spread > 1, lagged / np.maximum(spread, 1) + 1 / (count - 1), 0)
    return correlation, spread / (count - 1)


def _mean(sweeps: Iterable[Evidence], figure: Callable[[Evidence], Floats]) -> float:
    values = np.concatenate([figure(sweep)[sweep.judged & sweep.contending] for sweep in sweeps])
    return float(values.mean()) if len(values) else 0.0


def _lined_up(one: Span, other: Span) -> bool:
    shift = max(abs(one[0] - other[0]), abs(one[1] - other[1]))
    return shift * BLOCKS <= other[1] - other[0]
