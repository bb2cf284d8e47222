"""Small campaigns on seeded bars."""

import json

import numpy as np

from aura.backtest.execution import Execution
from aura.backtest.grid import Grid
from aura.backtest.study import Study
from aura.campaign.judge import judge
from aura.campaign.plan import CellPlan, Plan
from aura.documents.costs import Costs
from aura.documents.validation import read_campaign, read_process
from aura.market.bars import Instrument
from aura.market.store import store_bars
from aura.nodes.strategies import sma_cross
from aura.registry.blueprints import BLUEPRINTS
from aura.registry.store import PROCESSES
from benchmarks.worlds import BAR_MS, BARS, START_MS, autoregressive, walk

AXES = {"fast": [3, 6, 9], "slow": [20, 30, 40]}
WHOLE = (START_MS, START_MS + BARS * BAR_MS)
COSTS = Costs(spread=0.1)
COMPILED = Execution(workers=1, compiled=True)


def noise(seed=10):
    return walk(np.random.default_rng(seed))


def edge(seed=0, strength=0.3):
    random = np.random.default_rng(seed)
    return walk(random, drift=strength * autoregressive(random, BARS, 0.98))


def first_bars(count):
    return START_MS, START_MS + count * BAR_MS


def sweep(metric="net_expectancy_r", select="argmax", deflate=False):
    return {"block": "std::sweep", "metric": metric, "select": select, "deflate": deflate}


def gate(*predicates):
    fields = ("metric", "cmp", "value")
    return {"block": "std::gate", "all": [dict(zip(fields, p, strict=True)) for p in predicates]}


def walk_forward(folds=4, seen=4000, unseen=1000, metric="net_expectancy_r", select="argmax"):
    sizes = {"folds": folds, "in_sample_bars": seen, "out_of_sample_bars": unseen}
    return {"block": "std::walk_forward", **sizes, "metric": metric, "select": select}


def ladder(*rungs):
    return {"block": "std::ladder", "rungs": list(rungs)}


PROFITABLE = ("net_expectancy_r", "gt", 0)
NOT_LUCK = ("overfit_probability", "lt", 0.1)
IMPOSSIBLE = ("net_expectancy_r", "gt", 99)
MONTE_CARLO = {"block": "std::monte_carlo", "resamples": 200, "block_len": 5}
GENERALIZE = {"block": "std::generalize", "metric": "net_expectancy_r"}
SCREEN = [sweep(deflate=True), gate(PROFITABLE, NOT_LUCK)]
FULL = [*SCREEN, walk_forward(), gate(PROFITABLE), MONTE_CARLO]


def process_of(pipeline):
    return read_process({"format_version": 1, "kind": "process", "name": "p", "pipeline": pipeline})


def document(process_id, instruments, axes=AXES, windows=(WHOLE,), strategy=sma_cross, **rest):
    spans = [{"from_ms": start, "to_ms": end} for start, end in windows]
    return {
        "format_version": 1,
        "kind": "campaign",
        "name": "c",
        "data": {"instruments": list(instruments), "windows": spans},
        "strategies": [{"ref": {"content_id": strategy.content_id}, "axes": axes}],
        "process": {"ref": {"content_id": process_id}},
        "seed": 1,
        **rest,
    }


def study(bars, window=WHOLE, name="X0", costs=COSTS):
    return Study(sma_cross, Instrument(name, bars, 1.0, costs, synthetic=True), window)


def judged(pipeline, *markets, axes=AXES, window=WHOLE, costs=COSTS, **rest):
    """A result and its tables, with no project."""
    names = [f"X{at}" for at in range(len(markets))]
    campaign = read_campaign(document("0" * 64, names, axes, [window], **rest))
    grid = Grid.of(sma_cross.space, campaign.strategies[0].axes)
    cells = tuple(
        CellPlan(0, campaign.data.windows[0], study(bars, window, name, costs), grid)
        for name, bars in zip(names, markets, strict=True)
    )
    return judge(Plan(campaign, process_of(pipeline), cells), COMPILED)


def cell_of(pipeline, bars, **options):
    return judged(pipeline, bars, **options)[0].cells[0]


def stock(project, costs=COSTS, **markets):
    BLUEPRINTS.put(project, sma_cross.blueprint)
    for name, bars in markets.items():
        store_bars(project, name, bars, pip_size=1.0, costs=costs, synthetic=True, mode="replace")


def campaign_file(project, pipeline, *instruments, **options):
    path = project.root / "c.campaign.json"
    process_id = PROCESSES.put(project, process_of(pipeline))
    path.write_text(json.dumps(document(process_id, instruments, **options)))
    return path
