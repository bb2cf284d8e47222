"""From a kernel's source to a module of machine code, by numba. Only a cache miss imports this."""

import dis
import gc
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from linecache import getline
from types import CellType, FunctionType, ModuleType
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.core.types.misc import unliteral

from aura.engine.code import positional
from aura.engine.hashing import loaded_hash
from aura.engine.kernel_source import Unit
from aura.engine.lowering import history_maker, state_maker
from aura.engine.primitives import PRIMITIVES, caller_of
from aura.engine.reach import helpers, is_ours, names_read
from aura.faults import Refusal, refusal

_PART = "aura_part"
_RUNTIME = ("NRT_", "Py", "_Py", "numba_gil")
_OPTIONS = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
# Ours, and LLVM's own. They change speed alone, never a result.
_LLVM_OPTIONS = {
    # A load that sinks into a branch cannot be vectorised.
    "instcombine-code-sinking": ("false", "true"),
    # A loop over lanes must reach the vectoriser as a loop, and not unrolled.
    "unroll-full-max-count": (2, 2**32 - 1),
    # Threading one comparison through the next hides that they are a min and a max.
    "jump-threading-threshold": (0, 6),
    "simplifycfg-max-small-block-size": (0, 10),
}
_ADVICE = (
    "A node must be scalar Python: numbers, if, for, while, math, and functions that are the "
    "same. Keep an array in a Buffer, and index it with an int, as in s.values[int(s.head)]."
)
_inlined: dict[tuple[Callable[..., Any], bool, str], Any] = {}


def compile_unit(unit: Unit, symbol: str, part: bytes = b"") -> Any:
    """The optimised LLVM module of a unit, whose kernel is named `symbol`.

    `part` is what `compile_part` gave for the unit's part.
    """
    scope = PRIMITIVES | {"history": history_maker, "part": caller_of(part, _PART)}
    scope |= {name: state_maker(shape) for name, shape in unit.shapes.items()}
    scope |= {name: _inlinable(function, node=True) for name, function in unit.functions.items()}
    exec(compile(unit.source, "<aura kernel>", "exec"), scope)
    kernel = numba.njit(forceinline=symbol == _PART, **_OPTIONS)(scope["kernel"])
    integers = scope["kernel"].__code__.co_argcount - unit.floats
    try:
        with warnings.catch_warnings(), _tuned_for_lanes():
            warnings.simplefilter("ignore")
            kernel.compile((numba.int64,) * integers + (numba.float64,) * unit.floats)
    except Exception as error:  # numba raises plain ones too, such as for unsupported bytecode
        raise _not_compilable(unit, str(error)) from error
    signature = kernel.signatures[0]
    # The back end would turn "store either this or what was there" into a masked store, which
    # is several times slower on AVX2. It leaves a volatile store alone.
    text = re.sub(
        r"(?m)^(\s+store) (<\d+ x double>)", r"\1 volatile \2", kernel.inspect_llvm(signature)
    )
    module = llvm.parse_assembly(text)
    module.get_function(kernel.overloads[signature].fndesc.mangled_name).name = symbol
    outside = [function.name for function in module.functions if function.is_declaration]
    if any(name.startswith(_RUNTIME) or "random_state" in name for name in outside):
        raise _needs_runtime(unit)
    return module


def compile_part(unit: Unit) -> bytes:
    """The bitcode of a part. Only its kernel is visible, and only to what it is linked into."""
    module = compile_unit(unit, _PART)
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration:
            symbol.linkage = "weak_odr" if symbol.name == _PART else "internal"
    bitcode: bytes = module.as_bitcode()
    return bitcode


@contextmanager
def _tuned_for_lanes() -> Iterator[None]:
    with global_compiler_lock:
        for option, (ours, _) in _LLVM_OPTIONS.items():
            llvm.set_option("", f"-{option}={ours}")
        collecting = gc.isenabled()
        gc.disable()  # numba makes a great many objects, and few of them die
        try:
            yield
        finally:
            if collecting:
                gc.enable()
            for option, (_, usual) in _LLVM_OPTIONS.items():
                llvm.set_option("", f"-{option}={usual}")


def _needs_runtime(unit: Unit) -> Refusal:
    """The refusal for node code that needs Python objects, memory of its own or a generator."""
    problem = (
        "this cannot be compiled: it prints, draws random numbers, or makes a list or an array"
    )
    return refusal("not_compilable", problem, where=_places(unit), fix=_ADVICE)


def _places(unit: Unit) -> str:
    """Where the unit's nodes begin: the user's own, if it has any."""
    code = [function.__code__ for function in unit.functions.values()]
    own = [c for c in code if not _is_standard(c.co_filename)] or code
    return "; ".join(f"{c.co_filename}, line {c.co_firstlineno}" for c in own)


def _is_standard(file: str) -> bool:
    return file.startswith(__file__.rpartition("engine")[0])


def _inlinable(function: Callable[..., Any], *, node: bool = False) -> Any:
    """A compiled copy of a function, which sees compiled copies of the functions that it calls.

    Copies are kept by the hash of all that they reach, so none outlives an edit.
    """
    key = function, node, loaded_hash([function])
    if key in _inlined:
        return _inlined[key]
    scope: dict[str, Any] = {"__name__": function.__module__}
    cells = tuple(CellType() for _ in function.__closure__ or ())
    copy = FunctionType((positional(function) if node else function).__code__, scope, closure=cells)
    if not node:
        copy.__defaults__, copy.__kwdefaults__ = function.__defaults__, function.__kwdefaults__
    # LLVM would merge the tuples of several returns into one value, which it cannot vectorise.
    inline = "always" if _returns_tuples(function) else "never"
    _inlined[key] = numba.njit(forceinline=True, inline=inline, **_OPTIONS)(copy)
    if _is_standard(function.__code__.co_filename):
        _compile_once(_inlined[key])
    names = names_read(function)
    scope |= _compiled_members(function.__globals__, names, ())
    for cell, original in zip(cells, function.__closure__ or (), strict=True):
        cell.cell_contents = _compiled(original.cell_contents, names, ())
    return _inlined[key]


def _compile_once(dispatcher: Any) -> None:
    """numba would compile a function again for each constant integer or bool passed to it."""
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda given, named: template(
        tuple(map(unliteral, given)), named
    )


def _returns_tuples(function: Callable[..., Any]) -> bool:
    operations = [instruction.opname for instruction in dis.get_instructions(function)]
    return "BUILD_TUPLE" in operations and sum(op.startswith("RETURN_") for op in operations) > 1


def _compiled_members(
    members: dict[str, Any], names: list[str], entered: tuple[ModuleType, ...]
) -> dict[str, Any]:
    return {name: _compiled(members[name], names, entered) for name in names if name in members}


def _compiled(value: Any, names: list[str], entered: tuple[ModuleType, ...]) -> Any:
    if isinstance(value, FunctionType) and is_ours(value):
        return _inlinable(value)
    if isinstance(value, ModuleType) and is_ours(value) and value not in entered:
        module = ModuleType(value.__name__)
        vars(module).update(_compiled_members(vars(value), names, (*entered, value)))
        return module
    return value


def _not_compilable(unit: Unit, trace: str) -> Refusal:
    functions = [g for f in unit.functions.values() for g in (f, *helpers(f))]
    files = {function.__code__.co_filename for function in functions}
    trace = re.sub(r"\x1b\[[0-9;]*m", "", trace)
    # numba shortens paths, and lists the innermost place first.
    for shown, line in re.findall(r'File "([^"]+)", line (\d+)', trace):
        for file in files:
            if file.endswith(shown.lstrip("./\\")):
                text = getline(file, int(line)).strip()
                problem = f"this line cannot be compiled: {text}{_cause(trace)}"
                return refusal("not_compilable", problem, where=f"{file}, line {line}", fix=_ADVICE)
    problem = "this cannot be compiled: it changes a global, or does not return what it declares"
    return refusal("not_compilable", problem, where=_places(unit), fix=_ADVICE)


def _cause(trace: str) -> str:
    causes = {
        r"Untyped global name '(\w+)'": "'{}' is not a number or a plain function",
        r"name '(\w+)' is not defined": "'{}' is not defined",
        r"(?:Unknown attribute|Cannot resolve setattr:.*\)\.) ?'?(\w+)": "'{}' is not available",
        r"etitem\((?:History|Buffer), (float)": "an index must be an int, not a {}",
    }
    for pattern, cause in causes.items():
        if found := re.search(pattern, trace):
            return f"  ({cause.format(found[1])})"
    return ""
