"""Rates that a story or its question only implies, written into the frame."""

from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.model import (
    ANY,
    HAVE,
    PERSON,
    Description,
    ProblemFrame,
    Quantity,
    Relation,
    Tag,
    Thing,
)
from aura.knowledge.frame.paraphrases import is_listed, same_deed
from aura.knowledge.kernel.calendar import days_in_month, lookup_month
from aura.knowledge.kernel.hazards import HazardError
from aura.knowledge.kernel.provenance import Value
from aura.knowledge.kernel.units import conversion, unit
from aura.knowledge.solve.matching import covers, thing_fit

_ALIKE = frozenset({"such", "similar", "same", "identical"})
_ADMISSIONS = ("ticket", "admission", "entry", "entrance", "fare", "pass")
_SEATS = ("seat", "chair", "bed", "stool")
_CARRIED = ("rider", "passenger")
_SEATED = frozenset({"have", "sit", "take", "ride", "go", "attend", "watch", "sleep", "carry"})
_PUPILS = ("child", "student", "pupil")


def imply_rates(frame: ProblemFrame) -> None:
    """Rewrite the quantities that are for each of something, and do not say so."""
    for convention in (
        _such_is_no_sort,
        _one_stands_for_each,
        _each_has_the_count,
        _same_number_is_no_rate,
        _price_is_of_its_goods,
        _ticket_is_for_one,
        _fee_is_for_one,
        _evening_is_a_day,
        _count_the_days,
        _count_the_named,
        _load_is_for_one_trip,
        _seat_is_for_one,
        _name_the_same_people,
        _offer_is_in_scope,
        _ask_for_speed,
        _ask_in_dozens,
        _ask_for_each,
    ):
        convention(frame)


def ones_in(about: Description) -> list[Thing]:
    """The single things of a fact that may stand for their kinds: "4 stamps on a page"."""
    things = (*about.tagged("place", "to", "for", "doing", "from", "with"), *about.owners)
    ones = [thing for thing in things if "indefinite" in thing.classes]
    return [*filter(None, [about.exemplar]), *ones]


def differ(things: Thing) -> bool:
    """Whether things are said to be "of different sizes"."""
    return bool(things.stuff and things.stuff.head == "size")


def _asked(frame: ProblemFrame) -> Quantity:
    assert frame.target
    return frame.target


def _numbers(frame: ProblemFrame) -> list[Quantity]:
    stated = (q for q in frame.quantities if q.role == "fact" and q.value is not None)
    return [fact for fact in stated if not fact.about.has("single")]


def _counts(frame: ProblemFrame) -> list[Thing]:
    """The kinds of which the story gives a number that is no rate."""
    return [fact.about.kind for fact in _numbers(frame) if not fact.about.per]


def for_each(about: Description, one: Thing) -> Description:
    """What is said of one thing, as a rate for each of its kind."""
    owners = frozenset(owner for owner in about.owners if owner.head != one.head)
    tags = frozenset(tag for tag in about.tags if tag.thing.head != one.head)
    return replace(about, per=(one, *about.per), owners=owners, tags=tags, exemplar=None)


def _such_is_no_sort(frame: ProblemFrame) -> None:
    for quantity in frame.quantities:
        kind = quantity.about.kind
        if kind.modifiers & _ALIKE:
            kind = replace(kind, modifiers=kind.modifiers - _ALIKE)
            quantity.about = replace(quantity.about, kind=kind)


def _one_stands_for_each(frame: ProblemFrame) -> None:
    """ "There are 60 hens in one coop" holds for each of 9 coops, if no other is singled out."""
    for relation in [r for r in frame.relations if r.kind == "pairing"]:
        fact, one = relation.roles["first"], relation.roles["second"]
        about, kind = fact.about, one.about.kind
        general = about.act.is_a("hold", "attribute") or about.has("sale", "present")
        if general and not about.has("part") and _is_one_of_many(frame, relation):
            fact.about = for_each(about, kind)
            frame.quantities.remove(one)
            frame.relations[:] = [r for r in frame.relations if one not in r.roles.values()]


def _is_one_of_many(frame: ProblemFrame, pairing: Relation) -> bool:
    fact, one = pairing.roles["first"], pairing.roles["second"]
    if not one.about.has("single") or one not in frame.quantities:
        return False
    head = one.about.kind.head
    others = [q.about for q in frame.quantities if q not in pairing.roles.values()]
    counted = [other for other in others if other.kind.head == head]
    rivals = [other for other in others if other.kind.head == fact.about.kind.head]
    placed = any(t.head == head for o in rivals for t in (*o.owners, *o.tagged("place"), *o.per))
    listed = any(other.has("gapped", "other", "vague") and other.act == HAVE for other in others)
    return len(counted) == 1 and not differ(counted[0].kind) and not placed and not listed


def _each_has_the_count(frame: ProblemFrame) -> None:
    """In "each room has space for 8 guests", the 8 are for each room, as the space is."""
    for relation in [r for r in frame.relations if r.kind == "pairing"]:
        mention, count = relation.roles["first"], relation.roles["second"]
        about = mention.about
        if about.has("vague") and about.per and not about.has("some", "anaphoric", "evenly"):
            count.about = replace(count.about, per=about.per).unmarked("group")
            frame.relations.remove(relation)


def _same_number_is_no_rate(frame: ProblemFrame) -> None:
    """ "She gave an equal number to each of 7 aunts" only says how something is shared."""
    for at, relation in enumerate(frame.relations):
        rate = relation.roles.get("rate")
        if rate and rate.about.has("vague") and rate.about.has("evenly"):
            roles = {"first": rate, "second": relation.roles["count"]}
            frame.relations[at] = Relation("pairing", relation.span, roles)


def _price_is_of_its_goods(frame: ProblemFrame) -> None:
    """ "Plums are $3 a pound" is the price of a pound of plums, and of no other pound."""
    for price in frame.quantities:
        about = price.about
        if about.act.is_a("cost") and len(about.per) == len(about.owners) == 1:
            (per,), (goods,) = about.per, about.owners
            if per.measured and per.head != "time" and not per.stuff and price.role == "fact":
                price.about = replace(about, per=(replace(per, stuff=goods),))


def _ticket_is_for_one(frame: ProblemFrame) -> None:
    """A "child ticket" is bought for each child, in a story that counts people and no tickets."""
    counted = [q.about.kind for q in frame.quantities if q.value and q.role == "fact"]
    people = {kind.head for kind in counted if kind.is_a("person") and not kind.is_a("group")}
    if not people or any(kind.head in _ADMISSIONS for kind in counted):
        return
    for price in _numbers(frame):
        about = price.about
        tickets = [t for t in (*about.owners, *about.per) if t.head in _ADMISSIONS]
        if len(tickets) != 1 or not about.act.is_a("cost") or about.has("total"):
            continue
        sorts = [Thing(name) for name in tickets[0].modifiers] + about.tagged("for")
        holders = people & {sort.head for sort in sorts}
        one_price = sum(q.about.kind.head == "money" for q in _numbers(frame)) == 1
        for_anybody = one_price and (about.exemplar or about.per) and not about.tagged("for")
        if len(holders) == 1 or (for_anybody and not any(map(_is_a_person, sorts))):
            holder = replace(PERSON, head=min(holders, default=PERSON.head))
            tags = frozenset({Tag("for", Thing(tickets[0].head))})
            price.about = replace(
                about, per=(holder,), tags=tags, owners=frozenset(), exemplar=None
            )


def _is_a_person(sort: Thing) -> bool:
    return "is:person" in meaning_of(sort.head).classes


def _fee_is_for_one(frame: ProblemFrame) -> None:
    """ "A tour is $9 for adults" is so much for each of the adults whom the question counts."""
    asked = {fact.about.kind for fact in _numbers(frame) if fact.about.has("scope")}
    fees = [fact for fact in _numbers(frame) if _is_a_fee(fact.about)]
    if any(fee.about.tagged("for")[0] in asked for fee in fees):
        for fee in fees:
            each = for_each(fee.about, fee.about.tagged("for")[0])
            fee.about = replace(each, owners=frozenset()) if each.act.is_a("cost") else each


def _is_a_fee(about: Description) -> bool:
    offered = about.has("sale") or (about.act.is_a("cost") and about.has("present"))
    return offered and len(about.tagged("for")) == 1 and not (about.per or about.has("total"))


def _evening_is_a_day(frame: ProblemFrame) -> None:
    """What is done "each evening for 6 evenings" is done on 6 days."""
    days = [per for q in frame.quantities for per in q.about.per if str(per) == "day"]
    parts = [fact for fact in _numbers(frame) if fact.about.kind.is_a("daily_period")]
    if len(days) == len(parts) == 1 and not any(str(kind) == "day" for kind in _counts(frame)):
        parts[0].about = replace(parts[0].about, kind=days[0])


def _count_the_days(frame: ProblemFrame) -> None:
    """What is done every day is done on each day of a month that is named, or of "last week"."""
    daily = [q.about for q in frame.quantities if [str(per) for per in q.about.per] == ["day"]]
    dated = {time for q in frame.quantities for time in q.about.tagged("when")}
    timed = any(kind.head == "time" for kind in _counts(frame))
    on_workdays = any(about.act.is_a("work", "earn", "teach") for about in daily)
    alone = len(_numbers(frame)) == 1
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


def _count_the_named(frame: ProblemFrame) -> None:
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


def _load_is_for_one_trip(frame: ProblemFrame) -> None:
    """What a van can carry is so much for each trip, and what a recipe takes for each batch."""
    numbers = _numbers(frame)
    goes = [q.about.kind for q in frame.quantities if is_listed(q.about.kind.head, "go")]
    if len(goes) != 1 or any(fact.about.per for fact in numbers):
        return
    loads = [fact for fact in numbers if fact.about.kind != goes[0] and _is_a_load(fact.about)]
    if len(loads) == 1:
        about = loads[0].about
        loads[0].about = replace(about, per=(goes[0],), owners=frozenset(), exemplar=None)


def _is_a_load(about: Description) -> bool:
    if about.exemplar and about.exemplar.head == "recipe":
        return True
    carries = about.act.is_a("take", "lift") or same_deed(about.act.name, "carry")
    habitual = carries and about.has("present") and not about.has("goal", "wish", "past")
    able = about.has("able", "capacity") and not about.act.is_a("debit")
    return (habitual or able) and not about.has("scope")


def _seat_is_for_one(frame: ProblemFrame) -> None:
    """As many people can sit as there are seats."""
    target, numbers = _asked(frame), _numbers(frame)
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


def _name_the_same_people(frame: ProblemFrame) -> None:
    """A rate for "riders" is for the skiers, if the story counts nobody else."""
    counted = [kind for kind in _counts(frame) if kind.is_a("person") and not kind.is_a("group")]
    rates = [fact for fact in _numbers(frame) if fact.about.per or fact.about.exemplar]
    sides = {t for f in rates for t in (f.about.kind, *f.about.per) if t.is_a("person")}
    sides = {side for side in sides if not side.is_a("group")}
    if len(sides) != 1 or (side := sides.pop()).modifiers or side == _asked(frame).about.kind:
        return
    counted = [f.about.kind for f in _numbers(frame) if f.about.kind in counted and f not in rates]
    if side.head in _CARRIED and _asked(frame).about.act == HAVE:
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


def _offer_is_in_scope(frame: ProblemFrame) -> None:
    """The $12 of "how many can she get for $12?" is the amount that the question supposes."""
    for relation in frame.relations:
        if relation.kind == "pairing" and relation.roles["first"] is frame.target:
            offer = relation.roles["second"]
            act = relation.roles["first"].about.act
            offer.about = replace(offer.about, act=act, tags=frozenset()).marked("scope")
            return frame.relations.remove(relation)
    return None


def _ask_for_speed(frame: ProblemFrame) -> None:
    """A speed is in the story's own units. One from minutes may be wanted by the hour."""
    target, counts = _asked(frame), _counts(frame)
    ways, times = ([kind for kind in counts if kind.head == head] for head in ("length", "time"))
    in_units = len(ways) == len(times) == 1 and str(times[0]) in ("hour", "second")
    if target.about.act.is_a("speed") and not target.about.per and in_units:
        target.about = replace(target.about, kind=ways[0], per=(times[0],))


def _ask_in_dozens(frame: ProblemFrame) -> None:
    """ "How many dozen eggs" asks how many dozens the eggs make."""
    target = _asked(frame)
    kind = target.about.kind
    if "dozen" in kind.modifiers:
        things = replace(kind, modifiers=kind.modifiers - {"dozen"})
        target.about = replace(target.about, kind=Thing("dozen", stuff=things))


def _ask_for_each(frame: ProblemFrame) -> None:
    """ "What does a pen cost?" asks for a rate, in a story that counts several pens."""
    target = _asked(frame)
    about = target.about
    if about.has("negated", "bare") or any(thing.head != "time" for thing in about.per):
        return
    several = [q.about.kind for q in _numbers(frame) if q.value != 1]
    for one in ones_in(about):
        counted = any(covers(one, kind) for kind in several) and one.head != about.kind.head
        particular = about.act.is_a("attribute") and "indefinite" not in one.classes
        if counted and (not particular or (about.act.is_a("cost", "weight") and not about.per)):
            target.about = for_each(about, one).marked("implied")
            return
