"""Checks that a derivation takes a total, a rate or a goal for no more than the text says."""

from itertools import permutations

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.implied.base import numbers_of
from aura.knowledge.solve.matching import among, is_planned, may_overlap, thing_fit
from aura.knowledge.solve.work import Work, underdetermined


def check_no_part_idle(found: Derivation) -> None:
    """What a stated total leaves for one part depends on every amount that may be another."""
    for whole, part in (
        permutations(found.told, 2) if found.subtracts and found.question.act != HAVE else ()
    ):
        if _is_unlisted(part.about, whole.about) and not found.work.asks_relation():
            raise underdetermined("may_be_included", "this is no part of the total", part)
    results = {equation.result for equation in found.work.equations if equation.operator == "sum"}
    for whole in numbers_of(found.work.frame):
        if whole not in found.used or not (whole.about.has("total") or whole in results):
            continue
        for fact in numbers_of(found.work.frame):
            if fact not in found.used and _may_be_part(fact.about, whole.about):
                raise underdetermined("may_be_included", "this may be a part of the total", fact)


def _is_unlisted(part: Description, whole: Description) -> bool:
    """What went on shorts is no part of what went "on a hat and a belt"."""
    listed, goods = whole.tagged("place", "for"), part.tagged("place", "for")
    alike = whole.has("joint") and part.act == whole.act and part.kind.head == whole.kind.head
    return alike and bool(goods) and not any(may_overlap(a, b) for a in listed for b in goods)


def _may_be_part(part: Description, whole: Description) -> bool:
    is_outlay = part.act.is_a("cost", "take")  # its owner is what was paid for, not who paid
    people = [] if is_outlay else [one for one in part.owners if one.is_a("person", "name")]
    foreign = people and whole.owners and not any(among(whole.owners, one) for one in people)
    placed = part.act == whole.act == HAVE and part.owners and whole.owners
    foreign = foreign or (
        placed and not whole.has("total") and part.owners.isdisjoint(whole.owners)
    )
    return bool(thing_fit(whole.kind, part.kind)) and part.per == whole.per and not foreign


def check_rate_suits_size(found: Derivation) -> None:
    """What holds for a door does not hold for a double door, nor a muffin's price for a mini."""
    mentions = [q for q in found.work.frame.quantities if q in found.used or q is found.work.target]
    for rate in (q for q in mentions if q.role == "fact"):
        for each in subjects_of(rate):
            sizes = [
                (other, _size(thing) - _size(each))
                for other in _rated_by(found.work, rate, found.used, mentions)
                for thing in other.about.things()
                if thing.head == each.head
            ]
            for other, size in sizes:
                # "Each pumpkin", after giant pumpkins and no others, is one of those.
                recalled = each in rate.about.per and other.order <= rate.order
                recalled &= all(size == rival for q, rival in sizes if q is not found.work.target)
                if size and (not recalled or any(_is(name, "manifold") for name in size)):
                    problem = "the rate is given for a thing of another size"
                    raise Blocked("missing_relation", "resized", problem, other.span)


def subjects_of(rate: Quantity) -> list[Thing]:
    """The things that an amount is for each of, or is told of one of."""
    return list(filter(None, (*rate.about.per, rate.about.exemplar)))


def _rated_by(
    work: Work, rate: Quantity, used: set[Quantity], mentions: list[Quantity]
) -> list[Quantity]:
    """The counts that a rate multiplies or, if it serves in another way, all that it may touch."""
    counts = {
        root
        for (factor, count), product in work.products.items()
        if product in used and rate in work.roots(factor)
        for root in work.roots(count)
    }
    return [q for q in mentions if q is not rate and (q in counts or not counts)]


def _size(thing: Thing) -> set[str]:
    return {name for name in thing.modifiers if _is(name, "manifold") or _is(name, "outsize")}


def _is(modifier: str, word_class: str) -> bool:
    return word_class in meaning_of(modifier).classes


def check_need_is_not_progress(found: Derivation) -> None:
    """The rate that a goal calls for comes of what is still lacking, not of what is there."""
    asked = found.work.target.about
    if not (asked.per and is_planned(asked)):
        return
    amounts = [
        fact for fact in numbers_of(found.work.frame) if fact.about.kind.head == asked.kind.head
    ]
    for fact in amounts:
        if fact not in found.used:
            raise underdetermined("may_be_included", "this may bear on what is needed", fact)
    if amounts and all(_is_progress(fact.about, asked) for fact in amounts):
        raise underdetermined(
            "unknown_amount", "the text does not give the goal", found.work.target
        )


def _is_progress(about: Description, asked: Description) -> bool:
    """Whether an amount is one that those who strive have reached already."""
    if is_planned(about) or about.has("future") or about.owners != asked.owners:
        return False
    if about.act != HAVE:
        return about.act == asked.act or (
            about.act.is_a("credit") and not asked.act.is_a("debit", "put", "split")
        )
    to_do = any(thing.is_a("verb") for thing in about.tagged("doing"))
    gathers = asked.act.is_a("credit", "save", "average", "score")
    return gathers and not to_do and not any(each.is_a("person") for each in asked.per)


def check_no_shared_work(found: Derivation) -> None:
    """The times in which two workers can each do a job do not add up to the time of both."""
    asked = found.work.target.about
    if asked.kind.head != "time":
        return
    for equation in found.work.totals_among(found.used):
        terms = [term.about for term in equation.operands]
        owners = {term.owners for term in terms if term.owners}
        workers = any(owner.is_a("person") for each in owners for owner in each)
        workers |= not any(term.act.is_a("take", "attribute", "hold") for term in terms)
        would_take = asked.act.is_a("take", "need") and not asked.has("past")
        by_each = len(owners) > 1 and workers and (would_take or asked.has("able"))
        if len(terms) > 1 and (by_each or all(term.has("able") for term in terms)):
            raise underdetermined(
                "shared_work", "no rule is known for work that is shared", found.work.target
            )


def check_risk_is_no_budget(found: Derivation) -> None:
    """What is risked on a trade sizes it by its stop, and is not what its shares may cost."""
    told = [quantity.about for quantity in found.used]
    risked = any(about.act.name == "risk" for about in told)
    stopped = any("stop" in str(thing) for about in told for thing in about.things())
    priced = any(about.act.is_a("cost") for about in told)
    if risked and priced and not (stopped or found.work.target.about.kind.measured):
        raise underdetermined("missing_part", "the text does not give the stop", found.work.target)
