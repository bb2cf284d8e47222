"""Whether the values that the equations give could be true."""

from fractions import Fraction
from itertools import takewhile

from aura.knowledge.frame.gaps import Blocked, hazard
from aura.knowledge.frame.model import HAVE, Quantity
from aura.knowledge.kernel.calendar import days_in_month, lookup_month
from aura.knowledge.kernel.units import factor_between, lookup_units
from aura.knowledge.solve.checks.derivation import Derivation
from aura.knowledge.solve.exact import Solved
from aura.knowledge.solve.matching import thing_fit
from aura.knowledge.solve.organs.calendar import counts_days
from aura.knowledge.solve.work import Equation, Work

_LEAP_YEAR = 2024
_ADULTS = ("adult", "parent", "mother", "father", "grandmother", "grandfather")
_YOUNGEST_ADULT = 15
_DIVISIBLE = ("container", "portion", "food", "common_noun")


def check_possible(found: Derivation) -> None:
    """No amount is below zero, and nothing that is counted comes in fractions."""
    work, solved, used = found.work, found.solved, found.used
    for fact in work.facts:
        _check_fits_period(fact)
        _check_parts_fit(fact, work.facts)
        _check_sort_suffices(fact, work.facts)
    for equation in (e for e in work.equations if e.result in used):
        if equation.organ == "container" and _fills_none(equation, solved):
            # Any amount that is too small rounds to 0 or 1, and so hides what was misread.
            raise Blocked(
                "underdetermined", "below_one", "this fills not even one", work.target.span
            )
    _check_not_in_small_change(work, solved.values[work.target])
    for quantity, value in solved.values.items():
        about = quantity.about
        if value < 0 and (quantity in used or about.has("left", "rest")):
            problem = f"this would be below zero: {about}"
            raise Blocked("impossible", "negative", problem, quantity.span)
        if quantity in used and quantity not in work.origins and _is_too_young(quantity, value):
            raise Blocked("impossible", "too_young", f"this is no adult's: {about}", quantity.span)
        if value.denominator > 1 and quantity in used and _must_be_whole(work, quantity, used):
            problem = f"this would not be a whole number: {about}"
            raise Blocked("impossible", "fractional_count", problem, quantity.span)


def _check_not_in_small_change(work: Work, answer: Fraction) -> None:
    """A question that names no unit may want 400 cents as 4 dollars."""
    kind = work.target.about.kind
    if work.asked_unit is None and str(kind) == "cent":
        dollar = kind.unit and factor_between(lookup_units("dollar")[0], kind.unit)
        if dollar and answer >= dollar:
            raise hazard("unit_of_answer", "this may be wanted in dollars", work.target.span)


def _fills_none(equation: Equation, solved: Solved) -> bool:
    if equation.operator not in ("ceiling", "floor", "modulo"):
        return False
    amount, *size = (solved.values[operand] for operand in equation.operands)
    return amount < (size[0] if size else 1)


def _is_too_young(age: Quantity, years: Fraction) -> bool:
    about = age.about
    adult = about.act.is_a("age") and any(owner.is_a(*_ADULTS) for owner in about.owners)
    return adult and age.role == "fact" and about.has("compared") and years < _YOUNGEST_ADULT


def _check_parts_fit(whole: Quantity, facts: list[Quantity]) -> None:
    """Nobody gives away "14 of them" out of 10, whatever the question is about."""
    alike = [fact for fact in facts if fact.about.kind.head == whole.about.kind.head]
    if whole.value is None or whole is not alike[0] or whole.about.per or whole.about.has("part"):
        return
    for part in takewhile(lambda fact: fact.about.has("part"), alike[1:]):
        if (
            part.value
            and part.about.kind.unit == whole.about.kind.unit
            and part.value > whole.value
            and not part.about.per
        ):
            raise Blocked("impossible", "negative", "this is more than its whole", part.span)


def _check_sort_suffices(gone: Quantity, facts: list[Quantity]) -> None:
    """13 of 10 girls cannot leave, however many boys there are."""
    about = gone.about
    if not (gone.value and about.act.is_a("debit", "depart")) or about.per or about.kind.measured:
        return
    others = [fact for fact in facts if fact is not gone and thing_fit(about.kind, fact.about.kind)]
    if len(others) == 1 and others[0].order < gone.order and others[0].about.kind == about.kind:
        stock = others[0].about
        theirs = stock.act == HAVE and (about.has("subject") or stock.owners == about.owners)
        theirs &= not (stock.per or stock.has("left", "final"))
        if theirs and others[0].value and others[0].value < gone.value:
            raise Blocked("impossible", "negative", "this is more than there was", gone.span)


def _check_fits_period(rate: Quantity) -> None:
    """A week has no room for 9 days."""
    unit, periods = rate.about.kind.unit, [thing.unit for thing in rate.about.per]
    months = [thing.head for thing in rate.about.tagged("when") if lookup_month(thing.head)]
    days = rate.value if unit and unit.name == "day" and len(months) == 1 else None
    if days and days > days_in_month(months[0], _LEAP_YEAR).amount:
        raise Blocked("impossible", "too_long", "this does not fit in its month", rate.span)
    if rate.value and unit and unit.dimension == "time" and len(periods) == 1 and periods[0]:
        room = factor_between(periods[0], unit)
        if room and rate.value > room:
            raise Blocked("impossible", "too_long", "this does not fit in its period", rate.span)


def _must_be_whole(work: Work, quantity: Quantity, used: set[Quantity]) -> bool:
    about, kind = quantity.about, quantity.about.kind
    if quantity is work.target and about.has("full"):
        return True
    if quantity is work.target and counts_days(kind):
        # Whether a day that is only begun counts as one is not for the solver to say.
        return any(
            e.operator == "product" and e.operands[0].about.has("quotient") for e in work.equations
        )
    if kind.measured or kind.is_a("unit", "factor", "percentage", "fraction"):
        return False
    if about.act.is_a("tariff") or (work.target.about.has("average") and quantity.value is None):
        return False
    if quantity.value is not None:
        alive = kind.is_a("person", "animal") and about.act == HAVE and not about.has("average")
        if alive and quantity.role == "fact" and not kind.is_a("food"):
            return True
        return quantity.role == "fact" and not about.per and not kind.is_a(*_DIVISIBLE)
    rounded = any(
        e.operator in ("floor", "ceiling") and e.operands[0] is quantity for e in work.equations
    )
    told_in_fractions = not kind.is_a("person", "animal") and any(
        q.value and q.value.denominator > 1 and q.about.kind.head == kind.head for q in used
    )
    return not (rounded or told_in_fractions or about.has("sample"))
