"""Expressions flattened into steps: composites expanded, repeats shared, unused nodes gone."""

import itertools
import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter

from aura.documents.parameters import Scalar
from aura.engine.code import call_node_code
from aura.engine.contract import NodeType, names_in, value_fault
from aura.engine.expression import Binding, Call, Derived, Knob, Source, Stream, as_stream
from aura.engine.limits import EXPANDED_NODES, NODE_MEMORY
from aura.engine.memory import Buffer, Size, Table
from aura.faults import Refusal, refusal

# When a stream ticks: whenever all the source clocks of any one inner set do. A stream made
# of constants alone has no clock, and leaves the timing to whatever it is combined with.
Clock = frozenset[frozenset[int]]
NO_CLOCK: Clock = frozenset()

_TYPES = {"int": int, "float": float, "bool": bool}


@dataclass(frozen=True, eq=False)
class Step:
    """One primitive node. Inputs and outputs are numbered values.

    Parameters and sizes are plain values, or symbols over the swept knobs. `axes` are the
    swept knobs that the step depends on, through its inputs too.
    """

    node: NodeType
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    params: tuple[Binding, ...]
    lookback: Binding
    sizes: Mapping[str, Binding]
    axes: frozenset[str]
    clock: Clock
    name: str

    @property
    def required(self) -> list[int]:
        """The inputs that must be warm for the step to fire."""
        return [
            v for port, v in zip(self.node.inputs, self.inputs, strict=True) if not port.optional
        ]

    @property
    def has_history(self) -> bool:
        return any(port.history for port in self.node.inputs)

    def param_value(self, at: int, point: Mapping[str, Scalar]) -> Scalar:
        """One parameter at one point, checked and of its declared type."""
        param, value = self.node.params[at], value_at(self.params[at], point)
        if fault := value_fault(param, value, f"{self.name}.{param.name}"):
            raise Refusal(fault)
        typed: Scalar = _TYPES[param.kind](value)
        return typed

    def size_value(self, size: Binding, point: Mapping[str, Scalar]) -> int:
        """A lookback or a buffer's size at one point."""
        value = value_at(size, point)
        NODE_MEMORY.check(value, self.name)
        return max(math.ceil(value), 0)


class Graph:
    """The steps, in order, that compute the `watch`ed streams and run the `keep` calls.

    Knobs take their `fixed` values or their defaults, and those named in `swept` stay symbols.
    With `widen`, every step depends on every swept knob, which forces it onto lanes.
    """

    def __init__(
        self,
        watch: Sequence[Stream] = (),
        keep: Sequence[Call] = (),
        fixed: Mapping[str, Scalar] | None = None,
        swept: Sequence[str] = (),
        *,
        widen: bool = False,
    ) -> None:
        self.swept = tuple(swept)
        self.steps: list[Step] = []
        self.sources: dict[Source, int] = {}
        self.source_clocks: list[Hashable] = []
        self.node_types: dict[NodeType, None] = {}
        self.value_clocks: list[Clock] = []
        self.value_axes: list[frozenset[str]] = []
        self._fixed = fixed or {}
        self._least_axes = frozenset(swept if widen else ())
        self._outputs: dict[Call, tuple[int, ...]] = {}
        self._step_of: dict[Call, Step] = {}
        self._twins: dict[Hashable, Step] = {}
        self._expand([*watch, *keep])
        self.watched = tuple(map(self._value, watch))
        self.kept = tuple(self._step_of[call] for call in keep)
        self._drop_unused()

    def always_ticks(self, clock: Clock) -> bool:
        """Whether a clock ticks on every row of the merged sources."""
        every = range(len(self.source_clocks))
        return clock == NO_CLOCK or all(frozenset({source}) in clock for source in every)

    def _drop_unused(self) -> None:
        """A composite may make outputs that nothing reads."""
        needed, used = set(self.watched), []
        for step in reversed(self.steps):
            if step in self.kept or not needed.isdisjoint(step.outputs):
                used.append(step)
                needed.update(step.inputs)
        self.steps = used[::-1]

    def _expand(self, roots: Sequence[Stream | Call], owner: str = "") -> None:
        for call in self._new_calls(roots):
            EXPANDED_NODES.check(len(self._outputs))
            self.node_types[call.node] = None
            name = owner or call.name or call.node.name
            if call.node.composite:
                self._outputs[call] = self._expand_composite(call, name)
            else:
                self._step_of[call] = self._step(call, name)
                self._outputs[call] = self._step_of[call].outputs

    def _new_calls(self, roots: Sequence[Stream | Call]) -> Iterator[Call]:
        def unseen(items: Sequence[Stream | Call]) -> list[Call]:
            origins = (item if isinstance(item, Call) else item.origin for item in items)
            return [o for o in origins if isinstance(o, Call) and o not in self._outputs]

        needs: dict[Call, list[Call]] = {}
        pending = unseen(roots)
        while pending:
            call = pending.pop()
            if call not in needs:
                needs[call] = unseen(list(call.inputs.values()))
                pending += needs[call]
        return (
            call for call in TopologicalSorter(needs).static_order() if call not in self._outputs
        )

    def _expand_composite(self, call: Call, name: str) -> tuple[int, ...]:
        # Symbols even for fixed values, so that a composite is one shape at every point.
        params = {n: Derived(_same, (binding,)) for n, binding in call.params.items()}
        made = call_node_code(call.node.function, *call.inputs.values(), **params)
        streams = [as_stream(stream) for stream in (made if isinstance(made, tuple) else [made])]
        if [stream.kind for stream in streams] != [port.kind for port in call.node.outputs]:
            raise refusal("bad_node", "it does not return what it declares", where=call.node.name)
        self._expand(streams, name)
        return tuple(map(self._value, streams))

    def _step(self, call: Call, name: str) -> Step:
        node = call.node
        inputs = tuple(map(self._value, call.inputs.values()))
        params = {n: self._fold(binding, name) for n, binding in call.params.items()}
        twin = (node, inputs, tuple(map(_key, params.values())))
        if twin not in self._twins:
            axes = self._least_axes.union(
                *(self.value_axes[value] for value in inputs), *map(axes_of, params.values())
            )
            clock = self._firing_clock(node, inputs)
            sizes = {
                field: self._size(entry.size, params, name)
                for field, entry in node.state.items()
                if isinstance(entry, Buffer | Table)
            }
            outputs = tuple(self._new_value(clock, axes) for _ in node.outputs)
            lookback = self._size(node.lookback, params, name)
            self._twins[twin] = Step(
                node, inputs, outputs, tuple(params.values()), lookback, sizes, axes, clock, name
            )
            self.steps.append(self._twins[twin])
        return self._twins[twin]

    def _firing_clock(self, node: NodeType, inputs: tuple[int, ...]) -> Clock:
        clocks = [
            self.value_clocks[value]
            for port, value in zip(node.inputs, inputs, strict=True)
            if node.fires in ("any", "all") or port.name in node.fires
        ]
        if node.fires != "all":
            return NO_CLOCK.union(*clocks)
        barrier: Clock = frozenset({frozenset()})
        for clock in filter(None, clocks):
            barrier = frozenset(a | b for a, b in itertools.product(barrier, clock))
        return barrier - {frozenset[int]()}

    def _size(self, size: Size, params: Mapping[str, Binding], name: str) -> Binding:
        if callable(size):
            return self._fold(Derived(size, tuple(params[n] for n in names_in(size))), name)
        return params[size] if isinstance(size, str) else size

    def _fold(self, binding: Binding, name: str) -> Binding:
        if isinstance(binding, Knob) and binding.name not in self.swept:
            value = self._fixed.get(binding.name, binding.default)
            if value is None:
                raise refusal("unbound_parameter", f"{binding.name} needs a value", where=name)
            return value
        if isinstance(binding, Derived):
            arguments = tuple(self._fold(argument, name) for argument in binding.arguments)
            if binding.function is _same:
                return arguments[0]
            folded = Derived(binding.function, arguments)
            return folded if axes_of(folded) else value_at(folded, {})
        return binding

    def _value(self, stream: Stream) -> int:
        source = stream.origin
        if isinstance(source, Call):
            return self._outputs[source][stream.output]
        if source not in self.sources:
            if source.clock not in self.source_clocks:
                self.source_clocks.append(source.clock)
            clock = frozenset({frozenset({self.source_clocks.index(source.clock)})})
            self.sources[source] = self._new_value(clock, frozenset())
        return self.sources[source]

    def _new_value(self, clock: Clock, axes: frozenset[str]) -> int:
        self.value_clocks.append(clock)
        self.value_axes.append(axes)
        return len(self.value_axes) - 1


def axes_of(binding: Binding) -> frozenset[str]:
    """The knobs that a binding depends on."""
    if isinstance(binding, Derived):
        return frozenset[str]().union(*map(axes_of, binding.arguments))
    return frozenset({binding.name} if isinstance(binding, Knob) else ())


def value_at(binding: Binding, point: Mapping[str, Scalar]) -> Scalar:
    """A binding's value at one point."""
    if isinstance(binding, Derived):
        arguments = [value_at(argument, point) for argument in binding.arguments]
        value: Scalar = call_node_code(binding.function, *arguments)
        return value
    return point[binding.name] if isinstance(binding, Knob) else binding


def _same(value: Scalar) -> Scalar:
    return value


def _key(binding: Binding) -> Hashable:
    if isinstance(binding, Derived):
        return binding.function, tuple(map(_key, binding.arguments))
    return binding.name if isinstance(binding, Knob) else binding
