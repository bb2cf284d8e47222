"""The public node API: all that a standard node, or your own, may import."""

from aura.engine.contract import Range
from aura.engine.declare import Flag, Length, Maybe, Positive, composite, node
from aura.engine.expression import Stream, derive
from aura.engine.memory import Buffer, History, State

__all__ = [
    "Buffer",
    "Flag",
    "History",
    "Length",
    "Maybe",
    "Positive",
    "Range",
    "State",
    "Stream",
    "composite",
    "derive",
    "node",
]
