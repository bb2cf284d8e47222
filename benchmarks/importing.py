"""Importing ten million bars beside a bare Polars read, and the memory of fifty million ticks."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl

from aura.market.synthetic import START_MS, synthetic_bars
from aura.project import mark_project
from benchmarks.harness import AURA, Usage, process, table

BARE_READ = """
import sys, polars as pl
frame = pl.read_csv(sys.argv[1])
frame.with_columns(pl.col("time").str.to_datetime("%Y-%m-%d %H:%M:%S"))
"""
TICKS_A_BATCH = 5_000_000


def write_bars(path: Path, count: int) -> None:
    bars = synthetic_bars(count, 1, bar_ms=60_000, start_ms=946_684_800_000)
    frame = pl.DataFrame(bars.columns).select(
        pl.col("time_ms").cast(pl.Datetime("ms")).alias("time"),
        "open",
        "high",
        "low",
        "close",
        pl.col("volume").cast(pl.Int64),
    )
    frame.write_csv(path, float_precision=5, datetime_format="%Y-%m-%d %H:%M:%S")


def write_ticks(path: Path, count: int) -> None:
    random, time_ms, price = np.random.default_rng(2), START_MS, 1.1
    with path.open("wb") as file:
        for start in range(0, count, TICKS_A_BATCH):
            rows = min(TICKS_A_BATCH, count - start)
            times = time_ms + np.cumsum(random.integers(1, 2_000, rows))
            bids = price + np.cumsum(random.integers(-1, 2, rows)) * 1e-5
            asks = bids + random.integers(1, 20, rows) * 1e-5
            time_ms, price = times[-1], bids[-1]
            ticks = pl.DataFrame({"time": times.astype("datetime64[ms]"), "bid": bids, "ask": asks})
            ticks.write_csv(file, include_header=start == 0, float_precision=5)


def imported(folder: Path, *arguments: object) -> Usage:
    """One import into a new project, as a whole process."""
    project = mark_project(folder / "project").root
    usage = process(AURA, "data", "import", *arguments, "--instrument", "X", cwd=project)
    shutil.rmtree(project)
    return usage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bars", type=int, default=10_000_000)
    parser.add_argument("--ticks", type=int, default=50_000_000)
    sizes = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, path = Path(scratch), Path(scratch) / "data.csv"
        write_bars(path, sizes.bars)
        bare = process(sys.executable, "-c", BARE_READ, path, repeats=3)
        ours = min(imported(folder, path, "--tz", "UTC") for _ in range(3))
        table(
            (f"{sizes.bars:,} bars of CSV", "seconds", "peak MB", "against Polars"),
            (
                (
                    name,
                    f"{use.seconds:.2f}",
                    f"{use.peak_mb:,.0f}",
                    f"{use.seconds / bare.seconds:.2f}x",
                )
                for name, use in (("Polars: read and parse", bare), ("aura data import", ours))
            ),
        )
        write_ticks(path, sizes.ticks)
        ticks = imported(folder, path, "--tz", "UTC", "--bar", "1m")
        table(
            (f"{sizes.ticks:,} ticks of CSV", "seconds", "peak MB"),
            [("aura data import --bar 1m", f"{ticks.seconds:.2f}", f"{ticks.peak_mb:,.0f}")],
        )


if __name__ == "__main__":
    main()
