import json
import sys
import threading

import anyio
import jsonschema
import pytest
from mcp import Client, StdioServerParameters

from aura.api.scaffold import scaffold
from aura.api.workspace import Workspace
from aura.mcp.server import make_server
from tests.blueprints.samples import CROSS, cross, holder, read


@pytest.fixture
def root(tmp_path):
    return scaffold(tmp_path / "project").project.root


@pytest.fixture
def call(root):
    """Call one tool through the SDK's client, with the server in this process."""

    async def once(tool, arguments):
        async with Client(make_server(Workspace(root))) as client:
            return await client.call_tool(tool, arguments)

    return lambda tool, **arguments: anyio.run(once, tool, arguments)


def codes(result):
    return [fault["code"] for fault in result.structured_content["faults"]]


async def from_nothing_to_a_verdict(client, root):
    async def tool(tool_name, **arguments):
        result = await client.call_tool(tool_name, arguments)
        assert not result.is_error, result.structured_content
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    async def open_paths(kind, document):
        slots = (await tool("open_slots", kind=kind, document=document))["open_slots"]
        return {slot["path"] for slot in slots}

    def head(kind):
        return {"format_version": 1, "kind": kind, "name": "mine"}

    assert "nodes" in await open_paths("blueprint", {})
    blocks = (await tool("vocabulary", kind="blueprint"))["blocks"]
    assert "Sma" in [block["id"] for block in blocks]
    blueprint = cross(name="mine")
    blueprint["wires"]["sub.b"] = "slwo"
    (fault,) = (await tool("validate", kind="blueprint", document=blueprint))["faults"]
    blueprint["wires"][fault["where"].removeprefix("wires.")] = fault["nearest"]
    strategy = await tool("register", kind="blueprint", document=blueprint)

    assert await open_paths("process", head("process")) == {"pipeline"}
    slots = (await tool("describe", kind="process", block="std::sweep"))["slots"]
    sweep = {slot["name"]: slot["values"][0] for slot in slots if slot["required"]}
    luck = {"metric": "overfit_probability", "cmp": "lt", "value": 0.1}
    pipeline = [sweep | {"deflate": True}, {"block": "std::gate", "all": [luck]}]
    text = json.dumps(head("process") | {"pipeline": pipeline})
    process = await tool("register", kind="process", document=text)

    assert {"data.instruments", "process.ref", "seed"} <= await open_paths("campaign", {})
    data = (await tool("list_data"))["instruments"]
    window = {"from_ms": data[0]["from_ms"], "to_ms": data[0]["to_ms"]}
    axes = {"fast": [8, 12], "slow": [50, 80]}
    campaign = head("campaign") | {
        "data": {"instruments": [row["name"] for row in data], "windows": [window]},
        "strategies": [{"ref": {"identity_id": strategy["identity_id"]}, "axes": axes}],
        "process": {"ref": {"content_id": process["content_id"]}},
        "seed": 1,
    }
    assert await open_paths("campaign", campaign) == set()
    assert (await tool("validate", kind="campaign", document=campaign))["valid"]
    await tool("register", kind="campaign", document=campaign)

    heard = []

    async def progress(done, total, message):
        heard.append((done, total))

    result = await client.call_tool("run_campaign", {"campaign": "mine"}, None, progress)
    cells = result.structured_content["cells"]
    verdicts = [(cell["instrument"], cell["verdict"], cell["synthetic"]) for cell in cells]
    assert verdicts == [("SYNTH_EDGE", "passed", True), ("SYNTH_NOISE", "rejected", True)]

    again = await tool("run_campaign", campaign=campaign)
    assert again["cells"] == cells and "stored result" in again["notices"][0]
    assert heard == sorted(set(heard)) and heard[0][0] < 100 and heard[-1] == (100, 100)
    assert "SYNTH_EDGE" in (root / again["report"]).read_text("utf-8")
    (listed,) = (await tool("list_results"))["results"]
    assert (listed["id"], listed["passed"], listed["rejected"]) == (again["id"], 1, 1)
    detail = await tool("read_result", id=again["id"][:8], cell=2, top=3)
    assert [point["rank"] for point in detail["points"]] == [1, 2, 3]
    assert detail["cell"]["stages"][1]["survivors"] == 0
    (best,) = (await tool("list_runs", metric="net_expectancy_r", top=1))["runs"]
    assert await tool("read_run", id=best["id"]) == cells[0]["selected"]


def test_the_real_client_goes_from_an_empty_draft_to_a_verdict_over_stdio(root, tmp_path):
    # A node file that prints must not disturb the protocol on stdout.
    (root / "nodes" / "chatty.py").write_text("print('loading')\n")
    arguments = ["-m", "aura", "mcp", "--project", str(root)]
    server = StdioServerParameters(command=sys.executable, args=arguments, cwd=tmp_path)

    async def main():
        async with Client(server, read_timeout_seconds=300) as client:
            await from_nothing_to_a_verdict(client, root)

    anyio.run(main)


def test_the_tools_are_described_and_none_reviews_or_takes_a_path(root):
    async def listed():
        async with Client(make_server(Workspace(root))) as client:
            return (await client.list_tools()).tools

    tools = {tool.name: tool for tool in anyio.run(listed)}
    assert tools.keys() >= {"vocabulary", "describe", "open_slots", "ground", "solve", "ask"}
    writers = {name for name, tool in tools.items() if not tool.annotations.read_only_hint}
    assert writers == {"register", "run_campaign", "ask"}
    for tool in tools.values():
        jsonschema.Draft202012Validator.check_schema(tool.input_schema)
        assert tool.description and "$ref" not in json.dumps(tool.input_schema)
        assert not tool.input_schema["properties"].keys() & {"file", "path", "scheduler", "code"}


def test_faults_come_back_structured(call):
    result = call("register", kind="process", document={"pipeline": [{"block": "std::swep"}]})
    fault = result.structured_content["faults"][-1]
    assert result.is_error
    assert (fault["where"], fault["nearest"]) == ("pipeline[0].block", "std::sweep")
    assert codes(call("describe", kind="graph", blok="Sma")) == [
        "unknown_field",
        "unknown_value",
        "missing_field",
    ]
    assert codes(call("accept_review")) == ["unknown_tool"]
    assert codes(call("read_result", id="ffff")) == ["result_not_found"]


def test_no_argument_is_taken_for_a_file(call, root, monkeypatch):
    monkeypatch.chdir(root)
    for file in ("sample_cross.blueprint.json", str(root / "sample_cross.blueprint.json")):
        assert codes(call("register", kind="blueprint", document=file)) == ["not_json"]
        assert codes(call("open_slots", kind="blueprint", document=file)) == ["not_json"]
        assert codes(call("read_document", kind="blueprint", name=file)) == ["unknown_strategy"]
        assert codes(call("validate", kind="blueprint", document=holder(file))) == [
            "unknown_strategy"
        ]
    assert codes(call("run_campaign", campaign="sample.campaign.json")) == ["unknown_campaign"]


def test_documents_can_be_listed_read_and_built(call):
    listed = call("list_documents", kind="process").structured_content["documents"]
    assert [entry["name"] for entry in listed] == ["standard"]
    found = call("read_document", kind="blueprint", name="macd").structured_content
    assert read(found["document"]).content_id == found["content_id"]
    assert "stop_atr" in [parameter["name"] for parameter in found["parameters"]]
    built = call("build_blueprint", name="cross", operations=CROSS).structured_content
    assert built["content_id"] == read(cross()).content_id
    jsonschema.validate(
        built["document"], call("schema", kind="blueprint").structured_content["schema"]
    )


def test_ground_and_solve_give_what_the_commands_do(call, aura):
    text = "Tom has 3 apples. He buys 4 more apples. How many apples does Tom have now?"
    for name in ("ground", "solve"):
        expected = json.loads(aura(name, text, "--json").out)
        expected.pop("id", None)  # that of a problem in a batch
        assert call(name, text=text).structured_content == expected
    assert expected["answer"] == "7"


def test_ask_answers_or_proposes_and_never_extends_the_corpus(call):
    assert call("ask", text="What is overfitting?").structured_content["grounding_source"] != "none"
    for _ in range(2):
        asked = call("ask", text="What causes slippage?").structured_content
        assert asked["grounding_source"] == "none"
        assert asked["candidates"][0]["review_state"] == "unreviewed"


def test_a_cancelled_campaign_stops_and_the_server_goes_on(root, monkeypatch):
    started, stopped = threading.Event(), threading.Event()

    def endless(self, campaign, *, progress):
        started.set()
        try:
            while not stopped.wait(0.01):
                progress(1, 2)
        finally:
            stopped.set()

    async def main():
        async with Client(make_server(Workspace(root))) as client:
            async with anyio.create_task_group() as group:
                group.start_soon(client.call_tool, "run_campaign", {"campaign": {}})
                await anyio.to_thread.run_sync(started.wait, 60)
                assert not (await client.call_tool("list_data")).is_error
                assert not stopped.is_set()
                group.cancel_scope.cancel()
            assert await anyio.to_thread.run_sync(stopped.wait, 60)
            assert not (await client.call_tool("list_data")).is_error

    monkeypatch.setattr(Workspace, "run_campaign", endless)
    try:
        anyio.run(main)
    finally:
        stopped.set()


def test_outside_a_project_the_command_refuses(aura, tmp_path):
    code, out, err = aura("mcp", "--project", tmp_path)
    assert (code, out) == (1, "") and "no Aura.toml found" in err
