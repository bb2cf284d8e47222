"""The parts of a sheet that a run, a sweep and a campaign's cell have in common."""

from collections.abc import Mapping

from msgspec import UNSET
from msgspec.structs import asdict

from aura.blueprints.model import graph_model
from aura.campaign.tables import Table
from aura.campaign.wording import params_text
from aura.canonical import content_id, encode
from aura.documents.campaign import Window
from aura.documents.costs import Costs
from aura.documents.layout import time_text
from aura.documents.reports import Manifest, RunReport
from aura.documents.stages.walk_forward import WalkForwardResult
from aura.market.sizes import bar_text
from aura.market.store import load_instrument
from aura.project import Project
from aura.registry.blueprints import BLUEPRINTS
from aura.report.candles import trade_inspector
from aura.report.curves import equity_curve, histogram, holding_curve, results_in_r
from aura.report.graph import picture
from aura.report.grids import Family, family_table, parameter_map, value_text
from aura.report.model import Sheet, Tile, Verdict
from aura.report.packing import Data

_MOST_BUCKETS = 600
_BUCKET_BYTES = 2000  # a tenth of this goes on the curves
_MAP_SHARE, _TABLE_SHARE = 0.3, 0.1


def sheet_of(
    project: Project,
    number: int,
    verdict: Verdict,
    report: RunReport,
    trades: Table,
    room: float,
    *,
    family: Family | None = None,
    walk: WalkForwardResult | None = None,
    unseen: Table | None = None,
    charts: Data | None = None,
) -> Sheet:
    """A sheet about one point and its trades, with about `room` bytes of chart data.

    `unseen` are the stitched trades of `walk`.
    """
    manifest = report.manifest
    bars = load_instrument(project, str(manifest.instrument), str(manifest.data_hash)).bars
    rows = slice(*bars.rows(*manifest.window))
    times, buckets = bars.time_ms[rows], max(10, min(int(room / _BUCKET_BYTES), _MOST_BUCKETS))
    span = int(times[0]), int(times[-1])
    lists = {"In sample" if family else "All trades": trades}
    curves = [equity_curve(trades, span, buckets)]
    folds = walk.folds if walk else ()
    if unseen is not None:
        lists["Out of sample"] = unseen
        curves.append(equity_curve(unseen, (folds[0].out_of_sample.from_ms, span[1]), buckets))
    costs = manifest.costs or Costs()
    charts = {
        **(charts or {}),
        "strategy": manifest.strategy,
        "instrument": manifest.instrument,
        "unit": "net R" if costs.known else "R before costs",
        "parts": list(lists),
        "equity": curves,
        "folds": [{"seen": fold.in_sample, "unseen": fold.out_of_sample} for fold in folds],
        "holding": holding_curve(times, bars.close[rows], manifest.pip_size or 1.0, buckets),
        "histogram": histogram([results_in_r(one) for one in lists.values()]),
        "map": family and parameter_map(family, room * _MAP_SHARE),
        "family": family and family_table(family, room * _TABLE_SHARE),
    }
    left = max(room - len(encode(charts)), room / 4)
    charts["candles"] = trade_inspector(bars, manifest.window, lists, left)
    model = graph_model(BLUEPRINTS.get(project, str(manifest.strategy_id)))
    return Sheet(
        number=number,
        title=f"{manifest.strategy} on {manifest.instrument}",
        window=period(Window(span[0], min(span[1] + bars.bar_ms, manifest.window[1]))),
        synthetic=bool(manifest.synthetic),
        costs_known=costs.known,
        verdict=verdict,
        point=params_text(dict(manifest.params)),
        metrics={n: value for n, value in asdict(report.metrics).items() if value is not UNSET},
        walk=walk,
        description=model.description,
        graph=picture(model, dict(manifest.params)),
        facts={
            "Window asked for": period(Window(*manifest.window)),
            "Bars": f"{len(times):,} of {bar_text(bars.bar_ms)}",
            "Costs": _costs_text(costs),
            "Pip size": value_text(manifest.pip_size) if manifest.pip_size else "not stated",
            "Made by": f"Aura {manifest.commit}",
        },
        ids={"Run": content_id(report), **_input_ids(manifest, model.identity_id)},
        charts=charts,
    )


def _input_ids(manifest: Manifest, identity: str) -> dict[str, str]:
    return {
        "Strategy": str(manifest.strategy_id),
        "Strategy identity": identity,
        "Node code": str(manifest.node_code_hash),
        "Bar data": str(manifest.data_hash),
        **{f"Bar data of {name}": found for name, found in (manifest.other_data or {}).items()},
    }


def _costs_text(costs: Costs) -> str:
    stated = {name: value for name, value in asdict(costs).items() if value is not None}
    return params_text(stated) if costs.known else "unknown"


def period(window: Window) -> str:
    return f"{time_text(window.from_ms)} to {time_text(window.to_ms)}"


def figure(value: object, style: str, unit: str = "") -> str:
    """A number with a true minus sign, or a dash where it is undefined."""
    if not isinstance(value, int | float):
        return "–"
    return format(value, style).replace("-", "−") + unit


def earnings_tile(label: str, metrics: Mapping[str, object]) -> Tile:
    """R a trade: net where costs are known."""
    count, net = metrics["n_trades"], metrics["net_expectancy_r"]
    if not count:
        return Tile(label, "–", "no trades")
    value, costs = (metrics["expectancy_r"], "before") if net is None else (net, "after")
    trades = "1 trade" if count == 1 else f"{count:,} trades"
    return Tile(label, figure(value, "+.3f", "R"), f"a trade {costs} costs, {trades}")


def drawdown_tile(metrics: Mapping[str, object], where: str) -> Tile:
    value = metrics["max_r_drawdown"]
    note = "needs known costs" if value is None and metrics["n_trades"] else where
    return Tile("Deepest drawdown", figure(value, ",.1f", "R"), note)
