"""The series of bars that a strategy may read."""

import msgspec

FIELDS = {
    "open": "the bar's open",
    "high": "its high",
    "low": "its low",
    "close": "its close",
    "volume": "its volume",
    "time": "when it opens, in UTC milliseconds",
    "close_time": "when it closes, in UTC milliseconds",
    "local_time": "when it opens, in milliseconds on the wall clock of the feed's zone",
    "local_close_time": "when it closes, on that wall clock",
}


class Feed(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Bars of the traded instrument or of another, as stored or resampled to `bar`.

    An empty `zone` is the strategy's own. Each bar enters the graph when it closes.
    """

    instrument: str = ""
    bar: str = ""
    zone: str = ""
    day_start_hour: int = 0

    @property
    def clock(self) -> "Feed":
        """What decides when this feed ticks: without resampling, the zone plays no part."""
        return self if self.bar else Feed(self.instrument)
