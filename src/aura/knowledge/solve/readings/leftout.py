"""Readings of a question about what the story leaves out of a whole: a part, or the whole."""

from itertools import product

from msgspec.structs import replace

from aura.knowledge.frame.lexicon import opposites
from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import make_a_whole
from aura.knowledge.solve.matching import (
    act_fits,
    among,
    covers,
    details,
    owner_fit,
    tells_same_deed,
)
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.organs.totals import added
from aura.knowledge.solve.work import NothingStated, Work

_STAGES = ("left", "initial", "final", "extra", "negated", "fewer", "still")


def check_whole_event(work: Work, about: Description) -> None:
    """What went on "a book and a pen" is not what went on the book."""
    things = [thing for thing in about.tagged("place", "for", "doing") if not thing.is_a("verb")]
    for told in (q.about for q in work.frame.quantities if q.about.has("joint")):
        listed = [tag.thing for tag in told.tags if not tag.thing.is_a("verb")]
        if things and told.tagged("after") and not told.tagged("place", "for"):
            raise NothingStated(about)
        if any(among(things, t) for t in listed) and not all(among(things, t) for t in listed):
            raise NothingStated(about)


def last_part(work: Work) -> None:
    """A stated whole, less every other part. The text must show that no part goes unnamed."""
    write_relations(work)
    about = work.target.about
    if about.has(*_STAGES) or about.per:
        raise NothingStated(about)
    general = replace(about.kind, modifiers=frozenset(), stuff=None)
    facts = [f for f in amounts_of(work, general) if not f.about.has("single")]
    facts += [f for f in work.facts if f not in facts and _lists(f.about.kind, about.kind)]
    facts += [
        f
        for f in work.facts
        if f not in facts and any(_lists(w.about.kind, f.about.kind) for w in facts)
    ]
    facts = sorted((f for f in facts if _same_act(about, f.about)), key=lambda fact: fact.order)
    for whole in facts:
        parts = [fact for fact in facts if fact is not whole]
        if parts and _is_all_of(work, whole, about, [part.about for part in parts]):
            known = added(work, "total", about, parts)
            return work.answer(work.sum("part and whole", about, [(1, whole), (-1, known)]))
    raise NothingStated(about)


def _same_act(asked: Description, told: Description) -> bool:
    paid = asked.kind.head == "money" and asked.act.is_a("give") and told.act.is_a("pay")
    alike = paid or tells_same_deed(asked, told) or (told.act == HAVE and told.has("part"))
    return (
        alike and not told.has("negated", "left", "vague") and told.has("goal") == asked.has("goal")
    )


def _members(kind: Thing) -> tuple[Thing, ...]:
    return kind.members or (kind.stuff.members if kind.stuff else ())


def _lists(whole: Thing, part: Thing) -> bool:
    return any(covers(member, part) for member in whole.members)


def _marks_of(about: Description, whole: Description) -> list[Thing]:
    """What sets a part apart within a whole: its sort, its owner, its place or its time."""
    shared = {t.thing for t in whole.tags if not whole.has("joint")} | (
        set(whole.owners) if len(whole.owners) == 1 or about.owners == whole.owners else set()
    )
    things = [*about.owners, *(tag.thing for tag in about.tags if not tag.thing.is_a("verb"))]
    return [thing for thing in things if thing not in shared]


def _is_all_of(work: Work, whole: Quantity, asked: Description, parts: list[Description]) -> bool:
    about = whole.about
    if about.has("part", "compared") or whole.value is None:
        return False
    one_doer = len(about.owners) == 1 and about.act != HAVE
    if one_doer and not all(owner_fit(about, p) or p.act.is_a("cost") for p in (asked, *parts)):
        return False
    if any(_lies_outside(part, about) for part in (asked, *parts)):
        return False
    if members := _members(about.kind):
        sorts = [_sort_among(members, part.kind) for part in (asked, *parts)]
        return len(sorts) == len(members) and set(sorts) == set(members)
    if not all(covers(about.kind, part.kind) for part in (asked, *parts)):
        return False
    wanted, others = _marks_of(asked, about), [_marks_of(part, about) for part in parts]
    if len(parts) == 1 and _are_two_sides(asked, parts[0]):
        return about.has("total") or not about.tagged("before", "after")
    if not wanted or not all(others) or any(among(wanted, t) for marks in others for t in marks):
        return False
    named = [thing for marks in (wanted, *others) for thing in marks]
    if about.has("joint"):
        listed = [
            t.thing
            for t in about.tags
            if any(among(named, u.thing) for u in about.tags if u.slot == t.slot)
        ]
        are_listed = all(any(among(listed, t) for t in marks) for marks in (wanted, *others))
        return are_listed and all(among(named, thing) for thing in listed)
    if any(details(thing) & {"other", "last"} and not thing.is_a("period") for thing in wanted):
        return about.has("total") or _is_counted_out(work, wanted, others)
    return _is_counted_out(work, wanted, others) and _is_unmarked(whole)


def _lies_outside(part: Description, whole: Description) -> bool:
    """Rides on the coaster are not among those on the wheel, nor is this morning in yesterday."""
    objects = [
        {t.head for t in about.tagged("doing") if not t.is_a("verb")} for about in (part, whole)
    ]
    today = any("this" in time.modifiers or time.head == "today" for time in part.tagged("when"))
    earlier = any(time.head == "yesterday" for time in whole.tagged("when"))
    counts_deeds = whole.kind.head == "occasion"
    return (today and earlier) or (
        counts_deeds and all(objects) and objects[0].isdisjoint(objects[1])
    )


def _are_two_sides(one: Description, other: Description) -> bool:
    """Whatever is not before lunch is after it, and what is not in the yard is outside it."""
    for mine, theirs in product(one.tags, other.tags):
        in_time = {mine.slot, theirs.slot} == {"before", "after"} and mine.thing == theirs.thing
        if in_time or f"outside {theirs.thing.head}" == mine.thing.head:
            return True
    return False


def _is_unmarked(whole: Quantity) -> bool:
    """The whole is told as a total, or with none of the circumstances that mark a part."""
    about = whole.about
    singled_out = any(
        thing.modifiers
        for thing in (*about.owners, *about.tagged("place"))
        if not thing.is_a("name")
    )
    return about.has("total") or not (singled_out or about.tagged("when", "for", "to"))


def _sort_among(members: tuple[Thing, ...], kind: Thing) -> Thing | None:
    names = details(kind) | {kind.head}
    found = [member for member in members if member.modifiers | {member.head} <= names]
    if found and names - found[0].modifiers - {found[0].head, kind.head}:
        return None  # the red pens are not all of the pens
    return found[0] if len(found) == 1 else None


def _is_counted_out(work: Work, wanted: list[Thing], others: list[list[Thing]]) -> bool:
    """Whether the parts are day and night, two halves, or each of the "3 baskets"."""
    if len(wanted) != 1:
        return False
    (thing,) = wanted
    siblings = [t for marks in others for t in marks if t.head == thing.head]
    if len(others) == 1 and any(make_a_whole(thing.head, t.head) for t in others[0]):
        return True
    if len(set(siblings)) != len(others) or not all(t.modifiers for t in (thing, *siblings)):
        return False
    for count in work.facts:
        if count.about.kind.head == thing.head and count.value == len(others) + 1:
            work.enumerated.add(count)
            return True
    return thing.head == "half" and len(others) == 1


def both_sides(work: Work) -> None:
    """The whole that the two sides of a ratio make up, from the story's one amount of a side."""
    about = work.target.about
    ratios = [relation.roles for relation in work.frame.relations if relation.kind == "ratio"]
    facts = [fact for fact in work.facts if not fact.about.has("single", "vague")]
    if len(ratios) != 1 or len(facts) != 1 or about.per or not about.has("total", "initial"):
        raise NothingStated(about)
    (roles,), (fact,) = ratios, facts
    own = [name for name in ("first", "second") if _is_side(roles[name].about, fact.about)]
    if len(own) != 1 or not covers(about.kind, fact.about.kind) or not owner_fit(about, fact.about):
        raise NothingStated(about)
    other = "first" if own == ["second"] else "second"
    rest = roles[other].about
    opposed = {rest.act.name, rest.kind.head} & set(opposites().get(fact.about.act.name, ()))
    remains = rest.act.is_a("keep") or rest.has("left")
    if (
        not (opposed or remains)
        or act_fits(about, fact.about)
        or (about.has("initial") and not remains)
    ):
        raise NothingStated(about)
    share = work.quotient("comparison", fact.about, fact, roles[f"{own[0]}_term"])
    side = work.apply("comparison", "product", fact.about, share, roles[f"{other}_term"])
    work.answer(work.sum("part and whole", about, [(1, fact), (1, side)]))


def _is_side(side: Description, fact: Description) -> bool:
    named = side.act == fact.act and covers(side.kind, fact.kind) and not side.has("left")
    return named or side.kind.head == fact.act.name
