"""Whatever the documents allow gives a result that holds together."""

import msgspec
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from aura.campaign.results import CampaignResult
from aura.campaign.wording import cell_sentences
from aura.canonical import encode
from aura.documents.reports import METRICS
from aura.documents.stages.base import ANNOTATIONS, SELECTIONS
from aura.documents.stages.gate import COMPARISONS
from aura.faults import Refusal
from tests.campaign import lab

metrics, rules = st.sampled_from(list(METRICS)), st.sampled_from(SELECTIONS)
figures = st.sampled_from([*METRICS, *ANNOTATIONS])
predicates = st.tuples(figures, st.sampled_from(list(COMPARISONS)), st.sampled_from([0, 0.5, 40]))
gates = st.lists(predicates, min_size=1, max_size=2).map(lambda some: lab.gate(*some))
sweeps = st.builds(lab.sweep, figures, rules, st.booleans())
sizes = st.sampled_from([1, 20, 400])
walks = st.builds(lab.walk_forward, st.integers(1, 2), sizes, sizes, metrics, rules)
rungs = st.lists(gates | sweeps | walks, min_size=1, max_size=2)
ladders = st.lists(rungs, min_size=1, max_size=2).map(lambda some: lab.ladder(*some))


@pytest.mark.filterwarnings("error")
@settings(max_examples=20)
@given(
    st.builds(lab.sweep, metrics, rules, st.just(True)),
    st.lists(gates | walks | ladders, max_size=2),
    st.sampled_from([{"fast": [3, 30], "slow": [30, 900]}, lab.AXES]),
)
def test_a_valid_process_gives_a_consistent_result(first, middle, axes):
    pipeline = [first, *middle, lab.MONTE_CARLO]
    try:
        lab.process_of(pipeline)
    except Refusal:
        assume(False)
    result, tables = lab.judged(pipeline, lab.edge(), axes=axes, window=lab.first_bars(1200))
    [cell] = result.cells
    assert msgspec.json.decode(encode(result), type=CampaignResult) == result
    assert "nan" not in " ".join(cell_sentences(result, cell))
    family = tables[cell.family]
    assert [stage.entered for stage in cell.path] == [
        cell.points,
        *(stage.survivors for stage in cell.path[:-1]),
    ]
    assert family["survived"].sum() == cell.path[-1].survivors
    if cell.verdict == "passed":
        assert cell.selected.metrics.n_trades >= 30
        best_rank = family["rank"][family["survived"]].min()
        assert family["rank"][cell.featured.choice.point] == best_rank
    if cell.verdict == "rejected":
        assert cell.selected is None and not family["survived"].any()
