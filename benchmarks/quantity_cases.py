"""Scores `ground` on the English cases of Microsoft's Recognizers-Text specs (MIT)."""

import json
import math
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from aura.knowledge.kernel.grounding import Fact, ground
from aura.knowledge.kernel.units import factor_between, unit

FILES = {
    "number": "NumberModel",
    "ordinal": "OrdinalModel",
    "percentage": "PercentModel",
    "currency": "CurrencyModel",
    "dimension": "DimensionModel",
    "duration": "DurationParser",
}
GROUPS = (("number", "ordinal", "percentage"), ("currency", "dimension", "duration"))

# A plain number counts whatever unit follows it. Any other value needs a fact of its own kind.
_FACT_KINDS = {
    "number": ("number", "money", "measure", "duration"),
    "ordinal": ("ordinal",),
    "percentage": ("percent",),
    "currency": ("money",),
    "dimension": ("measure",),
    "duration": ("duration",),
}
# The specs give durations in seconds, with a month of 30 days and a year of 365.
_SPEC_DAYS = {"unit:month": 30, "unit:year": 365, "unit:decade": 3650}


class Case(NamedTuple):
    kind: str
    text: str
    values: list[float]
    held_out: bool


def load_cases(folder: Path) -> list[Case]:
    """Every case, with its numeric values. Every second case of each file is held out."""
    cases = []
    for kind, name in FILES.items():
        specs = json.loads((folder / f"{name}.json").read_text("utf-8-sig"))
        for at, spec in enumerate(specs):
            published = (
                result.get("Resolution", {}).get("value")
                or result.get("Value", {}).get("FutureResolution", {}).get("duration")
                for result in spec["Results"]
            )
            cases.append(Case(kind, spec["Input"], numbers(published), at % 2 == 1))
    return cases


def numbers(published: Iterable[str | None]) -> list[float]:
    """The values that are numbers. "Last" (end+0) and a unit alone have none."""
    found = []
    for text in published:
        try:
            found.append(float((text or "").removesuffix("%")))
        except ValueError:
            continue
    return found


def grounded_values(case: Case) -> list[float]:
    """Aura's values for a case, on the scale that the specs use."""
    facts = (fact for fact in ground(case.text) if fact.kind in _FACT_KINDS[case.kind])
    return [float(fact.value * _scale(case.kind, fact)) for fact in facts]


def count_right(expected: list[float], found: list[float]) -> int:
    """How many expected values were found. Each found value answers for one at most."""
    left = list(found)
    for value in expected:
        close = [other for other in left if math.isclose(value, other, rel_tol=1e-9)]
        if close:
            left.remove(close[0])
    return len(found) - len(left)


def _scale(kind: str, fact: Fact):
    if kind == "percentage":
        return 100
    if kind != "duration":
        return 1
    if fact.unit in _SPEC_DAYS:
        return _SPEC_DAYS[fact.unit] * 86_400
    return factor_between(unit(fact.unit), unit("unit:second")) or 0
