"""Questions that ask for a rate, or for what a rate makes, in other words."""

from msgspec.structs import replace

from aura.knowledge.frame.model import (
    PERSON,
    ProblemFrame,
    Thing,
)
from aura.knowledge.frame.paraphrases import is_listed
from aura.knowledge.solve.implied.base import (
    counted_kinds,
    for_each,
    numbers_of,
    ones_in,
    target_of,
)
from aura.knowledge.solve.matching import covers


def ask_for_the_same_people(frame: ProblemFrame) -> None:
    """The "customers" of a question are the men and women whom the story seats at each table."""
    target, told = target_of(frame), [fact.about for fact in numbers_of(frame)]
    people = [about for about in told if about.kind.is_a("person")]
    seated = bool(people) and all(p.per and is_listed(p.kind.head, "anybody") for p in people)
    untold = not any(target.about.kind in about.things() for about in told)
    if seated and untold and is_listed(target.about.kind.head, "role"):
        target.about = replace(
            target.about, kind=replace(PERSON, modifiers=target.about.kind.modifiers)
        )


def offer_is_in_scope(frame: ProblemFrame) -> None:
    """The $12 of "how many can she get for $12?" is the amount that the question supposes."""
    for relation in frame.relations:
        if relation.kind == "pairing" and relation.roles["first"] is frame.target:
            offer = relation.roles["second"]
            act = relation.roles["first"].about.act
            offer.about = replace(offer.about, act=act, tags=frozenset()).marked("scope")
            return frame.relations.remove(relation)
    return None


def ask_for_speed(frame: ProblemFrame) -> None:
    """A speed is in the story's own units. One from minutes may be wanted by the hour."""
    target, counts = target_of(frame), counted_kinds(frame)
    ways, times = ([kind for kind in counts if kind.head == head] for head in ("length", "time"))
    in_units = len(ways) == len(times) == 1 and str(times[0]) in ("hour", "second")
    if target.about.act.is_a("speed") and not target.about.per and in_units:
        target.about = replace(target.about, kind=ways[0], per=(times[0],))


def ask_in_dozens(frame: ProblemFrame) -> None:
    """ "How many dozen eggs" asks how many dozens the eggs make."""
    target = target_of(frame)
    kind = target.about.kind
    if "dozen" in kind.modifiers:
        things = replace(kind, modifiers=kind.modifiers - {"dozen"})
        target.about = replace(target.about, kind=Thing("dozen", stuff=things))


def ask_for_each(frame: ProblemFrame) -> None:
    """ "What does a pen cost?" asks for a rate, in a story that counts several pens."""
    target = target_of(frame)
    about = target.about
    if about.has("negated", "bare") or any(thing.head != "time" for thing in about.per):
        return
    several = [q.about.kind for q in numbers_of(frame) if q.value != 1]
    for one in ones_in(about):
        counted = any(covers(one, kind) for kind in several) and one.head != about.kind.head
        particular = about.act.is_a("attribute") and "indefinite" not in one.classes
        if counted and (not particular or (about.act.is_a("cost", "weight") and not about.per)):
            target.about = for_each(about, one).marked("implied")
            return
