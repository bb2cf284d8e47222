"""The organ of figures: the measures of one shape follow from one another, in any direction."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.model import UNSTATED, Description, Quantity, Thing, attribute, measure_of
from aura.knowledge.frame.paraphrases import is_listed
from aura.knowledge.kernel.units import Unit, lookup_units
from aura.knowledge.solve.context import check_question_is_told, not_in_story
from aura.knowledge.solve.matching import details
from aura.knowledge.solve.measures import measure
from aura.knowledge.solve.organs.relations import write_relations
from aura.knowledge.solve.work import Equation, NothingStated, Work, underdetermined

_EXTENTS = ("length", "width", "height", "depth", "base", "side")
_ROUND = ("radius", "diameter", "circumference")
_DERIVED = ("area", "perimeter", "volume", *_ROUND)
_POWERS = {"area": "square", "volume": "cubic"}
_CORNERS = {"equilateral": 3, "rhombus": 4, "pentagon": 5, "hexagon": 6, "octagon": 8}
_SHAPES = {"rectangular": "rectangle", "triangular": "triangle", "circular": "circle"}
_SHAPES |= {"round": "circle", "cubical": "cube"}
_SHAPES |= {name: name for name in ("square", "parallelogram", *_SHAPES.values(), *_CORNERS)}
_ANONYMOUS = ("period", "piece")


def is_about_figure(work: Work) -> bool:
    """Whether the story relates or asks for a measure that others determine."""
    asked = work.target.about
    if _has_rate_by_area(work) and any(fact.about.act.is_a("width") for fact in work.facts):
        return True
    if not any(quantity.about.act.is_a(*_DERIVED) for quantity in work.frame.quantities):
        return False
    if work.asks_relation() or not asked.act.is_a(*_EXTENTS, *_DERIVED):
        references = (q for q in work.frame.quantities if q.role == "reference")
        return any(reference.about.act.is_a(*_DERIVED) for reference in references) and any(
            fact.about.act.is_a(*_EXTENTS) for fact in work.facts
        )
    # The pieces of a figure share out its area, but not its perimeter.
    return (not asked.per or asked.act.is_a("perimeter")) and not asked.has("extra")


def _has_rate_by_area(work: Work) -> bool:
    """ "$3 per square foot" is for the area of whatever has a length and a width."""
    groups = (thing for fact in work.facts for thing in (*fact.about.per, fact.about.exemplar))
    return any(thing and thing.measured and thing.head == "area" for thing in groups)


def figure(work: Work) -> None:
    """Write the formulas of each shape over its stated and its wanted measures."""
    about = work.target.about
    told = [q for q in work.frame.quantities if q.about.act.is_a(*_EXTENTS, *_DERIVED)]
    if any(q.about.per or q.about.has("left") for q in told):
        raise NothingStated(about)
    _check_unchanged(work, told)
    _check_is_the_told_figure(work)
    bearers = _settle_bearers(work, told)
    apart = [q for q in told if q.about.owners.isdisjoint(work.target.about.owners)]
    if work.target in told:
        work.enumerated.update(apart)
    if not work.frame.relations and not all(
        _is_whole(size, told) for size in apart if work.target in told
    ):
        raise underdetermined("shape", "this may be a part of the figure", apart[0])
    for size in told:
        unit = size.about.kind.unit or work.units.get("length")
        kind = measure_of("length", unit) if size.about.kind == UNSTATED else size.about.kind
        size.about = replace(
            size.about, kind=kind, tags=size.about.tags if size.role != "fact" else frozenset()
        )
    figures = {bearer: _Measures(work, bearer, told) for bearer in bearers}
    for bearer, measures in figures.items():
        wanted = {q.about.act.name for q in told if bearer in q.about.owners}
        wanted |= {"area"} if _has_rate_by_area(work) else set()
        shape = _shape(work, bearers[bearer], alone=len(bearers) == 1)
        measures.relate(shape, wanted)
    write_relations(work)
    if work.asks_relation():
        return
    if work.target not in told:
        check_question_is_told(work)
        _check_no_other_surface(work)
    about, (first, *others) = work.target.about, work.target.about.owners or [None]
    alone = work.target in told and first in figures and not others and not about.tags
    found = figures[first].get(about.act.name) if first and alone else measure(work, about)
    if found.value is not None:
        raise NothingStated(about)
    work.answer(found)


def _check_unchanged(work: Work, told: list[Quantity]) -> None:
    """A sheet that is folded after it is measured no longer has those measures."""
    measured = max((size.span[1] for size in told if size.value), default=0)
    if any(at > measured and is_listed(verb, "reshaping") for verb, at in work.frame.verbs):
        raise underdetermined("shape", "the figure may have changed", work.target)


def _check_is_the_told_figure(work: Work) -> None:
    """The measures of "a circle" are not those of "the smaller circle"."""
    start = work.frame.question_span[0]
    story = [mention.thing for mention in work.frame.objects if mention.span[0] < start]
    story += [thing for fact in work.facts for thing in fact.about.things()]
    told = {word for thing in story for word in (thing.head, *details(thing))}
    for owner in work.target.about.owners:
        sorts = {word for word in owner.modifiers if not word.endswith("'s")}
        if sorts - told - _SHAPES.keys() - {"whole", "entire"}:
            raise not_in_story(work, owner)


def _check_no_other_surface(work: Work) -> None:
    """The cost of carpet for "the hall" does not come of the room's area."""
    start = work.frame.question_span[0]
    story = {noun for noun, at in work.frame.nouns if at < start}
    for noun, at in work.frame.nouns:
        if (
            at >= start
            and noun not in story
            and "is:place" in meaning_of(noun).classes
            and noun != "floor"
        ):
            raise not_in_story(work, noun)


def _is_whole(size: Quantity, told: list[Quantity]) -> bool:
    """Whether a measure is of a figure that stands by itself, and is not a pond in the lawn."""
    own = [q.about for q in told if q.about.owners == size.about.owners]
    return len(own) > 1 and not any(about.tags for about in own)


def _settle_bearers(work: Work, told: list[Quantity]) -> dict[Thing, set[Thing]]:
    """Give each measure its figure, which the story may call "a sheet of paper" and "the paper"."""
    bearers: dict[Thing, set[Thing]] = {}
    occasions = [thing for q in work.frame.quantities for thing in q.about.tagged("for")]
    for quantity in told:
        for owner in quantity.about.owners:
            if owner.is_a("name") and owner in occasions:
                continue  # in "paper for Easter that is 4 feet long", Easter has no length
            if owner.is_a("person", "animal", "side", "edge"):
                raise NothingStated(work.target.about)
            known = [bearer for bearer in bearers if _is_called(bearer, owner)]
            if len(known) > 1 and owner not in bearers:
                raise underdetermined("shape", "these may be different shapes", quantity)
            if not owner.is_a(*_ANONYMOUS) or owner.stuff:
                bearers.setdefault(known[0] if len(known) == 1 else owner, set()).add(owner)
    for quantity in told:
        about = quantity.about
        owners = {bearer for bearer, names in bearers.items() if names & about.owners}
        # What two figures "cover" is less than their total, if they overlap.
        summed = about.has("total") and "cover" not in dict(work.frame.verbs)
        unclear = not owners and len(bearers) != 1 and not (summed and bearers)
        if unclear or (len(bearers) == 1 and about.has("plural") and about.has("total")):
            raise underdetermined("shape", "these may be different shapes", quantity)
        owners = owners or set(bearers)
        about = about.unmarked(*["total"] * (len(owners) == 1 and about.act.is_a(*_DERIVED)))
        quantity.about = replace(about, owners=frozenset(owners), exemplar=None)
    return bearers


def _is_called(bearer: Thing, name: Thing) -> bool:
    """A board is "the wood" of "a board of plywood", but the red rug is not the blue rug."""
    own, other = ({thing.head, (thing.stuff or thing).head} for thing in (bearer, name))
    same = own & other or (bearer.stuff and bearer.stuff.head.endswith(name.head))
    contrasted = bearer.modifiers - name.modifiers and name.modifiers - bearer.modifiers
    return bool(same) and not contrasted


def _shape(work: Work, names: set[Thing], alone: bool) -> str:
    """The shape by which the story calls a thing, or "" if it calls it by none."""
    mentions = {m.thing for m in work.frame.objects if any(_is_called(m.thing, n) for n in names)}
    things = names | mentions if alone else names | {m for m in mentions if m.head not in _SHAPES}
    words = {word for thing in things for word in (thing.head, *details(thing))}
    shapes = {_SHAPES[word] for word in words & _SHAPES.keys()}
    shapes -= {"triangle"} if "equilateral" in shapes else set()
    elsewhere = alone and {noun for noun, _ in work.frame.nouns} & _SHAPES.keys() - words
    strange = [
        m for m in work.frame.objects if m.thing.is_a("figure") and m.thing.head not in _SHAPES
    ]
    if strange or len(shapes) > 1 or (not shapes and (elsewhere or any(map(_is_unsquare, words)))):
        span = strange[0].span if strange else work.target.span
        raise Blocked("missing_relation", "shape", "no relation is known for this shape", span)
    shape = next(iter(shapes), "")
    regular = shape in ("equilateral", "rhombus") or "regular" in words
    return "polygon" if shape in _CORNERS and not regular else shape


def _is_unsquare(word: str) -> bool:
    """ "Oval", "L-shaped" and "tent"."""
    shaped = word.endswith("shaped") or "is:figure" in meaning_of(word).classes
    return shaped or is_listed(word, "unsquare")


class _Measures:
    """Each measure by name, in one unit of length or in its square or cube."""

    def __init__(self, work: Work, bearer: Thing, told: list[Quantity]) -> None:
        stated = [fact for fact in work.facts if fact in told and bearer in fact.about.owners]
        units = [unit for fact in (*stated, *told) if (unit := fact.about.kind.unit)]
        names = [unit.name.removeprefix("square ").removeprefix("cubic ") for unit in units]
        lengths = [u for name in names for u in lookup_units(name) if u.dimension == "length"]
        self.known = {fact.about.act.name: fact for fact in stated}
        self.sides = [fact for fact in stated if fact.about.act.is_a("side")]
        repeated = len(self.known) < len(stated) and len(self.sides) != len(stated)
        if not (lengths and stated) or repeated:
            raise NothingStated(work.target.about)
        self.work, self.bearer, self.unit = work, bearer, lengths[0]

    def _unit_of(self, name: str) -> Unit:
        if name not in _POWERS:
            return self.unit
        if found := lookup_units(f"{_POWERS[name]} {self.unit.name}"):
            return found[0]
        raise NothingStated(self.work.target.about)

    def _about(self, name: str) -> Description:
        unit = self._unit_of(name)
        owners = frozenset({self.bearer})
        return Description(measure_of(unit.dimension, unit), attribute(name), owners)

    def get(self, name: str) -> Quantity:
        """A measure. One that is not stated becomes a fact, for the question to find."""
        if name not in self.known:
            self.known[name] = Quantity(self._about(name), self.work.target.span)
            self.work.add_fact(self.known[name])
        if not self.known[name].about.kind.measured:
            raise NothingStated(self.work.target.about)
        self.known[name] = self.work.in_unit(self.known[name], self._unit_of(name))
        return self.known[name]

    def relate(self, shape: str, names: set[str]) -> None:
        """A measure that the shape's formulas lack is left unused, and so is a refusal."""
        extents = [name for name in _EXTENTS if name in names]
        if len(self.sides) > 1:
            self._uneven(shape, names)
        elif names.intersection(_ROUND):
            self._round(shape, names)
        elif shape in _CORNERS and names == {"side", "perimeter"}:
            self._sum(self.get("perimeter"), *[self.get("side")] * _CORNERS[shape])
        elif shape in ("triangle", "equilateral", "parallelogram"):
            if names == {"base", "height", "area"}:
                self._slanted(halved=shape != "parallelogram")
        elif shape == "cube" and len(extents) == 1 and "volume" in names:
            self._box(extents * 3)
        elif shape == "square" and len(extents) <= 1 and "depth" not in names:
            self._square(self.get((extents or ["side"])[0]), names)
        elif shape in ("", "rectangle") and not names & {"side", "base"}:
            self._rectangular(shape, extents, names)

    def _uneven(self, shape: str, names: set[str]) -> None:
        """No side of a triangle is as long as the other two."""
        lengths = sorted(side.value or 0 for side in self.sides)
        one_unit = len({side.about.kind.unit for side in self.sides}) == 1
        closes = len(lengths) == _CORNERS["equilateral"] and lengths[-1] < sum(lengths[:-1])
        if not (shape == "triangle" and one_unit and closes and names == {"side", "perimeter"}):
            raise NothingStated(self.work.target.about)
        self._sum(self.get("perimeter"), *self.sides)

    def _round(self, shape: str, names: set[str]) -> None:
        """Pi is no fraction, so only the text can give it a value."""
        if shape not in ("", "circle") or names - {*_ROUND, "area", "perimeter"}:
            return
        halved = self.bearer.head.startswith("semi")
        if (halved and not names <= {"radius", "diameter"}) or (
            "area" in names and (not shape or self.bearer.is_a("ball"))
        ):
            return
        radius, diameter = self.get("radius"), self.get("diameter")
        self._sum(diameter, radius, radius)
        for pi in (fact for fact in self.work.facts if fact.about.act.is_a("pi")):
            for name in names & {"circumference", "perimeter"}:
                self._product(self.get(name), diameter, pi)
            if "area" in names:
                square = self.work.derived(self._about("area"), radius)
                if "area" in self.known:
                    self.work.equations.append(Equation("figure", radius, "root", (square,)))
                self._product(square, radius, radius)
                self._product(self.get("area"), square, pi)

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
        deep = "depth" in names and "area" not in self.known
        solid = deep or ("height" in names and not self._is_upright(shape))
        if not solid and len(extents) == 2:
            self._plane([self.get(name) for name in extents], names)
        elif not solid and len(extents) == 1 and {"area", "perimeter"} <= names:
            self._plane([self.get(extents[0]), self.get("other side")], names)

    def _is_upright(self, shape: str) -> bool:
        things = [mention.thing for mention in self.work.frame.objects]
        flat = bool(shape) and not self.bearer.is_a("container", "furniture")
        return flat or "area" in self.known or any(is_listed(t.head, "upright") for t in things)

    def _plane(self, sides: list[Quantity], names: set[str]) -> None:
        if "area" in names:
            self._product(self.get("area"), *sides)
        if "perimeter" in names:
            self._sum(self.get("perimeter"), *sides, *sides)
