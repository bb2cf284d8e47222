"""std::generalize: the selected parameters, frozen, on the other instruments."""

import numpy as np

from aura.campaign.choosing import defined
from aura.campaign.stages.state import Candidates, Trial
from aura.documents.reports import METRICS
from aura.documents.stages.generalize import Elsewhere, GeneralizeResult, GeneralizeStage


def run_generalize(
    stage: GeneralizeStage, trial: Trial, candidates: Candidates
) -> tuple[Candidates, GeneralizeResult]:
    """The other cells swept the same grid, so the same row of each is the answer."""
    point = candidates.leader
    others = [other for other in trial.group if other is not trial.survey]
    values = np.array([other.metrics[stage.metric][point] for other in others])
    return candidates, GeneralizeResult(
        entered=candidates.survivors,
        survivors=candidates.survivors,
        metric=stage.metric,
        results=tuple(
            Elsewhere(
                other.cell.study.instrument.name,
                defined(value),
                int(other.metrics["n_trades"][point]),
            )
            for other, value in zip(others, values, strict=True)
        ),
        worst=defined(values.min() if METRICS[stage.metric].better > 0 else values.max()),
        share_positive=float(np.mean(values > 0)),
    )
