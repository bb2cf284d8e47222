"""What a run and a sweep give back."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from msgspec import UNSET
from numpy.typing import NDArray

from aura.api.arguments import at_least_one
from aura.api.tables import Table, paragraph, times
from aura.backtest.accounts import REASONS
from aura.backtest.single import Run
from aura.backtest.study import Study
from aura.backtest.sweep import Sweep
from aura.campaign.wording import params_text
from aura.canonical import content_id
from aura.documents.layout import time_text
from aura.documents.parameters import Scalar
from aura.documents.reports import METRICS, RunReport
from aura.faults import Refusal, refusal, unknown
from aura.stats.selection import MIN_TRADES, ranking


class RunResult(Table):
    """One backtest: a row of its parameters and metrics, with its trades and curves."""

    def __init__(self, study: Study, run: Run) -> None:
        self.report = run.report
        self.id = content_id(run.report)
        self.params: dict[str, Scalar] = {
            name: study.strategy.space.parameters[name].typed(value)
            for name, value in run.report.manifest.params
        }
        self.metrics = metrics_of(run.report)
        self.trades = trade_table(run.trades)
        self.curves = {name: curve_table(*curve, name) for name, curve in run.curves.items()}
        row = beside_metrics(self.params) | self.metrics
        super().__init__(Table.of_rows(row, [row]).columns, _heading(study))

    def __repr__(self) -> str:
        return f"{self.caption}\n{params_text(self.params)}\n{self._upright()!r}"

    def _repr_html_(self) -> str:
        heading = paragraph(self.caption) + paragraph(params_text(self.params))
        return heading + self._upright()._repr_html_()

    def _upright(self) -> Table:
        values = np.array(list(self.metrics.values()), float)
        return Table({"metric": list(self.metrics), "value": values}, shown=len(values))


class SweepResult(Table):
    """A row for each point of a grid, with the last axis changing fastest.

    `id` is that of the stored sweep, or None outside a project.
    """

    def __init__(self, sweep: Sweep, id: str | None = None) -> None:
        self._sweep = sweep
        self.id = id
        self.axes = dict(sweep.grid.axes)
        meshes = (mesh.ravel() for mesh in np.meshgrid(*self.axes.values(), indexing="ij"))
        params = beside_metrics(dict(zip(self.axes, meshes, strict=True)))
        columns = params | typed_metrics(sweep.metrics)
        super().__init__(columns, _heading(sweep.study))

    def rank(self, metric: str | None = None, top: int | None = None) -> Table:
        """The points, best first. Those with under 30 trades come after the rest.

        By default the metric is `net_expectancy_r`, or `expectancy_r` where costs are unknown.
        """
        metric, order = self._order(metric)
        note = f"By {metric}; under {MIN_TRADES} trades last. Not corrected for the search."
        ranked = self.take(order[: at_least_one(top, "top")], f"{self.caption}\n{note}")
        return ranked.select(*beside_metrics(self.axes), metric, "n_trades", *METRICS)

    def best(self, metric: str | None = None) -> dict[str, Scalar]:
        """All the parameters of the first point of `rank`, ready to pass to `run`."""
        metric, order = self._order(metric)
        if np.isnan(self._sweep.metrics[metric][order[0]]):
            raise refusal("undefined_metric", f"{metric} is undefined at every point")
        return self._sweep.grid.point(int(order[0]))

    def report(self, point: int) -> RunReport:
        """The run report of one row."""
        return self._sweep.report(range(len(self))[point])

    def _order(self, metric: str | None) -> tuple[str, NDArray[np.intp]]:
        instrument, figures = self._sweep.study.instrument, self._sweep.metrics
        metric = metric or ("net_expectancy_r" if instrument.costs.known else "expectancy_r")
        if metric not in METRICS:
            raise Refusal(unknown("metric", metric, METRICS))
        if METRICS[metric].net and not instrument.costs.known:
            raise refusal(
                "unknown_costs",
                f"{metric} is net of costs, and those of {instrument.name} are unknown",
                fix="State them: aura.instrument(frame, spread=0.0001); spread=0 states none.",
            )
        return metric, ranking(figures[metric], figures["n_trades"], METRICS[metric].better)


def run_table(reports: Iterable[RunReport]) -> Table:
    """A row for each report. A parameter that a report does not name is undefined in its row."""
    rows = []
    names: dict[str, object] = {}
    for report in reports:
        manifest = report.manifest
        params = beside_metrics(dict(manifest.params))
        names |= params
        about = {"strategy": manifest.strategy or "", "instrument": manifest.instrument or ""}
        window = dict(zip(("start", "end"), times(manifest.window), strict=True))
        rows.append({"id": content_id(report), **about, **window, **params, **metrics_of(report)})
    return Table.of_rows(["id", "strategy", "instrument", "start", "end", *names, *METRICS], rows)


def metrics_of(report: RunReport) -> dict[str, float | int | None]:
    figures = {name: getattr(report.metrics, name) for name in METRICS}
    return {name: None if value is UNSET else value for name, value in figures.items()}


def beside_metrics(params: Mapping[str, Any]) -> dict[str, Any]:
    """Parameters as columns. One that is named like another column becomes `param.NAME`."""
    return {f"param.{n}" if n in _RESERVED else n: value for n, value in params.items()}


_RESERVED = {*METRICS, "id", "strategy", "instrument", "start", "end", "score", "rank", "survived"}


def typed_metrics(figures: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """The metrics in their usual order, with counts as integers."""
    return {n: figures[n].astype(np.int64 if m.whole else float) for n, m in METRICS.items()}


def trade_table(trades: NDArray[Any]) -> Table:
    """Trades, with the times of their bars. Prices are before costs."""
    columns = {"entry_time": times(trades["entry_ms"]), "exit_time": times(trades["exit_ms"])}
    columns |= {name: trades[name] for name in trades.dtype.names or () if "_ms" not in name}
    return Table(columns | {"reason": np.array(REASONS)[trades["reason"]]})


def curve_table(time_ms: NDArray[Any], values: NDArray[Any], name: str) -> Table:
    return Table({"time": times(time_ms), "value": values}, name)


def _heading(study: Study) -> str:
    label = " (synthetic bars)" if study.instrument.synthetic else ""
    first, last = map(time_text, study.span)
    return f"{study.strategy.name} on {study.instrument.name}{label}, {first} to {last}"
