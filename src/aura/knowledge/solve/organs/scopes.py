"""Whether one amount may lie within another, by its time, its owner or what was done with it."""

from aura.knowledge.frame.model import HAVE, Description, Thing
from aura.knowledge.kernel.calendar import lookup_month

_DAY_PARTS = ("morning", "afternoon", "evening", "night", "meal")
_STEPS = frozenset({"last", "next", "following", "previous"})
_SEASONS = ("spring", "summer", "autumn", "fall", "winter")
# What can be done to the very things that were just ordered, made or earned.
_SECOND_DEEDS = ("get", "bring", "pick", "harvest", "save")


def may_be_nested(asked: Description, one: Description, other: Description) -> bool:
    """Whether two amounts of one kind could count some of the same things."""
    if one.kind != other.kind or other.has("extra", "other") or one.has("other"):
        return False
    if one.owners != other.owners:
        return _may_contain(one, other) or _may_contain(other, one)
    if one.act == HAVE or one.act.is_a("weight", "height", "age"):
        # Visitors on two days add up, and a holding on two days does not.
        passing = one.kind.is_a("person") and asked.has("total", "past") and not asked.has("final")
        times = one.tagged("when"), other.tagged("when")
        if all(times) and times[0] != times[1] and not passing:
            return True
    elif _is_second_deed(one, other):
        return True
    halves = [any(tag.thing.head in ("half", "inning") for tag in a.tags) for a in (one, other)]
    return halves[0] != halves[1] or ranks_differ(one, other)


def _is_second_deed(one: Description, other: Description) -> bool:
    follows = one.act != other.act and other.act.name in _SECOND_DEEDS and one.act.is_a("credit")
    return follows and not other.has("sequel") and not other.tagged("from")


def _may_contain(outer: Description, inner: Description) -> bool:
    """A class takes in its pupils, and a library its shelves."""
    if (
        outer.act != inner.act
        or not outer.owners
        or not inner.owners
        or inner.has("compared")
        or outer.has("compared")
    ):
        return False
    if all(owner.is_a("group") for owner in outer.owners):
        return all(owner.is_a("person") and not owner.is_a("group") for owner in inner.owners)
    buildings = all(o.is_a("place") and not o.is_a("container", "group") for o in outer.owners)
    return buildings and all(
        o.is_a("container", "group") and not o.is_a("place") for o in inner.owners
    )


def rank_of(time: Thing) -> str:
    """How long a stretch a time is: a day, a month, a season and so on."""
    if time.is_a(*_DAY_PARTS):
        return "part of a day"
    if time.head in _SEASONS:
        return "season"
    if lookup_month(time.head):
        return "month"
    return "day" if time.is_a("date") else time.head


def _days_named(time: Thing) -> set[str]:
    if "this" in time.modifiers and time.is_a(*_DAY_PARTS):
        return {"today"}
    return {name for name in (time.head, *time.modifiers) if name.endswith("day")} - {"day"}


def ranks_differ(one: Description, other: Description) -> bool:
    """A week may hold a Monday, unless it is "last week"."""
    mine, theirs = one.tagged("when"), other.tagged("when")
    if not mine or not theirs:
        return False
    if any(len([time for time in times if time.is_a("weekday")]) > 1 for times in (mine, theirs)):
        return True  # from Monday to Friday
    steps = [{name for t in times for name in t.modifiers & _STEPS} for times in (mine, theirs)]
    if steps[0] != steps[1]:
        return False
    days = [set().union(*map(_days_named, times)) for times in (mine, theirs)]
    ranks = [set(map(rank_of, times)) for times in (mine, theirs)]
    on_other_days = all(days) and days[0].isdisjoint(days[1])
    return ranks[0].isdisjoint(ranks[1]) and not on_other_days


def are_two_seasons(one: Description, other: Description) -> bool:
    """ "Last year 20 came. This year 5 more came" is likelier a comparison than a sum."""
    return any(
        "last" in earlier.modifiers and earlier.head == later.head and earlier != later
        for earlier in one.tagged("when")
        for later in other.tagged("when")
    )
