"""A blueprint as written, brought to one flat form: sub-graphs spliced in, paths resolved."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from aura.blueprints import limits
from aura.documents.blueprint import INPUTS, TRADED, Blueprint, Node, path_prefix, split
from aura.documents.feeds import Feed
from aura.documents.limits import FAULTS
from aura.documents.parameters import Parameter, Scalar
from aura.faults import Fault, Refusal, unknown

Finder = Callable[[str], Blueprint]
"""Gives the blueprint that a name or an id stands for, or refuses."""


class _Faults(list[Fault]):
    """Gives up at the limit, since each misspelt name costs a search of all the others."""

    def append(self, fault: Fault) -> None:
        if len(self) >= FAULTS.most:
            raise Refusal(*self, Fault("limit", "more faults follow; mend these first"))
        super().append(fault)


@dataclass
class Draft:
    """A flat graph, not yet checked against a vocabulary.

    `settings` holds each node parameter, as NODE.PARAM, with its value or the key of the
    parameter that sets it. A key is a public name, or a path whose prefix is left off (".a.b").
    `places` says where the document declares each key and setting. `broken` are nodes whose
    fault is already told, so that what touches them raises no more.
    """

    feeds: dict[str, Feed] = field(default_factory=dict)
    nodes: dict[str, Node] = field(default_factory=dict)
    wires: dict[str, str | float] = field(default_factory=dict)
    outputs: dict[str, str | float] = field(default_factory=dict)
    parameters: dict[str, Parameter] = field(default_factory=dict)
    settings: dict[str, Scalar | str] = field(default_factory=dict)
    places: dict[str, str] = field(default_factory=dict)
    broken: set[str] = field(default_factory=set)
    faults: list[Fault] = field(default_factory=_Faults)

    def refuse(self, code: str, problem: str, where: str, fix: str = "") -> None:
        self.faults.append(Fault(code, problem, where, fix=fix))

    def lack(self, code: str, problem: str, where: str, expected: str) -> None:
        """Tell of an open slot, and of what goes there."""
        self.faults.append(Fault(code, problem, where, (expected,)))

    def public_names(self) -> list[str]:
        return [key for key in self.parameters if "." not in key]


def flatten(blueprint: Blueprint, find: Finder | None, at: str = "", depth: int = 0) -> Draft:
    """The draft of a blueprint that stands at the JSON path `at`."""
    limits.NESTING.check(depth, at.rstrip("."))
    limits.NODES.check(len(blueprint.nodes), f"{at}nodes")
    limits.WIRES.check(len(blueprint.wires), f"{at}wires")
    limits.PARAMETERS.check(len(blueprint.parameters), f"{at}parameters")
    draft = Draft(dict(blueprint.feeds), {}, dict(blueprint.wires), dict(blueprint.outputs))
    _check_names(draft, blueprint, at)
    for name, node in blueprint.nodes.items():
        for param, value in node.params.items():
            draft.settings[f"{name}.{param}"] = value
            draft.places[f"={name}.{param}"] = f"{at}nodes.{name}.params.{param}"
    for index, parameter in enumerate(blueprint.parameters):
        _declare(draft, blueprint, parameter, f"{at}parameters[{index}]")
    for name, node in blueprint.nodes.items():
        where = f"{at}nodes.{name}"
        if bool(node.type) == (node.graph is not None):
            draft.refuse("bad_node", "a node has exactly one of: type, graph", where)
            draft.broken.add(name)
        elif node.graph is None:
            _add_node(draft, name, node, where)
        elif inner := _find_graph(draft, node.graph, find, f"{where}.graph"):
            part = flatten(inner, find, f"{where}.graph.", depth + 1)
            _splice_feeds(draft, name, part, inner.zone if inner.zone != blueprint.zone else "")
            _splice_wires(draft, name, part, inner.inputs, at)
            _splice_parameters(draft, name, part)
            for inner_name, inner_node in part.nodes.items():
                _add_node(draft, f"{name}.{inner_name}", inner_node, where)
            draft.broken |= {f"{name}.{broken}" for broken in part.broken}
            draft.faults += part.faults
            limits.NODES.check(len(draft.nodes), where)
            limits.WIRES.check(len(draft.wires), where)
        else:
            draft.broken.add(name)
    limits.FEEDS.check(len(draft.feeds), f"{at}feeds")
    return draft


def narrowed(parameter: Parameter, other: Parameter) -> Parameter:
    """`parameter`, taking only the values that `other` takes too."""

    def tightest(pick: Callable[[list[float]], float], *bounds: float | None) -> float | None:
        stated = [float(bound) + 0.0 for bound in bounds if bound is not None]
        return pick(stated) if stated else None

    return replace(
        parameter,
        min=tightest(max, parameter.min, other.min),
        max=tightest(min, parameter.max, other.max),
        above=tightest(max, parameter.above, other.above),
    )


def _check_names(draft: Draft, blueprint: Blueprint, at: str) -> None:
    def check(names: Iterable[str], section: str, taken: Iterable[str] = ()) -> None:
        reserved = {TRADED, INPUTS, *taken}
        for name in names:
            where = f"{at}{section}.{name[:40]}"
            if too_long := limits.NAME_LENGTH.fault(len(name), where):
                raise Refusal(too_long)
            if not all(part.isidentifier() for part in name.split(".")):
                problem = "a name is made of letters, digits and _, and starts with no digit"
                draft.refuse("bad_name", problem, where)
            elif name in reserved:
                draft.refuse("duplicate_name", f"the name '{name}' is taken", where)

    limits.NAME_LENGTH.check(len(blueprint.name), f"{at}name")
    if not blueprint.name.strip() or not blueprint.name.isprintable():
        draft.refuse("bad_name", "a blueprint's name is one line of text", f"{at}name")
    check(blueprint.feeds, "feeds")
    check(blueprint.nodes, "nodes", blueprint.feeds)


def _declare(draft: Draft, blueprint: Blueprint, parameter: Parameter, where: str) -> None:
    limits.NAME_LENGTH.check(len(parameter.name.rpartition(".")[2]), f"{where}.name")
    paths = parameter.paths
    if parameter.public:
        key = parameter.name
        if not key.isidentifier():
            problem = "a public name is made of letters, digits and _, and starts with no digit"
            draft.refuse("bad_name", problem, f"{where}.name")
    else:
        key, paths = "." + parameter.name.partition(".")[2], paths or (parameter.name,)
    if key in draft.parameters:
        draft.refuse("duplicate_name", f"'{parameter.name}' is declared twice", f"{where}.name")
        return
    draft.parameters[key], draft.places[key] = parameter, where
    prefix = path_prefix(blueprint.name)
    for index, path in enumerate(paths):
        at = f"{where}.paths[{index}]" if parameter.paths else f"{where}.name"
        # Any other first word is a former name of the blueprint, unless it is a node's.
        first, _, setting = path.partition(".")
        if "." not in setting or (first != prefix and _is_short_path(path, blueprint)):
            draft.refuse("bad_path", f"a path is {prefix}.NODE.PARAMETER, not '{path[:200]}'", at)
        elif draft.settings.setdefault(setting, key) != key:
            problem = f"{setting} is already set at {draft.places[f'={setting}']}"
            draft.refuse("bound_twice", problem, at)
        else:
            draft.places.setdefault(f"={setting}", at)


def _is_short_path(path: str, blueprint: Blueprint) -> bool:
    first = blueprint.nodes.get(path.partition(".")[0])
    return split(path)[0] in blueprint.nodes or bool(first and first.graph)


def _add_node(draft: Draft, name: str, node: Node, where: str) -> None:
    if name in draft.nodes:
        draft.refuse("duplicate_name", f"the name '{name}' is taken", where)
    draft.nodes[name] = node


def _find_graph(
    draft: Draft, graph: Blueprint | str, find: Finder | None, where: str
) -> Blueprint | None:
    if isinstance(graph, Blueprint):
        return graph
    if find is None:
        draft.faults.append(unknown("strategy", graph, (), where=where))
        return None
    try:
        return find(graph)
    except Refusal as refused:
        draft.faults += [replace(fault, where=where) for fault in refused.faults]
        return None


def _splice_feeds(draft: Draft, name: str, part: Draft, own_zone: str) -> None:
    """Give the sub-graph's feeds and sources their outer names. It keeps its own zone."""
    for feed_name, feed in part.feeds.items():
        draft.feeds[f"{name}.{feed_name}"] = replace(feed, zone=feed.zone or own_zone)
    for ends in (part.wires, part.outputs):
        for target, source in ends.items():
            if not isinstance(source, str):
                continue
            origin, member = split(source)
            if origin == TRADED and own_zone and member.startswith("local_"):
                draft.feeds[f"{name}.{TRADED}"] = Feed(zone=own_zone)
            elif origin in (TRADED, INPUTS):
                continue
            ends[target] = f"{name}.{source}"


def _splice_wires(draft: Draft, name: str, part: Draft, ports: tuple[str, ...], at: str) -> None:
    fed = {split(t)[1]: draft.wires.pop(t) for t in list(draft.wires) if split(t)[0] == name}
    for port in fed.keys() - ports:
        draft.faults.append(unknown("port", port, ports, where=f"{at}wires.{name}.{port}"))
    for port in ports:
        if port not in fed:
            problem = "this port of the sub-graph is not wired"
            draft.lack("unwired_port", problem, f"{at}wires.{name}.{port}", "a stream")

    def outer(source: str | float, where: str) -> str | float:
        if not isinstance(source, str) or split(source)[0] != INPUTS:
            return source
        port = split(source)[1]
        if port not in ports:
            draft.faults.append(unknown("input", port, ports, where=where))
        if port not in fed:
            draft.broken.add(f"{name}.{INPUTS}")
        return fed.get(port, f"{name}.{source}")

    inside = f"{at}nodes.{name}.graph"
    offered = {port: outer(s, f"{inside}.outputs.{port}") for port, s in part.outputs.items()}
    for target, source in part.wires.items():
        if f"{name}.{target}" in draft.wires:
            problem = "this port is already wired inside the sub-graph"
            draft.refuse("wired_twice", problem, f"{at}wires.{name}.{target}")
        draft.wires[f"{name}.{target}"] = outer(source, f"{inside}.wires.{target}")
    for section, ends in (("wires", draft.wires), ("outputs", draft.outputs)):
        for target, source in ends.items():
            if source == name or (isinstance(source, str) and split(source)[0] == name):
                port = str(source)[len(name) + 1 :] or next(iter(offered), "")
                if port in offered and (source != name or len(offered) == 1):
                    ends[target] = offered[port]
                elif port not in part.nodes or source == name:
                    problem = f"'{source}' is not one output of the sub-graph {name}"
                    accepted = tuple(f"{name}.{output}" for output in offered)
                    where = f"{at}{section}.{target}"
                    draft.faults.append(Fault("unknown_output", problem, where, accepted))
                    draft.broken.add(name)


def _splice_parameters(draft: Draft, name: str, part: Draft) -> None:
    """Each parameter of the sub-graph follows an outer one, or stays as a path of its own."""
    used = {value for value in part.settings.values() if isinstance(value, str)}
    keys = {key: f".{name}.{key.lstrip('.')}" for key in part.parameters if key in used}
    for setting in [s for s in draft.settings if split(s)[0] == name]:
        key, value, where = (
            split(setting)[1],
            draft.settings.pop(setting),
            draft.places[f"={setting}"],
        )
        if key not in keys:
            known = [public for public in part.public_names() if public in used]
            draft.faults.append(unknown("parameter", key, known, where=where))
        elif not isinstance(value, str):
            part.parameters[key], part.places[key] = (
                replace(part.parameters[key], default=value),
                where,
            )
        elif value in draft.parameters:
            keys[key] = value
            draft.parameters[value] = narrowed(draft.parameters[value], part.parameters[key])
        else:
            draft.faults.append(unknown("parameter", value, draft.public_names(), where=where))
    for key, outer in keys.items():
        draft.parameters.setdefault(outer, part.parameters[key])
        draft.places.setdefault(outer, part.places[key])
    for setting, value in part.settings.items():
        where = part.places[f"={setting}"]
        if isinstance(value, str) and value not in keys:
            draft.faults.append(unknown("parameter", value, part.public_names(), where=where))
            draft.broken.add(f"{name}.{split(setting)[0]}")
        elif f"{name}.{setting}" in draft.settings:
            problem = f"{name}.{setting} is already set at {where}"
            draft.refuse("bound_twice", problem, draft.places[f"={name}.{setting}"])
        else:
            draft.settings[f"{name}.{setting}"] = keys[value] if isinstance(value, str) else value
            draft.places[f"={name}.{setting}"] = where
