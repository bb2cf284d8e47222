"""Canonical bytes and ids, and what does not change them."""

import contextlib
import hashlib
import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aura.campaign.authoring import CAMPAIGN
from aura.canonical import content_id, encode
from aura.documents.campaign import EMITS, Campaign
from aura.documents.comparing import differences
from aura.documents.layout import readable
from aura.documents.process import Process
from aura.documents.reports import METRICS
from aura.documents.stages.base import SELECTIONS
from aura.documents.stages.gate import COMPARISONS
from aura.documents.validation import read_campaign, read_process
from aura.faults import Refusal
from aura.registry.families import PROCESS
from tests.documents.samples import (
    DEFLATING,
    GENERALIZE,
    MONTE_CARLO,
    SWEEP,
    WALK,
    campaign,
    gate,
    ladder,
    predicate,
    process,
    screen,
)

PROCESS_BYTES = (
    b'{"format_version":1,"kind":"process","name":"screen","pipeline":['
    b'{"block":"std::sweep","metric":"net_expectancy_r","select":"plateau:worst","deflate":true},'
    b'{"block":"std::gate","all":[{"metric":"net_expectancy_r","cmp":"gt","value":0.0},'
    b'{"metric":"overfit_probability","cmp":"lt","value":0.1}]},'
    b'{"block":"std::walk_forward","folds":4,"in_sample_bars":4000,"out_of_sample_bars":1000,'
    b'"metric":"net_expectancy_r","select":"argmax"}]}'
)
CAMPAIGN_BYTES = (
    b'{"format_version":1,"kind":"campaign","name":"ger40","data":{"instruments":["GER40"],'
    b'"windows":[{"from_ms":1704067200000,"to_ms":1719792000000}]},'
    b'"strategies":[{"ref":{"content_id":"%b"},"axes":{"fast":[8,12,16],"slow":[21,34]}}],'
    b'"process":{"ref":{"content_id":"%b"}},"seed":1,'
    b'"presentation":{"persist_taps":["net_r_equity"],"emit":["family_table","selection_report"]}}'
) % (b"a" * 64, b"b" * 64)
PROCESS_ID = "b62ebb02841e6c876dd57b3b577c947007ad5c50ac095c5eac7a8607662a322c"
CAMPAIGN_ID = "5f933a2d0549efb11fad25e645187c97b4f7facecb005932fda121b95803c8d4"


def test_golden_bytes_and_ids():
    for document, data, pinned in (
        (read_process(screen()), PROCESS_BYTES, PROCESS_ID),
        (read_campaign(campaign()), CAMPAIGN_BYTES, CAMPAIGN_ID),
    ):
        assert encode(document) == data
        assert content_id(document) == hashlib.sha256(data).hexdigest() == pinned


def test_golden_bytes_of_the_other_blocks():
    document = process(ladder([SWEEP]), MONTE_CARLO, GENERALIZE, description="Zürich")
    assert encode(read_process(document)).decode() == (
        '{"format_version":1,"kind":"process","name":"screen","description":"Zürich","pipeline":['
        '{"block":"std::ladder","rungs":[[{"block":"std::sweep","metric":"net_expectancy_r",'
        '"select":"argmax"}]]},{"block":"std::monte_carlo","resamples":1000,"block_len":5},'
        '{"block":"std::generalize","metric":"sqn"}]}'
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_saved_on_windows_has_the_same_id(tmp_path, encoding):
    text = json.dumps(screen(), indent="\t").replace("\n", "\r\n") + "\r\n\r\n"
    (tmp_path / "p.json").write_bytes(text.encode(encoding))
    assert content_id(read_process(tmp_path / "p.json")) == PROCESS_ID


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b":0.0", b":0"),
        (b":0.0", b":-0.0"),
        (b"0.1", b"1e-1"),
        (b'"folds":4', b'"folds":4.0'),
        (b'"format_version":1', b'"format_version":1.0'),
        (b'"screen"', b'"scr\\u0065en","description":""'),
    ],
)
def test_spelling_never_changes_an_id(old, new):
    assert content_id(read_process(PROCESS_BYTES.replace(old, new))) == PROCESS_ID


def test_defaults_are_left_out():
    assert b"deflate" not in encode(read_process(process(SWEEP | {"deflate": False})))
    spelled = campaign(axes={}, presentation={"emit": [], "persist_taps": []}, description="")
    spelled["process"]["ref"]["identity_id"] = None
    data = encode(read_campaign(spelled))
    assert not any(key in data for key in (b"axes", b"presentation", b"description", b"identity"))


def test_axes_go_by_name_and_keep_the_order_and_kind_of_their_values():
    axes = {"z": [3.0, 0.5, -0.0], "a": [True, 1]}
    assert b'"axes":{"a":[true,1],"z":[3,0.5,0]}' in encode(read_campaign(campaign(axes=axes)))


def test_an_identity_id_ignores_only_names_and_descriptions():
    for family, document, edit in (
        (PROCESS, screen(), {"pipeline": [SWEEP]}),
        (CAMPAIGN, campaign(), {"seed": 2}),
    ):
        same, renamed, edited = (
            family.identity_id(family.read(None, document | change))
            for change in ({}, {"name": "other", "description": "text"}, edit)
        )
        assert same == renamed != edited


names = st.text(st.characters(exclude_categories=("Cc", "Cs")), min_size=1, max_size=8)
numbers = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-(2**53), 2**53)
metrics, selections = st.sampled_from(list(METRICS)), st.sampled_from(SELECTIONS)
sweeps = st.fixed_dictionaries(
    {"block": st.just("std::sweep"), "metric": metrics, "select": selections},
    optional={"deflate": st.booleans()},
)
predicates = st.builds(predicate, metrics, st.sampled_from(list(COMPARISONS)), numbers)
gates = st.builds(lambda all: gate() | {"all": all}, st.lists(predicates, min_size=1, max_size=3))
rungs = st.tuples(sweeps, gates).map(list)
processes = st.builds(
    lambda start, end, name, text: process(*start, *end, name=name, description=text),
    rungs | st.lists(rungs, min_size=1, max_size=3).map(lambda all: [ladder(*all)]),
    st.lists(st.sampled_from([WALK, MONTE_CARLO, GENERALIZE]), max_size=3),
    names,
    st.text(st.characters(exclude_categories=("Cs",))),
)
campaigns = st.builds(
    lambda axes, name, seed, emit: campaign(
        axes=axes, name=name, seed=seed, presentation={"emit": emit}
    ),
    st.dictionaries(
        names, st.lists(numbers | st.booleans(), min_size=1, max_size=4, unique=True), max_size=4
    ),
    names,
    st.integers(0, 2**63 - 1),
    st.lists(st.sampled_from(EMITS), unique=True),
)


def shuffled(value, random):
    if isinstance(value, dict):
        return {key: shuffled(value[key], random) for key in random.sample(list(value), len(value))}
    return [shuffled(item, random) for item in value] if isinstance(value, list) else value


@given(processes | campaigns, st.randoms())
def test_documents_round_trip(plain, random):
    read, model = {"process": (read_process, Process), "campaign": (read_campaign, Campaign)}[
        plain["kind"]
    ]
    document = read(plain)
    data = encode(document)
    for again in (
        read(data),
        read(document),
        read(readable(document)),
        read(json.dumps(shuffled(plain, random))),
        msgspec.json.decode(data, type=model),
    ):
        assert encode(again) == data
        assert not differences(document, again)


anything = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=4,
)
EVERY_BLOCK = process(ladder([DEFLATING, gate("deflated_score")]), WALK, MONTE_CARLO, GENERALIZE)


def mutations(value, stranger):
    """The value with each of its parts in turn replaced by a stranger, or taken out."""
    yield stranger
    if isinstance(value, dict):
        for key, item in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from (value | {key: changed} for changed in mutations(item, stranger))
    elif isinstance(value, list):
        for at, item in enumerate(value):
            yield from ([*value[:at], new, *value[at + 1 :]] for new in mutations(item, stranger))


def judged_without_a_crash(family, source):
    verdict = family.validate(None, source)
    assert verdict.valid == (not verdict.faults) == (verdict.content_id is not None)
    encode(verdict)
    with contextlib.suppress(Refusal):
        encode(family.open_slots(None, source))


@settings(max_examples=20)
@given(anything)
def test_any_value_in_any_slot_gives_a_verdict(stranger):
    for family, document in ((PROCESS, EVERY_BLOCK), (CAMPAIGN, campaign())):
        for mutant in mutations(document, stranger):
            judged_without_a_crash(family, mutant)


@given(
    st.lists(st.tuples(st.integers(0, 450), st.integers(0, 9), st.binary(max_size=4)), max_size=3)
)
def test_any_damage_to_the_bytes_gives_a_verdict(edits):
    for family, data in ((PROCESS, PROCESS_BYTES), (CAMPAIGN, CAMPAIGN_BYTES)):
        for at, length, patch in edits:
            data = data[:at] + patch + data[at + length :]
        judged_without_a_crash(family, data)


def test_python_values_that_json_cannot_hold_are_refused():
    for stranger, problem in (({1, 2}, "got a Python set"), ({1: [2]}, "must be valid text")):
        with pytest.raises(Refusal, match=problem):
            read_campaign(campaign(axes=stranger))
