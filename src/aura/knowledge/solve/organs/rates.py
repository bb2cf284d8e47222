"""The organs of rates, prices, containers and routes: a total is a rate times a count."""

from dataclasses import replace

from aura.knowledge.frame.model import (
    ANY,
    EARN,
    HAVE,
    SPEND,
    Act,
    Description,
    Quantity,
    Tag,
    Thing,
)
from aura.knowledge.solve.matching import (
    Fit,
    among,
    covers,
    describes,
    is_planned,
    same_sort,
    thing_fit,
)
from aura.knowledge.solve.organs.calendar import durations_for, without_spans
from aura.knowledge.solve.organs.ledger import is_event
from aura.knowledge.solve.organs.parts import stock
from aura.knowledge.solve.organs.prices import coins_of, unstated_prices
from aura.knowledge.solve.organs.samples import rates
from aura.knowledge.solve.organs.totals import outermost, put_aside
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
    found = stated + products
    if kind.head == "money":
        found += coins_of(work, banned) + unstated_prices(work, found)
    return found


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


def bound_counts(work: Work) -> list[tuple[Quantity, Quantity]]:
    """Each rate with the count that its own clause gives it."""
    relations = (relation for relation in work.frame.relations if relation.kind == "rate")
    return [(relation.roles["rate"], relation.roles["count"]) for relation in relations]


def _counts(work: Work, rate: Quantity, about: Description, banned: Banned) -> list[Quantity]:
    per = about.per[0]
    bound = bound_counts(work)
    own = [
        count for r, count in bound if r in work.roots(rate) and same_sort(per, count.about.kind)
    ]
    if own:
        return [c for count in own for c in multiplied(work, count, banned | {count})]
    taken = {
        c for r, c in bound if same_sort(about.kind, r.about.kind) and r.about.act == about.act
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
    if not found or about.act.is_a("hold", "weight", "length"):
        return found
    intrinsic = about.act.is_a("attribute") or about.has("sale")
    found = found if intrinsic else outermost(work, found)
    acts = {(fact.about.act, is_planned(fact.about)) for fact in found}
    if len(acts) == 1 or (intrinsic and all(act.is_a("buy", "sell") for act, _ in acts)):
        return found
    if intrinsic or not all(act.is_a("hold", "arrive", "depart") for act, _ in acts):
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
            and same_sort(kind, counted.kind.stuff)
            and not kind.measured
        ):
            stuff = counted.kind.stuff
            narrower = stuff if kind.head in stuff.classes else kind
            kind = replace(narrower, modifiers=kind.modifiers | stuff.modifiers)
        elif about.act == HAVE and counted.kind.stuff and not kind.stuff:
            kind = (
                replace(kind, stuff=counted.kind.stuff)
                if kind.measured or kind.is_a("container", "portion")
                else kind
            )
        tags = frozenset(tag for tag in tags if tag.slot != "each")
        tags |= set() if per.measured else {Tag("each", counted.kind)}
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
        and (rate.about.kind.head != kind.head or kind.unit == rate.about.per[-1].unit)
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


def _meant(work: Work, facts: list[Quantity]) -> list[Quantity]:
    """The amounts that the question, and any clause that deals them out, single out."""
    asked = work.target.about
    dealings = [
        q
        for q in work.frame.quantities
        if q.about.has("anaphoric")
        and q.about.act.is_a("split", "put", "give")
        and q not in work.facts
    ]
    dealings = [q for q in dealings if any(thing_fit(q.about.kind, f.about.kind) for f in facts)]
    if any(is_event(fact) and fact.order > dealt.order for fact in facts for dealt in dealings):
        raise underdetermined("stage", "the amount changes after it is shared out", facts[-1])
    wanted = [Description(dealt.about.kind, ANY) for dealt in dealings]
    holders = {
        owner for fact in facts if not fact.about.act.is_a("debit") for owner in fact.about.owners
    }
    for about in (asked, *(dealt.about for dealt in dealings)):
        if len(holders) > 1 and any(among(holders, owner) for owner in about.owners):
            wanted.append(Description(facts[0].about.kind, ANY, about.owners))
        if times := frozenset(tag for tag in about.tags if tag.slot == "when"):
            wanted.append(Description(facts[0].about.kind, ANY, tags=times))
    for about in wanted:
        for fact in list(facts):
            view = (
                replace(fact.about, kind=about.kind) if about.owners or about.tags else fact.about
            )
            if not describes(about, view) and not fact.about.act.is_a("give"):
                put_aside(work, about, fact, view)
                facts.remove(fact)
    return facts


def to_share(work: Work, kind: Thing, over: Thing, banned: Banned) -> Quantity:
    """The amount of a kind that is there to be shared out over some other kind."""
    facts = [f for f in amounts_of(work, kind, banned) if thing_fit(kind, f.about.kind)]
    facts = without_spans(work, facts) if kind.head == "time" else _meant(work, facts)
    facts = facts or _divided(work, kind, banned)
    only = facts[0].about if len(facts) == 1 else None
    if only and (
        (only.act.is_a("cost") and only.exemplar and over.head != "person")
        or (only.has("part") and only.act.is_a("depart"))
    ):
        raise NothingStated(Description(kind))
    if not facts:
        raise NothingStated(Description(kind))
    paired = [
        r.roles["first"]
        for r in work.frame.relations
        if r.kind == "pairing"
        and r.roles["first"] in facts
        and covers(over, r.roles["second"].about.kind)
        and r.roles["second"].value != 1
    ]
    for named in (
        [fact for fact in facts if fact.about.has("scope")],
        paired,
        [fact for fact in facts if fact.about.act.is_a("earmark")],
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
    if mixed or (
        len({fact.about.act for fact in facts}) > 1
        and any(f in work.origins for f in facts)
        and not any(f.about.act == HAVE and f not in work.origins for f in facts)
    ):
        raise underdetermined("which_total", "it is unclear which amount is shared out", facts[-1])
    return stock(work, Description(kind, ANY), facts)
