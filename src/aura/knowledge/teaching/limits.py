"""The limits of asking and reviewing."""

from aura.limits import Limit

QUESTION_LENGTH = Limit("characters in a question", 20_000)
PHRASE_LENGTH = Limit("characters in a subject, connective, object or name", 300)
NOTE_LENGTH = Limit("characters in a note, source or reason", 4_000)

CONTEMPLATION_DEPTH = 8
