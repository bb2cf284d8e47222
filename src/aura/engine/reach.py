"""All that a node's code can reach: the functions that it calls, and the values that it reads."""

import dis
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from aura.engine.contract import NodeType
from aura.faults import refusal

_LIBRARIES = frozenset({*sys.stdlib_module_names, "numpy", "numba", "scipy"})
# Where numba, staticmethod, a bound method, functools and property keep the function they wrap.
_WRAPPED = ("py_func", "__func__", "__self__", "__wrapped__", "fget")


class Reading(NamedTuple):
    """A value that some code reads by name."""

    name: str
    value: object


def reachable(roots: Iterable[object]) -> Iterator[object]:
    """Each function, node, class and object that the roots lead to, and each `Reading`."""
    seen: dict[int, object] = {}
    pending = list(roots)
    while pending:
        item = pending.pop()
        if id(item) in seen:
            continue
        seen[id(item)] = item
        yield item
        owner = getattr(item, "__qualname__", getattr(item, "name", ""))
        for name, value in _references(item):
            if _is_code(value):
                pending.append(value)
            yield Reading(f"{owner}.{name}", value)


def helpers(function: Callable[..., Any]) -> list[Callable[..., Any]]:
    """The plain Python functions that a function calls, at any depth."""
    return [f for f in reachable([function]) if isinstance(f, FunctionType) and f is not function]


def modules_of(nodes: Iterable[NodeType]) -> set[ModuleType]:
    """The loaded modules that hold the nodes' code, or that it reads from."""
    found = list(reachable(nodes))
    homes = [sys.modules.get(item.__module__) for item in found if isinstance(item, FunctionType)]
    read = [item.value for item in found if isinstance(item, Reading)]
    return {m for m in (*homes, *read) if isinstance(m, ModuleType) and is_ours(m)}


def _references(item: object) -> Iterator[tuple[str, object]]:
    if isinstance(item, NodeType):
        yield from (("function", item.function), ("wake", item.wake), ("lookback", item.lookback))
        yield from (("fires", item.fires), ("ports", item.inputs), ("params", item.params))
        for name, entry in item.state.items():
            yield name, getattr(entry, "size", entry)
    elif isinstance(item, FunctionType):
        _refuse_own_imports(item)
        names = names_read(item)
        cells = zip(item.__code__.co_freevars, item.__closure__ or (), strict=True)
        visible = {name: item.__globals__[name] for name in names if name in item.__globals__}
        visible |= {name: cell.cell_contents for name, cell in cells}
        yield from (("defaults", item.__defaults__), *(item.__kwdefaults__ or {}).items())
        yield from _members(visible, names, set())
    elif isinstance(item, type):
        yield from ((n, v) for n, v in vars(item).items() if not n.startswith("_"))
    elif isinstance(item, partial):
        yield from (("func", item.func), ("args", item.args), *item.keywords.items())
    elif wrapped := _wrapped(item):
        yield from wrapped.items()
    elif is_ours(type(item)) and not isinstance(item, str):
        yield "class", type(item)
        yield from _fields(item).items()


def _wrapped(value: object) -> dict[str, object]:
    found = {name: getattr(value, name, None) for name in _WRAPPED}
    if not any(isinstance(inner, FunctionType) and is_ours(inner) for inner in found.values()):
        return {}
    return {name: inner for name, inner in found.items() if inner is not None}


def _fields(value: object) -> dict[str, object]:
    slots = (name for name in getattr(value, "__slots__", ()) if hasattr(value, name))
    return {name: getattr(value, name) for name in slots} | getattr(value, "__dict__", {})


def _refuse_own_imports(function: FunctionType) -> None:
    """What a function imports as it runs cannot be found from outside, so an edit goes unseen."""
    code = function.__code__
    if dis.opmap["IMPORT_NAME"] not in code.co_code[::2] or function.__module__.startswith("aura."):
        return
    for step in dis.get_instructions(code):
        if step.opname == "IMPORT_NAME" and step.argval.partition(".")[0] not in _LIBRARIES:
            raise refusal(
                "hidden_import",
                f"{function.__name__} imports {step.argval} as it runs, so edits would go unseen",
                where=f"{code.co_filename}, line {code.co_firstlineno}",
                fix="Import it at the top of the file.",
            )


def _members(
    visible: dict[str, object], names: list[str], entered: set[str]
) -> Iterator[tuple[str, object]]:
    for name, value in visible.items():
        yield name, value
        if isinstance(value, ModuleType) and value.__name__ not in entered and is_ours(value):
            entered.add(value.__name__)
            read = [n for n in vars(value) if n[0] != "_"] if "getattr" in names else names
            yield from _members(
                {n: vars(value)[n] for n in read if n in vars(value)}, names, entered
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
    if isinstance(value, NodeType | partial) or _wrapped(value):
        return True
    # An object of the user's own class has fields, and methods to call.
    return is_ours(type(value)) and not type(value).__module__.startswith("aura.")
