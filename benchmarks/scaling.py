"""Threads, start-up, compiling and size: whole `aura` processes, and the Python API."""

import json
import sys
import tempfile

import numpy as np
import polars as pl

import aura
from aura.market.store import load_instrument
from benchmarks.harness import best_seconds, process, table
from benchmarks.lab import add_bars, command, scratch_project
from benchmarks.sweeps import HEADLINE

RAPTORBT = """
import numpy as np, raptorbt
time, open, high, low, close, volume = np.load("small.npy")
above = raptorbt.sma(close, 10) > raptorbt.sma(close, 30)
before = np.r_[False, above[:-1]]
config = raptorbt.BacktestConfig(fees=0.00005, fill_timing="next_bar_open")
config.set_atr_stop(3.0, 14)
config.set_risk_reward_target(2.0)
result = raptorbt.run_single_backtest(
    time.astype(np.int64) * 10**6, open, high, low, close, volume,
    above & ~before, before & ~above, config=config,
)
np.savetxt("trades.txt", [result.metrics.total_trades], "%d")
"""


def sweep_line(axes: str, strategy: str = "sma_cross") -> str:
    return f"sweep {strategy} --set target_r=2 " + " ".join(f"--axis {a}" for a in axes.split())


def one_small_run(project):
    bars = add_bars(project, "SMALL", 5_000)
    np.save(project.root / "small.npy", list(bars.columns.values()))
    line = "run sma_cross --instrument SMALL --set target_r=2 --set allow_short=false"
    ours = command(project, line, 7).seconds
    quiet = {"RAPTORBT_NO_VERSION_CHECK": "1"}
    theirs = process(sys.executable, "-c", RAPTORBT, cwd=project.root, repeats=7, env=quiet).seconds
    record = json.loads((project.runs / "runs.jsonl").read_text())
    counts = record["metrics"]["n_trades"], int((project.root / "trades.txt").read_text())
    if abs(counts[0] - counts[1]) > 1:  # Aura also enters on the signal that stands once it is warm
        raise SystemExit(f"Aura made {counts[0]} trades, and raptorbt {counts[1]}")
    return (
        "One run on 5,000 bars",
        f"{ours:.2f} s; raptorbt {theirs:.2f} s",
        f"{ours / theirs:.2f}x",
    )


def compiling(project):
    with tempfile.TemporaryDirectory() as cache:
        for label, line in [
            ("The first sweep on a machine", sweep_line("fast=5:24:1 slow=30:49:1")),
            ("The first sweep of macd", sweep_line("fast=5:24:1 slow=30:49:1", "macd")),
            ("The first sweep of breakout", sweep_line("entry=20:39:1 exit=5:24:1", "breakout")),
        ]:
            line += " --instrument MEDIUM"
            cold, again = (command(project, line, AURA_CACHE_DIR=cache).seconds for _ in range(2))
            yield label, f"{cold:.1f} s; warm {again:.1f} s", f"+{cold - again:.1f} s"


def threads(project):
    line = f"{sweep_line(HEADLINE)} --instrument BIG --workers"
    two, one = command(project, f"{line} 2", 2).seconds, command(project, f"{line} 1").seconds
    yield "Two threads", f"{two:.1f} s; one {one:.1f} s", f"{one / two:.2f}x"


def sizes(project):
    for bars, axes, points in [
        (1_000_000, "fast=5:100:5 slow=110:306:4", 1_000),
        (10_000_000, "fast=5:100:5 slow=110:306:4", 1_000),
        (100_000, "fast=5:104:1 slow=110:1109:1", 100_000),
        (100_000, "fast=5:104:1 slow=110:1109:1 stop_atr=1.5:6:0.5", 1_000_000),
    ]:
        add_bars(project, f"N{bars}", bars)
        usage = command(project, f"{sweep_line(axes)} --instrument N{bars}", 1 + (points < 10**5))
        rate = bars * points / usage.seconds / 1e6
        yield (
            f"{bars:,} bars x {points:,} points",
            f"{usage.seconds:.1f} s, {usage.peak_mb:,.0f} MB",
            f"{rate:,.0f} M/s",
        )


def through_python(project):
    for name, side in (("SMALL", 10), ("BIG", 100)):
        frame = pl.DataFrame(load_instrument(project, name).bars.columns)
        axes = {"fast": range(5, 5 + side), "slow": range(110, 110 + 2 * side, 2)}
        seconds = best_seconds(
            lambda f=frame, a=axes: aura.sweep(
                "sma_cross", aura.instrument(f, spread=0), a, {"target_r": 2}
            )
        )
        rate = len(frame) * side**2 / seconds / 1e6
        yield (
            f"`aura.sweep` on a frame, {len(frame):,} x {side**2:,}",
            f"{seconds:.3f} s",
            f"{rate:,.0f} M/s",
        )


def rows(project):
    add_bars(project, "BIG", 1_000_000)
    add_bars(project, "MEDIUM", 20_000)
    yield one_small_run(project)
    for group in (compiling, threads, through_python, sizes):
        yield from group(project)


def main() -> None:
    with scratch_project() as project:
        table(["Work", "Measured", "Result"], rows(project))


if __name__ == "__main__":
    main()
