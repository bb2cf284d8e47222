"""Graphs written as expressions: streams, the calls that make them, and symbolic parameters."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, NoReturn

from aura.documents.parameters import Scalar
from aura.faults import refusal

if TYPE_CHECKING:
    from aura.engine.contract import NodeType

Kind = Literal["number", "flag"]

# The node behind each operator, and behind "constant". The standard library fills this in.
OPERATORS: dict[str, NodeType] = {}


def _operator(symbol: str, *, swapped: bool = False) -> Callable[[Any, Operand], Stream]:
    def apply(left: Any, right: Operand) -> Stream:
        result: Stream = OPERATORS[symbol](*((right, left) if swapped else (left, right)))
        return result

    return apply


class _Operand:
    __add__ = _operator("+")
    __radd__ = _operator("+", swapped=True)
    __sub__ = _operator("-")
    __rsub__ = _operator("-", swapped=True)
    __mul__ = _operator("*")
    __rmul__ = _operator("*", swapped=True)
    __truediv__ = _operator("/")
    __rtruediv__ = _operator("/", swapped=True)
    __gt__ = _operator(">")
    __ge__ = _operator(">=")
    __lt__ = _operator("<")
    __le__ = _operator("<=")
    __and__ = _operator("&")
    __or__ = _operator("|")

    def __neg__(self) -> Stream:
        return self._unary("neg")

    def __abs__(self) -> Stream:
        return self._unary("abs")

    def __invert__(self) -> Stream:
        return self._unary("~")

    def _unary(self, symbol: str) -> Stream:
        result: Stream = OPERATORS[symbol](self)
        return result

    def __eq__(self, other: object) -> NoReturn:
        raise refusal(
            "stream_as_bool",
            "== and != on a stream or a parameter would give one answer for all bars",
            fix="Use equal(a, b), or ~equal(a, b).",
        )

    __hash__ = object.__hash__

    def __bool__(self) -> NoReturn:
        raise refusal(
            "stream_as_bool",
            "a stream or a parameter has no single value, so it cannot be used in "
            "if, and, or, not or a chained comparison",
            fix="Use & | ~ with brackets, as in (a > b) & (c > d), or select(when, a, b).",
        )


@dataclass(frozen=True, eq=False)
class Knob(_Operand):
    """A named parameter, whose value each point of a sweep supplies."""

    name: str
    default: Scalar | None = None


@dataclass(frozen=True, eq=False)
class Derived(_Operand):
    """A parameter computed from others. See `derive`."""

    function: Callable[..., Scalar]
    arguments: tuple[Binding, ...]


Binding = Scalar | Knob | Derived


def derive(function: Callable[..., Scalar], *arguments: Binding) -> Derived:
    """Inside a composite, a parameter made from others: `derive(lambda n: n // 2, length)`."""
    return Derived(function, arguments)


class Source(NamedTuple):
    """A column of outside values. Sources with the same `clock` tick together."""

    clock: Hashable
    column: Hashable


@dataclass(frozen=True, eq=False)
class Call:
    """One use of a node, with every port wired and every parameter bound."""

    node: NodeType
    inputs: Mapping[str, Stream]
    params: Mapping[str, Binding]
    name: str = ""


@dataclass(frozen=True, eq=False)
class Stream(_Operand):
    """Values in time: a source, or one output of a call."""

    origin: Source | Call
    output: int = 0

    @property
    def kind(self) -> Kind:
        if isinstance(self.origin, Source):
            return "number"
        return self.origin.node.outputs[self.output].kind


Operand = Stream | Binding


def as_stream(operand: Operand) -> Stream:
    """The operand itself, or a constant stream of its value."""
    if isinstance(operand, Stream):
        return operand
    stream: Stream = OPERATORS["constant"](operand)
    return stream
