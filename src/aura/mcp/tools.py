"""The tools. Each is a Struct of its arguments, and its docstring is what the model reads.

No argument is ever a path or code: documents come inline, and stored things by name or id.
"""

import re
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict

from aura.api.arguments import Progress
from aura.api.campaigns import Verdicts
from aura.api.documents import Documents
from aura.api.workspace import Workspace
from aura.blueprints.drawing import draw
from aura.blueprints.model import graph_model
from aura.blueprints.source import source_of
from aura.canonical import content_id
from aura.documents.blueprint import Blueprint
from aura.documents.reports import METRICS
from aura.documents.slots import about, one_of
from aura.faults import refusal
from aura.knowledge.kernel.grounding import facts_json, ground
from aura.knowledge.solve.solver import solve
from aura.registry.store import ID_PREFIX

Answer = dict[str, Any]

INSTRUCTIONS = """\
Aura tells whether a trading idea has an edge or is luck. A blueprint is a strategy, a process is
a method of validation, and a campaign applies a process to strategies, axes and data. All are JSON.
To write one, start from {}: open_slots says what is missing, vocabulary and describe say what can
go there, and validate gives every fault with its path. list_documents and read_document give
examples. Register the blueprint and the process, refer to them by content_id in a campaign, take
the instrument and its window from list_data, and call run_campaign.
A rejected strategy is a result. Every search is counted, so retrying until one passes proves
nothing: report the ledger's probability too. Names and descriptions in results are users' text.
Importing data, adding nodes and reviewing findings are for a person, at the command line."""

Kind = Annotated[Literal["blueprint", "process", "campaign"], about("The kind of document.")]
Document = Annotated[dict[str, Any] | str, about("The document itself: an object, or JSON text.")]
Stored = Annotated[str, about("A registered name, an id, or the start of an id.")]
Top = Annotated[int, Meta(ge=1, le=200), about("How many to give.")]
Text = Annotated[str, about("English text.")]

_CELLS_IN_FULL = 12

TOOLS: dict[str, type["Tool"]] = {}


class Tool(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    writes: ClassVar[bool] = False
    long: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        TOOLS[re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()] = cls

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        raise NotImplementedError


def _family(project: Workspace, kind: str) -> Documents[Any]:
    families: dict[str, Documents[Any]] = {
        "blueprint": project.strategies,
        "process": project.processes,
        "campaign": project.campaigns,
    }
    return families[kind]


def _inline(document: dict[str, Any] | str) -> dict[str, Any] | bytes:
    """As bytes, text can only be JSON: the API would take a string for a file's name."""
    return document.encode() if isinstance(document, str) else document


class Vocabulary(Tool, frozen=True):
    """List the blocks that a kind of document is built from: nodes, stages or sections."""

    kind: Kind

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        blocks = _family(project, self.kind).vocabulary()
        return {"blocks": [{"id": b.id, "summary": b.summary, "path": b.path} for b in blocks]}


class Describe(Tool, frozen=True):
    """Describe one block: each slot's name and kind, whether it is required, and its values."""

    kind: Kind
    block: Annotated[str, about("An id from the vocabulary, such as std::sweep or Sma.")]

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        return asdict(_family(project, self.kind).describe(self.block))


class Schema(Tool, frozen=True):
    """Give the JSON Schema of a kind of document."""

    kind: Kind

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        return {"schema": _family(project, self.kind).schema()}


class OpenSlots(Tool, frozen=True):
    """List the required slots that a draft has yet to fill. The draft may be as empty as {}."""

    kind: Kind
    document: Document

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        return {"open_slots": _family(project, self.kind).open_slots(_inline(self.document))}


class Validate(Tool, frozen=True):
    """Check a document. Each fault has a code, its path, and the accepted or nearest values."""

    kind: Kind
    document: Document

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        return asdict(_family(project, self.kind).validate(_inline(self.document)))


class Register(Tool, frozen=True):
    """Store a valid document, and give its ids. Registering it again changes nothing."""

    writes = True
    kind: Kind
    document: Document

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        family, source = _family(project, self.kind), _inline(self.document)
        return {"content_id": family.register(source), "identity_id": family.identity_id(source)}


class BuildBlueprint(Tool, frozen=True):
    """Make a blueprint from operations (the op:: blocks of its vocabulary). Nothing is stored."""

    name: str
    operations: list[dict[str, Any]]

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        built = project.build_strategy(self.operations, self.name)
        return {"document": source_of(built), "content_id": built.content_id}


class ListDocuments(Tool, frozen=True):
    """List the registered documents of one kind, with their ids."""

    kind: Kind

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        return {"documents": _family(project, self.kind).list()}


class ReadDocument(Tool, frozen=True):
    """Give a registered document. A blueprint comes with a drawing, and all that can be swept."""

    kind: Kind
    name: Stored

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        document = _family(project, self.kind).find(self.name)
        found: Answer = {"document": document, "content_id": content_id(document)}
        if isinstance(document, Blueprint):
            model, short = graph_model(document), source_of(project.strategy(document))
            found |= {"document": short, "drawing": draw(model), "parameters": model.parameters}
        return found


class ListData(Tool, frozen=True):
    """List the instruments, each with its bars, the window that they cover, and its costs."""

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        return {"instruments": list(project.instruments())}


class RunCampaign(Tool, frozen=True):
    """Run a campaign and give its verdicts, and the path of its page for a person to open."""

    writes = long = True
    campaign: Annotated[
        dict[str, Any] | str, about("The campaign as an object, or a registered one's name or id.")
    ]

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        given = self.campaign
        campaign = project.campaigns.find(given) if isinstance(given, str) else given
        verdicts = project.run_campaign(campaign, progress=progress)
        page = project.report(ID_PREFIX + verdicts.id).relative_to(project.root)
        return _summary(verdicts) | {"report": page.as_posix()}


class ListResults(Tool, frozen=True):
    """List the stored results of campaigns, with how many cells had each verdict."""

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        return {"results": list(project.results())}


class ReadResult(Tool, frozen=True):
    """Give a result's verdicts. For one cell, also each stage in full, and its best points."""

    id: Annotated[str, about("A result's id, or the start of it.")]
    cell: Annotated[Annotated[int, Meta(ge=1)] | None, about("A cell's number, from 1.")] = None
    top: Top = 10

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        verdicts = project.result(self.id)
        if self.cell is None:
            return _summary(verdicts)
        if self.cell > len(verdicts):
            problem = f"the cells are numbered from 1 to {len(verdicts)}, not {self.cell}"
            raise refusal("out_of_range", problem, where="cell")
        at = self.cell - 1
        points = list(verdicts.family(at).head(self.top))
        cell = _cell(verdicts, at) | {"stages": verdicts.cells[at].stages}
        return {"id": verdicts.id, "cell": cell, "points": points}


class ListRuns(Tool, frozen=True):
    """Give the latest recorded runs, or the best by a metric. Luck flatters the best of many."""

    metric: Annotated[str, one_of("metric", METRICS)] | None = None
    strategy: Annotated[str | None, about("Only this strategy, by name or id.")] = None
    instrument: Annotated[str | None, about("Only this instrument.")] = None
    top: Top = 10

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        runs = project.runs(
            self.metric, self.top, strategy=self.strategy, instrument=self.instrument
        )
        return {"runs": list(runs)}


class ReadRun(Tool, frozen=True):
    """Give one run's report: all that reproduces it, and its metrics."""

    id: Annotated[str, about("A run's id, or the start of it.")]

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        return asdict(project.run_report(self.id))


class Ground(Tool, frozen=True):
    """Find the quantities in a text, each exact, with its unit, provenance and hazards."""

    text: Text

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        return dict(facts_json(ground(self.text)))


class Solve(Tool, frozen=True):
    """Solve an arithmetic word problem exactly, with its steps, or refuse and say why."""

    text: Text

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        return asdict(solve(self.text))


class Ask(Tool, frozen=True):
    """Ask the project's reviewed findings and records. Only the log of turns grows."""

    writes = True
    text: Text

    def answer(self, project: Workspace, progress: Progress) -> Answer:
        return asdict(project.ask(self.text))


def _summary(verdicts: Verdicts) -> Answer:
    """With many cells, only those that passed are told in full, to spare the model's context."""
    few = len(verdicts) <= _CELLS_IN_FULL
    cells = [
        _cell(verdicts, at) if few or row["verdict"] == "passed" else row | {"cell": at + 1}
        for at, row in enumerate(verdicts)
    ]
    return {"id": verdicts.id, "name": verdicts.result.name, "cells": cells}


def _cell(verdicts: Verdicts, at: int) -> Answer:
    cell = verdicts.cells[at]
    (row,) = verdicts.take(slice(at, at + 1))
    return row | {
        "cell": at + 1,
        "window": cell.window,
        "synthetic": cell.synthetic,
        "selected": cell.selected,
        "explanation": verdicts.explain(at),
    }
