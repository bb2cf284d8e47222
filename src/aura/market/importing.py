"""Vendors' files into a project's instruments."""

import logging
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from aura.documents.costs import Costs
from aura.faults import refusal
from aura.market import catalog
from aura.market.catalog import NO_COSTS, Entry, Repair
from aura.market.reading.assembly import Reading, read_tables
from aura.market.reading.choices import Choices
from aura.market.reading.decoders import Decoders
from aura.market.reading.files import tables_in
from aura.market.store import Mode, store_bars
from aura.project import Project

notices = logging.getLogger("aura")

AS_WRITTEN = Choices()
_SHOWN_REPAIRS = 30


class Imported(NamedTuple):
    """The instrument as it now stands, how many bars the files held, and what was repaired."""

    entry: Entry
    bars_read: int
    repairs: tuple[Repair, ...]


def read_files(
    paths: Sequence[Path],
    choices: Choices = AS_WRITTEN,
    *,
    stored_bar_ms: int | None = None,
    on_rows: Callable[[int], None] = lambda rows: None,
) -> Reading:
    """The bars in some files, without storing them. `on_rows` is told of each batch of rows."""
    if not paths:
        raise refusal("no_files", "there are no files to read")
    with closing(Decoders()) as decoders:
        tables = [t for path in paths for t in tables_in(Path(path), choices.encoding, decoders)]
        reading = read_tables(tables, choices, stored_bar_ms=stored_bar_ms, on_rows=on_rows)
    announce(reading.repairs)
    return reading


def import_files(
    project: Project,
    paths: Sequence[Path],
    name: str,
    choices: Choices = AS_WRITTEN,
    *,
    pip_size: float | None = None,
    costs: Costs = NO_COSTS,
    mode: Mode = "merge",
    on_rows: Callable[[int], None] = lambda rows: None,
) -> Imported:
    """Read the files and add their bars to an instrument. After a refusal, nothing is stored."""
    before = catalog.find_entry(project, catalog.checked_name(name))
    terms = catalog.with_terms(before or Entry(name), pip_size, costs)
    stored = before.versions[-1].bar_ms if before and mode != "replace" else None
    reading = read_files(paths, choices, stored_bar_ms=stored, on_rows=on_rows)
    if reading.spread is not None and reading.spread < 0:
        raise refusal(
            "crossed_quotes",
            "the bid is mostly above the ask, so the columns are not what they seem",
            fix="Say what each column holds with --columns.",
        )
    if reading.spread is not None and terms.costs.spread is None:
        costs = replace(costs, spread=reading.spread)
        notices.info("the median spread of the quotes, %g, is now that of %s", reading.spread, name)
    entry = store_bars(
        project,
        name,
        reading.bars,
        pip_size=pip_size,
        costs=costs,
        mode=mode,
        sources=[_file_name(str(path)) for path in paths],
        repairs=[replace(repair, file=_file_name(repair.file)) for repair in reading.repairs],
        factors=reading.factors,
        allow_jump=choices.allow_jump,
    )
    return Imported(entry, len(reading.bars), reading.repairs)


def announce(repairs: Sequence[Repair]) -> None:
    """Give notice of repairs."""
    for repair in repairs[:_SHOWN_REPAIRS]:
        notices.warning("%s", repair)
    if len(repairs) > _SHOWN_REPAIRS:
        notices.warning("and %d more repairs: see aura data show", len(repairs) - _SHOWN_REPAIRS)


def _file_name(label: str) -> str:
    """Without its folder, so that a project does not record where its owner keeps things."""
    path, *inside = label.encode(errors="replace").decode().split(" > ")
    return " > ".join([Path(path).name, *inside])
