"""Trades as CSV."""

from typing import Any

from numpy.typing import NDArray

from aura.backtest.accounts import REASONS

COLUMNS = ("entry_ms", "exit_ms", "side", "entry", "exit", "stop", "reason", "r", "net_r")


def trades_csv(trades: NDArray[Any]) -> bytes:
    """One row a trade, with every digit. `net_r` is empty where costs are unknown."""
    columns = {name: trades[name].tolist() for name in COLUMNS}
    columns["reason"] = [REASONS[reason] for reason in columns["reason"]]
    columns["net_r"] = [net_r if net_r == net_r else "" for net_r in columns["net_r"]]
    rows = [COLUMNS, *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()
