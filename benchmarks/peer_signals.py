"""The signals that vectorbt needs for each point of a sweep, from compiled loops.

An indicator that several points share is worked out beforehand, and costs the peer nothing.
"""

from functools import cache

import numba
import numpy as np

from aura.blueprints.feeds import bars as feed
from aura.engine.evaluate import evaluate
from aura.nodes.averages import ema, sma
from aura.nodes.events import delay
from aura.nodes.momentum import rsi
from aura.nodes.rolling import rolling_max, rolling_min

DAY_MS = 86_400_000
compiled = numba.njit(nogil=True, cache=True, error_model="numpy")


def indicator(stream, bars):
    """A stream on every bar, with NaN while it is cold."""
    sources = {
        getattr(feed, f).origin: (bars.time_ms, getattr(bars, f)) for f in ("high", "low", "close")
    }
    [(_, values)] = evaluate([stream], sources, compiled=True)
    return np.r_[np.full(len(bars) - len(values), np.nan), values]


@compiled
def signals_of(sides):
    """Entries and exits, long and short, on the bar after the side changes."""
    signals = np.empty((4, len(sides)), np.bool_)
    signals[:, :2] = False
    now, before = sides[1:-1], sides[:-2]
    long_entries, long_exits = signals[0, 2:], signals[1, 2:]
    short_entries, short_exits = signals[2, 2:], signals[3, 2:]
    for i in range(len(now)):
        long_entries[i] = (now[i] > 0) & (before[i] <= 0)
        long_exits[i] = (now[i] == 0) & (before[i] > 0)
    for i in range(len(now)):
        short_entries[i] = (now[i] < 0) & (before[i] >= 0)
        short_exits[i] = (now[i] == 0) & (before[i] < 0)
    return signals


@compiled
def cross(above, below):
    sides = np.empty(len(above), np.int8)
    for i in range(len(sides)):
        sides[i] = np.int8(above[i] > below[i]) - np.int8(above[i] < below[i])
    return sides


@compiled
def _cross_own_mean(fast, close, length):
    sides, total = np.zeros(len(close), np.int8), close[: length - 1].sum()
    for i in range(length - 1, len(close)):
        mean = (total + close[i]) * (1.0 / length)
        total += close[i] - close[i + 1 - length]
        sides[i] = np.int8(fast[i] > mean) - np.int8(fast[i] < mean)
    return sides


@compiled
def _macd(line, length):
    sides, first = np.zeros(len(line), np.int8), 0
    while np.isnan(line[first]):
        first += 1
    warm, weight = first + length - 1, 2.0 / (length + 1)
    mean = line[first : warm + 1].mean()
    sides[warm] = np.sign(line[warm] - mean)
    for i in range(warm + 1, len(line)):
        mean = mean * (1.0 - weight) + line[i] * weight
        sides[i] = np.int8(line[i] > mean) - np.int8(line[i] < mean)
    return sides


@compiled
def _breakout(close, upper, lower, exit_upper, exit_lower, first):
    sides, long, short = np.zeros(len(close), np.int8), False, False
    for i in range(first, len(close)):
        long = (long | (close[i] > upper[i])) & (close[i] >= exit_lower[i])
        short = (short | (close[i] < lower[i])) & (close[i] <= exit_upper[i])
        sides[i] = np.int8(long) - np.int8(short)
    return sides


@compiled
def _reversion(strength, oversold, overbought):
    sides, long, short = np.zeros(len(strength), np.int8), False, False
    for i in range(len(strength)):
        long = (long | (strength[i] < oversold)) & (strength[i] < 50)
        short = (short | (strength[i] > overbought)) & (strength[i] > 50)
        sides[i] = np.int8(long) - np.int8(short)
    return sides


@compiled
def _opening_range(minute, high, low, close, start, end, flat_at):
    """For unbroken one-minute bars, where `minute` is that of a bar's open."""
    sides, side, top, bottom = np.zeros(len(close), np.int8), 0, -np.inf, np.inf
    for i in range(len(close)):
        if minute[i] == start:
            side, top, bottom = 0, -np.inf, np.inf
        if start <= minute[i] < end:
            top, bottom = max(top, high[i]), min(bottom, low[i])
        elif end <= minute[i] < flat_at - 1:
            side = 1 if close[i] > top else -1 if close[i] < bottom else side
            sides[i] = side
    return sides


@compiled
def _with_trend(fast, slow, trend):
    sides = np.empty(len(fast), np.int8)
    for i in range(len(sides)):
        long, short = (fast[i] > slow[i]) & (trend[i] > 0), (fast[i] < slow[i]) & (trend[i] < 0)
        sides[i] = np.int8(long) - np.int8(short)
    return sides


@compiled
def _swing(close, mean, turn):
    sides, side, extreme = np.zeros(len(close), np.int8), 0, 0.0
    for i in range(len(close)):
        gap = close[i] - mean[i]
        if side * (gap - extreme) > 0:
            extreme = gap
        elif abs(gap - extreme) > turn:
            side, extreme = 1 if gap > extreme else -1, gap
        sides[i] = side
    return sides


class Sides:
    """A method for each strategy gives the side of a point on each bar: 1, 0 or -1."""

    def __init__(self, bars, axes):
        self._bars, self._axes = bars, axes
        self._minute = (bars.time_ms % DAY_MS // 60_000).astype(np.int16)
        self.shared = cache(lambda make, *args: indicator(make(*args), bars))
        self._daily_trend = cache(self._daily_trend)
        self._fixed_cross = cache(lambda *lengths: cross(*map(self.mean, lengths)))

    def mean(self, length):
        return self.shared(_sma, length)

    def sma_cross(self, p):
        if "slow" not in self._axes:
            return self._fixed_cross(p["fast"], p["slow"])
        if "fast" not in self._axes:
            return _cross_own_mean(self.mean(p["fast"]), self._bars.close, p["slow"])
        return cross(self.mean(p["fast"]), self.mean(p["slow"]))

    def macd(self, p):
        return _macd(self.shared(_macd_line, p["fast"], p["slow"]), p["signal"])

    def breakout(self, p):
        bands = [self.shared(band, p[n]) for n in ("entry", "exit") for band in (_upper, _lower)]
        return _breakout(self._bars.close, *bands, max(p["entry"], p["exit"]))

    def rsi_reversion(self, p):
        return _reversion(self.shared(_rsi, p["length"]), p["oversold"], p["overbought"])

    def opening_range(self, p):
        bars, end = self._bars, p["start"] + p["minutes"]
        prices = bars.high, bars.low, bars.close
        return _opening_range(self._minute, *prices, p["start"], end, p["flat_at"])

    def trend_filter(self, p):
        return _with_trend(self.mean(p["fast"]), self.mean(p["slow"]), self._daily_trend(p["days"]))

    def buy_and_hold(self, p):
        return np.ones(len(self._bars), np.int8)

    def swing(self, p):
        mean = self.shared(_ema, p["swing.mean.length"])
        return _swing(self._bars.close, mean, p["swing.swing.turn"])

    def _daily_trend(self, days):
        bars, last = self._bars, np.flatnonzero(self._minute == 1439)
        source = {feed.close.origin: (bars.time_ms[last], bars.close[last])}
        [(times, gaps)] = evaluate([feed.close - ema(feed.close, days)], source)
        return np.r_[0, np.sign(gaps)].astype(np.int8)[times.searchsorted(bars.time_ms, "right")]


def _sma(length):
    return sma(feed.close, length)


def _ema(length):
    return ema(feed.close, length)


def _rsi(length):
    return rsi(feed.close, length)


def _macd_line(fast, slow):
    return _ema(fast) - _ema(slow)


def _upper(length):
    return delay(rolling_max(feed.high, length))


def _lower(length):
    return delay(rolling_min(feed.low, length))
