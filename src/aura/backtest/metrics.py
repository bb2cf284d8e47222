"""From the sums that a run folds to the figures that it reports."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aura.backtest.accounts import TALLY, Trade, tally
from aura.documents.reports import METRICS, Metrics
from aura.engine.memory import new_state
from aura.engine.outcome import Floats

# Below this share of the mean square, a variance is only rounding error.
_LEAST_VARIANCE = 1e-10


def trade_metrics(sums: Mapping[str, Floats], costs_known: bool) -> dict[str, Floats]:
    """The trade metrics of accounts' tallies. NaN is undefined."""
    n = sums["n"]
    with np.errstate(all="ignore"):
        mean = sums["sum_net"] / n
        scatter = sums["sum_r2"] - n * mean * mean
        scatter = np.where(scatter > _LEAST_VARIANCE * sums["sum_r2"], scatter, np.nan)
        metrics = {
            "n_trades": n,
            "expectancy_r": sums["sum_r"] / n,
            "net_expectancy_r": mean,
            "total_net_r": sums["sum_net"],
            "win_rate": sums["n_wins"] / n,
            "avg_win_r": sums["win_sum"] / sums["n_wins"],
            "avg_loss_r": -sums["loss_sum"] / sums["n_losses"],
            "profit_factor": sums["win_sum"] / sums["loss_sum"],
            "max_r_drawdown": sums["drawdown"],
            "sqn": np.sqrt(n) * mean / np.sqrt(scatter / (n - 1)),
            "n_open_at_end": sums["open_at_end"],
            "ambiguous_trades": sums["ambiguous"],
        }
    return {
        name: np.where(np.isfinite(values) & (costs_known or not METRICS[name].net), values, np.nan)
        for name, values in metrics.items()
    }


def run_metrics(states: Sequence[Mapping[str, Floats]], costs_known: bool) -> dict[str, Floats]:
    """Every metric of the whole window, from the final states of `Scoring.calls`."""
    rule, pips, held = states
    return {
        "total_pips": pips["total"],
        "max_drawdown": pips["drawdown"],
        # The rule sees each exposure a bar late, and so never the last.
        "exposure_sign_flips": rule["flips"] + (np.sign(held["last"]) * rule["last_lean"] < 0),
    } | trade_metrics(account_sums(rule, 0), costs_known)


def moments_of(rule: Mapping[str, Floats]) -> dict[str, Floats]:
    """The sums that deflation needs, from the trade rule's final state."""
    sums = account_sums(rule, 0)
    moments = {name: sums[name] for name in ("sum_r2", "n_losses", "loss_sum")}
    return moments | {name: rule[name] for name in ("loss_sum_r2", "worst_loss", "traded_blocks")}


def account_sums(rule: Mapping[str, Floats], account: int | slice) -> dict[str, Floats]:
    """The tally of some accounts, from the trade rule's final state."""
    return {name: rule[f"accounts.{name}"][:, account] for name in TALLY}


def metrics_of_trades(trades: NDArray[Any], costs_known: bool) -> dict[str, float | int | None]:
    """The trade metrics of any list of trades, such as folds stitched together."""
    account = new_state(TALLY.items())
    blank = Trade._make([0.0] * len(Trade._fields))
    net = trades["net_r" if costs_known else "r"]
    for r, net_r, reason, both in zip(
        *(column.tolist() for column in (trades["r"], net, trades["reason"], trades["ambiguous"])),
        strict=True,
    ):
        trade = blank._replace(r=r, net_r=net_r, reason=reason, ambiguous=float(both))
        tally(account, trade)
    sums = {name: np.array([getattr(account, name)]) for name in TALLY}
    return {n: as_values(n, values)[0] for n, values in trade_metrics(sums, costs_known).items()}


def as_values(name: str, values: Floats) -> list[Any]:
    """A metric's values as a record has them: counts are integers, and undefined is None."""
    if METRICS[name].whole:
        return list(values.astype(np.int64).tolist())
    return list(np.where(np.isfinite(values), values.astype(object), None).tolist())  # type: ignore[call-overload]


def as_records(metrics: Mapping[str, Floats], rows: slice) -> list[Metrics]:
    """The records of some points."""
    columns = [as_values(name, metrics[name][rows]) for name in Metrics.__struct_fields__]
    return list(map(Metrics, *columns))
