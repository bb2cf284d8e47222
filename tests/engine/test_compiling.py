import linecache
import math
import os
import platform
import re
import subprocess
import sys

import numpy as np
import pytest

from aura.engine import native
from aura.engine.evaluate import evaluate
from aura.engine.expression import Knob, Source, Stream
from aura.engine.graph import Graph
from aura.engine.hashing import code_hash
from aura.engine.kernels import kernels_of
from aura.engine.stages import partition
from aura.faults import Refusal
from aura.nodes.api import State, composite, node

X = Source("clock", "x")
SOURCES = {X: ([1, 2], [3.0, 4.0])}

SCRIPT = """
import sys
import helper
from aura.engine.hashing import code_hash
from aura.engine.evaluate import evaluate
from aura.engine.expression import Source, Stream
from aura.nodes.api import node

@node
def scaled(x: float) -> float:
    return helper.scale(x)

x = Source("clock", "x")
[(_, values)] = evaluate([scaled(Stream(x))], {x: ([1], [3.0])}, compiled=True)
print(values[0], "numba" in sys.modules, code_hash([scaled]))
"""


def values_of(stream, **options):
    return evaluate([stream], SOURCES, **options)[0][1].tolist()


@pytest.fixture
def start(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)

    def call(factor, cache=tmp_path / "cache"):
        (tmp_path / "helper.py").write_text(f"BY = {factor}\ndef scale(x):\n    return BY * x\n")
        return subprocess.Popen(
            [sys.executable, "-B", tmp_path / "script.py"],
            env=os.environ | {"AURA_CACHE_DIR": str(cache)},
            stdout=subprocess.PIPE,
            text=True,
        )

    return call


def said(process):
    return process.communicate(timeout=300)[0].split()


def test_the_cache_survives_a_race_and_damage_and_never_hides_an_edit(start, tmp_path):
    first, second = map(said, [start(2), start(2)])
    assert first[0] == second[0] == "6.0"
    assert said(start(2)) == ["6.0", "False", first[2]]
    value, _, edited_hash = said(start(5))
    assert value == "15.0"
    assert edited_hash != first[2]
    for kernel in (tmp_path / "cache" / "kernels").iterdir():
        kernel.write_bytes(kernel.read_bytes()[:-9])
    assert said(start(2))[:2] == ["6.0", "True"]


def test_a_cache_that_cannot_be_written_costs_only_time(start, tmp_path):
    assert said(start(2, cache=tmp_path / "script.py" / "cache"))[0] == "6.0"


def test_redefining_an_inner_helper_takes_effect_in_the_same_process(monkeypatch):
    # As `python -c` leaves it, from 3.13 on.
    monkeypatch.setitem(linecache.cache, "<string>", (5, None, ["pass\n"], "<string>"))
    scope = {"__name__": "notebook"}
    exec(
        "def inner(x): return x + 1\ndef outer(x): return inner(x)\ndef f(x): return outer(x)",
        scope,
    )
    shifted = node(scope["f"])
    before = code_hash([shifted])
    assert values_of(shifted(Stream(X)), compiled=True) == [4, 5]
    exec("def inner(x): return x + 2", scope)
    assert values_of(shifted(Stream(X)), compiled=True) == [5, 6]
    assert code_hash([shifted]) != before


def test_the_math_module_compiles():
    @node
    def mixed(x: float) -> float:
        return math.log(x) + math.atan2(x, 2.0) + math.frexp(x)[0] + max(x, 3.5) + round(x / 3)

    assert values_of(mixed(Stream(X)), compiled=True) == values_of(mixed(Stream(X)))


TABLE = {3.0: 1.0}


def looks_up(x: float) -> float:
    y = x + 1
    return TABLE[y]


def misspells(s: State, x: float) -> float:
    s.totl = x
    return x


def allocates(x: float) -> float:
    return np.full(int(x), x).sum()


@pytest.mark.parametrize(
    ("declared", "words"),
    [
        (node(looks_up), rf"line {looks_up.__code__.co_firstlineno + 2}: .*return TABLE\[y\]"),
        (node(state={"total": 0.0})(misspells), r"s\.totl = x .*'totl' is not available"),
        (node(allocates), "test_compiling.py, line .* an array"),
    ],
)
def test_code_that_cannot_be_compiled_is_named_by_its_line(declared, words):
    with pytest.raises(Refusal, match=words) as refused:
        values_of(declared(Stream(X)), compiled=True)
    assert "numba" not in str(refused.value)


def test_a_node_that_raises_gives_no_result():
    @node
    def fussy(x: float) -> float:
        if x > 3:
            raise ValueError("too large")
        return x

    @composite
    def broken(x: Stream) -> Stream:
        return x.missing

    with pytest.raises(Refusal, match=r"test_compiling.py, line \d+: the node stopped: too large"):
        values_of(fussy(Stream(X)))
    with pytest.raises(Refusal, match="raised an exception"):
        values_of(fussy(Stream(X)), lanes=True)
    with pytest.raises(Refusal, match=r"return x\.missing"):
        values_of(broken(Stream(X)))


ASSEMBLY = """
from aura.backtest.chunks import Job
from aura.backtest.grid import Grid
from aura.engine import native
from aura.engine.kernels import kernels_of
from aura.engine.stages import partition
from tests.backtest.making import synthetic_study

study = synthetic_study()
graph = Job(study, Grid.of(study.strategy.space, {"fast": [2, 3], "slow": [8, 9]})).graph
for stage in partition(graph)[2:]:
    for kernel in kernels_of(graph, stage):
        print(native.target_machine().emit_assembly(native.module_of(kernel.unit)), "<kernel>")
"""


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="reads x86 assembly")
def test_a_sweep_is_vectorised_with_avx2_alone(pytestconfig):
    done = subprocess.run(
        [sys.executable, "-c", ASSEMBLY],
        env=os.environ | {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx,+avx2"},
        cwd=pytestconfig.rootpath,
        capture_output=True,
        text=True,
        check=True,
    )
    average, hopeful_average, pips, hopeful_pips, trades, _ = done.stdout.split("<kernel>")
    for assembly in (average, hopeful_average, pips, hopeful_pips, trades):
        instruction = "vcmplepd" if assembly is trades else "vdivpd"
        assert re.search(rf"{instruction}.*%ymm", assembly)
        assert not re.search("%zmm|vmaskmov", assembly)
    # A node's arithmetic is never fused. A hopeful kernel's own probe is.
    assert "vfmadd" not in average + pips + trades


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="reads x86 assembly")
def test_a_node_with_several_returns_of_tuples_is_vectorised():
    @node(outputs=("root", "large"))
    def rooted(x: float, *, floor: float = 0.0) -> tuple[float, bool]:
        if x < floor:
            return math.nan, False
        return math.sqrt(x - floor), x > 2 * floor

    graph = Graph(rooted(Stream(X), Knob("floor")), swept=["floor"])
    [stage] = partition(graph)
    module = native.module_of(kernels_of(graph, stage)[0].unit)
    assert "sqrtpd" in native.target_machine().emit_assembly(module)
