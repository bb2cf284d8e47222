"""Kernels as loaded machine code, cached on disk so that a warm run never imports numba."""

import ctypes
import os
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm
from platformdirs import user_cache_path

from aura.canonical import digest
from aura.engine.kernel_source import Unit
from aura.storage import write_atomic

_SYMBOL = "aura_kernel"
_lock = threading.RLock()
# Each kernel's address, and the engine that owns its memory.
_loaded: dict[str, tuple[int, Any]] = {}


def cache_folder() -> Path:
    """Where kernels are kept: for the user, not the project, since they hold no data."""
    return Path(os.environ.get("AURA_CACHE_DIR") or user_cache_path("aura")) / "kernels"


def is_cached(unit: Unit) -> bool:
    """Whether `address_of` would need no compiling."""
    with _lock:
        key = _key(unit)
    return key in _loaded or (cache_folder() / key).exists()


def address_of(unit: Unit) -> int:
    """The address of a unit's kernel, which is compiled first if need be."""
    with _lock:
        key = _key(unit)
        if key not in _loaded:
            _loaded[key] = _load(_read(key) or _write(key, _build(unit)))
        return _loaded[key][0]


def callable_at(address: int) -> Any:
    """A kernel as a function that releases the GIL, and gives -1 if it raised."""
    pointer, integer = ctypes.c_void_p, ctypes.c_int64
    kernel = ctypes.CFUNCTYPE(ctypes.c_int32, pointer, pointer, *[integer] * 3)(address)

    def call(table: int, first: int, stop: int) -> int:
        result, exception = integer(), pointer()
        status = kernel(ctypes.byref(result), ctypes.byref(exception), table, first, stop)
        return -1 if status else result.value

    return call


def _key(unit: Unit) -> str:
    return digest(_toolchain(), unit.fingerprint().encode())


@cache
def _toolchain() -> bytes:
    here = Path(__file__)
    code = [
        here.with_stem(name).read_bytes()
        for name in ("native", "compiler", "lowering", "primitives")
    ]
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    return b"".join(code) + f"{llvmlite.__version__} {_processor()} {settings}".encode()


@cache
def _processor() -> tuple[str, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name = os.environ.get("NUMBA_CPU_NAME") or llvm.get_host_cpu_name()
    features = os.environ.get("NUMBA_CPU_FEATURES", llvm.get_host_cpu_features().flatten())
    return llvm.get_process_triple(), name, features


def target_machine() -> Any:
    """The processor that kernels are built for. numba's settings for it apply."""
    triple, name, features = _processor()
    target = llvm.Target.from_triple(triple)
    reloc = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(
        cpu=name, features=features, opt=3, reloc=reloc, codemodel="jitdefault", jit=True
    )


def _read(key: str) -> bytes | None:
    with suppress(OSError):
        stored = (cache_folder() / key).read_bytes()
        if stored[:64] == digest(key.encode(), stored[64:]).encode():
            return stored[64:]
    return None


def _write(key: str, built: bytes) -> bytes:
    with suppress(OSError):  # a read-only cache costs only time
        write_atomic(cache_folder() / key, digest(key.encode(), built).encode() + built)
    return built


def module_of(unit: Unit) -> Any:
    """A unit's optimised LLVM module."""
    from aura.engine import compiler

    part = b""
    if unit.part:
        key = _key(unit.part)
        part = _read(key) or _write(key, compiler.compile_part(unit.part))
    return compiler.compile_unit(unit, _SYMBOL, part)


def _build(unit: Unit) -> bytes:
    """A flag for whether numba's C helpers are needed, then the object code."""
    module = module_of(unit)
    outside = [function.name for function in module.functions if function.is_declaration]
    needs_numba = any(name.startswith(("numba", "_numba")) for name in outside)
    built: bytes = bytes([needs_numba]) + target_machine().emit_object(module)
    return built


def _load(built: bytes) -> tuple[int, Any]:
    if built[0]:
        from numba.core.registry import cpu_target

        cpu_target.target_context.refresh()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(built[1:]))
    engine.finalize_object()
    return engine.get_function_address(_SYMBOL), engine
