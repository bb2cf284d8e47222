"""Numbers written in digits: separators, slash fractions, mixed numbers, powers and ordinals."""

import math
import re
from fractions import Fraction
from typing import Literal, NamedTuple

from aura.knowledge.kernel.hazards import HazardError
from aura.knowledge.kernel.limits import NUMBER_DIGITS
from aura.knowledge.kernel.tokens import HYPHENS, Tokens, digit_format, peek
from aura.knowledge.kernel.vocabulary import surfaces, values

NumeralForm = Literal["cardinal", "fraction", "ordinal", "percent", "multiplier"]

AMBIGUOUS_FORMAT = "ambiguous_number_format"
PART_OF_CODE = "part_of_code"
MINUS_SIGNS = HYPHENS | {"−", "–"}

_SLASHES = frozenset("/⁄")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


class Numeral(NamedTuple):
    """A number alone, over the tokens from `start` up to `stop`."""

    value: Fraction
    start: int
    stop: int
    form: NumeralForm = "cardinal"
    hazards: tuple[str, ...] = ()


def match_plain(tokens: Tokens, at: int) -> Numeral:
    """The number in the digits token at `at`, and in any groups that single spaces part."""
    text = tokens[at].text
    stop, hazards = at + 1, _code_hazards(tokens, at)
    if text.isdecimal() and len(text) <= 3 and text[0] != "0" and not hazards:
        while _is_spaced_group(tokens, stop) and text.isdecimal():
            text, stop, hazards = text + tokens[stop].text, stop + 1, (AMBIGUOUS_FORMAT,)
            _check_digits(len(text))
    _check_digits(len(text))
    if text.isdecimal():
        return Numeral(Fraction(int(text)), at, stop, hazards=hazards)
    written = digit_format(text)
    assert written is not None, "the tokenizer splits a run that follows no format"
    whole, _, decimals = text.partition(written.decimal)
    value = Fraction(int(re.sub(r"\D", "", whole) + decimals), 10 ** len(decimals))
    return Numeral(value, at, stop, hazards=hazards + written.hazards)


def match_notation(tokens: Tokens, at: int) -> Numeral | None:
    """A fraction, mixed number, power or ordinal that starts with digits or a fraction sign."""
    if fraction := _simple_fraction(tokens, at):
        return fraction
    if tokens[at].kind != "digits" or at + 1 == len(tokens):
        return None
    head = match_plain(tokens, at)
    return _ordinal(tokens, head) or _mixed(tokens, head) or _power(tokens, head)


def _check_digits(count: float) -> None:
    if fault := NUMBER_DIGITS.fault(count):
        raise HazardError("operation_overflow", fault.problem)


def _is_spaced_group(tokens: Tokens, at: int) -> bool:
    token = peek(tokens, at)
    return (
        token.kind == "digits"
        and token.start == tokens[at - 1].end + 1
        and re.fullmatch(r"\d{3}([.,]\d{1,2}|\.\d+)?", token.text) is not None
        and not _code_hazards(tokens, at)
    )


def _link(tokens: Tokens, at: int, step: int) -> str:
    """The sign that joins the digits at `at` to more digits, on their left (-1) or right (1)."""
    sign, other = peek(tokens, at + step), peek(tokens, at + 2 * step)
    if sign.kind == "sign" and sign.joined and other.kind == "digits":
        return sign.text if tokens[max(at, at + 2 * step)].joined else ""
    return ""


def _in_hyphen_chain(tokens: Tokens, at: int) -> bool:
    """Whether digits are among three or more hyphenated groups. Two are only a range."""
    left, right = (_link(tokens, at, step) in HYPHENS for step in (-1, 1))
    return (
        (left and right)
        or (left and _link(tokens, at - 2, -1) in HYPHENS)
        or (right and _link(tokens, at + 2, 1) in HYPHENS)
    )


def _code_hazards(tokens: Tokens, at: int) -> tuple[str, ...]:
    links = {_link(tokens, at, -1), _link(tokens, at, 1)}
    if links == {""}:
        return ()
    if links & {":", "/", "."} or _in_hyphen_chain(tokens, at):
        return (PART_OF_CODE,)
    return (AMBIGUOUS_FORMAT,) if links & {",", "^"} else ()


def _simple_fraction(tokens: Tokens, at: int) -> Numeral | None:
    top = peek(tokens, at)
    if value := values("fraction_sign").get(top.text):
        return Numeral(value, at, at + 1, "fraction")
    if peek(tokens, at + 1).text not in _SLASHES:
        return None
    bottom = peek(tokens, at + 2)
    if top.kind != "digits" or bottom.kind != "digits" or _in_hyphen_chain(tokens, at):
        return None
    if {_link(tokens, at, -1), _link(tokens, at + 2, 1)} & {*_SLASHES, ":"}:
        return None
    over, under = match_plain(tokens, at).value, match_plain(tokens, at + 2).value
    if not under:
        return None
    # 05/17, 3/2024 and 1.0850/52 are dates and quotes more often than fractions.
    doubtful = any(len(part.text) > 3 or part.text[0] == "0" for part in (top, bottom))
    stop = at + 3 + _has_ordinal_suffix(tokens, at + 3, plural=True)
    return Numeral(over / under, at, stop, "fraction", (PART_OF_CODE,) if doubtful else ())


def _has_ordinal_suffix(tokens: Tokens, at: int, *, plural: bool = False) -> bool:
    token = peek(tokens, at)
    suffix = token.lower.removesuffix("s") if plural else token.lower
    return token.joined and suffix in surfaces("ordinal_suffix")


def _ordinal(tokens: Tokens, head: Numeral) -> Numeral | None:
    if head.value.denominator == 1 and _has_ordinal_suffix(tokens, head.stop):
        return head._replace(stop=head.stop + 1, form="ordinal")
    return None


def _mixed(tokens: Tokens, head: Numeral) -> Numeral | None:
    at = head.stop + (_link(tokens, head.stop - 1, 1) in HYPHENS)
    part = _simple_fraction(tokens, at)
    if part is None or part.value >= 1 or part.hazards or head.value.denominator != 1:
        return None
    return Numeral(head.value + part.value, head.start, part.stop, "fraction", head.hazards)


def _power(tokens: Tokens, head: Numeral) -> Numeral | None:
    """2^10, 10², 1e6 and 6.2 x 10^-4."""
    link = peek(tokens, head.stop)
    factor, base, at = Fraction(1), head.value, head.stop
    if link.lower in ("x", "×", "*", "·") and peek(tokens, at + 1).text == "10":
        factor, base, at = head.value, Fraction(10), at + 2
    elif link.lower == "e" and link.joined and peek(tokens, at + 1).joined:
        factor, base = head.value, Fraction(10)
    elif link.text != "^" and not (link.joined and link.text[0] in "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"):
        return None
    if (found := _exponent(tokens, at, after_e=link.lower == "e")) is None:
        return None
    exponent, stop = found
    if (base == 0 and exponent <= 0) or peek(tokens, stop).text == "^":
        return None
    # Past a million, any base but 0 and 1 is over the limit; the cap keeps the product a float.
    size = math.log10(max(base.numerator, base.denominator))
    _check_digits(size * min(abs(exponent), 10**6))
    return Numeral(factor * base**exponent, head.start, stop)


def _exponent(tokens: Tokens, at: int, *, after_e: bool) -> tuple[int, int] | None:
    negative = peek(tokens, at).text == "⁻"
    if after_e or peek(tokens, at).text == "^":
        at += 1
        while (sign := peek(tokens, at).text) in MINUS_SIGNS or sign == "+":
            negative, at = negative ^ (sign != "+"), at + 1
        digits = peek(tokens, at).text
    else:
        at += negative
        token = peek(tokens, at)
        digits = token.text.translate(_SUPERSCRIPTS) if token.kind == "word" else ""
    following = peek(tokens, at + 1)
    if not digits.isdecimal() or (following.joined and following.kind == "word"):
        return None
    _check_digits(len(digits))
    return -int(digits) if negative else int(digits), at + 1
