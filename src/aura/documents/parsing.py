"""From a file or text to plain JSON values, keeping what a strict reader must complain of."""

import json
import re
from collections import Counter
from itertools import accumulate
from pathlib import Path
from typing import Any

from aura.documents import limits
from aura.faults import refusal

_NOT_A_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)
_LONGEST_INTEGER = 400


class RepeatedKeys(dict[str, Any]):
    """A JSON object in which the keys `repeated` were given more than once."""

    repeated: tuple[str, ...] = ()


def read_file(path: Path) -> bytes:
    """The bytes of a document file, within the size limit."""
    with path.open("rb") as file:
        data = file.read(limits.DOCUMENT_BYTES.most + 1)
    if len(data) > limits.DOCUMENT_BYTES.most:
        limits.DOCUMENT_BYTES.check(max(len(data), path.stat().st_size), str(path))
    return data


def parse(source: object) -> object:
    """The JSON value of a `Path`, of bytes or of text. Any other value is taken as parsed."""
    if not isinstance(source, Path | bytes | str):
        return source
    file = str(source) if isinstance(source, Path) else ""
    data = read_file(source) if isinstance(source, Path) else source
    limits.DOCUMENT_BYTES.check(len(data), file)
    text = data.removeprefix("\ufeff") if isinstance(data, str) else _text(data, file)
    steps = (1 if bracket in "[{" else -1 for bracket in _NOT_A_BRACKET.sub("", text))
    limits.NESTING.check(max(accumulate(steps), default=0), file)
    try:
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer)
    except json.JSONDecodeError as error:
        slip = _trailing_comma(error) or error
        place = f"line {slip.lineno}, column {slip.colno}"
        raise refusal("not_json", f"not JSON at {place}: {_cause(slip)}", where=file) from None


def _text(data: bytes, file: str) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        problem = f"not JSON: line {line} is not valid {error.encoding.upper()} text"
        raise refusal("not_json", problem, where=file, fix="Save it as UTF-8.") from None


def _trailing_comma(error: json.JSONDecodeError) -> json.JSONDecodeError | None:
    """Python 3.13 points at a trailing comma, and earlier versions at the bracket after it."""
    before = error.doc[: error.pos].rstrip()
    if "trailing comma" in error.msg:
        at = error.pos
    elif before.endswith(",") and error.doc.startswith(("]", "}"), error.pos):
        at = len(before) - 1
    else:
        return None
    return json.JSONDecodeError("a comma must be followed by another item", error.doc, at)


def _cause(error: json.JSONDecodeError) -> str:
    after = error.doc[error.pos :]
    if not error.doc.strip():
        return "it is empty"
    if not after:
        return "it ends too soon"
    if after.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    if after.startswith("```"):
        return "take away the Markdown fence (```) around it"
    if after[0] in "'“”‘’":
        return 'text goes in straight double quotes (")'
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    plain = dict(pairs)
    if len(plain) == len(pairs):
        return plain
    marked = RepeatedKeys(plain)
    marked.repeated = tuple(key for key, n in Counter(key for key, _ in pairs).items() if n > 1)
    return marked


def _integer(digits: str) -> int | float:
    """A huge integer becomes infinity, to be refused with its path like any other."""
    return int(digits) if len(digits) < _LONGEST_INTEGER else float(digits)
