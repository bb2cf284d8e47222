"""Amounts that the text gives in words, and that the frame lost or holds only in part."""

from collections.abc import Iterator
from itertools import pairwise

from aura.knowledge.frame.gaps import Gap, inside, untold
from aura.knowledge.frame.grammar.base import inexact
from aura.knowledge.frame.model import ProblemFrame
from aura.knowledge.frame.words import NOTHING, Word

_REACH = 6  # as many words as "the number of jars on all"


def lost_amounts(words: list[Word], frame: ProblemFrame) -> Iterator[Gap]:
    """A gap for each amount that has no numeral, and has not found its whole place."""
    yield from _halves_apart(words)
    yield from _bounds_as_links(words)
    yield from _lettered(words, frame)
    yield from _lost_equals(words, frame)
    yield from _lost_ones(words, frame)
    yield from _all_read_as_one(words, frame)


def _bounds_as_links(words: list[Word]) -> Iterator[Gap]:
    """ "Costs up to $3", "do over 4 tickets cost" and "found 4 to 9 coins" give no amount."""
    padded = [NOTHING, NOTHING, NOTHING, *words, NOTHING]
    for at in (at for at, word in enumerate(padded) if word.has("cardinal")):
        opener, before, link, number, noun = padded[at - 3 : at + 2]
        capped = (before.text, link.text) == ("up", "to") and not opener.has("move", "change")
        over = link.text == "over" and before.has("do", "modal")
        ranged = link.text == "to" and before.has("cardinal") and opener.has("verb")
        if capped or over or (ranged and noun.has("plural") and not noun.has("is:person")):
            yield inexact(before if capped or ranged else link, number).gap


def _halves_apart(words: list[Word]) -> Iterator[Gap]:
    """The half of "a cup and a half" belongs to the cup, and is no share of anything."""
    padded = [*words, NOTHING]
    for noun, link, half, following in zip(
        padded, padded[1:], padded[2:], padded[3:], strict=False
    ):
        bare = not following.has("noun", "adjective", "standard_marker", "verb", "auxiliary")
        if (
            noun.unit
            and link.text == "and"
            and half.has("fraction")
            and bare
            and half.span[1] - half.span[0] > len("half")
        ):
            yield Gap("hazard", "number_format", "this number is in two pieces", half.span)


def _lettered(words: list[Word], frame: ProblemFrame) -> Iterator[Gap]:
    """The "2x" of "2x $50" counts no things called x, and "1O" is no 1."""
    for number, letter in pairwise(words):
        touches = number.has("cardinal") and number.span[1] == letter.span[0]
        if touches and len(letter.text) == 1 and letter.text.isalpha() and not letter.unit:
            named = (
                name
                for q in frame.quantities
                for name in (q.about.kind.head, *q.about.kind.modifiers)
            )
            if letter.text in named:
                span = (number.span[0], letter.span[1])
                yield Gap("hazard", "number_format", "an unreadable number", span)


def _lost_equals(words: list[Word], frame: ProblemFrame) -> Iterator[Gap]:
    """ "And the same amount on lunch" is an amount of its own."""
    for link, _, same, noun in zip(words, words[1:], words[2:], words[3:], strict=False):
        equates = link.text == "and" and same.text == "same" and noun.has("is:attribute")
        placed = "evenly" in frame.marks or any(inside(same.span, q.span) for q in frame.quantities)
        if equates and not placed:
            yield untold(same.span).gap


def _lost_ones(words: list[Word], frame: ProblemFrame) -> Iterator[Gap]:
    """ "For a dime" and "that cost a dollar" are amounts, in a question about money."""
    assert frame.target
    asked = frame.target.about.kind.head
    for link, article, noun in zip(words, words[1:], words[2:], strict=False):
        dimension = "money" if noun.has("coin") else noun.unit and noun.unit.dimension
        governed = link.text == "for" or (link.has("past", "third") and not link.has("noun", "be"))
        if dimension != asked or not (
            (article.has("indefinite") and (governed or link.verb == "cost"))
            or article.text == "another"
        ):
            continue
        rated = any(
            thing.head in (asked, noun.lemma) for q in frame.quantities for thing in q.about.per
        )
        if not (rated or any(inside(noun.span, q.span) for q in frame.quantities)):
            yield Gap(
                "missing_construction", "unplaced_number", "this amount has no place", noun.span
            )


def _all_read_as_one(words: list[Word], frame: ProblemFrame) -> Iterator[Gap]:
    """What costs twice "all the shirts", or "the shirts together", is not twice one's price."""
    for relation in frame.relations:
        compared, standard = relation.roles.get("compared"), relation.roles.get("standard")
        if compared and standard and standard.about.per:
            later = [word for word in words if word.span[0] >= standard.span[0]][:_REACH]
            takes_all = any(
                word.text in ("all", "both")
                and (inside(word.span, standard.span) or before.has("preposition"))
                for before, word in pairwise([NOTHING, *later])
            )
            wider = set(standard.about.per) - set(compared.about.per)
            if takes_all or (wider and compared.about.has("total")):
                yield Gap("hazard", "unbound_base_quantity", "this is of them all", standard.span)
