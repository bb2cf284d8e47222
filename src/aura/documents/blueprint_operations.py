"""The operations that build a blueprint step by step."""

from typing import Annotated, Literal

import msgspec

from aura.documents.blueprint import Blueprint
from aura.documents.parameters import Scalar
from aura.documents.slots import Name, about


class _Operation(
    msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="op"
):
    @property
    def op(self) -> str:
        return str(self.__struct_config__.tag)


class Describe(_Operation, frozen=True, tag="describe"):
    """Give the blueprint its name, description and zone."""

    name: Name
    description: str = ""
    zone: str = "UTC"


class AddFeed(_Operation, frozen=True, tag="feed"):
    """Add another timeframe or instrument."""

    name: Name
    instrument: str = ""
    bar: str = ""
    zone: str = ""
    day_start_hour: int = 0


class AddNode(_Operation, frozen=True, tag="add"):
    """Add a node of a type, or a sub-graph, with values for its parameters."""

    name: Name
    type: str = ""
    graph: Blueprint | str | None = None
    params: dict[str, Scalar] = {}
    description: str = ""


class Wire(_Operation, frozen=True, tag="wire", rename={"source": "from", "target": "to"}):
    """Feed a port."""

    source: Annotated[str | float, about("A NODE, NODE.OUTPUT, FEED.FIELD or number.")]
    target: Annotated[Name, about("NODE.PORT")]


class Expose(_Operation, frozen=True, tag="expose"):
    """Give a node's parameter a public name. Several may share one, and the first describes it."""

    param: Annotated[Name, about("NODE.PARAMETER")]
    name: Name
    default: Annotated[Scalar | None, about("If left out, the value that the node has.")] = None
    min: float | None = None
    max: float | None = None
    description: str = ""


class SetRule(_Operation, frozen=True, tag="rule"):
    """Set the default of a parameter of the trade rule."""

    name: Name
    default: Scalar


class Output(_Operation, frozen=True, tag="output", rename={"source": "from"}):
    """Say what gives the exposure or the stop. A lone Exposure node needs no saying."""

    source: Name
    role: Literal["exposure", "stop"] = "exposure"


Operation = Describe | AddFeed | AddNode | Wire | Expose | SetRule | Output
