"""The process document: a method of validation, as a pipeline of blocks."""

from collections.abc import Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

import msgspec

from aura.documents import limits
from aura.documents.slots import Name, about, called, refusing, some
from aura.documents.stage_types import stage_types, union_of
from aura.documents.stages.base import Block

SIMPLE_BLOCKS = sorted(stage_types(Block), key=attrgetter("place"))

if TYPE_CHECKING:
    SimpleStage = Block
else:
    SimpleStage = union_of(SIMPLE_BLOCKS)

Rung = Annotated[
    tuple[
        Annotated[SimpleStage, refusing({"std::ladder": "a ladder cannot hold another ladder"})],
        ...,
    ],
    some("stage", limits.STAGES),
]


class LadderStage(Block, frozen=True, tag="std::ladder"):
    """Try lists of stages in order, until one leaves a survivor."""

    place: ClassVar[int] = 30

    rungs: Annotated[tuple[Rung, ...], some("rung", limits.RUNGS), about("Each a list of stages.")]


if TYPE_CHECKING:
    Stage = Block
else:
    Stage = union_of(sorted([*SIMPLE_BLOCKS, LadderStage], key=attrgetter("place")))


class Process(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """A method of validation. It names no strategy and no data."""

    format_version: Annotated[Literal[1], called("format_version")]
    kind: Annotated[Literal["process"], called("kind")]
    name: Name
    description: str = ""
    pipeline: Annotated[tuple[Stage, ...], some("stage", limits.STAGES), about("Run in order.")]

    def stages(self) -> Iterator[tuple[str, SimpleStage]]:
        """Every stage with its path, those in ladders included."""
        for at, stage in enumerate(self.pipeline):
            if isinstance(stage, LadderStage):
                for height, rung in enumerate(stage.rungs):
                    for step, inner in enumerate(rung):
                        yield f"pipeline[{at}].rungs[{height}][{step}]", inner
            else:
                yield f"pipeline[{at}]", stage
