"""What the solver returns."""

from typing import Literal

import msgspec

from aura.knowledge.frame.gaps import Gap, Span


class Operand(msgspec.Struct, frozen=True):
    """A value that a step uses. `source` is its words in the text, its pack entry or its step."""

    value: str
    provenance: str
    source: str
    span: Span | None = None


class Step(msgspec.Struct, frozen=True):
    """One line of a derivation: `finds` is `value`, by `expression` over the operands."""

    organ: str
    finds: str
    expression: str
    value: str
    operands: tuple[Operand, ...]

    def __str__(self) -> str:
        return f"{self.finds}: {self.expression}"


class Solution(msgspec.Struct, frozen=True):
    """An answer, as an exact fraction, with its steps; or a refusal with its gaps."""

    status: Literal["answered", "refused"]
    answer: str | None = None
    unit: str | None = None
    reason: str | None = None
    steps: tuple[Step, ...] = ()
    gaps: tuple[Gap, ...] = ()
