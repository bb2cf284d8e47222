"""The transfer ledger: what is held, given what was held and what came and went."""

from itertools import pairwise

from msgspec.structs import replace

from aura.knowledge.frame.gaps import hazard
from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.model import Description, Quantity, Thing
from aura.knowledge.solve.context import without_idle_details
from aura.knowledge.solve.matching import Fit, among, describes, thing_fit
from aura.knowledge.solve.organs.effects import Parties, effect_of, only_handles, receivers_in
from aura.knowledge.solve.organs.selection import outermost, put_aside, select
from aura.knowledge.solve.organs.stages import (
    check_follow,
    in_phase,
    is_closing,
    is_event,
    is_state,
)
from aura.knowledge.solve.organs.totals import added, are_separate, holders_of
from aura.knowledge.solve.work import NothingStated, Term, Work, underdetermined


def balance(work: Work, about: Description, facts: list[Quantity], until: int | None) -> Quantity:
    """The holding that `about` describes, at its own time or just before the clause `until`."""
    facts = sorted(facts, key=lambda fact: fact.order)
    states = [
        fact
        for fact in facts
        if is_state(fact) and fact.about.has("negated") == about.has("negated")
    ]
    states = _without_room(work, about, states)
    closing = [state for state in states if is_closing(work, state, facts)]
    events = [f for f in facts if is_event(f) and (until is None or f.order < until)]
    about = in_phase(work, about, events)
    try:
        held = select(work, about, {s: s.about for s in states if s not in closing})
    except NothingStated:
        held = []
    for state in closing:
        if not describes(about, state.about):
            put_aside(work, about, state, state.about)
    if about.has("initial"):
        if not held:
            raise NothingStated(about)
        for event in events:
            work.put_aside(event, "time")
        return added(work, "part and whole", about, held)
    closing = [c for c in closing if until is None or c.order < until]
    known = [
        c
        for c in closing
        if describes(about, c.about) == describes(c.about, about) == Fit.YES
        or (not about.owners and c.about.kind == about.kind and len(holders_of(states)) == 1)
    ]
    untold = any(e.about.has("vague") and e.order < state.order for e in events for state in known)
    if known and (untold or not held or any(state.value is None for state in held)):
        held, events = known[-1:], [event for event in events if event.order > known[-1].order]
    if about.has("sequel", "final") and not about.has("left"):
        about = about.marked("final")
    if not held:
        return _from_acquisitions(work, about, events, states)
    if about.has("able") and events and not any(state.about.has("able") for state in held):
        raise NothingStated(about)  # what a tank holds now is not what it can hold
    opening = added(work, "part and whole", about, held)
    check_follow(about, held[0], events)
    terms = movements(work, about, held, events, states)
    told_as_left = any(state.about.has("left") for state in held)
    expects_loss = about.has("left", "still") if terms else about.has("left") and not told_as_left
    if expects_loss and all(sign > 0 for sign, _ in terms):
        raise underdetermined("nothing_removed", "nothing is said to be taken from this", held[0])
    for done, ((sign, event), (next_sign, later)) in enumerate(pairwise(terms), start=1):
        if sign < 0 < next_sign and (event.sentence < later.sentence or later.about.has("sequel")):
            # Stated only so that a holding which dips below zero on the way is refused.
            work.sum("transfer ledger", about.marked("left"), [(1, opening), *terms[:done]])
    return work.sum("transfer ledger", about, [(1, opening), *terms])


def _without_room(work: Work, about: Description, states: list[Quantity]) -> list[Quantity]:
    """What a tank "can hold" is not in it, in a story that also says what is."""
    room = [state for state in states if state.about.has("capacity") and state.about.has("able")]
    if (
        about.has("able", "capacity")
        or len(room) == len(states)
        or any(s in work.origins for s in room)
    ):
        return states
    work.enumerated.update(room)
    return [state for state in states if state not in room]


def movements(
    work: Work,
    about: Description,
    held: list[Quantity],
    events: list[Quantity],
    states: list[Quantity],
) -> list[Term]:
    """The events that change a holding, each with its sign."""
    holders = holders_of(held) or list(about.owners)
    if not any(state.about.owners for state in held):
        holders = (
            [owner for owner in holders if not owner.is_a("name")] if len(holders) > 1 else holders
        )
    places = [place for state in held for place in state.about.tagged("place")]
    others = [owner for owner in holders_of(states) if not among(holders, owner)]
    others += [p for state in states for p in state.about.tagged("place") if not among(places, p)]
    others += receivers_in(events, holders)
    kind = without_idle_details(work, about, [fact.about for fact in (*held, *events)]).kind
    terms: list[Term] = []
    for event in outermost(work, events):
        fit = thing_fit(kind, event.about.kind)
        if fit == Fit.MAYBE and all(
            thing_fit(event.about.kind, s.about.kind) == Fit.NO or s in held for s in states
        ):
            received = any(among(holders, thing) for thing in event.about.tagged("to"))
            wider = received and event.about.kind.head != kind.head  # coins need not be dimes
            if (event.about.act.is_a("debit") and not wider) or event.about.has("extra", "part"):
                fit = Fit.YES
        sign = effect_of(event, about, Parties(holders, places, others), events) if fit else 0
        if sign and fit == Fit.MAYBE:
            raise underdetermined("may_be_included", "this may or may not be included", event)
        if sign:
            check_new_term(work, (sign, event), terms)
            terms.append((sign, event))
        elif fit:
            internal = all(
                among(holders, party)
                for party in (*event.about.owners, *event.about.tagged("to", "from"))
            )
            difference = "time" if internal and event.about.owners else "holder"
            work.put_aside(event, "act" if only_handles(event.about) else difference)
        else:
            put_aside(work, about, event, event.about)
    return terms


def check_new_term(work: Work, term: Term, earlier: list[Term]) -> None:
    """One doer's one deed cannot both add and take away, and no event may be counted twice."""
    sign, event = term
    about = event.about
    for other in (fact.about for other_sign, fact in earlier if other_sign != sign):
        same = (other.act, other.act.way, other.owners) == (about.act, about.act.way, about.owners)
        if same and not any(one.tagged("to", "from", "place") for one in (about, other)):
            raise underdetermined("stage", "it is unclear whether this adds or takes away", event)
    _check_told_once(work, event, [fact for other_sign, fact in earlier if other_sign == sign])


def _check_told_once(work: Work, event: Quantity, earlier: list[Quantity]) -> None:
    """ "She gave away 23. She gave 10 to Al" may tell of one transfer, or of two."""
    about = event.about
    for other in earlier:
        acts = {about.act.name.partition(" ")[0], other.about.act.name.partition(" ")[0]}
        alike = replace(other.about, act=about.act) if len(acts) == 1 else other.about
        retold = (
            len(acts) == 1 and event.sentence > other.sentence and not about.has("sequel", "extra")
        )
        same_number = event.value is not None and event.value == other.value
        restated = (same_number and (retold or about.has("known"))) or (
            len(acts) == 2 and "order" in acts and not acts.isdisjoint(("get", "come", "arrive"))
        )
        within = (
            retold
            and about.has("part")
            and not other.about.has("part")
            and about.owners == other.about.owners
            and event.value is not None
        )
        # "5 of the fallen apples" are among those that fell.
        within |= any(
            meaning_of(name).verb == other.about.act.name for name in about.kind.modifiers
        )
        if restated or within or not (about.has("part") or are_separate(work, other, event, alike)):
            problem = "this may repeat or contain an earlier amount"
            raise hazard("double_count_transfer", problem, event.span)


def _from_acquisitions(
    work: Work, about: Description, events: list[Quantity], states: list[Quantity]
) -> Quantity:
    """With no stated holding, a question can be only about what the story acquires."""
    events = [event for event in events if thing_fit(about.kind, event.about.kind)]
    views = {event: view for event in events if (view := _as_gain(event.about, about.owners))}
    keepers = {f"{owner.head}'s" for view in views.values() for owner in view.owners}
    if all(not place.is_a("person") and place.modifiers & keepers for place in about.owners):
        about = replace(about, owners=frozenset())
    gains = select(work, about, views)
    first = gains[0]
    if first.about.act.is_a("pick", "harvest") and any(o.is_a("plant") for o in about.owners):
        raise NothingStated(about)
    for gain in gains if not first.about.act.is_a("create") else ():
        if gain.about.act.is_a("create") and (gain.about.has("elliptical") or about.has("left")):
            raise underdetermined("may_be_included", "this may use them up, or make more", gain)
    later = [event for event in events if event not in gains]
    if about.tagged("for") and any(event in views for event in later):
        raise underdetermined("may_be_included", "this may or may not be included", later[0])
    terms = movements(work, about, [work.derived(views[g], g) for g in gains], later, states)
    spent = any(sign < 0 for sign, _ in terms)
    if spent:
        about_these = about.has("left", "still") or terms[0][1].about.has("part")
    else:
        about_these = not about.has("final") and (about.has("total") or first in work.origins)
    brought = all(gain.about.act.is_a("bring") for gain in gains) and gains[-1].about.tagged("to")
    about_these |= bool(brought) and brought == about.tagged("place")
    made = first.about.act.is_a("make", "bake", "cook", "blow up", "knit", "build")
    about_these |= made and (spent or any(gain.about.has("extra") for gain in gains))
    about_these |= first.about.act.is_a("score") and about.kind.head == "point"  # from nil
    if not about_these or not _opens(first, about, events):
        problem = "the text does not say how many there were at first"
        raise underdetermined("unstated_start", problem, first)
    return work.sum("transfer ledger", about, [(1, added(work, "total", about, gains)), *terms])


def _as_gain(event: Description, holders: frozenset[Thing]) -> Description | None:
    """An event as a gain of whoever comes to hold its things; None if it is no such thing."""
    if event.act.is_a("credit", "bring") and not event.has("part", "negated"):
        return event
    if event.act.is_a("put") and any(among(holders, place) for place in event.tagged("place")):
        return replace(event, owners=holders, tags=frozenset())
    if event.act.is_a("give") and any(among(holders, thing) for thing in event.tagged("to")):
        return replace(event, owners=frozenset(event.tagged("to")))
    return None


def _opens(gain: Quantity, about: Description, events: list[Quantity]) -> bool:
    """Whether nothing suggests a holding before this gain: no "more", no earlier event."""
    preceded = any(e.order < gain.order and describes(about, e.about) for e in events)
    unintroduced = any(owner.head in ("male", "female") for owner in gain.about.owners)
    bought_there = gain.about.act.is_a("buy") and gain.about.owners != about.owners
    from_the_holder = bought_there and any(owner.is_a("place") for owner in about.owners)
    return not (
        preceded
        or gain.about.has("extra")
        or (unintroduced and about.has("left"))
        or from_the_holder
    )
