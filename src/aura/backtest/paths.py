"""Whether to compile. Both paths give the same bits, so only time is at stake."""

import sys
from collections.abc import Callable

from aura.engine.evaluate import execute
from aura.engine.graph import Graph
from aura.engine.outcome import Axes, Outcome
from aura.engine.stepping import NodeRaised
from aura.engine.timeline import Timeline

# In steps x rows x points: what plain Python does in the time of loading cached kernels...
_LOADING = 300_000
# ...and how much of it one process puts up with before it pays for compiling.
_PATIENCE = 3_000_000
_spent = 0


def should_compile(graph: Graph, evaluations: int) -> bool:
    """Whether compiled code would run this many rows x points sooner."""
    global _spent
    work = evaluations * len(graph.steps)
    if _spent + work > _PATIENCE:
        return True
    if _spent + work > _LOADING or "aura.engine.native" in sys.modules:
        from aura.engine.program import is_compiled

        if is_compiled(graph):
            return True
    _spent += work
    return False


def execute_exactly(
    graph: Graph,
    timeline: Timeline,
    axes: Axes,
    compiled: bool,
    advance: Callable[[int], None] = lambda evaluations: None,
) -> Outcome:
    """`execute`, with one policy for x / 0 and the like: compiled code's, where it is nothing."""
    try:
        return execute(graph, timeline, axes, compiled=compiled, advance=advance)
    except NodeRaised as raised:
        arithmetic = isinstance(raised.__cause__, ArithmeticError | ValueError)
        if not arithmetic or raised.faults[0].fix.startswith("raise "):
            raise
    return execute(graph, timeline, axes, compiled=True, advance=advance)
