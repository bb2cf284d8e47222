import pytest

from aura.documents.layout import time_text


@pytest.mark.parametrize(
    ("time_ms", "text"),
    [
        (0, "1970-01-01"),
        (36_000_000, "1970-01-01 10:00"),
        (1_000, "1970-01-01 00:00:01"),
        (-1, "1969-12-31 23:59:59.999"),
        (-(2**63), "0001-01-01"),
        (float("inf"), "9999-12-31 23:59:59.999"),
    ],
)
def test_a_time_has_no_more_detail_than_it_needs(time_ms, text):
    assert time_text(time_ms) == text
