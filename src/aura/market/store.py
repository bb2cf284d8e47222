"""The bars of a project's instruments, now and as they were after each earlier import.

An append extends the column files in place. Any other change writes a new generation of them, and
the old one is deleted. Each row notes the version that added it, and rows that a version displaced
are set aside, so every version can be rebuilt and no bar is kept twice.
"""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

import numpy as np
from msgspec.structs import replace

from aura.documents.costs import Costs
from aura.documents.layout import time_text
from aura.faults import Fault, Refusal, refusal
from aura.market import catalog
from aura.market.bars import VALUES, Bars, Columns, Instrument
from aura.market.catalog import NO_COSTS, RECORD, Entry, Repair, Version, damaged, folder_of
from aura.market.columns import TYPES, in_time_order, join, map_columns, take, write_columns
from aura.market.limits import BARS
from aura.market.seams import check_addition
from aura.market.sizes import DAY, HOUR, bar_text
from aura.project import Project
from aura.storage import locked

Mode = Literal["merge", "overwrite", "replace"]

_START_AFRESH = "Use another name, or --replace to drop the stored bars."


def load_instrument(project: Project, name: str, data_hash: str | None = None) -> Instrument:
    """An instrument with its current bars, or with those that had an earlier hash."""
    entry = catalog.require_entry(project, name)
    hashes = {version.data_hash: number for number, version in enumerate(entry.versions)}
    number = len(entry.versions) - 1 if data_hash is None else hashes.get(data_hash)
    if number is None:
        raise refusal("unknown_data", f"{name} never had the bars content:{data_hash}")
    try:
        bars = _bars_at(folder_of(project, name), entry, number)
    except FileNotFoundError as error:
        if catalog.require_entry(project, name) != entry:  # a merge finished meanwhile
            return load_instrument(project, name, data_hash)
        raise damaged(Path(error.filename), "it is missing") from None
    return Instrument(entry.name, bars, entry.pip_size, entry.costs, entry.synthetic)


def store_bars(
    project: Project,
    name: str,
    bars: Bars,
    *,
    pip_size: float | None = None,
    costs: Costs = NO_COSTS,
    synthetic: bool = False,
    mode: Mode = "merge",
    sources: Sequence[str] = (),
    repairs: Sequence[Repair] = (),
    factors: Mapping[int, float] | None = None,
    allow_jump: bool = False,
) -> Entry:
    """Add bars to an instrument, which is made if it is new. Terms that are not stated stay.

    Where a stored bar differs from a new one, "merge" refuses and "overwrite" takes the new one.
    "replace" drops all the stored bars. Runs on earlier bars reproduce in every case.
    Bars that would meet the stored ones with a false jump are refused, but for `allow_jump`.
    """
    blank = catalog.with_terms(Entry(catalog.checked_name(name)), pip_size, costs)
    folder = folder_of(project, name)
    with locked(folder / RECORD):
        entry = catalog.with_terms(catalog.find_entry(project, name) or blank, pip_size, costs)
        if entry.versions and mode != "replace":
            _check_fit(entry, bars, synthetic)
        entry = replace(entry, synthetic=synthetic)
        factors = dict(factors or {})
        try:
            if written := _write_version(folder, entry, bars, mode, factors, allow_jump):
                entry, version = written
                version = replace(version, sources=tuple(sources), repairs=tuple(repairs))
                entry = replace(entry, versions=(*entry.versions, version))
            catalog.write_entry(project, entry)
        finally:
            _sweep(folder, catalog.find_entry(project, name))
    return entry


def check_instruments(project: Project) -> Iterator[Fault]:
    """A fault for each instrument whose record, or any version of whose bars, is damaged."""
    for folder in sorted(catalog.instruments_folder(project).glob("*/")):
        if not (folder / RECORD).exists():
            continue  # a first import that never finished
        try:
            entry = catalog.read_entry(folder / RECORD)
            if folder != folder_of(project, entry.name):
                raise damaged(folder, f"the folder of {entry.name} was renamed")
            for version in entry.versions:
                _verify(folder, entry, load_instrument(project, entry.name, version.data_hash).bars)
        except Refusal as refused:
            yield from refused.faults


def _sweep(folder: Path, entry: Entry | None) -> None:
    """Delete what the record does not name: the last generation, or what a failed write left."""
    named = {_generation(folder, entry)} if entry else set()
    versions = enumerate(entry.versions if entry else ())
    named |= {folder / f"displaced-{at}" for at, version in versions if version.displaced}
    for part in {*folder.glob("bars-*"), *folder.glob("displaced-*")} - named:
        shutil.rmtree(part, ignore_errors=True)
    for draft in folder.rglob(".*.tmp"):
        draft.unlink()


def _verify(folder: Path, entry: Entry, stored: Bars) -> None:
    if _as_bars(stored.columns, stored.bar_ms).content_hash != stored.content_hash:
        reason = f"the bars of {entry.name} do not match their hash content:{stored.content_hash}"
        raise damaged(folder, reason)


def _bars_at(folder: Path, entry: Entry, number: int) -> Bars:
    version, columns = entry.versions[number], _current(folder, entry)
    if number < len(entry.versions) - 1:
        parts = [_with_ends(columns, entry.versions[-1].bar_ms)] + [
            map_columns(folder / f"displaced-{at}", TYPES, later.displaced)
            for at, later in enumerate(entry.versions)
            if at > number and later.displaced
        ]
        columns = in_time_order(join([take(part, _rows_by(part, number)) for part in parts]))
        if len(columns["time_ms"]) != version.bars:
            raise damaged(folder, f"the earlier bars content:{version.data_hash} are incomplete")
    return _as_bars(columns, version.bar_ms, version.data_hash)


def _rows_by(columns: Columns, number: int) -> "slice | np.typing.NDArray[np.int64]":
    """The rows that were there by a version: a slice where they adjoin, which copies nothing."""
    rows = np.flatnonzero(columns["added"] <= number)
    adjoin = len(rows) and rows[-1] - rows[0] == len(rows) - 1
    return slice(rows[0], rows[-1] + 1) if adjoin else rows


def _write_version(
    folder: Path, entry: Entry, bars: Bars, mode: Mode, factors: dict[int, float], allow_jump: bool
) -> tuple[Entry, Version] | None:
    """Write what the bars change, if anything. Nothing counts until the record is replaced."""
    number, fresh = len(entry.versions), not entry.versions or mode == "replace"
    new = bars.columns | {"added": np.full(len(bars), number, np.uint32)}
    displaced, kept_rows = 0, 0
    if entry.versions:
        last, old = entry.versions[-1], _current(folder, entry)
        if fresh and last.data_hash == bars.content_hash:
            return None
        _verify(folder, entry, _as_bars(old, last.bar_ms, last.data_hash))
        if fresh:
            gone = old
        else:
            if "end_ms" in old or "end_ms" in new:
                old, new = _with_ends(old, bars.bar_ms), _with_ends(new, bars.bar_ms)
            if not allow_jump:
                check_addition(entry.name, old, new, (_stored_factors(entry), factors))
            new, lost = _news(entry.name, old, new, bars.bar_ms, mode)
            if not len(new["time_ms"]):
                return None
            if set(old) == set(entry.columns) and new["time_ms"][0] > old["time_ms"][-1]:
                kept_rows = last.bars
            gone = take(old, lost)
            new = in_time_order(join([take(old, ~lost) if lost.any() else old, new]))
        if displaced := len(gone["time_ms"]):
            write_columns(folder / f"displaced-{number}", _with_ends(gone, last.bar_ms))
    merged = _as_bars(new, bars.bar_ms)
    BARS.check(len(merged))
    entry = replace(entry, generation=entry.generation if kept_rows else number, columns=tuple(new))
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        hashing = pool.submit(lambda: merged.content_hash)  # while the disk is busy
        write_columns(_generation(folder, entry), take(new, slice(kept_rows, None)), kept_rows)
    end = merged.time_ms[-1] + bars.bar_ms if merged.end_ms is None else merged.end_ms[-1]
    span = int(merged.time_ms[0]), int(end)
    version = Version(hashing.result(), len(merged), bars.bar_ms, *span)
    return entry, replace(version, displaced=displaced, fresh=fresh, factors=tuple(factors.items()))


def _stored_factors(entry: Entry) -> dict[int, float]:
    """Those that are known of the current bars."""
    factors: dict[int, float] = {}
    for version in entry.versions:
        if version.fresh:
            factors.clear()
        factors.update(version.factors)
    return factors


def _news(
    name: str, old: Columns, new: Columns, bar_ms: int, mode: Mode
) -> tuple[Columns, np.typing.NDArray[np.bool_]]:
    """The new rows that are not stored already, and which stored rows they displace."""
    old_times, new_times = old["time_ms"], new["time_ms"]
    at = np.minimum(old_times.searchsorted(new_times), len(old_times) - 1)
    shared = old_times[at] == new_times
    differs = shared & np.logical_or.reduce([old[part][at] != new[part] for part in VALUES])
    if differs.any() and mode == "merge":
        row = int(differs.argmax())
        part = next(part for part in VALUES if old[part][at[row]] != new[part][row])
        raise refusal(
            "conflicting_bars",
            f"{differs.sum():,} of the new bars conflict with those stored for {name}. The first "
            f"opens at {time_text(new_times[row])} UTC: its {part} is {new[part][row]}, "
            f"and the stored one is {old[part][at[row]]}",
            fix=f"Check --tz and --stamp. --overwrite takes the new bars. {_START_AFRESH}",
        )
    before = old_times[np.maximum(at - 1, 0)]
    nearest = np.minimum(np.abs(old_times[at] - new_times), np.abs(before - new_times))
    overlaps = ~shared & (nearest < (bar_ms if bar_ms <= HOUR else min(bar_ms, DAY) - HOUR))
    if overlaps.any():
        raise refusal(
            "overlapping_bars",
            f"the new bar of {time_text(new_times[overlaps.argmax()])} UTC overlaps a stored bar "
            f"of {name} that opens at another time",
            fix=f"Check --tz and --stamp. {_START_AFRESH}",
        )
    lost = np.zeros(len(old_times), bool)
    lost[at[differs]] = True
    return take(new, ~shared | differs), lost


def _check_fit(entry: Entry, bars: Bars, synthetic: bool) -> None:
    stored = entry.versions[-1].bar_ms
    if stored != bars.bar_ms:
        problem = f"{entry.name} has bars of {bar_text(stored)}, not {bar_text(bars.bar_ms)}"
        hint = f"If gaps hide their size, or they are shorter, give --bar {bar_text(stored)}."
        raise refusal("bar_size_differs", problem, fix=f"{hint} {_START_AFRESH}")
    if entry.synthetic != synthetic:
        problem = f"synthetic and real bars cannot be mixed in {entry.name}"
        raise refusal("synthetic_differs", problem, fix=_START_AFRESH)


def _generation(folder: Path, entry: Entry) -> Path:
    return folder / f"bars-{entry.generation}"


def _current(folder: Path, entry: Entry) -> Columns:
    return map_columns(_generation(folder, entry), entry.columns, entry.versions[-1].bars)


def _with_ends(columns: Columns, bar_ms: int) -> Columns:
    return columns if "end_ms" in columns else columns | {"end_ms": columns["time_ms"] + bar_ms}


def _as_bars(columns: Columns, bar_ms: int, stored_hash: str = "") -> Bars:
    arrays = {name: column for name, column in columns.items() if name != "added"}
    return Bars(**arrays, bar_ms=bar_ms, stored_hash=stored_hash)
