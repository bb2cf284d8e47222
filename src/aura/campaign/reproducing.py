"""Reproducing whichever record an id names: a run, or a campaign's result."""

from typing import Literal

import msgspec

from aura.backtest.reproduce import reproduce
from aura.campaign.store import load_result, result_ids
from aura.faults import refusal
from aura.project import Project
from aura.registry.runs import find_run, matching_runs
from aura.registry.store import ID_PREFIX, id_prefix


class Reproduced(msgspec.Struct, frozen=True):
    """Whether a record came out the same again, and if not, where it differs."""

    kind: Literal["run", "campaign result"]
    id: str
    same: bool
    differences: tuple[str, ...]


def reproduce_record(project: Project, argument: str) -> Reproduced:
    """Compute again the run or campaign result that an id or a prefix stands for."""
    prefix = id_prefix(argument)
    if not (prefix and any(found.startswith(prefix) for found in result_ids(project))):
        record = find_run(project, argument)
        run = reproduce(project, record.report)
        return Reproduced("run", record.id, run.same, run.differences)
    from aura.campaign.runner import reproduce_result

    result = load_result(project, prefix)
    if runs := matching_runs(project, prefix, 1):
        raise refusal(
            "ambiguous",
            f"'{argument}' is ambiguous: it fits a run and a campaign result",
            fix=f"Give more of the id: {ID_PREFIX}{runs[0].id} or {ID_PREFIX}{result.id}",
        )
    again = reproduce_result(project, result)
    return Reproduced("campaign result", result.id, again.same, again.differences)
