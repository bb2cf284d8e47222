"""What a new project holds."""

from typing import Annotated

from aura.blueprints.authoring import strategy
from aura.blueprints.feeds import bars
from aura.canonical import content_id
from aura.documents.validation import read_campaign, read_process
from aura.engine.expression import Stream
from aura.nodes.averages import sma
from aura.nodes.broker import exposure
from aura.nodes.strategies import ANY_GAP

# The seed of each synthetic instrument, and the strength of the trends planted in it.
INSTRUMENTS = {"SYNTH_EDGE": (1, 0.15), "SYNTH_NOISE": (2, 0.0)}
START_MS = 1_704_067_200_000  # 2024-01-01
BAR_MS = 900_000
BARS = 366 * 96


@strategy
def sample_cross(
    fast: Annotated[int, "The bars in the fast average."] = 10,
    slow: Annotated[int, "The bars in the slow average."] = 60,
) -> Stream:
    """Long while the fast average is above the slow one, and short while below."""
    position: Stream = exposure(sma(bars.close, fast) - sma(bars.close, slow), ANY_GAP)
    return position


_BY_PLATEAU = {"metric": "net_expectancy_r", "select": "plateau:mean"}
_EARNS = {"metric": "net_expectancy_r", "cmp": "gt", "value": 0}
_BEATS_LUCK = {"metric": "overfit_probability", "cmp": "lt", "value": 0.1}

PROCESS = read_process(
    {
        "format_version": 1,
        "kind": "process",
        "name": "standard",
        "description": "Beat luck across the whole search, then earn on unseen bars.",
        "pipeline": [
            {"block": "std::sweep", **_BY_PLATEAU, "deflate": True},
            {"block": "std::gate", "all": [_EARNS, _BEATS_LUCK]},
            {
                "block": "std::walk_forward",
                "folds": 4,
                "in_sample_bars": 4000,
                "out_of_sample_bars": 1000,
                **_BY_PLATEAU,
            },
            {"block": "std::gate", "all": [_EARNS]},
            {"block": "std::monte_carlo", "resamples": 2000, "block_len": 5},
        ],
    }
)

CAMPAIGN = read_campaign(
    {
        "format_version": 1,
        "kind": "campaign",
        "name": "sample",
        "description": "Synthetic bars: one instrument has planted trends, and the other is noise.",
        "data": {
            "instruments": list(INSTRUMENTS),
            "windows": [{"from_ms": START_MS, "to_ms": START_MS + BARS * BAR_MS}],
        },
        "strategies": [
            {
                "ref": {"content_id": sample_cross.content_id},
                "axes": {"fast": [4, 6, 8, 12, 16, 20], "slow": [30, 40, 50, 60, 80, 100]},
            }
        ],
        "process": {"ref": {"content_id": content_id(PROCESS)}},
        "seed": 1,
        "presentation": {
            "persist_taps": ["net_r_equity"],
            "emit": ["family_table", "selection_report"],
        },
    }
)

GITIGNORE = """\
runs/cache/
.*.lock
.*.tmp
__pycache__/
"""

GITATTRIBUTES = """\
# Records are named by the hashes of their bytes: no checkout may convert their line endings.
* -text
"""

NODES_README = '''\
# Your own nodes

Each decorated function in a `.py` file here joins the vocabulary of this project. Aura runs these
files, so put here only code that you trust.

```python
from aura.nodes.api import node


@node
def bar_strength(high: float, low: float, close: float) -> float:
    """Where a bar closed in its range, from -1 at the low to +1 at the high."""
    return (2 * close - high - low) / (high - low) if high > low else 0.0
```

Saved as `nodes/strength.py`, this is the node `BarStrength`. Test it with
`aura node check BarStrength`.
'''
