"""The run registry: adding, finding and listing the records of `runs/runs.jsonl`."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from aura.canonical import digest, encode
from aura.documents.layout import counted
from aura.documents.reports import Manifest, RunReport
from aura.faults import Fault, refusal
from aura.line_ids import key_of, key_text, listed_keys
from aura.project import Project
from aura.registry.run_index import RunIndex, with_index
from aura.registry.run_log import Block, blocks, blocks_backward, decoded, log_path
from aura.registry.store import ID_PREFIX, id_prefix
from aura.storage import notices

_BATCH = 20_000
_NAMED = 10
_REPORT = msgspec.json.Decoder(RunReport)


class Origin(msgspec.Struct, frozen=True, gc=False):
    """The part of a manifest that says what ran, and on what."""

    strategy: str = ""
    strategy_id: str = ""
    instrument: str = ""


class _Figures(msgspec.Struct, gc=False):
    pass


class Outline(msgspec.Struct, gc=False):
    """As little of a record as a query needs."""

    manifest: Origin
    metrics: _Figures


class Query(NamedTuple):
    """Which records: of a strategy (by name, id or prefix), and on an instrument."""

    strategy: str | None = None
    instrument: str | None = None

    def admits(self, origin: Origin) -> bool:
        if self.instrument not in (None, origin.instrument):
            return False
        if self.strategy is None or self.strategy == origin.strategy:
            return True
        prefix = id_prefix(self.strategy)
        return prefix is not None and len(prefix) >= 4 and origin.strategy_id.startswith(prefix)


class Inputs(NamedTuple):
    """What a record needs to reproduce. `data` pairs instruments with the hashes of their bars."""

    engine: int
    strategy_id: str
    data: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, manifest: Manifest) -> "Inputs":
        name, data_hash = manifest.instrument, manifest.data_hash
        traded = [(name, data_hash)] if name and data_hash else []
        data = (*traded, *(manifest.other_data or {}).items())
        return cls(manifest.engine or 0, manifest.strategy_id or "", data)


EVERY_RUN = Query()
OUTLINE = msgspec.json.Decoder(Outline)


class Record(NamedTuple):
    """One line of the log, without its newline."""

    line: bytes

    @property
    def id(self) -> str:
        return digest(self.line)

    @property
    def report(self) -> RunReport:
        try:
            return _REPORT.decode(self.line)
        except ValueError as error:
            raise refusal(
                "newer_format",
                f"not a run report that this Aura reads ({error})",
                where=f"run {ID_PREFIX}{self.id}",
                fix="If a newer Aura wrote it, upgrade.",
            ) from None


def append_runs(project: Project, reports: Iterable[RunReport]) -> None:
    """Add reports to the log, a batch at a time. One that is already there is not added again."""
    for batch in _batches(reports):
        with_index(project, partial(RunIndex.append, lines=batch), writes=True)


def absent_runs(project: Project, reports: Iterable[RunReport]) -> Iterator[Record]:
    """Those of these reports whose exact bytes the log does not hold."""
    for batch in _batches(reports):
        yield from map(Record, with_index(project, partial(RunIndex.absent, lines=batch)))


def _batches(reports: Iterable[RunReport]) -> Iterator[list[bytes]]:
    lines = map(encode, reports)
    while batch := list(islice(lines, _BATCH)):
        yield batch


def matching_runs(project: Project, argument: str, most: int = 5) -> list[Record]:
    """Up to `most` records that an id or a prefix could stand for."""
    prefix = id_prefix(argument)
    if prefix is None or not log_path(project).exists():
        return []
    found = with_index(project, lambda index: index.starting_with(prefix, most))
    return [Record(line) for line in found.values() if line]


def find_run(project: Project, argument: str) -> Record:
    """The one record that an id or a prefix stands for."""
    found = matching_runs(project, argument)
    if not found:
        fix = "See the runs with: aura runs list"
        raise refusal("not_found", f"no run has an id that starts with '{argument[:80]}'", fix=fix)
    if len(found) > 1:
        ids = "".join(f"\n  {ID_PREFIX}{record.id}" for record in found)
        fix = f"Give more of the id. It fits, among any others:{ids}"
        raise refusal("ambiguous", f"'{argument}' is ambiguous: it fits several runs", fix=fix)
    return found[0]


def get_run(project: Project, argument: str) -> RunReport:
    """The report that an id or a prefix stands for."""
    return find_run(project, argument).report


def list_runs(project: Project, query: Query = EVERY_RUN) -> Iterator[Record]:
    """The records that a query admits, oldest first."""
    return map(Record, chain.from_iterable(listed_lines(project, query)))


def listed_lines(project: Project, query: Query = EVERY_RUN) -> Iterator[list[bytes]]:
    """The lines of `list_runs`, some at a time."""
    damaged = 0
    for block in blocks(log_path(project)):
        lines, left_out = _admitted(block, query)
        damaged += left_out
        yield lines
    tell_of_lines_left_out(project, damaged)


def latest_runs(project: Project, count: int, query: Query = EVERY_RUN) -> list[Record]:
    """The last `count` of `list_runs`, found from the end of the log."""
    found: deque[Record] = deque()
    damaged = 0
    for block in blocks_backward(log_path(project)):
        lines, left_out = _admitted(block, query)
        damaged += left_out
        found.extendleft(map(Record, reversed(lines)))
        if len(found) >= count:
            break
    tell_of_lines_left_out(project, damaged)
    return list(found)[max(0, len(found) - count) :]


def _admitted(block: Block, query: Query) -> tuple[list[bytes], int]:
    sound = decoded(block, OUTLINE)
    lines = sound.block.lines
    if query != EVERY_RUN:
        pairs = zip(lines, sound.records, strict=True)
        lines = [line for line, outline in pairs if query.admits(outline.manifest)]
    return list(map(bytes.strip, lines)), len(sound.damaged)


def is_record(line: bytes) -> bool:
    """Whether a line has the shape of a run report, of this version or a later one."""
    try:
        OUTLINE.decode(line)
    except (ValueError, RecursionError):
        return False
    return True


def tell_of_lines_left_out(project: Project, damaged: int) -> None:
    """Give notice of damaged lines, and of a last line that was never finished."""
    if damaged:
        text = "runs/runs.jsonl has %s damaged line(s), which are left out; see: aura doctor"
        notices.warning(text, f"{damaged:,}")
    log = log_path(project)
    if log.exists() and log.stat().st_size:
        with log.open("rb") as file:
            file.seek(-1, 2)
            if file.read(1) != b"\n":
                notices.warning("runs/runs.jsonl ends in an unfinished line, which is left out")


def check_runs(
    project: Project, faults_of: Callable[[Inputs], Iterable[Fault]] = lambda inputs: ()
) -> Iterator[Fault]:
    """A fault for each line that is no run report, each lost record and each lost input."""
    listed = set(listed_keys(log_path(project)))  # first: a record is appended before its id
    lines_before, first_lines, keys = 0, dict[Inputs, int](), dict[int, int]()
    for block in blocks(log_path(project)):
        numbers = {offset: lines_before + at for at, offset in enumerate(block.offsets, 1)}
        sound = decoded(block, _REPORT)
        for offset in sound.damaged:
            where = _line_name(numbers[offset])
            if is_record(block.lines[numbers[offset] - lines_before - 1]):
                problem = "damaged, or a run report of a newer Aura"
                yield Fault("newer_format", problem, where, fix="If it is newer, upgrade.")
            else:
                yield Fault("damaged", "damaged: not a run report", where)
        for offset, line, report in zip(
            sound.block.offsets, sound.block.lines, sound.records, strict=True
        ):
            keys[key_of(line.strip())] = numbers[offset]
            first_lines.setdefault(Inputs.of(report.manifest), numbers[offset])
        lines_before += len(block.lines)
    yield from _lost_records(listed, keys)
    for inputs, number in first_lines.items():
        yield from (replace(fault, where=_line_name(number)) for fault in faults_of(inputs))
    tell_of_lines_left_out(project, 0)


def _lost_records(listed: set[int], line_numbers: dict[int, int]) -> Iterator[Fault]:
    """A line that is not listed is suspect only beside a lost id: a kill or a merge leaves some."""
    lost = sorted(listed - line_numbers.keys())
    if not lost:
        return
    for number in islice((n for key, n in line_numbers.items() if key not in listed), _NAMED):
        yield Fault("damaged", "damaged: it matches no id that was recorded", _line_name(number))
    ids = ", ".join(ID_PREFIX + key_text(key) for key in lost[:_NAMED])
    yield Fault(
        "damaged",
        f"{counted(len(lost), 'recorded run')} changed or missing: {ids}"
        + ", ..." * (len(lost) > _NAMED),
        "runs/runs.jsonl",
        fix="Restore the log from a backup. To accept it as it is, delete runs/runs.ids.",
    )


def _line_name(number: int) -> str:
    return f"runs/runs.jsonl, line {number}"
