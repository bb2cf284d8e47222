"""The limits of the standard nodes."""

from aura.limits import Limit

SCANNED_WINDOW = Limit("the length of a window that is read in full on every bar", 10_000)
