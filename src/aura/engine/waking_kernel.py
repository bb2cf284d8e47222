"""The kernel of a node that sleeps: a vector test, then its step for each lane that wakes."""

from aura.engine.firing import Firing, guarded, indent
from aura.engine.kernel_source import KernelSource, loop


class WakingKernel(KernelSource):
    """An input that is the same in all lanes is first tested against their narrowest band.

    A lane that moves its band can only narrow that one. It is worked out afresh whenever an input
    has reached it.
    """

    def _rows(self) -> list[str]:
        [step] = self._stage.steps
        firing = Firing(self._graph, step, self._names)
        first, regions = self._state(0, step)
        fields = list(step.node.state)
        ports = {
            port.name: value for port, value in zip(step.node.inputs, step.inputs, strict=True)
        }
        by_lane, uniform, narrowest, reset, narrow = [], [], [], [], []
        for at, (port, reaches, field) in enumerate(step.node.wake):
            value, edge = (
                f"v{self._names[ports[port]]}",
                f"home[{self._at(first + fields.index(field))}]",
            )
            if self._by_lane(ports[port]) or self._width == 1:
                by_lane.append(f"({value} {reaches} {edge})")
                continue
            uniform.append(f"({value} {reaches} {edge})")
            narrowest.append(f"({value} {reaches} edge{at})")
            reset.append(f"edge{at} = {'-inf' if reaches == '<=' else 'inf'}")
            narrow.append(f"edge{at} = edge{at} if {edge} {reaches[0]} edge{at} else {edge}")
        self._functions["f0"] = step.node.function
        state = f"state0(home, {self._at(first)}, {self._width}, {regions}, lane, {self._width})"
        arguments = [state, *firing.arguments([]), *self._params(step, "constant(home, {})")]
        fire = guarded(firing.warm, [f"f0({', '.join(arguments)})"])
        each = [
            "lane = lowest_bit(awake)",
            "awake &= awake - 1",
            *self._lane_inputs,
            *fire,
            *narrow,
        ]
        afresh = [*reset, *self._lanes(narrow)] if narrow else []
        row = [
            "awake = 0",
            *self._test(by_lane, self._lane_inputs),
            f"reached = {' | '.join(narrowest) or False}",
            *guarded("reached", self._test(uniform, [])),
            "while awake:",
            *indent(each),
            *guarded("reached", afresh),
        ]
        return [
            *afresh,
            *loop("t", "first, stop", [*self._row_inputs, *guarded(firing.ticks, row)]),
        ]

    def _test(self, tests: list[str], inputs: list[str]) -> list[str]:
        return (
            self._lanes([*inputs, f"awake |= int64({' | '.join(tests)}) << lane"]) if tests else []
        )
