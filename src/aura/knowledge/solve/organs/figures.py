"""The organ of figures: the measures of one shape follow from one another, in any direction."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.model import Description, Quantity, Thing, attribute, measure_of
from aura.knowledge.frame.paraphrases import is_listed
from aura.knowledge.kernel.units import Unit, lookup_units
from aura.knowledge.solve.matching import details
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.work import Equation, NothingStated, Work, underdetermined

_EXTENTS = ("length", "width", "height", "depth", "base", "side")
_DERIVED = ("area", "perimeter", "volume", "radius", "diameter", "circumference")
_POWERS = {"area": "square", "volume": "cubic"}
_SHAPES = {"rectangular": "rectangle", "triangular": "triangle", "circular": "circle"}
_SHAPES |= {"round": "circle", "cubical": "cube"}
_SHAPES |= {name: name for name in ("square", *_SHAPES.values(), "parallelogram")}


def is_about_figure(work: Work) -> bool:
    """Whether the question asks for a measure, in a story that has one which others determine."""
    measures = (*_EXTENTS, *_DERIVED)
    asked = work.target.about
    derived = any(q.about.act.is_a(*_DERIVED) for q in (*work.facts, work.target))
    return derived and asked.act.is_a(*measures) and not asked.per and not asked.has("extra")


def figure(work: Work) -> None:
    """Write the formulas of the story's one shape over its stated and its wanted measures."""
    told = [q for q in work.frame.quantities if q.about.act.is_a(*_EXTENTS, *_DERIVED)]
    bearer, shape = _one_bearer(work, told), _shape(work, told)
    for quantity in told:
        quantity.about = replace(quantity.about, owners=frozenset({bearer}), exemplar=None)
    write_relations(work)
    stated = [fact for fact in work.facts if fact in told]
    measures = _Measures(work, stated)
    wanted = work.target.about.act.name
    if len(measures.known) < len(stated) or any(q.about.per or q.about.has("left") for q in told):
        raise NothingStated(work.target.about)
    if wanted in measures.known and measures.known[wanted].value is not None:
        raise NothingStated(work.target.about)
    measures.relate(shape, {*measures.known, wanted})
    work.answer(measures.get(wanted))


def _one_bearer(work: Work, told: list[Quantity]) -> Thing:
    """The thing that every measure is of. "A sheet of paper" is "the paper"."""
    bearers = [owner for quantity in told for owner in quantity.about.owners]
    names = [{bearer.head, (bearer.stuff or bearer).head} for bearer in bearers]
    contrasted = any(
        one.modifiers - other.modifiers and other.modifiers - one.modifiers
        for one in bearers
        for other in bearers
    )
    several = any(q.about.has("plural") and q.about.has("total") for q in told)
    if not bearers or not set.intersection(*names) or contrasted or several:
        raise underdetermined("shape", "these may be different shapes", told[-1])
    if any(bearer.is_a("person", "animal") for bearer in bearers):
        raise NothingStated(work.target.about)
    return bearers[0]


def _shape(work: Work, told: list[Quantity]) -> str:
    """The shape by which the story names the measured thing, or "" if it names none."""
    words = {w for q in told for o in q.about.owners for w in (o.head, *details(o))}
    elsewhere = {noun for noun, _ in work.frame.nouns} & _SHAPES.keys() - words
    shapes = {_SHAPES[word] for word in words & _SHAPES.keys()}
    others = [
        m for m in work.frame.objects if m.thing.is_a("figure") and m.thing.head not in _SHAPES
    ]
    if others or len(shapes) > 1 or (elsewhere and not shapes):
        span = others[0].span if others else work.target.span
        raise Blocked("missing_relation", "shape", "no relation is known for this shape", span)
    shape = next(iter(shapes), "")
    return "equilateral" if shape == "triangle" and "equilateral" in words else shape


class _Measures:
    """Each measure by name, in one unit of length or in its square or cube."""

    def __init__(self, work: Work, stated: list[Quantity]) -> None:
        units = [unit for fact in stated if (unit := fact.about.kind.unit)]
        names = [unit.name.removeprefix("square ").removeprefix("cubic ") for unit in units]
        lengths = [u for name in names for u in lookup_units(name) if u.dimension == "length"]
        if not lengths:
            raise NothingStated(work.target.about)
        self.work, self.unit = work, lengths[0]
        self.known = {fact.about.act.name: fact for fact in stated}

    def _unit_of(self, name: str) -> Unit:
        if name not in _POWERS:
            return self.unit
        if found := lookup_units(f"{_POWERS[name]} {self.unit.name}"):
            return found[0]
        raise NothingStated(self.work.target.about)

    def _about(self, name: str) -> Description:
        unit = self._unit_of(name)
        return Description(measure_of(unit.dimension, unit), attribute(name))

    def get(self, name: str) -> Quantity:
        if name not in self.known:
            self.known[name] = self.work.derived(self._about(name), self.work.target)
        if not self.known[name].about.kind.measured:
            raise NothingStated(self.work.target.about)
        self.known[name] = self.work.in_unit(self.known[name], self._unit_of(name))
        return self.known[name]

    def relate(self, shape: str, names: set[str]) -> None:
        """A measure that the shape's formulas lack is left unused, and so is a refusal."""
        extents = [name for name in _EXTENTS if name in names]
        if names == {"radius", "diameter"}:
            self._sum(self.get("diameter"), *[self.get("radius")] * 2)
        elif shape == "equilateral" and names == {"side", "perimeter"}:
            self._sum(self.get("perimeter"), *[self.get("side")] * 3)
        elif shape in ("triangle", "equilateral", "parallelogram"):
            if names == {"base", "height", "area"}:
                self._slanted(halved=shape != "parallelogram")
        elif shape == "cube" and len(extents) == 1 and "volume" in names:
            self._box(extents * 3)
        elif shape == "square" and len(extents) <= 1 and "depth" not in names:
            self._square(self.get((extents or ["side"])[0]), names)
        elif shape in ("", "rectangle") and not names & {"side", "base", "radius", "diameter"}:
            self._rectangular(shape, extents, names)

    def _sum(self, total: Quantity, *parts: Quantity) -> None:
        self.work.equate("figure", total, [(1, part) for part in parts])

    def _product(self, total: Quantity, one: Quantity, other: Quantity) -> None:
        self.work.equations.append(Equation("figure", total, "product", (one, other)))

    def _slanted(self, halved: bool) -> None:
        area = self.get("area")
        whole = self.work.sum("figure", area.about, [(1, area)] * (1 + halved))
        self._product(whole, self.get("base"), self.get("height"))

    def _box(self, extents: list[str]) -> None:
        first, second, last = sorted(map(self.get, extents), key=lambda side: side.value is None)
        face = self.work.apply("figure", "product", self._about("area"), first, second)
        self._product(self.get("volume"), face, last)

    def _square(self, side: Quantity, names: set[str]) -> None:
        if "area" in names and self.known.get("area"):
            self.work.equations.append(Equation("figure", side, "root", (self.get("area"),)))
        self._plane([side, side], names)

    def _rectangular(self, shape: str, extents: list[str], names: set[str]) -> None:
        if "volume" in names:
            if len(extents) == 3:
                self._box(extents)
            return
        # The area of something long and high, or of what is deep, may be that of its floor.
        solid = "depth" in names or ("height" in names and not self._is_upright(shape))
        if not solid and len(extents) == 2:
            self._plane([self.get(name) for name in extents], names)
        elif not solid and len(extents) == 1 and {"area", "perimeter"} <= names:
            self._plane([self.get(extents[0]), self.get("other side")], names)

    def _is_upright(self, shape: str) -> bool:
        things = [mention.thing for mention in self.work.frame.objects]
        return (
            bool(shape) or "area" in self.known or any(is_listed(t.head, "upright") for t in things)
        )

    def _plane(self, sides: list[Quantity], names: set[str]) -> None:
        if "area" in names:
            self._product(self.get("area"), *sides)
        if "perimeter" in names:
            self._sum(self.get("perimeter"), *sides, *sides)
