"""What comes before a clause's subject: conjunctions, adverbs and fronted phrases."""

from aura.knowledge.frame.grammar.base import is_finite
from aura.knowledge.frame.grammar.interrogatives import QuestionGrammar
from aura.knowledge.frame.grammar.syntax import Adjunct, Clause, Phrase


class LeadGrammar(QuestionGrammar):
    """Fills in a clause's link and its fronted circumstances."""

    def _lead(self, clause: Clause, takes_adjuncts: bool) -> None:
        """Conjunctions, adverbs and phrases that come before the subject."""
        c = self.c
        while True:
            word = c.peek()
            if word.has("nominative", "given_name", "possessive", "wh"):
                return
            if (
                word.text == "and"
                and (clause.adjuncts or clause.tails)
                and "number" in c.peek(1).classes
            ):
                return  # ", in his toys and 2 in ..." has lost a number
            if word.text in (",", ";", ":"):
                c.next()
            elif word.text in ("while", "when") and takes_adjuncts and self._fronted_tail(clause):
                pass
            elif word.text == "about" and c.peek(1).text == "how":
                clause.marks.add("approximate")
                c.next()
            elif "conjunction" in word.classes and (
                "preposition" not in word.classes or self.clause_follows(1)
            ):
                clause.link = word.text if word.has("subordinator", "temporal") else clause.link
                clause.link = clause.link or "and"
                clause.marks |= {"contrast"} if word.text in ("but", "yet", "however") else set()
                c.next()
            elif self._is_conjunction_as() or self._is_complementizer():
                c.next()
            elif takes_adjuncts and word.text in ("of", "out of") and c.next():
                if not self._fronted_whole(clause):
                    return
            elif takes_adjuncts and self._fronted_phrase(clause):
                continue
            elif word.has("attributive", "particle", "left") or not self._adverb(clause):
                return

    def _is_conjunction_as(self) -> bool:
        """The "as" of "as he walked", and not that of "as many kits as he can"."""
        is_degree = self.c.peek(1).text in ("many", "much")
        return self.c.peek().text == "as" and not is_degree and self.clause_follows(1)

    def _is_complementizer(self) -> bool:
        """The "that" of "said that he won", and not that of "and that is 5 more"."""
        c = self.c
        is_subject = c.peek(-1).text in ("and", "but", "so") and is_finite(c.peek(1), False)
        return c.peek().text == "that" and c.at > 0 and not is_subject

    def _fronted_whole(self, clause: Clause) -> bool:
        clause.whole = self.phrase("object")
        return clause.whole is not None

    def _fronted_phrase(self, clause: Clause) -> bool:
        word = self.c.peek()
        noun = self.c.peek(1)
        timed = noun.has("is:period", "is:occasion")
        timed |= (
            word.text == "every"
            and "number" in noun.classes
            and "is:period" in self.c.peek(2).classes
        )
        if (
            "each" in word.classes
            and "noun" in noun.classes
            and not timed
            and "nominative" in self.c.peek(2).classes
        ):
            self.c.at += 2  # "each game you get 6 rings"
            rate = Phrase(noun.span, head=noun, marks={"each"})
            clause.adjuncts.append(Adjunct("per", rate, fronted=True))
            return True
        if "name" in word.classes or ("each" in word.classes and not timed):
            return False
        if (
            "ing" in word.classes
            and "adverb" not in word.classes
            and self.c.at
            and self.c.peek(-1).text != ","
        ):
            return False
        if (
            "each" in word.classes
            and self.c.peek(2).has("auxiliary", "third")
            and "number" not in noun.classes
        ):
            return False
        takes_object = "ing" in noun.classes and self.c.peek(2).has(
            "definite", "indefinite", "possessive"
        )
        if (takes_object or (word.text == "to" and "base" in noun.classes)) and self._fronted_tail(
            clause
        ):
            return True
        if self._fronted_stretch(clause):
            return True
        if self._rate(clause) or self._adjunct(clause):
            if clause.adjuncts:
                clause.adjuncts[-1].fronted = True
            return not clause.particles or self._fronted_tail(clause)
        return self._fronted_tail(clause)

    def _fronted_stretch(self, clause: Clause) -> bool:
        """ "The first 3 days he sold ..." is "for the first 3 days he sold ..."."""
        article, place, number, period, following = (self.c.peek(ahead) for ahead in range(5))
        if not (article.text == "the" and place.has("ordinal", "sequence", "left", "other")):
            return False
        opens = following.has("nominative", "given_name") or following.text == ","
        if not ("cardinal" in number.classes and "is:period" in period.classes and opens):
            return False
        with self.c.up_to(self.c.at + 4):
            clause.adjuncts += [Adjunct("for", p, fronted=True) for p in [self.phrase()] if p]
        return True

    def _fronted_tail(self, clause: Clause) -> bool:
        c = self.c
        c.at -= len(clause.particles)
        clause.particles.clear()
        if not self._tail(clause):
            return False
        clause.tails[-1].marks.add("fronted")
        while further := self._further_object(clause.tails[-1]):
            clause.tails.append(further)
        return True

    def _further_object(self, tail: Clause) -> Clause | None:
        """The hose of "after paying $9 for a rake and $6 for a hose, he ..." is paid for too."""
        c = self.c
        start = c.at
        further = Clause(link=tail.link, verb=tail.verb, marks=tail.marks | {"gapped"})
        c.take(","), c.take("and")
        counted = len(tail.objects) == 1 and (tail.quantified or "vague" in tail.objects[0].marks)
        if counted and c.at > start and "number" in c.peek().classes and not self.clause_follows(0):
            self.complements(further)
            if len(further.objects) == 1:
                further.span, further.particles = c.span_from(start), tail.particles
                return further
        c.at = start
        return None
