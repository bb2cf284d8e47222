"""Each project under tests/fixtures/ was written by a release, and every later one must open it."""

import json
import shutil
from pathlib import Path

import pytest

from aura.canonical import digest
from scripts.trials import output, records

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("project-*")), ids=lambda path: path.name)
def test_it_opens_and_reproduces(fixture, tmp_path):
    project = shutil.copytree(fixture, tmp_path / "project")
    before = records(project)
    assert "Nothing is damaged" in output(project, "doctor")

    runs = [digest(line.encode()) for line in output(project, "runs", "list").splitlines()]
    sweeps = [path.stem for path in project.glob("runs/sweeps/*.json")]
    results = [path.stem for path in project.glob("runs/results/*.json")]
    assert runs and sweeps and results
    for record in runs + sweeps + results:
        assert "every figure is identical" in output(project, "runs", "reproduce", record)

    assert "accepted" in output(project, "review", "list")
    history = output(project, "ask", "--history")
    for line in before["memory/turns.jsonl"].splitlines():
        assert json.loads(line)["turn"]["trace_hash"][:8] in history
    output(project, "report", results[0])
    after = records(project)
    assert all(after[path].startswith(data) for path, data in before.items())
