"""Readings of a question about what equal groups leave over, or lack."""

from msgspec.structs import replace

from aura.knowledge.frame.model import Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import same_deed
from aura.knowledge.solve.matching import covers, thing_fit
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.organs.samples import rates
from aura.knowledge.solve.work import NothingStated, Work


def left_over(work: Work) -> None:
    """What is left, or is in no full group, when an amount is dealt into equal groups."""
    about = work.target.about
    if not (about.has("left", "negated", "extra") or about.tagged("unfilled")):
        raise NothingStated(about)
    write_relations(work)
    amount, size = _dealing(work)
    group = size.about.per[0] if size.about.per else size.about.kind
    dealt = any(q.about.has("evenly", "utmost") for q in work.frame.quantities)
    dealt |= about.act.is_a("put", "pack") and size.about.act.is_a("put", "pack")
    if not _asks_for_rest(about, group, dealt):
        raise NothingStated(about)
    kind = amount.about.kind
    rest = work.apply(
        "container", "modulo", replace(about, kind=kind), amount, work.in_unit(size, kind.unit)
    )
    work.target.about = replace(about, tags=frozenset(t for t in about.tags if t.slot != "after"))
    work.answer(rest)


def _asks_for_rest(about: Description, group: Thing, dealt: bool) -> bool:
    """Those left or extra, those not in a full row, and those that cannot be given out."""
    if not about.has("negated"):
        return about.has("left", "extra") or any(covers(group, t) for t in about.tagged("unfilled"))
    undealt = dealt and about.act.is_a("give", "put", "split", "use", "pack") and not about.tags
    return undealt or any(covers(group, t) for t in (*about.tagged("place"), *about.owners))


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
    work.target.about = replace(about, tags=frozenset())
    _answer_with_top_up(work, amount, size)


def _dealing(work: Work) -> tuple[Quantity, Quantity]:
    """The story's one amount of the asked kind, and the one size or number of its groups."""
    about, told = work.target.about, [quantity.about for quantity in work.frame.quantities]
    sizes = [
        r for r in rates(work) if thing_fit(about.kind, r.about.kind) and len(r.about.per) == 1
    ]
    sizes = [rate for rate in sizes if rate.about.per[0].head != "time"]
    counted = [fact.about.kind for fact in work.facts if fact.value is not None]
    sizes = [r for r in sizes if not any(covers(r.about.per[0], kind) for kind in counted)]
    evenly, utmost = (any(fact.has(mark) for fact in told) for mark in ("evenly", "utmost"))
    if evenly and not about.kind.measured:
        sizes += [f for f in work.facts if _counts_groups(f, about.kind)]
    facts = [f for f in work.facts if thing_fit(about.kind, f.about.kind) and not f.about.per]
    facts = [fact for fact in facts if not any(fact in work.roots(rate) for rate in sizes)]
    facts = [fact for fact in facts if not _is_the_dealing(fact)]
    if len(facts) != 1 or len(sizes) != 1 or facts[0].value is None:
        raise NothingStated(about)
    (amount,), (size,) = facts, sizes
    if any(r is not size and r.about.per == size.about.per for r in rates(work)):
        raise NothingStated(about)  # whatever else goes into each may run out first
    is_gone = amount.about.act.is_a("debit") and not amount.about.has("evenly")
    # "She gave each friend 3" tells of an untold number of friends, not of as many as could be.
    is_gone |= _is_for_untold_many(size.about) and not (evenly or utmost)
    # A measure is as often used only in part, unless it is cut up.
    in_part = amount.about.kind.measured and not (utmost or about.tagged("unfilled"))
    if is_gone or (in_part and not amount.about.act.is_a("cut", "split")):
        raise NothingStated(about)
    groups = [f for f in work.facts if f.about.kind in size.about.per and f.about.has("vague")]
    groups = [
        fact for fact in groups if not (fact.about.has("some") or fact.about.act.is_a("debit"))
    ]
    work.facts = [f for f in work.facts if not (_is_the_dealing(f) or f in groups)]
    return amount, size


def _is_for_untold_many(size: Description) -> bool:
    """Whether there are only so many takers or places, rather than as many groups as can be."""
    takers = any(each.is_a("person", "animal") for each in size.per)
    grouped = all(each.is_a("container", "group", "portion") for each in size.per)
    handled = size.has("past") and not size.act.is_a("hold", "need", "take", "attribute")
    return size.act.is_a("debit", "cost") or takers or (handled and not grouped)


def _is_the_dealing(fact: Quantity) -> bool:
    """ "She packs them" tells of the things that are dealt, and of no others."""
    about = fact.about
    moved = about.act.is_a("put", "split", "go") or same_deed(about.act.name, "put")
    recalled = about.has("anaphoric") and about.has("vague") and not about.has("some")
    return about.has("utmost") or (recalled and moved)


def _counts_groups(fact: Quantity, dealt: Thing) -> bool:
    about = fact.about
    counted = fact.value not in (None, 1) and not about.per and not covers(dealt, about.kind)
    return counted and (about.has("group", "evenly") or about.kind.is_a("person"))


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
    facts = [fact for fact in work.facts if not fact.about.has("single", "vague")]
    work.enumerated.update(fact for fact in work.facts if fact.about.has("all", "evenly"))
    evenly = any(quantity.about.has("evenly") for quantity in work.frame.quantities)
    if (
        len(facts) != 2
        or not evenly
        or about.has("left")
        or any(fact.about.per or fact.about.kind.measured for fact in facts)
    ):
        raise NothingStated(about)
    amount, groups = sorted(facts, key=lambda fact: not covers(about.kind, fact.about.kind))
    if not covers(about.kind, amount.about.kind) or thing_fit(about.kind, groups.about.kind):
        raise NothingStated(about)
    _answer_with_top_up(work, amount, groups)
