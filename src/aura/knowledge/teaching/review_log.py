"""The review log, and the corpus that follows from it.

The corpus has no file of its own: it is what the log's lines add up to. A review is one appended
line, so no crash and no second reviewer can leave it half changed. Each line holds the hash of the
one before it.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from itertools import islice
from typing import Literal

from msgspec.structs import replace

from aura.canonical import digest, encode_sorted_ascii
from aura.faults import Fault, Refusal, refusal
from aura.knowledge.teaching.chains import Corpus, Finding, Stored, starter_findings
from aura.knowledge.teaching.logs import Log, ids_starting, only_id
from aura.project import Project
from aura.storage import locked

Action = Literal["propose", "accept", "reject", "withdraw", "retire", "falsify"]
State = Literal["pending", "accepted", "rejected", "withdrawn", "retired"]

# For each decision on a proposal: the state that it needs, and the state that it leaves.
MOVES: dict[Action, tuple[State, State]] = {
    "accept": ("pending", "accepted"),
    "reject": ("pending", "rejected"),
    "withdraw": ("pending", "withdrawn"),
    "retire": ("accepted", "retired"),
}


class Event(Stored, frozen=True):
    """`target` is a proposal's id or, to falsify, a result's cell. `id` hashes all the rest."""

    format_version: Literal[1]
    action: Action
    target: str
    reviewer: str
    at: str
    previous: str
    reason: str = ""
    finding: Finding | None = None
    candidate_id: str = ""
    id: str = ""

    def sealed(self) -> "Event":
        return replace(self, id=digest(encode_sorted_ascii(replace(self, id=""))))


class Proposal(Stored, frozen=True):
    """A finding that has been put forward. Once accepted, it is cited by the same id."""

    id: str
    state: State
    claim: str
    finding: Finding
    candidate_id: str = ""
    history: tuple[Event, ...] = ()


REVIEWS = Log("reviews.jsonl", Event)


class Reviews:
    """The state that some events lead to."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.events: list[Event] = []
        self.falsified: set[str] = set()
        self.proposals = {
            finding.id: Proposal(finding.id, "accepted", str(finding.chain), finding)
            for finding in starter_findings()
        }
        for event in events:
            self._apply(event)

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus(p.finding for p in self.proposals.values() if p.state == "accepted")

    def find(self, argument: str) -> Proposal:
        matches = ids_starting(argument, self.proposals)
        return self.proposals[only_id(argument, matches, "proposal or finding", "aura review list")]

    def _apply(self, event: Event) -> None:
        self.events.append(event)
        vars(self).pop("corpus", None)
        if event.action == "falsify":
            self.falsified.add(event.target)
        elif event.finding is not None:
            claim = str(event.finding.chain)
            made = (replace(event, finding=None),)
            self.proposals[event.target] = Proposal(
                event.target, "pending", claim, event.finding, event.candidate_id, made
            )
        # A retired chain of the starter corpus may be gone from a later release.
        elif proposal := self.proposals.get(event.target):
            finding = proposal.finding
            if event.action == "accept":
                finding = replace(finding, reviewer=event.reviewer)
            state, history = MOVES[event.action][1], (*proposal.history, event)
            self.proposals[event.target] = replace(
                proposal, state=state, finding=finding, history=history
            )


class OpenReviews(Reviews):
    """The log's whole state, held under its lock."""

    def __init__(self, project: Project) -> None:
        super().__init__(_checked_events(project))
        self._project = project

    def record(
        self,
        action: Action,
        target: str,
        reviewer: str,
        reason: str = "",
        finding: Finding | None = None,
        candidate_id: str = "",
    ) -> None:
        at = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        previous = self.events[-1].id if self.events else ""
        event = Event(1, action, target, reviewer, at, previous, reason, finding, candidate_id)
        REVIEWS.append_locked(self._project, event.sealed())
        self._apply(event.sealed())


def read_reviews(project: Project | None, count: int | None = None) -> Reviews:
    """The state now, or after the first `count` events."""
    return Reviews(islice(_checked_events(project), count) if project else ())


@contextmanager
def open_reviews(project: Project) -> Iterator[OpenReviews]:
    with locked(REVIEWS.path(project)):
        yield OpenReviews(project)


def _checked_events(project: Project) -> Iterator[Event]:
    """A damaged or lost line is a refusal: to skip it could bring a retired finding back."""
    previous = ""
    mend = "Restore the log from a backup. Until then, the corpus cannot be trusted."
    for number, event in REVIEWS.scan(project):
        if isinstance(event, Fault):
            raise Refusal(replace(event, fix=event.fix or mend))
        if event != event.sealed() or event.previous != previous:
            problem = "damaged: the line has been changed, or one before it removed"
            raise refusal("damaged", problem, where=REVIEWS.where(number), fix=mend)
        previous = event.id
        yield event
    if loss := REVIEWS.loss(project):
        raise Refusal(loss)
