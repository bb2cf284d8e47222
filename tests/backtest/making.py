"""Small studies for the tests, and a naive simulator to hold the trade rule against."""

from dataclasses import replace

import numpy as np

from aura.backtest.accounts import REASONS
from aura.backtest.study import Study
from aura.blueprints.authoring import strategy
from aura.blueprints.feeds import bars
from aura.documents.costs import Costs
from aura.market.bars import Bars, Instrument
from aura.market.synthetic import synthetic_bars
from aura.nodes.broker import exposure
from aura.nodes.strategies import STANDARD

HOUR = 3_600_000
DAY = 24 * HOUR
FREE = Costs(spread=0.0)


@strategy
def scripted():
    """Its signal is each bar's volume, so a test can write it by hand."""
    return exposure(bars.volume)


def scripted_study(rows, costs=FREE, window=(None, None), bar_ms=HOUR):
    """Rows are (open, high, low, close, signal), an hour apart from time 0."""
    made = Bars.from_arrays(np.arange(len(rows)) * bar_ms, *np.array(rows, float).T, bar_ms)
    return Study(scripted, Instrument("X", made, costs=costs), window)


def synthetic_study(name="sma_cross", n=600, seed=1, costs=None, window=(None, None)):
    costs = costs or Costs(spread=0.01, commission_bps=0.5)
    chosen = STANDARD[name] if isinstance(name, str) else name
    return Study(chosen, Instrument("X", synthetic_bars(n, seed), 0.01, costs), window)


def with_bars(study, **columns):
    changed = replace(study.instrument.bars, **columns)
    return replace(study, instrument=replace(study.instrument, bars=changed))


def listed(trades):
    """Trades as (entry_ms, exit_ms, side, entry, exit, stop, reason, r, net_r)."""
    return [(*row[:6], REASONS[row[6]], *row[7:9]) for row in trades.tolist()]


def simulate(bars, signal, distance, costs=FREE, start=0, **rule):
    """The documented rules, bar by bar, with long and short written out separately."""
    target_r, trail_r = rule.get("target_r", 0), rule.get("trail_r", 0)
    breakeven_r, max_bars = rule.get("breakeven_r", 0), rule.get("max_bars", 0)
    flat_at = rule.get("flat_at", -1)
    allowed = {1: rule.get("allow_long", True), -1: rule.get("allow_short", True), 0: False}
    times, opens, highs, lows, closes = (
        getattr(bars, name).tolist() for name in ("time_ms", "open", "high", "low", "close")
    )
    trades, held, previous, owed = [], None, 0, False

    def leave(i, price, reason):
        nonlocal held
        side, entry, risk = held["side"], held["entry"], held["risk"]
        cost = (costs.spread or 0) + 2 * (costs.slippage or 0)
        cost += (costs.commission_bps or 0) / 10_000 * (abs(entry) + abs(price))
        rate = costs.financing_long_bps if side == 1 else costs.financing_short_bps
        cost += (rate or 0) / 10_000 * abs(entry) * (times[i] // DAY - times[held["bar"]] // DAY)
        gain = price - entry if side == 1 else entry - price
        row = times[held["bar"]], times[i], side, entry, price, entry - side * risk, reason
        trades.append((*row, gain / risk, (gain - cost) / risk))
        held = None

    for i in range(start + 1, len(times)):
        o, h, low = opens[i], highs[i], lows[i]
        wish = 0 if np.isnan(signal[i - 1]) else int(np.sign(signal[i - 1]))
        if wish != previous:
            if held:
                leave(i, o, "signal")
            previous, owed = wish, allowed[wish]
        if held and (0 < max_bars <= i - held["bar"] or times[i] >= held["by"]):
            leave(i, o, "time")
        by = times[i] // DAY * DAY + flat_at * 60_000 if flat_at >= 0 else np.inf
        if owed and distance[i - 1] > 0 and times[i] < by:
            risk, owed = float(distance[i - 1]), False
            held = {"side": wish, "entry": o, "risk": risk, "bar": i, "by": by, "best": o}
            held["stop"] = o - wish * risk
        if not held:
            continue
        entry, risk, stop = held["entry"], held["risk"], held["stop"]
        if held["side"] == 1:
            target = entry + target_r * risk if target_r else np.inf
            tests = [o <= stop, o >= target, low <= stop, h >= target]
            held["best"] = best = max(held["best"], h)
            moved = [stop] + [best - trail_r * risk] * bool(trail_r)
            held["stop"] = max(
                moved + [entry] * (breakeven_r > 0 and best >= entry + breakeven_r * risk)
            )
        else:
            target = entry - target_r * risk if target_r else -np.inf
            tests = [o >= stop, o <= target, h >= stop, low <= target]
            held["best"] = best = min(held["best"], low)
            moved = [stop] + [best + trail_r * risk] * bool(trail_r)
            held["stop"] = min(
                moved + [entry] * (breakeven_r > 0 and best <= entry - breakeven_r * risk)
            )
        exits = [
            (o, "stop"),
            (o, "target"),
            (stop, "stop"),
            (target, "target"),
            (closes[i], "time"),
        ]
        tests.append(times[i] + bars.bar_ms >= held["by"])
        if any(tests):
            leave(i, *exits[tests.index(True)])
    if held:
        leave(len(times) - 1, closes[-1], "end")
    return trades


def assert_same_trades(actual, expected):
    assert [(*t[:3], t[6]) for t in actual] == [(*t[:3], t[6]) for t in expected]
    numbers = [[(*t[3:6], *t[7:]) for t in trades] for trades in (actual, expected)]
    np.testing.assert_allclose(*numbers, rtol=1e-9, atol=1e-9)
