"""The limits of grounding."""

from aura.limits import Limit

TEXT_LENGTH = Limit("characters in a text to ground", 1_000_000)
NUMBER_DIGITS = Limit("digits in a number", 1_000)
TYPED_LENGTH = Limit("characters in a typed quantity or period", 200)
BATCH_BYTES = Limit("bytes in a batch file", 256 * 2**20)
