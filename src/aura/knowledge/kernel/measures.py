"""Joins a numeral to its unit, where the words around them allow it."""

from dataclasses import dataclass
from fractions import Fraction

from aura.knowledge.kernel.hazards import UNRESOLVED
from aura.knowledge.kernel.numerals import Numeral, match_numeral, past_article
from aura.knowledge.kernel.shares import settled
from aura.knowledge.kernel.tokens import HYPHENS, Tokens, is_content_word, past_hyphen, peek
from aura.knowledge.kernel.units import Unit, UnitMatch, all_units, factor_between, match_unit
from aura.knowledge.kernel.vocabulary import surfaces

_QUOTES = frozenset("\"'“”‘’`")
_BRACKETS = {"[": "]", "(": ")", "{": "}", "<": ">"}
_CUE_KINDS = ("money_cue", "mass_cue", "time_cue")
_CUE_REACH = 12
_QUOTE_REACH = 60


@dataclass(slots=True)
class Measure:
    """An amount of a unit over the tokens from `start` up to `stop`, as it is being read."""

    value: Fraction
    start: int
    stop: int
    unit: Unit
    hazards: tuple[str, ...]
    guessed: bool = False


def match_measure(tokens: Tokens, numeral: Numeral) -> Measure | None:
    """A numeral with the unit after it, and any smaller parts: "5 feet and 2 inches"."""
    found = unit_after(tokens, numeral)
    if found is None:
        return None
    readings = [
        Measure(numeral.value, numeral.start, found.stop, unit, settled(numeral))
        for unit in _by_likelihood(tokens, numeral, found)
    ]
    for measure in readings:
        # A smaller part settles the unit: pounds that go on in ounces are a mass.
        if extend(tokens, measure):
            return measure
    readings[0].hazards += readings[0].unit.hazards
    return readings[0]


def match_single_unit(tokens: Tokens, at: int) -> Measure | None:
    """One of a unit, with no number: "an hour", "all day", "another month"."""
    article = tokens[at].lower in surfaces("article")
    if not article and tokens[at].lower not in surfaces("whole_determiner"):
        return None
    unit_at = past_hyphen(tokens, at + 1)
    unit_at += peek(tokens, unit_at).lower in surfaces("unit_filler")
    found = match_unit(tokens, unit_at)
    if found is None:
        return None
    unit, word = found.units[0], tokens[unit_at].lower
    if "base" not in found.forms and not (article and word in surfaces("spoken_symbol")):
        return None
    if not article and unit.dimension != "time":
        return None
    if unit.dimension != "time" and word in surfaces("everyday_name"):
        return None
    if word == "quarter" or (word == "second" and is_content_word(peek(tokens, found.stop))):
        return None
    return match_measure(tokens, Numeral(Fraction(1), at, unit_at))


def match_bare_unit(tokens: Tokens, at: int) -> Measure | None:
    """A time that leaves out its one, as in "the next hour and a half"."""
    if at < 0 or [token.lower for token in tokens[at + 1 : at + 4]] != ["and", "a", "half"]:
        return None
    found, before = match_unit(tokens, at), peek(tokens, at - 1).lower
    if not found or "base" not in found.forms or found.units[0].dimension != "time":
        return None
    if before in surfaces("rate_link") or before in surfaces("ordinal_word"):
        return None  # "a quarter on the first day and a half on the second"
    measure = Measure(Fraction(1), at, found.stop, found.units[0], ())
    return measure if extend(tokens, measure) else None


def unit_after(tokens: Tokens, numeral: Numeral) -> UnitMatch | None:
    """The unit that follows a numeral, unless it is more likely an ordinary word."""
    at = past_article(tokens, numeral)
    at += peek(tokens, at).lower in surfaces("unit_filler") and match_unit(tokens, at) is None
    closer = _BRACKETS.get(peek(tokens, at).text)
    found = match_unit(tokens, at + bool(closer))
    if found is None:
        return None
    if closer:
        closed = peek(tokens, found.stop).text == closer and len(tokens[at + 1].text) > 1
        return found._replace(stop=found.stop + 1) if closed else None
    token, after = tokens[at], peek(tokens, found.stop)
    if after.joined and after.kind == "digits" and not (token.joined and token.kind == "word"):
        return _doubted(found) if token.text in _QUOTES and token.joined else None
    if is_split_sign(tokens, at, found.stop):
        return None
    if found.stop > at + 1:
        return found
    if found.forms == {"symbol"}:
        return _as_symbol(tokens, numeral, at, found)
    if token.lower in surfaces("everyday_name") and found.units[0].dimension != "count":
        if "base" in found.forms and is_content_word(after):
            return None  # "3 real problems", "2 night shifts"
        return found if found.units[0].dimension == "time" else _doubted(found)
    return found


def is_split_sign(tokens: Tokens, at: int, stop: int) -> bool:
    """Whether a word and a sign only look like A$ or US$: "a $5 bill", "gave us $5"."""
    word = tokens[at]
    apart = stop == at + 2 and tokens[at + 1].kind == "sign" and not tokens[at + 1].joined
    priced = peek(tokens, stop).kind == "digits"
    return apart and priced and word.lower in surfaces("everyday_symbol") and word.text != "US"


def is_everyday_code(tokens: Tokens, at: int) -> bool:
    """Whether a currency's code is here just a word, as "all" and "try" are in lower case."""
    return tokens[at].lower in surfaces("everyday_symbol") and not tokens[at].text.isupper()


def extend(tokens: Tokens, measure: Measure) -> bool:
    """Add the smaller parts that follow a whole measure, and say whether there were any."""
    stop, last = measure.stop, measure.unit
    if measure.value.denominator != 1 or peek(tokens, measure.start - 1).lower == "between":
        return False
    sign = -1 if measure.value < 0 else 1
    while part := _next_part(tokens, measure, last):
        last = part.unit
        measure.value += sign * part.value * (factor_between(last, measure.unit) or 1)
        measure.stop = part.stop
        measure.hazards += part.hazards
        measure.guessed = part.guessed
        if part.guessed or part.value.denominator != 1:
            break
    return measure.stop > stop


def rate_unit(tokens: Tokens, at: int) -> tuple[Unit, int] | None:
    """The unit of a rate, as in "per hour" or "a gallon", and the index after it."""
    at = past_hyphen(tokens, at)  # "a $9-an-hour job"
    link, unit_at = peek(tokens, at).lower, past_hyphen(tokens, at + 1)
    found = match_unit(tokens, unit_at) if link in surfaces("rate_link") else None
    if found is None or len(found.units) > 1 or found.forms == {"plural"}:
        return None
    after, word = peek(tokens, found.stop), tokens[unit_at].lower
    if found.units[0].dimension == "money" or after.lower in surfaces("offset_word"):
        return None
    doubtful = word in surfaces("everyday_name") or word == "second" or "base" not in found.forms
    if link not in ("per", "/") and doubtful:
        return None
    return found.units[0], found.stop


def _doubted(found: UnitMatch) -> UnitMatch:
    units = tuple(unit._replace(hazards=(*unit.hazards, UNRESOLVED)) for unit in found.units)
    return found._replace(units=units)


def _as_symbol(tokens: Tokens, numeral: Numeral, at: int, found: UnitMatch) -> UnitMatch | None:
    token, after = tokens[at], peek(tokens, at + 1)
    in_digits = tokens[numeral.stop - 1].kind != "word"
    if token.text in _QUOTES:
        return _doubted(found) if in_digits and not _closes_quotation(tokens, at) else None
    if token.kind == "word" and len(token.text) == 1:
        opens_word = after.joined and after.kind == "sign" and peek(tokens, at + 2).joined
        if not in_digits or (opens_word and after.text in "-&." and not token.joined):
            return None  # "3 t-shirts", "5 p.m."
        if token.text == "s" and numeral.value >= 1000 and numeral.value % 10 == 0:
            return None  # "the 1990s"
    if token.lower not in surfaces("everyday_symbol"):
        return found
    if found.units[0].dimension == "money":
        return None if is_everyday_code(tokens, at) else found
    if token.lower == "in" and not token.joined:
        # Only where the preposition would be left dangling: "12 in.", "12 in long".
        dangling = after.text in ("", ".", ",", ")", "x", "long", "wide", "tall", "high", "thick")
        return _doubted(found) if dangling and in_digits else None
    return found if token.joined else _doubted(found)


def _closes_quotation(tokens: Tokens, at: int) -> bool:
    if not tokens[at].joined and tokens[at].text != '"':
        return True
    if peek(tokens, at + 1).lower == "s":
        return True
    quotes = 0
    for before in range(max(at - _QUOTE_REACH, 0), at):
        is_mark = peek(tokens, before - 1).kind == "digits" and quotes % 2 == 0
        quotes += tokens[before].text in _QUOTES and not is_mark
    return quotes % 2 == 1


def _by_likelihood(tokens: Tokens, numeral: Numeral, found: UnitMatch) -> list[Unit]:
    """The readings of a unit: first the one that the nearest cue hints at, then the default."""
    if len(found.units) == 1:
        return list(found.units)
    ambiguous = surfaces("ambiguous").get(tokens[found.stop - 1].lower)
    default = ambiguous.attr("default") if ambiguous else ""
    distances: dict[str, int] = {}
    for distance in range(_CUE_REACH):
        for at in (found.stop + distance, numeral.start - 1 - distance):
            for kind in _CUE_KINDS:
                if cue := surfaces(kind).get(peek(tokens, at).lower):
                    distances.setdefault(cue.attr("dimension"), distance)
    return sorted(
        found.units,
        key=lambda unit: (distances.get(unit.dimension, _CUE_REACH), unit.id != default),
    )


def _next_part(tokens: Tokens, measure: Measure, last: Unit) -> Measure | None:
    link = peek(tokens, measure.stop).lower
    at = measure.stop + (link in ("and", ",") or link in HYPHENS)
    symbol = tokens[measure.stop - 1]
    at += link == "." and symbol.kind == "word" and len(symbol.text) <= 2  # "5 ft. 2 in."
    at += link == "," and peek(tokens, at).lower == "and"
    numeral = match_numeral(tokens, at)
    if numeral is None or numeral.form not in ("cardinal", "fraction") or numeral.value < 0:
        return None
    if found := unit_after(tokens, numeral):
        for unit in found.units:
            size = factor_between(unit, last)
            if size and size < 1 and size * numeral.value < 1 and _goes_on_in(last, unit):
                return Measure(numeral.value, at, found.stop, unit, settled(numeral))
        return None
    after = peek(tokens, numeral.stop)
    if is_content_word(after) or after.lower in ("of", "the") or after.kind == "digits":
        return None
    if after.joined and (after.kind == "word" or peek(tokens, numeral.stop + 1).joined):
        return None  # the start of a name, a time or a range
    if "quarter_coin" in numeral.hazards and last.base == "dollar" and last.factor != 1:
        return None  # "3 dimes and a quarter"
    if link == "and" and numeral.form == "fraction" and numeral.value < 1:
        return Measure(numeral.value, at, numeral.stop, last, settled(numeral))
    in_words = link == "and" and tokens[at].kind == "word" and after.kind != "word"
    if (at == measure.stop or in_words) and numeral.form == "cardinal" and not numeral.hazards:
        return _unnamed_part(tokens, numeral, last)
    return None


def _goes_on_in(larger: Unit, smaller: Unit) -> bool:
    listed = f"{larger.name} {smaller.name}" in surfaces("compound")
    return listed or larger.dimension == "time" or smaller.name in larger.minor


def _unnamed_part(tokens: Tokens, numeral: Numeral, larger: Unit) -> Measure | None:
    """The guess that "five dollars fifty", "six foot two" and "1h30" leave out the next unit."""
    token = tokens[numeral.start]
    if larger.dimension == "money" and (token.kind == "word" or len(token.text) == 2):
        name = "cent" if larger.name == "dollar" else next(iter(larger.minor), "")
    elif larger.name == "hour" and token.joined:
        name = "minute"
    else:
        name = "inch" if larger.name == "foot" else ""
    smaller = all_units().get(f"unit:{name}")
    size = smaller and factor_between(smaller, larger)
    if not smaller or not size or numeral.value * size >= 1 or numeral.value.denominator != 1:
        return None
    return Measure(numeral.value, numeral.start, numeral.stop, smaller, (UNRESOLVED,), guessed=True)
