"""Amounts that cannot be terms of one sum, or factors of one product, whatever joined them."""

from itertools import pairwise, permutations

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked, hazard
from aura.knowledge.frame.model import HAVE, Quantity
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.organs.calendar import scale_of

_SIBLINGS = ("sister", "brother", "sibling")
_DEBTS = {"loan", "overdraft", "mortgage", "liability"}
_ELDERS = ("parent", "mother", "father", "grandparent")


def check_terms_go_together(found: Derivation) -> None:
    """Refuse a step that counts something twice, or joins what is so with what only could be."""
    for terms in found.sums:
        for one, other in permutations(terms, 2):
            if any(clash(found, one, other) for clash in _CLASHES):
                raise _clash("this cannot be added to the rest", other)
    _check_no_part_rated_again(found)
    _check_nothing_is_shared(found)
    _check_nothing_cancels(found)
    _check_days_are_not_filled(found)
    _check_week_is_whole(found)
    _check_total_has_its_terms(found)


def _clash(problem: str, quantity: Quantity) -> Blocked:
    return hazard("double_count_transfer", problem, quantity.span)


def _own(found: Derivation, term: Quantity, other: Quantity) -> list[Quantity]:
    """The facts that one term rests on, and the other does not."""
    return [fact for fact in found.sources(term) if fact not in found.work.roots(other)]


def _is_within(found: Derivation, whole: Quantity, part: Quantity) -> bool:
    """The $10 "of that" is within the $35, and "8 of those" within the amount just told."""
    wholes = [fact for fact in _own(found, whole, part) if not fact.about.has("thereof")]
    return any(
        outer.about.kind.head == inner.about.kind.head
        and outer.order < inner.order
        and (not outer.about.has("part") or outer.sentence < inner.sentence)
        for inner in _own(found, part, whole)
        if inner.about.has("thereof")
        for outer in wholes
    )


def _is_sorted_from(found: Derivation, whole: Quantity, parts: Quantity) -> bool:
    """After "made 86 cards", the 40 that "are blue" are no further cards."""
    described = [fact for fact in _own(found, parts, whole) if fact.value]
    sorts = all(f.about.has("part") and not f.about.has("extra") for f in described)
    sorts &= all(f.about.act in (HAVE, whole.about.act) for f in described)
    sorts &= whole.about.act == HAVE or not whole.about.act.is_a("debit", "depart")
    counted = whole in found.told and not whole.about.has("part")
    return bool(described) and sorts and counted and all(f.order > whole.order for f in described)


def _is_one_of_the_counted(found: Derivation, product: Quantity, term: Quantity) -> bool:
    """After "6 tables have 4 chairs each", "one has only 2" tells of no further table."""
    counts = [count.about.kind for _, count in found.applied if count in found.work.roots(product)]
    singled_out = {owner.head for owner in term.about.owners if "first" in owner.modifiers}
    return term in found.told and any(kind.head in singled_out for kind in counts)


def _trails_a_rate(found: Derivation, product: Quantity, term: Quantity) -> bool:
    """The doves of "cages each holding 6 parrots and 5 doves" may be in each cage too."""
    about = term.about
    if term not in found.told or not about.has("gapped") or about.kind.measured or about.per:
        return False
    return any(
        later is term and rate.about.kind.head != about.kind.head
        for rate, later in pairwise(sorted(found.told, key=lambda fact: fact.span))
        if rate.about.per and rate.sentence == term.sentence
        if rate in found.work.roots(product) and not _is_for_just_one(found, rate)
    )


def _is_for_just_one(found: Derivation, rate: Quantity) -> bool:
    return any(each is rate and count.value == 1 for each, count in found.applied)


def _is_room_and_contents(found: Derivation, room: Quantity, contents: Quantity) -> bool:
    """Those who can be seated, and those who wait in line, make no number that "can" do a thing."""

    def is_room(term: Quantity) -> bool:
        return any(fact.about.has("capacity", "able") for fact in found.sources(term))

    held = contents in found.told and contents.about.act == HAVE
    return (
        (found.question.has("able") or contents.about.kind.is_a("person"))
        and held
        and is_room(room)
        and not is_room(contents)
    )


def _is_its_own_standard(found: Derivation, amount: Quantity, standard: Quantity) -> bool:
    """A price and the earlier price that it is compared with are not paid together."""
    compared = (amount, standard) in (
        (relation.roles.get("compared"), relation.roles.get("standard"))
        for relation in found.work.frame.relations
    )
    return compared and standard.about.has("initial") != amount.about.has("initial")


def _are_states_of_one(found: Derivation, one: Quantity, other: Quantity) -> bool:
    """A hat's prices in May and in June make no third price, nor two ages "their" age."""
    first, second = one.about, other.about
    if first.act.is_a("age") and second.act == first.act and found.question.has("plural"):
        return not (found.question.has("total") or found.work.asks_relation())
    same_thing = first.exemplar and (first.exemplar, first.act) == (second.exemplar, second.act)
    timed = all(about.tagged("when") for about in (first, second))
    return (
        bool(same_thing)
        and timed
        and first.act.is_a("attribute", "cost")
        and not found.question.has("total")
    )


def _are_opposed(found: Derivation, one: Quantity, other: Quantity) -> bool:
    """Pay before and after fees is one pay, what is owed is not held, and a fork is no route."""
    first, second = one.about, other.about
    cuts = [cut for cut in first.tagged("before") if cut.is_a("tariff", "fee")]
    ways = [
        {*about.kind.modifiers, *(t.head for t in about.tagged("doing", "place"))}
        for about in (first, second)
    ]
    short = first.kind.head == "share" and "short" in ways[0] - ways[1]
    owed = first.act == HAVE and bool(ways[0] & _DEBTS) and not ways[1] & _DEBTS
    forks = first.tagged("from") == second.tagged("from") != [] and first.act.is_a("length")
    gross = "gross" in ways[0] and "net" in ways[1]
    return short or owed or gross or forks or any(cut in second.tagged("after") for cut in cuts)


def _is_priced_twice(found: Derivation, lots: Quantity, contents: Quantity) -> bool:
    """A box that has its own price is not paid for again by what is in it."""
    counts = [q for q in found.sources(lots) if q in found.work.roots(contents) and not q.about.per]
    unpacked = any(q.about.per and q.about.act == HAVE for q in _own(found, contents, lots))
    priced = any(q.about.act.is_a("cost") for q in _own(found, lots, contents))
    packed = any(q.about.per and q.about.act == HAVE for q in _own(found, lots, contents))
    return bool(counts) and unpacked and priced and not packed


def _is_drawn_from(found: Derivation, drawn: Quantity, lot: Quantity) -> bool:
    """The cards that come "from a deck" are among the deck's."""
    sources = {
        t.head for fact in _own(found, drawn, lot) for t in fact.about.tagged("from", "place")
    }
    holders = {t.head for fact in _own(found, lot, drawn) for t in fact.about.per}
    return not sources.isdisjoint(holders - {"time"}) and lot.about.act == HAVE


def _are_unlike_counts(found: Derivation, one: Quantity, other: Quantity) -> bool:
    """One rate goes over two counts only if they are told alike: not lines planned and written."""
    shared = [q for q in found.sources(one) if q in found.work.roots(other)]
    if not any(fact.about.per or fact.about.exemplar for fact in shared):
        return False
    mine, theirs = (_manners(_own(found, *pair)) for pair in ((one, other), (other, one)))
    return bool(mine and theirs) and mine.isdisjoint(theirs)


def _manners(facts: list[Quantity]) -> set[frozenset[str]]:
    moods = {"progressive", "goal", "wish", "negated"}
    return {fact.about.marks & moods for fact in facts if not fact.about.per}


def _are_unlike_rates(found: Derivation, one: Quantity, other: Quantity) -> bool:
    """What each box holds and what is taken from each do not add up, nor two paces for a mile."""
    shared = [q for q in found.sources(one) if q in found.work.roots(other) and not q.about.per]
    mine, theirs = (_own(found, *pair) for pair in ((one, other), (other, one)))
    if not shared or len(mine) != 1 or len(theirs) != 1 or mine[0].value is None:
        return False
    first, second = mine[0].about, theirs[0].about
    twins = replace(first, marks=second.marks) == second and first.kind.head == "time"
    return twins or (first.act == HAVE and second.act.is_a("debit", "take", "remove"))


_CLASHES = (
    _are_unlike_counts,
    _are_unlike_rates,
    _is_within,
    _is_sorted_from,
    _is_drawn_from,
    _are_states_of_one,
    _are_opposed,
    _is_priced_twice,
    _is_one_of_the_counted,
    _trails_a_rate,
    _is_room_and_contents,
    _is_its_own_standard,
)


def _check_no_part_rated_again(found: Derivation) -> None:
    """A rate that is taken over all the rooms, and again over the full ones, holds for one."""
    for (rate, whole), (again, part) in permutations(found.applied, 2):
        gone = part.about.act.is_a("debit") and not part.about.has("subject")
        if rate is again and whole in found.work.wholes.get(part, ()) and not gone:
            raise _clash("the rate may hold for only these", part)
    for equation in (e for e in found.equations if e.organ == "comparison"):
        rated = equation.operator == "product" and equation.operands[0].about.per
        results = [e.result for e in found.equations if equation.result in e.operands]
        if rated and any(
            q in found.told and not (q.about.per or q.about.exemplar) for q in results
        ):
            raise _clash("this is for each, and was taken for all", equation.operands[0])


def _check_nothing_is_shared(found: Derivation) -> None:
    """Sisters have their brothers in common, and eggs "in one pot" boil in the same minutes."""
    for rate, count in found.applied:
        relatives = count.about.kind.is_a(*_SIBLINGS) and rate.about.kind.is_a(*_SIBLINGS, *_ELDERS)
        places = count.about.tagged("place") if rate.about.kind.head == "time" else []
        if relatives or any(
            place.is_a("container") and "first" in place.modifiers for place in places
        ):
            raise _clash("they may have this in common", rate)


def _check_nothing_cancels(found: Derivation) -> None:
    """A whole and the count that it is shared over are not both made from the same hours."""
    for equation in (e for e in found.equations if e.operator == "product" and e.organ == "rate"):
        share, count = equation.operands[0], equation.operands[-1]
        if equation.result in found.work.roots(share):
            for fact in found.sources(equation.result):
                if fact.about.kind.head == "time" and fact in found.work.roots(count):
                    raise _clash("this would be counted twice", fact)


def _check_days_are_not_filled(found: Derivation) -> None:
    """A shop that is open for 9 hours is not open for 3/8 of a day, nor a week for 168 hours."""
    timed_only = all(fact.about.kind.head == "time" and not fact.about.per for fact in found.told)
    for step in (e for e in found.equations if e.organ == "calendar" and not timed_only):
        units = [q.about.kind.unit for q in (step.result, step.operands[0])]
        if len({scale_of(unit) == "clock" for unit in units if unit}) > 1:
            problem = "the text does not say how many hours of a day this takes"
            raise hazard("dimension_mismatch", problem, step.result.span)


def _check_week_is_whole(found: Derivation) -> None:
    """What is done "on Mondays and Fridays" is not done on all 7 days."""
    told = {thing for fact in found.told for thing in fact.about.things()}
    idle = [fact for fact in found.work.frame.quantities if fact.role == "fact" and not fact.value]
    for step in (e for e in found.equations if e.organ == "calendar"):
        units = {q.about.kind.unit.name for q in step.quantities if q.about.kind.unit}
        for fact in idle if units == {"day", "week"} else ():
            if fact not in found.used and set(fact.about.tagged("when")) - told:
                raise _clash("this may be on some days only", fact)


def _check_total_has_its_terms(found: Derivation) -> None:
    """A total of everybody's is not the amount of the one who has "12 fewer"."""
    asked = found.question
    unnarrowed = not (asked.owners or asked.tags or asked.kind.modifiers)
    compared = [fact for fact in found.told if fact.about.has("compared")]
    alike = [fact for fact in found.told if fact.about.kind.head == asked.kind.head]
    if asked.has("total") and unnarrowed and compared and len(alike) > 1 and not found.sums:
        raise _clash("this may be a part of the total", compared[0])
