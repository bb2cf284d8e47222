"""What a campaign gives back."""

from html import escape
from pathlib import Path
from typing import Any

from aura.api.results import beside_metrics, curve_table, trade_table, typed_metrics
from aura.api.tables import Table, paragraph, times
from aura.campaign.emit import emitted_files
from aura.campaign.ledger import standings
from aura.campaign.lookup import axis_columns, promise
from aura.campaign.results import CampaignResult, Cell, Standing
from aura.campaign.store import load_table, result_path
from aura.campaign.wording import cell_headline, cell_sentences, cell_title
from aura.faults import Refusal, refusal, unknown
from aura.findings.campaigns import Recognition
from aura.project import Project
from aura.registry.store import CAMPAIGNS

_CELLS_IN_WORDS = 6
_COLUMNS = (
    "strategy",
    "instrument",
    "start",
    "end",
    "verdict",
    "n_trades",
    "net_expectancy_r",
    "out_of_sample_r",
    "overfit_probability",
    "ledger_probability",
)


class Verdicts(Table):
    """A campaign's result: a row for each cell, which is a strategy, an instrument and a window.

    `result` is the stored record in full, and `cells` are its cells. A cell's figures are those
    of its selected point or, where none survived, of the one that came closest. `standings` are
    the ledger's view of each cell, and `findings` how it relates to the reviewed findings.
    """

    def __init__(
        self, project: Project, result: CampaignResult, findings: tuple[Recognition, ...]
    ) -> None:
        self._project = project
        self.result = result
        self.id = result.id
        self.cells = result.cells
        self.findings = findings
        self.standings = standings(project, result)
        rows = list(map(_row, self.cells, self.standings))
        super().__init__(Table.of_rows(_COLUMNS, rows).columns, f"{result.name}: content:{self.id}")

    @property
    def files(self) -> list[Path]:
        """The stored result, then the tables and curves that the campaign asked for."""
        project, result = self._project, self.result
        campaign = CAMPAIGNS.get(project, result.campaign_id)
        return [result_path(project, result.id), *emitted_files(project, campaign, result)]

    def in_words(self) -> list[tuple[str, list[str]]]:
        """Each cell's headline and sentences. Of many cells, only the most promising."""
        told = list(enumerate(self.cells))
        if len(told) > _CELLS_IN_WORDS:
            told = sorted(told, key=lambda pair: promise(pair[1]))[:_CELLS_IN_WORDS]
        return [(cell_headline(cell, self.standings[at]), self.explain(at)) for at, cell in told]

    def explain(self, cell: int = 0) -> list[str]:
        """A cell's verdict, in plain sentences."""
        verdict = cell_sentences(self.result, self._cell(cell), self.standings[cell])
        return [*verdict, *self.findings[cell].sentences]

    def family(self, cell: int = 0) -> Table:
        """Every point of a cell, best first, with its corrected figures and whether it survived."""
        chosen = self._cell(cell)
        stored = load_table(self._project, chosen.family)
        figures = {name: stored[name] for name in stored.dtype.names or ()}
        columns = beside_metrics(axis_columns(chosen)) | figures | typed_metrics(figures)
        return Table(columns, cell_title(chosen)).take(stored["rank"].argsort())

    def trades(self, cell: int = 0, *, out_of_sample: bool = False) -> Table:
        """The trades of a cell's point, or those of its walk-forward, stitched together."""
        chosen = self._cell(cell)
        part = chosen.walk_forward if out_of_sample else chosen.featured
        if part is None:
            raise refusal("no_walk_forward", f"no walk-forward ran for {cell_title(chosen)}")
        return trade_table(load_table(self._project, part.trades))

    def curve(self, tap: str, cell: int = 0) -> Table:
        """A curve that the campaign's `persist_taps` stored for a cell's selected point."""
        taps = self._cell(cell).taps
        if tap not in taps:
            fix = "Only the taps in persist_taps are stored, and only for a selected point."
            raise Refusal(unknown("tap", tap, taps, fix=fix))
        stored = load_table(self._project, taps[tap])
        return curve_table(stored["time_ms"], stored["value"], tap)

    def __repr__(self) -> str:
        told = ["\n  ".join([title, *sentences]) for title, sentences in self.in_words()]
        return "\n\n".join([*told, super().__repr__()])

    def _repr_html_(self) -> str:
        told = [
            f"<h4>{escape(title)}</h4>{paragraph(' '.join(sentences))}"
            for title, sentences in self.in_words()
        ]
        return "".join([*told, super()._repr_html_()])

    def _cell(self, index: int) -> Cell:
        if not -len(self.cells) <= index < len(self.cells):
            problem = f"the cells are numbered from 0 to {len(self.cells) - 1}, not {index}"
            raise refusal("out_of_range", problem, where="cell")
        return self.cells[index]


def _row(cell: Cell, standing: Standing) -> dict[str, Any]:
    metrics, walk = cell.featured.report.metrics, cell.walk_forward
    values = (
        cell.strategy,
        cell.instrument,
        *times([cell.window.from_ms, cell.window.to_ms]),
        cell.verdict,
        metrics.n_trades,
        metrics.net_expectancy_r,
        walk.metrics["net_expectancy_r"] if walk else None,
        cell.featured.overfit_probability,
        standing.overfit_probability,
    )
    return dict(zip(_COLUMNS, values, strict=True))
