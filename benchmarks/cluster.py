"""What a Dask cluster adds to a sweep: once, and for each chunk. All of it runs on 127.0.0.1."""

import tempfile
from pathlib import Path

from aura.backtest.chunks import Job
from aura.backtest.cluster import on_cluster
from aura.backtest.grid import Grid
from aura.backtest.sweep import Blocks
from benchmarks.harness import best_seconds, table
from tests.backtest.making import synthetic_study
from tests.backtest.test_cluster import dask_cluster


def job_of(bars: int, slow_values: int) -> Job:
    study = synthetic_study(n=bars)
    axes = {"fast": range(2, 66), "slow": range(70, 70 + slow_values)}
    return Job(study, Grid.of(study.strategy.space, axes), Blocks(*study.span))


def overhead(job: Job, chunks: list, address: str) -> float:
    """Seconds more on one worker than in this process."""
    here = best_seconds(lambda: [job.run(chunk, True, lambda _: None) for chunk in chunks])
    return best_seconds(lambda: list(on_cluster(job, chunks, address, lambda _: None))) - here


def rows(address: str):
    small, large = job_of(100, 64 * 100), job_of(1_000_000, 2)
    chunks = small.chunks(1)
    once = overhead(small, chunks[:1], address)
    each = (overhead(small, chunks, address) - once) / (len(chunks) - 1)
    sending = overhead(large, large.chunks(1), address)
    yield "Connecting and checking versions", f"{once * 1e3:.0f} ms"
    yield "The same, and sending 1,000,000 bars to a worker", f"{sending * 1e3:.0f} ms"
    yield f"Each chunk of {len(small.grid) // len(chunks):,} points", f"{each * 1e3:.1f} ms"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, dask_cluster(Path(folder), 1) as (address, _):
        table(["Overhead", "Time"], rows(address))


if __name__ == "__main__":
    main()
