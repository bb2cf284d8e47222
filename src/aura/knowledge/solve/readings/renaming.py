"""Gives the story's people, things, deeds and rates the names by which its question knows them."""

from msgspec.structs import replace

from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.model import HAVE, Quantity, Thing
from aura.knowledge.frame.paraphrases import are_namesakes, is_listed, same_deed
from aura.knowledge.solve.context import is_told
from aura.knowledge.solve.matching import (
    Fit,
    among,
    details,
    tells_same_deed,
    thing_fit,
)
from aura.knowledge.solve.work import Work

SEXES = ("male", "female")


def rename(work: Work) -> None:
    _name_the_pronoun(work)
    _drop_announcement(work)
    _rename_things(work)
    _name_the_list(work)
    _sorts_share_the_deed(work)
    _unify_deeds(work)
    _widen_rates(work)
    _drop_common_period(work)


def _name_the_pronoun(work: Work) -> None:
    """A story about "she" alone is about the one person whom its question names."""
    people = {thing for thing, _ in work.frame.actors if not _is_counted(work, thing)}
    unnamed = {thing for thing in people if thing.head in SEXES}
    if len(people) == 2 and len(unnamed) == 1:
        (pronoun,), (person,) = unnamed, people - unnamed
        may_be = person.is_a(pronoun.head) or not person.is_a(*SEXES, "kin")
        if may_be and person in work.target.about.owners and not work.target.about.has("plural"):
            for quantity in work.frame.quantities:
                if quantity.about.owners == unnamed:
                    quantity.about = replace(quantity.about, owners=frozenset({person}))


def _is_counted(work: Work, thing: Thing) -> bool:
    named = (t for q in work.frame.quantities for t in (q.about.kind, *q.about.per))
    return thing.head not in SEXES and not thing.is_a("name") and thing in named


def _drop_announcement(work: Work) -> None:
    """ "She bought some toys" only opens the list of them, if their total cost is asked for."""
    about, first = work.target.about, work.facts[0]
    opens = first.about.has("some") and first.about.act.is_a("buy")
    opens &= all(fact.sentence > first.sentence for fact in work.facts[1:])
    listed = not any(fact.about.has("sequel", "extra") for fact in work.facts[1:2])
    if (
        opens
        and listed
        and about.has("total")
        and among(about.tagged("place", "for"), first.about.kind)
    ):
        work.facts.remove(first)


def _sorts_share_the_deed(work: Work) -> None:
    """If 9 of the pies that Bo sold "were plum", then he sold 9 plum pies."""
    facts, about = counted_facts(work), work.target.about
    if len(facts) < 2 or about.act == HAVE or not tells_same_deed(about, facts[0].about):
        return
    whole, parts = facts[0].about, facts[1:]
    if all(p.about.act == HAVE and p.about.has("part") and not p.about.owners for p in parts):
        for part in parts:
            tags = part.about.tags | whole.tags
            part.about = replace(part.about, act=whole.act, owners=whole.owners, tags=tags)


def _name_the_list(work: Work) -> None:
    """Whatever one who "was buying prizes" is next said to buy, in one list, is a prize."""
    wanted, facts = work.target.about.kind, counted_facts(work)
    kinds = {fact.about.kind for fact in facts}
    lists = {(fact.sentence, fact.about.act, fact.about.owners, fact.about.per) for fact in facts}
    if len(kinds) < 2 or len(lists) > 1 or not is_listed(wanted.head, "purpose"):
        return
    headings = (
        q.about for q in work.frame.quantities if q.about.has("vague") and q.order < facts[0].order
    )
    led_up = any(
        h.kind.head == wanted.head and tells_same_deed(h, facts[0].about) for h in headings
    )
    if led_up and not any(k.measured or k.is_a("person") or thing_fit(wanted, k) for k in kinds):
        for kind in kinds:
            _rename(work, kind, wanted)


def _unify_deeds(work: Work) -> None:
    """What one "picked up" and another "collected" was all gathered, if the total is asked for."""
    about = work.target.about
    facts = [fact for fact in counted_facts(work) if thing_fit(about.kind, fact.about.kind)]
    general = about.act.name in ("collect", "get", "make", "give", "put")
    general &= not any(
        fact.about.has("part", "elliptical") and fact.about.has("part", "sequel") for fact in facts
    )
    if (
        general
        and about.has("total")
        and all(same_deed(about.act.name, f.about.act.name) for f in facts)
    ):
        for fact in facts:
            fact.about = replace(fact.about, act=about.act)


def _widen_rates(work: Work) -> None:
    """A rate may name the story's only things more narrowly."""
    facts = counted_facts(work)
    rates = [fact for fact in facts if fact.about.per]
    if len(rates) == 1:
        about = rates[0].about
        alike = [
            f.about.kind for f in facts if f not in rates and f.about.kind.head == about.kind.head
        ]
        nouns = {
            name
            for kind in alike
            for name in kind.modifiers
            if "adjective" not in meaning_of(name).classes
        }
        if (
            alike
            and not nouns
            and all("adjective" not in meaning_of(n).classes for n in about.kind.modifiers)
        ):
            rates[0].about = replace(about, kind=replace(about.kind, modifiers=frozenset()))
    work.rates = None


def _drop_common_period(work: Work) -> None:
    """If every amount is "a night", so is the one that a question in the present asks for."""
    about = work.target.about
    amounts = [q for q in work.frame.quantities if q.role in ("fact", "reference")]
    periods = {quantity.about.per for quantity in amounts if not quantity.about.has("standard")}
    related = any(relation.kind == "comparison" for relation in work.frame.relations)
    habitual = about.has("present") and not about.has("past", "future") and not about.tags
    summed = len(amounts) > 1 and about.has("total") and about.has("present")
    summed &= not (about.has("past", "future") or about.tagged("when"))
    if (summed or (related and habitual)) and not about.per and len(periods) == 1:
        (per,) = periods
        if [thing.head for thing in per] == ["time"] and not any(
            q.about.has("scope") for q in amounts
        ):
            work.target.about = replace(about, per=per)


def counted_facts(work: Work) -> list[Quantity]:
    return [q for q in work.facts if not q.about.has("single", "vague")]


def _rename_things(work: Work) -> None:
    """The asked things, and those that a rate is for, may go by another name in the story."""
    about = work.target.about
    kinds = [fact.about.kind for fact in counted_facts(work)]
    rated = [thing for fact in work.facts for thing in fact.about.per]
    for wanted in dict.fromkeys((about.kind, *about.per, *rated)):
        others = [
            kind
            for kind in (*kinds, *(rated if wanted == about.kind else ()))
            if _may_be_called(work, kind, wanted)
        ]
        ages = {kind.is_a("child") for kind in others}
        if len(ages) > 1 and wanted.head in ("player", "contestant", "member", "participant"):
            continue  # the adults may only be watching
        if others and not any(thing_fit(wanted, kind) == Fit.YES for kind in kinds):
            for kind in others:
                _rename(work, kind, wanted)
    for kind in kinds:
        if is_listed(kind.head, "vessel") and kind.stuff in kinds and kind.stuff.is_a("drink"):
            _rename(work, kind, kind.stuff)


def _rename(work: Work, old: Thing, new: Thing) -> None:
    """`old` becomes a sort of `new`, so that it stays apart from the other sorts."""
    sort = replace(new, modifiers=new.modifiers | details(old) - {new.head} | {old.head})
    for quantity in work.frame.quantities:
        about = quantity.about
        per = tuple(new if thing == old else thing for thing in about.per)
        quantity.about = replace(about, kind=sort if about.kind == old else about.kind, per=per)
    work.rates = None


def _may_be_called(work: Work, kind: Thing, wanted: Thing) -> bool:
    if kind.measured or wanted.measured or kind.head == wanted.head:
        return False
    if any(are_namesakes(name, wanted.head) for name in (kind.head, *kind.classes)):
        return not is_told(work, Thing(wanted.head))
    if wanted.is_a("person"):
        has_role = is_listed(wanted.head, "role") and is_listed(kind.head, "anybody")
        return has_role and all(is_told(work, Thing(name)) for name in details(wanted))
    if wanted.head == "occasion":
        return kind.head == work.target.about.act.name
    if kind.stuff and thing_fit(wanted, kind.stuff) == Fit.YES:
        poured = kind.stuff.is_a("drink", "soup") and is_listed(kind.head, "vessel")
        rated = any(thing.head == kind.head for fact in work.facts for thing in fact.about.per)
        return poured and not rated
    return False
