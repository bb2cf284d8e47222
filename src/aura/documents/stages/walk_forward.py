"""std::walk_forward."""

from typing import Annotated, ClassVar

from aura.documents import limits
from aura.documents.campaign import Window
from aura.documents.reports import RunReport
from aura.documents.slots import about, count
from aura.documents.stages.base import (
    Block,
    Choice,
    Figures,
    Record,
    RunMetric,
    Select,
    StageResult,
    TableId,
    net_among,
)


class WalkForwardStage(Block, frozen=True, tag="std::walk_forward"):
    """Choose a point on each fold's earlier bars, and trade it on the bars that follow."""

    place: ClassVar[int] = 40

    folds: Annotated[int, count(limits.FOLDS), about("The last one ends with the window.")]
    in_sample_bars: Annotated[int, count(limits.BARS), about("The bars that each choice sees.")]
    out_of_sample_bars: Annotated[int, count(limits.BARS), about("The bars it is traded on.")]
    metric: Annotated[RunMetric, about("What each fold chooses by.")]
    select: Select

    def net_figures(self) -> list[str]:
        return net_among(self.metric)


class Fold(Record, frozen=True):
    """A fold with no choice, since no point had a score in sample, stays flat."""

    in_sample: Window
    out_of_sample: Window
    choice: Choice | None
    in_sample_trades: int
    in_sample_net_r: float | None
    report: RunReport | None  # of the choice, out of sample


class WalkForwardResult(StageResult, frozen=True, tag="std::walk_forward"):
    """`metrics` and `trades` are of the out-of-sample parts, stitched together."""

    metric: str
    select: str
    folds: tuple[Fold, ...]
    metrics: Figures
    efficiency: float | None
    trades: TableId
