"""The longest number at a token, in words, digits or both. Units are not its concern."""

from fractions import Fraction

from aura.knowledge.kernel.digits import AMBIGUOUS_FORMAT, MINUS_SIGNS, Numeral, match_notation
from aura.knowledge.kernel.hazards import UNRESOLVED, lookup_hazards
from aura.knowledge.kernel.spelled import Count, match_count, match_small
from aura.knowledge.kernel.tokens import Tokens, is_content_word, past_hyphen, peek, phrases
from aura.knowledge.kernel.vocabulary import number_words, surfaces, values

__all__ = ["Numeral", "match_numeral"]

_THOUSAND = 1000
_MOST_DECIMAL_WORDS = 100


def match_numeral(tokens: Tokens, at: int) -> Numeral | None:
    """The number that starts at a token, or None. A number past the limit on digits is refused."""
    if not 0 <= at < len(tokens):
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
        operator = token.lower == "minus" and (is_content_word(before) or before.text in ("%", ")"))
        return (UNRESOLVED,) if operator else ()
    if peek(tokens, at + 1).kind == "word":
        return None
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
            return notation if notation.form == "ordinal" else _with_scale(tokens, notation)
    elif found := phrases("multiplier").match(tokens, at):
        if (peek(tokens, at - 1).lower, token.lower) != ("in", "half"):
            return Numeral(values("multiplier")[found[0][0]], at, found[1], "multiplier")
    elif token.lower == "point" and _may_open_decimals(tokens, at):
        return _with_decimals(tokens, Numeral(Fraction(0), at, at))
    if fraction := _spelled_fraction(tokens, at):
        return _with_scale(tokens, fraction)
    count = match_count(tokens, at, ordinals=True)
    if count and count.ordinal and not count.ordinal.plural:
        return _ordinal(tokens, at, count)
    if count and count.ordinal:
        count = match_count(tokens, at, ordinals=False)
    if count is None:
        return None
    whole = Numeral(count.value, at, count.stop, hazards=count.hazards)
    return (
        _with_decimals(tokens, whole)
        or _with_added_fraction(tokens, whole, count)
        or _with_scale_letter(tokens, whole, count)
    )


def _ordinal(tokens: Tokens, at: int, count: Count) -> Numeral | None:
    last = tokens[count.stop - 1].lower
    if count.stop == at + 2 and tokens[at].lower in surfaces("article"):
        return None  # the ordinal of "a hundredth time" starts after the article
    hazards = lookup_hazards(last) if count.stop == at + 1 or last == "second" else ()
    return Numeral(count.value, at, count.stop, "ordinal", hazards)


def _spelled_fraction(tokens: Tokens, at: int) -> Numeral | None:
    """ "Half", "a third", "two fifths" and "one hundred and three quarters"."""
    token = peek(tokens, at)
    if token.lower in values("fraction_word"):
        return _bare_fraction(tokens, at)
    article = token.lower in surfaces("article")
    top = match_count(tokens, at, ordinals=False)
    if top is None and article:
        top = Count(Fraction(1), at + 1)
    if top is None or top.value.denominator != 1:
        return None
    under_at = past_hyphen(tokens, top.stop)
    if (under := _denominator(tokens, under_at)) is None:
        return None
    parts, stop, plural = under
    if top.tail and top.tail < parts:
        numerator, value = (
            top.tail,
            _add_fraction(top.value - top.tail, top.tail / parts, top.scale),
        )
    else:
        numerator, value = top.value, top.value / parts
    hyphenated = under_at > top.stop and tokens[top.stop].joined and token.kind == "word"
    if plural == (numerator == 1) and not (hyphenated and numerator < parts):
        return None
    hazards = _fraction_hazards(tokens, at, stop, numerator / parts, hyphenated)
    return None if hazards is None else Numeral(value, at, stop, "fraction", hazards)


def _bare_fraction(tokens: Tokens, at: int) -> Numeral | None:
    word = tokens[at].lower
    before = peek(tokens, at - 1 - (past_hyphen(tokens, max(at - 1, 0)) == at and at > 0))
    known = number_words().get(before.lower)
    placed = before.lower in surfaces("ordinal_suffix") or (known and known.kind == "ordinal_word")
    if surfaces("fraction_word")[word].lemma != word or placed:
        return None
    named = before.lower in surfaces("relative_time") or (
        word == "quarter" and (before.kind == "digits" or before.lower in surfaces("pointing_word"))
    )
    return (
        None
        if named
        else Numeral(values("fraction_word")[word], at, at + 1, "fraction", lookup_hazards(word))
    )


def _denominator(tokens: Tokens, at: int) -> tuple[Fraction, int, bool] | None:
    """How many parts a denominator names, the index after it, and whether it is plural."""
    word = peek(tokens, at).lower
    if entry := surfaces("fraction_word").get(word):
        return 1 / values("fraction_word")[word], at + 1, word != entry.lemma
    if word not in number_words():
        return None
    count = match_count(tokens, at, ordinals=True)
    if count is None or count.ordinal is None or count.value < 3:
        return None
    if (
        tokens[count.stop - 1].lower == "seconds"
        and past_hyphen(tokens, count.stop - 2) < count.stop - 1
    ):
        return None
    return count.value, count.stop, count.ordinal.plural


def _fraction_hazards(
    tokens: Tokens, at: int, stop: int, share: Fraction, hyphenated: bool
) -> tuple[str, ...] | None:
    """The hazards that the context leaves open, or None if it shows the words are no fraction."""
    last, after = tokens[stop - 1].lower, peek(tokens, stop)
    word = number_words().get(last)
    article = tokens[at].lower in surfaces("article")
    before = peek(tokens, at - 1).lower
    if word and word.value >= 100 and not word.plural:
        # "The one hundredth" and "a hundred thousandth" are places in an order.
        if before in surfaces("pointing_word") or (article and stop > at + 2):
            return None
        if not hyphenated and after.lower != "of":
            return None if is_content_word(after) else (UNRESOLVED,)
    if after.lower == "of":
        return ()
    if word is None:
        if last == "quarters" and (tokens[at].kind == "digits" or share >= 1):
            return None
        return () if hyphenated else lookup_hazards(last)
    if word.plural or hyphenated:
        return ()
    qualifies = is_content_word(after) and after.lower not in number_words()
    if article and qualifies:
        return None  # "a third time"
    return (
        lookup_hazards(last) or (UNRESOLVED,)
        if qualifies or (article and before != "and" and last == "third")
        else ()
    )


def _add_fraction(whole: Fraction, part: Fraction, scale: int) -> Fraction:
    """ "A million and a half" adds half a million, but "a hundred and a half" adds a half."""
    return whole + part * (1 if scale == 100 or whole % scale else scale)


def _with_added_fraction(tokens: Tokens, whole: Numeral, count: Count) -> Numeral | None:
    link = past_hyphen(tokens, whole.stop)
    if peek(tokens, link).lower != "and" or peek(tokens, whole.start - 1).lower == "between":
        return None
    at = past_hyphen(tokens, link + 1)
    if peek(tokens, at).kind == "word":
        part = _spelled_fraction(tokens, at)
    else:
        part = match_notation(tokens, at) if at < len(tokens) else None
    if not part or part.form != "fraction" or part.value >= 1 or whole.value.denominator != 1:
        return None
    # "He had 8 and half of them were red" starts a new clause.
    after = peek(tokens, part.stop).lower
    if tokens[at].lower == "half" and after in ("of", "the", "as", "were", "are"):
        return None
    value = _add_fraction(whole.value, part.value, count.scale)
    doubt = (UNRESOLVED,) if after == "of" or count.scale == _THOUSAND else ()
    return _with_scale(
        tokens, Numeral(value, whole.start, part.stop, "fraction", whole.hazards + doubt)
    )


def _may_open_decimals(tokens: Tokens, at: int) -> bool:
    before = peek(tokens, at - 1)
    return not is_content_word(before) and before.lower not in surfaces("pointing_word")


def _with_decimals(tokens: Tokens, whole: Numeral) -> Numeral | None:
    """ "Three point one four" and "two point seventy-five"."""
    if peek(tokens, whole.stop).lower != "point" or whole.value.denominator != 1:
        return None
    digits, at = "", whole.stop + 1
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
    return _with_scale(tokens, whole._replace(value=value, stop=at))


def _with_scale(tokens: Tokens, numeral: Numeral) -> Numeral:
    """ "Half a dozen", "1 1/2 million" and "a quarter of a million"."""
    at = past_hyphen(tokens, numeral.stop)
    partitive = numeral.form == "fraction" and peek(tokens, at).lower == "of"
    at += partitive
    word = peek(tokens, at).lower
    article = numeral.form == "fraction" and word in surfaces("article")
    if not article and (partitive or word not in surfaces("scale_word")):
        return numeral
    if article:
        at = past_hyphen(tokens, at + 1)
    scale = Fraction(1)
    while (factor := values("scale_word").get(peek(tokens, at).lower, 0)) > scale:
        scale, at = scale * factor, at + 1
    goes_on = peek(tokens, at + (peek(tokens, at).lower == "and")).lower in number_words()
    if scale == 1 or (goes_on and (article or partitive)):
        return numeral
    return Numeral(numeral.value * scale, numeral.start, at, hazards=settled(numeral))


def settled(numeral: Numeral) -> tuple[str, ...]:
    """The hazards left once a scale or unit shows that "quarter" or "third" is a fraction."""
    if numeral.form != "fraction":
        return numeral.hazards
    lexical = lookup_hazards("quarter") + lookup_hazards("third")
    return tuple(hazard for hazard in numeral.hazards if hazard not in lexical)


def _with_scale_letter(tokens: Tokens, whole: Numeral, count: Count) -> Numeral:
    letter, after = peek(tokens, whole.stop), peek(tokens, whole.stop + 1)
    scale = values("scale_letter").get(letter.text)
    if scale is None or count.scale > 1 or tokens[whole.start].kind != "digits":
        return whole
    if (after.joined and after.kind == "digits") or not (letter.joined or letter.text[0] in "kKM"):
        return whole
    if not letter.joined and after.joined and peek(tokens, whole.stop + 2).joined:
        return whole  # "3 M&Ms"
    doubt = () if letter.text == "k" else (UNRESOLVED,)
    return Numeral(whole.value * scale, whole.start, whole.stop + 1, hazards=whole.hazards + doubt)


def past_article(tokens: Tokens, numeral: Numeral) -> int:
    """Where the unit of a numeral would stand: after the "of an" of "a third of an hour"."""
    at = past_hyphen(tokens, numeral.stop)
    if numeral.form == "fraction":
        article = at + (peek(tokens, at).lower == "of")
        if peek(tokens, article).lower in surfaces("article"):
            return past_hyphen(tokens, article + 1)
    return at


def _with_percent(tokens: Tokens, numeral: Numeral) -> Numeral:
    found = phrases("percent_marker").match(tokens, past_article(tokens, numeral))
    if found is None:
        return numeral
    value = numeral.value * values("percent_marker")[found[0][0]]
    return Numeral(value, numeral.start, found[1], "percent", settled(numeral))
