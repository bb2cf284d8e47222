"""A bare list of values, in a story that asks for their mean."""

from itertools import groupby

from aura.knowledge.frame.gaps import unsupported
from aura.knowledge.frame.grammar.sentences import Sentence
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.acts import act_of
from aura.knowledge.frame.meaning.premises import Schema, asked_in, lemma_of
from aura.knowledge.frame.meaning.questions import QuestionReader
from aura.knowledge.frame.meaning.references import is_somebody
from aura.knowledge.frame.model import ANY, Description, Thing

_SHORTEST = 3
_VALUE = Thing("number")


class Means(Schema):
    """The values share the unit of the last. Any other number of their clause counts them."""

    def __init__(self, reader: QuestionReader, sentences: list[Sentence]) -> None:
        super().__init__(reader, sentences)
        values = _first_list([clause for sentence in sentences for clause in sentence.clauses])
        self.numbers = [value.number for value in values]
        self.start, self.last = values[0].span, values[-1]

    @staticmethod
    def suits(clauses: list[Clause], lemmas: set[str]) -> bool:
        return not lemmas.isdisjoint(("mean", "average")) and bool(_first_list(clauses))

    def statement(self, clause: Clause) -> bool:
        value = _value_of(clause)
        if not (value and value.number and value.number in self.numbers):
            if clause.span > self.start:
                raise unsupported("condition", "this may change the list", clause.span)
            if enquires := act_of(clause).is_a("ask") and not clause.quantified:
                self.account_for(clause)
            return enquires
        if clause.marks & {"negated", "hedged"}:
            return False
        reader, subject = self.reader, clause.subject
        measured = self.last.head and self.last.head.unit
        priced = value.number.unit
        kind = (
            reader.discourse.kind(value if priced else self.last) if measured or priced else _VALUE
        )
        holder = subject and (subject.possessor or subject)
        owners = (
            reader.discourse.entities(holder) if holder and is_somebody(holder) else frozenset()
        )
        reader.stated(
            value.number, Description(kind, act_of(clause), owners).marked("series"), value
        )
        self._counts(clause)
        return True

    def _counts(self, clause: Clause) -> None:
        for phrase in clause.phrases():
            if phrase.number and phrase.head and phrase.number not in self.reader.consumed:
                about = Description(self.reader.discourse.kind(phrase))
                self.reader.stated(phrase.number, about, phrase)

    def question(self, clause: Clause) -> bool:
        """One that comes before the list, as in "she asked how many they had", is only reported."""
        asked, phrases = asked_in(clause), list(clause.phrases())
        averaged = "average" in clause.marks or any("average" in p.marks for p in phrases)
        if clause.span < self.start:
            return not (averaged or any(phrase.number for phrase in phrases))
        narrowed = any(p.comparative or p.factor or p.marks & {"other", "left"} for p in phrases)
        if asked is None or not averaged or narrowed or clause.marks & {"negated", "goal", "wish"}:
            return False
        story = {word.text for word in self.words if word.span < clause.span}
        picks = [w for w in self.words_of(clause) if w.has("ing") and w.text not in story]
        if picks or any(word.has("ordinal", "sequence") for word in self.words_of(clause)):
            return False
        counted = {lemma_of(p.of) for p in phrases if p.head and p.head.has("is:amount")}
        others = (counted | {lemma_of(asked)}) - {lemma_of(self.last), ""}
        if others and self.last.head and not self.last.head.unit:
            return False  # "8, 3 and 10 kites" are no balls
        self._counts(clause)
        discourse = self.reader.discourse
        people = [p for p in phrases if is_somebody(p) and not p.plural]
        groups = [a.phrase for a in clause.adjuncts if a.preposition == "per"]
        groups += [
            Phrase(w.span, head=w) for p in phrases for w in p.modifiers if w.has("frequency")
        ]
        units = [p for p in phrases if p.head and p.head.unit and p.plural and not p.number]
        told = [fact for fact in self.counted() if fact.about.has("series")]
        if not told:
            return False
        about = Description(
            discourse.kind(units[0]) if units else told[-1].about.kind,
            ANY,
            frozenset().union(*map(discourse.entities, people)),
            per=tuple(map(self.reader.scenes.group, groups)),
        )
        self.ask(about.marked("average"), clause, asked)
        return True

    def relate(self) -> None:
        target = self.frame.target
        assert target
        terms = tuple(fact for fact in self.counted() if fact.about.has("series"))
        if target.about.act != ANY or not target.about.has("average"):
            raise unsupported("question", "this does not ask for the mean of the list", target.span)
        self.reader.relate("mean", target.span, mean=target).parts = terms


def _value_of(clause: Clause) -> Phrase | None:
    """The last object, or the 3 of "rainfall of 3", if it is a plain number."""
    value = clause.objects[-1] if clause.objects else None
    if value and not value.number:
        value = value.of
    plain = value and value.number and not (value.comparative or value.modifiers or value.scale)
    return value if plain else None


def _first_list(clauses: list[Clause]) -> list[Phrase]:
    """Values that follow one another with nothing between them: "81, 73 and 90 points"."""
    for _, group in groupby(clauses, key=lambda clause: clause.verb):
        listed = [(clause, value) for clause in group if (value := _value_of(clause))]
        shared = all(c.adjuncts in ([], listed[-1][0].adjuncts) for c, _ in listed)
        units = {value.head.unit for _, value in listed if value.head}
        bare = len(units) <= 1 and all(v.head is None or v.head.unit for _, v in listed[:-1])
        one_subject = len({clause.subject for clause, _ in listed}) == 1
        if len(listed) >= _SHORTEST and shared and bare and one_subject:
            return [value for _, value in listed]
    return []
