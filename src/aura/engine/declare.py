"""The decorators that make a node from a function, reading its ports from its signature."""

import inspect
from collections.abc import Callable, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, overload

from aura.engine.contract import Firing, NodeType, Param, Port, Range, Wake, names_in
from aura.engine.expression import Stream
from aura.engine.limits import WINDOW_LENGTH
from aura.engine.memory import Buffer, History, Size, State, Table
from aura.faults import Refusal, refusal

Function = Callable[..., Any]

Length = Annotated[int, Range(min=1, max=WINDOW_LENGTH.most)]
Positive = Annotated[float, Range(above=0)]
Maybe = Annotated[float, "optional"]
Flag = Annotated[Stream, "flag"]

_INPUTS: dict[object, Port] = {
    inspect.Parameter.empty: Port(""),
    float: Port(""),
    bool: Port("", "flag"),
    Maybe: Port("", optional=True),
    History: Port("", history=True),
    Stream: Port(""),
    Flag: Port("", "flag"),
}
_PARAM_KINDS: dict[object, Any] = {int: "int", float: "float", bool: "bool"}


@overload
def node(function: Function, /) -> NodeType: ...
@overload
def node(
    *,
    state: Mapping[str, float | Buffer | Table] = ...,
    lookback: Size = ...,
    fires: Firing = ...,
    outputs: tuple[str, ...] = ...,
    warm_up: str = ...,
    wake: tuple[Wake, ...] = ...,
) -> Callable[[Function], NodeType]: ...
def node(function: Function | None = None, /, **options: Any) -> Any:
    """Make a node from one scalar function. `rolling_max` becomes the node `RollingMax`.

    Its arguments are the state (first, if `state` is given), the input ports, and after `*` the
    parameters. A port is a `float`, a `bool`, a `History` reaching `lookback` firings back, or a
    `Maybe`. A parameter is an `int`, `float` or `bool`, with an optional `Range`. It returns a
    float, a bool, or a tuple named by `outputs`. None, NaN and infinity all mean "nothing".

    It is called when its `fires` policy is met and all its inputs but the `Maybe`s have values.
    While one has none, the state rests and the output is nothing. Between firings, the output
    holds. A node annotated `-> None` has no output: it is a recorder of its inputs.

    `wake`, for a node with no output whose step is long and seldom needed, lists the levels in its
    state that an input must reach. Until one does, the step is skipped.
    """
    return _declare(function, options) if function else lambda f: _declare(f, options)


@overload
def composite(function: Function, /) -> NodeType: ...
@overload
def composite(
    *, outputs: tuple[str, ...] = ..., warm_up: str = ..., fires: Firing = ...
) -> Callable[[Function], NodeType]: ...
def composite(function: Function | None = None, /, **options: Any) -> Any:
    """Make a node from an expression over other nodes.

    Ports and outputs are a `Stream` or a `Flag`. Parameters are declared as for `node`, but
    arrive as symbols: pass them on, use them as constant streams, or `derive` others from them.
    With `*ports`, each parameter arrives as a tuple, one for each input. `fires` only documents.
    """
    options["composite"] = True
    return _declare(function, options) if function else lambda f: _declare(f, options)


def _declare(function: Function, options: dict[str, Any]) -> NodeType:
    signature = inspect.signature(function, eval_str=True)
    arguments = list(signature.parameters.values())
    options = dict(options)
    has_state = bool(arguments) and arguments[0].annotation is State
    if has_state != bool(options.get("state")):
        raise _misdeclared(function, "a first argument `s: State` and state={...} go together")
    ports = [a for a in arguments[has_state:] if a.kind is not a.KEYWORD_ONLY]
    declared = NodeType(
        name="".join(word[:1].upper() + word[1:] for word in function.__name__.split("_")),
        function=function,
        inputs=tuple(_input(function, port) for port in ports),
        outputs=_outputs(function, signature.return_annotation, options.pop("outputs", ("out",))),
        params=tuple(_param(function, a) for a in arguments if a.kind is a.KEYWORD_ONLY),
        doc=inspect.getdoc(function) or "",
        variadic=any(port.kind is port.VAR_POSITIONAL for port in ports),
        **options,
    )
    _check(declared)
    return declared


def _input(function: Function, argument: inspect.Parameter) -> Port:
    if argument.annotation not in _INPUTS or argument.default is not argument.empty:
        raise _misdeclared(
            function,
            f"the port '{argument.name}' must be a float, bool, History or Maybe, with no default; "
            "parameters go after `*`",
        )
    return _INPUTS[argument.annotation]._replace(name=argument.name)


def _outputs(function: Function, annotation: Any, names: tuple[str, ...]) -> tuple[Port, ...]:
    if annotation is None:
        return ()
    if get_origin(annotation) in (Union, UnionType):
        annotation = next(part for part in get_args(annotation) if part is not NoneType)
    if annotation is inspect.Signature.empty:
        return tuple(map(Port, names))
    parts = get_args(annotation) if get_origin(annotation) is tuple else (annotation,)
    if len(parts) != len(names) or any(part not in (float, bool, Stream, Flag) for part in parts):
        raise _misdeclared(
            function, "it must return a float, a bool, or a tuple of them named by outputs=(...)"
        )
    return tuple(_INPUTS[part]._replace(name=name) for part, name in zip(parts, names, strict=True))


def _param(function: Function, argument: inspect.Parameter) -> Param:
    annotation, bounds = argument.annotation, Range()
    default = None if argument.default is argument.empty else argument.default
    if annotation is argument.empty:
        annotation = type(default)
    if get_origin(annotation) is Annotated:
        annotation, *notes = get_args(annotation)
        bounds = next((note for note in reversed(notes) if isinstance(note, Range)), bounds)
    if get_origin(annotation) is tuple:  # of a variadic composite: one default serves each input
        annotation, default = get_args(annotation)[0], default[0] if default else None
    if annotation not in _PARAM_KINDS:
        raise _misdeclared(function, f"the parameter '{argument.name}' must be int, float or bool")
    return Param(argument.name, _PARAM_KINDS[annotation], default, bounds)


def _check(declared: NodeType) -> None:
    ports = [port.name for port in declared.inputs]
    params = {param.name for param in declared.params}
    entries = declared.state.values()
    sizes = [declared.lookback, *(e.size for e in entries if isinstance(e, Buffer | Table))]
    problem = ""
    if declared.fires not in ("any", "all") and not set(declared.fires) <= set(ports):
        problem = f'fires must be "any", "all" or a tuple of its ports ({", ".join(ports)})'
    elif any(port.history for port in declared.inputs) and declared.lookback == 0:
        problem = 'a History port needs a lookback, such as @node(lookback="length")'
    elif not all(params.issuperset(names_in(size)) for size in sizes):
        problem = "a lookback or a buffer's size names something that is not its parameter"
    elif not all(isinstance(entry, int | float | Buffer | Table) for entry in entries):
        problem = "each state entry must be a number or a Buffer"
    elif declared.variadic and not (declared.composite and len(ports) == 1):
        problem = "only a composite may take *ports, and then no other port"
    elif declared.wake and (declared.outputs or not declared.state):
        problem = "only a node with state and no output may have wake levels"
    if problem:
        raise _misdeclared(declared.function, problem)


def _misdeclared(function: Function, problem: str) -> Refusal:
    code = function.__code__
    where = f"{code.co_filename}, line {code.co_firstlineno}, node {function.__name__}"
    return refusal("bad_node", problem, where=where)
