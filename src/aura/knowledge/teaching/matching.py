"""Which chains speak to a question, or to one another."""

from typing import NamedTuple

from aura.knowledge.teaching.chains import Chain
from aura.knowledge.teaching.glossary import Glossary, connectives, kin_of
from aura.knowledge.teaching.questions import DIFFERS, Question


class Triple(NamedTuple):
    """A claim with its direction made plain: "Y is caused by X" is (X, causes, Y)."""

    doer: str
    link: str
    done_to: str


def triple_of(chain: Chain, glossary: Glossary) -> Triple:
    link, turned = connectives().get(chain.connective, (chain.connective, False))
    return _triple(glossary.key(chain.subject), link, glossary.key(chain.object), turned)


def same_claim(one: Chain, other: Chain, glossary: Glossary) -> bool:
    """Whether two chains affirm or deny the same thing."""
    if one.scope and other.scope:
        return same_edge(one, other)
    return one.scope == other.scope and triple_of(one, glossary) == triple_of(other, glossary)


def same_edge(one: Chain, other: Chain) -> bool:
    """Whether two campaigns' claims are of one strategy, under any name, on the same bars."""
    if one.scope is None or other.scope is None:
        return False
    return one.strategy == other.strategy and one.scope.same_bars(other.scope)


def speaks_to(chain: Chain, question: Question, glossary: Glossary) -> bool:
    """Whether a chain affirms or denies just what is asked."""
    if chain.scope is not None:
        return question.edge is not None and question.edge.admits(chain)
    if question.subject is None or not question.link:
        return False
    known, subject = triple_of(chain, glossary), question.subject.key
    if question.other is not None:
        return known == _triple(subject, question.link, question.other.key, question.turned)
    end = known.done_to if question.turned else known.doer
    return question.edge is None and end == subject and known.link in kin_of(question.link)


def _triple(subject: str, link: str, other: str, turned: bool) -> Triple:
    if turned or (link == DIFFERS and other < subject):
        return Triple(other, link, subject)
    return Triple(subject, link, other)
