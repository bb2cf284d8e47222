"""What vendors call their columns, and the order of those that they do not name.

This module is data. A new vendor is a word in `NAMES` or a row in `LAYOUTS`.
"""

from typing import NamedTuple

from aura.market.reading.choices import Stamp

# Names are compared without case, accents, spaces or punctuation. Where a file has several names
# of one meaning, the earliest here is taken.
NAMES = {
    "time": """
        time_ms timestamp_ms time_period_start open_time time_open start_time time_start
        period_start window_start bar_time begin start unix unix_timestamp unix_time epoch
        timestamp ts_event date_time datetime time_msc transact_time trade_time time date
        gmt_time utc_time local_time ts t mts dt trade_date trading_date dtyyyymmdd yyyymmdd
        observation_date snapped_at hour datum zeit uhrzeit zeitstempel fecha hora
        heure data ora czas tijd tid dato tarih saat tanggal дата время 日期 时间 時間 日付 日時
        日付け 時刻 날짜 일자 시간
    """,
    "close_time": "close_time time_close end_time time_end time_period_end period_end end",
    "open": """
        open o opening px_open first op eröffnung eroeffnung eröffn eröffnungskurs erster
        erster_kurs ouverture ouv apertura abertura otwarcie openingskoers öppen öppning açılış
        pembukaan открытие откр 开盘 开盘价 開盤 開盤價 始値 시가
    """,
    "high": """
        high h highest hi px_high max maximum day_high hoch höchst höchstkurs tageshoch haut
        plus_haut máximo máxima massimo najwyższy hoog högst högsta yüksek tertinggi максимум макс
        最高 最高价 最高價 高 高値 고가
    """,
    "low": """
        low l lowest lo px_low min minimum day_low tief tiefst tiefstkurs tagestief bas plus_bas
        mínimo mínima najniższy laag lägst lägsta düşük terendah минимум мин 最低 最低价 最低價 低
        安値 저가
    """,
    "close": """
        close c closing close_last px_last schluss schlusskurs clôture fermeture cierre fechamento
        chiusura zamknięcie slot slotkoers stängning kapanış закрытие
        收盘 收盘价 收盤 收盤價 終値 종가
    """,
    # The close beside an open, a high and a low; alone, a series of closes or of trades.
    "price": """
        last latest ltp last_trade price trade_price p zuletzt letzter letzter_kurs kurs dernier
        cours último ostatnio laatste senaste şimdi son terakhir цена settle settlement mid
        midpoint nav value rate
    """,
    "adj_close": """
        adj_close adjusted_close close_adj close_adjusted adjusted adj adj_schluss
        bereinigter_schlusskurs cours_de_clôture_ajusté clôture_ajustée cierre_ajustado
        chiusura_aggiustata fechamento_ajustado 調整後終値
    """,
    "volume": """
        volume real_volume vol v total_volume base_volume volume_from volume_traded traded_volume
        px_volume shares_traded size qty quantity amount volumen stücke stuecke volumi wolumen volym
        hacim объем 成交量 交易量 出来高 거래량
    """,
    "tick_volume": "tick_volume tickvol",
    "up_volume": "up up_volume up_ticks",
    "down_volume": "down down_volume down_ticks",
    "bid": "bid best_bid bid_px bid_px_00 bp geld",
    "ask": "ask best_ask ask_px ask_px_00 ap offer brief",
    "symbol": "symbol ticker instrument pair currency_pair contract ric ts_code code sym",
}

# Words that may stand beside a price's name without changing its meaning.
FILLERS = "price prices px value index quote mid preis prix precio preço de cours"
CURRENCIES = """
    USD USDT EUR GBP GBX JPY CHF CAD AUD NZD CNY HKD SGD INR KRW SEK NOK DKK PLN CZK HUF RUB TRY
    BRL MXN ZAR Fr kr zł Kč Ft Rs
"""

# Columns that mark a vendor whose stamps are closes, and one whose epoch times are not UTC but
# the wall clock of a broker's server.
CLOSE_STAMPED = (
    ("TradeStation", ("date", "time", "up")),
    ("TradeStation", ("date", "time", "vol", "oi")),
    ("MultiCharts", ("date", "time", "total_volume")),
    ("MultiCharts", ("date", "time", "up_volume")),
)
SERVER_CLOCKED = (("tick_volume", "real_volume"), ("time_msc", "flags"))
# The first words of a note, packed beside the data, that names a vendor whose stamps are opens.
OPEN_STAMPED_NOTES = ("HistData.com",)


class Headerless(NamedTuple):
    """Columns without names. The first layout that the values bear out is taken.

    `-` is a column that is not read, and `...` any number of them. `time` is any kind of time;
    `epoch`, `date`, `clock` and the words in `SPELLINGS` are particular kinds. With no `stamp`,
    its vendors differ, and `vendors` says how.
    """

    vendors: str
    columns: str
    stamp: Stamp | None = "open"


SPELLINGS = {
    "compact_time": r"\d{8} +\d{6}",
    "dotted_date": r"\d{4}\.\d\d\.\d\d",
    "flag": r"(?i)true|false",
}

LAYOUTS = (
    Headerless(
        "HistData stamps the open, and NinjaTrader the close",
        "compact_time open high low close volume ...",
        None,
    ),
    Headerless("Yahoo", "time open high low close adj_close volume"),
    Headerless("MetaTrader", "dotted_date clock open high low close volume ..."),
    Headerless(
        "TradeStation stamps the close, and others the open",
        "date clock open high low close volume -",
        None,
    ),
    Headerless("Kibot", "date clock open high low close volume"),
    Headerless("an index", "date clock open high low close"),
    Headerless("Forex Tester", "symbol date clock open high low close volume ..."),
    Headerless("Kraken's API", "epoch open high low close vwap volume -"),
    Headerless("MetaTrader 5, Binance, Kraken and others", "time open high low close volume ..."),
    Headerless("Coinbase", "epoch low high open close volume"),
    Headerless("Bitfinex or KuCoin", "epoch open close high low volume ..."),
    Headerless("MetaStock", "symbol time open high low close volume ..."),
    Headerless("an index", "time open high low close"),
    Headerless("NinjaTrader ticks", "time - bid ask volume"),
    Headerless("Kibot ticks", "date clock - bid ask volume"),
    Headerless("TrueFX", "symbol time bid ask"),
    Headerless("HistData ticks", "time bid ask volume"),
    Headerless("Dukascopy ticks", "time bid ask - -"),
    Headerless("Dukascopy ticks", "time ask bid - -"),
    Headerless("MetaTrader ticks", "time bid ask"),
    Headerless("MetaTrader ticks", "date clock bid ask"),
    Headerless("Binance trades", "- price volume - epoch flag ..."),
    Headerless("Binance aggregate trades", "- price volume - - epoch flag ..."),
    Headerless("Kraken or NinjaTrader trades", "time price volume"),
    Headerless("a series of closes", "time price"),
)

# Abbreviations, written after a time, that have one meaning in markets: hours east of UTC.
ABBREVIATIONS = {
    "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "EET": 2, "EEST": 3, "MSK": 3,
    "HKT": 8, "SGT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11,
}  # fmt: skip
# Zones as a header names them. EST and EET are missing on purpose: vendors mean several clocks by
# each.
ZONE_WORDS = {
    "ET": "America/New_York",
    "EASTERN": "America/New_York",
    "CT": "America/Chicago",
    "CET": "Europe/Berlin",
    "JST": "Asia/Tokyo",
}
