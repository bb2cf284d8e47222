"""Contemplation: what the corpus, the packs and the vault say of a candidate. Pure and bounded."""

from collections import deque
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from aura.canonical import content_id
from aura.knowledge.teaching.candidates import (
    ClaimDomain,
    DiscoveryCandidate,
    EvidencePointer,
    Polarity,
    SubQuestion,
)
from aura.knowledge.teaching.chains import Chain, Finding, VaultClaim
from aura.knowledge.teaching.glossary import Glossary, pack_entries
from aura.knowledge.teaching.limits import CONTEMPLATION_DEPTH
from aura.knowledge.teaching.matching import same_claim, speaks_to, triple_of
from aura.knowledge.teaching.questions import Question
from aura.knowledge.teaching.turns import Knowledge

Claim = Chain | Question
"""A whole chain, or the yes-or-no question from which a candidate came."""


def contemplate(
    candidate: DiscoveryCandidate,
    knowledge: Knowledge,
    vault: Sequence[VaultClaim] = (),
    claim: Claim | None = None,
) -> DiscoveryCandidate:
    """The candidate, under the same id, with its sub-questions, its evidence and its polarity.

    Only what speaks to the claim itself is evidence for it, so a bare gap stays undetermined.
    """
    evidence, polarity = weigh(claim, knowledge, vault) if claim else ((), "undetermined")
    steps = list(_sub_questions(candidate, claim, knowledge, vault))
    return replace(
        candidate,
        polarity=polarity,
        claim_domain=_domain(claim),
        evidence=evidence,
        sub_questions=tuple(step for step, _ in steps),
        contemplation_depth=max(depth for _, depth in steps),
        recursion_overflow=any(step.outcome == "depth_failsafe" for step, _ in steps),
    )


def weigh(
    claim: Claim, knowledge: Knowledge, vault: Sequence[VaultClaim]
) -> tuple[tuple[EvidencePointer, ...], Polarity]:
    """The evidence on a claim, and which way it points.

    A result that is not COHERENT is no evidence, but where it disagrees it leaves the claim open.
    """
    affirms = claim.affirms if isinstance(claim, Chain) else not claim.denied
    findings = [f for f in knowledge.corpus.findings if _bears(f.chain, claim, knowledge.glossary)]
    results = [entry for entry in vault if _bears(entry.chain, claim, knowledge.glossary)]
    evidence = (
        *(_from_corpus(finding, affirms) for finding in findings),
        *(from_vault(e.ref, e.chain.affirms == affirms) for e in results if e.status == "COHERENT"),
    )
    voices = {finding.chain.affirms for finding in findings}
    voices |= {entry.chain.affirms for entry in results if entry.status != "FALSIFIED"}
    return evidence, evidence[0].polarity if evidence and len(voices) == 1 else "undetermined"


def from_vault(ref: str, agrees: bool) -> EvidencePointer:
    return EvidencePointer("vault_coherent", ref, "affirms" if agrees else "falsifies", "coherent")


def _from_corpus(finding: Finding, affirms: bool) -> EvidencePointer:
    agrees = finding.chain.affirms == affirms
    return EvidencePointer("corpus", finding.id, "affirms" if agrees else "falsifies", "reviewed")


def _bears(chain: Chain, claim: Claim, glossary: Glossary) -> bool:
    if isinstance(claim, Chain):
        return same_claim(chain, claim, glossary)
    return speaks_to(chain, claim, glossary)


def _domain(claim: Claim | None) -> ClaimDomain:
    if claim is None or claim.connective == "is":
        return "factual"
    on_edge = claim.scope if isinstance(claim, Chain) else claim.edge
    return "evaluative" if on_edge or "beat" in claim.connective else "relational"


def _sub_questions(
    candidate: DiscoveryCandidate,
    claim: Claim | None,
    knowledge: Knowledge,
    vault: Sequence[VaultClaim],
) -> Iterator[tuple[SubQuestion, int]]:
    """Breadth first, each question once: what the subject is, and then why, and why that."""
    subject, intent = candidate.subject, candidate.intent
    others = []
    if isinstance(claim, Chain):
        subject, intent, others = claim.subject, claim.intent, [claim.object]
    elif claim is not None and claim.other is not None:
        others = [claim.other.text]
    named = [
        term.name.lower()
        for text in (*others, *_glosses(subject))
        for term in knowledge.glossary.terms_in(text)
    ]
    waiting = deque([(subject, "definition", 1), (subject, intent, 1)])
    waiting += [(term, intent, 2) for term in named]
    asked = set()
    while waiting:
        term, intent, depth = waiting.popleft()
        if (key := (knowledge.glossary.key(term), intent)) in asked:
            continue
        asked.add(key)
        sub_id = content_id((candidate.candidate_id, *key))[:16]
        if depth > CONTEMPLATION_DEPTH:
            yield SubQuestion(sub_id, term, intent, "depth_failsafe"), CONTEMPLATION_DEPTH
            continue
        evidence, causes = _look_up(term, intent, knowledge, vault)
        yield (
            SubQuestion(sub_id, term, intent, "grounded" if evidence else "gap_recorded", evidence),
            depth,
        )
        waiting += [(cause, "cause", depth + 1) for cause in causes]


def _look_up(
    term: str, intent: str, knowledge: Knowledge, vault: Sequence[VaultClaim]
) -> tuple[tuple[EvidencePointer, ...], list[str]]:
    """What is known of one sub-question, and the causes that it names."""
    glossary, key = knowledge.glossary, knowledge.glossary.key(term)
    evidence, causes = [], []
    if intent == "definition":
        for pack, entry in pack_entries(term):
            ref = f"{pack.name}:{entry.id}"
            evidence.append(EvidencePointer("pack", ref, "affirms", entry.provenance))
    for finding in knowledge.corpus.findings:
        chain, known = finding.chain, triple_of(finding.chain, glossary)
        is_cause = intent == "cause" and (known.link, known.done_to) == ("causes", key)
        is_own = glossary.key(chain.subject) == key
        if is_cause or (is_own and chain.intent == intent != "cause"):
            evidence.append(_from_corpus(finding, True))
        if is_cause and chain.affirms:
            causes.append(chain.object if is_own else chain.subject)
    if intent == "verification":
        coherent = (entry for entry in vault if entry.status == "COHERENT")
        evidence += [
            from_vault(e.ref, e.chain.affirms)
            for e in coherent
            if glossary.key(e.chain.subject) == key
        ]
    return tuple(evidence), causes


def _glosses(subject: str) -> list[str]:
    concepts = ((pack, entry) for pack, entry in pack_entries(subject) if entry.kind == "concept")
    return [pack.lookup_gloss(entry.id) for pack, entry in concepts]
