"""Net R by block of time, with open trades marked to the market.

Booked whole to the block of its exit, a long trade would show no trace of when its gain was made,
and would look like no other way of holding the same bars.
"""

import numpy as np

from aura.backtest.sweep import Blocks
from aura.campaign.lookup import sums_by_block
from aura.campaign.tables import Table
from aura.market.bars import Bars
from aura.stats.selection import Floats


def marked_by_block(trades: Table, bars: Bars, blocks: Blocks) -> Floats:
    """What each block added to the net R of one point's trades. Costs fall at a trade's exit."""
    sums = sums_by_block(trades, blocks)
    if not len(trades):
        return sums
    span = blocks.to_ms - blocks.from_ms
    edges = blocks.from_ms + np.arange(1, blocks.count) * span / blocks.count
    latest = trades[np.maximum(trades["entry_ms"].searchsorted(edges) - 1, 0)]
    is_open = (latest["entry_ms"] < edges) & (edges <= latest["exit_ms"])
    closes = bars.close[np.maximum(bars.time_ms.searchsorted(np.ceil(edges).astype(int)) - 1, 0)]
    marks = np.where(is_open, latest["side"] * (closes - latest["entry"]) * sizes_of(latest), 0.0)
    return sums + np.diff(marks, prepend=0.0, append=0.0)


def sizes_of(trades: Table) -> Floats:
    """The R that each trade makes for one unit of price. Its `stop` is the first."""
    risks = np.abs(trades["entry"] - trades["stop"])
    sizes: Floats = np.divide(1.0, risks, out=np.zeros(len(risks)), where=risks > 0)
    return sizes
