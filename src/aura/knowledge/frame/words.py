"""A word with every class that it may belong to."""

from dataclasses import dataclass, replace
from fractions import Fraction

from aura.knowledge.frame.gaps import Span
from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.kernel.units import Unit, lookup_units


@dataclass(slots=True, eq=False)
class Word:
    """A word, a fixed phrase or a number, with every class that it may belong to."""

    text: str
    span: Span
    classes: frozenset[str]
    lemma: str = ""
    verb: str = ""
    verb_classes: frozenset[str] = frozenset()
    features: tuple[tuple[str, str], ...] = ()
    value: Fraction | None = None
    unit: Unit | None = None

    def has(self, *classes: str) -> bool:
        return not self.classes.isdisjoint(classes)

    def feature(self, name: str) -> str:
        return next((value for key, value in self.features if key == name), "")


def common_word(text: str, span: Span, as_unit: bool = False) -> Word:
    """A word as the packs have it."""
    if as_unit:
        return unit_word(lookup_units(text)[0], span, {"singular"})
    return Word(text, span, *meaning_of(text))


def unit_word(unit: Unit, span: Span, classes: set[str]) -> Word:
    classes |= {"noun", "unit"} | ({"is:period"} if unit.dimension == "time" else set())
    return Word(unit.name, span, frozenset(classes), unit.name, unit=unit)


def guessed(word: Word) -> Word:
    """A word that the packs lack, classed by its ending. It stays marked as unknown."""
    text = word.text
    unknown = set() if word.classes else {"unknown"}
    if text.endswith("ly"):
        return replace(word, classes=frozenset({"adverb", *unknown}))
    if text.endswith(("ed", "ing")):
        forms = {"past", "participle"} if text.endswith("ed") else {"ing"}
        return replace(
            word,
            classes=frozenset({"verb", *forms, *unknown}),
            verb=text,
            verb_classes=frozenset(unknown),
        )
    if text.endswith("s") and not text.endswith("ss"):
        return replace(word, classes=frozenset({"noun", "plural", *unknown}), lemma=text[:-1])
    return replace(word, classes=frozenset({"noun", "singular", *unknown}))
