"""The options of the commands that sweep."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from aura.cli.output import progress_bar
from aura.project import Project

if TYPE_CHECKING:
    from aura.backtest.execution import Execution

WorkersOption = Annotated[
    int | None,
    typer.Option("--workers", min=1, max=1024, help="Threads to use; by default one a core."),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
]


@contextmanager
def execution_for(
    project: Project, label: str, workers: int | None = None, scheduler: str | None = None
) -> Iterator["Execution"]:
    """An execution that shows progress, and that can resume unless the block ends well."""
    from aura.api.jobs import resumable

    with progress_bar(label) as bar, resumable(project, workers, scheduler, bar) as execution:
        yield execution
