"""`aura node check` passes every standard node, and fails those that deserve it."""

import json
import textwrap

import numpy as np
import pytest

from aura.engine.program import Program
from aura.engine.timeline import Timeline
from aura.nodes.averages import sma
from aura.nodes.check import check_node_types
from aura.nodes.vocabulary import standard_nodes

HEADER = "import math, random\nfrom aura.nodes.api import *\n"


@pytest.fixture
def check(project, aura):
    """Check the node `Mine` of a source text: the outcome, and the problem of each failed check."""

    def run(source, *options):
        project.nodes.mkdir(exist_ok=True)
        (project.nodes / "mine.py").write_text(HEADER + textwrap.dedent(source).lstrip())
        outcome = aura("node", "check", "Mine", "--json", *options)
        [result] = json.loads(outcome.out)["nodes"]
        failed = {c["name"]: c["problem"] for c in result["checks"] if c["status"] == "failed"}
        assert outcome.code == bool(failed) == (not result["ok"])
        return failed

    return run


def failures(node):
    [result] = check_node_types([node])
    return [check.name for check in result.checks if check.status == "failed"]


def test_every_standard_node_passes(aura, project):
    outcome = aura("node", "check", "--all", "--json")
    assert (outcome.code, outcome.err) == (0, "")
    passed = [result["node"] for result in json.loads(outcome.out)["nodes"] if result["ok"]]
    assert passed == list(standard_nodes())


def test_state_in_a_global_is_caught(check):
    failed = check("""
        seen = [0.0]
        @node
        def mine(x: float) -> float:
            seen[0] += x
            return seen[0]
    """)
    assert "on a second run" in failed["repeatable"]
    assert list(failed) == ["repeatable"]


def test_randomness_is_caught(check):
    assert "repeatable" in check("""
        @node
        def mine(x: float) -> float:
            return x + random.random()
    """)


def test_integer_overflow_in_compiled_code_is_caught(check):
    failed = check("""
        @node
        def mine(x: float) -> float:
            return float(int(x) * 10**18)
    """)
    assert list(failed) == ["compiled"]
    assert "at bar 1, out is 1e+20 uncompiled, but " in failed["compiled"]


def test_a_division_by_a_flat_range_is_caught_at_its_line(check):
    failed = check("""
        @node
        def mine(high: float, low: float, close: float) -> float:
            return (close - low) / (high - low)
    """)
    assert list(failed) == ["runs"]
    assert "mine.py, line 5" in failed["runs"]
    assert "division by zero" in failed["runs"]


def test_code_that_cannot_be_compiled_gets_its_own_line(check):
    failed = check("""
        def parsed(x):
            return float(repr(x).split(".")[0])
        @node
        def mine(x: float) -> float:
            return parsed(x)
    """)
    assert list(failed) == ["compiled"]
    assert "mine.py, line 4" in failed["compiled"]
    assert "numba" not in failed["compiled"]


def test_a_node_that_looks_ahead_sees_nothing_and_so_proves_nothing(check):
    failed = check("""
        @node(lookback=1)
        def mine(x: History) -> float:
            return x[-1]
    """)
    assert "no value on any" in failed["runs"]


def test_parameters_are_varied_unless_set(check):
    source = """
        @node
        def mine(x: float, *, length: int = 4) -> float:
            return x / (length - 2)
    """
    assert "runs" in check(source)
    assert not check(source, "--set", "length=3")


def test_an_engine_that_leaked_later_bars_would_be_caught(monkeypatch):
    merge = Timeline.__init__

    def leak(self, *arguments):
        merge(self, *arguments)
        self.columns = [np.roll(column, -1) for column in self.columns]

    monkeypatch.setattr(Timeline, "__init__", leak)
    assert failures(sma) == ["causal"]


def test_an_engine_that_depended_on_its_chunks_would_be_caught(monkeypatch):
    run = Program.run

    def uneven(self, advance):
        outcome = run(self, advance)
        if self._tile == 7:
            outcome.series[0][:, 140] = np.nextafter(outcome.series[0][:, 140], 0)
        return outcome

    monkeypatch.setattr(Program, "run", uneven)
    assert failures(sma) == ["chunked"]


def test_one_bad_node_does_not_fail_its_neighbours(aura, project):
    project.nodes.mkdir()
    (project.nodes / "two.py").write_text(
        HEADER + "@node\ndef good(x): return x\n@node\ndef bad(x): return x / 0\n"
    )
    outcome = aura("node", "check")
    rows = [line.split() for line in outcome.out.splitlines()[2:]]
    assert rows == [["Good", *["passed"] * 5], ["Bad", "failed", *["skipped"] * 4]]
    assert outcome.code == 1
    assert "Bad, runs: " in outcome.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Smaa"], "did you mean 'Sma'"),
        (["Sma", "--set", "lenght=3"], "did you mean 'length'"),
        (["Sma", "--set", "length=0"], "at least 1"),
        (["Sma", "--set", "length=2.5"], "a whole number"),
        ([], "no nodes but the standard ones"),
    ],
)
def test_refusals(aura, project, arguments, message):
    outcome = aura("node", "check", *arguments)
    assert (outcome.code, outcome.out) == (1, "")
    assert message in outcome.err
