import json

import numpy as np
import pytest

from aura import Refusal, Workspace, bars, instrument, strategy
from aura.market.synthetic import synthetic_bars
from aura.nodes.api import node
from aura.nodes.broker import exposure
from tests.blueprints.samples import cross

GATED = {
    "format_version": 1,
    "kind": "process",
    "name": "gated",
    "pipeline": [
        {"block": "std::sweep", "metric": "total_net_r", "select": "argmax"},
        {"block": "std::gate", "all": [{"metric": "n_trades", "cmp": "gt", "value": np.int64(5)}]},
        {
            "block": "std::walk_forward",
            "folds": 2,
            "in_sample_bars": 500,
            "out_of_sample_bars": 500,
            "metric": "total_net_r",
            "select": "argmax",
        },
    ],
}
OWN_NODE = """
from aura.nodes.api import node

@node
def body(open: float, close: float) -> float:
    return close - open
"""


@pytest.fixture
def workspace(project):
    opened = Workspace()
    opened.add_instrument(instrument(synthetic_bars(1500, 3), "<X>", spread=0, synthetic=True))
    return opened


def test_python_and_the_command_line_make_the_same_record(aura, workspace):
    run = workspace.run("sma_cross", "<X>", {"fast": 3}, start="2020-01-03")
    options = ("--instrument", "<X>", "--set", "fast=3", "--from", "2020-01-03")
    assert aura("run", "sma_cross", *options).out == aura("runs", "list").out
    assert workspace.run_report(run.id[:8]) == run.report
    assert workspace.reproduce(run.id).same
    assert run.id in workspace.report(run.id, "run.html").read_text("utf-8")


def test_a_sweep_is_recorded_and_the_registry_ranks_it(workspace):
    assert len(workspace.runs()) == 0
    points = workspace.sweep(cross(), "<X>", {"fast": np.arange(1, 4)})
    workspace.run("macd", "<X>")
    ranked = workspace.runs("total_pips", strategy="cross")
    assert ranked["total_pips"].tolist() == sorted(points["total_pips"], reverse=True)
    assert workspace.runs().to_polars()["signal"].to_list() == [None, None, None, 9]
    assert workspace.runs(top=1)["strategy"].tolist() == ["macd"]


def test_a_campaign_from_python(aura, workspace):
    axes = {"fast": range(2, 5), "slow": [8, 9]}
    campaign = workspace.new_campaign(cross(), GATED, "<X>", axes, taps=["net_r_equity"])
    verdicts = workspace.run_campaign(campaign)
    printed = json.loads(aura("campaign", "run", campaign.name, "--json").out)
    assert verdicts.id == printed["id"] == workspace.results()["id"][0]
    assert verdicts.to_polars()["verdict"].to_list() == [printed["cells"][0]["verdict"]]
    best, cell = next(iter(verdicts.family())), workspace.result(verdicts.id[:6]).cells[0]
    assert {"fast": best["fast"], "slow": best["slow"]} == cell.featured.choice.params
    assert len(verdicts.trades()) == best["n_trades"] == len(verdicts.curve("net_r_equity"))
    assert len(verdicts.trades(out_of_sample=True)) == cell.walk_forward.metrics["n_trades"]
    assert "&lt;X&gt;" in verdicts._repr_html_() and "<X>" not in verdicts._repr_html_()
    assert "6 of 6 points survived" in repr(verdicts)
    assert verdicts.findings[0].status == "SPECULATIVE"
    assert workspace.reproduce(verdicts.id).same
    assert workspace.result(verdicts.id).findings[0].status == "COHERENT"
    with pytest.raises(Refusal, match="numbered from 0 to 0"):
        verdicts.family(1)


def test_documents_come_as_dicts_text_files_or_names(workspace):
    file = workspace.root / "cross.json"
    file.write_text(json.dumps(cross()))
    stored = workspace.strategies.register(cross())
    for source in (file, "cross.json", json.dumps(cross()), "cross", stored[:8]):
        assert workspace.strategies.validate(source).content_id == stored
    assert not workspace.processes.validate({"kind": "process"}).valid


def test_instruments(workspace):
    (row,) = workspace.instruments()
    assert (row["name"], row["bar"], row["bars"], row["synthetic"]) == ("<X>", "15m", 1500, True)
    assert (row["spread"], row["slippage"]) == (0, None)
    other = instrument(synthetic_bars(1500, 4), "<X>", synthetic=True)
    for mode, prose in (("merge", "conflict"), ("Replace", "unknown mode")):
        with pytest.raises(Refusal, match=prose):
            workspace.add_instrument(other, mode)


def test_only_a_node_that_the_project_has_can_be_recorded(workspace):
    @node
    def body(open: float, close: float) -> float:
        return open - close

    def using(own):
        return strategy(name="own")(lambda: exposure(own(bars.open, bars.close)))

    with pytest.raises(Refusal, match="unknown node type 'Body'"):
        workspace.run(using(body), "<X>")
    (workspace.root / "nodes").mkdir()
    (workspace.root / "nodes" / "mine.py").write_text(OWN_NODE)
    with pytest.raises(Refusal, match="differs from the project's node"):
        workspace.strategies.register(using(body))
    run = workspace.run(using(workspace.nodes["Body"]), "<X>")
    assert workspace.reproduce(run.id).same


def test_python_tells_a_verdict_in_the_words_of_the_command_line(aura, workspace):
    campaign = workspace.new_campaign(cross(), GATED, "<X>", {"fast": [2, 3], "slow": [8]})
    verdicts = workspace.run_campaign(campaign)
    printed = aura("campaign", "run", campaign.name).out
    [(headline, sentences)] = verdicts.in_words()
    assert headline.startswith("PASSED, UNCORRECTED: ") and headline in repr(verdicts)
    assert printed.startswith("\n  ".join([headline, *sentences]))
    assert [file.exists() and file.name in printed for file in verdicts.files] == [True]
