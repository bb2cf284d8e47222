"""What all the rules share. A rule that does not apply leaves the cursor where it was."""

from abc import ABC, abstractmethod
from typing import Literal

from aura.knowledge.frame.gaps import Blocked, hazard
from aura.knowledge.frame.grammar.syntax import Clause, Cursor, Phrase
from aura.knowledge.frame.words import Word

Position = Literal["subject", "object", "asked"]


DETERMINERS = ("definite", "indefinite", "each", "vague", "all", "another", "none")


PHRASE_MARKS = ("total", "left", "other", "extra", "same", "average", "initial", "final")


AMOUNT_WORDS = ("bound", "number", "more", "less", "standard_marker", *PHRASE_MARKS)
_MOVING = ("credit", "debit", "arrive", "depart", "split", "change", "hold", "need", "cost")
_BEARING = (
    *("number", "each", "per", "frequency", "apiece", "vague", "all", "none", "rest", "another"),
    *(
        "more",
        "less",
        "comparative",
        "same",
        "other",
        "extra",
        "total",
        "left",
        "average",
        "evenly",
    ),
    *(
        "negated",
        "hedged",
        "compass",
        "excepting",
        "initial",
        "final",
        "ago",
        "hence",
        "temporal",
        "wh",
    ),
    *("unit", "is:period", "is:attribute", "particle", "modal"),
)


def is_inert(word: Word) -> bool:
    """Whether a word can only say where, why or with what, and never how much or when."""
    return (
        bool(word.classes)
        and not word.has(*_BEARING)
        and word.text != "than"
        and not (word.has(*_MOVING) and "noun" not in word.classes)
    )


def starts_phrase(word: Word) -> bool:
    return word.has("number", "pronoun", "possessive", "noun", "name", "adjective", *DETERMINERS)


def is_finite(word: Word, subject_plural: bool | None = None) -> bool:
    """Whether the word can be the tensed verb of a subject of that number."""
    if word.has("auxiliary", "past"):
        return True
    if subject_plural is None:
        return word.has("base", "third")
    return word.has("base" if subject_plural else "third")


def inexact(bound: Word, number: Word) -> Blocked:
    """The refusal for "at least 9" and "about 9"."""
    return hazard(
        "inexact_amount", "this is a bound or an estimate", (bound.span[0], number.span[1])
    )


class Grammar(ABC):
    """The cursor, and the rules through which phrases and clauses nest in one another."""

    def __init__(self, cursor: Cursor) -> None:
        self.c = cursor
        self.asking = False
        self.naming = False  # inside the phrase of "what is the ...?"

    @abstractmethod
    def phrase(self, position: Position = "object") -> Phrase | None:
        """The noun phrase at the cursor."""

    @abstractmethod
    def relative_clause(self, phrase: Phrase, position: Position) -> Clause | None:
        """The clause that describes a noun: "that cost $3", "he had left"."""

    @abstractmethod
    def free_relative(self) -> Clause | None:
        """The clause after "what"."""

    @abstractmethod
    def standard(self, may_be_clause: bool, takes_adjuncts: bool = False) -> Clause | None:
        """What follows "than" or "as"."""

    @abstractmethod
    def clause_follows(self, ahead: int) -> bool:
        """Whether a subject and a verb come next."""

    @abstractmethod
    def contents_follow(self) -> bool:
        """Whether a clause such as "with 5 in each" comes next."""
