"""Which chains speak to a question, or to one another."""

from typing import NamedTuple

from aura.knowledge.teaching.chains import Chain
from aura.knowledge.teaching.glossary import Glossary, connectives, kin_of, words_of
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
    if one.scope or other.scope:
        return same_edge(one, other)
    return triple_of(one, glossary) == triple_of(other, glossary)


def same_edge(one: Chain, other: Chain) -> bool:
    """Whether a campaign's claim and another are of one strategy, under any name, on the same bars.

    A chain in words alone is taken to hold for all time, on the instrument that it names.
    """
    if one.scope and other.scope:
        return one.strategy == other.strategy and one.scope.same_bars(other.scope)
    scope, in_words = (one.scope, other) if one.scope else (other.scope, one)
    if scope is None or one.subject != other.subject or not in_words.says_edge:
        return False
    place = words_of(in_words.object)[1:]
    return place == ("on", *words_of(scope.instrument)) or not (place or in_words.affirms)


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
