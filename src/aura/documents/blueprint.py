"""The blueprint: a strategy as a document."""

import re
from typing import Annotated, Literal

import msgspec

from aura.canonical import content_id
from aura.documents.feeds import Feed
from aura.documents.parameters import TRADE_RULE, Parameter, Scalar
from aura.documents.slots import Name, about, called

TRADED = "bars"  # the feed of the traded instrument, which needs no declaration
INPUTS = "inputs"  # how a sub-graph names what is wired into it
OUTPUTS = ("exposure", "stop")
RECORDER = "Recorder"


class Node(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One use of a node type, or of another blueprint."""

    type: Annotated[str, about("A node of the vocabulary, such as Sma.")] = ""
    graph: Annotated[
        "Blueprint | str | None",
        about("Instead of a type: a blueprint, or a strategy's name or id."),
    ] = None
    params: Annotated[
        dict[str, Scalar | str],
        about("For each parameter, a value or the name of a public parameter."),
    ] = {}
    description: Annotated[str, about("Free text.")] = ""


class Blueprint(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """A graph of nodes that ends in an exposure.

    It is stored complete: sub-graphs are laid flat under dotted names, each wire names the output
    that it reads, and each node parameter is set by one entry of `parameters`.
    """

    format_version: Annotated[Literal[1], called("format_version")]
    kind: Annotated[Literal["blueprint"], called("kind")]
    name: Annotated[Name, about("The name under which it is registered.")]
    description: Annotated[str, about("Free text.")] = ""
    zone: Annotated[str, about("The time zone of flat_at, and of feeds that name none.")] = "UTC"
    inputs: Annotated[
        tuple[str, ...], about("Of a sub-graph only: its ports, read as inputs.NAME.")
    ] = ()
    feeds: Annotated[dict[str, Feed], about("Other timeframes and instruments, by name.")] = {}
    nodes: Annotated[dict[str, Node], about("The nodes, by name.")]
    wires: Annotated[
        dict[str, str | float],
        about("For each NODE.PORT: a NODE, NODE.OUTPUT, FEED.FIELD or number."),
    ] = {}
    outputs: Annotated[
        dict[str, str],
        about("What gives the exposure and, if the strategy has its own, the stop."),
    ]
    parameters: Annotated[
        tuple[Parameter, ...], about("What can be set and swept, by public name.")
    ] = ()


def path_prefix(name: str) -> str:
    """What the parameter paths of a blueprint with this name begin with."""
    return re.sub(r"[^\w-]", "_", name)


def tap_names(blueprint: Blueprint) -> tuple[str, ...]:
    """The taps that a complete blueprint adds to the standard ones."""
    return tuple(sorted(name for name, node in blueprint.nodes.items() if node.type == RECORDER))


def sources_by_node(blueprint: Blueprint) -> dict[str, dict[str, tuple[str, str]]]:
    """For each node of a complete blueprint and each of its ports: (node or feed, output)."""
    sources: dict[str, dict[str, tuple[str, str]]] = {name: {} for name in blueprint.nodes}
    for target, source in blueprint.wires.items():
        name, port = split(target)
        sources[name][port] = split(str(source))
    return sources


def parameters_by_node(blueprint: Blueprint) -> dict[str, dict[str, Parameter]]:
    """For each node of a complete blueprint, the parameter that sets each of its own."""
    setters: dict[str, dict[str, Parameter]] = {name: {} for name in blueprint.nodes}
    for parameter in blueprint.parameters:
        for path in parameter.paths:
            name, param = split(path.partition(".")[2])
            setters[name][param] = parameter
    return setters


def nodes_in_order(blueprint: Blueprint) -> list[str]:
    """The nodes of a complete blueprint, each after those that it reads."""
    from graphlib import TopologicalSorter

    reads = {
        name: [origin for _, (origin, _) in sorted(ports.items()) if origin in blueprint.nodes]
        for name, ports in sorted(sources_by_node(blueprint).items())
    }
    return list(TopologicalSorter(reads).static_order())


def split(address: str) -> tuple[str, str]:
    """`trend.fast.x` as `trend.fast` and `x`."""
    owner, _, member = address.rpartition(".")
    return owner, member


def identity_id(blueprint: Blueprint) -> str:
    """The id of what a complete blueprint computes, whatever its names and descriptions.

    Each node is known by all that leads to it and all that it leads to, and each parameter by
    the nodes that it sets. A trade rule's parameter keeps its name, which is its meaning.
    """
    sources, order = sources_by_node(blueprint), nodes_in_order(blueprint)
    feeds = {TRADED: Feed(), **blueprint.feeds}
    upstream = {name: content_id(feed) for name, feed in feeds.items()}
    uses: dict[str, list[tuple[str, ...]]] = {name: [] for name in (*order, *feeds)}
    setters = parameters_by_node(blueprint)
    for name in order:
        inputs = {port: (upstream[origin], out) for port, (origin, out) in sources[name].items()}
        defaults = {param: setter.default for param, setter in setters[name].items()}
        upstream[name] = content_id((blueprint.nodes[name].type, inputs, defaults))
    for role, source in blueprint.outputs.items():
        origin, output = split(source)
        uses[origin].append((output, role))
    place: dict[str, str] = {}
    sets: dict[str, list[tuple[str, str]]] = {p.name: [] for p in blueprint.parameters}
    for name in reversed(order):
        place[name] = content_id((upstream[name], sorted(uses[name])))
        for port, (origin, output) in sources[name].items():
            uses[origin].append((output, place[name], port))
        for param, setter in setters[name].items():
            sets[setter.name].append((place[name], param))
    rules = {rule.name for rule in TRADE_RULE}
    parameters = [
        (p.name in rules and p.name, p.kind, p.default, p.min, p.max, p.above, sorted(sets[p.name]))
        for p in blueprint.parameters
    ]
    ends = {role: upstream[split(s)[0]] + split(s)[1] for role, s in blueprint.outputs.items()}
    return content_id(
        (blueprint.zone, ends, sorted(place.values()), sorted(map(content_id, parameters)))
    )
