"""The run report: one record for one strategy, at one point, on one window of bars."""

from typing import NamedTuple

import msgspec
from msgspec import UNSET, UnsetType

from aura.documents.costs import Costs

Ratio = float | None | UnsetType


class Manifest(msgspec.Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """All that reproduces a run. `engine` versions the record and the rules that made it."""

    commit: str
    params: tuple[tuple[str, float | bool], ...]
    window: tuple[int, int]
    seed: int
    broker: str
    strategy: str | UnsetType = UNSET
    strategy_id: str | UnsetType = UNSET
    instrument: str | UnsetType = UNSET
    data_hash: str | UnsetType = UNSET
    other_data: dict[str, str] | UnsetType = UNSET
    synthetic: bool | UnsetType = UNSET
    pip_size: float | UnsetType = UNSET
    costs: Costs | UnsetType = UNSET
    node_code_hash: str | UnsetType = UNSET
    engine: int | UnsetType = UNSET


class Metrics(msgspec.Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """A run's figures. Null is undefined, and a figure that does not apply is left out."""

    total_pips: float | None
    max_drawdown: float | None
    exposure_sign_flips: int
    n_trades: int | UnsetType = UNSET
    expectancy_r: Ratio = UNSET
    net_expectancy_r: Ratio = UNSET
    total_net_r: Ratio = UNSET
    win_rate: Ratio = UNSET
    avg_win_r: Ratio = UNSET
    avg_loss_r: Ratio = UNSET
    profit_factor: Ratio = UNSET
    max_r_drawdown: Ratio = UNSET
    sqn: Ratio = UNSET
    n_open_at_end: int | UnsetType = UNSET
    ambiguous_trades: int | UnsetType = UNSET


class RunReport(msgspec.Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Encoded by `aura.canonical.encode`; its id is the digest of those bytes."""

    manifest: Manifest
    metrics: Metrics


class SweepRecord(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A whole sweep: the manifest of its first point, and its axes in order."""

    manifest: Manifest
    axes: tuple[tuple[str, tuple[float | bool, ...]], ...]


class Metric(NamedTuple):
    """`better` is +1 where more is better, and -1 where less is. `net` needs known costs."""

    meaning: str
    better: int = 1
    net: bool = False
    whole: bool = False


METRICS = {
    "total_pips": Metric("Pips earned by holding the exposure from close to close."),
    "max_drawdown": Metric("The deepest fall of those pips, from a start of 0.", -1),
    "exposure_sign_flips": Metric("Turns between long and short exposure.", -1, whole=True),
    "n_trades": Metric("Trades.", whole=True),
    "expectancy_r": Metric("Mean R a trade, before costs."),
    "net_expectancy_r": Metric("Mean R a trade, after costs.", net=True),
    "total_net_r": Metric("The sum of net R.", net=True),
    "win_rate": Metric("The share of trades with net R above 0.", net=True),
    "avg_win_r": Metric("Mean net R of the trades above 0.", net=True),
    "avg_loss_r": Metric("Mean net R of the trades below 0: a negative number.", net=True),
    "profit_factor": Metric("Net R won over net R lost.", net=True),
    "max_r_drawdown": Metric("The deepest fall of summed net R, from 0.", -1, net=True),
    "sqn": Metric("The t-statistic of net R: sqrt(n) x mean / sample deviation.", net=True),
    "n_open_at_end": Metric("Trades closed only because the window ended.", -1, whole=True),
    "ambiguous_trades": Metric("Trades whose stop and target lay in one bar.", -1, whole=True),
}

# The curves that any strategy offers, beside its own recorders.
TAPS = {
    "exposure": "The exposure at each close.",
    "pip_equity": "Cumulative pips at each close.",
    "r_equity": "Cumulative R before costs, at each exit.",
    "net_r_equity": "Cumulative net R, at each exit.",
}
