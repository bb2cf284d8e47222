"""The longest number at a token, in words, digits or both. Units are not its concern."""

from fractions import Fraction
from functools import cache

from aura.knowledge.kernel.digits import (
    AMBIGUOUS_FORMAT,
    MINUS_SIGNS,
    Numeral,
    match_notation,
    match_plain,
)
from aura.knowledge.kernel.hazards import UNRESOLVED, lookup_hazards
from aura.knowledge.kernel.shares import match_fraction, settled, with_added_fraction, with_scale
from aura.knowledge.kernel.spelled import Count, match_count, match_small
from aura.knowledge.kernel.tokens import Tokens, is_content_word, past_hyphen, peek, phrases
from aura.knowledge.kernel.vocabulary import number_words, surfaces, values

__all__ = ["Numeral", "match_numeral"]

_MOST_DECIMAL_WORDS = 100


def match_numeral(tokens: Tokens, at: int) -> Numeral | None:
    """The number that starts at a token, or None. A number past the limit on digits is refused."""
    if not 0 <= at < len(tokens):
        return None
    if tokens[at].kind == "word" and not may_open_numeral(tokens[at].lower):
        return None
    if tokens[at].text in (",", ".", "?", "$") and peek(tokens, at + 1).kind != "digits":
        return None
    sign = _negative_sign(tokens, at)
    numeral = _unsigned(tokens, at if sign is None else at + 1)
    if numeral is None:
        return None
    if numeral.form in ("ordinal", "multiplier"):
        return numeral if sign is None else None
    numeral = _with_percent(tokens, numeral)
    if sign is None:
        return numeral
    return Numeral(-numeral.value, at, numeral.stop, numeral.form, numeral.hazards + sign)


def may_open_numeral(word: str) -> bool:
    """Whether some number begins with this word, given in lower case."""
    return word in _opening_words()


@cache
def _opening_words() -> frozenset[str]:
    """Every word that a number can open with. Most words are spared a search by not being one."""
    kinds = ("article", "negative_word", "scale_word", "fraction_word")
    singles = {word for kind in kinds for word in surfaces(kind)}
    return frozenset({"point", *singles, *number_words(), *phrases("multiplier").first_words})


def is_minus_sign(tokens: Tokens, at: int) -> bool:
    """Whether a dash touches what follows it, and nothing from which that could be subtracted."""
    dash, before = peek(tokens, at), peek(tokens, at - 1)
    closes = before.kind != "sign" or before.text in ")]%°" or before.text in MINUS_SIGNS
    closes = closes or before.text in surfaces("fraction_sign")
    return dash.text in MINUS_SIGNS and peek(tokens, at + 1).joined and not (dash.joined and closes)


def _negative_sign(tokens: Tokens, at: int) -> tuple[str, ...] | None:
    """The hazards of reading a token as a minus sign, or None if it is not one."""
    token = tokens[at]
    if token.text not in MINUS_SIGNS and token.lower not in surfaces("negative_word"):
        return None
    before = peek(tokens, at - 1)
    after_number = before.kind == "digits" or before.lower in number_words()
    if token.kind == "word":
        if after_number and token.lower == "minus":
            return None
        opens_value = not before.kind or before.lower in surfaces("value_opener")
        return () if opens_value or token.lower != "minus" else (UNRESOLVED,)
    if peek(tokens, at + 1).kind == "word":
        return (AMBIGUOUS_FORMAT,) if not token.joined and tokens[at + 1].joined else None
    if is_minus_sign(tokens, at):
        return (AMBIGUOUS_FORMAT,) if after_number else ()
    # A dash set apart is a bullet, a pause or a subtraction, unless only a number can follow.
    if before.lower in ("is", "=", "(") or (token.text == "−" and not after_number):
        return ()
    return (AMBIGUOUS_FORMAT,) if at == 0 else None


def _unsigned(tokens: Tokens, at: int) -> Numeral | None:
    token = peek(tokens, at)
    if token.kind != "word":
        if token.kind and (notation := match_notation(tokens, at)):
            return notation if notation.form == "ordinal" else with_scale(tokens, notation)
    elif found := phrases("multiplier").match(tokens, at):
        if (peek(tokens, at - 1).lower, token.lower) != ("in", "half"):
            return Numeral(values("multiplier")[found[0][0]], at, found[1], "multiplier")
    elif token.lower == "point" and _may_open_decimals(tokens, at):
        return _with_decimals(tokens, Numeral(Fraction(0), at, at))
    if not token.kind:
        return None
    count = match_count(tokens, at, ordinals=False)
    if fraction := match_fraction(tokens, at, count):
        return fraction
    if count is None or _may_end_in_ordinal(tokens, count):
        place = match_count(tokens, at, ordinals=True)
        if place and place.ordinal and not place.ordinal.plural:
            return _ordinal(tokens, at, place)
    if count is None:
        return None
    whole = Numeral(count.value, at, count.stop, hazards=count.hazards)
    return (
        _with_decimals(tokens, whole)
        or with_added_fraction(tokens, at, count)
        or _with_scale_letter(tokens, whole, count)
    )


def _may_end_in_ordinal(tokens: Tokens, count: Count) -> bool:
    """A cheap test that spares most numbers a second reading."""
    return count.scale > 1 or peek(tokens, past_hyphen(tokens, count.stop)).lower in number_words()


def _ordinal(tokens: Tokens, at: int, count: Count) -> Numeral | None:
    last = tokens[count.stop - 1].lower
    if count.stop == at + 2 and tokens[at].lower in surfaces("article"):
        return None  # the ordinal of "a hundredth time" starts after the article
    hazards = lookup_hazards(last) if count.stop == at + 1 or last == "second" else ()
    return Numeral(count.value, at, count.stop, "ordinal", hazards)


def _may_open_decimals(tokens: Tokens, at: int) -> bool:
    before = peek(tokens, at - 1)
    names_point = is_content_word(before) or before.lower in surfaces("pointing_word")
    return before.lower == "oh" or not names_point


def _with_decimals(tokens: Tokens, whole: Numeral) -> Numeral | None:
    """The decimals of "three point one four" and "two point seventy-five"."""
    if peek(tokens, whole.stop).lower != "point" or whole.value.denominator != 1:
        return None
    digits, at = "", whole.stop + 1
    if peek(tokens, whole.start).kind == "digits" and peek(tokens, at).text.isdecimal():
        decimals = match_plain(tokens, at)  # "1 point 5", unless it is a score and then a count
        value = whole.value + decimals.value / 10 ** len(tokens[at].text)
        return with_scale(tokens, Numeral(value, whole.start, decimals.stop, hazards=(UNRESOLVED,)))
    while len(digits) < _MOST_DECIMAL_WORDS:
        if peek(tokens, at).lower == "oh":
            digits, at = digits + "0", at + 1
        elif small := match_small(tokens, at, ordinals=False):
            digits, at = digits + str(small.value), small.stop
        else:
            break
    if not digits:
        return None
    value = whole.value + Fraction(int(digits), 10 ** len(digits))
    return with_scale(tokens, whole._replace(value=value, stop=at))


def _with_scale_letter(tokens: Tokens, whole: Numeral, count: Count) -> Numeral:
    letter, after = peek(tokens, whole.stop), peek(tokens, whole.stop + 1)
    scale = values("scale_letter").get(letter.text)
    if scale is None or count.scale > 1 or tokens[whole.start].kind != "digits":
        return whole
    is_label = letter.text[0] not in "kKM" and (letter.text == "b" or whole.value.denominator == 1)
    if (after.joined and after.kind == "digits") or (is_label and not letter.joined):
        return whole  # "3 B grades"
    if not letter.joined and after.joined and peek(tokens, whole.stop + 2).joined:
        return whole  # "3 M&Ms"
    doubt = () if letter.text == "k" else (UNRESOLVED,)
    return Numeral(whole.value * scale, whole.start, whole.stop + 1, hazards=whole.hazards + doubt)


def past_article(tokens: Tokens, numeral: Numeral) -> int:
    """Where the unit of a numeral would stand: after the "of an" of "a third of an hour"."""
    at = past_hyphen(tokens, numeral.stop)
    if numeral.form == "fraction" and numeral.value < 1:
        partitive = peek(tokens, at).lower == "of"
        article = at + partitive
        may_be_coin = not partitive and "quarter_coin" in numeral.hazards  # "a quarter a day"
        if peek(tokens, article).lower in surfaces("article") and not may_be_coin:
            return past_hyphen(tokens, article + 1)
    return at


def _with_percent(tokens: Tokens, numeral: Numeral) -> Numeral:
    found = phrases("percent_marker").match(tokens, past_article(tokens, numeral))
    if found is None or peek(tokens, past_hyphen(tokens, found[1])).lower in ("point", "points"):
        return numeral
    value = numeral.value * values("percent_marker")[found[0][0]]
    return Numeral(value, numeral.start, found[1], "percent", settled(numeral))
