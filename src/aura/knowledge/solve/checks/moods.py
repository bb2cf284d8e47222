"""What can be, will be or usually is, taken for what is."""

from aura.knowledge.frame.gaps import hazard
from aura.knowledge.frame.model import HAVE, Description
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.organs.stages import is_event, is_state

_LOANS = ("lend", "borrow", "lend out", "loan out", "rent", "rent out", "check out")
_LASTING = (
    *("tool", "utensil", "furniture", "instrument", "vehicle", "clothing", "toy", "book"),
    *("plate", "bowl", "pot", "pan", "towel", "brush", "computer"),
)


def check_moods_agree(found: Derivation) -> None:
    """Refuse a holding that rests on an event which has not happened, or on mere room."""
    asked = found.question
    if asked.act != HAVE or asked.has("future", "able") or asked.per:
        return
    if asked.has("goal") and all(_is_plainly_held(fact.about) for fact in found.told):
        raise hazard("uncertain_clause", "the text sets no goal", found.work.target.span)
    if not (asked.has("goal", "left") or asked.tagged("doing")) and _is_only_needed(found):
        raise hazard("uncertain_clause", "what is needed need not be had", found.work.target.span)
    stocked = any(fact.about.act == HAVE and not fact.about.per for fact in found.told)
    for fact in found.told:
        unreal = stocked and is_event(fact) and _has_not_happened(fact.about, asked)
        if unreal or any(doubt(found, fact.about) for doubt in _DOUBTS):
            raise hazard("uncertain_clause", "this may not change what is held", fact.span)


def _is_only_needed(found: Derivation) -> bool:
    alike = [q.about for q in found.told if q.about.kind.head == found.question.kind.head]
    needed = all(about.act.is_a("need") and about.per for about in alike)
    return bool(alike and found.question.owners) and needed


def _is_plainly_held(about: Description) -> bool:
    """What people have says nothing of what they "should have"."""
    return about.act == HAVE and about.owners_are("name") and not (about.has("goal") or about.tags)


def _has_not_happened(event: Description, asked: Description) -> bool:
    """ "She could sell 3" and "she will sell 3" leave what she has as it is."""
    habit = event.has("usual") and not event.per
    ahead = event.has("future") and not asked.has("left", "goal")
    ahead |= event.has("wish") and asked.has("initial")
    return not event.per and (habit or ahead or (event.has("able") and not event.has("past")))


def _is_only_room(found: Derivation, about: Description) -> bool:
    """Jars that "can hold" 40 beans need not have any."""
    asked = found.question
    room = about.has("capacity") and about.has("able") and about.kind.head == asked.kind.head
    return room and not asked.has("capacity", "left", "goal", "initial", "total")


def _need_not_start_full(found: Derivation, about: Description) -> bool:
    """A tank that "can hold" 50 gallons, or that "holds" 50 and takes more, was not full."""
    frame, asked = found.work.frame, found.question
    if not about.has("capacity") or about.per or asked.has("capacity", "goal", "initial"):
        return False
    events = [q.about for q in found.told if is_event(q) and q.about.kind.head == about.kind.head]
    filled = any(verb == "fill" for verb, _ in frame.verbs) or "full" in about.kind.modifiers
    if about.has("able"):
        return not filled and any(event.act.is_a("debit") for event in events)
    return bool(found.sums) and any(event.act.is_a("put") for event in events)


def _is_still_owned(found: Derivation, event: Description) -> bool:
    """Lending a thing, or using it, need not change who owns it."""
    start, _ = found.work.frame.question_span
    owns = any(verb == "own" and at >= start for verb, at in found.work.frame.verbs)
    return owns and event.act.name in (*_LOANS, "use")


def _is_only_on_order(found: Derivation, event: Description) -> bool:
    """Books that are ordered to add to a stock may not have come."""
    stocked = any(is_state(q) and not q.about.per for q in found.told)
    drawn_on = any(q.about.act.is_a("debit") for q in found.told)
    counted_in = drawn_on or found.question.has("left", "total")
    return event.act.name == "order" and stocked and not counted_in


def _outlasts_its_use(found: Derivation, event: Description) -> bool:
    """A hammer that is used is still had, though it is not "left"."""
    lasting = event.kind.is_a(*_LASTING) and event.kind.head == found.question.kind.head
    return event.act.name == "use" and lasting and not found.question.has("left", "initial")


_DOUBTS = (
    _is_only_room,
    _need_not_start_full,
    _is_still_owned,
    _is_only_on_order,
    _outlasts_its_use,
)
