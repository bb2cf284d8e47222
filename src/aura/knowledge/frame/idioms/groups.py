"""Idioms of like groups: that they are the same, are unmixed, and leave nothing over."""

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Span
from aura.knowledge.frame.idioms.base import Idiom, Plain, opens_with, said
from aura.knowledge.frame.words import Word, common_word

_ENDS = ("", ",", "and", "with", "without")


def _end_of_phrase(ahead: list[Word], at: int) -> int:
    """Where a plain noun phrase, such as "any of the red tape", stops."""
    inside = ("noun", "adjective", "definite", "possessive", "clitic")
    while not ahead[at].has("left") and (ahead[at].has(*inside) or ahead[at].text in ("of", "or")):
        at += 1
    return at


def _nothing_over(before: Word, ahead: list[Word]) -> Plain:
    """ "With no pens left over", "without any waste" and "and nobody left out"."""
    without = ahead[0].text == "without"
    at = 1 + (ahead[1].verb in ("have", "want", "leave", "waste"))
    nothing = ahead[at].has("none") or ahead[at].text in ("nobody", "nothing")
    if ahead[at].text == "any" if without else nothing:
        at += 1 + (ahead[at + 1].text == "one")
    elif not without:
        return None
    at = _end_of_phrase(ahead, at)
    if (ahead[at].has("left") or ahead[at].text == "sitting") and ahead[at + 1].text == "out":
        return said(ahead, at + 2, "with no remainder")
    over = ahead[at].text in ("left over", "leftover")
    if over or (ahead[0].text != "and" and ahead[at].has("left")):
        return said(ahead, at + 1, "with no remainder")
    if ahead[0].text == "leaving" and ahead[at].text in ("behind", "over", ""):
        return said(ahead, at + bool(ahead[at].text), "with no remainder")
    wasted = any(word.verb == "waste" or word.text == "leftovers" for word in ahead[1:at])
    return said(ahead, at, "with no remainder") if wasted and ahead[0].text != "and" else None


def _without(before: Word, ahead: list[Word]) -> Plain:
    """ "Without mixing the colors" is a proviso, which only a question about groups can use."""
    if ahead[1].text != "mixing":
        return _nothing_over(before, ahead)
    length = _end_of_phrase(ahead, 2 + (ahead[2].text in ("them", "any")))
    return length, [_proviso("unmixed", (ahead[0].span[0], ahead[length - 1].span[1]))]


def _proviso(text: str, span: Span) -> Word:
    """An adverb that makes any other story refuse its clause."""
    return Word(text, span, frozenset({"adverb", "hedged", "proviso"}))


def either_size(before: Word, ahead: list[Word]) -> Plain:
    """ "In rows of 6 or 8" and "in rows of 6 or in rows of 8" give two ways to deal one stock."""
    link, lots, of, size, choice = ahead[:5]
    if not (lots.has("plural") and of.text == "of" and size.has("number") and choice.text == "or"):
        return None
    at = 5 + (ahead[5].text == link.text)
    named = ahead[at].has("plural") and ahead[at + 1].text == "of"
    again = [link, ahead[at] if named else lots, of]
    at += 2 * named
    if not ahead[at].has("cardinal"):
        return None
    again = [replace(word, span=choice.span) for word in again]
    return at, [_proviso("either way", link.span), link, lots, of, size, *again]


def _divisible(before: Word, ahead: list[Word]) -> Plain:
    """What is "divisible by 6 and 8" comes in sixes, and in eights, with no remainder."""
    first = 2 + (ahead[2].text == "both")
    last = first + 2 + (ahead[first + 2].text == "by")
    one, link, other = ahead[first], ahead[first + 1], ahead[last]
    if ahead[1].text != "by" or link.text != "and" or not (one.value and other.value):
        return None
    words: list[Word] = []
    for size in (one, other):
        words += [*(common_word(text, size.span) for text in ("in", "groups", "of")), size]
    return last + 1, [
        *words,
        common_word("with no remainder", other.span),
        _proviso("either way", other.span),
    ]


def _lengths(before: Word, ahead: list[Word]) -> Plain:
    """ "Two lengths of rope" are pieces of it."""
    return said(ahead, 1, "pieces") if before.has("cardinal") and ahead[1].text == "of" else None


def _thinking_of(before: Word, ahead: list[Word]) -> Plain:
    """To be "thinking of a number" is to pick one."""
    numbered = ahead[2].text == "" or opens_with(ahead[2:], "a", "number")
    return said(ahead, 2, "picking") if ahead[1].text == "of" and numbered else None


def _nothing(before: Word, ahead: list[Word]) -> Plain:
    """ "Nothing is left" is "no item is left"."""
    left = ahead[1].has("auxiliary") and any(word.has("left") for word in ahead[2:4])
    return said(ahead, 1, "no", "item") if left else None


def _alike(before: Word, ahead: list[Word]) -> Plain:
    """Groups that are "to be identical", "look alike" or are made "the same", are made evenly."""
    at = 2 * (opens_with(ahead, "to", "be") or opens_with(ahead, "to", "look"))
    at += ahead[at].text == "exactly"
    at += ahead[at].text == "the"
    ends = ahead[at + 1].text in _ENDS or ahead[at + 1].has("no_remainder")
    if ahead[at].text not in ("same", "identical", "alike") or not ends:
        return None
    groups = before.has("noun") and (before.has("plural") or ahead[0].text == "to")
    is_copula = before.has("be") or before.verb == "look"
    # "The prices are the same" equates two amounts, and deals nothing out.
    if groups or (is_copula and (ahead[at].text != "same" or before.text == "be")):
        return said(ahead, at + 1, "evenly")
    return None


def _combination(before: Word, ahead: list[Word]) -> Plain:
    """ "The same combination of pens and pads" is "the same number of each"."""
    if not (before.has("same") and ahead[1].text == "of"):
        return None
    at = 2
    while ahead[at].has("noun", "adjective", "clitic") or ahead[at].text in ("and", "of"):
        if ahead[at].text == "and" and _nothing_over(before, ahead[at:]):
            break
        at += 1
    return said(ahead, at, "number", "of", "each", "kind") if at > 2 else None


BY_WORD: dict[str, Idiom] = {
    **dict.fromkeys(("combination", "mix"), _combination),
    **dict.fromkeys(("with", "and", "leaving"), _nothing_over),
    "without": _without,
    "identically": lambda _, ahead: said(ahead, 1, "evenly"),
    "thinking": _thinking_of,
    "matching": lambda before, ahead: said(ahead, 1, "identical") if before.has("create") else None,
    "lengths": _lengths,
    "divisible": _divisible,
    "into": either_size,
    **dict.fromkeys(("nothing", "nobody"), _nothing),
    **dict.fromkeys(("to", "the", "identical", "alike", "exactly"), _alike),
}
