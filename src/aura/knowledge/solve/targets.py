"""The ways in which a question can be tied to the facts. Each is one reading of it."""

from collections.abc import Callable

from msgspec.structs import replace

from aura.knowledge.frame.model import ANY, HAVE, Description, Quantity
from aura.knowledge.solve.context import is_told
from aura.knowledge.solve.conversions import asks_conversion, converted
from aura.knowledge.solve.division import (
    by_division,
    left_over,
    rate_of_rates,
    shared_out,
    to_even_out,
    to_fill_the_last,
    whole_number,
)
from aura.knowledge.solve.leftout import (
    both_sides,
    check_whole_event,
    growth,
    last_part,
    sole_event,
    those_who_stay,
)
from aura.knowledge.solve.matching import Fit, act_fits, describes, is_planned, thing_fit
from aura.knowledge.solve.measures import for_one, measure, measure_among
from aura.knowledge.solve.organs.adjustments import adjusted, profit
from aura.knowledge.solve.organs.figures import figure, is_about_figure
from aura.knowledge.solve.organs.means import mean, mean_by_day, mean_of_series
from aura.knowledge.solve.organs.multiples import least_total, most_groups
from aura.knowledge.solve.organs.parts import opposite_kinds
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.relations import at_another_time, write_relations
from aura.knowledge.solve.organs.stages import is_closing, is_event, is_state
from aura.knowledge.solve.shortfalls import asks_shortfall, change, complement, shortfall
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

Reading = Callable[[Work], None]


def readings_of(work: Work) -> list[Reading]:
    """The readings that suit the form of the question."""
    about = work.target.about
    if about.act.is_a("profit", "loss"):
        return [profit]
    if about.act.is_a("tariff") or any(q.about.act.is_a("tariff") for q in work.frame.quantities):
        return [adjusted]
    if about.has("greatest", "least"):
        return [most_groups if about.has("greatest") else least_total]
    if work.asks_relation():
        return [write_relations]
    if asks_conversion(work):
        return [converted]
    if about.has("average") and any(fact.about.has("series") for fact in work.facts):
        return [mean_of_series]
    if about.has("average") and not about.per:
        return [mean]
    if about.per:
        return [_stated, _for_one, shared_out, _as_unknown, rate_of_rates, mean_by_day]
    if is_about_figure(work):
        return [figure]
    if about.shift:
        return [_at_another_time]
    if about.tagged("unfilled"):
        return [left_over]
    if about.has("change"):
        return [change]
    if asks_shortfall(work):
        return [shortfall, to_even_out, to_fill_the_last, _for_what_is_undone]
    if about.has("fewer"):
        return [_against_rival]
    if (
        about.has("extra")
        and not about.has("left")
        and not any(fact.about.has("extra") for fact in work.facts)
    ):
        return [_against_rival, _stated, _as_unknown]
    return [
        _stated,
        _as_product,
        by_division,
        _as_unknown,
        complement,
        left_over,
        sole_event,
        last_part,
        growth,
        both_sides,
        those_who_stay,
        _for_what_is_undone,
    ]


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


def _as_product(work: Work) -> None:
    """ "How many does he need?" asks, whatever its verb, for the only totals that rates make."""
    write_relations(work)
    about = work.target.about
    facts = [f for f in amounts_of(work, about.kind) if thing_fit(about.kind, f.about.kind)]
    products = [fact.about for fact in facts]
    staged = about.has("left", "initial", "final", "extra", "negated")
    uniform = len({made.act for made in products}) == 1 and all(
        made.has("product") for made in products
    )
    if staged or not uniform or products[0].act == about.act or not _verb_suits(about, products):
        raise NothingStated(about)
    work.answer(measure_among(work, replace(about, act=ANY), facts, None))


def _for_what_is_undone(work: Work) -> None:
    """ "How much does she still need?" is a rate times what is still to be made."""
    about = work.target.about
    if not (about.act.is_a("need", "pay", "use", "take") and is_planned(about)):
        raise NothingStated(about)
    write_relations(work)
    found = [f for f in amounts_of(work, about.kind) if thing_fit(about.kind, f.about.kind)]
    undone = any(e.organ == "part and whole" and -1 in e.signs for e in work.equations)
    if len(found) != 1 or not undone or not found[0].about.has("product"):
        raise NothingStated(about)
    work.answer(found[0])


def _verb_suits(about: Description, products: list[Description]) -> bool:
    """Whether the question's verb is loose enough to mean what is done with these products."""
    asked, done = about.act, products[0].act
    comes_to_own = asked == HAVE and any(owner.is_a("person") for owner in about.owners)
    if about.kind.head == "money":
        return done.is_a("cost") and asked.is_a("pay", "need")
    if done.is_a("attribute") or (comes_to_own and done.is_a("read", "watch", "see")):
        return False
    if (
        asked.is_a("activity")
        and done.is_a("activity")
        and not any(a.is_a("do", "complete", "fill") for a in (asked, done))
    ):
        return False
    if done.is_a("debit"):
        return asked.is_a("need", "use") or (done.is_a("eat") and asked.is_a("get"))
    if done.is_a("get") and asked.is_a("give"):
        return True
    if done.is_a("gain") and not done.is_a("get", "take") and asked.is_a("need", "use", "hold"):
        return False
    somebody_has = done == HAVE and any(
        p.owners and not p.has("scope", "goal", "wish") for p in products
    )
    if somebody_has:
        return asked.is_a("see") or (is_planned(about) and asked.is_a("activity"))
    return asked.is_a("need", "use", "hold", "activity", "get", "make", "see", "take", "do")


def _rivals(work: Work) -> list[Quantity]:
    """The amount that is asked about and the story's only other one of its kind, in that order."""
    about = work.target.about
    facts = [
        f for f in work.facts if thing_fit(about.kind, f.about.kind) and not f.about.has("single")
    ]
    facts.sort(key=lambda fact: -describes(about, fact.about))
    alike = all(act_fits(about, f.about) and not f.about.per for f in facts)
    if not alike or [describes(about, fact.about) for fact in facts] != [Fit.YES, Fit.NO]:
        raise underdetermined("comparison", "this does not say than what", work.target)
    return facts


def _against_rival(work: Work) -> None:
    """ "How many more did Bo get?", in a story of just two people, compares them."""
    write_relations(work)
    about = work.target.about
    sign = -1 if about.has("fewer") else 1
    asked, rival = _rivals(work)
    work.answer(work.sum("comparison", about, [(sign, asked), (-sign, rival)]))


def _at_another_time(work: Work) -> None:
    write_relations(work)
    work.answer(at_another_time(work, work.target.about))


def _for_one(work: Work) -> None:
    write_relations(work)
    if work.target.about.has("initial", "left"):
        raise NothingStated(work.target.about)
    work.answer(for_one(work, work.target.about))


def _as_unknown(work: Work) -> None:
    """The question names an event, a start or a part that the story leaves out, and bounds."""
    target, about = work.target, work.target.about
    trial = work.trial()
    try:
        write_relations(trial)
        measure(trial, about)
    except NothingStated:
        pass
    else:
        raise NothingStated(about)
    if about.has("negated") or about.act == ANY:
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


# These match the question's words against the facts; the others need `check_question_is_told`.
MATCHING_READINGS = (
    converted,
    write_relations,
    _stated,
    _for_one,
    _at_another_time,
    figure,
    mean,
    last_part,
)
