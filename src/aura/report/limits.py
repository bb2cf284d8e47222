"""The limits on a page."""

from aura.limits import Limit

PAGE_BYTES = Limit("bytes in a report", 8_000_000)
CELLS_IN_DETAIL = Limit("cells shown in detail on one page", 24)
