"""Every search ever made on an instrument, so that a verdict can answer for them all.

A search is named by its hash, so a repeat adds nothing. No result depends on the ledger.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import reduce

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from aura.backtest.study import Study
from aura.backtest.sweep import Blocks, Sweep
from aura.campaign.ledger_store import Entry, Loss, enter, read_ledger
from aura.campaign.results import CampaignResult, Cell, Standing
from aura.campaign.store import load_table
from aura.campaign.wording import window_text
from aura.canonical import content_id, digest
from aura.documents.campaign import Window
from aura.documents.parameters import Scalar
from aura.documents.reports import SweepRecord
from aura.faults import Refusal
from aura.project import Project
from aura.stats import deflation
from aura.stats.selection import Floats

_VALUES_SPELLED_OUT = 4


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
    enter(project, entry, _about(sweep.study.strategy.name, entry))


def record_campaign(project: Project, result: CampaignResult) -> None:
    for cell in result.cells:
        entry = _cell_entry(project, cell)
        enter(project, entry, _about(cell.strategy, entry))


def standings(project: Project, result: CampaignResult) -> tuple[Standing, ...]:
    """For each cell, in order. Refused if a search that may bear on one cannot be read."""
    own = [_cell_entry(project, cell) for cell in result.cells]
    own_draws = deflation.joined(entry.draws for entry in own)
    stored, losses = read_ledger(project)
    recorded = {content_id(entry): entry for entry in own} | stored
    _refuse_losses([loss for loss in losses if loss.id not in recorded], own)
    by_data = defaultdict[str, dict[str, Entry]](dict)
    for entry_id, entry in recorded.items():
        by_data[entry.instrument][entry_id] = by_data[entry.data_hash][entry_id] = entry
    found = []
    for cell, mine in zip(result.cells, own, strict=True):
        entries = [
            entry
            for entry in (by_data[mine.instrument] | by_data[mine.data_hash]).values()
            if mine.shares_bars_with(entry)
        ]
        probability = cell.featured.overfit_probability
        if cell.featured.statistic is not None and probability is not None:
            luck = deflation.best_by_luck([*own_draws, *(entry.draws for entry in entries)])
            joint = deflation.probability(np.array(cell.featured.statistic), luck)
            probability = max(probability, float(joint))
        found.append(Standing(cell.instrument, len(entries), _distinct(entries), probability))
    return tuple(found)


def _refuse_losses(losses: list[Loss], own: list[Entry]) -> None:
    why = "; without this search the ledger's probability would be too kind"
    faults = [
        replace(fault, problem=fault.problem + why)
        for _, listing, fault in losses
        if listing is None or any(entry.shares_bars_with(listing) for entry in own)
    ]
    if faults:
        raise Refusal(*faults)


def _about(strategy: str, entry: Entry) -> str:
    """Enough for a person to know the search again."""
    settings = [f"{name}={value:.15g}" for name, value in entry.fixed.items()]
    for name, axis in entry.axes.items():
        if len(axis) <= _VALUES_SPELLED_OUT:
            settings.append(f"{name}={','.join(f'{value:.15g}' for value in axis)}")
        else:
            settings.append(f"{name}={len(axis):,} values from {axis[0]:.15g} to {axis[-1]:.15g}")
    return "; ".join([f"{strategy} on {entry.instrument}", window_text(entry.span), *settings])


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
