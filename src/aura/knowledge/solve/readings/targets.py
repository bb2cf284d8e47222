"""The ways in which a question can be tied to the facts. Each is one reading of it."""

from contextlib import suppress

from msgspec.structs import replace

from aura.knowledge.frame.model import ANY, HAVE, Description, Quantity
from aura.knowledge.solve.context import is_told
from aura.knowledge.solve.matching import is_planned
from aura.knowledge.solve.measures import measure
from aura.knowledge.solve.organs.means import mean_by_day
from aura.knowledge.solve.organs.parts import opposite_kinds
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.relations import at_another_time, write_relations
from aura.knowledge.solve.organs.stages import is_closing, is_event, is_state
from aura.knowledge.solve.reading import Reading, closed, matching
from aura.knowledge.solve.readings.bills import count_from_bill, price_from_bill
from aura.knowledge.solve.readings.conversions import asks_conversion, converted
from aura.knowledge.solve.readings.division import (
    by_division,
    further_groups,
    groups_lacking,
    rate_of_rates,
    shared_out,
    whole_number,
)
from aura.knowledge.solve.readings.leftout import (
    both_sides,
    check_whole_event,
    last_part,
)
from aura.knowledge.solve.readings.products import as_product, for_one_of_each, for_what_is_undone
from aura.knowledge.solve.readings.remainders import left_over, to_even_out, to_fill_the_last
from aura.knowledge.solve.readings.rivals import against_rival, is_catching_up
from aura.knowledge.solve.readings.schemas import schema_readings
from aura.knowledge.solve.readings.shortfalls import asks_shortfall, change, complement, shortfall
from aura.knowledge.solve.readings.sides import with_a_side_implied
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

_FOR_EACH = (shared_out, rate_of_rates, price_from_bill)
_FOR_ALL = (as_product, by_division, count_from_bill, left_over, for_what_is_undone)
_FOR_MORE = (further_groups, groups_lacking, for_what_is_undone)


def readings_of(work: Work) -> list[Reading]:
    """The readings that suit the form of the question."""
    about = work.target.about
    if schema := schema_readings(work):
        return schema
    if work.asks_relation():
        return [matching(write_relations), matching(with_a_side_implied)]
    if asks_conversion(work):
        return [closed(converted)]
    if about.per:
        shares = (*_FOR_EACH, _as_unknown, mean_by_day)
        return [matching(_stated), matching(for_one_of_each), *map(Reading, shares)]
    if about.shift:
        return [matching(_at_another_time)]
    if about.tagged("unfilled"):
        return [Reading(left_over)]
    if about.has("change"):
        return [Reading(change)]
    if is_catching_up(about):
        return [Reading(against_rival)]
    if asks_shortfall(work):
        asks_rest = about.has("left") and not (about.has("extra") or is_planned(about))
        needed = any(fact.about.has("goal") for fact in work.facts)
        rests = [left_over] if asks_rest and not needed else []
        return list(map(Reading, (shortfall, *_FOR_MORE, to_even_out, to_fill_the_last, *rests)))
    if about.has("fewer"):
        return [Reading(against_rival)]
    adds = any(fact.about.has("extra") for fact in work.facts)
    if about.has("extra") and not (about.has("left") or adds):
        dealt = about.act == HAVE and any(fact.about.has("evenly") for fact in work.facts)
        dealt |= about.act == HAVE and "evenly" in work.frame.marks
        spares = [left_over] if dealt and about.has("future") else []
        return [
            Reading(against_rival),
            matching(_stated),
            *map(Reading, (_as_unknown, *_FOR_MORE, *spares)),
        ]
    others = (*_FOR_ALL, _as_unknown, complement)
    return [matching(_stated), *map(Reading, others), matching(last_part), Reading(both_sides)]


def _stated(work: Work) -> None:
    write_relations(work)
    about = work.target.about
    if about.has("extra") and about.act == HAVE:
        raise underdetermined("comparison", "this does not say more than what", work.target)
    found = measure(work, about)
    if about.has("extra") and not (found.value is None and found.about.has("vague")):
        raise underdetermined("comparison", "this does not say more than what", work.target)
    if (
        any(root.about.has("sample", "quotient") for root in work.roots(found))
        and found in work.origins
    ):
        found = whole_number(work, found)
    work.answer(found)


def _at_another_time(work: Work) -> None:
    write_relations(work)
    work.answer(at_another_time(work, work.target.about))


def _as_unknown(work: Work) -> None:
    """The question names an event, a start or a part that the story leaves out, and bounds."""
    target, about = work.target, work.target.about
    if about.has("negated") or about.act == ANY or _is_stated(work.trial()):
        raise NothingStated(about)
    unknown = work.derived(about.unmarked("total", "goal", "future"), target)
    work.origins.pop(unknown)
    facts = amounts_of(work, about.kind)
    closing = [fact for fact in facts if is_state(fact) and is_closing_or_last(work, fact, facts)]
    if about.per:
        if not _is_foreseen(work, about):
            raise NothingStated(about)
    elif about.has("initial") or about.tagged("before"):
        unknown.order, unknown.about = 0, unknown.about.marked("initial")
    elif closing and is_event(unknown):
        if any(fact.value is None and fact.about.has("vague") for fact in facts if is_event(fact)):
            raise NothingStated(about)
        check_whole_event(work, about)
        unknown.order = closing[-1].order
    elif not _is_foreseen(work, about):
        raise NothingStated(about)
    work.add_fact(unknown)
    write_relations(work)
    work.answer(unknown)


def _is_stated(trial: Work) -> bool:
    with suppress(NothingStated):
        write_relations(trial)
        return bool(measure(trial, trial.target.about))
    return False


def is_closing_or_last(work: Work, state: Quantity, facts: list[Quantity]) -> bool:
    return is_closing(work, state, facts) or state.about.has("left", "final")


def _is_foreseen(work: Work, about: Description) -> bool:
    """Whether the story has mentioned the part that the question asks about."""
    if about.has("other") or (
        not about.kind.measured
        and opposite_kinds(replace(about, act=HAVE))
        and about.kind.is_a("person")
    ):
        return True
    things = [about.kind, *about.owners, *about.per, *(tag.thing for tag in about.tags)]
    return all(
        thing.measured or thing.is_a("verb") or "other" in thing.modifiers or is_told(work, thing)
        for thing in things
    )
