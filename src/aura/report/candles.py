"""The data of the trade inspector: candles for the whole window, finest around the trades shown."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from aura.backtest.accounts import REASONS
from aura.campaign.tables import Table
from aura.market.bars import Bars
from aura.report.curves import results_in_r
from aura.report.packing import F4_BYTES, F8_BYTES, Data, packed, packed_steps

_CANDLES_IN_VIEW = 200
_LEAST_MARGIN = 30
_EXTREME_TRADES = 10
_CANDLE_BYTES = 4 * F4_BYTES + 2
_TRADE_BYTES = 8 * F8_BYTES
_GOLDEN_RATIO = 0.6180339887498949

Rows = NDArray[np.intp]


def trade_inspector(
    bars: Bars, window: tuple[int, int], lists: Mapping[str, Table], room: float
) -> Data:
    """Every bar and trade, if they fit in `room` bytes.

    Otherwise the trades that matter most keep their bars, and the bars between are merged into
    longer candles, which keep their highs and lows.
    """
    start, stop = bars.rows(*window)
    times, count = bars.time_ms[start:stop], stop - start
    most_trades = max(2, int(room / 4 / _TRADE_BYTES / len(lists)))
    listed = sum(min(len(trades), most_trades) for trades in lists.values())
    most_candles = int((room - listed * _TRADE_BYTES) / _CANDLE_BYTES)
    whole = count <= most_candles
    cuts = [np.arange(0, count, 1 if whole else -(-count // max(1, most_candles // 16)))]
    packed_lists = []
    for label, trades in lists.items():
        numbers = _by_interest(trades)[:most_trades]
        entries, exits = (
            times.searchsorted(trades[end][numbers]) for end in ("entry_ms", "exit_ms")
        )
        margins = np.maximum((exits - entries) // 4, _LEAST_MARGIN)
        firsts, stops = np.maximum(entries - margins, 0), np.minimum(exits + margins + 1, count)
        if not whole:
            views = _views(firsts, stops, most_candles * 0.9 / len(lists))
            cuts += views
            numbers = numbers[: len(views)]
        order = numbers.argsort()
        rows = {"entryRow": entries, "exitRow": exits, "firstRow": firsts, "stopRow": stops}
        columns = {name: packed(values[order], "i4") for name, values in rows.items()}
        packed_lists.append({"label": label, **_trades(trades, numbers[order]), **columns})
    rows_kept = np.unique(np.concatenate(cuts))
    return {
        **_candles(bars, slice(start, stop), rows_kept[rows_kept < count]),
        "bars": count,
        "inView": _CANDLES_IN_VIEW,
        "reasons": REASONS,
        "lists": packed_lists,
    }


def _by_interest(trades: Table) -> Rows:
    """The worst and the best in turn, then the rest in an order that spreads over the window."""
    interest = 1 + np.arange(len(trades)) * _GOLDEN_RATIO % 1
    rising = results_in_r(trades).argsort(kind="stable")
    for extreme in (rising[:_EXTREME_TRADES], rising[::-1][:_EXTREME_TRADES]):
        interest[extreme] = np.minimum(interest[extreme], np.arange(len(extreme)) / _EXTREME_TRADES)
    return interest.argsort(kind="stable")


def _views(firsts: Rows, stops: Rows, most_candles: float) -> list[Rows]:
    """Where the candles of each trade's view begin, for as many trades as fit, and at least two."""
    views: list[Rows] = []
    for first, stop in zip(firsts.tolist(), stops.tolist(), strict=True):
        view = np.append(np.arange(first, stop, -(-(stop - first) // _CANDLES_IN_VIEW)), stop)
        most_candles -= len(view)
        if most_candles < 0 and len(views) >= 2:
            break
        views.append(view)
    return views


def _trades(trades: Table, numbers: Rows) -> Data:
    shown = trades[numbers]
    exact = ("entry_ms", "exit_ms", "entry", "exit", "stop")
    return {
        "total": len(trades),
        "number": packed(numbers + 1, "i4"),
        "long": packed(shown["side"] > 0, "u1"),
        "reason": packed(shown["reason"], "u1"),
        "ambiguous": packed(shown["ambiguous"], "u1"),
        "result": packed(results_in_r(shown)),
        **{name: packed(shown[name]) for name in exact},
    }


def _candles(bars: Bars, window: slice, starts: Rows) -> Data:
    """Prices are distances from `base`, which float32 holds more finely than the prices."""
    base = float(bars.open[window][0])
    ends = np.append(starts[1:], window.stop - window.start) - 1
    prices = {
        "open": bars.open[window][starts],
        "high": np.maximum.reduceat(bars.high[window], starts),
        "low": np.minimum.reduceat(bars.low[window], starts),
        "close": bars.close[window][ends],
    }
    return {
        "base": base,
        "row": packed_steps(starts),
        "time": packed_steps(bars.time_ms[window][starts]),
        **{name: packed(values - base, "f4") for name, values in prices.items()},
    }
