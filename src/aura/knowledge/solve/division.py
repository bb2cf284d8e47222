"""Readings of a question that divide: how many groups, how many in each, how many over."""

from itertools import permutations

from msgspec.structs import replace

from aura.knowledge.frame.model import ANY, HAVE, Description, Quantity, Thing
from aura.knowledge.solve.context import is_told
from aura.knowledge.solve.matching import act_fits, all_named, among, covers, is_planned, thing_fit
from aura.knowledge.solve.organs.calendar import counts_days, scale_of
from aura.knowledge.solve.organs.parts import stock
from aura.knowledge.solve.organs.rates import amounts_of, divided, to_share
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.organs.samples import rates
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

_PURPOSES = frozenset(
    {"finish", "complete", "hold", "make", "buy", "get", "fill", "put", "do", "reach"}
)


def whole_number(work: Work, exact: Quantity) -> Quantity:
    """What can be filled rounds down, and what is needed rounds up."""
    about = work.target.about
    kind = about.kind
    if about.has("full"):
        return work.apply("container", "floor", exact.about, exact)
    tasks = [root.about for root in work.roots(exact) if root.value is not None]
    if counts_days(kind) and about.has("goal") and not any(task.kind.measured for task in tasks):
        same_unit = all(thing.unit == kind.unit for task in tasks for thing in task.per)
        return work.apply("container", "ceiling", exact.about, exact) if same_unit else exact
    if kind.measured or kind.is_a("unit"):
        return exact
    if about.has("goal") and about.act.is_a("need", "buy", "order", "use"):
        return work.apply("container", "ceiling", exact.about, exact)
    needs = any(
        root.about.has("goal") and not root.about.per for root in work.roots(exact) - {exact}
    )
    possible = about.has("able") or (about.has("future") and about.act.is_a("fill"))
    if possible and about.act.is_a("buy", "create", "fill", "get", "form") and not needs:
        return work.apply("container", "floor", exact.about, exact)
    return exact


def by_division(work: Work) -> None:
    """ "How many boxes?": a total over how much goes to each."""
    write_relations(work)
    about = work.target.about
    purposes = [tag.thing for tag in about.tags if tag.thing.is_a("verb")]
    new_purpose = any(verb.head not in _PURPOSES and not is_told(work, verb) for verb in purposes)
    some_went = not about.kind.measured and any(
        fact.about.act.is_a("debit") and thing_fit(about.kind, fact.about.kind)
        for fact in work.facts
    )
    if (
        about.has("left", "extra", "initial", "negated")
        or about.kind.members
        or new_purpose
        or some_went
    ):
        raise NothingStated(about)
    count = divided(work, about.kind)
    sources = [root.about for root in work.roots(count)]
    if not (_same_people(about, sources) and _same_deed(about, sources, count.about.kind)):
        raise NothingStated(about)
    work.answer(whole_number(work, count))


def _same_people(about: Description, sources: list[Description]) -> bool:
    """One person's rate does not divide another's amount, nor answer for a third."""
    people = {owner for source in sources for owner in source.owners if owner.is_a("name")}
    if len(people) > 1 and about.owners and any(s.per and s.owners for s in sources):
        return False
    return not people or all(among(people, owner) for owner in about.owners if owner.is_a("name"))


def _same_deed(about: Description, sources: list[Description], found: Thing) -> bool:
    """Money in hand says what can be bought, not what was; and pages a day give no hours."""
    money = [source.act for source in sources if source.kind.head == "money"]
    only_in_hand = any(s.act.is_a("cost") for s in sources) and all(
        a.is_a("cost", "hold") for a in money
    )
    affords = about.has("able", "future") and about.act.is_a(
        "buy", "get", "activity", "move", "afford"
    )
    if only_in_hand and not affords:
        return False

    if about.kind.head != "time":
        return True
    deeds = {s.act.name for s in sources} | {t.head for s in sources for t in s.tagged("doing")}
    any_deed = about.has("goal") or about.act.is_a(
        "take", "need", "last", "spend", "work", "hold", "travel"
    )
    scales = {scale_of(unit) for unit in (about.kind.unit, found.unit) if unit}
    return (any_deed or about.act.name in deeds) and len(scales) == 1


def shared_out(work: Work) -> None:
    """ "How many in each?": a total over a count."""
    write_relations(work)
    about = work.target.about
    group = about.per[0]
    stated = [rate.about for rate in rates(work) if not rate.about.has("sample")]
    rivalled = any(
        thing_fit(about.kind, r.kind) and any(thing_fit(group, p) for p in r.per) for r in stated
    )
    staged = about.has("left", "extra", "initial", "negated", "final")
    if len(about.per) > 1 or staged or rivalled or group.head == about.kind.head:
        raise NothingStated(about)
    whole = to_share(work, about.kind, group, frozenset())
    if not _may_be_share_of(about, whole.about):
        raise NothingStated(about)
    paired = [
        second for first, second in work.pairs("pairing", "first", "second") if first is whole
    ]
    count = _sharers(work, group, whole, paired)
    goods = [other for other in paired if not other.about.kind.measured]
    if whole.about.kind.head == "money" and len(goods) > 1 and not group.measured:
        raise underdetermined("sharing", "this is for other things too", whole)
    told = [quantity.about for quantity in work.frame.quantities]
    dealt = count in paired or any(a.has("evenly", "average") or a.act.is_a("split") for a in told)
    promised = about.act.is_a("get", "give") and about.has("future", "able")
    evenly = any(a.has("evenly", "average") for a in told)
    if (group.is_a("person", "animal") and not (dealt or promised)) or (
        about.act.is_a("length", "weight") and group.is_a("piece") and not evenly
    ):
        raise underdetermined("sharing", "the text does not say that this is shared equally", whole)
    if count.about.kind.stuff and count.about.kind.stuff.head == "size":
        raise underdetermined("sharing", "the text does not say that these are alike", count)
    each = replace(about, kind=whole.about.kind)
    work.answer(work.quotient("rate", each, whole, work.in_unit(count, group.unit)))


def rate_of_rates(work: Work) -> None:
    """ "28 letters a block" and "4 houses on a block" give the letters for each house."""
    write_relations(work)
    about = work.target.about
    facts = [fact.about for fact in work.facts if not fact.about.has("single")]
    if len(about.per) != 1 or len(facts) != 2 or about.has("left", "extra", "initial", "negated"):
        raise NothingStated(about)
    for top, bottom in permutations(f for f in work.facts if not f.about.has("single")):
        (group,), inner = about.per, bottom.about
        whole = inner.per or tuple(filter(None, [inner.exemplar]))
        holds = inner.act == HAVE and covers(group, inner.kind) and not group.is_a("person")
        spread = top.about.act == about.act != HAVE and covers(about.kind, top.about.kind)
        if holds and spread and len(whole) == 1 and top.about.per == whole:
            return work.answer(work.quotient("rate", about, top, bottom))
    raise NothingStated(about)


def _may_be_share_of(about: Description, whole: Description) -> bool:
    """Whether what the question has each one do can be done with a share of this whole."""
    asked, (group,) = about.act, about.per
    if asked.is_a("pay", "cost") and not whole.act.is_a("pay", "cost"):
        return False
    if asked.is_a("length", "weight") and whole.kind.measured and group.is_a("portion"):
        return True
    if group.is_a("person"):
        keeps = asked.is_a("hold", "get", "eat") or (asked.is_a("give") and bool(about.owners))
        return (keeps or act_fits(about, whole)) and not about.tagged("before")
    takes_share = is_planned(about) or asked.is_a(
        "hold", "gain", "put", "give", "need", "eat", "use", "split", "go"
    )
    works_through = asked.is_a("activity") and whole.act == HAVE and group.head == "time"
    return act_fits(about, whole) or (
        (takes_share or works_through) and not asked.is_a("sell", "find", "win")
    )


def _sharers(work: Work, group: Thing, whole: Quantity, paired: list[Quantity]) -> Quantity:
    """How many the whole is shared among."""
    counts = [f for f in amounts_of(work, group) if thing_fit(group, f.about.kind)]
    named_with_it = [fact for fact in counts if fact in paired and fact.value != 1]
    counts = named_with_it or [fact for fact in counts if not fact.about.has("single")]
    changes = len(counts) > 1 and any(fact.about.act.is_a("debit") for fact in counts)
    # "Each person" may or may not take in the one who shares with "4 friends".
    narrower = any(
        c.about.kind.head != "person" and c.about.kind not in whole.about.owners for c in counts
    )
    given_to_them = any(q.about.act.is_a("give") for q in work.frame.quantities)
    narrower &= not (given_to_them and all(count.about.has("group") for count in counts))
    has_host = (
        group.head == "person" and narrower and any(t.is_a("name") for t, _ in work.frame.actors)
    )
    # "Each person" takes in whoever shares "with 3 friends".
    shares = any(q.about.act.is_a("share") and q.about.owners for q in work.frame.quantities)
    has_host |= (
        shares
        and not any(c.about.kind.head == group.head for c in counts)
        and group.head == "person"
    )
    # Whoever splits a bill "with 3 friends" pays a share too.
    has_host |= work.target.about.act.is_a("pay") and any(
        q.about.act.is_a("split") and all_named(q.about.owners) and len(q.about.owners) == 1
        for q in work.frame.quantities
    )
    if changes or has_host:
        raise underdetermined("which_count", "it is unclear who or what is counted", counts[-1])
    kind = replace(group, modifiers=frozenset()) if len(counts) == 1 else group
    return stock(work, Description(kind, ANY), counts)


def left_over(work: Work) -> None:
    """What is left, or is in no full group, when an amount is dealt into equal groups."""
    write_relations(work)
    about = work.target.about
    amount, size = _dealing(work)
    group = size.about.per[0] if size.about.per else size.about.kind
    outside = about.tagged("unfilled") or (
        [*about.tagged("place"), *about.owners] if about.has("negated") else []
    )
    if not about.has("left") and not any(covers(group, thing) for thing in outside):
        raise NothingStated(about)
    kind = amount.about.kind
    rest = work.apply(
        "container", "modulo", replace(about, kind=kind), amount, work.in_unit(size, kind.unit)
    )
    work.answer(rest)


def to_fill_the_last(work: Work) -> None:
    """How many more would fill the last of some groups of a stated size."""
    write_relations(work)
    about = work.target.about
    amount, size = _dealing(work)
    lasts = [thing for thing in about.tagged("doing", "place") if "last" in thing.modifiers]
    if about.kind.measured or not any(
        covers(group, last) for group in size.about.per for last in lasts
    ):
        raise NothingStated(about)
    _answer_with_top_up(work, amount, size)


def _dealing(work: Work) -> tuple[Quantity, Quantity]:
    """The story's one amount of the asked kind, and the one size or number of its groups."""
    about = work.target.about
    facts = amounts_of(work, about.kind)
    sizes = [r for r in rates(work) if covers(about.kind, r.about.kind) and len(r.about.per) == 1]
    sizes = [rate for rate in sizes if rate.about.per[0].head != "time"]
    facts = [fact for fact in facts if not any(fact in work.roots(rate) for rate in sizes)]
    if (
        any(quantity.about.has("evenly") for quantity in work.frame.quantities)
        and not about.kind.measured
    ):
        sizes += [fact for fact in work.facts if fact.about.has("group") and fact.value != 1]
    if len(facts) != 1 or len(sizes) != 1 or facts[0].value is None:
        raise NothingStated(about)
    is_gone = facts[0].about.act.is_a("debit") and not facts[0].about.has("evenly")
    # "She gave each friend 3" tells of an untold number of friends, not of as many as could be.
    told = [quantity.about for quantity in work.frame.quantities]
    is_gone |= sizes[0].about.act.is_a("debit") and not any(a.has("evenly", "utmost") for a in told)
    if is_gone or (about.kind.measured and not about.tagged("unfilled")):
        raise NothingStated(about)
    return facts[0], sizes[0]


def _answer_with_top_up(work: Work, amount: Quantity, divisor: Quantity) -> None:
    """What an amount lacks of the next multiple of a divisor."""
    about = work.target.about
    times = work.apply(
        "container", "ceiling", about, work.quotient("container", about, amount, divisor)
    )
    needed = work.apply("container", "product", about, times, divisor)
    work.answer(work.sum("container", about, [(1, needed), (-1, amount)]))


def to_even_out(work: Work) -> None:
    """How many more would let an amount be dealt evenly into a number of groups."""
    write_relations(work)
    about = work.target.about
    facts = [fact for fact in work.facts if not fact.about.has("single")]
    evenly = any(quantity.about.has("evenly") for quantity in work.frame.quantities)
    if (
        len(facts) != 2
        or not evenly
        or any(fact.about.per or fact.about.kind.measured for fact in facts)
    ):
        raise NothingStated(about)
    amount, groups = sorted(facts, key=lambda fact: not covers(about.kind, fact.about.kind))
    if not covers(about.kind, amount.about.kind) or thing_fit(about.kind, groups.about.kind):
        raise NothingStated(about)
    _answer_with_top_up(work, amount, groups)
