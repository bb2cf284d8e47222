"""What a project records of each instrument, apart from the bars themselves. Needs no numpy."""

import math
import re
import unicodedata
from pathlib import Path

import msgspec

from aura.canonical import content_id, digest, encode
from aura.documents.costs import Costs
from aura.faults import Refusal, refusal, unknown
from aura.market.limits import NAME_LENGTH
from aura.project import Project
from aura.storage import locked, write_atomic

FORMAT_VERSION = 1
RECORD = "instrument.json"
NO_COSTS = Costs()
REPAIRS = {
    "reversed": "reversed the order of {}, written newest first",
    "sorted": "sorted the file, which goes back in time at {}",
    "duplicate": "dropped {} as exact duplicates",
    "no_prices": "dropped {} with no prices",
    "not_data": "left out {} of titles, totals or other text",
    "close_only": "took the close for the missing open, high and low of {}",
    "carried": "carried the last bid or ask into {} that left it blank",
    "widened": "widened the high or low of {} to contain the open and close",
    "adjusted": "adjusted all four prices of {} by the adjusted close; --raw-prices keeps them",
}


class Repair(msgspec.Struct, frozen=True):
    """One kind of change that an import made to the rows of a file, and the first such lines."""

    kind: str
    file: str
    count: int
    lines: tuple[int, ...] = ()

    def __str__(self) -> str:
        rows = f"{self.count:,} row{'s' * (self.count != 1)}"
        lines = ", ".join(map(str, self.lines)) + (", ..." if self.count > len(self.lines) else "")
        done = REPAIRS.get(self.kind, "{}").format(rows)
        return f"{self.file}: {done} (line{'s' * (self.count != 1)} {lines})"


class Version(msgspec.Struct, frozen=True):
    """An instrument's bars as one import left them. `to_ms` is the close of the last.

    `factors` are what the import's first and last bars were adjusted by, where it said, by time.
    """

    data_hash: str
    bars: int
    bar_ms: int
    from_ms: int
    to_ms: int
    sources: tuple[str, ...] = ()
    repairs: tuple[Repair, ...] = ()
    displaced: int = 0
    fresh: bool = False
    factors: tuple[tuple[int, float], ...] = ()


class Entry(msgspec.Struct, frozen=True):
    """The record of an instrument. The last of its versions is the current one."""

    name: str
    pip_size: float | None = None
    costs: Costs = NO_COSTS
    synthetic: bool = False
    generation: int = 0
    columns: tuple[str, ...] = ()
    versions: tuple[Version, ...] = ()


class _Sealed(msgspec.Struct):
    format_version: int
    entry_hash: str = ""
    entry: msgspec.Raw = msgspec.Raw()


def instruments_folder(project: Project) -> Path:
    """The folder that holds a folder for each instrument."""
    return project.runs / "instruments"


def folder_of(project: Project, name: str) -> Path:
    """An instrument's folder. The hash keeps names apart that a file system would confuse."""
    readable = re.sub(r"[^a-z0-9]+", "_", _normal(name).lower()).strip("_")[:32] or "x"
    spelling = _normal(name).encode(errors="backslashreplace")
    return instruments_folder(project) / f"{readable}-{digest(spelling)[:16]}"


def checked_name(name: str) -> str:
    """A name fit for a new instrument."""
    NAME_LENGTH.check(len(name))
    if not name or name != name.strip() or not name.isprintable():
        raise refusal(
            "bad_name", "an instrument's name must be printable text, with no space at either end"
        )
    return _normal(name)


def entries(project: Project) -> list[Entry]:
    """Every instrument's record, by name."""
    records = instruments_folder(project).glob(f"*/{RECORD}")
    return sorted(map(read_entry, records), key=lambda entry: entry.name)


def instrument_names(project: Project) -> list[str]:
    """The names of the project's instruments, sorted."""
    return [entry.name for entry in entries(project)]


def find_entry(project: Project, name: str) -> Entry | None:
    """An instrument's record, if there is one."""
    record = folder_of(project, name) / RECORD
    return read_entry(record) if record.exists() else None


def require_entry(project: Project, name: str) -> Entry:
    """An instrument's record, or a refusal with the names that there are."""
    if entry := find_entry(project, name):
        return entry
    fix = "Import bars with: aura data import FILE --instrument NAME"
    raise Refusal(unknown("instrument", name, instrument_names(project), fix=fix))


def read_entry(record: Path) -> Entry:
    """The record in a file, checked against its hash."""
    try:
        sealed = msgspec.json.decode(record.read_bytes(), type=_Sealed)
        if sealed.format_version != FORMAT_VERSION:
            raise refusal(
                "newer_format",
                f"format_version is {sealed.format_version}, and this Aura reads {FORMAT_VERSION}",
                where=str(record),
                fix="Upgrade Aura to open this instrument.",
            )
        if digest(bytes(sealed.entry)) != sealed.entry_hash:
            raise damaged(record, "it does not match its hash")
        entry = msgspec.json.decode(sealed.entry, type=Entry)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise damaged(record, str(error)) from None
    if not entry.versions:
        raise damaged(record, "it lists no bars")
    return entry


def write_entry(project: Project, entry: Entry) -> None:
    """Replace an instrument's record. The caller holds its lock."""
    sealed = _Sealed(FORMAT_VERSION, content_id(entry), msgspec.Raw(encode(entry)))
    write_atomic(folder_of(project, entry.name) / RECORD, encode(sealed) + b"\n")


def with_terms(entry: Entry, pip_size: float | None, costs: Costs) -> Entry:
    """The record with the pip size and the costs that are stated; the others stay."""
    if pip_size is not None and not 0 < pip_size < math.inf:
        raise refusal("bad_pip_size", f"a pip size must be above zero, not {pip_size:g}")
    stated = {k: float(v) for k, v in msgspec.structs.asdict(costs).items() if v is not None}
    for part, amount in stated.items():
        if not math.isfinite(amount) or (amount < 0 and not part.startswith("financing")):
            raise refusal("bad_cost", f"{part} cannot be {amount:g}", fix="Give 0 or more.")
    return msgspec.structs.replace(
        entry,
        pip_size=entry.pip_size if pip_size is None else float(pip_size),
        costs=msgspec.structs.replace(entry.costs, **stated),
    )


def set_terms(
    project: Project, name: str, *, pip_size: float | None = None, costs: Costs = NO_COSTS
) -> Entry:
    """Change an instrument's pip size or costs. Earlier runs keep their own."""
    require_entry(project, name)
    with locked(folder_of(project, name) / RECORD):
        entry = with_terms(require_entry(project, name), pip_size, costs)
        write_entry(project, entry)
    return entry


def damaged(path: Path, reason: str) -> Refusal:
    """The refusal for a stored file that cannot be trusted."""
    return refusal(
        "damaged_instrument",
        f"damaged: {reason}",
        where=str(path),
        fix="Restore the instrument's folder from a backup, or delete it and import again.",
    )


def _normal(name: str) -> str:
    return unicodedata.normalize("NFC", name)
