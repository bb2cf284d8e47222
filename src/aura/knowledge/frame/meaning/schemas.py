"""Reads the clauses that belong to one schema, and leaves all others to the ordinary reader."""

from aura.knowledge.frame.grammar.sentences import Sentence
from aura.knowledge.frame.meaning.questions import QuestionReader


class SchemaReader(QuestionReader):
    """Reads a whole story. What a clause with no amount says can depend on the question."""

    def foresee(self, sentences: list[Sentence]) -> None:
        """Take note of the whole text, before its first clause is read."""
        self.sentences = sentences
