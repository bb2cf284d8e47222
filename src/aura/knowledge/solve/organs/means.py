"""The organ of means: a total over the number of its terms."""

from fractions import Fraction

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.model import ANY, Quantity
from aura.knowledge.solve.matching import thing_fit
from aura.knowledge.solve.measures import measure, measure_among
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.work import NothingStated, Work

_OF_ANY_LIST = {"mean", "average", "amount", "number", "result", "value", "score"}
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
    if (
        not about.act.is_a("attribute")
        or len(parts) < 2
        or any(part.about.has("product") for part in parts)
    ):
        raise Blocked(
            "missing_relation", "mean", "it is unclear what this is the mean of", work.target.span
        )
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
    _answer(work, total, len(facts))


def mean_of_series(work: Work) -> None:
    """The mean of a bare list. The question may bring in no thing that the story lacks."""
    about, start = work.target.about, work.frame.question_span[0]
    terms = [fact for fact in work.facts if fact.about.has("series")]
    told = terms[0].about
    one_list = len({(term.sentence, term.about.kind, term.about.act) for term in terms}) == 1
    story = {noun for noun, at in work.frame.nouns if at < start}
    asked = {noun for noun, at in work.frame.nouns if at >= start}
    recalls = asked <= story | _OF_ANY_LIST | {told.act.name} and story.isdisjoint(_PICKS)
    fits = "number" in (about.kind.head, told.kind.head) or thing_fit(about.kind, told.kind)
    same_act = about.act in (ANY, told.act) or told.act.is_a("hold", "count", "record")
    mine = not about.owners or about.owners == told.owners
    if not (one_list and recalls and fits and same_act and mine) or about.per:
        raise NothingStated(about)
    work.enumerated.update(
        f for f in work.facts if f.value == len(terms) and f.order < terms[0].order
    )
    _answer(work, work.sum("total", told, [(1, term) for term in terms]), len(terms))


def _answer(work: Work, total: Quantity, terms: int) -> None:
    count = work.constant(Fraction(terms), "count", "relation:mean")
    work.answer(work.quotient("mean", total.about, total, count))
