"""Real processes that are killed, that write at once, or that cannot write."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from scripts.kill_test import Trials
from scripts.trials import AURA, output, records, write_bars
from tests.durability.processes import ENVIRONMENT, outcomes, start_many

resource = pytest.importorskip("resource")

WRITES = (
    "data import b.csv --instrument SYNTH",
    "data import b.csv --instrument SYNTH --replace",
    "data import b.csv --instrument OTHER",
    "run climber --instrument SYNTH --set length=7",
    "sweep climber --instrument SYNTH --axis length=2:9:1",
    "campaign run second.json",
    "ask why",
    "review propose --subject spread --intent cause --connective causes --object fear --source s"
    " --reviewer r",
)


@pytest.fixture
def ready(sample):
    """The sample project, with the inputs of WRITES."""
    write_bars(Path("b.csv"), 1_200, 3_000)
    campaign = Path("first.campaign.json").read_text()
    Path("second.json").write_text(json.dumps(json.loads(campaign) | {"name": "2", "seed": 5}))
    return sample


@pytest.mark.parametrize("name", ["overwrite", "sweep", "campaign", "acceptance"])
def test_a_kill_loses_nothing(tmp_path, name):
    assert Trials(tmp_path).kill(name, Random(name))


def test_eight_writers_lose_and_interleave_nothing(sample):
    def lines(n):
        write_bars(Path(f"{n}.csv"), 100 * n, 100 * n + 100)
        yield f"data import {n}.csv --instrument SHARED"
        yield f"sweep climber --instrument SYNTH --axis length={30 + n}:{34 + n}:1"
        yield f"ask why{n}"
        yield WRITES[-1].replace("fear", f"fear{n}")
        yield "campaign run first.campaign.json"

    before = records(sample)
    done = [outcomes(writer) for writer in [start_many(list(lines(n))) for n in range(8)]]
    assert [err for writer in done for code, _, err in writer if code] == []
    added = {
        path: data.removeprefix(before.get(path, b"")).splitlines()
        for path, data in records(sample).items()
    }
    swept = {line for writer in done for line in writer[1][1].encode().splitlines()}
    assert sorted(added["runs.jsonl"]) == sorted(swept) and len(swept) == 12
    assert len(added["runs.ids"]) == 12
    assert len(added["memory/turns.jsonl"]) == len(added["memory/reviews.jsonl"]) == 8
    assert len(output(sample, "data", "export", "SHARED").splitlines()) == 1 + 800
    output(sample, "doctor")


@pytest.mark.parametrize("room", [0, 12_000])
def test_a_full_disk_is_a_clear_error_and_the_old_state_stays(ready, room):
    """No file may grow past `room` bytes, so the larger room fails part way through a write."""
    before, lines = records(ready), WRITES if room == 0 else (*WRITES[:3], *WRITES[4:6])
    bars = output(ready, "data", "export", "SYNTH")
    for code, _, err in outcomes(start_many(lines, limits={resource.RLIMIT_FSIZE: room})):
        assert code == 1 and str(ready / "runs") in err and err.endswith("File too large\n")
    after = records(ready)
    assert all(after[path].startswith(data) for path, data in before.items())
    assert all(after[path] == before[path] for path in before if path.startswith("instruments/"))
    assert room or after == before
    assert output(ready, "data", "export", "SYNTH") == bars
    assert not list(ready.rglob("*.tmp"))
    output(ready, "doctor")


def test_a_read_only_project_can_be_read_and_refuses_writes(ready):
    prefix = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()
    before, paths = records(ready), [ready, *ready.rglob("*")]
    (result,) = ready.glob("runs/results/*.json")
    reads = ("doctor", "runs list", "runs rank sqn", "data list", "review list", "review vault")
    reads += (f"runs reproduce {result.stem}", f"report {result.stem} --out ../page.html")
    try:
        for path in paths:
            path.chmod(0o555)
        if prefix and not (
            shutil.which(prefix[0]) and subprocess.call([*prefix, "test", "-w", "."])
        ):
            pytest.skip("root cannot be held to permissions here")
        done = outcomes(start_many(reads + WRITES, prefix=prefix))
    finally:
        for path in paths:
            path.chmod(0o755)
    assert [err for code, _, err in done[: len(reads)] if code] == []
    for code, _, err in done[len(reads) :]:
        assert code == 1 and str(ready / "runs") in err and err.endswith("Permission denied\n")
    assert records(ready) == before


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_does_not_fit_is_an_error(sample, unbuffered):
    limit = resource.RLIMIT_FSIZE, (100, 100)
    with Path("out").open("wb") as out:
        done = subprocess.run(
            [*AURA, "runs", "list", "--last", "1"],
            stdout=out,
            stderr=subprocess.PIPE,
            env=ENVIRONMENT | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=lambda: resource.setrlimit(*limit),
        )
    assert (done.returncode, done.stderr) == (1, b"error: File too large\n")
