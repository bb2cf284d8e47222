"""Content-addressed stores: one folder under `runs/`, one file a document, named by its hash."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Generic, TypeVar
from unicodedata import normalize

import msgspec

from aura.canonical import digest, encode
from aura.documents.campaign import Campaign
from aura.documents.decoding import decode, shown
from aura.documents.process import Process
from aura.documents.reports import SweepRecord
from aura.faults import Fault, Refusal, refusal, unknown
from aura.project import Project, require_project
from aura.storage import notices, write_atomic

T = TypeVar("T")

ID_PREFIX = "content:"
SHORT_ID = 12  # the digits of an id that a table shows
_SHORTEST_RIVAL = 4  # a name as short as "a" is a name, though it begins some id
_ID = re.compile("[0-9a-f]{64}")


class _Named(msgspec.Struct):
    name: str = ""


def id_prefix(argument: str) -> str | None:
    """The hex digits of an id or the start of one, however it was written; None if it is not."""
    digits = argument.strip().lower().removeprefix(ID_PREFIX).rstrip("….")
    return digits if re.fullmatch("[0-9a-f]{1,64}", digits) else None


class Store(Generic[T]):
    """The documents of one type. `command` is what lists them, such as `aura process list`."""

    def __init__(self, noun: str, folder: str, model: type[T], command: str = "") -> None:
        self.noun = noun
        self.folder = folder
        self.model = model
        self._fix = f"See what is registered with: {command}" if command else ""

    def path(self, project: Project, content_id: str) -> Path:
        if not _ID.fullmatch(content_id):
            raise refusal("malformed_id", f"{shown(content_id)} is not the id of a {self.noun}")
        return project.runs / self.folder / f"{content_id}.json"

    def put(self, project: Project, document: T) -> str:
        """Store a valid document, and return its id. A repeat changes nothing, or mends damage."""
        data = encode(document)
        content_id = digest(data)
        path = self.path(project, content_id)
        if not path.is_file() or path.read_bytes() != data:
            write_atomic(path, data)
        return content_id

    def has(self, project: Project, content_id: str) -> bool:
        return self.path(project, content_id).is_file()

    def read(self, project: Project, content_id: str) -> bytes:
        """The stored bytes, checked against their id."""
        if not self.has(project, content_id):
            problem = f"{self.noun} {ID_PREFIX}{content_id} not found in this project"
            raise refusal("not_found", problem, fix=self._fix)
        data = self.path(project, content_id).read_bytes()
        if digest(data) != content_id:
            raise refusal(
                "damaged",
                "damaged: its bytes do not match the hash in its name",
                where=self.shown_path(content_id),
                fix="Restore it from a backup, or store the original again.",
            )
        return data

    def get(self, project: Project, content_id: str) -> T:
        data = self.read(project, content_id)
        try:
            return msgspec.json.decode(data, type=self.model)
        except msgspec.DecodeError as error:
            raise refusal(
                "newer_format",
                f"not a {self.noun} in a format that this Aura reads ({error})",
                where=self.shown_path(content_id),
                fix="If a newer Aura wrote it, upgrade.",
            ) from None

    def shown_path(self, content_id: str) -> str:
        """Where a document lies, from the project's root."""
        return f"runs/{self.folder}/{content_id}.json"

    def ids(self, project: Project) -> list[str]:
        files = (project.runs / self.folder).glob("*.json")
        return sorted(file.stem for file in files if _ID.fullmatch(file.stem))

    def items(self, project: Project) -> Iterator[tuple[str, T]]:
        """Each sound document with its id. A damaged one is left out, with a notice."""
        for content_id in self.ids(project):
            try:
                yield content_id, self.get(project, content_id)
            except Refusal as refused:
                notices.warning("%s", refused)

    def names(self, project: Project) -> dict[str, list[str]]:
        """The ids under each name. A damaged file still counts, lest its namesake stand in."""
        names: dict[str, list[str]] = {}
        for content_id in self.ids(project) if hasattr(self.model, "name") else ():
            try:
                data = self.path(project, content_id).read_bytes()
                name = msgspec.json.decode(data, type=_Named).name
            except ValueError:
                name = ""
            names.setdefault(normalize("NFC", name), []).append(content_id)
        return names

    def matches(self, project: Project, argument: str) -> list[str]:
        """Every id that an argument could stand for, as an id, a prefix or a name."""
        prefix = id_prefix(argument)
        if prefix and _ID.fullmatch(prefix) and self.has(project, prefix):
            return [prefix]
        by_id = [found for found in self.ids(project) if prefix and found.startswith(prefix)]
        if by_id and argument.startswith(ID_PREFIX):
            return by_id
        named = self.names(project).get(normalize("NFC", argument), []) if argument else []
        return named if named and len(argument) < _SHORTEST_RIVAL else sorted({*by_id, *named})

    def find(self, project: Project, argument: str) -> str:
        """The one id that an id, a prefix or a name stands for. This never opens a user's file."""
        found = self.matches(project, argument)
        if len(found) == 1 and not id_prefix(argument):
            for unreadable in self.names(project).get("", ()):
                text = "%s is damaged, and may also have been named '%s'; see: aura doctor"
                notices.warning(text, self.shown_path(unreadable), argument)
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(self.ambiguous(project, argument, found))
        if id_prefix(argument) and len(argument) >= 8:
            raise refusal("not_found", f"{self.noun} {argument} not found", fix=self._fix)
        names = sorted(filter(None, self.names(project)))
        raise Refusal(unknown(self.noun, argument, names, fix=self._fix))

    def ambiguous(self, project: Project, argument: str, ids: list[str], where: str = "") -> Fault:
        """The fault for an argument that stands for several documents."""
        from datetime import UTC, datetime

        names = {one: name for name, named in self.names(project).items() for one in named}
        stored = sorted((self.path(project, one).stat().st_mtime, one) for one in ids)
        lines = [
            f"{ID_PREFIX}{one}  {names.get(one, '')}  "
            f"(stored {datetime.fromtimestamp(when, UTC):%Y-%m-%d %H:%M:%S} UTC)"
            for when, one in stored[-20:]
        ]
        problem = f"'{argument}' is ambiguous: it fits {len(ids)} {self.folder}"
        fix = "\n  ".join(["Give the id of one, or enough of its start:", *lines])
        return Fault("ambiguous", problem, where, fix=fix)

    def file(self, project: Project | None, argument: str) -> Path | None:
        """The file that an argument names, or None where it names something registered."""
        path = Path(argument)
        spelled_as_file = path.suffix.lower() == ".json" or path.name != argument
        if spelled_as_file and is_file(argument):
            return path
        rivals = self.matches(project, argument) if project else []
        if is_file(argument) and rivals:
            raise refusal(
                "ambiguous",
                f"'{argument}' is both a file and a registered {self.noun}",
                fix=f"Write ./{argument} for the file, or {ID_PREFIX}{rivals[0]}",
            )
        if is_file(argument):
            return path
        if spelled_as_file and not rivals:
            raise refusal("no_file", "no such file", where=argument)
        return None

    def resolve(
        self, project: Project | None, argument: str, load: Callable[[Path], T] | None = None
    ) -> T:
        """The document that an id, a prefix, a name or a file stands for.

        `load` reads and checks a file; by default it is decoded and no more.
        """
        if path := self.file(project, argument):
            return load(path) if load else decode(path, self.model)
        project = project or require_project()
        return self.get(project, self.find(project, argument))

    def check(self, project: Project) -> Iterator[Fault]:
        """A fault for each document that is damaged or cannot be read."""
        for content_id in self.ids(project):
            try:
                self.get(project, content_id)
            except Refusal as refused:
                yield from refused.faults


def is_file(argument: str) -> bool:
    """Whether an argument names something to read: a file or a pipe, but not a folder."""
    try:
        return Path(argument).exists() and not Path(argument).is_dir()
    except OSError:  # too long to be a path, say
        return False


PROCESSES = Store("process", "processes", Process, "aura process list")
CAMPAIGNS = Store("campaign", "campaigns", Campaign, "aura campaign list")
SWEEPS = Store("sweep", "sweeps", SweepRecord)
