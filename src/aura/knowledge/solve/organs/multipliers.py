"""Which of the counts of a kind a rate is for."""

from aura.knowledge.frame.model import (
    Description,
    Quantity,
    Thing,
)
from aura.knowledge.frame.paraphrases import same_deed
from aura.knowledge.solve.matching import (
    Fit,
    all_named,
    among,
    covers,
    is_planned,
    thing_fit,
)
from aura.knowledge.solve.organs.dividends import (
    in_hand,
    sold_off,
    still_to_do,
)
from aura.knowledge.solve.organs.samples import rates
from aura.knowledge.solve.organs.selection import outermost
from aura.knowledge.solve.organs.stages import is_state
from aura.knowledge.solve.work import Work, underdetermined

_SIZES = ("big", "large", "small", "little")


def counts_meant(work: Work, rate: Description, counts: list[Quantity]) -> list[Quantity]:
    """Those that the question itself gives; failing them, those that the rate concerns."""
    counts = _of_its_contents(work, rate, counts)
    asked_about = [c for c in counts if any(root.about.has("scope") for root in work.roots(c))]
    further = any(asked.about.has("extra", "sequel") for asked in asked_about)
    for count in counts if asked_about and not further else ():
        announces = count.about.has("vague") and not count.about.has("some")
        repeats = count.value and any(count.value == asked.value for asked in asked_about)
        if count not in asked_about and (announces or repeats):
            work.enumerated.add(count)
    return asked_about or _agreeing(work, rate, _concerned(work, rate, counts))


def _of_its_contents(work: Work, rate: Description, counts: list[Quantity]) -> list[Quantity]:
    """A rate of plums for each crate is not for the crates of limes."""
    contents = [count.about.kind.stuff for count in counts if count.about.kind.stuff]
    named = rate.kind if any(covers(rate.kind, thing) for thing in contents) else None
    stuff = rate.kind.stuff or named
    if not stuff or rate.per[0].stuff:
        return counts
    kept = [c for c in counts if not c.about.kind.stuff or thing_fit(stuff, c.about.kind.stuff)]
    for other in counts:
        if other not in kept and any(other.about.act == count.about.act for count in kept):
            work.put_aside(other, "kind")
    return kept


def _concerned(work: Work, rate: Description, counts: list[Quantity]) -> list[Quantity]:
    """Leave out the counts of other deeds ("each lawn he mowed"), and those of other people."""
    deeds = {thing.head for thing in rate.tagged("counted")}
    if not any(count.about.has("negated") for count in counts):
        done = [c for c in counts if any(same_deed(c.about.act.name, deed) for deed in deeds)]
        if deeds and not done and any(c.about.kind.head == "occasion" for c in counts):
            raise underdetermined("which_count", "the rate is for another deed", counts[-1])
        for count in counts if done else ():
            if count not in done and is_state(count):
                work.put_aside(count, "act")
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
    if work.target.about.act.is_a("earn") and (sold := sold_off(work, counts)):
        return [sold]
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


def applies(work: Work, per: Thing, kind: Thing, everything: list[Quantity]) -> bool:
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
