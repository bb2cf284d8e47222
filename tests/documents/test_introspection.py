import json
import re

import jsonschema
import pytest

from tests.documents.samples import SWEEP, WALK, campaign, gate, ladder, process, saved, screen


@pytest.fixture(autouse=True)
def outside_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Editor:
    """A block editor that knows nothing but what `introspect` prints."""

    def __init__(self, aura, family):
        self.ask = lambda *question: json.loads(aura(family, "introspect", *question, "--json").out)
        ids = [block["id"] for block in self.ask("--vocabulary")]
        self.blocks = {block_id: self.ask("--block", block_id) for block_id in ids}
        self.counter = 0

    def block(self, block_id):
        return self.fill({"kind": "object", **self.blocks[block_id]})

    def fill(self, slot):
        self.counter += 1
        match slot["kind"]:
            case "choice":
                return slot["values"][0]
            case "block":
                return self.block(slot["values"][0])
            case "boolean":
                return True
            case "integer" | "number" | "scalar":
                return slot.get("min", 0) + self.counter
            case "text":
                return next(t for t in ("a", "a" * 64) if re.search(slot.get("pattern", ""), t))
            case "list":
                return [self.fill(slot["items"])]
            case "map":
                return {"a": self.fill(slot["items"])}
            case "object":
                others = slot.get("exactly_one", [])[1:]
                return {s["name"]: self.fill(s) for s in slot["slots"] if s["name"] not in others}
        raise AssertionError(slot)

    def document(self, block_ids):
        document = {}
        for block_id in block_ids:
            path, block = self.blocks[block_id].get("path", ""), self.block(block_id)
            if path.endswith("[]"):
                document.setdefault(path[:-2], []).append(block)
            else:
                document |= {path: block} if path else block
        for open_slot in self.ask("--unwired", saved(document)):
            slot = self.ask("--schema")["properties"][open_slot["path"]]
            document[open_slot["path"]] = slot.get("enum", ["a"])[0]
        return document


@pytest.mark.parametrize("family", ["process", "campaign"])
def test_introspection_alone_builds_a_valid_document_of_every_block(aura, family):
    editor = Editor(aura, family)
    document = editor.document(editor.blocks)
    outcome = aura(family, "validate", saved(document))
    assert (outcome.code, outcome.err) == (0, "")
    jsonschema.validate(document, editor.ask("--schema"))
    assert len(editor.blocks) == {"process": 6, "campaign": 5}[family]


def test_the_vocabulary_has_a_line_for_each_block(aura):
    def ids(family):
        lines = aura(family, "introspect", "--vocabulary").out.splitlines()
        assert all(line.endswith(".") for line in lines)
        return sorted(line.split()[0].removeprefix("std::") for line in lines)

    blocks = ["gate", "generalize", "ladder", "monte_carlo", "sweep", "walk_forward"]
    assert ids("process") == blocks
    assert ids("campaign") == ["campaign", "data", "presentation", "process", "strategy"]


def test_a_block_lists_its_slots(aura):
    out = aura("process", "introspect", "--block", "std::sweep").out
    assert "  select (choice, required, one of: argmax, plateau:mean, plateau:worst)\n" in out
    assert "  deflate (boolean, optional, default false)\n" in out
    out = aura("process", "introspect", "--block", "walk_forward").out
    assert "  folds (integer, required, 1 to 1,000)\n" in out


def test_an_unknown_block_is_refused(aura):
    outcome = aura("campaign", "introspect", "--block", "std::date")
    assert outcome.code == 1
    assert outcome.err.startswith("error: unknown block 'std::date'; did you mean 'std::data'?")


@pytest.mark.parametrize("family", ["process", "campaign"])
@pytest.mark.parametrize(
    "flags",
    [(), ("--json",), ("--vocabulary", "--schema"), ("--block",), ("--block", "", "--schema")],
)
def test_introspect_takes_exactly_one_question(aura, family, flags):
    outcome = aura(family, "introspect", *flags)
    assert (outcome.code, outcome.out) == (2, "")


@pytest.mark.parametrize(
    "slot", [{}, {"ref": {}}, {"ref": None}, {"ref": {"content_id": None}}, None, ...]
)
def test_every_open_slot_of_a_draft_is_listed(aura, slot):
    draft = campaign(axes={"fast": [8], "slow": []}, process=slot)
    draft = {key: value for key, value in draft.items() if value is not ...}
    del draft["data"]["windows"]
    assert aura("campaign", "introspect", "--unwired", saved(draft)) == (
        0,
        "open slot: data.windows (required, a list of at least one window)\n"
        "open slot: strategies[0].axes.slow (required, a list of at least one value)\n"
        "open slot: process.ref (required, one of: content_id, identity_id)\n",
        "",
    )


def test_open_slots_are_found_inside_rungs(aura):
    draft = process(ladder([{"block": "std::monte_carlo", "resamples": 9}, gate()]))
    slots = json.loads(aura("process", "introspect", "--unwired", saved(draft), "--json").out)
    paths = ["pipeline[0].rungs[0][0].block_len", "pipeline[0].rungs[0][1].all"]
    assert [slot["path"] for slot in slots] == paths


def test_a_draft_is_never_called_whole_for_want_of_reading_it(aura):
    assert aura("process", "introspect", "--unwired", saved(screen())).out == "no open slots\n"
    for unreadable in ("{", "[]", campaign(), process({"block": "std::swep"})):
        outcome = aura("process", "introspect", "--unwired", saved(unreadable))
        assert (outcome.code, outcome.out) == (1, "")


def test_an_invalid_document_has_no_id(aura):
    for flag in ("--content-id", "--identity-id"):
        outcome = aura("process", "introspect", flag, saved(process(gate("sqn"))))
        assert (outcome.code, outcome.out) == (1, "")


@pytest.mark.parametrize(
    ("family", "good", "bad"),
    [
        (
            "process",
            screen(),
            [
                process(),
                process(WALK | {"folds": 0}),
                process(SWEEP, x=1),
                process(SWEEP | {"metric": "luck"}),
                process(ladder([ladder([SWEEP])])),
            ],
        ),
        (
            "campaign",
            campaign(),
            [
                campaign("abc"),
                campaign(process={"ref": {}}),
                campaign(axes={"a": []}),
                campaign(axes={"a": [1, 1]}),
            ],
        ),
    ],
)
def test_the_schema_agrees_with_the_decoder(aura, family, good, bad):
    schema = json.loads(aura(family, "introspect", "--schema").out)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    assert validator.is_valid(good)
    assert not any(map(validator.is_valid, bad))
