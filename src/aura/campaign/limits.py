"""The limits on campaigns."""

from aura.limits import Limit

POINTS = Limit("points in a campaign, over all its cells", 20_000_000)
