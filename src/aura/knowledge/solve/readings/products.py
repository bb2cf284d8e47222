"""Readings of a question that multiply: the total that rates make, or the rate that they imply."""

from msgspec.structs import replace

from aura.knowledge.frame.model import ANY, HAVE, UNSTATED, Quantity
from aura.knowledge.solve.context import check_question_is_told
from aura.knowledge.solve.matching import is_planned, thing_fit
from aura.knowledge.solve.measures import measure_among, totals_for_one
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.readings.recalling import ask_as, deed_suits, recalled, without_others
from aura.knowledge.solve.work import NothingStated, Work


def as_product(work: Work) -> None:
    """ "How many does he need?" asks, in any words, for the only totals that rates make."""
    if work.target.about.has("left", "initial", "final", "extra", "negated", "still"):
        raise NothingStated(work.target.about)
    write_relations(work)
    facts = amounts_of(work, work.target.about.kind)
    _answer_with_products(work, [fact for fact in facts if not _is_their_heading(work, fact)])


def _answer_with_products(work: Work, facts: list[Quantity]) -> None:
    about = work.target.about
    facts = without_others(work, facts)
    acts = {fact.about.act for fact in facts}
    made = [fact for fact in facts if fact.about.has("product")]
    if len(acts) != 1 or not made or not deed_suits(work, facts):
        raise NothingStated(about)
    if _is_done_to_some_only(work, facts):
        raise NothingStated(about)
    asked = recalled(work, facts)
    (done,) = acts
    ask_as(work, replace(asked, act=ANY if done.is_a("eat") else done))
    work.answer(measure_among(work, replace(asked, act=ANY, per=()), facts, None))


def _is_done_to_some_only(work: Work, totals: list[Quantity]) -> bool:
    """Of the bags that she weighs she may buy only some, if the story tells of buying apart."""
    roots = {root for total in totals for root in work.roots(total)}
    counted = {root.about.kind.head for root in roots if not root.about.per}
    counted -= {work.target.about.kind.head}
    asked = work.target.about.act
    return all(root.about.act != asked for root in roots) and any(
        told.about.act == asked and told.about.kind.head in counted
        for told in work.frame.quantities
        if told.role == "fact" and told not in roots
    )


def _is_their_heading(work: Work, fact: Quantity) -> bool:
    """In "she put some eggs into 9 baskets, 4 in each", the eggs are the total itself."""
    rated = {thing.head for rate in work.facts for thing in rate.about.per}
    spread = any(
        first.about.has("vague") and first.about.kind == fact.about.kind
        for first, count in work.pairs("pairing", "first", "second")
        if count.about.kind.head in rated and first.sentence == fact.sentence
    )
    if spread and fact.about.has("vague") and not fact.about.has("extra"):
        work.enumerated.add(fact)
    return fact in work.enumerated


def for_what_is_undone(work: Work) -> None:
    """ "How much does she still need?" is a rate times what is still to be made."""
    about = work.target.about
    if not (is_planned(about) or about.has("left", "future")):
        raise NothingStated(about)
    write_relations(work)
    found = [f for f in amounts_of(work, about.kind) if thing_fit(about.kind, f.about.kind)]
    undone = [q for f in found for q in work.roots(f) if q.about.has("outstanding")]
    if len(found) != 1 or not undone or not found[0].about.has("product"):
        raise NothingStated(about)
    if about.act.is_a("debit", "credit") and not about.act.is_a("pay", "use", "take"):
        raise NothingStated(about)
    work.answer(found[0])


def for_one_of_each(work: Work) -> None:
    """ "How much a week?" is what the story's rates come to for one week."""
    about = work.target.about
    if about.has("initial", "left", "negated"):
        raise NothingStated(about)
    write_relations(work)
    found = totals_for_one(work, about)
    loose = about.act == HAVE or about.kind == UNSTATED
    try:
        plain = replace(about, per=(), act=ANY if loose else about.act)
        work.answer(measure_among(work, plain, found, None))
    except NothingStated:
        if any(t.head != "time" for t in about.per) and any(
            f.about.has("sample") for a in found for f in work.roots(a)
        ):
            raise  # an equal share is for `shared_out` to judge
        _answer_with_products(work, found)
        check_question_is_told(work)
