"""Every node that a blueprint may name: standard, installed, and the project's own."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from aura.engine.contract import NodeType
from aura.faults import Fault, Refusal, refusal, unknown
from aura.project import Project

ENTRY_POINTS = "aura.nodes"

# The modules of this package that hold nodes, in the order of the reference.
GROUPS = (
    "arithmetic",
    "events",
    "rolling",
    "averages",
    "momentum",
    "volatility",
    "trend",
    "volume",
    "clock",
    "broker",
)


def nodes_of(module: ModuleType, home: str = "") -> list[NodeType]:
    """A module's public nodes, if written in or below `home`, by default the module itself."""
    return [
        value
        for name, value in vars(module).items()
        if isinstance(value, NodeType)
        and f"{value.function.__module__}.".startswith(f"{home or module.__name__}.")
        and not name.startswith("_")
    ]


@cache
def standard_nodes() -> Mapping[str, NodeType]:
    """The nodes that come with Aura, by name."""
    modules = (import_module(f"aura.nodes.{group}") for group in GROUPS)
    return {found.name: found for module in modules for found in nodes_of(module)}


class Vocabulary(Mapping[str, NodeType]):
    """Nodes by name.

    A file that does not load stops only the work that may depend on it: looking up a name that is
    not there, or that two nodes claim, refuses with the reason. Installed packages are searched
    only when a name is missing or all are listed, since finding them is slow.
    """

    def __init__(self, project: Project | None) -> None:
        self._nodes = dict(standard_nodes())
        self._origins = dict.fromkeys(self._nodes, "standard")
        self._clashes: dict[str, Fault] = {}
        self._broken: list[Fault] = []
        self._searched = False
        if project and project.nodes.is_dir():
            from aura.nodes.project_folder import PACKAGE, load_folder

            modules, self._broken = load_folder(project.nodes)
            for node in (node for module in modules for node in nodes_of(module, PACKAGE)):
                file = Path(os.path.relpath(node.function.__code__.co_filename, project.root))
                self._add([node], file.as_posix())

    def __getitem__(self, name: str) -> NodeType:
        if name not in self._nodes:
            self._search_packages()
        if name in self._clashes:
            raise Refusal(self._clashes[name])
        if name not in self._nodes and self._broken:
            raise Refusal(*self._broken)
        return self._nodes[name]

    def __iter__(self) -> Iterator[str]:
        self._search_packages()
        return (name for name in self._nodes if name not in self._clashes)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def find(self, name: str) -> NodeType:
        """The node that a person means by `RollingMax` or `rolling_max`, or a refusal."""
        if name not in self._nodes:
            self._search_packages()
            spelled = {known.lower(): known for known in self._nodes}
            name = spelled.get(name.replace("_", "").lower(), name)
        found = self.get(name)
        if found is None:
            raise Refusal(unknown("node", name, self, fix="See them all with: aura node list"))
        return found

    def listed(self, standard: bool) -> list[NodeType]:
        """All nodes, with or without the standard ones. Refuses if that is none, or not all."""
        if faults := self.faults():
            raise Refusal(*faults)
        nodes = [node for name, node in self.items() if standard or name not in standard_nodes()]
        if not nodes:
            fix = "Write one in the project's nodes/ folder, or name a standard node."
            raise refusal("no_nodes", "there are no nodes but the standard ones", fix=fix)
        return nodes

    def origin(self, name: str) -> str:
        """Where a node comes from: "standard", a file of the project, or a package."""
        return self._origins[name]

    def faults(self) -> list[Fault]:
        """Every file or package that does not load, and every name that two nodes claim."""
        self._search_packages()
        return [*self._broken, *self._clashes.values()]

    def _add(self, found: Iterable[NodeType], origin: str) -> None:
        for node in found:
            if self._nodes.setdefault(node.name, node) is node:
                self._origins.setdefault(node.name, origin)
                continue
            self._clashes[node.name] = Fault(
                "duplicate_node",
                f"the name {node.name} is taken by another node ({self._origins[node.name]})",
                f"{origin}, line {node.function.__code__.co_firstlineno}",
                fix=f"Rename the function {node.function.__name__}.",
            )

    def _search_packages(self) -> None:
        if self._searched:
            return
        self._searched = True
        from importlib.metadata import entry_points

        from aura.nodes.project_folder import load_faults

        for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.value):
            where = f"entry point {point.name} = {point.value}"
            try:
                loaded = point.load()
            except Exception as error:
                self._broken += load_faults(error, where)
                continue
            found = nodes_of(loaded) if isinstance(loaded, ModuleType) else [loaded]
            if found and isinstance(found[0], NodeType):
                self._add(found, point.module)
            else:
                problem = "this is neither a node nor a module that defines one"
                self._broken.append(Fault("bad_entry_point", problem, where))


def vocabulary(project: Project | None = None) -> Vocabulary:
    """The nodes known in a project, with its `nodes/` folder as it is now."""
    return Vocabulary(project)


def check_nodes(project: Project) -> Iterator[Fault]:
    """The faults in the project's own nodes and in installed ones."""
    yield from vocabulary(project).faults()
