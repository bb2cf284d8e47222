import numpy as np
import pandas as pd
import pytest

from aura.market.reading import delimited

QUOTES = "time,bid,ask\n"


def random_quotes(count):
    random = np.random.default_rng(4)
    times = 1_704_067_200_000 + np.cumsum(random.integers(1, 40_000, count))
    bids = 1000 + np.cumsum(random.integers(-1, 2, count))
    return pd.DataFrame({"time": times, "bid": bids, "ask": bids + random.integers(1, 9, count)})


@pytest.mark.parametrize("order", ["in order", "newest first", "shuffled"])
@pytest.mark.parametrize(("bar", "rule"), [("15s", "15s"), ("5m", "5min"), ("4h", "4h")])
def test_ticks_become_bars_of_the_mid_as_in_pandas(read, monkeypatch, bar, rule, order):
    monkeypatch.setattr(delimited, "HEAD_BYTES", 2000)
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 9000)
    quotes = random_quotes(2000)
    written = {"in order": quotes, "newest first": quotes[::-1]}.get(order)
    written = quotes.sample(frac=1, random_state=1) if written is None else written
    reading = read(written.to_csv(index=False), bar=bar)
    mid = ((quotes.bid + quotes.ask) / 2).set_axis(pd.to_datetime(quotes.time, unit="ms"))
    expected = mid.resample(rule).ohlc().dropna()
    assert reading.bars.time_ms.tolist() == expected.index.as_unit("ms").asi8.tolist()
    for name in expected:
        assert getattr(reading.bars, name).tolist() == expected[name].tolist()
    assert reading.spread == (quotes.ask - quotes.bid).median()


def test_ticks_need_a_bar_size(read):
    assert "--bar 1m" in read.refusal(random_quotes(5).to_csv(index=False))


def test_metatrader_leaves_out_the_side_that_did_not_move(read):
    text = (
        "<DATE>\t<TIME>\t<BID>\t<ASK>\t<LAST>\t<VOLUME>\t<FLAGS>\n"
        "2024.01.02\t10:00:00.100\t1.25\t1.75\t\t\t6\n"
        "2024.01.02\t10:00:01.200\t\t2.25\t\t\t4\n"
        "2024.01.02\t10:00:02.300\t2.0\t\t\t\t2\n"
    )
    assert read.rows(text, tz="UTC", bar="1m") == [("2024-01-02 10:00", 1.5, 2.125, 1.5, 2.125, 0)]


def test_a_quote_of_zero_among_real_ones_is_no_quote(read):
    text = QUOTES + "1704067201,100,101\n1704067202,0,101\n1704067203,101,102\n"
    assert read.rows(text, bar="1m")[0][3] == 100.5


@pytest.mark.parametrize(
    "row",
    [
        "{t},{p},{v}",
        "37{v}0000001,{p},{v},17.5,{t}000,True,True",
        "2{v},{p},{v},5,6,{t}000000,False,True",
    ],
)
def test_trades_without_a_header(read, row):
    trades = [(1704067201, 500.5, 1), (1704067201, 502.0, 9), (1704067245, 499.0, 2)]
    text = "".join(row.format(t=t, p=p, v=v) + "\n" for t, p, v in trades)
    assert "--bar" in read.refusal(text)
    assert read.rows(text, bar="1m") == [("2024-01-01 00:00", 500.5, 502, 499, 499, 12)]
    assert read.rows(text, text, bar="1m") == read.rows(text, bar="1m")
    assert "counted twice" in read.refusal(text, text.split("\n", 1)[1], bar="1m")


def test_ticks_across_a_repeated_hour(read):
    times = ["00:59:59", "01:00:01", "01:59:58", "01:00:02", "01:59:59", "02:00:00"]
    text = QUOTES + "".join(f"2024-11-03 {time},{n + 1},{n + 2}\n" for n, time in enumerate(times))
    rows = read.rows(text, tz="America/New_York", bar="1h")
    assert [(time[11:], o, c) for time, o, _, _, c, _ in rows] == [
        ("04:00", 1.5, 1.5),
        ("05:00", 2.5, 3.5),
        ("06:00", 4.5, 5.5),
        ("07:00", 6.5, 6.5),
    ]


def test_one_side_alone_is_the_price(read):
    assert read.rows("time,bid\n1704067201,1.5\n1704067203,1.25\n", bar="1m")[0][1:3] == (1.5, 1.5)
