"""A bare request for one unit in another."""

from collections.abc import Iterator

from aura.knowledge.frame.arithmetic.sheet import Sheet, require
from aura.knowledge.frame.arithmetic.terms import (
    Terms,
    sentences_of,
    span_of,
)
from aura.knowledge.frame.model import ProblemFrame

_ASKING = {"how", "many", "what", "what is", "what's", "convert", "express", "change"}
_LINKING = {"is", "are", "there", "in", "to", "into", "make", "equal", "equals", "is equal to", "="}


def read_conversion(terms: Terms) -> Iterator[ProblemFrame]:
    """ "How many seconds are in 3 minutes?", "convert 3 feet to inches"."""
    words = [term for term in terms if not term.has("stop")]
    amounts = [term for term in words if term.has("number")]
    units = [term for term in words if term.unit and term not in amounts]
    require(len(sentences_of(terms)) == len(amounts) == len(units) == 1 and amounts[0].unit)
    others = {term.text for term in words if term not in (*amounts, *units)}
    require(others <= _ASKING | _LINKING and others & _ASKING and (amounts[0].value or 0) >= 0)
    sheet = Sheet("units", span_of(words))
    yield sheet.ask(sheet.stated(amounts[0]), unit=units[0].unit)
