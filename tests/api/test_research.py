import json
import subprocess
import sys
from datetime import UTC, date, datetime
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import polars as pl
import pytest

import aura
from aura.market.synthetic import synthetic_bars
from aura.nodes.averages import sma
from aura.nodes.broker import exposure
from tests.blueprints.samples import cross

BARS = synthetic_bars(1500, 3, edge=0.1)
FIELDS = ("open", "high", "low", "close")
POLARS = pl.DataFrame(
    {"time": BARS.time_ms.astype("datetime64[ms]")} | {f: getattr(BARS, f) for f in FIELDS}
).with_columns(pl.col("time").dt.replace_time_zone("UTC"))
PANDAS = POLARS.to_pandas().set_index("time").rename(columns=str.title)
AXES = {"fast": [3, 5], "slow": [10, 20, 200]}


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    assert list(tmp_path.iterdir()) == []


@pytest.fixture(scope="module")
def data():
    return aura.instrument(POLARS, spread=0.01)


@pytest.fixture(scope="module")
def points(data):
    return aura.sweep("sma_cross", data, AXES)


def test_importing_aura_loads_nothing_heavy():
    code = (
        "import aura, sys; print(*[m for m in sys.modules if m.startswith(('aura', 'num', 'msg'))])"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert sorted(loaded.split()) == ["aura", "aura.version"]


def test_every_public_name_loads():
    assert all(getattr(aura, name) is not None for name in aura.__all__)
    assert {name for names in aura._HOMES.values() for name in names} | {"__version__"} == set(
        dir(aura)
    )
    assert not hasattr(aura, "nothing")


def test_pandas_and_polars_give_the_same_sweep(points):
    other = aura.sweep("sma_cross", aura.instrument(PANDAS, spread=0.01), AXES)
    assert other.to_polars().equals(points.to_polars())


def test_each_row_is_the_run_of_its_point(data, points):
    assert [(row["fast"], row["slow"]) for row in points][:4] == [
        (3, 10),
        (3, 20),
        (3, 200),
        (5, 10),
    ]
    for at, row in enumerate(points):
        run = aura.run("sma_cross", data, {"fast": row["fast"], "slow": row["slow"]})
        assert run.metrics.items() <= row.items()
        assert run.report == points.report(at)


def test_rank_follows_the_metrics_direction_with_thin_points_last(data, points):
    for metric, sign in (("net_expectancy_r", -1), ("max_r_drawdown", 1)):
        expected = sorted(points, key=lambda row: (row["n_trades"] < 30, sign * row[metric]))
        assert list(points.rank(metric)) == expected
        assert (
            aura.run("sma_cross", data, points.best(metric)).metrics[metric] == expected[0][metric]
        )
    assert min(points["n_trades"]) < 30 <= max(points["n_trades"])
    assert len(points.rank(top=2)) == 2


def test_unknown_costs_are_never_taken_as_zero():
    points = aura.sweep("sma_cross", aura.instrument(POLARS), {"fast": [3, 5]})
    assert points.to_polars()["net_expectancy_r"].null_count() == 2
    assert "By expectancy_r" in repr(points.rank())
    with pytest.raises(aura.Refusal, match="spread=0 states none"):
        points.rank("net_expectancy_r")


def test_a_refusal_that_names_a_flag_says_how_to_give_it():
    naive = POLARS.with_columns(pl.col("time").dt.replace_time_zone(None))
    with pytest.raises(aura.Refusal, match=r'instrument\(frame, tz="UTC"\)'):
        aura.instrument(naive)


def test_a_file_and_the_flags_of_an_import_are_taken_too(data, tmp_path_factory):
    file = tmp_path_factory.mktemp("vendor") / "bars.csv"
    POLARS.with_columns(pl.col("time").dt.replace_time_zone(None)).write_csv(file)
    assert aura.instrument(file, tz="UTC").bars.content_hash == data.bars.content_hash
    assert aura.instrument(POLARS, stamp="close").bars.close_ms[0] == BARS.time_ms[0]


def test_costs_may_be_words():
    data = aura.instrument(POLARS, pip_size=0.0001, spread="1.2 pips", commission_bps="0.02%")
    assert (data.costs.spread, data.costs.commission_bps) == (0.00012, 2)


@pytest.mark.parametrize(
    "values",
    [
        range(3, 6, 2),
        np.array([3, 5]),
        np.array([3.0, 5.0], np.float32),
        (np.int8(3), np.uint64(5)),
        pd.Series([3, 5]),
        pl.Series([3, 5]),
        iter([3, 5]),
        "3:5:2",
    ],
)
def test_an_axis_may_be_any_sequence_of_numbers(data, values):
    params = {"allow_short": np.bool_(False), "stop_atr": np.float32(2.1)}
    result = aura.sweep("sma_cross", data, {"fast": values}, params, end="2020-01-03")
    assert result.axes == {"fast": (3, 5)}
    assert dict(result.report(0).manifest.params)["stop_atr"] == 2.1


@pytest.mark.parametrize(
    "start",
    [
        "2020-01-05",
        date(2020, 1, 5),
        datetime(2020, 1, 5),
        pd.Timestamp("2020-01-05 01:00", tz="Europe/Berlin"),
        np.datetime64("2020-01-05"),
        np.int64(1578182400000),
    ],
)
def test_a_window_starts_at_any_kind_of_time(data, start):
    assert aura.run("macd", data, start=start).report.manifest.window[0] == 1578182400000


def test_trades_and_curves_convert_with_utc_times(data):
    run = aura.run(cross(), data, taps=["net_r_equity"])
    trades, curve = run.trades.to_pandas(), run.curves["net_r_equity"].to_polars()
    assert len(trades) == run.metrics["n_trades"] > 0
    assert str(trades["entry_time"].dt.tz) == curve["time"].dtype.time_zone == "UTC"
    assert set(trades["reason"]) <= {"signal", "stop", "end"}
    assert curve["value"][-1] == pytest.approx(run.metrics["total_net_r"])
    assert next(iter(run.trades))["entry_time"] > datetime(2020, 1, 1, tzinfo=UTC)
    assert run.to_polars()["fast"].to_list() == [2] and run.params["slow"] == 4


def test_a_run_with_no_trades_converts_too(data):
    run = aura.run("sma_cross", data, {"slow": 5000})
    assert run.trades.to_polars().height == len(run.trades.to_pandas()) == 0
    assert run.to_polars()["sqn"].to_list() == [None] and "sqn" in run._repr_html_()


def test_a_second_instrument_is_given_in_others(data):
    @aura.strategy
    def spread(n_trades=0.0):
        return exposure(aura.bars.close - aura.feed(instrument="B").close - n_trades)

    other = aura.instrument(POLARS, "B")
    points = aura.sweep(spread, data, {"n_trades": [0, 1]}, others=[other])
    assert [(row["param.n_trades"], row["n_trades"]) for row in points] == [(0, 0), (1, 1)]
    with pytest.raises(aura.Refusal, match="also reads the bars of B"):
        aura.run(spread, data)


def test_names_stay_text_in_a_notebook():
    class Tags(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)

    tags, data = set(), aura.instrument(POLARS, "<img src=x onerror=alert(1)>")
    strategy = json.dumps(cross(name="<script>alert(1)</script>"))
    points = aura.sweep(strategy, data, {"fast": [2]})
    for shown in (aura.run(strategy, data), points, points.rank(), aura.Table({"<b>": ["<i>"]})):
        Tags().feed(shown._repr_html_())
    assert tags == {"p", "table", "thead", "tbody", "tr", "th", "td"}


def test_a_ranking_shows_its_metric_on_a_narrow_terminal(points, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    lines = repr(points.rank("sqn")).splitlines()
    assert lines[2].split() == ["fast", "slow", "sqn", "n_trades"]
    assert lines[-1].startswith("and the columns: total_pips, ")


def test_a_long_table_shows_its_start():
    lines = repr(aura.Table({"n": np.arange(10**6)})).splitlines()
    assert (len(lines), lines[-1]) == (12, "and 999,990 more rows")


@pytest.mark.parametrize(
    ("call", "prose"),
    [
        (lambda data: aura.run("sma_cros", data), "did you mean 'sma_cross'?"),
        (lambda data: aura.run("sma_cross", POLARS), "aura.instrument(frame, spread=...)"),
        (lambda data: aura.run("sma_cross", data, {"fats": 3}), "did you mean 'fast'?"),
        (lambda data: aura.run("macd", data, start="2020-01-02", period="2020"), "but not both"),
        (lambda data: aura.sweep("macd", data, {"fast": 3}), "fast: an axis is a list"),
        (lambda data: aura.sweep("macd", data, {"fast": [np.nan]}), "fast takes a whole number"),
        (lambda data: aura.sweep("macd", data, {"fast": range(10**30)}), "the limit on"),
        (lambda data: aura.sweep("macd", data, {"fast": [3]}, workers=0), "at least 1"),
        (lambda data: aura.instrument(POLARS, spread=-1), "is negative"),
        (lambda data: aura.instrument(POLARS, sprad=1), "did you mean 'spread'?"),
        (lambda data: aura.instrument(POLARS, pip_size=0), "must be above zero"),
    ],
)
def test_mistakes_are_refusals(data, call, prose):
    with pytest.raises(aura.Refusal) as refused:
        call(data)
    assert prose in str(refused.value)


def test_a_stream_warmed_by_history_makes_the_trades_of_a_backtest(data):
    @aura.strategy
    def gap():
        return exposure(aura.bars.close - sma(aura.feed(instrument="B").close, 20))

    def part(frame):
        return aura.instrument(frame, spread=0.01), [aura.instrument(frame, "B")]

    (history, others), (whole, all_others) = part(POLARS[:100]), part(POLARS[:300])
    session, trades = aura.stream(gap, history, others=others), []
    for bar in POLARS[100:300].with_columns(pl.col("time").dt.epoch("ms")).iter_rows():
        session.push_other("B", *bar)
        trades += session.push(*bar).trades["net_r"].tolist()
    trades += session.open_trade()["net_r"].tolist()
    expected = aura.run(gap, whole, start=BARS.time_ms[100], others=all_others).trades["net_r"]
    assert trades == expected.tolist() and len(trades) > 3


def test_a_stream_can_start_from_nothing():
    session = aura.stream("buy_and_hold", "15m", {"stop_points": 2})
    update = session.push(0, 10, 11, 9, 10)
    assert (update.exposure, update.orders[0].action, update.orders[0].stop_distance) == (
        1,
        "enter",
        2,
    )
