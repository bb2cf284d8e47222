"""The type of a stated limit. Each package declares its own in a `limits` module."""

from typing import NamedTuple

from aura.faults import Fault, Refusal


class Limit(NamedTuple):
    """The most of something that Aura takes, such as `Limit("nodes in a graph", 2_000)`."""

    what: str
    most: int

    def fault(self, amount: float, where: str = "") -> Fault | None:
        """The fault for an amount past the limit, or None."""
        if amount <= self.most:
            return None
        shown = f"{amount:,.0f}" if amount < 10**18 else "far more"
        return Fault("limit", f"the limit on {self.what} is {self.most:,}; this is {shown}", where)

    def check(self, amount: float, where: str = "") -> None:
        """Refuse an amount past the limit."""
        if fault := self.fault(amount, where):
            raise Refusal(fault)
