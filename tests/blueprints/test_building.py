import pytest

from aura.blueprints.building import build
from aura.blueprints.limits import OPERATIONS
from aura.faults import Refusal
from aura.nodes.vocabulary import vocabulary
from tests.blueprints.samples import CROSS, cross, find_standard, read


def built(operations):
    return build(operations, "cross", vocabulary(), find_standard)


def test_operations_make_the_same_blueprint_as_the_document():
    assert built(CROSS).content_id == read(cross()).content_id


def test_every_operation():
    strategy = built(
        [
            {"op": "describe", "name": "held", "zone": "Asia/Tokyo"},
            {"op": "feed", "name": "daily", "bar": "1d"},
            {"op": "add", "name": "part", "graph": "sma_cross", "params": {"fast": 3}},
            {"op": "add", "name": "range", "type": "Sma"},
            {"op": "wire", "from": "daily.high", "to": "range.x"},
            {"op": "expose", "param": "part.fast", "name": "n", "max": 9},
            {"op": "expose", "param": "range.length", "name": "n"},
            {"op": "rule", "name": "target_r", "default": 2},
            {"op": "output", "from": "part"},
            {"op": "output", "from": "range", "role": "stop"},
        ]
    )
    n = strategy.space.find("n")
    assert (n.default, n.max, n.paths) == (3, 9, ("held.part.fast.length", "held.range.length"))
    assert strategy.space.defaults()["target_r"] == 2 and strategy.zone == "Asia/Tokyo"


@pytest.mark.parametrize(
    ("operation", "prose"),
    [
        ({"op": "link"}, "operations[11].op: unknown op 'link'"),
        ({"op": "add", "name": "x", "type": "Smaa"}, "operations[11] (add): nodes.x.type: unknown"),
        (
            {"op": "add", "name": "x", "type": "Negate"},
            "operations[11] (add): wires.x.x: this port",
        ),
        (
            {"op": "add", "name": "x", "type": "Constant", "params": {"value": True}},
            "operations[11] (add): nodes.x.params.value: ",
        ),
        (CROSS[2], "operations[11] (add): nodes.sub is already given by operations[2] (add)"),
        (CROSS[4], "operations[11] (wire): wires.fast.x is already given by operations[4]"),
        ({"op": "wire", "from": "fast", "to": "sub.c"}, "operations[11] (wire): wires.sub.c: "),
        ({"op": "expose", "param": "fast.lenght", "name": "n"}, "did you mean 'fast.length'?"),
        (
            {"op": "expose", "param": "exposure.scale", "name": "s", "default": 0},
            "operations[11] (expose): parameters[2].default: s takes a number (above 0)",
        ),
        (
            {"op": "expose", "param": "exposure.scale", "name": "slow", "default": 9},
            "operations[11] (expose): the default of slow is already given by operations[10]",
        ),
        ({"op": "rule", "name": "stop", "default": 1}, "operations[11] (rule): unknown trade rule"),
        ({"op": "output", "from": "sub"}, "operations[11] (output): outputs.exposure: "),
    ],
)
def test_a_fault_names_its_operation(operation, prose):
    with pytest.raises(Refusal) as refused:
        built([*CROSS, operation])
    (fault,) = refused.value.faults
    assert prose in str(fault)


def test_too_many_operations_are_refused():
    with pytest.raises(Refusal, match="the limit on operations in a list"):
        built(CROSS[:1] * (OPERATIONS.most + 1))
