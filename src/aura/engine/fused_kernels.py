"""Kernels that fire all of a stage's steps in one loop over a group of lanes.

That loop writes only to the stack, which no pointer can alias. So LLVM vectorises it, and keeps
the cells in registers from row to row.
"""

from itertools import cycle, groupby

from aura.engine.firing import Firing, HopefulFiring, MarkedFiring, all_marks, guarded
from aura.engine.graph import Step
from aura.engine.kernel_source import DROPPED, NOT_BEGUN, KernelSource, Region, loop, typed
from aura.engine.pasts import Pasts
from aura.engine.stages import GROUP, shares_history

# Several sums, so that an addition need not wait for the last.
_PROBES = ("probe0", "probe1", "probe2")


class CarefulKernel(KernelSource):
    """Keeps track of which lanes are warm."""

    def _rows(self) -> list[str]:
        row = self._row()
        return [*self._load(), *loop("t", "rows", row), *self._save()]

    def _load(self) -> list[str]:
        size = len(self.cells) * self._width
        return [
            f"cells = stack({size})",
            f"copy(cells, home, {size})",
            *(f"sum{self._names[value]} = stack({self._width})" for value in self.stage.outputs),
            *(line for pasts in self._pasts for line in pasts.opening()),
        ]

    def _save(self) -> list[str]:
        return [
            *(line for pasts in self._pasts for line in pasts.closing()),
            f"copy(home, cells, {len(self.cells) * self._width})",
            *(self._put(value, "sum", -1) for value in self.stage.outputs),
        ]

    def _put(self, value: int, kind: str, row: int | str) -> str:
        n = self._names[value]
        return f"copy({self._row_of('out', value, row)}, {kind}{n}, {self._width})"

    def _row_of(self, kind: str, value: int, row: int | str) -> str:
        return f"at({kind}{self._names[value]}, {row} * {GROUP if self._by_lane(value) else 1})"

    def _row(self) -> list[str]:
        """A loop over lanes for each run of steps that tick together, under the test for it."""
        self._pasts: list[Pasts] = []
        self._pushes: list[str] = []
        self._homes: dict[int, str] = {}  # where a later loop finds each value
        stage, loops = self.stage, []
        firings = [self._firing(self.graph, step, self._names) for step in stage.steps]
        runs = [list(run) for _, run in groupby(range(len(firings)), lambda at: firings[at].ticks)]
        runs += [[]] * bool(firings[-1].ticks and stage.outputs)
        outputs = [self._names[value] for value in stage.outputs]
        for run in runs:
            last = run is runs[-1]
            used = [self._names[value] for at in run for value in stage.steps[at].inputs]
            earlier = [n for n in dict.fromkeys(used + outputs * last) if n in self._homes]
            lane = list(self._lane_inputs)
            lane += [line for n in earlier for line in self._firing.read(n, self._homes[n])]
            lane += [line for at in run for line in self._fire(at, stage.steps[at], firings[at])]
            made = [n for at in run for n in firings[at].outputs]
            for n in outputs if last else [n for n in made if n not in self._homes]:
                self._opening.append(f"row{n} = stack({self._width})")
                self._homes[n] = f"row{n}[lane]"
                lane.append(f"row{n}[lane] = {self._firing.or_nan(n)}")
            lane += self._notes(earlier, [stage.steps[at] for at in run], outputs * last)
            loops += guarded(firings[run[0]].ticks if run else "", self._lanes(lane))
        copies = [self._put(value, "row", "t") for value in stage.outputs]
        return [*self._row_inputs, *self._pushes, *loops, *copies]

    def _notes(self, taken: list[int], steps: list[Step], outputs: list[int]) -> list[str]:
        """The lines that note whether values are warm."""
        return [f"sum{n}[lane] += row{n}[lane]" for n in outputs]

    def _fire(self, at: int, step: Step, firing: Firing) -> list[str]:
        pushes, histories = self._histories(at, step, firing)
        loads, state, saves = [], [], []
        if count := len(step.node.state):
            first, regions = self._state(at, step)
            cells = f"at(cells, {self._at(first)}), {self._width}"
            self._opening.append(f"s{at} = stack({count})")
            # A private copy turns the node's conditional stores into vector selects.
            loads = [f"copy_if(True, s{at}, 1, {cells}, {count})"]
            saves = [f"copy_if({firing.fired}, {cells}, s{at}, 1, {count})"]
            state = [f"state{at}(s{at}, 0, 1, {regions}, lane, {self._width})"]
        if firing.ticks:
            for n in firing.outputs:
                held = self._homes[n] = f"cells[{self._at(self._cell(step, 'held'))}]"
                loads += firing.read(n, held)
                saves.append(f"{held} = {firing.or_nan(n)}")
        self._functions[f"f{at}"] = step.node.function
        arguments = [
            *state,
            *firing.arguments(histories),
            *typed(step, self._params(step, "cells[{}]")),
        ]
        return [*loads, *firing.lines(f"f{at}({', '.join(arguments)})", pushes), *saves]

    def _histories(self, at: int, step: Step, firing: Firing) -> tuple[list[str], list[str]]:
        """Set up the step's pasts. Gives the lines to run as a lane fires, and the arguments."""
        if not firing.histories:
            return [], []
        for port in range(len(firing.histories)):
            self.regions.append(Region(step))
            self._opening.append(f"line{at}_{port} = floats({self._slot()})")
            self._opening.append(f"reach{at}, length{at} = {self._slot()}, {self._slot()}")
        lookback = f"int32(cells[{self._at(self._cell(step, 'lookback'))}])"
        own = self._width > 1 and not shares_history(self.graph, step)
        pasts = Pasts(at, firing.histories, self._cell(step, "count") * self._width, own * GROUP)
        self._pasts.append(pasts)
        if self._width == 1:
            return pasts.push_together([]), pasts.histories(lookback)
        if own and firing.warm:
            return pasts.push_in_lane(), pasts.histories(lookback)
        # A store in the loop over lanes would stop it from vectorising.
        self._pushes += guarded(firing.due, pasts.push_together(self._lane_inputs * own))
        return [], pasts.histories(lookback)


class MarkingKernel(CarefulKernel):
    """A careful kernel for vectors of nodes that are harmless on any number."""

    _firing = MarkedFiring


class HopefulKernel(CarefulKernel):
    """Takes every value to be warm, since keeping track costs more than most nodes do.

    It begins only if its inputs are warm throughout. It multiplies the values that it makes in
    pairs, and adds those up. Where that sum is not finite in the end, it saves nothing, and the
    careful kernel does the rows again.
    """

    _firing = HopefulFiring

    def _rows(self) -> list[str]:
        self._probes = cycle(_PROBES)
        stage, row = self.stage, self._row()
        required = {value for step in stage.steps for value in step.required}
        warm = [
            f"finite({self._row_of('in', value, -1)}, {GROUP if self._by_lane(value) else 1})"
            for value in stage.inputs
            if value in required
        ]
        stayed_warm = [f"finite({probe}, {GROUP})" for probe in _PROBES]
        return [
            *guarded(f"not ({' & '.join(warm) or True})", [f"return {NOT_BEGUN}"]),
            *(f"{probe} = stack({GROUP})" for probe in _PROBES),
            *self._load(),
            *loop("t", "rows", row),
            *guarded(f"not ({' & '.join(stayed_warm)})", [f"return {DROPPED}"]),
            *self._save(),
        ]

    def _notes(self, taken: list[int], steps: list[Step], outputs: list[int]) -> list[str]:
        numbers, marks = [f"v{n}" for n in taken], []
        for step in steps:
            for port, value in zip(step.node.outputs, step.outputs, strict=True):
                n = self._names[value]
                if port.kind == "flag":  # its mark costs nothing if the node can only give a bool
                    marks.append(f"m{n}")
                else:
                    numbers.append(f"v{n}")
        numbers += ["1.0"] * (len(numbers) % 2)
        lines = [f"probe0[lane] = {all_marks(['probe0[lane]', *marks])}"] * bool(marks)
        for a, b in zip(numbers[::2], numbers[1::2], strict=True):
            probe = f"{next(self._probes)}[lane]"
            lines.append(f"{probe} = multiply_add({a}, {b}, {probe})")
        return lines
