"""Which kernels a stage has."""

from aura.engine.code import is_straight
from aura.engine.fused_kernels import CarefulKernel, HopefulKernel
from aura.engine.graph import Graph
from aura.engine.kernel_source import KernelSource
from aura.engine.stages import Stage
from aura.engine.waking_kernel import WakingKernel


def kernels_of(graph: Graph, stage: Stage) -> list[KernelSource]:
    """The kernel that can run any row, then a hopeful one where a span can safely be dropped."""
    if stage.steps[0].node.wake:
        return [WakingKernel(graph, stage)]
    hopeful = stage.axes and all(not s.sizes and is_straight(s.node.function) for s in stage.steps)
    return [CarefulKernel(graph, stage), *([HopefulKernel(graph, stage)] if hopeful else [])]
