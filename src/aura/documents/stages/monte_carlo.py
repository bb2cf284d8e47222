"""std::monte_carlo."""

from typing import Annotated, ClassVar, Literal

from aura.documents import limits
from aura.documents.slots import about, count
from aura.documents.stages.base import (
    Block,
    Record,
    StageResult,
    TableId,
)


class MonteCarloStage(Block, frozen=True, tag="std::monte_carlo"):
    """Resample the trades in blocks, to show the range of outcomes. Only annotates."""

    place: ClassVar[int] = 50
    only_annotates: ClassVar[bool] = True

    resamples: Annotated[int, count(limits.RESAMPLES), about("How many histories to draw.")]
    block_len: Annotated[int, count(limits.BLOCK_LENGTH), about("Trades kept together.")]

    def net_figures(self) -> list[str]:
        return ["a Monte Carlo of net R"]


class Quantiles(Record, frozen=True):
    p05: float
    p25: float
    p50: float
    p75: float
    p95: float


class MonteCarloResult(StageResult, frozen=True, tag="std::monte_carlo"):
    """With under two trades there is nothing to resample, and the figures are null.

    `fan` has `trades` and the five quantiles of net R after that many trades.
    """

    source: Literal["stitched", "selected"]
    corrected_for_selection: bool
    n_trades: int
    resamples: int
    block_len: int
    net_expectancy_r: Quantiles | None = None
    total_net_r: Quantiles | None = None
    max_r_drawdown: Quantiles | None = None
    chance_of_loss: float | None = None
    fan: TableId | None = None

    def sentence(self) -> str:
        if self.total_net_r is None or self.max_r_drawdown is None:
            return "Monte Carlo: too few trades to resample."
        trades = (
            "the out-of-sample trades"
            if self.corrected_for_selection
            else "the selected point's own trades, uncorrected for selection"
        )
        return (
            f"Monte Carlo of {trades}: 90% of totals lie between {self.total_net_r.p05:+,.1f}R and"
            f" {self.total_net_r.p95:+,.1f}R, one drawdown in 20 is over"
            f" {self.max_r_drawdown.p95:,.1f}R, and the chance of a loss is"
            f" {self.chance_of_loss:.1%}."
        )
