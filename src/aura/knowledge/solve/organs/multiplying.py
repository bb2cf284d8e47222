"""One rate times one count: whether the rate holds for it, and whose the total then is."""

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
from aura.knowledge.frame.paraphrases import is_listed, same_deed
from aura.knowledge.solve.matching import (
    is_planned,
    same_sort,
)
from aura.knowledge.solve.organs.stages import is_event
from aura.knowledge.solve.work import Work, underdetermined

_USE = Act("use", frozenset({"consume", "debit"}))


def product_of(work: Work, rate: Quantity, count: Quantity) -> Quantity:
    """The total that a rate makes with a count of the first thing that it is for."""
    if (rate, count) not in work.products:
        _check_holds_for(work, rate, count)
        about, per = rate.about, rate.about.per[0]
        converted = work.in_unit(count, per.unit) if per.measured else count
        product = work.apply(
            organ_of(about), "product", _described(about, count.about), converted, rate
        )
        if not _is_intrinsic(about):
            product.order = max(rate.order, count.order if is_event(count) else 0)
        work.products[rate, count] = product
    return work.products[rate, count]


def _check_holds_for(work: Work, rate: Quantity, count: Quantity) -> None:
    about = rate.about
    if work.roots(rate) & work.roots(count):
        raise underdetermined("several_rates", "this would be counted twice", count)
    if _are_company(about, count.about) and any(t.is_a("name") for t, _ in work.frame.actors):
        raise underdetermined("which_count", "this may or may not take in their host", count)
    if _may_be_a_wage(about, count.about):
        raise underdetermined("which_count", "this may be paid, or earned", rate)
    if _is_unpaid(work, about, count.about) or _may_be_empty(work, about, count.about):
        raise underdetermined("which_count", "the rate may not hold for these", count)
    stuff = count.about.kind.stuff
    is_a_bit = stuff and stuff.head == about.per[0].head != count.about.kind.head
    if (is_a_bit and about.act.is_a("length")) or "absent" in count.about.kind.modifiers:
        raise underdetermined("which_count", "the rate may not hold for these", count)
    if about.kind.head == "time" and count.about.has("evenly") and count.about.has("scope"):
        raise underdetermined("which_count", "these may be done at the same time", count)
    unfed = about.per[0].is_a("container") and not (about.owners or about.has("passive"))
    if unfed and about.act.is_a("eat", "drink"):
        raise underdetermined("which_count", "it is unclear who does this", count)
    ways = {q.about.act for q in (*work.roots(rate), count) if q.about.act.is_a("move")}
    if len({way for way in ways if not way.is_a("travel")}) > 1:
        raise underdetermined("which_count", "the rate is for another way of moving", count)


def _are_company(rate: Description, count: Description) -> bool:
    """Whether "each person" may be one more than these: 3 friends who come along, or 3 others."""
    along = count.has("group") or count.act.is_a("move", "arrive", "take", "bring")
    along &= not count.has("subject") and count.kind.head != "person"
    return rate.per[0].head == "person" and (along or count.has("other"))


def _is_unpaid(work: Work, rate: Description, count: Description) -> bool:
    """What is won, made or got from an aunt costs its owner nothing."""
    gift = count.act.is_a("get") and any(giver.is_a("person") for giver in count.tagged("from"))
    free = "free" in count.kind.modifiers or any(
        t.is_a("gift", "prize") for t in count.tagged("for")
    )
    unbought = count.act.is_a(
        "win", "find", "return", "steal", "borrow", "create", "lose", "see", "look", "break"
    )
    return (
        rate.act.is_a("cost") and work.target.about.act.is_a("pay") and (gift or free or unbought)
    )


def _may_be_a_wage(rate: Description, count: Description) -> bool:
    """Whoever washes cars "for $5 each" does not pay that, unless it is what the washing costs."""
    is_price = rate.act.is_a("cost") and rate.kind.head == "money" and not rate.has("sale")
    return is_price and is_listed(count.act.name, "job") and not rate.tagged("doing")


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
    if _goes_into(rate, count):
        marks = marks | count.marks & {"wish", "goal"} if is_planned(count) else marks - {"goal"}
    return Description(
        _contents(rate, count.kind.stuff), act, owners, frozenset(tags), rate.per[1:], marks
    )


def _goes_into(rate: Description, count: Description) -> bool:
    """What each coat needs is used up by the coats that are made, and wanted for those planned."""
    needed = rate.act.is_a("need", "take") and not rate.owners and rate.kind.head != "time"
    return needed and count.act.is_a("create", "complete") and not count.has("scope", "able")


def _contents(rate: Description, stuff: Thing | None) -> Thing:
    """The balls in "packs of red balls" are red, and the cans in "boxes of soup" are of soup."""
    kind = rate.kind
    if stuff and _is_intrinsic(rate) and not kind.measured and same_sort(kind, stuff):
        narrower = stuff if kind.head in stuff.classes else kind
        return replace(narrower, modifiers=kind.modifiers | stuff.modifiers)
    holds_stuff = kind.measured or kind.is_a("container", "portion")
    return replace(kind, stuff=kind.stuff or stuff) if rate.act == HAVE and holds_stuff else kind


def organ_of(rate: Description) -> str:
    """The name under which a step with this rate is shown."""
    if rate.kind.head == "length" and rate.per[0].head == "time":
        return "route"
    return "container" if rate.act == HAVE else "rate"


def _act_and_owners(rate: Description, count: Description) -> tuple[Act, frozenset[Thing]]:
    """Who does what with the total. Cards in packs are bought if the packs are."""
    if rate.act == HAVE:
        return count.act, count.owners or frozenset(o for o in rate.owners if o.is_a("name"))
    packed = same_deed(rate.act.name, "put") and rate.per[0].is_a("container")
    if packed and count.act.is_a("sell", "buy"):
        return count.act, count.owners
    if rate.act.is_a("cost") and rate.kind.head == "point" and count.act.is_a("score", "win"):
        return count.act, count.owners
    if rate.act.is_a("cost") or rate.has("sale"):
        paid = SPEND if rate.kind.head == "money" else _USE
        if (
            "unit" in count.kind.classes
            and count.act.is_a("gain", "lose", "risk")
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
    if _goes_into(rate, count) and not is_planned(count):
        return _USE, count.owners
    if rate.act.is_a("attribute"):
        return rate.act, count.owners
    people = frozenset(owner for owner in count.owners if owner.is_a("person"))
    agents = (
        frozenset({count.kind})
        if count.kind.is_a("person", "animal") and not rate.act.is_a("give", "need")
        else people
    )
    return rate.act, rate.owners or agents
