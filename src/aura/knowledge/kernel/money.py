"""Sums of money: a sign or code before the number, and scales such as "$5m" and "120 MEUR"."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from aura.knowledge.kernel.digits import MINUS_SIGNS, Numeral
from aura.knowledge.kernel.hazards import UNRESOLVED
from aura.knowledge.kernel.measures import (
    Measure,
    extend,
    is_everyday_code,
    is_split_sign,
    unit_after,
)
from aura.knowledge.kernel.numerals import is_minus_sign, match_numeral
from aura.knowledge.kernel.shares import settled, with_scale
from aura.knowledge.kernel.tokens import Tokens, peek
from aura.knowledge.kernel.units import Unit, UnitMatch, all_units, match_unit, unit_phrases
from aura.knowledge.kernel.vocabulary import lexicon, surfaces, values

_CODE_LENGTH = 3


@cache
def money_openers() -> frozenset[str]:
    """The words and signs at which a sum can start, before its number."""
    return frozenset({*unit_phrases().first_words, *_scaled_codes(), *MINUS_SIGNS})


def match_prefixed_money(tokens: Tokens, at: int) -> Measure | None:
    """A sum whose currency comes first: "$5", "USD 1.2 million", "-€3" or "$10 CAD"."""
    if scaled := _match_scaled_code(tokens, at):
        return scaled
    negative = is_minus_sign(tokens, at)
    prefix = _prefix(tokens, at + negative)
    numeral = prefix and match_numeral(tokens, prefix.stop)
    if not prefix or not numeral or numeral.form not in ("cardinal", "fraction"):
        return None
    in_letters = tokens[prefix.stop - 1].kind == "word"
    if in_letters and tokens[numeral.start].kind == "word":
        return None
    numeral = _with_money_scale(tokens, numeral)
    suffix = unit_after(tokens, numeral)
    currency = _currency(suffix)
    if in_letters and suffix and (currency or len(tokens[numeral.stop].text) > 1):
        return None  # the number has a unit of its own
    unit = prefix.units[0]
    hazards = numeral.hazards + unit.hazards + (() if "symbol" in prefix.forms else (UNRESOLVED,))
    measure = Measure(
        -numeral.value if negative else numeral.value, at, numeral.stop, unit, hazards
    )
    # A name after the number says whose dollar the sign meant, or only repeats it.
    named = suffix and tokens[suffix.stop - 1].kind == "word"
    if suffix and named and currency and (currency.id == unit.id or _is_kind_of(currency, unit)):
        measure.unit, measure.stop = currency, suffix.stop
    extend(tokens, measure)
    return measure


def match_scaled_money(tokens: Tokens, numeral: Numeral) -> Measure | None:
    """A sum with a scale that only money takes: "5m euros", "120 MEUR" or "75 USD million"."""
    if peek(tokens, numeral.stop).kind != "word":
        return None
    if coded := _scaled_code(tokens, numeral.stop):
        scale, unit = coded
        return Measure(
            numeral.value * scale, numeral.start, numeral.stop + 1, unit, numeral.hazards
        )
    scaled = _with_money_scale(tokens, numeral)
    if scaled is numeral and peek(tokens, numeral.stop + 1).lower not in surfaces("scale_word"):
        return None
    found = unit_after(tokens, scaled)
    if not found or not (currency := _currency(found)):
        return None
    amount = scaled._replace(stop=found.stop)
    if scaled is numeral and found.forms == {"symbol"}:
        amount = with_scale(tokens, amount)
    elif scaled is numeral:
        return None
    hazards = settled(scaled) + currency.hazards
    return Measure(amount.value, amount.start, amount.stop, currency, hazards)


def _match_scaled_code(tokens: Tokens, at: int) -> Measure | None:
    """A sum after a code with a scale in it: "MSEK 60"."""
    coded = _scaled_code(tokens, at) if peek(tokens, at + 1).kind == "digits" else None
    numeral = coded and match_numeral(tokens, at + 1)
    if not coded or not numeral or numeral.form != "cardinal":
        return None
    return Measure(numeral.value * coded[0], at, numeral.stop, coded[1], numeral.hazards)


@cache
def _scaled_codes() -> Mapping[str, tuple[Fraction, Unit]]:
    """Each currency code with a scale before it, in lower case: "kusd", "meur"."""
    codes = {
        surface.lower(): all_units()[entry.id]
        for entry in lexicon().entries
        if entry.attr("dimension") == "money"
        for surface, _ in entry.forms
        if len(surface) == _CODE_LENGTH and surface.isalpha() and surface.isupper()
    }
    return {
        letter + code: (values("money_scale")[letter], unit)
        for code, unit in codes.items()
        if code not in surfaces("everyday_symbol")
        for letter in "kmb"
    }


def _scaled_code(tokens: Tokens, at: int) -> tuple[Fraction, Unit] | None:
    """In lower case, it could be an ordinary word, such as "baud"."""
    token = tokens[at]
    # A small m may be milli, as in mBTC.
    return _scaled_codes().get(token.lower) if re.fullmatch("[kKMB][A-Z]+", token.text) else None


def sign_belongs_to_next(tokens: Tokens, numeral: Numeral, measure: Measure) -> bool:
    """Whether a sign or code between two numbers is the second's: "in 2019 $ 5 million"."""
    sign = tokens[numeral.stop]
    if measure.unit.dimension != "money" or sign.joined:
        return False
    rival = match_prefixed_money(tokens, numeral.stop)
    if rival is None or UNRESOLVED in rival.hazards or rival.stop < measure.stop:
        return False
    if sign.kind == "word":
        return not measure.guessed
    # In "10 € 20 €" each sign follows its number.
    return peek(tokens, rival.stop).text != sign.text or peek(tokens, rival.stop + 1).joined


def _is_kind_of(currency: Unit, sign: Unit) -> bool:
    return sign.name == "dollar" and currency.name.endswith((" dollar", " peso"))


def _currency(found: UnitMatch | None) -> Unit | None:
    return (
        next((unit for unit in found.units if unit.dimension == "money"), None) if found else None
    )


def _prefix(tokens: Tokens, at: int) -> UnitMatch | None:
    found = match_unit(tokens, at)
    if found is None or any(unit.dimension != "money" for unit in found.units):
        return None
    token = tokens[at]
    if is_split_sign(tokens, at, found.stop) or found.units[0].name in ("pence", "cent", "satoshi"):
        return None
    if token.kind == "sign" or found.stop > at + 1:
        return found
    if is_everyday_code(tokens, at) or token.lower in surfaces("everyday_name"):
        return None
    after = peek(tokens, found.stop)
    if after.text == "$" and "symbol" in found.forms:
        return found._replace(stop=found.stop + 1)  # "MXN$ 15"
    if after.text == "." and len(token.text) < _CODE_LENGTH:
        return found._replace(stop=found.stop + 1)  # "Rs. 500"
    return found


def _with_money_scale(tokens: Tokens, numeral: Numeral) -> Numeral:
    """Money settles that "m" means million, whether or not the numeral took the letter in."""
    if tokens[numeral.stop - 1].text in surfaces("scale_letter"):
        return numeral._replace(hazards=tuple(h for h in numeral.hazards if h != UNRESOLVED))
    letter, after = peek(tokens, numeral.stop), peek(tokens, numeral.stop + 1)
    scale = values("money_scale").get(letter.lower)
    if scale is None or (after.joined and after.kind == "digits"):
        return numeral
    if not letter.joined and after.joined and peek(tokens, numeral.stop + 2).joined:
        return numeral  # "$5 t-shirts"
    doubt = () if letter.joined or len(letter.text) > 2 else (UNRESOLVED,)
    value = numeral.value * scale
    return Numeral(value, numeral.start, numeral.stop + 1, hazards=numeral.hazards + doubt)
