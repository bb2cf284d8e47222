"""Time zones that a file states: after each time, in a column's name, or in a title."""

import re
from collections.abc import Iterable
from contextlib import suppress

from aura.faults import Refusal
from aura.market.reading.vendors import ABBREVIATIONS, ZONE_WORDS
from aura.market.sizes import HOUR
from aura.market.zones import Zone, parse_zone

_NAMED = re.compile(
    r"[A-Z][A-Za-z]+(?:/[A-Z][A-Za-z_]+)+(?:[-+]\d+)?"
    r"|(?i:(?<![a-z])(?:utc|gmt)(?![a-z])(?: ?[-+−] ?\d{1,2}(?::?\d\d)?)?)"
    rf"|(?i:(?<![a-z])(?:{'|'.join(ZONE_WORDS)})(?![a-z]))"
)
# "Exported at 10:00 UTC" says nothing of the rows, so a title must speak of the zone or the times.
_OF_THE_ROWS = re.compile(r"(?i)time[ _]?zone|zeitzone|\btz\b|\btime(stamp)?s\b|\btime (is )?in\b")


def zone_after_time(text: str) -> Zone | None:
    """The zone that a suffix such as +02:00, EDT or US/Eastern means, unless it is unclear."""
    text = text.upper()
    if text in ABBREVIATIONS:
        return Zone("", ABBREVIATIONS[text] * HOUR)
    return _known(text)


def zone_in_name(text: str) -> Zone | None:
    """The one zone in a column's name, such as "Gmt time" or "Time (UTC+2)"."""
    spaced = re.sub(r"(?<=[a-z])(?=UTC|GMT|Utc|Gmt)", " ", text)
    zones = {_known(name.upper()) for name in _NAMED.findall(spaced)} - {None}
    return zones.pop() if len(zones) == 1 else None


def zone_in_notes(notes: Iterable[str]) -> Zone | None:
    """The one zone that the text above a table gives for its times."""
    zones = {zone_in_name(note) for note in notes if _OF_THE_ROWS.search(note)} - {None}
    return zones.pop() if len(zones) == 1 else None


def _known(text: str) -> Zone | None:
    with suppress(Refusal):
        return parse_zone(ZONE_WORDS.get(text, text))
    return None
