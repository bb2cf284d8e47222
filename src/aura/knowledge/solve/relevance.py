"""When an amount that the derivation does not use may be ignored. In doubt, it may not."""

from aura.knowledge.frame.lexicon import categories
from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.solve.matching import all_named, among, is_planned, may_overlap, thing_fit
from aura.knowledge.solve.organs.totals import is_enumerated
from aura.knowledge.solve.work import Work


def is_plain(work: Work) -> bool:
    """Whether the story only states amounts, and relates none to another."""
    relations = [r for r in work.frame.relations if work.target not in r.roles.values()]
    return not relations and not any(fact.about.per for fact in work.facts)


def is_irrelevant(work: Work, quantity: Quantity, used: set[Quantity]) -> bool:
    """Whether the answer cannot depend on an amount."""
    if quantity.role == "scalar":
        return _defines_only_irrelevant(work, quantity, used)
    if quantity.about.has("scope", "total") or quantity.order == work.target.order:
        return False
    if is_enumerated(quantity, used):
        return True
    if quantity in work.set_aside:
        return _is_contrasted(work, quantity.about, work.set_aside[quantity])
    return _is_unconnected(work, quantity.about, used)


def _is_contrasted(work: Work, about: Description, difference: str) -> bool:
    """Whether the way in which a fact differs from what is asked is enough to ignore it."""
    asked, plain = work.target.about, is_plain(work)
    if about.has("part") and difference != "kind" and not (difference == "act" and plain):
        return False
    match difference:
        case "holder":
            their_own_loss = about.act.is_a("lose", "give") and bool(asked.owners)
            return their_own_loss or (plain and not about.act.is_a("debit"))
        case "owner":
            individuals = all(owner.is_a("name", "animal") for owner in about.owners)
            return plain or (individuals and not about.kind.is_a("money", "time"))
        case "act":
            opening = about.act == HAVE and not about.per and not about.has("left", "final")
            return plain or (opening and asked.act.is_a("pay", "buy") and not is_planned(asked))
        case "circumstance":
            goods = asked.tagged("doing", "for", "place")
            named = any(
                thing.head not in categories() and not thing.is_a("verb") for thing in goods
            )
            return plain or (named and asked.kind.head == "money" and about.kind.head != "time")
        case _:
            return plain or not work.has_shares()


def _is_unconnected(work: Work, about: Description, used: set[Quantity]) -> bool:
    """Whether a fact is of a kind that nothing in the derivation is, or is made of."""
    parts = [q for q in used if q.role != "scalar" and not q.source]
    derivation = [quantity.about for quantity in parts]
    things = {thing for part in derivation for thing in (part.kind, *part.per)}
    owners = {owner for part in derivation for owner in part.owners}
    parties = owners | {tag.thing for part in derivation for tag in part.tags}
    if about.per and all_named(about.owners) and all_named(work.target.about.owners):
        if not any(among(about.owners, owner) for owner in owners):
            return True
    elif about.act.is_a("age") and _is_idle_age(about, derivation, things):
        return True
    counted = {q.about.kind.head for q in parts if q.role == "fact" and q not in work.origins}
    if any(may_overlap(about.kind, thing, as_class=thing.head not in counted) for thing in things):
        return False
    if any(thing_fit(about.kind, party) or thing_fit(party, about.kind) for party in parties):
        return False
    strangers = all_named(about.owners) and not any(among(parties, o) for o in about.owners)
    if strangers and any(party.is_a("person") for party in parties):
        return True
    if about.act.is_a("age", "height", "length", "weight") and about.kind.measured:
        of_things = any(thing_fit(thing, owner) for thing in things for owner in about.owners)
        return not of_things and (about.act.is_a("age") or about.kind.head != "time")
    return not any(thing.measured for thing in things) and _leaves_count_alone(
        work, about, derivation
    )


def _is_idle_age(age: Description, derivation: list[Description], things: set[Thing]) -> bool:
    about_ages = any(part.act.is_a("age") for part in derivation)
    return not about_ages and all(thing.unit != age.kind.unit for thing in things)


def _leaves_count_alone(work: Work, about: Description, derivation: list[Description]) -> bool:
    """Whether a fact of another kind could not, by some unread rate, change a count."""
    asked = work.target.about
    if about.has("vague"):
        return not about.act.is_a("buy", "sell")
    if work.has_shares() or about.has("group"):
        return False
    if about.kind.head == "money":
        is_budget = about.act == HAVE and any(part.act.is_a("buy") for part in derivation)
        return not is_budget and not asked.has("able", "goal")
    if about.kind.measured:
        return about.kind.head != "time" or about.act.is_a("take") or is_plain(work)
    if about.per:
        return about.act == HAVE or about.kind.is_a("portion")
    may_hold_them = about.kind.is_a("container", "occasion", "period") and not about.kind.stuff
    may_multiply = about.kind.is_a("person", "animal") and any(part.per for part in derivation)
    may_be_them = about.act == asked.act and not about.act.is_a(
        "hold", "credit", "debit", "see", "do"
    )
    return not (may_hold_them or may_multiply or may_be_them)


def _defines_only_irrelevant(work: Work, scalar: Quantity, used: set[Quantity]) -> bool:
    """The 3 of "Bo has 3 more than Ann" is idle if Bo's amount is."""
    idle = [
        side
        for relation in work.frame.relations
        if relation.kind == "comparison" and scalar in relation.roles.values()
        for side in (relation.roles["compared"], relation.roles["standard"])
        if side in work.facts and side not in used
    ]
    if not idle or work.target.about.act.is_a("pay", "cost"):
        return False
    return all(
        side.about.owners
        and all(owner.is_a("name", "animal") for owner in side.about.owners)
        and (
            work.set_aside.get(side) in ("owner", "kind") or _is_unconnected(work, side.about, used)
        )
        for side in idle
    )
