"""The same three made-up bars in many vendors' layouts. The samples are model-written."""

# ruff: noqa: E501 (a header stays on one line, as its vendor writes it)

from datetime import UTC, datetime, timedelta

import polars as pl
import pytest

from aura.market.synthetic import synthetic_bars

BARS = [
    (1201.5, 1207.25, 1199.75, 1205.0, 3400.0),
    (1205.0, 1212.5, 1203.25, 1210.75, 150.0),
    (1210.75, 1211.0, 1195.5, 1198.25, 98000.0),
]
HOURS = [datetime(2024, 3, 14, 9, tzinfo=UTC) + timedelta(hours=n) for n in range(3)]
DAYS = [datetime(2024, 3, 13, tzinfo=UTC) + timedelta(days=n) for n in range(3)]

# Each is a header, then the pattern of a row. `t` is the open, `e` the end, `s` the epoch seconds.
STATE_THEIR_ZONE = {
    "Alpaca": "symbol,timestamp,open,high,low,close,volume,trade_count,vwap\n"
    "SPY,{t:%F %T}+00:00,{o},{h},{l},{c},{v},7,{c}",
    "Polygon": "v,vw,o,c,h,l,t,n\n{v},{c},{o},{c},{h},{l},{s}000,4",
    "Polygon flat files": "ticker,volume,open,close,high,low,window_start,transactions\n"
    "A,{v},{o},{c},{h},{l},{s}000000000,3",
    "Databento": "ts_event,rtype,publisher_id,instrument_id,open,high,low,close,volume,symbol\n"
    "{t:%FT%T}.000000000Z,34,1,5002,{o},{h},{l},{c},{v},ESH4",
    "OANDA": "complete,volume,time,mid.o,mid.h,mid.l,mid.c\nTrue,{v},{t:%FT%T}Z,{o},{h},{l},{c}",
    "CoinAPI": "time_period_start;time_period_end;time_open;time_close;price_open;price_high;"
    "price_low;price_close;volume_traded\n"
    "{t:%FT%T}.0000000Z;{e:%FT%T}.0000000Z;{t:%FT%H:%M}:07.1Z;{t:%FT%H}:59:58Z;{o};{h};{l};{c};{v}",
    "CryptoDataDownload": "https://www.CryptoDataDownload.com\n"
    "unix,date,symbol,open,high,low,close,Volume ETH,Volume USDT\n"
    "{s},{t:%F %T},ETH/USDT,{o},{h},{l},{c},{v},5",
    "Dukascopy, GMT": "Gmt time,Open,High,Low,Close,Volume\n{t:%d.%m.%Y %T}.000,{o},{h},{l},{c},{v}",
    "Dukascopy, local": "Local time,Open,High,Low,Close,Volume\n"
    "{e:%d.%m.%Y %T}.000 GMT+0100,{o},{h},{l},{c},{v}",
    "Dukascopy, named": "Europe/Berlin,Open,High,Low,Close,Volume\n{e:%F %T},{o},{h},{l},{c},{v}",
    "JForex": "Time (UTC),Open,High,Low,Close,Volume \n{t:%Y.%m.%d %T},{o},{h},{l},{c},{v}",
    "Interactive Brokers": "date,open,high,low,close,volume,average,barCount\n"
    "{e:%Y%m%d %T} Europe/Zurich,{o},{h},{l},{c},{v},{c},9",
    "TradingView": "time,open,high,low,close,Volume MA,High,Volume\n{s},{o},{h},{l},{c},NaN,1,{v}",
    "EODHD": "Timestamp,Gmtoffset,Datetime,Open,High,Low,Close,Volume\n"
    '{s},0,"{t:%F %T}",{o},{h},{l},{c},{v}',
    "Binance, microseconds": "{s}000000,{o},{h},{l},{c},{v},{z}999999,1.5,3,1.0,1.0,0",
    "only a close time": "close_time,open,high,low,close,volume\n{z}999,{o},{h},{l},{c},{v}",
    "Coinbase": "{s},{l},{h},{o},{c},{v}",
    "Bitfinex": "{s}000,{o},{c},{h},{l},{v}",
    "Kraken's API": "{s},{o},{h},{l},{c},{c},{v},12",
    "epoch with a point": "Timestamp,Open,High,Low,Close,Volume\n{s}.0,{o},{h},{l},{c},{v}",
    "a zone in a title": "Time zone: UTC+1\n\nTime,Open,High,Low,Close,Volume\n"
    "{e:%F %R},{o},{h},{l},{c},{v}",
    "a zone's abbreviation": "Time,O,H,L,C,V\n{e:%F %R} CET,{o},{h},{l},{c},{v}",
    "JavaScript": "Time,O,H,L,C,V\n{e:%a %b %d %Y %T} GMT+0100 (Central European Time),"
    "{o},{h},{l},{c},{v}",
}
NEED_A_ZONE = {
    "Sierra Chart": "Date, Time, Open, High, Low, Last, Volume, NumberOfTrades, BidVolume, AskVolume\n"
    "{t.year}/{t.month}/{t.day}, {t:%T}, {o}, {h}, {l}, {c}, {v}, 4, 1, 2",
    "Finam": "<TICKER>,<PER>,<DATE>,<TIME>,<OPEN>,<HIGH>,<LOW>,<CLOSE>,<VOL>\n"
    "SBER,60,{t:%Y%m%d,%H%M%S},{o},{h},{l},{c},{v}",
    "Stooq, its zeros lost": "<TICKER>,<PER>,<DATE>,<TIME>,<OPEN>,<HIGH>,<LOW>,<CLOSE>,<VOL>,<OPENINT>\n"
    "A.US,60,{t:%Y%m%d},{t.hour}0000,{o},{h},{l},{c},{v},0",
    "TradeStation": '"Date","Time","Open","High","Low","Close","Up","Down"\n'
    "{e:%m/%d/%Y,%R},{o},{h},{l},{c},{v},0",
    "Kibot": "{t:%m/%d/%Y,%R},{o},{h},{l},{c},{v}",
    "FirstRate": "{t:%F %T},{o},{h},{l},{c},{v}",
    "Forex Tester": "EURUSD,{t:%Y%m%d,%H%M%S},{o},{h},{l},{c},{v}",
    "MetaTrader 5 chart": "{t:%Y.%m.%d %R},{o},{h},{l},{c},{v},0",
    "MetaTrader 5 in Python": ",time,open,high,low,close,tick_volume,spread,real_volume\n"
    "{n},{s},{o},{h},{l},{c},{v},12,0",
    "Twelve Data": "datetime;open;high;low;close;volume\n{t:%F %T};{o};{h};{l};{c};{v}",
    "Alpha Vantage": "date,1. open,2. high,3. low,4. close,5. volume\n{t:%F %T},{o},{h},{l},{c},{v}",
    "one side of a quote": "Date,BidOpen,BidHigh,BidLow,BidClose,Volume\n{t:%F %T},{o},{h},{l},{c},{v}",
    "a 12-hour clock": "Date,Time,Open,High,Low,Close,Volume\n"
    "{t.month}/{t.day}/{t:%y,%I:%M:%S %p},{o},{h},{l},{c},{v}",
    "spaces": "Date Open  High Low Close Volume\n  {t:%F %R}   {o} {h}  {l} {c} {v} ",
    "digits alone": "datetime|open|high|low|close|volume\n{t:%Y%m%d%H%M}|{o}|{h}|{l}|{c}|{v}",
    "serial numbers": "Time,Open,High,Low,Close,Volume\n{serial:.5f},{o},{h},{l},{c},{v}",
    "serial date and time": "Date,Time,Open,High,Low,Close,Volume\n"
    "45365,{fraction:.6f},{o},{h},{l},{c},{v}",
    "when it was exported": "Exported 2024-04-01 10:00 UTC\nTime,Open,High,Low,Close,Volume\n"
    "{t:%F %R},{o},{h},{l},{c},{v}",
}
DAILY = {
    "Bloomberg": "Security,SPX Index\nStart Date,3/13/2024\n\n"
    "Dates,PX_OPEN,PX_HIGH,PX_LOW,PX_LAST,PX_VOLUME\n{t:%m/%d/%Y},{o},{h},{l},{c},{v}",
    "quantmod": '"Index","SPY.Open","SPY.High","SPY.Low","SPY.Close","SPY.Volume","SPY.Adjusted"\n'
    "{t:%F},{o},{h},{l},{c},{v},{c}",
    "Tiingo": "date,close,high,low,open,volume,adjClose,adjHigh,adjLow,adjOpen,adjVolume,divCash\n"
    "{t:%F},{c},{h},{l},{o},{v},{c},{h},{l},{o},{v},0.0",
    "NSE": "Date ,series ,OPEN ,HIGH ,LOW ,PREV. CLOSE ,ltp ,close ,vwap ,52W H ,52W L ,VOLUME \n"
    '{t:%d-%b-%Y},EQ,"{o:,}","{h:,}","{l:,}",1,2,"{c:,}",3,4,5,"{v:,.0f}"',
    "MarketWatch": 'Date,Open,High,Low,Close,Volume\n{t:%m/%d/%Y},"${o:,}","${h:,}","${l:,}","${c:,}",{v}',
    "Google Finance": "Date,Open,High,Low,Close,Volume\n{t:%m/%d/%Y} 16:00:00,{o},{h},{l},{c},{v}",
    "Yahoo's page": "Date\tOpen\tHigh\tLow\tClose*\tAdj Close**\tVolume\n"
    "{t:%b %d, %Y}\t{o:,}\t{h:,}\t{l:,}\t{c:,}\t{c:,}\t{v:,.0f}",
    "Yahoo without its header": "{t:%F},{o},{h},{l},{c},{c},{v}",
    "yfinance by ticker": "Ticker,SPY,SPY,SPY,SPY,SPY\nPrice,Open,High,Low,Close,Volume\nDate,,,,,\n"
    "{t:%F},{o},{h},{l},{c},{v}",
    "pandas without names": ",0,1,2,3,4\n{t:%F},{o},{h},{l},{c},{v}",
    "R": '"Open","High","Low","Close","Volume"\n"{t:%F}",{o},{h},{l},{c},{v}',
    "futures": "Date,Open,High,Low,Settle,Volume,Open Interest\n{t:%Y%m%d},{o},{h},{l},{c},{v},77",
    "NinjaTrader": "{t:%Y%m%d};{o};{h};{l};{c};{v}",
    "units": "Date,Open (USD),High (USD),Low (USD),Close (USD),Volume (shares)\n"
    "{t:%A %d %B %Y},{o},{h},{l},{c},{v}",
    "Investing.com, German": '"Datum","Zuletzt","Eröffn.","Hoch","Tief","Vol.","+/- %"\n'
    '"{t:%d.%m.%Y}","{C}","{O}","{H}","{L}","{K}K","0,37%"',
    "Investing.com, French": '"Date","Dernier","Ouv."," Plus Haut","Plus Bas","Vol.","Variation %"\n'
    '"{t:%d/%m/%Y}","{C}","{O}","{H}","{L}","{K}K","0,37%"',
    "Investing.com, Spanish": "Fecha;Último;Apertura;Máximo;Mínimo;Vol.\n"
    "{t.day} de marzo de 2024;{C} €;{O} €;{H} €;{L} €;{v:.0f}",
    "Ariva": "Datum;Erster;Hoch;Tief;Schlusskurs;Stuecke\n{t.day}. Mär 24;{O};{H};{L};{C};{v:.0f}",
    "Stooq, Polish": "Data,Otwarcie,Najwyzszy,Najnizszy,Zamkniecie,Wolumen\n{t:%F},{o},{h},{l},{c},{v}",
    "Japanese": "日付,始値,高値,安値,終値,出来高\n2024年3月{t.day}日,{o},{h},{l},{c},{v}",
}


def continental(number):
    return f"{number:,.2f}".translate(str.maketrans(",.", ".,"))


def sample(template, times):
    *top, pattern = template.split("\n")
    rows = []
    for n, (t, (o, h, lo, c, v)) in enumerate(zip(times, BARS, strict=True)):
        s = int(t.timestamp())
        cells = {"o": o, "h": h, "l": lo, "c": c}
        cells |= {name.upper(): continental(price) for name, price in cells.items()}
        cells |= {"serial": s / 86400 + 25569, "fraction": t.hour / 24, "K": continental(v / 1000)}
        rows.append(
            pattern.format(t=t, e=t + timedelta(hours=1), s=s, z=s + 3599, n=n, v=v, **cells)
        )
    return "\n".join([*top, *rows]) + "\n"


def expected(times):
    return [(f"{t:%Y-%m-%d %H:%M}", *bar) for t, bar in zip(times, BARS, strict=True)]


@pytest.mark.parametrize("vendor", STATE_THEIR_ZONE)
def test_a_stated_zone_is_enough_and_wins_over_the_flag(read, vendor, caplog):
    text = sample(STATE_THEIR_ZONE[vendor], HOURS)
    assert read.rows(text) == read.rows(text, tz="Asia/Tokyo") == expected(HOURS)
    assert "--tz Asia/Tokyo is not used" in caplog.text


@pytest.mark.parametrize("vendor", NEED_A_ZONE)
def test_intraday_times_need_a_zone(read, vendor):
    text = sample(NEED_A_ZONE[vendor], HOURS)
    assert "--tz" in read.refusal(text)
    assert read.rows(text, tz="UTC") == expected(HOURS)


@pytest.mark.parametrize("vendor", DAILY)
def test_daily_bars_need_no_flag(read, vendor):
    assert read.rows(sample(DAILY[vendor], DAYS)) == expected(DAYS)


@pytest.mark.parametrize("vendor", ["Investing.com, German", "Investing.com, Spanish"])
def test_a_legacy_code_page(read, vendor):
    text = sample(DAILY[vendor], DAYS).encode("cp1252")
    assert read.rows(text, encoding="cp1252") == expected(DAYS)


def test_histdata_and_ninjatrader_look_alike(read):
    text = sample("{t:%Y%m%d %H%M%S};{o};{h};{l};{c};{v}", HOURS)
    message = read.refusal(text, tz="UTC")
    assert "--stamp open reads a bar from 2024-03-14 09:00 to 2024-03-14 10:00" in message
    assert read.times(text, tz="UTC", stamp="open")[0] == "2024-03-14 09:00"
    assert read.times(text, tz="UTC", stamp="close")[0] == "2024-03-14 08:00"


@pytest.mark.parametrize(
    ("template", "columns"),
    [
        ("{v},{c},{l},{h},{o},{t:%F}", "volume,close,low,high,open,date"),
        ("{t:%F},{c},{o},{h},{l},7,{v}", "time, close, open, high, low, -, volume"),
        ("Wann,A,B,C2,D,E\n{t:%F},{o},{h},{l},{c},{v}", "date,open,high,low,close,volume"),
        ("Date,Anfang,High,Low,Close,Volume\n{t:%F},{o},{h},{l},{c},{v}", "open=Anfang"),
        ("Date,Alku,Ylin,Alin,Close,Volume\n{t:%F},{o},{h},{l},{c},{v}", "open=2,high=3,low=4"),
        (
            "Price,Close,Close,High,High,Low,Low,Open,Open,Volume\nTicker,A,B,A,B,A,B,A,B,A\n"
            "{t:%F},{c},1,{h},1,{l},1,{o},1,{v}",
            "time,close,-,high,-,low,-,open,-,volume",
        ),
    ],
)
def test_an_unknown_layout_needs_its_columns(read, template, columns):
    text = sample(template, DAYS)
    assert "--columns" in read.refusal(text)
    assert read.rows(text, columns=columns) == expected(DAYS)


def test_a_close_in_the_place_of_the_open_is_noticed(read):
    frame = pl.DataFrame(synthetic_bars(40, 1).columns)
    swapped = frame.select("time_ms", "close", "high", "low", "open", "volume")
    assert "--columns" in read.refusal(swapped.write_csv(include_header=False))
    assert len(read(frame.reverse().write_csv(include_header=False)).bars) == 40


def test_a_wrong_column_role_is_named(read):
    text = sample("{t:%F},{c}", DAYS)
    assert "did you mean 'close'" in read.refusal(text, columns="time,clse")
    assert "names 3 columns" in read.refusal(text, columns="time,open,close")


@pytest.mark.parametrize("header", ["Date,Close\n", "observation_date,SP500\n", "DATE,VALUE\n", ""])
def test_closes_alone(read, header):
    text = header + "2024-01-02,4.5\n2024-01-03,.\n2024-01-04,-0.25\n2024-01-05,0\n"
    assert read.rows(text) == [
        ("2024-01-02 00:00", 4.5, 4.5, 4.5, 4.5, 0),
        ("2024-01-04 00:00", -0.25, -0.25, -0.25, -0.25, 0),
        ("2024-01-05 00:00", 0, 0, 0, 0, 0),
    ]


def test_bars_of_both_sides_become_the_mid_and_give_the_spread(read):
    text = (
        "DateTime,BidOpen,BidHigh,BidLow,BidClose,AskOpen,AskHigh,AskLow,AskClose\n"
        "2024-01-02,10,12,9,11,11,13,10,11.5\n2024-01-03,11,12,9,10,12,13,10,10.5\n"
    )
    assert read.rows(text)[0] == ("2024-01-02 00:00", 10.5, 12.5, 9.5, 11.25, 0)
    assert read(text).spread == 0.5


def test_several_symbols_are_never_spliced(read):
    text = "date,ticker,close\n2024-01-02,A,1\n2024-01-03,A,2\n2024-01-04,B,70\n2024-01-05,B,71\n"
    assert "--symbol A" in read.refusal(text)
    assert [row[4] for row in read.rows(text, symbol="b")] == [70, 71]
    assert "unknown symbol 'C'" in read.refusal(text, symbol="C")
