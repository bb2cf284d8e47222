"""A strategy's graph, laid out from left to right for the page's SVG."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from aura.blueprints.model import GraphModel
from aura.documents.parameters import Scalar
from aura.report.grids import value_text

_MOST_NODES = 150
_WIDTH, _GAP_X, _GAP_Y, _LINE, _PADDING = 148, 56, 18, 16, 10
_LETTERS = 20


class Box(NamedTuple):
    """`role` is feed, node or output. `lines` are cut to fit, and `hint` is the whole text."""

    role: str
    lines: tuple[str, ...]
    hint: str
    x: int = 0
    y: int = 0
    width: int = _WIDTH

    @property
    def height(self) -> int:
        return len(self.lines) * _LINE + 2 * _PADDING


class Wire(NamedTuple):
    path: str
    hint: str


class Picture(NamedTuple):
    width: int
    height: int
    boxes: list[Box]
    wires: list[Wire]


_Key = tuple[bool, str]  # outputs have names of their own


def picture(model: GraphModel, params: Mapping[str, Scalar]) -> Picture | None:
    """The graph with these values of its parameters, or None if it is too large to read."""
    if len(model.nodes) > _MOST_NODES:
        return None
    inputs = defaultdict[_Key, list[tuple[_Key, str]]](list)
    for edge in model.edges:
        hint = f"{edge.source}.{edge.output}".rstrip(".") + f" → {edge.target}.{edge.port}"
        inputs[False, edge.target].append(((False, edge.source), hint))
    for end in model.outputs:
        inputs[True, end.role].append(((False, end.source), f"{end.source} → {end.role}"))
    layers = _layers(model, params)
    heights = [sum(box.height + _GAP_Y for box in layer.values()) for layer in layers]
    placed: dict[_Key, Box] = {}
    for at, layer in enumerate(layers):
        y = (max(heights) - heights[at] + _GAP_Y) // 2
        # Each box lies level with those that it reads, so that few wires cross.
        for key in sorted(layer, key=lambda k: fmean([placed[s].y for s, _ in inputs[k]] or [0])):
            placed[key] = layer[key]._replace(x=1 + at * (_WIDTH + _GAP_X), y=y)
            y += layer[key].height + _GAP_Y
    wires = []
    for key, read in inputs.items():
        for port, (source, hint) in enumerate(sorted(read, key=lambda r: placed[r[0]].y), 1):
            wires.append(Wire(_path(placed[source], placed[key], port / (len(read) + 1)), hint))
    width = len(layers) * (_WIDTH + _GAP_X) - _GAP_X + 2
    return Picture(width, max(heights), list(placed.values()), wires)


def _layers(model: GraphModel, params: Mapping[str, Scalar]) -> list[dict[_Key, Box]]:
    depth = max((node.layer for node in model.nodes), default=0)
    layers: list[dict[_Key, Box]] = [{} for _ in range(depth + 2)]
    for feed in model.feeds:
        layers[0][False, feed.name] = _box("feed", [feed.name, ", ".join(feed.fields)], feed.label)
    for node in model.nodes:
        values = [f"{s.name} = {value_text(params.get(s.parameter, s.value))}" for s in node.params]
        lines = [node.name, node.type, *values]
        layers[node.layer][False, node.name] = _box("node", lines, node.description)
    for end in model.outputs:
        layers[-1][True, end.role] = _box("output", [end.role], "")
    return [layer for layer in layers if layer]


def _box(role: str, lines: list[str], about: str) -> Box:
    fitted = (line if len(line) <= _LETTERS else f"{line[: _LETTERS - 1]}…" for line in lines)
    return Box(role, tuple(fitted), "\n".join([*lines, about]).strip())


def _path(source: Box, target: Box, share: float) -> str:
    x0, y0 = source.x + source.width, source.y + source.height // 2
    x1, y1 = target.x, round(target.y + target.height * share)
    bend = (x1 - x0) // 2
    return f"M{x0} {y0}C{x0 + bend} {y0} {x1 - bend} {y1} {x1} {y1}"
