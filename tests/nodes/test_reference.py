import json
import math
import re
from pathlib import Path

import numpy as np
import pytest

import aura.nodes
from aura.engine.evaluate import evaluate
from aura.engine.expression import Source, Stream
from aura.nodes.check_inputs import CASE, sample_bars, sample_call
from aura.nodes.reference import reference_page
from aura.nodes.vocabulary import GROUPS, standard_nodes

PAGE = Path(__file__).parents[2] / "docs" / "node-reference.md"


def test_the_committed_page_is_current():
    assert PAGE.read_text("utf-8") == reference_page(), f"python -m aura.nodes.reference > {PAGE}"


def test_every_module_with_nodes_is_a_group():
    files = Path(aura.nodes.__file__).parent.glob("*.py")
    marks = ("\n@node", "\n@composite")
    assert {f.stem for f in files if any(m in f.read_text("utf-8") for m in marks)} == set(GROUPS)


def test_show_states_ports_firing_and_warm_up(aura):
    shown = aura("node", "show", "cross_above").out
    assert "Inputs     a, b\nOutputs    out (flag)\nFires      on any fresh input" in shown
    assert "Warm-up    length + 1 bars" in aura("node", "show", "ATR").out
    assert "Fires      on a fresh price" in aura("node", "show", "SimBroker").out
    assert "Inputs     x0, x1, ..." in aura("node", "show", "LinComb").out


def test_json_gives_the_declarations(aura, project):
    listed = json.loads(aura("node", "list", "--json").out)["nodes"]
    assert [facts["name"] for facts in listed] == list(standard_nodes())
    assert all(facts["summary"] for facts in listed)
    shown = json.loads(aura("node", "show", "Sma", "--json").out)
    assert shown in listed
    assert [(p["name"], p["kind"], p["min"]) for p in shown["params"]] == [("length", "int", 1)]


def test_an_unknown_node_names_the_nearest(aura):
    outcome = aura("node", "show", "Bolinger")
    assert outcome.code == 1
    assert "did you mean 'Bollinger'" in outcome.err


@pytest.mark.parametrize("node", standard_nodes().values(), ids=standard_nodes())
def test_the_stated_warm_up_is_true(node):
    call, rows = sample_call(node.sized(2), {}), np.arange(100)
    bars = {name: column[rows] for name, column in sample_bars(10_000, seed=0).items()}
    sources = {Source("bars", name): (rows, column) for name, column in bars.items()}
    outputs = [Stream(call, at) for at in range(len(node.outputs))]
    needed = [times[0] + 1 for times, _ in evaluate(outputs, sources, {CASE.name: 0})]
    formula = re.fullmatch(r"([-+*\w`() ]+) (?:values|bars|pairs)", node.warm_up or "1 bars")
    if formula:
        names = vars(math) | {param.name: param.default for param in node.params}
        assert set(needed) <= {eval(formula[1].replace("`", ""), names)}
    else:
        assert max(needed) > 1 or "until" in node.warm_up


def test_the_tutorial_takes_under_30_lines_of_the_users_code():
    tutorial = (PAGE.parent / "nodes.md").read_text("utf-8").split("\n## ")[1]
    code = "".join(re.findall(r"```python.*?\n(.*?)```", tutorial, re.DOTALL))
    commands = re.findall(r"^\$ (.*)", tutorial, re.MULTILINE)
    assert "@node" in code
    assert commands[-1].startswith("aura campaign run")
    assert len(code.splitlines()) + len(commands) < 30
