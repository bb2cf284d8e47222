"""The organ of rectangles: an area or a perimeter from two sides, or a side from either."""

from dataclasses import replace

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.model import Description, Quantity, attribute, measure_of
from aura.knowledge.kernel.units import lookup_units
from aura.knowledge.solve.work import Equation, NothingStated, Work

_SIDES = ("length", "width", "height")
_CURVED_OR_SLANTED = frozenset({"round", "circular", "triangular"})


def is_about_rectangle(work: Work) -> bool:
    """Whether the story, or its question, speaks of an area or a perimeter."""
    return any(q.about.act.is_a("area", "perimeter") for q in (*work.facts, work.target))


def rectangle(work: Work) -> Quantity:
    """The wanted measure of a shape of which the story gives two others."""
    facts = [fact for fact in work.facts if not fact.about.has("single", "vague")]
    _check_shape(work, facts)
    given = [fact for fact in facts if fact.about.act.is_a(*_SIDES, "perimeter")]
    if not given or (unit := given[0].about.kind.unit) is None or unit.dimension != "length":
        raise NothingStated(work.target.about)
    squared = lookup_units(f"square {unit.name}")
    is_area = work.target.about.act.is_a("area")
    kind = measure_of("area", squared[0]) if is_area and squared else measure_of("length", unit)
    wanted = work.derived(replace(work.target.about, kind=kind), work.target)
    if {fact.about.act.name for fact in facts} == {"length", "height"}:
        raise NothingStated(work.target.about)  # the area of a room is not that of its wall
    measures = {q.about.act.name: q for q in (*facts, wanted)}
    sides = [work.in_unit(measures[name], unit) for name in _SIDES if name in measures]
    if len(sides) == 1 and any(
        "square" in thing.modifiers | {thing.head} for thing, _ in work.frame.objects
    ):
        sides *= 2
    elif len(sides) == 1 and len(measures) == 3:
        sides.append(work.derived(Description(given[0].about.kind, attribute("width")), *given))
    if len(sides) != 2 or len(measures) != len(facts) + 1 or not squared:
        raise NothingStated(work.target.about)
    if area := measures.get("area"):
        work.equations.append(
            Equation("rectangle", work.in_unit(area, squared[0]), "product", tuple(sides))
        )
    if perimeter := measures.get("perimeter"):
        work.equate("rectangle", perimeter, [(1, side) for side in (*sides, *sides)])
    return wanted


def _check_shape(work: Work, facts: list[Quantity]) -> None:
    for thing, span in work.frame.objects:
        if thing.is_a("figure") or thing.modifiers & _CURVED_OR_SLANTED:
            raise Blocked("missing_relation", "shape", "no relation is known for this shape", span)
    bearers = {owner for q in (*facts, work.target) for owner in q.about.owners}
    if len({name for bearer in bearers for name in [(bearer.stuff or bearer).head]}) > 1 or any(
        one.modifiers - other.modifiers and other.modifiers - one.modifiers
        for one in bearers
        for other in bearers
    ):
        raise Blocked("underdetermined", "shape", "these may be different shapes", facts[-1].span)
    if any(
        not q.about.act.is_a("attribute") or q.about.per or q.about.has("compared") for q in facts
    ):
        raise NothingStated(work.target.about)
