"""A subordinate clause with an amount, put as a statement of its own with what it leaves unsaid."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked, unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.model import HAVE
from aura.knowledge.frame.words import common_word

_TIME_AND_MOOD = frozenset({"past", "present", "future", "goal", "wish", "able"})
_REALISED = ("", "while", "when", "by", "up", "after")


def recalled(phrase: Phrase) -> Phrase:
    """The same things again, with no count: "the boys" for "4 boys", and "they" for "4"."""
    if not phrase.quantified and "indefinite" not in phrase.marks:
        return phrase
    if phrase.head is None or phrase.head.unit:
        return Phrase(phrase.span, pronoun=common_word("them", phrase.span))
    inner = phrase.of if phrase.of and not phrase.of.quantified else None
    return Phrase(
        phrase.span, head=phrase.head, modifiers=phrase.modifiers, of=inner, marks={"definite"}
    )


def as_statement(tail: Clause, main: Clause, theme: Phrase | None) -> Clause:
    """What "to put in jars of 6", "putting 6 in each" or "that he sells for $2 each" asserts."""
    if (tail.marks | main.marks) & {"negated", "hedged"}:
        raise unattached(tail)
    told = replace(tail, link="", marks=tail.marks - {"fronted"})
    if tail.link in ("relative", "described"):
        return told if tail.link == "described" else about_antecedent(told, theme)
    if act_of(tail) == HAVE != act_of(main):
        raise unattached(tail)
    told.marks |= main.marks & _TIME_AND_MOOD | {"shared"}
    if "passive" in tail.marks:
        return about_antecedent(told, theme)
    told.subject = _doer(tail, main)
    if told.subject is None and theme and act_of(tail).is_a("move"):
        told.subject = recalled(theme)  # "there are 20 sheep to go into pens of 5"
    if tail.link == "to":
        errand = act_of(main).is_a("move", "arrive", "stop")
        if not errand:
            mood = "goal" if act_of(main).is_a("order") else "wish"
            told.marks = told.marks - {"past"} | {mood}
            told.marks |= {"unrealised"} if tail.objects else set()
        if (
            theme
            and not tail.objects
            and act_of(tail).is_a("put", "split", "give", "sell", "plant")
        ):
            told.objects = [recalled(theme)]
    elif not _is_realised(tail, main, theme):
        raise unattached(tail)
    told.marks |= {"sequel"} if tail.link == "before" else set()
    return told


def unattached(tail: Clause) -> Blocked:
    """The refusal for a subordinate clause that can be neither attached nor told apart."""
    return unsupported("amount_in_tail", "an amount in a subordinate clause", tail.span)


def about_antecedent(clause: Clause, antecedent: Phrase | None) -> Clause:
    """The things that a clause describes are its subject or, if it has one, its object."""
    if antecedent is None or (clause.subject and clause.objects):
        raise unattached(clause)
    things, told = replace(recalled(antecedent), clause=None), replace(clause, link="described")
    if clause.subject:
        return replace(told, objects=[things])
    if things.plural and not things.marks and act_of(clause) == HAVE:  # "vans that seat 9"
        told.objects = [replace(held, marks=held.marks - {"apiece"}) for held in told.objects]
        things = replace(things, marks={"each"})
    return replace(told, subject=things)


def _is_realised(tail: Clause, main: Clause, theme: Phrase | None) -> bool:
    """What one "avoided losing" is not lost, nor is it bought if one "left before buying" it."""
    if tail.link == "before":
        return bool(theme and theme.number)
    governed = not (tail.link or main.objects or "fronted" in tail.marks or theme)
    if governed and not act_of(main).is_a("move", "arrive", "depart", "hold", "work", "aspect"):
        return False
    return tail.link in _REALISED


def _doer(tail: Clause, main: Clause) -> Phrase | None:
    """Whoever is asked to do a thing does it. In "saw Bo carrying 3", either of two may."""
    others = [phrase for phrase in main.objects if _is_alive(phrase)]
    if others and "fronted" not in tail.marks:
        if tail.link != "to" or not act_of(main).is_a("order", "ask", "help"):
            raise unattached(tail)
        return recalled(others[0])
    return main.subject and recalled(main.subject)


def _is_alive(phrase: Phrase) -> bool:
    if phrase.pronoun:
        return phrase.pronoun.feature("gender") in ("male", "female", "speaker")
    heads = [member.head for member in phrase.members or [phrase]]
    return any(head and head.has("name", "is:person", "is:animal") for head in heads)
