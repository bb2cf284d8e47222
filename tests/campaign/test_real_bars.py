"""The campaigns whose verdicts docs/statistics.md reports."""

import json

import pytest

from tests.campaign.lab import (
    GENERALIZE,
    NOT_LUCK,
    PROFITABLE,
    campaign_file,
    gate,
    ladder,
    stock,
    sweep,
    walk_forward,
)


@pytest.fixture
def verdicts(aura, project, shared):
    def run(files, pipeline, **options):
        stock(project)
        for name, (file, zone, spread) in files.items():
            flags = ("--instrument", name, "--tz", zone, "--spread", spread)
            assert aura("data", "import", shared / "market/history" / file, *flags).code == 0
        campaign = campaign_file(project, pipeline, *files, **options)
        result = json.loads(aura("campaign", "run", campaign, "--json").out)
        assert aura("runs", "reproduce", result["id"]).code == 0
        return result["cells"]

    return run


def test_a_screen_rejects_sma_cross_on_half_a_year_of_ger40(verdicts):
    [cell] = verdicts(
        {"GER40": ("GER40_M15_mt5py.csv.gz", "America/New_York+7", 1.5)},
        [sweep(select="plateau:worst", deflate=True), gate(PROFITABLE, NOT_LUCK), walk_forward()],
        axes={"fast": [8, 12, 16], "slow": [21, 34]},
        windows=[(1_704_067_200_000, 1_719_792_000_000)],
    )
    assert (cell["verdict"], cell["bars"]) == ("rejected", 10_542)
    assert [check["dropped"] for check in cell["stages"][1]["checks"]] == [4, 2]


def test_every_block_runs_on_three_indices(verdicts):
    spreads = {"GER40": 1.5, "US500": 0.5, "NAS100": 1.5}
    cells = verdicts(
        {name: (f"{name}_H1_tabbed.csv.gz", "UTC", spread) for name, spread in spreads.items()},
        [
            sweep(select="plateau:mean", deflate=True),
            walk_forward(8, 12_000, 5000, select="plateau:mean"),
            ladder([gate(NOT_LUCK)], [gate(PROFITABLE)]),
            {"block": "std::monte_carlo", "resamples": 2000, "block_len": 5},
            GENERALIZE,
        ],
        axes={"fast": list(range(5, 51, 5)), "slow": list(range(60, 241, 20))},
        windows=[(1_370_044_800_000, 1_693_526_400_000)],
    )
    assert [cell["verdict"] for cell in cells] == ["rejected", "rejected", "passed"]
    assert all(cell["featured"]["overfit_probability"] > 0.9 for cell in cells)
    *_, climbed, drawn, elsewhere = cells[2]["stages"]
    assert (climbed["rung"], drawn["source"], elsewhere["share_positive"]) == (2, "stitched", 0)
