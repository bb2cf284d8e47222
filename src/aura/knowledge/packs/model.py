"""What a sealed pack holds, and the passive look-ups on it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

import msgspec

Provenance = Literal[
    "problem_text",
    "derived",
    "kernel_unit",
    "kernel_calendar",
    "kernel_math",
    "kernel_world_fact",
    "reviewed_pack",
    "speculative",
]

Form = Literal[
    "base",
    "plural",
    "third",
    "past",
    "participle",
    "gerund",
    "comparative",
    "superlative",
    "symbol",
]


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """One line of `lexicon.jsonl`: a word sense, unit, concept, relation schema or hazard."""

    id: str
    kind: str
    lemma: str
    category: str
    provenance: Provenance
    pos: str = ""
    forms: tuple[tuple[str, Form], ...] = ()
    value: str = ""
    tags: tuple[str, ...] = ()
    relation: str = ""
    roles: tuple[tuple[str, str], ...] = ()
    hazards: tuple[str, ...] = ()
    attrs: tuple[tuple[str, str], ...] = ()

    @property
    def fraction(self) -> Fraction:
        """The exact value of an entry that has one."""
        return Fraction(self.value)

    def attr(self, name: str, default: str = "") -> str:
        """One of the entry's named attributes."""
        return next((value for key, value in self.attrs if key == name), default)


class Gloss(msgspec.Struct, frozen=True):
    """One line of `glosses.jsonl`: the exact scope of an entry."""

    id: str
    gloss: str


class Manifest(msgspec.Struct, frozen=True):
    """`manifest.json`. `files` maps each data file to its SHA-256."""

    format: int
    name: str
    description: str
    determinism_class: Literal["D0"]
    authorship: str
    built_with: tuple[str, ...]
    categories: tuple[str, ...]
    entries: int
    files: dict[str, str]


class Sense(NamedTuple):
    """An entry as one surface reaches it: "put" is `base`, `past` and `participle` at once."""

    entry: Entry
    forms: tuple[Form, ...]


class Match(NamedTuple):
    """A run of `length` words that is a surface of each of these senses."""

    length: int
    senses: tuple[Sense, ...]


def canonical_surface(surface: str) -> str:
    """The key of a surface: lower case, with hyphens and underscores as single spaces."""
    spaced = surface.lower().replace("-", " ").replace("_", " ").replace("’", "'")
    return " ".join(spaced.split())


class Lexicon:
    """Look-ups over a fixed set of entries. It has no state to change, so threads may share it."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = tuple(entries)

    def lookup_id(self, entry_id: str) -> Entry | None:
        """The entry with an id such as `unit:hour`."""
        return self._by_id.get(entry_id)

    def lookup_kind(self, kind: str) -> tuple[Entry, ...]:
        """Every entry of one class."""
        return tuple(entry for entry in self.entries if entry.kind == kind)

    def lookup_surface(self, surface: str) -> tuple[Sense, ...]:
        """Every sense of a word or phrase, in any inflection and case."""
        return self._by_surface.get(surface) or self._by_surface.get(canonical_surface(surface), ())

    def opens_phrase(self, word: str) -> bool:
        """Whether a surface of several words begins with this one, given in lower case."""
        return word in self._openings

    def match_phrases(self, words: Sequence[str], start: int = 0) -> list[Match]:
        """Every surface that begins at `words[start]`, longest first."""
        matches = []
        phrase = ""
        for at in range(start, len(words)):
            word = canonical_surface(words[at])
            phrase = f"{phrase} {word}".strip()
            if word and (senses := self._by_surface.get(phrase)):
                matches.append(Match(at - start + 1, senses))
            if phrase not in self._openings:
                break
        return matches[::-1]

    @cached_property
    def _by_id(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.entries}

    @cached_property
    def _by_surface(self) -> dict[str, tuple[Sense, ...]]:
        index: dict[str, tuple[Sense, ...]] = {}
        for entry in self.entries:
            forms: dict[str, tuple[Form, ...]] = {}
            for surface, form in entry.forms:
                key = canonical_surface(surface)
                forms[key] = (*forms.get(key, ()), form)
            for key, found in forms.items():
                index[key] = (*index.get(key, ()), Sense(entry, found))
        return index

    @cached_property
    def _openings(self) -> frozenset[str]:
        phrases = (key.split() for key in self._by_surface if " " in key)
        return frozenset(" ".join(words[:n]) for words in phrases for n in range(1, len(words)))


class Pack(Lexicon):
    """A verified pack. `digest` is the SHA-256 of its manifest, and so names all of its bytes."""

    def __init__(self, manifest: Manifest, digest: str, lexicon: bytes, glosses: bytes) -> None:
        super().__init__(msgspec.json.Decoder(Entry).decode_lines(lexicon))
        self.name = manifest.name
        self.manifest = manifest
        self.digest = digest
        self._gloss_lines = glosses

    def lookup_gloss(self, entry_id: str) -> str:
        """The scope or definition of an entry, or "" for an id that the pack lacks."""
        return self._glosses.get(entry_id, "")

    @cached_property
    def _glosses(self) -> dict[str, str]:
        lines = msgspec.json.Decoder(Gloss).decode_lines(self._gloss_lines)
        return {line.id: line.gloss for line in lines}
