"""Running a record again, from its manifest alone."""

from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import asdict

from aura.backtest.loading import study_of
from aura.backtest.single import run
from aura.backtest.study import ENGINE
from aura.documents.reports import RunReport
from aura.faults import refusal
from aura.project import Project
from aura.storage import notices


class Reproduction(NamedTuple):
    """`report` is the new run's. `differences` name each figure that came out otherwise."""

    same: bool
    report: RunReport
    differences: tuple[str, ...]


def reproduce(project: Project, report: RunReport) -> Reproduction:
    """Whether today's code gives every figure of a record, bit for bit."""
    then = report.manifest
    if then.engine is not UNSET and then.engine > ENGINE:
        problem = f"the record is of engine {then.engine}, and this Aura has engine {ENGINE}"
        raise refusal("newer_format", problem, fix="Upgrade Aura to reproduce it.")
    again = run(study_of(project, then), dict(then.params)).report
    now = asdict(again.metrics)
    differences = [
        f"{name} was {_shown(value)}, and is now {_shown(now[name])}"
        for name, value in asdict(report.metrics).items()
        if value is not UNSET and value != now[name]
    ]
    if again.manifest.node_code_hash != then.node_code_hash:
        if differences:
            differences.append("the nodes' code has changed since the record was made")
        else:
            notices.info("the nodes' code has changed since, but gives the same figures")
    return Reproduction(not differences, again, tuple(differences))


def _shown(value: object) -> str:
    return "null" if value is None else str(value)
