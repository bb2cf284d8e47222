"""Where chunks run, and how finished ones are kept until the whole command is done."""

import math
import os
import threading
import zipfile
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from aura.backtest.chunks import Chunk, Figures, Job
from aura.backtest.paths import should_compile
from aura.storage import notices, replacing

# Bars x points below which a sweep is done again sooner than it is saved.
_WORTH_KEEPING = 100_000_000
# The chunks of a cluster's sweep do not depend on its size, so that any cluster can resume it.
_CLUSTER_SLOTS = 16


@dataclass(frozen=True)
class Execution:
    """How to run sweeps. Nothing here changes a result.

    `workers` are threads, by default one for each core. `checkpoints` is a folder for finished
    chunks, and `kept` lists those in use. `progress` hears of bars x points, done and in all.
    """

    workers: int | None = None
    scheduler: str | None = None
    checkpoints: Path | None = None
    progress: Callable[[int, int], None] | None = None
    compiled: bool | None = None
    kept: list[Path] = field(default_factory=list, compare=False)

    def discard_checkpoints(self) -> None:
        """Delete the chunks of sweeps whose results are now stored."""
        while self.kept:
            with suppress(OSError):
                self.kept.pop().unlink()


class _Stopped(Exception):
    """Ends a worker thread's chunk early."""


def run_job(job: Job, execution: Execution) -> Figures:
    """The figures of every point of a job."""
    total, done = len(job.grid) * len(job.timeline), 0
    lock = threading.Lock()

    def advance(evaluations: int) -> None:
        nonlocal done
        with lock:
            done += evaluations
            if execution.progress:
                execution.progress(min(done, total), total)

    folder = execution.checkpoints if total >= _WORTH_KEEPING else None
    whole: Figures = {}

    def place(chunk: Chunk, figures: Figures) -> None:
        points = job.points_of(chunk)
        for name, array in figures.items():
            if name not in whole:
                whole[name] = np.empty((len(job.grid), *array.shape[1:]), array.dtype)
            whole[name][points] = array

    workers = execution.workers or _cores()
    chunks = job.chunks(_CLUSTER_SLOTS if execution.scheduler else workers)
    paths = {chunk: folder / f"{job.chunk_id(chunk)}.npz" for chunk in chunks} if folder else {}
    execution.kept.extend(paths.values())
    missing = []
    for chunk in chunks:
        if folder and (figures := _read(paths[chunk])):
            place(chunk, figures)
            advance(math.prod(map(len, chunk)) * len(job.timeline))
        else:
            missing.append(chunk)
    if len(missing) < len(chunks):
        notices.info("resuming: %d of %d chunks were done", len(chunks) - len(missing), len(chunks))
    if execution.scheduler:
        from aura.backtest.cluster import on_cluster

        results = on_cluster(job, missing, execution.scheduler, advance)
    else:
        compiled = (
            should_compile(job.graph, total) if execution.compiled is None else execution.compiled
        )
        results = _on_threads(job, missing, workers if compiled else 1, compiled, advance)
    with closing(results):
        for chunk, figures in results:
            place(chunk, figures)
            if folder:
                with replacing(paths[chunk]) as file:
                    np.savez(file, allow_pickle=False, **figures)
    return whole


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _read(path: Path) -> Figures | None:
    with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile), path.open("rb") as file:
        return dict(np.load(file))
    return None


def _on_threads(
    job: Job, chunks: Sequence[Chunk], workers: int, compiled: bool, advance: Callable[[int], None]
) -> Generator[tuple[Chunk, Figures], None, None]:
    stopped = threading.Event()

    def advance_or_stop(evaluations: int) -> None:
        if stopped.is_set():
            raise _Stopped
        advance(evaluations)

    pool = ThreadPoolExecutor(workers, "aura")
    try:
        futures = {pool.submit(job.run, c, compiled, advance_or_stop): c for c in chunks}
        for future in as_completed(futures):
            yield futures.pop(future), future.result()
    finally:
        stopped.set()
        pool.shutdown(wait=False, cancel_futures=True)
