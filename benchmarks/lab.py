"""Scratch projects for the sweep benchmarks."""

import compileall
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import aura
from aura.api.scaffold import scaffold
from aura.documents.costs import Costs
from aura.market.bars import Bars
from aura.market.store import store_bars
from aura.market.synthetic import synthetic_bars
from aura.project import Project
from benchmarks.harness import AURA, Usage, process

FEE_BPS = 0.5


@contextmanager
def scratch_project() -> Iterator[Project]:
    compileall.compile_dir(Path(aura.__file__).parent, quiet=1)  # as installing it would
    with tempfile.TemporaryDirectory() as folder:
        yield scaffold(Path(folder)).project


def add_bars(project: Project, name: str, bars: Bars | int) -> Bars:
    """Store these bars, or so many seeded one-minute bars, with a commission."""
    if isinstance(bars, int):
        bars = synthetic_bars(bars, seed=bars, bar_ms=60_000)
    store_bars(project, name, bars, costs=Costs(commission_bps=FEE_BPS))
    return bars


def forget_runs(project: Project) -> None:
    """So that the next command must store all of its records again."""
    logs = ("runs.jsonl", "runs.ids", "ledger.jsonl")
    for name in (*logs, "cache", "ledger", "sweeps", "results", "reports"):
        path = project.runs / name
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def command(project: Project, line: str, repeats: int = 1, **env: str) -> Usage:
    """The fastest of some whole `aura` processes, each on an empty registry.

    The first may have to compile, so a warm figure needs two.
    """
    usages = []
    for _ in range(repeats):
        forget_runs(project)
        usages.append(process(AURA, *line.split(), cwd=project.root, env=env))
    return min(usages)
