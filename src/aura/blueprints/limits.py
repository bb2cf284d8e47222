"""The limits on a blueprint."""

from aura.limits import Limit

NODES = Limit("nodes in a blueprint", 2_000)
WIRES = Limit("wires in a blueprint", 10_000)
PARAMETERS = Limit("parameters in a blueprint", 5_000)
FEEDS = Limit("feeds in a blueprint", 64)
NESTING = Limit("sub-graphs inside one another", 16)
NAME_LENGTH = Limit("characters in a name", 200)
OPERATIONS = Limit("operations in a list", 20_000)
