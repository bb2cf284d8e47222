"""A reading of a question, and the checks that it makes unnecessary."""

from collections.abc import Callable
from dataclasses import dataclass

from aura.knowledge.solve.work import Work

Writer = Callable[[Work], None]


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to tie the question to the facts. `write` adds equations, or raises Blocked.

    One that `matches_words` holds the question against the facts itself, so that the story is
    known to tell of what is asked. One that `is_closed` needs every number of its story in one
    formula, so that none can be left out. One that `casts_roles` gives each amount its own part,
    and with that settles the sorts and the balances.
    """

    write: Writer
    matches_words: bool = False
    is_closed: bool = False
    casts_roles: bool = False


def matching(write: Writer) -> Reading:
    """A reading that holds the question's words against the facts."""
    return Reading(write, matches_words=True)


def closed(write: Writer) -> Reading:
    """A reading of a story that is all one formula."""
    return Reading(write, matches_words=True, is_closed=True)
