"""Rates that a story or its question only implies, written into the frame."""
