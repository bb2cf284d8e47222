"""The organ of what is done to a price: discounts, taxes and tips; and of profit."""

from msgspec.structs import replace

from aura.knowledge.frame.model import ANY, EARN, SPEND, Description, Quantity
from aura.knowledge.solve.matching import among, is_planned, owner_fit
from aura.knowledge.solve.organs.rates import amounts_of
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.organs.stages import is_state
from aura.knowledge.solve.organs.totals import added, check_all_are_meant
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

_SIGNS = {"discount": -1, "tax": 1, "tip": 1}
_MARKED_DOWN = frozenset({"discounted", "reduced"})
_WHOLE_BILL = ("order", "bill", "purchase", "total", "anything", "everything")


def adjustments_of(work: Work) -> list[Quantity]:
    return [q for q in work.frame.quantities if q.role == "fact" and q.about.act.is_a(*_SIGNS)]


def adjusted(work: Work) -> None:
    """The story's whole bill, through each change: at its start, at its end, or one change."""
    write_relations(work)
    about, sizes = work.target.about, adjustments_of(work)
    if not sizes or any(size.value is None or size.about.has("negated") for size in sizes):
        raise NothingStated(about)
    signs = [_SIGNS[size.about.act.name] for size in sizes]
    shares = all(size.about.kind.head != "money" for size in sizes)
    # A tip may be on the bill with its tax or without, and $4 off may come before a tax or after.
    if len(set(signs)) < len(signs) or not (shares or len(sizes) == 1):
        raise underdetermined("adjustment", "it is unclear in what order these apply", sizes[-1])
    if about.kind.head != "money" or about.per or about.has("extra"):
        raise NothingStated(about)
    prices = _bill(work, sizes)
    bill = added(work, "total", replace(about, act=ANY), prices)
    backwards = _is_net(work, prices, lowers=min(signs) < 0)
    start = end = work.derived(bill.about.marked("initial"), bill) if backwards else bill
    steps = {}
    for sign, size in zip(signs, sizes, strict=True):
        named = Description(end.about.kind, size.about.act)
        step = work.apply("percentage", "product", named, end, size) if shares else size
        end = work.sum("percentage", bill.about.marked("final"), [(1, end), (sign, step)])
        steps[size.about.act.name] = step
    if backwards:
        work.equate("percentage", end, [(1, bill)])
    if about.has("left", "change"):
        return work.answer(work.sum("transfer ledger", about, [(1, _purse(work)), (-1, end)]))
    asked = "discount" if about.act.is_a("save") else about.act.name
    if asked in steps and len(steps) == 1:
        return work.answer(steps[asked])
    if about.has("initial") != backwards or not about.act.is_a("pay", "cost"):
        raise NothingStated(about)
    if not backwards and not about.act.is_a("pay") and not about.has("final", "total"):
        raise underdetermined("stage", "this may be before the change or after it", work.target)
    if about.has("initial") and len(sizes) > 1:
        raise underdetermined("stage", "it is unclear which change this comes before", work.target)
    return work.answer(start if backwards else end)


def _purse(work: Work) -> Quantity:
    """The money that the bill is paid from: what is handed over for change, or else is held."""
    about = work.target.about
    money = amounts_of(work, about.kind)
    purses = [f for f in money if f.about.has("tendered") and about.has("change")]
    purses = purses or [f for f in money if is_state(f) and not f.about.has("left", "final")]
    bought = any(q.about.act.is_a("buy", "pay", "tender", "order") for q in work.frame.quantities)
    if len(purses) != 1 or not bought or not owner_fit(about, purses[0].about):
        raise NothingStated(about)
    return purses[0]


def _bill(work: Work, sizes: list[Quantity]) -> list[Quantity]:
    """Every price of the story. Each change, and the question, must be about all of them."""
    about = work.target.about
    prices = [f for f in amounts_of(work, about.kind) if f.about.act.is_a("pay", "cost")]
    if not prices:
        raise NothingStated(about)
    check_all_are_meant(
        [q.about.kind for q in work.frame.quantities if q.about.act.is_a("buy")], prices
    )
    for size in sizes:
        payers = {o for q in (work.target, *prices) for o in q.about.owners if o.is_a("person")}
        others = [o for o in size.about.owners if o.is_a("person") and not among(payers, o)]
        if (
            size.about.has("severally")
            or size.about.tagged("when")
            or (others and payers)
            or (size.about.has("plural") and size.about.kind.measured)
        ):
            raise underdetermined("adjustment", "this may or may not apply", size)
    for told in (about, *(size.about for size in sizes)):
        named = [*told.owners, *(tag.thing for tag in told.tags)]
        goods = [
            thing for thing in named if not thing.is_a("person", "place", "verb", *_WHOLE_BILL)
        ]
        people = {thing for thing in named if thing.is_a("name")}
        for price in prices:
            its = [*price.about.owners, *(tag.thing for tag in price.about.tags)]
            buyers = {thing for thing in price.about.owners if thing.is_a("name")}
            one_of_many = told.exemplar and price.about.has("product")
            if (
                one_of_many
                or (goods and not any(among(goods, t) for t in its))
                or (
                    goods
                    and len(price.about.owners) > 1
                    and not all(among(goods, t) for t in price.about.owners)
                )
                or (people and buyers - people)
            ):
                raise underdetermined("adjustment", "this may or may not apply to this", price)
    late = [price for price in prices if len(prices) > 1 and price.order > sizes[0].order]
    if late or any(size.about.per for size in sizes):
        raise underdetermined("adjustment", "it is unclear what this applies to", sizes[0])
    return prices


def _is_net(work: Work, prices: list[Quantity], lowers: bool) -> bool:
    """Whether the stated prices are those after the change. What "was paid" may be either."""
    about = work.target.about
    if all(price.about.has("final") for price in prices):
        return True
    if any(goods.modifiers & _MARKED_DOWN for price in prices for goods in price.about.things()):
        raise underdetermined("stage", "this may be before the change or after it", prices[0])
    paid = [p for p in prices if p.about.act.is_a("pay") and not p.about.has("initial")]
    settled = [p for p in paid if p.about.has("past", "total") and not p.about.has("product")]
    if about.has("initial") and len(settled) == len(prices):
        return True
    goods = {price for _, price in work.pairs("pairing", "first", "second")}
    received = all(
        any(owner.is_a("person") for owner in size.about.owners) and size.order > prices[-1].order
        for size in adjustments_of(work)
    )
    if (
        received
        and goods.issuperset(paid)
        and not any(p.about.has("final", "total") for p in prices)
    ):
        return False  # she buys a hat for $9, and then gets a discount
    bare = [price for price in settled if price not in goods or not price.about.exemplar]
    if (
        bare
        or any(p.about.has("final", "total") for p in prices)
        or (lowers and paid and any(not p.about.has("product") for p in paid))
    ):
        raise underdetermined("stage", "this may be before the change or after it", prices[0])
    return False


def profit(work: Work) -> None:
    """What somebody's sales bring in, less all that they spend."""
    write_relations(work)
    about = work.target.about
    _sell_what_was_bought(work)
    facts = amounts_of(work, about.kind)
    sides = [
        [f for f in facts if f.about.act.is_a(*names)] for names in (("earn",), ("pay", "cost"))
    ]
    ours = all(
        owner_fit(about, fact.about) or fact.about.act.is_a("cost")
        for side in sides
        for fact in side
    )
    if (
        adjustments_of(work)
        or not all(sides)
        or not ours
        or about.per
        or about.tags
        or any(is_planned(f.about) for f in facts)
    ):
        raise NothingStated(about)
    _check_all_sold(work)
    _check_all_priced(work, sides[1])
    sold = [
        f.about.kind for f in work.facts if f.about.act.is_a("sell") and f.value not in (None, 1)
    ]
    for cost in sides[1]:  # what "a pie" costs to make is not what all the pies cost
        one = [cost.about.exemplar, *cost.about.tagged("doing")]
        if cost not in work.origins and any(thing and among(sold, thing) for thing in one):
            raise underdetermined("profit", "this may be for each one or for all", cost)
    revenue, cost = (
        added(work, "total", replace(about, act=act), side)
        for act, side in zip((EARN, SPEND), sides, strict=True)
    )
    sign = -1 if about.act.is_a("loss") else 1
    work.answer(work.sum("part and whole", about, [(sign, revenue), (-sign, cost)]))


def _sell_what_was_bought(work: Work) -> None:
    """In "buys 9 shares and sells them at $3 each", the sale is of the 9."""
    prices = [fact for fact in work.facts if fact.about.has("sale") and len(fact.about.per) == 1]
    alone = len({thing for thing, _ in work.frame.actors}) == 1
    for price in prices if alone else ():
        goods = [f for f in work.facts if f.about.kind.head == price.about.per[0].head and f.value]
        if (
            len(goods) == len(prices) == 1
            and goods[0].about.act.is_a("buy")
            and goods[0].order < price.order
        ):
            takings = replace(price.about, act=EARN, owners=goods[0].about.owners, per=())
            work.facts.remove(price)
            work.add_fact(work.apply("rate", "product", takings.unmarked("sale"), goods[0], price))


def _check_all_priced(work: Work, costs: list[Quantity]) -> None:
    """Whatever is bought after the last cost that is told has a cost that is not."""
    last = max(cost.sentence for cost in costs)
    for goods in work.frame.quantities:
        if goods.about.act.is_a("buy", "pay") and goods.value is None and goods.sentence > last:
            raise underdetermined("unknown_amount", "the text does not say how much", goods)


def _check_all_sold(work: Work) -> None:
    """With a part of the goods unsold, the profit may be on that part or on the whole."""
    bought = [f for f in work.facts if f.about.act.is_a("buy") and f.value]
    sales = [q.about.kind for q in work.frame.quantities if q.about.act.is_a("sell")]
    for goods in bought:
        if among(sales, bought[0].about.kind) != among(sales, goods.about.kind):
            raise underdetermined("profit", "some of the goods may be unsold", goods)
    resold = [kind for kind in sales if not among([f.about.kind for f in bought], kind)]
    if resold and any(goods.about.has("single") for goods in bought):
        raise underdetermined("profit", "what is sold may not be what was bought", bought[0])
    for sold in (fact for fact in work.facts if fact.about.act.is_a("sell")):
        alike = [f.value for f in bought if f.about.kind.head == sold.about.kind.head]
        if alike and (sold.about.has("part") or sold.value not in (None, *alike)):
            raise underdetermined("profit", "some of the goods may be unsold", sold)
