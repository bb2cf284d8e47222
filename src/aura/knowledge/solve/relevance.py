"""When an amount that the derivation does not use may be ignored. In doubt, it may not.

It is idle if it only counts what is then spelled out, if it only helps to define an idle amount,
if it is of another thing, or if the text tells it apart by its owner, its time or its deed.
"""

from aura.knowledge.frame.lexicon import categories
from aura.knowledge.frame.model import ANY, HAVE, Act, Description, Quantity
from aura.knowledge.frame.paraphrases import same_deed
from aura.knowledge.solve.bystanders import is_bystander, is_other_thing
from aura.knowledge.solve.derivation import Derivation
from aura.knowledge.solve.matching import all_named, among, is_planned, may_overlap, thing_fit
from aura.knowledge.solve.organs.totals import is_enumerated

# Verbs that may stand for almost any other.
_GENERAL = ("do", "complete", "go", "take", "travel", "use", "need", "get", "make", "any")


def is_irrelevant(found: Derivation, quantity: Quantity) -> bool:
    """Whether the answer cannot depend on an amount."""
    work, about = found.work, quantity.about
    if quantity in work.enumerated:
        return True
    if quantity.role == "scalar":
        return _defines_only_idle(found, quantity)
    if about.has("vague", "single") and _has_its_price(found, quantity):
        return work.target.about.kind.head == "money" and not work.target.about.per
    if _counts_the_terms(found, quantity):
        return True
    if about.has("scope") or quantity.order == work.target.order:
        return about.has("vague") and about.has("extra")  # "left to buy more toys"
    if is_enumerated(quantity, work.facts):
        return True
    if quantity.value == 1 and about.has("group") and not about.per:
        return not any(q.about.has("scope") for q in work.facts)  # "in one day"
    if _counts_the_asked_groups(found, quantity):
        return True
    if about.has("vague") and any(_may_repeat_its_deed(about, fact.about) for fact in found.told):
        return False
    if quantity in work.set_aside and not about.has("total"):
        return _is_contrasted(found, about, work.set_aside[quantity])
    if about.per and _is_idle_rate(found, quantity):
        return True
    bound = [rate for rate, count in work.pairs("rate", "rate", "count") if count is quantity]
    if bound and all(rate in found.unused and is_irrelevant(found, rate) for rate in bound):
        return is_other_thing(found, about.kind) or _is_used_elsewhere(found, quantity)
    if _is_idle_age(found, about) or _is_counted_in_pieces(found, about):
        return True
    if is_other_thing(found, about.kind):
        return is_bystander(found, quantity)
    return not about.has("total") and _is_another_deed(found, quantity)


def _is_used_elsewhere(found: Derivation, count: Quantity) -> bool:
    """The 3 of "2 pens and 4 pads in each of 3 bags" is read twice, and needed once."""
    return any(fact.span == count.span for fact in found.told)


def _may_repeat_its_deed(vague: Description, told: Description) -> bool:
    """ "He gave his friend books" tells of more books, however its words are grouped."""
    same = (vague.act, vague.owners, vague.kind.head) == (told.act, told.owners, told.kind.head)
    return same and vague.act != HAVE and not told.kind.modifiers and bool(vague.kind.modifiers)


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
    if not about.has("scope", "known") or about.kind.modifiers & {"first", "last", "next", "other"}:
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
    from_rates = all(fact.about.per or fact.about.has("scope") for fact in found.told)
    return for_each and from_rates and not (about.per or about.kind.measured or about.has("part"))


def _is_contrasted(found: Derivation, about: Description, difference: str) -> bool:
    """Whether the way in which a fact differs from what is asked is enough to ignore it."""
    asked, plain, short = found.work.target.about, found.is_plain, found.is_short
    named = all(each.owners and not each.has("plural") for each in found.asked)
    if difference != "holder" and any(among(about.owners, t) for t in asked.tagged("place")):
        return False  # the question names its owner, as in "above the speed limit"
    match difference:
        case "kind":
            return plain or not found.work.has_shares()
        case "holder":
            return named or (plain and not about.act.is_a("debit") and not about.has("part"))
        case "act":
            opening = about.act == HAVE and not about.per and not about.has("left", "final")
            drawn = asked.act.is_a("debit") and not found.work.has_shares()
            spends = opening and (drawn or asked.act.is_a("pay", "buy", "earn"))
            if about.has("part") and not (plain or short):
                return False
            return plain or ((spends or short) and not is_planned(asked) and not asked.has("able"))
        case _ if about.has("part"):
            return False
        case "owner":
            individuals = all(owner.is_a("name", "animal", "kin") for owner in about.owners)
            people = individuals or all(owner.is_a("person") for owner in about.owners)
            pooled = about.kind.is_a("money", "time") and not about.act.is_a("age")
            their_own = named and people and about.act.is_a("hold", "age")
            return (
                plain
                or their_own
                or (individuals and short and not about.has("gapped"))
                or (not pooled and (individuals or short))
            )
        case "circumstance":
            goods = asked.tagged("doing", "for", "place")
            named = any(
                thing.head not in categories() and not thing.is_a("verb") for thing in goods
            )
            return plain or (named and asked.kind.head == "money" and about.kind.head != "time")
        case _:
            return plain or not found.work.has_shares()


def _is_idle_rate(found: Derivation, rate: Quantity) -> bool:
    """A rate is idle if it is somebody else's, or leads away from what is asked."""
    about = rate.about
    named = all_named(about.owners) and all(all_named(asked.owners) for asked in found.asked)
    if named and not any(among(about.owners, o) for part in found.parts for o in part.owners):
        return True
    if any(thing_fit(thing, about.kind) for thing in found.things):
        return _is_for_other_things(found, rate)
    # What each pack holds has no bearing on the number of packs, or on their price.
    if not found.rates and all(any(thing_fit(a.kind, t) for t in about.per) for a in found.asked):
        return True
    contents = about.act == HAVE and not (
        about.kind.measured or about.kind.is_a("occasion", "period")
    )
    return (
        contents
        and found.is_short
        and all(t.head == "money" or not t.measured for t in found.things)
    )


def _is_for_other_things(found: Derivation, rate: Quantity) -> bool:
    """The pegs for each towel are idle, if the question is about some shirts and their pegs."""
    about, counts = rate.about, [fact.about for fact in found.work.facts]
    rival = any(other.act == about.act and other.kind == about.kind for other in found.rates)
    for thing in about.per:
        counted = any(
            may_overlap(thing, count.kind) for count in counts if count.kind != about.kind
        )
        if thing.measured or counted or not is_other_thing(found, thing):
            return False
    return rival and len(about.per) == 1


def _is_another_deed(found: Derivation, fact: Quantity) -> bool:
    """What was won has no bearing on how many were played, if the text states those outright."""
    about, compares = fact.about, found.work.asks_relation()
    alike = [q for q in found.told if may_overlap(about.kind, q.about.kind)]
    if not alike or about.per or any(q.about.per for q in alike):
        return False
    if any(asked.has("left", "still", "initial") or is_planned(asked) for asked in found.asked):
        return all(q.about.act.is_a("call for") for q in alike) and not about.act.is_a(
            "call for", "need", "hold"
        )
    if all(q.about.act == HAVE for q in alike):
        superseded = all(q.about.has("final") and q.order > fact.order for q in alike)
        return compares and (superseded or about.act.is_a("need"))
    if any(asked.act == HAVE or asked.has("final", "able") for asked in found.asked):
        return False
    if about.act.is_a("hold", "credit") and _are_drawn_from(found, fact, alike):
        return True
    if about.has("extra") or not all(any(q.about.act == a.act for a in found.asked) for q in alike):
        return False
    return all(_are_two_deeds(q.about, about, compares) for q in alike)


def _are_drawn_from(found: Derivation, stock: Quantity, facts: list[Quantity]) -> bool:
    """What was sold is stated outright, so it does not matter how many had been made."""
    derived = found.work.has_shares() or any(part.has("quotient") for part in found.parts)
    return not derived and all(q.about.act.is_a("debit") and q.order > stock.order for q in facts)


def _are_two_deeds(asked: Description, other: Description, compared: bool) -> bool:
    """Whether a story that has both verbs means two things by them. "Made" may mean "baked"."""
    one, two = asked.act, other.act
    if HAVE in (one, two) or ANY in (one, two) or same_deed(one.name, two.name):
        return False
    if other.has("passive") and not compared:
        return False  # "5 were broken" may tell of some of the very things
    if _verb(one) == _verb(two) or one.is_a("attribute"):
        return False
    if compared:
        return not two.is_a("do", "complete", "travel") and not one.is_a("travel")
    if one.is_a("go") and two.is_a("miss"):
        return True
    if one.is_a(*_GENERAL) or two.is_a(*_GENERAL) or asked.kind.head == "time":
        return False
    if one.is_a("earn", "gain") and asked.kind.head == "money":
        return False  # what is earned may be meant less what is spent
    side_by_side = asked.owners == other.owners and other.has("further")
    both = any(
        one.is_a(name) and two.is_a(name)
        for name in ("gain", "create", "give", "put", "move", "lose")
    )
    return side_by_side or not (both or one.is_a("unknown") or two.is_a("unknown"))


def _verb(act: Act) -> str:
    return act.name.partition(" ")[0]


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


def _is_told_apart(found: Derivation, side: Quantity) -> bool:
    about = side.about
    individuals = bool(about.owners) and all(o.is_a("name", "animal", "kin") for o in about.owners)
    if found.work.set_aside.get(side) in ("owner", "kind"):
        return individuals
    named = all(any(asked.kind == q.about.kind for q in found.told) for asked in found.asked)
    return (
        (named or individuals) and is_other_thing(found, about.kind) and is_bystander(found, side)
    )
