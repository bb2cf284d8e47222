"""The trees that the grammar builds, and the cursor that it reads words with."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct, field

from aura.knowledge.frame.gaps import Blocked, Span
from aura.knowledge.frame.limits import GRAMMAR_STEPS, NESTING
from aura.knowledge.frame.words import NOTHING, Word


class Phrase(Struct, eq=False):
    """A noun phrase, with whatever says how much of it there is.

    "5 more than twice as many apples as Bo" has the number 5, direction +1, and a standard whose
    subject has the factor 2, the head "apples" and a standard of its own.
    """

    span: Span = (0, 0)
    number: Word | None = None
    factor: Word | None = None
    tally: Word | None = None
    direction: int = 0
    scale: str = ""
    marks: set[str] = field(default_factory=set)
    pronoun: Word | None = None
    possessor: "Phrase | None" = None
    modifiers: list[Word] = field(default_factory=list)
    head: Word | None = None
    of: "Phrase | None" = None
    size: "Phrase | None" = None
    addend: "Phrase | None" = None
    breadth: "Phrase | None" = None
    against: Word | None = None
    members: list["Phrase"] = field(default_factory=list)
    adjuncts: list["Adjunct"] = field(default_factory=list)
    clause: "Clause | None" = None
    standard: "Clause | None" = None

    @property
    def comparative(self) -> bool:
        return bool(self.direction) or "degree" in self.marks

    @property
    def quantified(self) -> bool:
        """Whether it states, relates or asks for an amount."""
        return bool(
            self.number
            or self.factor
            or self.comparative
            or "asked" in self.marks
            or "rest" in self.marks
            or (self.members and any(member.quantified for member in self.members))
        )

    @property
    def plural(self) -> bool:
        if self.members:
            return True
        if self.pronoun:
            return "plural" in self.pronoun.classes
        if "each" in self.marks:
            return False
        if self.head:
            return "plural" in self.head.classes
        return bool(self.number and self.number.value != 1)

    def walk(self) -> list["Phrase"]:
        """This phrase and every phrase inside it."""
        found = [self]
        nested = self.possessor or self.of or self.size or self.addend or self.members
        if not (nested or self.adjuncts or self.clause or self.standard):
            return found
        for inner in (self.possessor, self.of, self.size, self.addend, *self.members):
            if inner:
                found += inner.walk()
        for adjunct in self.adjuncts:
            found += adjunct.phrase.walk()
        for clause in (self.clause, self.standard):
            if clause:
                found += clause.phrases()
        return found


class Adjunct(Struct, eq=False):
    """A prepositional phrase. A bare time has the preposition "", and any rate has "per"."""

    preposition: str
    phrase: Phrase
    fronted: bool = False


class Clause(Struct, eq=False):
    """A verb with its arguments.

    `tails` are its infinitives and participles, and `sides` the terms of a ratio or a difference,
    or the second deed that a question asks about.
    """

    span: Span = (0, 0)
    link: str = ""
    subject: Phrase | None = None
    verb: Word | None = None
    particles: list[str] = field(default_factory=list)
    objects: list[Phrase] = field(default_factory=list)
    adjuncts: list[Adjunct] = field(default_factory=list)
    states: list[Word] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)
    tails: list["Clause"] = field(default_factory=list)
    whole: Phrase | None = None
    helper: Word | None = None
    sides: list["Clause"] = field(default_factory=list)

    def phrases(self) -> list[Phrase]:
        """Every phrase in the clause, at any depth."""
        found: list[Phrase] = []
        for phrase in (self.whole, self.subject, *self.objects):
            if phrase:
                found += phrase.walk()
        for adjunct in self.adjuncts:
            found += adjunct.phrase.walk()
        for tail in (*self.tails, *self.sides):
            found += tail.phrases()
        return found

    @property
    def quantified(self) -> bool:
        if self.objects and self.objects[-1].quantified:  # the usual place, which spares a walk
            return True
        return any(phrase.quantified for phrase in self.phrases())


class Cursor:
    """A position in one sentence. It counts its moves, so that backtracking is bounded."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.at = 0
        self.depth = 0
        self._steps = 0

    def peek(self, ahead: int = 0) -> Word:
        at = self.at + ahead
        try:
            return self.words[at] if at >= 0 else NOTHING
        except IndexError:
            return NOTHING

    def next(self) -> Word:
        self._steps += 1
        word = self.peek()
        if self._steps > GRAMMAR_STEPS.most or self.depth > NESTING.most:
            limit = NESTING if self.depth > NESTING.most else GRAMMAR_STEPS
            problem = f"the limit on {limit.what} is {limit.most:,}"
            raise Blocked("limit", limit.what, problem, word.span)
        self.at += 1
        return word

    def take(self, *texts: str) -> bool:
        """Step over the next word if it is one of these."""
        return self.peek().text in texts and bool(self.next())

    def take_class(self, *classes: str) -> Word | None:
        """Step over the next word if it is in one of these classes."""
        return self.next() if self.peek().has(*classes) else None

    @contextmanager
    def up_to(self, end: int) -> Iterator[None]:
        """Read as if the sentence stopped before the word at `end`."""
        words, self.words = self.words, self.words[:end]
        try:
            yield
        finally:
            self.words = words

    def span_from(self, start: int) -> Span:
        first = self.words[min(start, len(self.words) - 1)]
        return first.span[0], max(self.peek(-1).span[1], first.span[1])
