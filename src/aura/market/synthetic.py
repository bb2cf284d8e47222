"""Seeded bars of no real market, for demonstrations and tests."""

import math

import numpy as np

from aura.market.bars import Bars, Prices
from aura.market.limits import BARS
from aura.market.sizes import MINUTE

START_MS = 1_577_836_800_000  # 2020-01-01
_START_PRICE = 100.0
_DEVIATION_OF_15M = 0.001
_MEAN_TREND_BARS = 200


def synthetic_bars(
    n: int, seed: int, *, bar_ms: int = 15 * MINUTE, start_ms: int = START_MS, edge: float = 0.0
) -> Bars:
    """A random walk from 100 with no drift. A longer one with the same seed starts the same.

    `edge` plants trends: a drift a bar of that many standard deviations, whose sign holds for 200
    bars on average. Highs and lows are the extremes of a Brownian bridge from open to close.
    """
    BARS.check(n)
    moves, turns, tops, bottoms, volumes = np.random.default_rng(seed).spawn(5)
    deviation = _DEVIATION_OF_15M * math.sqrt(bar_ms / (15 * MINUTE))
    change = moves.standard_normal(n)
    if edge:
        flips = turns.integers(2) + np.cumsum(turns.random(n) < 1 / _MEAN_TREND_BARS)
        change += np.where(flips % 2, edge, -edge)
    prices: Prices = _START_PRICE * np.cumprod(np.r_[1.0, 1 + deviation * change], dtype=np.float64)
    opens, closes = prices[:-1].copy(), prices[1:]
    rise = (change + np.sqrt(change**2 + 2 * tops.standard_exponential(n))) / 2
    fall = (change - np.sqrt(change**2 + 2 * bottoms.standard_exponential(n))) / 2
    return Bars(
        time_ms=start_ms + bar_ms * np.arange(n, dtype=np.int64),
        open=opens,
        high=np.maximum(opens * (1 + deviation * rise), closes),
        low=np.minimum(opens * (1 + deviation * fall), closes),
        close=closes,
        volume=volumes.integers(100, 1000, n).astype(np.float64),
        bar_ms=bar_ms,
    )
