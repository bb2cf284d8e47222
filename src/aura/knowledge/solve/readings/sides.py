"""A comparison with an amount that the story only implies: the unbroken ones, the second pile."""

from contextlib import suppress
from dataclasses import replace

from aura.knowledge.frame.model import Quantity
from aura.knowledge.solve.measures import measure
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.readings.leftout import last_part
from aura.knowledge.solve.readings.shortfalls import complement
from aura.knowledge.solve.work import NothingStated, Work


def with_a_side_implied(work: Work) -> None:
    """One side is stated, and the other is what it leaves of a whole."""
    relations = [relation for relation in work.frame.relations if relation.kind != "pairing"]
    if len(relations) != 1 or relations[0].roles.get("offset") is not work.target:
        raise NothingStated(work.target.about)
    (relation,) = relations
    frame, target = work.frame, work.target
    sides = relation.roles["compared"], relation.roles["standard"]
    try:
        work.frame = replace(frame, relations=[r for r in frame.relations if r is not relation])
        work.forget_trials()
        stated = [_stated(work, side) for side in sides]
        if stated.count(None) != 1:
            raise NothingStated(target.about)
        compared = stated[0] or _implied(work, sides[0])
        standard = stated[1] or _implied(work, sides[1])
    finally:
        work.frame, work.target = frame, target
        work.forget_trials()
    work.adopt_unit(compared, standard)
    work.equate("comparison", target, [(relation.sign, compared), (-relation.sign, standard)])


def _stated(work: Work, side: Quantity) -> Quantity | None:
    with suppress(NothingStated):
        write_relations(work)
        return measure(work, side.about)
    return None


def _implied(work: Work, side: Quantity) -> Quantity:
    work.target = side
    with suppress(NothingStated):
        complement(work)
        return side
    last_part(work)
    return side
