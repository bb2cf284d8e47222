"""The source text that keeps the past of a step's History ports.

A past is a line of values, oldest first, with room for some tiles more. Before a tile that might
not fit, the values that are still in reach move back to its start. So no index ever wraps.
"""

from aura.engine.firing import guarded
from aura.engine.kernel_source import loop


def line_length(reach: int, tile_rows: int) -> int:
    """Long enough that a tile leaves intact what was moved, since it may be run again."""
    return 2 * (reach + tile_rows)


class Pasts:
    """Step `at` has `line{at}_n` for each of its `values`, of `length{at}` with `reach{at}` kept.

    A line has taken `count + pushed{at}` values since it last moved. `count` is a cell, and
    `pushed{at}` counts what all the lanes took together in this tile. With `lanes`, each has a
    line and a count of its own, and otherwise they share the first.
    """

    def __init__(self, at: int, values: list[int], cell: int, lanes: int = 0) -> None:
        self._at, self._lanes = at, lanes
        self._lines = {f"line{at}_{port}": n for port, n in enumerate(values)}
        self._count = f"cells[{cell} + lane]" if lanes else f"cells[{cell}]"
        self._start = f"lane * length{at}" if lanes else "0"
        self._next = f"{self._start} + reach{at} + int32({self._count}) + pushed{at}"

    def opening(self) -> list[str]:
        at, start = self._at, self._start
        moves = [
            f"copy(at({line}, {start}), at({line}, {start} + count), reach{at})"
            for line in self._lines
        ]
        full = guarded(f"reach{at} + count + rows > length{at}", [*moves, f"{self._count} = 0.0"])
        return [f"pushed{at} = 0", *self._each([f"count = int({self._count})", *full])]

    def push_together(self, reads: list[str]) -> list[str]:
        """Push in all lanes at once, given the lines that read a lane's values."""
        return [*self._each([*reads, *self._stores()]), f"pushed{self._at} += 1"]

    def push_in_lane(self) -> list[str]:
        return [*self._stores(), f"{self._count} += 1.0"]

    def histories(self, lookback: str) -> list[str]:
        return [f"history({line}, {self._next} - 1, -1, {lookback}, 0, 0)" for line in self._lines]

    def closing(self) -> list[str]:
        return self._each([f"{self._count} += pushed{self._at}"])

    def _stores(self) -> list[str]:
        return [f"{line}[{self._next}] = v{n}" for line, n in self._lines.items()]

    def _each(self, lines: list[str]) -> list[str]:
        return loop("lane", self._lanes, lines) if self._lanes else lines
