"""Prices as traders quote them, with no sign of a currency: "Entry 52.50, stop 51.30"."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from aura.knowledge.frame.idioms.base import led_by
from aura.knowledge.frame.words import NOTHING, Word, as_noun
from aura.knowledge.kernel.units import Unit

LEVELS = ("entry", "stop", "target")
_FILLS = ("buy", "sell", "short", "cover", "close", "exit", "enter")
_AFTER_A_PRICE = ("", ",", "and", "with", "each", "per")
# Where shares are quoted in a minor unit, as in London, a bare price need not be in pounds.
_QUOTED_WHOLE = ("dollar", "euro")
_WIDEST_MOVE = Fraction(3, 2)
_UNNAMED = Unit("unit:price", "price unit", "money", Fraction(1), "price unit")


def with_plain_quotes(sentences: list[list[Word]]) -> list[list[Word]]:
    """The sentences of a note on one position, with each price and level told in full."""
    words = [word for sentence in sentences for word in sentence]
    texts = {word.text for word in words}
    if not ("shares" in texts or {"entry", "stop"} <= texts):
        return sentences
    prices = [price for sentence in sentences for price in _prices(sentence)]
    if (currency := _currency_of(words)) and _are_close(prices):
        sentences = [
            [replace(word, unit=currency) if word in prices else word for word in sentence]
            for sentence in sentences
        ]
    return [_with_levels_told(sentence) for sentence in sentences]


def _are_close(prices: list[Word]) -> bool:
    """A number far from the other prices may be an hour, or a distance in cents."""
    values = [price.value for price in prices if price.value]
    return len(values) > 1 and max(values) <= _WIDEST_MOVE * min(values)


def _currency_of(words: list[Word]) -> Unit | None:
    """The unit of a bare price; None if it is in doubt, or the levels may be counts of pips."""
    named = {word.unit for word in words if word.unit and word.unit.dimension == "money"}
    if len(named) > 1 or any(word.lemma in ("pip", "point", "tick", "lot") for word in words):
        return None
    currency = next(iter(named), _UNNAMED)
    return currency if currency.name in (*_QUOTED_WHOLE, _UNNAMED.name) else None


def _prices(words: list[Word]) -> Iterator[Word]:
    """The numbers that stand where the price of a fill or a level would."""
    padded = [NOTHING, NOTHING, *words, NOTHING]
    fills = any(word.verb in _FILLS or word.text == "shorted" for word in words)
    for at, word in enumerate(words):
        earlier, before, _, following = padded[at : at + 4]
        linked = earlier.text in LEVELS and before.text in ("is", "at", ":")
        quoted = before.text in LEVELS or linked or (fills and before.text == "at")
        may_be_money = word.has("cardinal") and (not word.unit or word.unit.dimension == "money")
        if quoted and may_be_money and following.text in _AFTER_A_PRICE:
            yield word


def _with_levels_told(words: list[Word]) -> list[Word]:
    """ "Entry $50, stop $48" is "the entry is $50 and the stop is $48"."""
    listed = [word for word in words if word.text not in (",", ":", "and", "at")]
    names, prices = listed[::2], listed[1::2]
    only_levels = len(names) == len(prices) and all(name.text in LEVELS for name in names)
    if not (listed and only_levels and all(price.value and price.unit for price in prices)):
        return words
    told: list[Word] = []
    for name, price in zip(names, prices, strict=True):
        noun = as_noun(name)
        level = replace(noun, classes=noun.classes - {"name"})
        told += [*led_by([level], "and", "the"), *led_by([price], "is")]
    return told[1:]
