"""A word with every class that it may belong to."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from aura.knowledge.frame.gaps import Span
from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.kernel.units import Unit, lookup_units

_NOUN_CLASSES = frozenset({"noun", "singular", "plural", "name", "unit", "rest", "compounding"})
_OPEN_CLASSES = frozenset({"noun", "adjective", "verb"})
_VERB_FORMS = frozenset({"base", "third", "past", "participle", "ing"})


class Word(Struct, eq=False, gc=False):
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
        """Whether it is of any of these. For one class, the grammar uses the quicker `in`."""
        return not self.classes.isdisjoint(classes)

    def feature(self, name: str) -> str:
        for key, value in self.features:
            if key == name:
                return value
        return ""


NOTHING = Word("", (0, 0), frozenset({"end"}))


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
    if text.endswith(("ed", "ing")) and not text.endswith(("eed", "thing")):
        forms = {"past", "participle"} if text.endswith("ed") else {"ing"}
        stem = _stem(text)
        kinds = meaning_of(stem).verb_classes or frozenset(unknown)  # "leaped" beside "leapt"
        return replace(word, classes=kinds | {"verb", *forms}, verb=stem, verb_classes=kinds)
    if text.endswith("s") and not text.endswith(("ss", "us", "is")):
        return replace(word, classes=frozenset({"noun", "plural", *unknown}), lemma=_singular(text))
    return replace(word, classes=frozenset({"noun", "singular", *unknown}))


def _stem(verb: str) -> str:
    """ "Tagged" and "iced" are forms of "tag" and "ice", which the packs may have as nouns."""
    bare = verb.removesuffix("ing") if verb.endswith("ing") else verb[:-2]
    doubled = bare[-2:-1] == bare[-1:]
    stems = [bare, bare[:-1]] if doubled else [f"{bare}e", bare, f"{bare[:-1]}y"]
    known = (stem for stem in stems if len(stem) > 2 and meaning_of(stem).classes & _OPEN_CLASSES)
    return next(known, bare[:-1] if doubled and bare[-1] not in "lsfz" else bare)


def _singular(plural: str) -> str:
    if plural.endswith(("shes", "tches", "nches", "xes", "sses")):
        return plural[:-2]
    return plural[:-1]


def as_adjective(word: Word) -> Word:
    """A word that only describes the noun after it."""
    return Word(word.text, word.span, frozenset({"adjective"}), word.lemma or word.text)


def as_noun(word: Word) -> Word:
    """A word in its sense as a noun. One that has none becomes a noun of no known class."""
    if word.has("noun"):
        kept = {c for c in word.classes if c.startswith("is:")} | word.classes & _NOUN_CLASSES
        return replace(word, classes=frozenset(kept), verb="", verb_classes=frozenset())
    plural = word.has("third")
    classes = frozenset({"noun", "is:common_noun", "plural" if plural else "singular"})
    return Word(word.text, word.span, classes, word.verb if plural else word.text)


def as_verb(word: Word) -> Word:
    """A word in its sense as a verb. One that the packs lack stays marked as unknown."""
    if word.has("verb"):
        kept = {"verb", *word.verb_classes} | word.classes & _VERB_FORMS
        return replace(word, classes=frozenset(kept))
    classes = frozenset({"verb", "unknown", "third" if word.has("plural") else "base"})
    verb = word.lemma if word.has("plural") else word.text
    return replace(word, classes=classes, verb=verb, verb_classes=frozenset({"unknown"}))
