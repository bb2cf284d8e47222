"""From a blueprint as written to a complete one, and on to streams for the engine."""

from collections import Counter
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from msgspec.structs import replace

from aura.blueprints import limits
from aura.blueprints.draft import Draft, Finder, flatten
from aura.blueprints.feed_faults import feed_faults
from aura.blueprints.space import complete_space
from aura.blueprints.strategy import Strategy
from aura.documents.blueprint import OUTPUTS, RECORDER, TRADED, Blueprint, Node, path_prefix, split
from aura.documents.feeds import FIELDS
from aura.documents.reports import TAPS
from aura.engine.contract import NodeType
from aura.engine.expression import Kind
from aura.faults import Fault, Refusal, unknown

EXPOSURE, CONSTANT = "Exposure", "Constant"

_CONVERT = {
    "number": "Turn a flag into a number with a Select node.",
    "flag": "Turn a number into a flag with a comparison, such as Greater.",
}


def wire(
    blueprint: Blueprint, vocabulary: Mapping[str, NodeType], find: Finder | None = None
) -> Strategy:
    """A blueprint ready to run. `find` gives the sub-graphs that it holds by name or id."""
    draft = flatten(blueprint, find)
    _make_constants(draft)
    return assemble(blueprint, draft, node_types(draft, vocabulary))


def assemble(blueprint: Blueprint, draft: Draft, types: Mapping[str, NodeType]) -> Strategy:
    """Check a blueprint's draft, whose nodes have these types, and make it a strategy."""
    wires = _checked_wires(draft, types)
    outputs = _checked_outputs(draft, types)
    _check_cycles(draft, wires)
    parameters = complete_space(draft, types, path_prefix(blueprint.name))
    draft.faults += feed_faults(blueprint.zone, draft.feeds)
    if blueprint.inputs:
        problem = "only a sub-graph has inputs; a strategy reads feeds, as in bars.close"
        draft.refuse("open_inputs", problem, "inputs")
    for name in TAPS.keys() & draft.nodes.keys():
        if draft.nodes[name].type == RECORDER:
            draft.refuse("duplicate_name", f"'{name}' is a standard tap", f"nodes.{name}")
    if draft.faults:
        raise Refusal(*dict.fromkeys(draft.faults))
    read = {split(source)[0] for source in (*wires.values(), *outputs.values())}
    feeds = {
        name: replace(feed, zone="" if feed.zone == blueprint.zone else feed.zone)
        for name, feed in sorted(draft.feeds.items())
        if name in read
    }
    nodes = {n: Node(d.type, description=d.description) for n, d in sorted(draft.nodes.items())}
    done = replace(
        blueprint, feeds=feeds, nodes=nodes, wires=wires, outputs=outputs, parameters=parameters
    )
    return Strategy.of(done, types)


def _make_constants(draft: Draft) -> None:
    """A number on a wire stands for a Constant node, named after the port."""
    for target, source in sorted(draft.wires.items()):
        if not isinstance(source, str):
            name = "_".join(split(target))
            while name in draft.nodes or name in draft.feeds:
                name += "_"
            draft.nodes[name], draft.wires[target] = Node(CONSTANT), name
            draft.settings[f"{name}.value"] = source
            draft.places[f"={name}.value"] = f"wires.{target}"
    limits.NODES.check(len(draft.nodes), "nodes")


def node_types(draft: Draft, vocabulary: Mapping[str, NodeType]) -> dict[str, NodeType]:
    """The type of each node that has one. A variadic type takes its size from its wires."""
    wired = Counter(split(target)[0] for target in draft.wires)
    types = {}
    for name, node in draft.nodes.items():
        try:
            types[name] = vocabulary[node.type].sized(wired[name])
        except KeyError:
            fix = "List them with: aura graph introspect --vocabulary"
            where = f"nodes.{name}.type"
            draft.faults.append(unknown("node type", node.type, vocabulary, where=where, fix=fix))
        except Refusal as refused:
            draft.faults += refused.faults
    draft.broken |= draft.nodes.keys() - types.keys()
    return types


def _read(
    draft: Draft, types: Mapping[str, NodeType], source: str, where: str
) -> tuple[str, Kind] | None:
    """A source in full, as NODE.OUTPUT or FEED.FIELD, and its kind."""
    origin, member = (source, "") if source in draft.nodes else split(source)
    offered: dict[str, Kind]
    if origin in types:
        offered = {port.name: port.kind for port in types[origin].outputs}
    elif origin == TRADED or origin in draft.feeds:
        offered = dict.fromkeys(FIELDS, "number")
    else:
        if origin not in draft.broken and source not in draft.broken:
            feeds = [f"{feed}.{field}" for feed in (TRADED, *draft.feeds) for field in FIELDS]
            fix = (
                "A wire reads a NODE, a NODE.OUTPUT, a FEED.FIELD such as bars.close, or a number."
            )
            fault = unknown("source", source, [*draft.nodes, *feeds], where=where, fix=fix)
            nearest = f"{TRADED}.{source}" if source in FIELDS else fault.nearest
            draft.faults.append(replace(fault, accepted=(), nearest=nearest))
        return None
    if source == origin and len(offered) == 1:
        member = next(iter(offered))
    if member in offered:
        return f"{origin}.{member}", offered[member]
    if source != origin:
        what = "output" if origin in types else "field"
        draft.faults.append(unknown(what, member, offered, where=where))
    else:
        problem = f"{origin} has {'several outputs; name one' if offered else 'no output'}"
        accepted = tuple(f"{origin}.{output}" for output in offered)
        draft.faults.append(Fault("unknown_output", problem, where, accepted))
    return None


def _checked_wires(draft: Draft, types: Mapping[str, NodeType]) -> dict[str, str]:
    kinds = {name: {p.name: p.kind for p in node_type.inputs} for name, node_type in types.items()}
    wires = {}
    for target, source in sorted(draft.wires.items()):
        (name, port), where = split(target), f"wires.{target}"
        found = _read(draft, types, str(source), where)
        if found:
            wires[target] = found[0]
        if not name or target in draft.nodes:
            accepted = tuple(f"{target}.{port}" for port in kinds.get(target, ()))
            draft.faults.append(Fault("bad_wire", "a wire ends in NODE.PORT", where, accepted))
        elif name not in types:
            if name not in draft.broken:
                draft.faults.append(unknown("node", name, draft.nodes, where=where))
        elif port not in kinds[name]:
            draft.faults.append(unknown("port", port, kinds[name], where=where))
        elif found and found[1] != (wanted := kinds[name][port]):
            problem = f"{types[name].name} expects a {wanted} here, and {source} is a {found[1]}"
            draft.refuse("kind_mismatch", problem, where, _CONVERT[wanted])
    for name, ports in kinds.items():
        for port, kind in ports.items():
            if f"{name}.{port}" not in draft.wires:
                problem = f"this port of {types[name].name} is not wired"
                draft.lack("unwired_port", problem, f"wires.{name}.{port}", f"a {kind} stream")
    return wires


def _checked_outputs(draft: Draft, types: Mapping[str, NodeType]) -> dict[str, str]:
    outputs = {}
    if "exposure" not in draft.outputs:
        problem, expected = "a strategy ends in an exposure", f"the name of an {EXPOSURE} node"
        draft.lack("missing_output", problem, "outputs.exposure", expected)
    for role, source in sorted(draft.outputs.items()):
        where = f"outputs.{role}"
        if role not in OUTPUTS:
            draft.faults.append(unknown("output", role, OUTPUTS, where=where))
        elif found := _read(draft, types, str(source), where):
            outputs[role], kind = found
            end = draft.nodes.get(split(outputs[role])[0])
            if role == "exposure" and not (end and end.type == EXPOSURE):
                problem = f"a strategy ends in an {EXPOSURE} node, and {source} is not one"
                fix = f"Pass it through {EXPOSURE}, which keeps the position within -1..+1."
                draft.refuse("no_exposure", problem, where, fix)
            elif kind != "number":
                problem = f"a stop distance is a number, and {source} is a {kind}"
                draft.refuse("kind_mismatch", problem, where, _CONVERT["number"])
    return outputs


def _check_cycles(draft: Draft, wires: Mapping[str, str]) -> None:
    reads: dict[str, list[str]] = {}
    for target, source in wires.items():
        reads.setdefault(split(target)[0], []).append(split(source)[0])
    while True:
        try:
            return TopologicalSorter(reads).prepare()
        except CycleError as error:
            cycle = error.args[1]
        fix = "A node cannot read its own output. Keep what it must remember in its state."
        ends = (cycle[-2], cycle[-1])
        last = next(t for t, source in wires.items() if (split(source)[0], split(t)[0]) == ends)
        problem = f"these nodes form a cycle: {' -> '.join(cycle)}"
        draft.refuse("cycle", problem, f"wires.{last}", fix)
        for name in cycle:
            reads.pop(name, None)
