"""std::generalize."""

from typing import Annotated, ClassVar

from aura.documents.layout import figure_text
from aura.documents.slots import about
from aura.documents.stages.base import (
    Block,
    Record,
    RunMetric,
    StageResult,
    net_among,
)


class GeneralizeStage(Block, frozen=True, tag="std::generalize"):
    """Run the selected point, frozen, on the campaign's other instruments. Only annotates."""

    place: ClassVar[int] = 60
    only_annotates: ClassVar[bool] = True
    needs_other_instruments: ClassVar[bool] = True

    metric: Annotated[RunMetric, about("The figure to compare across instruments.")]

    def net_figures(self) -> list[str]:
        return net_among(self.metric)


class Elsewhere(Record, frozen=True):
    """The selected parameters on another instrument."""

    instrument: str
    value: float | None
    n_trades: int


class GeneralizeResult(StageResult, frozen=True, tag="std::generalize"):
    """An undefined value is not positive, and makes `worst` undefined."""

    metric: str
    results: tuple[Elsewhere, ...]
    worst: float | None
    share_positive: float

    def sentence(self) -> str:
        positive = round(self.share_positive * len(self.results))
        return (
            f"Frozen on other instruments, {self.metric} is positive on {positive} of"
            f" {len(self.results)}, and the worst is {figure_text(self.worst, '+.4g')}."
        )
