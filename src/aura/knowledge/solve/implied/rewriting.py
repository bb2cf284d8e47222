"""Applies each convention about rates, in order."""

from aura.knowledge.frame.model import ProblemFrame
from aura.knowledge.solve.implied import asked, counts, ones

_CONVENTIONS = (
    counts.such_is_no_sort,
    ones.once_for_each,
    ones.one_stands_for_each,
    ones.each_has_the_count,
    ones.same_number_is_no_rate,
    ones.price_is_of_its_goods,
    ones.ticket_is_for_one,
    ones.fee_is_for_one,
    counts.evening_is_a_day,
    counts.count_the_days,
    counts.count_the_named,
    ones.load_is_for_one_trip,
    counts.seat_is_for_one,
    counts.name_the_same_people,
    asked.ask_for_the_same_people,
    counts.times_are_rides,
    counts.pieces_are_of_the_contents,
    asked.offer_is_in_scope,
    asked.ask_for_speed,
    asked.ask_in_dozens,
    asked.ask_for_each,
)


def imply_rates(frame: ProblemFrame) -> None:
    """Rewrite the quantities that are for each of something, and do not say so."""
    for convention in _CONVENTIONS:
        convention(frame)
