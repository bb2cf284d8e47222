import pytest

from aura.faults import Refusal
from aura.nodes.arithmetic import lin_comb
from aura.nodes.averages import sma
from aura.nodes.broker import exposure, sim_broker
from tests.nodes.support import listed, run

RISING = [100 + 2 * t for t in range(1, 8)]


def pips(prices, pip_size=1):
    return listed(lambda x: sim_broker(exposure(sma(x, 2) - sma(x, 4), 4), x, pip_size), prices)


def test_exposure_is_the_clamped_share():
    signal = [0, 5, 10, 25, -7, -40, 3]
    assert listed(lambda x: exposure(x, 10), signal) == [0, 0.5, 1, 1, -0.7, -1, 0.3]


def test_exposure_waits_for_its_input():
    assert listed(lambda x: exposure(sma(x, 2), 4), [1, 3]) == [None, 0.5]


def test_the_broker_yields_from_the_first_price_and_pays_the_previous_exposure():
    assert pips(RISING) == [0, 0, 0, 0, 1, 2, 3]


def test_a_short_gains_on_a_falling_market():
    assert pips(RISING[::-1]) == [0, 0, 0, 0, 1, 2, 3]


def test_doubling_the_pip_size_halves_the_curve_exactly():
    prices = [1.1, 1.13, 1.17, 1.16, 1.21, 1.19, 1.3, 1.27]
    assert pips(prices, 0.0002) == [total / 2 for total in pips(prices, 0.0001)]
    assert pips(prices)[-1] != 0


def test_the_pip_size_is_never_a_stream():
    with pytest.raises(Refusal, match="a fixed value, not a stream"):
        run(lambda x: sim_broker(exposure(x), x, x), RISING)


def test_two_crosses_sum_into_one_exposure():
    def blend(x):
        return exposure(lin_comb(sma(x, 2) - sma(x, 4), sma(x, 1) - sma(x, 2), w=(1, 0.5)), 5)

    assert listed(blend, RISING) == [None] * 3 + [0.5] * 4
