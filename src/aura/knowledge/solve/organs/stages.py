"""Stages of a story: which holdings open or close it, and which moment a question means."""

from aura.knowledge.frame.model import HAVE, Description, Quantity, Thing
from aura.knowledge.solve.matching import Fit, among, describes, is_planned, thing_fit
from aura.knowledge.solve.work import Work, underdetermined

_UNCLEAR = "it is unclear which stage is meant"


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


def in_phase(work: Work, about: Description, events: list[Quantity]) -> Description:
    """A question may mean the start or the end. One that means a moment between is refused."""
    dated = [event for event in events if event.about.tagged("when")]
    for when in about.tagged("when"):
        is_last = not dated or any(among([when], t) for t in dated[-1].about.tagged("when"))
        if not is_last and when.head != "today":
            raise underdetermined("stage", _UNCLEAR, dated[-1])
    asked = [q.about for q in work.frame.quantities if q.order == work.target.order]
    unstaged = not any(a.has("left", "final", "initial", "sequel") or a.tags for a in asked)
    compares_holdings = work.asks_relation() and any(a.act == HAVE for a in asked)
    if unstaged and compares_holdings and about.has("past") and events:
        raise underdetermined("stage", _UNCLEAR, events[0])
    ahead = [event for event in events if event.about.has("future")]
    is_now = (
        about.has("final") or about.tagged("when") or any(e.about.tagged("when") for e in ahead)
    )
    if ahead and is_now and not about.has("future"):
        raise underdetermined("stage", "this has not happened yet", ahead[0])
    for stage in about.tagged("before"):
        named = _named_by(stage, events)
        if events and events[0] not in named and (named or len({e.sentence for e in events}) > 1):
            raise underdetermined("stage", _UNCLEAR, events[0])
        if len(events) > 1 and named != events[:1] and stage.is_a("verb"):
            raise underdetermined("stage", _UNCLEAR, events[-1])
        return about.marked("initial")
    for stage in about.tagged("after"):
        _check_is_end(work, stage, events)
    return about


def _named_by(stage: Thing, events: list[Quantity]) -> list[Quantity]:
    return [
        event
        for event in events
        if event.about.act.name == stage.head
        or any(
            among([stage], t) for t in (event.about.kind, *(tag.thing for tag in event.about.tags))
        )
    ]


def _check_is_end(work: Work, stage: Thing, events: list[Quantity]) -> None:
    named = _named_by(stage, events)
    if not named:
        if (stage.is_a("verb") or stage.modifiers) and stage.head not in (
            "finish",
            "complete",
            "do",
        ):
            raise underdetermined("stage", "the story does not tell of this", work.target)
        return
    repeated = stage.is_a("verb") and len({event.sentence for event in named}) > 1
    if named[-1] is not events[-1] or repeated or len({event.about.tags for event in named}) > 1:
        raise underdetermined("stage", _UNCLEAR, named[-1])


def check_follow(asked: Description, opening: Quantity, events: list[Quantity]) -> None:
    """What happened "yesterday" is already counted in what somebody "has"."""
    if opening.about.has("future") and events and not asked.has("future"):
        raise underdetermined("stage", "this has not happened yet", opening)
    if not opening.about.has("present") or opening.about.has("past"):
        return
    for event in events:
        about = event.about
        dated_back = any(
            t.head == "yesterday" or "last" in t.modifiers for t in about.tagged("when")
        )
        dated_back |= about.has("initial")
        told_after = event.order > opening.order and not about.has("sequel", "goal")
        told_after &= not asked.has("left")
        if dated_back or (opening.about.has("final") and about.has("past") and told_after):
            raise underdetermined("stage", "this came before the amount that is stated", event)
