"""When an amount of the very things of a derivation is idle, because it tells of another deed."""

from aura.knowledge.frame.model import ANY, HAVE, Act, Description, Quantity
from aura.knowledge.frame.paraphrases import same_deed
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.matching import among, is_planned, may_overlap

# Verbs that may stand for almost any other.
_GENERAL = ("do", "complete", "go", "take", "travel", "use", "need", "get", "make")
# Two verbs of one of these classes may be only a change of style.
_FAMILIES = ("gain", "create", "give", "put", "move", "lose")


def is_another_deed(found: Derivation, fact: Quantity) -> bool:
    """What was won has no bearing on how many were played, if the text states those outright."""
    about, compares = fact.about, found.work.asks_relation()
    alike = [q for q in found.amounts if may_overlap(about.kind, q.about.kind)]
    alike = [q for q in alike if not q.about.has("scope")]
    if not alike or about.has("total"):
        return False
    if about.has("extra") and is_planned(about):
        return False  # "stayed to sell 4 more"
    if _is_anothers_holding(found, about) or _is_the_stock_afterwards(found, fact, alike):
        return True
    if compares and about.kind.stuff and all(q.about.act.is_a("attribute") for q in alike):
        return True  # the food that a cat eats is no part of what it is said to weigh
    if _is_anothers_like_deed(found, about, alike) or _is_for_something_else(found, fact, alike):
        return True
    if any(asked.has("left", "still", "initial") or is_planned(asked) for asked in found.asked):
        called_for = all(q.about.act.is_a("call for") for q in alike)
        return called_for and not about.act.is_a("call for", "need", "hold") and not about.per
    if _is_only_a_goal(found, about, alike):
        return True
    if all(q.about.act == HAVE for q in alike):
        superseded = all(q.about.has("final") and q.order > fact.order for q in alike)
        return compares and superseded and not about.per
    if any(asked.act == HAVE or asked.has("final", "able") for asked in found.asked):
        return False
    if about.act.is_a("hold", "credit") and _are_drawn_from(found, fact, alike):
        return True
    if about.has("extra") or any(q.about.per != about.per for q in alike if about.per):
        return False
    asked_acts = {asked.act for asked in found.asked}
    if about.kind.head != found.work.target.about.kind.head and about.kind.measured:
        return False  # the hours of another deed may add to the miles
    beside = any((q.sentence, q.about.owners) == (fact.sentence, about.owners) for q in alike)
    return all(
        (compares or q.about.act in asked_acts) and _are_two_deeds(q.about, about, beside, compares)
        for q in alike
    )


def _is_the_stock_afterwards(found: Derivation, fact: Quantity, facts: list[Quantity]) -> bool:
    """What is left has no bearing on two sales that the question compares."""
    left = fact.about.act == HAVE and fact.about.has("left", "final") and not fact.about.per
    deeds = all(q.about.act == found.question.act != HAVE and q.order < fact.order for q in facts)
    return left and deeds and found.question.has("fewer", "extra") and found.question.has("past")


def _is_anothers_holding(found: Derivation, about: Description) -> bool:
    """What Rob has or keeps is nothing to an amount of Ida's that does not rest on his."""
    holders = [owner for part in found.parts for owner in part.owners]
    apart = all(o.is_a("person", "animal") and not among(holders, o) for o in about.owners)
    held = about.act.is_a("hold", "keep") and bool(about.owners) and not about.per
    named = all(
        asked.owners and asked.act == HAVE and not asked.has("plural") for asked in found.asked
    )
    return held and apart and named and not any(owner.is_a("group") for owner in holders)


def _is_anothers_like_deed(found: Derivation, about: Description, facts: list[Quantity]) -> bool:
    """The lawns that Rob mowed, beside those that Ida did, bring nothing to Ida."""
    people = bool(about.owners) and all(owner.is_a("name", "kin") for owner in about.owners)
    apart = people and not any(among(found.parties, owner) for owner in about.owners)
    parallel = all(q.about.act == about.act and q.about.owners for q in facts)
    pooled = (
        about.act.is_a("give", "pay", "buy", "need", "eat", "order") or about.kind.head == "money"
    )
    theirs = all(asked.owners == q.about.owners for asked in found.asked for q in facts)
    return apart and parallel and theirs and not pooled and not found.divides


def _is_for_something_else(found: Derivation, fact: Quantity, facts: list[Quantity]) -> bool:
    """Of "$30 on tickets and $8 on food", only the first is shared over the tickets."""

    def names_them(about: Description) -> bool:
        purposes = [tag.thing for tag in about.tags if not tag.thing.is_a("verb")]
        return any(may_overlap(one, thing) for one in purposes for thing in found.things)

    beside = [q for q in facts if (q.sentence, q.about.act) == (fact.sentence, fact.about.act)]
    tied = any(names_them(q.about) or not found.used.isdisjoint(found.partners(q)) for q in beside)
    named = any(not tag.thing.is_a("verb") for tag in fact.about.tags)
    told_apart = (
        named and not names_them(fact.about) and not fact.about.act.is_a("take", "need", "cost")
    )
    return found.divides and told_apart and tied


def _is_only_a_goal(found: Derivation, about: Description, facts: list[Quantity]) -> bool:
    """What is still to be done is no part of what was done. What one "had to" do, one did."""
    bought = about.act.is_a("need") and all(q.about.act.is_a("buy") for q in facts)
    unmet = is_planned(about) and (
        not about.has("past") or (bought and found.question.act.is_a("buy"))
    )
    looks_back = all(
        asked.has("past") and not asked.has("future", "able", "negated", "extra")
        for asked in found.asked
    )
    holds = found.work.asks_relation() and all(q.about.act == HAVE for q in facts)
    done = not any(is_planned(q.about) for q in facts) and not found.work.has_shares()
    return unmet and done and not about.per and (looks_back or holds)


def _are_drawn_from(found: Derivation, stock: Quantity, facts: list[Quantity]) -> bool:
    """What was sold is stated outright, so it does not matter how many had been made."""
    if stock.about.per or found.work.has_shares() or found.divides:
        return False
    return all(q.about.act.is_a("debit") and q.order > stock.order for q in facts)


def _are_two_deeds(
    asked: Description, other: Description, side_by_side: bool, compared: bool
) -> bool:
    """Whether a story that has both verbs means two things by them. "Made" may mean "baked"."""
    one, two = asked.act, other.act
    if {one, two} & {HAVE, ANY} or one.is_a("attribute") or _may_be_one_verb(one, two):
        return False
    if compared:
        return not two.is_a("do", "complete", "travel") and not one.is_a("travel")
    if other.has("passive") and other.has("elliptical"):
        return False  # "but 5 were broken" may take those out of the count
    if one.is_a("go") and two.is_a("miss"):
        return True
    if one.is_a(*_GENERAL) or two.is_a(*_GENERAL) or is_net_of(asked, other):
        return False
    if asked.kind.head == "time":
        return side_by_side and not two.is_a("spend") and not one.is_a("spend", "work")
    akin = any(one.is_a(name) and two.is_a(name) for name in _FAMILIES)
    return side_by_side or not (akin or one.is_a("unknown") or two.is_a("unknown"))


def _may_be_one_verb(one: Act, two: Act) -> bool:
    return same_deed(one.name, two.name) or one.name.partition(" ")[0] == two.name.partition(" ")[0]


def is_net_of(asked: Description, other: Description) -> bool:
    """What is earned or gained may be meant less what was spent."""
    outlay = other.act.is_a("debit") or (other.act.is_a("cost") and not other.has("sale"))
    return (
        asked.kind.head == other.kind.head == "money"
        and asked.act.is_a("earn", "gain")
        and outlay
        and not asked.tagged("doing", "from", "for")
    )
