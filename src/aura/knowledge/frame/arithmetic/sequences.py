"""A bare request for the next of some numbers."""

from collections.abc import Iterator
from fractions import Fraction

from aura.knowledge.frame.arithmetic.expressions import Expressions
from aura.knowledge.frame.arithmetic.sheet import Sheet, require
from aura.knowledge.frame.arithmetic.terms import NO_TERM, Terms, span_of
from aura.knowledge.frame.limits import QUANTITIES
from aura.knowledge.frame.model import ProblemFrame


def read_sequence(terms: Terms) -> Iterator[ProblemFrame]:
    """ "What is the next number in the sequence 2, 5, 8?". The word "next" says that it goes on."""
    sheet = Sheet("", span_of(terms))
    words = Expressions([term for term in terms if not term.has("stop")], sheet)
    named = words.take_sense("ask") and words.take("the next number", "the next term")
    require(named or words.take("what comes next", "what number comes next"))
    require(words.take("in the", "in this") and words.take("sequence", "pattern", "series"))
    words.take(":")
    numbers = []
    while words.peek().has("cardinal") and not words.peek().unit:
        numbers.append(sheet.stated(words.next()))
        words.take(",")
    require(0 < len(numbers) < QUANTITIES.most and words.peek() is NO_TERM)
    target = sheet.frame.target = sheet.unknown()
    target.role = "target"
    ahead = sheet.constant("relation:series", Fraction(1))
    sheet.relate("series", target, *numbers)
    sheet.frame.relations[-1].roles = {"term": target, "ahead": ahead}
    yield sheet.frame
