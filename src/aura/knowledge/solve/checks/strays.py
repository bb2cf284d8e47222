"""Amounts that look like terms of the asked sum, though no sum took them. None of them is idle."""

from aura.knowledge.frame.model import HAVE, Description, Quantity
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.matching import among, may_overlap, thing_fit


def may_be_a_term(found: Derivation, fact: Quantity) -> bool:
    """Whether an unused amount may be one more of those that are added, in other words."""
    about = fact.about
    return (
        (about.has("vague") and any(_may_repeat_its_deed(about, q.about) for q in found.told))
        or _is_a_stray_count(found, about)
        or _is_added_to_the_deed(found.question, about)
        or any(_is_told_from_the_other_side(asked, about) for asked in found.asked)
        or _is_for_a_used_sort(found, about)
        or _continues_the_list(found, fact)
        or _is_paid_in_other_words(found, about)
    )


def _is_added_to_the_deed(asked: Description, about: Description) -> bool:
    """Whoever plants some trees and then "adds" 13 has planted those too."""
    theirs = about.owners == asked.owners and may_overlap(about.kind, asked.kind)
    return about.act.name == "add" and theirs and not asked.act.is_a("add", "debit", "hold")


def _is_for_a_used_sort(found: Derivation, about: Description) -> bool:
    """The points "for a right answer" bear on the "13 right", whatever those were taken for."""
    wanted = [thing for thing in (*about.per, *about.tagged("for")) if thing.modifiers]
    return any(
        thing.modifiers & q.about.kind.modifiers and thing.head != q.about.kind.head
        for thing in wanted
        for q in found.told
        if q.about.kind.head == about.kind.head
    )


def _is_told_from_the_other_side(asked: Description, about: Description) -> bool:
    """What Rob "got from Ida", Ida gave."""
    if not (asked.act.is_a("give") and about.act.is_a("gain")) or asked.tags:
        return False
    from_them = any(among(asked.owners, giver) for giver in about.tagged("from"))
    return from_them and may_overlap(about.kind, asked.kind)


def _is_a_stray_count(found: Derivation, about: Description) -> bool:
    """The shells of "and a ring with 9 shells" hang on no verb, and yet are shells."""
    rated = {thing.head for rate in found.rates for thing in rate.per}
    asked = any(thing_fit(each.kind, about.kind) for each in found.asked if not each.kind.measured)
    return about.has("group") and asked and about.kind.head not in rated


def _may_repeat_its_deed(vague: Description, told: Description) -> bool:
    """ "He gave his friend books" tells of more books, however its words are grouped."""
    same = (vague.act, vague.owners, vague.kind.head) == (told.act, told.owners, told.kind.head)
    return same and vague.act != HAVE and not told.kind.modifiers and bool(vague.kind.modifiers)


def _continues_the_list(found: Derivation, fact: Quantity) -> bool:
    """After Monday's and Tuesday's amounts, one for Friday is a third, however it is worded."""
    about, asked = fact.about, found.work.target.about
    if found.work.asks_relation() or found.lists(fact) or about.has("negated", "part") or about.per:
        return False
    terms = [q.about for q in found.amounts if q.about.kind.head == asked.kind.head]
    slots = [slot for slot in ("when", "place", "for") if _adds_an_occasion(about, terms, slot)]
    if not slots or asked.tagged(*slots):
        return False
    if may_overlap(about.kind, asked.kind):
        undoes = all(_opposes(about, term) for term in terms)
        return not undoes and found.work.set_aside.get(fact) not in ("owner", "holder", "kind")
    if asked.kind.head == "point":
        return all(about.owners == term.owners for term in terms)  # anything may be worth some
    in_bulk = about.kind.measured or about.kind.is_a("container", "portion", "chapter", "route")
    return in_bulk and all((about.act, about.owners) == (term.act, term.owners) for term in terms)


def _adds_an_occasion(about: Description, terms: list[Description], slot: str) -> bool:
    """Whether each term has its own time or place, and this amount has yet another."""
    slots = ("when",) if slot == "when" else ("when", "place", "for")
    told = [thing for term in terms for thing in term.tagged(*slots)]
    fresh = [thing for thing in about.tagged(slot) if not among(told, thing)]
    return bool(fresh) and len(terms) > 1 and all(term.tagged(*slots) for term in terms)


def _opposes(one: Description, term: Description) -> bool:
    """Whether an amount is a stock, or goes the other way from a term, as spending from saving."""
    if one.act == HAVE:
        return term.act != HAVE and not term.act.is_a("consume")  # one "has" a meal by eating it
    goes, term_goes = (about.act.is_a("debit", "withdraw") for about in (one, term))
    restocks = term.act.is_a("sell") and one.act.is_a("put")
    opposed = (goes and not term_goes) or (term_goes and one.act.is_a("credit")) or restocks
    return (opposed or one.act.opposes(term.act)) and one.owners == term.owners


def _is_paid_in_other_words(found: Derivation, about: Description) -> bool:
    """What a scarf "cost" her was spent too."""
    asked = found.work.target.about
    spending = asked.act.is_a("pay") and not asked.tags and not asked.per
    return spending and about.act.is_a("cost") and about.has("past") and not about.per
