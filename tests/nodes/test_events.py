import pytest

from aura.engine.evaluate import evaluate
from aura.engine.expression import Source, Stream
from aura.nodes import events
from aura.nodes.averages import sma
from aura.nodes.rolling import correlation
from tests.nodes.support import listed


@pytest.mark.parametrize(
    ("differences", "crosses"),
    [
        ([-3, 0, 5], [0, 0, 1]),
        ([-3, 0, -3], [0, 0, 0]),
        ([3, 0, 5], [0, 0, 0]),
        ([0, 0, 5], [0, 0, 0]),
        ([-1, 1, 2, -1, 0, 0, 1], [0, 1, 0, 0, 0, 0, 1]),
    ],
)
def test_a_cross_through_equality(differences, crosses):
    assert listed(lambda x: events.cross_above(x, 0), differences) == crosses
    assert listed(lambda x: events.cross_below(-x, 0), differences) == crosses


def test_the_end_of_a_warm_up_is_no_cross():
    assert listed(lambda x: events.cross_above(x, sma(x, 2)), [1, 2, 3]) == [None, 0, 0]


def test_delay_and_change():
    assert listed(lambda x: events.delay(x, 2), [1, 4, 9, 16]) == [None, None, 1, 4]
    assert listed(events.change, [1, 4, 9, 16]) == [None, 3, 5, 7]


def test_a_latch_holds_until_it_is_left():
    enter, leave = [0, 1, 0, 0, 0, 1, 1], [0, 0, 0, 1, 0, 1, 0]
    assert listed(lambda a, b: events.latch(a > 0, b > 0), enter, leave) == [0, 1, 1, 0, 0, 0, 1]


def test_side():
    sides = listed(lambda a, b: events.side(a > 0, b > 0), [0, 1, 0, 1], [0, 0, 1, 1])
    assert sides == [0, 1, -1, 0]


def test_since_a_condition_held():
    count, value = listed(
        lambda x: (events.bars_since(x > 4), events.value_when(x > 4, x)), [1, 5, 2, 3, 7, 0]
    )
    assert count == [None, 0, 1, 2, 0, 1]
    assert value == [None, 5, 5, 5, 7, 7]


def test_sample_takes_the_timing_of_its_clock():
    slow, quick = Source("slow", "x"), Source("quick", "x")
    sources = {slow: ([2, 5], [10.0, 20.0]), quick: ([1, 2, 3, 6], [0.0] * 4)}
    [(times, values)] = evaluate([events.sample(Stream(slow), Stream(quick))], sources)
    assert (times.tolist(), values.tolist()) == ([2, 3, 6], [10, 10, 20])


def test_correlation_pairs_only_bars_that_both_instruments_have():
    one, other = Source("one", "x"), Source("other", "x")
    sources = {one: ([1, 2, 3, 5], [1.0, 99.0, 2.0, 3.0]), other: ([1, 3, 4, 5], [6.0, 4, 77, 2])}
    [(times, values)] = evaluate([correlation(Stream(one), Stream(other), 3)], sources)
    assert (times.tolist(), values.tolist()) == ([5], [-1])
