"""Checks that the amount which a question divides over a count is one that those things share."""

from collections.abc import Iterator

from aura.knowledge.frame.model import Description, Quantity
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.matching import is_planned
from aura.knowledge.solve.work import Work, underdetermined


def check_share_is_of_its_whole(found: Derivation) -> None:
    """Refuse "so much for each" unless the whole is made up of what each has or does."""
    asked = found.work.target.about
    evenly = any(q.about.has("evenly", "average") for q in found.work.frame.quantities)
    for whole, count in _sharings(found) if asked.per else ():
        uneven = not evenly and _is_not_made_of(asked, whole.about, count.about)
        uneven |= _is_for_fewer(found.sources(count), whole.about)
        if uneven or count.about.act.is_a("age") or _asks_for_another(found.work, whole.about):
            raise underdetermined("sharing", "this may not be shared among them", whole)


def _sharings(found: Derivation) -> Iterator[tuple[Quantity, Quantity]]:
    """Each whole from which a rate is worked out, with the count that it is spread over."""
    for equation in (e for e in found.work.equations if e.operator == "product"):
        share, count = equation.operands[0], equation.operands[-1]
        if share in found.used and equation.result in found.work.roots(share):
            yield equation.result, count
    answers = {q for e in found.work.equations if e.result is found.work.target for q in e.operands}
    for (rate, count), product in found.work.products.items():
        if rate in answers and product in found.used:
            yield product, count


def _is_not_made_of(asked: Description, whole: Description, count: Description) -> bool:
    """A crate weighs more than its melons, and those who walk together each go the whole way."""
    measured = whole.act.is_a("weight", "length", "height") and count.act.is_a("hold", "weight")
    holders = [o for o in whole.owners if o.head != count.kind.head and not o.is_a("group")]
    in_company = count.kind.is_a("person") and whole.act.is_a("move") and whole.kind.measured
    return in_company or (measured and bool(holders) and asked.act.is_a("attribute"))


def _asks_for_another(work: Work, whole: Description) -> bool:
    """Pupils are not all girls, and last week's pace need not be next week's."""
    asked = work.target.about
    narrower = asked.kind.is_a("male", "female") and not whole.kind.is_a("male", "female")
    later = asked.has("future") and whole.has("past") and not is_planned(asked)
    later &= not any(noun in ("rate", "pace", "speed") for noun, _ in work.frame.nouns)
    return narrower or (later and asked.act == whole.act and asked.per[0].head == "time")


def _is_for_fewer(counts: list[Quantity], whole: Description) -> bool:
    """What Ida spent is not spread over what Rob bought too."""
    buyers = {o for q in counts if q.about.act.is_a("buy") for o in q.about.owners}
    return whole.act.is_a("pay") and bool(whole.owners) and whole.owners < buyers
