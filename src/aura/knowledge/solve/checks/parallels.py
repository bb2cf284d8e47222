"""A total is of terms that are told alike. Whatever sets one apart may be a reason to subtract.

The other checks each know one way to go wrong. These know what a sound sum looks like.
"""

from collections import Counter
from itertools import combinations

from aura.knowledge.frame.gaps import hazard
from aura.knowledge.frame.model import HAVE, Description, Quantity
from aura.knowledge.frame.paraphrases import same_deed
from aura.knowledge.solve.checks.derivation import Derivation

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


def _are_one_deed(one: Description, other: Description) -> bool:
    akin = any(one.act.is_a(*family) and other.act.is_a(*family) for family in _FAMILIES)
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
    for term in (term for term, count in uses.items() if count > 1 and term.value != answer):
        if echoed and found.subtracts and found.is_plain:
            raise hazard("misread", "this would cancel itself", term.span)
