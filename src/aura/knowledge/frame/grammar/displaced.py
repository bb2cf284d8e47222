"""Words that belong to an earlier phrase of their clause, and stand apart from it."""

from aura.knowledge.frame.grammar.syntax import Clause
from aura.knowledge.frame.grammar.verbs import VerbGrammar


class DisplacedGrammar(VerbGrammar):
    """Gives a late "than", "that" or "of" back to its phrase."""

    def _displaced(self, clause: Clause) -> bool:
        word = self.c.peek()
        if "standard_marker" in word.classes:
            return self._displaced_standard(clause) or self._displaced_whole(clause)
        return "relative" in word.classes and self._displaced_relative(clause)

    def _displaced_standard(self, clause: Clause) -> bool:
        if self.c.peek().text not in ("than", "as"):
            return False
        for phrase in reversed(list(clause.phrases())):
            opens_degree = self.c.peek().text == "as" and self.c.peek(1).text in ("many", "much")
            if (phrase.comparative or "same" in phrase.marks) and not (
                phrase.standard or opens_degree
            ):
                phrase.standard = self.standard(True, bool(clause.adjuncts))
                return phrase.standard is not None
        return False

    def _displaced_relative(self, clause: Clause) -> bool:
        """ "How many does he have that are red?" and "threw 3 back that were small"."""
        c = self.c
        if not ("relative" in c.peek().classes and "be" in c.peek(1).classes and clause.objects):
            return False
        things, state = clause.objects[0], c.peek(2)
        ends = c.peek(3).text in ("", ",") or "conjunction" in c.peek(3).classes
        if ("noun" in c.peek(-1).classes and "verb" not in c.peek(-1).classes) or len(
            clause.objects
        ) > 1:
            return False
        if (
            not (things.quantified and "adjective" in state.classes and ends)
            or "comparative" in state.classes
        ):
            return False
        c.at += 2
        things.modifiers.append(c.next())
        return True

    def _displaced_whole(self, clause: Clause) -> bool:
        """ "How much is left of the rope?" is "how much of the rope is left?"."""
        c, part = self.c, clause.subject
        if not (c.peek().text == "of" and c.peek(-1).has("left", "remain") and part):
            return False
        if not part.quantified or part.of or (part.head and not part.head.unit):
            return False
        c.next()
        part.of = self.phrase()
        return True

    def _remark_on_amount(self, clause: Clause) -> bool:
        """In "read 9 pages today, which is 4 more than ...", the clause is about the pages."""
        counted = [phrase for phrase in clause.objects if phrase.number and not phrase.clause]
        if (
            len(counted) != 1
            or self.c.peek(1).text != "which"
            or "be" not in self.c.peek(2).classes
        ):
            return False
        if "number" not in self.c.peek(3).classes:
            return False
        counted[0].clause = self.relative_clause(counted[0], "object")
        return counted[0].clause is not None
