"""A blueprint as a picture needs it: boxes in layers, and the edges between them."""

import msgspec

from aura.canonical import content_id
from aura.documents.blueprint import (
    TRADED,
    Blueprint,
    identity_id,
    nodes_in_order,
    parameters_by_node,
    sources_by_node,
    split,
    tap_names,
)
from aura.documents.feeds import Feed
from aura.documents.parameters import TRADE_RULE, Parameter, Scalar, Space


class Setting(msgspec.Struct, frozen=True):
    """A node's parameter: its default, and the public name or the path that sets it."""

    name: str
    value: Scalar
    parameter: str
    public: bool


class NodeBox(msgspec.Struct, frozen=True):
    """A node. Feeds are layer 0, and a node lies one layer past the last that it reads."""

    name: str
    type: str
    layer: int
    inputs: tuple[str, ...]
    params: tuple[Setting, ...]
    description: str


class FeedBox(msgspec.Struct, frozen=True):
    """A feed, in words, and the fields that are read from it."""

    name: str
    label: str
    fields: tuple[str, ...]


class Edge(msgspec.Struct, frozen=True):
    """A wire from an output of a node, or a field of a feed, to a node's port."""

    source: str
    output: str
    target: str
    port: str


class End(msgspec.Struct, frozen=True):
    """What gives the strategy its exposure or its stop."""

    role: str
    source: str
    output: str


class GraphModel(msgspec.Struct, frozen=True):
    """All that there is to show of a strategy. `parameters` includes the trade rule's."""

    name: str
    description: str
    content_id: str
    identity_id: str
    zone: str
    feeds: tuple[FeedBox, ...]
    nodes: tuple[NodeBox, ...]
    edges: tuple[Edge, ...]
    outputs: tuple[End, ...]
    taps: tuple[str, ...]
    unused: tuple[str, ...]
    parameters: tuple[Parameter, ...]


def graph_model(blueprint: Blueprint) -> GraphModel:
    """The model of a complete blueprint, with its nodes in order of layer."""
    sources, setters = sources_by_node(blueprint), parameters_by_node(blueprint)
    layers: dict[str, int] = {}
    for name in nodes_in_order(blueprint):
        layers[name] = 1 + max(
            (layers.get(read, 0) for read, _ in sources[name].values()), default=0
        )
    order = sorted(layers, key=lambda name: (layers[name], name))
    edges = [
        Edge(*read, name, port) for name in order for port, read in sorted(sources[name].items())
    ]
    ends = [End(role, *split(source)) for role, source in sorted(blueprint.outputs.items())]
    read = {(e.source, e.output) for e in edges} | {(e.source, e.output) for e in ends}
    feeds = [
        FeedBox(name, _label(feed), tuple(sorted(field for by, field in read if by == name)))
        for name, feed in {TRADED: Feed(), **blueprint.feeds}.items()
    ]
    nodes = [
        NodeBox(
            name,
            blueprint.nodes[name].type,
            layers[name],
            tuple(sorted(sources[name])),
            tuple(Setting(n, p.default, p.name, p.public) for n, p in setters[name].items()),
            blueprint.nodes[name].description,
        )
        for name in order
    ]
    meanings = {rule.name: rule.description for rule in TRADE_RULE}
    parameters = [
        msgspec.structs.replace(p, description=p.description or meanings.get(p.name, ""))
        for p in Space(blueprint.parameters).parameters.values()
    ]
    return GraphModel(
        blueprint.name,
        blueprint.description,
        content_id(blueprint),
        identity_id(blueprint),
        blueprint.zone,
        tuple(feed for feed in feeds if feed.fields),
        tuple(nodes),
        tuple(edges),
        tuple(ends),
        tap_names(blueprint),
        tuple(unused_nodes(blueprint)),
        tuple(parameters),
    )


def unused_nodes(blueprint: Blueprint) -> list[str]:
    """The nodes of a complete blueprint that nothing reads, apart from its taps."""
    read = {split(str(s))[0] for s in (*blueprint.wires.values(), *blueprint.outputs.values())}
    return sorted(blueprint.nodes.keys() - read - set(tap_names(blueprint)))


def _label(feed: Feed) -> str:
    words = [feed.instrument or "the traded instrument"]
    words += [f"{feed.bar} bars"] if feed.bar else []
    words += [f"in {feed.zone}"] if feed.zone else []
    words += [f"days from {feed.day_start_hour:02}:00"] if feed.day_start_hour else []
    return ", ".join(words)
