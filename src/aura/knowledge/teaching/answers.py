"""Answers from reviewed chains and the packs' definitions, or the plain lack of one."""

from collections.abc import Callable, Sequence
from typing import Literal

from aura.knowledge.frame.gaps import Gap
from aura.knowledge.teaching.chains import Corpus, Finding, Stored
from aura.knowledge.teaching.glossary import Glossary, pack_entries
from aura.knowledge.teaching.matching import speaks_to
from aura.knowledge.teaching.questions import Phrase, Question

Source = Literal["corpus", "pack", "record", "solver", "none"]
Doubt = Callable[[Finding], str]
"""What has since put a finding in doubt, as a sentence; "" if nothing has."""

INSUFFICIENT = "I have insufficient grounding to answer that"

_DEFINED_KINDS = ("concept", "unit", "month", "weekday", "fraction_word")


class Reply(Stored, frozen=True):
    """The result of a turn.

    `refusal` names why the turn declined. `hedge` names why its answer or its reading is less than
    sure. `gaps` are the solver's.
    """

    answer: str
    grounding_source: Source
    intent: str | None = None
    subject: str | None = None
    citations: tuple[str, ...] = ()
    refusal: str | None = None
    hedge: str | None = None
    gaps: tuple[Gap, ...] = ()

    @property
    def grounded(self) -> bool:
        return self.grounding_source != "none"


def ungrounded(reason: str, hedge: str | None = None) -> Reply:
    return Reply(f"{INSUFFICIENT}: {reason}", "none", hedge=hedge)


def answer(question: Question, corpus: Corpus, glossary: Glossary, doubt: Doubt) -> Reply:
    """The reply to a question that has been read."""
    if question.intent is None:
        return ungrounded(
            "I cannot read it as one question about a cause, a claim, a definition, a comparison"
            " or this project's records."
        )
    if question.intent == "definition" and question.subject is not None:
        return _definition(question, question.subject, corpus, glossary, doubt)
    found = [f for f in corpus.findings if speaks_to(f.chain, question, glossary)]
    if question.intent == "comparison":
        return _cited(found, doubt) if found else _side_by_side(question)
    if question.intent == "verification" and question.other is not None:
        return _verification(question, found, doubt)
    agreeing = [finding for finding in found if finding.chain.affirms != question.denied]
    if question.other is not None:  # a "why" about a whole claim needs its explanation
        agreeing = [finding for finding in agreeing if finding.note]
    return _cited(agreeing, doubt) if agreeing else _lacking(question)


def _verification(question: Question, found: Sequence[Finding], doubt: Doubt) -> Reply:
    verdicts = {finding.chain.affirms for finding in found}
    if not found:
        return _lacking(question)
    if question.denied and verdicts == {True}:
        opposite = "\n".join(map(_sentence, found))
        return ungrounded(f"no reviewed chain denies it. The corpus affirms it:\n{opposite}")
    edge = question.edge if any(finding.chain.scope for finding in found) else None
    if len(verdicts) > 1 or (edge and not edge.instrument):
        return _cited(found, doubt, "As far as it has been reviewed:\n")
    word = "That is so" if question.denied else "Yes" if verdicts == {True} else "No"
    extent = ", on the bars reviewed" if edge and not edge.period else ""
    return _cited(found, doubt, f"{word}{extent}. ")


def _cited(findings: Sequence[Finding], doubt: Doubt, opening: str = "") -> Reply:
    doubts = [doubt(finding) for finding in findings]
    lines = [f"{_sentence(f)} {d}".rstrip() for f, d in zip(findings, doubts, strict=True)]
    return Reply(
        opening + "\n".join(lines),
        "corpus",
        citations=tuple(f"{finding.corpus}:{finding.id}" for finding in findings),
        hedge="contested" if any(doubts) else None,
    )


def _sentence(finding: Finding) -> str:
    chain = finding.chain
    is_name = chain.scope is not None or not chain.subject.split()[0].replace("-", "").isalpha()
    claim = str(chain) if is_name else str(chain)[0].upper() + str(chain)[1:]
    return " ".join(filter(None, (f"{claim}.", finding.note, finding.citation)))


def _lacking(question: Question) -> Reply:
    subject = question.subject.text if question.subject else "any strategy"
    if question.subject and len(question.subject.parts) > 1:
        return ungrounded(f'no reviewed chain is about "{subject}".')
    if not question.link:
        return ungrounded(f"no reviewed chain says that of {subject}.")
    if question.other is not None:
        claim = f"{subject} {question.connective} {question.other.text}"
        wanted = "explains" if question.intent == "cause" else "affirms or denies"
        return ungrounded(f'no reviewed chain {wanted} "{claim}".')
    if question.edge is not None:
        return ungrounded("no reviewed finding about an edge fits it.")
    wanted = "denies" if question.denied else "completes"
    return ungrounded(f'no reviewed chain {wanted} "{subject} {question.connective} ...".')


def _definition(
    question: Question, subject: Phrase, corpus: Corpus, glossary: Glossary, doubt: Doubt
) -> Reply:
    if question.denied:
        return ungrounded(f"nothing reviewed says what {subject.text} is not.")
    found = []
    for finding in corpus.findings:
        chain = finding.chain
        ends = [chain.subject, chain.object, chain.scope.instrument if chain.scope else ""]
        if question.about:
            wanted = subject.key in map(glossary.key, ends)
        else:
            wanted = chain.intent == "definition" and glossary.key(chain.subject) == subject.key
        if wanted:
            found.append(finding)
    if found:
        return _cited(found, doubt)
    return _glossed(subject) or ungrounded(f'no pack or reviewed chain defines "{subject.text}".')


def _glossed(subject: Phrase) -> Reply | None:
    if any(part.kind in ("strategy", "instrument") for part in subject.parts):
        return None
    senses = pack_entries(subject.text)
    defined = [(pack, e) for pack, e in senses if e.id.partition(":")[0] in _DEFINED_KINDS]
    # The gloss of any other word says how the grammar takes it, unless it says what kind it is.
    defined = defined or [(p, e) for p, e in senses if e.category == "ontology_minimal"]
    if not defined:
        return None
    lines = [
        f"{entry.lemma}: {pack.lookup_gloss(entry.id)}"
        f" [pack {pack.name}; {entry.id}; {pack.manifest.authorship}]"
        for pack, entry in defined
    ]
    return Reply(
        "\n".join(lines),
        "pack",
        citations=tuple(f"{pack.name}:{entry.id}" for pack, entry in defined),
        hedge="several_senses" if len(defined) > 1 else None,
    )


def _side_by_side(question: Question) -> Reply:
    assert question.subject is not None and question.other is not None
    one, other = _glossed(question.subject), _glossed(question.other)
    if one is None or other is None:
        pair = f"{question.subject.text} with {question.other.text}"
        return ungrounded(f"no reviewed chain compares {pair}.")
    if one.citations == other.citations:
        return Reply(f"Both name one thing.\n{one.answer}", "pack", citations=one.citations)
    return Reply(
        f"No reviewed chain compares them. Their definitions:\n{one.answer}\n{other.answer}",
        "pack",
        citations=one.citations + other.citations,
        hedge="definitions_only",
    )
