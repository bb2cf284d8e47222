"""The standard nodes and strategies."""
