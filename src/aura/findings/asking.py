"""A whole turn in a project: answered, logged, and open to replay."""

import msgspec

from aura.findings.records import Records
from aura.findings.vault import Vault
from aura.knowledge.teaching.answers import Reply, Source
from aura.knowledge.teaching.chains import Corpus
from aura.knowledge.teaching.glossary import Names
from aura.knowledge.teaching.journal import TURNS, LoggedTurn, Moment, ProjectSink, find_turn
from aura.knowledge.teaching.review_log import read_reviews
from aura.knowledge.teaching.turns import (
    Knowledge,
    checked_question,
    knowledge_of,
    take_turn,
    turn_candidates,
)
from aura.market.catalog import instrument_names
from aura.project import Project
from aura.registry.blueprints import BLUEPRINTS


class Asked(msgspec.Struct, frozen=True):
    """A turn, as programs get it. Each of `candidates` is a candidate's line, as an object."""

    answer: str
    grounding_source: Source
    trace_hash: str
    candidates: tuple[dict[str, object], ...]
    intent: str | None
    subject: str | None
    citations: tuple[str, ...]
    refusal: str | None
    hedge: str | None


class Replayed(msgspec.Struct, frozen=True):
    """`differences` names what came out otherwise: the reply, the packs or the corpus."""

    trace_hash: str
    text: str
    same: bool
    differences: tuple[str, ...]
    logged: Reply
    replayed: Reply


def ask(project: Project | None, text: str) -> Asked:
    """Answer a text. In a project, log the turn and its candidates. The corpus is not touched."""
    text, reviews = checked_question(text), read_reviews(project)
    if project is None:
        knowledge = knowledge_of(reviews.corpus)
        turn, sink = take_turn(text, knowledge), None
    else:
        vault, names = Vault(project, reviews.falsified), project_names(project).within(text)
        records = Records(vault, names)
        knowledge = knowledge_of(reviews.corpus, names, records, vault.doubt)
        turn, sink = take_turn(text, knowledge), ProjectSink(project)
        moment = Moment(len(reviews.events), len(vault.events), records.runs_read, *names)
        TURNS.append(project, LoggedTurn(1, turn, moment))
    candidates, reply = turn_candidates(turn, knowledge, sink), turn.reply
    return Asked(
        answer=reply.answer,
        grounding_source=reply.grounding_source,
        trace_hash=turn.trace_hash,
        candidates=tuple(candidate.as_dict() for candidate in candidates),
        intent=reply.intent,
        subject=reply.subject,
        citations=reply.citations,
        refusal=reply.refusal,
        hedge=reply.hedge,
    )


def replay(project: Project, argument: str) -> Replayed:
    """Take a logged turn again, with the corpus and the records as they then were."""
    logged = find_turn(project, argument)
    then, moment = logged.turn, logged.moment
    reviews = read_reviews(project, moment.reviews)
    vault = Vault(project, reviews.falsified, moment.vault)
    names = Names(moment.strategies, moment.instruments)
    records = Records(vault, names, moment.runs)
    now = take_turn(then.text, knowledge_of(reviews.corpus, names, records, vault.doubt))
    parts = ("reply", "packs", "corpus")
    differences = tuple(name for name in parts if getattr(then, name) != getattr(now, name))
    same = now.trace_hash == then.trace_hash
    return Replayed(then.trace_hash, then.text, same, differences, then.reply, now.reply)


def project_names(project: Project) -> Names:
    strategies = sorted(filter(None, BLUEPRINTS.names(project)))
    return Names(tuple(strategies), tuple(instrument_names(project)))


def project_knowledge(project: Project, corpus: Corpus) -> Knowledge:
    """A corpus with the project's names as subjects, and without its records."""
    return knowledge_of(corpus, project_names(project))
