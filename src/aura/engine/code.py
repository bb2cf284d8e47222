"""Calling node code, and telling its user where it failed."""

import dis
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any

from msgspec.structs import replace

from aura.engine.reach import helpers, names_read
from aura.faults import Fault, Refusal

_CASTS = frozenset({"int", "round", "floor", "ceil", "trunc"})
_JUMPS = {n for name, n in dis.opmap.items() if "BACKWARD" in name or name == "RAISE_VARARGS"}


def positional(function: Callable[..., Any]) -> FunctionType:
    """The same function, taking its parameters by position."""
    code = function.__code__
    count = code.co_argcount + code.co_kwonlyargcount
    flat = code.replace(co_argcount=count, co_kwonlyargcount=0)
    return FunctionType(flat, function.__globals__, closure=function.__closure__)


def is_straight(function: Callable[..., Any]) -> bool:
    """Whether a function is harmless on NaN and infinity: it has no loop, raise or integer cast."""
    for part in (function, *helpers(function)):
        if _CASTS.intersection(names_read(part)) or not _JUMPS.isdisjoint(
            part.__code__.co_code[::2]
        ):
            return False
    return True


def is_arithmetic(error: BaseException | None) -> bool:
    """Whether an operation such as x / 0 or log(-1) raised this, and no `raise` in node code."""
    if not isinstance(error, ArithmeticError | ValueError):
        return False
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    return bool(last and dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] != "RAISE_VARARGS")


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
