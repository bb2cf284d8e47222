import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aura.backtest import chunks, single
from aura.backtest.chunks import Job
from aura.backtest.execution import Execution
from aura.backtest.grid import Grid
from aura.backtest.metrics import metrics_of_trades
from aura.backtest.single import TRADE_DTYPE, run
from aura.backtest.study import Study
from aura.backtest.sweep import Blocks, sweep
from aura.blueprints.authoring import Outputs, strategy
from aura.blueprints.feeds import bars, feed
from aura.canonical import encode
from aura.engine import program
from aura.faults import Refusal
from aura.nodes.api import node
from aura.nodes.averages import sma
from aura.nodes.broker import exposure
from aura.nodes.strategies import STANDARD
from tests.backtest.making import scripted_study, synthetic_study

COMPILED = Execution(compiled=True)
CROSSES = {"fast": [2, 3, 5, 8, 13], "slow": [8, 21, 34]}


def grid_of(study, axes, **fixed):
    return Grid.of(study.strategy.space, axes, fixed)


def lines(result):
    return [encode(report) for report in result.reports()]


@pytest.mark.parametrize(
    ("name", "axes"),
    [
        ("sma_cross", CROSSES),
        (
            "sma_cross",
            CROSSES | {"target_r": [0, 1.5], "allow_short": [True, False], "max_bars": [9]},
        ),
        ("sma_cross", {"atr_length": [5, 14], "stop_atr": [1, 3], "flat_at": [-1, 600]}),
        ("macd", {"fast": [5, 12], "signal": [3, 9]}),
        ("breakout", {"entry": [10, 20, 40], "exit": [5, 10]}),
        ("trend_filter", {"days": [2, 3]}),
    ],
)
def test_a_point_has_the_same_bytes_alone_and_in_any_sweep(name, axes, monkeypatch):
    monkeypatch.setattr(program, "_WORTH_HOPING", 0)
    study = synthetic_study(name, 1200)
    grid = grid_of(study, axes)
    alone = [run(study, grid.point(at), compiled=False).report for at in range(len(grid))]
    assert lines(sweep(study, grid, execution=COMPILED)) == list(map(encode, alone))
    assert any(report.metrics.n_trades for report in alone)


def test_workers_and_chunks_change_nothing(monkeypatch):
    study = synthetic_study()
    grid = grid_of(study, {"fast": range(2, 21), "slow": range(20, 43)}, target_r=2)
    whole = lines(sweep(study, grid, execution=Execution(1, compiled=True)))
    monkeypatch.setattr(chunks, "_MOST_POINTS", 40)
    assert len(Job(study, grid).chunks(3)) > 10
    assert lines(sweep(study, grid, execution=Execution(3, compiled=True))) == whole


@given(st.lists(st.integers(1, 40), min_size=1, max_size=3), st.integers(1, 9))
@settings(max_examples=25)
def test_chunks_cover_the_grid_once(shape, workers):
    study = synthetic_study(n=3000)
    names = ("fast", "slow", "atr_length")
    job = Job(
        study, grid_of(study, {n: range(1, k + 1) for n, k in zip(names, shape, strict=False)})
    )
    points = np.concatenate([job.points_of(chunk) for chunk in job.chunks(workers)])
    assert sorted(points) == list(range(len(job.grid)))


@given(
    st.integers(0, 1000),
    st.lists(st.tuples(st.integers(50, 598), st.integers(1, 300)), min_size=1, max_size=5),
    st.sampled_from([{}, {"target_r": 1}, {"trail_r": 1, "max_bars": 7}, {"allow_long": False}]),
)
@settings(max_examples=25)
def test_a_fold_is_exactly_a_sweep_of_its_window(seed, spans, fixed):
    study = synthetic_study(seed=seed)
    times = np.append(study.instrument.bars.time_ms, study.span[1]).tolist()
    study = study.within(times[50], None)
    folds = [(times[start], times[min(start + length, 600)]) for start, length in spans]
    grid = grid_of(study, CROSSES, stop_atr=1.5, **fixed)
    together = sweep(study, grid, folds=folds, execution=COMPILED)
    assert lines(together) == lines(sweep(study, grid, execution=COMPILED))
    for fold, metrics in zip(folds, together.folds, strict=True):
        alone = sweep(study.within(*fold), grid, execution=COMPILED).metrics
        for name, values in metrics.items():
            np.testing.assert_array_equal(values, alone[name], name)


def test_block_sums_and_moments_are_those_of_the_trades():
    study = synthetic_study(n=3000)
    grid, blocks = grid_of(study, CROSSES), Blocks(*study.span)
    result = sweep(study, grid, blocks=blocks, execution=COMPILED)
    trades = run(study, grid.point(4)).trades
    net, losses = trades["net_r"], -trades["net_r"][trades["net_r"] < 0]
    block = (trades["exit_ms"] - blocks.from_ms) * 128 // (blocks.to_ms - blocks.from_ms)
    np.testing.assert_allclose(result.block_sums[4], np.bincount(block, net, 128), atol=1e-6)
    assert {name: values[4] for name, values in result.moments.items()} == pytest.approx(
        {
            "sum_r2": (net**2).sum(),
            "n_losses": len(losses),
            "loss_sum": losses.sum(),
            "loss_sum_r2": (losses**2).sum(),
            "worst_loss": losses.max(),
            "traded_blocks": len(set(block)),
        }
    )


def test_an_idle_point_has_null_ratios_and_spoils_nothing():
    study = synthetic_study()
    idle, busy = sweep(study, grid_of(study, {"slow": [10, 30]})).reports()
    assert (idle.metrics.n_trades, idle.metrics.total_net_r) == (0, 0)
    assert idle.metrics.sqn is idle.metrics.profit_factor is idle.metrics.expectancy_r is None
    assert busy == run(study).report


def test_an_unused_long_average_changes_nothing():
    @strategy
    def watched():
        return Outputs(STANDARD["sma_cross"](), taps={"long": sma(bars.close, 500)})

    result = run(synthetic_study(watched), taps=["long"])
    assert result.report.metrics == run(synthetic_study()).report.metrics
    assert len(result.curves["long"][1]) == 101


def test_trade_metrics_match_the_oracle(shared):
    oracle = json.loads((shared / "statistics-oracles.json").read_text())["r_metrics"]
    trades = np.zeros(len(oracle["R"]), TRADE_DTYPE)
    trades["r"] = trades["net_r"] = oracle["R"]
    metrics = metrics_of_trades(trades, True)
    names = {"net_expectancy_r": "expectancy", "max_r_drawdown": "max_drawdown_r"}
    for name in (*names, "sqn", "win_rate", "profit_factor"):
        assert metrics[name] == pytest.approx(oracle[names.get(name, name)], rel=1e-12)


def test_equal_trades_have_no_sqn():
    trades = np.zeros(50, TRADE_DTYPE)
    trades["net_r"] = -1.1
    assert metrics_of_trades(trades, True)["sqn"] is None


def test_a_run_with_more_trades_than_usual_keeps_them_all(monkeypatch):
    usual = run(synthetic_study()).trades
    monkeypatch.setattr(single, "_USUAL_TRADES", 3)
    assert len(usual) > 3
    assert run(synthetic_study()).trades.tobytes() == usual.tobytes()


def test_dividing_by_zero_yields_nothing_on_either_path():
    @node
    def inverse(x: float) -> float:
        return 1 / x

    @strategy
    def inverted():
        return exposure(inverse(bars.volume))

    rows = [(40, 41, 39, 40, signal) for signal in (1, 0, -2)]
    study = Study(inverted, scripted_study(rows).instrument)
    for compiled in (False, True):
        assert run(study, taps=["exposure"], compiled=compiled).curves["exposure"][1].tolist() == [
            1,
            0,
            -0.5,
        ]


def test_a_deliberate_raise_is_not_taken_for_arithmetic():
    scope = {"__name__": "notebook"}
    exec("def fussy(x):\n    if x > 0: raise ValueError('too large')\n    return x", scope)

    @strategy
    def fussed():
        return exposure(node(scope["fussy"])(bars.close))

    with pytest.raises(Refusal, match="the node stopped: too large"):
        run(Study(fussed, synthetic_study().instrument), compiled=False)


@pytest.mark.parametrize(
    ("axes", "fixed", "words"),
    [
        ({"fsat": [1]}, {}, "did you mean 'fast'"),
        ({"fast": [0]}, {}, "at least 1"),
        ({"fast": [2.5]}, {}, "whole number"),
        ({"fast": [3, 3.0]}, {}, "repeated"),
        ({"fast": []}, {}, "at least one value"),
        ({"fast": [3]}, {"sma_cross.fast.length": 4}, "given twice"),
        ({"fast": range(1, 5000), "slow": range(1, 5000)}, {}, "limit on points"),
    ],
)
def test_a_bad_grid_is_refused(axes, fixed, words):
    with pytest.raises(Refusal, match=words):
        Grid.of(STANDARD["sma_cross"].space, axes, fixed)


def test_a_window_with_no_bars_is_refused_with_the_span_there_is():
    with pytest.raises(Refusal, match=r"no bars from 1970-01-01 .* its bars run from"):
        synthetic_study(window=(0, 1000))


def test_two_workers_in_an_unguarded_script(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from aura.backtest.execution import Execution\n"
        "from aura.backtest.grid import Grid\n"
        "from aura.backtest.study import Study\n"
        "from aura.backtest.sweep import sweep\n"
        "from aura.market.bars import Instrument\n"
        "from aura.market.synthetic import synthetic_bars\n"
        "from aura.nodes.strategies import sma_cross\n"
        "study = Study(sma_cross, Instrument('X', synthetic_bars(50_000, 1)))\n"
        "grid = Grid.of(sma_cross.space, {'fast': range(2, 22), 'slow': range(30, 50)})\n"
        "one, two = (list(sweep(study, grid, execution=Execution(n)).reports()) for n in (1, 2))\n"
        "print(len(one), one == two)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=300)
    assert done.stdout == "400 True\n"


def test_a_node_with_memory_in_a_global_is_refused():
    seen = [0.0]

    @node
    def leaky(x: float) -> float:
        seen[0] += x
        return seen[0]

    @strategy
    def leaking():
        return exposure(leaky(bars.close))

    for compiled in (False, True):
        with pytest.raises(Refusal, match=r"test_sweep\.py, line \d+"):
            run(synthetic_study(leaking), compiled=compiled)


def test_a_second_instrument_that_ends_early_is_refused():
    @strategy
    def relative():
        return exposure(bars.close - feed(instrument="Y").close)

    traded, short = (synthetic_study(n=n).instrument for n in (2000, 500))
    with pytest.raises(Refusal, match="reads Y, whose bars end on 2020-01-06"):
        Study(relative, traded, others={"Y": short})
    assert Study(relative, traded, (None, int(traded.bars.time_ms[600])), {"Y": short}).rows == (
        0,
        600,
    )
