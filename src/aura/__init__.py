"""Aura tells whether a trading idea has an edge or is luck.

    data = aura.instrument(frame, spread=0.0001)
    points = aura.sweep("sma_cross", data, {"fast": range(5, 50, 5), "slow": [60, 90, 120]})
    points.rank("net_expectancy_r", top=5)

Each name is loaded when it is first used, so importing any part of Aura stays quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from aura.version import VERSION as __version__

if TYPE_CHECKING:
    from aura.api.campaigns import Verdicts
    from aura.api.research import instrument, run, stream, sweep
    from aura.api.results import RunResult, SweepResult
    from aura.api.tables import Table
    from aura.api.workspace import Workspace
    from aura.blueprints.authoring import Outputs, named, strategy
    from aura.blueprints.feeds import bars, feed
    from aura.blueprints.strategy import Strategy
    from aura.faults import Fault, Refusal
    from aura.knowledge.kernel.grounding import ground
    from aura.knowledge.solve.solver import solve
    from aura.market.bars import Instrument

_HOMES = {
    "api.campaigns": ("Verdicts",),
    "api.research": ("instrument", "run", "stream", "sweep"),
    "api.results": ("RunResult", "SweepResult"),
    "api.tables": ("Table",),
    "api.workspace": ("Workspace",),
    "blueprints.authoring": ("Outputs", "named", "strategy"),
    "blueprints.feeds": ("bars", "feed"),
    "blueprints.strategy": ("Strategy",),
    "faults": ("Fault", "Refusal"),
    "knowledge.kernel.grounding": ("ground",),
    "knowledge.solve.solver": ("solve",),
    "market.bars": ("Instrument",),
}

__all__ = [
    "Fault",
    "Instrument",
    "Outputs",
    "Refusal",
    "RunResult",
    "Strategy",
    "SweepResult",
    "Table",
    "Verdicts",
    "Workspace",
    "__version__",
    "bars",
    "feed",
    "ground",
    "instrument",
    "named",
    "run",
    "solve",
    "strategy",
    "stream",
    "sweep",
]

if not TYPE_CHECKING:  # hidden from type checkers, which would take it to allow any name

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"aura.{home}"), name)
        raise AttributeError(f"module 'aura' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
