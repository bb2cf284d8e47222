"""Verbs whose class says that they add or take away, in settings where they may do the other."""

from aura.knowledge.frame.model import Description, Thing
from aura.knowledge.frame.paraphrases import is_listed
from aura.knowledge.solve.matching import among


def may_go_either_way(event: Description, wanted: Description, holders: list[Thing]) -> bool:
    """Whether the words leave open what an event does to what its holders have."""
    personal = any(holder.is_a("person") for holder in holders)
    if event.act.is_a("wish", "fail", "attempt", "need"):
        return True
    if _may_be_worked_up(event, holders) or _is_set_down_nowhere(event, wanted, personal):
        return True
    if not (personal and any(among(holders, owner) for owner in event.owners)):
        return False
    return _is_for_another(event, holders) or _has_no_source(event, wanted)


def _may_be_worked_up(event: Description, holders: list[Thing]) -> bool:
    """Buttons that are sewn "on a coat" are not made, nor are bricks that are laid."""
    act, kind = event.act, event.kind
    if not act.is_a("create") or kind.head == "money":
        return False
    ends = [thing for thing in event.tagged("place", "to") if not among(holders, thing)]
    into_something = any(end.is_a("clothing", "jewelry", "food", "thing", "toy") for end in ends)
    is_the_product = kind.is_a("clothing", "container", "egg", "drink") or event.has("extra")
    return into_something or (is_listed(act.name, "working_up") and not is_the_product)


def _is_set_down_nowhere(event: Description, wanted: Description, personal: bool) -> bool:
    """ "Ida pours 9 liters" may fill the jug or drain it."""
    placed = event.tags or event.act.way == "in" or event.has("extra")
    if not event.act.is_a("put") or placed or wanted.has("left", "still"):
        return False
    by_nobody = personal and not event.owners and event.act.name != "add"
    return by_nobody or is_listed(event.act.name, "setting_down")


def _is_for_another(event: Description, holders: list[Thing]) -> bool:
    """The pens that Ida buys "for Rob" may be his by now."""
    others = [t for t in event.tagged("for") if t.is_a("person") and not among(holders, t)]
    return event.act.is_a("credit") and bool(others)


def _has_no_source(event: Description, wanted: Description) -> bool:
    """Whoever "takes 9 pills" or "withdraws $9" may have more, or less. What is risked is had."""
    act = event.act
    if wanted.has("left", "still") or event.has("part") or event.tagged("from"):
        return False
    keeps_back = act.name == "save" and event.kind.head != "money" and not event.has("extra")
    swallows = act.name == "take" and not event.kind.is_a("picture")
    return keeps_back or swallows or act.is_a("earmark") or is_listed(act.name, "either_way")
