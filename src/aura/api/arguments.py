"""Python's and NumPy's values, as the plain ones that documents hold."""

import math
from collections.abc import Callable, Iterable, Mapping, Sized
from datetime import date
from itertools import islice
from typing import Any

import numpy as np

from aura.documents.axes import parse_axis
from aura.documents.decoding import shown
from aura.documents.limits import AXIS_VALUES
from aura.faults import refusal
from aura.findings.quantities import read_instant, read_period

Moment = str | int | date | np.datetime64 | np.integer[Any]
"""A date, a time, ISO text or UTC milliseconds. One with no zone is in UTC."""

Progress = Callable[[int, int], None]
Params = Mapping[str, Any]
Axes = Mapping[str, Iterable[Any]]


def plain(value: Any) -> Any:
    """The value with NumPy scalars as numbers, and arrays, series and ranges as lists."""
    if isinstance(value, np.floating):
        return float(str(value))  # by its digits, so that a float32 0.1 is 0.1
    if isinstance(value, np.integer | np.bool_):
        return value.item()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return plain(value[()])
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return value
    AXIS_VALUES.check(_length(value))
    items = [plain(item) for item in islice(value, AXIS_VALUES.most + 1)]
    AXIS_VALUES.check(len(items))
    return items


def plain_axes(axes: Axes) -> dict[str, list[Any]]:
    """Each axis as a list. Text is read as the command line does: "20:60:5"."""
    if not isinstance(axes, Mapping):
        raise refusal("bad_axes", 'axes map names to values, as in {"fast": range(5, 50, 5)}')
    read = {}
    for name, values in axes.items():
        read[name] = plain(parse_axis(f"{name}={values}")[1] if isinstance(values, str) else values)
        if not isinstance(read[name], list):
            problem = f"an axis is a list, a range or an array, not {shown(read[name])}"
            raise refusal("bad_axis", problem, where=name, fix="Give a fixed value in params.")
    return read


def at_least_one(count: int | None, where: str) -> int | None:
    """A count that may be left out."""
    if count is not None and count < 1:
        raise refusal("out_of_range", f"must be at least 1, not {count}", where=where)
    return count


def window_of(
    start: Moment | None, end: Moment | None, period: str | None
) -> tuple[int | None, int | None]:
    """The half-open window in UTC milliseconds. An end that was not given is None."""
    if period is None:
        return _instant(start, "start"), _instant(end, "end")
    if start is not None or end is not None:
        raise refusal("bad_window", "give period, or start and end, but not both")
    return read_period(str(period), "period")


def _instant(moment: Moment | None, where: str) -> int | None:
    if moment is None:
        return None
    if isinstance(moment, np.datetime64):
        moment = str(moment.astype("datetime64[ms]"))
    text = moment.isoformat() if isinstance(moment, date) else str(moment)
    return read_instant(text, where, as_end=where == "end")


def _length(values: Iterable[Any]) -> float:
    try:
        return len(values) if isinstance(values, Sized) else 0
    except OverflowError:  # a range too long even to count
        return math.inf
