"""Answers from the registry and the vault. They are records, and are labelled as such."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from aura.campaign.results import Cell
from aura.documents.layout import counted
from aura.documents.parameters import TRADE_RULE
from aura.documents.reports import Manifest
from aura.documents.stages.gate import GateResult
from aura.findings.record_questions import RecordQuestion, read_record_question
from aura.findings.vault import Entry, Vault, span_text, subject_of
from aura.knowledge.teaching.answers import Reply
from aura.knowledge.teaching.chains import SHORT_ID
from aura.knowledge.teaching.glossary import Glossary, Names, Part
from aura.knowledge.teaching.questions import read_question, span_ms
from aura.market.catalog import entries, require_entry
from aura.registry.blueprints import BLUEPRINTS
from aura.registry.runs import Query, list_runs

LABEL = "From the records, not from reviewed findings"

_LINES = 20
_WHOLE_PERIOD = 0.9
# A record leaves out those of the trade rule's parameters that are at their defaults.
_UNRECORDED = {parameter.name: parameter.default for parameter in TRADE_RULE}


class _Line(NamedTuple):
    text: str
    citation: str
    spans: tuple[tuple[int, int], ...] = ()


class Records:
    """`runs_read` counts the runs behind the last answer. A replay passes it as `most_runs`."""

    def __init__(self, vault: Vault, names: Names, most_runs: int | None = None) -> None:
        self.runs_read = 0
        self._vault = vault
        self._project = vault.project
        self._glossary = Glossary(names)
        self._most_runs = most_runs

    def __call__(self, text: str) -> Reply | None:
        if question := read_record_question(text, self._glossary, self._parameters):
            if question.stranger:
                unknown = f"no strategy or instrument is named '{question.stranger}'"
                return _reply(f"no run or campaign fits, since {unknown}.", [])
            return self._tried(question) if question.asks == "tried" else self._outcome(question)
        asked = read_question(text, self._glossary)
        if asked.intent == "definition" and asked.subject and not asked.denied:
            match asked.subject.parts:
                case [Part(kind="strategy", name=name)]:
                    return _reply("", list(self._strategies(name)))
                case [Part(kind="instrument", name=name)]:
                    return _reply("", [self._instrument(name)])
        return None

    def _parameters(self) -> set[str]:
        blueprints = (blueprint for _, blueprint in BLUEPRINTS.items(self._project))
        return {parameter.name for blueprint in blueprints for parameter in blueprint.parameters}

    def _strategies(self, name: str) -> Iterator[_Line]:
        for content_id in BLUEPRINTS.names(self._project).get(name, ()):
            about = BLUEPRINTS.get(self._project, content_id).description
            text = f"{name} is the strategy {content_id[:SHORT_ID]}. {' '.join(about.split())}"
            yield _Line(text.rstrip(), f"strategy:{content_id}")

    def _instrument(self, name: str) -> _Line:
        entry = require_entry(self._project, name)
        now, kind = entry.versions[-1], "a synthetic" if entry.synthetic else "an"
        bars = f"{now.bars:,} bars {span_text(now.from_ms, now.to_ms)}"
        return _Line(f"{name} is {kind} instrument, with {bars}.", f"data:{now.data_hash}")

    def _tried(self, question: RecordQuestion) -> Reply:
        lines = [
            _line(entry, f"{entry.cell.verdict}, in a search of {_points(entry.cell)}")
            for entry, _ in self._cells(question)
        ]
        lines += self._runs(question)
        if not lines:
            opening = "no. " if question.yes_or_no else ""
            return _reply(f"{opening}No run or campaign is recorded{_for(question)}.", [])
        if not question.yes_or_no:
            return _reply("", lines)
        if question.period is None:
            return _reply("yes.", lines)
        start, end = span_ms(question.period)
        longest = max(min(end, b) - max(start, a) for line in lines for a, b in line.spans)
        return _reply("yes." if longest >= _WHOLE_PERIOD * (end - start) else "in part.", lines)

    def _outcome(self, question: RecordQuestion) -> Reply:
        lines = [
            _line(entry, self._fates(entry.cell, points) if points else _verdict(entry.cell))
            for entry, points in self._cells(question)
        ]
        return _reply("" if lines else f"no campaign is recorded{_for(question)}.", lines)

    def _cells(self, question: RecordQuestion) -> Iterator[tuple[Entry, list[int]]]:
        """The cells that fit, newest first, each with its points that have the settings."""
        for entry in reversed(self._vault.entries.values()):
            cell = entry.cell
            span = cell.span.from_ms, cell.span.to_ms
            if not _fits(question, cell.strategy, cell.instrument, span):
                continue
            if not question.settings:
                yield entry, []
                continue
            from aura.campaign.lookup import find_points

            if points := find_points(cell, question.settings):
                yield entry, points

    def _fates(self, cell: Cell, points: list[int]) -> str:
        from aura.campaign.lookup import fate
        from aura.campaign.wording import check_text, params_text

        told = []
        for point in points[:_LINES]:
            found = fate(self._project, cell, point)
            drops = [
                f"the gate at stage {drop.stage}{f', rung {drop.rung}' if drop.rung else ''} needs"
                f" {check_text(drop.check)}, and its {drop.check.metric} was"
                f" {'undefined' if drop.value is None else format(drop.value, '.6g')}"
                for drop in found.drops
            ]
            if found.selected:
                end = "was not dropped: it was selected"
            elif found.survived:
                end = f"was not dropped: it survived, and ranked {found.rank:,}"
            else:
                end = f"was dropped: {'; '.join(drops) or 'it had no score to be ranked by'}"
            told.append(f"{params_text(found.params)} {end}")
        if len(points) > _LINES:
            told.append(f"and {len(points) - _LINES:,} more points")
        return told[0] if len(told) == 1 else "".join(f"\n    {line}" for line in told)

    def _runs(self, question: RecordQuestion) -> list[_Line]:
        query = Query(_only(question.strategies), _only(question.instruments))
        found = ((record, record.report.manifest) for record in list_runs(self._project, query))
        spanned = ((record, manifest, self._span(manifest)) for record, manifest in found)
        fitting = (run for run in spanned if _run_fits(question, *run[1:]))
        windows: dict[str, Counter[tuple[int, int]]] = defaultdict(Counter)
        latest = {}
        for record, manifest, span in islice(fitting, self._most_runs):
            pair = f"{manifest.strategy} on {manifest.instrument}"
            windows[pair][span] += 1
            latest[pair] = record
        self.runs_read = sum(counts.total() for counts in windows.values())
        return [
            _Line(
                f"{pair}: {counted(counts.total(), 'run')}, with bars"
                f" {span_text(min(counts)[0], max(end for _, end in counts))}"
                f" [latest: run {latest[pair].id[:SHORT_ID]}]",
                f"run:{latest[pair].id}",
                tuple(counts),
            )
            for pair, counts in sorted(windows.items())
        ]

    def _span(self, run: Manifest) -> tuple[int, int]:
        """The part of a run's window that had bars."""
        first, end = self._data_spans.get(str(run.data_hash), run.window)
        return max(first, run.window[0]), min(end, run.window[1])

    @cached_property
    def _data_spans(self) -> dict[str, tuple[int, int]]:
        versions = (version for entry in entries(self._project) for version in entry.versions)
        return {version.data_hash: (version.from_ms, version.to_ms) for version in versions}


def _only(names: frozenset[str]) -> str | None:
    return next(iter(names)) if len(names) == 1 else None


def _fits(question: RecordQuestion, strategy: str, instrument: str, span: tuple[int, int]) -> bool:
    start, end = span_ms(question.period) if question.period else span
    return (
        (not question.strategies or strategy in question.strategies)
        and (not question.instruments or instrument in question.instruments)
        and max(start, span[0]) < min(end, span[1])
    )


def _run_fits(question: RecordQuestion, run: Manifest, span: tuple[int, int]) -> bool:
    if not (run.strategy and run.instrument):
        return False
    params = _UNRECORDED | dict(run.params)
    is_set = all(pair in params.items() for pair in question.settings.items())
    return is_set and _fits(question, run.strategy, run.instrument, span)


def _points(cell: Cell) -> str:
    return counted(cell.points, "point")


def _verdict(cell: Cell) -> str:
    from aura.campaign.wording import check_text, params_text

    checks = (c for stage in cell.path if isinstance(stage, GateResult) for c in stage.checks)
    told = [f"{cell.verdict}, with {cell.path[-1].survivors:,} of {_points(cell)} left"]
    told += [f"{check.dropped:,} failed {check_text(check)}" for check in checks if check.dropped]
    if cell.selected:
        told.append(f"selected {params_text(cell.featured.choice.params)}")
    return "; ".join(told)


def _line(entry: Entry, said: str) -> _Line:
    text = f"{subject_of(entry.cell)} [result {entry.short_ref}, {entry.status}]: {said}"
    return _Line(text, f"result:{entry.ref}", ((entry.cell.span.from_ms, entry.cell.span.to_ms),))


def _for(question: RecordQuestion) -> str:
    settings = ", ".join(f"{name}={value:g}" for name, value in question.settings.items())
    narrowed = [
        f"{opening} {what}"
        for opening, what in (
            (" for", " or ".join(sorted(question.strategies))),
            (" with", settings),
            (" on", " or ".join(sorted(question.instruments))),
        )
        if what
    ]
    period = f" {span_text(*span_ms(question.period))}" if question.period else ""
    return "".join(narrowed) + period


def _reply(opening: str, lines: list[_Line]) -> Reply:
    shown = [f"{LABEL}: {opening}".rstrip(), *(f"  {line.text}" for line in lines[:_LINES])]
    if len(lines) > _LINES:
        shown.append(f"  and {len(lines) - _LINES:,} more")
    citations = tuple(line.citation for line in lines[:_LINES])
    return Reply("\n".join(shown), "record", "record", citations=citations)
