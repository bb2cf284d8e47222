"""What the schemas share. A premise is a clause that gives no amount, and licenses an operation."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from aura.knowledge.frame.grammar.sentences import Sentence
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.meaning.questions import QuestionReader
from aura.knowledge.frame.model import Description, Quantity
from aura.knowledge.frame.words import Word


class Schema(ABC):
    """Gets each clause before the ordinary reader does, and says whether it has read it."""

    def __init__(self, reader: QuestionReader, sentences: list[Sentence]) -> None:
        self.reader, self.frame = reader, reader.frame
        self.words = [word for sentence in sentences for word in sentence.words]

    @staticmethod
    @abstractmethod
    def suits(clauses: list[Clause], lemmas: set[str]) -> bool:
        """Whether a story has the clauses that only this schema can read.

        Its `lemmas` spare most stories a search.
        """

    @abstractmethod
    def statement(self, clause: Clause) -> bool:
        """Read a statement, if it is one of the schema's own."""

    def question(self, clause: Clause) -> bool:
        """Record the target, if the question is one of the schema's own."""
        return False

    @abstractmethod
    def relate(self) -> None:
        """Record the relation between the story's amounts and its target."""

    def words_of(self, clause: Clause) -> list[Word]:
        spans = [clause.span, *(tail.span for tail in clause.tails)]
        return [word for word in self.words if any(a <= word.span[0] < b for a, b in spans)]

    def account_for(self, clause: Clause) -> None:
        """Every word of a premise has its place, and its people can be referred to."""
        self.reader.consumed.update(self.words_of(clause))
        self.reader.aside(clause)
        self.reader.asides.remove(clause)

    def counted(self) -> list[Quantity]:
        """The facts that have a number of the text."""
        facts = (quantity for quantity in self.frame.quantities if quantity.role == "fact")
        return [fact for fact in facts if fact.value is not None and not fact.about.has("single")]

    def ask(self, about: Description, clause: Clause, asked: Phrase) -> None:
        self.reader.order += 1
        self.frame.question_span = clause.span
        self.frame.target = self.reader.add(about, asked.span, "target")


def asked_in(clause: Clause) -> Phrase | None:
    """The phrase of a question that opens with "how many" or "what"."""
    phrases = (clause.subject, *clause.objects)
    return next((phrase for phrase in phrases if phrase and "asked" in phrase.marks), None)


def with_inner_clauses(clause: Clause) -> Iterator[Clause]:
    """A clause, its infinitives and participles, and the relative clauses of its phrases."""
    relatives = [phrase.clause for phrase in clause.phrases() if phrase.clause]
    pending = [clause, *relatives]
    while pending:
        yield (inner := pending.pop())
        pending += [*inner.tails, *inner.sides]


def lemma_of(phrase: Phrase | None) -> str:
    return phrase.head.lemma if phrase and phrase.head else ""
