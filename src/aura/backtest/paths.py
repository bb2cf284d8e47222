"""Whether to compile. Both paths give the same bits, so only time is at stake."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from aura.engine.code import is_arithmetic
from aura.engine.evaluate import execute
from aura.engine.graph import Graph
from aura.engine.hashing import loaded_hash
from aura.engine.outcome import Axes, Outcome
from aura.engine.stepping import NodeRaised
from aura.engine.timeline import Timeline
from aura.faults import refusal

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
        with nullcontext() if compiled else _nothing_changed_by(graph):
            return execute(graph, timeline, axes, compiled=compiled, thrifty=True, advance=advance)
    except NodeRaised as raised:
        if not is_arithmetic(raised.__cause__):
            raise
    return execute(graph, timeline, axes, compiled=True, thrifty=True, advance=advance)


@contextmanager
def _nothing_changed_by(graph: Graph) -> Iterator[None]:
    """Refuse a node with memory in a global, which points would share. It cannot be compiled."""
    own = [
        node for node in graph.node_types if not str(node.function.__module__).startswith("aura.")
    ]
    before = [loaded_hash([node]) for node in own]
    yield
    for node, was in zip(own, before, strict=True):
        if loaded_hash([node]) != was:
            code = node.function.__code__
            raise refusal(
                "impure_node",
                f"{node.name} changes a global, so its results could not be reproduced",
                where=f"{code.co_filename}, line {code.co_firstlineno}",
                fix="Keep a node's memory in @node(state={...}).",
            )
