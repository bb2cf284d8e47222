"""A new stage is two new files, and no edit."""

import json
import subprocess
import sys

from tests.campaign import lab

TYPES = '''
from typing import ClassVar

from aura.documents.stages.base import Block, StageResult


class TallyStage(Block, frozen=True, tag="std::tally"):
    """Count the selected point's trades."""

    place: ClassVar[int] = 70
    only_annotates: ClassVar[bool] = True


class TallyResult(StageResult, frozen=True, tag="std::tally"):
    trades: int

    def sentence(self) -> str:
        return f"The tally is {self.trades}."
'''
RUNNER = """
from aura.documents.stages.tally import TallyResult


def run_tally(stage, trial, candidates):
    left = candidates.survivors
    return candidates, TallyResult(left, left, len(trial.run(candidates.leader).trades))
"""
# The two files are put in folders of their own, which the two packages are told of.
MAIN = """
import aura.campaign.stages, aura.documents.stages
aura.documents.stages.__path__.append("wire")
aura.campaign.stages.__path__.append("runner")
from aura.cli.main import main
main()
"""


def test_it_appears_in_the_vocabulary_the_schema_the_result_and_the_verdict(project):
    def aura(*arguments):
        command = [sys.executable, "-c", MAIN, *arguments]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.stdout + done.stderr

    for folder, text in (("wire", TYPES), ("runner", RUNNER)):
        (project.root / folder).mkdir()
        (project.root / folder / "tally.py").write_text(text)
    assert "Count the selected point's trades." in aura("process", "introspect", "--vocabulary")
    assert "std::tally" in aura("process", "introspect", "--schema")

    def process(*pipeline):
        document = {"format_version": 1, "kind": "process", "name": "p", "pipeline": pipeline}
        (project.root / "p.json").write_text(json.dumps(document))
        return "p.json"

    sweep = {"block": "std::sweep", "metric": "total_pips", "select": "argmax"}
    gate = {"block": "std::gate", "all": [{"metric": "n_trades", "cmp": "gt", "value": 0}]}
    tally = {"block": "std::tally"}
    refused = aura("process", "validate", process(sweep, tally, gate))
    assert "a gate cannot follow std::tally" in refused

    lab.stock(project, X=lab.edge())
    new = "campaign new --strategy sma_cross --instrument X --axis fast=3,6 --out c.json --process"
    aura(*new.split(), process(sweep, {"block": "std::ladder", "rungs": [[gate, tally]]}))
    verdict = aura("campaign", "run", "c.json")
    assert "The tally is" in verdict, verdict
    [cell] = json.JSONDecoder().raw_decode(aura("campaign", "run", "c.json", "--json"))[0]["cells"]
    trades = cell["selected"]["metrics"]["n_trades"]
    assert f"The tally is {trades}." in verdict
    assert cell["stages"][1]["rungs"][0][1]["trades"] == trades
