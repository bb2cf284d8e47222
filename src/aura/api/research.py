"""Backtests on bars in memory. Nothing here needs a project, or stores anything."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from heapq import merge
from operator import itemgetter
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from aura.api.arguments import (
    Axes,
    Moment,
    Params,
    Progress,
    at_least_one,
    plain,
    plain_axes,
    window_of,
)
from aura.api.documents import Source, load_strategy
from aura.api.results import RunResult, SweepResult
from aura.backtest import single
from aura.backtest import sweep as sweeping
from aura.backtest.execution import Execution
from aura.backtest.grid import Grid
from aura.backtest.streaming import Session
from aura.backtest.study import Study, other_instruments
from aura.blueprints.strategy import Strategy
from aura.documents.costs import Costs
from aura.documents.decoding import refuse_any
from aura.faults import Fault, Refusal, refusal, unknown
from aura.findings.quantities import read_bar, read_basis_points, read_price_distance
from aura.market.bars import Bars, Instrument
from aura.market.catalog import Entry, checked_name, with_terms
from aura.market.sizes import parse_bar

Amount = float | str

_TERMS = ("pip_size", *Costs.__struct_fields__)
_KEYWORDS = 'In Python each flag is a keyword: --tz UTC is aura.instrument(frame, tz="UTC").'


def instrument(
    frame: Any,
    name: str = "data",
    *,
    tz: str | None = None,
    pip_size: float | None = None,
    spread: Amount | None = None,
    slippage: Amount | None = None,
    commission_bps: Amount | None = None,
    financing_long_bps: Amount | None = None,
    financing_short_bps: Amount | None = None,
    synthetic: bool = False,
    **reading: Any,
) -> Instrument:
    """Bars from a pandas or Polars frame, or from a vendor's file, with their costs.

    `tz` is the zone of times that name none. `spread` and `slippage` are in price units, or words
    such as "1.2 pips". With no cost stated, net metrics are undefined: `spread=0` states none.
    Other keywords are the flags of `aura data import` that say how to read: `stamp="close"`.
    """

    def distance(amount: Amount | None, where: str) -> float | None:
        return None if amount is None else read_price_distance(str(amount), pip_size, where)

    def share(amount: Amount | None, where: str) -> float | None:
        return None if amount is None else read_basis_points(str(amount), where)

    costs = Costs(
        distance(spread, "spread"),
        distance(slippage, "slippage"),
        share(commission_bps, "commission_bps"),
        share(financing_long_bps, "financing_long_bps"),
        share(financing_short_bps, "financing_short_bps"),
    )
    terms = with_terms(Entry(checked_name(name)), plain(pip_size), costs)
    bars = frame if isinstance(frame, Bars) else _read(frame, {"tz": tz, **reading})
    return Instrument(terms.name, bars, terms.pip_size, terms.costs, synthetic)


def run(
    strategy: Source,
    data: Instrument,
    params: Params | None = None,
    *,
    start: Moment | None = None,
    end: Moment | None = None,
    period: str | None = None,
    taps: Sequence[str] = (),
    others: Iterable[Instrument] = (),
) -> RunResult:
    """Backtest a strategy at one point: a `Strategy`, a standard name, a blueprint or its file.

    The window is [start, end), and earlier bars warm the nodes. `taps` name the curves to keep.
    `others` are the instruments that the strategy's feeds name.
    """
    study = _study(strategy, data, window_of(start, end, period), others)
    return RunResult(study, single.run(study, plain(params), taps))


def sweep(
    strategy: Source,
    data: Instrument,
    axes: Axes,
    params: Params | None = None,
    *,
    start: Moment | None = None,
    end: Moment | None = None,
    period: str | None = None,
    others: Iterable[Instrument] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> SweepResult:
    """Backtest every combination of the axes' values, with the other parameters as in `params`.

    `workers` are threads, by default one a core, and `scheduler` is a Dask cluster's address.
    `progress(done, total)` is called from the working threads.
    """
    study = _study(strategy, data, window_of(start, end, period), others)
    grid = Grid.of(study.strategy.space, plain_axes(axes), plain(params))
    execution = Execution(at_least_one(workers, "workers"), scheduler, None, progress)
    return SweepResult(sweeping.sweep(study, grid, execution=execution))


def stream(
    strategy: Source,
    history: Instrument | str,
    params: Params | None = None,
    *,
    start: Moment | None = None,
    others: Iterable[Instrument] = (),
) -> Session:
    """A strategy that takes one bar at a time: `push` it, and get the exposure and the orders.

    `history` is an instrument, whose bars warm the nodes and whose costs apply, or only a bar size
    such as "15m". Trading begins at `start`, by default with the first bar that you push.
    """
    from_ms, point = window_of(start, None, None)[0], plain(params)
    if isinstance(history, str):
        bar_ms = parse_bar(read_bar(history, "history"))
        return Session(_free(strategy), point, bar_ms=bar_ms, from_ms=from_ms)
    study = _study(strategy, history, (None, None), others)
    session = Session(
        study.strategy,
        point,
        bar_ms=history.bars.bar_ms,
        costs=history.costs,
        pip_size=study.pip_size,
        from_ms=study.span[1] if from_ms is None else from_ms,
    )
    read = [_closing(study.others[name].bars, name) for name in other_instruments(study.strategy)]
    # The merge is stable, so at one instant the other instruments come before the traded one.
    for close_ms, name, bar_ms, bar in merge(*read, _closing(history.bars, ""), key=itemgetter(0)):
        if close_ms > study.span[1]:
            break
        if name:
            session.push_other(name, *bar, bar_ms=bar_ms, close_ms=close_ms)
        else:
            session.push(*bar, close_ms=close_ms)
    return session


def _read(frame: Any, flags: dict[str, Any]) -> Bars:
    from aura.market.frames import bars_from_frame
    from aura.market.importing import read_files
    from aura.market.reading.choices import Choices

    known = [field.name for field in fields(Choices)]
    refuse_any(unknown("keyword", flag, [*known, *_TERMS]) for flag in flags if flag not in known)
    try:
        if isinstance(frame, str | PathLike):
            return read_files([Path(frame)], Choices(**flags)).bars
        return bars_from_frame(frame, **flags)
    except Refusal as refused:
        raise Refusal(*map(_with_keywords, refused.faults)) from None


def _with_keywords(fault: Fault) -> Fault:
    """The reader names the flags of a command, which cannot be typed here."""
    return replace(fault, fix=f"{fault.fix}\n  {_KEYWORDS}") if "--" in fault.fix else fault


def _closing(bars: Bars, name: str) -> Iterator[tuple[int, str, int, list[Any]]]:
    columns = (bars.close_ms, bars.time_ms, bars.open, bars.high, bars.low, bars.close, bars.volume)
    for close_ms, *bar in zip(*columns, strict=True):
        yield int(close_ms), name, bars.bar_ms, bar


def _study(
    strategy: Source,
    data: Instrument,
    window: tuple[int | None, int | None],
    others: Iterable[Instrument],
) -> Study:
    instruments = [data, *others]
    for given in instruments:
        if not isinstance(given, Instrument):
            problem = f"expected an instrument, and got a {type(given).__name__}"
            fix = "Make one from a frame, with its costs: aura.instrument(frame, spread=...)"
            raise refusal("not_an_instrument", problem, fix=fix)
    return Study(_free(strategy), data, window, {given.name: given for given in instruments})


def _free(strategy: Source) -> Strategy:
    return strategy if isinstance(strategy, Strategy) else load_strategy(None, strategy)
