"""The questions that belong to one organ alone, such as a profit, a mean or an area."""

from aura.knowledge.solve.organs.adjustments import adjusted, profit
from aura.knowledge.solve.organs.figures import figure, is_about_figure
from aura.knowledge.solve.organs.growth import changed_level, interest
from aura.knowledge.solve.organs.means import mean, mean_of_series
from aura.knowledge.solve.organs.multiples import least_total, most_groups, next_meeting
from aura.knowledge.solve.organs.proportions import in_proportion, is_one_proportion
from aura.knowledge.solve.organs.series import later_term
from aura.knowledge.solve.organs.trades import traded
from aura.knowledge.solve.reading import Reading, closed, matching
from aura.knowledge.solve.work import Work

_BY_RELATION: dict[str, Reading] = {
    "series": closed(later_term),
    "change": closed(changed_level),
    "interest": closed(interest),
    "trade": closed(traded),
    "mean": closed(mean_of_series),
    "recurrence": closed(next_meeting),
    "common divisor": closed(most_groups),
    "common multiple": closed(least_total),
}


def schema_readings(work: Work) -> list[Reading]:
    """The reading of that organ, or none if the question is an ordinary one."""
    about = work.target.about
    if own := [_BY_RELATION[r.kind] for r in work.frame.relations if r.kind in _BY_RELATION]:
        return own
    if is_one_proportion(work):
        return [closed(in_proportion)]
    if about.act.is_a("profit", "loss") or _asks_for_net_gain(work):
        return [Reading(profit)]
    if about.act.is_a("tariff") or any(q.about.act.is_a("tariff") for q in work.frame.quantities):
        return [Reading(adjusted)]
    if is_about_figure(work):
        return [matching(figure)]
    if work.asks_relation():
        return []
    if about.has("average") and not about.per:
        return [matching(mean)]
    return []


def _asks_for_net_gain(work: Work) -> bool:
    """What a seller "gains" or "clears", in a story that tells of a cost too, is a profit."""
    about, acts = work.target.about, [fact.about.act for fact in work.facts]
    traded = any(act.is_a("sell") for act in acts) and any(a.is_a("pay", "cost") for a in acts)
    return about.kind.head == "money" and about.act.name in ("gain", "clear", "net") and traded
