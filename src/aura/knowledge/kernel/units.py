"""Units, their dimensions and their exact conversions."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from types import MappingProxyType
from typing import NamedTuple

from aura.faults import Refusal, unknown
from aura.knowledge.kernel.hazards import UNRESOLVED, HazardError, lookup_hazards
from aura.knowledge.kernel.provenance import Value
from aura.knowledge.kernel.tokens import Phrases, Tokens, peek, tokenize
from aura.knowledge.kernel.vocabulary import lexicon, surfaces
from aura.knowledge.packs.model import Entry, Form


class Unit(NamedTuple):
    """A unit. It is `factor` of its `base`, and converts to the units with the same base.

    A currency lists the names of its `minor` units, and how many `parts` make a whole.
    """

    id: str
    name: str
    dimension: str
    factor: Fraction | None
    base: str
    hazards: tuple[str, ...] = ()
    minor: tuple[str, ...] = ()
    parts: int = 0


class UnitMatch(NamedTuple):
    """Every reading of the tokens before `stop`, and the `forms` in which they name a unit."""

    units: tuple[Unit, ...]
    stop: int
    forms: frozenset[Form]


class _Spelling(NamedTuple):
    unit: Unit
    surface: str
    form: Form


@cache
def all_units() -> Mapping[str, Unit]:
    """Every unit, by id."""
    entries = (entry for entry in lexicon().entries if entry.id.startswith("unit:"))
    return MappingProxyType({entry.id: _unit_of(entry) for entry in entries})


def unit(unit_id: str) -> Unit:
    """The unit with an id such as `unit:hour`."""
    if found := all_units().get(unit_id):
        return found
    raise Refusal(unknown("unit", unit_id, all_units()))


@cache
def unit_phrases() -> Phrases[_Spelling]:
    """Every way to write a unit."""
    units = all_units()
    return Phrases(
        (surface, _Spelling(units[entry.id], surface, form))
        for entry in lexicon().entries
        if entry.id in units
        for surface, form in entry.forms
    )


def match_unit(tokens: Tokens, at: int) -> UnitMatch | None:
    """The longest unit that starts at a token, whatever surrounds it.

    Case picks among symbols (MB, Mb), and a symbol of one letter must match in case.
    """
    found = unit_phrases().match(tokens, at)
    if found is None:
        return None
    spellings, stop = found
    token = tokens[at]
    if stop == at + 1:
        exact = tuple(spelling for spelling in spellings if spelling.surface == token.text)
        if not exact and len(token.text) == 1:
            return None
        # A code in another case gives way to a unit: "3 Kgs" is no sum of Kyrgyz som.
        measures = tuple(spelling for spelling in spellings if spelling.unit.dimension != "money")
        is_symbol = all(spelling.form == "symbol" for spelling in spellings)
        spellings = exact or (measures if is_symbol and measures else spellings)
    units = (
        tuple(dict.fromkeys(spelling.unit for spelling in spellings))
        if len(spellings) > 1
        else (spellings[0].unit,)
    )
    hazards = lookup_hazards(token.lower) if stop == at + 1 else ()
    if hazards or len(units) > 1:
        units = tuple(u._replace(hazards=u.hazards + (hazards or (UNRESOLVED,))) for u in units)
    return UnitMatch(units, stop, frozenset(spelling.form for spelling in spellings))


@lru_cache(maxsize=1024)
def lookup_units(surface: str) -> tuple[Unit, ...]:
    """Every unit that a whole phrase may name, each with the hazards of the phrase."""
    tokens = tokenize(surface)
    found = match_unit(tokens, 0)
    if found and found.stop + (peek(tokens, found.stop).text == ".") == len(tokens):
        return found.units
    return ()


def lookup_container(surface: str) -> Entry | None:
    """The container that a word names. It has roles and a hazard, but never a size."""
    return surfaces("container").get(surface.lower())


def factor_between(source: Unit, target: Unit) -> Fraction | None:
    """How many of `target` make one `source`, or None where no fixed factor exists."""
    if source.id == target.id:
        return Fraction(1)
    if source.factor and target.factor and source.base == target.base:
        return source.factor / target.factor
    if target.name in source.minor:
        return Fraction(source.parts)
    if source.name in target.minor:
        return Fraction(1, target.parts)
    return None


def conversion(source: Unit | str, target: Unit | str) -> Value:
    """How many of `target` make one `source`. Raises the hazard that prevents an exact answer."""
    source, target = (unit(u) if isinstance(u, str) else u for u in (source, target))
    if factor := factor_between(source, target):
        return Value(factor, "kernel_unit", f"{source.id}->{target.id}")
    if source.dimension != target.dimension:
        problem = f"{source.name} measures {source.dimension}, and {target.name} {target.dimension}"
        raise HazardError("dimension_mismatch", problem)
    hazard = "incompatible_conversions"
    if {source.base, target.base} == {"month", "second"}:
        in_years = factor_between(source if source.base == "month" else target, unit("unit:year"))
        whole_years = in_years is not None and in_years.denominator == 1
        hazard = "leap_year_ambiguity" if whole_years else "vague_temporal_spans"
    raise HazardError(hazard, f"no fixed factor turns {source.name} into {target.name}")


def convert(amount: Fraction, source: Unit | str, target: Unit | str) -> Fraction:
    """An amount of `source`, exactly, in `target`."""
    return amount * conversion(source, target).amount


def rate_dimension(of: str, per: str) -> str | None:
    """The dimension of one dimension for each of another: money per time is "wage"."""
    for entry in lexicon().lookup_kind("dimension"):
        if entry.attr("of") == of and per in entry.attr("per").split():
            return entry.lemma
    return None


def _unit_of(entry: Entry) -> Unit:
    return Unit(
        id=entry.id,
        name=entry.lemma,
        dimension=entry.attr("dimension"),
        factor=entry.fraction if entry.value else None,
        base=entry.attr("base", entry.id),
        hazards=entry.hazards,
        minor=tuple(entry.attr("minor").split()),
        parts=int(entry.attr("parts", "0")),
    )
