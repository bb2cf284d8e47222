from dataclasses import replace

import pytest

from aura.backtest import chunks, execution
from aura.backtest.chunks import Job
from aura.backtest.execution import Execution
from aura.backtest.grid import Grid
from aura.backtest.sweep import sweep
from aura.blueprints.authoring import strategy
from aura.blueprints.feeds import bars
from aura.documents.costs import Costs
from aura.nodes.api import node
from aura.nodes.broker import exposure
from tests.backtest.making import synthetic_study

AXES = {"fast": range(2, 10), "slow": range(20, 28)}


@pytest.fixture
def ran(monkeypatch):
    """The chunks that were really run. All sweeps are cut in four, and kept."""
    monkeypatch.setattr(execution, "_WORTH_KEEPING", 0)
    monkeypatch.setattr(chunks, "_MOST_POINTS", 16)
    seen, real = [], Job.run
    monkeypatch.setattr(
        Job, "run", lambda job, chunk, *rest: seen.append(chunk) or real(job, chunk, *rest)
    )
    return seen


def swept(study, folder, axes=AXES, progress=None):
    how = Execution(1, checkpoints=folder, progress=progress, compiled=True)
    return list(sweep(study, Grid.of(study.strategy.space, axes), execution=how).reports())


def test_a_stopped_sweep_goes_on_from_its_finished_chunks(ran, tmp_path, monkeypatch):
    study = synthetic_study()
    expected, real = swept(study, None), execution.replacing

    def stop_at_the_third(path):
        if len(list(tmp_path.glob("*.npz"))) == 2:
            raise KeyboardInterrupt
        return real(path)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(execution, "replacing", stop_at_the_third)
        swept(study, tmp_path)
    told = []
    assert (
        swept(study, tmp_path, progress=lambda done, total: told.append(done / total)) == expected
    )
    assert told[:2] == [0.25, 0.5]
    ran.clear()
    assert swept(study, tmp_path) == expected
    assert ran == []


def test_a_damaged_chunk_is_run_again(ran, tmp_path):
    expected = swept(synthetic_study(), tmp_path)
    first, second = list(tmp_path.glob("*.npz"))[:2]
    first.write_bytes(first.read_bytes()[:500])
    second.write_bytes(second.read_bytes().replace(b"<f8", b"<i8"))
    ran.clear()
    assert swept(synthetic_study(), tmp_path) == expected
    assert len(ran) == 2


def test_nothing_old_is_reused_after_a_change(ran, tmp_path):
    study = synthetic_study()
    swept(study, tmp_path)
    dearer = replace(study, instrument=replace(study.instrument, costs=Costs(spread=1.0)))
    for changed, axes in [
        (study, AXES | {"slow": range(21, 29)}),
        (synthetic_study(seed=2), AXES),
        (dearer, AXES),
        (study.within(study.span[0] + 1, None), AXES),
    ]:
        ran.clear()
        swept(changed, tmp_path, axes)
        assert len(ran) == 4


def test_nothing_old_is_reused_after_an_edit_of_a_node(ran, tmp_path):
    def study_with(level):
        @node
        def above(x: float) -> float:
            return x - level

        @strategy
        def custom():
            return exposure(above(bars.close))

        return synthetic_study(custom)

    axes = {"stop_atr": [1, 2]}
    long, short = (swept(study_with(level), tmp_path, axes) for level in (0.0, 1e9))
    assert long[0].metrics.total_pips == -short[0].metrics.total_pips != 0
