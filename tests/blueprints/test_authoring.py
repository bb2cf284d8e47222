from typing import Annotated

import pytest

from aura.blueprints.authoring import Outputs, named, strategy
from aura.blueprints.feeds import bars, feed
from aura.canonical import encode
from aura.faults import Refusal
from aura.nodes.api import Range, derive
from aura.nodes.arithmetic import lin_comb, select
from aura.nodes.averages import sma
from aura.nodes.broker import exposure
from aura.nodes.momentum import macd
from aura.nodes.strategies import sma_cross, trend_filter
from tests.blueprints.samples import cross, read


def test_python_yields_the_same_blueprint_as_json():
    @strategy(name="cross")
    def written(fast=2, slow=4):
        return exposure(sma(bars.close, fast) - sma(bars.close, slow), 4)

    assert written.blueprint == read(cross()).blueprint
    assert written.content_id == read(cross()).content_id


def test_everything_survives_the_trip_through_json():
    @strategy(zone="Europe/Berlin", stop_atr=2, allow_short=False)
    def rich(n: Annotated[int, Range(max=50), "Bars."] = 5, level=0, atr_length=7):
        """Doc."""
        hourly = feed(bar="1h", instrument="US500", zone="Europe/Berlin").close
        gap = lin_comb(bars.close, sma(hourly, n), bars.open, w=(1, -1, level))
        both = named("both", lin_comb(gap, sma(bars.close, atr_length)))
        return Outputs(exposure(select(both > level, 1, -1)), stop=2.5, taps={"gap": gap})

    assert read(encode(rich.blueprint)).content_id == rich.content_id
    n, level = rich.space.find("n"), rich.space.find("level")
    assert (n.kind, n.min, n.max, n.description) == ("int", 1, 50, "Bars.")
    assert (level.kind, len(level.paths)) == ("float", 2)
    assert rich.space.defaults()["stop_atr"] == 2 and rich.space.defaults()["atr_length"] == 7
    assert rich.blueprint.description == "Doc." and list(rich.taps) == ["gap"]
    assert "both" in rich.blueprint.nodes and rich.stop is not None
    assert encode(rich.blueprint.feeds) == b'{"us500_1h":{"instrument":"US500","bar":"1h"}}'


def test_a_repeated_expression_is_one_node():
    @strategy
    def twice(n=3):
        return exposure(sma(bars.close, n) * sma(bars.close, n))

    assert sorted(twice.blueprint.nodes) == ["exposure", "multiply", "n"]


def test_naming_a_stream_names_its_node_wherever_it_is_read():
    @strategy
    def lines():
        both = macd(bars.close, 3, 5, 2)
        return exposure(both[1] - named("osc", both[0]))

    assert sorted(lines.blueprint.nodes) == ["exposure", "osc", "sub"]


def test_a_long_chain_needs_no_recursion():
    @strategy
    def long():
        signal = bars.close
        for _ in range(1_500):
            signal = -signal
        return exposure(signal)

    assert len(long.blueprint.nodes) == 1_501


def test_a_strategy_can_be_part_of_another():
    @strategy(zone="Asia/Tokyo")
    def blend(quick=5):
        return exposure(sma_cross(fast=quick) + sma_cross(slow=99) + trend_filter(), 3)

    assert blend.space.find("quick").paths == ("blend.sma_cross.fast.length",)
    assert [feed.zone for feed in blend.blueprint.feeds.values()] == ["UTC"]
    assert read(encode(blend.blueprint)).content_id == blend.content_id


@pytest.mark.parametrize(
    ("function", "prose"),
    [
        (lambda: exposure(1 if bars.close > 0 else 0), "cannot be used in if, and, or, not"),
        (lambda n=1: exposure(bars.close if n > 1 else bars.open), "cannot be used in if"),
        (lambda close: exposure(close), "read them as bars.close"),
        (lambda: bars.close - bars.open, "a strategy ends in an Exposure node"),
        (lambda: None, "a strategy returns exposure(...)"),
        (lambda idle=1: exposure(bars.close), "idle sets nothing"),
        (lambda n=0: exposure(sma(bars.close, n)), "n takes a whole number (at least 1"),
        (lambda n=2: exposure(sma(bars.close, n * 2)), "a fixed value, not a stream"),
        (lambda n=2: exposure(sma(bars.close, derive(abs, n))), "use it in a @composite"),
        (lambda: exposure(bars.close > 1), "expects a number here, and got a flag"),
        (lambda: exposure(sma_cross(fst=1)), "did you mean 'fast'?"),
    ],
)
def test_mistakes_explain_themselves(function, prose):
    with pytest.raises(Refusal) as refused:
        strategy(function)
    assert prose in str(refused.value)


def test_a_misspelt_trade_rule_is_refused():
    with pytest.raises(Refusal, match="did you mean 'stop_atr'"):
        strategy(stop_art=2)(lambda: exposure(bars.close))
