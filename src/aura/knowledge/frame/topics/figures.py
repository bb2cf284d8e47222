"""The formulas that tie the measures of a figure together."""

from typing import NamedTuple

from aura.knowledge.frame.model import Quantity
from aura.knowledge.frame.topics.sheet import Sheet, require
from aura.knowledge.frame.topics.terms import Term
from aura.knowledge.kernel.units import Unit, lookup_units

POWERS = {"area": "square", "volume": "cubic"}
EXTENTS = ("length", "width", "height", "depth")


class Link(NamedTuple):
    """ "The length is 3 cm more than twice the width"."""

    compared: str
    offset: Term | None
    adds: bool
    factor: Term | None
    standard: str


class Figure:
    """The measures of a figure, all in one unit of length or its square or cube."""

    def __init__(self, sheet: Sheet, unit: Unit | None, pi: Term | None) -> None:
        self.sheet, self.unit, self.pi = sheet, unit, pi
        self.measures: dict[str, Quantity] = {}
        self.linked = False

    def _unit_of(self, name: str) -> Unit | None:
        if name not in POWERS or self.unit is None:
            return self.unit
        found = lookup_units(f"{POWERS[name]} {self.unit.name}")
        require(found)
        return found[0]

    def give(self, name: str, amount: Quantity) -> None:
        self.measures[name] = self.sheet.in_unit(amount, self._unit_of(name))

    def link(self, link: Link) -> None:
        sheet, side, self.linked = self.sheet, self.measure(link.standard), True
        if link.factor:
            side = sheet.apply("product", side, sheet.stated(link.factor))
        if link.offset:
            require(bool(link.offset.unit) == bool(self.unit))
            offset = sheet.stated(link.offset)
            side = (
                sheet.apply("sum", side, offset) if link.adds else sheet.undo("sum", side, offset)
            )
        sheet.relate("sum", self.measure(link.compared), side)

    def measure(self, name: str) -> Quantity:
        if name not in self.measures:
            self.measures[name] = self.sheet.unknown(unit=self._unit_of(name))
        return self.measures[name]

    def relate(self, shape: Term | None, wanted: str) -> None:
        """Write the formulas of the shape. A measure that they do not use is not read."""
        names = {*self.measures, wanted}
        extents = [name for name in (*EXTENTS, "base", "side") if name in names]
        kind = (shape.means("shape") or "polygon") if shape else ""
        if kind == "circle" or (not kind and names & {"radius", "diameter"}):
            return self._circle(names)
        require(not names & {"radius", "diameter", "circumference"} and not self.pi)
        if kind in ("square", "cube") or (shape and shape.has("regular") and "area" not in names):
            return self._regular(shape, kind, names, extents)
        if kind in ("triangle", "parallelogram"):
            require(names == {"base", "height", "area"})
            area = self.measure("area")
            twice = self.sheet.apply("sum", area, area) if kind == "triangle" else area
            self.sheet.relate("product", twice, self.measure("base"), self.measure("height"))
            return None
        require(kind != "polygon" and "side" not in names)
        sides = [self.measure(name) for name in extents]
        if "volume" in names:
            require(len(sides) == len(names) - 1 == 3)
            self.sheet.relate("product", self.measure("volume"), *sides)
            return None
        require(
            len(names) in ((3, 4) if self.linked else (3,))
            and len(sides) < 3
            and sides
            and "depth" not in names
        )
        sides += [self.sheet.unknown(unit=self.unit)] * (len(sides) == 1)
        self._plane(names, sides, [*sides, *sides])

    def _plane(self, names: set[str], factors: list[Quantity], sides: list[Quantity]) -> None:
        if "area" in names:
            self.sheet.relate("product", self.measure("area"), *factors)
        if "perimeter" in names:
            self.sheet.relate("sum", self.measure("perimeter"), *sides)

    def _regular(self, shape: Term | None, kind: str, names: set[str], extents: list[str]) -> None:
        require(len(names) == 2 and len(extents) <= 1)
        require(kind in ("square", "cube") or extents == ["side"])
        side = self.measure(extents[0] if extents else "side")
        if kind == "cube":
            require(extents and "volume" in names)
            self.sheet.relate("product", self.measure("volume"), side, side, side)
            return
        require(not names & {"volume", "depth"})
        polygon = shape.sense("polygon") if shape else None
        count = int(polygon.fraction) if polygon else 4 if kind == "square" else 3
        if "area" in self.measures:
            self.sheet.relate("root", side, self.measure("area"))
        self._plane(names, [side, side], [side] * count)

    def _circle(self, names: set[str]) -> None:
        require(len(names) == 2 and names <= {"radius", "diameter", "circumference", "area"})
        sheet, radius, diameter = self.sheet, self.measure("radius"), self.measure("diameter")
        sheet.relate("product", diameter, radius, sheet.constant("count:two"))
        if names & {"circumference", "area"}:
            require(self.pi)
            assert self.pi
            pi = sheet.stated(self.pi)
            sheet.relate("product", self.measure("circumference"), diameter, pi)
            sheet.relate("product", self.measure("area"), radius, radius, pi)
