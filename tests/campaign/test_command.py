import csv
import json
import shutil

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aura.backtest.execution import Execution
from aura.campaign import lookup, runner
from aura.campaign.checks import check_results
from aura.campaign.judge import judge
from aura.campaign.plan import plan_campaign
from aura.campaign.store import list_results, load_result, load_table, result_path, table_path
from aura.canonical import content_id, encode
from aura.documents.costs import Costs
from aura.documents.validation import read_campaign
from aura.faults import Refusal
from aura.registry.runs import list_runs
from tests.campaign.lab import (
    FULL,
    GENERALIZE,
    IMPOSSIBLE,
    MONTE_CARLO,
    PROFITABLE,
    SCREEN,
    campaign_file,
    edge,
    first_bars,
    gate,
    ladder,
    noise,
    stock,
    sweep,
    walk_forward,
)

EVERYTHING = {"persist_taps": ["net_r_equity"], "emit": ["family_table", "selection_report"]}


@pytest.fixture
def campaign(project):
    stock(project, EDGE=edge(), NOISE=noise())
    return campaign_file(project, [*FULL, GENERALIZE], "EDGE", "NOISE", presentation=EVERYTHING)


@pytest.fixture
def no_sweeps(monkeypatch):
    return lambda: monkeypatch.setattr(runner, "judge", lambda *_: pytest.fail("it swept"))


def run_json(aura, file):
    done = aura("campaign", "run", file, "--json")
    assert done.code == 0, done.err
    return json.loads(done.out)


def test_json_has_the_cells_and_the_registry_reproduces_their_runs(aura, project, campaign):
    passed, rejected = run_json(aura, campaign)["cells"]
    assert list(passed)[:6] == ["strategy", "instrument", "window", "verdict", "selected", "stages"]
    assert (passed["verdict"], rejected["verdict"]) == ("passed", "rejected")
    assert rejected["selected"] is None
    records = list(list_runs(project))
    assert passed["selected"] in [json.loads(record.line) for record in records]
    assert len(records) == 2 + 4
    for record in records:
        assert aura("runs", "reproduce", record.id).code == 0


def test_the_prose_says_what_survived_what_stopped_the_rest_and_what_was_corrected(aura, campaign):
    out = aura("campaign", "run", campaign).out
    for words in (
        "PASSED: sma_cross on EDGE (synthetic), 2024-01-01 to 2024-04-16 16:00",
        "9 of 9 points survived.",
        "REJECTED: sma_cross on NOISE",
        "None of 9 points survived: ",
        " failed net_expectancy_r > 0",
        "The verdict is corrected for the search over the campaign's 18 points.",
        "Out of sample, in 4 folds: +",
        "Monte Carlo of the out-of-sample trades",
        "Ledger: 9 distinct points tried on these bars in 1 search;",
    ):
        assert words in out


def test_the_prose_owns_up_to_what_was_not_done(aura, project):
    stock(project, EDGE=edge())
    file = campaign_file(project, [sweep(), gate(PROFITABLE), MONTE_CARLO], "EDGE")
    out = aura("campaign", "run", file).out
    assert "not corrected for the search" in out and "no out-of-sample figure" in out
    assert "uncorrected for selection" in out and "PASSED, UNCORRECTED: " in out


def test_a_repeat_sweeps_nothing_and_adds_nothing(aura, project, campaign, no_sweeps):
    def files():
        return {p: p.read_bytes() for p in project.runs.rglob("*.*") if "cache" not in p.parts}

    first, before = aura("campaign", "run", campaign, "--json"), files()
    no_sweeps()
    again = aura("campaign", "run", "c", "--json")
    assert (again.out, files()) == (first.out, before)
    assert "stored result" in again.err


def test_workers_and_engine_path_change_no_byte(project):
    stock(project, EDGE=edge())
    pipeline = [sweep(deflate=True), walk_forward(2, 700, 200), MONTE_CARLO]
    file = campaign_file(project, pipeline, "EDGE", windows=[first_bars(1200)])
    plan = plan_campaign(project, read_campaign(file))
    ways = (Execution(1, compiled=False), Execution(1, compiled=True), Execution(3, compiled=True))
    assert len({encode(judge(plan, way)[0]) for way in ways}) == 1


def test_nothing_old_is_reused_and_the_old_still_reproduces(aura, project):
    stock(project, X=edge())
    file = campaign_file(project, SCREEN, "X")
    results = [run_json(aura, file)]
    assert aura("data", "set", "X", "--spread", "0.2").code == 0
    results.append(run_json(aura, file))
    shutil.rmtree(project.cache, ignore_errors=True)
    stock(project, X=edge(5))
    results.append(run_json(aura, file))
    results.append(run_json(aura, campaign_file(project, SCREEN, "X", axes={"fast": [4, 5]})))
    assert len({content_id(result["cells"][0]["selected"]["metrics"]) for result in results}) == 4
    assert len(list_results(project)) == 4
    assert all(runner.reproduce_result(project, result).same for result in list_results(project))


NODE = """
from aura.nodes.api import node

def lean(x):
    return {sign}x

@node
def tilt(x: float) -> float:
    "Leans."
    return lean(x)
"""


def test_an_edit_to_a_nodes_helper_is_not_met_with_the_old_result(aura, project):
    stock(project, X=edge())
    project.nodes.mkdir()
    (project.nodes / "tilt.py").write_text(NODE.format(sign=""))
    blueprint = {
        "format_version": 1,
        "kind": "blueprint",
        "name": "tilted",
        "nodes": {"tilt": {"type": "Tilt"}, "exposure": {"type": "Exposure"}},
        "wires": {"tilt.x": "bars.close", "exposure.signal": "tilt"},
        "outputs": {"exposure": "exposure"},
    }
    (project.root / "tilted.json").write_text(json.dumps(blueprint))
    assert aura("graph", "register", "tilted.json").code == 0
    content = aura("graph", "introspect", "--content-id", "tilted").out.strip()
    strategies = [{"ref": {"content_id": content.removeprefix("content:")}}]
    options = {"strategies": strategies, "windows": [first_bars(100)]}
    file = campaign_file(project, [sweep("total_pips")], "X", **options)
    before = run_json(aura, file)["cells"][0]["selected"]["metrics"]["total_pips"]
    [old] = list_results(project)
    (project.nodes / "tilt.py").write_text(NODE.format(sign="-"))
    assert run_json(aura, file)["cells"][0]["selected"]["metrics"]["total_pips"] == -before != 0
    differences = runner.reproduce_result(project, old).differences
    assert "cells[0].selected.metrics.total_pips" in differences


@pytest.mark.parametrize(
    "pipeline",
    [
        [sweep()],
        [sweep("total_pips", deflate=True)],
        [sweep("total_pips"), ladder([gate(("n_trades", "gt", 0))], [gate(("sqn", "gt", 0))])],
        [sweep("total_pips"), walk_forward()],
        [sweep("total_pips"), MONTE_CARLO],
    ],
)
def test_unknown_costs_are_refused_with_the_command_that_mends_it(
    aura, project, no_sweeps, pipeline
):
    stock(project, Costs(), X=edge())
    no_sweeps()
    done = aura("campaign", "run", campaign_file(project, pipeline, "X"))
    assert (done.code, done.out) == (1, "")
    assert "the costs of X are unknown" in done.err and "aura data set X --spread" in done.err


def test_problems_of_set_up_are_refused_together_before_any_work(aura, project, no_sweeps):
    stock(project, X=noise())
    no_sweeps()
    pipeline = [sweep(), gate(IMPOSSIBLE), walk_forward()]
    file = campaign_file(project, pipeline, "X", "GONE", windows=[first_bars(7999), (0, 5)])
    done = aura("campaign", "run", file)
    assert (done.code, done.out) == (1, "")
    assert "needs 8,000 bars" in done.err and "X has 7,999" in done.err
    assert "GONE" in done.err and "X has no bars from 1970" in done.err


def test_generalize_is_refused_with_one_instrument(aura, project):
    stock(project, X=noise())
    done = aura("campaign", "run", campaign_file(project, [sweep(), GENERALIZE], "X"))
    assert done.code == 1 and "at least two instruments" in done.err


def test_too_many_points_are_refused_at_once(aura, project):
    stock(project)
    axes = {"fast": list(range(1, 3001)), "slow": list(range(1, 3001))}
    done = aura("campaign", "run", campaign_file(project, SCREEN, "A", "B", "C", axes=axes))
    assert done.code == 1 and "20,000,000; this is 27,000,000" in done.err


def test_the_presentation_writes_the_table_the_report_and_the_curves(aura, project, campaign):
    printed = run_json(aura, campaign)
    files = {path.name: path for path in map(project.root.joinpath, printed["files"])}
    rows = list(csv.DictReader(files["family_table.csv"].read_text().splitlines()))
    assert len(rows) == 18 and (rows[5]["param.fast"], rows[5]["param.slow"]) == ("6", "40")
    for row in rows:
        assert (row["survived"] == "true") == (row["dropped_by"] == "")
        if row["dropped_by"]:
            assert row["dropped_value"] == row[row["dropped_by"].split()[0]]
    selected = printed["cells"][0]["selected"]
    report = json.loads(files["selection_report.json"].read_text())["cells"][0]
    assert report["selected"] == selected and len(report["leaders"]) == 9
    last = files["cell1-net_r_equity.csv"].read_text().split(",")[-1]
    assert float(last) == pytest.approx(selected["metrics"]["total_net_r"])
    assert "cell2-net_r_equity.csv" not in files


def test_a_name_is_never_a_formula_in_the_family_table(aura, project):
    from aura.blueprints.wiring import wire
    from aura.nodes.strategies import buy_and_hold
    from aura.nodes.vocabulary import vocabulary
    from aura.registry.blueprints import BLUEPRINTS

    stock(project, X=noise())
    named = wire(msgspec.structs.replace(buy_and_hold.blueprint, name="=1+1"), vocabulary(None))
    BLUEPRINTS.put(project, named.blueprint)
    options = {"axes": {}, "windows": [first_bars(50)], "presentation": {"emit": ["family_table"]}}
    file = campaign_file(project, [sweep()], "X", strategy=named, **options)
    [table] = [name for name in run_json(aura, file)["files"] if name.endswith(".csv")]
    assert ",'=1+1," in (project.root / table).read_text()


def test_a_stored_result_says_why_a_point_was_dropped(project):
    stock(project, X=edge())
    rungs = ladder([gate(IMPOSSIBLE)], [gate(("n_trades", "gt", 300))])
    file = campaign_file(project, [sweep(), rungs], "X")
    [cell] = runner.run_campaign(project, read_campaign(file)).cells
    [point] = lookup.find_points(cell, {"fast": 9, "slow": 40, "target_r": 0})
    fate, row = lookup.fate(project, cell, point), load_table(project, cell.family)[point]
    assert encode(fate.params) == b'{"fast":9,"slow":40}' and not fate.survived
    assert [(drop.rung, drop.check.metric, drop.value) for drop in fate.drops] == [
        (1, "net_expectancy_r", row["net_expectancy_r"]),
        (2, "n_trades", row["n_trades"]),
    ]
    assert lookup.find_points(cell, {"fast": 3}) == [0, 1, 2]
    assert lookup.find_points(cell, {"fast": 4}) == lookup.find_points(cell, {"no": 1}) == []
    assert lookup.fate(project, cell, cell.featured.choice.point).selected
    total = lookup.sums_by_block(
        load_table(project, cell.featured.trades), lookup.cell_blocks(cell)
    ).sum()
    assert total == pytest.approx(cell.selected.metrics.total_net_r)


def test_damage_is_found_and_mended_by_running_again(aura, project, campaign):
    first = run_json(aura, campaign)
    stored = result_path(project, first["id"])
    for path, damage in (
        (stored, lambda data: data.replace(b"rejected", b"passed")),
        (table_path(project, first["cells"][0]["family"]), lambda data: data[:-8]),
    ):
        assert not list(check_results(project))
        path.write_bytes(damage(path.read_bytes()))
        assert [fault.where for fault in check_results(project)] == [str(path)]
        assert run_json(aura, campaign) == first
    stored.write_bytes(b'{"format_version":2}')
    done = aura("campaign", "run", campaign)
    assert done.code == 1 and "Upgrade Aura" in done.err


def test_a_mangled_result_is_refused_or_unchanged(project, campaign):
    result = runner.run_campaign(project, read_campaign(campaign))
    path = result_path(project, result.id)
    sound = path.read_bytes()
    assert load_result(project, f"content:{result.id[:8]}") == result

    @settings(max_examples=100)
    @given(st.integers(0, len(sound)), st.integers(0, 9), st.binary(max_size=4))
    def mangle(at, cut, inserted):
        path.write_bytes(sound[:at] + inserted + sound[at + cut :])
        try:
            assert load_result(project, result.id) == result
        except Refusal as refused:
            assert refused.faults[0].code in ("damaged_record", "newer_format")

    mangle()


def test_the_demo_passes_the_planted_edge_and_rejects_the_noise(aura, tmp_path):
    done = aura("demo", tmp_path / "demo", "--json")
    cells = json.loads(done.out)["cells"]
    verdicts = {cell["instrument"]: cell["verdict"] for cell in cells}
    assert verdicts == {"SYNTH_EDGE": "passed", "SYNTH_NOISE": "rejected"}
    assert all(cell["synthetic"] for cell in cells) and "synthetic" in done.err
