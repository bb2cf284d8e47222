"""A project: a folder with `Aura.toml`."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from aura.faults import refusal
from aura.storage import CACHE, MARKER, RECORDS, write_atomic

FORMAT_VERSION = 1


class Project(NamedTuple):
    """Where a project keeps things."""

    root: Path

    @property
    def runs(self) -> Path:
        """The records."""
        return self.root / RECORDS

    @property
    def cache(self) -> Path:
        """What is derived from the records, and may be deleted at any time."""
        return self.runs / CACHE

    @property
    def nodes(self) -> Path:
        """The project's own nodes: the only folder that holds code."""
        return self.root / "nodes"


def find_project(start: Path | None = None) -> Project | None:
    """The nearest project at or above `start`, by default the current folder."""
    folder = (start or Path.cwd()).resolve()
    for candidate in (folder, *folder.parents):
        if (candidate / MARKER).is_file():
            _check_marker(candidate / MARKER)
            return Project(candidate)
    return None


def require_project(start: Path | None = None) -> Project:
    """As `find_project`, but refuse where there is none."""
    project = find_project(start)
    if project is None:
        raise refusal(
            "no_project",
            f"no {MARKER} found up from {start or Path.cwd()}",
            fix="Make a project with: aura new DIR",
        )
    return project


def mark_project(folder: Path) -> Project:
    """Make `folder` an empty project, if it is not one yet."""
    if not (folder / MARKER).exists():
        write_atomic(folder / MARKER, f"format_version = {FORMAT_VERSION}\n".encode())
    return require_project(folder)


def _check_marker(marker: Path) -> None:
    try:
        version = tomllib.loads(marker.read_text("utf-8-sig")).get("format_version", 1)
    except (ValueError, RecursionError) as error:
        raise refusal("bad_marker", f"not valid TOML ({error})", where=str(marker)) from None
    if type(version) is not int or version < 1:
        raise refusal(
            "bad_marker", "format_version must be a whole number from 1", where=str(marker)
        )
    if version > FORMAT_VERSION:
        raise refusal(
            "newer_format",
            f"format_version is {version}, and this Aura reads {FORMAT_VERSION}",
            where=str(marker),
            fix="Upgrade Aura to open this project.",
        )
