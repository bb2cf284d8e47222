"""The transfer ledger: what is held, given what was held and what came and went."""

from dataclasses import replace
from itertools import pairwise

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.solve.context import without_idle_details
from aura.knowledge.solve.matching import Fit, among, describes, is_planned, thing_fit
from aura.knowledge.solve.organs.effects import Parties, effect_of
from aura.knowledge.solve.organs.totals import (
    added,
    are_separate,
    holders_of,
    outermost,
    put_aside,
    select,
)
from aura.knowledge.solve.work import NothingStated, Term, Work, underdetermined


def is_state(fact: Quantity) -> bool:
    return fact.about.act == HAVE and not is_planned(fact.about)


def is_event(fact: Quantity) -> bool:
    about = fact.about
    return about.act != HAVE and not about.act.is_a("need", "attribute")


def is_closing(work: Work, state: Quantity, facts: list[Quantity]) -> bool:
    """Whether a holding is told as it stood after some event, rather than at the start."""
    about = state.about
    if about.has("initial", "already", "part"):
        return False
    related = [
        f
        for f in facts
        if thing_fit(about.kind, f.about.kind) or thing_fit(f.about.kind, about.kind)
    ]
    events = [
        f for f in related if is_event(f) and f.order <= state.order and not is_planned(f.about)
    ]
    earlier = [
        f
        for f in related
        if is_state(f) and f.order < state.order and describes(about, f.about) == Fit.YES
    ]
    if about.has("left", "final", "still") or (
        earlier and (about.tagged("after") or about.has("sequel"))
    ):
        return bool(events or earlier or work.target.about.has("initial"))
    mine = [event for event in events if not about.owners or _touches(event.about, about.owners)]
    if not mine or (about.has("compared") and not about.has("sequel")):
        return False
    if earlier or about.has("sequel", "total") or work.target.about.has("initial"):
        return True
    return about.has("present") and all(event.about.has("past") for event in mine)


def _touches(event: Description, holders: frozenset[Thing]) -> bool:
    parties = [*event.owners, *event.tagged("to", "from", "place")]
    return (
        not event.owners
        or any(among(holders, party) for party in parties)
        or not any(h.is_a("person") for h in holders)
    )


def balance(work: Work, about: Description, facts: list[Quantity], until: int | None) -> Quantity:
    """The holding that `about` describes, at its own time or just before the clause `until`."""
    facts = sorted(facts, key=lambda fact: fact.order)
    states = [
        fact
        for fact in facts
        if is_state(fact) and fact.about.has("negated") == about.has("negated")
    ]
    closing = [state for state in states if is_closing(work, state, facts)]
    events = [f for f in facts if is_event(f) and (until is None or f.order < until)]
    about = _in_phase(work, about, events)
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
    if known and (not held or any(state.value is None for state in held)):
        held, events = known[-1:], [event for event in events if event.order > known[-1].order]
    if about.has("sequel", "final") and not about.has("left"):
        about = about.marked("final")
    if not held:
        return _from_acquisitions(work, about, events, states)
    opening = added(work, "part and whole", about, held)
    for event in events:
        bygone = any(
            t.head == "yesterday" or "last" in t.modifiers for t in event.about.tagged("when")
        )
        bygone |= (
            held[0].about.has("final")
            and event.about.has("past")
            and not event.about.has("sequel", "goal")
            and event.order > held[0].order
        )
        if bygone and held[0].about.has("present") and not held[0].about.has("past"):
            raise underdetermined("stage", "this came before the amount that is stated", event)
    terms = movements(work, about, held, events, states)
    if about.has("left") and not terms and not any(state.about.has("left") for state in held):
        raise underdetermined("nothing_removed", "nothing is said to be taken from this", held[0])
    for done, ((sign, event), (next_sign, later)) in enumerate(pairwise(terms), start=1):
        if sign < 0 < next_sign and (event.sentence < later.sentence or later.about.has("sequel")):
            # Stated only so that a holding which dips below zero on the way is refused.
            work.sum("transfer ledger", about.marked("left"), [(1, opening), *terms[:done]])
    return work.sum("transfer ledger", about, [(1, opening), *terms])


def _in_phase(work: Work, about: Description, events: list[Quantity]) -> Description:
    """ "Before the sale" is the start, and "after it" the end, if the story has one stage."""
    dated = [event for event in events if event.about.tagged("when")]
    for when in about.tagged("when"):
        if (
            dated
            and not any(among([when], thing) for thing in dated[-1].about.tagged("when"))
            and when.head != "today"
        ):
            raise underdetermined("stage", "it is unclear which stage is meant", dated[-1])
    if (
        about.has("final")
        and not about.has("future")
        and (ahead := [e for e in events if e.about.has("future")])
    ):
        raise underdetermined("stage", "this has not happened yet", ahead[0])
    if about.tagged("before"):
        stage = about.tagged("before")[0]
        named = [
            e
            for e in events
            if e.about.act.name == stage.head or any(among([stage], t.thing) for t in e.about.tags)
        ]
        if events and events[0] not in named and (named or len({e.sentence for e in events}) > 1):
            raise underdetermined("stage", "it is unclear which stage is meant", events[0])
        return about.marked("initial")
    for thing in about.tagged("after"):
        named = [
            e
            for e in events
            if e.about.act.name == thing.head
            or among([thing], e.about.kind)
            or any(among([thing], t.thing) for t in e.about.tags)
        ]
        if (
            not named
            and (thing.is_a("verb") or thing.modifiers)
            and thing.head not in ("finish", "complete", "do")
        ):
            raise underdetermined("stage", "the story does not tell of this", work.target)
        if named and (
            named[-1] is not events[-1]
            or (
                (thing.is_a("verb") and len({e.sentence for e in named}) > 1)
                or len({e.about.tags for e in named}) > 1
            )
        ):
            raise underdetermined("stage", "it is unclear which stage is meant", named[-1])
    return about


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
    receivers = [
        thing
        for event in events
        if event.about.act.is_a("give")
        for thing in event.about.tagged("to")
    ]
    others = [owner for owner in (*holders_of(states), *receivers) if not among(holders, owner)]
    kind = without_idle_details(work, about, [fact.about for fact in (*held, *events)]).kind
    terms: list[Term] = []
    for event in outermost(work, events):
        fit = thing_fit(kind, event.about.kind)
        if fit == Fit.MAYBE and all(
            thing_fit(event.about.kind, s.about.kind) == Fit.NO or s in held for s in states
        ):
            fit = (
                Fit.YES
                if event.about.act.is_a("debit") or event.about.has("extra", "part")
                else fit
            )
        sign = effect_of(event, about, Parties(holders, places, others), events) if fit else 0
        if sign and fit == Fit.MAYBE:
            raise underdetermined("may_be_included", "this may or may not be included", event)
        if sign:
            _check_told_once(work, event, [earlier for s, earlier in terms if s == sign])
            terms.append((sign, event))
        elif fit:
            internal = all(
                among(holders, party)
                for party in (*event.about.owners, *event.about.tagged("to", "from"))
            )
            work.put_aside(event, "time" if internal and event.about.owners else "holder")
        else:
            put_aside(work, about, event, event.about)
    return terms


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
        restated = (same_number and (retold or about.has("known"))) or acts == {"order", "get"}
        within = (
            retold
            and about.has("part")
            and not other.about.has("part")
            and about.owners == other.about.owners
            and event.value is not None
        )
        if restated or within or not (about.has("part") or are_separate(work, other, event, alike)):
            problem = "this may repeat or contain an earlier amount"
            raise Blocked("hazard", "double_count_transfer", problem, event.span)


def _from_acquisitions(
    work: Work, about: Description, events: list[Quantity], states: list[Quantity]
) -> Quantity:
    """With no stated holding, a question can be only about what the story acquires."""
    events = [event for event in events if thing_fit(about.kind, event.about.kind)]
    views = {}
    for event in events:
        if event.about.act.is_a("credit", "bring") and not event.about.has("part", "negated"):
            views[event] = event.about
        elif event.about.act.is_a("put") and any(
            among(about.owners, p) for p in event.about.tagged("place")
        ):
            views[event] = replace(event.about, owners=about.owners, tags=frozenset())
        elif (
            event.about.act.is_a("give")
            and (receivers := event.about.tagged("to"))
            and about.owners
        ) and any(among(about.owners, receiver) for receiver in receivers):
            views[event] = replace(event.about, owners=frozenset(receivers))
    if all(
        not owner.is_a("person")
        and any(f"{o.head}'s" in owner.modifiers for v in views.values() for o in v.owners)
        for owner in about.owners
    ):
        about = replace(about, owners=frozenset())
    gains = select(work, about, views)
    first = gains[0]
    earlier = [e for e in events if e.order < first.order and describes(about, e.about)]
    introduced = not any(owner.head in ("male", "female") for owner in first.about.owners)
    stock_first = (
        not earlier and not first.about.has("extra") and (introduced or not about.has("left"))
    )
    later = [event for event in events if event not in gains]
    terms = movements(work, about, [work.derived(views[g], g) for g in gains], later, states)
    spent = any(sign < 0 for sign, _ in terms)
    partitive = spent and terms[0][1].about.has("part")
    counts_gains = (
        not spent and not about.has("final") and (about.has("total") or first in work.origins)
    )
    if (
        not stock_first
        or (
            any(owner.is_a("place") for owner in about.owners)
            and first.about.act.is_a("buy")
            and first.about.owners != about.owners
        )
        or not ((about.has("left", "still") and spent) or partitive or counts_gains)
    ):
        raise underdetermined(
            "unstated_start", "the text does not say how many there were at first", first
        )
    return work.sum("transfer ledger", about, [(1, added(work, "total", about, gains)), *terms])
