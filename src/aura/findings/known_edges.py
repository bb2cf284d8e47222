"""The edges that a project already knows, as net R by block on the bars of a new cell."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from aura.backtest.loading import load_strategy, study_of
from aura.backtest.single import run
from aura.backtest.study import Study, other_instruments
from aura.campaign.lookup import cell_blocks, sums_by_block
from aura.campaign.results import Cell
from aura.campaign.store import load_table
from aura.campaign.tables import Table
from aura.documents.parameters import Scalar
from aura.faults import Refusal, refusal
from aura.findings.marking import marked_by_block, sizes_of
from aura.findings.surprise import nearest_of
from aura.findings.vault import Vault
from aura.knowledge.teaching.chains import Corpus
from aura.market.store import load_instrument
from aura.project import Project
from aura.registry.store import ID_PREFIX
from aura.stats.selection import Floats

BUY_AND_HOLD = "buy_and_hold"

_NEAR = 1.5  # the greatest ratio between two values of a parameter
_RANGE_BARS = 27  # a plain mean of this many has the memory of the stop's usual ATR(14)


def edge_and_known(cell: Cell, corpus: Corpus, vault: Vault) -> tuple[Floats, dict[str, Floats]]:
    """The cell's own series, and the known ones.

    Those are buy-and-hold, and by each finding's id its strategy, retuned if that fits better.
    """
    project, blocks = vault.project, cell_blocks(cell)
    study, trades = (
        study_of(project, cell.sweep.manifest),
        load_table(project, cell.featured.trades),
    )
    edge = marked_by_block(trades, study.instrument.bars, blocks)
    held = [sums_by_block(bars, blocks) for bars in _held_bars(study, trades)]
    known = {BUY_AND_HOLD: nearest_of(edge, held)}
    # Of findings that fit equally, the first is named: let it be one about this instrument.
    scoped = [(f.chain.scope.instrument, f) for f in corpus.findings if f.chain.scope]
    for _, finding in sorted(scoped, key=lambda pair: pair[0] != cell.instrument):
        try:
            theirs = vault.find(finding.vault_refs[0]).cell
            known[finding.id] = nearest_of(edge, _series(project, theirs, cell, study))
        except Refusal as refused:
            problem = f"finding {finding.short_id} cannot be run here ({refused.faults[0].problem})"
            raise refusal("finding_not_run", problem) from None
    return edge, known


def _series(project: Project, theirs: Cell, ours: Cell, study: Study) -> list[Floats]:
    strategy = load_strategy(project, ID_PREFIX + theirs.strategy_id)
    others = {name: load_instrument(project, name) for name in other_instruments(strategy)}
    here, blocks = Study(strategy, study.instrument, study.window, others), cell_blocks(ours)

    def marked(point: dict[str, Scalar]) -> Floats:
        return marked_by_block(run(here, point).trades, here.instrument.bars, blocks)

    series = [marked(_point(theirs))]
    if (retuned := _retuned(theirs, ours)) != _point(theirs):
        with suppress(Refusal):  # a value that suits one strategy may not suit the other
            series.append(marked(retuned))
    return series


def _point(cell: Cell) -> dict[str, Scalar]:
    return dict(cell.featured.report.manifest.params)


def _retuned(theirs: Cell, ours: Cell) -> dict[str, Scalar]:
    """A finding's point, with the new cell's value for each parameter that is near its own.

    A step of 5% in one length can leave a residual of 0.5, so the finding's point alone would call
    a near copy new.
    """
    point = _point(theirs)
    for name, value in _point(ours).items():
        if point.get(name) and 1 / _NEAR <= value / point[name] <= _NEAR:
            point[name] = value
    return point


def _held_bars(study: Study, trades: Table) -> Iterator[Table]:
    """Each bar's change of close, as though it were a trade, in three sizes.

    A fixed stop earns R in step with points. One that follows the range does not, and over a long
    rise it would look nothing like them: so next come recent ranges. A long trade keeps the size
    that it began with: so last comes the size of the cell's own latest trade.
    """
    rows, bars = slice(*study.rows), study.instrument.bars
    closes = bars.close[rows]
    changes = np.diff(closes, prepend=closes[0])
    ranges = np.maximum(bars.high[rows] - bars.low[rows], np.abs(changes))
    earlier = np.append(0.0, np.ones(_RANGE_BARS))
    recent = np.convolve(ranges, earlier)[: len(ranges)]
    recent[:_RANGE_BARS] = 0.0
    in_ranges = np.divide(changes, recent, out=np.zeros_like(changes), where=recent > 0)
    latest = trades["entry_ms"].searchsorted(bars.time_ms[rows], "right")
    in_own_size = changes * np.append(0.0, sizes_of(trades))[latest]
    for gains in (changes, in_ranges, in_own_size):
        held = np.empty(len(closes), [("exit_ms", "i8"), ("net_r", "f8")])
        held["exit_ms"], held["net_r"] = bars.time_ms[rows], gains
        yield held
