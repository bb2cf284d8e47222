"""Campaign results as claims, each with how far it can be trusted.

The results stay where the campaign put them. The vault's own log adds what a result cannot know of
itself: when it came, and whether it has been reproduced.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from aura.campaign.results import Cell
from aura.campaign.store import load_result, result_ids, result_path
from aura.documents.campaign import Window
from aura.documents.layout import counted, time_text
from aura.faults import Fault, Refusal, refusal
from aura.knowledge.teaching.candidates import DiscoveryCandidate
from aura.knowledge.teaching.chains import (
    EDGE,
    HAS,
    SHORT_ID,
    Chain,
    Finding,
    Scope,
    Status,
    Stored,
    VaultClaim,
)
from aura.knowledge.teaching.journal import CANDIDATES, ProjectSink
from aura.knowledge.teaching.logs import Log, ids_starting, only_id
from aura.knowledge.teaching.matching import same_edge
from aura.project import Project
from aura.storage import locked, notices


class VaultEvent(Stored, frozen=True):
    """`surprised` ties a cell, counted from 1, to the one candidate that it has emitted."""

    format_version: Literal[1]
    event: Literal["entered", "reproduced", "not_reproduced", "surprised"]
    result: str
    cell: int = 0
    candidate: DiscoveryCandidate | None = None


VAULT = Log("vault.jsonl", VaultEvent)


class Entry(NamedTuple):
    """One cell of one result. A cell that is inconclusive or ungated makes no claim."""

    result: str
    number: int
    cell: Cell
    claim: Chain | None
    status: Status = "SPECULATIVE"
    contested_by: str = ""

    @property
    def ref(self) -> str:
        return f"{self.result}:{self.number}"

    @property
    def short_ref(self) -> str:
        return f"{self.result[:SHORT_ID]}:{self.number}"


class Vault:
    """The vault now, or as it stood after `count` events."""

    def __init__(self, project: Project, falsified: Collection[str], count: int | None = None):
        if count is None:
            _enter_new_results(project)
        self.project = project
        self.events = list(islice(VAULT.read(project), count))
        self._falsified = falsified

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """Every cell by its ref, oldest first."""
        checks = (e for e in self.events if e.event in ("reproduced", "not_reproduced"))
        reproduced = {event.result: event.event == "reproduced" for event in checks}
        if any(reproduced.values()) and (loss := VAULT.loss(self.project)):
            # What is lost may have been a failure to reproduce.
            notices.warning("no result counts as reproduced until this is mended: %s", loss)
            reproduced = {}
        later: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        entries = []
        for entry in reversed(self._cells()):
            rivals = later[entry.cell.strategy_identity, entry.cell.instrument]
            if entry.ref in self._falsified:
                entries.append(entry._replace(status="FALSIFIED"))
                continue
            if rival := next((other for other in rivals if _disagree(entry, other)), None):
                entry = entry._replace(status="CONTESTED", contested_by=rival.short_ref)
            elif reproduced.get(entry.result):
                entry = entry._replace(status="COHERENT")
            entries.append(entry)
            rivals.append(entry)
        return {entry.ref: entry for entry in reversed(entries)}

    @property
    def claims(self) -> list[VaultClaim]:
        return [VaultClaim(e.ref, e.claim, e.status) for e in self.entries.values() if e.claim]

    def results_starting(self, argument: str) -> list[str]:
        name, _ = _split_ref(argument)
        return ids_starting(name, (event.result for event in self.events))

    def find(self, argument: str) -> Entry:
        """The cell that RESULT:CELL names. A result with one cell needs no number."""
        name, number = _split_ref(argument)
        result = only_id(name, self.results_starting(name), "result", "aura review vault")
        count = len(load_result(self.project, result).cells)
        if entry := self.entries.get(f"{result}:{number or ('1' if count == 1 else '')}"):
            return entry
        cells = [entry for entry in self.entries.values() if entry.result == result]
        lines = [f"{e.short_ref}  {e.cell.verdict}  {subject_of(e.cell)}" for e in cells[:40]]
        problem = f"the result has {counted(count, 'cell')}; name one by its number"
        raise Refusal(Fault("which_cell", problem, argument[:80], fix="\n  ".join(lines)))

    def entry_of(self, candidate: DiscoveryCandidate) -> Entry:
        """The cell that emitted a `high_surprise` candidate."""
        for event in self.events:
            if event.candidate and event.candidate.candidate_id == candidate.candidate_id:
                return self.find(f"{event.result}:{event.cell}")
        raise refusal("not_found", "no result in this project's vault emitted the candidate")

    def candidate_of(self, entry: Entry) -> DiscoveryCandidate | None:
        """The candidate that a cell has emitted, if any."""
        own = (e for e in self.events if (e.result, e.cell) == (entry.result, entry.number))
        return next((event.candidate for event in own), None)

    def emit_once(self, entry: Entry, found: DiscoveryCandidate) -> DiscoveryCandidate:
        """Emit a cell's candidate, unless it has one.

        The vault's line comes first, so a run that is killed between the two is mended by the next.
        """
        with locked(VAULT.path(self.project)):
            self.events = list(VAULT.read(self.project))
            candidate = self.candidate_of(entry)
            if candidate is None:
                candidate = found
                event = VaultEvent(1, "surprised", entry.result, entry.number, candidate)
                VAULT.append_locked(self.project, event)
            if candidate not in CANDIDATES.read(self.project):
                ProjectSink(self.project).emit(candidate.line())
        return candidate

    def doubt(self, finding: Finding) -> str:
        """A sentence for an answer that cites a finding whose result has been contested."""
        for ref in finding.vault_refs:
            if (entry := self.entries.get(ref)) and entry.contested_by:
                return f"CONTESTED: the later result {entry.contested_by} disagrees."
        return ""

    def _cells(self) -> list[Entry]:
        cells = []
        for result_id in dict.fromkeys(event.result for event in self.events):
            try:
                result = load_result(self.project, result_id)
            except Refusal as refused:
                notices.warning("a result is left out of the vault: %s", refused.faults[0].problem)
                continue
            cells += [Entry(result_id, n, c, claim_of(c)) for n, c in enumerate(result.cells, 1)]
        return cells


def note_reproduced(project: Project, result_id: str, same: bool = True) -> None:
    """Record that a campaign's result was worked out again, and whether it came out the same."""
    try:
        _enter_new_results(project)
        VAULT.append(project, VaultEvent(1, "reproduced" if same else "not_reproduced", result_id))
    except OSError as error:  # a read-only project can still be checked
        notices.warning("the outcome is not noted in %s: %s", VAULT.path(project), error.strerror)


def claim_of(cell: Cell) -> Chain | None:
    if cell.verdict not in ("passed", "rejected"):
        return None
    scope = Scope(cell.instrument, cell.span.from_ms, cell.span.to_ms, period_text(cell))
    passed = cell.verdict == "passed"
    subject, identity = cell.strategy.lower(), cell.strategy_identity
    return Chain(subject, "verification", HAS, EDGE, passed, scope, identity)


def subject_of(cell: Cell) -> str:
    return f"{cell.strategy} on {cell.instrument} {period_text(cell)}"


def period_text(cell: Cell) -> str:
    """The name of the period that the bars fill ("in 2024H1"), or their first and last day."""
    window, span = cell.window, cell.span
    is_filled = span.to_ms - span.from_ms >= 0.9 * (window.to_ms - window.from_ms)
    if is_filled and (name := _period_name(window)):
        return f"in {name}"
    return span_text(span.from_ms, span.to_ms)


def span_text(from_ms: int, to_ms: int) -> str:
    return f"from {time_text(from_ms)[:10]} to {time_text(to_ms - 1)[:10]}"


def _period_name(window: Window) -> str | None:
    epoch = datetime(1970, 1, 1, tzinfo=UTC)
    first, end = (epoch + timedelta(milliseconds=ms) for ms in (window.from_ms, window.to_ms))
    if any(edge != datetime(edge.year, edge.month, 1, tzinfo=UTC) for edge in (first, end)):
        return None
    months = (end.year - first.year) * 12 + end.month - first.month
    part, offset = divmod(first.month - 1, months)
    names = {12: "", 6: f"H{part + 1}", 3: f"Q{part + 1}", 1: f"-{first.month:02}"}
    return f"{first.year}{names[months]}" if months in names and not offset else None


def _split_ref(argument: str) -> tuple[str, str]:
    name, _, number = argument.strip().lower().removeprefix("content:").partition(":")
    return name, number


def _disagree(entry: Entry, later: Entry) -> bool:
    if entry.claim is None or later.claim is None or entry.result == later.result:
        return False
    return entry.claim.affirms != later.claim.affirms and same_edge(entry.claim, later.claim)


def _enter_new_results(project: Project) -> None:
    """Enter each stored result that the log lacks, in the order in which they were written."""

    def missing() -> set[str]:
        return set(result_ids(project)) - {event.result for event in VAULT.read(project)}

    if missing():
        with locked(VAULT.path(project)):
            aged = sorted((result_path(project, id).stat().st_mtime_ns, id) for id in missing())
            events = (VaultEvent(1, "entered", result_id) for _, result_id in aged)
            VAULT.append_locked(project, *events)
