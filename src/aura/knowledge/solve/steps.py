"""Writes the solver's moves as steps that a person can read and the checker can replay."""

from collections.abc import Callable
from fractions import Fraction

from aura.knowledge.frame.gaps import Span
from aura.knowledge.frame.model import Quantity
from aura.knowledge.solve.exact import Move, Solved
from aura.knowledge.solve.result import Operand, Step
from aura.knowledge.solve.work import Equation

Quote = Callable[[Span], str]
_PROVENANCE = {
    "unit": "kernel_unit",
    "cue": "kernel_math",
    "table": "kernel_calendar",
    "count": "kernel_math",
    **dict.fromkeys(("legs", "wheel", "wheels"), "kernel_world_fact"),
}


def write_steps(solved: Solved, target: Quantity, quote: Quote) -> tuple[Step, ...]:
    """The steps that lead to the target. One that only renames a value is left out."""
    writer = _Writer(solved, quote)
    for move in solved.leading_to(target):
        writer.write(move)
    last = writer.operand(target)
    if not writer.steps or last.source != f"step {len(writer.steps)}":
        expression = f"{last.value} = {last.value}"
        writer.steps.append(Step("answer", str(target.about), expression, last.value, (last,)))
    return tuple(writer.steps)


class _Writer:
    def __init__(self, solved: Solved, quote: Quote) -> None:
        self.values = solved.values
        self.quote = quote
        self.steps: list[Step] = []
        self.known: dict[Quantity, Operand] = {}

    def operand(self, quantity: Quantity) -> Operand:
        if quantity.value is None:
            return self.known[quantity]
        if quantity.source:
            provenance = _PROVENANCE.get(
                quantity.source.partition(":")[0].rpartition("_")[2], "reviewed_pack"
            )
            return Operand(str(quantity.value), provenance, quantity.source)
        return Operand(
            str(quantity.value), "problem_text", self.quote(quantity.span), quantity.span
        )

    def write(self, move: Move) -> None:
        (found,), equation = move.found, move.equations[0]
        value = self.values[found]
        everything = dict.fromkeys(q for each in move.equations for q in each.quantities)
        given = [q for q in everything if q.value is not None or q in self.known]
        if len(everything) == 2 and len(given) == 1 and self.values[given[0]] == value:
            self.known[found] = self.operand(given[0])
            return
        if len(move.equations) == 1 and equation.quantities.count(found) == 1:
            expression = f"{self._rearranged(equation, found)} = {value}"
        else:
            others = [q for q in everything if q is not found and q not in given]
            names = {found: "x"} | {q: f"y{at}" for at, q in enumerate(others, start=1)}
            names |= {q: str(self.values[q]) for q in given}
            expression = "; ".join(f"{names[e.result]} = {_side(e, names)}" for e in move.equations)
        organ = equation.organ if len(move.equations) == 1 else "simultaneous equations"
        operands = tuple(map(self.operand, given))
        self.steps.append(Step(organ, str(found.about), expression, str(value), operands))
        self.known[found] = Operand(str(value), "derived", f"step {len(self.steps)}")

    def _rearranged(self, equation: Equation, found: Quantity) -> str:
        names = {q: str(self.values.get(q, Fraction())) for q in equation.quantities}
        if found is equation.result:
            return _side(equation, names)
        if equation.operator == "product":
            (other,) = (q for q in equation.operands if q is not found)
            return f"{names[equation.result]} ÷ {names[other]}"
        sign = equation.signs[equation.operands.index(found)]
        terms = [
            (-sign * s, names[q])
            for s, q in zip(equation.signs, equation.operands, strict=True)
            if q is not found
        ]
        return _signed([(sign, names[equation.result]), *terms])


def _side(equation: Equation, names: dict[Quantity, str]) -> str:
    operands = [names[operand] for operand in equation.operands]
    match equation.operator:
        case "sum":
            return _signed(list(zip(equation.signs, operands, strict=True)))
        case "product":
            return " × ".join(operands)
        case "modulo":
            return " mod ".join(operands)
        case "distance":
            return "abs " + " - ".join(operands)
        case "gcd" | "lcm":
            return f" {equation.operator} ".join(operands)
        case "floor" | "ceiling" | "root":
            return f"{equation.operator} {operands[0]}"


def _signed(terms: list[tuple[int, str]]) -> str:
    """A sum, opening with a term that is added."""
    first = next((at for at, (sign, _) in enumerate(terms) if sign > 0), None)
    if first is None:
        return " - ".join([f"{terms[0][1]} - {terms[0][1]}", *(name for _, name in terms)])
    rest = (
        f" {'+' if sign > 0 else '-'} {name}"
        for at, (sign, name) in enumerate(terms)
        if at != first
    )
    return terms[first][1] + "".join(rest)
