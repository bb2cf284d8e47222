"""Grounding, provenance and hazards: everyday facts, read from the packs."""
