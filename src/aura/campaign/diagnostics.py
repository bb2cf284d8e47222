"""Figures to read beside a verdict, which decide nothing."""

import numpy as np

from aura.backtest.study import Study
from aura.campaign.family import Search
from aura.campaign.ledger import ledger_blocks
from aura.campaign.lookup import sums_by_block
from aura.campaign.results import Benchmark, Diagnostics
from aura.campaign.stages.state import Trial
from aura.campaign.tables import Tables
from aura.stats import sharpe
from aura.stats.curves import extremes, max_drawdown
from aura.stats.deflation import BLOCKS, block_correlation

_CURVE_BUCKETS = 1000
# These pass through libm, whose last digits vary between machines.
_DECIMALS = 6


def diagnose(trial: Trial, point: int, search: Search) -> Diagnostics:
    known = trial.study.instrument.costs.known
    return Diagnostics(
        deflated_sharpe=_deflated_sharpe(trial, point, search) if known else None,
        pbo=trial.survey.pbo if known else None,
        block_correlation=block_correlation(trial.survey.evidence),
        buy_and_hold=_buy_and_hold(trial.study, trial.tables),
    )


def _deflated_sharpe(trial: Trial, point: int, search: Search) -> float | None:
    """Of net R by block, so that every trial has the same periods however often it trades.

    The trials' variance is the cell's own: between markets, it would mostly be real difference.
    """
    evidence = trial.survey.evidence
    if not evidence.judged[point]:
        return None
    returns = sharpe.describe(sums_by_block(trial.run(point).trades, ledger_blocks(trial.study)))
    if returns is None:
        return None
    trials = evidence.judged & evidence.contending
    ratios = sharpe.sharpe_ratios(evidence.total[trials], evidence.squares[trials], BLOCKS)
    ratios = ratios[np.isfinite(ratios)]
    variance = float(ratios.var(ddof=1)) if len(ratios) > 1 else 1 / BLOCKS
    return round(sharpe.deflated_sharpe(returns, search.points, variance), _DECIMALS)


def _buy_and_hold(study: Study, tables: Tables) -> Benchmark:
    rows, bars = slice(*study.rows), study.instrument.bars
    closes = bars.close[rows]
    pips = (closes - closes[0]) / study.pip_size
    shown = extremes(closes, _CURVE_BUCKETS)
    return Benchmark(
        total_pips=float(pips[-1]),
        max_drawdown=max_drawdown(pips),
        change=float(closes[-1] / closes[0] - 1) if closes[0] > 0 else None,
        curve=tables.add(
            {"time_ms": bars.time_ms[rows][shown], "close": closes[shown], "pips": pips[shown]}
        ),
    )
