"""The two sides of "the ratio of ... to ..." and of "the difference between ... and ..."."""

from collections.abc import Callable

from aura.knowledge.frame.grammar.clauses import ClauseGrammar
from aura.knowledge.frame.grammar.syntax import Clause, Phrase

_INTRODUCING = ("need", "wish", "report")


class SideGrammar(ClauseGrammar):
    """Finds the word that parts two sides by trying each that could, as either may hold another."""

    def ratio(self, clause: Clause) -> bool:
        """ "The ratio of pens sold to pads sold is 3:4", "it calls for the ratio ... to be 3:4"."""
        c, words = self.c, self.c.words
        noun = next((at for at in range(c.at, len(words)) if words[at].text == "ratio"), 0)
        if not noun or not self._opens_ratio(noun):
            return False
        verb = next((at for at in range(noun, len(words) - 1) if self._gives_terms(at)), 0)
        c.at = noun + 1
        if not (verb and c.take("of")):
            return False
        end = verb - (words[verb - 1].text == "to")
        if not self._both_sides(clause, ("to", "than"), end, self._further_side):
            return False
        c.at = verb
        clause.subject, clause.verb = Phrase(words[noun].span, head=words[noun]), c.next()
        self.complements(clause)
        return True

    def _opens_ratio(self, noun: int) -> bool:
        """ "The", "the team's", or a clause such as "it calls for the" or "a poll found the"."""
        c = self.c
        if "clitic" in c.words[noun - 1].classes:
            with c.up_to(noun - 1):
                return bool(self.phrase("subject")) and c.at == noun - 1
        if noun - c.at > 1:
            with c.up_to(noun - 1):
                lead = Clause()
                if not (self.statement(lead) and lead.verb and lead.verb.has(*_INTRODUCING)):
                    return False
        return c.at == noun - 1 and c.peek().has("definite", "indefinite", "possessive")

    def _gives_terms(self, at: int) -> bool:
        return "be" in self.c.words[at].classes and "number" in self.c.words[at + 1].classes

    def difference(self, clause: Clause) -> bool:
        """What follows "what is", if it is "the difference between" two sides."""
        c = self.c
        start = c.at
        noun = c.take_class("difference") if c.take("the") else None
        scaled = "is:scale_noun" in c.peek(1).classes and c.peek(2).text in ("between", "of")
        scale = c.next() and c.next() if noun and c.peek().text == "in" and scaled else None
        if noun and c.take("between", "of", "in"):
            ends = (at for at in range(c.at, len(c.words)) if c.words[at].text == "if")
            if self._both_sides(clause, ("and",), next(ends, len(c.words)), self._elliptical_side):
                clause.subject = Phrase(c.span_from(start), head=noun)
                for side in clause.sides if scale else ():  # "in height between the oak and ..."
                    side.subject = Phrase(side.span, head=scale, of=side.subject)
                return True
        c.at = start
        return False

    def _both_sides(
        self, clause: Clause, links: tuple[str, ...], end: int, second: Callable[[], Clause | None]
    ) -> bool:
        c = self.c
        start = c.at
        for link in [at for at in range(start + 1, end - 1) if c.words[at].text in links]:
            c.at = start
            with c.up_to(link):
                one = self._side()
            with c.up_to(end):
                other = second() if one else None
            if one and other:
                clause.sides = [one, other]
                return True
        c.at = start
        return False

    def _side(self) -> Clause | None:
        """A noun phrase and all that narrows it, if they take up every word that is left."""
        c = self.c
        start, side = c.at, Clause(marks={"equation"})
        side.subject = named = self.phrase()
        if named is None:
            return None
        if not named.clause:
            named.marks.add("described")
            named.clause = self.relative_clause(named, "object")
        self.complements(side)
        if c.peek().text in ("before", "after"):
            stage = Clause(link=c.next().text, marks={"echo"})
            side.tails += [stage] if self.statement(stage) else []
        side.span = c.span_from(start)
        return None if c.peek().text or side.objects else side

    def _further_side(self) -> Clause | None:
        self.c.next()
        return self._side()

    def _elliptical_side(self) -> Clause | None:
        """The second side may say only how it differs: "and after selling", "and he ate"."""
        c = self.c
        link = c.at
        c.next()
        if c.peek().text == "the" and c.peek(1).text == "left":
            c.next()
        start, side = c.at, Clause(link="standard")
        if c.peek().has("nominative", "name") and self.statement(side) and not c.peek().text:
            side.span = c.span_from(start)
            return side
        c.at, side = start, Clause(link="standard")
        self.complements(side)
        if not c.peek().text and not side.objects:
            side.span = c.span_from(start)
            return side
        c.at = link
        return self._further_side()
