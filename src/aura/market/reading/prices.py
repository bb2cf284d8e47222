"""The four prices of bars: completed, widened to be consistent, and adjusted for splits."""

import numpy as np

from aura.faults import Fault, refusal
from aura.market.bars import Columns, Prices
from aura.market.reading.names import PRICES
from aura.market.reading.repairs import RepairLog, refuse_rows
from aura.market.reading.table import Table

_ENOUGH_TO_JUDGE = 10
_FAR = 8


def mended_prices(rows: Columns, table: Table, raw: bool, log: RepairLog) -> Columns:
    """The rows with a consistent open, high, low and close, whichever prices they came with.

    `factor` is what each was scaled by, or NaN in a table with no adjusted close.
    """
    lines = rows["line"]
    if "bid_close" in rows:
        o, h, lo, c = ((rows[f"bid_{name}"] + rows[f"ask_{name}"]) / 2 for name in PRICES)
    else:
        o, h, lo, c = (rows.get(name, rows["close"]) for name in PRICES)
    suspect = np.flatnonzero(~((lo <= o) & (o <= h) & (lo <= c) & (c <= h)))
    if len(suspect):
        o, h, lo = o.copy(), h.copy(), lo.copy()
        # Vendors leave these blank, or write zeros, for the years of which they know only closes.
        zeros = (o[suspect] == 0) & (h[suspect] == 0) & (lo[suspect] == 0)
        unknown = np.isnan(o[suspect]) | zeros
        bare, narrow = suspect[unknown], suspect[~unknown]
        o[bare] = h[bare] = lo[bare] = c[bare]
        _check_narrow(narrow, (o, h, lo, c), lines, table)
        h[narrow] = np.max([h[narrow], o[narrow], c[narrow]], axis=0)
        lo[narrow] = np.min([lo[narrow], o[narrow], c[narrow]], axis=0)
        log.note("close_only", table.name, lines[bare])
        log.note("widened", table.name, lines[narrow])
    factor = np.broadcast_to(1.0 if "adj_close" in rows else np.nan, len(c))
    if "adj_close" in rows and not raw:
        factor = rows["adj_close"] / c
        o, h, lo, c = _adjusted((o, h, lo, c), rows["adj_close"], lines, table, log)
    kept = {name: rows[name] for name in ("line", "time_ms", "volume")}
    return kept | {"open": o, "high": h, "low": lo, "close": c, "factor": factor}


def _check_narrow(
    narrow: np.ndarray, prices: tuple[Prices, ...], lines: np.ndarray, table: Table
) -> None:
    """Refuse what widening would only hide: swapped columns, and prices of another magnitude."""
    o, h, lo, c = prices
    if len(o) >= _ENOUGH_TO_JUDGE and len(narrow) * 2 > len(o):
        raise refusal(
            "implausible_columns",
            f"in {len(narrow):,} of {len(o):,} rows the high and the low do not contain the open "
            "and the close, so the columns or their numbers are not what they seem",
            where=table.at(lines[narrow[0]]),
            fix="Say what each column holds with --columns, and check the decimal mark.",
        )
    least, most = np.minimum(o, c)[narrow], np.maximum(o, c)[narrow]
    calm = lo[narrow] > 2 * np.abs(h[narrow] - lo[narrow])
    refuse_rows(
        narrow[calm & ((least < lo[narrow] / _FAR) | (most > h[narrow] * _FAR))],
        lambda row: Fault(
            "implausible_price",
            f"an open of {o[row]} and a close of {c[row]} cannot be of a bar that ranges from "
            f"{lo[row]} to {h[row]}: a price is missing, or has lost its decimal mark",
            table.at(lines[row]),
            fix="Mend or delete such lines, or import the closes alone with --columns.",
        ),
    )


def _adjusted(
    prices: tuple[Prices, ...], adjusted: Prices, lines: np.ndarray, table: Table, log: RepairLog
) -> tuple[Prices, ...]:
    o, h, lo, c = prices
    changed = adjusted != c
    with np.errstate(all="ignore"):
        factor = np.where(changed, adjusted / c, 1.0)
        scaled = [np.where(price == c, adjusted, price * factor) for price in (o, h, lo)]
    refuse_rows(
        np.flatnonzero(~(factor > 0) | ~np.isfinite(scaled).all(axis=0) | np.isinf(factor)),
        lambda row: Fault(
            "bad_adjustment",
            f"no split or dividend turns a close of {c[row]} into {adjusted[row]}",
            table.at(lines[row]),
            fix="--raw-prices keeps the prices as they are written.",
        ),
    )
    log.note("adjusted", table.name, lines[changed])
    o, h, lo = scaled
    return o, np.maximum(h, adjusted), np.minimum(lo, adjusted), adjusted
