"""What it costs to trade an instrument."""

import msgspec


class Costs(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Trading costs. None means not stated, which is never the same as zero.

    `spread` is in price units, once a round trip, and `slippage` in price units a side.
    `commission_bps` is charged a side, on the absolute price. Financing is in basis points of the
    absolute entry price for each midnight UTC that a trade is held over; a negative rate is earned.
    """

    spread: float | None = None
    slippage: float | None = None
    commission_bps: float | None = None
    financing_long_bps: float | None = None
    financing_short_bps: float | None = None

    @property
    def known(self) -> bool:
        """Whether the price of a round trip was stated. The other parts then count as zero."""
        return any(part is not None for part in (self.spread, self.slippage, self.commission_bps))
