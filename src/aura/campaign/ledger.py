"""Every search ever made on an instrument, so that a verdict can answer for them all.

A search is one file under `runs/ledger/`, named by its hash: a repeat adds nothing, and recording
one costs the same however many there are. No result depends on the ledger.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Annotated, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from aura.backtest.study import Study
from aura.backtest.sweep import Blocks, Sweep
from aura.campaign.results import CampaignResult, Cell, Record, Standing
from aura.campaign.store import load_table
from aura.canonical import content_id, digest
from aura.documents.campaign import Window
from aura.documents.parameters import Scalar
from aura.documents.reports import SweepRecord
from aura.project import Project
from aura.registry.store import Store
from aura.stats import deflation
from aura.stats.selection import Floats

_DRAW_BYTES = 4 * deflation.DRAWS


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


LEDGER = Store("search", "ledger", Entry)


def ledger_blocks(study: Study) -> Blocks:
    """The blocks of the part of a study's window that has bars."""
    bars, (start, stop) = study.instrument.bars, study.rows
    end_ms = min(int(bars.time_ms[stop - 1]) + bars.bar_ms, study.span[1])
    return Blocks(int(bars.time_ms[start]), end_ms, deflation.BLOCKS)


def evidence_of(sweep: Sweep) -> deflation.Evidence:
    """Of a sweep that was made with `ledger_blocks`."""
    assert sweep.block_sums is not None
    moments = sweep.moments
    return deflation.gather_evidence(
        sweep.block_sums, sweep.metrics["n_trades"], moments["sum_r2"], moments["traded_blocks"]
    )


def record_sweep(project: Project, sweep: Sweep) -> None:
    """Enter a sweep that was made with `ledger_blocks`."""
    blocks = ledger_blocks(sweep.study)
    span, identity = Window(blocks.from_ms, blocks.to_ms), sweep.study.strategy.identity_id
    entry = _entry(sweep.record(), sweep.grid.fixed, identity, span, evidence_of(sweep).maxima)
    LEDGER.put(project, entry)


def record_campaign(project: Project, result: CampaignResult) -> None:
    for cell in result.cells:
        LEDGER.put(project, _cell_entry(project, cell))


def standings(project: Project, result: CampaignResult) -> tuple[Standing, ...]:
    """For each cell, in order. Bars count as the same under the same name or the same hash."""
    own = [_cell_entry(project, cell) for cell in result.cells]
    own_draws = deflation.joined(entry.draws for entry in own)
    recorded = {content_id(entry): entry for entry in own} | dict(LEDGER.items(project))
    by_data = defaultdict[str, dict[str, Entry]](dict)
    for entry_id, entry in recorded.items():
        by_data[entry.instrument][entry_id] = by_data[entry.data_hash][entry_id] = entry
    found = []
    for cell, mine in zip(result.cells, own, strict=True):
        entries = [
            entry
            for entry in (by_data[mine.instrument] | by_data[mine.data_hash]).values()
            if entry.span.from_ms < mine.span.to_ms and mine.span.from_ms < entry.span.to_ms
        ]
        probability = cell.featured.overfit_probability
        if cell.featured.statistic is not None and probability is not None:
            luck = deflation.best_by_luck([*own_draws, *(entry.draws for entry in entries)])
            joint = deflation.probability(np.array(cell.featured.statistic), luck)
            probability = max(probability, float(joint))
        found.append(Standing(cell.instrument, len(entries), _distinct(entries), probability))
    return tuple(found)


def _cell_entry(project: Project, cell: Cell) -> Entry:
    maxima = load_table(project, cell.maxima)["maximum"]
    return _entry(cell.sweep, cell.fixed, cell.strategy_identity, cell.span, maxima)


def _entry(
    sweep: SweepRecord, fixed: Mapping[str, Scalar], identity: str, span: Window, maxima: Floats
) -> Entry:
    """The same however the axes were ordered, and whether one value was an axis or a setting."""
    manifest = sweep.manifest
    axes = {name: tuple(sorted(map(float, axis))) for name, axis in sweep.axes if len(axis) > 1}
    settings = {**fixed, **{name: axis[0] for name, axis in sweep.axes if len(axis) == 1}}
    return Entry(
        format_version=1,
        instrument=str(manifest.instrument),
        data_hash=str(manifest.data_hash),
        span=span,
        strategy=content_id([identity, manifest.node_code_hash]),
        fixed={name: float(value) for name, value in settings.items()},
        axes=axes,
        maxima=maxima.astype("<f4").tobytes(),
    )


def _distinct(entries: list[Entry]) -> int:
    """The points in the union of the grids."""
    if len(entries) == 1:
        return math.prod(map(len, entries[0].axes.values()))
    marks = np.sort(np.concatenate([_fingerprints(entry) for entry in entries]))
    return 1 + int(np.count_nonzero(marks[1:] != marks[:-1]))


def _fingerprints(entry: Entry) -> NDArray[np.uint64]:
    """64 bits for each point: the hashes of its strategy and of its settings, combined by xor."""
    settings = [("", (entry.strategy,)), *((n, (v,)) for n, v in entry.fixed.items())]
    parts = (_hashes(name, values) for name, values in [*settings, *entry.axes.items()])
    return reduce(lambda marks, part: np.bitwise_xor.outer(marks, part).ravel(), parts)


def _hashes(name: str, values: Iterable[object]) -> NDArray[np.uint64]:
    return np.array([int(digest(f"{name}={v}".encode())[:16], 16) for v in values], np.uint64)
