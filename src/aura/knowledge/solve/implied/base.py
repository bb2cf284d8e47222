"""What the conventions about rates share."""

from msgspec.structs import replace

from aura.knowledge.frame.model import (
    Description,
    ProblemFrame,
    Quantity,
    Thing,
)


def target_of(frame: ProblemFrame) -> Quantity:
    """The target of a frame that is being solved."""
    assert frame.target
    return frame.target


def numbers_of(frame: ProblemFrame) -> list[Quantity]:
    """The facts that the text gives a number for."""
    stated = (q for q in frame.quantities if q.role == "fact" and q.value is not None)
    return [fact for fact in stated if not fact.about.has("single")]


def counted_kinds(frame: ProblemFrame) -> list[Thing]:
    """The kinds of which the story gives a number that is no rate."""
    return [fact.about.kind for fact in numbers_of(frame) if not fact.about.per]


def ones_in(about: Description) -> list[Thing]:
    """The single things of a fact that may stand for their kinds: "4 stamps on a page"."""
    things = (*about.tagged("place", "to", "for", "doing", "from", "with"), *about.owners)
    ones = [thing for thing in things if "indefinite" in thing.classes]
    return [*filter(None, [about.exemplar]), *ones]


def for_each(about: Description, one: Thing) -> Description:
    """What is said of one thing, as a rate for each of its kind."""
    owners = frozenset(owner for owner in about.owners if owner.head != one.head)
    tags = frozenset(tag for tag in about.tags if tag.thing.head != one.head)
    return replace(about, per=(one, *about.per), owners=owners, tags=tags, exemplar=None)


def differ(things: Thing) -> bool:
    """Whether things are said to be "of different sizes"."""
    return bool(things.stuff and things.stuff.head == "size")


def is_one_of_those(about: Description, one: Thing, counted: list[Description]) -> bool:
    """After "2 jars", what "one jar" has says nothing of the other."""
    singled = any(t.head == one.head and "first" in t.modifiers for t in about.things())
    general = about.has("capacity", "able", "sale") or not about.act.is_a("hold", "length")
    return singled and not general and any(not c.has("single", "scope") for c in counted)
