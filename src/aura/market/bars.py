"""Bars, and the instrument that they belong to."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aura.canonical import digest
from aura.documents.costs import Costs
from aura.faults import Refusal, refusal
from aura.market.limits import BARS
from aura.market.sizes import EARLIEST_MS, LATEST_MS
from aura.market.spacing import bar_ends, infer_bar_ms
from aura.market.zones import UTC, Times

Prices = NDArray[np.float64]
Columns = dict[str, NDArray[Any]]

VALUES = ("open", "high", "low", "close", "volume")


@dataclass(frozen=True, eq=False)
class Bars:
    """Bars in time order, each stamped with its open. Build them with `from_arrays`.

    `end_ms` is kept only where some bar does not last `bar_ms`, as with a 25-hour day.
    """

    time_ms: Times
    open: Prices
    high: Prices
    low: Prices
    close: Prices
    volume: Prices
    bar_ms: int
    end_ms: Times | None = None
    stored_hash: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        if self.end_ms is not None and np.all(self.end_ms - self.time_ms == self.bar_ms):
            object.__setattr__(self, "end_ms", None)

    @classmethod
    def from_arrays(
        cls,
        time_ms: ArrayLike,
        open: ArrayLike,
        high: ArrayLike,
        low: ArrayLike,
        close: ArrayLike,
        volume: ArrayLike | None = None,
        bar_ms: int | None = None,
    ) -> "Bars":
        """Checked copies of the arrays. Without `bar_ms`, the spacing of the times gives it."""
        given = np.asarray(time_ms)
        if given.dtype.kind == "M":
            given = given.astype("datetime64[ms]")
        elif given.dtype.kind not in "iuf" or np.any(given != np.floor(given)):
            raise _bad("time_ms must be whole milliseconds")
        times = given.astype(np.int64)
        if volume is None:
            volume = np.zeros(times.shape)
        try:
            o, h, lo, c, v = (np.array(x, np.float64) for x in (open, high, low, close, volume))
        except (TypeError, ValueError):
            raise _bad("prices and volumes must be numbers") from None
        _check(times, dict(zip(VALUES, (o, h, lo, c, v), strict=True)))
        size = infer_bar_ms(times) if bar_ms is None else int(bar_ms)
        if size is None or size <= 0:
            raise _bad("bar_ms must be above zero, and a single bar must state it")
        return cls(times, o, h, lo, c, v, size, bar_ends(times, size, UTC))

    def __len__(self) -> int:
        return len(self.time_ms)

    @property
    def columns(self) -> Columns:
        """The arrays by name."""
        names = ("time_ms", *VALUES, *(() if self.end_ms is None else ("end_ms",)))
        return {name: getattr(self, name) for name in names}

    @cached_property
    def close_ms(self) -> Times:
        """When each bar is known: its end, and never after the next open."""
        ends = self.time_ms + self.bar_ms if self.end_ms is None else self.end_ms.copy()
        np.minimum(ends[:-1], self.time_ms[1:], out=ends[:-1])
        return ends

    @cached_property
    def content_hash(self) -> str:
        """The SHA-256 of the bar size and of each column's SHA-256."""
        if self.stored_hash:
            return self.stored_hash
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(4) as pool:
            parts = pool.map(lambda column: digest(bytes_of(column)), self.columns.values())
            return digest(f"bars 1 {self.bar_ms} {' '.join(parts)}".encode())

    def rows(self, from_ms: int | None, to_ms: int | None) -> tuple[int, int]:
        """The rows (start, stop) of the bars that open in [from_ms, to_ms)."""
        start = 0 if from_ms is None else int(self.time_ms.searchsorted(from_ms))
        stop = len(self) if to_ms is None else int(self.time_ms.searchsorted(to_ms))
        return start, max(start, stop)


@dataclass(frozen=True)
class Instrument:
    """Something to trade. A `pip_size` of None is unstated, and pips are then counted at 1."""

    name: str
    bars: Bars
    pip_size: float | None = None
    costs: Costs = field(default_factory=Costs)
    synthetic: bool = False


def bytes_of(column: NDArray[Any]) -> memoryview:
    """A column's little-endian bytes, without a copy where it is already laid out so."""
    return np.ascontiguousarray(column, column.dtype.newbyteorder("<")).view(np.uint8).data


def _check(times: Times, values: Columns) -> None:
    if times.ndim != 1 or any(column.shape != times.shape for column in values.values()):
        raise _bad("the columns must be flat arrays of one length")
    if not len(times):
        raise _bad("there are no bars")
    BARS.check(len(times))
    body = values["open"], values["close"]
    wrong = {
        "the time is outside the years 1600 to 2299": (times < EARLIEST_MS) | (times >= LATEST_MS),
        "the time is not after the one before": np.r_[False, times[1:] <= times[:-1]],
        **{f"the {name} is not finite": ~np.isfinite(column) for name, column in values.items()},
        "the high is below the open or the close": values["high"] < np.maximum(*body),
        "the low is above the open or the close": values["low"] > np.minimum(*body),
    }
    for problem, rows in wrong.items():
        if rows.any():
            raise _bad(f"at index {rows.argmax()}, {problem}")


def _bad(problem: str) -> Refusal:
    return refusal("bad_bars", problem, where="bars")
