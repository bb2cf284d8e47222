"""Clauses that parse like a plain statement of an amount, and do not assert one."""

from aura.knowledge.frame.gaps import hazard, unsupported, untold
from aura.knowledge.frame.grammar.oddities import has_word_missing
from aura.knowledge.frame.grammar.syntax import Clause

_STRANDED = frozenset({"with", "for", "from", "at", "into"})
_STANDING_IN = frozenset({"negated", "left", "able"})
_REPEATABLE = ("name", "pronoun", "is:person", "is:period")
_NON_FACTIVE = ("common_verb", "unknown", "opine", "change")


def check_asserts(clause: Clause) -> None:
    """Refuse a clause whose amount is denied, or may be somebody else's too."""
    if has_word_missing(clause):
        raise unsupported("clause", "a word seems to be missing", clause.span)
    _check_complete(clause)
    _check_denial(clause)
    _check_one_kind(clause)
    _check_plain_price(clause)
    _check_exact(clause)
    _check_each_of_all(clause)
    _check_likeness(clause)
    _check_all_together(clause)
    _check_one_price(clause)
    _doubt_complement(clause)


def _check_complete(clause: Clause) -> None:
    """ "Her sister had.", "he ended with.", "it costs tickets" and "got 20 Al" lack something."""
    verb, things = clause.verb, clause.objects[-1] if clause.objects else None
    if verb is None or clause.marks & {"question", "passive"}:
        return
    if things and things.head:
        is_price = (
            "cost" in verb.classes and things.plural and not (things.quantified or things.marks)
        )
        lacks = is_price or bool(things.number and "given_name" in things.head.classes)
    else:
        is_bare = not (things or clause.adjuncts or clause.tails or clause.states)
        lacks = is_bare and verb.has("hold", "cost", "weigh") and not clause.marks & _STANDING_IN
    if lacks or not _STRANDED.isdisjoint(clause.particles):
        raise untold(clause.span)


def _check_denial(clause: Clause) -> None:
    """ "Nobody took 5", "how many did nobody eat?" and "how many have no lid?"."""
    asks = "question" in clause.marks
    counts = any(phrase.number and phrase.number.value != 1 for phrase in clause.objects)
    for phrase in filter(None, (clause.subject, *clause.objects)):
        if "none" in phrase.marks and (asks or counts):
            raise unsupported("negation", "a denied amount", phrase.span)


def _check_likeness(clause: Clause) -> None:
    """ "Like Al, Bo has 3" gives Al 3 too."""
    for adjunct in clause.adjuncts if clause.quantified else ():
        word = adjunct.phrase.head or adjunct.phrase.pronoun
        if adjunct.preposition == "like" and word and word.has(*_REPEATABLE):
            raise unsupported("each", "this may repeat the amount", adjunct.phrase.span)


def _check_all_together(clause: Clause) -> None:
    """ "All 9 of us took 2" may mean 2 each, or 2 in all."""
    subject, verb = clause.subject, clause.verb
    if not (subject and "all" in subject.marks and verb and verb.has("credit", "debit")):
        return
    settled = clause.marks & {"total", "each", "apiece", "question"}
    for phrase in clause.objects if subject.pronoun and not settled else ():
        if phrase.number and not phrase.marks & {"total", "apiece", "definite", "all"}:
            raise hazard("each_or_together", "this may hold for each or for all", clause.span)


def _check_one_kind(clause: Clause) -> None:
    """ "As many figs as Bo has plums" is not as many as Bo's figs."""
    for phrase in clause.phrases():
        for other in phrase.standard.objects if phrase.standard and phrase.head else ():
            is_thing = other.head and other.plural and not (other.marks or other.possessor)
            if is_thing and other.head and phrase.head and other.head.lemma != phrase.head.lemma:
                raise unsupported("comparison", "a standard of another kind", other.span)


def _check_each_of_all(clause: Clause) -> None:
    """ "Each pen sold earns $2" is no rate for the pens that are not sold."""
    subject = clause.subject
    inner = subject.clause if subject and "each" in subject.marks else None
    narrows = inner and (inner.marks == {"passive"} or not (inner.subject or inner.quantified))
    if inner and narrows and clause.quantified:
        raise unsupported("each", "this holds for only some of them", inner.span)


def _check_plain_price(clause: Clause) -> None:
    """ "$2 more each" is no price, but a margin over one that it does not name."""
    for phrase in clause.phrases():
        is_measure = (phrase.number and phrase.number.unit) or (phrase.head and phrase.head.unit)
        if is_measure and phrase.direction > 0 and "apiece" in phrase.marks and not phrase.standard:
            raise hazard("unbound_base_quantity", "this may add or compare", phrase.span)


def _check_exact(clause: Clause) -> None:
    """ "30 odd plums" are a few more than 30."""
    for phrase in clause.phrases():
        value = phrase.number.value if phrase.number else None
        if value and value % 10 == 0 and [word.text for word in phrase.modifiers[:1]] == ["odd"]:
            raise hazard("inexact_amount", "this is a bound or an estimate", phrase.span)


def _check_one_price(clause: Clause) -> None:
    """ "A kite for $9 a mug for $3" is a list that lacks its comma."""
    amounts = [a.phrase.number for a in clause.adjuncts if a.preposition == "for"]
    if sum(bool(number and number.unit) for number in amounts) > 1:
        raise unsupported("price", "two prices in one clause", clause.span)


def _doubt_complement(clause: Clause) -> None:
    """Whoever "considered selling 5" or "avoided losing 5" may have done neither."""
    verb = clause.verb
    for tail in clause.tails:
        follows = verb and tail.span > verb.span and tail.quantified
        if follows and tail.link in ("to", "against") and tail.verb and "ing" in tail.verb.classes:
            tail.marks.add("hedged")  # "came close to losing 5"
    if verb is None or clause.objects or not (verb.has(*_NON_FACTIVE) or verb.verb == "stop"):
        return
    for tail in clause.tails:
        if tail.link in ("", "of", "about") and tail.span[0] == verb.span[1] + 1:
            tail.marks.add("hedged")
