"""One turn: a text, routed to the records, the solver or the corpus, and its trace. Pure."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from aura.canonical import digest, encode_sorted_ascii
from aura.faults import refusal
from aura.knowledge.kernel.grounding import ground
from aura.knowledge.teaching.answers import Doubt, Reply, answer
from aura.knowledge.teaching.candidates import DiscoveryCandidate, Sink, candidates_of_turn
from aura.knowledge.teaching.chains import Corpus, Stored
from aura.knowledge.teaching.glossary import Glossary, Names, mentions, mounted_packs, words_of
from aura.knowledge.teaching.limits import QUESTION_LENGTH
from aura.knowledge.teaching.questions import Phrase, Question, read_question

NO_ADVICE = (
    "I do not give personal investment advice or forecast prices. I can say what this project has"
    " tested, and what review has accepted."
)

_PAST_OPENING = frozenset({"was", "were", "did"})


class Turn(Stored, frozen=True):
    """`trace_hash` covers the text, the reply, and the digests of the packs and the corpus."""

    trace_hash: str
    text: str
    reply: Reply
    packs: str
    corpus: str


class Knowledge(NamedTuple):
    """All that a turn may draw on. `records` answers what it can of a project's own records."""

    corpus: Corpus
    glossary: Glossary
    records: Callable[[str], Reply | None]
    doubt: Doubt


def knowledge_of(
    corpus: Corpus,
    names: Names | None = None,
    records: Callable[[str], Reply | None] = lambda text: None,
    doubt: Doubt = lambda finding: "",
) -> Knowledge:
    glossary = Glossary(names or Names(), (finding.chain for finding in corpus.findings))
    return Knowledge(corpus, glossary, records, doubt)


def one_line(text: str) -> str:
    """Typed text as it is logged: printable, with single spaces."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def trace_of(text: str, reply: Reply, packs: str, corpus: str) -> str:
    traced = {"input": text, "result": reply, "packs": packs, "corpus": corpus}
    return digest(encode_sorted_ascii(traced))


def checked_question(text: str) -> str:
    QUESTION_LENGTH.check(len(text))
    if not (text := one_line(text)):
        raise refusal("empty_question", "the question is empty")
    return text


def take_turn(text: str, knowledge: Knowledge) -> Turn:
    text = checked_question(text)
    reply = reply_to(text, knowledge)
    packs = digest(encode_sorted_ascii({pack.name: pack.digest for pack in mounted_packs()}))
    corpus = knowledge.corpus.digest
    return Turn(trace_of(text, reply, packs, corpus), text, reply, packs, corpus)


def turn_candidates(
    turn: Turn, knowledge: Knowledge, sink: Sink | None = None
) -> tuple[DiscoveryCandidate, ...]:
    """What the corpus would have needed for this turn."""
    reply, glossary = turn.reply, knowledge.glossary
    subject = reply.subject or ""
    chains = (finding.chain for finding in knowledge.corpus.findings)
    return candidates_of_turn(
        subject=subject,
        intent=reply.intent,
        grounded=reply.grounded,
        subject_in_pack=glossary.subject(subject) is not None,
        has_chain=any(
            chain.intent == reply.intent and glossary.key(chain.subject) == glossary.key(subject)
            for chain in chains
        ),
        boundary_clean=not (reply.refusal or reply.hedge),
        source_turn_trace=turn.trace_hash,
        sink=sink,
    )


def reply_to(text: str, knowledge: Knowledge) -> Reply:
    question = read_question(text, knowledge.glossary)
    subject, is_whole = _subject(question.subject, knowledge.glossary)
    reply = answer(question, knowledge.corpus, knowledge.glossary, knowledge.doubt)
    hedge = reply.hedge or (None if is_whole or reply.grounded else "subject_read_in_part")
    reply = replace(reply, intent=question.intent, subject=subject, hedge=hedge)
    if reply.grounding_source == "corpus":
        return reply
    is_advice = _asks_advice(text, knowledge.glossary)
    if not is_advice and (from_records := knowledge.records(text)):
        return from_records
    if not reply.grounded and _is_word_problem(text, question, knowledge.glossary):
        solved = _solved(text)
        if solved.grounded or not (is_advice and mentions(words_of(text), "first_person")):
            return solved
    if is_advice and not reply.grounded:
        return Reply(NO_ADVICE, "none", "advice", refusal="investment_advice")
    return reply


def _subject(phrase: Phrase | None, glossary: Glossary) -> tuple[str | None, bool]:
    """The subject, and whether it is the whole of its phrase: "slippage at night" is not."""
    if phrase is None:
        return None, True
    if whole := glossary.subject(phrase.text):
        return whole, True
    if len(phrase.parts) > 1 and (terms := glossary.terms_in(phrase.text)):
        return terms[0].name.lower(), False
    return phrase.text.lower(), True


def _asks_advice(text: str, glossary: Glossary) -> bool:
    """What to do with one's money, or what a price will do."""
    words, kinds = words_of(text), {term.kind for term in glossary.terms_in(text)}
    is_dealing = mentions(words, "dealing") or bool(kinds - {"concept"})
    is_forecast = mentions(words, "future") and mentions(words, "price_move")
    is_of_the_past = mentions(words, "trial") or _PAST_OPENING.intersection(words[:2])
    return (
        mentions(words, "advice")
        or (words[:1] == ("is",) and words[-1] in ("buy", "sell"))
        or (mentions(words, "deliberation") and is_dealing and not is_of_the_past)
        or (is_forecast and "concept" not in kinds)
    )


def _is_word_problem(text: str, question: Question, glossary: Glossary) -> bool:
    parts = glossary.tag(text)
    asks_amount = any(part.role == "amount" for part in parts)
    on_research = any(part.role == "term" and part.kind != "phrase" for part in parts)
    if question.edge is not None or (question.intent == "cause" and on_research):
        return False
    numbers = [fact for fact in ground(text) if not _is_in_a_name(text, fact.span[0])]
    if on_research:
        return len(numbers) >= (1 if asks_amount else 2)
    return asks_amount or bool(numbers)


def _is_in_a_name(text: str, start: int) -> bool:
    return start > 0 and text[start - 1].isalpha()


def _solved(text: str) -> Reply:
    from aura.knowledge.solve.solver import solve

    solution = solve(text)
    if solution.status == "refused":
        reason = f"The solver refuses this problem: {solution.reason}"
        return Reply(reason, "none", "word_problem", refusal="solver", gaps=solution.gaps)
    amount = " ".join(filter(None, (solution.answer, solution.unit)))
    return Reply("\n".join([amount, *(f"  {s}" for s in solution.steps)]), "solver", "word_problem")
