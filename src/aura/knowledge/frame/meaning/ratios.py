"""The terms of a ratio, each with the words that say which side it is for."""

from itertools import pairwise

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Blocked, unsupported
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.comparisons import SCALAR
from aura.knowledge.frame.meaning.kinds import noun_thing
from aura.knowledge.frame.meaning.premises import Schema, lemma_of, with_inner_clauses
from aura.knowledge.frame.model import HAVE, Thing

_DEEDS = {"loss": "lose", "savings": "save", "earnings": "earn"}
_UNSURE = frozenset({"negated", "hedged", "initial", "final", "sequel"})


class Ratios(Schema):
    """A "proportion" has a term for each side. The term's kind has the side's noun as its stuff,
    and all its words as modifiers; so the organ can tell which amounts are of that side.
    """

    @staticmethod
    def suits(clauses: list[Clause], lemmas: set[str]) -> bool:
        return "ratio" in lemmas

    def statement(self, clause: Clause) -> bool:
        terms = next((phrase for phrase in clause.phrases() if phrase.against), None)
        sides = clause.sides or _listed_sides(clause)
        if not (terms and terms.number and terms.against) or len(sides) != 2:
            return False
        if [p for p in clause.phrases() if p.quantified] != [terms] or clause.marks & _UNSURE:
            return False
        if clause.verb and clause.verb.text == "be" and "future" not in clause.marks:
            self._aim(clause)
        if not self._as_references(clause):
            for word in (terms.number, terms.against):
                self.reader.stated(word, SCALAR, terms, "scalar")
            self.account_for(clause)
        numbers = self.frame.quantities[-2:]
        for number, side, names in zip(numbers, sides, _sided_names(clause, sides), strict=True):
            noun = side.subject and side.subject.head
            kind = Thing("factor", frozenset(names), noun_thing(noun) if noun else None)
            number.about = replace(SCALAR, kind=kind)
        self.reader.consumed.update(self.words_of(clause))
        self.reader.relate("proportion", clause.span).parts = tuple(numbers)
        return True

    def _aim(self, clause: Clause) -> None:
        """A ratio that is wanted "to be" so need not hold yet; one that "used to be" is gone."""
        if any((a.text, b.text) == ("used", "to") for a, b in pairwise(self.words)):
            raise unsupported("ratio", "the ratio may no longer hold", clause.span)
        self.frame.marks.add("aimed")

    def _as_references(self, clause: Clause) -> bool:
        """Relate the sides as amounts too, if they name any, so that a longer story can go on."""
        frame = self.frame
        before = len(frame.quantities)
        try:
            if clause.sides:
                self.reader.ratio(clause)
            return bool(clause.sides) or self.reader.states_ratio(clause)
        except Blocked:
            del frame.quantities[before:]
            return False

    def relate(self) -> None:
        """The proportion is recorded with its clause."""


def _sided_names(clause: Clause, sides: list[Clause]) -> list[set[str]]:
    """The words of each side. In "pens to pads sold on Monday", the last three are of both."""
    first, second = map(_names, sides)
    shared = _names(replace(clause, sides=[])) - first - second - {"ratio"}
    if _noun_names(sides[0]) == first and _noun_names(sides[1]) - first:
        shared |= second - _noun_names(sides[1])
    one, other = (side.subject for side in sides)
    assert one and other
    if one.head and not other.head:  # "Al's height to his son's"
        shared.add(one.head.lemma)
    elif other.head and other.modifiers and other.plural and not (one.plural or one.modifiers):
        shared.add(other.head.lemma)  # "rock to jazz records"
    bearer = other.possessor or (other.clause and other.clause.subject)
    if bearer and bearer.pronoun:  # "a mat's length to its width"
        bearers = [p for p in sides[0].phrases() if p is not sides[0].subject and not p.plural]
        shared |= _names(Clause(objects=bearers))
    return [first | shared, second | shared]


def _noun_names(side: Clause) -> set[str]:
    assert side.subject
    return _names(Clause(subject=replace(side.subject, clause=None, adjuncts=[])))


def _names(side: Clause) -> set[str]:
    """The nouns, adjectives, verbs and stages of a clause."""
    phrases, clauses = list(side.phrases()), list(with_inner_clauses(side))
    words = [word for p in phrases for word in (p.head, *p.modifiers) if word]
    words = [word for word in words if not word.has("is:amount")]
    words += [state for inner in clauses for state in inner.states]
    names = {_DEEDS.get(word.lemma, word.lemma) for word in words}
    names |= {word.verb for word in words if word.has("ing") and word.verb}
    names |= {act_of(inner).name for inner in clauses} - {HAVE.name}
    marks = [*(inner.marks for inner in clauses), *(phrase.marks for phrase in phrases)]
    return names | {"left", "negated"} & set().union(*marks)


def _listed_sides(clause: Clause) -> list[Clause]:
    """The members of "oats and nuts", in a clause that has them "in the ratio" of two numbers."""
    if not any(a.preposition == "in" and lemma_of(a.phrase) == "ratio" for a in clause.adjuncts):
        return []
    lists: list[Phrase] = [phrase for phrase in clause.phrases() if phrase.members]
    return [Clause(m.span, subject=m) for m in lists[0].members] if len(lists) == 1 else []
