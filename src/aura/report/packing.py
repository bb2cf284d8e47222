"""Arrays as the page carries them. `unpack` in assets/core.js is the other half."""

from base64 import b64encode
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Data = dict[str, Any]
"""What a chart is drawn from: plain JSON, with packed arrays inside."""

# What a number costs on the page, in base64.
F4_BYTES = 4 * 4 / 3
F8_BYTES = 8 * 4 / 3


def packed(values: ArrayLike, kind: Literal["f4", "f8", "i4", "u1"] = "f8") -> Data:
    with np.errstate(over="ignore"):
        array = np.ascontiguousarray(values, f"<{kind}")
    if array.dtype.kind == "f":  # processors differ in the bits of a NaN
        array = np.where(np.isfinite(array), array, np.nan).astype(array.dtype)
    return {"packed": kind, "bytes": b64encode(array.tobytes()).decode()}


def packed_steps(values: NDArray[np.integer]) -> Data:
    """Whole numbers that mostly rise evenly, such as bar times, as runs of equal steps."""
    steps = np.diff(values, prepend=0)
    starts = np.flatnonzero(np.append(True, steps[1:] != steps[:-1]))
    counts = np.diff(starts, append=len(steps))
    return {"packed": "steps", "steps": packed(steps[starts]), "counts": packed(counts, "i4")}
