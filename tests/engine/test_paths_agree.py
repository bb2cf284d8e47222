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
from aura.engine.timeline import Timeline
from aura.nodes.api import State, node
from aura.nodes.arithmetic import select
from aura.nodes.averages import ema, sma
from aura.nodes.broker import exposure, sim_broker
from aura.nodes.events import delay, latch
from aura.nodes.rolling import rolling_max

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


@given(st.lists(st.integers(1, 23), min_size=1, max_size=4))
def test_a_layout_gives_each_point_one_lane(shape):
    sizes = dict(zip("abcd", shape, strict=False))
    layout = Layout(sizes, [frozenset(axis) for axis in sizes])
    slots = layout.slots_over(sizes)
    assert sorted(slots) == np.flatnonzero(layout.live).tolist()
    found = zip(*(layout.coordinates[axis].ravel()[slots].tolist() for axis in sizes), strict=True)
    assert list(found) == list(itertools.product(*map(range, shape)))
