"""A project's candidates: grouped by the gap that they show, and contemplated."""

from collections import Counter, defaultdict
from contextlib import suppress

import msgspec

from aura.faults import Refusal
from aura.findings.asking import project_knowledge
from aura.findings.vault import Vault
from aura.knowledge.teaching.candidates import DiscoveryCandidate
from aura.knowledge.teaching.contemplation import Claim, contemplate
from aura.knowledge.teaching.glossary import Glossary
from aura.knowledge.teaching.journal import CANDIDATES, find_candidate, find_turn, solver_gaps
from aura.knowledge.teaching.questions import Question, read_question
from aura.knowledge.teaching.review_log import Reviews, read_reviews
from aura.project import Project

# Of several proposals for one gap, the first of these is its state.
_STATES = ("accepted", "pending", "retired", "rejected")


class GapGroup(msgspec.Struct, frozen=True):
    """One gap, with how often it came up. `kind` is a trigger, or the solver's label for a gap.

    The first of `candidate_ids` is the one to propose. A gap of the solver's has none.
    """

    count: int
    kind: str
    gap: str
    state: str
    candidate_ids: tuple[str, ...] = ()


class Discoveries(msgspec.Struct, frozen=True):
    """The groups, most frequent first, and their distinct candidates in that order."""

    groups: list[GapGroup]
    candidates: list[DiscoveryCandidate]


def list_discoveries(project: Project) -> Discoveries:
    reviews = read_reviews(project)
    vault = Vault(project, reviews.falsified)
    repeats: dict[tuple[str, str], list[DiscoveryCandidate]] = defaultdict(list)
    for candidate in CANDIDATES.read(project):
        repeats[candidate.trigger, describe_gap(candidate, vault)].append(candidate)
    groups = [_group(kind, gap, found, reviews) for (kind, gap), found in repeats.items()]
    lacking: Counter[tuple[str, str]] = solver_gaps(project)
    groups += [GapGroup(n, label, key, "needs a pack entry") for (label, key), n in lacking.items()]
    groups.sort(key=lambda group: -group.count)
    by_id = {each.candidate_id: each for found in repeats.values() for each in found}
    return Discoveries(groups, [by_id[id] for group in groups for id in group.candidate_ids])


def describe_gap(candidate: DiscoveryCandidate, vault: Vault) -> str:
    if candidate.trigger == "high_surprise":
        with suppress(Refusal):  # a candidate outlives its result
            return str(vault.entry_of(candidate).claim)
    return f"{candidate.intent} of {candidate.subject}"


def question_of(project: Project, candidate: DiscoveryCandidate) -> str | None:
    """The text of the turn from which a candidate came."""
    if candidate.trigger == "would_have_grounded" and candidate.source_turn_trace:
        with suppress(Refusal):
            return find_turn(project, candidate.source_turn_trace).turn.text
    return None


def asked_in(project: Project, candidate: DiscoveryCandidate, glossary: Glossary) -> Question:
    return read_question(question_of(project, candidate) or "", glossary)


def contemplate_candidate(project: Project, argument: str) -> DiscoveryCandidate:
    """Weigh the claim of a candidate's result, of its pending proposal, or of its question."""
    candidate, reviews = find_candidate(project, argument), read_reviews(project)
    knowledge, vault = project_knowledge(project, reviews.corpus), Vault(project, reviews.falsified)
    proposed = [
        proposal.finding.chain
        for proposal in reviews.proposals.values()
        if proposal.candidate_id == candidate.candidate_id
        and proposal.state in ("pending", "accepted")
    ]
    claim: Claim | None
    if candidate.trigger == "high_surprise":
        claim = vault.entry_of(candidate).claim
    elif proposed:
        claim = proposed[-1]
    else:
        question = asked_in(project, candidate, knowledge.glossary)
        claim = question if question.other else None
    return contemplate(candidate, knowledge, vault.claims, claim)


def _group(kind: str, gap: str, found: list[DiscoveryCandidate], reviews: Reviews) -> GapGroup:
    clean_first = sorted(found, key=lambda candidate: not candidate.boundary_clean)
    ids = dict.fromkeys(candidate.candidate_id for candidate in clean_first)
    states = {p.state for p in reviews.proposals.values() if p.candidate_id in ids}
    state = next((state for state in _STATES if state in states), "unreviewed")
    return GapGroup(len(found), kind, gap, state, tuple(ids))
