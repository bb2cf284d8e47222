import sys

import pytest

from aura.cli.output import cell_text, print_table

COLUMNS = ("run", "instrument", "net_expectancy_r", "max_r_drawdown", "total_pips", "meaning")
ROWS = [("26812f153192", "SYNTH_NOISE", -0.02888, 34.24, 12_345.0, "several words that may wrap")]


@pytest.mark.parametrize("width", [40, 60, 80, 200])
def test_a_narrow_terminal_splits_no_word_or_number(capsys, monkeypatch, width):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", str(width))
    monkeypatch.setenv("TERM", "dumb")
    print_table(COLUMNS, ROWS)
    printed = capsys.readouterr().out
    assert set(" ".join(map(cell_text, ROWS[0])).split()) <= set(printed.split())
    assert max(map(len, printed.splitlines())) <= width
