"""The words of a question, tagged with the parts that they play."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Generic, Literal, NamedTuple, TypeVar, cast

from aura.knowledge.kernel.hazards import HazardError
from aura.knowledge.kernel.periods import Period, match_period
from aura.knowledge.packs.loader import load_pack, pack_names
from aura.knowledge.packs.model import Entry, Pack
from aura.knowledge.teaching.chains import Chain, base_form

T = TypeVar("T")
Words = tuple[str, ...]
Role = Literal[
    "what", "why", "how", "amount", "be", "do", "not", "filler", "loose", "degree", "about",
    "occur", "mean", "explain", "compare", "and", "by", "link", "term", "word",
]  # fmt: skip

CONCEPTS = "research_concepts_v1"
QUESTIONS = "en_questions_v1"

_ARTICLES = frozenset({"a", "an", "the"})
_CONTRACTIONS = (
    (r"\b(?:can't|cannot)", "can not"),
    (r"\bwon't", "will not"),
    (r"n't\b|(?<=\bdoes)nt\b|(?<=\bis)nt\b|(?<=\bdo)nt\b", " not"),
    (r"\b(what|why|where|how|there|it)'s\b|\b(what)s\b", r"\1\2 is"),
    (r"'s\b", ""),
    (r"'re\b", " are"),
    (r"'ve\b", " have"),
    (r"'m\b", " am"),
    (r"'d\b", " would"),
)
_YEAR = re.compile(r"(?<![\w=.])(?:[qh]\d)?(?:19|20)\d\d(?!\d)", re.IGNORECASE)
_OPEN_ENDED = ("before", "from", "to")  # "before 2020" is not the period 2020
_LONGEST_QUOTE = 30  # in words
_PERIOD_WORDS = 7  # on either side of its year


class Names(NamedTuple):
    """A project's own subjects."""

    strategies: tuple[str, ...] = ()
    instruments: tuple[str, ...] = ()

    def within(self, text: str) -> "Names":
        """Those that a text mentions. An instrument called NOISE does not hide the concept."""
        said = f" {' '.join(words_of(text))} "

        def is_said(name: str, opening: str = "") -> bool:
            return f"{opening} {' '.join(words_of(name))} " in said

        def is_meant(name: str) -> bool:
            is_concept = load_pack(CONCEPTS).lookup_surface(name)
            return not is_concept or name in text or is_said(name, " on")

        instruments = (name for name in self.instruments if is_said(name) and is_meant(name))
        return Names(tuple(filter(is_said, self.strategies)), tuple(instruments))


class Part(NamedTuple):
    """A run of words with one role.

    `key` is the same for every way of saying one term or word, and is a link's connective.
    """

    role: Role
    words: Words
    key: str = ""
    kind: Literal["", "concept", "strategy", "instrument", "phrase"] = ""
    name: str = ""
    turned: bool = False
    participle: bool = False


class Table(Generic[T]):
    """Finds the longest known phrase at a word. Of two with the same words, the first stands."""

    def __init__(self, phrases: Iterable[tuple[Words, T]]) -> None:
        self._meanings: dict[Words, T] = {}
        self._lengths: dict[str, set[int]] = {}
        for words, meaning in phrases:
            if words:
                self._meanings.setdefault(words, meaning)
                self._lengths.setdefault(words[0], set()).add(len(words))

    def match(self, words: Words, at: int) -> tuple[int, T] | None:
        for length in sorted(self._lengths.get(words[at], ()), reverse=True):
            if at + length <= len(words) and words[at : at + length] in self._meanings:
                return length, self._meanings[words[at : at + length]]
        return None


class Glossary:
    """All that a question can mention: concepts, a project's names, and the ends of chains."""

    def __init__(self, names: Names, chains: Iterable[Chain] = ()) -> None:
        self._terms = [Table(_named_parts(names)), _concept_table()]
        self._keys: dict[str, str] = {}
        chains = tuple(chains)
        ends = sorted({end for chain in chains for end in (chain.subject, chain.object)})
        phrases = [(words_of(end), Part("term", (), self.key(end), "phrase", end)) for end in ends]
        verbs = [
            (words_of(form), Part("link", (), connective))
            for connective in sorted({chain.connective for chain in chains} - set(connectives()))
            for form in _verb_forms(connective)
        ]
        self._tables = [_cue_table(), *self._terms, Table(phrases), Table(verbs)]

    def tag(self, text: str) -> list[Part]:
        return _tag(words_of(text), self._tables)

    def key(self, phrase: str) -> str:
        """What is the same in "Drawdowns" and "the draw-down"."""
        if phrase not in self._keys:
            self._keys[phrase] = key_of(_tag(words_of(phrase), self._terms))
        return self._keys[phrase]

    def terms_in(self, text: str) -> list[Part]:
        """The concepts and names that a text mentions."""
        return [part for part in _tag(words_of(text), self._terms) if part.role == "term"]

    def subject(self, phrase: str) -> str | None:
        """A phrase as a chain's subject, if the whole of it is in a pack or is a project's name."""
        match _tag(words_of(phrase), self._terms):
            case [Part(role="term", name=name)]:
                return name.lower()
        senses = pack_entries(phrase)
        return senses[0][1].lemma.lower() if senses else None


def words_of(text: str) -> Words:
    """Lower case, without contractions, articles or punctuation."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    for short, long in _CONTRACTIONS:
        plain = re.sub(short, long, plain)
    return tuple(word for word in re.findall(r"[^\W_]+", plain) if word not in _ARTICLES)


def as_typed(words: Words, text: str) -> str:
    """Some words of a text, with the capitals and articles that they have there."""
    article = rf"(?:(?:{'|'.join(sorted(_ARTICLES))})\s+)?"
    pattern = r"[\W_]+".join(article + re.escape(word) for word in words)
    found = len(words) <= _LONGEST_QUOTE and re.search(rf"\b{pattern}", text, re.IGNORECASE)
    return found[0] if found else " ".join(words)


def key_of(parts: Iterable[Part]) -> str:
    return " ".join(part.key if part.role == "term" else _plain_key(part.words) for part in parts)


@cache
def mounted_packs() -> tuple[Pack, ...]:
    """Every pack, with the research concepts first."""
    return tuple(map(load_pack, sorted(pack_names(), key=lambda name: name != CONCEPTS)))


def pack_entries(phrase: str) -> list[tuple[Pack, Entry]]:
    """The entries of a phrase in every pack. A word of grammar is no subject, and has none."""
    surface = " ".join(words_of(phrase))
    found = [
        (pack, sense.entry)
        for pack in mounted_packs()
        if pack.name != QUESTIONS
        for sense in pack.lookup_surface(surface)
    ]
    if found and found[0][0].name == CONCEPTS:
        return found[:1]
    return [] if any(entry.kind == "function_word" for _, entry in found) else found


@cache
def connectives() -> Mapping[str, tuple[str, bool]]:
    """Each known connective, with its link and whether the doer comes second."""
    known = {"differs from": ("differs from", False)}
    for entry in load_pack(QUESTIONS).entries:
        if link := entry.attr("link"):
            known[link] = link, False
            if turned := entry.attr("turned_link"):
                known[turned] = link, True
    return dict(sorted(known.items()))


@cache
def kin_of(link: str) -> frozenset[str]:
    """The links that also answer an open question: who asks what prevents, asks what reduces."""
    entries = [entry for entry in load_pack(QUESTIONS).entries if entry.attr("link") == link]
    return frozenset({link, *(entry.attr("kin", link) for entry in entries)})


@cache
def cues(kind: str) -> Table[str]:
    """The phrases of one class of the question pack."""
    return Table((words_of(e.lemma), e.lemma) for e in load_pack(QUESTIONS).lookup_kind(kind))


def mentions(words: Words, kind: str) -> bool:
    """Whether a phrase of a class stands anywhere among the words."""
    return any(cues(kind).match(words, at) for at in range(len(words)))


def split_period(text: str) -> tuple[str, Period | None]:
    """A text without the period that it names, such as "in 2024H1", and that period."""
    chunks = [chunk.strip("?!.,;:()\"'") for chunk in text.split()]
    year = next((at for at, chunk in enumerate(chunks) if _YEAR.search(chunk)), None)
    if year is None:
        return text, None
    starts = range(max(0, year - _PERIOD_WORDS), year + 1)
    stops = range(year + 1, min(len(chunks), year + _PERIOD_WORDS) + 1)
    for start, stop in sorted(((a, b) for a in starts for b in stops), key=lambda s: s[0] - s[1]):
        try:
            period = match_period(" ".join(chunks[start:stop]))
        except HazardError:
            continue
        if start and chunks[start - 1].lower() in _OPEN_ENDED:
            break
        return " ".join([*chunks[:start], *chunks[stop:]]), period
    return text, None


def _tag(words: Words, tables: Sequence[Table[Part]]) -> list[Part]:
    parts = []
    at = 0
    while at < len(words):
        matches = filter(None, (table.match(words, at) for table in tables))
        length, part = max(matches, key=lambda match: match[0], default=(1, Part("word", ())))
        parts.append(part._replace(words=words[at : at + length]))
        at += length
    return parts


def _plain_key(words: Words) -> str:
    return " ".join(map(base_form, words))


def _verb_forms(connective: str) -> list[str]:
    verb, _, rest = connective.partition(" ")
    return [connective] if verb == "is" else [connective, f"{base_form(verb)} {rest}"]


def _named_parts(names: Names) -> Iterable[tuple[Words, Part]]:
    for name in names.strategies:
        yield words_of(name), Part("term", (), _plain_key(words_of(name)), "strategy", name)
    for name in names.instruments:
        yield words_of(name), Part("term", (), _plain_key(words_of(name)), "instrument", name)


@cache
def _concept_table() -> Table[Part]:
    entries = load_pack(CONCEPTS).entries
    return Table(
        (words_of(surface), Part("term", (), _plain_key(words_of(e.lemma)), "concept", e.lemma))
        for e in entries
        for surface, _ in e.forms
    )


@cache
def _cue_table() -> Table[Part]:
    return Table(
        (
            words_of(surface),
            Part(
                cast(Role, entry.attr("role")),
                (),
                entry.attr("link"),
                turned=bool(entry.attr("turned")),
                participle=(surface, "participle") in entry.forms,
            ),
        )
        for entry in load_pack(QUESTIONS).entries
        if entry.attr("role")
        for surface, _ in entry.forms
    )
