"""Verbs whose class says that they add or take away, in settings where they may do the other."""

from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.model import Description, Thing
from aura.knowledge.frame.paraphrases import is_listed
from aura.knowledge.solve.matching import among


def may_go_either_way(event: Description, wanted: Description, holders: list[Thing]) -> bool:
    """Whether the words leave open what an event does to what its holders have."""
    personal = any(holder.is_a("person") for holder in holders)
    if event.act.is_a("wish", "fail", "attempt", "need") or _are_the_doers(event):
        return True
    if _is_picked_there(event, wanted) or _makes_the_sort(event, wanted) or _is_put_off(event):
        return True
    if _may_be_worked_up(event, holders) or _is_set_down_nowhere(event, wanted, personal):
        return True
    if not personal:
        placed = event.tagged("place", "to", "from", "doing")
        return not placed and any(_may_be_the_other_end(event, place) for place in holders)
    own = any(among(holders, owner) for owner in event.owners)
    return own and (_is_for_another(event, holders) or _has_no_source(event, wanted))


def _makes_the_sort(event: Description, wanted: Description) -> bool:
    """Breaking pencils adds to the broken ones, and finding cards takes from the missing ones."""
    sorts, act = wanted.kind.modifiers, event.act
    made_so = act.is_a("debit") and any(meaning_of(sort).verb == act.name for sort in sorts)
    emptied = "empty" in sorts and act.is_a("eat", "drink", "use")
    return made_so or emptied or (act.is_a("find") and not sorts.isdisjoint(("missing", "lost")))


def _is_put_off(event: Description) -> bool:
    """Books that were ordered, and "have not arrived", are not had."""
    undone = any(deed.head.startswith("not ") for deed in event.tagged("that", "doing"))
    return undone and event.act.is_a("credit")


def _may_be_the_other_end(event: Description, place: Thing) -> bool:
    """A verb that names no place is taken to mean the story's, which may be its other end."""
    act, name = event.act, place.head.rpartition(" ")[2]
    if act.is_a("lose", "throw away", "throw out", "discard", "recycle", "spill", "dump"):
        return is_listed(name, "sink") or is_listed(place.head, "sink")
    if act.is_a("board", "get on", "land", "come in", "enter", "load", "unload"):
        return is_listed(name, "waiting_place")
    if act.is_a("shelve"):
        return place.is_a("container") and name not in ("shelf", "bookshelf", "bookcase")
    if act.is_a("plant"):
        return place.is_a("vehicle", "box", "bag", "crate", "tray")
    if act.is_a("cook", "bake"):
        return is_listed(name, "larder")
    gathered = act.is_a("collect", "pick", "catch", "harvest", "pick up") and event.has("extra")
    return gathered and place.is_a("place", "plant") and not among(event.owners, place)


def _may_be_worked_up(event: Description, holders: list[Thing]) -> bool:
    """Buttons that are sewn "on a coat" are not made, nor are bricks that are laid."""
    act, kind = event.act, event.kind
    if not act.is_a("create") or kind.head == "money":
        return False
    ends = [thing for thing in event.tagged("place", "to") if not among(holders, thing)]
    into_something = any(end.is_a("clothing", "jewelry", "food", "thing", "toy") for end in ends)
    into_something |= kind.is_a("order")  # an order that is made is one less to make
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


def may_only_alter(event: Description, wanted: Description) -> bool:
    """Planting seeds, cooking potatoes or feeding fish makes none, and may use none up."""
    act, kind = event.act, event.kind
    if act.is_a("feed"):
        return kind.is_a("animal") and not event.tagged("to")
    if wanted.has("left") or event.has("extra"):
        return False
    raw = kind.is_a("seed", "bulb", "sapling", "seedling", "egg", "vegetable", "fruit")
    spoilt = act.is_a("pick") and bool(kind.modifiers - wanted.kind.modifiers)
    return (raw and act.is_a("plant", "cook", "bake", "prepare")) or spoilt or act.name == "blow up"


def _is_picked_there(event: Description, wanted: Description) -> bool:
    """What a gardener picks is his, and yet no longer "in the garden"."""
    places = [*wanted.owners, *wanted.tagged("place")]
    grown = any(place.is_a("garden", "field", "orchard", "plant") for place in places)
    return (
        grown
        and event.act.is_a("pick", "harvest")
        and not (event.tags or event.has("part"))
        and not wanted.has("left")
    )


def _are_the_doers(event: Description) -> bool:
    """The 7 of "7 of them ate cake" eat, and are not eaten."""
    acts_on = event.act.is_a("credit", "debit") and bool(event.tagged("doing"))
    return acts_on and event.has("subject") and not event.has("passive")
