"""Whether some things are certainly not those that a derivation counts."""

from msgspec.structs import replace

from aura.knowledge.frame.lexicon import categories, meaning_of
from aura.knowledge.frame.model import UNSTATED, Quantity, Thing
from aura.knowledge.frame.paraphrases import is_listed
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.matching import may_overlap, thing_fit

_ANYBODY = {"person", "worker", "employee", "member", "player"}


def is_other_thing(found: Derivation, kind: Thing) -> bool:
    """Whether nothing that the derivation counts may be of this kind, or be held in it."""
    stated = {q.about.kind.head for q in found.amounts if not q.about.has("capacity")}
    stated |= {part.kind.head for part in found.parts if part.has("quotient")}
    return not any(_may_be(kind, thing, thing.head in stated - _ANYBODY) for thing in found.things)


def _may_be(kind: Thing, thing: Thing, stated: bool) -> bool:
    """A story that counts "books" calls its books so, and crates of limes are not those of figs."""
    if kind == UNSTATED or (kind.is_a("group") and thing.is_a("person")):
        return True
    if kind.head != thing.head and _is_short_for(kind.head, thing.head):
        return True
    if kind.head == thing.head:
        if kind.stuff and thing.stuff:
            return may_overlap(kind.stuff, thing.stuff)
        cross_cut = is_compound(kind) != is_compound(thing)  # red caps may be bottle caps
        return kind.measured or cross_cut or bool(thing_fit(thing, kind) or thing_fit(kind, thing))
    if (thing.head == "money" and kind.is_a("coin")) or (
        kind.head == "money" and thing.is_a("coin")
    ):
        return True
    if (
        kind.head == "volume"
        and not kind.stuff
        and (
            thing.is_a("anything")
            or (thing.head in categories() - {"money", "time"} and not stated)
        )
    ):
        return True  # cups may be dishes
    if kind.head == "volume" and not kind.stuff and thing.measured and thing.stuff:
        return True  # a quart may be of what is told in ounces
    if kind.is_a("person") and not thing_fit(thing, kind) and not thing_fit(kind, thing):
        if not thing.is_a("person"):
            return is_unclassed(thing) and not stated
        if stated and _is_a_calling(kind):
            return False
    if is_unclassed(kind) and (stated or thing.is_a("container")):
        kind = replace(kind, classes=frozenset())
    return may_overlap(kind, thing, as_class=not stated)


def _is_short_for(one: str, other: str) -> bool:
    """Horseshoes may be called "shoes"."""
    short, long = sorted((one, other), key=len)
    first = long.removesuffix(short)
    return bool(short) and first != long and "noun" in meaning_of(first).classes


def _is_a_calling(kind: Thing) -> bool:
    """A waiter is there as a waiter. A boy, a friend or a visitor may be one of the guests."""
    loose = is_listed(kind.head, "anybody") or is_listed(kind.head, "role")
    return not (loose or kind.is_a("child", "kin") or kind.head in categories())


def is_unclassed(kind: Thing) -> bool:
    return kind.is_a("common_noun", "unknown") and not kind.is_a("person")


def stands_apart(found: Derivation, fact: Quantity) -> bool:
    """Whether a sentence tells only of an age, or of things that the text never names again."""
    about, frame = fact.about, found.work.frame
    alone = sum(q.sentence == fact.sentence for q in frame.quantities) == 1
    once = sum(noun == about.kind.head for noun, _ in frame.nouns) <= 1
    unrelated = once and is_other_thing(found, about.kind) and about.kind.head != "time"
    return alone and not about.per and (unrelated or about.act.is_a("age"))


def is_compound(kind: Thing) -> bool:
    return any("adjective" not in meaning_of(name).classes for name in kind.modifiers)
