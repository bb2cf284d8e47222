"""Idioms of measures, years, means and price reductions."""

from aura.knowledge.frame.idioms import figures, groups
from aura.knowledge.frame.idioms.base import Idiom, Plain, said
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


def _by_what(before: Word, ahead: list[Word]) -> Plain:
    """ "By what percent did it rise?" asks what percent it rose."""
    return (1, []) if ahead[1].text == "what" and ahead[2].lemma == "percentage" else None


def _marked_down(before: Word, ahead: list[Word]) -> Plain:
    """What is "marked down by 20%" or "discounted 20%" is at a 20% discount."""
    at = 1 + (ahead[0].text == "marked" and ahead[1].text == "down")
    if ahead[0].text == "marked" and at == 1:
        return (1, []) if before.has("be") and ahead[2].text == "off" else None
    at += ahead[at].text == "by"
    if not (before.has("be") and ahead[at].has("percent")) or ahead[at + 1].text in ("to", "from"):
        return None
    span = (ahead[0].span[0], ahead[at - 1].span[1])
    return at + 1, [common_word("a", span), ahead[at], common_word("discount", ahead[at].span)]


def _priced(before: Word, ahead: list[Word]) -> Plain:
    """ "A hat priced at $9" is one that costs $9."""
    if ahead[1].text != "at" or not ahead[2].has("number"):
        return None
    return said(ahead, 2, *(() if before.has("be") else ("costing",)))


def _plus_tax(before: Word, ahead: list[Word]) -> Plain:
    """ "$9 plus 6% tax" says that the tax is not in the $9."""
    at = 1 + ahead[1].has("indefinite")
    end = at + 2 + (ahead[at + 1].text == "sales")
    if not (ahead[at].has("percent") and ahead[end - 1].lemma in ("tax", "tip") and before.unit):
        return None
    return end, [
        *(common_word(w, ahead[0].span) for w in (",", "and", "there", "is", "a")),
        *ahead[at:end],
    ]


def _coupon(before: Word, ahead: list[Word]) -> Plain:
    """ "A $5 coupon" and "a coupon for $5 off" are discounts of $5."""
    if before.has("percent") or (before.has("number") and before.unit) or before.text == "discount":
        return (1, []) if before.text == "discount" else said(ahead, 1, "discount")
    if ahead[1].text in ("for", "worth") and ahead[2].has("number") and before.has("indefinite"):
        return 3 + (ahead[3].text == "off"), [ahead[2], common_word("discount", ahead[2].span)]
    return None


def _tips(before: Word, ahead: list[Word]) -> Plain:
    """ "She tips 20%" is "she leaves a 20% tip"."""
    if not (before.has("nominative", "given_name") and ahead[1].has("percent")):
        return None
    leaves, article = (common_word(text, ahead[0].span) for text in ("gave", "a"))
    return 2, [leaves, article, ahead[1], common_word("tip", ahead[1].span)]


def _of_a_number(before: Word, ahead: list[Word]) -> Plain:
    return _off(before, ahead) or figures.of_a_number(before, ahead)


BY_WORD: dict[str, Idiom] = {
    **figures.BY_WORD,
    "in": _in,
    **groups.BY_WORD,
    **dict.fromkeys(("mean", "average"), _mean),
    ":": _colon,
    "by": _by_what,
    **dict.fromkeys(("marked", "discounted"), _marked_down),
    "priced": _priced,
    "plus": _plus_tax,
    "coupon": _coupon,
    **dict.fromkeys(("tip", "tips", "tipped"), _tips),
}
OF_NUMBERS: Idiom = _of_a_number
