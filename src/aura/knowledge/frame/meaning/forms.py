"""Tests on the form of a clause, by which the reader tells what sort of statement it is."""

from msgspec.structs import replace

from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.themes import (
    is_price,
    names_things,
)
from aura.knowledge.frame.model import Description
from aura.knowledge.frame.words import Word


def is_level_or_margin(about: Description, clause: Clause, theme: Phrase) -> bool:
    """The number of "grew to 14 inches" and of "won by 5 points" is no gain."""
    links = [adjunct.preposition for adjunct in clause.adjuncts if adjunct.phrase is theme]
    is_margin = links == ["by"] and about.act.name != "grow"
    return about.act.is_a("credit", "debit") and (links == ["to"] or is_margin)


def is_raw_material(about: Description, clause: Clause, theme: Phrase) -> bool:
    """The 45 liters of "made cheese from 45 liters" are not what is made."""
    links = {adjunct.preposition for adjunct in clause.adjuncts if adjunct.phrase is theme}
    return about.act.is_a("create") and bool(clause.objects and links & {"from", "with", "out of"})


def is_a_bare_price(about: Description, clause: Clause, theme: Phrase) -> bool:
    """Whoever "sells his at 40 cents" has not thereby earned 40 cents."""
    priced = any(a.phrase is theme and a.preposition == "at" for a in clause.adjuncts)
    return priced and about.act.is_a("earn", "pay") and not about.per


def drop_idle_hedge(clause: Clause, words: list[Word]) -> None:
    """ "At least" adds nothing to what is needed, "at most" to what can be, "again" to a sum."""
    if "hedged" not in clause.marks:
        return
    hedges, act = {word.text for word in words if word.has("hedged")}, act_of(clause)
    if "question" in clause.marks:
        needs = "goal" in clause.marks or act.is_a("need")
        idle = "at least" if needs else "at most" if "able" in clause.marks else ""
    else:
        counted = any(phrase.number for phrase in (clause.subject, *clause.objects) if phrase)
        idle = "again" if counted and act.is_a("arrive", "depart", "debit") else ""
    if hedges == {idle}:
        clause.marks.discard("hedged")


def is_typical(about: Description, clause: Clause, theme: Phrase) -> bool:
    """What "one app" costs on average, or is sold "in a minute", serves as a rate."""
    counts = [
        p for p in (clause.subject, *(a.phrase for a in clause.adjuncts)) if p and p is not theme
    ]
    one = any(phrase.number and phrase.number.value == 1 for phrase in counts)
    return (
        one
        or bool(about.exemplar and about.exemplar.is_a("indefinite"))
        or any(thing.is_a("indefinite") for thing in about.owners)
    )


def may_be_each_ones(about: Description, clause: Clause, theme: Phrase) -> bool:
    """When "all 29 of us took one", each of us did; and so perhaps when "they all took 2"."""
    subject = clause.subject
    if (
        subject is None
        or subject is theme
        or not ((subject.plural or subject.tally) and theme.number)
    ):
        return False
    if (
        about.per
        or about.has("total", "severally", "distributed")
        or about.act.is_a("split", "attribute")
    ):
        return False
    just_one = theme.number.value == 1 and not (theme.head or theme.of or theme.number.unit)
    return bool(subject.pronoun and "all" in subject.marks) or bool(
        just_one and (subject.number or subject.tally)
    )


def is_label(clause: Clause, theme: Phrase) -> bool:
    """The "three" of "added 5 in round three" is no amount."""
    bare = theme.number and not (theme.head or theme.of or theme.number.unit)
    counts = [phrase for phrase in clause.objects if phrase.number]
    named = any(a.phrase.span[1] + 1 == theme.span[0] for a in clause.adjuncts)
    return bool(bare) and named and len(counts) > 1


def has_lost_a_standard(theme: Phrase, words: list[Word]) -> bool:
    """ "As many as red and blue combined" was read with only one of the two."""
    standard = theme.standard
    if standard is None or (standard.subject and standard.subject.members):
        return False
    after = [word for word in words if word.span[0] >= standard.span[1]]
    joined = bool(after) and after[0].text == "and" and not any(w.has("number") for w in after[:4])
    return joined and any(word.has("total") for word in after[:4])


def is_undone(about: Description, theme: Phrase) -> bool:
    """ "Bought 5, which he gave to Bo"."""
    inner = theme.clause
    if not (inner and inner.subject and inner.subject.pronoun and "past" in inner.marks):
        return False
    gone = act_of(inner).is_a("debit") and not inner.marks & {"wish", "goal", "progressive"}
    return gone and about.act.is_a("credit", "hold") and theme.number is not None


def may_be_of_each(about: Description, clause: Clause) -> bool:
    """Whether a size that is said of several things could be that of each, or of them all."""
    act, subject = about.act, clause.subject
    if not (act.is_a("attribute") and about.has("plural")) or about.has(
        "total", "bare", "severally"
    ):
        return False
    if act.is_a("width", "area") or (about.has("gapped") and act.is_a("length")):
        return False
    alive = any(owner.is_a("person", "animal") for owner in about.owners)
    is_load = subject and subject.possessor and act.is_a("weight") and not alive
    listed = subject and (subject.members or "all" in subject.marks)
    if subject and act.is_a("cost") and all("indefinite" in m.marks for m in subject.members):
        listed = "all" in subject.marks  # "a pen and a pad cost $4"
    return not (is_load or act.is_a("cost")) or bool(listed)


def about_member(clause: Clause, things: Phrase, member: Phrase) -> Clause:
    """The clause as said of one of a list. In "a hat and a cap for $9", one price is for all."""
    objects = [member if phrase is things else phrase for phrase in clause.objects]
    subject = member if things is clause.subject else clause.subject
    own = replace(clause, objects=objects, subject=subject)
    prices = [a for a in clause.adjuncts if is_price(a) and "apiece" not in a.phrase.marks]
    if not (things.members and prices) or any(a.preposition == "per" for a in clause.adjuncts):
        return own
    if member is things.members[-1]:
        return replace(own, marks=own.marks | {"list_end"})
    return replace(own, adjuncts=[a for a in clause.adjuncts if a not in prices])


def is_a_rest(clause: Clause) -> bool:
    """To take "a rest" leaves nothing over."""
    return any({"rest", "indefinite"} <= phrase.marks for phrase in clause.objects)


def things_of(clause: Clause) -> Phrase | None:
    """The phrase for the things that a clause with no number is about."""
    if objects := [phrase for phrase in clause.objects if names_things(phrase)]:
        return objects[-1]
    subject, act = clause.subject, act_of(clause)
    if subject is None or (subject.plural and _is_in_groups(clause)):
        return subject
    dealt = clause.quantified or act.is_a("split") or "vague" in subject.marks
    return subject if "passive" in clause.marks and dealt and not act.is_a("order") else None


def _is_in_groups(clause: Clause) -> bool:
    """ "They march in rows of 6"."""
    groups = [a.phrase for a in clause.adjuncts if a.preposition in ("in", "into")]
    sized = any(g.plural and g.of and g.of.number and not g.quantified for g in groups)
    return sized and act_of(clause).is_a("move", "activity", "split")


def is_uncounted(phrase: Phrase) -> bool:
    """Whether a member of a list of amounts could have had a number: "pens", "a flat fee"."""
    return (
        phrase.plural
        or "vague" in phrase.marks
        or bool(phrase.head and phrase.head.has("is:money", "unit"))
    )


def says_what_one_is(clause: Clause) -> bool:
    """ "Bo is the best swimmer" gives Bo no swimmer."""
    subject, verb = clause.subject, clause.verb
    one = subject and not subject.plural and not any(phrase.plural for phrase in clause.objects)
    return bool(one and verb and verb.has("be") and clause.objects) and not clause.quantified
