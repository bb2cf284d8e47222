"""What the build takes from libraries: inflections and conversion factors. Never run-time code."""

from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import Any

from aura.faults import refusal
from aura.knowledge.packs.model import Form

INFLECTED_WITH = {
    "noun": ("inflect (MIT)", "LemmInflect (MIT)"),
    "verb": ("LemmInflect (MIT)",),
    "adjective": ("LemmInflect (MIT)",),
}
CONVERTED_WITH = "Pint (BSD-3-Clause)"

_VERB_TAGS: dict[Form, str] = {"third": "VBZ", "past": "VBD", "participle": "VBN", "gerund": "VBG"}
_ADJECTIVE_TAGS: dict[Form, str] = {"comparative": "JJR", "superlative": "JJS"}


def head_index(words: list[str], pos: str) -> int:
    """Which word of a phrase inflects: "gave away", "ice creams", "miles per hour"."""
    if pos == "verb":
        return 0
    links = (at for at, word in enumerate(words) if at and word in ("of", "per"))
    return next(links, len(words)) - 1


def inflections(word: str, pos: str) -> dict[Form, tuple[str, ...]]:
    """The inflected forms of one word. Only nouns, verbs and adjectives have any."""
    if pos not in INFLECTED_WITH:
        return {}
    lemminflect = _library("lemminflect")
    if pos == "noun":
        # LemmInflect lists many a singular as its own plural; inflect knows the true ones.
        listed = lemminflect.getAllInflections(word, upos="NOUN").get("NNS", ())
        return {"plural": (_pluraliser().plural_noun(word), *(p for p in listed if p != word))}
    if pos == "verb":
        return {form: lemminflect.getInflection(word, tag) for form, tag in _VERB_TAGS.items()}
    known = lemminflect.getAllInflections(word, upos="ADJ")
    return {form: known.get(tag, ()) for form, tag in _ADJECTIVE_TAGS.items()}


def conversion_factor(unit: str, base: str) -> Fraction:
    """How many of `base` make one `unit`, exactly. Both are in Pint's notation."""
    try:
        factor = _registry().Quantity(Fraction(1), unit).to(base).magnitude
    except _library("pint").PintError as error:
        raise ValueError(str(error)) from None
    if isinstance(factor, float):
        raise ValueError(f"Pint has no exact factor from {unit} to {base}")
    return Fraction(factor)


@cache
def _pluraliser() -> Any:
    return _library("inflect").engine()


@cache
def _registry() -> Any:
    return _library("pint").UnitRegistry(non_int_type=Fraction)


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        fix = "Install it with: pip install 'aura-quant[packs]'"
        raise refusal("missing_extra", f"building a pack needs {name}", fix=fix) from None
