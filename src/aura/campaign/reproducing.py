"""Reproducing whichever record an id names: a run, a sweep or a campaign's result."""

from collections.abc import Callable
from itertools import islice

import msgspec
from msgspec.structs import replace

from aura.backtest.grid import Grid
from aura.backtest.loading import study_of
from aura.backtest.reproduce import reproduce
from aura.backtest.sweep import sweep
from aura.campaign.runner import reproduce_result
from aura.campaign.store import load_result, result_ids
from aura.documents.decoding import shown
from aura.documents.reports import RunReport
from aura.faults import refusal
from aura.project import Project
from aura.registry.runs import absent_runs, get_run, matching_runs
from aura.registry.store import ID_PREFIX, SWEEPS, id_prefix

_POINTS_NAMED = 10


class Reproduced(msgspec.Struct, frozen=True):
    """Whether a run, sweep or campaign result came out the same, and if not, where it differs."""

    kind: str
    id: str
    same: bool
    differences: tuple[str, ...]


def reproduce_record(project: Project, argument: str) -> Reproduced:
    """Compute again the record that an id or a prefix stands for."""
    prefix = id_prefix(argument)
    found = [
        (kind, record_id)
        for kind, ids in (
            ("run", [record.id for record in matching_runs(project, argument)]),
            ("sweep", SWEEPS.ids(project)),
            ("campaign result", result_ids(project)),
        )
        for record_id in ids
        if prefix and record_id.startswith(prefix)
    ]
    if not found:
        problem = f"no run, sweep or campaign result has an id that starts with '{argument[:80]}'"
        raise refusal("not_found", problem, fix="See the runs with: aura runs list")
    if len(found) > 1:
        ids = "".join(f"\n  {kind} {ID_PREFIX}{record_id}" for kind, record_id in found[:10])
        fix = f"Give more of the id. It fits, among any others:{ids}"
        raise refusal("ambiguous", f"'{argument}' is ambiguous: it fits several records", fix=fix)
    kind, record_id = found[0]
    differences = _DIFFERENCES[kind](project, record_id)
    return Reproduced(kind, record_id, not differences, differences)


def _of_run(project: Project, run_id: str) -> tuple[str, ...]:
    return reproduce(project, get_run(project, run_id)).differences


def _of_result(project: Project, result_id: str) -> tuple[str, ...]:
    return reproduce_result(project, load_result(project, result_id)).differences


def _of_sweep(project: Project, sweep_id: str) -> tuple[str, ...]:
    """A sweep reproduces if the log holds each point's figures under the manifest of that time."""
    record = SWEEPS.get(project, sweep_id)
    study, axes = study_of(project, record.manifest), dict(record.axes)
    fixed = {name: value for name, value in record.manifest.params if name not in axes}
    grid = Grid.of(study.strategy.space, axes, fixed)
    as_then = (
        RunReport(replace(record.manifest, params=report.manifest.params), report.metrics)
        for report in sweep(study, grid).reports()
    )
    differences = []
    for absent in islice(absent_runs(project, as_then), _POINTS_NAMED):
        params = study.strategy.space.defaults() | dict(absent.report.manifest.params)
        point = " ".join(f"{name}={shown(params[name]).removesuffix('.0')}" for name in axes)
        differences.append(f"no record has today's figures for {point or 'its one point'}")
    return tuple(differences)


_DIFFERENCES: dict[str, Callable[[Project, str], tuple[str, ...]]] = {
    "run": _of_run,
    "sweep": _of_sweep,
    "campaign result": _of_result,
}
