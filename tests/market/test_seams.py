"""Bars downloaded before and after a vendor restates its history are not joined."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest

from aura.api.workspace import Workspace
from aura.faults import Refusal
from aura.market.bars import Bars, Instrument
from aura.market.store import load_instrument

DAYS = np.datetime64("2024-01-01") + np.arange(120)
CLOSES = 100 * np.exp(np.cumsum(np.random.default_rng(0).normal(0, 0.01, 120)))


def download(name, start, stop, *, scale=1.0, factor=None):
    """`scale` restates the prices themselves, and `factor` gives an adjusted close beside them."""
    closes = CLOSES * scale
    prices = {"Open": closes * 0.999, "High": closes * 1.01, "Low": closes * 0.99, "Close": closes}
    prices |= {} if factor is None else {"Adj Close": closes * factor}
    pl.DataFrame({"Date": DAYS, **prices})[start:stop].write_csv(name, float_precision=2)
    return name


def until(day, value):
    return np.where(np.arange(120) < day, value, 1.0)


@pytest.fixture
def add(aura, project):
    return lambda *arguments: aura("data", "import", *arguments, "--instrument", "X")


@pytest.mark.parametrize(
    ("early", "late", "sign"),
    [
        ({"factor": 1}, {"factor": until(90, 0.995)}, "one side is adjusted by 1 and the other"),
        ({"factor": 1}, {"factor": until(90, 0.5)}, "one side is adjusted by 1 and the other"),
        ({"factor": 1}, {"factor": 1, "scale": 1 / 1.1}, "the price jumps"),
        ({}, {"scale": 0.5}, "the price jumps"),
        ({}, {"scale": 10}, "the price jumps"),
    ],
)
@pytest.mark.parametrize("way", ["later", "earlier", "together"])
def test_a_restated_history_is_not_joined_to_the_old(add, project, early, late, sign, way):
    files = [download("a.csv", 0, 60, **early), download("b.csv", 60, 120, **late)]
    if way != "together":
        assert add(files.pop(way == "earlier")).code == 0
    refused = add(*files)
    assert refused.code == 1 and f"meet at 2024-03-01 UTC, where {sign}" in refused.err
    assert way == "together" or len(load_instrument(project, "X").bars) == 60
    assert add(*files, "--allow-jump").code == 0
    assert len(load_instrument(project, "X").bars) == 120


@pytest.mark.parametrize("factor", [None, 1, until(90, 0.97) * until(20, 0.5)])
@pytest.mark.parametrize("parts", [(0, 1, 2), (2, 0, 1), (1, 2, 0)])
def test_parts_of_one_download_are_joined(add, aura, project, factor, parts):
    cuts = [(0, 40), (40, 41), (41, 120)]
    files = [download(f"{at}.csv", *cuts[at], factor=factor) for at in parts]
    assert [add(file).code for file in files] == [0, 0, 0]
    assert aura("data", "import", *files, "--instrument", "Y").code == 0
    one_by_one, together = (load_instrument(project, name).bars for name in "XY")
    assert len(together) == 120 and together.content_hash == one_by_one.content_hash


def test_a_shared_bar_shows_that_a_crash_is_real(add, aura):
    crash = {"scale": until(60, 2.0)}
    files = download("a.csv", 0, 60, **crash), download("b.csv", 59, 120, **crash)
    assert [add(file).code for file in files] == [0, 0]
    assert aura("data", "import", *files, "--instrument", "Y").code == 0


def test_a_long_gap_allows_a_large_move(add):
    add(download("a.csv", 0, 20))
    assert add(download("b.csv", 100, 120, scale=1.3)).code == 0


def test_raw_prices_are_not_joined_to_adjusted_ones(add):
    add(download("a.csv", 0, 60, factor=until(90, 0.97)))
    assert add(download("b.csv", 60, 120, factor=until(90, 0.97)), "--raw-prices").code == 1


@pytest.mark.parametrize("start", [50, 59])
@pytest.mark.parametrize("flags", [(), ("--overwrite",)])
def test_overwriting_part_of_a_history_with_restated_bars_is_refused(add, start, flags):
    add(download("a.csv", 0, 60))
    refused = add(download("b.csv", start, 120, scale=until(90, 0.995)), *flags)
    assert refused.code == 1 and "times the stored ones" in refused.err
    assert add("b.csv", "--overwrite", "--allow-jump").code == 0


def test_overwriting_mends_a_forming_bar_a_bad_one_or_the_whole(add):
    add(download("a.csv", 0, 60, scale=np.where(np.arange(120) == 30, 10, 1)))
    assert add(download("b.csv", 30, 31), "--overwrite").code == 0
    opening = f"{CLOSES[59] * 0.999:.2f}"
    Path("c.csv").write_text(f"Date,Open,High,Low,Close\n{DAYS[59]},{opening},150,50,101\n")
    assert add("c.csv", "--overwrite").code == 0
    assert add(download("d.csv", 0, 120, scale=0.5), "--overwrite").code == 0


def test_bars_added_from_python_are_checked_too(project):
    def instrument(rows, scale):
        times, closes = DAYS[rows].astype("datetime64[ms]").astype(int), CLOSES[rows] * scale
        return Instrument("X", Bars.from_arrays(times, *[closes] * 5, 86_400_000))

    workspace = Workspace(project.root)
    workspace.add_instrument(instrument(slice(60), 1))
    with pytest.raises(Refusal, match="the price jumps"):
        workspace.add_instrument(instrument(slice(60, 120), 0.25))
    workspace.add_instrument(instrument(slice(60, 120), 0.25), allow_jump=True)
