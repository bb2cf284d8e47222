import json
import subprocess
import sys
from fractions import Fraction

import inflect
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aura.faults import Refusal
from aura.knowledge.kernel import batch
from aura.knowledge.kernel.grounding import ground
from aura.knowledge.kernel.hazards import hazard_gloss
from aura.knowledge.kernel.limits import TEXT_LENGTH
from aura.knowledge.kernel.units import all_units
from aura.knowledge.kernel.vocabulary import lexicon
from aura.limits import Limit
from benchmarks.quantity_cases import GROUPS, count_right, grounded_values, load_cases

ENGLISH = inflect.engine()

# text -> the kind, value and unit of its only fact, which spans all of it and is in no doubt
CERTAIN = """
7,654,321.5 -> number 7654321.5
12,34,567 -> number 1234567
9'876'543 -> number 9876543
.75 -> number 3/4
−8 -> number -8
7 3/8 -> number 59/8
7-3/8 -> number 59/8
4⅔ -> number 14/3
3.1e-2 -> number 0.031
2^12 -> number 4096
10⁻³ -> number 0.001
4.5 × 10^3 -> number 4500
8.25k -> number 8250
1.75 bn -> number 1750000000
7 hundred 45 -> number 745
12 lakh -> number 1200000
four dozen -> number 48
half a dozen -> number 6
a dozen and a half -> number 18
nineteen hundred and eight -> number 1908
six thousand million -> number 6000000000
a million and a half -> number 1500000
two and a half million -> number 2500000
four billion and a quarter million -> number 4000250000
a quarter of a million -> number 250000
two hundred and two thirds -> number 602/3
seven thirty-seconds -> number 7/32
nine point oh six -> number 9.06
minus forty-four -> number -44
5 over 8 -> number 5/8
43rd -> ordinal 43
two hundred and forty-sixth -> ordinal 246
half a percent -> percent 1/200
-2.5 per cent -> percent -1/40
hour and a half -> duration 3/2 hour
3 millennia -> duration 3 millennium
40 centavos -> money 40 centavo
9 escudos -> money 9 escudo
$20,000 -> money 20000 dollar
-€3.10 -> money -3.1 euro
£4.2m -> money 4200000 british_pound
HK$ 9 -> money 9 hong_kong_dollar
$12 CAD -> money 12 canadian_dollar
CHF250 -> money 250 swiss_franc
Rs. 700 -> money 700 rupee
3m euros -> money 3000000 euro
45 kSEK -> money 45000 swedish_krona
MNOK 8 -> money 8000000 norwegian_krone
9 EUR billion -> money 9000000000 euro
six dollars and five cents -> money 6.05 dollar
8 pounds 40 pence -> money 8.4 british_pound
40 mBTC -> money 40 millibitcoin
30 euro cents -> money 30 eurocent
7 dimes -> money 7 dime
an hour and a half -> duration 3/2 hour
three quarters of an hour -> duration 3/4 hour
2h45m -> duration 11/4 hour
1 day, 6 hours and 36 minutes -> duration 51/40 day
forty seconds -> duration 40 second
two-and-a-half years -> duration 5/2 year
4 more business days -> duration 4 business_day
all night -> duration 1 night
6'3" -> measure 25/4 foot
3 pounds 8 ounces -> measure 7/2 pound
4 Kgs -> measure 4 kilogram
4 ft. 6 inches -> measure 9/2 foot
4 kilo -> measure 4 kilogram
70 sq. ft -> measure 70 square_foot
90 km/h -> measure 90 kilometer_per_hour
8 Mb -> measure 8 megabit
8 MB -> measure 8 megabyte
-4 °C -> measure -4 degree_celsius
2 bp -> measure 2 basis_point
3 percentage points -> measure 3 percentage_point
"""


@pytest.mark.parametrize("line", CERTAIN.strip().splitlines())
def test_a_quantity_is_read_whole(line):
    text, expected = line.split(" -> ")
    kind, value, *unit = expected.split()
    (fact,) = ground(text)
    assert (fact.surface, fact.kind, fact.value) == (text, kind, Fraction(value))
    assert fact.unit == (f"unit:{unit[0]}" if unit else None)
    assert set(fact.hazards) <= {"unbound_base_quantity", "percent_change_vs_percent_of"}
    assert (fact.provenance, fact.source_token) == ("problem_text", text)


@pytest.mark.parametrize(
    ("text", "surfaces"),
    [
        ("between two hundred and five thousand", ["two hundred", "five thousand"]),
        ("six hundred and seven hundred", ["six hundred", "seven hundred"]),
        ("thirty five-dollar tickets", ["thirty", "five-dollar"]),
        ("she had 8 and half of them broke", ["8", "half"]),
        ("nine minus four", ["nine", "four"]),
        ("pages 7-9", ["7", "9"]),
        ("he gave us $4 and a $6 voucher", ["$4", "$6"]),
        ("in 2019 $ 40 million", ["2019", "$ 40 million"]),
        ("$3 million 12 years ago", ["$3 million", "12 years"]),
        ("15 € 25 €", ["15 €", "25 €"]),
        ("4 dimes and a quarter", ["4 dimes", "a quarter"]),
        ("a quarter a day", ["a quarter", "a day"]),
        ("6 in the box, 2 t-shirts, 4 all told", ["6", "2", "4"]),
        ("scored 3 in 2021", ["3", "2021"]),
        ("up $2 a year earlier", ["$2", "a year"]),
        ('he typed "version 12" twice', ["12", "twice"]),
        ("the first half, and the last quarter", ["first"]),
        ("a few hundred dollars and several thousand people", []),
        ("some on the first day and a half on the third", ["first", "a half", "third"]),
        ("5 days and 2 months", ["5 days", "2 months"]),
        ("this one, an A4 sheet, a 3D film at 7pm, the 1980s, hundreds of them, a lot", []),
        ("a few hours at https://example.org/50%25 with hash 3e4521af", []),
    ],
)
def test_neighbouring_words_are_not_swallowed(text, surfaces):
    assert [fact.surface for fact in ground(text)] == surfaces


@pytest.mark.parametrize(
    ("text", "hazard"),
    [
        ("she found a quarter", "quarter_coin"),
        ("3 quarters", "quarter_calendar_period"),
        ("he came third", "third_fraction"),
        ("9 pounds", "pound_currency"),
        ("wait a second", "second_ordinal"),
        ("a 4 percent change", "percent_points_vs_relative"),
        ("it rose 4%", "percent_change_vs_percent_of"),
        ("she took half", "unbound_base_quantity"),
        ("3 crates", "unbound_container_size"),
        ("25 pips", "unbound_pip_size"),
        ("0.5 lots", "unbound_contract_size"),
        ("2R", "unbound_risk_amount"),
        ("-six", "ambiguous_number_format"),
        ("4.6 B", "unresolved_ambiguity_refusal"),
        ("4 point 05", "unresolved_ambiguity_refusal"),
        ("7m", "unresolved_ambiguity_refusal"),
        ("2 out of 9", "unresolved_ambiguity_refusal"),
        ("the time for it minus 5 minutes", "unresolved_ambiguity_refusal"),
        ("2,75", "ambiguous_number_format"),
        ("6 750 ml bottles", "ambiguous_number_format"),
        ("nineteen eighty-four", "ambiguous_number_format"),
        ("two hundred forty thirds", "ambiguous_number_format"),
        ("$ 2 . 4 billion", "ambiguous_number_format"),
        ("3 to 4 million", "elided_scale_or_unit"),
        ("$3-4 million", "elided_scale_or_unit"),
        ("3/4/2021", "part_of_code"),
        ("9:45", "part_of_code"),
        ("10.0.0.1", "part_of_code"),
        ("the F-16", "part_of_code"),
    ],
)
def test_a_doubtful_reading_carries_its_hazard(text, hazard):
    assert hazard in ground(text)[0].hazards


def test_context_orders_the_readings_but_leaves_the_hazard():
    (cost,), (weight,) = ground("it costs 9 pounds"), ground("it weighs 9 pounds")
    assert (cost.unit, weight.unit) == ("unit:british_pound", "unit:pound")
    assert cost.hazards == weight.hazards != ()


def test_decimals_in_digits_take_their_scale():
    assert [fact.value for fact in ground("2 point 5 million")] == [2_500_000]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a couple of weeks", 2),
        ("four euros fifty", 4.5),
        ("a couple hundred", 200),
        ("a couple of thousand dollars", 2000),
    ],
)
def test_a_guess_is_speculative(text, value):
    (fact,) = ground(text)
    assert (fact.value, fact.provenance) == (value, "speculative") and fact.hazards


def test_a_rate_keeps_its_unit():
    facts = ground("$18 an hour, or $10 per lot")
    assert [(fact.value, fact.per) for fact in facts] == [(18, "unit:hour"), (10, "unit:lot")]
    assert [(fact.value, fact.per) for fact in ground("a $9-an-hour job")] == [(9, "unit:hour")]


def test_every_unit_is_found_by_its_name():
    for unit in all_units().values():
        if unit.name == "dozen":  # a scale word first: 7 dozen is 84
            continue
        facts = ground(f"It was 7 {unit.name}.")
        assert [fact.value for fact in facts] == [7], unit.name
        assert facts[0].unit == unit.id or facts[0].hazards, unit.name


@given(st.integers(0, 10**15), st.sampled_from(["and", ""]))
def test_any_whole_number_is_read_from_words_and_digits(number, link):
    words = ENGLISH.number_to_words(number, andword=link).replace(",", "")
    for text in (words, words.upper(), f"{number:,}"):
        assert [fact.value for fact in ground(f"We saw {text} birds.")] == [number]
    place = ground(f"the {ENGLISH.ordinal(words)} bird")
    assert [(fact.kind, fact.value) for fact in place] == [("ordinal", number)]


SURFACES = sorted({surface for entry in lexicon().entries for surface, _ in entry.forms})
GRAMMAR = "0 1 20 007 1,5 2.5 1,000 a one twenty hundred million half third quarters and of point"
SIGNS = "- / ^ e x . , % $ ' \" ( ) ½ ² ⁻ ٣ İ m USD hour feet in minus \ud83d"
PIECES = st.sampled_from(GRAMMAR.split() + SIGNS.split()) | st.sampled_from(SURFACES)
TEXTS = st.lists(st.tuples(PIECES, st.sampled_from(["", " ", " "])).map("".join), max_size=12)


@settings(max_examples=400)
@given(TEXTS.map("".join) | st.text())
def test_any_text_gives_ordered_facts_or_a_clear_refusal(text):
    try:
        facts = ground(text)
    except Refusal as refused:
        assert refused.faults[0].code == "operation_overflow"
        return
    end = 0
    for fact in facts:
        assert end <= fact.span[0] < fact.span[1]
        assert fact.surface == text[slice(*fact.span)]
        assert all(map(hazard_gloss, fact.hazards))
        end = fact.span[1]


@pytest.mark.parametrize("text", ["9" * 1001, "1e1001", "9^9999999999", "1" + " 000" * 400])
def test_a_number_past_the_limit_is_refused(text):
    with pytest.raises(Refusal, match="digits in a number is 1,000"):
        ground(text)


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="characters in a text"):
        ground(" " * (TEXT_LENGTH.most + 1))


@pytest.mark.parametrize(("kinds", "floor"), [(GROUPS[0], 0.9), (GROUPS[1], 0.8)])
def test_the_published_cases(shared, kinds, floor):
    cases = [case for case in load_cases(shared / "quantities") if case.kind in kinds]
    right = sum(count_right(case.values, grounded_values(case)) for case in cases)
    assert right / sum(len(case.values) for case in cases) >= floor


def test_the_command_prints_json_and_a_table(aura):
    (fact,) = json.loads(aura("ground", "-50% of it", "--json").out)["facts"]
    assert fact == {
        "span": [0, 4],
        "surface": "-50%",
        "kind": "percent",
        "value": "-1/2",
        "unit": None,
        "per": None,
        "provenance": "problem_text",
        "source_token": "-50%",
        "hazards": [],
    }
    assert "pound_mass: 'Pound' may be a mass." in aura("ground", "9 pounds").out
    assert aura("ground", "nothing here").out == "No quantities found.\n"
    assert aura("ground", "", "--json").out == '{"facts":[]}\n'


@pytest.mark.parametrize("arguments", [(), ("--jsn",), ("two", "--batch", "file")])
def test_wrong_usage(aura, arguments):
    assert aura("ground", *arguments).code == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_batch_gives_one_line_for_each_text(aura, tmp_path, encoding):
    path = tmp_path / "texts.jsonl"
    path.write_bytes('{"text": "€5", "id": 1}\r\n\r\n{"text": "a\u2028b"}'.encode(encoding))
    lines = [json.loads(line) for line in aura("ground", "--batch", path).out.splitlines()]
    assert [[fact["surface"] for fact in line["facts"]] for line in lines] == [["€5"], []]


def test_a_refused_text_keeps_its_line_in_a_batch(aura, tmp_path):
    path = tmp_path / "texts.jsonl"
    path.write_text('{"text": "1e9999"}\n{"text": "2"}\n')
    done = aura("ground", "--batch", path)
    assert [len(json.loads(line)["facts"]) for line in done.out.splitlines()] == [0, 1]
    assert done.code == 1 and "line 1: the limit" in done.err


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{"text": "2"}\n{"txt": "2"}', "line 2: Object missing required field `text`"),
        (b'{"text": 2}', "line 1: Expected `str`"),
        (b"two apples", "one JSON object on each line"),
        (b'{"text": "\xa35"}', "Save it as UTF-8"),
        (b" " * 101, "the limit on bytes"),
    ],
)
def test_a_bad_batch_is_refused_with_its_cause(aura, tmp_path, monkeypatch, data, message):
    monkeypatch.setattr(batch, "BATCH_BYTES", Limit("bytes", 100))
    (tmp_path / "texts.jsonl").write_bytes(data)
    done = aura("ground", "--batch", tmp_path / "texts.jsonl")
    assert (done.code, done.out) == (1, "") and message in done.err


def test_the_command_loads_no_heavy_library():
    script = (
        "import sys; from aura.cli.main import run; run(['ground', '5 km']); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split()
    assert "unit:kilometer" in loaded
    assert not {"numpy", "numba", "polars", "pint", "inflect", "lemminflect"} & set(loaded)
