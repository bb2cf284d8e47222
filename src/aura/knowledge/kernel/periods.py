"""Named spans of the calendar: "2024Q3", "first half of 2024", "March to May 2023"."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from aura.knowledge.kernel.calendar import lookup_month
from aura.knowledge.kernel.hazards import UNRESOLVED, HazardError
from aura.knowledge.kernel.spelled import match_count
from aura.knowledge.kernel.tokens import HYPHENS, Tokens, peek, tokenize
from aura.knowledge.kernel.units import Unit, factor_between, lookup_units, unit
from aura.knowledge.kernel.vocabulary import surfaces, values

VAGUE = "vague_temporal_spans"

_DASHES = HYPHENS | {"–", "—"}
_IGNORED = frozenset({"the", "of", "in", "all", "whole", "full", "calendar", "year", ",", "."})


class Period(NamedTuple):
    """The days from `first` up to, and not including, `end`."""

    first: date
    end: date


class _Year(NamedTuple):
    number: int


class _Month(NamedTuple):
    number: int


class _Place(NamedTuple):
    number: int


_Term = _Year | _Month | _Place | int | str


def match_period(text: str) -> Period:
    """The period that a whole text names. One that needs today's date or a guess is refused."""
    tokens = tokenize(re.sub(r"\.\.+", " to ", text))
    terms = _terms(tokens)
    try:
        period = _single(terms) or _range(terms)
    except (ValueError, OverflowError):
        raise HazardError("no_such_date", f"'{text}' is not in the calendar") from None
    if period is None:
        raise _why_not(text, tokens, terms)
    if period.first >= period.end:
        raise HazardError("empty_period", f"'{text}' ends before it starts")
    return period


def _terms(tokens: Tokens) -> list[_Term]:
    terms: list[_Term] = []
    at = 0
    while at < len(tokens):
        token, stop = tokens[at], at + 1
        if token.text.isdecimal() and len(token.text) == 4:
            terms.append(_Year(int(token.text)))
        elif token.text.isdecimal():
            is_place = peek(tokens, stop).lower in surfaces("ordinal_suffix")
            terms.append(_Place(int(token.text)) if is_place else int(token.text))
            stop += is_place
        elif month := lookup_month(token.lower):
            terms.append(_Month(month))
        elif token.kind == "word" and (count := match_count(tokens, at, ordinals=True)):
            terms.append(_Place(int(count.value)) if count.ordinal else int(count.value))
            stop = count.stop
        elif token.lower not in _IGNORED:
            terms.append("-" if token.text in _DASHES else token.lower)
        at = stop
    return terms


def _single(terms: list[_Term]) -> Period | None:
    parts = values("year_part")
    match [term for term in terms if term not in ("-", "/")]:
        case [_Year(year)]:
            return _months(year, 1, 12)
        case [_Year(year), _Month(month)] | [_Month(month), _Year(year)]:
            return _months(year, month, 1)
        case [_Year(year), int(month)] | [int(month), _Year(year)] if len(terms) == 3:
            return _months(year, month, 1) if month <= 12 else None
        case (
            [_Year(year), int(month) | _Month(month), int(day)]
            | [int(day) | _Place(day), _Month(month), _Year(year)]
            | [_Month(month), int(day) | _Place(day), _Year(year)]
        ):
            return _days(date(year, month, day), 1)
        case (
            [_Year(year), str(part), int(place)]
            | [str(part), int(place), _Year(year)]
            | [int(place) | _Place(place), str(part), _Year(year)]
            | [_Year(year), int(place) | _Place(place), str(part)]
        ) if part in parts:
            return _months(year, (place - 1) * int(parts[part]) + 1, int(parts[part]))
        case ["last" | "final", str(part), _Year(year)] if part in parts:
            return _months(year, 13 - int(parts[part]), int(parts[part]))
        case [_Year(year), "w" | "week", int(week)] | ["w" | "week", int(week), _Year(year)]:
            return _days(date.fromisocalendar(year, week, 1), 7)
        case [_Place(1) | "last" | "final" as side, int(count), str(name), *rest]:
            return _edge(side == _Place(1), count, name, _single(rest))
        case [_Place(1) | "last" | "final" as side, str(name), *rest]:
            return _edge(side == _Place(1), 1, name, _single(rest))
    return None


def _range(terms: list[_Term]) -> Period | None:
    """Two periods around a link, which holds the whole of both. The first may share the year."""
    opener = terms[0] if terms and terms[0] in surfaces("range_opener") else ""
    terms = terms[bool(opener) :]
    for at, term in enumerate(terms):
        if term in surfaces("range_link") or term in ("-", "/"):
            left, right = terms[:at], terms[at + 1 :]
            shares_year = len(left) > 0 and not all(isinstance(t, int) or t == "/" for t in left)
            years: list[_Term] = [t for t in right if isinstance(t, _Year)]
            first = _single(left) or (_single(left + years) if shares_year else None)
            last = _single(right)
            if term == "/" and len(left) == 1:
                return None  # 2020/2021 is a tax year or a season as often as two years
            if first and last and (term != "and" or opener or first.end == last.first):
                return Period(first.first, last.end if last.first >= first.first else first.first)
    return None


def _edge(at_start: bool, count: int, name: str, whole: Period | None) -> Period | None:
    """The first or last so many days, weeks or months of a period."""
    for candidate in lookup_units(name) if whole else ():
        if whole and (part := _part(at_start, count, candidate, whole)):
            if part.first < whole.first or part.end > whole.end:
                raise ValueError("the part is longer than the whole")
            return part
    return None


def _part(at_start: bool, count: int, size: Unit, whole: Period) -> Period | None:
    anchor = whole.first if at_start else whole.end
    sign = 1 if at_start else -1
    if months := factor_between(size, unit("unit:month")):
        other = _add_months(anchor, sign * count * int(months))
    elif (days := factor_between(size, unit("unit:day"))) and days.denominator == 1:
        other = anchor + timedelta(days=sign * count * int(days))
    else:
        return None
    return Period(min(anchor, other), max(anchor, other))


def _months(year: int, month: int, count: int) -> Period:
    first = date(year, month, 1)
    return Period(first, _add_months(first, count))


def _days(first: date, count: int) -> Period:
    return Period(first, first + timedelta(days=count))


def _add_months(day: date, months: int) -> date:
    years, month = divmod(day.month - 1 + months, 12)
    return day.replace(year=day.year + years, month=month + 1)


def _why_not(text: str, tokens: Tokens, terms: list[_Term]) -> HazardError:
    words = [token.lower for token in tokens]
    has_year = any(isinstance(term, _Year) for term in terms)
    if vague := next((word for word in words if word in surfaces("vague_time")), None):
        return HazardError(VAGUE, f"'{text}' is ambiguous: '{vague}' has no fixed dates")
    if not has_year and any(word in surfaces("relative_time") for word in words):
        return HazardError(VAGUE, f"'{text}' is ambiguous: it depends on today's date")
    if not has_year:
        return HazardError(VAGUE, f"'{text}' is ambiguous: it names no year of four digits")
    if re.search(r"\b\d\d?[-/.]\d\d?[-/.]\d{4}", text):
        return HazardError(UNRESOLVED, f"'{text}' is ambiguous: day or month may come first")
    return HazardError("unreadable_period", f"'{text}' is not a period that Aura can read")
