"""A graph cut into stages, each one kernel.

A step runs once for each combination of the axes that it depends on. Steps with the same axes
form a level, and are fused into as few stages as will still vectorise.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field

from aura.engine.graph import Graph, Step

# A group of lanes fills one vector register. A block is the groups that wake together.
GROUP = 4
LANES = 16
# The time to compile a stage grows faster than its length.
_MOST_STEPS = 16


@dataclass(eq=False)
class Stage:
    """Steps that run together, with the values that they take and those that others need.

    `width` is the number of lanes that one call of its kernel runs.
    """

    axes: frozenset[str]
    width: int
    steps: list[Step] = field(default_factory=list)
    inputs: list[int] = field(default_factory=list)
    outputs: list[int] = field(default_factory=list)


def partition(graph: Graph) -> list[Stage]:
    """The graph's stages, in an order in which they can run, level by level."""
    makers: dict[int, tuple[tuple[frozenset[str], Hashable], int]] = {}
    stages: dict[tuple[frozenset[str], int, Hashable], Stage] = {}
    for step in graph.steps:
        width = _width(step)
        # Fusing a buffer or a past gains little, and a kernel of one node serves any graph.
        alone = step.node.wake or (step.axes and (width == 1 or step.has_history))
        style = step if alone else None
        made = [makers[value] for value in step.inputs if value in makers]
        phase = max(
            (at + (other != style) for (axes, other), at in made if axes == step.axes), default=0
        )
        while True:
            stage = stages.setdefault((step.axes, phase, style), Stage(step.axes, width))
            if len(stage.steps) < _MOST_STEPS:
                break
            phase += 1
        stage.steps.append(step)
        makers |= dict.fromkeys(step.outputs, ((step.axes, style), phase))
    order = sorted(stages, key=lambda key: (len(key[0]), sorted(key[0]), key[1]))
    needed = set(graph.watched)
    for stage in stages.values():
        own = {value for step in stage.steps for value in step.outputs}
        taken = dict.fromkeys(value for step in stage.steps for value in step.inputs)
        stage.inputs = [value for value in taken if value not in own]
        needed.update(stage.inputs)
    for stage in stages.values():
        stage.outputs = [v for step in stage.steps for v in step.outputs if v in needed]
    return [stages[key] for key in order]


def shares_history(graph: Graph, step: Step) -> bool:
    """Whether all of a step's lanes fire together on the same values, and so have one past."""
    return not any(graph.value_axes[value] for value in step.required)


def _width(step: Step) -> int:
    """A buffer for each lane would stop a loop from vectorising, so its lanes run one by one."""
    if step.node.wake:
        return LANES if step.axes else 1
    return GROUP if step.axes and not step.sizes else 1
