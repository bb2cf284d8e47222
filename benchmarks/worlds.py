"""Seeded markets for calibration, each with the strategy and the grid that it is hardest on.

Within a bar the price is a Brownian bridge, so a stop or target fills at a fair price. In the
worlds of noise no point has an edge, and costs are zero, so none is handicapped either.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.signal import lfilter

from aura.blueprints.authoring import strategy
from aura.blueprints.feeds import bars
from aura.blueprints.strategy import Strategy
from aura.market.bars import Bars
from aura.nodes.api import node
from aura.nodes.broker import exposure
from aura.nodes.strategies import sma_cross

BARS = 10_240
BAR_MS = 900_000
START_MS = 1_704_067_200_000


class World(NamedTuple):
    name: str
    market: Callable[[np.random.Generator], Bars]
    axes: dict[str, tuple]
    strategy: Strategy = sma_cross
    instruments: int = 1
    has_edge: bool = False


def walk(random, volatility=1.0, drift=0.0, gaps=0.0) -> Bars:
    """`gaps` move the price between a close and the next open."""
    moves = drift + volatility * random.standard_normal(BARS)
    close = 10_000 + np.cumsum(moves + gaps)
    opens = close - moves
    reach = np.sqrt(moves**2 + 2 * volatility**2 * random.standard_exponential((2, BARS)))
    middle = (opens + close) / 2
    high = np.maximum(middle + reach[0] / 2, np.maximum(opens, close))
    low = np.minimum(middle - reach[1] / 2, np.minimum(opens, close))
    times = START_MS + BAR_MS * np.arange(BARS)
    return Bars.from_arrays(times, opens, high, low, close, bar_ms=BAR_MS)


def autoregressive(random, size, persistence):
    """AR(1), stationary from the start, with variance 1."""
    shocks = random.standard_normal(size)
    shocks[1:] *= np.sqrt(1 - persistence**2)
    return lfilter([1], [1, -persistence], shocks)


def fat_tailed(random):
    return walk(random, volatility=1 / np.sqrt(random.chisquare(3, BARS)))


def clustered(random):
    return walk(random, volatility=np.exp(0.7 * autoregressive(random, BARS, 0.998)))


def crashing(size, chance, volatility=1.0):
    """A climb that pays exactly for its rare gaps down."""
    return lambda random: walk(
        random, volatility, drift=size * chance, gaps=-size * (random.random(BARS) < chance)
    )


def drifting_by_block(size, persistence):
    """A drift that averages zero, and changes from block to block."""
    return lambda random: walk(
        random, drift=np.repeat(size * autoregressive(random, 128, persistence), BARS // 128)
    )


def trending(random):
    return walk(random, drift=0.22 * autoregressive(random, BARS, 0.98))


def seasonal(random):
    return walk(
        random, drift=np.where((START_MS // BAR_MS + np.arange(BARS)) % 54 < 27, 0.073, -0.073)
    )


@node
def on_duty(time: float, *, period: int = 8, phase: int = 0) -> float:
    """1 for half of every `period` bars, and 0 for the rest."""
    return 1.0 if (time / 900_000.0 + phase) % period < period / 2 else 0.0


@strategy
def timetable(period=8, phase=0):
    """Long by the clock. Blind to prices, it gains nothing from a drift that averages zero."""
    return exposure(on_duty(bars.time, period, phase), 1.0)


CROSSES = {"fast": tuple(range(2, 20)), "slow": tuple(range(22, 94, 4))}
FEWER_CROSSES = {"fast": (2, 4, 6, 9, 13, 19), "slow": (22, 30, 40, 54, 70, 90)}
SMALL_TARGETS = {"stop_atr": (4.0, 6.0, 8.0), "target_r": (0.05, 0.1, 0.2)}
RARE_TRADES = {"period": tuple(range(60, 240, 10)), "phase": tuple(range(0, 54, 3))}
SHIFTS = {"period": (4, 6, 8, 10, 12, 14), "phase": tuple(range(6)), "stop_points": (12.0,)}
CYCLE = {
    "period": (54,),
    "phase": tuple(range(-24, 30, 3)),
    "max_bars": tuple(range(10, 28)),
    "stop_points": (12.0,),
}

WORLDS = (
    World("Gaussian", walk, CROSSES),
    World("Fat tails: Student's t, 3 degrees of freedom", fat_tailed, CROSSES),
    World("Clustered volatility", clustered, CROSSES),
    World(
        "Gaps 5R through the stop, long only",
        crashing(size=25, chance=1 / 1000),
        CROSSES | {"allow_short": (False,)},
    ),
    World("High win rate: targets of 0.05R to 0.2R", walk, FEWER_CROSSES | SMALL_TARGETS),
    World(
        "High win rate, and the only losses are rare gaps of 5R",
        crashing(size=50, chance=1 / 500, volatility=0.2),
        RARE_TRADES | {"stop_points": (10.0,), "target_r": (0.1,)},
        timetable,
    ),
    World(
        "Blocks correlated at 0.25, on 8 instruments",
        drifting_by_block(size=0.36, persistence=0.3),
        SHIFTS,
        timetable,
        instruments=8,
    ),
    World(
        "Blocks correlated at 0.25, fading by only a fifth a block",
        drifting_by_block(size=0.11, persistence=0.8),
        SHIFTS,
        timetable,
    ),
    World("20 instruments screened at once", walk, FEWER_CROSSES, instruments=20),
    World("A planted edge: trends", trending, CROSSES, has_edge=True),
    World("A planted edge: a cycle of the clock", seasonal, CYCLE, timetable, has_edge=True),
)
