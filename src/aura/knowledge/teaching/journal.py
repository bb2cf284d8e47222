"""What was asked in a project, and the candidates that came of it."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from aura.faults import Fault
from aura.knowledge.teaching.candidates import DiscoveryCandidate, candidate_id
from aura.knowledge.teaching.chains import Stored
from aura.knowledge.teaching.logs import Log, ids_starting, only_id
from aura.knowledge.teaching.turns import Turn, trace_of
from aura.project import Project


class Moment(Stored, frozen=True):
    """How far a project's logs had got at a turn, and which of its names the text mentioned."""

    reviews: int = 0
    vault: int = 0
    runs: int = 0
    strategies: tuple[str, ...] = ()
    instruments: tuple[str, ...] = ()


class LoggedTurn(Stored, frozen=True):
    format_version: Literal[1]
    turn: Turn
    moment: Moment


TURNS = Log("turns.jsonl", LoggedTurn)
CANDIDATES = Log("candidates.jsonl", DiscoveryCandidate)


class ProjectSink(NamedTuple):
    """Appends each candidate to `runs/memory/candidates.jsonl`."""

    project: Project

    def emit(self, line: str) -> None:
        CANDIDATES.append_line(self.project, line.encode())


def find_turn(project: Project, argument: str) -> LoggedTurn:
    turns = {logged.turn.trace_hash: logged for logged in TURNS.read(project)}
    matches = ids_starting(argument, turns)
    return turns[only_id(argument, matches, "turn", "aura ask --history")]


def find_candidate(project: Project, argument: str) -> DiscoveryCandidate:
    candidates = {candidate.candidate_id: candidate for candidate in CANDIDATES.read(project)}
    matches = ids_starting(argument, candidates)
    return candidates[only_id(argument, matches, "candidate", "aura discoveries list")]


def solver_gaps(project: Project) -> Counter[tuple[str, str]]:
    """In how many turns the solver lacked each word or relation of the kernel."""
    return Counter(
        key
        for logged in TURNS.read(project)
        for key in sorted({(g.label, g.key) for g in logged.turn.reply.gaps if g.missing_kernel})
    )


def matches_its_id(candidate: DiscoveryCandidate) -> bool:
    named = candidate.proposed_chain, candidate.trigger, candidate.source_turn_trace
    return candidate.candidate_id == candidate_id(*named)


def check_journal(project: Project, reviews: int | None) -> Iterator[Fault]:
    """Each turn against its trace and the number of reviews, and each candidate against its id."""
    traces = set()
    for number, logged in TURNS.scan(project):
        if isinstance(logged, Fault):
            yield logged
            continue
        turn, where = logged.turn, TURNS.where(number)
        traces.add(turn.trace_hash)
        if turn.trace_hash != trace_of(turn.text, turn.reply, turn.packs, turn.corpus):
            yield Fault("damaged", "the turn does not match its trace hash", where)
        elif reviews is not None and logged.moment.reviews > reviews:
            yield Fault("damaged", "the turn saw reviews that the review log has lost", where)
    for number, found in CANDIDATES.scan(project):
        if isinstance(found, Fault):
            yield found
            continue
        trace, where = found.source_turn_trace, CANDIDATES.where(number)
        if not matches_its_id(found):
            yield Fault("damaged", "the candidate does not match its id", where)
        elif found.trigger == "would_have_grounded" and trace and trace not in traces:
            yield Fault("damaged", "the candidate's turn is not in the log", where)
