"""Sealed packs, grounding, the word-problem solver and the reviewed memory."""
