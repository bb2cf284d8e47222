"""Finds the amount that a description names, by the organ that suits it."""

from fractions import Fraction

from msgspec.structs import replace

from aura.knowledge.frame.model import ANY, HAVE, Description, Quantity, Thing
from aura.knowledge.solve.matching import Fit, act_fits, thing_fit
from aura.knowledge.solve.organs.calendar import without_spans
from aura.knowledge.solve.organs.ledger import balance
from aura.knowledge.solve.organs.parts import stock
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.samples import rates
from aura.knowledge.solve.organs.selection import select
from aura.knowledge.solve.organs.totals import added, total
from aura.knowledge.solve.work import NothingStated, Work


def facts_for(work: Work, about: Description, apart_from: frozenset[Quantity]) -> list[Quantity]:
    """The amounts of a kind that do not rest on `apart_from`."""
    found = amounts_of(work, about.kind)
    found = [fact for fact in found if apart_from.isdisjoint(work.roots(fact))]
    return without_spans(work, found) if about.kind.head == "time" else found


def measure(
    work: Work,
    about: Description,
    apart_from: frozenset[Quantity] = frozenset(),
    until: int | None = None,
) -> Quantity:
    """The amount that `about` names. Raises NothingStated if no fact is about it."""
    if about.per:
        return stated_rate(work, about, apart_from)
    try:
        return measure_among(work, about, facts_for(work, about, apart_from), until)
    except NothingStated:
        if about.exemplar is None or about.has("total") or not about.act.is_a("attribute", "hold"):
            raise
        return stated_rate(
            work, replace(about, per=(about.exemplar,), owners=frozenset()), apart_from
        )


def measure_among(
    work: Work, about: Description, facts: list[Quantity], until: int | None
) -> Quantity:
    if about.act == HAVE:
        return balance(work, about, facts, until)
    if about.act == ANY:
        return stock(work, about, facts)
    return total(work, about, facts)


def stated_rate(work: Work, about: Description, apart_from: frozenset[Quantity]) -> Quantity:
    """The sum of the rates that are for the same things as `about`."""
    views: dict[Quantity, Description] = {}
    for rate in [*rates(work), *(f for f in work.facts if f.about.exemplar and not f.about.per)]:
        view = rate.about
        if not view.per and view.exemplar:
            if any(rate in work.origins.get(other, ()) for other in views):
                continue
            owners = frozenset(o for o in view.owners if o.head != view.exemplar.head)
            view = replace(view, per=(view.exemplar,), owners=owners)
        alike = len(view.per) == len(about.per) and all(map(_same_group, about.per, view.per))
        usable = apart_from.isdisjoint(work.roots(rate)) and not view.has("sample")
        usable &= view.has("negated") == about.has("negated")
        if alike and usable and act_fits(about, view) and thing_fit(about.kind, view.kind):
            views[rate] = view
    return added(work, "total", about, select(work, about, views))


def _same_group(wanted: Thing, found: Thing) -> bool:
    return thing_fit(wanted, found) == Fit.YES and wanted.unit == found.unit


def totals_for_one(work: Work, about: Description) -> list[Quantity]:
    """The amounts that the story's rates make of one of each thing that a question is for."""
    ones = []
    for group in about.per:
        one = work.constant(Fraction(1), "one", "distributive_cue:each")
        one.about = Description(group, about.act, about.owners, marks=frozenset({"scope"}))
        one.order, one.role = work.target.order, "fact"
        work.add_fact(one)
        ones.append(one)
    found = [
        f for f in amounts_of(work, about.kind) if work.origins.get(f, frozenset()).issuperset(ones)
    ]
    return without_spans(work, found) if about.kind.head == "time" else found
