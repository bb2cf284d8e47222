"""Idioms of measures, years, means and price reductions."""

from aura.knowledge.frame.idioms import figures, groups
from aura.knowledge.frame.idioms.base import Idiom, Plain
from aura.knowledge.frame.words import Word, common_word

_YEARS = range(1800, 2100)


def _mean(before: Word, ahead: list[Word]) -> Plain:
    """ "The mean of the scores" is their "average amount". After "her", it is no verb."""
    if not (before.text == "the" or before.has("possessive", "clitic")):
        return None
    average = Word(
        "average", ahead[0].span, frozenset({"average", "attributive", "adjective"}), "average"
    )
    if ahead[1].has("noun", "adjective", "frequency"):
        return 1, [average]
    if ahead[1].text in ("of", "") and not ahead[2].has("number"):
        return 1, [average, common_word("amount", average.span)]
    return None


def _colon(before: Word, ahead: list[Word]) -> Plain:
    """A colon between a verb and its numbers parts nothing."""
    return (1, []) if before.has("past", "be") and ahead[1].has("number") else None


def _year(before: Word, ahead: list[Word]) -> Plain:
    """The number of "in 2019" names a year."""
    link, number, following = ahead[:3]
    if not (number.has("cardinal") and number.text.isdecimal() and int(number.text) in _YEARS):
        return None
    if number.unit or following.has("plural", "adjective", "unit") or following.text == "of":
        return None
    return 2, [
        link,
        Word(
            number.text,
            number.span,
            frozenset({"noun", "singular", "is:period", "is:date"}),
            number.text,
        ),
    ]


def _in(before: Word, ahead: list[Word]) -> Plain:
    return _year(before, ahead) or groups.either_size(before, ahead)


def _off(before: Word, ahead: list[Word]) -> Plain:
    """ "20% off" is "a 20% discount", and "$5 off a coat" "a $5 discount on a coat"."""
    amount, off, following = ahead[:3]
    if off.text not in ("off", "off of") or not (amount.has("percent") or amount.unit):
        return None
    on = (
        [common_word("on", off.span)]
        if following.has("definite", "indefinite", "each", "all")
        else []
    )
    article = [] if before.has("indefinite") else [common_word("a", amount.span)]
    return 2, [*article, amount, common_word("discount", off.span), *on]


def _of_a_number(before: Word, ahead: list[Word]) -> Plain:
    return _off(before, ahead) or figures.of_a_number(before, ahead)


BY_WORD: dict[str, Idiom] = {
    **figures.BY_WORD,
    "in": _in,
    **groups.BY_WORD,
    **dict.fromkeys(("mean", "average"), _mean),
    ":": _colon,
}
OF_NUMBERS: Idiom = _of_a_number
