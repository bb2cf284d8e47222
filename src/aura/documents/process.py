"""The process document: a method of validation, as a pipeline of blocks."""

import operator
from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec

from aura.documents import limits
from aura.documents.reports import METRICS, Metric
from aura.documents.slots import Name, about, called, count, one_of, refusing, some

# Figures that a sweep adds to its candidates, beside those of their run reports.
ANNOTATIONS = {
    "deflated_score": Metric("A simultaneous 90% lower bound on net R a trade.", net=True),
    "overfit_probability": Metric("How often luck alone looks this good.", -1, net=True),
    "neighbourhood_score": Metric("The mean or worst of the sweep's metric around a point."),
}
DEFLATED = ("deflated_score", "overfit_probability")
SELECTIONS = ("argmax", "plateau:mean", "plateau:worst")
COMPARISONS = {"gt": operator.gt, "ge": operator.ge, "lt": operator.lt, "le": operator.le}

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


class Predicate(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A test of one figure. An undefined figure fails it."""

    metric: Annotated[AnyMetric, about("The figure to test.")]
    cmp: Annotated[
        str,
        one_of("comparison", COMPARISONS),
        refusing(
            dict.fromkeys(
                ("eq", "ne", "==", "!="), "A gate never tests equality: use ge and le together."
            )
        ),
        about("How it must compare."),
    ]
    value: Annotated[float, about("What it is compared with.")]

    def holds(self, figure: float | None) -> bool:
        return figure is not None and bool(COMPARISONS[self.cmp](figure, self.value))


class _Block(
    msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="block"
):
    @property
    def block(self) -> str:
        """The id of this kind of block, such as `std::sweep`."""
        return str(self.__struct_config__.tag)


class SweepStage(_Block, frozen=True, tag="std::sweep"):
    """Run every point of the grid, and rank the points by a metric."""

    metric: Annotated[
        str,
        one_of("metric", [*METRICS, *DEFLATED]),
        refusing({"neighbourhood_score": 'Name the metric itself, with a "plateau:" selection.'}),
        about("What to rank by, in its own direction. The deflated figures need deflate."),
    ]
    select: Select
    deflate: Annotated[bool, about("Correct for the size of the whole search.")] = False

    @property
    def annotations(self) -> frozenset[str]:
        """The figures that this sweep adds."""
        plateau = () if self.select == "argmax" else ("neighbourhood_score",)
        return frozenset((*plateau, *(DEFLATED if self.deflate is not False else ())))


class GateStage(_Block, frozen=True, tag="std::gate"):
    """Keep the candidates that meet every predicate."""

    all: Annotated[
        tuple[Predicate, ...], some("predicate", limits.PREDICATES), about("All must hold.")
    ]


class WalkForwardStage(_Block, frozen=True, tag="std::walk_forward"):
    """Choose a point on each fold's earlier bars, and trade it on the bars that follow."""

    folds: Annotated[int, count(limits.FOLDS), about("The last one ends with the window.")]
    in_sample_bars: Annotated[int, count(limits.BARS), about("The bars that each choice sees.")]
    out_of_sample_bars: Annotated[int, count(limits.BARS), about("The bars it is traded on.")]
    metric: Annotated[RunMetric, about("What each fold chooses by.")]
    select: Select


class MonteCarloStage(_Block, frozen=True, tag="std::monte_carlo"):
    """Resample the trades in blocks, to show the range of outcomes. Only annotates."""

    resamples: Annotated[int, count(limits.RESAMPLES), about("How many histories to draw.")]
    block_len: Annotated[int, count(limits.BLOCK_LENGTH), about("Trades kept together.")]


class GeneralizeStage(_Block, frozen=True, tag="std::generalize"):
    """Run the selected point, frozen, on the campaign's other instruments. Only annotates."""

    metric: Annotated[RunMetric, about("The figure to compare across instruments.")]


SimpleStage = SweepStage | GateStage | WalkForwardStage | MonteCarloStage | GeneralizeStage
Rung = Annotated[
    tuple[
        Annotated[SimpleStage, refusing({"std::ladder": "a ladder cannot hold another ladder"})],
        ...,
    ],
    some("stage", limits.STAGES),
]


class LadderStage(_Block, frozen=True, tag="std::ladder"):
    """Try lists of stages in order, until one leaves a survivor."""

    rungs: Annotated[tuple[Rung, ...], some("rung", limits.RUNGS), about("Each a list of stages.")]


# The vocabulary lists them in this order, which is one that a pipeline may have.
Stage = SweepStage | GateStage | LadderStage | WalkForwardStage | MonteCarloStage | GeneralizeStage


class Process(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """A method of validation. It names no strategy and no data."""

    format_version: Annotated[Literal[1], called("format_version")]
    kind: Annotated[Literal["process"], called("kind")]
    name: Name
    description: str = ""
    pipeline: Annotated[tuple[Stage, ...], some("stage", limits.STAGES), about("Run in order.")]

    def stages(self) -> Iterator[tuple[str, SimpleStage]]:
        """Every stage with its path, those in ladders included."""
        for at, stage in enumerate(self.pipeline):
            if isinstance(stage, LadderStage):
                for height, rung in enumerate(stage.rungs):
                    for step, inner in enumerate(rung):
                        yield f"pipeline[{at}].rungs[{height}][{step}]", inner
            else:
                yield f"pipeline[{at}]", stage
