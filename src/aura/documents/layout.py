"""Documents laid out for people to read and edit. The layout never changes an id."""

import json
from typing import Any

from aura.canonical import encode

_WIDTH = 100


def readable(document: object) -> str:
    """The canonical form, indented, with whatever fits on a line kept on one."""
    return _laid_out(json.loads(encode(document)), "", 0)


def one_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def counted(amount: int, noun: str, plural: str = "") -> str:
    """An amount with its noun: "1 window", "2 windows"."""
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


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
