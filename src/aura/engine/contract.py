"""The node contract: what a node declares, and how it is called in an expression."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from aura.documents.parameters import Parameter, ParamKind, Scalar
from aura.engine.expression import Binding, Call, Derived, Kind, Knob, Stream, as_stream
from aura.engine.memory import Buffer, Size, Table
from aura.faults import Fault, Refusal, refusal, unknown

# "any" fresh input, a barrier on "all", or any of the named ports.
Firing = Literal["any", "all"] | tuple[str, ...]
# A port, and the state entry that it must reach: ("low", "<=", "stop").
Wake = tuple[str, Literal["<=", ">="], str]


class Port(NamedTuple):
    """An input or output. An `optional` input is NaN while cold, and does not hold the node up."""

    name: str
    kind: Kind = "number"
    history: bool = False
    optional: bool = False


class Range(NamedTuple):
    """The values that a parameter takes: `Annotated[float, Range(above=0)]`."""

    min: float | None = None
    max: float | None = None
    above: float | None = None


class Param(NamedTuple):
    """A declared parameter."""

    name: str
    kind: ParamKind
    default: Scalar | None
    range: Range


@dataclass(frozen=True, eq=False)
class NodeType:
    """A kind of node: a scalar function, or a composite that expands into other nodes.

    A variadic composite repeats its one port and its parameters for each input; `sized` gives
    the type for one count, with ports such as x0, x1 and parameters such as w0, w1.
    """

    name: str
    function: Callable[..., Any]
    inputs: tuple[Port, ...]
    outputs: tuple[Port, ...]
    params: tuple[Param, ...]
    doc: str = ""
    warm_up: str = ""
    fires: Firing = "any"
    state: Mapping[str, float | Buffer | Table] = field(default_factory=dict)
    lookback: Size = 0
    wake: tuple[Wake, ...] = ()
    composite: bool = False
    variadic: bool = False

    def sized(self, count: int) -> NodeType:
        """This type for `count` inputs. Only a variadic type changes."""
        if not self.variadic:
            return self
        port, indices = self.inputs[0], range(max(count, 1))

        def expand(*streams: Stream, **params: Binding) -> Any:
            grouped = {p.name: tuple(params[f"{p.name}{i}"] for i in indices) for p in self.params}
            return self.function(*streams, **grouped)

        return replace(
            self,
            function=expand,
            inputs=tuple(port._replace(name=f"{port.name}{i}") for i in indices),
            params=tuple(p._replace(name=f"{p.name}{i}") for p in self.params for i in indices),
            variadic=False,
        )

    def call(
        self, inputs: Mapping[str, Stream], params: Mapping[str, Binding], name: str = ""
    ) -> Call:
        """Wire one use of this node by port name, or refuse with every fault."""
        bound = {p.name: p.default for p in self.params if p.default is not None} | dict(params)
        where = name or self.name
        if faults := self.wiring_faults({p: s.kind for p, s in inputs.items()}, bound, where):
            raise Refusal(*faults)
        return Call(
            self,
            {port.name: inputs[port.name] for port in self.inputs},
            {param.name: bound[param.name] for param in self.params},
            name,
        )

    def wiring_faults(
        self, kinds: Mapping[str, Kind], params: Mapping[str, Binding], where: str
    ) -> list[Fault]:
        """What is wrong with feeding these kinds of stream and these parameters to the node."""
        ports, declared = [p.name for p in self.inputs], [p.name for p in self.params]
        faults = [unknown("port", n, ports, where=where) for n in kinds if n not in ports]
        faults += [
            unknown("parameter", n, declared, where=where) for n in params if n not in declared
        ]
        for port in self.inputs:
            at = f"{where}.{port.name}"
            if port.name not in kinds:
                faults.append(Fault("unwired_port", f"this port of {self.name} is not wired", at))
            elif kinds[port.name] != port.kind:
                problem = f"{self.name} expects a {port.kind} here, and got a {kinds[port.name]}"
                faults.append(Fault("kind_mismatch", problem, at, fix=_CONVERT[port.kind]))
        for param in self.params:
            value, at = params.get(param.name, param.default), f"{where}.{param.name}"
            if value is None:
                faults.append(Fault("unbound_parameter", "this parameter needs a value", at))
            elif not isinstance(value, Knob | Derived) and (fault := value_fault(param, value, at)):
                faults.append(fault)
        return faults

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        """Use the node in an expression: ports, then parameters, by position or by name.

        Gives a stream, a named tuple of streams, or the `Call` of a node with no output.
        """
        if self.variadic:
            spread = {f"{n}{i}": v for n, values in named.items() for i, v in enumerate(values)}
            return self.sized(len(arguments))(*arguments, **spread)
        ports = [port.name for port in self.inputs]
        order = ports + [param.name for param in self.params]
        given = dict(zip(order, arguments, strict=False))
        if len(arguments) > len(order) or given.keys() & named.keys():
            raise refusal("bad_call", f"takes one each of: {', '.join(order)}", where=self.name)
        given |= named
        call = self.call(
            {name: as_stream(value) for name, value in given.items() if name in ports},
            {name: value for name, value in given.items() if name not in ports},
        )
        streams = [Stream(call, at) for at in range(len(self.outputs))]
        if len(streams) < 2:
            return streams[0] if streams else call
        outputs: Any = namedtuple(self.name, [port.name for port in self.outputs])  # type: ignore[misc]
        return outputs(*streams)


_CONVERT = {
    "number": "Turn a flag into a number with Select, as in select(flag, 1, 0).",
    "flag": "Turn a number into a flag with a comparison, as in x > 0.",
}


def value_fault(param: Param, value: object, where: str) -> Fault | None:
    """The fault in giving `value` to a parameter, if any."""
    if isinstance(value, Stream):
        return Fault("wrong_kind", "a parameter takes a fixed value, not a stream", where)
    declared = Parameter(param.name, param.kind, 0, *param.range)
    return declared.fault(value, where)


def names_in(size: Size) -> tuple[str, ...]:
    """The parameters that a declared size depends on."""
    if callable(size):
        return size.__code__.co_varnames[: size.__code__.co_argcount]
    return (size,) if isinstance(size, str) else ()
