import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from aura.faults import Refusal
from aura.knowledge.teaching.candidates import (
    EvidencePointer,
    SubQuestion,
    candidate_of_surprise,
    candidates_of_turn,
    parse_candidate,
)

GOLDEN = (
    '{"boundary_clean":true,"candidate_id":'
    '"653ac0fc25cec30fe952637f60e6b4fceef1e55bea57829a19cbe65cbf672154","pack_consistent":true,'
    '"proposed_chain":{"connective":null,"intent":"cause","object":null,"subject":"slippage"},'
    '"review_state":"unreviewed","source_turn_trace":"abc","trigger":"would_have_grounded"}'
)
GAP = {
    "subject": " Slippage ",
    "intent": "cause",
    "grounded": False,
    "subject_in_pack": True,
    "has_chain": False,
    "source_turn_trace": "abc",
}
POINTER = EvidencePointer("vault_coherent", "r:1", "falsifies", "coherent")
CONTEMPLATED = {
    "polarity": "affirms",
    "claim_domain": "evaluative",
    "evidence": (POINTER,),
    "sub_questions": (SubQuestion("s", "spread", "cause", "depth_failsafe", (POINTER,)),),
    "contemplation_depth": 8,
    "recursion_overflow": True,
}


class ListSink(list):
    emit = list.append


def test_the_golden_line():
    sink = ListSink()
    (candidate,) = candidates_of_turn(**GAP, sink=sink)
    assert sink == [GOLDEN]
    assert parse_candidate(GOLDEN) == candidate == candidates_of_turn(**GAP)[0]


@pytest.mark.parametrize(
    "change",
    [
        {"grounded": True},
        {"intent": "definition"},
        {"intent": "comparison"},
        {"intent": None},
        {"subject": " "},
        {"subject_in_pack": False},
        {"has_chain": True},
    ],
)
def test_each_condition_is_needed(change):
    assert candidates_of_turn(**GAP | change) == ()


@pytest.mark.parametrize("field", CONTEMPLATED)
def test_contemplation_fields_come_all_together(field):
    candidate = replace(parse_candidate(GOLDEN), **{field: CONTEMPLATED[field]})
    assert json.loads(candidate.line()).keys() == json.loads(GOLDEN).keys() | CONTEMPLATED.keys()
    assert parse_candidate(candidate.line()) == candidate


@given(st.text(min_size=1).filter(str.strip))
def test_any_subject_round_trips_in_ascii(subject):
    (candidate,) = candidates_of_turn(**GAP | {"subject": subject})
    assert candidate.line().isascii()
    assert parse_candidate(candidate.line()) == candidate


@pytest.mark.parametrize(
    "trigger", ["successful_comparison", "hedge_acknowledged", "oov_resolved_via_decomp"]
)
def test_reserved_triggers_parse(trigger):
    assert parse_candidate(GOLDEN.replace("would_have_grounded", trigger)).trigger == trigger


def test_an_unknown_trigger_is_refused():
    with pytest.raises(Refusal, match="trigger"):
        parse_candidate(GOLDEN.replace("would_have_grounded", "hunch"))


@pytest.mark.parametrize(
    ("audit", "gamma", "fires"),
    [
        ({"surprise_norm": 0.36}, None, True),
        ({"surprise_norm": 0.35}, None, False),
        ({"surprise_norm": math.inf}, None, False),
        ({"surprise_norm": math.nan, "discovery_eligible": True}, None, False),
        ({}, None, False),
        ({"surprise_norm": 0.5, "discovery_gamma": 0.6}, None, False),
        ({"surprise_norm": 0.5, "discovery_gamma": 0.6}, 0.4, True),
        ({"surprise_norm": 0.1}, 0.0, True),
        ({"surprise_norm": 0.9, "productive": True}, None, False),
        ({"surprise_norm": 0.9, "transfer_accepted": True}, None, False),
        ({"surprise_norm": 0.9, "surprise_refused": "too few blocks"}, None, False),
        ({"surprise_norm": 0.9, "discovery_eligible": False}, None, False),
        ({"surprise_norm": 0.1, "productive": True, "discovery_eligible": True}, None, True),
    ],
)
def test_when_surprise_fires(audit, gamma, fires):
    assert (candidate_of_surprise(audit, discovery_gamma=gamma) is not None) == fires


def test_the_chain_of_a_surprise():
    audit = {"surprise_norm": 0.9, "procrustes_residual": math.inf, "selected_analog_id": "a"}
    line = json.loads(candidate_of_surprise(audit).line())
    assert (line["domain"], line["source_turn_trace"]) == ("math", "")
    assert line["proposed_chain"] == {
        "subject": "geometric_frontier",
        "intent": "discovery",
        "connective": None,
        "object": None,
        "kind": "high_surprise",
        "surprise_norm": 0.9,
        "discovery_gamma": 0.35,
        "selected_analog_id": "a",
    }
