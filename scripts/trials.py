"""What the scripts and the durability tests share: ways to use a project and look at it."""

import io
import json
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from aura.cli.main import run
from aura.market.synthetic import synthetic_bars

AURA = (sys.executable, "-m", "aura")

_COLUMNS = ("time_ms", "open", "high", "low", "close", "volume")


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


def attempt(folder: Path, *arguments: object) -> Outcome:
    """Run a command line in a folder, in this process."""
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO()
    with chdir(folder), redirect_stdout(out), redirect_stderr(err):
        code = run([str(argument) for argument in arguments])
    return Outcome(code, out.buffer.getvalue().decode(), err.getvalue())


def output(folder: Path, *arguments: object) -> str:
    """What a command line prints. It must succeed."""
    done = attempt(folder, *arguments)
    assert done.code == 0, f"aura {' '.join(map(str, arguments))}\n{done.out}{done.err}"
    return done.out


def write_bars(path: Path, start: int, stop: int, seed: int = 1) -> Path:
    """Some rows of one series of synthetic hourly bars, as CSV."""
    bars = synthetic_bars(max(stop, 50_000), seed, bar_ms=3_600_000, edge=0.3)
    columns = [getattr(bars, name)[start:stop].round(3).tolist() for name in _COLUMNS]
    rows = [_COLUMNS, *zip(*columns, strict=True)]
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    return path


def records(folder: Path) -> dict[str, bytes]:
    """Each file of a project that is a record, by its path.

    A review's time is left out. So are the ids of the memory's lines, which hash that time, and
    which a kill leaves short until the next append.
    """
    found = {}
    for path in sorted((folder / "runs").rglob("*")):
        name = path.relative_to(folder / "runs").as_posix()
        derived = name.startswith("cache/") or path.name.startswith(".") or path.suffix == ".torn"
        if path.is_file() and not derived and not path.match("memory/*.ids"):
            found[name] = path.read_bytes()
    lines = found.get("memory/reviews.jsonl", b"").split(b"\n")[:-1]
    events = (json.loads(line) | dict.fromkeys(("at", "id", "previous")) for line in lines)
    found["memory/reviews.jsonl"] = "".join(f"{json.dumps(event)}\n" for event in events).encode()
    return found
