"""Fractions in words, alone or added to a whole number: "two thirds", "a million and a half"."""

from fractions import Fraction
from typing import NamedTuple

from aura.knowledge.kernel.digits import AMBIGUOUS_FORMAT, Numeral, match_notation
from aura.knowledge.kernel.hazards import UNRESOLVED, lookup_hazards
from aura.knowledge.kernel.spelled import HUNDRED, THOUSAND, Count, match_count
from aura.knowledge.kernel.tokens import HYPHENS, Tokens, is_content_word, past_hyphen, peek
from aura.knowledge.kernel.vocabulary import number_words, surfaces, values


class _Denominator(NamedTuple):
    parts: Fraction
    stop: int
    plural: bool


def match_fraction(tokens: Tokens, at: int, top: Count | None) -> Numeral | None:
    """The fraction at a token, with any scale after it. `top` is the count that starts there."""
    fraction = _unscaled(tokens, at, top)
    return fraction and with_scale(tokens, fraction)


def with_added_fraction(tokens: Tokens, start: int, whole: Count) -> Numeral | None:
    """A whole number with the "and a half" or "and 3/4" that follows it."""
    link = past_hyphen(tokens, whole.stop)
    if peek(tokens, link).lower != "and" or peek(tokens, start - 1).lower == "between":
        return None
    at = past_hyphen(tokens, link + 1)
    if peek(tokens, at).kind == "word":
        part = _unscaled(tokens, at, match_count(tokens, at, ordinals=False))
    else:
        part = match_notation(tokens, at) if at < len(tokens) else None
    if not part or part.form != "fraction" or part.value >= 1 or whole.value.denominator != 1:
        return None
    after = peek(tokens, part.stop).lower
    if tokens[at].lower == "half" and after in ("of", "the", "as", "were", "are"):
        return None  # "he had 8 and half of them were red" starts a new clause
    doubt = (UNRESOLVED,) if after == "of" else ()
    mixed = _mixed(tokens, start, whole, part._replace(hazards=whole.hazards + doubt))
    return with_scale(tokens, mixed)


def with_scale(tokens: Tokens, numeral: Numeral) -> Numeral:
    """A fraction or decimal times the scale after it, as in "half a dozen" or "1 1/2 million"."""
    at = past_hyphen(tokens, numeral.stop)
    is_share = numeral.form == "fraction" and numeral.value < 1
    partitive = is_share and peek(tokens, at).lower == "of"
    article = is_share and peek(tokens, at + partitive).lower in surfaces("article")
    if article:
        at = past_hyphen(tokens, at + partitive + 1)
    scale = Fraction(1)
    while (factor := values("scale_word").get(peek(tokens, at).lower)) and factor > scale:
        scale, at = scale * factor, at + 1
    goes_on = peek(tokens, at + (peek(tokens, at).lower == "and")).lower in number_words()
    if scale == 1 or (article and goes_on):
        return numeral  # "a third of a hundred and twenty" is two numbers
    return Numeral(numeral.value * scale, numeral.start, at, hazards=settled(numeral))


def settled(numeral: Numeral) -> tuple[str, ...]:
    """The hazards left once a scale or unit shows that "quarter" or "third" is a fraction."""
    if numeral.form != "fraction" or not numeral.hazards:
        return numeral.hazards
    lexical = lookup_hazards("quarter") + lookup_hazards("third")
    return tuple(hazard for hazard in numeral.hazards if hazard not in lexical)


def _unscaled(tokens: Tokens, at: int, top: Count | None) -> Numeral | None:
    token = tokens[at]
    if token.lower in values("fraction_word"):
        return _bare(tokens, at)
    if top is None and token.lower in surfaces("article"):
        top = Count(Fraction(1), at + 1)
    if top is None or top.value.denominator != 1:
        return None
    under_at = past_hyphen(tokens, top.stop)
    if (under := _denominator(tokens, under_at)) is None:
        return None
    is_mixed = 0 < top.tail < under.parts
    numerator = top.tail if is_mixed else top.value
    hyphenated = under_at > top.stop and tokens[top.stop].joined and token.kind == "word"
    if under.plural == (numerator == 1) and not (hyphenated and numerator < under.parts):
        return None
    share = Numeral(numerator / under.parts, at, under.stop, "fraction")
    if (hazards := _open_hazards(tokens, share, hyphenated)) is None:
        return None
    share = share._replace(hazards=top.hazards + hazards)
    if is_mixed:
        return _mixed(tokens, at, top._replace(value=top.value - top.tail), share)
    if top.scale > 1 and not hyphenated and tokens[under_at].lower in surfaces("ordinal_word"):
        return _with_doubtful_split(tokens, top, share)
    return share


def _with_doubtful_split(tokens: Tokens, top: Count, share: Numeral) -> Numeral:
    """In "two hundred forty thirds", the forty may be of either part: 200/43 or 240/3."""
    share = share._replace(hazards=(*share.hazards, AMBIGUOUS_FORMAT))
    last = number_words().get(tokens[top.stop - 1].lower)
    if last and last.kind == "tens_word" and not top.tail:
        under = _denominator(tokens, top.stop - 1)
        if under and under.stop == share.stop and under.parts < HUNDRED:
            return share._replace(value=(top.value - last.value) / under.parts)
    return share


def _mixed(tokens: Tokens, start: int, whole: Count, part: Numeral) -> Numeral:
    """Half of what? Of one in "a hundred and a half", of a million in "a million and a half"."""
    own_scale = with_scale(tokens, part)
    if part.value < own_scale.value < whole.scale:
        return own_scale._replace(value=whole.value + own_scale.value, start=start)
    scale = 1 if whole.scale == HUNDRED or whole.value % whole.scale else whole.scale
    doubt = (AMBIGUOUS_FORMAT,) if scale == THOUSAND or (scale > 1 and own_scale != part) else ()
    value = whole.value + part.value * scale
    return Numeral(value, start, part.stop, "fraction", part.hazards + doubt)


def _bare(tokens: Tokens, at: int) -> Numeral | None:
    """A lone "half" or "quarter", unless it is a period, as in "first half" or "last quarter"."""
    word = tokens[at].lower
    before = peek(tokens, at - 1 - (peek(tokens, at - 1).text in HYPHENS))
    markers = ["ordinal_word", "ordinal_suffix", "relative_time"]
    if word == "quarter":
        markers.append("pointing_word")
    is_period = any(before.lower in surfaces(kind) for kind in markers)
    is_counted = word == "quarter" and before.kind == "digits"
    if is_period or is_counted or surfaces("fraction_word")[word].lemma != word:
        return None
    return Numeral(values("fraction_word")[word], at, at + 1, "fraction", lookup_hazards(word))


def _denominator(tokens: Tokens, at: int) -> _Denominator | None:
    word = peek(tokens, at).lower
    if entry := surfaces("fraction_word").get(word):
        return _Denominator(1 / values("fraction_word")[word], at + 1, word != entry.lemma)
    count = match_count(tokens, at, ordinals=True) if word in number_words() else None
    if count is None or count.ordinal is None or count.value < 3:
        return None
    if tokens[count.stop - 1].lower == "seconds" and tokens[count.stop - 2].text not in HYPHENS:
        return None
    return _Denominator(count.value, count.stop, count.ordinal.plural)


def _open_hazards(tokens: Tokens, share: Numeral, hyphenated: bool) -> tuple[str, ...] | None:
    """The hazards that the context leaves open, or None if it shows the words are no fraction."""
    first, last = tokens[share.start], tokens[share.stop - 1].lower
    after = peek(tokens, share.stop)
    word = number_words().get(last)
    article = first.lower in surfaces("article")
    if word and word.value >= HUNDRED and not word.plural:
        # "The one hundredth" and "a hundred thousandth" are places in an order.
        pointed = peek(tokens, share.start - 1).lower in surfaces("pointing_word")
        if pointed or (article and share.stop > share.start + 2):
            return None
        if not hyphenated and after.lower != "of":
            return None if is_content_word(after) else (UNRESOLVED,)
    if after.lower == "of" or hyphenated:
        return ()
    if last == "quarters" and (first.kind == "digits" or share.value >= 1):
        return None  # coins, or parts of a year
    if word is None or word.plural:
        return lookup_hazards(last)
    if is_content_word(after) and after.lower not in number_words():
        return None if article else lookup_hazards(last) or (UNRESOLVED,)  # "a third time"
    return lookup_hazards(last) if article else ()
