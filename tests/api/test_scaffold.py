import json
import re
from pathlib import Path

import pytest

from aura.api.scaffold import scaffold
from aura.nodes.strategies import STANDARD
from tests.blueprints.samples import cross


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("standard.process.json", '"value": 0.1', '"value": 0.01'),
        ("sample_cross.blueprint.json", '"Sma"', '"Ema"'),
    ],
)
def test_an_edit_that_a_campaign_does_not_judge_is_pointed_out(aura, project, file, old, new):
    scaffold(project.root)
    Path("broken.process.json").write_text("{")
    assert "differs" not in aura("campaign", "run", "sample.campaign.json").err
    Path(file).write_text(Path(file).read_text().replace(old, new))
    assert f"{file} differs from the " in aura("campaign", "run", "sample.campaign.json").err


def test_a_new_project_works_at_once(aura, tmp_path, monkeypatch):
    assert aura("new", tmp_path / "deep" / "my research").code == 0
    monkeypatch.chdir(tmp_path / "deep" / "my research")
    names = {entry["name"] for entry in json.loads(aura("graph", "list", "--json").out)}
    assert names == {*STANDARD, "sample_cross"}
    for family, file in [("graph", "sample_cross.blueprint"), ("process", "standard.process")]:
        stored = aura(family, "introspect", "--content-id", f"{file}.json").out
        assert stored.removeprefix("content:").strip() in Path("sample.campaign.json").read_text()
    pipeline = json.loads(Path("standard.process.json").read_text())["pipeline"]
    blocks = [stage["block"].removeprefix("std::") for stage in pipeline]
    assert blocks == ["sweep", "gate", "walk_forward", "gate", "monte_carlo"]
    assert pipeline[0]["deflate"]
    cells = json.loads(aura("campaign", "run", "sample.campaign.json", "--json").out)["cells"]
    assert [(cell["instrument"], cell["verdict"], cell["synthetic"]) for cell in cells] == [
        ("SYNTH_EDGE", "passed", True),
        ("SYNTH_NOISE", "rejected", True),
    ]


def test_the_node_in_the_readme_loads(aura, project):
    scaffold(project.root)
    code = re.search(r"```python\n(.*?)```", (project.nodes / "README.md").read_text(), re.S)[1]
    (project.nodes / "strength.py").write_text(code)
    assert aura("graph", "introspect", "--block", "BarStrength").code == 0


def test_nothing_of_the_users_is_overwritten(aura, project):
    Path("sample.campaign.json").write_text("mine")
    Path(".gitignore").write_text("mine")
    Path("mine.json").write_text(json.dumps(cross(name="macd")))
    aura("graph", "register", "mine.json")
    mine, before = aura("graph", "introspect", "--content-id", "macd").out, contents(project.root)
    made = json.loads(aura("new", ".", "--json").out)
    assert made["kept"] == ["Aura.toml", "sample.campaign.json", ".gitignore"]
    assert before.items() <= contents(project.root).items()
    assert aura("graph", "introspect", "--content-id", "macd").out == mine


def test_a_repeat_changes_nothing(tmp_path):
    scaffold(tmp_path)
    before = contents(tmp_path)
    assert scaffold(tmp_path).written == ()
    assert contents(tmp_path) == before


def test_a_file_is_refused(aura, tmp_path):
    (tmp_path / "notes").write_text("mine")
    code, _, err = aura("new", tmp_path / "notes")
    assert code == 1 and "this is a file, not a folder" in err
