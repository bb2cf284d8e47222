"""Runs and sweeps made in a project: each is stored, and counts as a search in the ledger."""

from collections.abc import Mapping, Sequence

from aura.backtest.execution import Execution
from aura.backtest.grid import Grid
from aura.backtest.single import Run, run
from aura.backtest.study import Study
from aura.backtest.sweep import Sweep, sweep
from aura.campaign.ledger import ledger_blocks, record_sweep
from aura.project import Project
from aura.registry.blueprints import BLUEPRINTS
from aura.registry.runs import append_runs
from aura.registry.store import SWEEPS


def recorded_run(
    project: Project, study: Study, params: Mapping[str, object], taps: Sequence[str] = ()
) -> Run:
    """Run one point, and store its record."""
    result = run(study, params, taps, blocks=ledger_blocks(study))
    _store(project, result.sweep)
    return result


def recorded_sweep(
    project: Project, study: Study, grid: Grid, execution: Execution
) -> tuple[str, Sweep]:
    """Sweep a grid, and store a record for each point. Gives the sweep's id too."""
    result = sweep(study, grid, blocks=ledger_blocks(study), execution=execution)
    _store(project, result)
    return SWEEPS.put(project, result.record()), result


def _store(project: Project, result: Sweep) -> None:
    # What a record refers to goes first, so that a kill leaves no record dangling.
    BLUEPRINTS.put(project, result.study.strategy.blueprint)
    record_sweep(project, result)
    append_runs(project, result.reports())
