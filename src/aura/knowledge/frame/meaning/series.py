"""Amounts at places that follow one another, in a story which says that their pattern goes on."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked, unsupported
from aura.knowledge.frame.grammar.syntax import Clause
from aura.knowledge.frame.meaning.comparisons import SCALAR
from aura.knowledge.frame.meaning.premises import Schema, lemma_of
from aura.knowledge.frame.model import Quantity, Thing
from aura.knowledge.kernel.calendar import lookup_month, lookup_weekday

_PATTERNS = ("pattern", "trend", "sequence")
_GOING_ON = ("continue", "hold", "follow", "keep")
_CYCLES = {"weekday": 7, "month": 12}
_FARTHEST = 30


class _Place(NamedTuple):
    """The third "row", or the first "weekday"."""

    row: str
    number: int


class Series(Schema):
    """The terms and the question are ordinary. This finds their places."""

    continues = asks_next = False
    links = frozenset({"in", "on", "at", "during", ""})

    @staticmethod
    def suits(clauses: list[Clause], lemmas: set[str]) -> bool:
        return not lemmas.isdisjoint(_PATTERNS) and any(map(_says_it_continues, clauses))

    def statement(self, clause: Clause) -> bool:
        if not _says_it_continues(clause):
            if not clause.quantified and self.counted():
                raise unsupported("condition", "this may break the series", clause.span)
            self.links |= {adjunct.preposition for adjunct in clause.adjuncts}
            return False
        self.continues = True
        self.reader.consumed.update(self.words_of(clause))
        return True

    def question(self, clause: Clause) -> bool:
        """What there is "up to" or "through" the fifth row is no term, but a sum."""
        if any(adjunct.preposition not in self.links for adjunct in clause.adjuncts):
            raise unsupported("series", "this may ask for a sum of terms", clause.span)
        self.asks_next = self.words_of(clause)[-1].text == "next"
        return False

    def relate(self) -> None:
        target, terms = self.frame.target, self.counted()
        assert target
        if not (self.continues and terms):
            raise _unordered(target)
        places = [self._take_place(term) for term in terms]
        if self.asks_next and not target.about.tags:
            places.append(places[-1]._replace(number=places[-1].number + 1))
        else:
            places.append(self._take_place(target))
        *steps, ahead = (_steps(one, other) for one, other in pairwise(places))
        # "Will have read" asks for a sum, and "did read on Sunday" may look back.
        looks_back = target.about.has("past") and (target.about.has("future") or ahead > 1)
        if (
            looks_back
            or set(steps) != {1}
            or not 0 < ahead <= _FARTHEST
            or _is_told_already(places)
        ):
            raise _unordered(target)
        # "While sorting some beads" comes before the first term, and so can change none.
        self.reader.harmless.append((0, terms[0].span[0]))
        count = self.reader.add(SCALAR, target.span, "scalar", Fraction(ahead))
        count.source = "relation:series"
        self.reader.relate("series", target.span, term=target, ahead=count).parts = tuple(terms)

    @staticmethod
    def _take_place(amount: Quantity) -> _Place:
        """The place of an amount, which then leaves its description so that the rest compares."""
        about = amount.about
        things = {*about.owners, *(tag.thing for tag in about.tags)}
        placed = {thing: place for thing in things if (place := _place_of(thing))}
        spanned = any(tag.slot in ("before", "after") for tag in about.tags) or about.has("running")
        if len(placed) != 1 or spanned:
            raise _unordered(amount)
        tags = frozenset(tag for tag in about.tags if tag.thing not in placed)
        amount.about = replace(about, owners=about.owners.difference(placed), tags=tags)
        return placed.popitem()[1]


def _says_it_continues(clause: Clause) -> bool:
    """ "This pattern continues", and "she keeps up the same pattern"."""
    pattern = clause.objects[0] if len(clause.objects) == 1 else clause.subject
    if not (pattern and lemma_of(pattern) in _PATTERNS and "definite" in pattern.marks):
        return False
    plain = not (clause.quantified or clause.adjuncts or clause.tails or pattern.modifiers)
    sure = not clause.marks & {"negated", "hedged", "question"}
    return plain and sure and bool(clause.verb and clause.verb.verb in _GOING_ON)


def _place_of(thing: Thing) -> _Place | None:
    for name in thing.modifiers:
        if name == "first" or name.startswith("#"):
            return _Place(thing.head, 1 if name == "first" else int(name.removeprefix("#")))
    if not thing.is_a("date") or thing.modifiers:
        return None
    if thing.head.isdecimal():
        return _Place("year", int(thing.head))
    if weekday := lookup_weekday(thing.head):
        return _Place("weekday", weekday)
    month = lookup_month(thing.head)
    return _Place("month", month) if month else None


def _steps(one: _Place, other: _Place) -> int:
    """How far the second place is after the first; 0 if they are not in one row."""
    if one.row != other.row:
        return 0
    steps = other.number - one.number
    return steps % _CYCLES[one.row] if one.row in _CYCLES and steps < 0 else steps


def _is_told_already(places: list[_Place]) -> bool:
    """After Monday to Thursday, "Tuesday" may be this week's or the next one's."""
    return places[-1] in places[:-1]


def _unordered(amount: Quantity) -> Blocked:
    problem = "it is unclear where in the series this stands"
    return Blocked("underdetermined", "series", problem, amount.span)
