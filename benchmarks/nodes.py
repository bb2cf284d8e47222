"""Standard nodes beside TA-Lib: nanoseconds a bar, alone and in a sweep of 64 lengths."""

import subprocess
import sys
from functools import partial

import numpy as np
import talib

from aura.engine.evaluate import execute
from aura.engine.expression import Knob, Source, Stream
from aura.engine.graph import Graph
from aura.engine.timeline import Timeline
from aura.nodes import averages, momentum, rolling
from aura.nodes.api import State, node
from benchmarks.harness import best_seconds, table

BARS = 1_000_000
LENGTHS = list(range(10, 330, 5))
PEERS = {
    averages.sma: talib.SMA,
    averages.ema: talib.EMA,
    averages.wma: talib.WMA,
    rolling.rolling_max: talib.MAX,
    rolling.deviation: talib.STDDEV,
    rolling.slope: talib.LINEARREG_SLOPE,
    momentum.rsi: talib.RSI,
}
_IMPORT = """
import time, aura.nodes.api, aura.project
start = time.perf_counter()
from aura.nodes.vocabulary import vocabulary
vocabulary(None)
print(time.perf_counter() - start)
"""


@node(state={"total": 0.0})
def total(s: State, x: float) -> None:
    """Reads every value, so that none of the work can be optimised away."""
    s.total += x


def ours(indicator, close, length, axes):
    call = total(indicator(Stream(Source("bars", "close")), length))
    graph = Graph(keep=[call], swept=list(axes))
    timeline = Timeline(graph, lambda _: np.arange(BARS), lambda _: close)
    return best_seconds(partial(execute, graph, timeline, axes, compiled=True))


def row(indicator, peer, close):
    seconds = (
        ours(indicator, close, 20, {}),
        best_seconds(partial(peer, close, 20)),
        ours(indicator, close, Knob("length"), {"length": LENGTHS}) / len(LENGTHS),
        sum(best_seconds(partial(peer, close, n), 1) for n in LENGTHS) / len(LENGTHS),
    )
    return [indicator.name, *(f"{each / BARS * 1e9:.1f}" for each in seconds)]


def main():
    close = 100 * np.exp(np.random.default_rng(0).normal(0, 1e-4, BARS).cumsum())
    table(
        ["ns a bar", "Aura, length 20", "TA-Lib, length 20", "Aura, swept", "TA-Lib, looped"],
        (row(indicator, peer, close) for indicator, peer in PEERS.items()),
    )
    loads = [float(subprocess.check_output([sys.executable, "-c", _IMPORT])) for _ in range(5)]
    print(f"\nLoading the standard vocabulary: {min(loads) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
