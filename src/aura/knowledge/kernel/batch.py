"""Reads the JSON Lines files that the knowledge commands take."""

import json
from pathlib import Path
from typing import TypeVar

import msgspec

from aura.faults import refusal
from aura.knowledge.kernel.limits import BATCH_BYTES

T = TypeVar("T")


def read_batch(path: Path, record: type[T]) -> list[tuple[str, T]]:
    """Each line that is not blank, as a record, with its place in the file for messages."""
    with path.open("rb") as file:
        data = file.read(BATCH_BYTES.most + 1)
    BATCH_BYTES.check(max(len(data), path.stat().st_size), str(path))
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeError:
        fix = "Save it as UTF-8."
        raise refusal("encoding", "it is not Unicode text", where=str(path), fix=fix) from None
    decoder = msgspec.json.Decoder(record)
    records = []
    # Not splitlines(): a JSON string may hold U+2028 as it is.
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        where = f"{path}, line {number}"
        try:
            if line.strip():
                records.append((where, decoder.decode(line.strip())))
        except (ValueError, RecursionError) as error:
            fix = "Give one JSON object on each line."
            raise refusal("batch_line", str(error), where=where, fix=fix) from None
    return records
