"""Real exports, against the readings that come with them."""

import json
from datetime import UTC, datetime

import numpy as np
import pytest

from aura.faults import Refusal
from aura.market.importing import read_files
from aura.market.reading.choices import Choices
from aura.market.sizes import MINUTE, parse_bar

# All that each file leaves open, apart from its zone.
ANSWERS = {
    "histdata_m1_eurusd.csv": {"stamp": "open"},
    "ninjatrader_spy_m1.csv": {"stamp": "close"},
    "dukascopy_utc_ger40_h1.csv": {"date_order": "dmy"},
    "barchart_btc_m5.csv": {"date_order": "mdy"},
}
STATE_THEIR_ZONE = ("binance", "kraken", "tardis", "tradingview", "cryptodata", "dukascopy_utc")


def ms(text):
    moment = datetime.fromisoformat(text)
    return round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)


@pytest.fixture
def dialects(shared):
    folder = shared / "market/dialects"
    return [(folder / e["file"], e) for e in json.loads((folder / "expected.json").read_text())]


def answers_for(expected):
    name = expected["file"]
    answers = dict(ANSWERS.get(name, {}))
    if "T" in expected["first"]["time"] and not name.startswith(STATE_THEIR_ZONE):
        answers["tz"] = "UTC"
    if expected["kind"] == "ticks":
        answers["bar"] = "1m"
    return answers


def test_every_dialect_reads_right(dialects):
    for path, expected in dialects:
        bars = read_files([path], Choices(**answers_for(expected))).bars
        first, last = expected["first"], expected["last"]
        if expected["kind"] == "ticks":
            assert bars.time_ms[[0, -1]].tolist() == [
                ms(tick["time"]) // MINUTE * MINUTE for tick in (first, last)
            ]
            mids = [(tick["bid"] + tick["ask"]) / 2 for tick in (first, last)]
            assert [bars.open[0], bars.close[-1]] == mids, path.name
            continue
        assert len(bars) == expected["rows"], path.name
        stamps = bars.close_ms if expected["stamp"] == "close" else bars.time_ms
        for row, written in ((0, first), (-1, last)):
            prices = {name: getattr(bars, name)[row] for name in ("open", "high", "low", "close")}
            assert prices | {"time": stamps[row]} == written | {"time": ms(written["time"])}, path


def test_every_dialect_asks_for_just_what_it_leaves_open(dialects):
    for path, expected in dialects:
        if answers := answers_for(expected):
            with pytest.raises(Refusal) as refused:
                read_files([path])
            assert len(refused.value.faults) == len(answers), path.name
            assert all(f"--{flag.replace('_', '-')}" in str(refused.value) for flag in answers)


@pytest.mark.parametrize(
    ("name", "tz", "bar", "rows", "repairs"),
    [
        ("GER40_M15_mt5py.csv.gz", "America/New_York+7", "15m", 28_213, {}),
        ("GER40_H1_tabbed.csv.gz", "UTC", "1h", 53_521, {}),
        ("US500_H1_tabbed.csv.gz", "UTC", "1h", 53_257, {}),
        ("NAS100_H1_tabbed.csv.gz", "UTC", "1h", 53_527, {}),
        ("XAUUSD_H4_tabbed.csv.gz", "UTC", "4h", 26_630, {}),
        ("BTCUSD_M30_tabbed.csv.gz", "UTC", "30m", 78_408, {}),
        ("EURUSD_H1_mt5.csv.gz", "Europe/Athens", "1h", 7_728, {}),
        ("SPX_D1_yahoo.csv.gz", None, "1d", 23_353, {}),
        ("VIX_D1_cboe.csv.gz", None, "1d", 9_095, {"widened": 47}),
        ("DAX_D1_stooq.csv.gz", None, "1d", 3_098, {}),
        (
            "EURUSD_M1_2023_histdata.csv.gz",
            "Europe/London-5",
            "1m",
            322_578,
            {"sorted": 1, "duplicate": 60},
        ),
    ],
)
def test_histories(shared, name, tz, bar, rows, repairs):
    stamp = "open" if "histdata" in name else None
    reading = read_files([shared / "market/history" / name], Choices(tz=tz, stamp=stamp))
    assert (len(reading.bars), reading.bars.bar_ms) == (rows, parse_bar(bar))
    assert {repair.kind: repair.count for repair in reading.repairs} == repairs


def test_a_vendors_zip_names_its_vendor_and_jumps_back_in_time(shared):
    path = shared / "market/history/HISTDATA_COM_ASCII_EURUSD_M1202401.zip"
    reading = read_files([path], Choices(tz="-05:00"))
    assert reading.bars.time_ms[0] == ms("2024-01-01T22:00")
    assert np.all(np.diff(reading.bars.time_ms) > 0)
    assert [repair.kind for repair in reading.repairs] == ["sorted"]
