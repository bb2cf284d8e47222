"""The top of a cell's sheet: the verdict in a line, its figures and the funnel."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from aura.campaign.results import AnyStage, CampaignResult, Cell, LadderResult, Standing
from aura.campaign.wording import cell_sentences, check_text, is_corrected
from aura.documents.stages.base import DEFLATED
from aura.documents.stages.gate import GateResult
from aura.documents.stages.sweep import SweepResult
from aura.documents.stages.walk_forward import WalkForwardResult
from aura.report.model import Step, Tile, Verdict
from aura.report.sheets import drawdown_tile, earnings_tile, figure
from aura.stats.deflation import ALPHA


def verdict_of(result: CampaignResult, cell: Cell, standing: Standing) -> Verdict:
    funnel = [Step("Points tried", "", cell.points), *_steps(cell.stages)]
    funnel += [Step(_stage_name(block), "not reached", None) for block in cell.skipped]
    return Verdict(
        tone=verdict_word(cell),
        word=verdict_word(cell).capitalize(),
        headline=_headline(cell, standing),
        sentences=cell_sentences(result, cell, standing),
        tiles=_tiles(result, cell),
        funnel=funnel,
    )


def verdict_word(cell: Cell) -> str:
    """The verdict. A pass that no gate tested for luck must not look like one that beat it."""
    uncorrected = cell.verdict == "passed" and not is_corrected(cell)
    return "passed uncorrected" if uncorrected else cell.verdict


def _headline(cell: Cell, standing: Standing) -> str:
    if cell.verdict == "ungated":
        return "A ranking, not a verdict: the process has no gate."
    if cell.verdict == "inconclusive":
        return "There are too few trades to tell an edge from luck."
    if cell.verdict == "rejected":
        return _rejection(cell)
    if not is_corrected(cell):
        return "It met every gate, but no gate tested for luck."
    if _could_be_luck(cell.featured.overfit_probability):
        return "It met every gate, but luck could still explain it."
    if _could_be_luck(standing.overfit_probability):
        return "It met every gate, but with all else tried on these bars it may be luck."
    unseen = cell.walk_forward.metrics["net_expectancy_r"] if cell.walk_forward else None
    if unseen is None:
        return "It beat luck across the whole search, but has not traded on unseen bars."
    if unseen <= 0:
        return "It beat luck across the whole search, but did not earn on unseen bars."
    return "It beat luck across the whole search, and earned on unseen bars."


def _rejection(cell: Cell) -> str:
    gates = (stage for stage in cell.path if isinstance(stage, GateResult))
    *_, last = (check for gate in gates for check in gate.checks if check.dropped)
    if last.stitched:
        return "It did not hold up on unseen bars."
    if last.metric in DEFLATED and _could_be_luck(cell.featured.overfit_probability):
        return "Luck can explain the best of this search."
    return "No point met every gate."


def _could_be_luck(probability: float | None) -> bool:
    return probability is None or probability >= ALPHA


def _tiles(result: CampaignResult, cell: Cell) -> list[Tile]:
    seen, walk = asdict(cell.featured.report.metrics), cell.walk_forward
    return [
        earnings_tile("In sample", seen),
        earnings_tile("Out of sample", walk.metrics)
        if walk
        else Tile("Out of sample", "–", "no walk-forward ran"),
        _luck_tile(cell, result.family.points),
        drawdown_tile(walk.metrics, "out of sample") if walk else drawdown_tile(seen, "in sample"),
    ]


def _luck_tile(cell: Cell, points: int) -> Tile:
    probability = cell.featured.overfit_probability
    if probability is None:
        return Tile("Chance by luck", "–", "needs known costs")
    if cell.featured.statistic is None:
        return Tile("Chance by luck", "–", "too few trades to judge")
    best = f"the best of {points:,}" if points > 1 else "it"
    value = figure(probability, ".2%" if probability < 0.01 else ".1%")
    return Tile("Chance by luck", value, f"that {best} looks this good")


def _steps(stages: Sequence[AnyStage], prefix: str = "") -> Iterator[Step]:
    for stage in stages:
        if isinstance(stage, LadderResult):
            for number, rung in enumerate(stage.rungs, 1):
                yield from _steps(rung, f"Rung {number}: ")
        elif isinstance(stage, GateResult):
            left = stage.entered
            for check in stage.checks:
                left -= check.dropped
                yield Step(f"{prefix}Gate", check_text(check), left)
        else:
            yield Step(prefix + _stage_name(stage.block), _note(stage), stage.survivors)


def _note(stage: AnyStage) -> str:
    if isinstance(stage, SweepResult):
        return f"{stage.select} of {stage.metric}"
    if isinstance(stage, WalkForwardResult):
        return "1 fold" if len(stage.folds) == 1 else f"{len(stage.folds)} folds"
    return ""


def _stage_name(block: str) -> str:
    name = block.removeprefix("std::")
    return "Monte Carlo" if name == "monte_carlo" else name.replace("_", "-").capitalize()
