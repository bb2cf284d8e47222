from math import inf, nan

import pytest

from aura.engine.evaluate import evaluate
from aura.engine.expression import Source, Stream
from aura.faults import Refusal
from aura.nodes.api import Buffer, History, Length, Maybe, State, composite, derive, node

A, B = Source("a", "x"), Source("b", "x")
a, b = Stream(A), Stream(B)
TWO_CLOCKS = {A: ([1, 3, 4], [1.0, 2.0, 3.0]), B: ([2, 3, 5], [10.0, 20.0, 30.0])}


@pytest.fixture(params=[{}, {"compiled": True}, {"lanes": True}], ids=["plain", "scalar", "lanes"])
def yields(request):
    def call(streams, sources):
        results = evaluate(streams, sources, **request.param)
        return [dict(zip(t.tolist(), v.tolist(), strict=True)) for t, v in results]

    return call


def add(left: float, right: float) -> float:
    return left + right


@node(state={"total": 0.0})
def running(s: State, x: float) -> float:
    s.total += x
    return s.total


@node(lookback="ago", outputs=("then", "beyond", "ahead"))
def peek(x: History, *, ago: Length = 1) -> tuple[float, float, float]:
    return x[ago], x[ago + 1], x[-1]


def test_firing_policies(yields):
    policies = [node(fires=fires)(add)(a, b) for fires in ("any", "all", ("left",))]
    assert yields([*policies, running(b), running(policies[1])], TWO_CLOCKS) == [
        {2: 11, 3: 22, 4: 23, 5: 33},
        {3: 22},
        {3: 22, 4: 23},
        {2: 10, 3: 30, 5: 60},
        {3: 22},
    ]


def test_an_optional_port_does_not_hold_a_node_up(yields):
    @node(fires=("x",))
    def or_else(x: float, other: Maybe) -> float:
        return other if other == other else -x

    assert yields([or_else(a, b)], TWO_CLOCKS) == [{1: -1, 3: 20, 4: 20}]


def test_what_is_not_finite_is_nothing_and_leaves_state_alone(yields):
    @node
    def odd(x: float) -> float | None:
        return None if x == 2 else x * 1e308

    sources = {A: (range(6), [1, nan, 2, inf, 3, 0])}
    assert yields([running(a), odd(a)], sources) == [{0: 1, 2: 3, 4: 6, 5: 6}, {0: 1e308, 5: 0}]


def test_no_index_reaches_the_future_or_past_the_lookback(yields):
    assert yields(list(peek(a, 2)), {A: (range(4), [5, 6, 7, 8])}) == [{2: 5, 3: 6}, {}, {}]


def test_a_buffer_ignores_what_falls_outside_it(yields):
    @node(state={"seen": Buffer(2)})
    def count_of(s: State, x: float) -> float:
        s.seen[int(x)] += 1
        return s.seen[int(x)]

    sources = {A: (range(6), [0, 1, 2, -1, 10**9, 1])}
    assert yields([count_of(a)], sources) == [{0: 1, 1: 1, 5: 2}]


def test_a_composite_derives_parameters(yields):
    @composite
    def twice_back(x: Stream, *, ago: Length = 1) -> Stream:
        return peek(x, derive(lambda n: 2 * n, ago)).then

    assert yields([twice_back(a, 1)], {A: (range(4), [5, 6, 7, 8])}) == [{2: 5, 3: 6}]


def test_wiring_faults_name_the_node_the_port_and_the_kinds():
    with pytest.raises(Refusal, match=r"Running\.x: Running expects a number here, and got a flag"):
        running(a > 1)
    with pytest.raises(Refusal) as refused:
        running(y=a)
    assert [f.code for f in refused.value.faults] == ["unknown_parameter", "unwired_port"]


def test_a_stream_is_no_bool():
    for mistake in (lambda: bool(a > b), lambda: a == b, lambda: 0 < a < 1):
        with pytest.raises(Refusal, match="Use "):
            mistake()


def test_times_must_rise():
    with pytest.raises(Refusal, match="must rise"):
        evaluate([running(a)], {A: ([2, 2], [1, 1])})
