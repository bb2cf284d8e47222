"""What the stages of one cell work on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aura.backtest.single import Run, run
from aura.backtest.study import Study
from aura.campaign.family import Correction
from aura.campaign.survey import Survey
from aura.campaign.tables import Table, Tables
from aura.documents.stages.base import Figures
from aura.stats.selection import Floats, ranking


class Trial:
    """A cell on trial. `group` is the same grid and window on every instrument."""

    def __init__(
        self,
        survey: Survey,
        correction: Correction,
        group: Sequence[Survey],
        seed: int,
        tables: Tables,
        compiled: bool | None,
    ) -> None:
        self.survey = survey
        self.study = survey.cell.study
        self.grid = survey.cell.grid
        self.correction = correction
        self.group = group
        self.seed = seed
        self.tables = tables
        self.figures = survey.metrics | {
            "overfit_probability": correction.overfit_probability,
            "deflated_score": correction.deflated_score,
        }
        self._compiled = compiled
        self._runs: dict[int, Run] = {}

    def run(self, point: int) -> Run:
        """One point on the whole window, with its trades."""
        if point not in self._runs:
            self._runs[point] = self.trade(self.study, point)
        return self._runs[point]

    def trade(self, study: Study, point: int, taps: Sequence[str] = ()) -> Run:
        """One point on any window. Always with `pip_equity`, so that one kernel serves them all."""
        taps = list(dict.fromkeys(["pip_equity", *taps]))
        return run(study, self.grid.point(point), taps, compiled=self._compiled)


class Stitched(NamedTuple):
    metrics: Figures
    trades: Table


class Candidates(NamedTuple):
    """The points that are left, and what is known of them.

    `order` is every point, best first, by `scores`. `leader` is the best that is left, or the
    last to have been so. `corrected` says that a gate tested for luck, and `thin` that one had
    too few trades to go on.
    """

    alive: NDArray[np.bool_]
    order: NDArray[np.intp]
    scores: Floats
    leader: int
    ranked: bool = False
    neighbourhood: Floats | None = None
    stitched: Stitched | None = None
    gated: bool = False
    corrected: bool = False
    thin: bool = False

    @classmethod
    def all_of(cls, trial: Trial) -> "Candidates":
        points = len(trial.grid)
        order = ranking(np.zeros(points), trial.figures["n_trades"], 1)
        return cls(np.ones(points, bool), order, np.full(points, np.nan), int(order[0]))

    @property
    def survivors(self) -> int:
        return int(np.count_nonzero(self.alive))

    def led(self) -> "Candidates":
        """With `leader` brought up to date."""
        left = self.order[self.alive[self.order]]
        return self._replace(leader=int(left[0])) if len(left) else self
