"""A project, from Python. What runs here is recorded, and counts as a search in the ledger."""

from collections import Counter
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, get_args

import msgspec

from aura.api.arguments import (
    Axes,
    Moment,
    Params,
    Progress,
    at_least_one,
    plain,
    plain_axes,
    window_of,
)
from aura.api.campaigns import Verdicts
from aura.api.documents import Documents, Source, load_strategy
from aura.api.graphs import GRAPH
from aura.api.jobs import conduct, reproduce, resumable
from aura.api.results import RunResult, SweepResult, run_table
from aura.api.tables import Table, times
from aura.backtest.grid import Grid
from aura.backtest.loading import load_study
from aura.blueprints.strategy import Strategy
from aura.campaign.authoring import CAMPAIGN, new_campaign
from aura.campaign.recording import recorded_run, recorded_sweep
from aura.campaign.reproducing import Reproduced
from aura.campaign.results import Verdict
from aura.campaign.store import list_results, load_result
from aura.documents.campaign import Campaign
from aura.documents.costs import Costs
from aura.documents.reports import RunReport
from aura.engine.contract import NodeType
from aura.faults import Refusal, unknown
from aura.findings.asking import Asked, ask
from aura.findings.campaigns import recognise
from aura.market.bars import Instrument
from aura.market.catalog import entries
from aura.market.sizes import bar_text
from aura.market.store import Mode, load_instrument, store_bars
from aura.nodes.vocabulary import vocabulary
from aura.project import require_project
from aura.registry.families import PROCESS
from aura.registry.ranking import rank_runs
from aura.registry.runs import Query, get_run, latest_runs, list_runs
from aura.report.writing import write_report

_SPAN = ("name", "bar", "bars", "start", "end", "from_ms", "to_ms", "synthetic", "pip_size")


class Workspace:
    """The project at or above a folder, with its `strategies`, `processes` and `campaigns`."""

    def __init__(self, folder: str | PathLike[str] = ".") -> None:
        self._project = require_project(Path(folder).expanduser().absolute())
        self.root = self._project.root
        self.strategies = Documents(self._project, GRAPH)
        self.processes = Documents(self._project, PROCESS)
        self.campaigns = Documents(self._project, CAMPAIGN)

    @classmethod
    def new(cls, folder: str | PathLike[str]) -> "Workspace":
        """Make a project as `aura new` does, and open it."""
        from aura.api.scaffold import scaffold

        return cls(scaffold(Path(folder)).project.root)

    def __repr__(self) -> str:
        return f"Workspace({str(self.root)!r})"

    @property
    def nodes(self) -> Mapping[str, NodeType]:
        """Every node by name, with the project's own as their files are now."""
        return vocabulary(self._project)

    def add_instrument(
        self, data: Instrument, mode: Mode = "merge", *, allow_jump: bool = False
    ) -> None:
        """Store an instrument's bars and costs.

        Where a stored bar differs, "merge" refuses and "overwrite" takes the new one. "replace"
        drops all the stored bars. `allow_jump` joins bars whose prices seem to be restated.
        """
        if mode not in get_args(Mode):
            raise Refusal(unknown("mode", str(mode), get_args(Mode)))
        store_bars(
            self._project,
            data.name,
            data.bars,
            pip_size=data.pip_size,
            costs=data.costs,
            synthetic=data.synthetic,
            mode=mode,
            allow_jump=allow_jump,
        )

    def instrument(self, name: str) -> Instrument:
        """A stored instrument, with its bars mapped read-only."""
        return load_instrument(self._project, name)

    def instruments(self) -> Table:
        """The stored instruments, with the window that their bars cover, and their costs."""
        rows = []
        for entry in entries(self._project):
            now = entry.versions[-1]
            span = (now.from_ms, now.to_ms)
            facts = (entry.name, bar_text(now.bar_ms), now.bars, *times(span), *span)
            row = dict(zip(_SPAN, (*facts, entry.synthetic, entry.pip_size), strict=True))
            rows.append(row | msgspec.structs.asdict(entry.costs))
        return Table.of_rows((*_SPAN, *Costs.__struct_fields__), rows)

    def strategy(self, source: Source) -> Strategy:
        """A strategy, wired to this project's nodes."""
        return load_strategy(self._project, source)

    def build_strategy(self, operations: Sequence[Params], name: str = "strategy") -> Strategy:
        """The strategy that a list of operations makes, as `aura graph build`."""
        return GRAPH.build(self._project, plain(operations), name)

    def run(
        self,
        strategy: Source,
        instrument: str,
        params: Params | None = None,
        *,
        start: Moment | None = None,
        end: Moment | None = None,
        period: str | None = None,
        taps: Sequence[str] = (),
    ) -> RunResult:
        """As `aura.run`, on a stored instrument."""
        window = window_of(start, end, period)
        study = load_study(self._project, self.strategy(strategy), instrument, window)
        return RunResult(study, recorded_run(self._project, study, plain(params or {}), taps))

    def sweep(
        self,
        strategy: Source,
        instrument: str,
        axes: Axes,
        params: Params | None = None,
        *,
        start: Moment | None = None,
        end: Moment | None = None,
        period: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> SweepResult:
        """As `aura.sweep`, on a stored instrument. An interrupted sweep resumes."""
        window = window_of(start, end, period)
        study = load_study(self._project, self.strategy(strategy), instrument, window)
        grid = Grid.of(study.strategy.space, plain_axes(axes), plain(params))
        with resumable(self._project, workers, scheduler, progress) as execution:
            sweep_id, result = recorded_sweep(self._project, study, grid, execution)
        return SweepResult(result, sweep_id)

    def new_campaign(
        self,
        strategies: Source | Sequence[Source],
        process: Source,
        instruments: str | Sequence[str],
        axes: Axes,
        *,
        start: Moment | None = None,
        end: Moment | None = None,
        period: str | None = None,
        name: str | None = None,
        seed: int = 1,
        taps: Sequence[str] = (),
        emit: Sequence[str] = (),
    ) -> Campaign:
        """Write a campaign, as `aura campaign new`. Its strategies and process are registered."""
        several: Sequence[Any] = (
            strategies if isinstance(strategies, list | tuple) else [strategies]
        )
        return new_campaign(
            self._project,
            [self.strategies.find(self.strategies.register(one)) for one in several],
            self.processes.register(process),
            [instruments] if isinstance(instruments, str) else instruments,
            window_of(start, end, period),
            plain_axes(axes),
            name=name,
            seed=plain(seed),
            taps=taps,
            emit=emit,
        )

    def run_campaign(
        self,
        campaign: Source,
        *,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> Verdicts:
        """Judge every cell of a campaign. A repeat reads the stored result."""
        document = self.campaigns.get(campaign)
        with resumable(self._project, workers, scheduler, progress) as execution:
            return conduct(self._project, document, execution)

    def result(self, id: str) -> Verdicts:
        """A stored campaign result, by its id or the start of it."""
        result = load_result(self._project, id)
        return Verdicts(self._project, result, recognise(self._project, result))

    def results(self) -> Table:
        """The stored campaign results, with how many cells had each verdict."""
        zeros = dict.fromkeys(get_args(Verdict), 0)
        rows = [
            {"id": result.id, "name": result.name, "points": result.family.points}
            | zeros
            | Counter(cell.verdict for cell in result.cells)
            for result in list_results(self._project)
        ]
        return Table.of_rows(("id", "name", "points", *zeros), rows)

    def runs(
        self,
        metric: str | None = None,
        top: int | None = None,
        *,
        strategy: str | None = None,
        instrument: str | None = None,
    ) -> Table:
        """The recorded runs: best first by a metric, or else oldest first.

        `top` keeps that many of the best, or else of the latest.
        """
        project, query = self._project, Query(strategy, instrument)
        top = at_least_one(top, "top")
        if metric:
            return run_table(record.report for record in rank_runs(project, metric, top, query))
        records = latest_runs(project, top, query) if top else list_runs(project, query)
        return run_table(record.report for record in records)

    def run_report(self, id: str) -> RunReport:
        """A recorded run, by its id or the start of it."""
        return get_run(self._project, id)

    def reproduce(self, id: str) -> Reproduced:
        """Compute a run, a sweep or a campaign's result again from its inputs, and compare.

        A result that comes out the same can then serve as evidence for a finding.
        """
        return reproduce(self._project, id)

    def report(self, id: str, out: str | PathLike[str] | None = None) -> Path:
        """Write the HTML page of a campaign, a result, a sweep or a run, and give its path."""
        return write_report(self._project, id, Path(out) if out else None).path

    def ask(self, text: str) -> Asked:
        """Answer from the reviewed findings and the records, as `aura ask`. The turn is logged."""
        return ask(self._project, text)
