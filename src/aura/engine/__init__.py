"""Dataflow graphs over timestamped streams: the node contract, wiring, stepping and compiling."""
