"""The differences between two documents, path by path."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec import UNSET

from aura.canonical import encode
from aura.documents.decoding import child

# Aligning lists can take quadratic time, so longer ones are compared place by place.
_LONGEST_ALIGNED = 2_000


class Change(msgspec.Struct, frozen=True):
    """A value that was added (no `before`), removed (no `after`) or replaced."""

    path: str
    before: Any = UNSET
    after: Any = UNSET


def differences(before: object, after: object) -> list[Change]:
    """How the canonical form of one document differs from another's."""
    return list(_changes("", *(msgspec.json.decode(encode(side)) for side in (before, after))))


def _changes(path: str, before: Any, after: Any) -> Iterator[Change]:
    if before is UNSET or after is UNSET:
        yield Change(path, before, after)
    elif _same_shape(before, after):
        for key in before | after:
            yield from _changes(child(path, key), before.get(key, UNSET), after.get(key, UNSET))
    elif all(isinstance(side, list) and _nested(side) for side in (before, after)):
        for old, new in _aligned(before, after):
            yield from _changes(
                f"{path}[{old if new is None else new}]",
                UNSET if old is None else before[old],
                UNSET if new is None else after[new],
            )
    elif encode(before) != encode(after):
        yield Change(path, before, after)


def _same_shape(before: Any, after: Any) -> bool:
    both_objects = isinstance(before, dict) and isinstance(after, dict)
    return both_objects and before.get("block") == after.get("block")


def _nested(items: list[Any]) -> bool:
    return any(isinstance(item, dict | list) for item in items)


def _aligned(before: list[Any], after: list[Any]) -> Iterator[tuple[int | None, int | None]]:
    """Pairs of places, so that one stage put in does not show all the later ones as changed."""
    if max(len(before), len(after)) > _LONGEST_ALIGNED:
        yield from zip_longest(range(len(before)), range(len(after)))
        return
    matcher = SequenceMatcher(None, list(map(_likeness, before)), list(map(_likeness, after)))
    for _, old_start, old_stop, new_start, new_stop in matcher.get_opcodes():
        yield from zip_longest(range(old_start, old_stop), range(new_start, new_stop))


def _likeness(item: Any) -> bytes:
    """What makes two items the same one, edited: their block or name, or else all of them."""
    return encode(item.get("block") or item.get("name") or item if isinstance(item, dict) else item)
