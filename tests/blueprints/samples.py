"""Blueprints that several tests start from."""

import pytest

from aura.blueprints.reading import read_strategy
from aura.faults import Refusal
from aura.nodes.strategies import STANDARD
from aura.nodes.vocabulary import vocabulary


def cross(**changes):
    return {
        "format_version": 1,
        "kind": "blueprint",
        "name": "cross",
        "nodes": {
            "fast": {"type": "Sma", "params": {"length": "fast"}},
            "slow": {"type": "Sma", "params": {"length": "slow"}},
            "sub": {"type": "Sub"},
            "exposure": {"type": "Exposure", "params": {"scale": 4}},
        },
        "wires": {
            "fast.x": "bars.close",
            "slow.x": "bars.close",
            "sub.a": "fast",
            "sub.b": "slow",
            "exposure.signal": "sub",
        },
        "outputs": {"exposure": "exposure"},
        "parameters": [
            {"name": "fast", "kind": "int", "default": 2},
            {"name": "slow", "kind": "int", "default": 4},
        ],
    } | changes


def edited(document, edits):
    """The document with `{"wires/sub.a": value}` applied; None deletes."""
    for path, value in edits.items():
        *parents, last = [int(key) if key.isdigit() else key for key in path.split("/")]
        place = document
        for key in parents:
            place = place[key] if isinstance(key, int) else place.setdefault(key, {})
        if value is None:
            del place[last]
        elif isinstance(last, int) and last == len(place):
            place.append(value)
        else:
            place[last] = value
    return document


def find_standard(name):
    return STANDARD[name].blueprint


def read(document):
    return read_strategy(document, vocabulary(), find_standard)


def faults_of(document):
    with pytest.raises(Refusal) as refused:
        read(document)
    return refused.value.faults


def holder(inner, **node):
    return cross(
        name="outer",
        nodes={"part": {"graph": inner, **node}, "end": {"type": "Exposure"}},
        wires={"end.signal": "part"},
        outputs={"exposure": "end"},
        parameters=[],
    )


CROSS = [
    {"op": "add", "name": "fast", "type": "Sma", "params": {"length": 2}},
    {"op": "add", "name": "slow", "type": "Sma"},
    {"op": "add", "name": "sub", "type": "Sub"},
    {"op": "add", "name": "exposure", "type": "Exposure", "params": {"scale": 4}},
    *({"op": "wire", "from": source, "to": port} for port, source in cross()["wires"].items()),
    {"op": "expose", "param": "fast.length", "name": "fast"},
    {"op": "expose", "param": "slow.length", "name": "slow", "default": 4},
]
