"""A blueprint from a list of operations. Each fault names the operation that caused it."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from aura.blueprints import limits
from aura.blueprints.draft import Finder, flatten
from aura.blueprints.reading import expandable
from aura.blueprints.space import RULES
from aura.blueprints.strategy import Strategy
from aura.blueprints.wiring import EXPOSURE, node_types, wire
from aura.documents import blueprint_operations as ops
from aura.documents.blueprint import Blueprint, Node, split
from aura.documents.decoding import read_draft, refuse_any
from aura.documents.feeds import Feed
from aura.documents.parameters import Parameter
from aura.engine.contract import NodeType
from aura.faults import Fault, Refusal, unknown


def build(
    source: object, name: str, vocabulary: Mapping[str, NodeType], find: Finder | None = None
) -> Strategy:
    """The strategy that a JSON list of operations makes. It is `name` unless they describe it."""
    draft = read_draft(source, tuple[ops.Operation, ...], "operations")
    refuse_any(draft.faults)
    limits.OPERATIONS.check(len(draft.value), "operations")
    builder = _Builder(name, draft.value)
    blueprint = builder.with_parameters(vocabulary, find)
    try:
        strategy = expandable(wire(blueprint, vocabulary, find))
    except Refusal as refused:
        raise Refusal(*builder.faults, *map(builder.blamed, refused.faults)) from None
    refuse_any(builder.faults)
    return strategy


class _Builder:
    def __init__(self, name: str, operations: tuple[ops.Operation, ...]) -> None:
        self.operations = operations
        self.faults: list[Fault] = []
        self.authors: dict[str, int] = {}  # the operation behind each path of the blueprint
        self.blueprint = Blueprint(
            format_version=1, kind="blueprint", name=name, nodes={}, outputs={}
        )
        for at, operation in enumerate(operations):
            self.apply(at, operation)
        ends = [name for name, node in self.blueprint.nodes.items() if node.type == EXPOSURE]
        if len(ends) == 1:
            self.blueprint.outputs.setdefault("exposure", ends[0])

    def label(self, at: int) -> str:
        return f"operations[{at}] ({self.operations[at].op})"

    def claim(self, at: int, path: str) -> bool:
        """Whether this operation is the first to fill a place."""
        first = self.authors.setdefault(path, at)
        if first != at:
            problem = f"{path} is already given by {self.label(first)}"
            self.faults.append(Fault("repeated", problem, self.label(at)))
        return first == at

    def put(self, at: int, section: str, key: str, value: Any) -> None:
        if self.claim(at, f"{section}.{key}"):
            getattr(self.blueprint, section)[key] = value

    def apply(self, at: int, op: ops.Operation) -> None:
        match op:
            case ops.Describe() if self.claim(at, "name") and self.claim(at, "zone"):
                self.blueprint = replace(
                    self.blueprint, name=op.name, description=op.description, zone=op.zone
                )
            case ops.AddFeed():
                self.put(
                    at, "feeds", op.name, Feed(op.instrument, op.bar, op.zone, op.day_start_hour)
                )
            case ops.AddNode():
                self.put(
                    at, "nodes", op.name, Node(op.type, op.graph, dict(op.params), op.description)
                )
            case ops.Wire():
                self.put(at, "wires", op.target, op.source)
            case ops.Output():
                self.put(at, "outputs", op.role, op.source)

    def with_parameters(self, vocabulary: Mapping[str, NodeType], find: Finder | None) -> Blueprint:
        """The blueprint with its public parameters, which take their kinds from the nodes."""
        draft = flatten(self.blueprint, find)
        types = node_types(draft, vocabulary)
        settable = {key[1:]: (p.kind, p.default) for key, p in draft.parameters.items()} | {
            f"{name}.{p.name}": (p.kind, draft.settings.get(f"{name}.{p.name}", p.default))
            for name, node_type in types.items()
            if name in self.blueprint.nodes
            for p in node_type.params
        }
        parameters: dict[str, Parameter] = {}

        def declare(at: int, parameter: Parameter) -> None:
            self.authors.setdefault(f"parameters[{len(parameters)}]", at)
            parameters[parameter.name] = parameter

        for at, op in enumerate(self.operations):
            if isinstance(op, ops.SetRule) and op.name not in RULES:
                where = self.label(at)
                self.faults.append(unknown("trade rule parameter", op.name, RULES, where=where))
            elif isinstance(op, ops.SetRule) and self.claim(at, f"the default of {op.name}"):
                declare(at, Parameter(op.name, RULES[op.name].kind, op.default))
            elif isinstance(op, ops.Expose) and op.param not in settable:
                if split(op.param)[0] not in draft.broken:
                    self.faults.append(
                        unknown("parameter", op.param, settable, where=self.label(at))
                    )
            elif isinstance(op, ops.Expose) and self.claim(at, f"the name of {op.param}"):
                (name, param), (kind, value) = split(op.param), settable[op.param]
                default = value if op.default is None else op.default
                if op.name not in parameters and isinstance(default, int | float):
                    self.authors[f"the default of {op.name}"] = at
                    described = Parameter(op.name, kind, default, op.min, op.max)
                    declare(at, replace(described, description=op.description))
                elif op.default is not None and op.default != parameters[op.name].default:
                    self.claim(at, f"the default of {op.name}")
                if op.name in parameters and name in self.blueprint.nodes:
                    self.blueprint.nodes[name].params[param] = op.name
                    self.authors[f"nodes.{name}.params.{param}"] = at
                elif name not in self.blueprint.nodes:
                    problem = "only the public parameters of a sub-graph can be exposed"
                    self.faults.append(Fault("unknown_parameter", problem, self.label(at)))
        return replace(self.blueprint, parameters=tuple(parameters.values()))

    def blamed(self, fault: Fault) -> Fault:
        """The fault, placed at the operation nearest to its path."""
        path = fault.where
        if fault.code == "unwired_port":
            path = path.replace("wires.", "nodes.", 1)
        ends = [match.start() for match in re.finditer(r"[.\[]|$", path)]
        for end in reversed(ends):
            if path[:end] in self.authors:
                return replace(
                    fault, where=f"{self.label(self.authors[path[:end]])}: {fault.where}"
                )
        return fault
