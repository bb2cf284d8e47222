"""What `aura node check` feeds a node: awkward bars, and a few values of each parameter."""

from collections.abc import Mapping

import numpy as np

from aura.documents.parameters import Scalar
from aura.engine.contract import NodeType, Param, value_fault
from aura.engine.expression import Call, Knob, Source, Stream, derive
from aura.engine.outcome import Floats

CASE = Knob("case")
CASES = (0, 1, 2)

Columns = Mapping[str, Floats]

_BAR_MS = 1_800_000
_START_MS = 1_700_000_000_000 // _BAR_MS * _BAR_MS
_PRICES = ("close", "open", "high", "low")
_ALIASES = {"local_time": "time", "local_close_time": "close_time"}
_NAMED = (*_PRICES, "volume", "time", "close_time")
_FLAGS = ("rise", "burst")


def sample_bars(rows: int, seed: int) -> Columns:
    """Seeded half-hour bars on a tick grid, with gaps, a flat stretch and missing values."""
    random = np.random.default_rng(seed)
    moves = random.normal(0, 0.004, (4, rows)) * np.where(random.random(rows) < 0.02, 8, 1)
    moves[:, rows // 2 : rows // 2 + 60] = 0.0
    close = 100 * np.exp(np.cumsum(moves[0]))
    open_ = close * np.exp(moves[1] / 4 - moves[0])
    high = np.maximum(open_, close) * np.exp(np.abs(moves[2]))
    low = np.minimum(open_, close) * np.exp(-np.abs(moves[3]))
    columns = dict(zip(_PRICES, np.round([close, open_, high, low], 2), strict=True))
    columns["volume"] = np.where(moves[0] == 0, 0.0, random.integers(1, 1000, rows))
    for column in columns.values():
        column[random.integers(0, rows, 2)] = np.nan
    steps = np.where(random.random(rows) < 0.01, random.integers(2, 100, rows), 1)
    columns["time"] = _START_MS + np.cumsum(steps) * float(_BAR_MS)
    columns["close_time"] = columns["time"] + _BAR_MS
    return columns | {flag: random.random(rows) - 0.7 for flag in _FLAGS}


def with_other_future(columns: Columns, first_changed: int) -> Columns:
    """The same bars up to a row, and others from there on."""
    other = dict(sample_bars(len(columns["time"]), seed=first_changed))
    for name in ("time", "close_time"):
        other[name] = columns[name] + 7 * _BAR_MS
    return {
        name: np.concatenate([column[:first_changed], other[name][first_changed:]])
        for name, column in columns.items()
    }


def sample_call(node: NodeType, settings: Mapping[str, Scalar]) -> Call:
    """The node wired to the sample's columns, with parameters that follow `CASE`."""
    inputs = {}
    for at, port in enumerate(node.inputs):
        name = _ALIASES.get(port.name, port.name)
        if port.kind == "flag":
            inputs[port.name] = _column(_FLAGS[at % len(_FLAGS)]) > 0
        else:
            inputs[port.name] = _column(name if name in _NAMED else _PRICES[at % len(_PRICES)])
    cases = parameter_cases(node, settings)
    params = {name: derive(values.__getitem__, CASE) for name, values in cases.items()}
    return node.call(inputs, {**params, **settings})


def parameter_cases(node: NodeType, settings: Mapping[str, Scalar]) -> dict[str, list[Scalar]]:
    """Each parameter's value in each case: as set, or its default, a smaller and a larger one."""
    return {
        p.name: [settings[p.name]] * len(CASES) if p.name in settings else _values(p)
        for p in node.params
    }


def _column(name: str) -> Stream:
    return Stream(Source("bars", name))


def _values(param: Param) -> list[Scalar]:
    def allowed(value: Scalar | None) -> bool:
        return value is not None and not value_fault(param, value, "")

    lowest, highest, above = param.range
    guesses = (param.default, 10, True, highest, lowest, (above or 0) + 1)
    usual = next((guess for guess in guesses if guess is not None and allowed(guess)), 0)
    others: tuple[Scalar, ...]
    if param.kind == "bool":
        others = (not usual, usual)
    elif param.kind == "int":
        others = (max(usual // 2, min(usual, 2)), 2 * usual + 3)
    else:
        others = (usual / 2, usual * 2)
    return [usual, *(other if allowed(other) else usual for other in others)]
