"""A strategy: a complete blueprint, wired into streams."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from aura.blueprints.feeds import feed_stream
from aura.canonical import content_id
from aura.documents.blueprint import (
    TRADED,
    Blueprint,
    identity_id,
    nodes_in_order,
    parameters_by_node,
    path_prefix,
    sources_by_node,
    split,
    tap_names,
)
from aura.documents.feeds import Feed
from aura.documents.parameters import Parameter, Space
from aura.engine.contract import NodeType
from aura.engine.expression import Binding, Call, Knob, Stream
from aura.faults import Refusal, unknown


@dataclass(frozen=True, eq=False, repr=False)
class Strategy:
    """A strategy, ready to run. In its streams, each node parameter is a knob of its space."""

    blueprint: Blueprint
    content_id: str
    space: Space
    exposure: Stream
    stop: Stream | None
    taps: dict[str, Stream]
    types: Mapping[str, NodeType]

    @classmethod
    def of(cls, blueprint: Blueprint, types: Mapping[str, NodeType]) -> "Strategy":
        """The strategy of a complete blueprint, given the type of each of its nodes."""
        read = _streams(blueprint, types, lambda parameter: Knob(parameter.name, parameter.default))
        stop = blueprint.outputs.get("stop")
        return cls(
            blueprint,
            content_id(blueprint),
            Space(blueprint.parameters),
            read(blueprint.outputs["exposure"]),
            read(stop) if stop else None,
            {tap: read(str(blueprint.wires[f"{tap}.x"])) for tap in tap_names(blueprint)},
            types,
        )

    @property
    def name(self) -> str:
        return self.blueprint.name

    @property
    def zone(self) -> str:
        return self.blueprint.zone

    @property
    def identity_id(self) -> str:
        return identity_id(self.blueprint)

    def __call__(self, **params: Binding) -> Stream:
        """This strategy's exposure as a part of another: `sma_cross(fast=quick, slow=50)`."""
        known = [p.name for p in self.blueprint.parameters if p.public and p.paths]
        faults = [unknown("parameter", n, known, where=self.name) for n in params if n not in known]
        if faults:
            raise Refusal(*faults)
        read = _streams(
            self.blueprint, self.types, lambda p: params.get(p.name, p.default), embedded=True
        )
        return read(self.blueprint.outputs["exposure"])

    def __repr__(self) -> str:
        public = [f"{p.name}={p.default}" for p in self.blueprint.parameters if p.public]
        return f"<strategy {self.name}({', '.join(public)})>"


def needs_zone(feed: Feed, field: str) -> bool:
    """Whether the zone has any bearing on one field of a feed."""
    return bool(feed.bar) or field.startswith("local_")


def _streams(
    blueprint: Blueprint,
    types: Mapping[str, NodeType],
    bind: Callable[[Parameter], Binding],
    *,
    embedded: bool = False,
) -> Callable[[str], Stream]:
    """A function from a source, such as `fast.out`, to its stream."""
    feeds = {TRADED: Feed(), **blueprint.feeds}
    sources, setters = sources_by_node(blueprint), parameters_by_node(blueprint)
    prefix = f"{path_prefix(blueprint.name).replace('-', '_')}." if embedded else ""
    calls: dict[str, Call] = {}

    def stream(origin: str, member: str) -> Stream:
        if origin in calls:
            return Stream(calls[origin], [p.name for p in types[origin].outputs].index(member))
        feed = feeds[origin]
        if embedded and needs_zone(feed, member):
            feed = replace(feed, zone=feed.zone or blueprint.zone)
        return feed_stream(feed, member)

    for name in nodes_in_order(blueprint):
        inputs = {port: stream(*source) for port, source in sources[name].items()}
        params = {param: bind(setter) for param, setter in setters[name].items()}
        calls[name] = types[name].call(inputs, params, prefix + name)
    return lambda source: stream(*split(source))
