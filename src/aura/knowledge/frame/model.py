"""The ProblemFrame: what a text says about amounts, with none of its wording."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from aura.knowledge.frame.gaps import Gap, Span
from aura.knowledge.kernel.units import Unit


class Thing(Struct, frozen=True, eq=False, gc=False):
    """A person, an object or a kind of amount.

    A measured amount has its dimension as `head`: "3 cups of flour" is volume, of the stuff
    flour. `classes` are those of the ontology, and `members` make it a union of other things.
    """

    head: str
    modifiers: frozenset[str] = frozenset()
    stuff: "Thing | None" = None
    members: tuple["Thing", ...] = ()
    unit: Unit | None = None
    classes: frozenset[str] = frozenset()

    def __eq__(self, other: object) -> bool:
        """Neither its unit nor its classes make a thing another."""
        return self is other or (
            isinstance(other, Thing)
            and self.head == other.head
            and (self.modifiers, self.stuff, self.members)
            == (other.modifiers, other.stuff, other.members)
        )

    __ne__ = object.__ne__  # a Struct's own would not consult __eq__

    def __hash__(self) -> int:
        return hash((self.head, self.modifiers))

    def is_a(self, *names: str) -> bool:
        return self.head in names or not self.classes.isdisjoint(names)

    @property
    def measured(self) -> bool:
        return "measure" in self.classes

    def __str__(self) -> str:
        if self.members:
            return " and ".join(map(str, self.members))
        name = self.unit.name if self.unit and self.measured else self.head
        return " ".join([*sorted(self.modifiers), name]) + (
            f" of {self.stuff}" if self.stuff else ""
        )


def measure_of(dimension: str, unit: Unit | None = None) -> Thing:
    """The kind of an amount that is measured rather than counted."""
    return Thing(dimension, unit=unit, classes=frozenset({"measure"}))


MONEY = measure_of("money")
TIME = measure_of("time")
UNSTATED = Thing("amount")
PERSON = Thing("person", classes=frozenset({"person"}))


class Act(Struct, frozen=True, eq=False):
    """What is done with an amount: a verb's lemma and classes, or a scale such as "weight".

    `way` is the direction that a particle or preposition gives it, such as in, out or home.
    """

    name: str
    classes: frozenset[str] = frozenset()
    way: str = ""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Act) and self.name == other.name

    __ne__ = object.__ne__

    def __hash__(self) -> int:
        return hash(self.name)

    def opposes(self, other: "Act") -> bool:
        """Whether the two go in different directions, and so are different deeds."""
        if not (self.way and other.way):
            return False
        ways = {self.way, other.way}
        one_verb = self.name.partition(" ")[0] == other.name.partition(" ")[0]
        alike = one_verb or (self.is_a("move") and other.is_a("move"))
        return (alike and len(ways) > 1) or ways in ({"in", "out"}, {"up", "down"})

    def is_a(self, *names: str) -> bool:
        return self.name in names or not self.classes.isdisjoint(names)


def attribute(scale: str) -> Act:
    """The act of having a value on a scale."""
    return Act(scale, frozenset({"attribute"}))


HAVE = Act("have", frozenset({"hold"}))
ANY = Act("any")
SPEND = Act("spend", frozenset({"debit", "give", "pay"}))
EARN = Act("earn", frozenset({"credit", "gain"}))
GET = Act("get", frozenset({"credit", "gain"}))


class Tag(NamedTuple):
    """A circumstance. Its slot is place, when, to, from, for, with, doing, before, after, etc."""

    slot: str
    thing: Thing

    def __str__(self) -> str:
        preposition = {"place": "at", "when": "", "doing": "", "that": ""}.get(self.slot, self.slot)
        return f"{preposition} {self.thing}".strip()


class Description(Struct, frozen=True):
    """Which amount is meant: of what, whose, in which event, and for each what.

    `exemplar` is a single thing that may stand for its kind, as the box of "a box holds 6".
    `count` is the 3 of "the three boys", and `shift` moves an age by some years. The marks are:

    - stage: initial, already, sequel, final, left, still
    - mood and tense: goal, wish, able, negated, passive, progressive, past, pluperfect, present,
      future
    - how the amount is given: vague (and some, anaphoric), single, known, compared, extra, total,
      part, rest, elliptical, notional (for every ...), sale, series (one of a list of values),
      named (by a noun such as "number"), valued (a thing "is" so much),
      utmost ("as many as he can"),
      thereof ("$5 of that"), capacity (what a thing "holds" or "seats"), mass ("how much")
    - what limits its use: heading ("north", "back"), running ("by Friday"), capped ("up to"),
      of_each ("the same number of each"), attached (a tariff beside a price), unrealised,
      foreseen (what one "will have"), or_extra ("4 more", with no "than"), dealt_out ("among"),
      hosted (those whom somebody shares "with"), in_gaps (a break "between lessons"),
      moved (the whole of "3 of the 8 that she borrowed")
    - what a question wants: full (groups), greatest, least
    - its place in the clause: subject, group (a second count), scope (a count in the question),
      gapped and further (after "and"), plural, joint, directed, evenly
    - how an organ made it: product, quotient, sample
    """

    kind: Thing
    act: Act = HAVE
    owners: frozenset[Thing] = frozenset()
    tags: frozenset[Tag] = frozenset()
    per: tuple[Thing, ...] = ()
    marks: frozenset[str] = frozenset()
    exemplar: Thing | None = None
    count: Fraction | None = None
    shift: "tuple[int, Quantity] | None" = None

    def has(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)

    def marked(self, *marks: str) -> "Description":
        return self._with_marks(self.marks.union(marks))

    def unmarked(self, *marks: str) -> "Description":
        return self._with_marks(self.marks.difference(marks))

    def _with_marks(self, marks: frozenset[str]) -> "Description":
        return self if marks == self.marks else replace(self, marks=marks)

    def owners_are(self, *classes: str) -> bool:
        """Whether there are owners, and each is in one of these classes."""
        return bool(self.owners) and all(owner.is_a(*classes) for owner in self.owners)

    def tagged(self, *slots: str) -> list[Thing]:
        if not self.tags:
            return []
        things = [tag.thing for tag in self.tags if tag.slot in slots]
        return sorted(things, key=str) if len(things) > 1 else things

    def deeds(self) -> set[str]:
        """The verbs of what is done, as "mop" is in "the time to mop a floor"."""
        return {thing.head for thing in self.tagged("doing") if thing.is_a("verb")}

    def things(self) -> Iterator[Thing]:
        """Everything that the description names, with what each is made up of."""
        for thing in (self.kind, *self.owners, *self.per, *(tag.thing for tag in self.tags)):
            yield from (thing, *thing.members, *filter(None, [thing.stuff]))

    def __str__(self) -> str:
        details = [" and ".join(sorted(map(str, self.owners)))]
        details += [] if self.act == ANY else [self.act.name]
        details += sorted(self.marks & {"left", "initial", "rest", "goal", "negated"})
        details += sorted(str(tag) for tag in self.tags if tag.slot not in ("each", "counted"))
        rates = "".join(f" per {thing}" for thing in self.per)
        inside = ", ".join(filter(None, details))
        return f"{self.kind}{rates} ({inside})" if inside else f"{self.kind}{rates}"


Role = Literal["fact", "reference", "scalar", "target"]


@dataclass(eq=False, slots=True)
class Quantity:
    """One mention of an amount. `value` is None where the text gives no number.

    A fact asserts an amount, a reference points at one, and a scalar is a bare factor or offset.
    `order` counts clauses, and `source` names the pack entry of a value that is only implied.
    """

    about: Description
    span: Span
    role: Role = "fact"
    value: Fraction | None = None
    order: int = 0
    sentence: int = 0
    source: str = ""


RelationKind = Literal[
    "comparison",
    "difference",
    "portion",
    "remainder",
    "rate",
    "pairing",
    "ratio",
    "sum",
    "mean",
    "product",
    "distance",
    "modulo",
    "root",
    "order",
    "common divisor",
    "common multiple",
    "series",
    "change",
    "interest",
    "proportion",
    "recurrence",
    "trade",
]


@dataclass(eq=False, slots=True)
class Relation:
    """Quantities in the roles of one schema. `sign` is the direction of a comparison."""

    kind: RelationKind
    span: Span
    roles: dict[str, Quantity]
    sign: int = 1
    parts: tuple[Quantity, ...] = ()


class Mention(NamedTuple):
    """A thing, and where the text names it."""

    thing: Thing
    span: Span


@dataclass(slots=True)
class ProblemFrame:
    """A problem as structure. It can be solved only if it has a target and no gaps.

    A `strained` frame is an unlikely reading: it may contradict an answer, but not supply one.
    `marks` hold for the whole story: its groups are made "evenly", and with "no_remainder".
    One with a `topic` holds only formulas: each `total` is an operation on its `parts`.
    """

    quantities: list[Quantity] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    target: Quantity | None = None
    actors: list[Mention] = field(default_factory=list)
    objects: list[Mention] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    verbs: list[tuple[str, int]] = field(default_factory=list)
    nouns: list[tuple[str, int]] = field(default_factory=list)
    listed: list[tuple[str, str]] = field(default_factory=list)
    strained: bool = False
    question_span: Span = (0, 0)
    marks: set[str] = field(default_factory=set)
    topic: str = ""

    @property
    def hazards(self) -> list[Gap]:
        """The ambiguities that the context left open."""
        return [gap for gap in self.gaps if gap.label == "hazard"]

    @property
    def units(self) -> list[tuple[Unit, Span]]:
        """Each unit of measure, with the span of its quantity."""
        return [(q.about.kind.unit, q.span) for q in self.quantities if q.about.kind.unit]
