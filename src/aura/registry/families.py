"""A family of documents: all that the command line, the API and the server do with one kind.

A `source` is a `Path`, JSON text or bytes, plain values, or the document itself. An `argument`
is what a person types: an id, a prefix, a registered name or a file.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Generic, TypeVar
from unicodedata import normalize

import msgspec

from aura.canonical import content_id
from aura.documents.decoding import HOLE, Draft, read_draft, refuse_any
from aura.documents.introspection import BlockInfo, describe_variants, json_schema
from aura.documents.layout import counted
from aura.documents.process import Process, Stage
from aura.documents.stages.gate import GateStage
from aura.documents.validation import draft_process
from aura.faults import Fault, Refusal, unknown
from aura.project import Project
from aura.registry.store import PROCESSES, Store, is_file
from aura.storage import notices

T = TypeVar("T", bound=msgspec.Struct)


class Validation(msgspec.Struct, frozen=True):
    """The outcome of checking a document. `checks` has a sentence for each layer that it passed."""

    valid: bool
    content_id: str | None = None
    checks: tuple[str, ...] = ()
    faults: tuple[Fault, ...] = ()
    notices: tuple[str, ...] = ()


class OpenSlot(msgspec.Struct, frozen=True):
    """A required slot that a draft has not filled."""

    path: str
    expected: str


class Listed(msgspec.Struct, frozen=True):
    """A registered document, as a list shows it."""

    content_id: str
    name: str
    summary: str
    description: str


class Family(ABC, Generic[T]):
    """Subclasses give `noun`, `store`, `summary` and `vocabulary`, and extend `draft`."""

    noun: str
    store: Store[T]

    @abstractmethod
    def summary(self, document: T) -> str:
        """What a valid document holds, in a few words."""

    @abstractmethod
    def vocabulary(self, project: Project | None) -> tuple[BlockInfo, ...]:
        """Every block that a document can be built from."""

    def draft(self, project: Project | None, source: object) -> Draft[T]:
        """The document as far as it reads, with its parsing and intrinsic faults."""
        return read_draft(source, self.store.model)

    def read(self, project: Project | None, source: object) -> T:
        """An intrinsically valid document, or a refusal with all its faults."""
        draft = self.draft(project, source)
        refuse_any(draft.faults)
        return draft.value

    def validate(self, project: Project | None, source: object) -> Validation:
        """Check every layer. An invalid document is a result here, not a refusal."""
        try:
            return self.judge(project, self.draft(project, source))
        except Refusal as refused:
            return Validation(False, faults=refused.faults)

    def judge(self, project: Project | None, draft: Draft[T]) -> Validation:
        """The verdict on a draft. A family with references extends this to follow them."""
        if draft.faults:
            return Validation(False, faults=tuple(draft.faults))
        passed = f"{self.noun} document valid (intrinsic): {self.summary(draft.value)}"
        return Validation(True, content_id(draft.value), (passed,))

    def accepted(self, project: Project, draft: Draft[T]) -> T:
        """The document of a draft that passes every layer, after giving its notices."""
        verdict = self.judge(project, draft)
        refuse_any(verdict.faults)
        for notice in verdict.notices:
            notices.warning("%s", notice)
        return draft.value

    def register(self, project: Project, source: object) -> str:
        """Store a valid document, and return its id."""
        document = self.accepted(project, self.draft(project, source))
        stored = self.store.put(project, document)
        name = normalize("NFC", getattr(document, "name", ""))
        if len(namesakes := self.store.names(project).get(name, ())) > 1:
            text = "%d registered %s are named '%s', so give this one by its id or its file"
            notices.warning(text, len(namesakes), self.store.folder, name)
        return stored

    def registered(self, project: Project, argument: str) -> str:
        """The id of the document that an argument stands for, which is registered if need be."""
        document = self.resolve_among_others(project, argument)
        stored = content_id(document)
        return stored if self.store.has(project, stored) else self.register(project, document)

    def resolve(self, project: Project | None, argument: str) -> T:
        """The intrinsically valid document that an argument stands for."""
        return self.store.resolve(project, argument, lambda path: self.read(project, path))

    def resolve_among_others(self, project: Project | None, argument: str) -> T:
        """As `resolve`, where several documents are in play: each fault names its file."""
        try:
            return self.resolve(project, argument)
        except Refusal as refused:
            if not is_file(argument):
                raise
            raise Refusal(*(_in_file(fault, argument) for fault in refused.faults)) from None

    def identity_id(self, document: T) -> str:
        """The id that ignores the name and the description."""
        return content_id(msgspec.structs.replace(document, name="", description=""))

    def open_slots(self, project: Project | None, source: object) -> list[OpenSlot]:
        """Every required slot that a partial document has yet to fill."""
        draft = read_draft(source, self.store.model)
        if draft.value is HOLE:
            refuse_any(draft.faults)
        others = [fault for fault in draft.faults if fault.where not in draft.open_slots]
        if not draft.open_slots:  # a faulty part may hide some, so do not call the draft whole
            refuse_any(others)
        for fault in others:
            notices.warning("%s", fault)
        return [OpenSlot(*slot) for slot in draft.open_slots.items()]

    def describe(self, project: Project | None, block_id: str) -> BlockInfo:
        """One block of the vocabulary. `std::` may be left out."""
        blocks = {block.id: block for block in self.vocabulary(project)}
        if found := blocks.get(block_id) or blocks.get(f"std::{block_id}"):
            return found
        raise Refusal(unknown("block", block_id, blocks))

    def schema(self) -> dict[str, Any]:
        return json_schema(self.store.model)

    def listing(self, project: Project) -> list[Listed]:
        """The registered documents, by name."""
        entries = (
            Listed(stored, *_labels(document, self.summary(document)))
            for stored, document in self.store.items(project)
        )
        return sorted(entries, key=lambda entry: (entry.name, entry.content_id))

    def explain(self, project: Project | None, document: T) -> Iterator[str]:
        """What the document's hashes and milliseconds stand for, in words."""
        return iter(())


def _in_file(fault: Fault, file: str) -> Fault:
    inner = "" if fault.where == str(Path(file)) else fault.where
    return msgspec.structs.replace(fault, where=f"{file}, {inner}" if inner else file)


def _labels(document: Any, summary: str) -> tuple[str, str, str]:
    return document.name, summary, document.description


class _Processes(Family[Process]):
    noun = "process"
    store = PROCESSES

    def draft(self, project: Project | None, source: object) -> Draft[Process]:
        return draft_process(source)

    def summary(self, document: Process) -> str:
        gates = [stage for _, stage in document.stages() if isinstance(stage, GateStage)]
        predicates = counted(sum(len(gate.all) for gate in gates), "gate predicate")
        return f"{counted(len(document.pipeline), 'pipeline block')}, {predicates}"

    def vocabulary(self, project: Project | None) -> tuple[BlockInfo, ...]:
        return describe_variants("pipeline[]", Stage)


PROCESS: Family[Process] = _Processes()
