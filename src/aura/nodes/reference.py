"""What a node's declaration says, as data and as the reference page.

`python -m aura.nodes.reference > docs/node-reference.md` writes the page anew.
"""

import sys
from collections.abc import Iterator
from importlib import import_module

import msgspec

from aura.documents.parameters import Parameter, ParamKind, Scalar
from aura.engine.contract import NodeType, Port
from aura.nodes.vocabulary import GROUPS, nodes_of

_PREFACE = """\
# Node reference

This page is generated from the nodes' declarations by `python -m aura.nodes.reference`.
`aura node show NAME` gives the same for any node, your own included.
[Nodes](nodes.md) explains ports, firing and warm-up, and how to write a node.

A blueprint names a node by its heading. Python imports it from its group's module, and calls it
with its ports and then its parameters, by position or by name. A port is a number unless it is
marked as a flag. A warm-up counts the values that the node needs before its first output.
"""


class PortFacts(msgspec.Struct, frozen=True):
    """An input or an output."""

    name: str
    kind: str
    optional: bool


class ParamFacts(msgspec.Struct, frozen=True):
    """A parameter, with its accepted values in numbers and in words."""

    name: str
    kind: ParamKind
    default: Scalar | None
    min: float | None
    max: float | None
    above: float | None
    accepts: str


class NodeFacts(msgspec.Struct, frozen=True):
    """All that a node declares. A variadic node repeats its port and parameters for each input."""

    name: str
    origin: str
    function: str
    summary: str
    doc: str
    inputs: list[PortFacts]
    outputs: list[PortFacts]
    params: list[ParamFacts]
    fires: str
    warm_up: str
    composite: bool
    variadic: bool


def describe(node: NodeType, origin: str = "standard") -> NodeFacts:
    """A node's declaration as data."""
    may_wait = origin != "standard" and (node.state or node.lookback or node.composite)
    return NodeFacts(
        name=node.name,
        origin=origin,
        function=node.function.__name__,
        summary=" ".join(node.doc.partition("\n\n")[0].split()),
        doc=node.doc,
        inputs=list(map(_port_facts, node.inputs)),
        outputs=list(map(_port_facts, node.outputs)),
        params=[
            ParamFacts(name, kind, default, *bounds, Parameter(name, kind, 0, *bounds).describe())
            for name, kind, default, bounds in node.params
        ],
        fires=_firing(node),
        warm_up=node.warm_up or ("not stated" if may_wait else "none"),
        composite=node.composite,
        variadic=node.variadic,
    )


def fact_rows(facts: NodeFacts, quote: str = "") -> Iterator[tuple[str, str]]:
    """A node's ports, parameters, firing and warm-up in words, with names between `quote`s."""

    def named(name: str, repeated: bool = facts.variadic) -> str:
        one = f"{quote}{name}{{}}{quote}".format
        return f"{one(0)}, {one(1)}, ..." if repeated else one("")

    def marks(port: PortFacts) -> str:
        return " (flag)" * (port.kind == "flag") + " (may be cold)" * port.optional

    yield "Inputs", ", ".join(named(p.name) + marks(p) for p in facts.inputs) or "none"
    yield "Outputs", ", ".join(named(p.name, False) + marks(p) for p in facts.outputs) or "none"
    for param in facts.params:
        default = "no default" if param.default is None else f"default {param.default}".lower()
        yield "Parameter", f"{named(param.name)}: {param.accepts}; {default}"
    yield "Fires", facts.fires
    yield "Warm-up", facts.warm_up.replace("`", quote)


def reference_page() -> str:
    """The reference of the standard nodes, in Markdown."""
    groups = {group: import_module(f"aura.nodes.{group}") for group in GROUPS}
    lines = [_PREFACE, "| Group | Nodes |", "|---|---|"]
    for group, module in groups.items():
        links = ", ".join(f"[{node.name}](#{node.name.lower()})" for node in nodes_of(module))
        lines.append(f"| `{group}` | {links} |")
    for module in groups.values():
        lines += ["", f"## `{module.__name__}`", "", (module.__doc__ or "").strip()]
        for facts in map(describe, nodes_of(module)):
            lines += ["", f"### {facts.name}", "", facts.doc, ""]
            lines += [f"- Python: `{facts.function}`"]
            lines += [f"- {label}: {text}" for label, text in fact_rows(facts, "`")]
    return "\n".join(lines) + "\n"


def _port_facts(port: Port) -> PortFacts:
    return PortFacts(port.name, port.kind, port.optional)


def _firing(node: NodeType) -> str:
    if not node.inputs:
        return "with whatever reads it"
    if isinstance(node.fires, tuple):
        return f"on a fresh {' or '.join(node.fires)}"
    return "on any fresh input" if node.fires == "any" else "when all inputs are fresh together"


if __name__ == "__main__":
    sys.stdout.write(reference_page())
