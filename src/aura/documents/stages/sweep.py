"""std::sweep."""

from typing import Annotated, ClassVar

from aura.documents.reports import METRICS
from aura.documents.slots import about, one_of, refusing
from aura.documents.stages.base import (
    DEFLATED,
    Block,
    Choice,
    Select,
    StageResult,
    TableId,
    net_among,
)


class SweepStage(Block, frozen=True, tag="std::sweep"):
    """Run every point of the grid, and rank the points by a metric."""

    place: ClassVar[int] = 10

    metric: Annotated[
        str,
        one_of("metric", [*METRICS, *DEFLATED]),
        refusing({"neighbourhood_score": 'Name the metric itself, with a "plateau:" selection.'}),
        about("What to rank by, in its own direction. The deflated figures need deflate."),
    ]
    select: Select
    deflate: Annotated[bool, about("Correct for the size of the whole search.")] = False

    @property
    def annotations(self) -> frozenset[str]:
        """The figures that this sweep adds."""
        plateau = () if self.select == "argmax" else ("neighbourhood_score",)
        return frozenset((*plateau, *(DEFLATED if self.deflate is not False else ())))

    def net_figures(self) -> list[str]:
        return net_among(self.metric) + ["deflation"] * bool(self.deflate)


class SweepResult(StageResult, frozen=True, tag="std::sweep"):
    """`best` is by the rule `select`, and `peak` by the bare metric. `scores` has `score`."""

    metric: str
    select: str
    deflated: bool
    best: Choice | None
    peak: Choice | None
    scores: TableId
