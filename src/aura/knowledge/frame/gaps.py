"""Why a problem cannot be read or solved."""

from typing import Literal

import msgspec

Span = tuple[int, int]
GapLabel = Literal[
    "missing_word",
    "missing_relation",
    "missing_construction",
    "hazard",
    "underdetermined",
    "impossible",
    "limit",
]


class Gap(msgspec.Struct, frozen=True):
    """One obstacle. Gaps with the same `label` and `key` would fall to the same piece of work.

    `key` is the word, for a missing word; otherwise the name of the construction, relation or
    hazard. `words` are the characters of the text at `span`.
    """

    label: GapLabel
    key: str
    problem: str
    span: Span = (0, 0)
    words: str = ""

    @property
    def missing_kernel(self) -> bool:
        """Whether an entry in a pack, rather than a rule of grammar, is what is lacking."""
        return self.label in ("missing_word", "missing_relation")

    def __str__(self) -> str:
        return f'{self.problem}: "{self.words}"' if self.words else self.problem


class Blocked(Exception):
    """Reading or solving cannot go on."""

    def __init__(self, label: GapLabel, key: str, problem: str, span: Span = (0, 0)) -> None:
        super().__init__(problem)
        self.gap = Gap(label, key, problem, span)


def unsupported(construction: str, problem: str, span: Span) -> Blocked:
    """The refusal for a construction that the grammar lacks."""
    return Blocked("missing_construction", construction, problem, span)


def hazard(name: str, problem: str, span: Span) -> Blocked:
    """The refusal for words that can be read in more than one way."""
    return Blocked("hazard", name, problem, span)


def untold(span: Span) -> Blocked:
    """The refusal for an amount that matters and is not given."""
    return Blocked("underdetermined", "unknown_amount", "the text does not say how much", span)


def inside(inner: Span, outer: Span) -> bool:
    """Whether a span starts within another."""
    return outer[0] <= inner[0] < outer[1]
