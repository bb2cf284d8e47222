"""Whole numbers built with scale words: "two hundred and five", "4 thousand", "twenty-first"."""

from fractions import Fraction
from typing import NamedTuple

from aura.knowledge.kernel.digits import match_plain
from aura.knowledge.kernel.tokens import HYPHENS, Tokens, is_content_word, past_hyphen, peek
from aura.knowledge.kernel.vocabulary import NumberWord, number_words, surfaces, values

HUNDRED = 100
THOUSAND = 1000


class Count(NamedTuple):
    """A number up to the token `stop`.

    `ordinal` is its last word, if that is an ordinal. `scale` is the last scale word's value.
    `tail` is what a last "and" added: the three of "one hundred and three".
    """

    value: Fraction
    stop: int
    ordinal: NumberWord | None = None
    scale: int = 1
    tail: Fraction = Fraction(0)
    hazards: tuple[str, ...] = ()


def match_count(tokens: Tokens, at: int, *, ordinals: bool) -> Count | None:
    """The longest count that starts at a token. With `ordinals`, it may end in an ordinal word."""
    count = _head(tokens, at, ordinals)
    if count is None or count.ordinal:
        return count
    # Each part is an amount and the scale that closed it; the scales fall from left to right.
    parts = [(count.value, 1)]
    before_addend = count
    while not count.ordinal:
        if scale := _scale(tokens, count.stop, ordinals, first=count.stop == at):
            word, stop = scale
            if parts[-1][1] == word.value:
                break
            if not _apply_scale(parts, word.value):
                return before_addend
            total = sum((amount for amount, _ in parts), Fraction(0))
            ordinal = word if word.kind == "ordinal_word" else None
            count = Count(total, stop, ordinal, word.value, hazards=count.hazards)
        elif parts[-1][1] > 1 and (addend := _addend(tokens, at, count, ordinals)):
            before_addend = count
            parts.append((addend.value, 1))
            count = addend._replace(
                value=count.value + addend.value, scale=count.scale, hazards=count.hazards
            )
        else:
            break
    return count


def match_small(tokens: Tokens, at: int, *, ordinals: bool) -> Count | None:
    """A number below a hundred, in words."""
    words = number_words()
    word = words.get(peek(tokens, at).lower)
    if word is None or word.value >= HUNDRED or word.kind == "scale_word":
        return None
    if word.kind == "ordinal_word":
        return Count(Fraction(word.value), at + 1, word) if ordinals else None
    after = past_hyphen(tokens, at + 1)
    last = words.get(peek(tokens, after).lower)
    if word.kind == "tens_word" and last and 0 < last.value < 10:
        both, hyphenated = Fraction(word.value + last.value), after > at + 1
        if last.kind == "digit_word" and (hyphenated or not _opens_adjective(tokens, after + 1)):
            return Count(both, after + 1)
        if last.kind == "ordinal_word" and ordinals:
            return Count(both, after + 1, last)
        if last.kind == "ordinal_word" and hyphenated and tokens[after].lower != "seconds":
            return None  # "twenty-fifths" is a denominator, and no part of the numerator
    return Count(Fraction(word.value), at + 1)


def _opens_adjective(tokens: Tokens, at: int) -> bool:
    """Whether a hyphen ties the number before `at` to a noun: "twenty five-dollar bills"."""
    hyphen, noun = peek(tokens, at), peek(tokens, at + 1)
    tied = hyphen.text in HYPHENS and hyphen.joined and is_content_word(noun)
    return tied and noun.lower not in number_words()


def _head(tokens: Tokens, at: int, ordinals: bool) -> Count | None:
    token = peek(tokens, at)
    if token.kind == "digits":
        plain = match_plain(tokens, at)
        return Count(plain.value, plain.stop, hazards=plain.hazards)
    if small := match_small(tokens, at, ordinals=ordinals):
        return small
    # "A dozen" and "hundred thousand" leave out the one. "Hundreds" and "mil" are no numbers.
    start = at + (token.lower in surfaces("article"))
    scale = _scale(tokens, start, ordinals, first=True)
    if scale is None or _is_vague(tokens, start):
        return None
    name = tokens[start].lower
    spelled_out = scale[0].kind == "ordinal_word" or surfaces("scale_word")[name].lemma == name
    return Count(Fraction(1), start) if spelled_out else None


def _is_vague(tokens: Tokens, at: int) -> bool:
    """Whether a scale word has a count that is not given: "a few hundred" is not 100."""
    for start in (at - 1, at - 2):
        if peek(tokens, start).lower in values("loose_quantifier"):
            return start == at - 1 or peek(tokens, at - 1).lower == "of"
    return peek(tokens, at - 1).lower in surfaces("vague_quantifier")


def _scale(
    tokens: Tokens, at: int, ordinals: bool, *, first: bool
) -> tuple[NumberWord, int] | None:
    at = at if first else past_hyphen(tokens, at)
    word = number_words().get(peek(tokens, at).lower)
    if word is None:
        return None
    is_ordinal_scale = ordinals and word.kind == "ordinal_word" and word.value >= HUNDRED
    return (word, at + 1) if word.kind == "scale_word" or is_ordinal_scale else None


def _apply_scale(parts: list[tuple[Fraction, int]], scale: int) -> bool:
    """Multiply the last parts by a scale. False if they then outgrow the part before them."""
    amount = parts.pop()[0]
    while parts and parts[-1][1] < scale:
        amount += parts.pop()[0]
    if parts and amount * scale >= parts[-1][1]:
        return False
    parts.append((amount * scale, scale))
    return True


def _addend(tokens: Tokens, start: int, count: Count, ordinals: bool) -> Count | None:
    """The small number that may follow a scale word, after an "and", a comma or nothing."""
    link = peek(tokens, count.stop).lower
    if link == "and" and peek(tokens, start - 1).lower == "between":
        return None
    at = count.stop + (link in ("and", ",") or link in HYPHENS)
    in_digits = peek(tokens, at).kind == "digits"
    if in_digits and (tokens[start].kind != "digits" or link in HYPHENS):
        return None
    small = _head(tokens, at, False) if in_digits else match_small(tokens, at, ordinals=ordinals)
    if small is None or not 0 < small.value < count.scale or small.hazards:
        return None
    if _scale(tokens, small.stop, ordinals, first=False) is None:
        # With no scale of its own, it is more likely the start of something else.
        after = peek(tokens, small.stop)
        opens_more = after.text not in ("", ".", ",") and after.lower not in number_words()
        loose_digits = in_digits and opens_more and (link != "and" or count.scale > THOUSAND)
        after_dozen = count.scale < HUNDRED and link != "and"
        adjective = link not in HYPHENS and _opens_adjective(tokens, small.stop)
        if link == "," or loose_digits or after_dozen or (adjective and not small.ordinal):
            return None
    return small._replace(tail=small.value) if link == "and" else small
