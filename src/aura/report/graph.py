"""A strategy's graph, laid out from left to right for the page's SVG."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from aura.blueprints.model import GraphModel
from aura.documents.parameters import Scalar
from aura.report.grids import value_text

_MOST_NODES = 150
_WIDTH, _GAP_X, _GAP_Y, _LINE, _PADDING = 136, 40, 16, 16, 10
_LETTERS = 19
_ARROWHEAD = "m-6 -4l6 4l-6 4"


class Box(NamedTuple):
    """`role` is feed, node, output or gap. `lines` are cut to fit, and `hint` is the whole text."""

    role: str
    lines: tuple[str, ...]
    hint: str
    x: int = 0
    y: int = 0
    width: int = _WIDTH

    @property
    def height(self) -> int:
        return len(self.lines) * _LINE + 2 * _PADDING if self.lines else 0


class Wire(NamedTuple):
    path: str
    hint: str


class Picture(NamedTuple):
    width: int
    height: int
    boxes: list[Box]
    wires: list[Wire]


class _Key(NamedTuple):
    """A box or, in a later layer than its own, the gap through which its wires pass."""

    layer: int
    name: str
    passing: bool = False


def picture(model: GraphModel, params: Mapping[str, Scalar]) -> Picture | None:
    """The graph with these values of its parameters, or None if it is too large to read."""
    if len(model.nodes) > _MOST_NODES:
        return None
    boxes, inputs = _boxes(model, params)
    for key in list(inputs):
        inputs[key] = [
            (_led_to(key.layer, read, boxes, inputs), hint) for read, hint in inputs[key]
        ]
    layers = [list(keys) for _, keys in groupby(sorted(boxes), lambda key: key.layer)]
    heights = [sum(boxes[key].height + _GAP_Y for key in layer) for layer in layers]
    for at, layer in enumerate(layers):
        y = (max(heights) - heights[at] + _GAP_Y) // 2
        # Each box lies level with those that it reads, so that few wires cross.
        for key in sorted(layer, key=lambda k: fmean([boxes[s].y for s, _ in inputs[k]] or [0])):
            boxes[key] = boxes[key]._replace(x=1 + at * (_WIDTH + _GAP_X), y=y)
            y += boxes[key].height + _GAP_Y
    wires = [
        Wire(_path(boxes[source], boxes[key], port / (len(read) + 1)), hint)
        for key, read in inputs.items()
        for port, (source, hint) in enumerate(sorted(read, key=lambda r: boxes[r[0]].y), 1)
    ]
    width = len(layers) * (_WIDTH + _GAP_X) - _GAP_X + 2
    return Picture(width, max(heights), [box for box in boxes.values() if box.lines], wires)


_Inputs = defaultdict[_Key, list[tuple[_Key, str]]]


def _boxes(model: GraphModel, params: Mapping[str, Scalar]) -> tuple[dict[_Key, Box], _Inputs]:
    """The boxes, and what each reads, with a hint for the wire."""
    boxes = {
        _Key(0, feed.name): _box("feed", [feed.name, ", ".join(feed.fields)], feed.label)
        for feed in model.feeds
    }
    for node in model.nodes:
        values = [f"{s.name} = {value_text(params.get(s.parameter, s.value))}" for s in node.params]
        lines = [node.name, node.type, *values]
        boxes[_Key(node.layer, node.name)] = _box("node", lines, node.description)
    keys, inputs = {key.name: key for key in boxes}, _Inputs(list)
    for edge in model.edges:
        hint = f"{edge.source}.{edge.output}".rstrip(".") + f" → {edge.target}.{edge.port}"
        inputs[keys[edge.target]].append((keys[edge.source], hint))
    last = 1 + max(key.layer for key in boxes)
    for end in model.outputs:
        boxes[_Key(last, end.role)] = _box("output", [end.role], "")
        inputs[_Key(last, end.role)].append((keys[end.source], f"{end.source} → {end.role}"))
    return boxes, inputs


def _led_to(layer: int, source: _Key, boxes: dict[_Key, Box], inputs: _Inputs) -> _Key:
    """Leave a gap for a source's wires in each layer before this one, and give the last gap."""
    for between in range(source.layer + 1, layer):
        gap = _Key(between, source.name, passing=True)
        boxes[gap], inputs[gap] = Box("gap", (), ""), [(source, source.name)]
        source = gap
    return source


def _box(role: str, lines: list[str], about: str) -> Box:
    fitted = (line if len(line) <= _LETTERS else f"{line[: _LETTERS - 1]}…" for line in lines)
    return Box(role, tuple(fitted), "\n".join([*lines, about]).strip())


def _path(source: Box, target: Box, share: float) -> str:
    x0, y0 = source.x + source.width, source.y + source.height // 2
    x1, y1 = target.x, round(target.y + target.height * share)
    bend = (x1 - x0) // 2
    ending = _ARROWHEAD if target.lines else f"h{target.width}"
    return f"M{x0} {y0}C{x0 + bend} {y0} {x1 - bend} {y1} {x1} {y1}{ending}"
