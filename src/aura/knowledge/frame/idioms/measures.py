"""Idioms of measures, years, means and price reductions."""

from msgspec.structs import replace

from aura.knowledge.frame.idioms import groups
from aura.knowledge.frame.idioms.base import Idiom, Plain, said
from aura.knowledge.frame.words import Word, common_word

_YEARS = range(1800, 2100)


def _scale(name: str, ahead: list[Word], length: int) -> Word:
    """A side or a base as a measure, which it is only where a length is given or asked for."""
    span = (ahead[0].span[0], ahead[length - 1].span[1])
    name = "side" if name == "edge" else name
    return replace(common_word("length", span), text=name, lemma=name)


def _side(before: Word, ahead: list[Word]) -> Plain:
    """ "A base of 5 cm", "sides that are 5 cm long" and "side length"."""
    noun, second, number, unit = ahead[:4]
    if second.text == "length":
        return 2, [_scale(noun.lemma, ahead, 2)]
    if second.text == "that" and number.has("be") and ahead[5].text == "long" and ahead[4].unit:
        of = common_word("of", number.span)
        return 6, [common_word("a", noun.span), _scale(noun.lemma, ahead, 1), of, *ahead[3:5]]
    told = next((ahead[at + 2].unit for at in range(2, 6) if ahead[at].has("be")), None)
    if noun.text == "base" and second.text == "of" and told and told.dimension == "length":
        return 1, [_scale(noun.lemma, ahead, 1)]
    measured = number.has("number") and unit.unit and unit.unit.dimension == "length"
    if second.text == "of" and measured:
        article = [] if before.has("indefinite") else [common_word("a", noun.span)]
        return 1, [*article, _scale(noun.lemma, ahead, 1)]
    return None


def _length(before: Word, ahead: list[Word]) -> Plain:
    """ "The length of each side" and "the length of its base"."""
    _, of, determiner, noun = ahead[:4]
    determined = (
        determiner.has("definite", "indefinite", "each", "possessive") or determiner.text == "one"
    )
    if of.text == "of" and determined and noun.text in ("side", "base", "edge"):
        return 4, [_scale(noun.lemma, ahead, 4)]
    return None


def _whose(before: Word, ahead: list[Word]) -> Plain:
    """ "Whose area is 9" is "with an area of 9"."""
    whose, scale, verb, number = ahead[:4]
    if scale.has("is:scale_noun") and verb.has("be") and number.has("number"):
        opening = [common_word(text, whose.span) for text in ("with", "a")]
        return 3, [*opening, scale, common_word("of", verb.span)]
    return None


def _mean(before: Word, ahead: list[Word]) -> Plain:
    """ "The mean of the scores" is "the average amount of the scores"."""
    if before.text != "the" or ahead[1].text != "of" or ahead[2].has("number"):
        return None
    return said(ahead, 1, "average", "amount")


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


BY_WORD: dict[str, Idiom] = {
    **dict.fromkeys(("side", "sides", "edge", "edges", "base"), _side),
    "length": _length,
    "in": _in,
    **groups.BY_WORD,
    "whose": _whose,
    **dict.fromkeys(("mean", "average"), _mean),
    ":": _colon,
}
OF_NUMBERS: Idiom = _off
