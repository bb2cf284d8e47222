"""The organs of rates, prices, containers and routes: a total is a rate times a count."""

from msgspec.structs import replace

from aura.knowledge.frame.model import (
    EARN,
    HAVE,
    SPEND,
    Act,
    Description,
    Quantity,
    Tag,
    Thing,
)
from aura.knowledge.frame.paraphrases import same_deed
from aura.knowledge.solve.implied import ones_in
from aura.knowledge.solve.matching import (
    Fit,
    all_named,
    among,
    covers,
    is_planned,
    same_sort,
    thing_fit,
)
from aura.knowledge.solve.organs.calendar import durations_for, without_spans
from aura.knowledge.solve.organs.dividends import (
    check_not_dealt_from,
    dividend,
    in_hand,
    singled_out,
    still_to_do,
)
from aura.knowledge.solve.organs.prices import coins_of, unstated_prices
from aura.knowledge.solve.organs.samples import rates
from aura.knowledge.solve.organs.stages import is_event, is_state
from aura.knowledge.solve.organs.totals import outermost
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

Banned = frozenset[Quantity]
_USE = Act("use", frozenset({"consume", "debit"}))
_SIZES = ("big", "large", "small", "little")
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
    found = [fact for fact in stated if not _is_not_ordered(work, fact, products)] + products
    for rate in rates(work):
        if rate not in spent and same_sort(kind, rate.about.kind):
            _is_not_ordered(work, rate, products)
    if kind.head == "money":
        found += coins_of(work, banned) + unstated_prices(work, found)
    return found


def _is_not_ordered(work: Work, price: Quantity, products: list[Quantity]) -> bool:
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
    if not beside or counted or goods.measured or {goods.head, *goods.modifiers} <= asked:
        return False
    work.enumerated.add(price)
    return True


def _goods(one: Thing) -> Thing:
    return one.stuff or one


def _is_paid(work: Work, price: Quantity) -> bool:
    """Whether an amount for one thing tells of a deed, rather than of what such things take."""
    about = price.about
    bought = any(paid is price for _, paid in work.pairs("pairing", "first", "second"))
    return not about.per and (bought or (about.has("past") and not about.act.is_a("attribute")))


def multiplied(work: Work, rate: Quantity, banned: Banned) -> list[Quantity]:
    """The totals that a rate makes with its counts; none if a count is lacking."""
    totals = [rate]
    for _ in rate.about.per:
        totals = [
            _product(work, each, count)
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
        f for f in everything if f not in taken and _applies(work, per, f.about.kind, everything)
    ]
    if per.head == "time":
        return durations_for(work, about, per, found)
    if not everything:
        return _divided(work, per, banned)
    if (
        found == everything
        and _are_the_groups_made(found)
        and (made := _divided(work, per, banned))
    ):
        work.equate("container", found[-1], [(1, made[0])])
        work.enumerated.update(found)
        return found[-1:]
    contents = [f.about.kind.stuff for f in found if f.about.kind.stuff]
    named_contents = about.kind if any(covers(about.kind, thing) for thing in contents) else None
    if (stuff := about.kind.stuff or named_contents) and not per.stuff:
        others = [
            f for f in found if f.about.kind.stuff and not thing_fit(stuff, f.about.kind.stuff)
        ]
        found = [fact for fact in found if fact not in others]
        for other in others:
            if any(other.about.act == fact.about.act for fact in found):
                work.put_aside(other, "kind")
    asked_about = [f for f in found if any(root.about.has("scope") for root in work.roots(f))]
    return asked_about or _agreeing(work, about, _concerned(about, found))


def _are_the_groups_made(counts: list[Quantity]) -> bool:
    """In "she tied them in bunches of 6 and sold the bunches", only division counts these."""
    first, *later = (count.about for count in counts)
    vague = all(count.about.has("vague") and not count.about.has("some") for count in counts)
    return vague and first.has("group") and all(about.has("anaphoric") for about in later)


def _concerned(rate: Description, counts: list[Quantity]) -> list[Quantity]:
    """Leave out the counts of other deeds ("each lawn he mowed"), and those of other people."""
    deeds = {thing.head for thing in rate.tagged("counted")}
    if not any(count.about.has("negated") for count in counts):
        done = [c for c in counts if any(same_deed(c.about.act.name, deed) for deed in deeds)]
        if deeds and not done and any(c.about.kind.head == "occasion" for c in counts):
            raise underdetermined("which_count", "the rate is for another deed", counts[-1])
        counts = done or counts
    workers = {
        count.about.owners
        for count in counts
        if count.about.act.is_a("activity", "sell", "create", "move")
    }
    if len(workers) > 1 and rate.owners and not rate.act.is_a("give", "pay"):
        if not all(map(_are_individuals, (rate.owners, *workers))):
            raise underdetermined("which_count", "it is unclear whose work this is for", counts[-1])
    elif not all_named(rate.owners) or rate.act.is_a("give") or rate.has("sale"):
        return counts
    return [
        count
        for count in counts
        if not _are_individuals(count.about.owners)
        or any(among(rate.owners, owner) for owner in count.about.owners)
    ]


def _are_individuals(owners: frozenset[Thing]) -> bool:
    return bool(owners) and all(owner.is_a("name", "kin") for owner in owners)


def _agreeing(work: Work, rate: Description, counts: list[Quantity]) -> list[Quantity]:
    """A price is for the things bought, not for those in stock too: mixed acts are a refusal."""
    if outstanding := still_to_do(work, rate, counts):
        return [outstanding]
    if any(count.about.has("negated") for count in counts):
        raise underdetermined("negation", "it is unclear whether this is to be counted", counts[-1])
    if not counts or rate.act.is_a("hold", "weight", "length"):
        return counts
    is_price = rate.act.is_a("attribute") or rate.has("sale")
    counts = _traded(work, counts) if is_price else outermost(work, counts)
    acts = {(count.about.act, is_planned(count.about)) for count in counts}
    if len(acts) == 1 and len(counts) > 1 and rate.has("sample") and _are_pooled(work, counts):
        return [in_hand(work, rate.per[0], counts)]
    if len(acts) == 1 or (is_price and all(act.is_a("buy", "sell") for act, _ in acts)):
        return counts
    if is_price or not all(act.is_a("hold", "arrive", "depart") for act, _ in acts):
        raise underdetermined("which_count", "it is unclear what the rate is for", counts[-1])
    return [in_hand(work, rate.per[0], counts)]


def _traded(work: Work, counts: list[Quantity]) -> list[Quantity]:
    """What is paid or earned is for the things that change hands, and not for those in stock."""
    asked = work.target.about.act
    deed = "sell" if asked.is_a("earn") else "buy" if asked.is_a("pay") else ""
    traded = [count for count in counts if count.about.act.is_a(deed)]
    stocks = [count for count in counts if is_state(count)]
    used_up = deed == "buy" and any(
        stock.order > count.order for stock in stocks for count in traded
    )
    if not traded or used_up or len(traded) + len(stocks) < len(counts):
        return counts
    for count in stocks:
        work.put_aside(count, "act")
    return traded


def _are_pooled(work: Work, counts: list[Quantity]) -> bool:
    """Whether the question is about all these amounts, so that they earn or make as one."""
    asked = work.target.about
    return not asked.tags and (asked.has("plural") or len({c.about.owners for c in counts}) == 1)


def _applies(work: Work, per: Thing, kind: Thing, everything: list[Quantity]) -> bool:
    """A rate for "red boxes" serves for plain "boxes" only if nothing else could be meant."""
    fit = thing_fit(per, kind)
    rival_rate = any(
        t.head == per.head and t != per for rate in rates(work) for t in rate.about.per
    )
    rival_rate |= not per.modifiers.isdisjoint(_SIZES)  # a "big box" suggests a small one
    better_count = any(covers(per, fact.about.kind) for fact in everything)
    return fit == Fit.YES or (
        fit == Fit.MAYBE and per.head == kind.head and not (rival_rate or better_count)
    )


def _product(work: Work, rate: Quantity, count: Quantity) -> Quantity:
    if (rate, count) not in work.products:
        if work.roots(rate) & work.roots(count):
            raise underdetermined("several_rates", "this would be counted twice", count)
        about, per = rate.about, rate.about.per[0]
        along = count.about.has("group") or count.about.act.is_a("move", "arrive", "take", "bring")
        company = (
            along
            and not count.about.has("subject")
            and count.about.kind.head != per.head == "person"
        )
        company |= count.about.has("other") and per.head == "person"
        if company and any(thing.is_a("name") for thing, _ in work.frame.actors):
            raise underdetermined("which_count", "this may or may not take in their host", count)
        if _is_unpaid(work, about, count.about) or _may_be_empty(work, about, count.about):
            raise underdetermined("which_count", "the rate may not hold for these", count)
        unfed = per.is_a("container") and not (about.owners or about.has("passive"))
        if unfed and about.act.is_a("eat", "drink"):
            raise underdetermined("which_count", "it is unclear who does this", count)
        ways = {q.about.act for q in (*work.roots(rate), count) if q.about.act.is_a("move")}
        if len({way for way in ways if not way.is_a("travel")}) > 1:
            raise underdetermined("which_count", "the rate is for another way of moving", count)
        converted = work.in_unit(count, per.unit) if per.measured else count
        product = work.apply(
            _organ(about), "product", _described(about, count.about), converted, rate
        )
        if not _is_intrinsic(about):
            product.order = max(rate.order, count.order if is_event(count) else 0)
        work.products[rate, count] = product
    return work.products[rate, count]


def _is_unpaid(work: Work, rate: Description, count: Description) -> bool:
    """What is won, made or got from an aunt costs its owner nothing."""
    gift = count.act.is_a("get") and any(giver.is_a("person") for giver in count.tagged("from"))
    free = "free" in count.kind.modifiers or any(
        t.is_a("gift", "prize") for t in count.tagged("for")
    )
    unbought = count.act.is_a("win", "find", "return", "steal", "borrow", "create", "lose")
    return (
        rate.act.is_a("cost") and work.target.about.act.is_a("pay") and (gift or free or unbought)
    )


def _may_be_empty(work: Work, rate: Description, count: Description) -> bool:
    """Whether these containers are called empty, or the story calls some so and not which."""
    if rate.act != HAVE or not any(word == "empty" for word, _ in work.frame.nouns):
        return False
    sorted_out = any("empty" in fact.about.kind.modifiers for fact in work.facts)
    return "empty" in count.kind.modifiers - rate.per[0].modifiers or not sorted_out


def _is_intrinsic(rate: Description) -> bool:
    """Whether a rate is a property of the things, so that the total goes wherever they go."""
    return rate.act.is_a("hold", "attribute") or rate.has("sale")


def _described(rate: Description, count: Description) -> Description:
    """The total of a rate over a count. Its tags say what was counted, last and all along."""
    per = rate.per[0]
    tags = {tag for tag in rate.tags | count.tags if tag.slot != "each"}
    if count.kind != per or per.stuff or not per.measured:
        tags.add(Tag("for", count.kind))
    if not per.measured:
        tags.add(Tag("each", count.kind))
    marks = (
        count.marks
        if _is_intrinsic(rate)
        else rate.marks | (count.marks & {"extra", "sequel", "scope"})
    )
    marks = marks - {"single", "vague", "known", "group", "sample"} | {"product"}
    act, owners = _act_and_owners(rate, count)
    return Description(
        _contents(rate, count.kind.stuff), act, owners, frozenset(tags), rate.per[1:], marks
    )


def _contents(rate: Description, stuff: Thing | None) -> Thing:
    """The balls in "packs of red balls" are red, and the cans in "boxes of soup" are of soup."""
    kind = rate.kind
    if stuff and _is_intrinsic(rate) and not kind.measured and same_sort(kind, stuff):
        narrower = stuff if kind.head in stuff.classes else kind
        return replace(narrower, modifiers=kind.modifiers | stuff.modifiers)
    holds_stuff = kind.measured or kind.is_a("container", "portion")
    return replace(kind, stuff=kind.stuff or stuff) if rate.act == HAVE and holds_stuff else kind


def _organ(rate: Description) -> str:
    if rate.kind.head == "length" and rate.per[0].head == "time":
        return "route"
    return "container" if rate.act == HAVE else "rate"


def _act_and_owners(rate: Description, count: Description) -> tuple[Act, frozenset[Thing]]:
    """Who does what with the total. Cards in packs are bought if the packs are."""
    if rate.act == HAVE:
        return count.act, count.owners or frozenset(o for o in rate.owners if o.is_a("name"))
    if rate.act.is_a("cost") or rate.has("sale"):
        paid = SPEND if rate.kind.head == "money" else _USE
        if (
            "unit" in count.kind.classes
            and count.act.is_a("gain", "lose")
            and not count.act.is_a("buy")
        ):
            return (EARN if count.act.is_a("gain") else count.act), count.owners  # pips, in money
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
        r for r in rates(work) if not banned & work.roots(r) and _divides(work, r.about, kind)
    ]
    if not usable or len(banned) >= _DEEPEST_CHAIN:
        raise NothingStated(Description(kind))
    if len(usable) > 1:
        usable = _with_a_total(work, usable, banned)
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
    check_not_dealt_from(work, rate, whole)
    about = replace(whole.about, kind=rate.about.per[0], marks=frozenset({"quotient"}))
    return work.quotient(_organ(rate.about), about, work.in_unit(whole, rate.about.kind.unit), rate)


def _with_a_total(work: Work, usable: list[Quantity], banned: Banned) -> list[Quantity]:
    """Of several things that go into each, the one whose total the story gives."""
    told = [f for f in work.facts if not f.about.per and f not in banned]
    told = [fact for fact in told if not any(fact in work.roots(rate) for rate in usable)]
    fed = [r for r in usable if any(thing_fit(r.about.kind, f.about.kind) for f in told)]
    if len({(rate.value, rate.about.kind, rate.about.kind.unit) for rate in fed}) != 1:
        return usable
    if len(fed) > 1 and not fed[0].value:
        return usable
    # What can be made may be limited by the others too.
    if not work.target.about.has("able"):
        alike = [rate for rate in usable if rate.about.act == fed[0].about.act]
        work.enumerated.update(root for rate in alike for root in work.roots(rate))
    work.enumerated.update(fed[1:])
    return fed[:1]


def _divides(work: Work, rate: Description, kind: Thing) -> bool:
    """Whether a rate is for each of a kind whose number the text does not give."""
    per = rate.per[-1]
    if rate.has("sample") or not thing_fit(kind, per):
        return False
    if rate.kind.head == kind.head and kind.unit != per.unit:
        return False
    counted = (f for f in work.facts if f.value is not None and not f.about.has("single"))
    return kind.head == "time" or not any(covers(per, fact.about.kind) for fact in counted)


def to_share(work: Work, kind: Thing, over: Thing, banned: Banned) -> Quantity:
    """The amount of a kind that is there to be shared out over some other kind."""
    facts = [f for f in amounts_of(work, kind, banned) if thing_fit(kind, f.about.kind)]
    facts = without_spans(work, facts) if kind.head == "time" else singled_out(work, facts)
    return dividend(work, kind, over, facts or _divided(work, kind, banned))
