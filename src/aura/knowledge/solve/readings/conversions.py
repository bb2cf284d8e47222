"""Questions that the kernel answers alone: "how many minutes are in 3 hours?"."""

from fractions import Fraction

from msgspec.structs import replace

from aura.knowledge.frame.gaps import hazard
from aura.knowledge.frame.model import HAVE, Description
from aura.knowledge.kernel.calendar import days_in_month, lookup_month
from aura.knowledge.kernel.hazards import HazardError
from aura.knowledge.solve.work import NothingStated, Work


def asks_conversion(work: Work) -> bool:
    """Whether the text is only a question about how much of one unit another holds."""
    about = work.target.about
    no_story = all(q is work.target or q.about.has("scope") for q in work.frame.quantities)
    bare = not about.has("left", "extra", "negated", "fewer")
    return no_story and bare and about.act == HAVE and work.asked_unit is not None


def converted(work: Work) -> None:
    """The amount of a measure, of one unit or of a month, in the unit that is asked for."""
    about = work.target.about
    wholes = [*about.per, *about.owners, *(tag.thing for tag in about.tags)]
    if len(work.facts) + len(wholes) != 1:
        raise NothingStated(about)
    if work.facts and about.has("full"):
        amount = work.in_unit(work.facts[0], work.asked_unit)
        return work.answer(work.apply("units", "floor", amount.about, amount))
    if work.facts:
        return work.answer(work.facts[0])
    (whole,) = wholes
    if whole.unit and not whole.modifiers:
        one = work.constant(Fraction(1), "one", "distributive_cue:each")
        one.about = Description(replace(about.kind, head=whole.unit.dimension, unit=whole.unit))
        return work.answer(one)
    if not lookup_month(whole.head) or whole.modifiers or str(about.kind) != "day":
        raise NothingStated(about)
    try:
        days = days_in_month(whole.head)
    except HazardError as error:
        raise hazard(error.hazard, error.faults[0].problem, work.target.span) from None
    table = work.constant(days.amount, "days", days.source)
    table.about = Description(about.kind)
    return work.answer(table)
