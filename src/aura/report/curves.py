"""The data of the charts of trades and of luck."""

import math

import numpy as np

from aura.campaign.tables import Table
from aura.report.packing import Data, packed
from aura.stats.curves import extremes
from aura.stats.selection import Floats

_BINS = 48


def results_in_r(trades: Table) -> Floats:
    """Net R, or R before costs where those are unknown."""
    unknown = np.isnan(trades["net_r"]).any()
    return np.asarray(trades["r" if unknown else "net_r"])


def equity_curve(trades: Table, span: tuple[int, int], buckets: int) -> Data:
    """Summed R from 0, and its drawdown. Both come from every trade, and are thinned afterwards."""
    equity = np.cumsum(np.concatenate([[0.0], results_in_r(trades), [0.0]]))
    drawdown = equity - np.maximum.accumulate(equity)
    times = np.concatenate([[span[0]], trades["exit_ms"], [span[1]]])
    shown = np.union1d(extremes(equity, buckets), extremes(drawdown, buckets))
    return {
        "time": packed(times[shown]),
        "equity": packed(equity[shown], "f4"),
        "drawdown": packed(drawdown[shown], "f4"),
    }


def holding_curve(times: Table, closes: Floats, pip_size: float, buckets: int) -> Data:
    """Buy-and-hold in percent, or in pips where the first price is not positive."""
    shown = extremes(closes, buckets)
    unit, size = ("%", closes[0] / 100) if closes[0] > 0 else (" pips", pip_size)
    change = (closes[shown] - closes[0]) / size
    return {"time": packed(times[shown]), "change": packed(change, "f4"), "unit": unit}


def histogram(samples: list[Floats]) -> Data | None:
    """Counts of each sample in shared bins of a round width, with 0 on an edge."""
    finite = [sample[np.isfinite(sample)] for sample in samples]
    pooled = np.concatenate(finite)
    if not len(pooled):
        return None
    width = _round_width(max(float(np.ptp(pooled)), 1.0) / _BINS)
    first, last = math.floor(pooled.min() / width), math.floor(pooled.max() / width)
    bins = [(np.floor(sample / width) - first).astype(np.intp) for sample in finite]
    counts = [np.bincount(found, minlength=last - first + 1).tolist() for found in bins]
    return {"start": first * width, "width": width, "counts": counts}


def _round_width(least: float) -> float:
    decade = 10.0 ** math.floor(math.log10(least))
    return next((step * decade for step in (1, 2, 2.5, 5) if step * decade >= least), 10 * decade)


def fan_chart(fan: Table) -> Data:
    """The Monte Carlo quantiles, from a start of 0."""
    start = [0.0] if fan["trades"][0] else []
    return {name: packed(np.append(start, fan[name]), "f4") for name in fan.dtype.names or ()}
