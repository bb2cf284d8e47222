"""Write a small project that holds every stored format, for all later releases to open.

    python -m scripts.make_fixture tests/fixtures/project-0.2

Make a new one for each release that changes a format. Never change one that has been released.
"""

import json
import shutil
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from aura.api.samples import GITATTRIBUTES
from aura.project import mark_project
from scripts.trials import output, write_bars

NODE = '''from aura.nodes.api import History, Length, node


@node(lookback="length")
def climb(x: History, *, length: Length = 10) -> float:
    """How far x has risen."""
    return x[0] - x[length]
'''
BLUEPRINT = {
    "format_version": 1,
    "kind": "blueprint",
    "name": "climber",
    "nodes": {
        "climb": {"type": "Climb", "params": {"length": "length"}},
        "exposure": {"type": "Exposure"},
    },
    "wires": {"climb.x": "bars.close", "exposure.signal": "climb"},
    "outputs": {"exposure": "exposure"},
    "parameters": [{"name": "length", "kind": "int", "default": 10}],
}
PROCESS = {
    "format_version": 1,
    "kind": "process",
    "name": "brief",
    "pipeline": [
        {"block": "std::sweep", "metric": "net_expectancy_r", "select": "argmax", "deflate": True},
        {"block": "std::gate", "all": [{"metric": "net_expectancy_r", "cmp": "gt", "value": 0}]},
        {
            "block": "std::walk_forward",
            "folds": 2,
            "in_sample_bars": 600,
            "out_of_sample_bars": 300,
            "metric": "net_expectancy_r",
            "select": "argmax",
        },
        {"block": "std::monte_carlo", "resamples": 200, "block_len": 2},
    ],
}


def make(folder: Path) -> None:
    def aura(line: str, *more: str) -> str:
        return output(folder, *line.split(), *more)

    project = mark_project(folder)
    for name, text in {
        "nodes/climb.py": NODE,
        "runs/.gitattributes": GITATTRIBUTES,
        "climber.blueprint.json": json.dumps(BLUEPRINT, indent=2) + "\n",
        "brief.process.json": json.dumps(PROCESS, indent=2) + "\n",
    }.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text.encode())
    aura("graph register climber.blueprint.json")

    # A run on each version of the bars: the first, one with more, and one with a correction.
    for start, stop, seed, flags in (
        (0, 900, 1, "--pip-size 0.01 --spread 0.01"),
        (900, 1200, 1, ""),
        (0, 3, 2, "--overwrite"),
    ):
        write_bars(folder / "synthetic.csv", start, stop, seed)
        aura(f"data import synthetic.csv --instrument SYNTH {flags}")
        aura("run climber --instrument SYNTH")
    (folder / "synthetic.csv").unlink()

    aura("sweep climber --instrument SYNTH --axis length=5,10,20")
    aura(
        "campaign new --strategy climber --process brief.process.json --instrument SYNTH"
        " --axis length=2,4,6 --period 2020 --name first --out first.campaign.json"
    )
    aura("campaign run first.campaign.json")
    aura("ask", "What causes a gap?")
    proposal = aura(
        "review propose --subject spread --intent cause --connective causes --object grumbling"
        " --source fixture --reviewer fixture --json"
    )
    aura("review accept --reviewer fixture", json.loads(proposal)["id"])
    aura("ask", "What does the spread cause?")
    aura("doctor")

    shutil.rmtree(project.cache)
    for lock in folder.rglob(".*.lock"):
        lock.unlink()


def copy_of_sample(folder: Path) -> Path:
    """A copy of that project as today's code writes it, for trials to damage."""
    return Path(shutil.copytree(Path(_sample().name, "project"), folder))


@cache
def _sample() -> TemporaryDirectory[str]:
    home = TemporaryDirectory()
    make(Path(home.name, "project"))
    return home


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    target.mkdir(parents=True)
    make(target)
