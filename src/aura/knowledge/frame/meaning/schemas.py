"""Reads the clauses that belong to one schema, and leaves all others to the ordinary reader."""

from aura.knowledge.frame.grammar.sentences import Sentence
from aura.knowledge.frame.grammar.syntax import Clause
from aura.knowledge.frame.meaning.changes import Changes
from aura.knowledge.frame.meaning.groups import Groups
from aura.knowledge.frame.meaning.interest import Interest
from aura.knowledge.frame.meaning.means import Means
from aura.knowledge.frame.meaning.premises import Schema
from aura.knowledge.frame.meaning.questions import QuestionReader
from aura.knowledge.frame.meaning.ratios import Ratios
from aura.knowledge.frame.meaning.recurrences import Recurrences
from aura.knowledge.frame.meaning.series import Series
from aura.knowledge.frame.meaning.shapes import Shapes
from aura.knowledge.frame.meaning.trades import Trades

_SCHEMAS = (Trades, Series, Recurrences, Groups, Means, Ratios, Interest, Changes, Shapes)


class SchemaReader(QuestionReader):
    """Reads a whole story. What a clause with no amount says can depend on the question."""

    schema: Schema | None = None

    def foresee(self, sentences: list[Sentence]) -> None:
        """Take note of the whole text, before its first clause is read."""
        clauses = [clause for sentence in sentences for clause in sentence.clauses]
        lemmas = self.discourse.lemmas
        if suited := next((schema for schema in _SCHEMAS if schema.suits(clauses, lemmas)), None):
            self.schema = suited(self, sentences)

    def statement(self, clause: Clause) -> None:
        if not (self.schema and self.schema.statement(clause)):
            super().statement(clause)

    def question(self, clause: Clause) -> None:
        if self.frame.target or not (self.schema and self.schema.question(clause)):
            super().question(clause)
        if self.schema and self.frame.target:
            self.schema.relate()
