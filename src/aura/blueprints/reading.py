"""A user's blueprint, read with the faults of its text and of its graph together."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from aura.blueprints.draft import Finder
from aura.blueprints.strategy import Strategy
from aura.blueprints.wiring import wire
from aura.documents.blueprint import Blueprint, Node
from aura.documents.decoding import HOLE, read_draft, refuse_any
from aura.documents.feeds import Feed
from aura.engine.contract import NodeType
from aura.engine.graph import Graph
from aura.faults import Fault, Refusal, unknown
from aura.project import Project
from aura.registry.blueprints import BLUEPRINTS

_OPEN = ("unwired_port", "unbound_parameter", "missing_output")


def registered(project: Project | None, standard: Mapping[str, Strategy]) -> Finder:
    """Finds a blueprint by id or name in the project, or else among the standard ones.

    It never opens a file, so no document can reach outside the project.
    """

    def find(name: str) -> Blueprint:
        if project and (name not in standard or BLUEPRINTS.matches(project, name)):
            return BLUEPRINTS.get(project, BLUEPRINTS.find(project, name))
        if name not in standard:
            fix = "Outside a project, only the standard strategies have names."
            raise Refusal(unknown("strategy", name, standard, fix=fix))
        return standard[name].blueprint

    return find


def read_strategy(
    source: object, vocabulary: Mapping[str, NodeType], find: Finder | None = None
) -> Strategy:
    """The strategy in a `Path`, in JSON text or in plain values, or a refusal with every fault."""
    draft = read_draft(source, Blueprint)
    if not draft.faults:
        return expandable(wire(draft.value, vocabulary, find))
    faults = list(draft.faults)
    if draft.value is not HOLE and draft.value.nodes is not HOLE:
        sound = _sound_part(draft.value)
        graph_faults = _faults_of(sound, vocabulary, find)
        if sound.parameters != draft.value.parameters:
            graph_faults = [f for f in graph_faults if not f.code.endswith("_parameter")]
        faults += [f for f in graph_faults if not any(_overlap(f, told) for told in draft.faults)]
    raise Refusal(*dict.fromkeys(faults))


def open_slots(
    source: object, vocabulary: Mapping[str, NodeType], find: Finder | None = None
) -> dict[str, str]:
    """What a partial blueprint still lacks, by path: fields, wires and parameter values."""
    draft = read_draft(source, Blueprint)
    if draft.value is HOLE:
        refuse_any(draft.faults)
    faults = _faults_of(_sound_part(draft.value), vocabulary, find)
    refuse_any(f for f in faults if f.code in ("unknown_node_type", "limit"))
    return draft.open_slots | {f.where: f.accepted[0] for f in faults if f.code in _OPEN}


def expandable(strategy: Strategy) -> Strategy:
    """The strategy, once its composites are seen to expand at the default values."""
    stop = [] if strategy.stop is None else [strategy.stop]
    Graph([strategy.exposure, *stop, *strategy.taps.values()])
    return strategy


def _faults_of(
    blueprint: Blueprint, vocabulary: Mapping[str, NodeType], find: Finder | None
) -> list[Fault]:
    try:
        wire(blueprint, vocabulary, find)
    except Refusal as refused:
        return list(refused.faults)
    return []


def _sound_part(draft: Blueprint) -> Blueprint:
    """A draft without what could not be read. A faulty node or feed keeps its name."""

    def entries(section: Any, stand_in: object = None) -> dict[str, Any]:
        found = {} if section is HOLE else section
        kept = {key: stand_in if _has_hole(value) else value for key, value in found.items()}
        return {key: value for key, value in kept.items() if value is not None}

    return replace(
        draft,
        name="draft" if draft.name is HOLE else draft.name,
        zone="UTC" if draft.zone is HOLE else draft.zone,
        inputs=() if _has_hole(draft.inputs) else draft.inputs,
        feeds=entries(draft.feeds, Feed()),
        nodes=entries(draft.nodes, Node()),
        wires=entries(draft.wires),
        outputs=entries(draft.outputs),
        parameters=() if _has_hole(draft.parameters) else draft.parameters,
    )


def _has_hole(value: object) -> bool:
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    elif isinstance(value, dict):
        value = tuple(value.values())
    return any(map(_has_hole, value)) if isinstance(value, tuple) else value is HOLE


def _overlap(graph_fault: Fault, told: Fault) -> bool:
    """Whether a fault in the graph may only echo one in the text."""
    if told.code in ("unknown_field", "duplicate_key"):
        return False
    one, other = f"{graph_fault.where}.", f"{told.where}."
    return one.startswith(other) or other.startswith(one)
