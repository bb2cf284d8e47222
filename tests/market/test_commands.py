import json
from pathlib import Path

import pytest

from aura.market import catalog

BARS = """time,open,high,low,close,volume
2024-01-02 10:00,1.1,1.3,1.0,1.2,5
2024-01-02 10:30,1.2,1.25,1.1,1.3,6
2024-01-02 13:00,1.3,1.4,1.2,1.25,7
2024-01-02 13:30,1.25,1.3,0.00000001,1.2,8
"""


@pytest.fixture
def imported(aura, project):
    Path("bars.csv").write_text(BARS)
    return aura("data", "import", "bars.csv", "--instrument", "EUR/USD", "--tz", "+01:00")


def shown(aura, name="EUR/USD"):
    return json.loads(aura("data", "show", name, "--json").out)


def test_import_list_and_show(aura, imported):
    assert "4 bars of 30m, 2024-01-02 09:00 to 2024-01-02 13:00 UTC" in imported.out
    assert "widened the high or low of 1 row to contain the open and close (line 3)" in imported.err
    assert "aura data set EUR/USD --spread X" in imported.err
    assert "unknown" in aura("data", "list").out
    assert json.loads(aura("data", "list", "--json").out)[0]["bar_ms"] == 1_800_000
    assert "2.0 hours from 2024-01-02 10:00" in aura("data", "show", "EUR/USD").out
    assert shown(aura)["repairs"] == [
        {"kind": "widened", "file": "bars.csv", "count": 1, "lines": [3]}
    ]


def test_a_refused_import_stores_nothing(aura, project):
    Path("good.csv").write_text(BARS)
    Path("bad.csv").write_text(BARS + "2024-01-02 14:00,x,1,1,1,1\n")
    for files in (["good.csv", "bad.csv"], ["missing.csv"], ["."]):
        done = aura("data", "import", *files, "--instrument", "X", "--tz", "UTC")
        assert done.code == 1
        assert done.err.splitlines()[0].startswith(f"error: {files[-1]}")
    assert not project.runs.exists()


def test_typed_costs(aura, imported):
    assert "--pip-size" in aura("data", "set", "EUR/USD", "--spread", "1.2 pips").err
    assert aura("data", "set", "EUR/USD", "--pip-size", "0").code == 1
    assert aura("data", "set", "EUR/USD").code == 2
    aura("data", "set", "EUR/USD", "--pip-size", "0.0001", "--financing-short", "-0.5")
    aura("data", "set", "EUR/USD", "--spread", "1.2 pips", "--commission", "2 bp")
    costs = {"spread": 0.00012, "commission_bps": 2.0, "financing_short_bps": -0.5}
    assert shown(aura)["costs"] == costs


@pytest.mark.parametrize(("flags", "spread"), [([], 0.0002), (["--spread", "0"], 0)])
def test_the_median_spread_of_ticks_is_kept_unless_one_is_given(aura, project, flags, spread):
    Path("t.csv").write_text("time,bid,ask\n1704067201,1.1,1.1002\n1704067262,1.2,1.2002\n")
    aura("data", "import", "t.csv", "--instrument", "X", "--bar", "15 minutes", *flags)
    assert (shown(aura, "X")["bar"], shown(aura, "X")["costs"]) == ("15m", {"spread": spread})


def test_one_more_bar_takes_the_stored_size_and_a_changed_one_needs_a_flag(aura, imported):
    command = ("data", "import", "more.csv", "--instrument", "EUR/USD")
    Path("more.csv").write_text("time,close\n2024-01-02T13:00Z,1\n")
    assert aura(*command).code == 0
    Path("more.csv").write_text("time,close\n2024-01-02T13:00Z,2\n")
    assert "--overwrite" in aura(*command).err
    assert json.loads(aura(*command, "--overwrite", "--json").out)["bars"] == 5
    Path("more.csv").write_text("time,close\n2024-01-03T13:00Z,2\n2024-01-03T14:00Z,2\n")
    assert "has bars of 30m, not 1h" in aura(*command).err
    assert aura(*command, "--bar", "30m").code == 0


def test_resample(aura, project, imported):
    catalog.set_terms(project, "EUR/USD", pip_size=0.1)
    command = ("data", "resample", "EUR/USD", "--as")
    assert (
        aura(*command, "D", "--bar", "daily", "--tz", "Europe/Berlin", "--day-start", 12).code == 0
    )
    assert aura("data", "export", "D").out.splitlines()[1:] == [
        "1704106800000,1.1,1.3,1.0,1.3,11.0",
        "1704193200000,1.3,1.4,1e-8,1.2,15.0",
    ]
    assert shown(aura, "D")["pip_size"] == 0.1
    assert "lies across" in aura(*command, "H", "--bar", "1h", "--tz", "Asia/Kathmandu").err
    assert "exists" in aura(*command, "EUR/USD", "--bar", "1h").err


def test_an_export_imports_to_the_same_bars(aura, imported):
    text = aura("data", "export", "EUR/USD").out
    assert text.startswith("time_ms,open,high,low,close,volume\n1704186000000,1.1,1.3,1.0,1.2,5")
    Path("out.csv").write_text(text)
    aura("data", "export", "EUR/USD", "--out", "out.parquet")
    for name in ("out.csv", "out.parquet"):
        aura("data", "import", name, "--instrument", name)
        assert shown(aura, name)["data_hash"] == shown(aura)["data_hash"]
