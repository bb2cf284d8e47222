"""Where bars from two sources meet, their prices must be on one basis.

A vendor restates its whole history after each split, dividend or roll. Bars downloaded before and
after then join with a jump that no market made. A bar that both sources hold, at the same prices,
shows that nothing was restated. Without one, the adjustment and the size of the jump must tell.
"""

import math
from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from aura.documents.layout import time_text
from aura.faults import Refusal, refusal
from aura.market.bars import VALUES, Columns, Prices
from aura.market.columns import take

Rows = NDArray[np.intp]

_PRICES = VALUES[:4]
_ROUNDING = 1e-3  # how far the rounding of an adjusted close may move its factor
_LEAST_JUMP = math.log(1.2)  # a 5-for-4 split, less a day's move
_LEAST_ADJUSTED_JUMP = math.log(1.05)
_DEVIATIONS = 6
_NEARBY, _ENOUGH = 250, 10  # bars, on each side and in all, from which the usual move is taken
_RESTATED = "as when a vendor restates its history after a split or a dividend"
_ANYWAY = "--allow-jump joins them as they are."


def check_seams(
    rows: Columns, seams: Rows, factors: tuple[Prices, Prices], sides: Callable[[int], str]
) -> None:
    """Refuse a false jump into any of the rows `seams`, each of another source than the row before.

    `factors` are adjusted close / close before and after each seam, or NaN where a source does not
    say. `sides` names the two sources at a row.
    """
    before, after = factors
    with np.errstate(all="ignore"):
        moves = np.abs(np.log(rows["open"][seams] / rows["close"][seams - 1]))
    differ = np.abs(after / before - 1) > _ROUNDING
    for at in np.flatnonzero(differ | (moves > _LEAST_ADJUSTED_JUMP)).tolist():
        row, is_adjusted = int(seams[at]), not np.isnan([before[at], after[at]]).all()
        if differ[at]:
            sign = f"one side is adjusted by {before[at]:.6g} and the other by {after[at]:.6g}"
        elif moves[at] > _greatest_move(rows, row, is_adjusted):
            sign = f"the price jumps from {rows['close'][row - 1]:.6g} to {rows['open'][row]:.6g}"
        else:
            continue
        raise refusal(
            "false_jump",
            f"{sides(row)} meet at {time_text(rows['time_ms'][row])} UTC, where {sign}, "
            f"{_RESTATED}",
            fix="Import the whole history from one download, with --replace; or let the two share "
            f"a bar, to show that they agree. {_ANYWAY}",
        )


def check_addition(
    name: str, old: Columns, new: Columns, factors: tuple[Mapping[int, float], Mapping[int, float]]
) -> None:
    """Refuse new bars that would meet the stored ones with a false jump.

    `factors` are those that are known of the stored and of the new bars, by time.
    """
    old_times, new_times = old["time_ms"], new["time_ms"]
    # Only the stored bars among and around the new ones matter, however many there are.
    first, stop = old_times.searchsorted([new_times[0], new_times[-1] + 1])
    old = take(old, slice(max(0, first - _NEARBY), stop + _NEARBY))
    at = np.minimum(old["time_ms"].searchsorted(new_times), len(old["time_ms"]) - 1)
    theirs = np.flatnonzero(old["time_ms"][at] == new_times)
    ours = at[theirs]
    if len(ours):
        _check_edge(name, old, new, ours[:2], theirs[:2], -1)
        _check_edge(name, old, new, ours[::-1][:2], theirs[::-1][:2], +1)
        if np.all([old[part][ours] == new[part][theirs] for part in _PRICES], axis=0).any():
            return
    parts = ("time_ms", "open", "close")
    rows = {part: np.concatenate([np.delete(old[part], ours), new[part]]) for part in parts}
    order = np.argsort(rows["time_ms"], kind="stable")
    is_new = order >= len(order) - len(new_times)
    rows = {part: column[order] for part, column in rows.items()}
    seams = np.flatnonzero(is_new[1:] != is_new[:-1]) + 1

    def known(beside: Rows) -> Prices:
        places = zip(is_new[beside].tolist(), rows["time_ms"][beside].tolist(), strict=True)
        return np.array([factors[side].get(time_ms, math.nan) for side, time_ms in places])

    sides = f"the new bars and those stored for {name}"
    check_seams(rows, seams, (known(seams - 1), known(seams)), lambda row: sides)


def _check_edge(name: str, old: Columns, new: Columns, ours: Rows, theirs: Rows, side: int) -> None:
    """Refuse shared bars that are all moved alike, if a stored bar beyond them would not be."""
    beyond = ours[0] + side
    if not 0 <= beyond < len(old["time_ms"]):
        return
    with np.errstate(all="ignore"):
        shifts = np.log([new[part][theirs] / old[part][ours] for part in _PRICES])
        closes = np.array([old["close"][ours[0]], new["close"][theirs[0]]])
        was, now = np.abs(np.log(closes / old["close"][beyond]))
        spread = shifts / shifts.flat[0]
    alike = spread.min() > 0 and spread.max() <= 2 * spread.min()
    is_one_price = len(ours) == 1 and old["high"][ours[0]] == old["low"][ours[0]]
    mends_a_jump = was > _LEAST_JUMP > now
    if alike and not is_one_price and not mends_a_jump:
        raise _restated(name, int(old["time_ms"][ours[0]]), math.exp(shifts[-1, 0]), side)


def _restated(name: str, time_ms: int, ratio: float, side: int) -> Refusal:
    return refusal(
        "conflicting_bars",
        f"the new bars conflict with those stored for {name}: at {time_text(time_ms)} UTC all "
        f"their prices are about {ratio:.6g} times the stored ones, {_RESTATED}. The stored bars "
        f"{'after' if side > 0 else 'before'} them would meet them with a false jump",
        fix=f"Check --tz and --stamp, or import the whole history with --replace. With --overwrite,"
        f" {_ANYWAY}",
    )


def _greatest_move(rows: Columns, row: int, is_adjusted: bool) -> float:
    """The largest log change into a row that its neighbours, and the time passed, allow."""
    near = slice(max(0, row - _NEARBY), row + _NEARBY)
    closes, times, own = rows["close"][near], rows["time_ms"][near], row - near.start - 1
    if closes.min() <= 0:
        return math.inf
    changes, steps = np.delete(np.diff(np.log(closes)), own), np.diff(times)
    if len(changes) < _ENOUGH:
        return _LEAST_JUMP if is_adjusted else math.inf
    bars_between = max(1.0, steps[own] / np.delete(steps, own).mean())
    usual = math.sqrt(np.mean(changes**2) * bars_between)
    return max(_DEVIATIONS * usual, _LEAST_ADJUSTED_JUMP if is_adjusted else _LEAST_JUMP)
