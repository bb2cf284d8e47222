"""One attempt at a problem: its facts, and the equations that the organs have written."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Literal

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked, Gap, hazard
from aura.knowledge.frame.model import ANY, Description, ProblemFrame, Quantity, RelationKind, Thing
from aura.knowledge.kernel.hazards import HazardError
from aura.knowledge.kernel.scalars import lookup_scalar
from aura.knowledge.kernel.units import Unit, conversion
from aura.knowledge.solve.limits import SEARCH_STEPS

Operator = Literal["sum", "product", "floor", "ceiling", "modulo", "distance", "root", "gcd", "lcm"]
Term = tuple[int, Quantity]


@dataclass(frozen=True, eq=False, slots=True)
class Equation:
    """`result` is the operator applied to the operands. A sum has a sign for each."""

    organ: str
    result: Quantity
    operator: Operator
    operands: tuple[Quantity, ...]
    signs: tuple[int, ...] = ()

    @property
    def quantities(self) -> tuple[Quantity, ...]:
        return (self.result, *self.operands)


class Work:
    """The organs read `facts` and add to `equations`.

    `origins` holds what each derived fact was made from, and `set_aside` each fact that was left
    out of a sum because the text says that it is about something else. `tallied` says that a
    count in the question, as in "over the 3 days", was checked against the terms of a sum.
    """

    def __init__(
        self,
        frame: ProblemFrame,
        facts: list[Quantity],
        units: dict[str, Unit],
        asked_unit: Unit | None,
    ) -> None:
        assert frame.target
        self.frame = frame
        self.target = frame.target
        self.facts = list(facts)
        self.units = units
        self.asked_unit = asked_unit
        self._steps = count(1)
        self._prepared: dict[tuple[object, ...], Work | Blocked] = {}
        self.tallied = False
        self.rates: list[Quantity] | None = None
        self.wholes: dict[Quantity, frozenset[Quantity]] = {}
        self.prices: dict[Quantity, Quantity] = {}
        self.equations: list[Equation] = []
        self.origins: dict[Quantity, frozenset[Quantity]] = {}
        self.set_aside: dict[Quantity, str] = {}
        self.enumerated: set[Quantity] = set()
        self.expansions: dict[tuple[Thing, frozenset[Quantity]], list[Quantity]] = {}
        self.products: dict[tuple[Quantity, Quantity], Quantity] = {}

    def trial(self) -> "Work":
        """The same facts with no equations, for trying something out. It shares the step limit."""
        trial = Work(self.frame, self.facts, self.units, self.asked_unit)
        trial._steps, trial._prepared = self._steps, self._prepared
        return trial

    def prepare(self, write: Callable[["Work"], None]) -> None:
        """Write what the readings share. A trial that starts as another did copies its outcome."""
        if self.equations or self.origins or self.enumerated:
            return write(self)
        start = (self.target.about, *self.facts)
        done = self._prepared.get(start)
        if done is None:
            try:
                write(self)
            except Blocked as blocked:
                self._prepared[start] = blocked
                raise
            self._prepared[start] = done = self.trial()
            return done._copy(self)
        if isinstance(done, Blocked):
            raise done
        return self._copy(done)

    def _copy(self, other: "Work") -> None:
        for name, value in vars(other).items():
            is_own = isinstance(value, list | dict | set) and name != "_prepared"
            setattr(self, name, value.copy() if is_own else value)

    def forget_trials(self) -> None:
        """Once the facts are reworded, nothing that was written from them holds."""
        self._prepared.clear()

    def spend_step(self) -> None:
        if fault := SEARCH_STEPS.fault(next(self._steps)):
            raise Blocked("limit", SEARCH_STEPS.what, fault.problem)

    def adopt_unit(self, *found: Quantity) -> None:
        """A question that names no unit is answered in the unit that the story uses."""
        kind, about = found[0].about.kind, self.target.about
        if self.asked_unit is None and kind.measured:
            if kind.head == "money":
                kind = replace(kind, unit=self.units.get("money", kind.unit))
            self.target.about = replace(about, kind=replace(kind, stuff=about.kind.stuff))
        elif kind.measured != about.kind.measured or (
            kind.measured and kind.head != about.kind.head
        ):
            problem = "the question asks for another dimension"
            raise hazard("dimension_mismatch", problem, self.target.span)

    def answer(self, found: Quantity) -> None:
        """The target is this amount."""
        self.adopt_unit(found)
        self.equate("answer", self.target, [(1, found)])

    def check_unit_is_clear(self, used: set[Quantity]) -> None:
        kind = self.target.about.kind
        stated = {q.about.kind.unit for q in used if q.value is not None and q.about.kind.unit}
        rivals = {unit.id for unit in stated if unit and unit.dimension == kind.head}
        in_main_currency = kind.unit and kind.unit.parts and kind.unit.id in rivals
        if (
            self.asked_unit is None
            and kind.unit
            and rivals - {kind.unit.id}
            and not in_main_currency
        ):
            problem = "the story uses several units, and the question names none"
            raise hazard("unit_of_answer", problem, self.target.span)

    def one_percent(self) -> Quantity:
        percent = lookup_scalar("one percent")
        assert percent
        return self.constant(percent.value, "percent", percent.id)

    def add_fact(self, fact: Quantity) -> None:
        self.facts.append(fact)
        self.rates = None
        self.expansions.clear()

    def put_aside(self, fact: Quantity, difference: str) -> None:
        """Leave out a fact whose kind, owner, time, circumstance or act is not the wanted one."""
        for root in self.roots(fact):
            self.set_aside.setdefault(root, difference)

    def pairs(self, kind: RelationKind, one: str, other: str) -> list[tuple[Quantity, Quantity]]:
        """Two roles of each relation of a kind."""
        return [(r.roles[one], r.roles[other]) for r in self.frame.relations if r.kind == kind]

    def totals_among(self, used: set[Quantity]) -> list[Equation]:
        """The equations that add up a total on which the answer rests."""
        return [e for e in self.equations if e.organ == "total" and e.result in used]

    def asks_relation(self) -> bool:
        """Whether the target is a difference or a share, rather than an amount of something."""
        return any(self.target in relation.roles.values() for relation in self.frame.relations)

    def has_shares(self) -> bool:
        return any(relation.kind in ("portion", "remainder") for relation in self.frame.relations)

    def roots(self, quantity: Quantity) -> frozenset[Quantity]:
        """A quantity with all that it was derived from."""
        return self.origins.get(quantity, frozenset()) | {quantity}

    def coincide(self, one: Quantity, other: Quantity) -> bool:
        """Whether two amounts are one, or were derived from just the same facts."""
        sources = self.origins.get(one)
        return one is other or (bool(sources) and sources == self.origins.get(other))

    def derived(self, about: Description, *sources: Quantity) -> Quantity:
        """A new unknown that stands where its first source does."""
        self.spend_step()
        first = sources[0]
        quantity = Quantity(about, first.span, "fact", None, first.order, first.sentence)
        self.origins[quantity] = frozenset().union(*map(self.roots, sources))
        return quantity

    def constant(self, value: Fraction, name: str, source: str) -> Quantity:
        """A value from a pack."""
        return Quantity(Description(Thing(name), ANY), (0, 0), "scalar", value, source=source)

    def equate(self, organ: str, result: Quantity, terms: Iterable[Term]) -> None:
        """`result` is the signed sum of the terms, each in the unit of the result."""
        unit = result.about.kind.unit
        converted = [(sign, self.in_unit(term, unit)) for sign, term in terms]
        operands, signs = tuple(q for _, q in converted), tuple(sign for sign, _ in converted)
        self.equations.append(Equation(organ, result, "sum", operands, signs))

    def sum(self, organ: str, about: Description, terms: Sequence[Term]) -> Quantity:
        if len(terms) == 1 and terms[0][0] > 0:
            return terms[0][1]
        kinds = [term.about.kind for _, term in terms]
        if len({kind.head if kind.measured else "" for kind in kinds}) > 1:
            problem = "these amounts have different dimensions"
            raise hazard("dimension_mismatch", problem, terms[-1][1].span)
        kind = about.kind
        if kinds[0].measured:
            unit = kind.unit if any(k.unit == kind.unit for k in kinds) else kinds[0].unit
            kind = replace(kinds[0], unit=unit, stuff=kind.stuff)
        total = self.derived(replace(about, kind=kind), *(term for _, term in terms))
        self.equate(organ, total, terms)
        return total

    def apply(
        self, organ: str, operator: Operator, about: Description, *operands: Quantity
    ) -> Quantity:
        result = self.derived(about, *operands)
        self.equations.append(Equation(organ, result, operator, operands))
        return result

    def quotient(self, organ: str, about: Description, total: Quantity, by: Quantity) -> Quantity:
        result = self.derived(about, total, by)
        self.equations.append(Equation(organ, total, "product", (result, by)))
        return result

    def in_unit(self, quantity: Quantity, unit: Unit | None) -> Quantity:
        """The same amount in another unit, by the kernel's factor."""
        kind = quantity.about.kind
        if unit is None or kind.unit is None or kind.unit.id == unit.id or not kind.measured:
            return quantity
        about = replace(quantity.about, kind=replace(kind, unit=unit))
        return self.scaled(quantity, about, kind.unit, unit)

    def scaled(self, quantity: Quantity, about: Description, source: Unit, unit: Unit) -> Quantity:
        try:
            factor = conversion(source, unit)
        except HazardError as error:
            raise hazard(error.hazard, error.faults[0].problem, quantity.span) from None
        organ = "calendar" if unit.dimension == "time" else "units"
        constant = self.constant(factor.amount, f"{unit.name} per {source.name}", factor.source)
        return self.apply(organ, "product", about, quantity, constant)


def underdetermined(key: str, problem: str, quantity: Quantity) -> Blocked:
    """The refusal for something that the text does not settle."""
    return Blocked("underdetermined", key, problem, quantity.span)


class NothingStated(Blocked):
    """No fact of the story is about the amount that was looked for.

    Most of these are caught and dropped, so the gap is worded only when it is wanted.
    """

    def __init__(self, about: Description) -> None:
        self.about = about

    @cached_property
    def gap(self) -> Gap:  # type: ignore[override]
        return Gap("underdetermined", "nothing_stated", f"the text does not give: {self.about}")
