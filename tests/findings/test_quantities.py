import contextlib
import logging
import subprocess
import sys
from datetime import UTC, datetime

import pytest
import typer
from hypothesis import given, settings
from hypothesis import strategies as st

from aura.cli.window import read_window
from aura.faults import Refusal
from aura.findings.quantities import (
    read_bar,
    read_basis_points,
    read_instant,
    read_period,
    read_price_distance,
)


def ms(moment):
    return round(datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp() * 1000)


@pytest.mark.parametrize(
    ("text", "pip_size", "distance"),
    [
        ("1.2 pips", 0.0001, 0.00012),
        ("1.1 Pips", 0.1, 0.11),
        ("half a pip", 0.01, 0.005),
        ("12 pipettes", 0.0001, 0.00012),
        ("1.5 points", 1.0, 1.5),
        (" 1.2e-4 ", None, 0.00012),
        ("1/32", None, 0.03125),
        ("0", None, 0.0),
    ],
)
def test_a_distance_is_the_float_that_its_decimal_would_be(text, pip_size, distance):
    assert read_price_distance(text, pip_size, "--spread") == distance


@pytest.mark.parametrize(
    ("text", "pip_size", "message"),
    [
        ("1.2 pips", None, "needs a pip size"),
        ("12 points", 0.0001, "differs between venues"),
        ("2 ticks", 0.25, "differs between venues"),
        ("1,200 pips", 0.0001, "comma"),
        ("1,5", None, "comma"),
        ("2 bp", 0.0001, "not a distance"),
        ("2 pips per lot", 0.0001, "not one quantity"),
        ("a couple of pips", 0.0001, "ambiguous"),
        ("-1 pip", 0.0001, "negative"),
        ("nan", None, "not one quantity"),
        ("1e999", None, "too large"),
        ("1" * 201, None, "the limit"),
    ],
)
def test_a_doubtful_distance_is_refused(text, pip_size, message):
    with pytest.raises(Refusal, match=f"--spread: .*{message}"):
        read_price_distance(text, pip_size, "--spread")


@pytest.mark.parametrize("text", ["2", "2 bp", "2bps", "two basis points", "0.02%", "+2 bp"])
def test_basis_points(text):
    assert read_basis_points(text, "--commission") == 2.0


@pytest.mark.parametrize("text", ["$2", "2 pips", "2 bp a round trip", "3 boxes"])
def test_what_is_no_share_of_a_price_is_refused(text):
    with pytest.raises(Refusal, match="--commission"):
        read_basis_points(text, "--commission")


@pytest.mark.parametrize(
    ("bar", "texts"),
    [
        ("15m", ["15m", "15 minutes", "15min", "M15", "a quarter of an hour", "15-minute bars"]),
        ("1h", ["60m", "hourly", "hour", "an hour", "1H", "H1"]),
        ("90m", ["1.5 hours", "1h30m"]),
        ("3mo", ["3mo", "3 months", "quarterly", "a quarter of a year"]),
        ("500ms", ["500ms", "half a second"]),
        ("1d", ["24h", "daily", "1D", "one day"]),
        ("1w", ["weekly", "a week"]),
    ],
)
def test_bar_sizes(bar, texts):
    assert {read_bar(text) for text in texts} == {bar}


@pytest.mark.parametrize("text", ["1M", "1.5 months", "15", "0m", "-5 minutes", "1 night", "5 km"])
def test_a_doubtful_bar_is_refused(text):
    with pytest.raises(Refusal, match="--bar"):
        read_bar(text)


@pytest.mark.parametrize(
    ("first", "end", "texts"),
    [
        ("2024-01-01", "2024-07-01", ["first half of 2024", "2024H1", "1H 2024", "Jan-June 2024"]),
        ("2024-01-01", "2024-07-01", ["first six months of 2024", "2024-01-01 to 2024-06-30"]),
        ("2024-07-01", "2024-10-01", ["2024Q3", "Q3 2024", "2024-q3", "the 3rd quarter of 2024"]),
        ("2024-10-01", "2025-01-01", ["last quarter of 2024", "last 3 months of 2024"]),
        ("2024-02-01", "2024-03-01", ["February 2024", "2024-02", "feb. 2024", "02/2024"]),
        ("2024-02-29", "2024-03-01", ["2024-02-29", "29 Feb 2024", "February 29th, 2024"]),
        ("2021-01-01", "2024-01-01", ["2021-2023", "2021..2023", "from 2021 through 2023"]),
        ("2024-03-04", "2024-03-11", ["2024-W10", "week 10 of 2024"]),
    ],
)
def test_periods(first, end, texts):
    assert {read_period(text) for text in texts} == {(ms(first), ms(end))}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("last quarter", "depends on today's date"),
        ("Q3", "no year"),
        ("Q3 24", "no year"),
        ("summer 2024", "no fixed dates"),
        ("FY2024", "no fixed dates"),
        ("01/02/2024", "day or month"),
        ("2024Q5", "not in the calendar"),
        ("2023-02-29", "not in the calendar"),
        ("2024 to 2022", "ends before it starts"),
        ("2020 and 2024", "not a period"),
        ("2020/2021", "not a period"),
        ("not 2024", "not a period"),
    ],
)
def test_a_doubtful_period_is_refused(text, message):
    with pytest.raises(Refusal, match=f"--period: .*{message}"):
        read_period(text)


@pytest.mark.parametrize(
    "text",
    ["2024-07-01", "20240701", "2024-07-01T02:00+02:00", "1719792000000", "1 July 2024", "2024Q3"],
)
def test_instants(text):
    assert read_instant(text, "--from") == 1719792000000


@pytest.mark.parametrize("text", ["1719792000", "202407010930", "2024-07-01-05", "yesterday"])
def test_a_doubtful_instant_is_refused(text):
    with pytest.raises(Refusal, match="--from"):
        read_instant(text, "--from")


def test_a_window_is_half_open_and_given_one_way():
    assert read_window(None, None, None) == (None, None)
    assert read_window("2024", "2024-07-01", None) == (1704067200000, 1719792000000)
    assert read_window(None, None, "first half of 2024") == (1704067200000, 1719792000000)
    with pytest.raises(Refusal, match="2024-06-01 to leave it out, or 2024-07-01"):
        read_window(None, "June 2024", None)
    with pytest.raises(Refusal, match="must come after"):
        read_window("2024-07-01", "2024-07-01", None)
    with pytest.raises(typer.BadParameter):
        read_window("2024-01-01", None, "2024")


def test_words_are_echoed_and_plain_forms_are_not(caplog):
    with caplog.at_level(logging.INFO, "aura"):
        read_price_distance("0.5", None, "--spread")
        read_instant("2024-01-01", "--from")
        read_price_distance("0.3 pips", 0.0001, "--spread")
    assert caplog.messages == ["--spread: read '0.3 pips' as 0.00003 in price units"]


def test_plain_forms_load_no_pack():
    script = (
        "import sys; from aura.findings.quantities import *;"
        "read_bar('15m'); read_instant('2024-01-01', ''); read_price_distance('1', None, '');"
        "read_basis_points('2', ''); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "aura.findings.quantities" in loaded and "aura.knowledge.packs.loader" not in loaded


WORDS = "0 1 13 2024 9999 0000 1e400 - / . to of first last Q H half June weeks pips bp % m ٣ ²"


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*WORDS.split(), " ", " "]), max_size=8).map("".join) | st.text())
def test_any_text_gives_a_sound_value_or_a_refusal(text):
    with contextlib.suppress(Refusal):
        assert 0 <= read_price_distance(text, 0.01, "--spread") < float("inf")
    with contextlib.suppress(Refusal):
        assert abs(read_basis_points(text, "--commission")) < float("inf")
    with contextlib.suppress(Refusal):
        assert read_bar(read_bar(text)) == read_bar(text)
    with contextlib.suppress(Refusal):
        from_ms, to_ms = read_period(text)
        assert from_ms < to_ms
    with contextlib.suppress(Refusal):
        assert isinstance(read_instant(text, "--from"), int)
