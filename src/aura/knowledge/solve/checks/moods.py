"""What can be, will be or usually is, taken for what is."""

from aura.knowledge.frame.gaps import hazard
from aura.knowledge.frame.model import HAVE, Description
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.organs.stages import is_event

_LOANS = ("lend", "borrow", "lend out", "loan out", "rent", "rent out", "check out")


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
        if unreal or _is_only_room(fact.about, asked) or _is_only_on_loan(found, fact.about):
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


def _is_only_room(about: Description, asked: Description) -> bool:
    """Jars that "can hold" 40 beans need not have any."""
    room = about.has("capacity") and about.has("able") and about.kind.head == asked.kind.head
    return room and not asked.has("capacity", "left", "goal", "initial", "total")


def _is_only_on_loan(found: Derivation, event: Description) -> bool:
    """A loan changes who has a thing, and not who owns it."""
    start, _ = found.work.frame.question_span
    owns = any(verb == "own" and at >= start for verb, at in found.work.frame.verbs)
    return owns and event.act.name in _LOANS
