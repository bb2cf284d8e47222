"""Quantities as a person types them, turned into the plain numbers that documents store.

Each reading of words is echoed as a notice. The kernel is imported only when words need it.
"""

import logging
import math
import re
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, TypeVar

from aura.faults import refusal
from aura.knowledge.kernel.limits import TYPED_LENGTH

if TYPE_CHECKING:
    from aura.knowledge.kernel.grounding import Fact
    from aura.knowledge.kernel.periods import Period

T = TypeVar("T")

notices = logging.getLogger("aura")

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_PLAIN_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)
_COMMON_BAR = re.compile(r"([1-9]|[1-5][0-9])[sm]|([1-9]|12)h|[1-6](d|w|mo)")
_PERIOD_FIX = 'Write it like 2024, 2024Q3, "first half of 2024" or "2024-01-15 to 2024-03-31".'
_INSTANT_FIX = "Write it like 2024-07-01 or 2024-07-01T09:30+02:00. With no offset, it is UTC."
_BAR_FIX = 'Write it like 15m, 4h, 1d, 1mo, "15 minutes" or daily.'


def read_price_distance(text: str, pip_size: float | None, flag: str) -> float:
    """A distance in price units, from a plain number of them or from "1.2 pips"."""
    distance = _plain_number(text, flag)
    if distance is None:
        fix = 'Give price units, such as 0.00012, or pips, such as "1.2 pips".'
        distance = _finite(_in_price_units(_one_fact(text, flag, fix), pip_size, flag, fix), flag)
        _echo(flag, text, f"{_shown(distance)} in price units")
    if distance < 0:
        raise refusal(
            "negative_distance", f"'{text}' is negative", where=flag, fix="Give 0 or more."
        )
    return distance


def read_basis_points(text: str, flag: str) -> float:
    """Basis points, from a plain number of them, "2 bp" or "0.02%". The sign is kept."""
    points = _plain_number(text, flag)
    if points is not None:
        return points
    from aura.knowledge.kernel.units import unit

    fix = 'Give a share of the price, such as "2 bp" or "0.02%".'
    fact, size = _one_fact(text, flag, fix), unit("unit:basis_point").factor
    factor = 1 / size if size and fact.kind == "percent" else _factor(fact, "unit:basis_point")
    if factor is None:
        problem = f"'{text}' is not a share of a price"
        raise refusal("dimension_mismatch", problem, where=flag, fix=fix)
    points = _finite(fact.value * factor, flag)
    _echo(flag, text, f"{_shown(points)} basis point{'' if points == 1 else 's'}")
    return points


def read_bar(text: str, flag: str = "--bar") -> str:
    """A bar size in its short form, such as "15m", from that, "15 minutes", "H4" or "daily"."""
    TYPED_LENGTH.check(len(text), flag)
    if _COMMON_BAR.fullmatch(text):
        return text
    from aura.knowledge.kernel.units import factor_between, unit
    from aura.knowledge.kernel.vocabulary import surfaces

    amount, written_in = _bar_length(text, flag)
    sizes = {
        suffix: amount * factor
        for suffix, entry in surfaces("bar_suffix").items()
        if (factor := factor_between(unit(written_in), unit(entry.attr("unit"))))
    }
    whole = [(size, suffix) for suffix, size in sizes.items() if size > 0 and size.denominator == 1]
    if not whole:
        raise refusal("bad_bar", f"'{text}' is not a size of bar", where=flag, fix=_BAR_FIX)
    bar = "{}{}".format(*min(whole))
    _echo(flag, text, f"bars of {bar}")
    return bar


def read_period(text: str, flag: str = "--period") -> tuple[int, int]:
    """The half-open window, in UTC milliseconds, that a named period covers."""
    period = _period(text, flag, _PERIOD_FIX)
    from_ms, to_ms = _midnight_ms(period.first), _midnight_ms(period.end)
    _echo(flag, text, f"{period.first} up to {period.end} UTC ({from_ms} to {to_ms})")
    return from_ms, to_ms


def read_instant(text: str, flag: str, *, as_end: bool = False) -> int:
    """UTC milliseconds, from those, an ISO 8601 date or time, or the start of a named period.

    With `as_end`, a period longer than a day is refused: "up to June" may include June, or not.
    """
    TYPED_LENGTH.check(len(text), flag)
    text = text.strip()
    # These could be seconds, or a date and time run together, as in 202407010930.
    if re.fullmatch(r"[0-9]{9,10}|(19|20)[0-9]{10}|[0-9]{14,}", text):
        problem = f"'{text}' is ambiguous: it may not be milliseconds"
        raise refusal("ambiguous_time", problem, where=flag, fix=_INSTANT_FIX)
    if re.fullmatch(r"0|-?[0-9]{11,13}", text):
        return int(text)
    if (moment := _iso_moment(text)) is not None:
        return moment
    period = _period(text, flag, _INSTANT_FIX)
    if as_end and period.end - period.first > timedelta(days=1):
        problem = f"'{text}' is ambiguous: the window may end at its start or at its end"
        fix = f"Give {period.first} to leave it out, or {period.end} to take it in."
        raise refusal("ambiguous_time", problem, where=flag, fix=fix)
    _echo(flag, text, f"{period.first} 00:00 UTC")
    return _midnight_ms(period.first)


def _echo(flag: str, text: str, reading: str) -> None:
    notices.info("%s: read '%s' as %s", flag, text.strip(), reading)


def _shown(number: float) -> str:
    return f"{Decimal(repr(number)).normalize():f}"


def _plain_number(text: str, flag: str) -> float | None:
    TYPED_LENGTH.check(len(text), flag)
    return _finite(float(text), flag) if _PLAIN_NUMBER.fullmatch(text.strip()) else None


def _finite(number: Fraction | float, flag: str) -> float:
    try:
        if math.isfinite(number):
            return float(number) + 0.0  # -0.0 would give another id than 0.0
    except OverflowError:
        pass
    raise refusal("operation_overflow", "the number is too large", where=flag)


def _at_flag(read: Callable[[str], T], text: str, flag: str, fix: str) -> T:
    """Call a reader of the kernel, and make its refusal name the flag and the remedy."""
    from aura.knowledge.kernel.hazards import HazardError

    TYPED_LENGTH.check(len(text), flag)
    try:
        return read(text.strip())
    except HazardError as error:
        raise refusal(error.hazard, error.problem, where=flag, fix=fix) from None


def _one_fact(text: str, flag: str, fix: str) -> "Fact":
    """The one quantity that is the whole text. A word left over could change its meaning."""
    from aura.knowledge.kernel.digits import AMBIGUOUS_FORMAT, PART_OF_CODE
    from aura.knowledge.kernel.grounding import ground

    facts = _at_flag(ground, text, flag, fix)
    whole = text.strip().removeprefix("+").removesuffix(".")
    if len(facts) != 1 or facts[0].surface != whole:
        raise refusal("unreadable_quantity", f"'{text}' is not one quantity", where=flag, fix=fix)
    fact = facts[0]
    if re.search(r"\d,\d", text):
        problem = f"'{text}' is ambiguous: its comma may mark decimals or thousands"
        raise refusal(AMBIGUOUS_FORMAT, problem, where=flag, fix="Write it like 1.5 or 1500.")
    if fact.provenance == "speculative" or {AMBIGUOUS_FORMAT, PART_OF_CODE} & set(fact.hazards):
        raise refusal(fact.hazards[0], f"'{text}' is ambiguous", where=flag, fix=fix)
    return fact


def _factor(fact: "Fact", target: str) -> Fraction | None:
    """How many of a unit make one of the fact's own, if it has one and they convert."""
    from aura.knowledge.kernel.units import all_units, factor_between, unit

    source = all_units().get(fact.unit or "")
    return source and factor_between(source, unit(target))


def _in_price_units(fact: "Fact", pip_size: float | None, flag: str, fix: str) -> Fraction:
    from aura.knowledge.kernel.scalars import UNBOUND_BASE

    if fact.kind == "number" and fact.unit is None and set(fact.hazards) <= {UNBOUND_BASE}:
        return fact.value
    if pips := _factor(fact, "unit:pip"):
        if pip_size is None:
            problem = f"'{fact.surface}' needs a pip size, and the instrument states none"
            fix = "State it with --pip-size, such as 0.0001, or give the cost in price units."
            raise refusal("unbound_pip_size", problem, where=flag, fix=fix)
        return fact.value * pips * Fraction(str(_finite(pip_size, "--pip-size")))
    if fact.unit == "unit:point" and pip_size == 1:
        return fact.value
    if fact.unit in ("unit:point", "unit:tick"):
        problem = f"'{fact.surface}' is ambiguous: its size in price differs between venues"
        raise refusal(fact.hazards[0], problem, where=flag, fix=fix)
    problem = f"'{fact.surface}' is not a distance in price"
    raise refusal("dimension_mismatch", problem, where=flag, fix=fix)


def _bar_length(text: str, flag: str) -> tuple[Fraction, str]:
    """The length of a bar, and the id of the unit in which it was written."""
    from aura.knowledge.kernel.units import lookup_units
    from aura.knowledge.kernel.vocabulary import surfaces

    name = re.sub(r"[ -]+(bars?|candles?)$", "", text.strip(), flags=re.IGNORECASE)
    names = {**surfaces("bar_size"), **surfaces("calendar_bar_size")}
    if named := names.get(name.lower().replace("-", " ")):
        return named.fraction, named.attr("unit")
    if re.fullmatch(r"[0-9]+ ?M", name):
        problem = f"'{text}' is ambiguous: M may be minutes or months"
        raise refusal("ambiguous_bar", problem, where=flag, fix=_BAR_FIX)
    short = re.fullmatch(r"([0-9]+) ?([a-z]+)|([a-z])([0-9]+)", name.lower())
    if short and (suffix := surfaces("bar_suffix").get(short[2] or short[3])):
        return Fraction(short[1] or short[4]), suffix.attr("unit")
    fact = _one_fact(f"1 {name}" if lookup_units(name) else name, flag, _BAR_FIX)
    if fact.kind != "duration" or fact.unit is None:
        raise refusal("bad_bar", f"'{text}' is not a length of time", where=flag, fix=_BAR_FIX)
    return fact.value, fact.unit


def _period(text: str, flag: str, fix: str) -> "Period":
    from aura.knowledge.kernel.periods import match_period

    return _at_flag(match_period, text, flag, fix)


def _iso_moment(text: str) -> int | None:
    try:
        moment = datetime.fromisoformat(text.upper().removesuffix("UTC").strip())
    except ValueError:
        return None
    # The library takes any character between date and time, so "2024-01-01-05" would be 05:00.
    if not re.fullmatch(r"\d{4}-?\d\d-?\d\d([T ].+)?", text.upper()):
        return None
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) // _MILLISECOND


def _midnight_ms(day: date) -> int:
    return (day - _EPOCH.date()) // _MILLISECOND
