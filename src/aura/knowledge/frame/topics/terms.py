"""A text as terms: numbers with their units, and words with their roles in the topics' pack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from aura.knowledge.frame.gaps import Span
from aura.knowledge.frame.lexicon import meaning_of, name_features
from aura.knowledge.kernel.numerals import match_numeral
from aura.knowledge.kernel.tokens import HYPHENS, Token, peek
from aura.knowledge.kernel.units import Unit, lookup_units, match_unit
from aura.knowledge.kernel.units import unit as lookup_unit
from aura.knowledge.packs.loader import mount
from aura.knowledge.packs.model import Entry, Lexicon

_LISTING = (",", "and", "by", "x", "×")
_HOURS = 24
_MEASURES = ("length", "area", "volume", "mass", "time", "money")


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    """A number, a word or a fixed phrase. `senses` are its entries in the topics' pack.

    A time of day has its hour, its minute and its "am" or "pm" in `clock`.
    """

    text: str
    span: Span
    classes: frozenset[str] = frozenset()
    lemma: str = ""
    verb: str = ""
    senses: tuple[Entry, ...] = ()
    value: Fraction | None = None
    unit: Unit | None = None
    clock: tuple["Term", ...] = ()

    def has(self, *classes: str) -> bool:
        """Whether the grammar's packs put it in one of these classes."""
        return not self.classes.isdisjoint(classes)

    def sense(self, *kinds: str) -> Entry | None:
        """Its entry in one of these classes of the topics' pack."""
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


def topics_pack() -> Lexicon:
    return mount("en_topics_v1")


def term_at(terms: Terms, at: int) -> Term:
    return terms[at] if 0 <= at < len(terms) else NO_TERM


def amounts_in(terms: Terms) -> list[Term]:
    """The numbers that are no ordinals. "No one" and an opening "One clock" count nothing."""
    found = []
    for at, term in enumerate(terms):
        before = term_at(terms, at - 1)
        picks = before.has("stop", "end", "none", "each") or before.text in (",", "only", "if")
        if term.has("number") and not (term.text == "one" and picks and not term.unit):
            found.append(term)
    return found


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


def story_and_question(terms: Terms) -> tuple[Terms, Terms]:
    """The question runs from its opening word, in the last sentence, to the end."""
    last = sentences_of(terms)[-1]
    opener = next((t for t in last if t.has("wh") or t.sense("ask")), None)
    if opener is None or opener is last[-1] or any_word(terms[: terms.index(last[0])], "?"):
        return terms, []
    return terms[: terms.index(opener)], last[last.index(opener) :]


def clause_of(story: Terms, amount: Term) -> Terms:
    at = story.index(amount)
    breaks = [i for i, term in enumerate(story) if term.has("stop", "coordinator", "subordinator")]
    start = max((i + 1 for i in breaks if i < at), default=0)
    return story[start : min((i for i in breaks if i > at), default=len(story))]


def only_recalls(words: Terms, story: Terms, *allowed: str) -> bool:
    """Whether each of some words is allowed outright, or is a noun, verb or name of the story."""
    told = {form for term in story for form in _forms(term)}
    for word in words:
        known = _forms(word)
        content = word.is_noun or word.has("verb", "adjective")
        plain = word.has("auxiliary", "definite", "possessive", "nominative") or word.text == "of"
        if not (plain or known & set(allowed) or (content and known & told)):
            return False
    return True


def _forms(term: Term) -> set[str]:
    """A word that the packs lack is matched with or without its last s."""
    bare = term.text.removesuffix("'s")
    return {bare, term.lemma, term.verb, bare if term.classes else bare.removesuffix("s")} - {""}


def noun_run(terms: Terms, start: int) -> Terms:
    """The words from `start` that make up one noun phrase, with any "of" inside it."""
    stop = start
    while (word := term_at(terms, stop)) is not NO_TERM and (
        word.is_noun or word.has("adjective", "clitic", "participle") or word.text == "of"
    ):
        after_head = stop > start and terms[stop - 1].has("plural") and word.text != "of"
        if word.has("auxiliary", "preposition") or (after_head and not word.has("noun")):
            break
        stop += 1
    return terms[start:stop]


def read_terms(tokens: list[Token]) -> list[Term]:
    """In "4, 6 and 9 minutes" and "8 by 3 meters", the unit is that of each number."""
    terms = list(_terms(tokens))
    for at in reversed(range(len(terms) - 2)):
        first, link, second = terms[at : at + 3]
        measured = second.has("number") and second.unit and second.unit.dimension != "money"
        if measured and first.has("cardinal") and not first.unit and link.text in _LISTING:
            terms[at] = replace(first, unit=second.unit)
    return terms


def _terms(tokens: list[Token]) -> Iterator[Term]:
    lowers = [token.lower for token in tokens]
    at, last = 0, NO_TERM
    while at < len(tokens):
        token = tokens[at]
        joins_words = token.text in HYPHENS and token.joined and peek(tokens, at + 1).kind == "word"
        abbreviates = token.text == "." and (
            last.has("title") or (last.unit and peek(tokens, at + 1).text[:1].islower())
        )
        if (joins_words and len(peek(tokens, at + 1).text) > 1) or abbreviates:
            at += 1
            continue
        last, at = _time_of_day(tokens, at) or _number(tokens, at) or _phrase(tokens, lowers, at)
        yield last


def _time_of_day(tokens: list[Token], at: int) -> tuple[Term, int] | None:
    """ "2:15 pm", "9 a.m." and "at 10:50". A ratio such as 5:12 is none."""
    hour, stop, minute = tokens[at], at + 1, NO_TERM
    if not hour.text.isdecimal() or len(hour.text) > 2 or int(hour.text) > _HOURS:
        return None
    digits = peek(tokens, at + 2)
    if peek(tokens, stop).text == ":" and len(digits.text) == 2 and "00" <= digits.text < "60":
        if not digits.text.isdecimal():
            return None
        minute, stop = _clock_part(digits, "unit:minute"), at + 3
    letters = [token.lower for token in tokens[stop : stop + 3]]
    length = 3 if letters[1:] == [".", "m"] else 1
    half = "".join(letters[:length]).replace(".", "")
    senses = tuple(
        s.entry for s in topics_pack().lookup_surface(half) if s.entry.kind == "half_day"
    )
    if senses and 0 < int(hour.text) <= _HOURS // 2:
        stop += length
        stop += (
            length > 1
            and peek(tokens, stop).text == "."
            and peek(tokens, stop + 1).text[:1].islower()
        )
    elif (
        senses
        or minute is NO_TERM
        or peek(tokens, at - 1).lower not in ("at", "from", "to", "until")
    ):
        return None
    span = (hour.start, tokens[stop - 1].end)
    parts = (
        _clock_part(hour, "unit:hour"),
        minute,
        Term(half, span, senses=senses) if senses else NO_TERM,
    )
    return Term("time of day", span, frozenset({"time of day"}), clock=parts), stop


def _clock_part(digits: Token, unit_id: str) -> Term:
    span = (digits.start, digits.end)
    return Term(digits.text, span, value=Fraction(int(digits.text)), unit=lookup_unit(unit_id))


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
    length, senses = next(iter(topics_pack().match_phrases(lowers, at)), (1, ()))
    unit, stop = _unit(tokens, at) or (None, at)
    if stop > at + length:
        senses = ()
    elif senses or (len(token.text) < 3 and lowers[at - 1] not in ("many", "in")):
        unit = None
    stop = max(stop, at + length)
    text = " ".join(lowers[at:stop]).replace("’", "'")
    owner = text.removesuffix("'s")
    meaning = meaning_of(owner)
    term = Term(
        text,
        (token.start, tokens[stop - 1].end),
        meaning.classes,
        meaning.lemma,
        meaning.verb,
        tuple(sense.entry for sense in senses or topics_pack().lookup_surface(owner)),
        unit=unit,
    )
    if owner != text and not term.has("wh", "pronoun"):
        term = replace(term, classes=term.classes | {"noun", "owner"})
    opens = not at or tokens[at - 1].text in ".?!"
    unlisted = not (term.classes or term.senses or term.unit)
    named = unlisted or (name_features(owner) is not None and not term.senses)
    if token.text[0].isupper() and token.text != "I" and (named or not opens):
        term = replace(term, classes=term.classes | {"noun", "name"})
    return term, stop
