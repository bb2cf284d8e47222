"""Readings of a question that divide: how many groups, how many in each, how many over."""

from itertools import permutations

from msgspec.structs import replace

from aura.knowledge.frame.model import ANY, HAVE, Description, Quantity, Thing
from aura.knowledge.frame.paraphrases import is_listed, same_deed
from aura.knowledge.solve.context import is_told
from aura.knowledge.solve.implied.base import differ
from aura.knowledge.solve.matching import (
    act_fits,
    all_named,
    among,
    covers,
    is_planned,
    may_overlap,
    thing_fit,
)
from aura.knowledge.solve.organs.calendar import counts_days, scale_of
from aura.knowledge.solve.organs.parts import stock
from aura.knowledge.solve.organs.rates import amounts_of, divided, to_share
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.organs.samples import rates
from aura.knowledge.solve.organs.stages import is_state
from aura.knowledge.solve.readings.recalling import ask_as, recalled
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

_PURPOSES = frozenset(
    {"finish", "complete", "hold", "make", "buy", "get", "fill", "put", "do", "reach"}
)


def whole_number(work: Work, exact: Quantity) -> Quantity:
    """What can be filled rounds down, and what is needed rounds up."""
    about = work.target.about
    kind = about.kind
    if about.has("full") and (about.has("goal") or (counts_days(kind) and about.act.is_a("take"))):
        return exact  # the full boxes that something needs may be rounded either way
    if about.has("full"):
        return work.apply("container", "floor", exact.about, exact)
    told = [root.about for root in work.roots(exact) if root.value is not None]
    to_finish = about.has("goal") or (about.act.is_a("take") and not about.has("past"))
    if counts_days(kind) and to_finish and not any(task.kind.measured for task in told):
        same_unit = all(thing.unit == kind.unit for task in told for thing in task.per)
        return work.apply("container", "ceiling", exact.about, exact) if same_unit else exact
    if kind.measured or kind.is_a("unit"):
        return exact
    if _must_suffice(about, told):
        return work.apply("container", "ceiling", exact.about, exact)
    needs = any(fact.has("goal") and not (fact.per or fact.exemplar) for fact in told)
    possible = about.has("able") or (about.has("future") and about.act.is_a("fill"))
    carriers = about.has("subject") and not about.has("passive") and about.act.is_a("take")
    possible |= any(fact.act.is_a("cut") and fact.kind.measured for fact in told)
    if possible and not (needs or carriers or about.act.is_a("use", "need", "hold", "carry")):
        return work.apply("container", "floor", exact.about, exact)
    return exact


def _must_suffice(about: Description, told: list[Description]) -> bool:
    """Whether the groups are to take in a whole amount, rather than be made out of a stock."""
    if about.has("goal") and about.act.is_a("need", "buy", "order", "use"):
        return True
    made = any(
        (fact.per or fact.exemplar) and fact.act.is_a("need", "use", "cost", "take", "put")
        for fact in told
        if not fact.kind.is_a("person")
    )
    goes = is_listed(about.kind.head, "go") or about.kind.head == "occasion"
    goes &= about.has("future", "goal") and not about.act.is_a("bake", "cook")
    takes = about.act.name == "take" and not about.has("past", "able")
    return goes or ((takes or about.has("goal")) and not made and not about.act.is_a("fill"))


def by_division(work: Work) -> None:
    """ "How many boxes?": a total over how much goes to each."""
    about = work.target.about
    if about.has("left", "extra") or (about.has("mass") and not about.kind.measured):
        raise NothingStated(about)
    work.answer(_groups(work))


def further_groups(work: Work) -> None:
    """ "How many more days?" divides what is still to be done."""
    about = work.target.about
    if not (about.has("future") or is_planned(about) or about.act.is_a("take")):
        raise NothingStated(about)
    groups = _groups(work)
    if not any(root.about.has("outstanding", "scope") for root in work.roots(groups)):
        raise NothingStated(about)
    work.answer(groups)


def groups_lacking(work: Work) -> None:
    """ "How many more boxes are needed?": all that the task takes, less those there are."""
    about = work.target.about
    had = [f for f in work.facts if covers(about.kind, f.about.kind) and not f.about.per]
    spent = all(f.about.act == about.act and not is_planned(f.about) for f in had)
    in_hand = len(had) == 1 and is_state(had[0]) and not had[0].about.has("left", "group")
    theirs = all(f.about.owners == about.owners or not f.about.owners for f in had)
    empty = all(not f.about.kind.stuff for f in had) and "full" not in dict(work.frame.nouns)
    if not (
        had
        and theirs
        and empty
        and about.has("goal")
        and (spent if about.kind.measured else in_hand)
    ):
        raise NothingStated(about)
    needed = _groups(work, frozenset(had))
    if any(root.about.has("outstanding", "left", "extra") for root in work.roots(needed)):
        raise NothingStated(about)
    work.answer(work.sum("part and whole", about, [(1, needed), *((-1, each) for each in had)]))


def _groups(work: Work, apart: frozenset[Quantity] = frozenset()) -> Quantity:
    """The number of the asked things that a total makes, rounded as the question means."""
    about = work.target.about
    told = [
        f for f in work.facts if not about.kind.measured and thing_fit(about.kind, f.about.kind)
    ]
    some_went = any(f.about.act.is_a("debit") and f.about.act != about.act for f in told)
    if (
        about.has("initial", "negated")
        or about.kind.members
        or (some_went and not _recalls(about, told))
    ):
        raise NothingStated(about)
    write_relations(work)
    count = divided(work, about.kind, apart)
    sources = [root.about for root in work.roots(count)]
    _check_is_asked_for(work, count)
    contents = about.kind.stuff and replace(about.kind.stuff, modifiers=frozenset())
    if contents and not (is_told(work, contents) or any(s.kind == contents for s in sources)):
        raise NothingStated(about)
    asked = recalled(work, [count])
    purposes = [tag.thing for tag in asked.tags if tag.thing.is_a("verb")]
    handled = about.kind.is_a("container") and is_listed(about.act.name, "handling")
    if handled and not about.has("able", "goal", "future"):
        purposes.append(Thing(about.act.name, classes=frozenset({"verb"})))
    if any(verb.head not in _PURPOSES and not is_told(work, verb) for verb in purposes):
        raise NothingStated(about)
    if not (_same_people(about, sources) and _same_deed(about, sources, count.about.kind)):
        raise NothingStated(about)
    unused = {f.about.kind for f in work.facts if f.value and f not in work.roots(count)}
    for fact in told:  # "she made stacks of 6" tells of the very groups that are asked for
        if fact.about.has("vague") and not (fact.about.has("extra") or fact.about.owners & unused):
            work.enumerated.add(fact)
    whole = whole_number(work, count)
    ask_as(work, replace(asked, act=ANY) if about.has("able", "goal") else asked)
    return whole


def _check_is_asked_for(work: Work, count: Quantity) -> None:
    """A question with no noun may ask what the boxes bring in, if they have a price as well."""
    kind, start = count.about.kind, work.frame.question_span[0]
    named = kind.measured or kind.head == "occasion"
    named |= any(at >= start for noun, at in work.frame.nouns if noun == kind.head)
    if not named and work.target.about.act == ANY and work.target.about.has("total"):
        raise NothingStated(work.target.about)
    for rate in () if named else rates(work):
        if rate not in work.roots(count) and any(per.head == kind.head for per in rate.about.per):
            raise underdetermined("several_rates", "more than one rate could apply", rate)


def _recalls(about: Description, told: list[Quantity]) -> bool:
    """ "How many bundles did she tie?" is about those that she tied, whatever became of them."""
    return told[0].about.act == about.act != HAVE and told[0].about.has("group")


def _same_people(about: Description, sources: list[Description]) -> bool:
    """One person's rate does not divide another's amount, nor answer for a third."""
    sources = [s for s in sources if not (s.has("part") and s.act.is_a("debit", "take"))]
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
    affords = about.has("able", "future") and not about.act.is_a("debit", "hold", "create")
    affords |= any(source.has("scope") for source in sources)
    if only_in_hand and not affords:
        return False

    if about.kind.head != "time":
        return True
    if (
        about.has("past")
        and any(s.kind.head == "money" and s.act == HAVE and s.has("present") for s in sources)
        and not affords
    ):
        return False
    deeds = {s.act.name for s in sources} | {t.head for s in sources for t in s.tagged("doing")}
    any_deed = about.has("goal") or about.act.is_a(
        "take", "need", "last", "spend", "work", "hold", "travel", "run"
    )
    scales = {scale_of(unit) for unit in (about.kind.unit, found.unit) if unit}
    named = any(same_deed(about.act.name, deed) for deed in deeds)
    return (any_deed or named) and len(scales) == 1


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
    if len(about.per) > 1 or staged or rivalled or _is_same_scale(group, about.kind):
        raise NothingStated(about)
    whole = to_share(work, about.kind, group, frozenset())
    if not (_may_be_share_of(about, whole.about) or _is_done_evenly(work)):
        raise NothingStated(about)
    paired = [
        second for first, second in work.pairs("pairing", "first", "second") if first is whole
    ]
    count = _sharers(work, group, whole, paired)
    goods = [other for other in paired if not other.about.kind.measured]
    if whole.about.kind.head == "money" and len(goods) > 1 and not group.measured:
        raise underdetermined("sharing", "this is for other things too", whole)
    if _is_for_other_goods(work, whole, count):
        raise underdetermined("sharing", "this is for other things", whole)
    told = [quantity.about for quantity in work.frame.quantities]
    dealt = count in paired or any(a.has("evenly", "average") or a.act.is_a("split") for a in told)
    promised = about.act.is_a("get", "give") and about.has("future", "able")
    evenly = any(a.has("evenly", "average") for a in told)
    doubtful = group.is_a("person", "animal") and not promised
    doubtful |= about.act.is_a("length", "weight") or about.has("implied")
    unequal = about.act.is_a("length", "weight") and group.is_a("piece") and not evenly
    if (doubtful and not dealt and not about.act.is_a("cost")) or unequal:
        raise underdetermined("sharing", "the text does not say that this is shared equally", whole)
    if differ(count.about.kind):
        raise underdetermined("sharing", "the text does not say that these are alike", count)
    each = replace(about, kind=whole.about.kind)
    share = work.quotient("rate", each, whole, work.in_unit(count, group.unit))
    ask_as(work, recalled(work, [share]))
    work.answer(work.apply("container", "floor", each, share) if about.has("full") else share)


def _is_for_other_goods(work: Work, whole: Quantity, count: Quantity) -> bool:
    """What 5 lamps cost is not spread over 10 bulbs, unless the bulbs come with the lamps."""
    kind = count.about.kind
    if whole.about.kind.head != "money" or kind.is_a("person") or kind.head == "time":
        return False
    counted = [root.about.kind for root in work.roots(count)]
    goods = [
        thing for thing in whole.about.tagged("for", "place") if not thing.is_a("place", "person")
    ]
    names = [name for each in counted for name in (each, *filter(None, [each.stuff]))]
    is_price = work.target.about.act.is_a("cost", "pay") and bool(goods)
    return is_price and not any(may_overlap(name, thing) for name in names for thing in goods)


def _is_same_scale(one: Thing, other: Thing) -> bool:
    """Hours can be spread over days, as hours cannot over hours."""
    units = [thing.unit for thing in (one, other) if thing.unit and thing.head == "time"]
    return one.head == other.head and len({scale_of(unit) for unit in units}) < 2


def _is_done_evenly(work: Work) -> bool:
    """ "Each waters the same number" says that the question's deed is done to a share."""
    asked = work.target.about.act
    told = (q.about for q in work.frame.quantities if q.role == "fact")
    return any(fact.has("evenly") and same_deed(fact.act.name, asked.name) for fact in told)


def rate_of_rates(work: Work) -> None:
    """ "28 letters a block" and "4 houses on a block" give the letters for each house."""
    about = work.target.about
    facts = [fact for fact in work.facts if not fact.about.has("single")]
    staged = about.has("left", "extra", "initial", "negated")
    if len(about.per) != 1 or about.per[0].head == "time" or len(facts) != 2 or staged:
        raise NothingStated(about)
    write_relations(work)
    for top, bottom in permutations(facts):
        (group,), inner = about.per, bottom.about
        holds = inner.act.is_a("hold", "weight", "volume", "length") and covers(group, inner.kind)
        spread = act_fits(about, top.about) and about.act != HAVE and not group.is_a("person")
        alike = len(_wholes(inner)) == 1 and _wholes(top.about) == _wholes(inner)
        if holds and spread and alike and covers(about.kind, top.about.kind):
            each = replace(about, kind=top.about.kind)
            return work.answer(work.quotient("rate", each, top, work.in_unit(bottom, group.unit)))
    raise NothingStated(about)


def _wholes(about: Description) -> tuple[Thing, ...]:
    return about.per or tuple(filter(None, [about.exemplar]))


def _may_be_share_of(about: Description, whole: Description) -> bool:
    """Whether what the question has each one do can be done with a share of this whole."""
    asked, (group,) = about.act, about.per
    if asked.is_a("pay", "cost") or (whole.act.is_a("cost") and group.is_a("person")):
        return whole.act.is_a("pay", "cost") and not asked.is_a("hold", "credit")
    if asked.is_a("length") and whole.kind.head != "length":
        return whole.kind.head == "time" and not group.is_a("piece", "person", "animal")
    if act_fits(about, whole) or same_deed(asked.name, whole.act.name) or asked.name == "average":
        return not about.tagged("before")
    if asked.is_a("length", "weight"):
        return whole.kind.measured and not group.is_a("person", "animal")
    is_task = is_planned(about) and whole.act.is_a("hold", "attribute")
    if group.is_a("person") and not about.has("subject"):
        keeps = asked.is_a("hold", "get", "eat", "take") or (asked.is_a("give") and about.owners)
        return bool(keeps or (is_task and asked.is_a("activity", "move"))) and not about.tagged(
            "before"
        )
    takes_share = is_planned(about) or asked.is_a(
        "hold", "gain", "put", "give", "need", "eat", "use", "split", "go"
    )
    is_there = about.has("subject") and (asked.is_a("move") or is_listed(asked.name, "presence"))
    works_through = asked.is_a("activity") and whole.act == HAVE and group.head == "time"
    return (takes_share or is_there or works_through) and not asked.is_a("sell", "find", "win")


def _is_mention(count: Quantity) -> bool:
    return count.about.has("vague") and not count.about.has("some", "extra")


def _sharers(work: Work, group: Thing, whole: Quantity, paired: list[Quantity]) -> Quantity:
    """How many the whole is shared among."""
    counts = [f for f in amounts_of(work, group) if thing_fit(group, f.about.kind)]
    if group.head == whole.about.kind.head:
        counts = [c for c in counts if _is_same_scale(group, c.about.kind)]
        counts = [c for c in counts if c in paired or c.about.has("goal", "wish", "scope")]
    if not counts:
        raise NothingStated(work.target.about)
    named_with_it = [fact for fact in counts if fact in paired and fact.value != 1]
    counts = named_with_it or [
        c for c in counts if not c.about.has("single") and not _is_mention(c)
    ]
    gone = [fact.about for fact in counts if fact.about.act.is_a("debit")]
    changes = any(len(counts) > 1 or about.has("part") for about in gone)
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
