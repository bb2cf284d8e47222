"""What a later release wrote is refused as such, and never overwritten as if it were damage."""

import re
from pathlib import Path

import pytest

from aura.canonical import digest
from scripts.trials import records, write_bars

FIRST, SECOND = b'"format_version":1', b'"format_version":2'
RERUN = "campaign run first.campaign.json"


def assert_refused(aura, sample, *lines):
    before = records(sample)
    for line in (*lines, "doctor"):
        done = aura(*line.split())
        assert done.code == 1, line
        assert "upgrade" in (done.out + done.err).lower(), done
    after = records(sample)
    assert all(after[path].startswith(data) for path, data in before.items())


def test_the_project(aura, sample):
    Path("Aura.toml").write_text("format_version = 2\n")
    assert_refused(aura, sample, "runs list", "new .", "demo .", "ask why", RERUN)
    assert Path("Aura.toml").read_text() == "format_version = 2\n"


@pytest.mark.parametrize(
    ("pattern", "lines"),
    [
        (
            "runs/instruments/*/instrument.json",
            ["data list", "data import b.csv --instrument SYNTH --replace", RERUN],
        ),
        ("runs/results/*.json", [RERUN, "runs reproduce {id}", "report {id}"]),
        ("runs/memory/reviews.jsonl", ["review list", "ask why", "review retire 0"]),
        ("runs/memory/turns.jsonl", ["ask --history"]),
        ("runs/memory/vault.jsonl", ["review vault"]),
    ],
)
def test_a_file_that_states_its_version(aura, sample, pattern, lines):
    write_bars(Path("b.csv"), 0, 50)
    (path,) = Path().glob(pattern)
    path.write_bytes(path.read_bytes().replace(FIRST, SECOND))
    assert_refused(aura, sample, *(line.format(id=path.stem) for line in lines))


def test_a_candidate(aura, sample):
    with Path("runs/memory/candidates.jsonl").open("ab") as log:
        log.write(b"{" + SECOND + b"}\n")
    assert_refused(aura, sample, "discoveries list")


@pytest.mark.parametrize(
    ("folder", "line"),
    [
        ("blueprints", "run {id} --instrument SYNTH"),
        ("processes", "process show {id}"),
        ("campaigns", "campaign run {id}"),
        ("sweeps", "runs reproduce {id}"),
        ("ledger", RERUN),
    ],
)
def test_a_file_named_by_its_hash(aura, sample, folder, line):
    data = min(Path("runs", folder).glob("*.json")).read_bytes()
    newer = data.replace(FIRST, SECOND) if FIRST in data else b"{" + SECOND + b"," + data[1:]
    Path("runs", folder, f"{digest(newer)}.json").write_bytes(newer)
    assert_refused(aura, sample, line.format(id=digest(newer)))


@pytest.mark.parametrize("engine", [b'"engine":999', b'"engine":999,"more":1'])
def test_a_run(aura, sample, engine):
    log = Path("runs/runs.jsonl")
    first = log.read_bytes().splitlines()[0]
    newer = re.sub(rb'"engine":\d+', engine, first)
    log.write_bytes(log.read_bytes() + newer + b"\n")
    assert_refused(aura, sample, f"runs reproduce {digest(newer)}")


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("graph", "climber.blueprint.json"),
        ("process", "brief.process.json"),
        ("campaign", "first.campaign.json"),
    ],
)
def test_a_document(aura, sample, command, file):
    Path(file).write_text(Path(file).read_text().replace('version": 1', 'version": 2'))
    done = aura(command, "register", file)
    assert done.code == 1 and "upgrade" in done.err.lower()
