"""Blueprints as a family of documents, checked against the nodes that a project knows."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from aura.blueprints import reading
from aura.blueprints.building import build
from aura.blueprints.draft import Finder
from aura.blueprints.model import unused_nodes
from aura.blueprints.strategy import Strategy
from aura.blueprints.wiring import wire
from aura.canonical import content_id
from aura.documents.blueprint import Blueprint, Node, identity_id
from aura.documents.blueprint_operations import Operation
from aura.documents.decoding import HOLE, Draft
from aura.documents.feeds import FIELDS, Feed
from aura.documents.introspection import BlockInfo, SlotInfo, describe_struct, describe_variants
from aura.documents.layout import counted
from aura.documents.parameters import TRADE_RULE, Parameter
from aura.faults import Fault, Refusal
from aura.nodes.reference import NodeFacts, PortFacts, describe
from aura.nodes.strategies import STANDARD
from aura.nodes.vocabulary import vocabulary
from aura.project import Project
from aura.registry.blueprints import BLUEPRINTS
from aura.registry.families import Family, OpenSlot, Validation
from aura.registry.store import is_file

_SLOT_KINDS = {"int": "integer", "float": "number", "bool": "boolean"}


class Graphs(Family[Blueprint]):
    """A draft is completed as it is read, so every id here is that of the stored form."""

    noun = "blueprint"
    store = BLUEPRINTS

    def finder(self, project: Project | None) -> Finder:
        return reading.registered(project, STANDARD)

    def strategy(self, project: Project | None, source: object) -> Strategy:
        """The strategy in a `Path`, JSON text, plain values or a blueprint."""
        return reading.read_strategy(source, vocabulary(project), self.finder(project))

    def build(self, project: Project | None, operations: object, name: str) -> Strategy:
        """The strategy that a list of operations makes."""
        return build(operations, name, vocabulary(project), self.finder(project))

    def draft(self, project: Project | None, source: object) -> Draft[Blueprint]:
        try:
            return Draft(self.strategy(project, source).blueprint, [], {})
        except Refusal as refused:
            return Draft(HOLE, list(refused.faults), {})

    def judge(self, project: Project | None, draft: Draft[Blueprint]) -> Validation:
        if draft.faults:
            return super().judge(project, draft)
        passed = f"blueprint valid: {self.summary(draft.value)}"
        notices = [f"nothing reads the node {name}" for name in unused_nodes(draft.value)]
        return Validation(True, content_id(draft.value), (passed,), notices=tuple(notices))

    def resolve(self, project: Project | None, argument: str) -> Blueprint:
        named = argument in STANDARD or (project is None and argument.isidentifier())
        if named and not is_file(argument):
            return self.finder(project)(argument)
        return super().resolve(project, argument)

    def summary(self, document: Blueprint) -> str:
        public = [parameter.name for parameter in document.parameters if parameter.public]
        names = f" ({', '.join(public)})" if public else ""
        parts = (len(document.nodes), "node"), (len(document.wires), "wire")
        counts = [counted(*part) for part in (*parts, (len(public), "public parameter"))]
        return ", ".join(counts) + names

    def identity_id(self, document: Blueprint) -> str:
        return identity_id(document)

    def open_slots(self, project: Project | None, source: object) -> list[OpenSlot]:
        slots = reading.open_slots(source, vocabulary(project), self.finder(project))
        return [OpenSlot(*slot) for slot in slots.items()]

    def vocabulary(self, project: Project | None) -> tuple[BlockInfo, ...]:
        nodes = vocabulary(project)
        blocks = [_node_block(describe(node, nodes.origin(name))) for name, node in nodes.items()]
        return (*blocks, *_sections())

    def schema(self) -> dict[str, Any]:
        schema = super().schema()
        # A sub-graph refers to the root, which must so be among the definitions too.
        schema["$defs"][Blueprint.__name__] = {"$ref": "#"}
        return schema


def _node_block(facts: NodeFacts) -> BlockInfo:
    repeat = "N" if facts.variadic else ""

    def ports(name: str, text: str, declared: list[PortFacts], suffix: str = "") -> SlotInfo:
        wired = name == "inputs"
        slots = tuple(SlotInfo(p.name + suffix, f"{p.kind} stream", wired) for p in declared)
        return SlotInfo(name, "ports", wired, text, slots=slots)

    params = tuple(
        SlotInfo(
            param.name + repeat,
            _SLOT_KINDS[param.kind],
            param.default is None,
            f"Takes {param.accepts}, or the name of a public parameter.",
            default=UNSET if param.default is None else param.default,
            min=param.min,
            max=param.max,
        )
        for param in facts.params
    )
    text = " ".join(f"{facts.doc} Fires {facts.fires}. Warm-up: {facts.warm_up}.".split())
    counting = " N counts from 0." if facts.variadic else ""
    groups = (
        SlotInfo("params", "object", any(param.required for param in params), slots=params),
        ports("inputs", f"Each is a key NODE.PORT of wires.{counting}", facts.inputs, repeat),
        ports("outputs", "A wire reads one as NODE.OUTPUT, or a lone one as NODE.", facts.outputs),
    )
    kind = SlotInfo("type", "choice", True, text, (facts.name,))
    return BlockInfo(
        facts.name, facts.summary, "nodes.NAME", (kind, *(g for g in groups if g.slots))
    )


def _sections() -> Iterator[BlockInfo]:
    yield describe_struct("std::blueprint", "", Blueprint)
    yield describe_struct("std::node", "nodes.NAME", Node)
    yield describe_struct("std::feed", "feeds.NAME", Feed)
    yield describe_struct("std::parameter", "parameters[]", Parameter)
    fields = tuple(SlotInfo(name, "number stream", False, text) for name, text in FIELDS.items())
    yield BlockInfo(
        "std::bars", "What a wire reads from bars, or any feed, as bars.FIELD.", "", fields
    )
    rules = tuple(
        SlotInfo(
            p.name,
            _SLOT_KINDS[p.kind],
            False,
            p.description,
            default=p.default,
            min=p.min,
            max=p.max,
        )
        for p in TRADE_RULE
    )
    yield BlockInfo("std::trade_rule", "The parameters that every strategy has.", "", rules)
    for block in describe_variants("operations[]", Operation):
        yield BlockInfo(f"op::{block.id}", block.summary, block.path, block.slots)


def check_blueprints(project: Project) -> Iterator[Fault]:
    """A fault for each stored blueprint that is damaged, or that the project's nodes cannot run."""
    nodes = vocabulary(project)
    for stored in BLUEPRINTS.ids(project):
        try:
            wire(BLUEPRINTS.get(project, stored), nodes)
        except Refusal as refused:
            file = BLUEPRINTS.shown_path(stored)
            for fault in refused.faults:
                yield (
                    fault if fault.where == file else replace(fault, where=f"{file}, {fault.where}")
                )


GRAPH = Graphs()
