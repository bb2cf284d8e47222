import hashlib
import itertools

import numpy as np
import pytest
from scipy import signal, stats

from aura.stats import deflation
from aura.stats.deflation import best_by_luck, critical_value, deflate, gather_evidence

YEAR = (0, 128_000)


def evidence_of(block_sums, trades=128.0, **options):
    trades = np.broadcast_to(np.asarray(trades, float), len(block_sums))
    traded = np.count_nonzero(block_sums, axis=1)
    return gather_evidence(block_sums, trades, 2 * trades, traded, **options)


def noise(points, seed=0):
    return np.random.default_rng(seed).standard_normal((points, 128)).astype(np.float32)


def all_but_the_unflipped(blocks):
    return np.array(list(itertools.product([1, -1], repeat=blocks))[1:], np.float32)


def test_sign_flips_match_the_oracle(oracles):
    oracle = oracles["sign_flip"]
    counts = np.array(oracle["count"], float)
    evidence = gather_evidence(
        np.array(oracle["sum_r"], float),
        counts.sum(axis=1),
        np.array(oracle["total_sum_r2"], float),
        np.count_nonzero(counts, axis=1),
        signs=all_but_the_unflipped(8),
        min_blocks=oracle["min_blocks"],
    )
    luck = best_by_luck([(YEAR, evidence.maxima)])
    deflated = deflate(evidence, luck, oracle["L"])
    close = {"abs": oracle["tolerance"], "nan_ok": True}
    assert critical_value(luck) == pytest.approx(oracle["q"], **close)
    assert deflated.probability.tolist() == oracle["overfit_probability"]
    assert deflated.score == pytest.approx(np.array(oracle["deflated_score"], float), **close)


def test_one_point_is_scipys_exact_permutation_test():
    sums = np.random.default_rng(3).normal(0.5, 1, (1, 12))
    evidence = evidence_of(sums, signs=all_but_the_unflipped(12), min_blocks=1)
    exact = stats.permutation_test(
        (sums[0],), np.sum, permutation_type="samples", alternative="greater"
    )
    assert deflate(evidence, np.sort(evidence.maxima), 1).probability[0] == exact.pvalue


def test_the_maxima_are_exact_whatever_the_order_of_adding():
    sums = np.vstack([noise(300), np.ones((1, 128), np.float32)])
    wide = sums.astype(float)
    units = np.rint(wide * (2**20 / np.sqrt((wide * wide).sum(axis=1)))[:, None]).astype(np.int64)
    exact = (units @ deflation.shared_signs().astype(np.int64).T).max(axis=0) / 2**20
    for layout in (sums, sums[::-1], np.asfortranarray(sums)):
        np.testing.assert_array_equal(evidence_of(layout).maxima, exact)


def test_the_signs_never_change():
    signs = deflation.shared_signs()
    assert signs.shape == (1999, 128) and abs(signs.mean()) < 0.01
    assert hashlib.sha256(np.packbits(signs > 0).tobytes()).hexdigest()[:16] == "a1c0a26bd1723278"


def test_a_score_is_positive_exactly_when_the_probability_is_under_a_tenth():
    evidence = evidence_of(noise(500) + np.linspace(0, 0.5, 500, dtype=np.float32)[:, None])
    luck = np.sort(evidence.maxima)
    deflated = deflate(evidence, luck, 2.0, deflation.widening(evidence, 0.1))
    assert critical_value(luck) == luck[-199]
    assert 50 < np.count_nonzero(deflated.score > 0) < 450
    np.testing.assert_array_equal(deflated.score > 0, deflated.probability < 0.1)


def test_thin_points_get_no_score_and_do_not_count_against_the_others():
    sums = noise(4) + 1
    sums[2, 15:], sums[3] = 0, 0
    evidence = evidence_of(sums, [30, 29, 500, 0])
    deflated = deflate(evidence, np.sort(evidence.maxima), 1)
    assert deflated.probability.tolist() == [1 / 2000, 1, 1, 1]
    assert np.isnan(deflated.score).tolist() == [False, True, True, True]
    np.testing.assert_array_equal(evidence.maxima, evidence_of(sums[:1]).maxima)


def test_losses_not_yet_met_count_against_a_run_of_small_wins():
    wins = np.zeros((1, 128))
    wins[0, :40] = 0.1
    evidence = gather_evidence(wins, np.array([40.0]), np.array([0.4]), np.array([40]))
    luck = np.sort(evidence.maxima)
    assert evidence.total / np.sqrt(evidence.squares) > 6
    assert deflate(evidence, luck, 1).probability < 0.1 < deflate(evidence, luck, 5).probability


def test_the_size_of_a_loss_is_weighted_by_size_and_at_least_one():
    sizes = deflation.loss_size(np.array([0, 2, 10, 10.0]), np.array([0, 1, 50, 30.0]))
    assert sizes.tolist() == [1, 1, 5, 3]
    assert deflation.shared_loss_size(np.array([1, 1, np.nan, 1, 1e9])) == 3.25
    assert deflation.shared_loss_size(np.array([np.nan])) == 1


def test_correlated_blocks_widen_the_deviation_and_an_edge_does_not():
    shocks = noise(200)
    linked = shocks + 0.27 * np.roll(shocks, 1, axis=1)  # correlated at 0.25
    assert deflation.block_correlation(evidence_of(linked)) == pytest.approx(0.25, abs=0.02)
    assert deflation.block_correlation(evidence_of(shocks + 1)) == pytest.approx(0, abs=0.02)
    assert np.median(deflation.widening(evidence_of(shocks), 0.25)) == pytest.approx(1.32, abs=0.01)
    assert np.median(deflation.widening(evidence_of(shocks), -0.1)) == 1
    assert np.median(deflation.widening(evidence_of(linked), 0)) > 1.15


@pytest.mark.parametrize(("persistence", "share"), [(0.25, 1), (0.8, 0.31)])
def test_the_widening_follows_the_true_spread_however_long_the_memory(persistence, share):
    shocks = noise(400) * np.sqrt(1 - persistence**2)
    sums = np.sqrt(share) * signal.lfilter([1], [1, -persistence], shocks)
    evidence = evidence_of(sums + np.sqrt(1 - share) * noise(400, seed=1))
    found = np.median(deflation.widening(evidence, deflation.effective_correlation(evidence)))
    assert found == pytest.approx(np.sqrt(1 + 2 * 0.25 / (1 - persistence)), rel=0.1)


def test_searches_on_the_same_blocks_join_exactly_and_a_repeat_adds_nothing():
    sums = noise(20)
    parts = [evidence_of(part).maxima for part in (sums[:12], sums[8:], sums[:12])]
    joint = best_by_luck(zip([YEAR, (500, 128_000), YEAR], parts, strict=True))
    np.testing.assert_array_equal(joint, np.sort(evidence_of(sums).maxima))


def test_searches_on_other_blocks_add_their_probabilities():
    one, other = (evidence_of(noise(20, seed)).maxima for seed in (1, 2))
    joint = best_by_luck([(YEAR, one), ((0, 64_000), other)])
    for statistic in (0, 2, 2.5, 3, 9):
        as_good = np.count_nonzero(one >= statistic) + np.count_nonzero(other >= statistic)
        found = deflation.probability(np.array([statistic]), joint)[0]
        assert found == min(1, (1 + as_good) / 2000)
