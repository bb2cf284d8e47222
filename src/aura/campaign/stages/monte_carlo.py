"""std::monte_carlo: the range of outcomes that the same trades could have given."""

import numpy as np
from msgspec.structs import replace

from aura.campaign.stages.state import Candidates, Trial
from aura.documents.stages.monte_carlo import MonteCarloResult, MonteCarloStage, Quantiles
from aura.stats.bootstrap import CircularBlocks
from aura.stats.selection import Floats

_LEVELS = {name: int(name[1:]) / 100 for name in Quantiles.__struct_fields__}


def run_monte_carlo(
    stage: MonteCarloStage, trial: Trial, candidates: Candidates
) -> tuple[Candidates, MonteCarloResult]:
    stitched = candidates.stitched
    if stitched is not None and len(stitched.trades):
        trades, out_of_sample = stitched.trades, True
    else:
        trades, out_of_sample = trial.run(candidates.leader).trades, False
    result = MonteCarloResult(
        entered=candidates.survivors,
        survivors=candidates.survivors,
        source="stitched" if out_of_sample else "selected",
        corrected_for_selection=out_of_sample,
        n_trades=len(trades),
        resamples=stage.resamples,
        # With one block to a resample, every total would be the same, and look certain.
        block_len=max(1, min(stage.block_len, len(trades) // 2)),
    )
    if len(trades) < 2:
        return candidates, result
    series = CircularBlocks(np.ascontiguousarray(trades["net_r"]), result.block_len)
    drawn = series.resample(stage.resamples, trial.seed)
    fan = np.quantile(drawn.equity, list(_LEVELS.values()), axis=0)
    return candidates, replace(
        result,
        net_expectancy_r=_quantiles(drawn.totals / len(trades)),
        total_net_r=_quantiles(drawn.totals),
        max_r_drawdown=_quantiles(drawn.drawdowns),
        chance_of_loss=float(np.mean(drawn.totals <= 0)),
        fan=trial.tables.add({"trades": drawn.steps, **dict(zip(_LEVELS, fan, strict=True))}),
    )


def _quantiles(values: Floats) -> Quantiles:
    return Quantiles(*np.quantile(values, list(_LEVELS.values())).tolist())
