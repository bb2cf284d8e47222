"""The kernel of a node that sleeps: a vector test, then its step for each lane that wakes."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from aura.engine.firing import Firing, guarded, indent
from aura.engine.graph import Step
from aura.engine.kernel_source import KernelSource, Unit, typed
from aura.engine.stages import GROUP

# The rows tested at once. That reads past the end of a tile, and ignores what it finds there.
_ROWS_AHEAD = 4
_TESTS = {"<=": ("at_most", "highest"), ">=": ("at_least", "lowest")}


class _Level(NamedTuple):
    """An input, and where in the cells the level lies that it must reach."""

    value: int
    reaches: str
    place: int


class WakingKernel(KernelSource):
    """A tight loop skips to the next row on which a lane wakes.

    There, an input that is the same in all lanes is only tested against their narrowest band.
    The node's own step is a part, since it is slow to compile and the same in every graph.
    """

    def _rows(self) -> list[str]:
        [step] = self.stage.steps
        firing = Firing(self.graph, step, self._names)
        first, regions = self._state(0, step)
        self._size = min(self._width, GROUP)
        self._groups = range(self._width // self._size)
        levels = self._levels(step, first)
        inputs = [f"v{self._names[value]}" for value in step.inputs]
        state = f"args[0] + 8 * ({self._at(first)}), {regions}, lane, {self._width}"
        call = f"part({', '.join([state, *inputs, *self._params(step, 'constant(home, {})')])})"
        awake = [self._reached(levels, [group], "t") for group in self._groups]
        row = [
            f"awake = {_side_by_side(awake, self._size)}",
            "while awake:",
            *indent(["lane = lowest_bit(awake)", "awake &= awake - 1", *self._lane_inputs]),
            *indent(guarded(firing.warm, [call])),
        ]
        body = [
            *self._skip(levels),
            *guarded("t >= rows", ["break"]),
            *self._row_inputs,
            *guarded(firing.ticks, row),
            "t += 1",
        ]
        return ["t = 0", "while True:", *indent(body)]

    def _levels(self, step: Step, first_cell: int) -> list[_Level]:
        values = {port.name: v for port, v in zip(step.node.inputs, step.inputs, strict=True)}
        cells = {field: at for at, field in enumerate(step.node.state, first_cell)}
        return [
            _Level(values[port], reaches, cells[field] * self._width)
            for port, reaches, field in step.node.wake
        ]

    def _skip(self, levels: list[_Level]) -> list[str]:
        """Move `t` on to a row on which a lane reaches a level."""
        narrowest, uniform = [], []
        for at, (value, reaches, place) in enumerate(levels):
            if not self._by_lane(value):
                test, nearest = _TESTS[reaches]
                narrowest.append(f"edge{at} = {nearest}(at(home, {place}), {self._width})")
                uniform.append(f"{test}(at(in{self._names[value]}, t), edge{at}, {_ROWS_AHEAD})")
        by_lane = [level for level in levels if self._by_lane(level.value)]
        rows = [self._reached(by_lane, self._groups, f"t + {row}") for row in range(_ROWS_AHEAD)]
        found = [f"t += min(lowest_bit(by_row), lowest_bit(by_lane) // {GROUP})", "break"]
        look = [
            f"by_row = {' | '.join(uniform) or 0}",
            f"by_lane = {_side_by_side(rows, GROUP)}",
            *guarded("by_row | by_lane", found),
            f"t += {_ROWS_AHEAD}",
        ]
        return [*narrowest, "while t < rows:", *indent(look)]

    def _reached(self, levels: list[_Level], groups: Sequence[int], row: str) -> str:
        """A bit for each lane that reaches one of the levels, in one of the groups."""
        tests = []
        for (value, reaches, place), group in product(levels, groups):
            given = f"v{self._names[value]}"
            if self._by_lane(value):
                buffer = f"floats(constant(args, {self._first_slots[value] + group}))"
                given = f"at({buffer}, ({row}) * {GROUP})"
            edges = f"at(home, {place + group * self._size})"
            tests.append(f"{_TESTS[reaches][0]}({given}, {edges}, {self._size})")
        return " | ".join(tests) or "0"

    def _unit(self, source: str) -> Unit:
        [step] = self.stage.steps
        inputs = [f"v{n}" for n in range(len(step.inputs))]
        params = [f"p{n}" for n in range(len(step.params))]
        ports = [f"v{n}" + " != 0.0" * (p.kind == "flag") for n, p in enumerate(step.node.inputs)]
        state = "state0(floats(cell), 0, width, regions, lane, width)"
        lines = [
            f"def kernel(cell, regions, lane, width, {', '.join(inputs + params)}):",
            *indent([f"f0({', '.join([state, *ports, *typed(step, params)])})", "return 0"]),
        ]
        part = Unit("\n".join(lines), {"f0": step.node.function}, self._shapes)
        return Unit(source, {}, {}, part._replace(floats=len(inputs + params)))


def _side_by_side(masks: list[str], bits: int) -> str:
    return " | ".join(f"({mask}) << {bits * at}" for at, mask in enumerate(masks))
