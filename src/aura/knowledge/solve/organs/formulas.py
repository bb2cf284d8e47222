"""The organ of formulas, for a text that is about numbers alone."""

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.model import ProblemFrame, Relation
from aura.knowledge.solve.exact import Solved, solve_equations
from aura.knowledge.solve.work import Equation, Operator, Work, underdetermined

_OPERATORS: dict[str, Operator] = {
    "product": "product",
    "distance": "distance",
    "modulo": "modulo",
    "root": "root",
    "common divisor": "gcd",
    "common multiple": "lcm",
}


def solve_formulas(frame: ProblemFrame) -> Solved:
    """The values of a frame whose relations are all formulas. Its target is among them."""
    work = Work(frame, [], {}, None)
    for relation in frame.relations:
        if relation.kind != "order":
            _write(work, relation)
    solved = solve_equations(work.equations)
    values = {q: q.value for q in frame.quantities if q.value is not None} | solved.values
    if work.target not in values:
        raise underdetermined("unknown_amount", "the text does not settle this", work.target)
    for equation in work.equations:
        # An unknown that stayed open would hide a division by zero, or a condition that fails.
        if not all(quantity in values for quantity in equation.quantities):
            raise underdetermined("unknown_amount", "the text does not settle this", work.target)
    if work.target.value is not None or _is_a_given(work):
        raise underdetermined("no_number", "this would only repeat a number", work.target)
    out_of_order = any(
        relation.kind == "order" and values[relation.roles["total"]] < values[relation.parts[0]]
        for relation in frame.relations
    )
    if out_of_order:
        raise Blocked("impossible", "negative", "this would be below zero", work.target.span)
    return solved


def _is_a_given(work: Work) -> bool:
    """Whether the target is only said to equal a number, like the "it" after "I get 20"."""
    equal = [set(e.quantities) for e in work.equations if e.operator == "sum" and len(e.signs) == 1]
    same = {work.target}
    for _ in equal:
        same = same.union(*(pair for pair in equal if pair & same))
    numbers = [quantity for quantity in work.frame.quantities if quantity.value is not None]
    return len(numbers) > 1 and not same.isdisjoint(numbers)


def _write(work: Work, relation: Relation) -> None:
    organ, total, parts = work.frame.topic, relation.roles["total"], relation.parts
    if relation.kind == "sum":
        return work.equate(organ, total, [(1, part) for part in parts])
    operator = _OPERATORS[relation.kind]
    # Known factors go first, so that each step has at most one unknown.
    first, *others = sorted(parts, key=lambda q: q.value is None) if len(parts) > 2 else parts
    while len(others) > 1:
        first = work.apply(organ, operator, total.about, first, others.pop(0))
    work.equations.append(Equation(organ, total, operator, (first, *others)))
    return None
