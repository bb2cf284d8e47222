"""The engine's limits."""

from aura.limits import Limit

WINDOW_LENGTH = Limit("a window's length in bars", 1_000_000)
EXPANDED_NODES = Limit("nodes in a graph, with its composites expanded", 5_000)
NODE_MEMORY = Limit("numbers that one node remembers", 200_000_000)
