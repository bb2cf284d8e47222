"""A project with a result of every shape that a page must show."""

import json
import re
from base64 import b64decode

import msgspec
import numpy as np

from aura.backtest.grid import Grid
from aura.backtest.loading import load_strategy, load_study
from aura.campaign.recording import recorded_run, recorded_sweep
from aura.campaign.runner import run_campaign
from aura.canonical import content_id
from aura.documents.costs import Costs
from aura.documents.validation import read_campaign
from aura.market.store import store_bars
from aura.nodes.strategies import sma_cross
from aura.registry.blueprints import BLUEPRINTS
from aura.registry.store import PROCESSES
from tests.campaign import lab

MARKUP = "</script><img src=x onerror=alert(1)><!--"
ODD_STRATEGY = f'=1+1,"{MARKUP}'
ODD_INSTRUMENT = "@<b>é</b>&lt;%{x}<br>"

PLATEAU = lab.sweep(select="plateau:mean", deflate=True)
FIVE_AXES = {
    "fast": [9, 3, 6],
    "slow": [20, 30, 40, 60],
    "stop_atr": [2.0, 3.0],
    "allow_short": [False, True],
    "target_r": [0.0, 2.0, 4.0],
}


def build(project):
    """Fill a project, and return the id of each of its records by a short name."""
    lab.stock(project, EDGE=lab.edge(), NOISE=lab.noise(), **{ODD_INSTRUMENT: lab.edge(1)})
    store_bars(project, "UNPRICED", lab.edge(2), costs=Costs())
    odd = msgspec.structs.replace(sma_cross.blueprint, name=ODD_STRATEGY, description=MARKUP)
    odd = load_strategy(project, BLUEPRINTS.put(project, odd))
    BLUEPRINTS.put(project, odd.blueprint)

    def campaign(pipeline, *instruments, **options):
        process = PROCESSES.put(project, lab.process_of(pipeline))
        document = read_campaign(lab.document(process, instruments, **options))
        return run_campaign(project, document, lab.COMPILED).id

    full = [PLATEAU, *lab.FULL[1:], lab.GENERALIZE]
    rungs = lab.ladder([lab.sweep(), lab.gate(lab.IMPOSSIBLE)], lab.SCREEN)
    gross = [lab.sweep("expectancy_r")]
    study = load_study(project, sma_cross, "EDGE")
    grid = Grid.of(sma_cross.space, {"fast": [9, 3, 10], "slow": [30, 50]})
    idle = {"fast": [5], "slow": [5]}
    return {
        "full": campaign(full, "NOISE", "EDGE"),
        "odd names": campaign(
            full, ODD_INSTRUMENT, "NOISE", strategy=odd, name=MARKUP, description=MARKUP
        ),
        "five axes": campaign([PLATEAU, lab.SCREEN[1]], "EDGE", axes=FIVE_AXES),
        "one axis": campaign([PLATEAU, lab.SCREEN[1]], "EDGE", axes={"fast": [2, 4, 8, 16, 28]}),
        "ladder": campaign([rungs, lab.MONTE_CARLO], "EDGE"),
        "inconclusive": campaign(lab.SCREEN, "NOISE", windows=[lab.first_bars(200)]),
        "no trades": campaign(lab.SCREEN, "NOISE", axes=idle),
        "unknown costs": campaign(gross, "UNPRICED"),
        "run": content_id(recorded_run(project, study, {"fast": 7}).report),
        "sweep": recorded_sweep(project, study, grid, lab.COMPILED)[0],
    }


def embedded(path):
    """The JSON of a page, with its arrays unpacked: the overview's first, where there is one."""
    blocks = re.findall(r'<script type="application/json">(.*?)</script>', path.read_text("utf-8"))
    return [json.loads(block, object_hook=_unpacked) for block in blocks]


def unpacked(data):
    return json.loads(msgspec.json.encode(data), object_hook=_unpacked)


def _unpacked(value):
    if value.get("packed") == "steps":
        return np.repeat(value["steps"], value["counts"]).cumsum().astype(np.int64)
    if "packed" in value:
        return np.frombuffer(b64decode(value["bytes"]), f"<{value['packed']}")
    return value
