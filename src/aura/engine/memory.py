"""What a node may remember, as plain Python. `engine.lowering` gives the compiled forms."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from math import nan
from typing import TYPE_CHECKING, Any, NamedTuple

# A size is a number, the name of a parameter, or a function of parameters by name.
Size = int | str | Callable[..., float]


class State:
    """A node's memory between firings: one attribute for each entry of its `state`."""

    __slots__ = ()

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

        def __setattr__(self, name: str, value: Any) -> None: ...


class Buffer(NamedTuple):
    """A state entry that is an array of `size` numbers, zero at first.

    Outside the array, a read gives NaN and a write is dropped.
    """

    size: Size


class Table(NamedTuple):
    """A state entry that is `size` rows of these fields, unchecked, for Aura's own nodes.

    A field starts at one value in every row, or at a value for each row.
    """

    size: int
    fields: Mapping[str, float | Sequence[float]]


class History:
    """An input with its past: `x[0]` is the value now, and `x[k]` the one k firings ago.

    It is NaN before the first value, beyond the node's lookback, and for k below zero, so no
    index can reach the future.
    """

    __slots__ = ("_head", "_ring", "_size")

    def __init__(self, lookback: int) -> None:
        self._size = lookback + 1
        self._ring = [nan] * self._size
        self._head = 0

    def push(self, value: float) -> None:
        self._head = head = (self._head + 1) % self._size
        self._ring[head] = value

    def __getitem__(self, ago: int) -> float:
        return self._ring[self._head - ago] if 0 <= ago < self._size else nan


class Numbers:
    """The uncompiled form of a `Buffer`."""

    __slots__ = ("values",)

    def __init__(self, size: int) -> None:
        self.values = [0.0] * size

    def __getitem__(self, at: int) -> float:
        return self.values[at] if 0 <= at < len(self.values) else nan

    def __setitem__(self, at: int, value: float) -> None:
        if 0 <= at < len(self.values):
            self.values[at] = float(value)


def new_state(entries: Iterable[tuple[str, object]]) -> State:
    """A state that holds these attributes."""
    values = dict(entries)
    state = _state_type(tuple(values))()
    for name, value in values.items():
        setattr(state, name, value)
    return state


@cache
def _state_type(names: tuple[str, ...]) -> type[State]:
    """With slots, a misspelt name is an error here just as it is in compiled code."""
    return type("State", (State,), {"__slots__": names})
