"""Start-up of the document commands, and the run registry at a million records.

python -m benchmarks.documents [RECORDS]
"""

import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from aura.api.scaffold import scaffold
from aura.backtest.loading import load_strategy, load_study
from aura.backtest.single import run
from aura.documents.reports import METRICS
from aura.project import mark_project
from aura.registry.run_log import log_path
from aura.registry.runs import append_runs
from benchmarks.harness import AURA, best_seconds, process, table

POLARS_RANK = """
import polars as pl
schema = {"metrics": pl.Struct({"net_expectancy_r": pl.Float64})}
figure = pl.col("metrics").struct.field("net_expectancy_r")
runs = pl.scan_ndjson("runs/runs.jsonl", schema=schema).with_row_index()
print(runs.top_k(10, by=figure).collect()["index"].to_list())
"""


def start_up(root, environment):
    process_file, campaign_file = (
        next(root.glob(f"*.{k}.json")).name for k in ("process", "campaign")
    )
    empty = process(sys.executable, "-c", "import typer, msgspec", repeats=5, env=environment)
    yield "Python importing Typer and msgspec alone", f"{empty.seconds:.3f}", "-"
    for line in (
        f"process validate {process_file}",
        f"process introspect --content-id {process_file}",
        "process introspect --vocabulary",
        f"campaign validate {campaign_file}",
        f"campaign introspect --unwired {campaign_file}",
        "campaign introspect --schema",
    ):
        usage = process(AURA, *line.split(), cwd=root, repeats=7, env=environment)
        yield f"`aura {line}`", f"{usage.seconds:.3f}", "0.25"


def variations(model, first, count):
    """Reports shaped like a real one, with seeded figures, a twentieth of them null."""
    draw = random.Random(first).random
    ratios = [name for name, metric in METRICS.items() if not metric.whole]
    pool = [replace(model.metrics, **{name: draw() for name in ratios}) for _ in range(1000)]
    rest = model.manifest.params[1:]
    for number in range(first, first + count):
        manifest = replace(model.manifest, params=(("fast", float(number)), *rest))
        figure = draw() if number % 20 else None
        yield type(model)(manifest, replace(pool[number % 1000], net_expectancy_r=figure))


def registry(model, folder, count, environment):
    small, large = mark_project(folder / "small"), mark_project(folder / "large")
    append_runs(small, variations(model, 0, 100))
    start = time.perf_counter()
    append_runs(large, variations(model, 0, count))
    size = log_path(large).stat().st_size / 1e6
    yield (
        f"Make and append {count:,} records ({size:,.0f} MB)",
        f"{time.perf_counter() - start:.2f}",
        "-",
    )
    for project, held in ((small, 100), (large, count)):
        more = variations(model, count, 9)
        seconds = best_seconds(lambda to=project, more=more: append_runs(to, [next(more)]), 9)
        yield f"Append one to {held:,}", f"{seconds:.4f}", "-"

    def timed(label, *command, repeats=3):
        usage = process(*command, cwd=large.root, repeats=repeats, env=environment)
        return label, f"{usage.seconds:.2f}", f"{usage.peak_mb:.0f}"

    rank = (AURA, "runs", "rank", "net_expectancy_r", "--top", "10")
    peer = (sys.executable, "-c", POLARS_RANK)
    ours, theirs = (subprocess.check_output(command, cwd=large.root) for command in (rank, peer))
    best = [json.loads(line)["manifest"]["params"][0][1] for line in ours.splitlines()]
    assert sorted(best) == sorted(json.loads(theirs)), "Aura and Polars disagree"
    yield timed("`aura runs rank net_expectancy_r --top 10`", *rank)
    yield timed("`aura runs list --last 10`", AURA, "runs", "list", "--last", "10")
    shutil.rmtree(large.cache)
    yield timed("That rank with the index deleted", *rank, repeats=1)
    yield timed("Polars: the row numbers of the same ten, from the log", *peer, repeats=1)
    yield timed("That rank without `--top`, the first time", *rank[:-2], repeats=1)
    yield timed("That rank without `--top`, printing every record", *rank[:-2])
    yield timed("`aura runs list`, printing every record", AURA, "runs", "list")


def main():
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # An installed package has its bytecode, whatever this shell says about writing it.
        environment = {
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONUNBUFFERED": "",
            "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        }
        project = scaffold(folder / "sample").project
        table(("Whole process", "Seconds", "Target"), start_up(project.root, environment))
        study = load_study(project, load_strategy(project, "sma_cross"), "SYNTH_EDGE")
        rows = registry(run(study).report, folder, count, environment)
        table(("Run registry", "Seconds", "Peak MB"), rows)


if __name__ == "__main__":
    main()
