"""One point, with its trades and curves."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from aura.backtest.grid import Grid
from aura.backtest.metrics import moments_of, run_metrics
from aura.backtest.paths import execute_exactly, should_compile
from aura.backtest.rule import TRADE_WIDTH
from aura.backtest.scoring import Blocks, Scoring, is_timed
from aura.backtest.study import Study
from aura.backtest.sweep import Sweep
from aura.documents.reports import TAPS, RunReport
from aura.engine.evaluate import yielded
from aura.engine.graph import Graph
from aura.engine.outcome import Floats
from aura.engine.timeline import Times
from aura.faults import Refusal, unknown

TRADE_DTYPE = np.dtype(
    [
        ("entry_ms", "<i8"),
        ("exit_ms", "<i8"),
        ("side", "i1"),
        ("entry", "<f8"),
        ("exit", "<f8"),
        ("stop", "<f8"),
        ("reason", "i1"),
        ("r", "<f8"),
        ("net_r", "<f8"),
        ("ambiguous", "?"),
    ]
)
_TRADE_CURVES = {"r_equity": "r", "net_r_equity": "net_r"}
# A run with more trades than this is made again, with room for them all.
_USUAL_TRADES = 50_000


class Run(NamedTuple):
    """`net_r` is NaN where costs are unknown. A stream's curve is timed by when it was known.

    `sweep` is the same run, seen as a sweep of one point.
    """

    report: RunReport
    trades: NDArray[Any]
    curves: dict[str, tuple[Times, Floats]]
    sweep: Sweep


def run(
    study: Study,
    params: Mapping[str, object] | None = None,
    taps: Sequence[str] = (),
    *,
    blocks: Blocks | None = None,
    compiled: bool | None = None,
) -> Run:
    """Run one point. Parameters that are not given take their defaults."""
    grid = Grid.of(study.strategy.space, {}, params)
    known = [*TAPS, *study.strategy.taps]
    if faults := [unknown("tap", tap, known) for tap in taps if tap not in known]:
        raise Refusal(*faults)
    room = min(study.rows[1] - study.rows[0], _USUAL_TRADES)
    result = _run(study, grid, taps, blocks, room, compiled)
    count = result.report.metrics.n_trades
    assert isinstance(count, int)
    return result if count <= room else _run(study, grid, taps, blocks, count, compiled)


def _run(
    study: Study,
    grid: Grid,
    taps: Sequence[str],
    blocks: Blocks | None,
    room: int,
    compiled: bool | None,
) -> Run:
    costs, point = study.instrument.costs, grid.fixed
    scoring = Scoring(
        study.strategy,
        costs,
        study.pip_size,
        from_ms=study.span[0],
        n_bars=study.rows[1] - study.rows[0],
        timed=is_timed(point),
        blocks=blocks,
        log_trades=room,
    )
    streams = study.strategy.taps | {"exposure": scoring.exposure, "pip_equity": scoring.pips}
    watched = [tap for tap in taps if tap not in _TRADE_CURVES]
    graph = Graph([streams[tap] for tap in watched], scoring.calls, point)
    timeline = study.timeline(graph)
    if compiled is None:
        compiled = should_compile(graph, len(timeline))
    outcome = execute_exactly(graph, timeline, {}, compiled)
    rule = outcome.states[0]
    trades = trades_of(rule["log"][0][: int(rule["logged"][0]) * TRADE_WIDTH], costs.known)
    curves = {tap: (trades["exit_ms"], np.cumsum(trades[r])) for tap, r in _TRADE_CURVES.items()}
    first_ms = study.instrument.bars.time_ms[study.rows[0]]
    for tap, (times, values) in zip(watched, yielded(graph, timeline, outcome), strict=True):
        curves[tap] = times[times > first_ms], values[times > first_ms]
    block_sums = rule["block_sums"].astype(np.float32) if blocks else None
    metrics = run_metrics(outcome.states, costs.known)
    alone = Sweep(study, grid, metrics, moments_of(rule), block_sums, [])
    return Run(alone.report(0), trades, {tap: curves[tap] for tap in taps}, alone)


def trades_of(log: Sequence[float] | Floats, costs_known: bool) -> NDArray[Any]:
    """Entries of the trade rule's log, as an array of `TRADE_DTYPE`."""
    columns = np.reshape(log, (-1, TRADE_WIDTH)).T
    trades = np.empty(columns.shape[1], TRADE_DTYPE)
    for name, column in zip(TRADE_DTYPE.names or (), columns, strict=True):
        trades[name] = column
    if not costs_known:
        trades["net_r"] = np.nan
    return trades
