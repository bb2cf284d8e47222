"""Documents for tests to start from."""

import json
from pathlib import Path

SWEEP = {"block": "std::sweep", "metric": "net_expectancy_r", "select": "argmax"}
DEFLATING = SWEEP | {"select": "plateau:worst", "deflate": True}
WALK = {
    "block": "std::walk_forward",
    "folds": 4,
    "in_sample_bars": 4000,
    "out_of_sample_bars": 1000,
    "metric": "net_expectancy_r",
    "select": "argmax",
}
MONTE_CARLO = {"block": "std::monte_carlo", "resamples": 1000, "block_len": 5}
GENERALIZE = {"block": "std::generalize", "metric": "sqn"}
WINDOW = {"from_ms": 1704067200000, "to_ms": 1719792000000}


def predicate(metric, cmp="gt", value=0.0):
    return {"metric": metric, "cmp": cmp, "value": value}


def gate(*metrics):
    return {"block": "std::gate", "all": [predicate(metric) for metric in metrics]}


def ladder(*rungs):
    return {"block": "std::ladder", "rungs": list(rungs)}


def process(*pipeline, **changes):
    head = {"format_version": 1, "kind": "process", "name": "screen"}
    return head | {"pipeline": list(pipeline)} | changes


def screen():
    tests = [predicate("net_expectancy_r"), predicate("overfit_probability", "lt", 0.1)]
    return process(DEFLATING, {"block": "std::gate", "all": tests}, WALK)


def campaign(strategy_id="a" * 64, process_id="b" * 64, axes=None, **changes):
    axes = {"fast": [8, 12, 16], "slow": [21, 34]} if axes is None else axes
    return {
        "format_version": 1,
        "kind": "campaign",
        "name": "ger40",
        "data": {"instruments": ["GER40"], "windows": [dict(WINDOW)]},
        "strategies": [{"ref": {"content_id": strategy_id}, "axes": axes}],
        "process": {"ref": {"content_id": process_id}},
        "seed": 1,
        "presentation": {
            "persist_taps": ["net_r_equity"],
            "emit": ["family_table", "selection_report"],
        },
    } | changes


def saved(document, name="doc.json"):
    """Write plain values, text or bytes to a file in the current folder."""
    text = document if isinstance(document, str | bytes) else json.dumps(document, indent=1)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name
