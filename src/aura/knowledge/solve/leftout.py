"""Readings of a question about what the story leaves out: an event, or the last part of a whole."""

from itertools import product

from msgspec.structs import replace

from aura.knowledge.frame.lexicon import opposites
from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import make_a_whole, same_deed
from aura.knowledge.solve.matching import (
    Fit,
    act_fits,
    among,
    covers,
    describes,
    details,
    is_planned,
    owner_fit,
    thing_fit,
)
from aura.knowledge.solve.measures import measure_among
from aura.knowledge.solve.organs.parts import remainder
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.organs.stages import is_closing, is_event, is_state
from aura.knowledge.solve.organs.totals import added, put_aside
from aura.knowledge.solve.work import NothingStated, Work

_STAGES = ("left", "initial", "final", "extra", "negated", "fewer", "still")


def sole_event(work: Work) -> None:
    """One event of untold size stands between two counts of a holding: it is their difference."""
    about = work.target.about
    if about.act == HAVE or not any(map(is_state, work.facts)):
        raise NothingStated(about)
    write_relations(work)
    facts = [f for f in amounts_of(work, about.kind) if thing_fit(about.kind, f.about.kind)]
    closing = [fact for fact in facts if is_state(fact) and is_closing(work, fact, facts)]
    untold = [fact for fact in facts if is_event(fact) and fact.about.has("vague")]
    if about.has(*_STAGES) or is_planned(about) or len(untold) > 1 or len(closing) != 1:
        raise NothingStated(about)
    (end,), event = closing, untold[0] if untold else work.derived(about, work.target)
    before = [fact for fact in facts if fact is not event and fact is not end]
    if not before or max(fact.order for fact in before) >= min(end.order, event.order):
        raise NothingStated(about)
    if not covers(about.kind, end.about.kind) or (untold and not _asks_about(about, event.about)):
        raise NothingStated(about)
    sign = _direction(event.about, end.about, told=bool(untold))
    if all(map(is_state, before)):
        held = replace(end.about, tags=frozenset(t for t in end.about.tags if t.slot == "place"))
        start = measure_among(work, held.unmarked(*_STAGES, "sequel"), before, None)
    elif sign < 0 and all(_stocks(fact.about, end.about) for fact in before):
        start = added(work, "total", about, before)
    else:
        raise NothingStated(about)
    if about.owners and not untold and about.owners != end.about.owners:
        raise NothingStated(about)
    check_whole_event(work, about)
    for other in amounts_of(work, about.kind):
        if other not in facts:
            put_aside(work, about, other, other.about)
    work.facts = [fact for fact in work.facts if fact not in (event, end)]
    work.expansions.clear()
    work.equate("transfer ledger", event, [(sign, end), (-sign, start)])
    work.answer(event)


def check_whole_event(work: Work, about: Description) -> None:
    """What went on "a book and a pen" is not what went on the book."""
    things = [thing for thing in about.tagged("place", "for", "doing") if not thing.is_a("verb")]
    for told in (q.about for q in work.frame.quantities if q.about.has("joint")):
        listed = [tag.thing for tag in told.tags if not tag.thing.is_a("verb")]
        if things and told.tagged("after") and not told.tagged("place", "for"):
            raise NothingStated(about)
        if any(among(things, t) for t in listed) and not all(among(things, t) for t in listed):
            raise NothingStated(about)


def _asks_about(asked: Description, told: Description) -> bool:
    same = act_fits(asked, told) or same_deed(asked.act.name, told.act.name)
    return same and describes(replace(asked, kind=told.kind), told) != Fit.NO


def _direction(event: Description, end: Description, told: bool) -> int:
    """ "Some more" says that an event adds, and "left" that it takes away, whatever its verb."""
    goes = event.act.is_a("debit", "depart")
    adds = told and (event.has("extra") or event.act.is_a("put", "create"))
    takes = goes or (told and end.has("left", "still") and not event.has("extra"))
    if adds == takes or (not told and not end.has("left") and not end.tagged("after")):
        raise NothingStated(event)
    return 1 if adds else -1


def _stocks(gain: Description, end: Description) -> bool:
    """Whether an event makes the stock of which some is left at the end."""
    plain = not gain.has("extra", "part", "negated") and not is_planned(gain)
    return plain and gain.act.is_a("credit", "put") and gain.owners == end.owners


def last_part(work: Work) -> None:
    """A stated whole, less every other part. The text must show that no part goes unnamed."""
    write_relations(work)
    about = work.target.about
    if about.has(*_STAGES) or about.per:
        raise NothingStated(about)
    general = replace(about.kind, modifiers=frozenset(), stuff=None)
    facts = [f for f in amounts_of(work, general) if not f.about.has("single")]
    facts += [f for f in work.facts if f not in facts and _lists(f.about.kind, about.kind)]
    facts = sorted((f for f in facts if _same_act(about, f.about)), key=lambda fact: fact.order)
    for whole in facts:
        parts = [fact for fact in facts if fact is not whole]
        if parts and _is_all_of(work, whole, about, [part.about for part in parts]):
            known = added(work, "total", about, parts)
            return work.answer(work.sum("part and whole", about, [(1, whole), (-1, known)]))
    raise NothingStated(about)


def _same_act(asked: Description, told: Description) -> bool:
    alike = act_fits(asked, told) or same_deed(asked.act.name, told.act.name)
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
        set(whole.owners) if len(whole.owners) == 1 else set()
    )
    things = [*about.owners, *(tag.thing for tag in about.tags if not tag.thing.is_a("verb"))]
    return [thing for thing in things if thing not in shared]


def _is_all_of(work: Work, whole: Quantity, asked: Description, parts: list[Description]) -> bool:
    about = whole.about
    if about.has("part", "compared") or whole.value is None:
        return False
    one_doer = len(about.owners) == 1 and about.act != HAVE
    if one_doer and not all(owner_fit(about, part) for part in (asked, *parts)):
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
        return among(listed, wanted[0]) and all(among(named, thing) for thing in listed)
    if any(details(thing) & {"other", "last"} and not thing.is_a("period") for thing in wanted):
        return about.has("total") or _is_counted_out(work, wanted, others)
    return _is_counted_out(work, wanted, others) and _is_unmarked(whole)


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


def growth(work: Work) -> None:
    """How much something grew: its later size, less its earlier one."""
    about = work.target.about
    sizes = [fact for fact in work.facts if fact.about.act.is_a("height", "length", "weight")]
    if not about.act.is_a("grow", "gain") or about.has(*_STAGES) or len(sizes) != 2:
        raise NothingStated(about)
    earlier, later = sorted(sizes, key=lambda size: size.about.has("present", "final"))
    then, now = earlier.about, later.about
    one_thing = then.owners == now.owners and then.act == now.act and owner_fit(about, now)
    dated = then.has("past") and not then.has("final") and now.has("present", "final")
    if not (one_thing and dated) or about.per or about.tags or then.has("compared"):
        raise NothingStated(about)
    work.answer(work.sum("comparison", now, [(1, later), (-1, earlier)]))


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


def those_who_stay(work: Work) -> None:
    """ "16 came. 7 of them left. How many are left?" needs no count from before they came."""
    about = work.target.about
    if not about.has("left") or about.owners or about.tags:
        raise NothingStated(about)
    write_relations(work)
    facts = [f for f in amounts_of(work, about.kind) if thing_fit(about.kind, f.about.kind)]
    if len(facts) < 2:
        raise NothingStated(about)
    came, *went = (fact.about for fact in facts)
    gone = all(
        each.has("part")
        and (each.act.is_a("depart") or (each.act.is_a("debit") and each.has("passive")))
        for each in went
    )
    if not (gone and came.act.is_a("arrive") and not came.has("extra", "part", "negated")):
        raise NothingStated(about)
    work.answer(remainder(work, about, facts))
