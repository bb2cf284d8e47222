"""What `run` and `sweep` share: the options that choose a study, and the line that names it."""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from aura.project import Project
from aura.storage import notices

if TYPE_CHECKING:
    from aura.backtest.study import Study

StrategyArgument = Annotated[
    str, typer.Argument(metavar="STRATEGY", help="A registered name, an id or a blueprint file.")
]
InstrumentOption = Annotated[
    str, typer.Option("--instrument", metavar="NAME", help="The imported bars to trade.")
]
SetOption = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Fix a parameter.")
]


def open_study(
    project: Project, strategy: str, instrument: str, window: tuple[int | None, int | None]
) -> "Study":
    """The study that the options name, with a notice if its net metrics will be null."""
    from aura.backtest.loading import load_strategy, load_study

    study = load_study(project, load_strategy(project, strategy), instrument, window)
    if not study.instrument.costs.known:
        name = study.instrument.name
        notices.warning(
            "the costs of %s are unknown, so net metrics are null. State them with: "
            "aura data set %s --spread X",
            name,
            shlex.quote(name),
        )
    return study


def heading(study: "Study") -> str:
    """What was run, on what, and when."""
    from aura.documents.layout import time_text

    label = " (synthetic bars)" if study.instrument.synthetic else ""
    first, last = map(time_text, study.span)
    bars = study.rows[1] - study.rows[0]
    return (
        f"{study.strategy.name} on {study.instrument.name}{label}, {first} to {last}: {bars:,} bars"
    )
