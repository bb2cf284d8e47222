"""The peers of the sweep benchmarks, each written the fastest way that it allows."""

import inspect
import threading

import numba
import numpy as np
from vectorbt.portfolio import dispatch, enums
from vectorbt_rust.portfolio import simulate_from_signals_rs

from aura.market.bars import Bars


class VectorbtKernel:
    """vectorbt's Rust simulation called directly, one column a call: orders, and no metrics.

    Its stops differ from Aura's: they are not live on the entry bar, and they cancel a signal that
    falls on the bar where they trigger.
    """

    def __init__(self, bars: Bars, distance: np.ndarray, target_r: float, fee_bps: float) -> None:
        stop = np.r_[np.nan, distance[:-1]] / bars.open
        settings = {
            "size": 1.0,
            "price": bars.open,
            "fees": fee_bps / 1e4,
            "open": bars.open,
            "high": bars.high,
            "low": bars.low,
            "close": bars.close,
            "sl_stop": stop,
            "tp_stop": stop * target_r if target_r else np.nan,
            "stop_entry_price": enums.StopEntryPrice.FillPrice,
        }
        defaults = inspect.signature(dispatch.simulate_from_signals).parameters
        self._arguments = {
            name: np.array(settings.get(name, p.default)).reshape(-1, 1)
            for name, p in defaults.items()
            if isinstance(p.default, np.ndarray)
        }
        self._arguments |= {
            "target_shape": (len(bars), 1),
            "group_lens": np.ones(1, np.int64),
            "init_cash": np.full(1, 1e12),
        }
        self._own = threading.local()

    def orders(self, signals: np.ndarray) -> np.ndarray:
        names = ("long_entries", "long_exits", "short_entries", "short_exits")
        given = dict(zip(names, signals[:, :, None], strict=True))
        if not vars(self._own):  # the kernel borrows this one for writing
            self._own.call_seq = np.zeros(self._arguments["target_shape"], np.int64)
        given |= vars(self._own)
        most = 2 * np.count_nonzero(signals) + 1
        return simulate_from_signals_rs(**self._arguments | given, max_orders=most)[0]

    def fills(self, signals: np.ndarray) -> set[tuple[int, float]]:
        orders = self.orders(signals)
        return set(zip(orders["idx"].tolist(), orders["price"].round(7).tolist(), strict=True))


def fills_of(trades: np.ndarray, bars: Bars) -> set[tuple[int, float]]:
    """Aura's fills, as (bar, price), without the forced one at the end."""
    ends = [("entry_ms", "entry", trades), ("exit_ms", "exit", trades[trades["reason"] != 4])]
    return {
        fill
        for time, price, some in ends
        for fill in zip(
            bars.time_ms.searchsorted(some[time]).tolist(),
            some[price].round(7).tolist(),
            strict=True,
        )
    }


@numba.njit(nogil=True, cache=True, error_model="numpy")
def fused_loop(fast, slow, distance, open, high, low, close, scale, target_r, fee_bps):
    """One point by hand, on Aura's rules: pips, their drawdown, trades, net R and its drawdown."""
    pips = peak = drawdown = held = 0.0
    count = total = squares = wins = r_peak = r_drawdown = 0.0
    seen = side = entry = risk = stop = target = 0.0
    armed = False
    last = len(close) - 1
    for i in range(1, last + 1):
        share = (fast[i - 1] - slow[i - 1]) / scale
        held = min(max(share, -1.0), 1.0) if share == share else 0.0
        pips += held * (close[i] - close[i - 1])
        peak = max(peak, pips)
        drawdown = max(drawdown, peak - pips)
        sign = 1.0 if held > 0 else (-1.0 if held < 0 else 0.0)
        for late in (False, True):
            price = np.nan
            if not late:
                if sign != seen:
                    seen, armed, price = sign, sign != 0, open[i]
            else:
                if armed and distance[i - 1] > 0:
                    armed, side, entry, risk = False, sign, open[i], distance[i - 1]
                    stop, target = entry - side * risk, entry + side * target_r * risk
                worst, best = (low[i], high[i]) if side > 0 else (high[i], low[i])
                if side != 0 and (side * (worst - stop) <= 0 or side * (best - target) >= 0):
                    gap = side * (open[i] - stop) <= 0 or side * (open[i] - target) >= 0
                    price = open[i] if gap else (stop if side * (worst - stop) <= 0 else target)
                elif i == last:
                    price = close[i]
            if side != 0 and price == price:
                net = (side * (price - entry) - fee_bps * 1e-4 * (entry + price)) / risk
                count, total, squares, side = count + 1, total + net, squares + net * net, 0.0
                wins += max(net, 0.0)
                r_peak = max(r_peak, total)
                r_drawdown = max(r_drawdown, r_peak - total)
    return pips, drawdown, count, total, r_drawdown, squares, wins
