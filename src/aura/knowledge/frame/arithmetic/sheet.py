"""A frame that is built from formulas."""

from fractions import Fraction

from aura.knowledge.frame.arithmetic.terms import Term, operations_pack
from aura.knowledge.frame.gaps import Span
from aura.knowledge.frame.model import (
    ANY,
    Description,
    ProblemFrame,
    Quantity,
    Relation,
    RelationKind,
    Thing,
    measure_of,
)
from aura.knowledge.kernel.units import Unit


class Unread(Exception):
    """The text holds words that the grammar of arithmetic does not read."""


def require(condition: object) -> None:
    if not condition:
        raise Unread


def kind_of(name: str, unit: Unit | None) -> Thing:
    return measure_of(unit.dimension, unit) if unit else Thing(name)


class Sheet:
    """Each method adds a quantity or a relation. None of them calculates."""

    def __init__(self, topic: str, span: Span) -> None:
        self.frame = ProblemFrame(topic=topic, question_span=span)

    def unknown(self, name: str = "number", unit: Unit | None = None) -> Quantity:
        about = Description(kind_of(name, unit), ANY)
        self.frame.quantities.append(Quantity(about, self.frame.question_span, "reference"))
        return self.frame.quantities[-1]

    def stated(self, number: Term) -> Quantity:
        require(number.value is not None and not number.has("doubtful"))
        quantity = self.unknown(unit=number.unit)
        quantity.span, quantity.role, quantity.value = number.span, "fact", number.value
        return quantity

    def constant(self, entry_id: str, value: Fraction | None = None) -> Quantity:
        """A value that the pack gives, or a count of the text's own items."""
        if value is None:
            entry = operations_pack().lookup_id(entry_id)
            assert entry
            value = entry.fraction
        quantity = self.unknown()
        quantity.role, quantity.value, quantity.source = "scalar", value, entry_id
        return quantity

    def relate(self, kind: RelationKind, total: Quantity, *parts: Quantity) -> Quantity:
        self.frame.relations.append(Relation(kind, total.span, {"total": total}, parts=parts))
        return total

    def apply(self, kind: RelationKind, *parts: Quantity) -> Quantity:
        """The result of an operation, in the unit of the first operand that has one."""
        units = [part.about.kind.unit for part in parts if part.about.kind.unit]
        return self.relate(kind, self.unknown(unit=units[0] if units else None), *parts)

    def undo(self, kind: RelationKind, total: Quantity, part: Quantity) -> Quantity:
        """What makes `total` when it is added to `part`, or multiplied by it."""
        rest = self.unknown(unit=total.about.kind.unit)
        self.relate(kind, total, rest, part)
        return rest

    def percentage(self, part: Quantity, whole: Quantity) -> Quantity:
        share, percent = self.unknown(), self.unknown()
        self.relate("product", self.in_unit(part, whole.about.kind.unit), share, whole)
        self.relate("product", share, percent, self.constant("count:percent"))
        return percent

    def in_unit(self, quantity: Quantity, unit: Unit | None) -> Quantity:
        if unit is None or unit == quantity.about.kind.unit:
            return quantity
        return self.relate("sum", self.unknown(unit=unit), quantity)

    def ask(self, found: Quantity, name: str = "number", unit: Unit | None = None) -> ProblemFrame:
        target = self.relate("sum", self.unknown(name, unit or found.about.kind.unit), found)
        target.role, self.frame.target = "target", target
        return self.frame
