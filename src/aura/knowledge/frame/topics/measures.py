"""One unit in another, a fact of the packs, and the time between two readings of a clock."""

from collections.abc import Iterator
from fractions import Fraction

from aura.knowledge.frame.lexicon import legs_of
from aura.knowledge.frame.model import ProblemFrame, Quantity
from aura.knowledge.frame.topics.sheet import Sheet, require
from aura.knowledge.frame.topics.terms import (
    Term,
    Terms,
    amounts_in,
    any_sense,
    any_word,
    only_recalls,
    sentences_of,
    span_of,
    story_and_question,
)
from aura.knowledge.kernel.units import unit

_ASKING = {"how", "many", "what", "what is", "what's", "convert", "express", "change"}
_LINKING = {"is", "are", "there", "in", "to", "into", "make", "equal", "equals", "is equal to", "="}
_STARTS = ("from", "start", "begin", "leave", "open")
_ENDS = ("to", "until", "till", "end", "finish", "arrive", "stop", "close")
_LASTING = ("how", "many", "long", "last", "take", "it", "in", "for", "spend", "at")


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


def read_legs(terms: Terms) -> Iterator[ProblemFrame]:
    """ "How many legs does a spider have?"."""
    texts = [term.text for term in terms if not term.has("stop")]
    require(texts[:4] == ["how", "many", "legs", "does"] and texts[6:] == ["have"])
    entry = legs_of(texts[5]) if texts[4] in ("a", "an") else None
    require(entry)
    assert entry
    sheet = Sheet("answer", span_of(terms))
    yield sheet.ask(sheet.constant(entry.id, Fraction(entry.attr("legs"))), "leg")


def read_elapsed_time(terms: Terms) -> Iterator[ProblemFrame]:
    """One event starts and ends on the same day, and the question asks for its length."""
    story, question = story_and_question(terms)
    times = [term for term in story if term.clock]
    require(len(times) == 2 and not amounts_in(terms) and not any(t.clock for t in question))
    require(not any_sense(terms, "caveat", "denial", "recurring") and len(question) > 2)
    require(all(set(s) & {*times, *question} for s in sentences_of(terms)))
    require(not any(t.has("is:date", "is:weekday", "sequence", "each", "vague") for t in story))
    require(len({term.text for term in terms if term.has("name")}) <= 1)
    first, second = map(story.index, times)
    opening, between = story[:first], story[first + 1 : second]
    require(
        _says(opening, _STARTS) and _says(between, _ENDS) and not _says(opening, ("end", "finish"))
    )
    links = [term for term in between if not term.has("sign")]
    require(only_recalls(links, opening, *_ENDS, "and", "at", "it", "then"))
    require(not any(term.verb for term in story[second:]))
    unit_asked = question[2].unit if question[1].text == "many" else None
    require(only_recalls([t for t in question if t.unit is None], opening, *_LASTING))
    require(not _says(question, (*_STARTS, *_ENDS)))
    (_, start_minute, start_half), (_, end_minute, end_half) = (time.clock for time in times)
    require(bool(start_half.text) == bool(end_half.text))
    if unit_asked is None:
        require(question[1].text == "long" and (start_minute.value or 0) == (end_minute.value or 0))
    sheet = Sheet("calendar", span_of(question))
    start, end = (_since_midnight(sheet, time) for time in times)
    sheet.relate("order", end, start)
    yield sheet.ask(sheet.undo("sum", end, start), unit=unit_asked or unit("unit:hour"))


def _says(words: Terms, lemmas: tuple[str, ...]) -> bool:
    return any_word(words, *lemmas) or any(word.verb in lemmas for word in words)


def _since_midnight(sheet: Sheet, time: Term) -> Quantity:
    hour, minute, half = time.clock
    entry = half.sense("half_day")
    # The hour 12 opens its half of the day.
    parts = [
        sheet.stated(part)
        for part in (hour, minute)
        if part.value is not None and not (entry and part is hour and hour.value == 12)
    ]
    if entry:
        parts.append(sheet.constant(entry.id, entry.fraction, unit("unit:hour")))
    return sheet.relate("sum", sheet.unknown(unit=unit("unit:minute")), *parts)
