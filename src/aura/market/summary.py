"""What `aura data list` and `aura data show` tell of an instrument."""

from typing import TYPE_CHECKING

import msgspec

from aura.documents.costs import Costs
from aura.market.catalog import Entry, Repair
from aura.market.sizes import DAY, bar_text

if TYPE_CHECKING:
    from aura.market.bars import Bars

_SHOWN_GAPS = 5


class Summary(msgspec.Struct, frozen=True):
    """An instrument in brief. The bars open in [from_ms, to_ms)."""

    name: str
    bars: int
    bar: str
    bar_ms: int
    from_ms: int
    to_ms: int
    pip_size: float | None
    costs: Costs
    synthetic: bool
    data_hash: str


class Gap(msgspec.Struct, frozen=True):
    """A time with no bars, from the close of one to the open of the next."""

    from_ms: int
    to_ms: int


class Details(Summary, frozen=True):
    """An instrument in full, with the files that its present bars came from."""

    gaps: int
    longest_gaps: tuple[Gap, ...]
    sources: tuple[str, ...]
    repairs: tuple[Repair, ...]
    versions: int


def summary_of(entry: Entry) -> Summary:
    """The summary, from the record alone."""
    now = entry.versions[-1]
    size = now.bars, bar_text(now.bar_ms), now.bar_ms, now.from_ms, now.to_ms
    return Summary(entry.name, *size, entry.pip_size, entry.costs, entry.synthetic, now.data_hash)


def details_of(entry: Entry, bars: "Bars") -> Details:
    """The summary, with the gaps in the bars and the repairs made in importing them."""
    closes, opens = bars.close_ms[:-1], bars.time_ms[1:]
    (rows,) = (opens - closes >= min(bars.bar_ms, 7 * DAY) / 2).nonzero()
    longest = rows[(closes[rows] - opens[rows]).argsort(kind="stable")[:_SHOWN_GAPS]]
    since = max(at for at, version in enumerate(entry.versions) if version.fresh)
    return Details(
        **msgspec.structs.asdict(summary_of(entry)),
        gaps=len(rows),
        longest_gaps=tuple(Gap(int(closes[row]), int(opens[row])) for row in longest),
        sources=tuple(name for version in entry.versions[since:] for name in version.sources),
        repairs=tuple(repair for version in entry.versions[since:] for repair in version.repairs),
        versions=len(entry.versions),
    )
