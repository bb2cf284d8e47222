"""When a fact that a sum has set aside, for its owner, time, place or deed, may stay aside."""

from aura.knowledge.frame.lexicon import categories
from aura.knowledge.frame.model import HAVE, Description, Quantity
from aura.knowledge.solve.checks.deeds import is_net_of
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.matching import among, is_planned, thing_fit
from aura.knowledge.solve.organs.scopes import ranks_differ


def is_contrasted(found: Derivation, fact: Quantity, difference: str) -> bool:
    """Whether the way in which a fact differs from what is asked is enough to ignore it."""
    about, asked = fact.about, found.work.target.about
    if difference == "holder":
        own_affair = found.is_plain and not about.act.is_a("debit") and not about.has("part")
        return _asks_of_somebody(found) or own_affair
    named = {tag.thing.head for tag in asked.tags if not tag.thing.is_a("verb", "period")}
    if difference == "circumstance" and any(named & tag.thing.modifiers for tag in about.tags):
        return False  # what goes on "film tickets" may be spent on films
    places = [
        place for part in (asked, *(q.about for q in found.told)) for place in part.tagged("place")
    ]
    counted = any(thing_fit(thing, owner) for thing in found.things for owner in about.owners)
    if difference == "owner" and (counted or any(among(about.owners, place) for place in places)):
        return False
    is_stock = about.act == HAVE and asked.act.is_a("put", "debit") and asked.has("past")
    if any(among(about.owners, place) for place in asked.tagged("place")) and not is_stock:
        return False  # the question names its owner, as in "above the speed limit"
    if (
        difference == "time"
        and any(ranks_differ(each, about) and not each.has("joint") for each in found.asked)
        and found.lists(fact)
    ):
        return False
    if difference == "act":
        return _is_apart_by_act(found, about)
    if about.has("part") and difference != "kind":
        return False
    if found.is_plain:
        return True
    if difference == "owner":
        return _is_anothers(found, about)
    if difference == "circumstance":
        goods = [t for t in asked.tagged("doing", "for", "place") if not t.is_a("verb")]
        paid_for = asked.kind.head == "money" and any(t.head not in categories() for t in goods)
        return found.lists(fact) or (paid_for and about.kind.head != "time")
    return not found.work.has_shares()


def _asks_of_somebody(found: Derivation) -> bool:
    """Whether the question says whose amounts it means, as "they" does not."""
    return all(asked.owners and not asked.has("plural") for asked in found.asked)


def _is_apart_by_act(found: Derivation, about: Description) -> bool:
    """What there was at first has no bearing on what is said to have been spent or eaten."""
    asked = found.work.target.about
    if is_net_of(asked, about):
        return False
    if asked.has("still") and about.act != HAVE:
        return False  # what was returned is not "still" borrowed
    if found.is_plain:
        return True
    opening = about.act == HAVE and not about.per and not about.has("left", "final", "part")
    drawn = asked.act.is_a("debit") and not found.work.has_shares()
    stock = opening and (drawn or asked.act.is_a("pay", "buy", "earn"))
    return (stock or found.is_short) and not is_planned(asked) and not asked.has("able")


def _is_anothers(found: Derivation, about: Description) -> bool:
    """Money and time are often pooled, and so are another's only where the text leaves no doubt."""
    individuals = are_individuals(about)
    if all(_is_a_price_of_named_goods(asked) for asked in found.asked) and not found.divides:
        return about.has("gapped") or any(q.about.has("gapped") for q in found.told)
    if not about.kind.is_a("money", "time") or about.act.is_a("age"):
        return individuals or found.is_short
    people = individuals or all(owner.is_a("person") for owner in about.owners)
    held = people and about.act == HAVE and _asks_of_somebody(found)
    return held or (individuals and found.is_short and not about.has("gapped"))


def _is_a_price_of_named_goods(asked: Description) -> bool:
    goods = bool(asked.owners) and not any(o.head in categories() for o in asked.owners)
    return goods and asked.act.is_a("cost") and not asked.has("total")


def are_individuals(about: Description) -> bool:
    return bool(about.owners) and all(o.is_a("name", "animal", "kin") for o in about.owners)
