"""Months, weekdays and counts of days."""

from calendar import isleap

from aura.faults import refusal
from aura.knowledge.kernel.hazards import HazardError
from aura.knowledge.kernel.provenance import Value
from aura.knowledge.kernel.vocabulary import lexicon, surfaces, values


def lookup_month(surface: str) -> int | None:
    """The number of a month, from 1 for January."""
    return _number("month", surface)


def lookup_weekday(surface: str) -> int | None:
    """The number of a weekday, from 1 for Monday."""
    return _number("weekday", surface)


def days_in_month(month: int | str, year: int | None = None) -> Value:
    """The days in a month, given by number or name. February needs its year."""
    number = lookup_month(month) if isinstance(month, str) else month
    for entry in surfaces("month").values():
        if entry.value == str(number):
            return _day_count(entry.lemma, year)
    raise refusal("unknown_month", f"'{month}' is not a month")


def days_in_year(year: int | None = None) -> Value:
    """The days in a year, which must be given."""
    return _day_count("year", year)


def _number(kind: str, surface: str) -> int | None:
    value = values(kind).get(surface.lower().rstrip("."))
    return None if value is None else int(value)


def _day_count(span: str, year: int | None) -> Value:
    row = lexicon().lookup_id(f"calendar_table:{span}")
    assert row is not None, "the calendar pack has a row for each month and for the year"
    if not row.hazards:
        return Value(row.fraction, row.provenance, row.id)
    if year is None:
        problem = f"'{span}' has {row.value} days, or one more in a leap year"
        raise HazardError(row.hazards[0], problem)
    return Value(row.fraction + isleap(year), row.provenance, row.id)
