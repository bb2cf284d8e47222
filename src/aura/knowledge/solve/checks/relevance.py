"""When an amount that the derivation does not use may be ignored. In doubt, it may not.

It is idle if it only counts what is then spelled out, if it only helps to define an idle amount,
if it is of another thing, or if the text tells it apart by its owner, its time or its deed.
"""

from aura.knowledge.frame.lexicon import categories
from aura.knowledge.frame.model import HAVE, Description, Quantity
from aura.knowledge.solve.checks.bystanders import (
    is_bystander,
    is_named_in_vain,
    is_what_was_paid_for,
)
from aura.knowledge.solve.checks.contrasts import are_individuals, is_contrasted
from aura.knowledge.solve.checks.deeds import is_another_deed
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.checks.otherness import is_other_thing
from aura.knowledge.solve.checks.strays import may_be_a_term
from aura.knowledge.solve.matching import among, may_overlap, thing_fit
from aura.knowledge.solve.organs.totals import is_enumerated


def is_accounted_for(found: Derivation, quantity: Quantity) -> bool:
    """Whether an unused amount only repeats or introduces what the derivation does use."""
    work, about = found.work, quantity.about
    if quantity in work.enumerated:
        return True
    if quantity.role == "scalar":
        return False
    if about.has("vague", "single") and _has_its_price(found, quantity):
        return work.target.about.kind.head == "money" and not work.target.about.per
    if _counts_the_terms(found, quantity):
        return True
    if about.has("scope") or quantity.order == work.target.order:
        return about.has("vague") and about.has("extra")  # "left to buy more toys"
    if quantity.value == 1 and about.has("group") and not about.per:
        return not any(q.about.has("scope") for q in work.facts)  # "in one day"
    return is_enumerated(quantity, work.facts) or is_what_was_paid_for(found, quantity)


def is_irrelevant(found: Derivation, quantity: Quantity) -> bool:
    """Whether the answer cannot depend on an amount that the story does tell in its own right."""
    work, about = found.work, quantity.about
    if quantity.role == "scalar":
        return _defines_only_idle(found, quantity)
    if _is_a_part_of_them(found, quantity):
        return False
    if _is_another_tier(found, quantity):
        return False
    if _is_an_idle_size(found, about):
        return True
    if about.has("scope") or quantity.order == work.target.order:
        return False
    if _counts_the_asked_groups(found, quantity):
        return True
    if may_be_a_term(found, quantity) or is_named_in_vain(found, quantity):
        return False
    if quantity in work.set_aside and not about.has("total"):
        return is_contrasted(found, quantity, work.set_aside[quantity])
    if (about.per and _is_idle_rate(found, quantity)) or _says_what_each_has(found, about):
        return True
    bound = [rate for rate, count in work.pairs("rate", "rate", "count") if count is quantity]
    if bound and all(rate in found.unused and is_irrelevant(found, rate) for rate in bound):
        return is_other_thing(found, about.kind) or _is_used_elsewhere(found, quantity)
    if (
        _is_idle_age(found, about)
        or _is_a_pause(found, about)
        or _is_counted_in_pieces(found, about)
    ):
        return True
    if work.asks_relation() and found.lists(quantity) and _is_a_third_item(found, about):
        return True
    if is_other_thing(found, about.kind):
        return is_bystander(found, quantity)
    return is_another_deed(found, quantity)


def _is_a_part_of_them(found: Derivation, fact: Quantity) -> bool:
    """Beside a rate, "8 of them" is no idle remark: the rate may hold for just those, or not."""
    counts = [count for rate, count in found.work.pairs("rate", "rate", "count") if rate is fact]
    priced = fact.about.kind.head == "money"
    rated = bool(found.rates or counts or found.work.has_shares()) and not priced
    return rated and any(q.value and q.about.has("part") for q in (fact, *counts))


def _is_another_tier(found: Derivation, fact: Quantity) -> bool:
    """The price of the first hour bears on a bill at the rate for the hours "after that"."""
    return any(
        rate.about.per and rate.about.has("sequel", "extra") and rate.about.act == fact.about.act
        for rate in found.told
        if (rate.sentence, rate.about.kind.head) == (fact.sentence, fact.about.kind.head)
    )


def _is_an_idle_size(found: Derivation, about: Description) -> bool:
    """How long the hall is has no bearing on a count, if nothing else in the story is measured."""
    measures = [fact for fact in found.work.facts if fact.about.kind.measured]
    lone = len(measures) == 1 and not found.work.target.about.kind.measured
    return lone and about.act.is_a("length", "height", "width") and about.kind.head == "length"


def _is_a_third_item(found: Derivation, about: Description) -> bool:
    """A question that compares two items of a list by name leaves the others alone."""
    named = all(any(q.about.kind == asked.kind for q in found.told) for asked in found.asked)
    return named and not any(thing_fit(asked.kind, about.kind) for asked in found.asked)


def _says_what_each_has(found: Derivation, about: Description) -> bool:
    """What each pack holds has no bearing on a number of packs that the text states."""
    holders = about.per or ((about.exemplar,) if about.exemplar and about.act == HAVE else ())
    counted = any(thing_fit(asked.kind, one) for asked in found.asked for one in holders)
    return counted and not found.rates and not any(thing_fit(t, about.kind) for t in found.things)


def _is_used_elsewhere(found: Derivation, count: Quantity) -> bool:
    """The 3 of "2 pens and 4 pads in each of 3 bags" is read twice, and needed once."""
    return any(fact.span == count.span for fact in found.told)


def _is_a_pause(found: Derivation, about: Description) -> bool:
    """An hour's rest changes neither how far one walked at some pace, nor for how long."""
    asked = found.question
    pause = about.act.is_a("rest", "nap", "sleep") and about.kind.head == "time" and not about.per
    walks = asked.act.is_a("move") and any(rate.act == asked.act for rate in found.rates)
    spans = [q.about for q in found.told if q.about.kind.head == "time" and not q.about.per]
    return pause and walks and not spans and not asked.has("total")


def _is_idle_age(found: Derivation, about: Description) -> bool:
    if not about.act.is_a("age") or any(part.act.is_a("age") for part in found.parts):
        return False
    return all(thing.unit != about.kind.unit for thing in found.things)


def _is_counted_in_pieces(found: Derivation, about: Description) -> bool:
    """The pizzas are idle once all of their slices are counted."""
    stuffs = [part.kind.stuff for part in found.parts if part.has("total") and part.kind.stuff]
    return about.act.is_a("buy", "hold", "make") and any(thing_fit(s, about.kind) for s in stuffs)


def _has_its_price(found: Derivation, goods: Quantity) -> bool:
    prices = [*found.partners(goods), found.work.prices.get(goods)]
    return any(
        price in found.used and price.about.kind.head == "money" for price in prices if price
    )


def _counts_the_terms(found: Derivation, count: Quantity) -> bool:
    """ "In the two days" only counts the two amounts that are each told of a day."""
    about = count.about
    listed = [fact for fact in found.told if fact.about.has("series")]
    if len(listed) == len(found.told) == count.value and not about.kind.measured:
        return True  # "on 3 tests he scored 7, 8 and 9"
    is_span = about.kind.head == "time" and about.act == HAVE and len(about.per) == 1
    if not (is_span or about.has("scope", "known")) or about.kind.modifiers & {
        "first",
        "last",
        "next",
        "other",
    }:
        return False
    if about.kind.head == "time":
        dated = [*found.told, *(q for q in found.work.facts if q.role == "reference")]
        times = [
            q.about.tagged("when") for q in dated if not q.about.per and not q.about.has("total")
        ]
        unit = about.kind.unit.name if about.kind.unit else ""
        days = unit == "day" and all(t.is_a("date") for when in times for t in when)
        alike = days or all(t.head == unit for when in times for t in when)
        return alike and all(times) and len(set(map(tuple, times))) == count.value
    sums = [e for e in found.work.equations if e.organ == "total" and e.result in found.used]
    whole = len(sums) == 1 and len(sums[0].operands) == count.value
    return whole and about.has("known") and about.has("scope") and is_other_thing(found, about.kind)


def _counts_the_asked_groups(found: Derivation, count: Quantity) -> bool:
    """How many stalls there are has no bearing on what each is said to hold."""
    about = count.about
    for_each = all(any(thing_fit(t, about.kind) for t in asked.per) for asked in found.asked)
    from_rates = all(q.about.per or q.about.has("scope") for q in found.told)
    daily = about.kind.head == "time" and all(
        q.about.per or found.multiplies_a_rate(q) for q in found.told
    )
    same_unit = all(t.unit == about.kind.unit for asked in found.asked for t in asked.per)
    plain = (daily and same_unit) if about.kind.measured else from_rates
    return for_each and plain and not (about.per or about.has("part"))


def _is_idle_rate(found: Derivation, rate: Quantity) -> bool:
    """A rate is idle if it is somebody else's, or leads away from what is asked."""
    about = rate.about
    rivalled = any((other.kind, other.per) == (about.kind, about.per) for other in found.rates)
    people = ("name", "kin") if rivalled and not about.act.is_a("give", "pay") else ("name",)
    named = all(each.owners_are(*people) for each in (about, *found.asked))
    if named and not any(among(about.owners, o) for part in found.parts for o in part.owners):
        return True
    if any(thing_fit(thing, about.kind) for thing in found.things):
        return _is_for_other_things(found, rate) or _only_packs_them(found, about)
    asked = found.work.target.about.kind
    if asked.head in categories() and not asked.measured and not is_other_thing(found, about.kind):
        return False
    # What each pack holds has no bearing on the price of the packs.
    contents = not (about.kind.measured or about.kind.is_a("occasion", "period"))
    unmeasured = all(thing.head == "money" or not thing.measured for thing in found.things)
    held = about.act == HAVE or (about.act.is_a("get", "need") and found.lists(rate))
    return contents and found.is_short and ((held and unmeasured) or _leads_nowhere(found, about))


def _leads_nowhere(found: Derivation, rate: Description) -> bool:
    """The windows that are washed in an hour are idle beside the pay for an hour."""
    once = sum(noun == rate.kind.head for noun, _ in found.work.frame.nouns) == 1
    plain = not rate.kind.is_a("unknown", "route", "container", "portion", "person", "animal")
    beside = bool(found.rates) and all(other.per == rate.per for other in found.rates)
    timed = all(thing.head == "time" for thing in rate.per)
    return once and plain and timed and beside and not rate.act.is_a("buy", "pay", "sell")


def _only_packs_them(found: Derivation, rate: Description) -> bool:
    """How many eggs go in a basket is idle in a sum of eggs collected, if no baskets are."""
    asked, (holder, *further) = found.question, rate.per
    packs = (rate.act == HAVE or rate.act.is_a("put")) and not (
        further or holder.measured or holder.is_a("person", "animal", "group")
    )
    once = sum(noun == holder.head for noun, _ in found.work.frame.nouns) == 1
    deeds = asked.act != HAVE and all(fact.about.act == asked.act for fact in found.told)
    return packs and once and deeds and not found.rates and asked.act != rate.act


def _is_for_other_things(found: Derivation, rate: Quantity) -> bool:
    """The pegs for each towel are idle, if the question is about some shirts and their pegs."""
    about = rate.about
    thing, *further = about.per
    if thing.modifiers & {"further", "extra", "additional", "other"}:
        return False  # it takes over where the other rate ends
    if further or (thing.measured and not thing.stuff) or not is_other_thing(found, thing):
        return False
    counts = [fact.about.kind for fact in found.work.facts if fact.about.kind != about.kind]
    overlaps = thing_fit if thing.measured else may_overlap
    counted = any(overlaps(thing, kind) for kind in counts)
    open_group = any(owner.is_a("group") for asked in found.asked for owner in asked.owners)
    rivalled = any((other.act, other.kind) == (about.act, about.kind) for other in found.rates)
    return rivalled and not (counted or open_group)


def _defines_only_idle(found: Derivation, scalar: Quantity) -> bool:
    """The 3 of "Bo has 3 more than Ann" is idle if Bo's amount is."""
    work = found.work
    defined = [
        side
        for relation in work.frame.relations
        if relation.kind == "comparison" and scalar in relation.roles.values()
        for side in (relation.roles["compared"], relation.roles["standard"])
        if side in found.unused
    ]
    if not defined or work.target.about.act.is_a("pay", "cost"):
        return False
    return all(_is_told_apart(found, side) for side in defined)


def _is_another_sort(found: Derivation, about: Description) -> bool:
    """The cherry trees are idle in a question about the peach trees."""
    sorts = [asked.kind for asked in found.asked]
    named = all(kind.head == about.kind.head and kind.modifiers for kind in sorts)
    return named and bool(about.kind.modifiers) and not any(thing_fit(k, about.kind) for k in sorts)


def _is_told_apart(found: Derivation, side: Quantity) -> bool:
    about = side.about
    if found.lists(side) and found.question.kind.measured and not side.about.kind.measured:
        return False
    if found.work.set_aside.get(side) == "time" and about.tagged("when"):
        return all(
            t.is_a("date") for a in (about, *found.asked) for t in a.tagged("when") or [a.kind]
        )
    if found.work.set_aside.get(side) in ("owner", "kind"):
        return are_individuals(about) or _is_another_sort(found, about)
    named = all(any(asked.kind == q.about.kind for q in found.told) for asked in found.asked)
    other = is_other_thing(found, about.kind) and is_bystander(found, side)
    return other and (named or are_individuals(about))
