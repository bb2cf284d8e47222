"""A graph cut into stages, each one kernel over a block of lanes.

A step runs once for each combination of the axes that it depends on. Steps with the same axes
form a level, and are fused into as few stages as will still vectorise.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field

from aura.engine.graph import Graph, Step

LANES = 16
# The time to compile a stage grows faster than its length.
_MOST_STEPS = 16


@dataclass(eq=False)
class Stage:
    """Steps that run together, with the values that they take and those that others need."""

    axes: frozenset[str]
    steps: list[Step] = field(default_factory=list)
    inputs: list[int] = field(default_factory=list)
    outputs: list[int] = field(default_factory=list)

    @property
    def width(self) -> int:
        return LANES if self.axes else 1


def partition(graph: Graph) -> list[Stage]:
    """The graph's stages, in an order in which they can run, level by level."""
    makers: dict[int, tuple[Step, int]] = {}
    stages: dict[tuple[frozenset[str], int, Hashable], Stage] = {}
    for step in graph.steps:
        phase = 0
        for port, value in zip(step.node.inputs, step.inputs, strict=True):
            maker, made_in = makers.get(value, (None, 0))
            if maker and maker.axes == step.axes:
                apart = _style(maker) != _style(step) or (port.history and bool(step.axes))
                phase = max(phase, made_in + apart)
        while (
            len(stages.get((step.axes, phase, _style(step)), Stage(step.axes)).steps) >= _MOST_STEPS
        ):
            phase += 1
        makers |= dict.fromkeys(step.outputs, (step, phase))
        stages.setdefault((step.axes, phase, _style(step)), Stage(step.axes)).steps.append(step)
    order = sorted(stages, key=lambda key: (len(key[0]), sorted(key[0]), key[1]))
    needed = set(graph.watched)
    for stage in stages.values():
        made = {value for step in stage.steps for value in step.outputs}
        taken = dict.fromkeys(value for step in stage.steps for value in step.inputs)
        stage.inputs = [value for value in taken if value not in made]
        needed.update(stage.inputs)
    for stage in stages.values():
        stage.outputs = [v for step in stage.steps for v in step.outputs if v in needed]
    return [stages[key] for key in order]


def _style(step: Step) -> Hashable:
    """Steps of different styles never share a loop: a buffer would stop it vectorising."""
    if step.node.wake:
        return step
    return "scalar" if step.sizes and step.axes else "fused"
