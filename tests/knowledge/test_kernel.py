import calendar
import itertools
from fractions import Fraction

import pytest

from aura.knowledge.kernel.calendar import days_in_month, days_in_year, lookup_weekday
from aura.knowledge.kernel.hazards import HazardError, hazard_gloss, lookup_hazards
from aura.knowledge.kernel.provenance import Value, derive, from_text
from aura.knowledge.kernel.scalars import lookup_scalar
from aura.knowledge.kernel.units import (
    all_units,
    conversion,
    convert,
    factor_between,
    lookup_container,
    lookup_units,
    rate_dimension,
)
from aura.knowledge.kernel.vocabulary import lexicon


def hazard_of(call, *arguments):
    with pytest.raises(HazardError) as raised:
        call(*arguments)
    assert hazard_gloss(raised.value.hazard)
    return raised.value.hazard


@pytest.mark.parametrize(
    ("scalar", "surfaces"),
    [
        ("scalar:1/2", ["half", "one half", "a half", "1/2", "0.5", "50%", "½", "fifty per cent"]),
        ("scalar:2/1", ["twice", "double", "two", "200%"]),
        ("scalar:3/2", ["one and a half", "half again", "half as much again", "1½", "1 1/2"]),
        ("scalar:1/3", ["third", "a third", "one-third", "⅓"]),
    ],
)
def test_equal_scalars_share_an_id(scalar, surfaces):
    assert {lookup_scalar(surface).id for surface in surfaces} == {scalar}


def test_a_scalar_has_the_hazards_of_its_words():
    assert lookup_scalar("half").hazards == ("unbound_base_quantity",)
    assert lookup_scalar("half").provenance == "reviewed_pack"
    assert "percent_change_vs_percent_of" in lookup_scalar("50%").hazards
    assert "quarter_coin" in lookup_scalar("quarter").hazards
    assert [lookup_scalar(text) for text in ("", "some", "fifth", "half of")] == [None] * 4


def test_ambiguous_surfaces_return_their_hazards():
    quarter = {"quarter_coin", "quarter_calendar_period", "quarter_school_term"}
    assert quarter < set(lookup_hazards("Quarter"))
    for surface in ("third", "percent change", "pound", "second"):
        assert "unresolved_ambiguity_refusal" in lookup_hazards(surface)
    assert lookup_hazards("hour") == ()
    assert {unit.dimension for unit in lookup_units("pounds")} == {"mass", "money"}
    assert all(unit.hazards for unit in lookup_units("pounds"))


@pytest.mark.parametrize(
    ("source", "target", "factor"),
    [
        ("hour", "minute", 60),
        ("week", "day", 7),
        ("decade", "month", 120),
        ("dollar", "dime", 10),
        ("euro", "cent", 100),
        ("british_pound", "pence", 100),
        ("kuwaiti_dinar", "fils", 1000),
        ("mile", "foot", 5280),
        ("furlong", "yard", 220),
        ("fathom", "foot", 6),
        ("inch", "centimeter", "2.54"),
        ("acre", "square_foot", 43560),
        ("gallon", "cubic_inch", 231),
        ("cup", "teaspoon", 48),
        ("pound", "gram", "453.59237"),
        ("ton", "pound", 2000),
        ("knot", "kilometer_per_hour", "1.852"),
        ("mebibyte", "bit", 8 * 2**20),
        ("dozen", "pair", 6),
        ("percentage_point", "basis_point", 100),
        ("lot", "micro_lot", 100),
    ],
)
def test_conversions_are_exact(source, target, factor):
    value = conversion(f"unit:{source}", f"unit:{target}")
    assert (value.amount, value.provenance) == (Fraction(factor), "kernel_unit")


def test_every_conversion_round_trips_within_its_dimension():
    pairs = [p for p in itertools.combinations(all_units().values(), 2) if factor_between(*p)]
    assert len(pairs) > 1000
    for source, target in pairs:
        assert source.dimension == target.dimension
        assert convert(convert(Fraction(7, 3), source, target), target, source) == Fraction(7, 3)


def test_units_have_declared_dimensions_and_ids_of_their_own():
    dimensions = {entry.id for entry in lexicon().lookup_kind("dimension")}
    assert {f"dimension:{unit.dimension}" for unit in all_units().values()} <= dimensions
    assert len(all_units()) == sum(entry.id.startswith("unit:") for entry in lexicon().entries)
    assert rate_dimension("money", "time") == "wage"
    assert rate_dimension("money", "mass") == "unit_price"


@pytest.mark.parametrize(
    ("source", "target", "hazard"),
    [
        ("hour", "dollar", "dimension_mismatch"),
        ("euro", "dollar", "incompatible_conversions"),
        ("euro", "dime", "incompatible_conversions"),
        ("degree_celsius", "kelvin", "incompatible_conversions"),
        ("month", "day", "vague_temporal_spans"),
        ("day", "year", "leap_year_ambiguity"),
    ],
)
def test_no_factor_is_made_up(source, target, hazard):
    assert hazard_of(conversion, f"unit:{source}", f"unit:{target}") == hazard


def test_a_container_has_no_size():
    box = lookup_container("Boxes")
    assert (box.value, box.relation, box.hazards) == ("", "capacity", ("unbound_container_size",))


def test_the_calendar():
    assert days_in_month("June") == Value(Fraction(30), "kernel_calendar", "calendar_table:june")
    for year, month in itertools.product((1900, 2000, 2023, 2024), range(1, 13)):
        assert days_in_month(month, year).amount == calendar.monthrange(year, month)[1]
    assert days_in_year(2024).amount == 366
    assert hazard_of(days_in_month, 2) == hazard_of(days_in_year) == "leap_year_ambiguity"
    assert lookup_weekday("Sundays") == 7


def test_what_comes_from_a_guess_stays_a_guess():
    stated = from_text(Fraction(2), "for two hours", (4, 7))
    assert (stated.provenance, stated.source_token) == ("problem_text", "two")
    assert derive(Fraction(4), stated, stated).provenance == "derived"
    tainted = derive(Fraction(6), stated, Value(Fraction(3), "speculative"))
    assert derive(Fraction(8), tainted, stated).provenance == "speculative"
    with pytest.raises(HazardError):
        Value(Fraction(8), "derived", operands=(tainted,))


@pytest.mark.parametrize("provenance", ["problem_text", "derived", "kernel_unit", "reviewed_pack"])
def test_a_value_must_name_its_source(provenance):
    assert hazard_of(Value, Fraction(1), provenance) == "untracked_operand_provenance"


def test_a_derivation_cannot_grow_without_bound():
    one = from_text(Fraction(1), "1", (0, 1))
    assert hazard_of(derive, Fraction(10**1000), one) == "operation_overflow"
