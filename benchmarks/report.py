"""A report's size, the time to write it, and the time that Chromium takes to draw all of it.

To sweep 100,000 points over a million bars takes minutes, and a page holds the grid and the bars
apart. So the large result is put together from two real ones: the bars, trades and stages of a
small grid on a million bars, and the family of 100,000 points on fewer bars.
"""

import shutil
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace
from playwright.sync_api import Browser, sync_playwright

from aura.campaign.results import CampaignResult
from aura.campaign.runner import run_campaign
from aura.campaign.store import load_table, save_result
from aura.campaign.tables import Tables
from aura.project import Project
from aura.registry.references import load_campaign
from benchmarks.campaign import prepare
from benchmarks.harness import AURA, process, table

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Bars, and the values on each of two axes.
SIZES = ((20_000, 18, 18), (1_000_000, 250, 400))
MOST_EVALUATIONS = 10**9


def seconds_to_open(browser: Browser, path: Path) -> tuple[float, float]:
    """Until the verdict is painted, and until every chart is drawn, in a new window."""
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    start = time.perf_counter()
    page.goto(path.as_uri())
    page.wait_for_function("() => document.documentElement.dataset.drawn")
    drawn = time.perf_counter() - start
    painted = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
    page.close()
    return painted / 1000, drawn


def judged(folder: Path, n_bars: int, across: int, up: int) -> tuple[Project, CampaignResult]:
    axes = {"fast": list(range(2, 2 + across)), "slow": list(range(300, 300 + 2 * up, 2))}
    project = prepare(folder, n_bars, axes)
    return project, run_campaign(project, load_campaign(project, str(folder / "timed.json")))


def stored_result(
    folder: Path, n_bars: int, across: int, up: int
) -> tuple[Project, CampaignResult]:
    if n_bars * across * up <= MOST_EVALUATIONS:
        return judged(folder, n_bars, across, up)
    project, long = judged(folder / "long", n_bars, 4, 4)
    other, wide = judged(folder / "wide", MOST_EVALUATIONS // (across * up), across, up)
    [bars], [grid], tables = long.cells, wide.cells, Tables()
    cell = replace(
        bars,
        points=grid.points,
        family=tables.add(load_table(other, grid.family)),
        sweep=replace(bars.sweep, axes=grid.sweep.axes),
        featured=replace(bars.featured, choice=grid.featured.choice),
    )
    result = replace(long, cells=(cell,))
    save_result(project, result, tables)
    return project, result


def row(browser: Browser, n_bars: int, across: int, up: int) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        project, result = stored_result(Path(scratch), n_bars, across, up)
        page = project.root / "report.html"
        written = process(AURA, "report", result.id, "--out", page, cwd=project.root, repeats=3)
        painted, drawn = min(seconds_to_open(browser, page) for _ in range(3))
        return [
            f"{n_bars:,} x {across * up:,}",
            f"{page.stat().st_size / 1e6:.2f} MB",
            f"{written.seconds:.2f} s, {written.peak_mb:.0f} MB",
            f"{painted:.2f} s",
            f"{drawn:.2f} s",
        ]


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        columns = ("Bars x points", "Page", "aura report", "Verdict shown", "All charts drawn")
        table(columns, (row(chromium, *size) for size in SIZES))
