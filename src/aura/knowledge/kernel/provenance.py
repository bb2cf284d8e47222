"""Exact values that know where they came from."""

from fractions import Fraction

import msgspec

from aura.knowledge.kernel.hazards import HazardError
from aura.knowledge.kernel.limits import NUMBER_DIGITS
from aura.knowledge.packs.model import Provenance

Span = tuple[int, int]

_TOO_LARGE = 10**NUMBER_DIGITS.most


class Value(msgspec.Struct, frozen=True, omit_defaults=True):
    """An amount with its origin: a span of text, a pack entry (`source`) or its `operands`."""

    amount: Fraction
    provenance: Provenance
    source: str = ""
    span: Span | None = None
    source_token: str = ""
    operands: tuple["Value", ...] = ()

    def __post_init__(self) -> None:
        if not self._is_tracked():
            problem = f"a value of provenance {self.provenance} does not name its source"
            raise HazardError("untracked_operand_provenance", problem)
        if max(abs(self.amount.numerator), self.amount.denominator) >= _TOO_LARGE:
            problem = f"the limit on {NUMBER_DIGITS.what} is {NUMBER_DIGITS.most:,}"
            raise HazardError("operation_overflow", problem)

    def _is_tracked(self) -> bool:
        if self.provenance == "speculative":
            return True
        if any(operand.provenance == "speculative" for operand in self.operands):
            return False
        if self.provenance == "problem_text":
            return self.span is not None and bool(self.source_token)
        return bool(self.operands if self.provenance == "derived" else self.source)


def from_text(amount: Fraction, text: str, span: Span) -> Value:
    """A value that the text states at a span."""
    return Value(amount, "problem_text", span=span, source_token=text[span[0] : span[1]])


def derive(amount: Fraction, *operands: Value) -> Value:
    """The result of a step. What comes from a speculative value stays speculative."""
    tainted = any(operand.provenance == "speculative" for operand in operands)
    return Value(amount, "speculative" if tainted else "derived", operands=operands)
