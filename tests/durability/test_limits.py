import gzip
import io
import json
import pkgutil
import re
import zipfile
from importlib import import_module
from pathlib import Path

import pytest

import aura
from aura.limits import Limit
from tests.durability.processes import outcomes, start_many

PAGE = Path(__file__).parents[2] / "docs" / "limits.md"
HEADER = b"time,open,high,low,close\n"
ROW = b"2024-01-02T00:00Z,2,3,1,2\n"
SWEEP = "sweep climber --instrument SYNTH"


def stated_limits():
    names = (module.name for module in pkgutil.walk_packages(aura.__path__, "aura."))
    modules = [import_module(name) for name in names if name.endswith(".limits")]
    return [value for m in modules for value in vars(m).values() if isinstance(value, Limit)]


def test_the_page_has_every_limit_and_no_other():
    rows = re.findall(r"^\| ([^|]+) \| ([\d,]+) \|$", PAGE.read_text("utf-8"), re.MULTILINE)
    shown = {(what[0].lower() + what[1:], int(most.replace(",", ""))) for what, most in rows}
    assert shown == set(stated_limits())


def test_limits_are_declared_only_where_the_page_looks():
    sources = Path(aura.__file__).parent.rglob("*.py")
    declaring = {path.name for path in sources if re.search(r"\bLimit\(", path.read_text("utf-8"))}
    assert declaring == {"limits.py"}


def saved(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return name


def sparse(name, size):
    with Path(name).open("wb") as file:
        file.truncate(size)
    return name


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members:
            archive.writestr(name, data)
    return out.getvalue()


def excesses():
    """What each limit is on, and a command line that is past it: far past, where that is cheap."""
    blueprint, process, campaign = (
        json.loads(next(Path().glob(f"*.{kind}.json")).read_text())
        for kind in ("blueprint", "process", "campaign")
    )
    sweep, _, walk, carlo = process["pipeline"]
    entry, data = campaign["strategies"][0], campaign["data"]
    files = (f"{n}.json" for n in range(99))

    def changed(command, document, **changes):
        return f"{command} {saved(next(files), document | changes)}"

    def graph(**changes):
        return changed("graph validate", blueprint, **changes)

    def stages(*pipeline):
        return changed("process validate", process, pipeline=pipeline)

    def cells(instruments=1, windows=1, **changes):
        sides = {
            "instruments": [f"I{n}" for n in range(instruments)] if instruments > 1 else ["SYNTH"],
            "windows": [data["windows"][0] | {"from_ms": n} for n in range(windows)],
        }
        return changed("campaign run", campaign, data=sides, **changes)

    def imported(name, content):
        return f"data import {saved(name, content)} --instrument X"

    wide = {"length": list(range(1, 3001)), "stop_atr": list(range(1, 3001))}
    return {
        "bytes in a document": f"process validate {sparse('huge.json', 10**11)}",
        "levels of nesting": f"graph validate {saved('deep.json', b'[' * 10**6)}",
        "nodes in a blueprint": graph(nodes={f"n{n}": {"type": "Abs"} for n in range(2001)}),
        "wires in a blueprint": graph(wires={f"n{n}.x": "bars.close" for n in range(10_001)}),
        "feeds in a blueprint": graph(feeds={f"f{n}": {"bar": "1d"} for n in range(65)}),
        "characters in a name": graph(name="x" * 10**6),
        "stages in a pipeline": stages(*[sweep] * 65),
        "rungs in a ladder": stages({"block": "std::ladder", "rungs": [[sweep]] * 9}),
        "folds in a walk-forward": stages(walk | {"folds": 10**12}),
        "bars in a fold": stages(walk | {"in_sample_bars": 10**15}),
        "resamples": stages(sweep, carlo | {"resamples": 10**15}),
        "trades in a bootstrap block": stages(sweep, carlo | {"block_len": 10**15}),
        "instruments in a campaign": cells(instruments=10_001),
        "windows in a campaign": cells(windows=1001),
        "cells (strategies": cells(instruments=1000, windows=1000),
        "points in a campaign": cells(windows=100, strategies=[entry | {"axes": wide}]),
        "values on an axis": f"{SWEEP} --axis length=1:1e15:1",
        "points in a grid": f"{SWEEP} --axis length=1:9999:1 --axis stop_atr=1:9999:1",
        "axes in a grid": SWEEP + "".join(f" --axis a{n}=1,2" for n in range(33)),
        "at most 1,000,000": "run climber --instrument SYNTH --set length=1000000000000",
        "characters in an instrument's name": f"data import x.csv --instrument {'x' * 101}",
        "columns in a data file": imported("wide.csv", (b"1," * 5000 + b"1\n") * 3),
        "bytes in a line": f"data import {saved('line.csv', HEADER + b'1' * 10**7)} --instrument X",
        "files in an archive": imported("a.zip", zipped((str(n), "") for n in range(20_001))),
        "times that an archive may grow": imported("b.zip", zipped([("b.csv", ROW * 3_000_000)])),
        "archives may lie": imported("c.gz", _gzipped(HEADER + ROW, times=9)),
        "bytes in a batch file": f"ground --batch {sparse('huge.jsonl', 10**11)}",
        "digits in a number": f"ground {'9' * 100_000}",
        "characters in a typed quantity": f"data set SYNTH --spread {'x' * 100_000}",
        "characters in a question": f"ask {'x' * 100_000}",
    }


def _gzipped(data, times):
    return _gzipped(gzip.compress(data), times - 1) if times else data


def test_past_a_limit_the_refusal_names_it_within_a_cap_on_memory_and_time(sample):
    resource = pytest.importorskip("resource")
    caps = {resource.RLIMIT_DATA: 1 << 30, resource.RLIMIT_CPU: 15}
    threads = "import os; os.environ.update(POLARS_MAX_THREADS='2', OPENBLAS_NUM_THREADS='1')"
    lines = excesses()
    done = dict(
        zip(lines, outcomes(start_many(lines.values(), prelude=threads, limits=caps)), strict=True)
    )
    missed = {
        what: err[:300] for what, (code, _, err) in done.items() if code != 1 or what not in err
    }
    assert missed == {}
