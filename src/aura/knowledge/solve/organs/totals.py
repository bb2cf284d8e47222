"""The organ of totals: adds up the facts that a description names, each once."""

from collections.abc import Callable, Iterable
from itertools import combinations

from aura.knowledge.frame.gaps import Blocked, hazard
from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.solve.limits import TERMS
from aura.knowledge.solve.matching import (
    Fit,
    act_fits,
    among,
    distinct,
    is_planned,
    mirrored,
    owner_fit,
    tag_fit,
    tells_same_deed,
    thing_fit,
)
from aura.knowledge.solve.organs.scopes import are_two_seasons, may_be_nested
from aura.knowledge.solve.organs.selection import outermost, put_aside, select
from aura.knowledge.solve.work import NothingStated, Work, underdetermined


def total(work: Work, about: Description, facts: list[Quantity]) -> Quantity:
    """The sum of the events, or attributes, that `about` describes."""
    views = _views(about, facts, act_fits) or _views(about, facts, tells_same_deed)
    same_mood = {f: v for f, v in views.items() if is_planned(v) == is_planned(about)}
    if len(same_mood) < len(views) and not is_planned(about) and about.has("future", "able"):
        same_mood = views
    if (
        about.has("past")
        and not is_planned(about)
        and not same_mood
        and not any(v.has("past") for v in views.values())
    ):
        raise NothingStated(about)
    if is_planned(about) and not same_mood and not all(v.has("product") for v in views.values()):
        raise NothingStated(about)  # what was done does not say what is still to be done
    chosen = select(work, about, _on_one_side(work, about, same_mood or views))
    durations = [f for f in chosen if f.about.act.is_a("take") and f.about.kind.head == "time"]
    if (
        len(durations) > 1
        and not about.has("total")
        and not any(
            f.about.has("sequel", "product", "extra")
            or any(o.is_a("person") for o in f.about.owners)
            for f in durations
        )
    ):
        raise underdetermined("may_be_included", "these may be two ways to do it", durations[-1])
    for one, other in combinations(chosen, 2):
        told_twice = one.about.act != other.about.act and one.value == other.value
        if told_twice and views[one].tagged("from") == views[other].tagged("from") != []:
            raise hazard("double_count_transfer", "this may repeat an earlier amount", other.span)
    costs = [fact for fact in facts if fact.about.act.is_a("pay", "cost") and fact not in views]
    if about.act.name == "gain" and costs:
        raise underdetermined("may_be_included", "a gain may be net of this", costs[0])
    for fact in (fact for fact in facts if fact not in views):
        if not thing_fit(about.kind, fact.about.kind):
            put_aside(work, about, fact, fact.about)
        elif _is_other_event(about, fact.about):
            work.put_aside(fact, "act")
        elif (
            about.has("subject") and fact.about.has("subject") and _is_elsewhere(about, fact.about)
        ):
            work.put_aside(fact, "circumstance")
    if about.act.is_a("attribute") and (
        changes := [
            f for f in facts if f.about.act.is_a("credit", "debit") and about.kind.head != "money"
        ]
    ):
        raise underdetermined("stage", "this may change the amount", changes[0])
    return added(work, "total", about, chosen)


def _views(
    about: Description, facts: list[Quantity], fits: Callable[[Description, Description], bool]
) -> dict[Quantity, Description]:
    """Each fact that tells of the wanted deed, as the giver or as the receiver would tell it."""
    views = {}
    for fact in facts:
        for view in filter(None, (mirrored(fact.about), fact.about)):
            if fits(about, view) and view.has("negated") == about.has("negated"):
                views[fact] = view
    return views


def _on_one_side(
    work: Work, about: Description, views: dict[Quantity, Description]
) -> dict[Quantity, Description]:
    """ "After lunch" picks the events that are said to be so, if the story dates any by lunch."""
    for tag in (tag for tag in about.tags if tag.slot in ("before", "after")):
        sides = {f: {t.slot for t in v.tags if t.thing == tag.thing} for f, v in views.items()}
        dated = any(view.tagged("before", "after") for view in views.values())
        if tag.thing.is_a("verb") or not dated:
            continue
        for fact, slots in sides.items():
            if not owner_fit(about, views[fact]):
                work.put_aside(fact, "owner")
            elif slots not in ({"before"}, {"after"}):
                raise underdetermined("stage", "it is unclear on which side this falls", fact)
            elif tag.slot not in slots:
                work.put_aside(fact, "time")
        views = {fact: view for fact, view in views.items() if tag.slot in sides[fact]}
    return views


def _is_elsewhere(wanted: Description, found: Description) -> bool:
    """Those who "went down the slide" are not those who "played on the swings"."""
    places = [tag for tag in wanted.tags if tag.slot == "place"]
    return any(tag_fit(tag, found) == Fit.NO for tag in places)


def _is_other_event(wanted: Description, found: Description) -> bool:
    """Whether the acts are known to differ, as buying and eating do, or having and selling."""
    if is_planned(wanted) and not is_planned(found):
        return False
    if wanted.act.opposes(found.act):
        return True
    if found.act == HAVE or wanted.act.is_a("attribute") or found.act.is_a("attribute"):
        return not found.has("left", "total", "final") or wanted.act.is_a("debit", "credit")
    if {wanted.act.name, found.act.name} <= {"run", "walk", "swim", "drive", "fly"}:
        return True
    if wanted.kind.measured and not wanted.kind.stuff:
        return False
    if (
        wanted.has("subject")
        and found.has("subject")
        and all(a.is_a("move") and not a.is_a("travel") for a in (wanted.act, found.act))
    ):
        return True
    directed = [
        act.is_a("credit") for act in (wanted.act, found.act) if act.is_a("credit", "debit")
    ]
    return len(set(directed)) == 2 or (
        wanted.act.is_a("eat", "sell", "lose") and found.act.is_a("debit")
    )


def added(work: Work, organ: str, about: Description, facts: list[Quantity]) -> Quantity:
    """The sum of facts that are certainly separate. A whole stands for its parts."""
    if fault := TERMS.fault(len(facts)):
        raise Blocked("limit", TERMS.what, fault.problem)
    facts = outermost(work, facts)
    for one, other in combinations(facts, 2):
        nested = one in work.wholes.get(other, ()) or other in work.wholes.get(one, ())
        if other.about.has("extra") and are_two_seasons(one.about, other.about):
            raise hazard("unbound_base_quantity", "this may add or compare", other.span)
        nested = nested or may_be_nested(about, one.about, other.about)
        # One number of the text is added twice only if it is said of each of several owners.
        nested |= (
            bool(one.value) and one.span == other.span and one.about.owners == other.about.owners
        )
        if nested or not are_separate(work, one, other, one.about):
            problem = "this may repeat or contain an earlier amount"
            raise hazard("double_count_transfer", problem, other.span)
    _check_one_subject(work, about, facts)
    check_count(about, facts)
    work.tallied |= about.count is not None
    _check_no_cross_product(work, facts)
    _check_one_scale(work, facts)
    return work.sum(organ, about, [(1, fact) for fact in facts])


def _check_one_subject(work: Work, about: Description, facts: list[Quantity]) -> None:
    """A question about the van, or about Rob, asks for no sum over the van and the car."""
    asked = work.target.about
    joint = any(each.has("total", "plural") or len(each.owners) > 1 for each in (asked, about))
    if joint or not asked.owners or work.asks_relation():
        return
    (subject,) = asked.owners
    peers = {fact: _peers_in(work, fact, subject) for fact in facts}
    rivals = [fact for fact, own in peers.items() if own and not among(own, subject)]
    if rivals and any(among(own, subject) for own in peers.values()):
        raise underdetermined("may_be_included", "this may be another's", rivals[0])


def _peers_in(work: Work, fact: Quantity, subject: Thing) -> list[Thing]:
    """The people that an amount comes from, if the subject is a person; and else the things."""
    roots = [root.about for root in work.roots(fact) if root.role == "fact"]
    things = [
        thing for about in roots for thing in (*about.owners, *about.per) if not thing.measured
    ]
    if not subject.is_a("person"):
        return [thing for thing in things if not thing.is_a("person")]
    if any(about.act.is_a("give") and among(about.tagged("to"), subject) for about in roots):
        return []
    possessors = [name for thing in things for name in thing.modifiers if name.endswith("'s")]
    people = [owner for about in roots for owner in about.owners if owner.is_a("name")]
    return people + [Thing(name.removesuffix("'s"), classes=subject.classes) for name in possessors]


def _check_no_cross_product(work: Work, facts: list[Quantity]) -> None:
    """One count may not be multiplied by two rates that could each be the one meant."""
    for one, other in combinations(map(work.roots, facts), 2):
        mine, theirs = (
            [q.about for q in own if q.about.per or q.about.exemplar]
            for own in (one - other, other - one)
        )
        alike = any(
            (a.kind, a.tags, a.per, a.act) == (b.kind, b.tags, b.per, b.act) and a.act == HAVE
            for a in mine
            for b in theirs
        )
        doers = [{owner for rate in rates for owner in rate.owners} for rates in (mine, theirs)]
        for count in sorted(one & other, key=lambda quantity: quantity.span):
            timed = count.about.kind.head == "time" and not count.about.has("scope")
            each_own = (
                all(doers)
                and doers[0].isdisjoint(doers[1])
                and doers[0] | doers[1] <= count.about.owners
            )
            if not count.about.per and mine and theirs and (timed or alike) and not each_own:
                raise underdetermined("several_rates", "more than one rate could apply", count)


def _check_one_scale(work: Work, facts: list[Quantity]) -> None:
    """An amount beside "so much for 3 days" may be for each day too, or for all of them."""
    roots = [[root.about for root in work.roots(fact)] for fact in facts]
    scaled = [
        any(r.has("scope") and (r.kind.head == "time" or not r.kind.measured) for r in sources)
        for sources in roots
    ]
    if any(scaled) and not all(scaled):
        raise underdetermined(
            "may_be_included", "this may be for each one or for all", facts[scaled.index(False)]
        )
    samples = [frozenset(q for q in work.roots(fact) if q.about.has("sample")) for fact in facts]
    one_rate = len(set(samples)) == 1 and all(len(own) == 1 for own in samples)
    one_rate &= not any(root.has("part") for sources in roots for root in sources)
    doers = [fact.about.owners for fact in facts]
    own_rates = all(samples) and all(doers) and len(set(doers)) == len(set(samples)) == len(facts)
    if len(facts) > 1 and any(samples) and not (one_rate or own_rates):
        raise underdetermined("several_rates", "more than one rate could apply", facts[-1])


def are_separate(work: Work, one: Quantity, other: Quantity, one_as: Description) -> bool:
    """Whether two amounts may both be counted. Products are separate if their sources are."""
    if distinct(one_as, other.about):
        return True
    mine, theirs = work.roots(one) - work.roots(other), work.roots(other) - work.roots(one)
    bound = [
        rate
        for rate, count in work.pairs("rate", "rate", "count")
        if {rate, count} <= mine or {rate, count} <= theirs
    ]
    if len(bound) == 2 and other.about.has("gapped") and one.sentence == other.sentence:
        return True  # "4 books of 10 stamps and 6 books of 15"
    pairs = [
        (a, b)
        for a in mine - {one}
        for b in theirs - {other}
        if bool(a.about.per) == bool(b.about.per)
    ]
    return any(distinct(a.about, b.about) or a.about.per != b.about.per for a, b in pairs)


def check_all_are_meant(named: list[Thing], amounts: list[Quantity]) -> None:
    """What "the cap" takes is not what the cap and the belt take."""
    meant = [
        any(
            among(named, t)
            for t in (*f.about.owners, *(tag.thing for tag in f.about.tags))
            if not t.is_a("verb")
        )
        for f in amounts
    ]
    if any(meant) and not all(meant):
        raise underdetermined(
            "may_be_included", "this may or may not be included", amounts[meant.index(False)]
        )


def check_count(about: Description, facts: list[Quantity]) -> None:
    """ "The three boys" must be three."""
    if about.count is not None:
        owners = {owner for fact in facts for owner in fact.about.owners}
        if about.count not in (len(facts), len(owners)):
            raise underdetermined("missing_part", "not all of these have an amount", facts[0])


def is_enumerated(count: Quantity, facts: Iterable[Quantity]) -> bool:
    """Whether each of the "3 boxes" has a fact of its own: the first, the second and the third."""
    kind = count.about.kind
    things = {
        thing
        for fact in facts
        for thing in (*fact.about.owners, *fact.about.tagged("place", "to", "for"))
    }
    members = {
        thing for thing in things if thing.head == kind.head and thing.modifiers - kind.modifiers
    }
    if kind.is_a("person") and not members:
        members = {thing for thing in things if thing.is_a("name")} - count.about.owners
    return count.value == len(members) > 1 and not count.about.per


def holders_of(facts: list[Quantity]) -> list[Thing]:
    holders: list[Thing] = []
    for owner in (owner for fact in facts for owner in sorted(fact.about.owners, key=str)):
        if not among(holders, owner):
            holders.append(owner)
    return holders
