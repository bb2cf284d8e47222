"""The standard strategies: what each means, and that each runs on real bars."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import talib

from aura.backtest.single import run
from aura.backtest.study import Study
from aura.documents.costs import Costs
from aura.market.bars import Bars, Instrument
from aura.market.synthetic import synthetic_bars
from aura.nodes.strategies import STANDARD
from aura.registry.blueprints import BLUEPRINTS

DAY_MS = 86_400_000
BARS = synthetic_bars(2000, seed=3, bar_ms=1_800_000)
MARKET = Instrument("X", BARS, 0.01, Costs(spread=0.0), synthetic=True)


def held(enter, leave):
    return pd.Series(np.select([leave, enter], [0, 1], np.nan)).ffill().fillna(0).to_numpy()


def crossing(b):
    return np.sign(talib.SMA(b.close, 10) - talib.SMA(b.close, 30))


def breakout(b):
    def beyond(length):
        above = b.close > pd.Series(b.high).rolling(length).max().shift()
        return above, b.close < pd.Series(b.low).rolling(length).min().shift()

    (up, down), (leave_short, leave_long) = beyond(20), beyond(10)
    return held(up, leave_long) - held(down, leave_short)


def rsi_reversion(b):
    rsi = talib.RSI(b.close, 14)
    return held(rsi < 30, rsi >= 50) - held(rsi > 70, rsi <= 50)


def opening_range(b):
    sides = []
    for day in pd.Series(b.time_ms).groupby(b.time_ms // DAY_MS).indices.values():
        above, below = b.close[day] > b.high[day[:2]].max(), b.close[day] < b.low[day[:2]].min()
        early = np.arange(1, len(day) + 1) < 40  # the bars that close before 20:00
        sides.append(early * (held(above, below) - held(below, above)))
    return np.concatenate(sides)


def trend_filter(b):
    daily = b.close[b.close_ms % DAY_MS == 0]
    trend = np.full(len(b), np.nan)
    trend[b.close_ms % DAY_MS == 0] = np.sign(daily - talib.EMA(daily, 20))
    return np.where(crossing(b) == pd.Series(trend).ffill(), crossing(b), 0)


MEANINGS = {
    "sma_cross": crossing,
    "macd": lambda b: np.sign(talib.MACD(b.close)[2]),
    "buy_and_hold": lambda b: np.ones(len(b)),
    "breakout": breakout,
    "rsi_reversion": rsi_reversion,
    "opening_range": opening_range,
    "trend_filter": trend_filter,
}


def exposure_of(result):
    times, values = result.curves["exposure"]
    return pd.Series(values, times).reindex(BARS.close_ms).fillna(0).to_numpy()


@pytest.mark.parametrize("name", STANDARD)
def test_the_exposure_is_what_the_description_says(name):
    result = run(Study(STANDARD[name], MARKET), taps=["exposure"], compiled=False)
    np.testing.assert_array_equal(exposure_of(result)[200:], MEANINGS[name](BARS)[200:])
    assert len(result.trades) >= (1 if name == "buy_and_hold" else 10)


@pytest.mark.parametrize("name", STANDARD)
@pytest.mark.parametrize("factor", [2.0**-10, 2.0**10])
def test_the_defaults_suit_any_scale_of_prices(name, factor):
    prices = (factor * column for column in (BARS.open, BARS.high, BARS.low, BARS.close))
    scaled = replace(MARKET, bars=Bars.from_arrays(BARS.time_ms, *prices), pip_size=0.01 * factor)
    usual, other = (run(Study(STANDARD[name], m), compiled=False) for m in (MARKET, scaled))
    assert other.report.metrics == usual.report.metrics


def test_the_opening_range_risks_its_width_and_is_flat_overnight():
    trades = run(Study(STANDARD["opening_range"], MARKET), compiled=False).trades
    assert (trades["entry_ms"] // DAY_MS == trades["exit_ms"] // DAY_MS).all()
    assert (trades["exit_ms"] % DAY_MS <= 20 * 3_600_000).all()
    first = np.searchsorted(BARS.time_ms, trades["entry_ms"] // DAY_MS * DAY_MS)
    widths = BARS.high[[first, first + 1]].max(axis=0) - BARS.low[[first, first + 1]].min(axis=0)
    np.testing.assert_allclose(abs(trades["entry"] - trades["stop"]), widths)


PROCESS = {
    "format_version": 1,
    "kind": "process",
    "name": "screen",
    "pipeline": [
        {"block": "std::sweep", "metric": "net_expectancy_r", "select": "argmax", "deflate": True},
        {"block": "std::gate", "all": [{"metric": "n_trades", "cmp": "ge", "value": 1}]},
    ],
}
AXES = {
    "sma_cross": "fast=8,12",
    "macd": "signal=5,9",
    "buy_and_hold": "stop_atr=3,30",
    "breakout": "entry=20,55",
    "rsi_reversion": "oversold=20,30",
    "opening_range": "start=-1,480",
    "trend_filter": "days=5,20",
}


@pytest.mark.parametrize("name", STANDARD)
def test_a_campaign_on_real_bars(name, aura, project, shared):
    file = shared / "market/history/GER40_M15_mt5py.csv.gz"
    BLUEPRINTS.put(project, STANDARD[name].blueprint)
    (project.root / "p.json").write_text(json.dumps(PROCESS))
    for line in (
        ["data", "import", file, "--instrument=GER40", "--tz=America/New_York+7", "--spread=1"],
        f"campaign new --strategy {name} --process p.json --instrument GER40 --from 2023-10-01 "
        f"--to 2023-12-01 --axis {AXES[name]} --out c.json".split(),
        ["campaign", "run", "c.json", "--json"],
    ):
        outcome = aura(*line)
        assert outcome.code == 0, outcome.err
    [cell] = json.loads(outcome.out)["cells"]
    trades = cell["featured"]["report"]["metrics"]["n_trades"]
    if name == "buy_and_hold":
        assert (cell["verdict"], trades) == ("inconclusive", 1)
    else:
        assert cell["verdict"] == "passed"
        assert trades >= 15
