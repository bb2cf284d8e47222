"""Annotations for the slots of a document.

Decoding, the vocabulary and the JSON Schema all read these, so each rule is stated once.
"""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from aura.documents import limits
from aura.limits import Limit


def about(text: str) -> Meta:
    """The line that describes a slot."""
    return Meta(description=text)


def one_of(noun: str, values: Iterable[str]) -> Meta:
    """A text from a closed set. A fault reads "unknown <noun>"."""
    return Meta(title=noun, extra_json_schema={"enum": list(values)})


def called(noun: str) -> Meta:
    """What faults call a member of a Literal or a tagged union."""
    return Meta(title=noun)


def shaped(noun: str, pattern: str, shape: str) -> Meta:
    """A text that matches `pattern`, which `shape` puts in words."""
    return Meta(title=noun, pattern=pattern, extra={"shape": shape})


def count(limit: Limit) -> Meta:
    """A whole number from 1 up to a limit."""
    return Meta(ge=1, le=limit.most, extra={"limit": limit})


def some(noun: str, limit: Limit) -> Meta:
    """A list of at least one `noun`, up to a limit."""
    return Meta(min_length=1, max_length=limit.most, extra={"limit": limit, "item": noun})


def at_most(limit: Limit) -> Meta:
    """A list or map that may be empty, up to a limit."""
    return Meta(max_length=limit.most, extra={"limit": limit})


def distinct(noun: str) -> Meta:
    """A list in which no `noun` is repeated."""
    return Meta(extra={"distinct": noun}, extra_json_schema={"uniqueItems": True})


def exactly_one(noun: str, *fields: str) -> Meta:
    """An object that holds exactly one of its optional `fields`."""
    choices = [{"required": [field]} for field in fields]
    return Meta(title=noun, extra={"exactly_one": fields}, extra_json_schema={"oneOf": choices})


def refusing(reasons: dict[str, str]) -> Meta:
    """Fields, tags or values that belong elsewhere, each with what to say of it."""
    return Meta(extra={"refused": reasons})


Name = Annotated[
    str,
    shaped("name", r"^[^\x00-\x1f\x7f-\x9f]+$", "one line of text, not empty"),
    at_most(limits.NAME_LENGTH),
]
HexId = Annotated[str, shaped("id", "^[0-9a-f]{64}$", "64 lower-case hex digits, with no prefix")]
