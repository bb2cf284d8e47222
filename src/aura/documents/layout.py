"""Documents, amounts and times laid out for people. The layout never changes an id."""

import json
from datetime import datetime, timedelta
from typing import Any

from aura.canonical import encode

_WIDTH = 100
_EPOCH, _MS = datetime(1970, 1, 1), timedelta(milliseconds=1)
_FIRST_MS, _LAST_MS = ((end - _EPOCH) // _MS for end in (datetime.min, datetime.max))


def readable(document: object) -> str:
    """The canonical form, indented, with whatever fits on a line kept on one."""
    return _laid_out(json.loads(encode(document)), "", 0)


def one_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def counted(amount: int, noun: str, plural: str = "") -> str:
    """An amount with its noun: "1 window", "2 windows"."""
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def time_text(time_ms: float) -> str:
    """A time as a person writes it: without seconds that are zero, and a date alone at midnight.

    One beyond the years 1 to 9999 is shown as the end of that range.
    """
    ms = int(min(max(time_ms, _FIRST_MS), _LAST_MS))
    detail = "milliseconds" if ms % 1000 else "seconds" if ms % 60_000 else "minutes"
    return (_EPOCH + ms * _MS).isoformat(" ", detail).removesuffix(" 00:00")


def figure_text(value: float | None, style: str) -> str:
    return "undefined" if value is None else format(value, style)


def _laid_out(value: Any, indent: str, used: int) -> str:
    flat = one_line(value)
    inner = indent + "  "
    if indent and len(indent) + used + len(flat) < _WIDTH:
        return flat
    if isinstance(value, dict) and value:
        members = [(f"{one_line(key)}: ", item) for key, item in value.items()]
    elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        members = [("", item) for item in value]
    else:
        return flat
    body = ",\n".join(inner + key + _laid_out(item, inner, len(key)) for key, item in members)
    return f"{flat[0]}\n{body}\n{indent}{flat[-1]}"
