"""Readings of a question that multiply: the total that rates make, or the rate that they imply."""

from msgspec.structs import replace

from aura.knowledge.frame.model import ANY, HAVE, Description
from aura.knowledge.solve.division import (
    by_division,
    left_over,
    rate_of_rates,
    shared_out,
    to_even_out,
    to_fill_the_last,
)
from aura.knowledge.solve.matching import is_planned, thing_fit
from aura.knowledge.solve.measures import for_one, measure_among
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.work import NothingStated, Reading, Work


def as_product(work: Work) -> None:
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


def for_what_is_undone(work: Work) -> None:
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


def for_one_of_each(work: Work) -> None:
    write_relations(work)
    if work.target.about.has("initial", "left"):
        raise NothingStated(work.target.about)
    work.answer(for_one(work, work.target.about))


# Every reading that works through a rate: for a question of "each", and for any other.
FOR_EACH: tuple[Reading, ...] = (for_one_of_each, shared_out, rate_of_rates)
FOR_ALL: tuple[Reading, ...] = (as_product, by_division, left_over, for_what_is_undone)
FOR_SHORTFALL: tuple[Reading, ...] = (to_even_out, to_fill_the_last, for_what_is_undone)
FOR_MORE: tuple[Reading, ...] = ()
# These check for themselves that the question brings in nothing that the story lacks.
RECALLING: tuple[Reading, ...] = ()
