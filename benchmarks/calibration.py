"""How often whole campaigns pass noise, and how often they find a planted edge.

    python -m benchmarks.calibration [CAMPAIGNS [WORD]]

WORD keeps the worlds whose name has it. The figures are counts of seeded runs, not timings.
"""

import sys
import zlib
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from aura.api.samples import PROCESS
from aura.backtest.execution import Execution
from aura.backtest.grid import Grid
from aura.backtest.study import Study
from aura.campaign.judge import judge
from aura.campaign.plan import CellPlan, Plan
from aura.canonical import content_id
from aura.documents.costs import Costs
from aura.documents.validation import read_campaign
from aura.market.bars import Instrument
from benchmarks.harness import table
from benchmarks.worlds import BAR_MS, BARS, START_MS, WORLDS, World

CAMPAIGNS = 200
SPAN = (START_MS, START_MS + BARS * BAR_MS)

# The process of a new project, and its first two stages: the deflating sweep and its gate.
FULL = PROCESS.pipeline
DEFLATION = FULL[:2]


class Rates(NamedTuple):
    """The share of campaigns with a profitable point, and that each pipeline passed."""

    points: int
    profitable: float
    passed: list[float]
    best_true_t: float
    block_correlation: float


def plan_of(world: World, pipeline: tuple, studies: list[Study]) -> Plan:
    process = replace(PROCESS, pipeline=pipeline)
    campaign = read_campaign(
        {
            "format_version": 1,
            "kind": "campaign",
            "name": "calibration",
            "data": {
                "instruments": [study.instrument.name for study in studies],
                "windows": [{"from_ms": SPAN[0], "to_ms": SPAN[1]}],
            },
            "strategies": [{"ref": {"content_id": world.strategy.content_id}, "axes": world.axes}],
            "process": {"ref": {"content_id": content_id(process)}},
            "seed": 1,
        }
    )
    grid, [window] = Grid.of(world.strategy.space, world.axes), campaign.data.windows
    return Plan(campaign, process, tuple(CellPlan(0, window, study, grid) for study in studies))


def measure(world: World, campaigns: int, pipelines=(DEFLATION, FULL)) -> Rates:
    """A campaign passes if any of its cells does."""
    passed, profitable, t_statistics, correlations = [], [], [], []
    for number in range(campaigns):
        random = np.random.default_rng([zlib.crc32(world.name.encode()), number])
        instruments = [
            Instrument(f"S{at}", world.market(random), 1.0, Costs(spread=0.0), synthetic=True)
            for at in range(world.instruments)
        ]
        studies = [Study(world.strategy, instrument, SPAN) for instrument in instruments]
        verdicts = []
        for pipeline in pipelines:
            plan = plan_of(world, pipeline, studies)
            result, tables = judge(plan, Execution(workers=1, compiled=True))
            verdicts.append(any(cell.verdict == "passed" for cell in result.cells))
        family = np.concatenate([tables[cell.family] for cell in result.cells])
        passed.append(verdicts)
        profitable.append((family["net_expectancy_r"] > 0).any())
        t_statistics.append(family["sqn"])
        correlations.extend(cell.diagnostics.block_correlation for cell in result.cells)
    return Rates(
        points=result.family.points,
        profitable=np.mean(profitable),
        passed=np.mean(passed, axis=0).tolist(),
        best_true_t=np.mean(t_statistics, axis=0).max(),
        block_correlation=np.mean(correlations),
    )


def row(world: World, campaigns: int) -> list[str]:
    rates = measure(world, campaigns)
    name = f"{world.name} (best true t {rates.best_true_t:.1f})" if world.has_edge else world.name
    shares = [f"{share:.1%}" for share in (rates.profitable, *rates.passed)]
    return [name, f"{rates.points:,}", f"{rates.block_correlation:z.2f}", *shares]


def main(campaigns: str | int = CAMPAIGNS, word: str = "") -> None:
    print(f"{campaigns} campaigns a world, of {BARS:,} bars an instrument")
    columns = ("World", "Points", "Block correlation", "Some point is profitable")
    table(
        (*columns, "Passed: deflation and its gate", "Passed: the standard process"),
        (row(world, int(campaigns)) for world in WORLDS if word in world.name),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
