"""Kernels that fire all of a stage's steps in one loop over lanes.

That loop writes only to the stack, which no pointer can alias, and so LLVM vectorises it.
"""

from itertools import groupby

from aura.engine.firing import Firing, guarded, indent, or_nan
from aura.engine.graph import Step
from aura.engine.kernel_source import KernelSource, Region, loop

HOPEFUL_SPAN = 64


class CarefulKernel(KernelSource):
    """Keeps track of which lanes are warm."""

    _hopeful = False

    def _rows(self) -> list[str]:
        row = self._row()
        size = len(self.cells) * self._width
        return [
            *loop("i", size, ["cells[i] = home[i]"]),
            *(f"head{at} = int(home[{cell}])" for at, cell in self._shared_heads.items()),
            *loop("t", "first, stop", row),
            *loop("i", size, ["home[i] = cells[i]"]),
            *(f"home[{cell}] = head{at}" for at, cell in self._shared_heads.items()),
        ]

    def _row(self) -> list[str]:
        """A loop over lanes for each run of steps that tick together, under the test for it."""
        self._shared_heads: dict[int, int] = {}
        self._pushes: list[str] = []
        self._homes: dict[int, str] = {}  # where a later loop finds each value
        stage, loops = self._stage, []
        firings = [Firing(self._graph, s, self._names, hopeful=self._hopeful) for s in stage.steps]
        runs = [list(run) for _, run in groupby(range(len(firings)), lambda at: firings[at].ticks)]
        runs += [[]] * bool(firings[-1].ticks and stage.outputs)
        outputs = [self._names[value] for value in stage.outputs]
        for run in runs:
            last = run is runs[-1]
            used = [self._names[value] for at in run for value in stage.steps[at].inputs]
            earlier = [n for n in dict.fromkeys(used + outputs * last) if n in self._homes]
            lane = list(self._lane_inputs)
            lane += [f"v{n} = {self._homes[n]}; k{n} = v{n} == v{n}" for n in earlier]
            lane += [line for at in run for line in self._fire(at, stage.steps[at], firings[at])]
            made = [n for at in run for n in firings[at].outputs]
            for n in outputs if last else [n for n in made if n not in self._homes]:
                self._opening.append(f"row{n} = stack({self._together})")
                self._homes[n] = f"row{n}[lane]"
                lane.append(f"row{n}[lane] = {self._value(n)}")
            inputs = [self._names[v] for v in stage.inputs if self._by_lane(v)]
            probed = [f"v{n}" for n in (*(n for n in inputs if n in used), *earlier, *made)]
            if self._hopeful and probed:
                lane.append(f"probe[lane] += {_sum(probed)}")
            if self._width > 1 and stage.steps[0].sizes:  # scalar anyway: skip the idle lanes
                lane = guarded("args[1] >> lane & 1", lane)
            loops += guarded(firings[run[0]].ticks if run else "", self._lanes(lane))
        self._opening.append(f"cells = stack({len(self.cells) * self._together})")
        copies = [f"out{n}[t * {self._width} + {self._place}] = row{n}[lane]" for n in outputs]
        return [*self._row_inputs, *self._pushes, *loops, *self._lanes(copies)]

    def _value(self, n: int) -> str:
        return f"v{n}" if self._hopeful else or_nan(n)

    def _fire(self, at: int, step: Step, firing: Firing) -> list[str]:
        loads, pushes, histories = self._rings(at, step, firing)
        state, saves = [], []
        if step.node.state:
            first, regions = self._state(at, step)
            fields = range(len(step.node.state))
            self._opening.append(f"s{at} = stack({len(fields)})")
            # A private copy turns the node's conditional stores into vector selects.
            loads += [f"s{at}[{n}] = cells[{self._at(first + n)}]" for n in fields]
            saves = [f"cells[{self._at(first + n)}] = s{at}[{n}]" for n in fields]
            state = [f"state{at}(s{at}, 0, 1, {regions}, lane, {self._width})"]
        for n in firing.outputs:
            if firing.ticks:
                held = self._homes[n] = f"cells[{self._at(self._cell(step, 'held'))}]"
                loads += [f"v{n} = {held}", f"k{n} = v{n} == v{n}"]
                saves.append(f"{held} = {self._value(n)}")
            else:
                loads.append(f"v{n} = nan")
        self._functions[f"f{at}"] = step.node.function
        arguments = [*state, *firing.arguments(histories), *self._params(step, "cells[{}]")]
        return [*loads, *firing.lines(f"f{at}({', '.join(arguments)})", pushes), *saves]

    def _rings(self, at: int, step: Step, firing: Firing) -> tuple[list[str], list[str], list[str]]:
        """Set up the step's histories: lines for each lane, lines as it fires, and the arguments.

        One ring serves all the lanes where they would all push the same.
        """
        if not firing.histories:
            return [], [], []
        required = [v for p, v in zip(step.node.inputs, step.inputs, strict=True) if not p.optional]
        shared = not any(map(self._by_lane, required))
        lookback = f"int32(cells[{self._at(self._cell(step, 'lookback'))}])"
        head_cell, head, mask = self._cell(step, "head"), f"head{at}", f"mask{at}"
        offset, stride = ("0", 1) if shared else (self._place, self._width)
        push, histories = [f"{head} = ({head} + 1) & {mask}"], []
        for port, n in enumerate(firing.histories):
            ring = f"ring{at}_{port}"
            self.regions.append(Region(step, shared=shared))
            self._opening += [f"{ring} = floats({self._slot()})", f"{mask} = {self._slot()}"]
            push.append(f"{ring}[{head} * {stride} + {offset}] = v{n}")
            histories.append(f"history({ring}, {offset}, {stride}, {head}, {mask}, {lookback})")
        if shared:
            self._shared_heads[at] = head_cell * self._width
            if self._width == 1:
                return [], push, histories
            self._pushes += guarded(firing.due, push)
            return [], [], histories
        cell = f"cells[{self._at(head_cell)}]"
        load = f"{head} = int64(int32({cell}))"
        lane = guarded(firing.due, [load, *push, f"{cell} = {head}"])
        self._pushes += self._lanes([*self._lane_inputs, *lane])
        return [load], [], histories


class HopefulKernel(CarefulKernel):
    """Takes every value to be warm, since keeping track costs more than most nodes do.

    It only adds the values up. Where that sum is not finite after a span of rows, it drops the
    span, and the careful kernel does the rest of the tile. It runs the span for one vector of
    lanes at a time, so that their cells stay in registers.
    """

    _hopeful = True
    _together = 4
    _place = "group + lane"

    def _rows(self) -> list[str]:
        stage, width = self._stage, self._width
        uniform = [f"k{self._names[v]}" for v in stage.inputs if not self._by_lane(v)]
        row = self._row()
        heads = self._shared_heads.items()
        places = {n: f"{n * width} + group + lane" for n in range(len(self.cells))}
        changing = [n for n in places if self.cells[n].role not in ("param", "lookback")]
        group = [
            *(f"head{at} = int(home[{cell}])" for at, cell in heads),
            *self._lanes(
                [
                    "probe[lane] = 0.0",
                    *(f"cells[{self._at(n)}] = home[{places[n]}]" for n in places),
                ]
            ),
            *loop("t", "first, end", row),
            *self._lanes(
                [
                    "probes[group + lane] = probe[lane]",
                    *(f"draft[{places[n]}] = cells[{self._at(n)}]" for n in changing),
                ]
            ),
        ]
        span = [
            f"end = min(first + {HOPEFUL_SPAN}, stop)",
            "warm = True",
            *loop("t", "first, end", [*self._row_inputs, *(f"warm &= {k}" for k in uniform)]),
            *guarded("not warm", ["return first"]),
            *loop("group", f"0, {width}, {self._together}", group),
            *loop("i", width, ["warm &= abs(probes[i]) < inf"]),
            *guarded("not warm", ["return first"]),
            *loop(
                "i", width, [f"home[{n * width} + i] = draft[{n * width} + i]" for n in changing]
            ),
            *(f"home[{cell}] = head{at}" for at, cell in heads),
            "first = end",
        ]
        return [
            f"probe, probes = stack({self._together}), stack({width})",
            f"draft = stack({len(self.cells) * width})",
            *(f"head{at} = 0" for at, _ in heads),
            "while first < stop:",
            *indent(span),
        ]


def _sum(terms: list[str]) -> str:
    """A balanced sum, so that the additions need not wait for each other."""
    half = len(terms) // 2
    return f"({_sum(terms[:half])} + {_sum(terms[half:])})" if half else terms[0]
