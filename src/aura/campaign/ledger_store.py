"""The ledger's files: a search in each under `runs/ledger/`, and a roll of them all.

To leave out a search would make every probability on its bars too kind. The roll,
`runs/ledger.jsonl`, shows that one is lost, which bars it bore on, and what to repeat.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from aura.canonical import content_id, encode
from aura.documents.campaign import Window
from aura.documents.stages.base import Record
from aura.faults import Fault, Refusal
from aura.project import Project
from aura.registry.store import Store
from aura.stats.deflation import DRAWS
from aura.stats.selection import Floats
from aura.storage import append_lines_locked, locked, read_lines

_ROLL = "runs/ledger.jsonl"
_DRAW_BYTES = 4 * DRAWS


class Entry(Record, frozen=True):
    """A search. `maxima` is its best statistic in each draw of signs, as little-endian float32."""

    format_version: Literal[1]
    instrument: str
    data_hash: str
    span: Window
    strategy: str
    fixed: dict[str, float]
    axes: dict[str, tuple[float, ...]]
    maxima: Annotated[bytes, msgspec.Meta(min_length=_DRAW_BYTES, max_length=_DRAW_BYTES)]

    @property
    def draws(self) -> tuple[tuple[int, int], Floats]:
        maxima = np.frombuffer(self.maxima, "<f4").astype(np.float64)
        return (self.span.from_ms, self.span.to_ms), maxima

    def shares_bars_with(self, other: "Entry | Listing") -> bool:
        """Bars count as the same under the same name or the same hash."""
        same = self.instrument == other.instrument or self.data_hash == other.data_hash
        ours, theirs = self.span, other.span
        return same and theirs.from_ms < ours.to_ms and ours.from_ms < theirs.to_ms


class Listing(msgspec.Struct, frozen=True):
    """A line of the roll. `about` tells a person which search it was."""

    id: str
    instrument: str
    data_hash: str
    span: Window
    about: str


class Loss(NamedTuple):
    """A search that cannot be counted. One with no listing may have been on any bars."""

    id: str
    listing: Listing | None
    fault: Fault


LEDGER = Store("search", "ledger", Entry)


def enter(project: Project, entry: Entry, about: str) -> None:
    """Store a search, then list it. Only a repeat has to look through the roll."""
    entry_id, roll = content_id(entry), _roll_path(project)
    line = encode(Listing(entry_id, entry.instrument, entry.data_hash, entry.span, about))
    with locked(roll):
        is_repeat = LEDGER.has(project, entry_id)
        LEDGER.put(project, entry)
        if not (is_repeat and _is_listed(roll, entry_id)):
            append_lines_locked(roll, [line])


def read_ledger(project: Project) -> tuple[dict[str, Entry], list[Loss]]:
    """The sound searches by id, and those that are missing, damaged or of a newer format."""
    # The roll goes first, since a search is stored before it is listed.
    listed = {one.id: (where, one) for where, one in _roll(project) if one}
    stored = set(LEDGER.ids(project))
    entries, losses = {}, []
    for entry_id in sorted(stored | listed.keys()):
        where, listing = listed.get(entry_id, ("", None))
        fault = Fault("not_found", f"missing, though {where} lists it", LEDGER.shown_path(entry_id))
        if entry_id in stored:
            try:
                entries[entry_id] = LEDGER.get(project, entry_id)
                continue
            except Refusal as refused:
                fault = refused.faults[0]
        if fault.code != "newer_format":
            fault = replace(fault, fix=_mend(where, listing))
        losses.append(Loss(entry_id, listing, fault))
    return entries, losses


def check_ledger(project: Project) -> Iterator[Fault]:
    """A fault for each search that cannot be counted, and each damaged line of the roll."""
    entries, losses = read_ledger(project)
    yield from (loss.fault for loss in losses)
    for where, listing in _roll(project):
        entry = entries.get(listing.id) if listing else None
        if listing is None or (entry and _bars_of(entry) != _bars_of(listing)):
            fix = "Restore the file from a backup, or delete the line."
            yield Fault("damaged", "damaged: not the listing of a search", where, fix=fix)


def _bars_of(search: Entry | Listing) -> tuple[str, str, Window]:
    return search.instrument, search.data_hash, search.span


def _mend(where: str, listing: Listing | None) -> str:
    which = f" ({listing.about})" if listing else ""
    line = f" and {where}" if listing else ""
    return (
        f"Restore the file from a backup, or repeat that search{which}.\n"
        f"  To go on as if it had never been made, delete the file{line}."
    )


def _roll_path(project: Project) -> Path:
    return project.root / _ROLL


def _is_listed(roll: Path, entry_id: str) -> bool:
    data = roll.read_bytes() if roll.exists() else b""
    return data.find(entry_id.encode(), 0, data.rfind(b"\n") + 1) >= 0


def _roll(project: Project) -> Iterator[tuple[str, Listing | None]]:
    """Each line's place, with its listing unless it is damaged."""
    for number, line in enumerate(read_lines(_roll_path(project)), 1):
        if line.strip():
            try:
                listing = msgspec.json.decode(line, type=Listing)
            except (ValueError, RecursionError):
                listing = None
            yield f"{_ROLL}, line {number}", listing
