"""The parts that amounts of one kind play in an account: its origin, its flows and its rest."""

from itertools import takewhile
from typing import NamedTuple

from aura.knowledge.frame.lexicon import meaning_of, opposites
from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import is_listed, same_deed
from aura.knowledge.solve.matching import among, is_planned

_SIZES = ("height", "length", "weight")


class Account(NamedTuple):
    """What there was to begin with, what happened to it, and what there is in the end."""

    origin: list[Quantity]
    flows: list[Quantity]
    rest: Quantity | None


def cast(facts: list[Quantity], asked: Description) -> Account | None:
    """Each fact in its part; None if the facts are not of one stock."""
    facts = sorted(facts, key=lambda fact: (not _came_before(fact.about, facts), fact.order))
    rests = [fact for at, fact in enumerate(facts) if _is_rest(fact, facts[:at])]
    others = [fact for fact in facts if fact not in rests]
    origin = list(takewhile(lambda fact: _is_origin(fact.about, others[0].about), others))
    stocked = any(fact.about.has("vague", "goal") or is_held(fact.about) for fact in origin)
    used_up = asked.act.is_a("consume", "lose", "sell", "depart")
    if rests and not (stocked or (used_up and not rests[0].about.tagged("doing"))):
        # What is read before "9 are left" was no stock. What is baked was.
        origin = (
            origin if all(fact.about.act.is_a("credit", "fill", "put") for fact in origin) else []
        )
    flows = others[len(origin) :]
    if len({is_same_holder(rest.about, fact.about) for rest in rests for fact in origin}) > 1:
        return None  # what is left at one table says nothing of the next
    if len(rests) > 1 or any(
        flow.order > rest.order and not _came_first(flow) for rest in rests for flow in flows
    ):
        return None
    return Account(origin, flows, rests[0] if rests else None)


def is_held(about: Description) -> bool:
    """Whether an amount is one that there is, rather than one that something happens to."""
    stays = about.act.is_a("remain", "keep") or is_listed(about.act.name, "presence")
    present = stays and (about.has("subject") or about.act.is_a("keep"))
    return about.act == HAVE or about.act.is_a(*_SIZES) or present


def is_remaining(about: Description) -> bool:
    """Whether an amount is said to be what is left."""
    if about.act.way == "home":
        return False
    leaves = about.act.name == "leave" and not about.has("subject")
    leaves |= about.has("left") and about.has("known")  # "froze the remaining 9"
    return (
        leaves
        or about.act.is_a("remain", "keep")
        or (is_held(about) and about.has("left", "still"))
    )


def _came_before(about: Description, facts: list[Quantity]) -> bool:
    """Whether an amount is the earliest, wherever it is told: "last year it was 9 feet tall"."""
    sizes = all(is_held(fact.about) for fact in facts)
    now = any(fact.about.has("present") and not fact.about.has("past") for fact in facts)
    others = [fact.about for fact in facts if fact.about is not about]
    chores = all(other.act.is_a("activity", "move") and not is_held(other) for other in others)
    extent = (
        about.act == HAVE and chores and not about.has("left", "still", "final", "part", "sequel")
    )
    extent &= bool(about.owners) and not any(owner.is_a("person") for owner in about.owners)
    return extent or about.has("initial", "known") or (sizes and now and about.has("past"))


def _came_first(flow: Quantity) -> bool:
    return flow.about.has("past") and not flow.about.has("sequel")


def _is_origin(about: Description, first: Description) -> bool:
    if about.has("part", "negated"):
        return False
    if about is first:
        return not (about.act.is_a("debit", "depart") or about.has("extra"))
    restated = (
        is_held(about) and not about.has("gapped", "further") and is_same_holder(about, first)
    )
    return about.act == first.act and is_planned(about) == is_planned(first) and not restated


def _is_rest(fact: Quantity, earlier: list[Quantity]) -> bool:
    about = fact.about
    if is_remaining(about) or (is_held(about) and about.has("final")):
        return not about.has("initial")
    if any(denies(about, other.about) for other in earlier):
        return True
    if not earlier or not is_held(about) or about.has("part", "compared", "extra"):
        return False
    if about.has("gapped") and earlier[-1].sentence == fact.sentence:
        return False
    later = about.has("sequel") or about.tagged("after")
    first = earlier[0].about
    redated = about.tagged("when") not in ([], first.tagged("when"))
    redated |= bool(first.tagged("when")) and first.has("past") and not about.has("past")
    changed = any(other.about.has("vague") and not is_held(other.about) for other in earlier)
    return bool(later or redated or changed) and is_same_holder(about, first)


def parties_of(about: Description) -> list[Thing]:
    """Who has the things, and where."""
    return [*about.owners, *about.tagged("place")]


def is_same_holder(later: Description, earlier: Description) -> bool:
    """Whether a holding names no keeper or place but those of an earlier one."""
    known = parties_of(earlier)
    return all(
        among(known, party) or among([party], other)
        for party in parties_of(later)
        for other in known[:1]
    )


def predicates(about: Description) -> set[str]:
    """What is said of the things: their deed, their state and their sort."""
    deeds = [thing.head for thing in about.tagged("doing", "that")]
    deed = "absent" if (about.act.name, about.act.way) == ("stay", "home") else about.act.name
    return {deed, *about.kind.modifiers, *deeds} - {HAVE.name}


def denies(one: Description, other: Description) -> bool:
    """Whether each thing is either as one says or as the other does: unbroken, or broken."""
    if one.has("other") and one.has("subject") and other.has("subject"):
        return one.kind == other.kind and not is_held(other)  # "9 swim, and the other 4 rest"
    mine, theirs = predicates(one), predicates(other)
    pairs = [(a, b) for a in mine - theirs for b in theirs - mine]
    if one.has("negated") == other.has("negated"):
        return not one.has("negated") and any(_are_opposite(a, b) for a, b in pairs)
    echoes = (
        one.act.name == "do" and one.has("negated") and not is_held(other)
    )  # "... and 9 did not"
    alike = echoes or same_deed(one.act.name, other.act.name)
    synonyms = any(_contraries(a) & _contraries(b) for a, b in pairs)  # "good", and "work"
    # Games that do not work are still had.
    plain = one.act == HAVE and not (_objects(one) or is_remaining(one)) and other.tagged("doing")
    return synonyms or (alike and not plain and _objects(one) <= _objects(other))


def _objects(about: Description) -> set[str]:
    return {tag.thing.head for tag in about.tags} | about.kind.modifiers


def _are_opposite(one: str, other: str) -> bool:
    return _forms(other) & _contraries(one) != set() or _forms(one) & _contraries(other) != set()


def _forms(word: str) -> set[str]:
    return {word, meaning_of(word).verb} - {""}


def _contraries(word: str) -> set[str]:
    listed = (other for form in _forms(word) for other in opposites().get(form, ()))
    found = {form for other in listed for form in _forms(other)}
    for prefix in ("not ", "un"):
        if word.startswith(prefix):
            found |= _forms(word.removeprefix(prefix))
    return found


def is_among(flow: Description, stock: list[Description]) -> bool:
    """Whether a fact is of some of the stock, and of no new things or another's."""
    keepers = [owner for about in stock for owner in about.owners]
    anothers = (
        is_held(flow)
        and any(o.is_a("person") and not among(keepers, o) for o in flow.owners)
        and keepers
    )
    new = flow.has("extra") or (
        flow.act.is_a("credit") and not flow.has("passive", "part", "elliptical")
    )
    return not (anothers or new)
