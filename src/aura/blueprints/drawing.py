"""A strategy's graph as text: a tree from each end back to the bars."""

from collections.abc import Iterator

from aura.blueprints.model import Edge, GraphModel, NodeBox
from aura.documents.parameters import Scalar

ASCII = str.maketrans({"├": "|", "└": "`", "│": "|", "─": "-"})
"""The drawing's lines, for a console that is not UTF-8."""


def draw(model: GraphModel) -> str:
    """Each node once, with its inputs below it. A node that is read again is only named."""
    nodes = {node.name: node for node in model.nodes}
    inputs: dict[str, list[Edge]] = {name: [] for name in nodes}
    for edge in model.edges:
        inputs[edge.target].append(edge)
    roots = [Edge(end.source, end.output, "", end.role) for end in model.outputs]
    roots += [Edge(name, "out", "", "tap") for name in model.taps]
    roots += [Edge(name, "out", "", "unused") for name in model.unused]
    return "\n".join(_lines(roots, nodes, inputs))


def value_text(value: Scalar) -> str:
    """A parameter's value as `--set` takes it."""
    return str(value).lower()


def _lines(
    roots: list[Edge], nodes: dict[str, NodeBox], inputs: dict[str, list[Edge]]
) -> Iterator[str]:
    drawn: set[str] = set()
    pending = [(root, "", "") for root in reversed(roots)]
    while pending:
        edge, branch, indent = pending.pop()
        source = edge.source if edge.output == "out" else f"{edge.source}.{edge.output}"
        line = f"{branch}{edge.port}: {source}"
        if edge.source not in nodes:
            yield line
        elif edge.source in drawn:
            yield f"{line} (see above)"
        else:
            drawn.add(edge.source)
            yield f"{line} = {_call(nodes[edge.source])}"
            for at, inner in enumerate(reversed(inputs[edge.source])):
                fork, rail = ("├─ ", "│  ") if at else ("└─ ", "   ")
                pending.append((inner, indent + fork, indent + rail))


def _call(node: NodeBox) -> str:
    params = [f"{p.name}={p.parameter if p.public else value_text(p.value)}" for p in node.params]
    return f"{node.type}({', '.join(params)})" if params else node.type
