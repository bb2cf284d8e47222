"""What a run of a graph leaves."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aura.documents.parameters import Scalar

Floats = NDArray[np.float64]
Axes = Mapping[str, Sequence[Scalar]]


class Outcome(NamedTuple):
    """Arrays whose first index is the point, in C order over the axes.

    `series` has each watched stream, on every row. `states` has each kept call's final state: a
    number as [point], a buffer as [point, index], and a table's `name.field` as [point, row].
    """

    series: list[Floats]
    states: list[dict[str, Floats]]
