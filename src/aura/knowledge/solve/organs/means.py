"""The organ of means: a total over the number of its terms."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.model import Quantity, Thing
from aura.knowledge.solve.measures import measure, measure_among
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

_OF_ANY_LIST = {"mean", "average", "amount", "number", "result", "value", "score"}
_SCALES = {
    "mass": ("weight", "mass"),
    "length": ("length", "height", "distance"),
    "time": ("time",),
    "money": ("cost",),
}
# A story that singles out some of its numbers may not mean all of them.
_PICKS = {"best", "worst", "top", "lowest", "highest"}


def mean(work: Work) -> None:
    """The mean of an attribute over the people or things that have one."""
    write_relations(work)
    about = work.target.about
    total = measure(work, about.unmarked("average"))
    parts = next(
        (e.operands for e in work.equations if e.result is total and e.organ == "total"), ()
    )
    dates = {tuple(part.about.tagged("when")) for part in parts}
    by_date = len(dates) == len(parts) and all(dates) and not about.tags
    if (
        not (about.act.is_a("attribute") or by_date)
        or len(parts) < 2
        or any(part.about.has("product") for part in parts)
    ):
        raise Blocked(
            "missing_relation", "mean", "it is unclear what this is the mean of", work.target.span
        )
    if by_date:
        _check_no_day_left_out(work, parts)
    _answer(work, total, len(parts))


def mean_by_day(work: Work) -> None:
    """The mean for each day of a run of named days, of which each has one amount."""
    write_relations(work)
    about = work.target.about
    facts = [f for f in amounts_of(work, about.kind) if not f.about.has("vague")]
    days = [tuple(fact.about.tagged("when")) for fact in facts]
    dated = all(len(day) == 1 and day[0].is_a("weekday") for day in days)
    daily = [thing.unit and thing.unit.name for thing in about.per] == ["day"]
    if (
        not (about.has("average") and daily and dated and len(set(days)) == len(days) > 1)
        or about.tags
    ):
        raise NothingStated(about)
    total = measure_among(work, replace(about, per=()).unmarked("average"), facts, None)
    if not work.roots(total).issuperset(facts):
        raise NothingStated(about)
    _check_no_day_left_out(work, facts)
    _answer(work, total, len(facts))


def _check_no_day_left_out(work: Work, terms: Sequence[Quantity]) -> None:
    """A day on which there were "none" counts towards a mean, though it adds nothing."""
    days = {day.head for term in terms for day in term.about.tagged("when")}
    if any("is:date" in meaning_of(noun).classes for noun in dict(work.frame.nouns).keys() - days):
        raise underdetermined("mean", "it is unclear which days are counted", work.target)


def mean_of_series(work: Work) -> None:
    """The mean of a bare list. The question may bring in no thing that the story lacks."""
    about, start = work.target.about, work.frame.question_span[0]
    (terms,) = (relation.parts for relation in work.frame.relations if relation.kind == "mean")
    told = terms[0].about
    story = {noun for noun, at in work.frame.nouns if at < start}
    asked = {noun for noun, at in work.frame.nouns if at >= start}
    implied = {told.act.name, *_SCALES.get(told.kind.head, ())}
    implied |= {unit.name for thing in (about.kind, *about.per) if (unit := thing.unit)}
    recalls = asked <= story | _OF_ANY_LIST | implied and story.isdisjoint(_PICKS)
    mine = not (about.owners and told.owners) or about.owners == told.owners
    counts = [f for f in work.facts if f.value and f not in terms and not f.about.has("single")]
    counted = [count.about.kind for count in counts]
    spread = all(any(_is_same_group(group, kind) for kind in counted) for group in about.per)
    if not (recalls and mine and spread) or any(count.value != len(terms) for count in counts):
        raise NothingStated(about)
    work.target.about = replace(about, per=())
    _answer(work, work.sum("total", told, [(1, term) for term in terms]), len(terms))


def _is_same_group(group: Thing, counted: Thing) -> bool:
    return group.head == counted.head and group.unit == counted.unit


def _answer(work: Work, total: Quantity, terms: int) -> None:
    count = work.constant(Fraction(terms), "count", "relation:mean")
    work.answer(work.quotient("mean", total.about.marked("average"), total, count))
