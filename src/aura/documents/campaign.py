"""The campaign document: a process applied to strategies, parameter axes and data."""

import math
from typing import Annotated, Literal

import msgspec

from aura.documents import limits
from aura.documents.parameters import Scalar
from aura.documents.slots import (
    HexId,
    Name,
    about,
    at_most,
    called,
    distinct,
    exactly_one,
    one_of,
    refusing,
    some,
)

EMITS = ("family_table", "selection_report")

# The years 1 to 9999, which is as far as a date can be printed.
Instant = Annotated[int, msgspec.Meta(ge=-62_135_596_800_000, le=253_402_300_799_999)]
Axis = Annotated[tuple[Scalar, ...], some("value", limits.AXIS_VALUES), distinct("axis value")]


class _Part(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Ref(_Part, frozen=True):
    """Names a registered document by exactly one of its ids."""

    content_id: Annotated[HexId | None, about("The hash of its exact bytes.")] = None
    identity_id: Annotated[HexId | None, about("The hash that ignores its names.")] = None


OneRef = Annotated[Ref, exactly_one("ref", "content_id", "identity_id")]


class Window(_Part, frozen=True):
    """A half-open span of time."""

    from_ms: Annotated[Instant, about("The start, in UTC milliseconds.")]
    to_ms: Annotated[Instant, about("The end, which is left out.")]


class Data(_Part, frozen=True):
    """The instruments and the windows of time. Each strategy runs on every pair."""

    instruments: Annotated[
        tuple[Name, ...],
        some("instrument", limits.INSTRUMENTS),
        distinct("instrument"),
        about("Names given to aura data import."),
    ]
    windows: Annotated[
        tuple[Window, ...],
        some("window", limits.WINDOWS),
        distinct("window"),
        about("Each is judged apart."),
    ]


class StrategyEntry(_Part, frozen=True):
    """A registered strategy, and the values to try for its parameters."""

    ref: Annotated[OneRef, about("The strategy's blueprint.")]
    axes: Annotated[
        dict[Name, Axis],
        at_most(limits.AXES),
        about("Values by parameter. A parameter with no axis keeps its default."),
    ] = {}

    @property
    def points(self) -> int:
        return math.prod(len(values) for values in self.axes.values())


class ProcessEntry(_Part, frozen=True):
    """The registered process that judges each cell."""

    ref: Annotated[OneRef, about("The process document.")]


class Presentation(_Part, frozen=True):
    """What to keep and write beside the verdict. It never changes the verdict."""

    persist_taps: Annotated[
        tuple[Name, ...], distinct("tap"), about("Curves to store for the selected points.")
    ] = ()
    emit: Annotated[
        tuple[Annotated[str, one_of("emit kind", EMITS)], ...],
        distinct("emit kind"),
        about("Files to write."),
    ] = ()


_INLINE = (
    "an inline process is refused: this slot holds a ref only. "
    "Register the process with 'aura process register FILE', and give its id as ref.content_id"
)


class Campaign(_Part, frozen=True, kw_only=True):
    """An experiment: which strategies, on which data, judged by which process."""

    format_version: Annotated[Literal[1], called("format_version")]
    kind: Annotated[Literal["campaign"], called("kind")]
    name: Name
    description: str = ""
    data: Data
    strategies: Annotated[tuple[StrategyEntry, ...], some("strategy", limits.STRATEGIES)]
    process: Annotated[ProcessEntry, refusing(dict.fromkeys(("pipeline", "inline"), _INLINE))]
    seed: Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1), about("Seeds every random draw.")]
    presentation: Presentation = Presentation()
