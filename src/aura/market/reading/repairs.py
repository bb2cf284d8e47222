"""The account of what an import changed in the rows of its files, and of the rows it refuses."""

from collections.abc import Callable

import numpy as np

from aura.faults import Fault, Refusal
from aura.market.catalog import Repair
from aura.market.zones import Times

SHOWN_LINES = 5


class RepairLog:
    """Counts of each kind of repair in each file, with the first lines."""

    def __init__(self) -> None:
        self._repairs: dict[tuple[str, str], Repair] = {}

    def note(self, kind: str, file: str, lines: Times) -> None:
        """Count the lines, if there are any."""
        if len(lines):
            before = self._repairs.get((file, kind), Repair(kind, file, 0))
            first = sorted((*before.lines, *np.sort(lines)[:SHOWN_LINES].tolist()))[:SHOWN_LINES]
            self._repairs[file, kind] = Repair(kind, file, before.count + len(lines), tuple(first))

    @property
    def repairs(self) -> tuple[Repair, ...]:
        """Everything that was noted."""
        return tuple(self._repairs.values())


def refuse_rows(rows: Times, fault_of: Callable[[int], Fault]) -> None:
    """Refuse the first few of these rows, if there are any, and count the rest."""
    if len(rows):
        faults = [fault_of(int(row)) for row in rows[:SHOWN_LINES]]
        if more := len(rows) - len(faults):
            faults.append(Fault(faults[0].code, f"and at least {more:,} more like these"))
        # The remedy is given once, at the end.
        fixes = "\n  ".join(dict.fromkeys(fault.fix for fault in faults if fault.fix))
        bare = [Fault(fault.code, fault.problem, fault.where) for fault in faults]
        raise Refusal(*bare[:-1], Fault(bare[-1].code, bare[-1].problem, bare[-1].where, fix=fixes))
