"""The organs of rates, prices, containers and routes: a total is a rate times a count."""

from collections.abc import Iterator
from dataclasses import replace

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.model import (
    ANY,
    EARN,
    HAVE,
    MONEY,
    SPEND,
    Act,
    Description,
    Quantity,
    Tag,
    Thing,
)
from aura.knowledge.kernel.units import unit as lookup_unit
from aura.knowledge.solve.calendar import durations_for
from aura.knowledge.solve.ledger import is_event
from aura.knowledge.solve.matching import Fit, among, covers, is_planned, thing_fit
from aura.knowledge.solve.parts import stock
from aura.knowledge.solve.totals import outermost
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

Banned = frozenset[Quantity]
_USE = Act("use", frozenset({"consume", "debit"}))
_DEEPEST_CHAIN = 5


def amounts_of(work: Work, kind: Thing, banned: Banned = frozenset()) -> list[Quantity]:
    """Every amount of a kind: those stated, and those that a rate makes of other kinds."""
    key = (
        Thing(kind.head, members=kind.members, stuff=kind.stuff if kind.head == "piece" else None),
        banned,
    )
    if key not in work.expansions:
        work.expansions[key] = _amounts_of(work, replace(key[0], classes=kind.classes), banned)
    return work.expansions[key]


def _amounts_of(work: Work, kind: Thing, banned: Banned) -> list[Quantity]:
    products: list[Quantity] = []
    spent: set[Quantity] = set()
    for rate in rates(work) if len(banned) < _DEEPEST_CHAIN else ():
        if not banned & work.roots(rate) and _same_sort(kind, rate.about.kind):
            if made := multiplied(work, rate, banned | work.roots(rate)):
                products += made
                spent |= work.roots(rate)
    stated = [
        fact
        for fact in work.facts
        if _same_sort(kind, fact.about.kind)
        and not (fact.about.per or fact in spent or fact in banned or fact.about.has("notional"))
    ]
    found = stated + products
    if kind.head == "money":
        found += _coins(work, banned) + _unpriced(work, found)
    return found


def _same_sort(wanted: Thing, found: Thing) -> bool:
    bare = replace(wanted, modifiers=frozenset())
    return bool(thing_fit(bare, replace(found, modifiers=frozenset())))


def rates(work: Work) -> list[Quantity]:
    """Every fact that can act as a rate. One that is only a sample is first turned into one."""
    if work.rates is None:
        work.rates = [
            fact for fact in work.facts if fact.about.per and not fact.about.has("notional")
        ]
        work.rates += [*_exemplar_rates(work), *_sample_rates(work)]
    return work.rates


def _exemplar_rates(work: Work) -> Iterator[Quantity]:
    """ "A box holds 6" is a rate if the story counts boxes, or asks how many."""
    for fact in work.facts:
        about = fact.about
        one = about.exemplar
        if (
            one is None
            or one.head == about.kind.head
            and not one.measured
            or about.has("vague", "scope")
        ):
            continue
        general = about.act.is_a("hold", "attribute", "take", "need", "last") or about.has(
            "able", "sale"
        )
        general |= about.has("present") and (one.measured or about.act.is_a("make", "use", "eat"))
        counts = [f for f in work.facts if f is not fact and _same_sort(one, f.about.kind)]
        asked = _same_sort(one, work.target.about.kind) or any(
            _same_sort(one, t) for t in work.target.about.per
        )
        if (general and (counts or asked)) or any(count.about.has("scope") for count in counts):
            if (
                about.act == HAVE
                and not asked
                and all(c.about.has("single") and c.order == fact.order for c in counts)
            ):
                continue
            owners = frozenset(o for o in about.owners if o.head != one.head)
            tags = frozenset(t for t in about.tags if t.thing.head != one.head)
            rate = work.derived(
                replace(about, per=(one, *about.per), owners=owners, tags=tags, exemplar=None), fact
            )
            work.equate("rate", rate, [(1, fact)])
            yield rate


def _sample_rates(work: Work) -> Iterator[Quantity]:
    """ "6 shirts for $30" is a rate, in either direction, when the story has another amount of one."""
    for relation in work.frame.relations:
        if relation.kind == "pairing":
            pair = (relation.roles["first"], relation.roles["second"])
            for top, bottom in (pair, pair[::-1]):
                if top in work.facts and bottom in work.facts and _is_sample(work, top, bottom):
                    about = replace(
                        top.about, per=(bottom.about.kind, *top.about.per), exemplar=None
                    )
                    about = replace(
                        about,
                        owners=frozenset(o for o in about.owners if o != bottom.about.kind),
                        tags=frozenset(t for t in about.tags if t.thing != bottom.about.kind),
                    )
                    yield work.quotient(
                        "rate", about.unmarked("notional").marked("sample"), top, bottom
                    )


def _is_sample(work: Work, top: Quantity, bottom: Quantity) -> bool:
    if top.about.kind.head == bottom.about.kind.head:
        return False
    if top.about.has("notional"):
        return True
    if top.about.has("vague") or bottom.about.has("vague") or top.about.per:
        return False
    rivals = [
        fact
        for fact in work.facts
        if fact not in (top, bottom)
        and covers(bottom.about.kind, fact.about.kind)
        and not fact.about.has("vague")
    ]
    general = any(
        q.about.act.is_a("cost", "take", "need")
        or q.about.has("able")
        or (q.about.act.is_a("sell") and q.about.has("present"))
        for q in (top, bottom)
    )
    paired = {q for r in work.frame.relations if r.kind == "pairing" for q in r.roles.values()}
    return any(rival.about.has("scope") or (general and rival not in paired) for rival in rivals)


def multiplied(work: Work, rate: Quantity, banned: Banned) -> list[Quantity]:
    """The totals that a rate makes with the counts that it applies to; none if a count is lacking."""
    totals = [rate]
    for _ in rate.about.per:
        totals = [
            _product(work, each, count)
            for each in totals
            for count in _counts(work, rate, each.about, banned)
        ]
    return totals


def bound_counts(work: Work) -> list[tuple[Quantity, Quantity]]:
    """Each rate with the count that its own clause gives it."""
    relations = (relation for relation in work.frame.relations if relation.kind == "rate")
    return [(relation.roles["rate"], relation.roles["count"]) for relation in relations]


def _counts(work: Work, rate: Quantity, about: Description, banned: Banned) -> list[Quantity]:
    per = about.per[0]
    bound = bound_counts(work)
    own = [
        count for r, count in bound if r in work.roots(rate) and _same_sort(per, count.about.kind)
    ]
    if own:
        return [c for count in own for c in multiplied(work, count, banned | {count})]
    taken = {
        c for r, c in bound if _same_sort(about.kind, r.about.kind) and r.about.act == about.act
    }
    everything = amounts_of(work, per, banned)
    found = [
        fact
        for fact in everything
        if fact not in taken and _applies(work, per, fact.about.kind, everything)
    ]
    if per.head == "time":
        return durations_for(work, about, per, found)
    if about.kind.stuff and any(f.about.kind.stuff for f in found) and not per.stuff:
        found = [
            f
            for f in found
            if not f.about.kind.stuff or thing_fit(about.kind.stuff, f.about.kind.stuff)
        ]
    if not found and not everything:
        return _divided(work, per, banned)
    if scoped := [f for f in found if any(root.about.has("scope") for root in work.roots(f))]:
        return scoped
    if names := {thing.head for thing in about.tagged("counted")}:
        found = [fact for fact in found if fact.about.act.name in names] or found
    if about.owners and all(owner.is_a("name") for owner in about.owners):
        others = [
            f
            for f in found
            if f.about.owners
            and all(o.is_a("name") and not among(about.owners, o) for o in f.about.owners)
        ]
        if not about.act.is_a("give") and not about.has("sale"):
            found = [fact for fact in found if fact not in others]
    if any(fact.about.has("negated") for fact in found):
        raise underdetermined("negation", "it is unclear whether this is to be counted", found[-1])
    if not found or about.act.is_a("hold", "attribute") or about.has("sale"):
        return found
    found = outermost(work, found)
    if len({fact.about.act for fact in found}) == 1:
        return found
    if any(fact.about.act.is_a("debit") for fact in found) and about.kind.head == "money":
        raise underdetermined(
            "which_count", "it is unclear which of these the rate is for", found[-1]
        )
    return [stock(work, Description(per, ANY), found)]


def _applies(work: Work, per: Thing, kind: Thing, everything: list[Quantity]) -> bool:
    fit = thing_fit(per, kind)
    if any(
        other.head == per.head and other != per for rate in rates(work) for other in rate.about.per
    ):
        return fit == Fit.YES
    return fit == Fit.YES or (
        fit == Fit.MAYBE
        and per.head == kind.head
        and not any(covers(per, f.about.kind) for f in everything)
    )


def _product(work: Work, rate: Quantity, count: Quantity) -> Quantity:
    if (rate, count) not in work.products:
        about, counted = rate.about, count.about
        if work.roots(rate) & work.roots(count):
            raise underdetermined("several_rates", "this would be counted twice", count)
        per = about.per[0]
        organ = _organ(about)
        act, owners = _act_and_owners(about, counted)
        tags = (
            about.tags | counted.tags | {Tag("for", counted.kind)} - {Tag("for", per)}
            if per.measured and not per.stuff
            else about.tags | counted.tags | {Tag("for", counted.kind)}
        )
        follows_count = about.act.is_a("hold", "attribute") or about.has("sale")
        marks = (
            counted.marks
            if follows_count
            else about.marks | (counted.marks & {"extra", "sequel", "scope"})
        )
        kind = about.kind
        if (
            follows_count
            and counted.kind.stuff
            and _same_sort(kind, counted.kind.stuff)
            and not kind.measured
        ):
            kind = replace(kind, modifiers=kind.modifiers | counted.kind.stuff.modifiers)
        elif about.act == HAVE and counted.kind.stuff and not kind.stuff:
            kind = (
                replace(kind, stuff=counted.kind.stuff)
                if kind.measured or kind.is_a("container", "portion")
                else kind
            )
        made = Description(
            kind,
            act,
            owners,
            frozenset(tags),
            about.per[1:],
            marks - {"single", "vague", "known", "group", "sample"} | {"product"},
        )
        converted = work.in_unit(count, per.unit) if per.measured else count
        product = work.apply(organ, "product", made, converted, rate)
        if not follows_count:
            product.order = max(rate.order, count.order if is_event(count) else 0)
        work.products[rate, count] = product
    return work.products[rate, count]


def _organ(rate: Description) -> str:
    if rate.kind.head == "length" and rate.per[0].head == "time":
        return "route"
    return "container" if rate.act == HAVE else "rate"


def _act_and_owners(rate: Description, count: Description) -> tuple[Act, frozenset[Thing]]:
    """Who does what with the total. Cards in packs are bought if the packs are."""
    if rate.act == HAVE:
        return count.act, count.owners
    if rate.act.is_a("cost") or rate.has("sale"):
        paid = SPEND if rate.kind.head == "money" else _USE
        if count.act.is_a("sell") or (rate.has("sale") and not count.act.is_a("buy")):
            return EARN, rate.owners or count.owners
        if count.act.is_a(
            "buy", "need", "activity", "move", "take", "get", "use"
        ) and not count.has("scope"):
            return paid, count.owners
        return (paid if count.has("scope") else rate.act), count.owners
    if rate.act.is_a("attribute"):
        return rate.act, count.owners
    people = frozenset(owner for owner in count.owners if owner.is_a("person"))
    agents = (
        frozenset({count.kind})
        if count.kind.is_a("person", "animal") and not rate.act.is_a("give", "need")
        else people
    )
    return rate.act, rate.owners or agents


def _divided(work: Work, kind: Thing, banned: Banned) -> list[Quantity]:
    try:
        return [divided(work, kind, banned)]
    except NothingStated:
        return []


def divided(work: Work, kind: Thing, banned: Banned = frozenset()) -> Quantity:
    """How many of a kind there are, from a total of something else and how much goes to each."""
    usable = [
        rate
        for rate in rates(work)
        if not banned & work.roots(rate)
        and not rate.about.has("sample")
        and any(thing_fit(kind, per) for per in rate.about.per[-1:])
        and (
            kind.head == "time"
            or not any(
                covers(rate.about.per[-1], f.about.kind)
                and f.value is not None
                and not f.about.has("single")
                for f in work.facts
            )
        )
    ]
    if not usable or len(banned) >= _DEEPEST_CHAIN:
        raise NothingStated(Description(kind))
    if len(usable) > 1:
        raise underdetermined("several_rates", "more than one rate could apply", usable[-1])
    (rate,) = usable
    banned |= work.roots(rate)
    for _ in rate.about.per[:-1]:
        counts = _counts(work, rate, rate.about, banned)
        if len(counts) != 1:
            raise NothingStated(Description(kind))
        rate = _product(work, rate, counts[0])
    whole = to_share(work, rate.about.kind, rate.about.per[0], banned)
    about = replace(whole.about, kind=rate.about.per[0], marks=frozenset({"quotient"}))
    return work.quotient(_organ(rate.about), about, work.in_unit(whole, rate.about.kind.unit), rate)


def to_share(work: Work, kind: Thing, over: Thing, banned: Banned) -> Quantity:
    """The amount of a kind that is there to be shared out over some other kind."""
    facts = [f for f in amounts_of(work, kind, banned) if thing_fit(kind, f.about.kind)]
    facts = facts or _divided(work, kind, banned)
    if not facts:
        raise NothingStated(Description(kind))
    paired = [
        r.roles["first"]
        for r in work.frame.relations
        if r.kind == "pairing"
        and r.roles["first"] in facts
        and covers(over, r.roles["second"].about.kind)
    ]
    for named in (
        [fact for fact in facts if fact.about.has("scope")],
        paired,
        [
            fact
            for fact in facts
            if fact.about.has("rest") and not fact.about.act.is_a("keep", "save")
        ],
        [f for f in facts if is_event(f) and any(covers(over, tag.thing) for tag in f.about.tags)],
    ):
        if len(named) == 1:
            return named[0]
        if named:
            raise underdetermined(
                "which_total", "it is unclear which amount is shared out", named[-1]
            )
    mixed = len({is_planned(fact.about) for fact in facts}) > 1
    if (
        mixed
        or len({fact.about.act for fact in facts}) > 1
        and any(f in work.origins for f in facts)
        and not any(f.about.act == HAVE and f not in work.origins for f in facts)
    ):
        raise underdetermined("which_total", "it is unclear which amount is shared out", facts[-1])
    return stock(work, Description(kind, ANY), facts)


def _coins(work: Work, banned: Banned) -> list[Quantity]:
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


def _unpriced(work: Work, money: list[Quantity]) -> list[Quantity]:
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
        if goods not in work.prices:
            act = SPEND if about.act.is_a("buy") else EARN
            kind = replace(MONEY, unit=work.units.get("money"))
            cost = replace(
                about, kind=kind, act=act, tags=about.tags | {Tag("for", about.kind)}, per=()
            )
            work.prices[goods] = work.derived(cost.unmarked("vague", "single"), goods)
        unknown.append(work.prices[goods])
    return unknown
