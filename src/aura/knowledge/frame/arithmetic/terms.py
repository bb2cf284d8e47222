"""A text as terms: numbers with their units, and words with their senses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from aura.knowledge.frame.gaps import Span
from aura.knowledge.frame.lexicon import meaning_of
from aura.knowledge.kernel.numerals import match_numeral
from aura.knowledge.kernel.tokens import HYPHENS, Token, peek
from aura.knowledge.kernel.units import Unit, lookup_units, match_unit
from aura.knowledge.packs.loader import mount
from aura.knowledge.packs.model import Entry, Lexicon

_MEASURES = ("length", "area", "volume", "mass", "time", "money")


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    """A number, a word or a fixed phrase. `senses` are its entries in the pack of operations."""

    text: str
    span: Span
    classes: frozenset[str] = frozenset()
    senses: tuple[Entry, ...] = ()
    value: Fraction | None = None
    unit: Unit | None = None

    def has(self, *classes: str) -> bool:
        """Whether the grammar's packs put it in one of these classes."""
        return not self.classes.isdisjoint(classes)

    def sense(self, *kinds: str) -> Entry | None:
        """Its entry in one of these classes of the pack of operations."""
        return next((e for e in self.senses if e.kind in kinds or set(e.tags) & set(kinds)), None)

    def means(self, kind: str) -> str:
        entry = self.sense(kind)
        return entry.lemma if entry else ""

    @property
    def is_noun(self) -> bool:
        """A word that the packs lack is taken for a noun."""
        return self.has("noun") or (not self.classes and self.text[:1].isalpha())


NO_TERM = Term("", (0, 0), frozenset({"end"}))
Terms = Sequence[Term]


def operations_pack() -> Lexicon:
    return mount("en_operations_v1")


def term_at(terms: Terms, at: int) -> Term:
    return terms[at] if 0 <= at < len(terms) else NO_TERM


def amounts_in(terms: Terms) -> list[Term]:
    return [term for term in terms if term.has("number")]


def any_sense(terms: Terms, *kinds: str) -> bool:
    return any(term.sense(*kinds) for term in terms)


def any_word(terms: Terms, *texts: str) -> bool:
    return any(term.text in texts for term in terms)


def sentences_of(terms: Terms) -> list[Terms]:
    sentences: list[list[Term]] = [[]]
    for term in terms:
        if term.has("stop"):
            sentences.append([])
        else:
            sentences[-1].append(term)
    return [sentence for sentence in sentences if sentence]


def span_of(terms: Terms) -> Span:
    return terms[0].span[0], terms[-1].span[1]


def read_terms(tokens: list[Token]) -> list[Term]:
    return list(_terms(tokens))


def _terms(tokens: list[Token]) -> Iterator[Term]:
    lowers = [token.lower for token in tokens]
    at, last = 0, NO_TERM
    while at < len(tokens):
        token = tokens[at]
        joins_words = token.text in HYPHENS and token.joined and peek(tokens, at + 1).kind == "word"
        abbreviates = token.text == "." and last.unit and peek(tokens, at + 1).text[:1].islower()
        if (joins_words and len(peek(tokens, at + 1).text) > 1) or abbreviates:
            at += 1
            continue
        last, at = _number(tokens, at) or _phrase(tokens, lowers, at)
        yield last


def _number(tokens: list[Token], at: int) -> tuple[Term, int] | None:
    signs = lookup_units(tokens[at].text) if tokens[at].kind == "sign" else ()
    unit = signs[0] if signs and signs[0].dimension == "money" else None
    numeral = match_numeral(tokens, at + bool(unit))
    if numeral is None:
        return None
    stop = numeral.stop
    if unit is None and numeral.form in ("cardinal", "fraction"):
        start = stop + (peek(tokens, stop).text in HYPHENS and peek(tokens, stop).joined)
        unit, stop = _unit(tokens, start) or (None, stop)
    classes = {numeral.form, *(["number"] * (numeral.form != "ordinal"))}
    classes |= {"doubtful"} if numeral.hazards else set()
    span = (tokens[at].start, tokens[stop - 1].end)
    text = tokens[at].lower if numeral.stop == at + 1 else str(numeral.value)
    return Term(text, span, frozenset(classes), value=numeral.value, unit=unit), stop


def _unit(tokens: list[Token], at: int) -> tuple[Unit, int] | None:
    found = match_unit(tokens, at)
    if found is None or meaning_of(tokens[at].lower).classes & {"preposition", "indefinite"}:
        return None
    units = [unit for unit in found.units if unit.dimension in _MEASURES]
    return (units[0], found.stop) if units else None


def _phrase(tokens: list[Token], lowers: list[str], at: int) -> tuple[Term, int]:
    token = tokens[at]
    if token.kind != "word":
        classes = {"stop"} if token.text in ".?!" else meaning_of(token.text).classes
        return Term(token.text, (token.start, token.end), frozenset({"sign", *classes})), at + 1
    length, senses = next(iter(operations_pack().match_phrases(lowers, at)), (1, ()))
    unit, stop = _unit(tokens, at) or (None, at)
    if stop > at + length:
        senses = ()
    elif senses or (len(token.text) < 3 and lowers[at - 1] not in ("many", "in")):
        unit = None
    stop = max(stop, at + length)
    text = " ".join(lowers[at:stop]).replace("’", "'")
    entries = tuple(sense.entry for sense in senses)
    span = (token.start, tokens[stop - 1].end)
    return Term(text, span, meaning_of(text).classes, entries, unit=unit), stop
