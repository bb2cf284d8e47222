"""No document, name or data file runs code, reaches outside the project or opens a socket."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from aura.campaign.store import load_table
from aura.canonical import digest
from aura.project import Project
from scripts.trials import write_bars
from tests.durability.processes import outcomes, start_many

# Notes, and forbids, each use of the network or of another program, and each use of a path that
# lies beside the project. Code in a name shows as a use of the path `../ran`.
WATCH = """
import os, sys
project = os.getcwd()
seen = os.open("../seen", os.O_WRONLY | os.O_CREAT)

def beside(path):
    path = os.path.abspath(path) + os.sep
    return path.startswith(os.path.dirname(project)) and not path.startswith(project + os.sep)

def hook(event, arguments):
    files = event == "open" or event.startswith(("os.", "shutil.", "sqlite3."))
    paths = [each for each in arguments[:2] if files and isinstance(each, str | os.PathLike)]
    outward = event.startswith(("socket.", "subprocess.", "os.system", "os.exec", "os.posix_spawn"))
    if (outward and event != "socket.gethostname") or any(map(beside, paths)):
        os.write(seen, f"{event} {arguments}\\n".encode())
        raise PermissionError(event)

sys.addaudithook(hook)
"""
NAMES = (
    "../../../outside",
    "{beside}/outside",
    "x'+str(open('../ran','w'))+'",
    'x"+str(open("../ran","w"))+"',
    "{{{{lipsum.__globals__.os.mkdir('../ran')}}}}",
)


def watched(lines):
    done = outcomes(start_many(lines, prelude=WATCH))
    return done, Path("../seen").read_text()


def test_the_watch_sees_a_path_beside_the_project(sample):
    Path("../outside.json").touch()
    assert "outside.json" in watched(["process validate ../outside.json"])[1]


def test_names_stay_text_and_no_command_uses_the_network(sample):
    blueprint = json.loads(Path("climber.blueprint.json").read_text())
    write_bars(Path("b.csv"), 0, 1200)
    lines = []
    for at, name in enumerate(name.format(beside=sample.parent) for name in NAMES):
        with zipfile.ZipFile(f"{at}.zip", "w") as archive:
            archive.writestr(f"{name}/b.csv", Path("b.csv").read_bytes())
        Path(f"{at}.json").write_text(json.dumps(blueprint | {"name": name, "description": name}))
        on = f"--instrument {name}"
        lines += [
            f"data import {at}.zip {on} --spread 0",
            f"campaign new --strategy {at}.json {on} --process brief --axis length=2,4"
            f" --name {name} --emit family_table --out c{at}.json",
            f"campaign run c{at}.json",
            f"sweep {at}.json {on} --axis length=3,5",
            f"ask {name}",
        ]
    lines += ["demo inside", "solve 1", "ground 2km", "runs rank sqn", "review list", "doctor"]
    done, seen = watched(lines)
    assert [each.err for each in done if each.code] == []
    assert seen == ""
    assert {path.name for path in sample.parent.iterdir()} == {"project", "seen"}


def test_a_reference_is_never_a_path_or_a_module(sample):
    blueprint = json.loads(Path("climber.blueprint.json").read_text())
    campaign = json.loads(Path("first.campaign.json").read_text())
    Path("../outside.json").write_text(json.dumps(blueprint))
    lines, on_other = [], blueprint["wires"] | {"climb.x": "other.close"}
    for at, path in enumerate(("../outside.json", "../../../outside", f"{sample.parent}/outside")):
        for kind, changes in enumerate(
            (
                {"nodes": blueprint["nodes"] | {"climb": {"graph": path}}},
                {"nodes": blueprint["nodes"] | {"climb": {"type": "os.system"}}},
                {"zone": path},
                {"feeds": {"other": {"instrument": path}}, "wires": on_other},
                {"process": {"ref": {"content_id": path}}},
                {"data": campaign["data"] | {"instruments": [path]}},
                {"presentation": {"persist_taps": [path]}},
            )
        ):
            file, of_graph = f"{at}-{kind}.json", kind < 4
            Path(file).write_text(json.dumps((blueprint if of_graph else campaign) | changes))
            lines.append(f"run {file} --instrument SYNTH" if of_graph else f"campaign run {file}")
    done, seen = watched(lines)
    assert [line for line, each in zip(lines, done, strict=True) if each.code != 1] == []
    assert seen == ""


def test_a_stored_table_is_never_unpickled(sample):
    np.save("table.npy", np.array([Path()], object))
    table_id = digest(Path("table.npy").read_bytes())
    Path("table.npy").rename(f"runs/results/tables/{table_id}.npy")
    with pytest.raises(ValueError, match="Python objects"):
        load_table(Project(sample), table_id)


@pytest.mark.parametrize("name", ["runs.jsonl", ".runs.jsonl.lock", "cache/runs-index-v1.sqlite"])
def test_a_link_among_the_records_changes_nothing_outside(aura, sample, name):
    outside, link = sample.parent / "outside", Path("runs", name)
    outside.write_text("mine")
    link.parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(outside)
    aura("run", "climber", "--instrument", "SYNTH", "--set", "length=7")
    assert outside.read_text() == "mine"


def test_an_append_follows_no_link_in_a_columns_place(aura, sample):
    (column,), outside = Path().glob("runs/instruments/*/bars-*/close"), sample.parent / "outside"
    column.rename(outside)
    column.symlink_to(outside)
    before = outside.read_bytes()
    done = aura("data", "import", write_bars(Path("b.csv"), 1200, 1300), "--instrument", "SYNTH")
    assert done.code == 1 and "is a link" in done.err
    assert outside.read_bytes() == before
