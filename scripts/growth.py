"""The CPU time and peak memory of each main job, at a usual size and at ten times it.

    python -m scripts.growth [JOB...]

Exits 1 if either grows faster than the job. Both include start-up, so small jobs grow by less.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from scripts.make_fixture import BLUEPRINT, copy_of_sample
from scripts.trials import AURA, write_bars

_MOST_GROWTH = 13  # ten, and room for sorting and noise
# A child's peak memory starts at its parent's, so a small go-between does the measuring.
_MEASURE = """
import resource, subprocess, sys
subprocess.check_call(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
megabyte = 2**20 if sys.platform == "darwin" else 2**10
print(used.ru_utime + used.ru_stime, used.ru_maxrss / megabyte)
"""


def measure(line: str) -> tuple[float, float]:
    """Seconds of CPU and peak megabytes."""
    command = [sys.executable, "-c", _MEASURE, *AURA, *line.split()]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, f"aura {line}\n{done.stderr}"
    seconds, megabytes = map(float, done.stdout.split())
    return seconds, megabytes


def importing(bars: int) -> str:
    return f"data import {write_bars(Path('b.csv'), 0, bars)} --instrument LONG --spread 0"


def on_bars(bars: int) -> str:
    measure(importing(bars))
    return "sweep climber --instrument LONG --axis length=2:21:1 --axis stop_atr=1:10:1"


def sweeping(points: int) -> str:
    axes = f"--axis length=2:101:1 --axis stop_atr=1:{points // 100}:1"
    return f"sweep climber --instrument SYNTH {axes}"


def campaign(points: int) -> str:
    grid = sweeping(points).removeprefix("sweep")
    measure(f"campaign new --process brief --out c.json --strategy {grid}")
    return "campaign run c.json"


def after_runs(line: str) -> Callable[[int], str]:
    return lambda runs: measure(sweeping(runs)) and line


def validating(nodes: int) -> str:
    chain = {f"n{at}": {"type": "Negate"} for at in range(nodes)}
    wires = {f"n{at}.x": f"n{at - 1}" if at else "climb" for at in range(nodes)}
    wires["exposure.signal"] = f"n{nodes - 1}"
    graph = {"nodes": BLUEPRINT["nodes"] | chain, "wires": BLUEPRINT["wires"] | wires}
    Path("g.json").write_text(json.dumps(BLUEPRINT | graph))
    return "graph validate g.json"


def grounding(sentences: int) -> str:
    text = "It costs $3.50 for two and a half hours in June. " * sentences
    Path("t.jsonl").write_text(json.dumps({"id": 1, "text": text}))
    return "ground --batch t.jsonl"


def solving(problems: int) -> str:
    text = "Ann has {} apples. She gives 5 apples to Bob. How many apples does Ann have now?"
    lines = (json.dumps({"id": at, "question": text.format(at + 9)}) for at in range(problems))
    Path("p.jsonl").write_text("\n".join(lines))
    return "solve --batch p.jsonl"


# Each job's usual size, its unit, and what prepares it and gives its command line.
JOBS: dict[str, tuple[int, str, Callable[[int], str]]] = {
    "import": (100_000, "bars", importing),
    "long-sweep": (100_000, "bars", on_bars),
    "wide-sweep": (10_000, "points", sweeping),
    "campaign": (2_000, "points", campaign),
    "rank": (10_000, "runs", after_runs("runs rank sqn --top 5")),
    "doctor": (10_000, "runs", after_runs("doctor")),
    "validate": (150, "nodes", validating),
    "ground": (2_000, "sentences", grounding),
    "solve": (200, "problems", solving),
}


def main(names: list[str]) -> int:
    print("| Job | Usual size | CPU s | at 10x | Peak MB | at 10x |\n" + "|---" * 6 + "|")
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(copy_of_sample(Path(folder, "warm")))
        measure(sweeping(10_000))  # so that no job pays for compiling
        for name in names or JOBS:
            size, unit, prepare = JOBS[name]
            used = []
            for scale in (1, 10):
                os.chdir(copy_of_sample(Path(folder, f"{name}-{scale}")))
                used.append(measure(prepare(size * scale)))
            seconds, memory = zip(*used, strict=True)
            figures = [f"{each:.2f}" for each in seconds] + [f"{each:.0f}" for each in memory]
            print(f"| {name} | {size:,} {unit} | {' | '.join(figures)} |", flush=True)
            worst = max(worst, seconds[1] / seconds[0], memory[1] / memory[0])
    return 1 if worst > _MOST_GROWTH else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
