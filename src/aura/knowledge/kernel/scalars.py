"""One name for each number, however it is written: "half", 0.5, 50% and ½ are `scalar:1/2`."""

from fractions import Fraction
from typing import NamedTuple

from aura.knowledge.kernel.hazards import lookup_hazards
from aura.knowledge.kernel.numerals import Numeral, match_numeral
from aura.knowledge.kernel.tokens import tokenize
from aura.knowledge.packs.model import Provenance

UNBOUND_BASE = "unbound_base_quantity"
CHANGE_OR_SHARE = "percent_change_vs_percent_of"


class Scalar(NamedTuple):
    """A pure number, with the hazards of the words that gave it."""

    id: str
    value: Fraction
    provenance: Provenance
    hazards: tuple[str, ...]


def lookup_scalar(surface: str) -> Scalar | None:
    """The scalar that a whole phrase names. Ordinals name none, but "third" may be a fraction."""
    tokens = tokenize(surface)
    numeral = match_numeral(tokens, 0)
    if numeral is None or numeral.stop < len(tokens):
        return None
    value, hazards = numeral.value, numeral.hazards + base_hazards(numeral)
    if numeral.form == "ordinal":
        if "third_fraction" not in lookup_hazards(surface):
            return None
        value, hazards = 1 / value, (*hazards, UNBOUND_BASE)
    return Scalar(f"scalar:{value.numerator}/{value.denominator}", value, "reviewed_pack", hazards)


def base_hazards(numeral: Numeral) -> tuple[str, ...]:
    """The hazards of a share or multiple for as long as nothing says what it is taken of."""
    if numeral.form == "percent":
        return UNBOUND_BASE, CHANGE_OR_SHARE
    is_share = numeral.form == "fraction" and 0 < numeral.value < 1
    return (UNBOUND_BASE,) if is_share or numeral.form == "multiplier" else ()
