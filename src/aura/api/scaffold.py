"""A new project that works at once."""

import os
from pathlib import Path
from typing import NamedTuple

from aura.api import samples
from aura.blueprints.source import source_of
from aura.documents.costs import Costs
from aura.documents.layout import readable
from aura.faults import refusal
from aura.market.catalog import instrument_names
from aura.market.store import store_bars
from aura.market.synthetic import synthetic_bars
from aura.nodes.strategies import STANDARD
from aura.project import Project, mark_project
from aura.registry.blueprints import BLUEPRINTS
from aura.registry.store import PROCESSES
from aura.storage import MARKER, write_atomic

CAMPAIGN_FILE = "sample.campaign.json"


class Scaffold(NamedTuple):
    """`written` are the new files, and `kept` those that were there, and are left as they were."""

    project: Project
    campaign: Path
    written: tuple[str, ...]
    kept: tuple[str, ...]


def scaffold(folder: Path) -> Scaffold:
    """Make `folder` a project, with samples and synthetic bars. Nothing there is overwritten."""
    folder = folder.expanduser()
    if folder.exists() and not folder.is_dir():
        raise refusal("not_a_folder", "this is a file, not a folder", where=str(folder))
    files = {
        "sample_cross.blueprint.json": readable(source_of(samples.sample_cross)) + "\n",
        "standard.process.json": readable(samples.PROCESS) + "\n",
        CAMPAIGN_FILE: readable(samples.CAMPAIGN) + "\n",
        "nodes/README.md": samples.NODES_README,
        ".gitignore": samples.GITIGNORE,
        "runs/.gitattributes": samples.GITATTRIBUTES,
    }
    names = (MARKER, *files)
    kept = tuple(name for name in names if os.path.lexists(folder / name))
    project = mark_project(folder)
    _register(project)
    _store_synthetic_bars(project)
    for name, text in files.items():
        if name not in kept:
            write_atomic(folder / name, text.encode())
    written = tuple(name for name in names if name not in kept)
    return Scaffold(project, folder / CAMPAIGN_FILE, written, kept)


def _register(project: Project) -> None:
    taken = BLUEPRINTS.names(project)  # a second document would make a name in use ambiguous
    for name, strategy in STANDARD.items():
        if name not in taken:
            BLUEPRINTS.put(project, strategy.blueprint)
    BLUEPRINTS.put(project, samples.sample_cross.blueprint)
    PROCESSES.put(project, samples.PROCESS)


def _store_synthetic_bars(project: Project) -> None:
    stored = instrument_names(project)
    for name, (seed, edge) in samples.INSTRUMENTS.items():
        if name not in stored:
            bars = synthetic_bars(
                samples.BARS, seed, bar_ms=samples.BAR_MS, start_ms=samples.START_MS, edge=edge
            )
            store_bars(project, name, bars, pip_size=0.01, costs=Costs(spread=0.01), synthetic=True)
