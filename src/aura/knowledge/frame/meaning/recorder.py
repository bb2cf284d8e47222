"""Collects the quantities and relations of a frame, and which words they account for."""

from fractions import Fraction

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked, Gap, Span
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.limits import QUANTITIES
from aura.knowledge.frame.meaning.discourse import Discourse
from aura.knowledge.frame.meaning.scenes import Scenes
from aura.knowledge.frame.model import (
    Description,
    Mention,
    ProblemFrame,
    Quantity,
    Relation,
    RelationKind,
    Role,
    Thing,
)
from aura.knowledge.frame.words import Word


class Recorder:
    """The frame as it grows.

    `consumed` holds each number that has found its place, and `harmless` the spans where a vague
    word hides no amount. `asides` are clauses that state none, and `passed_over` those that come
    before any number and could not be read. `words` are those of the current sentence, and
    `states` the adjectives that have been said of things so far.
    """

    def __init__(self, earliest: bool) -> None:
        self.frame = ProblemFrame()
        self.discourse = Discourse(earliest)
        self.scenes = Scenes(self.discourse)
        self.consumed: set[Word] = set()
        self.asides: list[Clause] = []
        self.harmless: list[Span] = []
        self.passed_over: list[tuple[Gap, list[Word]]] = []
        self.order = 0
        self.sentence = 0
        self.last_scale = ""
        self.words: list[Word] = []
        self.asks_manner = False
        self.states: set[str] = set()
        self.last_statement: Clause | None = None
        self.whole_kind: Thing | None = None

    def add(
        self, about: Description, span: Span, role: Role = "fact", value: Fraction | None = None
    ) -> Quantity:
        if len(self.frame.quantities) >= QUANTITIES.most:
            problem = f"the limit on {QUANTITIES.what} is {QUANTITIES.most}"
            raise Blocked("limit", QUANTITIES.what, problem, span)
        quantity = Quantity(about, span, role, value, self.order, self.sentence)
        self.frame.quantities.append(quantity)
        return quantity

    def stated(
        self, number: Word, about: Description, phrase: Phrase, role: Role = "fact"
    ) -> Quantity:
        """A quantity whose value is a number of the text."""
        self.consumed.add(number)
        end = phrase.head.span[1] if phrase.head and role == "fact" else 0
        return self.add(about, (number.span[0], max(number.span[1], end)), role, number.value)

    def relate(self, kind: RelationKind, span: Span, **roles: Quantity) -> Relation:
        relation = Relation(kind, span, roles)
        self.frame.relations.append(relation)
        return relation

    def mixed_measure(self, phrase: Phrase, about: Description) -> Quantity:
        """ "4 feet 3 inches" is the sum of its two parts."""
        parts = []
        for part in (phrase, phrase.addend):
            assert part and part.number
            kind = self.discourse.kind(part)
            parts.append(self.stated(part.number, Description(kind), part, "scalar"))
        whole = self.add(about, phrase.span)
        self.relate("sum", phrase.span, total=whole).parts = tuple(parts)
        return whole

    def single_out(self, about: Description) -> None:
        """Once "the other" has an amount of its own, "one box" no longer stands for all."""
        for earlier in self.frame.quantities if about.exemplar is None else ():
            one = earlier.about.exemplar
            rivals = [o for o in about.owners - earlier.about.owners if one and o.head == one.head]
            first = any(owner.modifiers == {"first"} for owner in earlier.about.owners)
            if rivals and first:
                earlier.about = replace(earlier.about, exemplar=None)

    def aside(self, clause: Clause) -> None:
        """A clause that states no amount. Its people can still be referred to."""
        self.asides.append(clause)
        try:
            if clause.subject and "shared" not in clause.marks:
                self.discourse.note_subject(self.discourse.entities(clause.subject))
            for phrase in [*clause.objects, *(adjunct.phrase for adjunct in clause.adjuncts)]:
                if phrase.head or phrase.members:
                    self.discourse.entities(phrase)
            for phrase in clause.objects:
                if phrase.head and phrase.plural and not phrase.marks and not self.discourse.groups:
                    self.discourse.groups.append(self.discourse.kind(phrase))
        except Blocked:
            pass

    @staticmethod
    def mention(thing: Thing, phrase: Phrase) -> Mention:
        return Mention(thing, phrase.span)
