"""The dual Procrustes-surprise operator: is an edge new, or a known one in disguise?

With x the edge's results by block and Y the known ones', each centred and of length 1:

    surprise = |x - P x|, where P projects on the span of Y
    residual = min over y in Y and s of |x - s y| = sqrt(1 - (x . y)^2)

The scale s may be negative, so the mirror image of a known edge is no news either.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from aura.knowledge.teaching.candidates import GAMMA
from aura.stats.deflation import MIN_BLOCKS
from aura.stats.selection import Floats

# These pass through LAPACK, whose last digits vary between machines.
_DECIMALS = 6
_NEGLIGIBLE = 1e-9


class Audit(NamedTuple):
    """The operator's record. `surprise_refused` says why there are no figures."""

    discovery_gamma: float
    surprise_norm: float | None = None
    procrustes_residual: float | None = None
    selected_analog_id: str | None = None
    correlation: float | None = None
    transfer_accepted: bool = False
    surprise_refused: str | None = None


def measure_surprise(edge: Floats, known: Mapping[str, Floats], gamma: float = GAMMA) -> Audit:
    """A known series that never varies explains nothing, and is left out."""
    if not all(np.isfinite(series).all() for series in (edge, *known.values())):
        return Audit(gamma, surprise_refused="net R is not known, since the costs are not")
    if (traded := np.count_nonzero(edge)) < MIN_BLOCKS:
        reason = f"it has trades in {traded} blocks of time, and the test needs {MIN_BLOCKS}"
        return Audit(gamma, surprise_refused=reason)
    if (x := _unit(edge)) is None:
        return Audit(gamma, surprise_refused="its net R is the same in every block of time")
    units = {name: y for name, series in known.items() if (y := _unit(series)) is not None}
    if not units:
        return Audit(gamma, 1.0)
    basis = np.column_stack(list(units.values()))
    weights, _, rank, _ = np.linalg.lstsq(basis, x, rcond=_NEGLIGIBLE)
    correlations = np.round(x @ basis, 2 * _DECIMALS)
    nearest = int(np.argmax(np.abs(correlations)))
    residual = _length(x - correlations[nearest] * basis[:, nearest])
    if residual > gamma and 2 * rank > len(x):
        reason = f"{len(x)} blocks of time are too few to tell it from {rank} known series"
        return Audit(gamma, surprise_refused=reason)
    return Audit(
        discovery_gamma=gamma,
        surprise_norm=_length(x - basis @ weights),
        procrustes_residual=residual,
        selected_analog_id=list(units)[nearest],
        correlation=round(float(correlations[nearest]), _DECIMALS),
        transfer_accepted=residual <= gamma,
    )


def nearest_of(edge: Floats, series: Sequence[Floats]) -> Floats:
    """The series that fits an edge best; the first, of those that fit it equally."""

    def fit(other: Floats) -> float:
        x, y = _unit(edge), _unit(other)
        return 0.0 if x is None or y is None else round(abs(float(x @ y)), _DECIMALS)

    return max(series, key=fit)


def _unit(series: Floats) -> Floats | None:
    centred = series - series.mean()
    length = float(np.linalg.norm(centred))
    return centred / length if length > _NEGLIGIBLE * np.linalg.norm(series) else None


def _length(vector: Floats) -> float:
    return round(float(np.linalg.norm(vector)), _DECIMALS)
