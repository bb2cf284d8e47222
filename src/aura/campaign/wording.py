"""A verdict in plain words, for the terminal, the selection report and the page."""

from collections.abc import Iterator, Mapping

from aura.campaign.results import CampaignResult, Cell, LadderResult, Standing
from aura.documents.campaign import Window
from aura.documents.layout import counted, figure_text, time_text
from aura.documents.parameters import Scalar
from aura.documents.stages.base import DEFLATED
from aura.documents.stages.gate import Check, GateResult
from aura.documents.stages.walk_forward import WalkForwardResult
from aura.stats.deflation import ALPHA, MIN_BLOCKS
from aura.stats.selection import MIN_TRADES

_SIGNS = {"gt": ">", "ge": ">=", "lt": "<", "le": "<="}


def window_text(window: Window) -> str:
    return f"{time_text(window.from_ms)} to {time_text(window.to_ms)}"


def params_text(params: Mapping[str, Scalar]) -> str:
    values = {n: str(v).lower() if isinstance(v, bool) else f"{v:.15g}" for n, v in params.items()}
    return ", ".join(f"{name}={value}" for name, value in values.items()) or "the default point"


def check_text(check: Check) -> str:
    where = " out of sample" if check.stitched else ""
    return f"{check.metric} {_SIGNS[check.cmp]} {check.value:g}{where}"


def cell_title(cell: Cell) -> str:
    label = " (synthetic)" if cell.synthetic else ""
    return f"{cell.strategy} on {cell.instrument}{label}, {window_text(cell.window)}"


def cell_headline(cell: Cell, standing: Standing) -> str:
    """The verdict and its subject. A pass that luck could explain must not look like any other."""
    caveat = ""
    if cell.verdict == "passed" and not is_corrected(cell):
        caveat = ", UNCORRECTED"
    elif cell.verdict == "passed" and (standing.overfit_probability or 1) >= ALPHA:
        caveat = ", BUT IT MAY BE LUCK"
    return f"{cell.verdict.upper()}{caveat}: {cell_title(cell)}"


def is_corrected(cell: Cell) -> bool:
    """Whether a gate tested for luck: on the way to the survivors or, with none, on any rung."""
    stages = list(cell.path)
    for stage in cell.stages:
        if isinstance(stage, LadderResult) and stage.rung is None:
            stages.extend(inner for rung in stage.rungs for inner in rung)
    gates = (stage for stage in stages if isinstance(stage, GateResult))
    return any(check.metric in DEFLATED for gate in gates for check in gate.checks)


def cell_sentences(
    result: CampaignResult, cell: Cell, standing: Standing | None = None
) -> list[str]:
    """What survived, what stopped the rest, how it did unseen, and what luck could explain."""
    sentences = [*_outcome(cell), *_luck(result, cell)]
    if standing is not None:
        sentences.append(_history(cell, standing))
    for stage in cell.path:
        if isinstance(stage, WalkForwardResult):
            sentences.append(_out_of_sample(cell, stage))
        elif sentence := stage.sentence():
            sentences.append(sentence)
    if cell.walk_forward is None:
        sentences.append("There is no out-of-sample figure: no walk-forward ran.")
    return [*sentences, _diagnostics(cell)]


def _outcome(cell: Cell) -> Iterator[str]:
    left, tried = cell.path[-1].survivors, counted(cell.points, "point")
    if cell.verdict == "ungated":
        yield f"No gate tested the {tried}, so this is a ranking and not a verdict."
    else:
        stops = [f"{c.dropped:,} failed {check_text(c)}" for c in _checks(cell) if c.dropped]
        reasons = f": {'; '.join(stops)}" if stops else ""
        yield f"{f'{left:,}' if left else 'None'} of {tried} survived{reasons}."
    if cell.verdict == "inconclusive":
        yield (
            f"There are too few trades to judge: that takes {MIN_TRADES}, out of sample too, and"
            f" deflation needs them in {MIN_BLOCKS} blocks of time. Use more bars."
        )
    for ladder in (stage for stage in cell.stages if isinstance(stage, LadderResult)):
        if ladder.rung is None:
            yield f"None of the ladder's {counted(len(ladder.rungs), 'rung')} left a survivor."
        else:
            yield f"The ladder stopped at rung {ladder.rung}."
    choice, metrics = cell.featured.choice, cell.featured.report.metrics
    earned = _earnings(metrics.n_trades or 0, metrics.net_expectancy_r, metrics.expectancy_r)
    if cell.selected is None and left:
        yield "No point has a defined score, so none is selected."
        return
    label = "Selected" if cell.selected else "Best of the dropped"
    yield f"{label}: {params_text(choice.params)}, {earned}."
    if cell.selected and choice.on_edge:
        yield f"It lies on the grid's edge in {', '.join(choice.on_edge)}: look beyond it."


def _checks(cell: Cell) -> list[Check]:
    return [c for stage in cell.path if isinstance(stage, GateResult) for c in stage.checks]


def _luck(result: CampaignResult, cell: Cell) -> Iterator[str]:
    featured, family = cell.featured, f"the campaign's {counted(result.family.points, 'point')}"
    if is_corrected(cell):
        yield f"The verdict is corrected for the search over {family}."
    else:
        yield f"The verdict is not corrected for the search over {family}: no gate tested for luck."
    if featured.deflated_score is not None:
        yield (
            f"The best by luck alone looks this good with probability"
            f" {featured.overfit_probability:g} (overfit_probability); the 90% lower bound is"
            f" {featured.deflated_score:+.3f}R a trade."
        )


def _history(cell: Cell, standing: Standing) -> str:
    searches = counted(standing.searches, "search", "searches")
    text = f"Ledger: {counted(standing.points, 'distinct point')} tried on these bars in {searches}"
    if standing.overfit_probability is None:
        return f"{text}."
    overturned = (cell.featured.overfit_probability or 1) < ALPHA <= standing.overfit_probability
    doubt = ", so it may be luck after all" if overturned else ""
    return f"{text}; corrected for all, the probability is {standing.overfit_probability:g}{doubt}."


def _out_of_sample(cell: Cell, walk: WalkForwardResult) -> str:
    figures = walk.metrics
    earned = _earnings(
        figures["n_trades"] or 0, figures["net_expectancy_r"], figures["expectancy_r"]
    )
    efficiency = "" if walk.efficiency is None else f" (efficiency {walk.efficiency:.2f})"
    caveats = "" if any(check.stitched for check in _checks(cell)) else " No gate tested this."
    if cell.verdict == "passed" and (figures["n_trades"] or 0) < MIN_TRADES:
        caveats += " These are too few trades to confirm anything."
    return f"Out of sample, in {counted(len(walk.folds), 'fold')}: {earned}{efficiency}.{caveats}"


def _diagnostics(cell: Cell) -> str:
    figures, held = cell.diagnostics, cell.diagnostics.buy_and_hold
    change = f"{held.total_pips:+,.0f} pips" if held.change is None else f"{held.change:+,.1%}"
    return (
        f"Diagnostics: deflated Sharpe ratio {figure_text(figures.deflated_sharpe, '.2f')},"
        f" PBO {figure_text(figures.pbo, '.2f')}, buy-and-hold {change}."
    )


def _earnings(count: float, net: object, gross: object) -> str:
    trades = counted(int(count), "trade")
    if isinstance(net, float):
        return f"{net:+.3f}R a trade after costs over {trades}"
    if isinstance(gross, float):
        return f"{gross:+.3f}R a trade before its unknown costs over {trades}"
    return "no trades"
