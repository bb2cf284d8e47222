import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from aura.api.graphs import check_blueprints
from aura.canonical import digest
from aura.nodes.strategies import STANDARD
from tests.blueprints.samples import CROSS, cross, edited, holder, read

OWN_NODE = """
from aura.nodes.api import node

@node
def halve(x: float) -> float:
    return x / 2
"""


def saved(document, name="cross.json"):
    Path(name).write_text(json.dumps(document))
    return name


def test_validate_and_register(aura, project):
    file, stored = saved(cross()), read(cross()).content_id
    assert aura("graph", "validate", file) == (
        0,
        "blueprint valid: 4 nodes, 5 wires, 2 public parameters (fast, slow)\n",
        "",
    )
    line = f"registered blueprint content:{stored} (runs/blueprints/{stored}.json)\n"
    assert aura("graph", "register", file) == aura("graph", "register", file) == (0, line, "")
    assert digest(Path(f"runs/blueprints/{stored}.json").read_bytes()) == stored
    for argument in (file, "cross", stored[:9], f"content:{stored}"):
        assert aura("graph", "introspect", "--content-id", argument).out == f"content:{stored}\n"
    assert [e["name"] for e in json.loads(aura("graph", "list", "--json").out)] == ["cross"]


def test_an_invalid_blueprint_has_no_id_and_is_not_stored(aura, project):
    file = saved(edited(cross(), {"wires/sub.b": None, "nodes/fast/type": "Smaa"}))
    for command in (["validate"], ["register"], ["show"], ["introspect", "--content-id"]):
        code, out, err = aura("graph", *command, file)
        assert (code, out, err.count("error: ")) == (1, "", 2)
    assert not project.runs.exists()


def test_an_unused_node_is_a_notice(aura, project):
    edits = {"nodes/idle": {"type": "Ema"}, "wires/idle.x": "bars.close"}
    code, _, err = aura("graph", "validate", saved(edited(cross(), edits)))
    assert (code, err) == (0, "notice: nothing reads the node idle\n")


def test_standard_strategies_need_no_project(aura, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    out = aura("graph", "introspect", "--content-id", "sma_cross").out
    assert out == f"content:{STANDARD['sma_cross'].content_id}\n"
    assert aura("graph", "validate", saved(holder("sma_cross"))).code == 0


def test_a_sub_graph_is_never_read_from_a_file(aura, project):
    code, _, err = aura("graph", "validate", saved(holder(saved(cross())), "outer.json"))
    assert code == 1 and "nodes.part.graph: unknown strategy 'cross.json'" in err
    aura("graph", "register", "cross.json")
    assert aura("graph", "validate", saved(holder("cross"), "outer.json")).code == 0


def test_show_draws_each_node_once(aura, project):
    edits = {"nodes/gap": {"type": "Recorder"}, "wires/gap.x": "sub", "outputs/stop": "slow"}
    assert (
        "exposure: exposure = Exposure(scale=4.0)\n"
        "└─ signal: sub = Sub\n"
        "   ├─ a: fast = Sma(length=fast)\n"
        "   │  └─ x: bars.close\n"
        "   └─ b: slow = Sma(length=slow)\n"
        "      └─ x: bars.close\n"
        "stop: slow (see above)\n"
        "tap: gap = Recorder\n"
        "└─ x: sub (see above)\n"
    ) in aura("graph", "show", saved(edited(cross(), edits))).out


def test_show_survives_an_ascii_console(tmp_path):
    command = [sys.executable, "-m", "aura", "graph", "show", "sma_cross"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output(command, env=environment, cwd=tmp_path, text=True)
    assert "|- a: fast = Sma(length=fast)" in out and "\\u" not in out


def test_the_model_has_layers_and_edges(aura, project):
    model = json.loads(aura("graph", "show", saved(cross()), "--json").out)
    layers = [(node["name"], node["layer"]) for node in model["nodes"]]
    assert layers == [("fast", 1), ("slow", 1), ("sub", 2), ("exposure", 3)]
    assert {"source": "slow", "output": "out", "target": "sub", "port": "b"} in model["edges"]
    assert model["feeds"][0]["fields"] == ["close"]
    assert "stop_atr" in [parameter["name"] for parameter in model["parameters"]]


def test_the_editable_document_has_the_same_id_and_fits_the_schema(aura, project):
    schema = json.loads(aura("graph", "introspect", "--schema").out)
    bounded = {"name": "cross.exposure.scale", "kind": "float", "default": 4, "max": 9}
    narrow = edited(cross(), {"nodes/exposure/params": None, "parameters/2": bounded})
    for argument in (*STANDARD, saved(holder(cross()), "outer.json"), saved(narrow)):
        document = json.loads(aura("graph", "show", argument, "--document").out)
        jsonschema.validate(document, schema)
        stored = aura("graph", "introspect", "--content-id", argument).out
        assert stored == f"content:{read(document).content_id}\n"
    jsonschema.validate(holder(cross()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(holder(cross(colour="red")), schema)


def test_build_prints_a_blueprint(aura, project):
    out = aura("graph", "build", saved(CROSS, "cross.steps.json")).out
    assert read(out).content_id == read(cross()).content_id


def test_diff(aura, project):
    other = saved(edited(cross(), {"nodes/fast/type": "Ema"}), "other.json")
    assert aura("graph", "diff", saved(cross()), other).out == '~ nodes.fast.type: "Sma" -> "Ema"\n'


def test_unwired(aura, project):
    out = aura(
        "graph", "introspect", "--unwired", saved(edited(cross(), {"wires/sub.a": None}))
    ).out
    assert out == "open slot: wires.sub.a (required, a number stream)\n"


def test_a_blueprint_of_every_node_can_be_built_from_introspection_alone(aura, project):
    blocks = json.loads(aura("graph", "introspect", "--vocabulary", "--json").out)
    document = edited(cross(), {"nodes/up": {"type": "Greater"}, "wires/up.a": 1, "wires/up.b": 0})
    sources = {"number stream": "bars.close", "flag stream": "up"}
    nodes = [block for block in blocks if "::" not in block["id"]]
    for block in nodes:
        slots = {slot["name"]: slot.get("slots", []) for slot in block["slots"]}
        params = {s["name"].replace("N", "0"): s.get("default", 1) for s in slots.get("params", [])}
        document["nodes"][block["id"]] = {"type": block["id"], "params": params}
        for port in slots.get("inputs", []):
            document["wires"][f"{block['id']}.{port['name'].replace('N', '0')}"] = sources[
                port["kind"]
            ]
    assert len(nodes) > 50
    assert aura("graph", "validate", saved(document)).code == 0


def test_the_projects_own_nodes_join_in_and_their_loss_is_found(aura, project):
    project.nodes.mkdir()
    (project.nodes / "mine.py").write_text(OWN_NODE)
    file = saved(edited(cross(), {"nodes/half": {"type": "Halve"}, "wires/half.x": "sub"}))
    assert aura("graph", "register", file).code == 0
    assert (
        "inputs.x (number stream, required)" in aura("graph", "introspect", "--block", "Halve").out
    )
    assert list(check_blueprints(project)) == []
    (project.nodes / "mine.py").unlink()
    assert [fault.code for fault in check_blueprints(project)] == ["unknown_node_type"]
