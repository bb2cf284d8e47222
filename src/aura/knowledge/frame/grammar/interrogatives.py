"""Questions: "how many ...", "what is ..." and "calculate ..."."""

from aura.knowledge.frame.grammar.base import is_finite
from aura.knowledge.frame.grammar.clauses import ClauseGrammar
from aura.knowledge.frame.grammar.syntax import Clause, Phrase
from aura.knowledge.frame.words import Word


class QuestionGrammar(ClauseGrammar):
    """Reads a question as the statement that it would be, with one phrase marked as asked."""

    def question(self, clause: Clause) -> bool:
        """A clause that opens with "how many", "what" or "calculate"."""
        c = self.c
        commanded = c.take_class("command") is not None
        if c.peek().text == "how":
            return self._how_question(clause)
        if c.peek().text == "what" and c.peek(1).has("noun"):
            c.next()
            asked = self.phrase("asked")
            if asked is None:
                return False
            asked.marks.add("asked")
            return self._fronted(clause, asked)
        asked = Phrase(c.peek().span, marks={"asked", "mass"})
        if not commanded and not (c.take("what") and c.peek().has("auxiliary", "clitic")):
            return False
        ends_in_be = c.peek().has("modal") and any(word.text == "be" for word in c.words[c.at :])
        if not commanded and not c.peek().has("be", "clitic") and not ends_in_be:
            return self._fronted(clause, asked)
        while c.peek().has("auxiliary", "clitic"):
            clause.marks |= c.next().classes & {"future", "past"} - (
                {"past"} if c.peek(-1).has("modal") else set()
            )
        clause.subject = self.coordination("object")
        clause.marks.add("equation")
        if "future" in clause.marks:
            c.take("be")
        self.complements(clause)
        clause.objects.append(asked)
        return clause.subject is not None

    def _how_question(self, clause: Clause) -> bool:
        asked = self.coordination("asked")
        if asked is None:
            return False
        if asked.members:
            first = asked.members[0]
            asked.marks, asked.direction = set(first.marks), first.direction
            first.marks, first.direction = set(), 0
        return "asked" in asked.marks and self._fronted(clause, asked)

    def _fronted(self, clause: Clause, asked: Phrase) -> bool:
        """What follows a question's opening phrase, which may be the object or the subject."""
        c = self.c
        while (c.peek(1).text or not c.peek().has("past")) and (
            self._adverb(clause) or self._adjunct(clause)
        ):
            pass
        c.take(",")
        start = c.at
        clause.particles.clear()
        auxiliary = c.take_class("auxiliary")
        may_invert = auxiliary and not (auxiliary.has("modal") and c.peek().text == "be")
        if auxiliary and may_invert and self._inverted(clause, auxiliary, asked):
            return True
        c.at = start
        trial = Clause(marks=set(clause.marks))
        if not auxiliary and not is_finite(c.peek()) and self._subject_and_verb(trial):
            c.at = start
            self._subject_and_verb(clause)
            return self._place_gap(clause, asked)
        c.at = start
        clause.subject = asked
        return self.predicate(clause)

    def _subject_and_verb(self, clause: Clause) -> bool:
        clause.subject = self.coordination("subject")
        return clause.subject is not None and self._verb_group(clause)

    def _inverted(self, clause: Clause, auxiliary: Word, asked: Phrase) -> bool:
        c = self.c
        trial = Clause(marks=set(clause.marks))
        self._adverb(trial)
        if c.take("there"):
            trial.marks.add("existential")
        else:
            opens = c.peek().has(
                "pronoun", "name", "definite", "possessive", "each", "number", "all", "title"
            )
            opens |= c.peek().has("indefinite") or auxiliary.has("do", "modal")
            if not opens or (
                c.peek().has("auxiliary", "adverb") and not c.peek().has("each", "all")
            ):
                return False
            trial.subject = self._inverted_subject(auxiliary)
            if trial.subject is None:
                return False
        if not self._verb_group(trial, auxiliary):
            return False
        clause.subject, clause.verb, clause.marks = trial.subject, trial.verb, trial.marks
        clause.helper = trial.helper
        return self._place_gap(clause, asked)

    def _inverted_subject(self, auxiliary: Word) -> Phrase | None:
        """The subject of "did the shop sell": it ends where a verb can follow."""
        c = self.c
        start, words = c.at, c.words
        if auxiliary.has("be"):
            return self.coordination("object")
        form = "participle" if auxiliary.has("have") else "base"
        ends = [at for at in range(start + 1, len(words)) if words[at].has(form)]
        if auxiliary.has("do") and c.peek().has("pronoun", "name") and c.peek(1).has("past"):
            ends = [start + 1]
        likely = [at for at in ends if not self._is_noun_at(at, form)]
        for end in likely + [at for at in reversed(ends) if at not in likely]:
            c.words, c.at = words[:end], start
            try:
                subject = self.coordination("subject")
                if subject:
                    self._subject_modifiers(subject, verb_follows=False)
                after = c.at
                while c.peek().has("adverb", "each"):
                    c.next()
            finally:
                c.words = words
            if subject and c.at == end and (subject.head or subject.marks != {"definite"}):
                c.at = after
                return subject
        return None

    def _is_noun_at(self, at: int, form: str) -> bool:
        words = self.c.words
        following = words[at + 1] if at + 1 < len(words) else words[at - 1]
        verb_follows = at + 1 < len(words) and following.has(form)
        verb_follows &= not following.has("adverb", "preposition")
        determined = words[at - 1].has("definite", "indefinite", "possessive", "clitic", "number")
        determined |= words[at - 1].text == "of" or (words[at - 1].has("each") and verb_follows)
        after_subject = words[at - 1].has("pronoun") and not determined
        return words[at].has("noun") and not after_subject and (determined or verb_follows)

    def _place_gap(self, clause: Clause, asked: Phrase) -> bool:
        clause.objects.append(asked)
        self.complements(clause)
        clause.objects.append(clause.objects.pop(0))
        helper, verb = clause.helper, clause.verb
        if (
            helper
            and verb
            and helper.has("need")
            and len(clause.objects) > 1
            and not verb.has("give")
        ):
            purpose = Clause(clause.span, "to", verb=verb, objects=clause.objects[:-1])
            clause.verb, clause.objects = helper, [asked]
            clause.tails.insert(0, purpose)
        return True
