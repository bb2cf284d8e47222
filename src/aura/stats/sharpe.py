"""The probabilistic and deflated Sharpe ratios of Bailey and López de Prado.

Sharpe ratios are per period, never annualised, and kurtosis is raw: 3 for a normal distribution.
"""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from aura.stats.selection import Floats

_NORMAL = NormalDist()


class Returns(NamedTuple):
    """A series of returns, as these ratios see it."""

    sharpe: float
    periods: int
    skew: float = 0.0
    kurtosis: float = 3.0

    @property
    def sharpe_variance(self) -> float:
        """(T - 1) Var(SR) = 1 - skew SR + (kurtosis - 1) / 4 SR^2."""
        return 1 - self.skew * self.sharpe + (self.kurtosis - 1) / 4 * self.sharpe * self.sharpe


def describe(returns: Floats) -> Returns | None:
    """The moments of a series, or None where it does not vary."""
    if len(returns) < 2 or returns.min() == returns.max():
        return None
    standard = (returns - returns.mean()) / returns.std()
    squares = standard * standard
    return Returns(
        sharpe=float(returns.mean() / returns.std(ddof=1)),
        periods=len(returns),
        skew=float((squares * standard).mean()),
        kurtosis=float((squares * squares).mean()),
    )


def sharpe_ratios(total: Floats, squares: Floats, periods: int) -> Floats:
    """Mean over sample deviation, from sums and sums of squares. NaN where nothing varies."""
    variance = (squares - total * total / periods) / (periods - 1)
    return total / periods / np.sqrt(np.where(variance > 0, variance, np.nan))


def probabilistic_sharpe(returns: Returns, benchmark: float = 0.0) -> float:
    """PSR = Phi((SR - SR0) sqrt(T - 1) / sqrt(1 - skew SR + (kurtosis - 1) / 4 SR^2))."""
    error = math.sqrt(max(returns.sharpe_variance, math.ulp(1)) / (returns.periods - 1))
    return _NORMAL.cdf((returns.sharpe - benchmark) / error)


def expected_maximum(trials: int) -> float:
    """Of N standard normals: (1 - g) Zinv(1 - 1/N) + g Zinv(1 - 1/(N e)), g Euler's constant."""
    if trials < 2:
        return 0.0
    near, far = _NORMAL.inv_cdf(1 - 1 / trials), _NORMAL.inv_cdf(1 - 1 / (trials * math.e))
    return (1 - np.euler_gamma) * near + np.euler_gamma * far


def deflated_sharpe(returns: Returns, trials: int, trial_variance: float) -> float:
    """The PSR against the Sharpe ratio expected of the best of `trials` that have no skill."""
    return probabilistic_sharpe(returns, math.sqrt(trial_variance) * expected_maximum(trials))


def minimum_track_record(returns: Returns, benchmark: float = 0.0) -> float | None:
    """The periods after which the PSR would reach 95%, or None if it never would."""
    if returns.sharpe <= benchmark:
        return None
    ratio = _NORMAL.inv_cdf(0.95) / (returns.sharpe - benchmark)
    return 1 + returns.sharpe_variance * ratio * ratio
