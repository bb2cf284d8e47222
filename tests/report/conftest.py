import os
import shutil
from functools import cache
from typing import NamedTuple

import pytest

from aura.project import Project, mark_project
from aura.report.writing import write_report
from tests.report.gallery import build


class Gallery(NamedTuple):
    project: Project
    ids: dict[str, str]
    page: object


@pytest.fixture(scope="session")
def gallery(tmp_path_factory):
    """For reading only. `page(name)` is the path of a record's report."""
    project = mark_project(tmp_path_factory.mktemp("gallery"))
    ids = build(project)
    return Gallery(project, ids, cache(lambda name: write_report(project, ids[name]).path))


@pytest.fixture
def copy(gallery, tmp_path, monkeypatch):
    """A copy of the gallery's project, which is the current folder."""
    skipped = shutil.ignore_patterns("reports")
    monkeypatch.chdir(shutil.copytree(gallery.project.root, tmp_path / "copy", ignore=skipped))
    return Project((tmp_path / "copy").resolve())


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    from playwright.sync_api import sync_playwright

    from benchmarks.report import QUIET

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)
