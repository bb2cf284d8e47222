"""Kill imports, sweeps, campaigns and reviews at seeded moments, and check that nothing is lost.

    python -m scripts.kill_test                # 200 kills
    python -m scripts.kill_test --big-sweep    # one long sweep, killed three times and resumed

Each kill is aimed at the writes: it comes at a random one of the command's operations on files
under runs/, and then either within a few calls into C or, to fall inside a call, up to 3 ms later.
After it, the project must pass `aura doctor` and hold every earlier record; and the command, run
again, must leave the bytes that it leaves undisturbed.
"""

import argparse
import json
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from scripts.make_fixture import copy_of_sample
from scripts.trials import AURA, attempt, output, records, write_bars

COMMANDS = {
    "first import": "data import ../long.csv --instrument OTHER",
    "append": "data import ../later.csv --instrument SYNTH",
    "overwrite": "data import ../long.csv --instrument SYNTH --overwrite",
    "sweep": "sweep climber --instrument SYNTH --axis length=2:41:1 --axis stop_atr=1:50:1",
    "campaign": "campaign run second.json",
    "proposal": "review propose --subject slippage --intent cause --object haste --source trial"
    " --connective causes --reviewer trial",
    "acceptance": "review accept {proposal} --reviewer trial",
}
_ROTA = (*COMMANDS, "sweep", "campaign", "campaign")

# The real command line, beside a hook that counts its writes and sends SIGKILL at one of them.
_VICTIM = """
import atexit, os, signal, sys, threading
from aura.cli.main import main

fatal, calls, delay = int(sys.argv.pop(1)), int(sys.argv.pop(1)), float(sys.argv.pop(1))
runs, count = os.path.abspath("runs"), 0

def die():
    os.kill(os.getpid(), signal.SIGKILL)

def count_down(frame, event, argument):
    global calls
    calls -= event == "c_return"
    if not calls:
        die()

def hook(event, arguments):
    global count
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    moves = event in ("os.rename", "os.remove", "shutil.rmtree", "sqlite3.connect")
    if (writes or moves) and str(arguments[0]).startswith(runs):
        count += 1
        if count == fatal and delay:
            threading.Timer(delay, die).start()
        elif count == fatal:
            atexit.register(die)
            sys.setprofile(count_down)

sys.addaudithook(hook)
atexit.register(lambda: print(count, file=sys.stderr))
main()
"""


class Trials:
    """A project with records of every kind, and what each command makes of it when left alone."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._base = copy_of_sample(folder / "base")
        write_bars(folder / "long.csv", 0, 20_000, seed=3)
        write_bars(folder / "later.csv", 1_200, 20_000)
        for line in (
            "campaign new --strategy climber --process brief --instrument SYNTH --period 2020"
            " --axis length=3,5,8 --emit family_table --out second.json",
            "review propose --subject spread --intent cause --object fear --source trial"
            " --connective causes --reviewer trial --json",
        ):
            printed = output(self._base, *line.split())
        self._proposal = json.loads(printed)["id"]
        self._before = records(self._base)
        self._undisturbed: dict[str, tuple[int, dict[str, bytes]]] = {}

    def kill(self, name: str, random: Random) -> str:
        """Kill one command and check the project. Tells how far the command had got."""
        arguments = COMMANDS[name].format(proposal=self._proposal).split()
        if name not in self._undisturbed:
            project, done = self._start(arguments, 0, 0, 0)
            assert done.returncode == 0, done.stderr
            self._undisturbed[name] = int(done.stderr.split()[-1]), records(project)
        writes, expected = self._undisturbed[name]
        calls = random.choice((0, 0, 1, random.randrange(2, 9)))
        delay = random.choice((0, 0, random.uniform(0, 0.003)))
        project, done = self._start(arguments, random.randint(1, writes), calls, delay)
        assert done.returncode == -signal.SIGKILL, done.stderr

        left = records(project)
        output(
            project, "doctor"
        )  # which also proves that each earlier version of the bars is whole
        for path, data in self._before.items():
            assert path.startswith("instruments/") or left[path].startswith(data), path
        again = attempt(project, *arguments)
        assert again.code == 0 or left == expected, again.err  # a review is not made twice
        now = records(project)
        assert now == expected, [
            path for path in now | expected if now.get(path) != expected.get(path)
        ]
        output(project, "doctor")
        if left == expected:
            return "after the last record"
        return "before the first record" if left == self._before else "part way"

    def _start(self, arguments: list[str], fatal: int, calls: int, delay: float):
        project = self._folder / "project"
        shutil.rmtree(project, ignore_errors=True)
        shutil.copytree(self._base, project)
        command = [sys.executable, "-c", _VICTIM, str(fatal), str(calls), str(delay), *arguments]
        return project, subprocess.run(command, cwd=project, capture_output=True, text=True)


def kill_many(folder: Path, kills: int, seed: int) -> int:
    trials, outcomes = Trials(folder), Counter[tuple[str, str]]()
    for number in range(kills):
        name = _ROTA[number % len(_ROTA)]
        try:
            outcome = trials.kill(name, Random(f"{seed} {number}"))
        except AssertionError as error:
            outcome = "FAILED"
            print(f"kill {number}, of {name}: {error}", flush=True)
        outcomes[name, outcome] += 1
    for (name, outcome), count in sorted(outcomes.items()):
        print(f"{name:<14}{outcome:<26}{count:>4}")
    failed = sum(count for (_, outcome), count in outcomes.items() if outcome == "FAILED")
    print(f"{kills} kills, {failed} failed")
    return failed


def kill_a_big_sweep(folder: Path) -> None:
    """Kill it twice as it computes and once as it stores, and compare with one left alone."""
    calm = copy_of_sample(folder / "calm")
    output(calm, "data", "import", write_bars(folder / "b.csv", 0, 50_000), "--instrument", "BIG")
    killed = Path(shutil.copytree(calm, folder / "killed"))
    line = "sweep climber --instrument BIG --axis length=2:301:1 --axis stop_atr=1:300:1"
    command, log = [*AURA, *line.split()], killed / "runs" / "runs.jsonl"
    expected = subprocess.run(command, cwd=calm, capture_output=True, check=True).stdout

    def chunks() -> int:
        return len(list((killed / "runs" / "cache" / "chunks").glob("*.npz")))

    for is_time in (lambda: chunks() >= 1, lambda: chunks() >= 3, lambda: log.stat().st_size > 1e6):
        with subprocess.Popen(command, cwd=killed, stdout=subprocess.DEVNULL) as victim:
            while victim.poll() is None and not is_time():
                time.sleep(0.001)
            victim.kill()
        assert victim.returncode == -signal.SIGKILL
        print(f"killed with {chunks()} chunks done and {log.stat().st_size:,} bytes in the log")
    resumed = subprocess.run(command, cwd=killed, stdout=subprocess.PIPE, check=True).stdout
    assert resumed == expected and records(killed) == records(calm)
    output(killed, "doctor")
    print(f"resumed: {len(resumed.splitlines()):,} points, and every stored byte is the same")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--big-sweep", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.big_sweep:
            kill_a_big_sweep(Path(folder))
            return 0
        return 1 if kill_many(Path(folder), options.kills, options.seed) else 0


if __name__ == "__main__":
    sys.exit(main())
