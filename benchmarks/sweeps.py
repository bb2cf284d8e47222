"""`aura sweep`, as a whole process with every record stored, beside the fastest peers.

The peers run a seeded sample of the points on all cores, and are given free every indicator that
points share.
"""

import json
import os
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from aura.backtest.grid import Grid
from aura.backtest.loading import load_strategy, load_study
from aura.backtest.single import run
from aura.blueprints.feeds import bars as feed
from aura.documents.axes import parse_axes
from aura.nodes.volatility import atr
from benchmarks.harness import AURA, SHARED, best_seconds, process, table
from benchmarks.lab import FEE_BPS, add_bars, command, scratch_project
from benchmarks.peer_signals import Sides, indicator, signals_of
from benchmarks.peers import VectorbtKernel, fills_of, fused_loop

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
SAMPLE = 48
TARGET_R = 2.0

CUSTOM_NODE = """
from aura.nodes.api import Positive, State, node

@node(state={"extreme": 0.0, "side": 0.0})
def swing(s: State, price: float, mean: float, *, turn: Positive = 0.1) -> float:
    gap = price - mean
    if s.side * (gap - s.extreme) > 0:
        s.extreme = gap
    elif abs(gap - s.extreme) > turn:
        s.side = 1.0 if gap > s.extreme else -1.0
        s.extreme = gap
    return s.side
"""
CUSTOM_STRATEGY = {
    "format_version": 1,
    "kind": "blueprint",
    "name": "swing",
    "nodes": {
        "mean": {"type": "Ema"},
        "swing": {"type": "Swing"},
        "exposure": {"type": "Exposure"},
    },
    "wires": {
        "mean.x": "bars.close",
        "swing.price": "bars.close",
        "swing.mean": "mean",
        "exposure.signal": "swing",
    },
    "outputs": {"exposure": "exposure"},
}
HEADLINE = "fast=5:104:1 slow=110:308:2"
WORK = [
    ("sma_cross, short averages", "sma_cross", "BIG", "fast=2:51:1 slow=20:118:2"),
    ("macd", "macd", "BIG", "fast=6:21:1 slow=24:84:4 signal=6:27:3"),
    ("breakout", "breakout", "BIG", "entry=20:255:5 exit=10:104:2"),
    ("rsi_reversion", "rsi_reversion", "BIG", "length=8:30:2 oversold=15:40:2 overbought=60:85:2"),
    ("opening_range", "opening_range", "BIG", "start=0:940:20 minutes=15:250:5"),
    ("trend_filter", "trend_filter", "BIG", "fast=5:50:3 slow=60:210:10 days=5:40:5"),
    ("buy_and_hold, stops", "buy_and_hold", "BIG", "stop_atr=1:24.5:0.5 atr_length=5:52:1"),
    (
        "a custom node",
        "swing.json",
        "BIG",
        "swing.mean.length=50:520:10 swing.swing.turn=0.1:0.57:0.01",
    ),
    ("stops x targets", "sma_cross", "BIG", "stop_atr=1:5.7:0.1 target_r=0.5:5.2:0.1"),
    ("odd grid, 37 x 53", "sma_cross", "BIG", "fast=5:41:1 slow=50:206:3"),
    ("lopsided grid, 3 x 701", "sma_cross", "BIG", "fast=5,10,20 slow=50:750:1"),
    ("one axis, 2,000", "sma_cross", "BIG", "slow=30:2029:1"),
    ("real EURUSD minutes", "sma_cross", "EURUSD", HEADLINE),
]


def on_all_cores(work, items, evaluations):
    """Million bar-evaluations a second."""
    with ThreadPoolExecutor(CORES) as pool:
        return evaluations / best_seconds(lambda: list(pool.map(work, items))) / 1e6


def aura_rate(project, strategy, instrument, axes, repeats):
    """The study, its grid, the usage of the whole process, and million bar-evaluations a second."""
    fixed = {} if "target_r" in axes else {"target_r": TARGET_R}
    flags = [f"--axis {axis}" for axis in axes.split()] + [
        f"--set {n}={v}" for n, v in fixed.items()
    ]
    line = f"sweep {strategy} {' '.join(flags)}"
    usage = command(project, f"{line} --instrument {instrument}", repeats)
    named = str(project.root / strategy) if strategy.endswith(".json") else strategy
    study = load_study(project, load_strategy(project, named), instrument)
    grid = Grid.of(study.strategy.space, parse_axes(axes.split()), fixed)
    return study, grid, usage, len(study.instrument.bars) * len(grid) / usage.seconds / 1e6


def sample_of(grid, count):
    return [grid.point(at) for at in random.Random(1).sample(range(len(grid)), count)]


def check_vectorbt(study, point, sides):
    """The peer must take Aura's sides. Without stops the rules coincide, and so must every fill."""
    bars, far = study.instrument.bars, {"stop_points": 1e9, "target_r": 0}
    times, exposure = run(study, point, ["exposure"]).curves["exposure"]
    own = np.sign(exposure[np.isin(times, bars.close_ms)]).astype(np.int8)
    # The peer's running sums round differently, and so break a few ties the other way.
    if np.mean(own != sides) > 1e-4:
        raise SystemExit(f"the peer's signals differ from Aura's on {study.strategy.name}")
    result = run(study, point | far | {"flat_at": -1}, ["exposure"])
    _, exposure = result.curves["exposure"]
    kernel = VectorbtKernel(bars, np.full(len(bars), np.nan), 0, FEE_BPS)
    theirs = kernel.fills(signals_of(np.sign(exposure).astype(np.int8)))
    if {fill for fill in fills_of(result.trades, bars) ^ theirs if fill[0] > 1}:
        raise SystemExit(f"vectorbt and Aura differ on {study.strategy.name}")


def vectorbt_rates(study, grid, points):
    """Million bar-evaluations a second: on the same work, and with its signals given too."""
    bars = study.instrument.bars
    sides_of = getattr(
        Sides(bars, [n for n, v in grid.axes.items() if len(v) > 1]), study.strategy.name
    )
    ready = [signals_of(sides_of(point)) for point in points]
    for point in points[:2]:
        check_vectorbt(study, point, sides_of(point))
    kernel, total = (
        VectorbtKernel(bars, stop_distance(bars), TARGET_R, FEE_BPS),
        len(bars) * len(points),
    )
    return (
        on_all_cores(lambda point: kernel.orders(signals_of(sides_of(point))), points, total),
        on_all_cores(kernel.orders, ready, total),
    )


def stop_distance(bars):
    return 3 * indicator(atr(feed.high, feed.low, feed.close, 14), bars)


def headline(project):
    study, grid, usage, rate = aura_rate(project, "sma_cross", "BIG", HEADLINE, 3)
    bars, points = study.instrument.bars, sample_of(grid, SAMPLE)
    mean, distance = Sides(bars, grid.axes).mean, stop_distance(bars)

    def by_hand(point):
        prices = bars.open, bars.high, bars.low, bars.close
        averages = mean(point["fast"]), mean(point["slow"])
        return fused_loop(*averages, distance, *prices, point["scale"], TARGET_R, FEE_BPS)

    for point in points[:3]:
        m = run(study, point).report.metrics
        ours = m.total_pips, m.max_drawdown, m.n_trades, m.total_net_r, m.max_r_drawdown
        np.testing.assert_allclose(by_hand(point)[:5], ours, rtol=1e-9)
    list(map(by_hand, points))  # so that their averages are ready
    same_work, given_signals = vectorbt_rates(study, grid, points)
    peers = {
        "vectorbt's Rust kernel": same_work,
        "the same, given its signals too": given_signals,
        "a hand-fused scalar numba loop": on_all_cores(by_hand, points, len(bars) * SAMPLE),
    }
    yield f"`aura sweep`: {usage.seconds:.1f} s, {usage.peak_mb:.0f} MB", f"{rate:,.0f}", ""
    for name, theirs in peers.items():
        yield name, f"{theirs:,.0f}", f"{rate / theirs:.1f}x"


def variety(project):
    for label, strategy, instrument, axes in WORK:
        if instrument == "EURUSD" and not SHARED.is_dir():
            continue
        study, grid, usage, rate = aura_rate(project, strategy, instrument, axes, 2)
        peers = vectorbt_rates(study, grid, sample_of(grid, SAMPLE // 3))
        size = f"{len(study.instrument.bars):,} x {len(grid):,}"
        ratios = [f"{theirs:,.0f}: {rate / theirs:.1f}x" for theirs in peers]
        yield label, size, f"{usage.seconds:.1f}", f"{rate:,.0f}", *ratios


def main() -> None:
    with scratch_project() as project:
        add_bars(project, "BIG", 1_000_000)
        (project.nodes / "swing.py").write_text(CUSTOM_NODE)
        (project.root / "swing.json").write_text(json.dumps(CUSTOM_STRATEGY))
        if SHARED.is_dir():
            file = SHARED / "market/history/EURUSD_M1_2023_histdata.csv.gz"
            flags = (
                f"--instrument EURUSD --tz Europe/London-5 --stamp open --commission-bps {FEE_BPS}"
            )
            process(AURA, "data", "import", file, *flags.split(), cwd=project.root)
        table(["1,000,000 bars x 10,000 points", "M/s", "Aura is"], headline(project))
        columns = ["Work", "Bars x points", "Seconds", "Aura, M/s", "vectorbt", "Given signals"]
        table(columns, variety(project))


if __name__ == "__main__":
    main()
