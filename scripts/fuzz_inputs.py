"""Sound inputs of each kind, for the fuzzer to damage."""

import gzip
import io
import zipfile
from datetime import datetime, timedelta
from random import Random

import polars as pl

QUANTITIES = (
    "The spread is 1.2 pips, and commission is 2 bp a side on 3 lots.",
    "She walked two and a half miles in an hour and 20 minutes on 3 June 2024.",
    "Three quarters of $1,200.50 is half a percent more than minus five euros.",
    "a dozen eggs weigh 2 1/2 pounds at 15 dollars per kg, twice as much as in Q3 2023",
    "one hundred and twenty-three thousand four hundred fifty-six point seven metres",
    "From March 2021 to the 21st of May, 1.5 million shares fell 3.5% at 5km/h, 10:30 am.",
)
PROBLEMS = (
    "Ann has 12 apples. She gives 5 apples to Bob. How many apples does Ann have now?",
    "A box holds 6 pens. Tom buys 4 boxes. Each pen costs $2. How much does he spend in total?",
    "Mia has 3 times as many books as Leo. Together they have 48 books. How many does Leo have?",
    "A class has 30 students. Two fifths of them are girls. How many boys are in the class?",
    "Sam earns $15 an hour. He works 8 hours a day for 2 weeks. How much money does he earn?",
    "A shirt costs $40. It is 25% off. Joe pays with $50. How much change does he get?",
    "Kim is 4 years older than Lee. Lee is 9 years old. How old will Kim be in 3 years?",
    "Eva had 20 cookies, ate half of them and shared the rest equally among 5 friends. "
    "How many cookies did each friend get?",
    "A train travels 120 miles in 2 hours. How many minutes does it take to travel 30 miles?",
    "Max has 7 fewer red balls than blue balls. If he has 11 blue balls, how many balls has he?",
)
QUESTIONS = (
    "What is a drawdown?",
    "Why does overfitting happen?",
    "What causes slippage?",
    "Does sample_cross have an edge on SYNTH_EDGE?",
    "What is the difference between expectancy and win rate?",
    "Which run of sma_cross has the best net expectancy?",
    "How many pips is 0.0012? Is it true that costs never reduce profit?",
    "Compare sma_cross with macd on SYNTH_NOISE in 2024.",
    *PROBLEMS[:2],
)
# A header, and the form of a row.
_LAYOUTS = (
    ("time,open,high,low,close,volume", "{t:%Y-%m-%dT%H:%M:%S}Z,{o},{h},{l},{c},10"),
    ("Date,Open,High,Low,Close,Adj Close,Volume", "{day:%Y-%m-%d},{o},{h},{l},{c},{l},10"),
    (
        "<DATE>\t<TIME>\t<OPEN>\t<HIGH>\t<LOW>\t<CLOSE>",
        "{t:%Y.%m.%d}\t{t:%H:%M}\t{o}\t{h}\t{l}\t{c}",
    ),
    ("", "{t:%Y%m%d %H%M%S};{o};{h};{l};{c};0"),
    ("", "{ms},{o},{h},{l},{c},3.5,{end},1,2,3,4,0"),
    ("Datum;Eröffnung;Hoch;Tief;Schluss", "{day:%d.%m.%Y};{o};{h};{l};{c}"),
    ('"Date","Price","Open","High","Low","Vol."', '"{day:%b %d, %Y}","{c}","{o}","{h}","{l}","1K"'),
    ("timestamp,bid,ask", "{t:%Y-%m-%d %H:%M:%S}.123+02:00,{l},{h}"),
    ("symbol,date,time,close", "ABC,{t:%m/%d/%Y},{t:%I:%M %p},{c}"),
)


def table_lines(random: Random) -> list[str]:
    """The lines of a small file of bars or ticks, in one of several vendors' layouts."""
    header, row = random.choice(_LAYOUTS)
    start, lines = datetime(2024, 3, 30, 20), [header] if header else []
    for at in range(random.choice((1, 3, 20, 20))):
        price, ms = 100 + random.randrange(40) / 4, 1_711_828_800_000 + at * 3_600_000
        prices = {"o": price, "h": price + 1, "l": price - 1, "c": price + 0.5}
        times = {"t": start + timedelta(hours=at), "day": start + timedelta(days=at)}
        lines.append(row.format(**prices, **times, ms=ms, end=ms + 3_599_999))
    return lines


def packed(data: bytes, random: Random) -> tuple[str, bytes]:
    """The suffix and the bytes of a gzip, zip, Parquet or Excel file."""
    out = io.BytesIO()
    times = [datetime(2024, 1, 2, hour) for hour in range(9)]
    frame = pl.DataFrame({"time": times, "open": 2.0, "high": 3.0, "low": 1.0, "close": 2.5})
    match suffix := random.choice((".csv.gz", ".zip", ".parquet", ".xlsx")):
        case ".csv.gz":
            out.write(gzip.compress(data, mtime=0))
        case ".zip":
            with zipfile.ZipFile(out, "w") as archive:
                archive.writestr(zipfile.ZipInfo("bars.csv"), data, zipfile.ZIP_DEFLATED)
        case ".parquet":
            frame.write_parquet(out)
        case _:
            frame.write_excel(out)
    return suffix, out.getvalue()
