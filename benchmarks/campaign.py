"""A campaign with deflation, a 10-fold walk-forward and Monte Carlo, beside its bare sweep.

Both are whole processes with compiled kernels already cached, and start with no stored records.
"""

import shutil
import tempfile
from pathlib import Path

from aura.canonical import encode
from aura.documents.costs import Costs
from aura.documents.validation import read_process
from aura.market.store import store_bars
from aura.market.synthetic import synthetic_bars
from aura.nodes.strategies import sma_cross
from aura.project import Project, mark_project
from aura.registry.blueprints import BLUEPRINTS
from aura.registry.store import PROCESSES
from benchmarks.harness import AURA, Usage, process, table

# Bars, and the values on each of two axes.
SIZES = ((20_000, 18), (100_000, 100), (1_000_000, 100))


def prepare(folder: Path, n_bars: int, axes: dict[str, list[int]]) -> Project:
    project = mark_project(folder)
    bars = synthetic_bars(n_bars, seed=1, bar_ms=60_000, edge=0.15)
    store_bars(project, "X", bars, costs=Costs(spread=0.001), synthetic=True)
    rule = {"metric": "net_expectancy_r", "select": "plateau:mean"}
    folds = {"folds": 10, "in_sample_bars": n_bars // 2, "out_of_sample_bars": n_bars // 20}
    head = {"format_version": 1, "name": "timed"}
    pipeline = [
        {"block": "std::sweep", **rule, "deflate": True},
        {"block": "std::walk_forward", **folds, **rule},
        {"block": "std::monte_carlo", "resamples": 2000, "block_len": 5},
    ]
    method = read_process({**head, "kind": "process", "pipeline": pipeline})
    window = {"from_ms": int(bars.time_ms[0]), "to_ms": int(bars.close_ms[-1])}
    strategy = {"content_id": BLUEPRINTS.put(project, sma_cross.blueprint)}
    campaign = {
        **head,
        "kind": "campaign",
        "data": {"instruments": ["X"], "windows": [window]},
        "strategies": [{"ref": strategy, "axes": axes}],
        "process": {"ref": {"content_id": PROCESSES.put(project, method)}},
        "seed": 1,
    }
    (folder / "timed.json").write_bytes(encode(campaign))
    return project


def fresh(project: Project, *arguments: str) -> Usage:
    """The faster of two runs, each in its own copy of the project."""
    usages = []
    for _ in range(2):
        with tempfile.TemporaryDirectory() as scratch:
            copy = shutil.copytree(project.root, Path(scratch, "copy"))
            usages.append(process(AURA, *arguments, "--json", cwd=copy))
    return min(usages)


def row(n_bars: int, side: int) -> list[str]:
    axes = {"fast": list(range(2, 2 + side)), "slow": list(range(110, 110 + 2 * side, 2))}
    flags = [f"--axis={name}={','.join(map(str, values))}" for name, values in axes.items()]
    with tempfile.TemporaryDirectory() as scratch:
        project = prepare(Path(scratch), n_bars, axes)
        bare = fresh(project, "sweep", "sma_cross", "--instrument", "X", *flags)
        whole = fresh(project, "campaign", "run", "timed.json")
    return [
        f"{n_bars:,} x {side**2:,}",
        f"{bare.seconds:.2f} s",
        f"{whole.seconds:.2f} s, {whole.peak_mb:.0f} MB",
        f"{whole.seconds / bare.seconds:.2f}x",
    ]


if __name__ == "__main__":
    table(("Bars x points", "aura sweep", "aura campaign run", "Ratio"), (row(*s) for s in SIZES))
