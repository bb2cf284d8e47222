"""From a vendor's file to a verdict, by the command line alone."""

import csv
import hashlib
import json
from pathlib import Path

import numpy as np
import pytest

from aura.backtest import execution
from aura.market.store import load_instrument
from aura.nodes.strategies import STANDARD
from aura.project import require_project


@pytest.fixture
def call(aura, shared, tmp_path, monkeypatch):
    """Runs commands in a new project that holds real bars as GER40."""

    def call(*arguments):
        outcome = aura(*arguments)
        assert outcome.code == 0, outcome.err
        return outcome.out

    call("new", tmp_path / "research")
    monkeypatch.chdir(tmp_path / "research")
    file = shared / "market/history/GER40_M15_mt5py.csv.gz"
    terms = ("--tz", "America/New_York+7", "--spread", 1.5)
    call("data", "import", file, "--instrument", "GER40", *terms)
    return call


def test_a_campaign_runs_compiled_and_each_of_its_records_reproduces(call, monkeypatch):
    paths, on_threads = [], execution._on_threads

    def noting_the_path(job, chunks, workers, compiled, advance):
        paths.append(compiled)
        return on_threads(job, chunks, workers, compiled, advance)

    monkeypatch.setattr(execution, "_on_threads", noting_the_path)
    subject = ("--strategy", "sma_cross", "--process", "standard", "--instrument", "GER40")
    axes = ("--axis", "fast=4:24:4", "--axis", "slow=30:120:10")
    call("campaign", "new", *subject, "--period", "2024", *axes, "--out", "ger40.json")
    result = json.loads(call("campaign", "run", "ger40.json", "--json"))
    assert paths == [True]
    assert [(cell["verdict"], cell["points"]) for cell in result["cells"]] == [("rejected", 60)]

    records = call("runs", "list").splitlines()
    assert json.loads(records[0]) == result["cells"][0]["featured"]["report"]
    run_ids = [hashlib.sha256(record.encode()).hexdigest() for record in records]
    for record_id in (result["id"], *run_ids):
        assert "every figure is identical" in call("runs", "reproduce", record_id)


@pytest.mark.parametrize("name", STANDARD)
def test_every_fill_lies_within_its_bar(call, name):
    exits = ("target_r=2", "trail_r=1", "breakeven_r=0.5", "max_bars=12", "flat_at=1200")
    settings = [word for setting in exits for word in ("--set", setting)]
    call("run", name, "--instrument", "GER40", "--to", "2023-10-15", *settings, "--trades", "t.csv")
    bars = load_instrument(require_project(), "GER40").bars
    with Path("t.csv").open(newline="") as file:
        trades = list(csv.DictReader(file))
    assert trades
    for trade in trades:
        assert int(trade["entry_ms"]) <= int(trade["exit_ms"])
        for end in ("entry", "exit"):
            [[row]] = np.nonzero(bars.time_ms == int(trade[f"{end}_ms"]))
            assert bars.low[row] <= float(trade[end]) <= bars.high[row]
