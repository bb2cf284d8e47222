"""Answers a word problem only if every reading that survives gives the same value."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from aura.knowledge.frame.builder import quoter, readings, with_words
from aura.knowledge.frame.gaps import Blocked, Gap
from aura.knowledge.frame.model import Description, ProblemFrame, Quantity
from aura.knowledge.solve.accounts.reading import by_account
from aura.knowledge.solve.checker import replays
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.checks.safeguards import check_accounted, check_all_used, check_sound
from aura.knowledge.solve.context import check_question_is_told
from aura.knowledge.solve.conventions import apply_conventions
from aura.knowledge.solve.exact import Solved, solve_equations
from aura.knowledge.solve.facts import working_facts
from aura.knowledge.solve.organs.formulas import solve_formulas
from aura.knowledge.solve.organs.relations import write_balances, write_totals
from aura.knowledge.solve.reading import Reading
from aura.knowledge.solve.readings.restating import restate
from aura.knowledge.solve.readings.schemas import schema_readings
from aura.knowledge.solve.readings.targets import readings_of
from aura.knowledge.solve.result import Solution
from aura.knowledge.solve.steps import write_steps
from aura.knowledge.solve.work import NothingStated, Work, underdetermined

# The refusals that may come only of the question's choice of words.
_MISMATCHES = (
    "not_in_story",
    "unknown_amount",
    "unstated_start",
    "unused_number",
    "comparison",
    "missing_part",
    "effect:",
)
_UNIT_NAMES = {"occasion": "time", "percentage": "percent"}


@dataclass(frozen=True, slots=True)
class _Found:
    solved: Solved
    target: Quantity
    about: Description

    @property
    def value(self) -> Fraction:
        return self.solved.values[self.target]


def solve(text: str) -> Solution:
    """The exact answer with its derivation, or a refusal with its reasons. Never raises."""
    answers: list[_Found] = []
    gaps: list[Gap] = []
    for frame in readings(text):
        outcomes = list(_outcomes(frame))
        if answers or not frame.strained:
            answers += [outcome for outcome in outcomes if isinstance(outcome, _Found)]
        gaps = gaps or [outcome for outcome in outcomes if isinstance(outcome, Gap)]
    if len({answer.value for answer in answers}) > 1:
        problem = "the question can be read in ways that give different answers"
        gaps, answers = [Gap("hazard", "readings_disagree", problem, answers[0].target.span)], []
    if answers:
        found = answers[0]
        found.target.about = found.about
        steps = write_steps(found.solved, found.target, quoter(text))
        if replays(steps, str(found.value)):
            kind = found.target.about.kind
            unit = kind.unit.name if kind.unit and kind.measured else str(kind)
            periods = [
                thing.unit.name for thing in found.about.per if thing.measured and thing.unit
            ]
            unit = " per ".join([_UNIT_NAMES.get(unit, unit), *periods])
            return Solution("answered", str(found.value), unit, steps=steps)
        gaps = [Gap("impossible", "replay", "the derivation failed its independent check")]
    gaps = [with_words(gap, text) for gap in gaps]
    return Solution("refused", reason=str(gaps[0]), gaps=tuple(gaps))


def _outcomes(frame: ProblemFrame) -> Iterator[_Found | Gap]:
    """What each reading of the question comes to; or, if none gets far, the most telling gap."""
    if frame.gaps or frame.target is None:
        yield from frame.gaps
        return
    if frame.topic:
        try:
            yield _Found(solve_formulas(frame), frame.target, frame.target.about)
        except Blocked as blocked:
            yield blocked.gap
        return
    asked_unit = frame.target.about.kind.unit
    units = apply_conventions(frame)
    start = Work(frame, working_facts(frame), units, asked_unit)
    question = frame.target.about
    found, failures = _try_readings(start, readings_of(start), question, restated=False)
    if not found and all(map(_is_mismatch, failures)):
        with suppress(Blocked):
            found = _try_restated(start, question)
    yield from found
    if failures:
        gap = min(failures, key=lambda blocked: isinstance(blocked, NothingStated)).gap
        if gap.key == "unknown_amount":
            gap = failures[0].gap
        yield gap if gap.span[1] else Gap(gap.label, gap.key, gap.problem, frame.target.span)


def _is_mismatch(failure: Blocked) -> bool:
    return isinstance(failure, NothingStated) or failure.gap.key.startswith(_MISMATCHES)


def _try_restated(start: Work, question: Description) -> list[_Found]:
    """Readings that take the question's words more loosely, and must use every number."""
    ordinary = not (start.asks_relation() or schema_readings(start))
    loose = [Reading(by_account, casts_roles=True)] if ordinary else []
    found = _try_readings(start, loose, question, restated=True)[0]
    if restate(start):
        found += _try_readings(start, [*readings_of(start), *loose], question, restated=True)[0]
    return found


def _try_readings(
    start: Work, readings: list[Reading], question: Description, restated: bool
) -> tuple[list[_Found], list[Blocked]]:
    about = start.target.about
    found, failures = [], []
    for reading in readings:
        try:
            found.append(_attempt(start.trial(), reading, question, restated))
        except Blocked as blocked:
            failures.append(blocked)
        start.target.about = about
    return found, failures


def _attempt(work: Work, reading: Reading, question: Description, restated: bool) -> _Found:
    reading.write(work)
    if not reading.matches_words:
        check_question_is_told(work, sorts_are_read=reading.casts_roles)
    if not reading.casts_roles:
        write_balances(work)
    derivation = Derivation(work, _solved(work), question)
    check_sound(derivation)
    if not reading.is_closed:
        check_accounted(derivation)
    if restated and not reading.casts_roles:
        check_all_used(derivation)
    return _Found(derivation.solved, work.target, work.target.about)


def _solved(work: Work) -> Solved:
    """The values of the equations. Stated totals are drawn on only if the target needs them."""
    solved = solve_equations(work.equations)
    if work.target not in solved.values:
        write_totals(work)
        solved = solve_equations(work.equations)
    if work.target not in solved.values:
        unknown = [f for f in work.facts if f not in solved.values and f.value is None]
        raise underdetermined(
            "unknown_amount", "the text does not settle this", (unknown or [work.target])[0]
        )
    return solved
