import ast
from fractions import Fraction
from pathlib import Path

import pytest

import aura.knowledge.solve
from aura.knowledge.frame.builder import build_problem_frame

TEXT = "Ida has 3 pounds of plums. Rob has twice as many pounds as she has. How much do they have?"


def test_the_frame_gives_each_part_with_its_span():
    frame = build_problem_frame(TEXT)

    def words(span):
        return TEXT[slice(*span)]

    assert not frame.gaps
    assert {words(span) for _, span in frame.actors} == {"Ida", "Rob"}
    assert "plums" in {words(span) for _, span in frame.objects}
    assert ("unit:pound", "3 pounds") in [(unit.id, words(span)) for unit, span in frame.units]
    assert words(frame.target.span) == "How much"
    (comparison,) = frame.relations
    assert (comparison.kind, words(comparison.roles["factor"].span)) == ("comparison", "twice")
    assert {owner.head for owner in comparison.roles["standard"].about.owners} == {"ida"}


def test_the_frame_does_no_arithmetic():
    values = [q.value for q in build_problem_frame(TEXT).quantities if q.value is not None]
    assert values == [Fraction(3), Fraction(2)]


def test_dimensions_must_agree_in_a_comparison():
    frame = build_problem_frame(
        "Ida ran 3 miles more than twice the weight of Rob. How far did she run?"
    )
    assert [gap.key for gap in frame.hazards] == ["dimension_mismatch"]


def test_an_ambiguous_word_stays_an_open_hazard():
    (hazard,) = build_problem_frame("Ida has one quarter. How much does she have?").hazards
    assert (hazard.key, hazard.words) == ("quarter_coin", "one quarter")


# The guard: the organs see the frame, and never text, patterns or conversion factors.

SOLVE = Path(aura.knowledge.solve.__file__).parent
TEXT_MODULES = (
    "re",
    "regex",
    "fnmatch",
    "tokens",
    "numerals",
    "grounding",
    "tagging",
    "words",
    "grammar",
)
TEXT_METHODS = {"lower", "upper", "casefold", "find", "strip", "splitlines"}
FACTORS = {7, 12, 16, 24, 30, 36, 52, 60, 100, 128, 365, 1000, 2000, 3600, 5280}
# The entry point passes the text on to the frame, and does nothing else with it.
TEXT_TAKERS = {"readings", "quoter", "with_words"}


def breaches(source):
    tree = ast.parse(source)
    lines = source.splitlines()
    handed_on = {
        argument
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in TEXT_TAKERS
        for argument in call.args
    }
    for node in ast.walk(tree):
        breach = _breach(node, handed_on)
        if breach and "LEGACY_EXCEPTION:" not in lines[node.lineno - 1]:
            yield node.lineno, breach


def _breach(node, handed_on):
    if isinstance(node, ast.Import | ast.ImportFrom):
        names = [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]
        if any(part in TEXT_MODULES for name in names for part in name.split(".")):
            return "reads text"
    if isinstance(node, ast.Name) and node.id == "text" and node not in handed_on:
        return "raw text"
    if isinstance(node, ast.Attribute) and node.attr in TEXT_METHODS | {"text", "words"}:
        return "raw text"
    if (
        isinstance(node, ast.Constant)
        and type(node.value) in (int, float)
        and node.value in FACTORS
    ):
        return "conversion constant"
    return None


@pytest.mark.parametrize("path", sorted(SOLVE.rglob("*.py")), ids=lambda path: path.stem)
def test_solve_holds_no_pattern_text_or_conversion(path):
    source = path.read_text(encoding="utf-8")
    assert list(breaches(source)) == []
    assert "LEGACY_EXCEPTION" not in source


@pytest.mark.parametrize(
    ("source", "breach"),
    [
        ("import re", "reads text"),
        ("from aura.knowledge.kernel.tokens import tokenize", "reads text"),
        ("found = 'more' in text", "raw text"),
        ("cue = word.lower()", "raw text"),
        ("minutes = hours * 60", "conversion constant"),
    ],
)
def test_the_guard_catches_each_kind_of_breach(source, breach):
    assert list(breaches(source)) == [(1, breach)]
    assert list(breaches(source + "  # LEGACY_EXCEPTION: the reason")) == []
