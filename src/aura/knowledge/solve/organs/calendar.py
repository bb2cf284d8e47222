"""The calendar organ: which stretch of time a rate runs for."""

from aura.knowledge.frame.gaps import hazard
from aura.knowledge.frame.model import Description, Quantity, Thing
from aura.knowledge.kernel.units import Unit, factor_between, unit
from aura.knowledge.solve.matching import all_named, among, tag_fit, thing_fit
from aura.knowledge.solve.work import Work, underdetermined


def scale_of(period: Unit) -> str:
    """Clock time, days and months do not mix: nobody works for all the hours of a day."""
    in_days = factor_between(period, unit("unit:day"))
    return period.base if in_days is None else "days" if in_days >= 1 else "clock"


def counts_days(kind: Thing) -> bool:
    """Whether a time is in days or longer units, of which a part may or may not count as one."""
    return kind.head == "time" and kind.unit is not None and scale_of(kind.unit) != "clock"


def of_scale(kind: Thing, times: list[Quantity]) -> list[Quantity]:
    """The times that are hours or minutes if `kind` is, and days or weeks if it is."""
    scale = kind.unit and scale_of(kind.unit)
    return [t for t in times if t.about.kind.unit and scale in (None, scale_of(t.about.kind.unit))]


def times_by(rate: Description, asked: Thing) -> bool:
    """Whether a total over this rate is a time in the asked unit. Work days make no weeks."""
    period = rate.per[-1].unit
    if asked.unit is None or period is None:
        return rate.kind.head != "time"
    on_some_days = counts_days(asked) and rate.act.is_a("work", "earn", "teach")
    return asked.unit == period or (scale_of(asked.unit) == scale_of(period) and not on_some_days)


def durations_for(
    work: Work, rate: Description, per: Thing, found: list[Quantity]
) -> list[Quantity]:
    """The durations that a rate for each `per` is to be multiplied by."""
    if per.unit is None:
        return []
    found = [fact for fact in found if fact.about.kind.unit and _belongs(rate, fact.about)]
    _check_no_timetable(work)
    alike = [
        f for f in found if f.about.kind.unit and scale_of(f.about.kind.unit) == scale_of(per.unit)
    ]
    if scoped := [f for f in alike if any(root.about.has("scope") for root in work.roots(f))]:
        alike = scoped
    for fact in list(alike):
        for source in [other for other in alike if other in work.origins.get(fact, ())]:
            keeps_source = source.about.kind.unit == per.unit
            if fact in alike:
                alike.remove(fact if keeps_source else source)
    people = {fact.about.owners for fact in alike} - {frozenset()}
    if len(people) > 1 and rate.owners and not rate.act.is_a("pay") and rate.owners not in people:
        raise underdetermined("which_count", "it is unclear whose time this is for", alike[-1])
    if not _are_one_stretch([fact.about for fact in alike]):
        raise underdetermined("which_count", "the rate may not hold all this time", alike[-1])
    for fact in alike:
        longer = fact.about.kind.unit != per.unit and scale_of(per.unit) == "days"
        at_work = any(place.is_a("school", "work", "office") for place in rate.tagged("to"))
        if longer and (rate.act.is_a("work", "earn", "teach") or rate.tagged("when") or at_work):
            return []  # the text does not say how many days of the week count
    return alike


def _are_one_stretch(times: list[Description]) -> bool:
    """Whether times add up, as those of work and of rest do not, nor a time and a part of it."""
    sorts = {(time.act, time.has("future"), time.has("part"), bool(time.tags)) for time in times}
    deeds = {frozenset(time.deeds()) for time in times}
    return len(sorts) < 2 and len(deeds) < 2


def _check_no_timetable(work: Work) -> None:
    """Something done "on Monday and Friday each week" recurs in a way that no rate captures."""
    for fact in work.facts:
        days = [thing for thing in fact.about.tagged("when") if thing.is_a("weekday", "weekend")]
        listed = fact.about.has("joint") and fact.about.tagged("when")
        if listed or (days and any(thing.head == "time" for thing in fact.about.per)):
            problem = "it is unclear how often this happens"
            raise hazard("vague_temporal_spans", problem, fact.span)


def _belongs(rate: Description, duration: Description) -> bool:
    """Whether a duration is of the same people, deed and occasion as a rate."""
    if duration.act.is_a("age") or duration.has("negated"):
        return False
    named = all_named(rate.owners) and all_named(duration.owners)
    if named and not any(among(duration.owners, owner) for owner in rate.owners):
        return rate.act.is_a("pay") or rate.has("sale")
    if duration.has("scope") and not duration.has("product"):
        return True
    objects = [thing for thing in duration.tagged("doing") if not thing.is_a("verb")]
    made = [rate.kind, *filter(None, [rate.kind.stuff])]
    if objects and not (rate.kind.measured or any(thing_fit(k, o) for k in made for o in objects)):
        return False
    same_time = all(tag_fit(tag, duration) for tag in rate.tags if tag.slot == "when")
    return same_time and _is_same_deed(rate, duration)


def _is_same_deed(rate: Description, duration: Description) -> bool:
    """Hours of work are hours of earning and of making, but not of eating or sleeping."""
    if rate.act == duration.act or duration.act.is_a("hold", "attribute", "take", "spend", "last"):
        return True
    if rate.act.is_a("move") and duration.act.is_a("practice", "train", "exercise"):
        return bool(duration.kind.unit) and counts_days(duration.kind)
    if rate.act.is_a("move") and duration.act.is_a("move"):
        return rate.act.is_a("travel") or duration.act.is_a("travel")
    return not rate.act.is_a("eat", "drink", "sleep", "move")


def without_spans(work: Work, times: list[Quantity]) -> list[Quantity]:
    """The 5 days of "3 hours a day for 5 days" are not to be added to the 15 hours."""
    return [
        time for time in times if not any(time in work.origins.get(other, ()) for other in times)
    ]
