"""Every parsing and intrinsic fault, with its prose and exit code."""

import json

import pytest

from aura.documents import limits
from aura.documents.reports import METRICS
from aura.documents.stages.base import ANNOTATIONS
from tests.documents.samples import (
    DEFLATING,
    GENERALIZE,
    MONTE_CARLO,
    SWEEP,
    WALK,
    WINDOW,
    campaign,
    gate,
    ladder,
    predicate,
    process,
    saved,
    screen,
)

BLOCKS = "std::sweep, std::gate, std::ladder, std::walk_forward, std::monte_carlo, std::generalize"
SCREEN = json.dumps(screen())
NEEDS = "\n  It needs a std::sweep with {} before the gate, on every path to it."
NEEDS_DEFLATE = NEEDS.format('"deflate": true')


def gate_with(**changes):
    return process(SWEEP, {"block": "std::gate", "all": [predicate("sqn") | changes]})


def data(**changes):
    return campaign(data={"instruments": ["GER40"], "windows": [WINDOW]} | changes)


def ref(value):
    return campaign(process={"ref": value})


PROCESS_FAULTS = [
    ("", "doc.json: not JSON at line 1, column 1: it is empty"),
    ('{\n "a": 1\n "b": 2}', "doc.json: not JSON at line 3, column 2: expecting ',' delimiter"),
    ('{"a": [1', "doc.json: not JSON at line 1, column 9: it ends too soon"),
    ("{\n// why\n}", "doc.json: not JSON at line 2, column 1: JSON has no comments"),
    ("{“a”: 1}", 'doc.json: not JSON at line 1, column 2: text goes in straight double quotes (")'),
    ("[1,\n]", "doc.json: not JSON at line 1, column 3: a comma must be followed by another item"),
    (
        b'{\n"name": "caf\xe9"}',
        "doc.json: not JSON: line 2 is not valid UTF-8 text\n  Save it as UTF-8.",
    ),
    (
        "```json\n{}\n```",
        "doc.json: not JSON at line 1, column 1: take away the Markdown fence (```) around it",
    ),
    ("[]", "the document must be an object; got a list"),
    ('"{}"', 'the document must be an object; got "{}"'),
    (
        SCREEN.replace('"folds": 4', '"folds": 4, "folds": 4'),
        "pipeline[2].folds: duplicate key 'folds'",
    ),
    (
        process(SWEEP, format_version=2, novelty=1),
        "format_version: format_version is 2, and this Aura reads 1\n"
        "  Upgrade Aura to read this document.",
    ),
    (process(SWEEP, format_version=0), "format_version: unknown format_version '0' (accepted: 1)"),
    (process(SWEEP, format_version="1"), 'format_version: expected one of: 1; got "1"'),
    (process(SWEEP, format_version=True), "format_version: expected one of: 1; got true"),
    (campaign(), "kind: wrong kind: this is a campaign document, where a process is expected"),
    (process(SWEEP, kind="method"), "kind: unknown kind 'method' (accepted: process)"),
    (
        process(SWEEP | {"deflated": True}),
        "pipeline[0].deflated: unknown field 'deflated'; did you mean 'deflate'? "
        "(accepted: metric, select, deflate)",
    ),
    (
        process({"block": "std::sweep", "metric": "sqn"}),
        "pipeline[0].select: missing (required, one of: argmax, plateau:mean, plateau:worst)",
    ),
    (process({"metric": "sqn"}), f"pipeline[0].block: missing (required, one of: {BLOCKS})"),
    (process(SWEEP | {"deflate": 1}), "pipeline[0].deflate: expected true or false; got 1"),
    (process(SWEEP | {"deflate": None}), "pipeline[0].deflate: expected true or false; got null"),
    (process(SWEEP, name=""), 'name: malformed name "": expected one line of text, not empty'),
    (
        process(SWEEP, name="a\x1b[2J"),
        'name: malformed name "a\\u001b[2J": expected one line of text, not empty',
    ),
    (process(SWEEP, description="\ud800"), "description: holds half of a Unicode surrogate pair"),
    (gate_with(value="0"), 'pipeline[1].all[0].value: expected a number; got "0"'),
    (gate_with(value=True), "pipeline[1].all[0].value: expected a number; got true"),
    (gate_with(value=float("nan")), "pipeline[1].all[0].value: NaN is not a finite number"),
    (SCREEN.replace("0.1", "-1e999"), "pipeline[1].all[1].value: -Infinity is not a finite number"),
    (
        SCREEN.replace("0.1", "9" * 5000),
        "pipeline[1].all[1].value: Infinity is not a finite number",
    ),
    (
        process({"block": "std::swep"}, gate("deflated_score")),
        f"pipeline[0].block: unknown block 'std::swep'; did you mean 'std::sweep'? "
        f"(accepted: {BLOCKS})",
    ),
    (
        gate_with(metric="winrate"),
        "pipeline[1].all[0].metric: unknown metric 'winrate'; did you mean 'win_rate'? "
        f"(accepted: {', '.join([*METRICS, *ANNOTATIONS])})",
    ),
    (
        process(WALK | {"metric": "deflated_score"}),
        f"pipeline[0].metric: unknown metric 'deflated_score' (accepted: {', '.join(METRICS)})\n"
        "  This block takes only the metrics of a run report.",
    ),
    (
        process(SWEEP | {"select": "best"}),
        "pipeline[0].select: unknown selection rule 'best' "
        "(accepted: argmax, plateau:mean, plateau:worst)",
    ),
    (
        gate_with(cmp="eq"),
        "pipeline[1].all[0].cmp: unknown comparison 'eq' (accepted: gt, ge, lt, le)\n"
        "  A gate never tests equality: use ge and le together.",
    ),
    (process(), "pipeline: is empty; it needs at least one stage"),
    (process(SWEEP, gate()), "pipeline[1].all: is empty; it needs at least one predicate"),
    (process(WALK | {"folds": 0}), "pipeline[0].folds: must be at least 1, not 0"),
    (process(WALK | {"folds": 2.5}), "pipeline[0].folds: expected a whole number; got 2.5"),
    (
        process(WALK | {"folds": 1001}),
        "pipeline[0].folds: the limit on folds in a walk-forward is 1,000; this is 1,001",
    ),
    (
        process(SWEEP, MONTE_CARLO | {"resamples": 10**9}),
        "pipeline[1].resamples: the limit on resamples is 1,000,000; this is 1,000,000,000",
    ),
    (
        process(SWEEP, MONTE_CARLO, gate("sqn")),
        "pipeline[2]: a gate cannot follow std::monte_carlo, which only annotates\n"
        "  Move the gate before it.",
    ),
    (
        process(ladder([SWEEP], [SWEEP, GENERALIZE]), gate("sqn")),
        "pipeline[1]: a gate cannot follow std::generalize, which only annotates\n"
        "  Move the gate before it.",
    ),
    (
        process(SWEEP, gate("sqn", "overfit_probability")),
        "pipeline[1].all[1].metric: no earlier stage makes the annotation overfit_probability"
        + NEEDS_DEFLATE,
    ),
    (
        process(SWEEP | {"deflate": True}, gate("neighbourhood_score")),
        "pipeline[1].all[0].metric: no earlier stage makes the annotation neighbourhood_score"
        + NEEDS.format('a "plateau:" selection'),
    ),
    (
        process(ladder([DEFLATING], [SWEEP]), gate("deflated_score")),
        "pipeline[1].all[0].metric: no earlier stage makes the annotation deflated_score"
        + NEEDS_DEFLATE,
    ),
    (
        process(ladder([DEFLATING], [SWEEP, gate("deflated_score")])),
        "pipeline[0].rungs[1][1].all[0].metric: no earlier stage makes the annotation "
        "deflated_score" + NEEDS_DEFLATE,
    ),
    (
        process(SWEEP | {"metric": "deflated_score"}),
        'pipeline[0].metric: ranking by deflated_score needs deflation\n  Add "deflate": true.',
    ),
    (
        process(gate("sqn"), SWEEP),
        "pipeline[0]: std::gate has no candidates to work on: no earlier stage selects any\n"
        "  Put a std::sweep before it.",
    ),
    (
        process(WALK, SWEEP),
        "pipeline[1]: a sweep cannot follow std::walk_forward: it would choose on held-out bars\n"
        "  Move the sweep before it.",
    ),
    (process(ladder()), "pipeline[0].rungs: is empty; it needs at least one rung"),
    (process(ladder([])), "pipeline[0].rungs[0]: is empty; it needs at least one stage"),
    (
        process(ladder(*[[SWEEP]] * 9)),
        "pipeline[0].rungs: the limit on rungs in a ladder is 8; this is 9",
    ),
    (
        process(ladder([ladder([SWEEP])])),
        "pipeline[0].rungs[0][0].block: a ladder cannot hold another ladder",
    ),
    (
        "[" * 100_000,
        "doc.json: the limit on levels of nesting in a document is 100; this is 100,000",
    ),
]

ONE_OF = "process.ref: a ref holds exactly one of content_id and identity_id; this has"
INLINE = (
    "process: an inline process is refused: this slot holds a ref only. Register the process "
    "with 'aura process register FILE', and give its id as ref.content_id"
)
CAMPAIGN_FAULTS = [
    (screen(), "kind: wrong kind: this is a process document, where a campaign is expected"),
    (ref({}), f"{ONE_OF} neither"),
    (ref({"content_id": "a" * 64, "identity_id": "a" * 64}), f"{ONE_OF} both"),
    (
        ref("screen"),
        'process.ref: expected an object with one of: content_id, identity_id; got "screen"',
    ),
    (
        ref({"content_id": "content:4e2d"}),
        'process.ref.content_id: malformed id "content:4e2d": '
        "expected 64 lower-case hex digits, with no prefix",
    ),
    (campaign(process=screen()), INLINE),
    (campaign(process={"inline": screen()}), INLINE),
    (data(windows=[]), "data.windows: is empty; it needs at least one window"),
    (data(instruments=[]), "data.instruments: is empty; it needs at least one instrument"),
    (campaign(strategies=[]), "strategies: is empty; it needs at least one strategy"),
    (
        data(instruments=["A", "A"]),
        'data.instruments[1]: repeated instrument "A" (also at data.instruments[0])',
    ),
    (data(windows=[WINDOW] * 2), "data.windows[1]: repeated window (also at data.windows[0])"),
    (
        data(windows=[{"from_ms": 86_400_000, "to_ms": 0}]),
        "data.windows[0]: the window runs backward: "
        "from_ms 86400000 (1970-01-02) must be before to_ms 0 (1970-01-01)",
    ),
    (
        data(windows=[{"from_ms": 0, "to_ms": 0}]),
        "data.windows[0]: the window is empty: "
        "from_ms 0 (1970-01-01) must be before to_ms 0 (1970-01-01)",
    ),
    (
        data(windows=[{"from_ms": "2024-01-01", "to_ms": 1}]),
        'data.windows[0].from_ms: expected a whole number; got "2024-01-01"',
    ),
    (campaign(axes={"slow": []}), "strategies[0].axes.slow: is empty; it needs at least one value"),
    (
        campaign(axes={"fast": [8, 12, 8.0]}),
        "strategies[0].axes.fast[2]: repeated axis value 8 (also at strategies[0].axes.fast[0])",
    ),
    (
        campaign(axes={"fast": [float("inf")]}),
        "strategies[0].axes.fast[0]: Infinity is not a finite number",
    ),
    (
        campaign(axes={"fast": ["8"]}),
        'strategies[0].axes.fast[0]: expected true or false, or a number; got "8"',
    ),
    (
        campaign(axes={"fast": 8}),
        "strategies[0].axes.fast: expected a list of at least one value; got 8",
    ),
    (
        campaign(axes={name: list(range(100)) for name in "abcd"}),
        "strategies[0].axes: the limit on points in a grid is 10,000,000; this is 100,000,000",
    ),
    (
        data(
            instruments=[f"I{n}" for n in range(400)],
            windows=[{"from_ms": 0, "to_ms": n + 1} for n in range(400)],
        ),
        "data: the limit on cells (strategies x instruments x windows) in a campaign "
        "is 100,000; this is 160,000",
    ),
    (
        campaign(presentation={"emit": ["html"]}),
        "presentation.emit[0]: unknown emit kind 'html' (accepted: family_table, selection_report)",
    ),
    (campaign(seed=-1), "seed: must be at least 0, not -1"),
]


@pytest.fixture(autouse=True)
def outside_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("family", "document", "prose"),
    [
        pytest.param(family, document, prose, id=prose[:70])
        for family, cases in (("process", PROCESS_FAULTS), ("campaign", CAMPAIGN_FAULTS))
        for document, prose in cases
    ],
)
def test_a_fault_is_told_alone_and_exactly(aura, family, document, prose):
    assert aura(family, "validate", saved(document)) == (1, "", f"error: {prose}\n")


@pytest.mark.parametrize(
    "pipeline",
    [
        [WALK, gate("sqn"), MONTE_CARLO, GENERALIZE],
        [DEFLATING | {"metric": "deflated_score"}, gate(*ANNOTATIONS), WALK, gate("sqn")],
        [ladder([DEFLATING, WALK], [DEFLATING]), gate("deflated_score"), MONTE_CARLO],
        [DEFLATING, ladder([gate("deflated_score"), MONTE_CARLO], [gate("sqn")])],
        [SWEEP, gate("n_trades"), SWEEP | {"metric": "sqn"}],
    ],
)
def test_sound_orders_of_stages_are_valid(aura, pipeline):
    assert aura("process", "validate", saved(process(*pipeline))).code == 0


def test_faults_of_parsing_and_of_sense_come_together(aura):
    bad_gate = {"block": "std::gate", "all": [predicate("deflated_score", "eq", float("nan"))]}
    document = process(SWEEP, WALK | {"folds": 0}, MONTE_CARLO, bad_gate, colour="red")
    outcome = aura("process", "validate", saved(document), "--json")
    verdict = json.loads(outcome.out)
    assert (outcome.code, verdict["valid"], verdict["content_id"]) == (1, False, None)
    assert [(fault["code"], fault["where"]) for fault in verdict["faults"]] == [
        ("unknown_field", "colour"),
        ("out_of_range", "pipeline[1].folds"),
        ("unknown_comparison", "pipeline[3].all[0].cmp"),
        ("not_finite", "pipeline[3].all[0].value"),
        ("gate_after_annotation", "pipeline[3]"),
        ("no_annotation", "pipeline[3].all[0].metric"),
    ]


def test_a_flood_of_faults_is_cut_short(aura):
    outcome = aura("campaign", "validate", saved(campaign(axes={"fast": ["x"] * 50_000})))
    assert outcome.err.count("\n") == limits.FAULTS.most + 1
    assert outcome.err.endswith("error: more faults follow; mend these first\n")


def test_a_file_past_the_size_limit_is_refused(aura):
    outcome = aura("process", "validate", saved(b" " * (limits.DOCUMENT_BYTES.most + 5)))
    problem = "the limit on bytes in a document is 16,777,216; this is 16,777,221"
    assert outcome == (1, "", f"error: doc.json: {problem}\n")


def test_a_missing_file_is_named(aura):
    assert aura("process", "validate", "gone.json") == (1, "", "error: gone.json: no such file\n")
