"""The frames of a text that is about numbers alone."""

from contextlib import suppress
from functools import lru_cache

from aura.faults import Refusal
from aura.knowledge.frame.arithmetic.conversions import read_conversion
from aura.knowledge.frame.arithmetic.puzzles import read_puzzle
from aura.knowledge.frame.arithmetic.sequences import read_sequence
from aura.knowledge.frame.arithmetic.sheet import Unread
from aura.knowledge.frame.arithmetic.terms import operations_pack, read_terms, sentences_of
from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.frame.model import ProblemFrame
from aura.knowledge.kernel.tokens import Token
from aura.knowledge.kernel.units import unit_phrases

_PLURALS_OF_ARITHMETIC = (
    "thinks",
    "equations",
    "thirds",
    "quarters",
    "digits",
    "tens",
    "units",
    "ones",
)


def arithmetic_readings(tokens: list[Token]) -> list[ProblemFrame]:
    """Each reading by the grammar of arithmetic; none if it leaves a word unread."""
    try:
        terms = [] if any(_marks_a_story(token.lower) for token in tokens) else read_terms(tokens)
    except Refusal:
        return []
    for read in (read_puzzle, read_conversion, read_sequence) if sentences_of(terms) else ():
        with suppress(Unread):
            return list(read(terms))
    return []


@lru_cache(maxsize=20_000)
def _marks_a_story(word: str) -> bool:
    """A plural or a word of trade that is no unit and no word of arithmetic spares a try."""
    classes = meaning_of(word).classes
    is_plural = {"noun", "plural"} <= classes and word not in _PLURALS_OF_ARITHMETIC
    trades = not classes.isdisjoint({"sell", "pay", "cost"})
    is_arithmetic = word in unit_phrases().first_words or operations_pack().lookup_surface(word)
    return (is_plural or trades) and not is_arithmetic
