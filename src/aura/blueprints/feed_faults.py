"""What can be wrong with a blueprint's zone and feeds, before any data is read."""

from collections.abc import Callable, Iterator, Mapping

from msgspec.structs import replace

from aura.documents.feeds import Feed
from aura.faults import Fault, Refusal
from aura.market.catalog import checked_name
from aura.market.sizes import parse_bar


def feed_faults(zone: str, feeds: Mapping[str, Feed]) -> Iterator[Fault]:
    """The faults in a blueprint's zone and in its feeds."""
    yield from _refused(_parse_zone, zone, "zone")
    checks = {"instrument": checked_name, "bar": parse_bar, "zone": _parse_zone}
    for name, feed in feeds.items():
        for field, check in checks.items():
            if text := getattr(feed, field):
                yield from _refused(check, text, f"feeds.{name}.{field}")
        where = f"feeds.{name}.day_start_hour"
        if not 0 <= feed.day_start_hour < 24:
            yield Fault(
                "out_of_range", f"an hour is from 0 to 23, not {feed.day_start_hour}", where
            )
        elif feed.day_start_hour and not feed.bar:
            yield Fault("idle_field", "this has no effect without a bar to resample to", where)


def _parse_zone(text: str) -> None:
    if text != "UTC":  # the usual case is spared the loading of NumPy
        from aura.market.zones import parse_zone

        parse_zone(text)


def _refused(check: Callable[[str], object], text: str, where: str) -> list[Fault]:
    try:
        check(text)
    except Refusal as refused:
        return [replace(fault, where=where) for fault in refused.faults]
    return []
