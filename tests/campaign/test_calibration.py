"""A small seeded version of benchmarks/calibration.py."""

import numpy as np
import pytest
from scipy.stats import binom

from aura.stats import deflation
from benchmarks.calibration import DEFLATION, measure
from benchmarks.worlds import WORLDS


def smaller(world):
    axes = {name: values[:: 1 + len(values) // 5] for name, values in world.axes.items()}
    return world._replace(axes=axes, instruments=min(world.instruments, 2))


@pytest.mark.parametrize("world", WORLDS, ids=lambda world: world.name)
def test_noise_is_called_luck_and_an_edge_is_found(world):
    campaigns = 15
    [passed] = measure(smaller(world), campaigns, [DEFLATION]).passed
    if world.has_edge:
        assert passed >= binom.ppf(0.02, campaigns, 0.85) / campaigns
    else:
        assert passed <= binom.ppf(0.98, campaigns, 0.1) / campaigns


def test_rare_losses_would_pass_if_their_size_were_ignored(monkeypatch):
    [world] = [world for world in WORLDS if "only losses" in world.name]
    monkeypatch.setattr(deflation, "loss_size", lambda sums, squares: np.ones(len(sums)))
    assert measure(world, 6, [DEFLATION]).passed[0] > 0.5
