"""Readings of a question that divide: how many groups, how many in each, how many over."""

from dataclasses import replace

from aura.knowledge.frame.model import ANY, HAVE, Act, Description, Quantity
from aura.knowledge.solve.context import is_told
from aura.knowledge.solve.matching import act_fits, among, covers, is_planned, thing_fit
from aura.knowledge.solve.organs.calendar import scale_of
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
    if kind.measured or kind.is_a("unit"):
        return exact
    if about.has("goal") and about.act.is_a("need", "buy", "order", "use"):
        return work.apply("container", "ceiling", exact.about, exact)
    needs = any(root.about.has("goal") for root in work.roots(exact))
    if about.has("able") and about.act.is_a("buy", "make", "fill", "get") and not needs:
        return work.apply("container", "floor", exact.about, exact)
    return exact


def by_division(work: Work) -> None:
    write_relations(work)
    about = work.target.about
    if (
        about.has("left", "extra", "initial", "negated")
        or about.kind.members
        or any(
            t.thing.is_a("verb") and not is_told(work, t.thing) and t.thing.head not in _PURPOSES
            for t in about.tags
        )
    ):
        raise NothingStated(about)
    if any(
        thing_fit(about.kind, f.about.kind) and f.about.act.is_a("debit")
        for f in work.facts
        if not about.kind.measured
    ):
        raise NothingStated(about)
    count = divided(work, about.kind)
    _check_same_story(work, count)
    work.answer(whole_number(work, count))


def _check_same_story(work: Work, count: Quantity) -> None:
    """A quotient answers the question only if it is of the same people, deed and kind of time."""
    about = work.target.about
    sources = [root.about for root in work.roots(count)]
    people = [owner for source in sources for owner in source.owners if owner.is_a("name")]
    if people and any(owner.is_a("name") and not among(people, owner) for owner in about.owners):
        raise NothingStated(about)
    priced = any(source.act.is_a("cost") for source in sources)
    from_holding = all(s.act.is_a("cost", "hold") for s in sources if s.kind.head == "money")
    if (
        priced
        and from_holding
        and not (
            about.has("able", "future")
            and about.act.is_a("buy", "get", "activity", "move", "afford")
        )
    ):
        raise NothingStated(about)
    if len(set(people)) > 1 and any(s.per and s.owners for s in sources) and about.owners:
        raise NothingStated(about)
    acts = {source.act for source in sources} | {
        Act(t.head) for s in sources for t in s.tagged("doing")
    }
    if about.kind.head == "time":
        general = about.act.is_a(
            "take", "need", "last", "spend", "work", "hold", "travel"
        ) or about.has("goal")
        asked, found = about.kind.unit, count.about.kind.unit
        if not (general or about.act in acts) or (
            asked and found and scale_of(asked) != scale_of(found)
        ):
            raise NothingStated(about)


def shared_out(work: Work) -> None:
    """ "How many in each?": a total over a count."""
    write_relations(work)
    about = work.target.about
    if len(about.per) > 1 or about.has("left", "extra", "initial", "negated", "final"):
        raise NothingStated(about)
    (group,) = about.per
    if any(
        thing_fit(group, per) and thing_fit(about.kind, r.about.kind)
        for r in rates(work)
        for per in r.about.per
        if not r.about.has("sample")
    ):
        raise NothingStated(about)
    if group.head == about.kind.head:
        raise NothingStated(about)
    whole = to_share(work, about.kind, group, frozenset())
    moves = about.act.is_a(
        "hold", "gain", "put", "give", "pay", "need", "eat", "use", "split"
    ) or is_planned(about)
    moves |= about.act.is_a("activity") and whole.about.act == HAVE and group.head == "time"
    if not (act_fits(about, whole.about) or (moves and not about.act.is_a("sell", "find", "win"))):
        raise NothingStated(about)
    if about.act.is_a("pay", "cost") and not whole.about.act.is_a("pay", "cost"):
        raise NothingStated(about)
    paired = [
        r.roles["second"]
        for r in work.frame.relations
        if r.kind == "pairing" and r.roles["first"] is whole
    ]
    counts = [f for f in amounts_of(work, group) if thing_fit(group, f.about.kind)]
    counts = [f for f in counts if f in paired and f.value != 1] or [
        f for f in counts if not f.about.has("single")
    ]
    if any(fact.about.act.is_a("debit") for fact in counts) and len(counts) > 1:
        raise underdetermined("which_count", "it is unclear which of these is meant", counts[-1])
    count = stock(
        work,
        Description(replace(group, modifiers=frozenset()) if len(counts) == 1 else group, ANY),
        counts,
    )
    if (
        group.is_a("person")
        and group.head == "person"
        and any(
            c.about.kind.head != "person" and c.about.kind not in whole.about.owners for c in counts
        )
        and any(t.is_a("name") for t, _ in work.frame.actors)
    ):
        raise underdetermined("which_count", "it is unclear who is counted", count)
    told = [quantity.about for quantity in work.frame.quantities]
    keeps = (
        about.act.is_a("hold", "get", "eat")
        or act_fits(about, whole.about)
        or (about.act.is_a("give") and about.owners)
    )
    if group.is_a("person") and (not keeps or about.tagged("before")):
        raise NothingStated(about)
    dealt = any(a.has("evenly", "average") or a.act.is_a("split") for a in told) or count in paired
    if group.is_a("person", "animal") and not (
        dealt or (about.act.is_a("get", "give") and about.has("future", "able"))
    ):
        raise underdetermined("sharing", "the text does not say that this is shared equally", whole)
    share = work.quotient(
        "rate", replace(about, kind=whole.about.kind), whole, work.in_unit(count, group.unit)
    )
    work.answer(share)


def left_over(work: Work) -> None:
    """What is left when an amount is dealt into equal groups."""
    write_relations(work)
    about = work.target.about
    if not about.has("left") or about.kind.measured:
        raise NothingStated(about)
    facts = amounts_of(work, about.kind)
    if (
        len(facts) != 1
        or facts[0].value is None
        or (facts[0].about.act.is_a("debit") and not facts[0].about.has("evenly"))
    ):
        raise NothingStated(about)
    sizes = [
        r
        for r in rates(work)
        if covers(about.kind, r.about.kind)
        and len(r.about.per) == 1
        and r.about.per[0].head != "time"
    ]
    evenly = any(quantity.about.has("evenly") for quantity in work.frame.quantities)
    groups = [fact for fact in work.facts if fact.about.has("group") and evenly and fact.value != 1]
    if len(sizes + groups) != 1:
        raise NothingStated(about)
    work.answer(work.apply("container", "modulo", about, facts[0], (sizes + groups)[0]))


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
    each = work.apply(
        "container", "ceiling", about, work.quotient("container", about, amount, groups)
    )
    needed = work.apply("container", "product", about, each, groups)
    work.answer(work.sum("container", about, [(1, needed), (-1, amount)]))
