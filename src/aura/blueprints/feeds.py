"""Feeds as streams."""

from aura.documents.feeds import FIELDS, Feed
from aura.engine.expression import Source, Stream


def feed_stream(feed: Feed, field: str) -> Stream:
    """One field of a feed. The source's column is the pair `(feed, field)`."""
    return Stream(Source(feed.clock, (feed, field)))


class FeedStreams:
    """The fields of one feed, as attributes."""

    open: Stream
    high: Stream
    low: Stream
    close: Stream
    volume: Stream
    time: Stream
    close_time: Stream
    local_time: Stream
    local_close_time: Stream

    def __init__(self, feed: Feed) -> None:
        for field in FIELDS:
            setattr(self, field, feed_stream(feed, field))


def feed(
    instrument: str = "", *, bar: str = "", zone: str = "", day_start_hour: int = 0
) -> FeedStreams:
    """Other bars than the traded ones: `feed(bar="1d")`, `feed("US500")`."""
    return FeedStreams(Feed(instrument, bar, zone, day_start_hour))


bars = feed()
