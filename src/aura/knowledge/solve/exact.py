"""The one solver: exact propagation, then elimination when several unknowns hang together."""

import math
from dataclasses import dataclass
from fractions import Fraction

from aura.knowledge.frame.gaps import Blocked, hazard
from aura.knowledge.frame.model import Quantity
from aura.knowledge.kernel.limits import NUMBER_DIGITS
from aura.knowledge.solve.work import Equation

Values = dict[Quantity, Fraction]
_TOO_LARGE = 10**NUMBER_DIGITS.most


@dataclass(frozen=True, slots=True)
class Move:
    """The equations that, solved together, gave these unknowns."""

    equations: tuple[Equation, ...]
    found: tuple[Quantity, ...]


@dataclass(slots=True)
class Solved:
    values: Values
    moves: list[Move]

    def leading_to(self, target: Quantity) -> list[Move]:
        """Only the moves that the target rests on, in order."""
        needed, kept = {target}, []
        for move in reversed(self.moves):
            if needed.intersection(move.found):
                kept.append(move)
                needed.update(q for equation in move.equations for q in equation.quantities)
        return kept[::-1]


def solve_equations(equations: list[Equation]) -> Solved:
    """Every value that the equations determine. Equations that disagree are a refusal."""
    values = {
        q: q.value for equation in equations for q in equation.quantities if q.value is not None
    }
    solved, waiting = Solved(values, []), list(equations)
    while _propagate(waiting, solved) or _eliminate(waiting, solved):
        pass
    return solved


def evaluate(equation: Equation, operands: list[Fraction]) -> Fraction | None:
    """The right-hand side of an equation."""
    first = operands[0]
    match equation.operator:
        case "sum":
            return sum((s * v for s, v in zip(equation.signs, operands, strict=True)), Fraction())
        case "product":
            return first * operands[1]
        case "floor":
            return Fraction(math.floor(first))
        case "ceiling":
            return Fraction(math.ceil(first))
        case "modulo":
            return first % operands[1] if operands[1] else None
        case "distance":
            return abs(first - operands[1])
        case "root":
            root = Fraction(math.isqrt(abs(first.numerator)), math.isqrt(first.denominator))
            return root if root * root == first else None
        case "gcd" | "lcm":
            if any(operand.denominator > 1 or operand <= 0 for operand in operands):
                return None
            common = math.gcd if equation.operator == "gcd" else math.lcm
            return Fraction(common(*(operand.numerator for operand in operands)))


def _linear_form(equation: Equation, values: Values) -> dict[Quantity | None, Fraction] | None:
    """An equation as coefficients that sum to zero, with None for the constant; or None."""
    terms: list[tuple[Fraction, Quantity | None]] = [(Fraction(-1), equation.result)]
    operands = equation.operands
    if all(operand in values for operand in operands):
        value = evaluate(equation, [values[operand] for operand in operands])
        if value is None:
            return None
        terms.append((value, None))
    elif equation.operator == "sum":
        terms += [(Fraction(sign), q) for sign, q in zip(equation.signs, operands, strict=True)]
    elif equation.operator == "product" and (known := [q for q in operands if q in values]):
        terms.append((values[known[0]], operands[operands[0] is known[0]]))
    else:
        return None
    form: dict[Quantity | None, Fraction] = {}
    for coefficient, quantity in terms:
        if quantity in values:
            coefficient, quantity = coefficient * values[quantity], None
        form[quantity] = form.get(quantity, 0) + coefficient
    return {key: coefficient for key, coefficient in form.items() if coefficient}


def _record(solved: Solved, quantity: Quantity, value: Fraction) -> None:
    if max(abs(value.numerator), value.denominator) >= _TOO_LARGE:
        raise hazard("operation_overflow", "a value grows too large", quantity.span)
    solved.values[quantity] = value


def _contradiction(equation: Equation) -> Blocked:
    return Blocked("impossible", "contradiction", "the facts disagree", equation.result.span)


def _propagate(waiting: list[Equation], solved: Solved) -> bool:
    before = len(waiting)
    for equation in list(waiting):
        if sum(q not in solved.values for q in equation.quantities) > 1:
            continue
        form = _linear_form(equation, solved.values)
        if form is None:
            continue
        unknowns = [key for key in form if key is not None]
        if unknowns:
            _record(solved, unknowns[0], -form.get(None, Fraction()) / form[unknowns[0]])
            solved.moves.append(Move((equation,), (unknowns[0],)))
        elif form:
            raise _contradiction(equation)
        waiting.remove(equation)
    return len(waiting) < before


def _eliminate(waiting: list[Equation], solved: Solved) -> bool:
    """Gauss-Jordan elimination, until one unknown stands alone. Each row recalls its equations."""
    rows: dict[Quantity, tuple[dict[Quantity | None, Fraction], list[Equation]]] = {}
    for equation in waiting:
        form, used = _linear_form(equation, solved.values), [equation]
        if form is None:
            continue
        for pivot, (row, sources) in rows.items():
            if pivot in form:
                form, used = _less(form, row, form[pivot]), [*sources, *used]
        new = next((key for key in form if key is not None), None)
        if new is None:
            if form:
                raise _contradiction(equation)
            continue
        form = {key: coefficient / form[new] for key, coefficient in form.items()}
        for pivot, (row, sources) in rows.items():
            if new in row:
                rows[pivot] = (_less(row, form, row[new]), [*sources, *used])
        rows[new] = (form, used)
        for pivot, (row, sources) in rows.items():
            rows[pivot] = (row, list(dict.fromkeys(sources)))
            if row.keys() <= {pivot, None}:
                _record(solved, pivot, -row.get(None, Fraction()))
                solved.moves.append(Move(tuple(rows[pivot][1]), (pivot,)))
                return True
    return False


def _less(
    form: dict[Quantity | None, Fraction], row: dict[Quantity | None, Fraction], times: Fraction
) -> dict[Quantity | None, Fraction]:
    merged = {key: form.get(key, 0) - times * row.get(key, 0) for key in form | row}
    return {key: coefficient for key, coefficient in merged.items() if coefficient}
