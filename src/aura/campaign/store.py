"""Results under `runs/results/`, and their tables under `runs/results/tables/`."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from aura.campaign.results import FORMAT_VERSION, CampaignResult
from aura.canonical import digest, encode
from aura.documents.stages.base import TableId
from aura.faults import Fault, Refusal, refusal
from aura.project import Project
from aura.registry.store import id_prefix
from aura.storage import notices, replacing, write_atomic

if TYPE_CHECKING:
    from aura.campaign.tables import Table, Tables

_MEND = "Run the campaign again to rebuild it."


class _Sealed(msgspec.Struct):
    """A result is named by its inputs, so the hash of its own bytes is kept inside the file."""

    format_version: int
    sha256: str = ""
    tables: tuple[TableId, ...] = ()
    result: msgspec.Raw = msgspec.Raw()


def result_path(project: Project, result_id: str) -> Path:
    return project.runs / "results" / f"{result_id}.json"


def table_path(project: Project, table_id: TableId) -> Path:
    if not _is_id(table_id):
        raise refusal("damaged_record", f"'{table_id[:80]}' is not the id of a table", fix=_MEND)
    return project.runs / "results" / "tables" / f"{table_id}.npy"


def save_result(project: Project, result: CampaignResult, tables: "Tables") -> None:
    """Store a result. Its file comes last, so a result that is there is whole."""
    from aura.campaign.tables import file_parts

    for table_id in tables:
        if _table_fault(project, table_id):
            with replacing(table_path(project, table_id)) as file:
                file.writelines(file_parts(tables[table_id]))
    body = encode(result)
    sealed = _Sealed(FORMAT_VERSION, digest(body), tuple(sorted(tables)), msgspec.Raw(body))
    write_atomic(result_path(project, result.id), encode(sealed))


def result_ids(project: Project) -> list[str]:
    """Every stored result, in the order of their ids."""
    names = (path.stem for path in (project.runs / "results").glob("*.json"))
    return sorted(filter(_is_id, names))


def list_results(project: Project) -> list[CampaignResult]:
    """Every sound result. One that cannot be read is left out, with a notice."""
    results = []
    for result_id in result_ids(project):
        try:
            results.append(_read(project, result_id)[0])
        except Refusal as refused:
            notices.warning("%s", refused)
    return results


def load_result(project: Project, argument: str) -> CampaignResult:
    """The result with this id, `content:` id or unique prefix of one."""
    prefix = id_prefix(argument)
    matches = [found for found in result_ids(project) if prefix and found.startswith(prefix)]
    if not matches:
        problem = f"no campaign result has the id '{argument[:80]}'"
        raise refusal("result_not_found", problem, fix="Make one with: aura campaign run FILE")
    if len(matches) > 1:
        problem = f"'{argument}' begins the ids of {len(matches)} results"
        raise Refusal(Fault("ambiguous_id", problem, accepted=tuple(matches[:10])))
    return _read(project, matches[0])[0]


def load_table(project: Project, table_id: TableId) -> "Table":
    """A table, checked against its hash and mapped read-only."""
    import numpy as np

    if fault := _table_fault(project, table_id):
        raise Refusal(fault)
    table: Table = np.load(table_path(project, table_id), mmap_mode="r", allow_pickle=False)
    return np.asarray(table)


def result_faults(project: Project, result_id: str) -> Iterator[Fault]:
    """What is wrong with one stored result and its tables."""
    try:
        _, table_ids = _read(project, result_id)
        yield from filter(None, (_table_fault(project, table_id) for table_id in table_ids))
    except Refusal as refused:
        yield from refused.faults


def _is_id(text: str) -> bool:
    return len(text) == 64 and id_prefix(text) == text


def _read(project: Project, result_id: str) -> tuple[CampaignResult, tuple[TableId, ...]]:
    path = result_path(project, result_id)
    try:
        sealed = msgspec.json.decode(path.read_bytes(), type=_Sealed)
        if sealed.format_version > FORMAT_VERSION:
            problem = f"format_version is {sealed.format_version}; this Aura reads {FORMAT_VERSION}"
            raise refusal("newer_format", problem, where=str(path), fix="Upgrade Aura to read it.")
        if digest(bytes(sealed.result)) == sealed.sha256:
            result = msgspec.json.decode(sealed.result, type=CampaignResult)
            if result.id == result_id:
                return result, sealed.tables
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        pass
    raise refusal(
        "damaged_record", "the result does not match its hash", where=str(path), fix=_MEND
    )


def _table_fault(project: Project, table_id: TableId) -> Fault | None:
    path = table_path(project, table_id)
    if not path.is_file():
        return Fault("damaged_record", "the table is missing", str(path), fix=_MEND)
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != table_id:
            return Fault(
                "damaged_record", "the table does not match its hash", str(path), fix=_MEND
            )
    return None
