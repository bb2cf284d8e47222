"""The standard nodes and strategies."""

# Gives streams their operators, whichever node is imported first.
import aura.nodes.arithmetic  # noqa: F401
