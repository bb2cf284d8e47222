"""The transfer ledger: what is held, given what was held and what came and went."""

from dataclasses import replace

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.solve.matching import Fit, among, describes, is_planned, thing_fit
from aura.knowledge.solve.totals import added, holders_of, outermost, select, without_idle_details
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
    if about.has("left", "final", "still"):
        return bool(events or earlier or work.target.about.has("initial"))
    mine = [event for event in events if not about.owners or _touches(event.about, about.owners)]
    if not mine or about.has("compared") and not about.has("sequel"):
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
    if about.has("initial"):
        if not held:
            raise NothingStated(about)
        work.set_aside.update(events)
        return added(work, "part and whole", about, held)
    closing = [c for c in closing if until is None or c.order < until]
    known = [
        c
        for c in closing
        if describes(about, c.about) == describes(c.about, about) == Fit.YES
        or not about.owners
        and c.about.kind == about.kind
        and len(holders_of(states)) == 1
    ]
    if known and (not held or any(state.value is None for state in held)):
        held, events = known[-1:], [event for event in events if event.order > known[-1].order]
    if about.has("sequel", "final") and not about.has("left"):
        about = about.marked("final")
    if not held:
        return _from_acquisitions(work, about, events, states)
    opening = added(work, "part and whole", about, held)
    terms = movements(work, about, held, events, states)
    if about.has("left") and not terms and not any(state.about.has("left") for state in held):
        raise underdetermined("nothing_removed", "nothing is said to be taken from this", held[0])
    return work.sum("transfer ledger", about, [(1, opening), *terms])


def _in_phase(work: Work, about: Description, events: list[Quantity]) -> Description:
    """ "Before the sale" is the start, and "after it" the end, if the story has one stage."""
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
        if thing.is_a("verb") and not named and thing.head not in ("finish", "complete", "do"):
            raise underdetermined("stage", "the story does not tell of this", work.target)
        if named and named[-1] is not events[-1]:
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
    others = [owner for owner in holders_of(states) if not among(holders, owner)]
    kind = without_idle_details(work, about, [fact.about for fact in (*held, *events)]).kind
    terms = []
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
        sign = _effect(event, about, holders, places, others) if fit else 0
        if sign and fit == Fit.MAYBE:
            raise underdetermined("may_be_included", "this may or may not be included", event)
        if sign:
            terms.append((sign, event))
        else:
            work.put_aside(event, about)
    return terms


def _effect(
    fact: Quantity,
    wanted: Description,
    holders: list[Thing],
    places: list[Thing],
    others: list[Thing],
) -> int:
    """+1, -1 or 0: how an event changes what the holders have."""
    event = fact.about
    act = event.act
    here = [*holders, *places]
    mine = any(among(holders, owner) for owner in event.owners)
    gives_here = any(among(holders, thing) for thing in event.tagged("to"))
    takes_here = any(among(here, thing) for thing in event.tagged("from"))
    puts_here = any(among(here, thing) for thing in event.tagged("place", "to"))
    pooled = not any(holder.is_a("person") for holder in holders)
    of_stock = event.has("part") or wanted.has("left", "still")
    if event.has("negated") or (is_planned(event) and not wanted.has("future", "left")):
        raise _unclear(fact)
    if act.is_a("give") and gives_here:
        return 0 if mine else 1
    if act.is_a("arrive", "depart"):
        if not event.has("subject"):
            raise _unclear(fact)
        elsewhere = event.tagged("to") and not puts_here and places + holders
        if act.is_a("arrive") and (
            elsewhere
            and any(among(others, t) for t in event.tagged("to"))
            or event.has("part")
            and not event.has("extra")
        ):
            raise _unclear(fact)
        return 1 if act.is_a("arrive") else -1
    if takes_here and act.is_a("credit", "debit"):
        internal = mine and not pooled and any(among(holders, t) for t in event.tagged("from"))
        if mine and act.is_a("credit") and not pooled and not internal and not wanted.has("left"):
            raise _unclear(fact)
        return 0 if internal and len(holders) > 1 else -1
    if act.is_a("put", "create") and puts_here:
        return 1
    if not event.owners and pooled and event.has("product") and act.is_a("gain"):
        raise _unclear(fact)
    if (
        mine
        or (not event.owners and not event.has("subject"))
        or not holders
        and event.owners
        and wanted.has("plural")
    ):
        return _own_effect(fact, wanted)
    if any(among(others, party) for party in (*event.owners, *event.tagged("place", "to", "from"))):
        return 0
    if pooled or event.has("subject"):
        return _effect_on_pool(fact, of_stock)
    if act.is_a("consume", "remove") and (of_stock or event.has("elliptical")):
        return -1
    if act.is_a("gain") and event.has("part") and not act.is_a("find"):
        return -1
    named = all(owner.is_a("name") for owner in event.owners)
    if (
        named
        and act.is_a("credit", "lose")
        and not event.has("part", "elliptical", "extra")
        and not act.is_a("take", "steal", "borrow")
        and not event.tagged("for", "to")
    ):
        return 0
    raise _unclear(fact)


def _own_effect(fact: Quantity, wanted: Description) -> int:
    event = fact.about
    act = event.act
    if act.is_a("credit"):
        leaves = event.has("part") and not event.has("extra")
        if leaves or (
            act.is_a("take", "pick", "plant", "cook", "bake", "save", "harvest")
            and wanted.has("left")
            and not event.has("extra")
        ):
            if wanted.has("left") and not act.is_a("save", "get", "find", "buy"):
                return -1
            raise _unclear(fact)
        return 1
    if act.is_a("debit"):
        return -1
    if (
        act.is_a("put")
        and act.name in ("add", "put", "put in")
        and (event.has("extra") or act.name == "add")
        and not wanted.has("left")
    ):
        return 1
    if (
        act.is_a("put", "activity", "move")
        and wanted.has("left")
        and not act.is_a("add", "bring", "bring in", "deposit")
    ):
        return -1
    raise _unclear(fact)


def _effect_on_pool(fact: Quantity, of_stock: bool) -> int:
    event = fact.about
    act = event.act
    if act.is_a("consume", "remove", "lose", "sell") or (
        act.is_a("give") and of_stock and not act.is_a("return", "deliver")
    ):
        return -1
    if (
        event.has("extra")
        and not act.is_a("debit", "break")
        and not (act.is_a("gain") and of_stock)
    ):
        return 1
    if (
        act.is_a("create")
        and not of_stock
        or act.name in ("add", "return", "bring back", "put back")
    ):
        return 1
    if of_stock and (act.is_a("gain", "activity", "move") and not act.is_a("get", "find")):
        return -1
    raise _unclear(fact)


def _unclear(fact: Quantity) -> Blocked:
    name = fact.about.act.name
    problem = f"it is not known how '{name}' changes what is held here"
    return Blocked("missing_relation", f"effect:{name}", problem, fact.span)


def _from_acquisitions(
    work: Work, about: Description, events: list[Quantity], states: list[Quantity]
) -> Quantity:
    """With no stated holding, only what was acquired in the story can be left of it, or totalled."""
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
        ):
            if any(among(about.owners, receiver) for receiver in receivers):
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
    if not stock_first or not (about.has("left", "still") and spent or partitive or counts_gains):
        raise underdetermined(
            "unstated_start", "the text does not say how many there were at first", first
        )
    return work.sum("transfer ledger", about, [(1, added(work, "total", about, gains)), *terms])
