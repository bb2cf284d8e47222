import itertools
import re

import pytest
from msgspec.structs import replace

from aura.blueprints.model import graph_model
from aura.nodes.strategies import STANDARD
from aura.report.graph import picture


@pytest.mark.parametrize("name", STANDARD)
def test_every_node_and_wire_is_drawn_and_none_lies_over_a_box(name):
    model = graph_model(STANDARD[name].blueprint)
    drawn = picture(model, {})
    assert [box.lines[0] for box in drawn.boxes if box.role == "node"] == [
        node.name for node in model.nodes
    ]
    assert sum("→" in wire.hint for wire in drawn.wires) == len(model.edges) + len(model.outputs)
    for one, other in itertools.combinations(drawn.boxes, 2):
        assert one.x != other.x or one.y + one.height < other.y or other.y + other.height < one.y
    for wire, box in itertools.product(drawn.wires, drawn.boxes):
        x0, *_, x1, y1 = map(int, re.findall(r"\d+", wire.path)[:8])
        assert x1 <= box.x or box.x + box.width <= x0
        if "h" in wire.path and x1 == box.x:
            assert not box.y <= y1 <= box.y + box.height


def test_a_graph_too_large_to_read_is_left_out():
    model = graph_model(STANDARD["sma_cross"].blueprint)
    assert picture(replace(model, nodes=model.nodes * 50), {}) is None
