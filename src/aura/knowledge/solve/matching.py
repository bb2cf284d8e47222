"""Whether a fact is about the amount that a description names."""

from collections.abc import Iterable
from enum import IntEnum

from msgspec.structs import replace

from aura.knowledge.frame.lexicon import categories, meaning_of
from aura.knowledge.frame.model import ANY, GET, HAVE, Act, Description, Tag, Thing
from aura.knowledge.frame.paraphrases import same_deed

_LENGTHS = frozenset({"length", "height", "distance", "size"})
_BUY = Act("buy", frozenset({"credit", "gain", "buy"}))
_SEPARATE_SORTS = (
    frozenset({"fruit", "vegetable", "candy", "pastry", "drink"}),
    frozenset({"bird", "fish", "insect", "reptile", "mammal", "amphibian"}),
)
_YOUNG = ("baby", "newborn", "cub", "calf", "chick", "pup", "hatchling")
_OPPOSITE_SLOTS = ({"to", "from"}, {"for", "against"})
ORDERING = ("before", "after", "counted")


class Fit(IntEnum):
    """MAYBE is for a fact that says less than the description, and so may or may not be meant."""

    NO = 0
    MAYBE = 1
    YES = 2


def thing_fit(wanted: Thing, found: Thing) -> Fit:
    """Whether `found` is one of the things that `wanted` names."""
    if found.members:
        fits = {thing_fit(wanted, member) for member in found.members}
        return fits.pop() if len(fits) == 1 else Fit.MAYBE
    if wanted.members:
        return max(thing_fit(member, found) for member in wanted.members)
    if wanted.head == found.head or wanted.head in found.classes or _is_anything(wanted, found):
        return _detail_fit(wanted, found)
    if found.head == "piece" and found.stuff:
        return thing_fit(
            wanted, replace(found.stuff, modifiers=found.stuff.modifiers | found.modifiers)
        )
    if wanted.head == "piece" and wanted.stuff and not found.measured:
        cut = found.stuff if found.is_a("portion") and found.head in ("sheet", "slice") else None
        return thing_fit(wanted.stuff, cut or found)
    if found.head in wanted.classes - {"measure"} or wanted.head in found.modifiers:
        return min(Fit.MAYBE, _detail_fit(replace(wanted, modifiers=found.modifiers), found))
    if found.head in wanted.modifiers and wanted.modifiers - {found.head} <= found.modifiers:
        return Fit.YES if wanted.head in ("tree", "coin") or found.is_a(wanted.head) else Fit.MAYBE
    return Fit.NO


def _is_anything(wanted: Thing, found: Thing) -> bool:
    return wanted.is_a("anything") and not found.measured and not found.is_a("person")


def details(thing: Thing) -> frozenset[str]:
    """The words that narrow a thing: its modifiers, and what it is of."""
    stuff = thing.stuff
    if stuff is None or stuff.members:
        return thing.modifiers
    return thing.modifiers | {stuff.head} | details(stuff)


def _detail_fit(wanted: Thing, found: Thing) -> Fit:
    if wanted.stuff and found.stuff:
        fit = thing_fit(wanted.stuff, found.stuff)
        fit = (
            Fit.MAYBE
            if not fit
            and wanted.stuff.head in categories() - {found.stuff.head}
            and may_overlap(found.stuff, wanted.stuff)
            else fit
        )
        if fit != Fit.MAYBE or wanted.stuff.head not in found.stuff.modifiers:
            bare = replace(wanted, stuff=None)
            return min(fit, _detail_fit(bare, found) if bare.modifiers else Fit.YES)
    asked, given = details(wanted), details(found)
    if asked <= given | {found.head}:
        return Fit.YES
    # Nothing about "new pairs" says that they are not pairs of shoes, or not red.
    idle = set() if asked & {"old", "used"} else {"new"}
    if wanted.stuff and not (found.stuff or wanted.modifiers):
        idle |= {name for name in given if "noun" not in meaning_of(name).classes}
    return Fit.MAYBE if not given - asked - idle else Fit.NO


def covers(wanted: Thing, found: Thing) -> bool:
    return thing_fit(wanted, found) == Fit.YES


def same_party(wanted: Thing, found: Thing) -> bool:
    """Whether an owner, a place or a time is the wanted one, or is included in it."""
    if wanted.is_a("name") or found.is_a("name"):
        agree = wanted.modifiers <= found.modifiers or found.modifiers <= wanted.modifiers
        return wanted.head == found.head and agree
    if wanted.head == "weekday" and found.head in ("saturday", "sunday"):
        return False
    if found.stuff and covers(wanted, found.stuff):
        return True
    if wanted.head == "parent" and found.head in ("mother", "father"):
        return wanted.modifiers <= found.modifiers
    if found.is_a("place") and found.head.endswith(f" {wanted.head}") and not details(wanted):
        return True  # "the lot" is the parking lot
    if wanted.head == found.head and not details(found) and not wanted.is_a("period"):
        return all(name.endswith("'s") for name in details(wanted))
    return covers(wanted, found) or (wanted.is_a("period") and wanted.head in found.modifiers)


def among(things: Iterable[Thing], found: Thing) -> bool:
    return any(same_party(thing, found) for thing in things)


def owner_fit(wanted: Description, found: Description) -> Fit:
    if not wanted.owners:
        return Fit.YES
    located = (
        found.tagged("place", "for", "doing") if wanted.act.is_a("hold", "attribute", "any") else []
    )
    if any(among(wanted.owners, place) for place in located):
        at_one_remove = found.tagged("each") and any(
            among(wanted.owners, t) for t in found.tagged("for")
        )
        at_one_remove = at_one_remove and not any(
            among(wanted.owners, t) for t in found.tagged("each")
        )
        return Fit.MAYBE if at_one_remove and wanted.has("plural") else Fit.YES
    inside = [among(wanted.owners, owner) for owner in found.owners]
    if (
        any(inside)
        and wanted.has("plural")
        and len(wanted.owners) == 1
        and found.exemplar in found.owners
        and not found.exemplar.modifiers
    ):
        return Fit.MAYBE
    if inside and all(inside):
        return Fit.YES
    possessed = {f"{owner.head}'s" for owner in wanted.owners}
    if found.owners and all(owner.modifiers & possessed for owner in found.owners):
        # What Nia's bag holds Nia has, but its weight is not hers.
        bodily = wanted.act.is_a("age", "weight", "height")
        return Fit.YES if wanted.act.is_a("hold", "attribute", "any") and not bodily else Fit.NO
    kept_there = (
        wanted.act == HAVE
        and not found.tagged("place")
        and all(
            o.is_a("person") and any(f"{o.head}'s" in place.modifiers for place in wanted.owners)
            for o in found.owners
        )
    )
    if kept_there and found.owners:
        return Fit.YES
    # The "5 more on the counter" may be hers too.
    lying_by = found.has("extra") and found.act == HAVE
    lying_by &= not any(owner.is_a("person") for owner in found.owners)
    lying_by |= _may_stand_within(found.owners, wanted.owners) and found.has("gapped")
    return Fit.MAYBE if any(inside) or not inside or lying_by else Fit.NO


def _may_stand_within(inner: frozenset[Thing], outer: frozenset[Thing]) -> bool:
    """A counter may be in the diner, though a shed is not in the barn."""
    small = not any(owner.is_a("place", "person", "group", "name", "animal") for owner in inner)
    return small and all(owner.is_a("place") and not owner.is_a("container") for owner in outer)


def tag_fit(tag: Tag, found: Description) -> Fit:
    slots_there = [t.slot for t in found.tags if same_party(tag.thing, t.thing)]
    if slots_there and all({tag.slot, slot} in _OPPOSITE_SLOTS for slot in slots_there):
        return Fit.NO
    if slots_there or any(same_party(tag.thing, owner) for owner in found.owners):
        return Fit.YES
    if tag.thing.is_a("verb"):
        if tag.thing.head == found.act.name:
            return Fit.YES
        return (
            Fit.NO
            if any(t.thing.is_a("verb") for t in found.tags if t.slot == tag.slot)
            else Fit.MAYBE
        )
    slots = ("place", "for", "doing") if tag.slot in ("place", "for", "doing") else (tag.slot,)
    rivals = [thing for thing in found.tagged(*slots) if not thing.is_a("verb")]
    if tag.slot == "place" and found.act == HAVE:
        rivals += [owner for owner in found.owners if not owner.is_a("person")]
    if any(
        thing_fit(tag.thing, rival) == Fit.MAYBE
        or (tag.slot != "when" and rival.head != tag.thing.head and may_overlap(rival, tag.thing))
        for rival in rivals
    ):
        return Fit.MAYBE
    return Fit.NO if rivals else Fit.MAYBE


def act_fits(wanted: Description, found: Description) -> bool:
    """Whether the found act is the wanted one, or a particular way of doing it."""
    asked, done = wanted.act, found.act
    if asked.opposes(done):
        return False
    if asked in (ANY, done):
        return True
    if wanted.kind.head == "money":
        if asked.is_a("pay", "cost", "need", "use"):
            return done.is_a("pay", "cost", "need", "use")
        return asked.name in ("earn", "get", "collect", "gain") and done.name in (
            "earn",
            "get",
            "collect",
        )
    if asked.is_a("attribute") and done.is_a("attribute"):
        return {asked.name, done.name} <= _LENGTHS or "size" in (asked.name, done.name)
    if wanted.kind.head == "time":
        general = ("take", "spend", "need", "last", "length", "use")
        lasting = not done.is_a("age", "hold", "save") and not asked.is_a("age", "hold", "save")
        return lasting and (
            asked.name in general
            or (done.name in general and Tag("doing", Thing(asked.name)) in found.tags)
        )
    if asked.name == "get":
        return done.is_a("gain")
    if asked.name in ("collect", "earn", "score"):
        return done.name in ("get", "collect", "earn", "score", "gain") or (
            asked.name,
            done.name,
        ) in (("collect", "pick"), ("collect", "find"))
    if asked.name == "make":
        return done.is_a("create") and not done.is_a("plant")
    if asked.name in ("use", "need", "take", "spend"):
        return done.name in ("use", "need", "cost") or (
            done.name == "take" and (not found.owners or found.has("product"))
        )
    if asked.name == "give":
        return done.name in ("donate", "hand out", "pass out")
    if asked.name == "come" and wanted.has("subject") and found.has("subject"):
        return done.is_a("move") and wanted.tagged("to") == found.tagged("to") != []
    if asked.name in ("travel", "cover", "go", "distance"):
        return done.is_a("move")
    return asked.is_a("move") and done.name in ("travel", "cover", "go")


def tells_same_deed(wanted: Description, found: Description) -> bool:
    """Whether the found act fits, or is another word for the wanted one: "mend" for "repair"."""
    in_role = (
        wanted.has("subject") == found.has("subject") or "passive" in wanted.marks | found.marks
    )
    reworded = in_role and same_deed(wanted.act.name, found.act.name)
    return act_fits(wanted, found) or (reworded and not wanted.act.opposes(found.act))


def mirrored(about: Description) -> Description | None:
    """A transfer as the receiver would tell it."""
    receivers = frozenset(about.tagged("to"))
    if not about.act.is_a("give") or not receivers:
        return None
    tags = {tag for tag in about.tags if tag.slot != "to"} | {Tag("from", o) for o in about.owners}
    act = _BUY if about.act.is_a("sell") else GET
    return replace(about, act=act, owners=receivers, tags=frozenset(tags))


def describes(wanted: Description, found: Description) -> Fit:
    """The weakest fit of kind, owner and circumstances. The act is not compared."""
    fit = min(thing_fit(wanted.kind, found.kind), owner_fit(wanted, found))
    by_slot: dict[str, Fit] = {}
    for tag in wanted.tags:
        if tag.slot not in ORDERING:
            key = "verb" if tag.thing.is_a("verb") else tag.slot
            by_slot[key] = max(by_slot.get(key, Fit.NO), tag_fit(tag, found))
    if found.has("joint") and _names_only_some(wanted, found):
        fit = min(fit, Fit.MAYBE)
    return min([fit, *by_slot.values()])


def _names_only_some(wanted: Description, found: Description) -> bool:
    """What was spent "on a hat and a scarf" is not what was spent on the hat."""
    named = [*wanted.owners, *(tag.thing for tag in wanted.tags)]
    slots = {tag.slot for tag in found.tags if among(named, tag.thing)}
    return any(tag.slot in slots and not among(named, tag.thing) for tag in found.tags)


def is_planned(about: Description) -> bool:
    return about.has("goal", "wish")


def _cross_cut(one: Description, other: Description) -> bool:
    """ "Red caps" may be among "bottle caps": a colour and a sort do not exclude each other."""
    if (
        one.kind.head != other.kind.head
        or one.owners != other.owners
        or not one.act == other.act == HAVE
    ):
        return False
    sorts = [
        any("noun" in meaning_of(name).classes for name in about.kind.modifiers)
        for about in (one, other)
    ]
    return sorts == [True, False] and not other.has("compared")


def _takes_in(one: Description, other: Description) -> bool:
    """What is spent on fruit takes in what is spent on apples, as $50 does "$12 of that"."""
    outer, inner = (about.tagged("place", "for") for about in (one, other))
    wider = any(a.head != b.head and covers(a, b) for a in outer for b in inner)
    wider |= one.has("total") or (other.has("thereof") and not one.has("part"))
    return wider and one.act.is_a("pay") and one.act == other.act


def picked_by(named: list[Thing], found: Description) -> bool:
    """Whether one of some things is the kind, the owner or a circumstance of a fact."""
    things = [found.kind, *found.owners, *(tag.thing for tag in found.tags)]
    things += filter(None, [found.kind.stuff])
    possessors = {name for thing in named for name in thing.modifiers if name.endswith("'s")}
    keepers = {f"{thing.head}'s" for thing in things[1:] if thing.is_a("person", "period")}
    foreign = possessors and keepers and possessors.isdisjoint(keepers)
    return not foreign and any(among(named, thing) for thing in things)


def distinct(one: Description, other: Description) -> bool:
    """Whether two facts are about different things or events, so that both may be added."""
    if max(thing_fit(one.kind, other.kind), thing_fit(other.kind, one.kind)) == Fit.NO:
        return other.has("gapped") or not _cross_cut(one, other)
    if (
        one.owners
        and other.owners
        and not any(
            among(one.owners, o) or among([o], min(one.owners, key=str)) for o in other.owners
        )
    ):
        return True
    if set(one.tagged("before")) & set(other.tagged("after")):
        return True
    mine, theirs = ({tag.thing for tag in about.tags} for about in (one, other))
    if mine - theirs and theirs - mine:
        return other.has("further", "sequel", "extra") or not _takes_in(one, other)
    if other.has("extra", "other") or one.has("extra", "other") or "other" in details(other.kind):
        return True
    if one.act == HAVE or one.act.is_a("attribute"):
        return other.has("gapped") and other.kind != one.kind
    return one.act != other.act or other.has("sequel", "gapped", "compared", "further")


def may_overlap(one: Thing, other: Thing, as_class: bool = True) -> bool:
    """Whether the lexicon leaves open that some of `one` count as `other`."""
    if one.members or other.members:
        return any(
            may_overlap(a, b) for a in one.members or [one] for b in other.members or [other]
        )
    if one.head == other.head or thing_fit(one, other) or thing_fit(other, one):
        return True
    if any(a.stuff and may_overlap(a.stuff, b) for a, b in ((one, other), (other, one))):
        return True
    if one.measured or other.measured:
        return False
    if f"beside {other.head}" in one.classes or (one.head in _YOUNG and other.is_a("animal")):
        return True
    if not as_class and not (one.is_a("person") and other.is_a("person")):
        return one.head[:5] == other.head[:5] or (
            other.head in categories() and one.is_a("unknown", "common_noun")
        )
    if one.is_a("unknown") or other.is_a("unknown"):
        return other.head in categories() or one.head[:5] == other.head[:5]
    if one.is_a("person") and other.is_a("person"):
        if (one.is_a("adult") and other.is_a("child")) or (
            one.is_a("child") and other.is_a("adult")
        ):
            return False
        return other.head in categories() - {
            "boy",
            "girl",
            "man",
            "woman",
        } or not one.classes & other.classes - {"person"}
    for sorts in _SEPARATE_SORTS:
        if other.head in sorts and one.classes & sorts:
            return False
    loosely_classed = one.is_a("common_noun", "thing") or bool(
        one.classes & other.classes & {"animal", "food", "plant"}
    )
    return (other.head in categories() or other.is_a("common_noun")) and loosely_classed


def same_sort(wanted: Thing, found: Thing) -> bool:
    """Whether two kinds overlap once their modifiers are set aside."""
    bare = replace(wanted, modifiers=frozenset())
    return bool(thing_fit(bare, replace(found, modifiers=frozenset())))


def all_named(owners: frozenset[Thing]) -> bool:
    """Whether there are owners, and each goes by a name."""
    return bool(owners) and all(owner.is_a("name") for owner in owners)
