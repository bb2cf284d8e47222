import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aura.backtest.single import run
from aura.backtest.study import Study
from aura.blueprints.authoring import Outputs, strategy
from aura.blueprints.feeds import bars
from aura.documents.costs import Costs
from aura.market.bars import Bars, Instrument
from aura.nodes.broker import exposure
from tests.backtest.making import (
    DAY,
    FREE,
    HOUR,
    assert_same_trades,
    listed,
    scripted,
    scripted_study,
    simulate,
)

SIGNAL = (40, 40, 40, 40, 1)
QUIET = (40, 41, 39, 40, 1)


@pytest.fixture(params=[1, -1], ids=["long", "short"])
def side(request):
    return request.param


def mirrored(side, rows):
    """The rows as they are for a long, and reflected about 40 for a short."""
    if side == 1:
        return rows
    return [(80 - o, 80 - lo, 80 - h, 80 - c, -signal) for o, h, lo, c, signal in rows]


@pytest.mark.parametrize(
    ("rows", "params", "bar", "price", "reason", "ambiguous"),
    [
        ([QUIET, (35, 36, 34, 35, 1)], {}, 2, 35, "stop", 0),
        ([QUIET, (37, 45, 36, 41, 1)], {"target_r": 2}, 2, 37, "stop", 0),
        ([QUIET, (45, 46, 36, 41, 1)], {"target_r": 2}, 2, 45, "target", 0),
        ([QUIET, (40, 45, 37, 41, 1)], {"target_r": 2}, 2, 38, "stop", 1),
        ([(40, 41, 37, 39, 1), QUIET], {}, 1, 38, "stop", 0),
        ([(40, 44, 39, 41, 1), QUIET], {"target_r": 2}, 1, 44, "target", 0),
        ([QUIET, (40, 41, 38, 39, 1), QUIET], {}, 2, 38, "stop", 0),
        ([(40, 46, 37, 45, 1)], {"trail_r": 1}, 1, 38, "stop", 0),
        ([(40, 46, 39, 45, 1), (45, 45, 43, 44, 1)], {"trail_r": 1}, 2, 44, "stop", 0),
        ([(40, 42, 39, 41, 1), (41, 41, 39, 40, 1)], {"breakeven_r": 1}, 2, 40, "stop", 0),
        ([QUIET, QUIET, (41, 42, 40, 41, 1), QUIET], {"max_bars": 2}, 3, 41, "time", 0),
        ([QUIET, (40, 41, 39, 41, 1), QUIET], {"flat_at": 180}, 2, 41, "time", 0),
        ([(40, 41, 39, 40, 0), (41, 42, 40, 41, 0)], {}, 2, 41, "signal", 0),
    ],
    ids=[
        "gap through the stop",
        "open beyond the stop",
        "open beyond the target",
        "stop and target in one bar",
        "stop on the entry bar",
        "target on the entry bar",
        "exact touch",
        "the old stop is tested before it trails",
        "trailed",
        "break-even",
        "max_bars",
        "flat at a time of day",
        "signal to zero",
    ],
)
def test_exit(side, rows, params, bar, price, reason, ambiguous):
    result = run(scripted_study(mirrored(side, [SIGNAL, *rows])), {"stop_points": 2} | params)
    r = (price - 40) / 2
    exit_price = 40 + side * (price - 40)
    expected = (HOUR, bar * HOUR, side, 40, exit_price, 40 - 2 * side, reason, r, r)
    assert listed(result.trades) == [expected]
    assert result.report.metrics.ambiguous_trades == ambiguous


def test_a_trade_open_at_the_end_closes_at_the_last_close(side):
    result = run(scripted_study(mirrored(side, [SIGNAL, (40, 40, 33, 33, 1)])), {"stop_points": 10})
    assert [t[6:8] for t in listed(result.trades)] == [("end", -0.7)]
    assert result.report.metrics.n_open_at_end == 1


def test_a_reversal_is_two_trades_and_pays_the_spread_on_each(side):
    rows = [SIGNAL, (40, 43, 40, 43, -1), (43, 43, 42, 42, 0), (42, 42, 42, 42, 0)]
    result = run(scripted_study(mirrored(side, rows), Costs(spread=0.2)), {"stop_points": 1})
    assert result.trades["net_r"].tolist() == pytest.approx([2.8, 0.8])
    assert result.report.metrics.exposure_sign_flips == 1


def test_commission_is_charged_once_on_each_side():
    rows = [(200, 200, 200, 200, 1), (200, 203, 200, 203, 0), (203, 203, 203, 203, 0)]
    metrics = run(
        scripted_study(rows, Costs(commission_bps=100)), {"stop_points": 1}
    ).report.metrics
    assert (metrics.expectancy_r, metrics.win_rate) == (3, 0)
    assert metrics.net_expectancy_r == pytest.approx(-1.03)


def test_financing_is_charged_for_each_midnight(side):
    costs = Costs(spread=0, financing_long_bps=10, financing_short_bps=-5)
    study = scripted_study(mirrored(side, [SIGNAL, *[QUIET] * 4]), costs, bar_ms=DAY)
    assert run(study, {"stop_points": 2}).trades["net_r"] == pytest.approx(
        -0.06 if side > 0 else 0.03
    )


def test_unknown_costs_are_not_zero():
    result = run(scripted_study([SIGNAL, (40, 42, 40, 42, 1)], Costs()), {"stop_points": 2})
    metrics = result.report.metrics
    assert (metrics.expectancy_r, metrics.n_trades) == (1, 1)
    assert metrics.net_expectancy_r is metrics.total_net_r is metrics.win_rate is None
    assert np.isnan(result.trades["net_r"]).all()


def test_the_first_loss_counts_in_both_drawdowns():
    closes = [40, 30, 36, 44]
    rows = [(o, max(o, c), min(o, c), c, 1) for o, c in zip([40, *closes], closes, strict=False)]
    metrics = run(scripted_study(rows), {"stop_points": 5}).report.metrics
    assert (metrics.total_pips, metrics.max_drawdown, metrics.max_r_drawdown) == (4, 10, 1)


def test_a_flip_on_the_last_bar_counts_and_a_pause_does_not():
    rows = [(40, 40, 40, 40, signal) for signal in (1, 0, 1, 0, -1, 1)]
    assert run(scripted_study(rows)).report.metrics.exposure_sign_flips == 2


def test_an_entry_waits_for_a_stop_distance_above_zero():
    rows = [SIGNAL] * 5 + [QUIET] * 3
    trades = run(scripted_study(rows), {"atr_length": 2}).trades
    assert trades["entry_ms"].tolist() == [6 * HOUR]


def test_bars_before_the_window_do_not_trade():
    study = scripted_study([SIGNAL, (40, 50, 40, 50, 1), *[(50, 51, 50, 51, 1)] * 3])
    result = run(study.within(2 * HOUR, 4 * HOUR), {"stop_points": 2}, ["pip_equity"])
    assert [t[:2] for t in listed(result.trades)] == [(3 * HOUR, 3 * HOUR)]
    assert result.curves["pip_equity"][1].tolist() == [0, 0]


def test_a_strategy_may_give_its_own_stop():
    @strategy
    def ranged():
        return Outputs(exposure(bars.volume), stop=bars.high - bars.low)

    study = Study(ranged, scripted_study([(40, 43, 38, 40, 1), QUIET]).instrument)
    assert run(study).trades["stop"].tolist() == [35]
    assert run(study, {"stop_points": 4}).trades["stop"].tolist() == [36]


def test_a_gap_over_the_flat_time_closes_at_the_next_open():
    made = Bars.from_arrays([0, HOUR, DAY, DAY + HOUR], *np.array([QUIET] * 4).T, HOUR)
    study = Study(scripted, Instrument("X", made, costs=FREE))
    [trade] = listed(run(study, {"stop_points": 2, "flat_at": 600}).trades)
    assert (trade[1], trade[6]) == (DAY, "time")


@pytest.mark.parametrize(("day", "utc_hour"), [("2026-03-06", 22), ("2026-03-09", 21)])
def test_the_flat_time_follows_the_zone_across_dst(day, utc_hour):
    @strategy(zone="America/New_York", flat_at=17 * 60, stop_points=5)
    def zoned():
        return exposure(bars.volume)

    midnight = int(np.datetime64(day, "ms").astype(int))
    made = Bars.from_arrays(midnight + np.arange(12, 24) * HOUR, *np.array([QUIET] * 12).T)
    [exit_ms] = run(Study(zoned, Instrument("X", made))).trades["exit_ms"]
    assert exit_ms + HOUR == midnight + utc_hour * HOUR


RULES = st.fixed_dictionaries(
    {"stop_points": st.sampled_from([1, 2, 5])},
    optional={
        "target_r": st.sampled_from([0.5, 1, 3]),
        "trail_r": st.sampled_from([0.5, 1, 2]),
        "breakeven_r": st.sampled_from([0.5, 1]),
        "max_bars": st.integers(1, 6),
        "flat_at": st.sampled_from([0, 600, 1230, 1440]),
        "allow_long": st.booleans(),
        "allow_short": st.booleans(),
    },
)


@given(st.integers(0, 10**6), RULES, st.booleans())
def test_the_rule_agrees_with_a_naive_simulator(seed, rule, compiled):
    # Whole-number prices make touches and gaps common, and they pass through zero.
    random = np.random.default_rng(seed)
    path = np.cumsum(random.integers(-1, 2, 5 * 400)).reshape(-1, 5)[:, 1:]
    signal = np.repeat(random.integers(-1, 2, 400), random.integers(1, 12, 400))[:400]
    rows = np.c_[path[:, 0], path.max(axis=1), path.min(axis=1), path[:, -1], signal]
    costs = Costs(0.1, 0.05, 3.0, 2.0, -1.0)
    study = scripted_study(rows, costs, (7 * HOUR, None))
    trades = run(study, rule, compiled=compiled).trades
    distance = np.full(400, rule["stop_points"])
    assert_same_trades(
        listed(trades), simulate(study.instrument.bars, signal, distance, costs, 7, **rule)
    )
    for time, price in (("entry_ms", "entry"), ("exit_ms", "exit")):
        bar = rows[trades[time] // HOUR]
        assert ((bar[:, 2] <= trades[price]) & (trades[price] <= bar[:, 1])).all()
    assert (trades["entry_ms"] <= trades["exit_ms"]).all()
