"""Money that the text only implies: the value of coins, and the price of what was bought."""

from msgspec.structs import replace

from aura.knowledge.frame.model import EARN, HAVE, MONEY, SPEND, Quantity, Tag, Thing
from aura.knowledge.kernel.units import unit as lookup_unit
from aura.knowledge.solve.implied.base import ones_in
from aura.knowledge.solve.matching import thing_fit
from aura.knowledge.solve.organs.totals import is_enumerated
from aura.knowledge.solve.work import Work


def coins_of(work: Work, banned: frozenset[Quantity]) -> list[Quantity]:
    """Coins are counted things, each with the value that the kernel gives it."""
    unit = work.target.about.kind.unit or work.units.get("money") or lookup_unit("unit:dollar")
    found = []
    for fact in work.facts:
        coin = fact.about.kind.unit
        if (
            coin
            and unit
            and not fact.about.kind.measured
            and coin.dimension == unit.dimension
            and not fact.about.per
            and fact not in banned
        ):
            about = replace(
                fact.about,
                kind=replace(MONEY, unit=unit),
                tags=fact.about.tags | {Tag("with", fact.about.kind)},
            )
            found.append(work.scaled(fact, about, coin, unit))
    return found


def unstated_prices(work: Work, money: list[Quantity]) -> list[Quantity]:
    """Whatever was bought or sold has a price, even if the text does not give it."""
    priced = {root for amount in money for root in work.roots(amount)}
    priced |= {
        r.roles["first"]
        for r in work.frame.relations
        if r.kind == "pairing" and r.roles["second"].about.kind == MONEY
    }
    unknown = []
    for goods in work.facts:
        about = goods.about
        if goods in priced or not about.act.is_a("buy", "sell") or about.kind == MONEY:
            continue
        names = [about.kind, *filter(None, [about.kind.stuff])]
        if any(
            thing_fit(tag.thing, name)
            for m in money
            for tag in m.about.tags
            for name in names
            if m.about.act != HAVE
        ):
            continue
        if about.act.is_a("sell") and any(
            m.sentence == goods.sentence
            and m.order > goods.order
            and m.about.act.is_a("get", "earn")
            and not m.about.tags
            for m in money
        ):
            work.enumerated.add(goods)
            continue  # "sold some toys and got $2"
        if is_enumerated(goods, money) or _is_sole_purchase(work, goods, money):
            continue
        if goods not in work.prices:
            act = SPEND if about.act.is_a("buy") else EARN
            kind = replace(MONEY, unit=work.units.get("money"))
            cost = replace(
                about, kind=kind, act=act, tags=about.tags | {Tag("for", about.kind)}, per=()
            )
            work.prices[goods] = work.derived(cost.unmarked("vague", "single"), goods)
        unknown.append(work.prices[goods])
    return unknown


def _is_sole_purchase(work: Work, goods: Quantity, money: list[Quantity]) -> bool:
    """ "She bought 6 bags. She paid $18" gives the price of the bags."""
    bought = [fact for fact in work.facts if fact.about.act.is_a("buy", "sell")]
    paid = [amount for amount in money if amount.about.act == SPEND]
    if bought != [goods] or len(paid) != 1 or not goods.about.act.is_a("buy"):
        return False
    return (
        not paid[0].about.tags
        and not paid[0].about.has("sequel", "extra")
        and paid[0].about.owners == goods.about.owners
    )


def is_not_ordered(work: Work, price: Quantity, products: list[Quantity]) -> bool:
    """A question that lists the things it is about leaves the rest of a price list idle."""
    ordered = [
        rate
        for (rate, count), product in work.products.items()
        if product in products and count.about.has("scope") and count.value and not count.source
    ]
    about = price.about
    ones = about.per or ones_in(about)[-1:]
    if not ordered or len(ones) != 1 or price.value is None or _is_paid(work, price):
        return False
    goods = _goods(ones[0])
    beside = any(
        rate.about.act == about.act and _goods(rate.about.per[0]) != goods
        for rate in ordered
        if about.per or rate in work.origins  # a fixed fare is no item beside a rate per mile
    )
    beside &= not any(owner.is_a("group") for owner in work.target.about.owners)
    counted = any(thing_fit(ones[0], fact.about.kind) for fact in work.facts)
    asked = {noun for noun, at in work.frame.nouns if at >= work.target.span[0]}
    return beside and not (counted or goods.measured or {goods.head, *goods.modifiers} <= asked)


def _goods(one: Thing) -> Thing:
    return one.stuff or one


def _is_paid(work: Work, price: Quantity) -> bool:
    """Whether an amount for one thing tells of a deed, rather than of what such things take."""
    about = price.about
    bought = any(paid is price for _, paid in work.pairs("pairing", "first", "second"))
    return not about.per and (bought or (about.has("past") and not about.act.is_a("attribute")))
