import json

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aura.blueprints import limits
from aura.blueprints.feeds import bars
from aura.blueprints.reading import open_slots, read_strategy
from aura.canonical import encode
from aura.documents.limits import FAULTS
from aura.engine.evaluate import evaluate
from aura.faults import Refusal
from aura.nodes.strategies import STANDARD
from aura.nodes.vocabulary import vocabulary
from tests.blueprints.samples import cross, edited, faults_of, holder, read

PRICES = np.array([1.0, 3, 5, 7, 9, 8, 4, 2, 1, 5])


def exposures(strategy, **knobs):
    sources = {bars.close.origin: (np.arange(len(PRICES)), PRICES)}
    return evaluate([strategy.exposure], sources, knobs)[0][1].tolist()


def gap(fast, slow, start):
    return [
        PRICES[end - fast : end].mean() - PRICES[end - slow : end].mean()
        for end in range(start, len(PRICES) + 1)
    ]


def test_the_wired_streams_compute_the_graph():
    strategy = read(cross())
    assert exposures(strategy) == pytest.approx(np.array(gap(2, 4, 4)) / 4)
    knobs = {"fast": 1, "cross.exposure.scale": 100}
    assert exposures(strategy, **knobs) == pytest.approx(np.array(gap(1, 4, 4)) / 100)


def test_canonical_bytes_and_ids_are_pinned():
    strategy = read(cross())
    assert encode(strategy.blueprint).decode() == (
        '{"format_version":1,"kind":"blueprint","name":"cross","nodes":{"exposure":{"type":'
        '"Exposure"},"fast":{"type":"Sma"},"slow":{"type":"Sma"},"sub":{"type":"Sub"}},"wires":'
        '{"exposure.signal":"sub.out","fast.x":"bars.close","slow.x":"bars.close","sub.a":'
        '"fast.out","sub.b":"slow.out"},"outputs":{"exposure":"exposure.out"},"parameters":['
        '{"name":"fast","kind":"int","default":2,"min":1.0,"max":1000000.0,"paths":'
        '["cross.fast.length"]},{"name":"slow","kind":"int","default":4,"min":1.0,"max":1000000.0,'
        '"paths":["cross.slow.length"]},{"name":"cross.exposure.scale","kind":"float","default":'
        '4.0,"above":0.0,"paths":["cross.exposure.scale"]}]}'
    )
    assert strategy.content_id == "dcd6aebc5aa218960464b35c41cb8681aee59150c33799baf3bf59bd8fd8946b"
    assert (
        strategy.identity_id == "4bb9ee195ea0747bc152a60f72c65ea0bf7d3a332de976bc657ab4ddd3e492a6"
    )


@pytest.mark.parametrize("name", STANDARD)
def test_a_complete_blueprint_completes_to_itself(name):
    assert read(encode(STANDARD[name].blueprint)).content_id == STANDARD[name].content_id


@pytest.mark.parametrize(
    "edits",
    [
        {"wires/sub.a": "fast.out"},
        {"zone": "UTC", "description": "", "feeds": {}},
        {"feeds": {"unread": {"bar": "1d"}}},
        {"nodes/exposure/params/scale": 4.0, "parameters/0/default": 2.0},
        {"parameters/0/min": 1},
        {"nodes/fast/params": None, "parameters/0/paths": ["cross.fast.length"]},
        {"parameters/2": {"name": "stop_atr", "kind": "float", "default": 3}},
        {
            "nodes/exposure/params": None,
            "parameters/2": {"name": "cross.exposure.scale", "kind": "float", "default": 4},
        },
    ],
)
def test_spelling_does_not_change_the_id(edits):
    assert read(edited(cross(), edits)).content_id == read(cross()).content_id


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_has_the_same_id(tmp_path, encoding):
    path = tmp_path / "cross.json"
    path.write_text(json.dumps(cross(), indent=2, sort_keys=True), encoding, newline="\r\n")
    assert read(path).content_id == read(cross()).content_id


@pytest.mark.parametrize("name", STANDARD)
def test_a_stored_blueprint_can_be_renamed_and_keeps_its_identity(name):
    stored = STANDARD[name]
    renamed = read(json.loads(encode(stored.blueprint)) | {"name": "v2.1", "description": "new"})
    assert renamed.identity_id == stored.identity_id
    assert renamed.content_id != stored.content_id
    assert all(path.startswith("v2_1.") for p in renamed.blueprint.parameters for path in p.paths)


@given(st.permutations(["aa", "bb", "cc", "dd"]))
def test_identity_ignores_the_names_of_nodes_and_parameters(names):
    text = json.dumps(cross()).replace('"exposure": "exposure"', f'"END": "{names[3]}"')
    for old, new in zip(["fast", "slow", "sub", "exposure"], names, strict=True):
        text = text.replace(f'"{old}', f'"{new}')
    document = json.loads(text.replace("END", "exposure"))
    document["parameters"].reverse()
    assert read(document).identity_id == read(cross()).identity_id


def test_identity_follows_what_is_computed():
    variants = [
        {},
        {"wires/sub.a": "slow", "wires/sub.b": "fast"},
        {"wires/fast.x": "bars.open"},
        {"nodes/fast/type": "Ema"},
        {"parameters/0/default": 3},
        {"parameters/0/default": 4},
        {"parameters/1/name": "fast", "parameters/0": None, "nodes/slow/params/length": "fast"},
        {"parameters/1/name": "atr_length", "nodes/slow/params/length": "atr_length"},
        {"parameters/2": {"name": "target_r", "kind": "float", "default": 2}},
        {"parameters/2": {"name": "trail_r", "kind": "float", "default": 2}},
        {"outputs/stop": "fast"},
        {"outputs/stop": "slow"},
        {"outputs/stop": "bars.high"},
        {"zone": "Europe/Berlin"},
        {"feeds/other": {"bar": "1h"}, "wires/slow.x": "other.close"},
        {"feeds/other": {"bar": "4h"}, "wires/slow.x": "other.close"},
        {"nodes/tap": {"type": "Recorder"}, "wires/tap.x": "sub"},
    ]
    assert len({read(edited(cross(), v)).identity_id for v in variants}) == len(variants)


def test_a_parameter_is_found_by_name_or_path_and_takes_the_nodes_range():
    space = read(edited(cross(), {"parameters/0/max": 50})).space
    assert space.find("cross.fast.length") is space.find("fast")
    assert (space.find("fast").min, space.find("fast").max) == (1, 50)
    assert space.find("stop_atr").default == 3


def test_a_number_on_a_wire_is_a_constant_that_can_be_set():
    strategy = read(edited(cross(), {"wires/sub.b": 6}))
    assert exposures(strategy)[:3] == [-1, -0.5, 0]
    assert exposures(strategy, **{"cross.sub_b.value": 2})[:3] == [0, 0.5, 1]


def test_a_variadic_node_takes_its_size_from_its_wires():
    wires = {f"wires/sub.{port}": None for port in "ab"}
    wires |= {"wires/sub.x0": "fast", "wires/sub.x1": "slow", "wires/sub.x2": "slow"}
    node = {"type": "LinComb", "params": {"w1": -0.5, "w2": -0.5}}
    strategy = read(edited(cross(), {"nodes/sub": node} | wires))
    assert exposures(strategy) == pytest.approx(exposures(read(cross())))


def test_a_recorder_is_a_tap():
    strategy = read(edited(cross(), {"nodes/gap": {"type": "Recorder"}, "wires/gap.x": "sub"}))
    assert strategy.taps["gap"].origin.name == "sub"


FLAG = {"nodes/up": {"type": "Greater"}, "wires/up.a": "fast", "wires/up.b": "slow"}


@pytest.mark.parametrize(
    ("edits", "prose"),
    [
        (
            {"nodes/fast/type": "SMA"},
            "nodes.fast.type: unknown node type 'SMA'; did you mean 'Sma'?",
        ),
        ({"nodes/sub": {}}, "nodes.sub: a node has exactly one of: type, graph"),
        ({"wires/sub.b": None}, "wires.sub.b: this port of Sub is not wired (accepted: a number"),
        ({"wires/sub.c": "fast"}, "wires.sub.c: unknown port 'c' (accepted: a, b)"),
        ({"wires/sum.a": "fast"}, "wires.sum.a: unknown node 'sum'; did you mean 'sub'?"),
        ({"wires/sub": "fast"}, "wires.sub: a wire ends in NODE.PORT (accepted: sub.a, sub.b)"),
        ({"wires/sub.a": "fst"}, "wires.sub.a: unknown source 'fst'; did you mean 'fast'?"),
        ({"wires/sub.a": "close"}, "unknown source 'close'; did you mean 'bars.close'?"),
        ({"wires/sub.a": "bars.Close"}, "unknown field 'Close'; did you mean 'close'?"),
        ({"wires/sub.a": "fast.value"}, "unknown output 'value' (accepted: out)"),
        ({"wires/fast.x": "sub"}, "these nodes form a cycle: "),
        ({"wires/fast.x": "fast"}, "wires.fast.x: these nodes form a cycle: fast -> fast"),
        (FLAG | {"wires/sub.a": "up"}, "wires.sub.a: Sub expects a number here, and up is a flag"),
        (FLAG | {"outputs/stop": "up"}, "outputs.stop: a stop distance is a number"),
        ({"outputs": {}}, "outputs.exposure: a strategy ends in an exposure"),
        ({"outputs/exposure": "sub"}, "a strategy ends in an Exposure node, and sub is not one"),
        ({"outputs/target": "sub"}, "unknown output 'target' (accepted: exposure, stop)"),
        ({"nodes/fast/params/period": 3}, "nodes.fast.params.period: unknown parameter 'period'"),
        ({"nodes/exposure/params/scale": 0}, "params.scale: cross.exposure.scale takes a number"),
        ({"nodes/exposure/params/scale": True}, "takes a number (above 0), not true"),
        ({"nodes/exposure/params/scale": "4"}, "nodes.exposure.params.scale: unknown parameter"),
        ({"nodes/one": {"type": "Constant"}}, "nodes.one.params.value: this parameter of Constant"),
        ({"parameters/0/default": 0}, "parameters[0].default: fast takes a whole number (at least"),
        ({"parameters/0/default": 2.5}, "fast takes a whole number"),
        ({"parameters/0/kind": "float"}, "Sma.length is of kind int, and fast is of kind float"),
        ({"parameters/0/paths": ["fast.length"]}, "a path is cross.NODE.PARAMETER"),
        ({"parameters/0/paths": ["cross.slow.length"]}, "slow.length is already set at nodes.slow"),
        ({"parameters/0/paths": ["cross.quick.length"]}, "paths[0]: unknown node 'quick'"),
        ({"parameters/2": {"name": "fast", "kind": "int", "default": 1}}, "is declared twice"),
        ({"parameters/2": {"name": "idle", "kind": "int", "default": 1}}, "idle sets nothing"),
        ({"parameters/2": {"name": "stop_atr", "kind": "int", "default": 1}}, "of kind float"),
        ({"parameters/2": {"name": "stop_atr", "kind": "float", "default": 0}}, "(above 0)"),
        ({"nodes/a b": {"type": "Constant", "params": {"value": 1}}}, "a name is made of letters"),
        ({"feeds/fast": {}}, "nodes.fast: the name 'fast' is taken"),
        ({"feeds/daily": {"bar": "daily"}}, "feeds.daily.bar: "),
        ({"feeds/daily": {"zone": "Europe/Berlim"}}, "feeds.daily.zone: "),
        ({"feeds/daily": {"instrument": "US500 "}}, "feeds.daily.instrument: "),
        ({"feeds/daily": {"day_start_hour": 24}}, "an hour is from 0 to 23, not 24"),
        ({"zone": "Mars"}, "zone: "),
        ({"inputs": ["price"]}, "inputs: only a sub-graph has inputs"),
        ({"nodes/r_equity": {"type": "Recorder"}, "wires/r_equity.x": "sub"}, "a standard tap"),
    ],
)
def test_each_fault_is_told_once(edits, prose):
    (fault,) = faults_of(edited(cross(), edits))
    assert prose in str(fault)


def test_faults_of_text_and_graph_come_together_without_echoes():
    edits = {"colour": "red", "nodes/fast/type": 7, "wires/sub.b": None, "wires/slow.x": "sub"}
    edits |= {"wires/sub.a": "slow", "parameters/1/kind": "integer"}
    faults = faults_of(edited(cross(), edits))
    codes = ["cycle", "unknown_field", "unknown_value", "unwired_port", "wrong_type"]
    assert sorted(fault.code for fault in faults) == codes


def test_a_port_wired_twice_is_refused():
    text = json.dumps(cross()).replace('"sub.b": "slow"', '"sub.b": "slow", "sub.b": "fast"')
    assert [fault.code for fault in faults_of(text)] == ["duplicate_key"]


def test_open_slots():
    draft = {"nodes": {"fast": {"type": "Sma"}, "one": {"type": "Constant"}}}
    slots = open_slots(draft, vocabulary())
    assert slots["wires.fast.x"] == "a number stream"
    assert slots.keys() >= {"name", "kind", "outputs.exposure", "nodes.one.params.value"}
    assert open_slots(cross(), vocabulary()) == {}


def chain(length):
    edits = {f"nodes/n{at}": {"type": "Negate"} for at in range(length)}
    edits |= {f"wires/n{at}.x": f"n{at - 1}" if at else "sub" for at in range(length)}
    return edited(cross(), edits | {"wires/exposure.signal": f"n{length - 1}"})


def test_the_longest_chain_is_taken_and_one_more_is_refused():
    assert len(read(chain(limits.NODES.most - 4)).identity_id) == 64
    (fault,) = faults_of(chain(limits.NODES.most - 3))
    assert str(fault) == "nodes: the limit on nodes in a blueprint is 2,000; this is 2,001"


def test_a_sub_graph_computes_what_it_does_alone():
    strategy = read(holder(cross()))
    assert exposures(strategy) == exposures(read(cross()))
    assert strategy.space.find("outer.part.fast.length").name == "outer.part.fast"
    assert read(encode(strategy.blueprint)).content_id == strategy.content_id


def test_a_sub_graphs_parameters_follow_outer_ones_within_both_ranges():
    document = holder(edited(cross(), {"parameters/0/max": 3}), params={"fast": "n", "slow": 5})
    strategy = read(document | {"parameters": [{"name": "n", "kind": "int", "default": 1}]})
    assert exposures(strategy, n=3) == pytest.approx(np.array(gap(3, 5, 5)) / 4)
    assert strategy.space.find("n").max == 3


def with_inputs():
    edits = {"inputs": ["price"], "wires/fast.x": "inputs.price", "wires/slow.x": "inputs.price"}
    return edited(cross(), edits | {"outputs": {"gap": "sub", "quick": "fast"}})


def test_a_sub_graph_may_have_inputs_and_several_outputs():
    wires = {"part.price": "bars.close", "end.signal": "part.gap"}
    strategy = read(holder(with_inputs()) | {"wires": wires})
    assert exposures(strategy) == pytest.approx(np.clip(gap(2, 4, 4), -1, 1))


def test_sub_graphs_feed_one_another_in_any_order():
    for first, second in ("ab", "ba"):
        nodes = {name: {"graph": with_inputs()} for name in "ab"} | {"end": {"type": "Exposure"}}
        wires = {f"{first}.price": "bars.close", f"{second}.price": f"{first}.quick"}
        document = holder(None) | {"nodes": nodes, "wires": wires | {"end.signal": f"{second}.gap"}}
        assert read(document).blueprint.wires[f"{second}.slow.x"] == f"{first}.fast.out"


@pytest.mark.parametrize(
    ("wires", "params", "prose"),
    [
        (
            {"end.signal": "part.gap"},
            {},
            "wires.part.price: this port of the sub-graph is not wired",
        ),
        ({"part.price": 1, "end.signal": "part"}, {}, "(accepted: part.gap, part.quick)"),
        ({"part.price": "part.gap", "end.signal": "part.gap"}, {}, "form a cycle"),
        ({"part.price": 1, "end.signal": "part.gap"}, {"fst": 1}, "did you mean 'fast'?"),
        ({"part.price": 1, "end.signal": "part.gap"}, {"fast": 0}, "nodes.part.params.fast: "),
    ],
)
def test_faults_at_a_sub_graph(wires, params, prose):
    (fault,) = faults_of(holder(with_inputs(), params=params) | {"wires": wires})
    assert prose in str(fault)


def test_a_sub_graph_by_name_keeps_its_own_zone():
    document = holder("trend_filter") | {"zone": "Asia/Tokyo"}
    assert [feed.zone for feed in read(document).blueprint.feeds.values()] == ["UTC"]


def test_nesting_is_limited():
    document = msgspec.to_builtins(read(cross()).blueprint)
    for _ in range(limits.NESTING.most):
        document = holder(document)
    assert exposures(read(document)) == exposures(read(cross()))
    assert [fault.code for fault in faults_of(holder(document))] == ["limit"]


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


WORDS = ["", ".", "fast", "part", "part.gap", "part.fast", "inputs.price", "bars", "Sub", "a.b.c"]
JUNK = st.sampled_from([*WORDS, None, 0, -1.5, 1e300, True, [], {}, ["price"], {"type": "Sma"}])


@given(st.lists(st.tuples(st.integers(0), JUNK, st.booleans()), min_size=20, max_size=20))
def test_a_mutated_blueprint_is_a_strategy_or_a_refusal(mutations):
    for at, (index, junk, rename) in enumerate(mutations):
        if at % 2 == 0:
            wires = {"part.price": "bars.close", "end.signal": "part.gap"}
            nested = holder(with_inputs(), params={"slow": 5}) | {"wires": wires}
            document = nested if at % 4 else cross()
        paths = list(places(document))
        *parents, last = paths[index % len(paths)]
        place = document
        for key in parents:
            place = place[key]
        if rename and isinstance(junk, str) and isinstance(last, str):
            place[junk] = place.pop(last)
        else:
            place[last] = json.loads(json.dumps(junk))
        try:
            strategy = read_strategy(document, vocabulary())
        except Refusal as refused:
            assert refused.faults and "UNSET" not in str(refused)
        else:
            assert read(encode(strategy.blueprint)).content_id == strategy.content_id


def test_a_flood_of_faults_is_cut_short():
    faults = faults_of(edited(chain(300), {f"wires/n{at}.x": "nowhere" for at in range(300)}))
    assert len(faults) == FAULTS.most + 1 and "more faults follow" in str(faults[-1])


@pytest.mark.parametrize(
    ("limit", "section", "of_size"),
    [
        (limits.WIRES, "wires", lambda size: {f"sub.x{at}": 1 for at in range(size)}),
        (limits.PARAMETERS, "parameters", lambda size: cross()["parameters"][:1] * size),
        (limits.FEEDS, "feeds", lambda size: {f"feed{at}": {} for at in range(size)}),
        (limits.NAME_LENGTH, "nodes", lambda size: {"n" * size: {"type": "Sub"}}),
    ],
)
def test_one_past_a_limit_is_refused_at_once(limit, section, of_size):
    (fault,) = faults_of(cross(**{section: of_size(limit.most + 1)}))
    assert fault.code == "limit" and limit.what in fault.problem
