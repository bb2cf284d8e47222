"""The page in real Chromium. In every test the console must stay clean, and nothing be fetched."""

import csv

import numpy as np
import pytest

from aura.campaign.store import load_result, load_table
from aura.documents.layout import time_text
from tests.report.gallery import FIVE_AXES, MARKUP, ODD_INSTRUMENT, ODD_STRATEGY

SHEET = ".sheet:not([hidden])"


@pytest.fixture
def visit(browser, gallery):
    complaints, requests, pages = [], [], []

    def open_page(name, width=1280, **options):
        page = browser.new_page(viewport={"width": width, "height": 900}, **options)
        pages.append(page)
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("dialog", lambda dialog: complaints.append(dialog.message))
        own = gallery.page(name).as_uri()
        page.on("request", lambda request: request.url == own or requests.append(request.url))
        page.goto(own)
        drawn(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert complaints == []
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == []


def drawn(page, sheet=""):
    page.wait_for_selector(f"html[data-drawn^='cell-{sheet}']")


def card(page, view):
    return page.locator(f"{SHEET} [data-view={view}]")


def traces(page, view):
    """A chart's traces by name; those without one, by type."""
    script = """chart => chart.data.map(trace => JSON.parse(JSON.stringify(
        trace, (_, value) => ArrayBuffer.isView(value) ? [...value] : value)))"""
    found = card(page, view).locator(".chart").evaluate(script)
    return {trace.get("name") or trace.get("type"): trace for trace in reversed(found)}


def charts_with_marks(page):
    script = """cards => cards
        .filter(card => card.querySelector(".cartesianlayer .trace path, .hm image"))
        .map(card => card.dataset.view)"""
    return set(page.locator(f"{SHEET} [data-view]").evaluate_all(script))


def column(table, name):
    at = table.locator("th").all_inner_texts().index(name) + 1
    return table.locator(f"tbody td:nth-child({at})").all_inner_texts()


def saved_rows(page, section):
    with page.expect_download() as download:
        section.get_by_role("button", name="Save as CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_whole_campaign_draws_and_its_controls_work(visit, gallery):
    page = visit("full", timezone_id="Asia/Tokyo")
    noise, edge = load_result(gallery.project, gallery.ids["full"]).cells
    views = {"map", "luck", "equity", "fan", "histogram", "instruments", "frozen", "candles"}
    assert charts_with_marks(page) == views
    assert page.locator(f"{SHEET} .badge").first.text_content() == "Passed"

    unseen = load_table(gallery.project, edge.walk_forward.trades)
    curves = traces(page, "equity")
    assert curves["Out of sample"]["y"][-1] == pytest.approx(unseen["net_r"].sum())
    assert curves["Out of sample"]["x"][1] == time_text(unseen["exit_ms"][0])  # not Tokyo's time
    assert curves["In sample"]["y"][-1] == pytest.approx(edge.featured.report.metrics.total_net_r)

    trades = card(page, "candles")
    for button, at in (("Worst", unseen["net_r"].argmin()), ("Best", unseen["net_r"].argmax())):
        trades.get_by_role("button", name=button).click()
        assert trades.locator("input").input_value() == str(at + 1)
        assert time_text(unseen["entry_ms"][at]) in trades.locator(".trade").inner_text()
        marks = traces(page, "candles")
        assert unseen["stop"][at] in marks["First stop"]["y"]
        assert unseen["exit"][at] in marks["Exit"]["y"]
        assert unseen["entry"][at] in marks["Long" if unseen["side"][at] > 0 else "Short"]["y"]
    trades.locator("select").select_option(label="In sample")
    trades.get_by_role("button", name="Next").click()
    assert trades.locator("input").input_value() == "2"
    trades.get_by_role("button", name="Whole window").click()
    assert len(traces(page, "candles")["Exit"]["x"]) == edge.featured.report.metrics.n_trades
    box = trades.locator(".nsewdrag").bounding_box()
    page.mouse.move(box["x"] + 100, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 112, box["y"] + 20, steps=3)
    page.mouse.up()
    trades.locator(".chart").evaluate("chart => new Promise(done => setTimeout(done, 100))")
    assert set(np.diff(traces(page, "candles")["candlestick"]["x"])) == {1}  # single bars again

    family = card(page, "family")
    counts = sorted(load_table(gallery.project, edge.family)["n_trades"].astype(int).tolist())
    for expected in (counts, counts[::-1]):
        family.get_by_role("button", name="n_trades").click()
        assert column(family, "n_trades") == [f"{count:,}" for count in expected]
    exported = [float(row["net_expectancy_r"]) for row in saved_rows(page, family)]
    assert sorted(exported) == sorted(load_table(gallery.project, edge.family)["net_expectancy_r"])

    page.locator("#overview").get_by_text("rejected", exact=True).click()
    drawn(page, "1")
    assert charts_with_marks(page) == views - {"fan", "frozen"}
    assert "Best of the dropped" in traces(page, "map")
    assert f"This point, {noise.featured.statistic:.2f}" in traces(page, "luck")

    page.set_viewport_size({"width": 700, "height": 900})
    page.locator("#overview").get_by_text("passed", exact=True).click()
    drawn(page, "2")  # which was hidden while the window shrank
    assert card(page, "equity").locator(".main-svg").first.bounding_box()["width"] < 700

    background = "chart => chart.layout.paper_bgcolor"
    light = card(page, "map").locator(".chart").evaluate(background)
    page.locator("#theme").click()
    drawn(page)
    assert card(page, "map").locator(".chart").evaluate(background) != light


def test_any_two_of_five_axes_can_be_drawn(visit, gallery):
    page = visit("five axes", color_scheme="dark")
    [cell] = load_result(gallery.project, gallery.ids["five axes"]).cells
    names = [name for name, _ in cell.sweep.axes]
    values = load_table(gallery.project, cell.family)["net_expectancy_r"]
    grid = values.reshape([len(axis) for _, axis in cell.sweep.axes])
    grid = grid.take(np.argsort(FIVE_AXES["fast"]), names.index("fast"))
    chosen = {n: sorted(FIVE_AXES[n]).index(v) for n, v in cell.featured.choice.params.items()}
    controls = card(page, "map")

    controls.locator("[name=x]").select_option(label="target_r")
    controls.locator("[name=y]").select_option(label="fast")
    through = tuple(slice(None) if n in ("fast", "target_r") else chosen[n] for n in names)
    shown = traces(page, "map")
    assert np.array(shown["heatmap"]["z"]) == pytest.approx(grid[through])
    assert (shown["Selected"]["x"], shown["Selected"]["y"]) == (
        [chosen["target_r"]],
        [chosen["fast"]],
    )
    assert {"Plateau", "Survived"} <= set(shown)

    held = [names.index(name) for name in ("allow_short", "slow", "stop_atr")]
    for at in held:
        controls.locator(f"[name=held-{at}]").select_option(label="best of all")
    shown = traces(page, "map")
    assert np.array(shown["heatmap"]["z"]) == pytest.approx(grid.max(axis=tuple(held)))
    assert shown["heatmap"]["z"][shown["Peak"]["y"][0]][shown["Peak"]["x"][0]] == pytest.approx(
        values.max()
    )

    family = card(page, "family")
    family.get_by_role("button", name="Next").click()
    assert column(family, "rank")[0] == "13"
    assert set(column(family, "allow_short")) <= {"true", "false"}


def test_names_stay_text_and_a_narrow_page_does_not_overflow(visit):
    page = visit("odd names", width=360)
    assert page.locator("h1").text_content() == MARKUP
    assert page.title().startswith(MARKUP)
    assert page.locator("body img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    labels = card(page, "instruments").locator(".ytick text").all_text_contents()
    assert labels[0] == f"{ODD_INSTRUMENT[:15]}…"
    [first, *_] = saved_rows(page, card(page, "family"))
    assert (first["strategy"], first["instrument"]) == (f"'{ODD_STRATEGY}", f"'{ODD_INSTRUMENT}")
    assert saved_rows(page, page.locator("#overview"))[0]["strategy"] == f"'{ODD_STRATEGY}"


@pytest.mark.parametrize(
    ("name", "views"),
    [
        ("one axis", {"map", "luck", "equity", "histogram", "candles"}),
        ("no trades", {"equity", "candles"}),
        ("run", {"equity", "histogram", "candles"}),
    ],
)
def test_other_shapes_draw(visit, name, views):
    page = visit(name)
    assert charts_with_marks(page) == views
    words = page.locator("main").inner_text()
    assert "NaN" not in words and "null" not in words
