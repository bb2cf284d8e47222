"""The rules of review. `accept` and `retire` are the only ways to change a corpus."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from aura.canonical import content_id
from aura.faults import Fault, Refusal, refusal, unknown
from aura.knowledge.teaching.answers import Reply
from aura.knowledge.teaching.candidates import DiscoveryCandidate, EvidencePointer
from aura.knowledge.teaching.chains import INTENTS, Chain, Corpus, Finding
from aura.knowledge.teaching.glossary import Glossary, connectives, words_of
from aura.knowledge.teaching.journal import TURNS
from aura.knowledge.teaching.limits import NOTE_LENGTH, PHRASE_LENGTH
from aura.knowledge.teaching.matching import same_claim
from aura.knowledge.teaching.questions import read_connective
from aura.knowledge.teaching.review_log import MOVES, Action, Proposal, Reviews, open_reviews
from aura.knowledge.teaching.turns import Knowledge, one_line, reply_to
from aura.limits import Limit
from aura.project import Project


class Wording(NamedTuple):
    """A chain as a reviewer types it. With `negative`, it denies the claim."""

    subject: str = ""
    intent: str = ""
    connective: str = ""
    object: str = ""
    negative: bool = False


def complete_chain(wording: Wording, glossary: Glossary) -> Chain:
    """The chain that a reviewer means, or every reason that it is not whole."""
    faults = [
        Fault("incomplete_chain", f"the chain has no {name}", f"--{name}")
        for name in ("subject", "intent", "connective", "object")
        if not words_of(typed(getattr(wording, name), f"--{name}", PHRASE_LENGTH))
    ]
    if faults:
        raise Refusal(*faults)
    subject = glossary.subject(wording.subject)
    intent = next((known for known in INTENTS if known == wording.intent), None)
    connective, affirms = read_connective(wording.connective, glossary)
    if subject is None:
        problem = f"'{wording.subject}' is in no pack, and is no strategy or instrument"
        faults.append(Fault("unknown_subject", problem, "--subject"))
    if intent is None:
        faults.append(unknown("intent", wording.intent, INTENTS, where="--intent"))
    # Only a known connective says which end is the cause.
    if not connective or (intent == "cause" and connective not in connectives()):
        faults.append(
            unknown("connective", wording.connective, connectives(), where="--connective")
        )
    if wording.negative and not affirms:
        faults.append(Fault("double_negative", "the connective denies it already", "--negative"))
    if faults or subject is None or intent is None:
        raise Refusal(*faults)
    other = one_line(wording.object).rstrip(".")
    return Chain(subject, intent, connective, other, affirms and not wording.negative)


def typed(text: str, flag: str, limit: Limit = NOTE_LENGTH) -> str:
    limit.check(len(text), flag)
    return one_line(text)


def require_clean_boundary(candidate: DiscoveryCandidate) -> None:
    if not candidate.boundary_clean:
        raise refusal(
            "boundary_not_clean",
            "the candidate's turn had a refusal or a hedge, so it cannot be proposed",
            fix=f"Ask again about {candidate.subject} alone, and propose that turn's candidate.",
        )


def propose(
    project: Project,
    chain: Chain,
    glossary: Glossary,
    *,
    reviewer: str,
    evidence: Sequence[EvidencePointer] = (),
    source: str = "",
    note: str = "",
    candidate_id: str = "",
) -> Proposal:
    """Put a chain forward. The same proposal, while it is pending, is not made twice."""
    reviewer, source, note = _named(reviewer), typed(source, "--source"), typed(note, "--note")
    if not source and not any(pointer.polarity == "affirms" for pointer in evidence):
        raise refusal(
            "no_evidence",
            f'nothing supports "{chain}"',
            fix="Say how you know with --source TEXT, or cite a result with --evidence ID.",
        )
    finding = Finding("", chain, note=note, source=source, evidence=tuple(evidence))
    with open_reviews(project) as reviews:
        _require_novel(chain, reviews.corpus, glossary)
        for proposal in reviews.proposals.values():
            if proposal.state == "pending" and replace(proposal.finding, id="") == finding:
                return proposal
        finding = replace(finding, id=content_id((finding, candidate_id, len(reviews.events))))
        reviews.record("propose", finding.id, reviewer, finding=finding, candidate_id=candidate_id)
        return reviews.proposals[finding.id]


def accept(
    project: Project,
    argument: str,
    knowledge_with: Callable[[Corpus], Knowledge],
    check_evidence: Callable[[Finding, Reviews], None],
    *,
    reviewer: str,
    reason: str = "",
) -> Proposal:
    """Add a pending proposal to the corpus, unless that would lose an answer that was grounded."""
    reviewer, reason = _named(reviewer), typed(reason, "--reason")
    with open_reviews(project) as reviews:
        proposal = movable(reviews, argument, "accept")
        check_evidence(proposal.finding, reviews)
        before = knowledge_with(reviews.corpus)
        after = knowledge_with(reviews.corpus.plus(proposal.finding))
        _require_novel(proposal.finding.chain, reviews.corpus, after.glossary)
        faults = _lost_answers(project, before, after)
        faults += _contradictions(proposal.finding.chain, reviews.corpus, after.glossary)
        if faults:
            raise Refusal(*faults)
        reviews.record("accept", proposal.id, reviewer, reason)
        return reviews.proposals[proposal.id]


def set_aside(
    project: Project, action: Action, argument: str, *, reviewer: str, reason: str = ""
) -> Proposal:
    """Reject or withdraw a pending proposal, or retire a finding."""
    assert action in ("reject", "withdraw", "retire")
    reviewer, reason = _named(reviewer), typed(reason, "--reason")
    with open_reviews(project) as reviews:
        proposal = movable(reviews, argument, action)
        reviews.record(action, proposal.id, reviewer, reason)
        return reviews.proposals[proposal.id]


def falsify(project: Project, ref: str, *, reviewer: str, reason: str = "") -> None:
    """Rule that one cell of a result is no evidence."""
    reviewer, reason = _named(reviewer), typed(reason, "--reason")
    with open_reviews(project) as reviews:
        for finding in reviews.corpus.findings:
            if ref in finding.vault_refs:
                problem = f'finding {finding.short_id} ("{finding.chain}") rests on this result'
                raise refusal("cited", problem, fix=_retire_first(finding))
        if ref not in reviews.falsified:
            reviews.record("falsify", ref, reviewer, reason)


def movable(reviews: Reviews, argument: str, action: Action) -> Proposal:
    """The proposal that an id names, if it is in the state that a decision needs."""
    proposal, needed = reviews.find(argument), MOVES[action][0]
    if proposal.state != needed:
        problem = f"cannot {action} {proposal.finding.short_id}: it is {proposal.state}"
        raise refusal("wrong_state", f"{problem}, not {needed}")
    return proposal


def _named(reviewer: str) -> str:
    if name := typed(reviewer, "--reviewer", PHRASE_LENGTH):
        return name
    raise refusal("no_reviewer", "a review must name its reviewer", where="--reviewer")


def _require_novel(chain: Chain, corpus: Corpus, glossary: Glossary) -> None:
    for finding in corpus.findings:
        known = finding.chain
        alike = (known.affirms, known.scope) == (chain.affirms, chain.scope)
        if alike and same_claim(known, chain, glossary):
            raise refusal("duplicate", f'finding {finding.short_id} already says "{known}"')


def _contradictions(chain: Chain, corpus: Corpus, glossary: Glossary) -> list[Fault]:
    return [
        Fault("contradiction", f'finding {f.short_id} says "{f.chain}"', fix=_retire_first(f))
        for f in corpus.findings
        if f.chain.affirms != chain.affirms and same_claim(f.chain, chain, glossary)
    ]


def _retire_first(finding: Finding) -> str:
    return f"If it is wrong, retire it first: aura review retire {finding.short_id}"


def _lost_answers(project: Project, before: Knowledge, after: Knowledge) -> list[Fault]:
    """Each logged question is asked again, without the proposal and with it."""
    texts = dict.fromkeys(logged.turn.text for logged in TURNS.read(project))
    return [
        Fault("answer_lost", f'accepting would lose the grounded answer to "{text[:200]}"')
        for text in texts
        if (old := reply_to(text, before)).grounded and _is_lost(old, reply_to(text, after))
    ]


def _is_lost(old: Reply, new: Reply) -> bool:
    if old.grounding_source == "corpus":
        return not set(old.citations) <= set(new.citations)
    return not new.grounded
