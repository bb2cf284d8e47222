"""What the benchmarks share: timing of calls and whole processes, and Markdown tables."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

SHARED = Path(__file__).resolve().parents[2] / "shared"
AURA = str(Path(sys.executable).with_name("aura"))


class Usage(NamedTuple):
    seconds: float
    peak_mb: float


def best_seconds(call: Callable[[], object], repeats: int = 3) -> float:
    """The shortest wall time of a call."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


# A child's peak memory starts at its parent's, so a small go-between does the measuring.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(code)
"""


def process(
    *command: object, cwd: Path | None = None, repeats: int = 1, env: dict[str, str] | None = None
) -> Usage:
    """The wall time and peak memory of a whole process: the fastest of `repeats`."""
    usages = []
    for _ in range(repeats):
        done = subprocess.run(
            [sys.executable, "-c", _MEASURE, *map(str, command)],
            cwd=cwd,
            env=os.environ | (env or {}),
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise RuntimeError(f"{command} failed:\n{done.stderr}")
        seconds, peak = map(float, done.stdout.split())
        usages.append(Usage(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)))
    return min(usages)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print("\n| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
