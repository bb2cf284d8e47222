"""Each indicator against TA-Lib, on real bars."""

import gzip
from types import SimpleNamespace

import numpy as np
import pytest
import talib

from aura.nodes import averages, events, momentum, rolling, trend, volatility, volume
from tests.nodes.support import run

FIELDS = ("high", "low", "close", "volume")
FILES = {
    "GER40_M15_mt5py.csv.gz": (",", (2, 3, 4, 5)),
    "EURUSD_H1_mt5.csv.gz": ("\t", (3, 4, 5, 6)),
}
BARS = 2500


def hlc(b):
    return b.high, b.low, b.close


# Ours and theirs, which must agree on every bar, the warm-up included.
SAME = {
    "Sma": (lambda b, n: averages.sma(b.close, n), lambda b, n: talib.SMA(b.close, n)),
    "Ema": (lambda b, n: averages.ema(b.close, n), lambda b, n: talib.EMA(b.close, n)),
    "Wilder": (lambda b, n: averages.wilder(b.close, n), lambda b, n: talib.RMA(b.close, n)),
    "Wma": (lambda b, n: averages.wma(b.close, n), lambda b, n: talib.WMA(b.close, n)),
    "Hull": (lambda b, n: averages.hull(b.close, n), lambda b, n: talib.HMA(b.close, n)),
    "Kama": (lambda b, n: averages.kama(b.close, n), lambda b, n: talib.KAMA(b.close, n)),
    "Change": (lambda b, n: events.change(b.close, n), lambda b, n: talib.MOM(b.close, n)),
    "RollingSum": (
        lambda b, n: rolling.rolling_sum(b.close, n),
        lambda b, n: talib.SUM(b.close, n),
    ),
    "RollingMin": (lambda b, n: rolling.rolling_min(b.low, n), lambda b, n: talib.MIN(b.low, n)),
    "RollingMax": (lambda b, n: rolling.rolling_max(b.high, n), lambda b, n: talib.MAX(b.high, n)),
    "Deviation": (
        lambda b, n: rolling.deviation(b.close, n, sample=False),
        lambda b, n: talib.STDDEV(b.close, n),
    ),
    "Covariance": (
        lambda b, n: rolling.covariance(b.close, b.close, n, sample=False),
        lambda b, n: talib.VAR(b.close, n),
    ),
    "Correlation": (
        lambda b, n: rolling.correlation(b.high, b.low, n),
        lambda b, n: talib.CORREL(b.high, b.low, n),
    ),
    "Slope": (
        lambda b, n: rolling.slope(b.close, n),
        lambda b, n: talib.LINEARREG_SLOPE(b.close, n),
    ),
    "MeanDeviation": (
        lambda b, n: rolling.mean_deviation(b.close, n),
        lambda b, n: talib.AVGDEV(b.close, n),
    ),
    "Rsi": (lambda b, n: momentum.rsi(b.close, n), lambda b, n: talib.RSI(b.close, n)),
    "RateOfChange": (
        lambda b, n: momentum.rate_of_change(b.close, n),
        lambda b, n: talib.ROC(b.close, n),
    ),
    "Cci": (lambda b, n: momentum.cci(*hlc(b), n), lambda b, n: talib.CCI(*hlc(b), n)),
    "Stochastic": (
        lambda b, n: momentum.stochastic(*hlc(b), n, 3, 4),
        lambda b, n: (
            talib.STOCH(*hlc(b), n, 3, 0, 1, 0)[0],
            talib.STOCH(*hlc(b), n, 3, 0, 4, 0)[1],
        ),
    ),
    "TrueRange": (lambda b, n: volatility.true_range(*hlc(b)), lambda b, n: talib.TRANGE(*hlc(b))),
    "Atr": (lambda b, n: volatility.atr(*hlc(b), n), lambda b, n: talib.ATR(*hlc(b), n)),
    "Bollinger": (
        lambda b, n: volatility.bollinger(b.close, n, 1.5),
        lambda b, n: talib.BBANDS(b.close, n, 1.5, 1.5),
    ),
    "Donchian": (
        lambda b, n: volatility.donchian(b.high, b.low, n),
        lambda b, n: talib.DONCHIAN(b.high, b.low, n),
    ),
    "Supertrend": (
        lambda b, n: trend.supertrend(*hlc(b), n, 2.0),
        lambda b, n: talib.SUPERTREND(*hlc(b), n, 2.0),
    ),
    "DirectionalMovement": (
        lambda b, n: trend.directional_movement(b.high, b.low),
        lambda b, n: (talib.PLUS_DM(b.high, b.low, 1), talib.MINUS_DM(b.high, b.low, 1)),
    ),
    "ParabolicSar": (
        lambda b, n: trend.parabolic_sar(b.high, b.low, n / 500, 0.2).line,
        lambda b, n: talib.SAR(b.high, b.low, n / 500, 0.2),
    ),
    "TypicalPrice": (
        lambda b, n: volume.typical_price(*hlc(b)),
        lambda b, n: talib.TYPPRICE(*hlc(b)),
    ),
    "Obv": (lambda b, n: volume.obv(b.close, b.volume), lambda b, n: talib.OBV(b.close, b.volume)),
    "Vwap": (
        lambda b, n: volume.vwap(b.close * 0, *hlc(b), b.volume),
        lambda b, n: talib.VWAP(*hlc(b), b.volume),
    ),
}

# These start differently, as their documentation says, and must then converge.
CONVERGING = {
    "Macd": (
        lambda b, n: momentum.macd(b.close, n, 2 * n, 9),
        lambda b, n: talib.MACD(b.close, n, 2 * n, 9),
    ),
    "Adx": (
        lambda b, n: trend.adx(*hlc(b), n),
        lambda b, n: [f(*hlc(b), n) for f in (talib.ADX, talib.PLUS_DI, talib.MINUS_DI)],
    ),
    "Keltner": (
        lambda b, n: volatility.keltner(*hlc(b), n, 10, 1.5),
        lambda b, n: talib.KC(*hlc(b), n, 10, 1.5),
    ),
}


@pytest.fixture(scope="module", params=FILES)
def real(request, shared):
    delimiter, columns = FILES[request.param]
    with gzip.open(shared / "market/history" / request.param, "rt") as file:
        table = np.loadtxt(file, delimiter=delimiter, usecols=columns, skiprows=1, max_rows=BARS)
    return table.T.copy()


def both(pair, columns, length):
    def bars(*fields):
        return SimpleNamespace(**dict(zip(FIELDS, fields, strict=True)))

    ours = run(lambda *streams: pair[0](bars(*streams), length), *columns)
    return np.atleast_2d(ours), np.atleast_2d(np.array(pair[1](bars(*columns), length), float))


def assert_close(ours, theirs):
    for mine, other in zip(ours, theirs, strict=True):
        scale = np.nanmax(np.abs(other))
        np.testing.assert_allclose(mine, other, rtol=0, atol=1e-9 * scale)


@pytest.mark.parametrize("length", [5, 30])
@pytest.mark.parametrize("name", SAME)
def test_equal_on_every_bar(name, length, real):
    ours, theirs = both(SAME[name], real, length)
    if name == "Supertrend":  # TA-Lib's direction is an integer, and 0 while cold
        theirs[1][theirs[1] == 0] = np.nan
    assert_close(ours, theirs)


@pytest.mark.parametrize("length", [5, 30])
@pytest.mark.parametrize("name", CONVERGING)
def test_equal_once_the_start_is_forgotten(name, length, real):
    ours, theirs = both(CONVERGING[name], real, length)
    assert np.isnan(ours).any(axis=0).sum() == np.isnan(theirs).any(axis=0).sum()
    assert_close(ours[:, 1000:], theirs[:, 1000:])
