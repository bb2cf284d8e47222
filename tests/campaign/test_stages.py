import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aura.backtest.grid import Grid
from aura.backtest.single import run
from aura.backtest.sweep import sweep as sweep_grid
from aura.campaign.ledger import ledger_blocks
from aura.campaign.lookup import sums_by_block
from aura.campaign.results import AnyStage
from aura.campaign.stages.pipeline import RUNNERS
from aura.campaign.wording import cell_sentences
from aura.documents.costs import Costs
from aura.documents.process import Stage
from aura.documents.stages.gate import KEPT, NOT_REACHED
from aura.market.bars import Bars
from aura.nodes.strategies import sma_cross
from tests.campaign.lab import (
    AXES,
    COMPILED,
    FULL,
    GENERALIZE,
    IMPOSSIBLE,
    MONTE_CARLO,
    NOT_LUCK,
    PROFITABLE,
    SCREEN,
    WHOLE,
    cell_of,
    edge,
    first_bars,
    gate,
    judged,
    ladder,
    noise,
    study,
    sweep,
    walk_forward,
)

GRID = Grid.of(sma_cross.space, AXES)


def metrics_of(bars, window=WHOLE):
    return sweep_grid(study(bars, window), GRID, execution=COMPILED).metrics


def test_every_block_has_a_runner_and_a_result():
    assert set(RUNNERS) == set(Stage.__args__)
    tags = [{kind.__struct_config__.tag for kind in union.__args__} for union in (Stage, AnyStage)]
    assert tags[0] == tags[1]


def test_an_edge_passes_and_noise_is_rejected():
    passed, rejected = judged(FULL, edge(), noise())[0].cells
    assert (passed.verdict, rejected.verdict) == ("passed", "rejected")
    assert passed.selected == run(study(edge()), passed.featured.choice.params).report
    assert rejected.selected is None
    assert rejected.skipped == ("std::walk_forward", "std::gate", "std::monte_carlo")


@pytest.mark.parametrize(
    ("metric", "pick"), [("net_expectancy_r", np.argmax), ("max_drawdown", np.argmin)]
)
def test_the_best_follows_the_metrics_direction(metric, pick):
    cell = cell_of([sweep(metric)], noise())
    assert cell.verdict == "ungated" and cell.selected is not None
    assert cell.featured.choice.point == pick(metrics_of(noise())[metric])


def test_a_plateau_is_ranked_and_gated_by_its_worst_neighbour():
    values = metrics_of(edge())["net_expectancy_r"]
    pipeline = [sweep(select="plateau:worst"), gate(("neighbourhood_score", "gt", 99))]
    result, tables = judged(pipeline, edge())
    swept, gated = result.cells[0].stages
    assert tables[gated.drops]["value"][4] == values[[1, 3, 4, 5, 7]].min()
    assert swept.peak.point == values.argmax()
    assert swept.best.score == tables[gated.drops]["value"].max()


def test_a_winner_on_the_edge_is_flagged():
    result, _ = judged([sweep("n_trades")], noise())
    assert result.cells[0].featured.choice.on_edge == ("fast", "slow")
    assert any("grid's edge" in line for line in cell_sentences(result, result.cells[0]))


def test_thin_and_idle_points_are_not_selected_and_spoil_nothing():
    alone = cell_of(SCREEN, edge(), axes={"fast": [200], "slow": [210]}).featured
    result, tables = judged(SCREEN, edge(), axes={"fast": [200], "slow": [200, 210, 5000]})
    family = tables[result.cells[0].family]
    assert family["n_trades"][0] == 0 and 0 < family["n_trades"][2] < 30
    assert family["rank"].tolist() == [3, 1, 2]
    assert family["overfit_probability"][[0, 2]].tolist() == [1, 1]
    assert family["net_expectancy_r"][1] == alone.report.metrics.net_expectancy_r
    assert family["overfit_probability"][1] == pytest.approx(alone.overfit_probability, abs=0.02)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("stops", [(1e-9, 5.0), (1e-4, 1e-3, 5.0)])
def test_points_that_costs_have_sunk_do_not_sink_the_others(stops):
    alone = cell_of(SCREEN, edge(), axes=AXES | {"stop_points": [5.0, 5.01]}).featured
    among = cell_of(SCREEN, edge(), axes=AXES | {"stop_points": stops})
    assert among.verdict == "passed"
    assert among.featured.loss_size == pytest.approx(alone.loss_size, abs=0.01)
    assert among.featured.widening == pytest.approx(alone.widening, abs=0.05)


def test_each_drop_has_its_first_failed_predicate_and_its_value():
    metrics = metrics_of(noise())
    trades, net = metrics["n_trades"], metrics["net_expectancy_r"]
    most, least = float(np.sort(trades)[6]), float(np.median(net))
    first = gate(("n_trades", "le", most), ("net_expectancy_r", "ge", least))
    result, tables = judged([sweep(), first, gate(PROFITABLE, IMPOSSIBLE)], noise())
    _, one, two = result.cells[0].stages
    expected = np.where(trades > most, 0, np.where(net < least, 1, KEPT))
    assert tables[one.drops]["check"].tolist() == expected.tolist()
    assert [check.dropped for check in one.checks] == [sum(expected == 0), sum(expected == 1)]
    assert {d.point: d.value for d in one.best_drops} == {
        point: (trades, net)[check][point] for point, check in enumerate(expected) if check >= 0
    }
    assert (tables[two.drops]["check"] == NOT_REACHED).tolist() == (expected != KEPT).tolist()


def test_the_selected_point_is_the_best_survivor():
    net = metrics_of(edge())["net_expectancy_r"]
    cell = cell_of([sweep(), gate(("net_expectancy_r", "lt", float(net.max())))], edge())
    assert cell.selected.metrics.net_expectancy_r == np.sort(net)[-2]


def test_an_undefined_metric_fails_either_comparison():
    for cmp in ("gt", "le"):
        cell = cell_of([sweep(), gate(("sqn", cmp, 0))], noise(), axes={"fast": [30]})
        assert cell.stages[1].survivors == 0 and cell.stages[1].best_drops[0].value is None


@pytest.mark.parametrize("predicate", [("n_trades", "gt", 0), IMPOSSIBLE, NOT_LUCK])
def test_too_few_trades_are_inconclusive_whichever_way_the_gate_goes(predicate):
    cell = cell_of([sweep(deflate=True), gate(predicate)], edge(), window=first_bars(200))
    assert cell.verdict == "inconclusive"


@pytest.mark.parametrize("predicate", [("n_trades", "ge", 0), IMPOSSIBLE])
def test_too_few_trades_out_of_sample_are_inconclusive(predicate):
    cell = cell_of([sweep(), walk_forward(unseen=50), gate(predicate)], edge())
    assert cell.verdict == "inconclusive"


def test_a_short_walk_forward_neither_undoes_nor_rejects_what_beat_luck():
    start = [*SCREEN, walk_forward(unseen=50)]
    result, _ = judged([*start, gate(("n_trades", "ge", 0))], edge())
    assert result.cells[0].verdict == "passed"
    assert "too few trades to confirm" in " ".join(cell_sentences(result, result.cells[0]))
    assert cell_of([*start, gate(IMPOSSIBLE)], edge()).verdict == "inconclusive"


def test_the_family_is_the_whole_campaign():
    weak = edge(strength=0.07)
    alone = cell_of(SCREEN, weak).featured
    result, _ = judged(SCREEN, weak, *map(noise, range(1, 6)))
    assert result.family.points == 54
    assert result.cells[0].featured.overfit_probability > 2 * alone.overfit_probability
    assert result.cells[0].featured.deflated_score < alone.deflated_score


def test_trades_fall_in_the_same_blocks_as_in_the_kernel():
    whole = study(noise())
    blocks = ledger_blocks(whole)
    swept = sweep_grid(whole, GRID, blocks=blocks, execution=COMPILED)
    sums = sums_by_block(run(whole, GRID.point(0)).trades, blocks)
    assert sums.astype(np.float32).tolist() == swept.block_sums[0].tolist()


def test_blocks_cover_only_the_part_of_the_window_that_has_bars():
    wide = cell_of(SCREEN, edge(), window=(0, 4_000_000_000_000))
    assert (wide.span.from_ms, wide.span.to_ms) == WHOLE
    assert wide.featured.deflated_score == cell_of(SCREEN, edge()).featured.deflated_score


@pytest.mark.parametrize("metric", ["net_expectancy_r", "total_pips"])
def test_a_walk_forward_is_a_sweep_and_a_run_for_each_fold(metric):
    result, tables = judged([walk_forward(metric=metric)], edge())
    walk = result.cells[0].walk_forward
    runs, seen_r = [], 0
    for at, fold in enumerate(walk.folds):
        start, split, end = (first_bars(2240 + 1000 * at + n)[1] for n in (0, 4000, 5000))
        metrics = metrics_of(edge(), (start, split))
        assert fold.choice.point == metrics[metric].argmax()
        runs.append(run(study(edge(), (split, end)), fold.choice.params))
        assert fold.report == runs[-1].report
        seen_r += metrics["total_net_r"][fold.choice.point]
    trades = np.concatenate([one.trades for one in runs])
    assert end == WHOLE[1] and tables[walk.trades].tolist() == trades.tolist()
    assert walk.metrics["net_expectancy_r"] == pytest.approx(trades["net_r"].mean())
    assert walk.metrics["n_open_at_end"] > 0 and (trades["net_r"] < trades["r"]).all()
    pips = [one.report.metrics for one in runs]
    assert walk.metrics["total_pips"] == pytest.approx(sum(one.total_pips for one in pips))
    assert walk.metrics["max_drawdown"] >= max(one.max_drawdown for one in pips) - 1e-9
    assert walk.efficiency == pytest.approx(trades["net_r"].sum() / 1000 / (seen_r / 4000))


def test_folds_choose_from_the_whole_grid_whatever_an_earlier_gate_dropped():
    most = float(metrics_of(edge())["n_trades"].max())
    gated = cell_of([sweep(), gate(("n_trades", "ge", most)), walk_forward()], edge())
    assert gated.walk_forward.entered == 1
    assert gated.walk_forward.folds == cell_of([walk_forward()], edge()).walk_forward.folds


@settings(max_examples=8)
@given(st.integers(0, 3), st.integers(1, 99), st.sampled_from(["argmax", "plateau:mean"]))
def test_later_bars_never_change_a_folds_choice(fold, seed, select):
    split, before, after = 6240 + 1000 * fold, noise(), edge(seed)
    prices = (
        np.concatenate([getattr(before, field)[:split], getattr(after, field)[split:]])
        for field in ("open", "high", "low", "close")
    )
    changed = Bars.from_arrays(before.time_ms, *prices)
    one, other = (
        cell_of([sweep(), walk_forward(select=select)], bars).walk_forward.folds
        for bars in (before, changed)
    )
    assert [f.choice for f in one[: fold + 1]] == [f.choice for f in other[: fold + 1]]
    assert one[fold].report.metrics != other[fold].report.metrics


def test_a_fold_with_no_choice_stays_flat():
    cell = cell_of([walk_forward(), MONTE_CARLO], noise(), axes={"fast": [30]})
    assert [fold.choice for fold in cell.walk_forward.folds] == [None] * 4
    assert cell.walk_forward.metrics["n_trades"] == 0 and cell.walk_forward.efficiency is None
    assert cell.selected is None and cell.stages[1].total_net_r is None


def test_a_later_gate_reads_the_stitched_metrics():
    cell = cell_of([*SCREEN, walk_forward(), gate(NOT_LUCK, IMPOSSIBLE)], edge())
    last = cell.stages[-1]
    assert cell.verdict == "rejected"
    assert [check.stitched for check in last.checks] == [False, True]
    assert last.best_drops[0].value == cell.walk_forward.metrics["net_expectancy_r"]


def test_unknown_costs_leave_every_net_figure_null():
    cell = cell_of(
        [sweep("total_pips"), walk_forward(metric="expectancy_r")], edge(), costs=Costs()
    )
    walk, diagnostics = cell.walk_forward, cell.diagnostics
    assert walk.metrics["expectancy_r"] > 0
    assert {walk.metrics["total_net_r"], walk.efficiency, walk.folds[0].in_sample_net_r} == {None}
    assert {cell.featured.overfit_probability, diagnostics.deflated_sharpe} == {None}


def test_monte_carlo_takes_the_stitched_trades_and_says_when_it_cannot():
    unseen, seen = cell_of(FULL, edge()), cell_of([*SCREEN, MONTE_CARLO], edge())
    for cell, source, total in (
        (unseen, ("stitched", True), unseen.walk_forward.metrics["total_net_r"]),
        (seen, ("selected", False), seen.selected.metrics.total_net_r),
    ):
        drawn = cell.stages[-1]
        assert (drawn.source, drawn.corrected_for_selection) == source
        assert drawn.total_net_r.p25 < total < drawn.total_net_r.p75
        assert drawn.net_expectancy_r.p50 == pytest.approx(drawn.total_net_r.p50 / drawn.n_trades)
        assert drawn.chance_of_loss == 0


def test_the_seed_moves_the_monte_carlo_and_never_the_verdict():
    one, other = (cell_of(FULL, edge(), seed=seed) for seed in (1, 2))
    assert one.stages[-1] != other.stages[-1]
    assert (one.stages[:-1], one.featured) == (other.stages[:-1], other.featured)


def test_a_block_as_long_as_the_trades_does_not_look_certain():
    drawn = cell_of([sweep(), MONTE_CARLO | {"block_len": 100_000}], noise()).stages[-1]
    assert drawn.block_len == drawn.n_trades // 2
    assert drawn.total_net_r.p95 - drawn.total_net_r.p05 > 1


def test_generalize_freezes_the_parameters():
    markets = (edge(), edge(1), noise(2))
    cell = judged([*SCREEN, GENERALIZE], *markets)[0].cells[0]
    values = [
        run(study(bars), cell.featured.choice.params).report.metrics.net_expectancy_r
        for bars in markets[1:]
    ]
    found = cell.stages[-1]
    assert [(one.instrument, one.value) for one in found.results] == [
        ("X1", values[0]),
        ("X2", values[1]),
    ]
    assert (found.worst, found.share_positive) == (min(values), np.mean(np.array(values) > 0))


def test_a_ladder_stops_at_the_first_rung_with_a_survivor():
    rungs = ([gate(IMPOSSIBLE), MONTE_CARLO], [sweep("sqn"), gate(NOT_LUCK)], [gate(PROFITABLE)])
    cell = cell_of([sweep(deflate=True), ladder(*rungs)], edge())
    climbed = cell.stages[1]
    assert (cell.verdict, climbed.rung, len(climbed.rungs)) == ("passed", 2, 2)
    assert climbed.rungs[1][0].entered == 9
    assert cell.featured.choice.point == metrics_of(edge())["sqn"].argmax()


def test_a_ladder_may_fail_and_a_rung_with_no_gate_passes_nothing():
    failed = cell_of([ladder(SCREEN, SCREEN)], noise())
    assert (failed.verdict, failed.stages[0].rung) == ("rejected", None)
    assert cell_of([ladder(SCREEN, [sweep()])], noise()).verdict == "ungated"


def test_diagnostics_tell_an_edge_from_noise_and_hold_the_same_bars():
    bars = edge()
    good, bad = (cell_of(SCREEN, market).diagnostics for market in (bars, noise()))
    assert good.deflated_sharpe > 0.99 and bad.deflated_sharpe < 0.9
    assert good.buy_and_hold.total_pips == bars.close[-1] - bars.close[0]
    assert good.buy_and_hold.max_drawdown == pytest.approx(
        (np.maximum.accumulate(bars.close) - bars.close).max()
    )
