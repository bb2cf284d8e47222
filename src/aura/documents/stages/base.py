"""What the wire types of all stages share."""

from typing import Annotated, ClassVar

import msgspec

from aura.documents.parameters import Scalar
from aura.documents.reports import METRICS, Metric
from aura.documents.slots import about, one_of, refusing

TableId = str
Figures = dict[str, float | int | None]

# Figures that a sweep adds to its candidates, beside those of their run reports.
ANNOTATIONS = {
    "deflated_score": Metric("A simultaneous 90% lower bound on net R a trade.", net=True),
    "overfit_probability": Metric("How often luck alone looks this good.", -1, net=True),
    "neighbourhood_score": Metric("The mean or worst of the sweep's metric around a point."),
}
DEFLATED = ("deflated_score", "overfit_probability")
SELECTIONS = ("argmax", "plateau:mean", "plateau:worst")

AnyMetric = Annotated[str, one_of("metric", [*METRICS, *ANNOTATIONS])]
RunMetric = Annotated[
    str,
    one_of("metric", METRICS),
    refusing(dict.fromkeys(ANNOTATIONS, "This block takes only the metrics of a run report.")),
]
Select = Annotated[
    str,
    one_of("selection rule", SELECTIONS),
    about("The best point alone, or the best by the mean or worst of it and its neighbours."),
]


class Block(
    msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="block"
):
    place: ClassVar[int]  # in the vocabulary, whose order is one that a pipeline may have
    only_annotates: ClassVar[bool] = False
    needs_other_instruments: ClassVar[bool] = False

    @property
    def block(self) -> str:
        """The id of this kind of block, such as `std::sweep`."""
        return str(self.__struct_config__.tag)

    def net_figures(self) -> list[str]:
        """What it works out from net R, and so cannot where costs are unknown."""
        return []


def net_among(*metrics: str) -> list[str]:
    """Those of these metrics that are net of costs."""
    return [metric for metric in metrics if (METRICS | ANNOTATIONS)[metric].net]


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every part of a result."""


class Choice(Record, frozen=True):
    """A point: its row in the family table, its values on the axes, and its score.

    `on_edge` names the axes on which it has the least or the greatest value tried.
    """

    point: int
    params: dict[str, Scalar]
    score: float | None
    on_edge: tuple[str, ...]


class StageResult(Record, frozen=True, tag_field="block"):
    """One step of the funnel: how many candidates came in, and how many were left."""

    entered: int
    survivors: int

    @property
    def block(self) -> str:
        return str(self.__struct_config__.tag)

    def sentence(self) -> str:
        """What it adds to a verdict in words, if anything."""
        return ""
