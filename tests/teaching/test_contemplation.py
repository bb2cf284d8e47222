from itertools import pairwise

import pytest

from aura.knowledge.teaching.candidates import parse_candidate
from aura.knowledge.teaching.chains import Chain, Corpus, Finding, Scope, VaultClaim
from aura.knowledge.teaching.contemplation import contemplate
from aura.knowledge.teaching.turns import knowledge_of, take_turn, turn_candidates

EMPTY = knowledge_of(Corpus())
(GAP,) = turn_candidates(take_turn("What causes slippage?", EMPTY), EMPTY)


def causes(*pairs):
    chains = [Chain(effect, "cause", "is caused by", cause) for effect, cause in pairs]
    return knowledge_of(Corpus(Finding(str(at), chain) for at, chain in enumerate(chains)))


def edge(affirms):
    return Chain("s", "verification", "has", "an edge", affirms, Scope("X", 0, 100, ""), "id")


def test_a_bare_gap_is_undetermined_and_keeps_its_id():
    found = contemplate(GAP, EMPTY)
    assert (found.candidate_id, found.polarity) == (GAP.candidate_id, "undetermined")
    assert found.evidence == ()
    steps = [(step.proposed_intent, step.outcome) for step in found.sub_questions[:2]]
    assert steps == [("definition", "grounded"), ("cause", "gap_recorded")]
    assert found.sub_questions[0].evidence[0].source == "pack"
    assert parse_candidate(found.line()) == found == contemplate(GAP, EMPTY)


def test_depth_is_bounded():
    line = ["slippage", *(f"thing{at}" for at in range(20))]
    found = contemplate(GAP, causes(*pairwise(line)))
    assert (found.contemplation_depth, found.recursion_overflow) == (8, True)
    assert found.sub_questions[-1].outcome == "depth_failsafe"


def test_a_circle_of_causes_ends():
    found = contemplate(GAP, causes(("slippage", "latency"), ("latency", "slippage")))
    assert (found.contemplation_depth, found.recursion_overflow) == (2, False)


@pytest.mark.parametrize(
    ("claim", "polarity"),
    [
        (Chain("latency", "cause", "causes", "slippage"), "affirms"),
        (Chain("latency", "cause", "causes", "slippage", affirms=False), "falsifies"),
        (Chain("slippage", "cause", "causes", "latency"), "undetermined"),
    ],
)
def test_the_corpus_sets_the_polarity(claim, polarity):
    assert contemplate(GAP, causes(("slippage", "latency")), claim=claim).polarity == polarity


@pytest.mark.parametrize(
    ("results", "polarity", "pointers"),
    [
        ([(True, "COHERENT")], "affirms", 1),
        ([(False, "COHERENT")], "falsifies", 1),
        ([(True, "SPECULATIVE"), (True, "CONTESTED"), (True, "FALSIFIED")], "undetermined", 0),
        ([(True, "COHERENT"), (False, "SPECULATIVE")], "undetermined", 1),
        ([(True, "COHERENT"), (False, "FALSIFIED")], "affirms", 1),
    ],
)
def test_only_coherent_results_are_evidence(results, polarity, pointers):
    vault = [VaultClaim("r:1", edge(affirms), status) for affirms, status in results]
    found = contemplate(GAP, EMPTY, vault, edge(True))
    assert (found.polarity, len(found.evidence)) == (polarity, pointers)
    assert found.claim_domain == "evaluative"
