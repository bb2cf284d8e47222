"""Counts that a rate is for, though the story gives them another name or no number."""

from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from aura.knowledge.frame.model import (
    ANY,
    HAVE,
    PERSON,
    Description,
    ProblemFrame,
    Quantity,
    Relation,
    Thing,
)
from aura.knowledge.frame.paraphrases import is_listed
from aura.knowledge.kernel.calendar import days_in_month, lookup_month
from aura.knowledge.kernel.hazards import HazardError
from aura.knowledge.kernel.provenance import Value
from aura.knowledge.kernel.units import conversion, unit
from aura.knowledge.solve.implied.base import (
    counted_kinds,
    numbers_of,
    ones_in,
    target_of,
)
from aura.knowledge.solve.matching import covers, thing_fit

_ALIKE = frozenset({"such", "similar", "same", "identical"})
_SEATS = ("seat", "chair", "bed", "stool")
_CARRIED = ("rider", "passenger")
_SEATED = frozenset({"have", "sit", "take", "ride", "go", "attend", "watch", "sleep", "carry"})
_PUPILS = ("child", "student", "pupil")


def such_is_no_sort(frame: ProblemFrame) -> None:
    """ "9 such sacks" are 9 sacks."""
    for quantity in frame.quantities:
        kind = quantity.about.kind
        if kind.modifiers & _ALIKE:
            kind = replace(kind, modifiers=kind.modifiers - _ALIKE)
            quantity.about = replace(quantity.about, kind=kind)


def evening_is_a_day(frame: ProblemFrame) -> None:
    """What is done "each evening for 6 evenings" is done on 6 days."""
    days = [per for q in frame.quantities for per in q.about.per if str(per) == "day"]
    parts = [fact for fact in numbers_of(frame) if fact.about.kind.is_a("daily_period")]
    if len(days) == len(parts) == 1 and not any(
        str(kind) == "day" for kind in counted_kinds(frame)
    ):
        parts[0].about = replace(parts[0].about, kind=days[0])


def count_the_days(frame: ProblemFrame) -> None:
    """What is done every day is done on each day of a month that is named, or of "last week"."""
    daily = [q.about for q in frame.quantities if [str(per) for per in q.about.per] == ["day"]]
    dated = {time for q in frame.quantities for time in q.about.tagged("when")}
    timed = any(kind.head == "time" for kind in counted_kinds(frame))
    on_workdays = any(about.act.is_a("work", "earn", "teach") for about in daily)
    alone = len(numbers_of(frame)) == 1
    if (
        daily
        and alone
        and len(dated) == 1
        and not (timed or on_workdays)
        and (days := _days_of(*dated))
    ):
        for quantity in frame.quantities:
            tags = frozenset(tag for tag in quantity.about.tags if tag.slot != "when")
            quantity.about = replace(quantity.about, tags=tags)
        about = Description(daily[0].per[0], marks=frozenset({"group"}))
        frame.quantities.append(Quantity(about, (0, 0), value=days.amount, source=days.source))


def _days_of(period: Thing) -> Value | None:
    if period.head == "week" and period.modifiers == {"last"}:
        return conversion(unit("unit:week"), unit("unit:day"))
    if lookup_month(period.head) and not period.modifiers:
        with suppress(HazardError):
            return days_in_month(period.head)
    return None


def count_the_named(frame: ProblemFrame) -> None:
    """ "Each person" is each of Ida, Rob and Sue, if they act as one and nobody else is there."""
    told = [quantity.about for quantity in frame.quantities]
    named = {thing: span for thing, span in reversed(frame.actors) if thing != PERSON}
    together = any(about.owners == named.keys() for about in told) and len(named) > 1
    rated = any(PERSON in about.per for about in told)
    counted = any(about.kind.is_a("person") for about in told)
    if rated and together and not counted and all(thing.is_a("name") for thing in named):
        spans = sorted(named.values())
        ones = [Quantity(Description(PERSON), span, "scalar", Fraction(1)) for span in spans]
        span = (spans[0][0], spans[-1][1])
        people = Quantity(Description(PERSON, marks=frozenset({"group"})), span)
        frame.quantities += [*ones, people]
        frame.relations.append(Relation("sum", span, {"total": people}, parts=tuple(ones)))


def seat_is_for_one(frame: ProblemFrame) -> None:
    """As many people can sit as there are seats."""
    target, numbers = target_of(frame), numbers_of(frame)
    seats = [fact for fact in numbers if fact.about.kind.head in _SEATS]
    if len({seat.about.kind.head for seat in seats}) != 1:
        return
    about, people = target.about, [f for f in numbers if f.about.kind.is_a("person")]
    holders = seats[0].about.per
    if about.kind.is_a("person") and about.has("able") and not people:
        deeds = {about.act.name, *(verb.head for verb in about.tagged("doing"))}
        if is_listed(about.kind.head, "role") and not about.kind.modifiers and deeds <= _SEATED:
            kind = Thing(seats[0].about.kind.head)
            target.about = replace(about, kind=kind, act=ANY, tags=frozenset()).unmarked("able")
    elif people and len(seats) == 1 and about.kind in (*holders, *ones_in(seats[0].about)):
        seats[0].about = replace(seats[0].about, kind=PERSON)


def name_the_same_people(frame: ProblemFrame) -> None:
    """A rate for "riders" is for the skiers, if the story counts nobody else."""
    counted = [
        kind for kind in counted_kinds(frame) if kind.is_a("person") and not kind.is_a("group")
    ]
    rates = [fact for fact in numbers_of(frame) if fact.about.per or fact.about.exemplar]
    sides = {t for f in rates for t in (f.about.kind, *f.about.per) if t.is_a("person")}
    sides = {side for side in sides if not side.is_a("group")}
    if len(sides) != 1 or (side := sides.pop()).modifiers or side == target_of(frame).about.kind:
        return
    counted = [
        f.about.kind for f in numbers_of(frame) if f.about.kind in counted and f not in rates
    ]
    if side.head in _CARRIED and target_of(frame).about.act == HAVE:
        return
    if counted and all(_may_be_called(side, kind) for kind in counted):
        for rate in rates:
            kind, *per = (PERSON if t == side else t for t in (rate.about.kind, *rate.about.per))
            rate.about = replace(rate.about, kind=kind, per=tuple(per))


def _may_be_called(side: Thing, kind: Thing) -> bool:
    if thing_fit(side, kind) and kind.head != PERSON.head:
        return False
    if side.head in (*_PUPILS, *_CARRIED):
        return kind.head in _PUPILS or (side.head not in _PUPILS and kind.head != "driver")
    anybody = is_listed(kind.head, "anybody") or kind.head in _PUPILS
    return is_listed(side.head, "role") and anybody


def times_are_rides(frame: ProblemFrame) -> None:
    """Whoever rides 7 times has 7 rides, and a class that is taken 3 times is 3 classes."""
    rated = {per for quantity in frame.quantities for per in quantity.about.per}
    uncounted = rated - {quantity.about.kind for quantity in frame.quantities}
    for times in (fact for fact in numbers_of(frame) if fact.about.kind.head == "occasion"):
        about = times.about
        named = {about.act.name, *(thing.head for thing in about.tagged("doing"))}
        events = [
            per for per in uncounted if {per.head, *per.modifiers} <= named and not per.measured
        ]
        if len(events) == 1 and about.kind not in rated:
            times.about = replace(about, kind=events[0])


def pieces_are_of_the_contents(frame: ProblemFrame) -> None:
    """The 9 pieces in each box of candy are pieces of candy."""
    asked = target_of(frame).about.kind
    for rate in numbers_of(frame):
        about = rate.about
        if about.kind.head == "piece" and not about.kind.stuff and len(about.per) == 1:
            contents = [
                kind.stuff for kind in counted_kinds(frame) if kind.head == about.per[0].head
            ]
            if contents and all(stuff and covers(asked, stuff) for stuff in contents):
                rate.about = replace(about, kind=asked)
