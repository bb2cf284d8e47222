"""Strategies written in Python: the `@strategy` decorator."""

import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple, get_args, get_origin, overload

from aura.blueprints.draft import flatten
from aura.blueprints.space import RULES
from aura.blueprints.strategy import Strategy
from aura.blueprints.tracing import Trace
from aura.blueprints.wiring import assemble
from aura.documents.blueprint import Blueprint
from aura.documents.parameters import Parameter, ParamKind, Scalar
from aura.engine.contract import Range
from aura.engine.expression import OPERATORS, Call, Knob, Operand, Stream, as_stream
from aura.faults import Refusal, refusal, unknown

_KINDS: dict[object, ParamKind] = {int: "int", float: "float", bool: "bool"}


class Outputs(NamedTuple):
    """What a strategy returns when it has more than an exposure.

    `stop` is its own stop distance, in price units. `taps` are streams to record, by name.
    """

    exposure: Stream
    stop: Operand | None = None
    taps: Mapping[str, Stream] = {}


Definition = Callable[..., Stream | Outputs]


def named(name: str, stream: Stream) -> Stream:
    """The stream, with a name of your choosing for its node in paths and drawings."""
    if not isinstance(stream, Stream) or not isinstance(stream.origin, Call):
        raise refusal("bad_call", "only the output of a node can be named", where=name)
    # In place, so that the node's other outputs and earlier readers keep sharing it.
    object.__setattr__(stream.origin, "name", name)
    return stream


@overload
def strategy(function: Definition, /) -> Strategy: ...
@overload
def strategy(
    *, name: str = ..., zone: str = ..., **trade_rule: Scalar
) -> Callable[[Definition], Strategy]: ...
def strategy(
    function: Definition | None = None,
    /,
    *,
    name: str = "",
    zone: str = "UTC",
    **trade_rule: Scalar,
) -> Any:
    """Make a strategy from a function that returns its exposure, or `Outputs`.

    Each argument is a public parameter, and needs a default. Its kind follows from its use, or
    from an annotation such as `Annotated[int, Range(min=2), "What it means."]`. The function is
    called once, with symbols. Keywords such as `stop_atr=2.0` set defaults of the trade rule.
    """

    def define(function: Definition) -> Strategy:
        return _define(function, name or function.__name__, zone, trade_rule)

    return define(function) if function else define


def _define(function: Definition, name: str, zone: str, rule: Mapping[str, Scalar]) -> Strategy:
    if strays := [key for key in rule if key not in RULES]:
        raise Refusal(*(unknown("trade rule parameter", key, RULES, where=name) for key in strays))
    arguments = inspect.signature(function, eval_str=True).parameters
    for argument in arguments.values():
        if not isinstance(argument.default, int | float):
            problem = "a strategy's parameter needs a default that is a number, True or False"
            fix = "Prices are not arguments: read them as bars.close."
            raise refusal("bad_strategy", problem, where=f"{name}.{argument.name}", fix=fix)
    made = function(**{key: Knob(key, argument.default) for key, argument in arguments.items()})
    ends = made if isinstance(made, Outputs) else Outputs(made)
    if not isinstance(ends.exposure, Stream):
        problem = "a strategy returns exposure(...), or Outputs(exposure(...), stop=..., taps=...)"
        raise refusal("bad_strategy", problem, where=name)
    trace = Trace(zone, reserved=ends.taps)
    outputs = {"exposure": trace.source(ends.exposure)}
    if ends.stop is not None:
        outputs["stop"] = trace.source(as_stream(ends.stop))
    for tap, stream in ends.taps.items():
        trace.record(OPERATORS["record"].call({"x": as_stream(stream)}, {}, tap))
    parameters = [_parameter(name, a, trace.kinds.get(key, set())) for key, a in arguments.items()]
    parameters += [Parameter(key, RULES[key].kind, value) for key, value in rule.items()]
    blueprint = Blueprint(
        format_version=1,
        kind="blueprint",
        name=name,
        description=inspect.getdoc(function) or "",
        zone=zone,
        feeds=trace.feeds,
        nodes=trace.nodes,
        wires=trace.wires,
        outputs=outputs,
        parameters=tuple(parameters),
    )
    return assemble(blueprint, flatten(blueprint, None), trace.types)


def _parameter(owner: str, argument: inspect.Parameter, uses: set[ParamKind]) -> Parameter:
    annotation, notes = argument.annotation, []
    if get_origin(annotation) is Annotated:
        annotation, *notes = get_args(annotation)
    if annotation is not argument.empty and annotation not in _KINDS:
        problem = "a strategy's parameter is an int, a float or a bool"
        raise refusal("bad_strategy", problem, where=f"{owner}.{argument.name}")
    if argument.name in RULES:
        uses = {RULES[argument.name].kind}
    kind = _KINDS.get(annotation) or (next(iter(uses)) if len(uses) == 1 else "int")
    bounds = next((note for note in reversed(notes) if isinstance(note, Range)), Range())
    text = next((note for note in notes if isinstance(note, str)), "")
    return Parameter(argument.name, kind, argument.default, *bounds, description=text)
