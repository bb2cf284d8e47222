import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aura.documents.axes import parse_axes, parse_axis, parse_grid, parse_setting
from aura.faults import Refusal


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("8,12,16", (8, 12, 16)),
        (" 8, 12.5 ", (8, 12.5)),
        ("20:40:5", (20, 25, 30, 35, 40)),
        ("20:42:10", (20, 30, 40)),
        ("1:3", (1, 2, 3)),
        ("3:1:-1", (3, 2, 1)),
        ("5:5:1", (5,)),
        ("0.1:0.3:0.1", (0.1, 0.2, 0.3)),
        ("0,1:2:.5,1e-9", (0, 1, 1.5, 2, 1e-9)),
        ("True,false", (True, False)),
    ],
)
def test_an_axis_is_read_exactly(text, values):
    assert repr(parse_axis(f"x={text}")) == repr(("x", values))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("fast", "expected a name, '=' and a value"),
        ("fast=", "expected a name, '=' and a value"),
        ("fast=8,,9", 'got ""'),
        ("fast=nan", 'got "nan"'),
        ("fast=1e999", 'got "1e999"'),
        ("fast=8,8.0", "repeated axis value 8"),
        ("fast=1:5:0", "the step never leads"),
        ("fast=5:1:1", "the step never leads"),
        ("fast=0.5:2", "needs a start, a stop and a step"),
        ("fast=1:1e12:1", "the limit on values on an axis is 1,000,000"),
    ],
)
def test_a_bad_axis_is_refused(text, problem):
    with pytest.raises(Refusal, match=f"^--axis {text}: .*{problem}"):
        parse_axis(text)


def test_a_setting_holds_one_value():
    assert parse_setting("sma_cross.fast.length=8") == ("sma_cross.fast.length", 8)
    with pytest.raises(Refusal, match='got "1,5"'):
        parse_setting("scale=1,5")


def test_a_name_is_given_once():
    assert parse_grid(["b=1,2"], ["a=3"]) == {"b": (1, 2), "a": (3,)}
    with pytest.raises(Refusal, match="a is given twice"):
        parse_axes(["a=1", "a=2"])
    with pytest.raises(Refusal, match="a is given twice"):
        parse_grid(["a=1"], ["a=2"])


@given(st.text("019.,:-e =", max_size=9))
def test_any_text_gives_distinct_values_or_a_refusal(text):
    with contextlib.suppress(Refusal):
        _, values = parse_axis(f"x={text}")
        assert 0 < len(values) == len(set(values))
