"""A total is of terms that are told alike. Whatever sets one apart may be a reason to subtract.

The other checks each know one way to go wrong. These know what a sound sum looks like.
"""

from collections import Counter
from itertools import combinations

from aura.knowledge.frame.gaps import hazard
from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import same_deed
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.matching import may_overlap
from aura.knowledge.solve.work import underdetermined

_FAMILIES = (("credit", "give"), ("pay", "cost"), ("debit",), ("move",), ("attribute",))


def check_terms_are_parallel(found: Derivation) -> None:
    """Refuse a total over different deeds or moods, and a number that cancels itself."""
    for equation in found.work.totals_among(found.used):
        for one, other in combinations(equation.operands, 2):
            alike = _are_one_deed(one.about, other.about) and _are_counted_alike(found, one, other)
            under_way = {term.about.has("progressive") for term in (one, other)}
            if not alike or (len(under_way) > 1 and found.applied):
                raise hazard("unlike_terms", "this may not add to the rest", other.span)
    _check_nothing_is_undone(found)
    _check_lost_once(found)
    _check_parts_are_of_one(found)
    _check_rates_keep_to_their_counts(found)
    for terms in found.sums:
        _check_no_whole_among(found, terms)


def _are_one_deed(one: Description, other: Description) -> bool:
    akin = any(one.act.is_a(*family) and other.act.is_a(*family) for family in _FAMILIES)
    akin |= one.kind.head == "time" and one.act.is_a("activity") and other.act.is_a("activity")
    return akin or same_deed(one.act.name, other.act.name)


def _are_counted_alike(found: Derivation, one: Quantity, other: Quantity) -> bool:
    """What is only owned is not bought, and "2 minutes to dry it" is for each one as well."""
    counts = {count.about.act for term in (one, other) for count in _counts(found, term)}
    if HAVE in counts and any(act.is_a("buy") for act in counts) and one.about.kind.head == "money":
        return False
    for product, plain in ((one, other), (other, one)):
        samples = [fact for fact in found.sources(product) if fact.about.exemplar]
        beside = any(fact.sentence == plain.sentence for fact in samples if fact is not plain)
        beside &= bool(plain.about.tagged("doing"))
        if plain in found.told and plain.about.has("group") and _counts(found, product):
            return False  # "with 5 jugs of water and 3 of juice at each"
        if beside and plain in found.told and plain.about.has("gapped") and _counts(found, product):
            return False
    return True


def _counts(found: Derivation, term: Quantity) -> list[Quantity]:
    return [count for _, count in found.applied if count in found.work.roots(term)]


def _check_nothing_is_undone(found: Derivation) -> None:
    """Taking 18 away and adding it again only gives back a number of the text."""
    answer = found.solved.values[found.work.target]
    sums = (equation for equation in found.equations if equation.operator == "sum")
    uses = Counter(term for equation in sums for term in equation.operands if term.value)
    echoed = any(fact.value == answer for fact in found.told)
    used = [number for number in found.numbers if number in found.used]
    if [number.value for number in used] == [answer] and len(found.numbers) > 2 and found.applied:
        raise hazard("misread", "this would only repeat a number", used[0].span)
    for term in (term for term, count in uses.items() if count > 1 and term.value != answer):
        if echoed and found.subtracts and found.is_plain:
            raise hazard("misread", "this would cancel itself", term.span)


def _check_lost_once(found: Derivation) -> None:
    """The 13 that Rob ate are not gone from both his stock and Ida's."""
    losers: dict[Quantity, frozenset[Thing]] = {}
    for ledger in (e for e in found.equations if e.organ == "transfer ledger"):
        holders = ledger.result.about.owners
        for sign, term in zip(ledger.signs, ledger.operands, strict=False):
            first = losers.setdefault(term, holders) if sign < 0 and term.value else holders
            if first and holders and first.isdisjoint(holders):
                raise hazard("double_count_transfer", "this would be lost twice", term.span)


def _check_no_whole_among(found: Derivation, terms: list[Quantity]) -> None:
    """What is paid "for everything" is no term, and "that boy" is not all of the boys."""
    asked = found.question
    owners = {owner for term in terms for owner in term.about.owners}
    singular = len(asked.owners) == 1 and not asked.has("plural", "total", "average")
    singular &= not any(owner.modifiers for owner in asked.owners)
    namesakes = [o for o in owners for one in asked.owners if o.head == one.head and o != one]
    at_first = asked.has("initial") and asked.act != HAVE
    for term in terms:
        whole = any(tag.thing.head == "everything" for tag in term.about.tags)
        whole |= at_first and term.about.act == asked.act and term.about.has("extra")
        if (whole and term in found.told) or (singular and len(namesakes) > 1):
            raise hazard("unlike_terms", "this may not add to the rest", term.span)


def _check_parts_are_of_one(found: Derivation) -> None:
    """The 7 red crayons of one box are not all the red ones of "4 such boxes"."""
    for equation in (e for e in found.equations if e.organ == "part and whole" and e.signs):
        whole, *parts = equation.operands
        scaled = any(root.about.has("scope") for root in found.work.roots(whole))
        for part in parts if scaled else ():
            if part in found.told and part.about.has("part"):
                raise hazard("unlike_terms", "this may be for one or for all", part.span)


def _check_rates_keep_to_their_counts(found: Derivation) -> None:
    """A rate for "the other" pages, for one class or for boxes of toys, is not for them all."""
    for rate, count in found.applied:
        each, counted = rate.about, count.about
        whole = "other" in each.per[0].modifiers and count in found.told and counted.act == HAVE
        whole &= not (counted.has("other", "group", "left") or "other" in counted.kind.modifiers)
        rivals = [own.about for own, other in found.applied if other is count and own is not rate]
        crossed = any((rival.kind, rival.act) == (each.kind, each.act) for rival in rivals)
        crossed &= any(own is rate and other is not count for own, other in found.applied)
        contents = counted.tagged("with") if counted.act.is_a("fill") else []
        goods = each.per[0].stuff if each.per[0].measured and each.act.is_a("cost") else None
        weighed = [fact.about for fact in found.sources(count) if fact.about.act.is_a("weight")]
        named = [thing for about in weighed for thing in (*about.owners, *about.per)]
        crossed |= bool(goods and named and not any(may_overlap(goods, t) for t in named))
        if whole or crossed or not all(may_overlap(each.kind, thing) for thing in contents):
            raise underdetermined("which_count", "the rate may not hold for these", count)
