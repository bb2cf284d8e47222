"""Hashes of node code, which change whenever what it computes could."""

import linecache
from collections.abc import Callable, Iterable
from types import CodeType, FunctionType, ModuleType
from typing import Any

from aura.canonical import digest
from aura.engine.contract import NodeType
from aura.engine.reach import Reading, is_ours, reachable

_sources: dict[int, tuple[CodeType, str]] = {}


def code_hash(nodes: Iterable[NodeType]) -> str:
    """The hash of the nodes' source, with all that they call and the constants that they read."""
    return digest("\n".join(sorted(_describe(item, _source) for item in reachable(nodes))).encode())


def loaded_hash(items: Iterable[object]) -> str:
    """As `code_hash`, but of the bytecode in memory, which a later edit of a file cannot fool."""
    return digest("\n".join(_describe(item, _bytecode) for item in reachable(items)).encode())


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
    if _is_library_value(value):
        return repr(value)
    return str(getattr(value, "__name__", _constant(getattr(value, "_value_", None))))


def _is_library_value(value: object) -> bool:
    """Such as a Fraction or a range: its repr says what it is, and is the same in every process."""
    is_code = hasattr(value, "__name__") or hasattr(value, "__get__")
    return not (is_code or is_ours(type(value)) or " at 0x" in repr(value))


def _describe(item: object, text_of: Callable[[CodeType], str]) -> str:
    if isinstance(item, Reading):
        return repr(f"{item.name} = {_constant(item.value)}")
    return text_of(item.__code__) if isinstance(item, FunctionType) else _constant(item)


def _source(code: CodeType) -> str:
    # The lines filed under a name such as <string> may be those of quite other code.
    if code.co_filename.startswith("<"):
        return _bytecode(code)
    # Equal code objects may differ in their comments, so the text is kept by identity.
    if id(code) not in _sources:
        linecache.checkcache(code.co_filename)
        last = max(end or 0 for _, end, _, _ in code.co_positions())
        lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 : last]
        _sources[id(code)] = code, "".join(lines) or _bytecode(code)
    return _sources[id(code)][1]


def _bytecode(code: CodeType) -> str:
    parts = (code.co_code, code.co_exceptiontable, code.co_names, code.co_varnames, code.co_consts)
    return _constant(parts)
