"""Loading the Python files of a project's `nodes/` folder, always from their source."""

import builtins
import linecache
import sys
import threading
import traceback
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from importlib.util import decode_source, module_from_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from aura.faults import Fault, Refusal, refusal

# The folder is imported as a package of this name, so its files hide no installed module.
PACKAGE = "aura_project_nodes"

_loading = threading.RLock()


def load_folder(folder: Path) -> tuple[list[ModuleType], list[Fault]]:
    """Run each file under the folder anew. Gives those that load, and the faults of the others."""
    files = sorted(file.relative_to(folder) for file in folder.rglob("*.py"))
    files = [file for file in files if not any(part.startswith(".") for part in file.parts)]
    modules: list[ModuleType] = []
    faults: dict[Fault, None] = {}
    finder = _Finder()
    with _loading, redirect_stdout(sys.stderr):  # a stray print must not spoil a JSON result
        for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
            del sys.modules[name]
        package = ModuleSpec(PACKAGE, None, is_package=True)
        package.submodule_search_locations = [str(folder)]
        sys.modules[PACKAGE] = module_from_spec(package)
        sys.meta_path.insert(0, finder)
        try:
            for file in files:
                try:
                    modules.append(_load(file))
                except (Exception, SystemExit) as error:
                    faults |= dict.fromkeys(load_faults(error, str(folder / file), folder))
        finally:
            sys.meta_path.remove(finder)
    return modules, list(faults)


def load_faults(error: BaseException, where: str, folder: Path | None = None) -> Sequence[Fault]:
    """Why some code did not load, placed at the last line of it that lies in `folder`."""
    if isinstance(error, Refusal) and all(fault.code == "bad_node" for fault in error.faults):
        return error.faults
    lines = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    problem = str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        lines.append((error.filename or "", error.lineno))
        problem = f"not valid Python: {error.msg}"
    source = ""
    for file, line in lines:
        if line and folder and Path(file).is_relative_to(folder):
            where, source = f"{file}, line {line}", linecache.getline(file, line).strip()
    return [Fault("bad_node_file", problem.replace(f"{PACKAGE}.", ""), where, fix=source)]


def _load(file: Path) -> ModuleType:
    is_subpackage = file.stem == "__init__" and file.parent.parts
    parts = file.parent.parts if is_subpackage else file.with_suffix("").parts
    if any("." in part for part in parts):
        raise refusal("bad_node_file", "a module's name cannot hold a dot; rename it")
    return import_module(".".join((PACKAGE, *parts)))


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> Any:
        if path and name.startswith(f"{PACKAGE}."):
            return FileFinder(next(iter(path)), (_SourceLoader, [".py"])).find_spec(name)
        return None


class _SourceLoader(SourceFileLoader):
    """Keeps no bytecode, which misses an edit of the same size within the same second."""

    def get_code(self, fullname: str) -> CodeType:
        linecache.cache.pop(self.path, None)
        try:
            source = decode_source(self.get_data(self.path))
        except (SyntaxError, UnicodeError):
            problem = "this is not UTF-8 text; save it as UTF-8"
            raise refusal("bad_node", problem, where=self.path) from None
        return compile(source, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import}
        super().exec_module(module)


def _import(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> ModuleType:
    """`import` within the folder, where `helpers` and `nodes.helpers` mean the file beside it."""
    first, dot, rest = name.partition(".")
    folder = Path(sys.modules[PACKAGE].__path__[0])
    if level or first in sys.stdlib_module_names or first == "aura":
        return __import__(name, globals, locals, fromlist, level)
    if (folder / f"{first}.py").is_file() or any((folder / first).glob("*.py")):
        top = f"{PACKAGE}.{first}"
    elif first == folder.name:
        top = PACKAGE
    else:
        return __import__(name, globals, locals, fromlist, level)
    module = __import__(top + dot + rest, globals, locals, fromlist)
    return module if fromlist else sys.modules[top]
