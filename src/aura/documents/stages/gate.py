"""std::gate."""

import operator
from typing import Annotated, ClassVar

import msgspec

from aura.documents import limits
from aura.documents.parameters import Scalar
from aura.documents.slots import about, one_of, refusing, some
from aura.documents.stages.base import (
    AnyMetric,
    Block,
    Record,
    StageResult,
    TableId,
    net_among,
)

COMPARISONS = {"gt": operator.gt, "ge": operator.ge, "lt": operator.lt, "le": operator.le}

# In a gate's table of drops, in place of the index of a predicate.
KEPT = -1
NOT_REACHED = -2


class Predicate(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A test of one figure. An undefined figure fails it."""

    metric: Annotated[AnyMetric, about("The figure to test.")]
    cmp: Annotated[
        str,
        one_of("comparison", COMPARISONS),
        refusing(
            dict.fromkeys(
                ("eq", "ne", "==", "!="), "A gate never tests equality: use ge and le together."
            )
        ),
        about("How it must compare."),
    ]
    value: Annotated[float, about("What it is compared with.")]

    def holds(self, figure: float | None) -> bool:
        return figure is not None and bool(COMPARISONS[self.cmp](figure, self.value))


class GateStage(Block, frozen=True, tag="std::gate"):
    """Keep the candidates that meet every predicate."""

    place: ClassVar[int] = 20

    all: Annotated[
        tuple[Predicate, ...], some("predicate", limits.PREDICATES), about("All must hold.")
    ]

    def net_figures(self) -> list[str]:
        return net_among(*(predicate.metric for predicate in self.all))


class Check(Record, frozen=True):
    """A predicate, and how many candidates failed it first. `stitched`: it read out of sample."""

    metric: str
    cmp: str
    value: float
    stitched: bool
    dropped: int


class Drop(Record, frozen=True):
    """A candidate, the index of the first check that it failed, and its value there."""

    point: int
    params: dict[str, Scalar]
    check: int
    value: float | None


class GateResult(StageResult, frozen=True, tag="std::gate"):
    """`drops` has `check` (or KEPT, or NOT_REACHED) and `value` for every point.

    `best_drops` spells out the best-ranked few.
    """

    checks: tuple[Check, ...]
    best_drops: tuple[Drop, ...]
    drops: TableId
