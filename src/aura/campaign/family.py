"""The whole search, against which each of its points is judged."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from aura.campaign.survey import Survey
from aura.stats import deflation
from aura.stats.selection import Floats


class Correction(NamedTuple):
    """For each point of a cell. NaN throughout where costs are unknown."""

    statistic: Floats
    overfit_probability: Floats
    deflated_score: Floats
    loss_size: Floats
    widening: Floats


class Search:
    """Every point of every cell. A ladder's rungs choose among these same points."""

    def __init__(self, surveys: Sequence[Survey]) -> None:
        self.points = sum(len(survey.cell.grid) for survey in surveys)
        self.luck = deflation.best_by_luck(
            ((survey.span.from_ms, survey.span.to_ms), survey.evidence.maxima) for survey in surveys
        )
        evidence = [survey.evidence for survey in surveys]
        self.judged_points = sum(int(one.judged.sum()) for one in evidence)
        self._correlation = deflation.effective_correlation(*evidence)
        self._loss_size = _loss_size(*surveys)

    def correction(self, survey: Survey) -> Correction:
        """A point is presumed open to the losses and the correlation seen around it."""
        if not survey.cell.study.instrument.costs.known:
            return Correction(*np.full((len(Correction._fields), len(survey.cell.grid)), np.nan))
        shared = max(self._loss_size, _loss_size(survey))
        loss_size = np.fmax(survey.loss_sizes, shared)
        correlation = max(self._correlation, deflation.effective_correlation(survey.evidence))
        widening = deflation.widening(survey.evidence, correlation)
        deflated = deflation.deflate(survey.evidence, self.luck, loss_size, widening)
        return Correction(*deflated, loss_size, widening)


def _loss_size(*surveys: Survey) -> float:
    sizes = [survey.loss_sizes[survey.evidence.contending] for survey in surveys]
    return deflation.shared_loss_size(np.concatenate(sizes))
