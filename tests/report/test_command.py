import json
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path

import msgspec
import numpy as np
import pytest

from aura.backtest.grid import Grid
from aura.backtest.loading import load_study
from aura.backtest.sweep import sweep
from aura.campaign.ledger import standings
from aura.campaign.store import load_result, save_result
from aura.campaign.tables import Tables
from aura.canonical import content_id
from aura.documents.costs import Costs
from aura.market.store import store_bars
from aura.nodes.strategies import sma_cross
from aura.registry.runs import append_runs, get_run
from aura.report import writing
from aura.report.limits import PAGE_BYTES
from aura.report.verdicts import verdict_of
from tests.campaign import lab
from tests.report.gallery import MARKUP, embedded


def words(path):
    """What a reader sees with no script running."""
    body = re.sub(r"(?s)<(script|style)\b.*?</\1>", "", path.read_text("utf-8"))
    return " ".join(unescape(re.sub("<[^>]*>", " ", body)).split())


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("full", ["2 cells: 1 passed, 1 rejected", "earned on unseen bars", "not reached"]),
        ("ladder", ["Rung 1: Gate net_expectancy_r > 99 0", "uncorrected for selection"]),
        ("inconclusive", ["Inconclusive", "too few trades to judge", "Synthetic data"]),
        ("no trades", ["There were no trades."]),
        ("unknown costs", ["not a verdict", "costs of this instrument are unknown"]),
        ("run", ["One backtest, not a verdict", "fast=7, slow=30", "length = 7"]),
        ("sweep", ["flattered by luck", "The best of 6"]),
        ("odd names", [MARKUP]),
    ],
)
def test_a_page_says_what_was_found_and_how_to_reproduce_it(gallery, name, phrases):
    text = words(gallery.page(name))
    for phrase in (*phrases, f"aura runs reproduce {gallery.ids[name]}"):
        assert phrase in text
    assert ("Synthetic data" in text) == (name != "unknown costs")


def test_a_page_holds_every_id_and_nothing_of_the_machine(gallery):
    result, page = load_result(gallery.project, gallery.ids["full"]), gallery.page("full")
    manifest = result.cells[0].sweep.manifest
    ids = (result.campaign_id, result.process_id, manifest.strategy_id, manifest.data_hash)
    assert all(f"content:{one}" in words(page) for one in ids)
    text = page.read_text("utf-8")
    assert str(gallery.project.root) not in text and sys.prefix not in text
    assert "default-src 'none'" in text[:1000]


def test_names_cannot_open_or_close_an_element(gallery):
    text = gallery.page("odd names").read_text("utf-8")
    assert MARKUP not in text and "<img src=x" not in text
    assert MARKUP in embedded(gallery.page("odd names"))[1]["strategy"]


@pytest.mark.parametrize("name", ["full", "run", "sweep"])
def test_the_same_record_gives_the_same_bytes_anywhere(aura, gallery, copy, name):
    done = aura("report", gallery.ids[name][:10], "--out", "new/page.html", "--json")
    kind = "campaign" if name == "full" else name
    path = Path("new/page.html")
    assert json.loads(done.out) == {"kind": kind, "id": gallery.ids[name], "path": str(path)}
    assert path.read_bytes() == gallery.page(name).read_bytes()


def test_a_sweeps_map_has_each_points_own_figure(gallery):
    study = load_study(gallery.project, sma_cross, "EDGE")
    grid = Grid.of(sma_cross.space, {"fast": [3, 9, 10], "slow": [30, 50]})
    expected = sweep(study, grid, execution=lab.COMPILED).metrics["net_expectancy_r"]
    [sheet] = embedded(gallery.page("sweep"))
    assert sheet["map"]["layers"][0]["values"] == pytest.approx(expected)
    assert sheet["map"]["chosen"] == list(np.unravel_index(expected.argmax(), grid.shape))


def test_campaign_run_writes_the_page_once_and_again_when_the_ledger_grows(aura, project):
    lab.stock(project, EDGE=lab.edge())
    file = lab.campaign_file(project, lab.SCREEN, "EDGE", windows=[lab.first_bars(3000)])
    unrun = aura("report", file)
    assert unrun.code == 1 and "aura campaign run" in unrun.err

    path = Path(aura("campaign", "run", file).out.splitlines()[-1].removeprefix("report "))
    first = path.stat().st_ino
    repeat = aura("campaign", "run", file, "--json")
    assert json.loads(repeat.out)["cells"] and f"report {path}" in repeat.err
    assert path.stat().st_ino == first
    for argument in (file, "c"):
        assert aura("report", argument, "--out", "mine.html").out == "mine.html\n"
        assert Path("mine.html").read_bytes() == path.read_bytes()

    aura("run", "sma_cross", "--instrument", "EDGE", "--set", "fast=4")
    aura("campaign", "run", file)
    assert "in 2 searches" in words(path)
    shutil.rmtree(project.cache)
    assert aura("campaign", "run", file).code == 0 and path.is_file()

    store_bars(project, "EDGE", lab.edge(), costs=Costs(spread=5.0), synthetic=True)
    assert aura("report", file).code == 1  # the stored result is of other costs


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["0123456789abcdef"], "no campaign, result, sweep or run"),
        (["nonesuch"], "unknown campaign"),
        (["absent.json"], "no such file"),
        (["c"], "ambiguous"),
        (["full", "--out", "Aura.toml"], "not an HTML file"),
        (["full", "--out", "runs"], "not an HTML file"),
        (["full", "--cell", "3"], "from 1 to 2"),
        (["full", *(f"--cell={n}" for n in range(1, 26))], "limit on cells"),
        (["run", "--cell", "1"], "only a campaign has cells"),
    ],
)
def test_refusals(aura, gallery, monkeypatch, arguments, complaint):
    monkeypatch.chdir(gallery.project.root)
    done = aura("report", gallery.ids.get(arguments[0], arguments[0]), *arguments[1:])
    assert (done.code, done.out) == (1, "") and complaint in done.err


def test_a_run_whose_figures_cannot_be_had_again_gets_no_page(aura, gallery, copy):
    report = get_run(copy, gallery.ids["run"])
    metrics = msgspec.structs.replace(report.metrics, total_net_r=1e6)
    altered = msgspec.structs.replace(report, metrics=metrics)
    append_runs(copy, [altered])
    done = aura("report", content_id(altered))
    assert done.code == 1 and "no longer gives" in done.err


def test_a_sweep_with_lost_records_gets_no_page(aura, gallery, copy):
    log = copy.runs / "runs.jsonl"
    log.write_bytes(b"".join(log.read_bytes().splitlines(keepends=True)[:-1]))
    done = aura("report", gallery.ids["sweep"])
    assert done.code == 1 and "lacks 1 of this sweep's 6 points" in done.err


def test_a_pass_that_the_ledger_overturns_is_not_called_an_edge(gallery):
    result = load_result(gallery.project, gallery.ids["full"])
    standing = standings(gallery.project, result)[1]
    doubted = msgspec.structs.replace(standing, overfit_probability=0.3)
    assert "may be luck" in verdict_of(result, result.cells[1], doubted).headline


def test_a_pass_that_no_gate_tested_for_luck_is_marked(gallery):
    result = load_result(gallery.project, gallery.ids["full"])
    sweep, _, *later = result.cells[1].stages
    cell = msgspec.structs.replace(result.cells[1], stages=(sweep, *later))
    verdict = verdict_of(result, cell, standings(gallery.project, result)[1])
    assert verdict.word == "Passed uncorrected" and "no gate tested for luck" in verdict.headline


def test_out_follows_a_link(aura, gallery, copy):
    Path("latest.html").symlink_to("kept.html")
    assert aura("report", gallery.ids["ladder"], "--out", "latest.html").code == 0
    assert Path("kept.html").read_bytes() == gallery.page("ladder").read_bytes()


def test_many_cells_fit_and_any_of_them_can_be_shown(gallery, copy):
    result = load_result(copy, gallery.ids["full"])
    noise, edge = result.cells
    many = msgspec.structs.replace(result, cells=(*[noise] * 150, *[edge] * 30))
    save_result(copy, many, Tables())
    path = writing.write_report(copy, result.id).path
    overview, *sheets = embedded(path)
    assert path.stat().st_size < PAGE_BYTES.most and overview["listed"] == 180
    assert [sheet["instrument"] for sheet in sheets] == ["EDGE"] * 24
    [_, sheet] = embedded(writing.write_report(copy, result.id, cells=[7]).path)
    assert sheet["instrument"] == "NOISE"


def test_data_gives_way_until_the_page_fits(gallery, copy, monkeypatch):
    most = gallery.page("full").stat().st_size - 100_000
    monkeypatch.setattr(writing, "PAGE_BYTES", PAGE_BYTES._replace(most=most))
    assert writing.write_report(copy, gallery.ids["full"]).path.stat().st_size <= most


def test_a_campaigns_page_is_written_without_the_heavy_libraries(gallery, copy):
    script = (
        "import sys; from aura.cli.main import run;"
        f"assert run(['report', '{gallery.ids['full']}']) == 0;"
        "assert not {'plotly', 'numba', 'polars', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
