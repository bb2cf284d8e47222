"""One family of a project's documents: its strategies, its processes or its campaigns."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from aura.api.arguments import plain
from aura.api.graphs import GRAPH
from aura.backtest.scoring import node_code_hash
from aura.blueprints.strategy import Strategy
from aura.documents.introspection import BlockInfo
from aura.faults import refusal
from aura.project import Project
from aura.registry.families import Family, Listed, OpenSlot, Validation

T = TypeVar("T", bound=msgspec.Struct)

Source = str | bytes | PathLike[str] | Mapping[str, Any] | msgspec.Struct | Strategy
"""A document, a dict, JSON text, a file, or a registered document's name, id or prefix."""


class Documents(Generic[T]):
    """What `aura graph`, `aura process` and `aura campaign` do, for one of the three."""

    def __init__(self, project: Project, family: Family[T]) -> None:
        self._project = project
        self._family = family

    def get(self, source: Source) -> T:
        """The valid document that a source stands for."""
        return self._family.read(self._project, self._unread(source))

    def find(self, name: str) -> T:
        """A registered document, by name, id or prefix. This never opens a file of yours."""
        project, store = self._project, self._family.store
        return store.get(project, store.find(project, name))

    def validate(self, source: Source) -> Validation:
        """Every fault at once. An invalid document is a result here, not a refusal."""
        return self._family.validate(self._project, self._unread(source))

    def register(self, source: Source) -> str:
        """Store a valid document, and return its content id."""
        return self._family.register(self._project, self._unread(source))

    def identity_id(self, source: Source) -> str:
        """The id that ignores names and descriptions."""
        return self._family.identity_id(self.get(source))

    def open_slots(self, source: Source) -> list[OpenSlot]:
        """What a partial document has yet to fill."""
        return self._family.open_slots(self._project, self._unread(source))

    def vocabulary(self) -> tuple[BlockInfo, ...]:
        """The blocks that such a document is built from."""
        return self._family.vocabulary(self._project)

    def describe(self, block: str) -> BlockInfo:
        """One block, with its slots."""
        return self._family.describe(self._project, block)

    def schema(self) -> dict[str, Any]:
        """JSON Schema, for editors."""
        return self._family.schema()

    def list(self) -> list[Listed]:
        """The registered documents, by name."""
        return self._family.listing(self._project)

    def _unread(self, source: Source) -> object:
        return _unread(self._project, self._family, source)


def load_strategy(project: Project | None, source: Source) -> Strategy:
    """A strategy, wired to the nodes that the project knows."""
    given = source.blueprint if isinstance(source, Strategy) else source
    loaded = GRAPH.strategy(project, _unread(project, GRAPH, given))
    if isinstance(source, Strategy) and node_code_hash(source) != node_code_hash(loaded):
        raise refusal(
            "foreign_node",
            f"{source.name} uses a node whose code differs from the project's node of that name",
            fix="A record must be reproducible: save the node, under a name of its own, in nodes/.",
        )
    return loaded


def _unread(project: Project | None, family: Family[Any], source: Source) -> object:
    """What a family reads: a file is left unread, so that all its faults come at once."""
    if isinstance(source, Strategy):
        return load_strategy(project, source).blueprint
    if isinstance(source, PathLike):
        return Path(source)
    if isinstance(source, str) and not source.lstrip("\ufeff \t\r\n").startswith("{"):
        return family.store.file(project, source) or family.resolve(project, source)
    return plain(source) if isinstance(source, Mapping) else source
