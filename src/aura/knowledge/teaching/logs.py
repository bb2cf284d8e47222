"""The append-only logs under `runs/memory/`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from aura.canonical import encode_sorted_ascii
from aura.faults import Fault, Refusal, refusal
from aura.line_ids import append_listed, lost_lines
from aura.project import Project
from aura.storage import locked, notices, read_lines

T = TypeVar("T")

FORMAT_VERSION = 1


class _Versioned(msgspec.Struct):
    format_version: int = FORMAT_VERSION


class Log(Generic[T]):
    """A file of JSON lines of one type. A line that states no `format_version` is of version 1."""

    def __init__(self, name: str, model: type[T]) -> None:
        self.name = name
        self._decoder = msgspec.json.Decoder(model)

    def path(self, project: Project) -> Path:
        return project.runs / "memory" / self.name

    def where(self, number: int) -> str:
        return f"runs/memory/{self.name}, line {number}"

    def append(self, project: Project, record: T) -> None:
        self.append_line(project, encode_sorted_ascii(record))

    def append_line(self, project: Project, line: bytes) -> None:
        with locked(self.path(project)):
            append_listed(self.path(project), [line])

    def append_locked(self, project: Project, *records: T) -> None:
        """For a caller that holds the log's lock."""
        append_listed(self.path(project), list(map(encode_sorted_ascii, records)))

    def loss(self, project: Project) -> Fault | None:
        """The fault if any line that was written has since been changed or removed."""
        if not (count := lost_lines(self.path(project))):
            return None
        where = f"runs/memory/{self.name}"
        ids = where.removesuffix(".jsonl") + ".ids"
        fix = f"Restore the log from a backup. To accept it as it is, delete {ids}."
        problem = f"damaged: {count:,} recorded line{'s' * (count > 1)} changed or missing"
        return Fault("damaged", problem, where, fix=fix)

    def scan(self, project: Project) -> Iterator[tuple[int, T | Fault]]:
        """Each line's number with its record, or with what is wrong with it."""
        for number, line in enumerate(read_lines(self.path(project)), 1):
            if line.strip():
                yield number, self._decoded(line, self.where(number))

    def read(self, project: Project) -> Iterator[T]:
        """The sound records. A damaged line is left out, with a notice."""
        for _, record in self.scan(project):
            if not isinstance(record, Fault):
                yield record
            elif record.code == "newer_format":
                raise Refusal(record)
            else:
                notices.warning("%s: %s, so it is left out", record.where, record.problem)

    def _decoded(self, line: bytes, where: str) -> T | Fault:
        try:
            version = msgspec.json.decode(line, type=_Versioned).format_version
            if version > FORMAT_VERSION:
                problem = f"format_version is {version}, and this Aura reads {FORMAT_VERSION}"
                return Fault("newer_format", problem, where, fix="Upgrade Aura to read it.")
            return self._decoder.decode(line)
        except (ValueError, RecursionError) as error:
            return Fault("damaged", f"damaged ({error})", where)


def ids_starting(argument: str, ids: Iterable[str]) -> list[str]:
    """The distinct ids that an id, a `content:` id or the start of one could stand for."""
    prefix = argument.strip().lower().removeprefix("content:")
    return sorted({known for known in ids if prefix and known.startswith(prefix)})


def only_id(argument: str, matches: list[str], noun: str, command: str) -> str:
    """The one match, or a refusal that names the command which lists them."""
    if not matches:
        problem = f"no {noun} has an id that starts with '{argument[:80]}'"
        raise refusal("not_found", problem, fix=f"See them with: {command}")
    if len(matches) > 1:
        problem = f"'{argument}' begins {len(matches)} ids; give more of it"
        raise Refusal(Fault("ambiguous", problem, accepted=tuple(matches[:10])))
    return matches[0]
