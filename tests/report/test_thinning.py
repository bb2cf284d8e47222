"""However little room there is, the extremes stay."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aura.backtest.single import TRADE_DTYPE
from aura.canonical import encode
from aura.market.synthetic import synthetic_bars
from aura.report.candles import trade_inspector
from aura.report.curves import equity_curve, histogram, holding_curve
from aura.report.grids import Family, family_table, parameter_map
from aura.report.packing import packed_steps
from aura.stats.curves import max_drawdown
from tests.report.gallery import unpacked

SEEDS = st.integers(0, 1000)


def trades_of(results, times=None):
    trades = np.zeros(len(results), TRADE_DTYPE)
    times = np.arange(2 * len(results)) if times is None else times
    trades["entry_ms"], trades["exit_ms"] = times[::2], times[1::2]
    trades["r"] = trades["net_r"] = results
    return trades


def family_of(shape, seed):
    random = np.random.default_rng(seed)
    axes = {f"p{at}": random.permutation(length).tolist() for at, length in enumerate(shape)}
    values = random.standard_normal(math.prod(shape)).astype(np.float32).astype(float)
    values[1::7] = np.nan
    figures = {"sqn": values, "n_trades": random.integers(30, 10**6, len(values)).astype(float)}
    rank, peak = (-values).argsort().argsort() + 1, int(np.nanargmax(values))
    return Family(axes, figures, rank, "sqn", "argmax", peak, "Best", peak, rank == 1)


def test_one_dip_in_a_million_values_is_shown():
    closes = np.full(1_000_000, 100.0)
    closes[654_321] = 60
    curve = unpacked(holding_curve(np.arange(len(closes)), closes, 1.0, 600))
    assert len(curve["change"]) < 1300
    assert (curve["time"][curve["change"].argmin()], curve["change"].min()) == (654_321, -40)


@given(SEEDS, st.integers(0, 20_000), st.integers(1, 50))
def test_equity_keeps_its_ends_its_extremes_and_its_deepest_drawdown(seed, count, buckets):
    results = np.random.default_rng(seed).standard_normal(count)
    equity = np.append(0, results.cumsum())
    curve = unpacked(equity_curve(trades_of(results), (0, 2 * count), buckets))
    assert len(curve["equity"]) <= 4 * buckets + 2
    kept = [curve["equity"][0], curve["equity"][-1], curve["equity"].min(), curve["equity"].max()]
    assert kept == pytest.approx([0, equity[-1], equity.min(), equity.max()])
    assert -curve["drawdown"].min() == pytest.approx(max_drawdown(equity))


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=30))
def test_a_histogram_counts_every_result_and_never_mixes_gains_with_losses(results):
    bins = histogram([np.array(results)])
    [counts] = bins["counts"]
    below_zero = max(0, round(-bins["start"] / bins["width"]))
    assert sum(counts) == len(results) and len(counts) <= 50
    assert sum(counts[:below_zero]) == sum(result / bins["width"] < 0 for result in results)


@given(st.lists(st.integers(2, 12), min_size=1, max_size=5), SEEDS, st.integers(200, 50_000))
def test_a_map_keeps_the_best_and_the_worst_point_and_marks_the_right_tile(shape, seed, room):
    family = family_of(shape, seed)
    drawn = unpacked(parameter_map(family, room))
    layers = [layer["values"] for layer in drawn["layers"] if layer["name"] == "sqn"]
    tiles = [len(axis["labels"]) for axis in drawn["axes"]]
    values = family.figures["sqn"]
    assert sum(layer["values"].nbytes for layer in drawn["layers"]) <= room
    assert layers[0].reshape(tiles)[tuple(drawn["peak"])] == np.nanmax(values)
    assert np.nanmin(layers[-1]) == np.nanmin(values)
    survivors = np.flatnonzero(np.unpackbits(drawn["survived"]))
    assert survivors.tolist() == [np.ravel_multi_index(drawn["chosen"], tiles)]
    indices = np.unravel_index(family.chosen, shape)
    for axis, tile, values, at in zip(
        drawn["axes"], drawn["chosen"], family.axes.values(), indices, strict=True
    ):
        ends = axis["labels"][tile].split(" to ")
        assert int(ends[0]) <= values[at] <= int(ends[-1])


def test_a_table_of_many_points_keeps_the_leaders_and_each_columns_extremes():
    family = family_of([250, 400], 1)
    table = unpacked(family_table(family, 250_000))
    columns = {column["name"]: column["values"] for column in table["columns"]}
    assert columns["rank"][:1000].tolist() == list(range(1, 1001)) and len(columns["rank"]) < 1010
    for name, values in family.figures.items():
        assert (np.nanmin(columns[name]), np.nanmax(columns[name])) == (
            np.nanmin(values),
            np.nanmax(values),
        )


@pytest.mark.parametrize("room", [20_000, 300_000, 3_000_000])
def test_candles_keep_every_high_and_low_and_the_extreme_trades_keep_their_bars(room):
    bars, random = synthetic_bars(60_000, seed=3), np.random.default_rng(0)
    window = int(bars.time_ms[1000]), int(bars.time_ms[-1000])
    rows = np.sort(random.choice(np.arange(1000, 59_000), 4000, replace=False))
    trades = trades_of(random.standard_normal(2000), bars.time_ms[rows])
    data = trade_inspector(bars, window, {"All": trades}, room)
    assert len(encode(data)) < room * 1.1
    shown = unpacked(data)
    [listed], edges = shown["lists"], 1000 + np.append(shown["row"], shown["bars"])
    assert shown["time"].tolist() == bars.time_ms[edges[:-1]].tolist()
    for at in range(0, len(edges) - 1, 17):
        inside = slice(edges[at], edges[at + 1])
        candle = [shown["base"] + shown[part][at] for part in ("open", "high", "low", "close")]
        opens, closes = bars.open[inside], bars.close[inside]
        true = [opens[0], bars.high[inside].max(), bars.low[inside].min(), closes[-1]]
        assert candle == pytest.approx(true)
    assert {trades["r"].min(), trades["r"].max()} <= set(listed["result"])
    assert (
        bars.time_ms[1000 + listed["entryRow"]] == trades["entry_ms"][listed["number"] - 1]
    ).all()
    for first, stop in zip(listed["firstRow"], listed["stopRow"], strict=True):
        assert stop - first > 200 or np.isin(np.arange(first, stop), shown["row"]).all()
    assert (len(listed["number"]) == len(trades)) == (room == 3_000_000)


@given(st.lists(st.integers(-(2**45), 2**45), min_size=1))
def test_steps_unpack_to_what_was_packed(values):
    assert unpacked(packed_steps(np.array(values))).tolist() == values
