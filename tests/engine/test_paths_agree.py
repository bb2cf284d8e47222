"""Plain Python, the scalar kernel and the vector kernels give the same bits."""

import itertools
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aura.engine.evaluate import evaluate, execute
from aura.engine.expression import Knob, Source, Stream
from aura.engine.graph import Graph
from aura.engine.layout import Layout
from aura.engine.packing import packing_for
from aura.engine.timeline import Timeline
from aura.nodes.api import State, node
from aura.nodes.arithmetic import select
from aura.nodes.averages import ema, sma
from aura.nodes.broker import exposure, sim_broker
from aura.nodes.events import delay, latch
from aura.nodes.rolling import rolling_max
from aura.nodes.volatility import donchian

FAST, SLOW = Source("fast", "x"), Source("slow", "x")
AXES = ("p", "q", "r")


@node(fires="all", state={"last": 0.0})
def together(s: State, x: float, y: float) -> float | None:
    before, s.last = s.last, x - y
    return None if before < -3 else before


def random_graph(seed):
    choose = random.Random(seed)
    streams = [Stream(FAST), Stream(SLOW)][: 1 + seed % 2]

    def x():
        return choose.choice(streams[-3:] + streams[:2])

    def n():
        return choose.choice([*map(Knob, AXES), 3])

    makers = [
        lambda: sma(x(), n()),
        lambda: ema(x(), n()),
        lambda: delay(x(), n()),
        lambda: rolling_max(x(), n()),
        lambda: x() - x() * n(),
        lambda: x() / x(),
        lambda: together(x(), x()),
        lambda: select(latch(x() > x(), x() < n()), x(), 1),
        lambda: sim_broker(exposure(x(), n()), x()),
    ]
    for maker in choose.sample(makers, 5):
        streams.append(maker())
    return streams[-5:]


def random_sources(seed, rows=300):
    generator = np.random.default_rng(seed)
    sources = {}
    for source, share in ((FAST, 0.9), (SLOW, 0.4)):
        times = np.flatnonzero(generator.random(rows) < share)
        values = np.round(np.cumsum(generator.normal(size=len(times))), 1)
        odd = generator.random(len(times)) < generator.choice([0, 0.005, 0.1])
        values[odd] = generator.choice([np.nan, np.inf, 0, 1e300], odd.sum())
        sources[source] = times, values
    return sources


def bits(values):
    return np.where(np.isnan(values), np.nan, values).tobytes()


@pytest.mark.parametrize("shape", range(4))
@given(
    seed=st.integers(0, 10**6),
    sizes=st.tuples(*[st.integers(1, 5)] * 3),
    tile_rows=st.sampled_from([None, 1, 7, 100]),
)
@settings(max_examples=10)
def test_random_graphs_on_random_data(shape, seed, sizes, tile_rows):
    streams, sources = random_graph(shape), random_sources(seed)
    axes = {
        a: random.Random(seed + n).sample(range(1, 40), n) for a, n in zip(AXES, sizes, strict=True)
    }
    graph = Graph(streams, swept=AXES)
    times = {source.clock: pair[0] for source, pair in sources.items()}
    timeline = Timeline(graph, times.get, lambda source: sources[source][1])
    plain = execute(graph, timeline, axes, compiled=False).series
    lanes = execute(graph, timeline, axes, compiled=True, tile_rows=tile_rows).series
    assert list(map(bits, lanes)) == list(map(bits, plain))


@pytest.mark.parametrize("shape", range(2))
@given(seed=st.integers(0, 10**6), cut=st.integers(1, 299))
@settings(max_examples=10)
def test_later_values_change_no_earlier_output(shape, seed, cut):
    streams, sources, point = random_graph(shape), random_sources(seed), {"p": 2, "q": 5, "r": 9}
    earlier = {s: (t[t < cut], v[t < cut]) for s, (t, v) in sources.items()}
    whole = evaluate(streams, sources, point, compiled=True)
    for (times, values), part in zip(whole, evaluate(streams, earlier, point), strict=True):
        assert (bits(times[times < cut]), bits(values[times < cut])) == tuple(map(bits, part))


def test_a_sub_graph_runs_once_for_each_value_that_it_depends_on():
    x = Stream(FAST)
    graph = Graph([sma(x, Knob("p")) - sma(x, Knob("q")) + sma(x, Knob("p"))], swept=["p", "q"])
    assert sorted(tuple(s.axes) for s in graph.steps if s.node is sma) == [("p",), ("q",)]


def test_an_output_that_nothing_reads_is_not_computed():
    channel = donchian(Stream(FAST), Stream(SLOW))
    assert [step.node for step in Graph([channel.upper]).steps] == [rolling_max]


@node(
    state={"floor": np.inf, "roof": np.nan, "wakes": 0.0},
    wake=(("x", "<=", "floor"), ("y", ">=", "roof")),
)
def sleeper(s: State, x: float, y: float, *, room: float, roofed: bool) -> None:
    s.wakes += 1.0
    s.floor = x - room
    s.roof = y + room if roofed else np.nan


@given(seed=st.integers(0, 10**6), tile_rows=st.sampled_from([None, 1, 6]))
@settings(max_examples=10)
def test_a_sleeping_node_wakes_in_each_lane_as_it_would_alone(seed, tile_rows):
    sources = random_sources(seed)
    call = sleeper(ema(Stream(FAST), Knob("p")), Stream(SLOW), Knob("q"), Knob("r"))
    graph = Graph(keep=[call], swept=AXES)
    times = {source.clock: pair[0] for source, pair in sources.items()}
    timeline = Timeline(graph, times.get, lambda source: sources[source][1])
    axes = {"p": [1, 2, 9], "q": [0.5, 1, 2, 3, 5], "r": [True, False]}
    [plain] = execute(graph, timeline, axes, compiled=False).states
    [lanes] = execute(graph, timeline, axes, compiled=True, tile_rows=tile_rows).states
    assert plain["wakes"].max() > 2
    assert lanes["wakes"].tolist() == plain["wakes"].tolist()


@given(st.lists(st.integers(1, 11), min_size=2, max_size=4), st.data())
def test_each_lane_reads_its_own_point_of_a_packed_value(shape, data):
    sizes = dict(zip("abcd", shape, strict=False))
    axes = data.draw(st.sets(st.sampled_from(sorted(sizes)), min_size=1, max_size=len(sizes) - 1))
    maker = Layout({axis: size for axis, size in sizes.items() if axis in axes}, [])
    reader = Layout(sizes, [frozenset(axes)])
    made = maker.index_in(maker.sizes).ravel()
    wanted = reader.index_in(maker.sizes).reshape(-1, 4, 4)
    lanes, buffer, due = packing_for(reader, maker, 32 * np.arange(len(made) // 4))
    buffers = {}
    for block, live in enumerate(reader.live.reshape(-1, 4, 4)):
        buffers |= {
            buffer[block, g]: made[lanes[block, g] // 8] for g in np.flatnonzero(due[block])
        }
        for g in np.flatnonzero(live.any(axis=1)):
            read = buffers.get(buffer[block, g], made[lanes[block, g, 0] // 8 :][:4])
            assert read[live[g]].tolist() == wanted[block, g][live[g]].tolist()


@given(st.lists(st.integers(1, 23), min_size=1, max_size=4))
def test_a_layout_gives_each_point_one_lane(shape):
    sizes = dict(zip("abcd", shape, strict=False))
    layout = Layout(sizes, [frozenset(axis) for axis in sizes])
    slots = layout.slots_over(sizes)
    assert sorted(slots) == np.flatnonzero(layout.live).tolist()
    found = zip(*(layout.coordinates[axis].ravel()[slots].tolist() for axis in sizes), strict=True)
    assert list(found) == list(itertools.product(*map(range, shape)))
