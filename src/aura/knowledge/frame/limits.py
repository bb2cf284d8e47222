"""Limits on the text of a problem. They bound the time that any input can take."""

from aura.limits import Limit

CHARACTERS = Limit("characters in a problem", 4_000)
QUANTITIES = Limit("quantities in a problem", 120)
GRAMMAR_STEPS = Limit("grammar steps in a sentence", 5_000)
NESTING = Limit("phrases nested in one another", 16)
