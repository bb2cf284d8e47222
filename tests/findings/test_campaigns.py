import json
import shutil

import numpy as np
import polars as pl
import pytest

from aura import Workspace, bars, instrument, strategy
from aura.backtest.single import TRADE_DTYPE
from aura.backtest.sweep import Blocks
from aura.campaign import runner
from aura.cli.main import run
from aura.documents.costs import Costs
from aura.findings.checks import check_memory
from aura.findings.marking import marked_by_block
from aura.market.bars import Bars
from aura.market.catalog import set_terms
from aura.nodes.arithmetic import select
from aura.nodes.broker import exposure
from aura.nodes.clock import trading_hours
from aura.nodes.strategies import STANDARD
from aura.project import Project
from aura.registry.blueprints import BLUEPRINTS
from tests.campaign import lab

POINT = {"fast": [8], "slow": [40]}


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    """A project in which sma_cross has passed on EDGE, and been rejected on NOISE."""
    root = tmp_path_factory.mktemp("stocked")
    (root / "Aura.toml").write_text("")
    project = Project(root)
    lab.stock(project, EDGE=lab.edge(), NOISE=lab.noise())
    axes = {"fast": [8], "slow": [21, 40]}
    file = lab.campaign_file(project, lab.SCREEN, "EDGE", "NOISE", axes=axes)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        assert run(["campaign", "run", str(file)]) == 0
    return root


@pytest.fixture
def call(aura, project, stocked):
    shutil.copytree(stocked, project.root, dirs_exist_ok=True)

    def call(*arguments):
        outcome = aura(*arguments, "--json")
        assert outcome.code == 0, outcome.err
        return json.loads(outcome.out)

    return call


@pytest.fixture
def campaign(call, project):
    def campaign(instrument="EDGE", axes=POINT, strategy="sma_cross", **options):
        BLUEPRINTS.put(project, STANDARD[strategy].blueprint)
        options |= {"axes": axes, "strategy": STANDARD[strategy]}
        result = call(
            "campaign", "run", lab.campaign_file(project, lab.SCREEN, instrument, **options)
        )
        return result["findings"][0] | {"verdict": result["cells"][0]["verdict"]}

    return campaign


def refs(call):
    return [entry["ref"] for entry in call("review", "vault")]


def statuses(call):
    return [entry["status"] for entry in call("review", "vault")]


def accepted(call, target):
    return call("review", "accept", call("review", "propose", target)["id"])["id"]


def test_a_near_copy_is_recognised_and_an_unrelated_edge_is_new(call, campaign, project, aura):
    candidate = call("discoveries", "list")
    assert (candidate["trigger"], candidate["domain"]) == ("high_surprise", "research")
    assert candidate["source_turn_trace"] == refs(call)[0].split(":")[0]
    contemplation = ("discoveries", "contemplate", candidate["candidate_id"])
    assert call(*contemplation)["polarity"] == "undetermined"
    finding = accepted(call, candidate["candidate_id"])
    assert call(*contemplation)["polarity"] == "affirms"

    copy = campaign(axes={"fast": [9], "slow": [30], "stop_atr": [2.1]})
    assert (copy["novelty"], copy["resembles"]) == ("resembles", finding)
    assert (copy["repeats"], copy["candidate_id"]) == ([finding], None)
    assert f"resembles finding {finding[:12]}" in aura("campaign", "run", "c.campaign.json").out
    other = campaign(axes={}, strategy="breakout")
    assert (other["verdict"], other["novelty"], other["repeats"]) == ("passed", "new", [])
    assert list(check_memory(project)) == []


@strategy
def all_day():
    return exposure(select(trading_hours(bars.time, 0, 1380), 1, 0))


def held_through_a_rise(held, axes):
    steps = np.random.default_rng(1).normal(0.0004, 0.005, 40_000)
    close = 100 * np.exp(np.cumsum(steps))
    times = lab.START_MS + 3_600_000 * np.arange(len(close))
    open = np.append(100, close[:-1])
    frame = {"time_ms": times, "open": open, "close": close}
    frame |= {"high": np.maximum(open, close), "low": np.minimum(open, close)}
    workspace = Workspace()
    workspace.add_instrument(instrument(pl.DataFrame(frame), "RISE", spread=0))
    campaign = workspace.new_campaign(held, lab.process_of(lab.SCREEN), "RISE", axes)
    return workspace.run_campaign(campaign).findings[0]


def test_holding_through_a_long_rise_is_explained_by_buy_and_hold(project):
    found = held_through_a_rise(all_day, {"stop_atr": [100]})
    assert found.resembles == "buy_and_hold"  # against points alone, the surprise is 0.98


def test_trades_that_span_several_blocks_are_explained_too(project):
    axes = {"fast": [2], "slow": [300], "stop_atr": [100], "allow_short": [False]}
    found = held_through_a_rise(STANDARD["sma_cross"], axes)
    assert found.resembles == "buy_and_hold"


def test_an_open_trade_is_marked_at_the_end_of_each_block():
    closes = np.array([10.0, 11, 13, 12, 16, 15, 14, 18])
    prices = Bars.from_arrays(1000 * np.arange(8), *[closes] * 5, 1000)
    long = (1000, 4000, 1, 10, 15, 8, 0, 2.5, 2.25, False)
    short = (5000, 7000, -1, 16, 18, 20, 0, -0.5, -0.75, False)
    marked = marked_by_block(np.array([long, short], TRADE_DTYPE), prices, Blocks(0, 8000, 4))
    assert marked.tolist() == [0.5, 0.5, 1.25 + 0.25, -1.0]


def test_a_run_counts_only_for_the_part_of_its_window_that_had_bars(call):
    call("run", "sma_cross", "--instrument", "EDGE", "--from", "1990", "--set", "fast=3")
    assert "no." in call("ask", "Have we tried sma_cross on EDGE in 1995?")["answer"]


def test_a_repeat_emits_no_second_candidate_and_mends_a_lost_one(call, aura, project):
    sink = project.runs / "memory" / "candidates.jsonl"
    emitted = sink.read_bytes()
    call("campaign", "run", "c.campaign.json")
    assert sink.read_bytes() == emitted
    sink.unlink()
    call("campaign", "run", "c.campaign.json")
    assert sink.read_bytes() == emitted


def test_a_finding_says_what_would_let_luck_explain_its_pass(call, project):
    lax = [lab.sweep(), lab.gate(("n_trades", "gt", 0))]
    result = call("campaign", "run", lab.campaign_file(project, lax, "NOISE", axes=POINT))
    note = call("review", "propose", result["id"])["finding"]["note"]
    assert note.endswith("for all 2 points tried on these bars. No gate tested for luck.")
    assert "luck" not in call("review", "propose", refs(call)[0])["finding"]["note"]


def test_a_negative_finding(call, aura, campaign):
    result = refs(call)[1].split(":")[0]
    assert "rejected  sma_cross on NOISE" in aura("review", "propose", result).err
    finding = accepted(call, f"{result[:10]}:2")
    assert (
        "sma_cross has no edge on NOISE" in call("ask", "Does sma_cross work on NOISE?")["answer"]
    )
    assert call("ask", "Does sma_cross work on EDGE?")["grounding_source"] == "none"
    accepted(call, f"{result}:1")
    assert "has an edge on EDGE" in call("ask", "Has sma_cross an edge on EDGE?")["answer"]
    assert campaign("NOISE")["repeats"] == [finding]
    shorter = campaign("NOISE", windows=[lab.first_bars(lab.BARS * 2 // 5)])
    assert (shorter["repeats"], shorter["contradicts"]) == ([], [])
    assert shorter["sentences"][0].startswith(f"On mostly other bars, finding {finding[:12]}")


def test_the_life_of_a_result(call, aura, campaign, project):
    passed = refs(call)[0]
    assert statuses(call) == ["SPECULATIVE"] * 2
    call("runs", "reproduce", passed.split(":")[0])
    assert statuses(call) == ["COHERENT"] * 2
    finding = accepted(call, passed)
    before = call("ask", "What do we know about sma_cross?")

    set_terms(project, "EDGE", costs=Costs(spread=50))
    later = campaign()
    assert (later["verdict"], later["contradicts"]) == ("rejected", [finding])
    assert statuses(call) == ["CONTESTED", "COHERENT", "SPECULATIVE"]
    assert call("ask", "What do we know about sma_cross?")["hedge"] == "contested"
    assert call("ask", "--replay", before["trace_hash"])["same"]
    assert "retire it first" in aura("review", "falsify", passed).err

    call("review", "falsify", later["ref"], "--reason", "a slip in the spread")
    assert statuses(call) == ["COHERENT", "COHERENT", "FALSIFIED"]
    assert "only a COHERENT one is evidence" in aura("review", "propose", later["ref"]).err


def test_a_result_that_does_not_reproduce_is_not_accepted(call, aura, monkeypatch):
    proposal = call("review", "propose", refs(call)[0])["id"]
    judge = runner.judge

    def with_other_cells(*arguments):
        result, tables = judge(*arguments)
        return runner.msgspec.structs.replace(result, cells=result.cells[::-1]), tables

    monkeypatch.setattr(runner, "judge", with_other_cells)
    assert "does not reproduce" in aura("review", "accept", proposal).err
    assert call("review", "show", proposal)["state"] == "pending"
    assert statuses(call) == ["SPECULATIVE"] * 2


def test_a_rejection_is_no_evidence_of_an_edge(call, aura):
    candidate = call("ask", "Has sma_cross got an edge on NOISE?")["candidates"][0]["candidate_id"]
    assert call("ask", "What is noise?")["grounding_source"] == "pack"
    assert "no evidence" in aura("review", "propose", candidate, "--evidence", refs(call)[1]).err
    assert call("discoveries", "contemplate", candidate)["polarity"] == "falsifies"


@pytest.mark.parametrize(
    ("text", "said", "unsaid"),
    [
        ("Have we tried sma_cross on NOISE?", "yes.", "EDGE"),
        ("has SMA cross ever been backtested on noise", "rejected", "EDGE"),
        ("What have we run on EDGE?", "passed", "yes"),
        ("Haven't we tested sma_cross?", "NOISE", "yes"),
        ("Have we tried sma_cross on GER40?", "is named 'GER40'", "yes"),
        ("Did we try sma_cross on EDGE in 1999?", "no.", "passed"),
        ("Have we tried fast=8 and slow=21?", "yes.", "no."),
        ("Have we tried sma_cross with target_r=0?", "run, with bars", "no."),
        ("Have we tried sma_cross from 1999 to 2001?", "no.", "passed"),
        ("Have we tried fast=9?", "no.", "yes"),
        ("Why was fast=8, slow=21 dropped?", "slow=21 was dropped: the gate at stage 2", "slow=40"),
        ("Why did we reject fast 8, slow 21 on EDGE?", "was not dropped", "NOISE"),
        ("Why was fast=8, slow=22 dropped?", "no campaign is recorded", "gate"),
        ("Which strategies passed?", "passed, with 2 of 2", "advice"),
        ("Why was sma_cross rejected on NOISE?", "failed ", "EDGE"),
        ("What is sma_cross?", "is the strategy", "EDGE"),
        ("What is NOISE?", "synthetic instrument", "sma_cross"),
    ],
)
def test_records(call, text, said, unsaid):
    asked = call("ask", text)
    assert (asked["grounding_source"], asked["candidates"]) == ("record", [])
    assert asked["answer"].startswith("From the records")
    assert said in asked["answer"] and unsaid not in asked["answer"]


@pytest.mark.parametrize(
    "text",
    [
        "Why did EDGE drop?",
        "What is a backtest?",
        "What haven't we tried on EDGE?",
        "Have we tried sma_cross on EDGE with a trailing stop?",
        "Is EDGE going up?",
        "Should we test sma_cross on EDGE?",
        "How do I run sma_cross?",
        "Have we tried sma_cross on EDGE before 2030?",
        "Have we tried sma_cross from 1999 on?",
        "Which strategy should I pick?",
    ],
)
def test_not_questions_about_records(call, text):
    assert call("ask", text)["grounding_source"] != "record"


def test_a_drop_has_its_predicate_and_value_and_replays(call, campaign, project):
    set_terms(project, "NOISE", costs=Costs(spread=1))
    point = campaign("NOISE", {"fast": [8], "slow": [22]})
    run_line = call(
        "run", "sma_cross", "--instrument", "NOISE", "--set", "fast=8", "--set", "slow=22"
    )
    assert point["verdict"] == "rejected"
    value = run_line["metrics"]["net_expectancy_r"]
    answer = call("ask", "Why was slow=22 dropped?")["answer"]
    assert f"needs net_expectancy_r > 0, and its net_expectancy_r was {value:.6g}" in answer
    tried = call("ask", "Have we tried sma_cross?")
    campaign("NOISE", {"fast": [5], "slow": [50]})
    assert call("ask", "--replay", tried["trace_hash"])["same"]
