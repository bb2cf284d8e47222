"""A sweep cut into chunks: sub-grids that are named by their inputs and safe to repeat."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aura.backtest.grid import Grid
from aura.backtest.metrics import account_sums, moments_of, run_metrics, trade_metrics
from aura.backtest.paths import execute_exactly
from aura.backtest.scoring import Blocks, Scoring, is_timed
from aura.backtest.study import Study
from aura.canonical import content_id
from aura.engine.graph import Graph
from aura.engine.hashing import loaded_hash
from aura.engine.stages import LANES
from aura.engine.timeline import Timeline

# For each swept axis, the positions of the chunk's values.
Chunk = tuple[tuple[int, ...], ...]
# Arrays by "part.name", whose first index is the point.
Figures = dict[str, NDArray[Any]]

# Bars x points. A larger chunk shares more of its sub-graphs; a smaller one loses less to a kill.
_MOST_WORK = 3_000_000_000
_LEAST_WORK = 5_000_000
_MOST_POINTS = 4096


@dataclass(frozen=True, eq=False)
class Job:
    """All that a worker needs. `folds` are (first, last) bars of the window, in order."""

    study: Study
    grid: Grid
    blocks: Blocks | None = None
    folds: tuple[tuple[int, int], ...] = ()

    @cached_property
    def swept(self) -> list[str]:
        return [name for name, values in self.grid.axes.items() if len(values) > 1]

    @cached_property
    def graph(self) -> Graph:
        study = self.study
        fixed = {n: values[0] for n, values in self.grid.axes.items()} | dict(self.grid.fixed)
        scoring = Scoring(
            study.strategy,
            study.instrument.costs,
            study.pip_size,
            from_ms=study.span[0],
            n_bars=study.rows[1] - study.rows[0],
            timed=is_timed(fixed, self.swept),
            folds=self.folds,
            blocks=self.blocks,
        )
        return Graph((), scoring.calls, fixed, self.swept)

    @cached_property
    def timeline(self) -> Timeline:
        return self.study.timeline(self.graph)

    @cached_property
    def id(self) -> str:
        code = loaded_hash(self.graph.node_types)
        axes = list(self.grid.axes.items())
        return content_id(
            [self.study.manifest(self.grid.fixed), axes, self.blocks, self.folds, code]
        )

    def chunk_id(self, chunk: Chunk) -> str:
        return content_id([self.id, chunk])

    def chunks(self, workers: int) -> list[Chunk]:
        """About equal sub-grids, as square as can be, in a number that keeps the workers busy."""
        shape = [len(self.grid.axes[name]) for name in self.swept]
        points, rows = math.prod(shape), len(self.timeline)
        wanted = max(-(-points * rows // _MOST_WORK), -(-points // _MOST_POINTS))
        wanted = min(-(-wanted // workers) * workers, max(points * rows // _LEAST_WORK, wanted))
        run = 4 if len(shape) > 1 else LANES  # values that stay together, to fill a block
        parts = [1] * len(shape)
        while math.prod(parts) < wanted:
            roomy = [at for at, size in enumerate(shape) if -(-size // run) > parts[at]]
            if roomy and points > LANES * math.prod(parts):
                parts[max(roomy, key=lambda at: shape[at] / parts[at])] += 1
            elif run > 1 and points > _MOST_POINTS * math.prod(parts):
                run = 1
            else:
                break
        return list(itertools.product(*map(_deal, shape, parts, [run] * len(shape))))

    def points_of(self, chunk: Chunk) -> NDArray[np.intp]:
        """The grid's indices of a chunk's points."""
        shape = [len(self.grid.axes[name]) for name in self.swept]
        return np.ravel(np.ravel_multi_index(np.ix_(*chunk), shape) if chunk else 0)

    def run(self, chunk: Chunk, compiled: bool, advance: Callable[[int], None]) -> Figures:
        axes = {
            name: [self.grid.axes[name][at] for at in positions]
            for name, positions in zip(self.swept, chunk, strict=True)
        }
        states = execute_exactly(self.graph, self.timeline, axes, compiled, advance).states
        rule, known = states[0], self.study.instrument.costs.known
        parts: dict[str, Figures] = {
            "metrics": run_metrics(states, known),
            "moments": moments_of(rule),
            "folds": trade_metrics(account_sums(rule, slice(1, -1)), known) if self.folds else {},
            "blocks": {"sums": rule["block_sums"].astype(np.float32)} if self.blocks else {},
        }
        return {f"{part}.{n}": array for part, named in parts.items() for n, array in named.items()}


def _deal(size: int, parts: int, run: int) -> list[tuple[int, ...]]:
    """Deal out runs of positions in turn, so that each part has its share of the costly values."""
    return [
        tuple(
            at
            for start in range(part * run, size, parts * run)
            for at in range(start, min(start + run, size))
        )
        for part in range(parts)
    ]
