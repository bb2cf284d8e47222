"""What a campaign found. A result is a pure function of its inputs, and is named by their hash.

Whatever grows with the points or the trades is in a *table*: a NumPy structured array, stored
beside the result and named here by its hash. `aura.campaign.store.load_table` reads one.
"""

from typing import TYPE_CHECKING, Literal

from aura.documents.campaign import Window
from aura.documents.parameters import Scalar
from aura.documents.reports import RunReport, SweepRecord
from aura.documents.stage_types import stage_types, union_of
from aura.documents.stages.base import Choice, Record, StageResult, TableId
from aura.documents.stages.walk_forward import WalkForwardResult

FORMAT_VERSION = 1
METHOD = 1
"""Raised whenever the same inputs would give another result, so that nothing old is reused."""

Verdict = Literal["passed", "rejected", "inconclusive", "ungated"]


class LadderResult(StageResult, frozen=True, tag="std::ladder"):
    """The stages of each rung that was tried. `rung`, from 1, is the one that left a survivor."""

    rung: int | None
    rungs: "tuple[tuple[AnyStage, ...], ...]"


if TYPE_CHECKING:
    AnyStage = StageResult
else:
    AnyStage = union_of([*stage_types(StageResult), LadderResult])


class Featured(Record, frozen=True):
    """The point that a cell is told by: the selected one, or else the last to have been the best.

    `statistic` is its S / D, to set against `Family.luck`. `loss_size` and `widening` are its L
    and c. The corrected figures are null where costs are unknown or its trades are too few.
    """

    choice: Choice
    report: RunReport
    statistic: float | None
    overfit_probability: float | None
    deflated_score: float | None
    loss_size: float | None
    widening: float | None
    trades: TableId


class Benchmark(Record, frozen=True):
    """Holding one unit from the window's first close to its last, with no stop and no costs.

    `change` is a share of the first close. `curve` has `time_ms`, `close` and `pips`, thinned so
    as to keep its extremes.
    """

    total_pips: float
    max_drawdown: float
    change: float | None
    curve: TableId


class Diagnostics(Record, frozen=True):
    """Shown beside a verdict, and never part of it."""

    deflated_sharpe: float | None
    pbo: float | None
    block_correlation: float
    buy_and_hold: Benchmark


class Cell(Record, frozen=True):
    """One strategy, on one instrument, in one window.

    `stages` are those that ran, and `skipped` the blocks after the last candidate had gone.
    `span` is the part of the window that has bars, which deflation cuts into blocks.
    `fixed` has every parameter that is on no axis.

    `family` has a row for each point of `sweep.axes`, in C order: every metric,
    `overfit_probability`, `deflated_score`, `score`, `rank` (from 1) and `survived`.
    `maxima` has this cell's `maximum` in each draw. Each of `taps` has `time_ms` and `value`.
    """

    strategy: str
    instrument: str
    window: Window
    verdict: Verdict
    selected: RunReport | None
    stages: tuple[AnyStage, ...]
    skipped: tuple[str, ...]
    strategy_id: str
    strategy_identity: str
    synthetic: bool
    span: Window
    bars: int
    points: int
    judged_points: int
    featured: Featured
    diagnostics: Diagnostics
    sweep: SweepRecord
    fixed: dict[str, Scalar]
    family: TableId
    maxima: TableId
    taps: dict[str, TableId]

    @property
    def path(self) -> tuple[AnyStage, ...]:
        """The stages that led to the verdict: each ladder gives way to its last rung tried."""
        nested = (s.rungs[-1] if isinstance(s, LadderResult) else (s,) for s in self.stages)
        return tuple(stage for stages in nested for stage in stages)

    @property
    def walk_forward(self) -> WalkForwardResult | None:
        """The last walk-forward on that path."""
        return next((s for s in reversed(self.path) if isinstance(s, WalkForwardResult)), None)


class Family(Record, frozen=True):
    """The whole search. `luck` has `best`: the best statistic by luck in each draw, ascending.

    A statistic above `critical_value` has a probability under 0.1. Where no point could be
    judged, the draws are -inf and the critical value is null.
    """

    points: int
    judged_points: int
    critical_value: float | None
    luck: TableId


class CampaignResult(Record, frozen=True):
    """`id` is the hash of `method`, the two documents' ids and every cell's manifest."""

    format_version: int
    id: str
    name: str
    campaign_id: str
    process_id: str
    method: int
    family: Family
    cells: tuple[Cell, ...]


class Standing(Record, frozen=True):
    """All that has been tried on bars that overlap a cell's, the cell itself included.

    `overfit_probability` is that of the cell's featured point, corrected for all of these
    searches and for the rest of its own campaign. It changes as the ledger grows, so it is
    shown beside a result and never stored in one.
    """

    instrument: str
    searches: int
    points: int
    overfit_probability: float | None
