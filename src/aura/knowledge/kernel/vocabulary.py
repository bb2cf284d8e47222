"""The kernel's view of its packs: classes of words as sets and tables, each built once."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from types import MappingProxyType
from typing import NamedTuple

from aura.knowledge.packs.loader import mount
from aura.knowledge.packs.model import Entry, Lexicon

KERNEL_PACKS = (
    "en_numerics_v1",
    "en_units_v1",
    "en_currencies_v1",
    "markets_v1",
    "en_calendar_v1",
    "en_ambiguity_v1",
)

_NUMBER_KINDS = ("digit_word", "teen_word", "tens_word", "scale_word", "ordinal_word")


class NumberWord(NamedTuple):
    """A word of a spelled-out number. `kind` is its class in the numerics pack."""

    kind: str
    value: int
    plural: bool


def lexicon() -> Lexicon:
    """Every entry that the kernel reads."""
    return mount(*KERNEL_PACKS)


@cache
def surfaces(kind: str) -> Mapping[str, Entry]:
    """Each surface of one class, as the pack spells it, with its entry."""
    entries = lexicon().lookup_kind(kind)
    return MappingProxyType({surface: entry for entry in entries for surface, _ in entry.forms})


@cache
def values(kind: str) -> Mapping[str, Fraction]:
    """Each surface of one class, with its exact value."""
    return MappingProxyType({surface: entry.fraction for surface, entry in surfaces(kind).items()})


@cache
def number_words() -> Mapping[str, NumberWord]:
    """The cardinal, scale and ordinal words."""
    words: dict[str, NumberWord] = {}
    for kind in _NUMBER_KINDS:
        for entry in lexicon().lookup_kind(kind):
            for surface, form in entry.forms:
                words.setdefault(surface, NumberWord(kind, int(entry.value), form == "plural"))
    return MappingProxyType(words)
