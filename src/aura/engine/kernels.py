"""Which kernels a stage has."""

from aura.engine.code import is_straight
from aura.engine.fused_kernels import CarefulKernel, HopefulKernel, MarkingKernel
from aura.engine.graph import Graph
from aura.engine.kernel_source import KernelSource
from aura.engine.stages import Stage, shares_history
from aura.engine.waking_kernel import WakingKernel


def kernels_of(graph: Graph, stage: Stage) -> list[KernelSource]:
    """The kernel that can run any row, then a hopeful one where its work can safely be dropped."""
    if stage.steps[0].node.wake:
        return [WakingKernel(graph, stage)]
    if stage.width == 1 or not all(is_straight(step.node.function) for step in stage.steps):
        return [CarefulKernel(graph, stage)]
    own_pasts = any(step.has_history and not shares_history(graph, step) for step in stage.steps)
    return [
        (CarefulKernel if own_pasts else MarkingKernel)(graph, stage),
        HopefulKernel(graph, stage),
    ]
