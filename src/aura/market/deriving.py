"""A new instrument from the longer bars of a stored one."""

import numpy as np

from aura.documents.layout import time_text
from aura.faults import refusal
from aura.market import catalog
from aura.market.catalog import Entry
from aura.market.resample import resample
from aura.market.sizes import bar_text
from aura.market.store import load_instrument, store_bars
from aura.project import Project


def store_resampled(
    project: Project, name: str, new_name: str, bar: str, zone: str = "UTC", day_start_hour: int = 0
) -> Entry:
    """Store the resampled bars with the same pip size and costs. Doing so again refreshes them."""
    source = load_instrument(project, name)
    bars = resample(source.bars, bar, zone, day_start_hour)
    # Each source bar must lie within the bar that it joins.
    into = bars.close_ms.searchsorted(source.bars.close_ms)
    across = np.flatnonzero(source.bars.time_ms < bars.time_ms[into])
    if len(across):
        row = across[0]
        raise refusal(
            "misaligned_bars",
            f"the {bar_text(source.bars.bar_ms)} bar of {time_text(source.bars.time_ms[row])} UTC "
            f"lies across the start of a {bar} bar, at {time_text(bars.time_ms[into[row]])} UTC",
            fix="Choose a size, a --tz and a --day-start-hour that line up with the stored bars.",
        )
    origin = f"{source.name}, resampled"
    taken = catalog.find_entry(project, new_name)
    if taken and taken.versions[-1].sources != (origin,):
        problem = f"{taken.name} exists, and was not resampled from {source.name}"
        raise refusal("name_taken", problem, where="--as", fix="Choose another name.")
    return store_bars(
        project,
        new_name,
        bars,
        pip_size=source.pip_size,
        costs=source.costs,
        synthetic=source.synthetic,
        mode="replace",
        sources=[origin],
    )
