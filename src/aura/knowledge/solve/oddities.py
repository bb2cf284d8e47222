"""Signs that a derivation rests on words that were misread, whichever rule misread them."""

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.model import Description, Quantity
from aura.knowledge.solve.derivation import Derivation
from aura.knowledge.solve.work import Work


def check_no_oddity(work: Work, used: set[Quantity]) -> None:
    """Refuse a fact that nobody would state so, and an answer of another form than its question."""
    found = Derivation(work, used)
    for fact in found.told:
        if _is_a_stray_one(found, fact) or _is_an_odd_rate(fact.about) or _is_ones_sum(fact.about):
            raise _odd("it is unclear what this counts", fact)
    if _lacks_its_difference(found):
        raise _odd("this asks for a difference, and none was found", work.target)


def _is_a_stray_one(found: Derivation, fact: Quantity) -> bool:
    """The "one" of "one after the other" is no minute."""
    about = fact.about
    bare = fact.value == 1 and about.has("elliptical") and not about.per
    return bare and (
        bool(found.partners(fact)) or (about.kind.measured and not about.has("gapped"))
    )


def _is_an_odd_rate(about: Description) -> bool:
    """No points are lost "for each point", and "every third house" is not every house."""
    return any(
        (thing.head == about.kind.head and not thing.measured and not about.has("notional"))
        or (any(name.startswith("#") for name in thing.modifiers) and not thing.is_a("person"))
        for thing in about.per
    )


def _is_ones_sum(about: Description) -> bool:
    """A sum of ages is of several people."""
    one_owner = len(about.owners) == 1 and not about.has("plural")
    return about.act.is_a("age") and about.has("total") and one_owner


def _lacks_its_difference(found: Derivation) -> bool:
    """ "How much more?" and "how many are left?" are answered by no mere product or quotient."""
    asked = found.work.target.about
    marks = [mark for mark in ("extra", "fewer", "left") if asked.has(mark)]
    if not marks or any(fact.about.has(*marks, "still", "rest") for fact in found.told):
        return False
    equations = [e for e in found.work.equations if found.used.issuperset(e.quantities)]
    return not any(
        e.operator in ("distance", "modulo") or (e.operator == "sum" and len(e.operands) > 1)
        for e in equations
    )


def _odd(problem: str, quantity: Quantity) -> Blocked:
    return Blocked("hazard", "misread", problem, quantity.span)
