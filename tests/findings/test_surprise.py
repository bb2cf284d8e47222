import numpy as np
import pytest
from scipy.spatial import procrustes

from aura.findings.surprise import measure_surprise

A, B, C = np.random.default_rng(0).standard_normal((3, 128))


def test_against_a_regression_and_scipy():
    edge = A + 0.5 * B + C + 3
    audit = measure_surprise(edge, {"a": A, "b": B})
    squares = np.linalg.lstsq(np.column_stack([np.ones(128), A, B]), edge)[1][0]
    assert audit.surprise_norm == pytest.approx(np.sqrt(squares / (128 * edge.var())), abs=1e-6)
    disparity = procrustes(edge[:, None], A[:, None])[2]
    assert audit.procrustes_residual == pytest.approx(np.sqrt(disparity), abs=1e-6)
    assert (audit.selected_analog_id, audit.transfer_accepted) == ("a", False)


@pytest.mark.parametrize("scale", [1e-6, 7, -2])
def test_a_scaled_copy_is_a_transfer(scale):
    audit = measure_surprise(scale * (A + 0.1 * C + 5), {"b": B, "a": A, "again": A})
    assert (audit.selected_analog_id, audit.transfer_accepted) == ("a", True)
    assert np.sign(audit.correlation) == np.sign(scale)


def test_a_mix_is_no_surprise_and_no_transfer():
    audit = measure_surprise(A + B, {"a": A, "b": B})
    assert (audit.surprise_norm, audit.transfer_accepted) == (0, False)


def test_a_flat_series_explains_nothing():
    assert measure_surprise(A, {"idle": np.zeros(128), "flat": np.full(128, 0.1)})[1:3] == (1, None)


@pytest.mark.parametrize(
    ("edge", "known", "reason"),
    [
        (np.where(np.arange(128) < 15, A, 0), {"b": B}, "15 blocks"),
        (np.full(128, np.nan), {}, "costs"),
        (np.ones(128), {}, "the same"),
        (A, dict(enumerate(np.random.default_rng(1).standard_normal((65, 128)))), "too few"),
    ],
)
def test_refusals(edge, known, reason):
    audit = measure_surprise(edge, known)
    assert reason in audit.surprise_refused
    assert audit.surprise_norm is None
