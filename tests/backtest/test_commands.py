import csv
import json
import sys

import pytest

from aura.documents.costs import Costs
from aura.documents.reports import METRICS
from aura.market.store import store_bars
from aura.market.synthetic import synthetic_bars
from aura.nodes.strategies import sma_cross
from aura.registry.blueprints import BLUEPRINTS

RUN = "run", "sma_cross", "--instrument", "X"
SWEEP = "sweep", "sma_cross", "--instrument", "X", "--axis", "fast=8,12", "--axis", "slow=20:30:5"


@pytest.fixture(autouse=True)
def bars(project):
    BLUEPRINTS.put(project, sma_cross.blueprint)
    store_bars(project, "X", synthetic_bars(800, 1), costs=Costs(spread=0.01))


def test_a_record_has_the_same_bytes_everywhere(aura, project):
    printed = aura(*RUN, "--set", "fast=8").out
    assert printed == (project.runs / "runs.jsonl").read_text() == aura("runs", "list").out
    record = json.loads(printed)
    assert list(record["manifest"])[:5] == ["commit", "params", "window", "seed", "broker"]
    assert list(record["metrics"]) == list(METRICS)
    assert '"params":[["fast",8.0],["slow",30.0],' in printed
    assert aura(*RUN, "--set", "sma_cross.fast.length=8").out == printed
    assert printed.strip() in aura(*SWEEP).out.splitlines()


def test_a_sweep_stores_each_point_once(aura, project):
    printed = aura(*SWEEP).out
    points = [dict(json.loads(line)["manifest"]["params"]) for line in printed.splitlines()]
    assert [(p["fast"], p["slow"]) for p in points] == [
        (f, s) for f in (8, 12) for s in (20, 25, 30)
    ]
    assert (
        aura(*SWEEP, "--workers", "2").out == printed == (project.runs / "runs.jsonl").read_text()
    )


def test_the_trade_file(aura, tmp_path):
    metrics = json.loads(aura(*RUN, "--set", "target_r=1", "--trades", tmp_path / "t.csv").out)[
        "metrics"
    ]
    lines = (tmp_path / "t.csv").read_text().splitlines()
    assert lines[0] == "entry_ms,exit_ms,side,entry,exit,stop,reason,r,net_r"
    rows = list(csv.DictReader(lines))
    assert len(rows) == metrics["n_trades"]
    assert sum(float(row["net_r"]) for row in rows) == pytest.approx(metrics["total_net_r"])
    assert {row["side"] for row in rows} == {"1", "-1"}
    assert {"signal", "target"} <= {row["reason"] for row in rows}


def test_a_terminal_gets_tables(aura, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "sma_cross on X, 2020-01-01 to 2020-01-09 08:00: 800 bars" in aura(*RUN).out
    assert "The best 6 of 6 points by net_expectancy_r" in aura(*SWEEP).out
    assert aura(*RUN, "--json").out.startswith('{"manifest"')


def test_unknown_costs_come_with_the_command_that_states_them(aura, project):
    store_bars(project, "EUR USD", synthetic_bars(200, 1))
    done = aura("run", "macd", "--instrument", "EUR USD")
    assert json.loads(done.out)["metrics"]["net_expectancy_r"] is None
    assert "aura data set 'EUR USD' --spread" in done.err


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (("run", "sma_cros", "--instrument", "X"), 1, "did you mean 'sma_cross'"),
        (("run", "sma_cross", "--instrument", "Y"), 1, "'Y'"),
        ((*RUN, "--set", "fats=3"), 1, "did you mean 'fast'"),
        ((*RUN, "--set", "stop_atr=0"), 1, "above 0"),
        ((*RUN, "--from", "2031-01-01"), 1, "no bars from 2031-01-01"),
        ((*SWEEP, "--set", "fast=3"), 1, "given twice"),
        ((*SWEEP, "--scheduler", "nonsense"), 1, "tls://HOST:PORT"),
        (("sweep", "sma_cross", "--instrument", "X"), 2, "--axis"),
    ],
)
def test_faults(aura, project, arguments, code, words):
    done = aura(*arguments)
    assert (done.code, done.out) == (code, "")
    assert words in done.err
    assert not (project.runs / "runs.jsonl").exists()


def test_output_never_replaces_a_record(aura, project):
    printed = aura(*RUN).out
    done = aura(*RUN, "--trades", "runs/runs.jsonl")
    assert (done.code, (project.runs / "runs.jsonl").read_text()) == (1, printed)
    assert "one of the project's records" in done.err
