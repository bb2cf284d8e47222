"""Readings of a question about the one item of a bill that the story leaves open."""

from msgspec.structs import replace

from aura.knowledge.frame.model import ANY, MONEY, SPEND, Description, Quantity, Thing
from aura.knowledge.solve.matching import covers, is_planned, thing_fit
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.organs.samples import rates
from aura.knowledge.solve.organs.stages import is_state
from aura.knowledge.solve.organs.totals import added
from aura.knowledge.solve.work import NothingStated, Work


def price_from_bill(work: Work) -> None:
    """What each of some goods cost: all that was spent, less the other items, over their number."""
    about = work.target.about
    if about.kind.head != "money" or len(about.per) != 1 or not about.act.is_a("cost", "pay"):
        raise NothingStated(about)
    goods = _the_goods(work, about.per[0])
    if goods.value is None:
        raise NothingStated(about)
    spent = _spent_on(work, goods)
    each = replace(about, kind=spent.about.kind)
    work.answer(work.quotient("rate", each, spent, work.in_unit(goods, about.per[0].unit)))


def count_from_bill(work: Work) -> None:
    """How many were bought: all that was spent, less the other items, over the price of one."""
    about = work.target.about
    if not about.act.is_a("buy") or not about.has("past") or about.has("left", "extra", "negated"):
        raise NothingStated(about)
    goods = _the_goods(work, about.kind)
    prices = [r for r in rates(work) if r.about.act.is_a("cost") and len(r.about.per) == 1]
    prices = [price for price in prices if covers(price.about.per[0], goods.about.kind)]
    if goods.value is not None or len(prices) != 1 or goods.about.has("compared"):
        raise NothingStated(about)
    spent = work.in_unit(_spent_on(work, goods), prices[0].about.kind.unit)
    work.equate("rate", goods, [(1, work.quotient("rate", goods.about, spent, prices[0]))])
    work.answer(goods)


def _the_goods(work: Work, kind: Thing) -> Quantity:
    found = [f for f in work.facts if thing_fit(kind, f.about.kind) and not f.about.per]
    if len(found) != 1 or not covers(kind, found[0].about.kind) or is_planned(found[0].about):
        raise NothingStated(work.target.about)
    if not (found[0].about.act.is_a("buy") or found[0].about.has("group")):
        raise NothingStated(work.target.about)
    return found[0]


def _spent_on(work: Work, goods: Quantity) -> Quantity:
    """The whole outlay, less the price of every other purchase. Each of those must be known."""
    write_relations(work)
    money = [amount for amount in amounts_of(work, MONEY) if goods not in work.roots(amount)]
    items = [amount for amount in money if _is_an_item(work, amount)]
    outlay = _outlay(work, [amount for amount in money if amount not in items])
    buyers = {q.about.owners for q in (goods, outlay, *items) if q.about.act.is_a("buy", "pay")}
    if len(buyers - {frozenset()}) > 1 or not (items or outlay in work.origins):
        raise NothingStated(work.target.about)
    work.enumerated.update(f for f in work.facts if f.about.has("vague") and f.about.has("evenly"))
    work.facts = [fact for fact in work.facts if not is_state(fact) or fact is goods]
    work.expansions.clear()
    about = Description(outlay.about.kind, SPEND)
    if not items:
        return outlay
    others = added(work, "total", replace(about, act=ANY), items)
    return work.sum("part and whole", about, [(1, outlay), (-1, others)])


def _is_an_item(work: Work, amount: Quantity) -> bool:
    about = amount.about
    if not about.act.is_a("pay", "cost") or about.has("tendered"):
        return False
    bought = [fact.about.kind for fact in work.facts if fact.about.act.is_a("buy")]
    named = [*about.tagged("for", "place"), *about.owners]
    for_goods = any(covers(thing, kind) for thing in named for kind in bought)
    return amount in work.origins or (for_goods and not about.has("total"))


def _outlay(work: Work, amounts: list[Quantity]) -> Quantity:
    """All that was spent: a stated total, a payment less its change, or a purse less its rest."""
    if not amounts:
        raise NothingStated(work.target.about)
    first, *later = sorted(amounts, key=lambda amount: amount.order)
    if not later and _is_the_whole_bill(first.about):
        return first
    if len(later) == 1 and _enclose_the_spending(first, later[0]):
        about = replace(first.about, act=SPEND, tags=frozenset(), marks=frozenset())
        return work.sum("transfer ledger", about, [(1, first), (-1, later[0])])
    raise NothingStated(work.target.about)


def _is_the_whole_bill(about: Description) -> bool:
    is_bill = any(owner.head == "bill" for owner in about.owners)
    paid = about.act.is_a("pay", "cost") and not (is_planned(about) or about.has("vague"))
    for_some = any(not t.is_a("place", "anything") for t in about.tagged("for", "place", "doing"))
    return paid and (about.has("total") or is_bill) and not (for_some or about.has("tendered"))


def _enclose_the_spending(first: Quantity, last: Quantity) -> bool:
    before, after = first.about, last.about
    if before.owners != after.owners or first.value is None or last.value is None:
        return False
    if is_state(first) and is_state(last):
        return after.has("left") or bool(after.tagged("after"))
    handed = before.has("tendered") or (before.act.is_a("give") and not before.tagged("for"))
    back = after.act.name == "get back" or any(t.thing.head == "change" for t in after.tags)
    return handed and (back or after.has("change"))
