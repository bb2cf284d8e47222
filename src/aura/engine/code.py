"""A node's code: its callable form, everything that it calls, and hashes of both."""

import dis
import linecache
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from msgspec.structs import replace

from aura.canonical import digest
from aura.engine.contract import NodeType
from aura.faults import Fault, Refusal

_LIBRARIES = frozenset({*sys.stdlib_module_names, "numpy", "numba", "scipy"})
_sources: dict[int, tuple[CodeType, str]] = {}
_CASTS = frozenset({"int", "round", "floor", "ceil", "trunc"})
_JUMPS = {n for name, n in dis.opmap.items() if "BACKWARD" in name or name == "RAISE_VARARGS"}


def positional(function: Callable[..., Any]) -> FunctionType:
    """The same function, taking its parameters by position."""
    code = function.__code__
    count = code.co_argcount + code.co_kwonlyargcount
    flat = code.replace(co_argcount=count, co_kwonlyargcount=0)
    return FunctionType(flat, function.__globals__, closure=function.__closure__)


def helpers(function: Callable[..., Any]) -> list[Callable[..., Any]]:
    """The plain Python functions that a function calls, at any depth."""
    return [f for f in _reachable([function]) if isinstance(f, FunctionType) and f is not function]


def is_straight(function: Callable[..., Any]) -> bool:
    """Whether a function is harmless on NaN and infinity: it has no loop, raise or integer cast."""
    for part in (function, *helpers(function)):
        if _CASTS.intersection(names_read(part)) or not _JUMPS.isdisjoint(
            part.__code__.co_code[::2]
        ):
            return False
    return True


def modules_of(nodes: Iterable[NodeType]) -> set[ModuleType]:
    """The loaded modules that hold the nodes' code, or that it reads from."""
    functions = [item for item in _reachable(nodes) if isinstance(item, FunctionType)]
    read = [value for function in functions for _, value in _references(function)]
    homes = [sys.modules.get(function.__module__) for function in functions]
    return {m for m in (*homes, *read) if isinstance(m, ModuleType) and is_ours(m)}


def code_hash(nodes: Iterable[NodeType]) -> str:
    """The hash of the nodes' source, with all that they call and the constants that they read."""
    return digest(
        "\n".join(sorted(_describe(item, _source) for item in _reachable(nodes))).encode()
    )


def loaded_hash(items: Iterable[object]) -> str:
    """As `code_hash`, but of the bytecode in memory, which a later edit of a file cannot fool."""
    return digest("\n".join(_describe(item, _bytecode) for item in _reachable(items)).encode())


def _reachable(roots: Iterable[object]) -> Iterator[object]:
    """Each function, node and class that the roots lead to, and a line for each constant."""
    seen: dict[int, object] = {}
    pending = list(roots)
    while pending:
        item = pending.pop()
        if id(item) in seen:
            continue
        seen[id(item)] = item
        yield item
        for name, value in _references(item):
            if _is_code(value):
                pending.append(value)
            owner = getattr(item, "__qualname__", getattr(item, "name", ""))
            yield f"{owner}.{name} = {_constant(value)}"


def _references(item: object) -> Iterator[tuple[str, object]]:
    if isinstance(item, NodeType):
        yield from (("function", item.function), ("wake", item.wake), ("lookback", item.lookback))
        yield from (("fires", item.fires), ("ports", item.inputs), ("params", item.params))
        for name, entry in item.state.items():
            yield name, getattr(entry, "size", entry)
    elif isinstance(item, FunctionType):
        names = names_read(item)
        cells = zip(item.__code__.co_freevars, item.__closure__ or (), strict=True)
        visible = {name: item.__globals__[name] for name in names if name in item.__globals__}
        visible |= {name: cell.cell_contents for name, cell in cells}
        yield from (("defaults", item.__defaults__), *(item.__kwdefaults__ or {}).items())
        yield from _members(visible, names, set())
    elif isinstance(item, type):
        yield from ((n, v) for n, v in vars(item).items() if not n.startswith("_"))
    else:
        yield "py_func", getattr(item, "py_func", None)


def _members(
    visible: dict[str, object], names: list[str], entered: set[str]
) -> Iterator[tuple[str, object]]:
    for name, value in visible.items():
        yield name, value
        if isinstance(value, ModuleType) and value.__name__ not in entered and is_ours(value):
            entered.add(value.__name__)
            yield from _members(
                {n: vars(value)[n] for n in names if n in vars(value)}, names, entered
            )


def names_read(function: Callable[..., Any]) -> list[str]:
    """The global and attribute names in a function's code."""
    return list(dict.fromkeys(_names(function.__code__)))


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def is_ours(item: object) -> bool:
    """Whether a function, class or module is node code, and not a library's or the engine's."""
    module = item.__name__ if isinstance(item, ModuleType) else getattr(item, "__module__", "")
    file = getattr(sys.modules.get(module or ""), "__file__", None) or ""
    top = (module or "").partition(".")[0]
    # A user's module may share a name with one of the standard library's.
    shadows = top in sys.stdlib_module_names and file and not file.startswith(sys.base_prefix)
    return bool(shadows) or not (top in _LIBRARIES or (module or "").startswith("aura.engine"))


def _is_code(value: object) -> bool:
    if isinstance(value, FunctionType | type):
        return is_ours(value)
    return isinstance(value, NodeType) or isinstance(getattr(value, "py_func", None), FunctionType)


def _constant(value: Any) -> str:
    if isinstance(value, NodeType):
        return value.name
    if isinstance(value, tuple | list):
        return f"({', '.join(map(_constant, value))})"
    if isinstance(value, set | frozenset):
        return f"{{{', '.join(sorted(map(_constant, value)))}}}"
    if isinstance(value, dict):
        return _constant(list(value.items()))
    if isinstance(value, CodeType):
        return _bytecode(value)
    if value is None or isinstance(value, int | float | complex | str | bytes):
        return repr(value)
    if isinstance(value, ModuleType):
        return "module" if is_ours(value) else value.__name__
    if not isinstance(value, type) and hasattr(value, "tobytes"):
        return f"{value.dtype} {value.shape} {digest(value.tobytes())}"
    return str(getattr(value, "__name__", _constant(getattr(value, "_value_", None))))


def _describe(item: object, text_of: Callable[[CodeType], str]) -> str:
    return text_of(item.__code__) if isinstance(item, FunctionType) else _constant(item)


def _source(code: CodeType) -> str:
    # Equal code objects may differ in their comments, so the text is kept by identity.
    if id(code) not in _sources:
        linecache.checkcache(code.co_filename)
        last = max(end or 0 for _, end, _, _ in code.co_positions())
        lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 : last]
        _sources[id(code)] = code, "".join(lines) or _bytecode(code)  # none if typed at a prompt
    return _sources[id(code)][1]


def _bytecode(code: CodeType) -> str:
    parts = (code.co_code, code.co_exceptiontable, code.co_names, code.co_varnames, code.co_consts)
    return _constant(parts)


def fault_in_node_code(error: Exception) -> Fault:
    """The fault for an exception that node code raised, at the line that raised it."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if not f.filename.startswith(("<aura", str(Path(__file__).parent)))]
    if not own:
        return Fault("node_raised", f"a node does not take or give what it declares ({error})")
    where = f"{own[-1].filename}, line {own[-1].lineno}"
    return Fault("node_raised", f"the node stopped: {error}", where, fix=own[-1].line or "")


def call_node_code(function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
    """Call a composite's body or a function of parameters; an exception becomes a refusal."""
    try:
        return function(*arguments, **named)
    except Refusal as refused:
        line = fault_in_node_code(refused).where
        raise Refusal(*(f if f.where else replace(f, where=line) for f in refused.faults)) from None
    except Exception as error:
        raise Refusal(fault_in_node_code(error)) from error
