"""Holdings that a clause tells in passing: what one sets out with, ends with, or would have."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.grammar.verbs import MOODS
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.themes import is_money
from aura.knowledge.frame.model import HAVE
from aura.knowledge.frame.words import common_word

_STAGES = {
    **dict.fromkeys(("start", "begin", "open"), "initial"),
    **dict.fromkeys(("end", "finish", "close"), "final"),
}


def with_means_first(clause: Clause) -> Iterator[Clause]:
    """ "With $20, she bought ..." and "having 20 pens, he ..." first say what was in hand."""
    if clause.subject is None or clause.subject.quantified or clause.marks & MOODS:
        return
    for adjunct in clause.adjuncts:
        if adjunct.fronted and adjunct.preposition == "with" and _is_own_money(adjunct.phrase):
            yield _holding(clause, adjunct.phrase, "initial")
            yield replace(clause, adjuncts=[a for a in clause.adjuncts if a is not adjunct])
            return
    for tail in (t for t in clause.tails if "fronted" in t.marks and not t.link and t.objects):
        means, act = tail.objects[-1], act_of(tail)
        if (act == HAVE and means.number) or (act.is_a("use") and _is_own_money(means)):
            yield _holding(clause, means, "initial")
            yield replace(clause, tails=[other for other in clause.tails if other is not tail])
            return


def with_contents_first(clause: Clause) -> Iterator[Clause]:
    """ "Poured some into a tank with 6 gallons in it" first says what the tank has."""
    for place, held in pairwise(clause.adjuncts):
        vessel, amount = place.phrase, held.phrase
        is_held = held.preposition == "with" and amount.number and not amount.comparative
        inside = [a for a in clause.adjuncts if a.preposition == "in" and a.phrase.pronoun]
        if is_held and inside and vessel.head and not (vessel.plural or vessel.quantified):
            yield _holding(replace(clause, subject=vessel), amount, "initial")
            others = [a for a in clause.adjuncts if a is not held and a not in inside]
            yield replace(clause, adjuncts=others)
            return


def with_stage_as_holding(clause: Clause) -> Iterator[Clause]:
    """ "Began the day with 20" and "came home with $6" say what was held, and when."""
    held = [a.phrase for a in clause.adjuncts if a.preposition == "with" and a.phrase.number]
    verb, subject = clause.verb, clause.subject
    if not (verb and subject and len(held) == 1) or subject.quantified or held[0].comparative:
        return
    others = [p for p in clause.phrases() if p.quantified and p not in held[0].walk()]
    if others or clause.marks & MOODS - {"initial", "final"} or clause.tails:
        return
    ways = {*clause.particles, *(p.head.lemma for p in clause.objects if p.head)}
    is_vehicle = bool(subject.head and subject.head.has("is:vehicle"))
    if verb.verb in _STAGES and all(map(_is_span, clause.objects)):
        if clause.objects or verb.verb not in ("start", "begin", "end"):
            yield _holding(clause, held[0], _STAGES[verb.verb])
    elif verb.verb in ("leave", "depart") and (is_money(held[0]) or is_vehicle):
        yield _holding(clause, held[0], "sequel")
    elif verb.verb in ("go", "come", "return") and ways & {"home", "back"}:
        yield _holding(clause, held[0], "final")


def with_lack_as_gain(clause: Clause) -> Iterator[Clause]:
    """ "Needs 4 more to have 15" and "if she had 4 more" are "if she gets 4 more, ..."."""
    more = clause.objects[0] if len(clause.objects) == 1 else None
    if not (more and more.number and more.direction > 0) or more.standard or more.scale:
        return
    gets = replace(clause, verb=common_word("gets", clause.span), tails=[], marks={"future"})
    if "supposed" in clause.marks and act_of(clause) == HAVE:
        yield gets
    elif act_of(clause).is_a("need") and len(clause.tails) == 1:
        (aim,) = clause.tails
        if act_of(aim) == HAVE and len(aim.objects) == 1 and aim.objects[0].number:
            yield gets
            yield _holding(clause, aim.objects[0], "future")


def _holding(clause: Clause, amount: Phrase, stage: str) -> Clause:
    held = replace(amount, possessor=None, marks=amount.marks - {"definite", "left"})
    marks = clause.marks & {"past", "present"} | {stage}
    has = common_word("has", amount.span)
    return Clause(amount.span, clause.link, clause.subject, has, objects=[held], marks=marks)


def _is_own_money(phrase: Phrase) -> bool:
    return is_money(phrase) and not phrase.comparative and phrase.clause is None


def _is_span(phrase: Phrase) -> bool:
    """The day, the game or "it", which is begun or ended."""
    timed = (
        phrase.head is None or phrase.head.has("is:period") or phrase.head.lemma in ("game", "trip")
    )
    return timed and not (phrase.quantified or phrase.plural)
