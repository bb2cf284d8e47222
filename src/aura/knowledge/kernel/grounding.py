"""Finds the quantities in English text. A doubtful reading carries a hazard, or is left out."""

from fractions import Fraction
from functools import cache
from typing import Literal

import msgspec

from aura.knowledge.kernel.digits import AMBIGUOUS_FORMAT, MINUS_SIGNS, PART_OF_CODE
from aura.knowledge.kernel.hazards import UNRESOLVED, lookup_hazards
from aura.knowledge.kernel.measures import (
    Measure,
    match_bare_unit,
    match_measure,
    match_single_unit,
    rate_unit,
    unit_after,
)
from aura.knowledge.kernel.money import (
    match_prefixed_money,
    match_scaled_money,
    money_openers,
    sign_belongs_to_next,
)
from aura.knowledge.kernel.numerals import Numeral, match_numeral
from aura.knowledge.kernel.provenance import Span
from aura.knowledge.kernel.scalars import CHANGE_OR_SHARE, base_hazards
from aura.knowledge.kernel.shares import with_scale
from aura.knowledge.kernel.tokens import HYPHENS, Tokens, is_content_word, peek, phrases, tokenize
from aura.knowledge.kernel.units import lookup_container
from aura.knowledge.kernel.vocabulary import number_words, surfaces, values
from aura.knowledge.packs.model import Provenance

FactKind = Literal["number", "ordinal", "percent", "money", "duration", "measure"]

_KIND_OF_DIMENSION: dict[str, FactKind] = {"money": "money", "time": "duration", "count": "number"}
_SHORTEST_NOUN = 4


class Fact(msgspec.Struct, frozen=True):
    """A quantity in a text. `value` is in `unit` as written, and `per` is the unit of a rate."""

    span: Span
    surface: str
    kind: FactKind
    value: Fraction
    unit: str | None
    provenance: Provenance
    hazards: tuple[str, ...]
    source_token: str
    per: str | None = None


def ground(text: str) -> list[Fact]:
    """Every quantity in a text, from left to right."""
    return _Scan(text).run()


def facts_json(facts: list[Fact]) -> dict[str, list[dict[str, object]]]:
    """Facts as `aura ground --json` prints them, with each value as an exact fraction."""
    return {"facts": [{**msgspec.structs.asdict(f), "value": str(f.value)} for f in facts]}


@cache
def _numeral_openers() -> frozenset[str]:
    """The words and signs at which a quantity can start, but for a currency."""
    kinds = ("article", "whole_determiner", "negative_word", "fraction_word", "fraction_sign")
    openers = {surface for kind in (*kinds, "loose_quantifier") for surface in surfaces(kind)}
    openers |= phrases("multiplier").first_words | phrases("percent_marker").first_words
    return frozenset({*openers, *number_words(), *MINUS_SIGNS, "point"})


class _Scan:
    """One pass over one text. Each reader returns the index after what it took, or 0."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokenize(text)
        self.facts: list[Fact] = []
        self.last_stop = -1

    def run(self) -> list[Fact]:
        tokens, openers, currencies = self.tokens, _numeral_openers(), money_openers()
        at = 0
        while at < len(tokens):
            token, stop = tokens[at], 0
            if token.lower in currencies:
                stop = self._measure(match_prefixed_money(tokens, at))
            if not stop and (token.kind == "digits" or token.lower in openers):
                stop = (
                    self._numeral(at)
                    or self._measure(match_single_unit(tokens, at))
                    or self._couple(at)
                    or self._percent_phrase(at)
                )
            at = stop or at + 1
        return self.facts

    def _numeral(self, at: int) -> int:
        tokens = self.tokens
        numeral = match_numeral(tokens, at)
        if numeral is None:
            return 0
        before = peek(tokens, at - 1)
        after_letters = tokens[at].joined and before.kind == "word" and before.lower != "x"
        if after_letters and at != self.last_stop:
            return numeral.stop  # the digits of a name: A4, B2B
        if at - 2 >= self.last_stop and (measure := match_bare_unit(tokens, at - 2)):
            return self._measure(measure)
        if _ends_name(tokens, at) and at - 1 != self.last_stop:
            return self._plain(numeral._replace(hazards=(*numeral.hazards, PART_OF_CODE)))
        if numeral.form in ("cardinal", "fraction"):
            measure = match_scaled_money(tokens, numeral) or match_measure(tokens, numeral)
            if measure and not sign_belongs_to_next(tokens, numeral, measure):
                return self._measure(measure)
        return self._plain(_with_ratio(tokens, numeral))

    def _plain(self, numeral: Numeral) -> int:
        tokens = self.tokens
        after = peek(tokens, numeral.stop)
        has_suffix = after.joined and after.kind == "word" and after.lower != "x"
        if (has_suffix and len(after.text) < _SHORTEST_NOUN) or _is_pronoun(tokens, numeral):
            return numeral.stop
        hazards = numeral.hazards
        if after.lower != "of" and not (numeral.form == "multiplier" and after.lower == "as"):
            hazards += base_hazards(numeral)
        if numeral.form == "percent":
            hazards += lookup_hazards(f"percent {after.lower}")
        container = lookup_container(after.lower) if numeral.form == "cardinal" else None
        kind: FactKind = "number"
        if numeral.form in ("ordinal", "percent"):
            kind = "ordinal" if numeral.form == "ordinal" else "percent"
        if container:
            hazards += container.hazards
        return self._add(numeral, kind, container.id if container else None, hazards)

    def _measure(self, measure: Measure | None) -> int:
        if measure is None:
            return 0
        kind = _KIND_OF_DIMENSION.get(measure.unit.dimension, "measure")
        rate = rate_unit(self.tokens, measure.stop)
        per = rate[0].id if rate else None
        stop = self._add(measure, kind, measure.unit.id, measure.hazards, measure.guessed, per)
        return rate[1] if rate else stop

    def _couple(self, at: int) -> int:
        """Reads "a couple of days" as likely two, and "a couple hundred" as likely 200."""
        word = self.tokens[at].lower
        if word not in values("loose_quantifier"):
            return 0
        start = at - (peek(self.tokens, at - 1).lower in surfaces("article"))
        stop = at + 1 + (peek(self.tokens, at + 1).lower == "of")
        hazards = surfaces("loose_quantifier")[word].hazards
        two = Numeral(values("loose_quantifier")[word], start, stop, hazards=hazards)
        numeral = with_scale(self.tokens, two)
        if measure := match_measure(self.tokens, numeral):
            measure.guessed = True
            return self._measure(measure)
        return 0 if numeral is two else self._add(numeral, "number", None, hazards, guessed=True)

    def _percent_phrase(self, at: int) -> int:
        """A text that opens "percent of 20" may be giving the percentage, or asking for it."""
        marker = phrases("percent_marker").match(self.tokens, at) if at == 0 else None
        if marker is None or peek(self.tokens, marker[1]).lower != "of":
            return 0
        numeral = match_numeral(self.tokens, marker[1] + 1)
        if numeral is None or numeral.form != "cardinal":
            return 0
        share = Numeral(numeral.value * values("percent_marker")[marker[0][0]], at, numeral.stop)
        return self._add(share, "percent", None, (CHANGE_OR_SHARE, UNRESOLVED), guessed=True)

    def _add(
        self,
        reading: Numeral | Measure,
        kind: FactKind,
        unit: str | None,
        hazards: tuple[str, ...],
        guessed: bool = False,
        per: str | None = None,
    ) -> int:
        hazards += self._doubt_neighbour(reading, kind, unit)
        span = self.tokens[reading.start].start, self.tokens[reading.stop - 1].end
        surface = self.text[span[0] : span[1]]
        provenance: Provenance = "speculative" if guessed else "problem_text"
        hazards = tuple(dict.fromkeys(hazards))
        fact = Fact(span, surface, kind, reading.value, unit, provenance, hazards, surface, per)
        self.facts.append(fact)
        self.last_stop = reading.stop
        return reading.stop

    def _doubt_neighbour(
        self, reading: Numeral | Measure, kind: FactKind, unit: str | None
    ) -> tuple[str, ...]:
        """Flag the fact before this one if the two may be one, and return this one's share."""
        if not self.facts or reading.start - self.last_stop > 1:
            return ()
        tokens, last = self.tokens, self.facts[-1]
        if last.kind == "ordinal" or kind == "ordinal":
            return ()
        is_bare = last.kind == "number" and last.unit is None
        if reading.start == self.last_stop:
            # "Nineteen eighty-four" and "ten thirty" are one thing, said as two numbers.
            in_words = tokens[reading.start - 1].kind == tokens[reading.start].kind == "word"
            if not (is_bare and in_words and unit is None):
                return ()
            self._flag_last(AMBIGUOUS_FORMAT)
            return (AMBIGUOUS_FORMAT,)
        link = tokens[self.last_stop]
        if link.text == "." and not link.joined and tokens[self.last_stop - 1].kind == "digits":
            self._flag_last(AMBIGUOUS_FORMAT)  # "1 . 6" may be a decimal that was set apart
            return (AMBIGUOUS_FORMAT,)
        if link.lower in surfaces("range_word"):
            gains_unit = is_bare and (kind != "number" or unit is not None)
            scaled = _has_scale(tokens, reading.start + 1, reading.stop)
            if gains_unit or (
                scaled and not _has_scale(tokens, self.last_stop - 1, self.last_stop)
            ):
                self._flag_last("elided_scale_or_unit")
        return ()

    def _flag_last(self, hazard: str) -> None:
        last = self.facts[-1]
        if hazard not in last.hazards:
            self.facts[-1] = msgspec.structs.replace(last, hazards=(*last.hazards, hazard))


def _has_scale(tokens: Tokens, start: int, stop: int) -> bool:
    scales = surfaces("scale_word"), surfaces("money_scale")
    return any(token.lower in table for token in tokens[start:stop] for table in scales)


def _ends_name(tokens: Tokens, at: int) -> bool:
    """Whether digits are hyphenated to a name, as in "F-16"."""
    hyphen, name = peek(tokens, at - 1), peek(tokens, at - 2)
    tied = tokens[at].kind == "digits" and tokens[at].joined and hyphen.joined
    return tied and hyphen.text in HYPHENS and is_content_word(name)


def _is_pronoun(tokens: Tokens, numeral: Numeral) -> bool:
    if numeral.stop > numeral.start + 1 or tokens[numeral.start].lower != "one":
        return False
    before, after = peek(tokens, numeral.start - 1).lower, peek(tokens, numeral.stop)
    counts_noun = before in ("last", "next") and is_content_word(after)
    return (before in surfaces("pointing_word") and not counts_noun) or after.lower == "another"


def _with_ratio(tokens: Tokens, top: Numeral) -> Numeral:
    """A ratio: "one over three", "2 out of 5", "one in ten". The link may be a preposition."""
    link = phrases("ratio_link").match(tokens, top.stop) if top.form == "cardinal" else None
    bottom = link and match_numeral(tokens, link[1])
    if not link or not bottom or bottom.form != "cardinal" or bottom.value <= 0:
        return top
    word, counts_noun = link[0][0], is_content_word(peek(tokens, bottom.stop))
    is_share = word == "over" or top.value <= bottom.value
    is_setting = _looks_like_year(tokens[bottom.start].text) or (top.value > 1 and counts_noun)
    if not is_share or (word == "in" and is_setting):
        return top  # "5 in 2024", "2 in 3 games"
    if bottom.hazards or unit_after(tokens, bottom):
        return top
    hazards = top.hazards + (() if word == "over" and not counts_noun else (UNRESOLVED,))
    return Numeral(top.value / bottom.value, top.start, bottom.stop, hazards=hazards)


def _looks_like_year(text: str) -> bool:
    return len(text) == 4 and text.isdecimal() and not text.endswith("000")
