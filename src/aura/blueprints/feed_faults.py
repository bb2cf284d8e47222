"""What can be wrong with a blueprint's zone and feeds, before any data is read."""

from collections.abc import Iterator, Mapping

from aura.documents.feeds import Feed
from aura.faults import Fault


def feed_faults(zone: str, feeds: Mapping[str, Feed]) -> Iterator[Fault]:
    """The faults in a blueprint's zone and in its feeds."""
    for name, feed in feeds.items():
        if not 0 <= feed.day_start_hour < 24:
            problem = f"an hour is from 0 to 23, not {feed.day_start_hour}"
            yield Fault("out_of_range", problem, f"feeds.{name}.day_start_hour")
