"""The organs of rates, prices, containers and routes: a total is a rate times a count."""

from msgspec.structs import replace

from aura.knowledge.frame.model import (
    Description,
    Quantity,
    Thing,
)
from aura.knowledge.solve.matching import (
    covers,
    picked_by,
    same_sort,
    thing_fit,
)
from aura.knowledge.solve.organs.calendar import durations_for, of_scale, times_by, without_spans
from aura.knowledge.solve.organs.dividends import (
    beyond_the_others,
    check_goes_into,
    check_not_dealt_from,
    dividend,
    singled_out,
    to_be_gained,
)
from aura.knowledge.solve.organs.multipliers import applies, counts_meant
from aura.knowledge.solve.organs.multiplying import organ_of, product_of
from aura.knowledge.solve.organs.prices import coins_of, is_not_ordered, unstated_prices
from aura.knowledge.solve.organs.samples import rates
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

Banned = frozenset[Quantity]
_DEEPEST_CHAIN = 5


def amounts_of(work: Work, kind: Thing, banned: Banned = frozenset()) -> list[Quantity]:
    """Every amount of a kind: those stated, and those that a rate makes of other kinds."""
    key = (
        Thing(kind.head, members=kind.members, stuff=kind.stuff if kind.head == "piece" else None),
        banned,
    )
    if key not in work.expansions:
        work.spend_step()
        work.expansions[key] = _amounts_of(work, replace(key[0], classes=kind.classes), banned)
    return work.expansions[key]


def _amounts_of(work: Work, kind: Thing, banned: Banned) -> list[Quantity]:
    products: list[Quantity] = []
    spent: set[Quantity] = set()
    for rate in rates(work) if len(banned) < _DEEPEST_CHAIN else ():
        usable = not banned & work.roots(rate) and same_sort(kind, rate.about.kind)
        if usable and (made := multiplied(work, rate, banned | work.roots(rate))):
            products += made
            spent |= work.roots(rate)
    stated = [
        fact
        for fact in work.facts
        if same_sort(kind, fact.about.kind)
        and not (fact.about.per or fact in spent or fact in banned or fact.about.has("notional"))
    ]
    unused = [r for r in rates(work) if r not in spent and same_sort(kind, r.about.kind)]
    idle = [price for price in (*stated, *unused) if is_not_ordered(work, price, products)]
    work.enumerated.update(idle)
    found = [fact for fact in stated if fact not in idle] + products
    if kind.head == "money":
        found += coins_of(work, banned) + unstated_prices(work, found)
    return found


def multiplied(work: Work, rate: Quantity, banned: Banned) -> list[Quantity]:
    """The totals that a rate makes with its counts; none if a count is lacking."""
    totals = [rate]
    for _ in rate.about.per:
        totals = [
            product_of(work, each, count)
            for each in totals
            for count in _counts(work, rate, each.about, banned)
        ]
    return totals


def _counts(work: Work, rate: Quantity, about: Description, banned: Banned) -> list[Quantity]:
    """What to multiply by, for the first thing that a rate is for. Its own clause comes first."""
    per = about.per[0]
    bound = work.pairs("rate", "rate", "count")
    if own := [c for r, c in bound if r in work.roots(rate) and same_sort(per, c.about.kind)]:
        return [c for count in own for c in multiplied(work, count, banned | {count})]
    taken = {
        c for r, c in bound if same_sort(about.kind, r.about.kind) and r.about.act == about.act
    }
    everything = amounts_of(work, per, banned)
    found = [
        f for f in everything if f not in taken and applies(work, per, f.about.kind, everything)
    ]
    if per.head == "time":
        return durations_for(work, about, per, found)
    if not everything:
        return _divided(work, per, banned)
    if (
        found == everything
        and _are_the_groups_made(work, found)
        and (made := _divided(work, per, banned))
    ):
        work.equate("container", found[-1], [(1, made[0])])
        work.enumerated.update(found)
        return found[-1:]
    return counts_meant(work, about, found)


def _are_the_groups_made(work: Work, counts: list[Quantity]) -> bool:
    """In "she tied them in bunches of 6 and sold the bunches", only division counts these."""
    first, *later = (count.about for count in counts)
    vague = all(count.about.has("vague") for count in counts)
    recalled = all(about.has("anaphoric") and not about.has("some") for about in later)
    to_make = first.has("wish") and first.act.is_a("create") and not work.target.about.has("past")
    return vague and recalled and (to_make or (first.has("group") and not first.has("some")))


def _divided(work: Work, kind: Thing, banned: Banned) -> list[Quantity]:
    try:
        return [divided(work, kind, banned)]
    except NothingStated:
        return []


def divided(work: Work, kind: Thing, banned: Banned = frozenset()) -> Quantity:
    """How many of a kind there are, from a total of something else and how much goes to each."""
    usable = [
        r
        for r in rates(work)
        if not banned & work.roots(r) and _divides(work, r.about, kind, banned)
    ]
    if not usable or len(banned) >= _DEEPEST_CHAIN:
        raise NothingStated(Description(kind))
    if len(usable) > 1:
        usable = _with_a_total(work, _of_the_asked(work, usable), banned)
    if len(usable) > 1:
        raise underdetermined("several_rates", "more than one rate could apply", usable[-1])
    (rate,) = usable
    banned |= work.roots(rate)
    for _ in rate.about.per[:-1]:
        counts = _counts(work, rate, rate.about, banned)
        if len(counts) != 1:
            raise NothingStated(Description(kind))
        rate = product_of(work, rate, counts[0])
    kind, per = rate.about.kind, rate.about.per[0]
    amounts = amounts_of(work, kind, banned)
    gap = (to_be_gained if per.head == "time" else beyond_the_others)(work, rate.about, amounts)
    whole = gap or to_share(work, kind, per, banned)
    check_not_dealt_from(work, rate, whole)
    check_goes_into(work, rate, whole)
    about = replace(whole.about, kind=rate.about.per[0], marks=frozenset({"quotient"}))
    return work.quotient(
        organ_of(rate.about), about, work.in_unit(whole, rate.about.kind.unit), rate
    )


def _of_the_asked(work: Work, usable: list[Quantity]) -> list[Quantity]:
    """How long Ida takes does not depend on her brother's pace."""
    asked = work.target.about
    own = [rate for rate in usable if rate.about.owners == asked.owners]
    alone = len(asked.owners) == 1 and not asked.has("plural", "total") and not asked.tagged("with")
    apart = all(len(r.about.owners) == 1 and r.about.owners_are("name", "kin") for r in usable)
    return own if own and alone and apart else usable


def _with_a_total(work: Work, usable: list[Quantity], banned: Banned) -> list[Quantity]:
    """Of several things that go into each, the one whose total the story gives."""
    told = [f for f in work.facts if not f.about.per and f not in banned]
    told = [fact for fact in told if not any(fact in work.roots(rate) for rate in usable)]
    fed = [r for r in usable if any(thing_fit(r.about.kind, f.about.kind) for f in told)]
    sizes = {(r.value, r.about.kind.head, r.about.kind.unit, r.about.owners) for r in fed}
    if len(sizes) != 1:
        return usable
    if len(fed) > 1 and not fed[0].value:
        return usable
    # What can be made may be limited by the others too.
    if not work.target.about.has("able"):
        alike = [rate for rate in usable if rate.about.act == fed[0].about.act]
        work.enumerated.update(root for rate in alike for root in work.roots(rate))
    work.enumerated.update(fed[1:])
    return fed[:1]


def _divides(work: Work, rate: Description, kind: Thing, banned: Banned) -> bool:
    """Whether a rate is for each of a kind whose number the text does not give."""
    per = rate.per[-1]
    if rate.has("sample") or not thing_fit(kind, per):
        return False
    if kind.head == "time":
        return times_by(rate, kind)
    told = [f.about for f in work.facts if f.value is not None and f not in banned]
    counted = any(covers(per, fact.kind) for fact in told if not fact.has("single"))
    return not counted and (rate.kind.head != kind.head or kind.unit == per.unit)


def to_share(work: Work, kind: Thing, over: Thing, banned: Banned) -> Quantity:
    """The amount of a kind that is there to be shared out over some other kind."""
    facts = [f for f in amounts_of(work, kind, banned) if thing_fit(kind, f.about.kind)]
    # The price of the very things that are to be counted is no part of what buys them.
    facts = [
        f
        for f in facts
        if not any(f is p and covers(over, g.about.kind) for g, p in work.prices.items())
    ]
    if kind.head == "time":
        facts = without_spans(work, of_scale(kind, facts) if over.head == "time" else facts)
    if kind.head != "time" or all(fact.about.owners_are("name") for fact in facts):
        facts = singled_out(work, facts)
    whole = dividend(work, kind, over, facts or _divided(work, kind, banned))
    unpriced = [fact for fact in facts if fact in work.prices.values()]
    if unpriced and whole.about.has("total") and not picked_by([over], whole.about):
        raise underdetermined("which_total", "this may be a part of the total", unpriced[0])
    return whole
