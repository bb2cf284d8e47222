"""Questions: "how many ...", "what is ..." and "calculate ..."."""

from aura.knowledge.frame.grammar.base import is_finite
from aura.knowledge.frame.grammar.sides import SideGrammar
from aura.knowledge.frame.grammar.syntax import Adjunct, Clause, Phrase
from aura.knowledge.frame.words import Word, common_word

_SHIFTING = ("grow", "increase", "decrease", "shrink", "rise", "drop", "fall", "change")


class QuestionGrammar(SideGrammar):
    """Reads a question as the statement that it would be, with one phrase marked as asked."""

    def question(self, clause: Clause) -> bool:
        """A clause that opens with "how many", "what" or "calculate"."""
        c = self.c
        commanded = c.take_class("command") is not None
        if c.peek().text in ("for", "in", "on") and c.peek(1).text == "how" and self._asks_time():
            clause.marks |= {"within"} if c.next().text == "in" else set()
        if c.peek().text == "by" and c.peek(1).text == "how":
            c.next()
            return self._how_question(clause) and _asks_margin(clause)
        if c.peek().text == "how":
            found = self._how_question(clause)
            if found:
                self._further_deed(clause)
            return found
        if c.peek().text == "what" and "noun" in c.peek(1).classes:
            c.next()
            asked = self.phrase("asked")
            if asked is None:
                return False
            asked.marks.add("asked")
            return self._fronted(clause, asked)
        asked = Phrase(c.peek().span, marks={"asked", "mass"})
        if not commanded and not (c.take("what") and c.peek().has("auxiliary", "clitic")):
            return False
        ends_in_be = "modal" in c.peek().classes and any(
            word.text == "be" for word in c.words[c.at :]
        )
        if not commanded and not c.peek().has("be", "clitic") and not ends_in_be:
            return self._fronted(clause, asked)
        while c.peek().has("auxiliary", "clitic"):
            clause.marks |= c.next().classes & {"future", "past"} - (
                {"past"} if "modal" in c.peek(-1).classes else set()
            )
        clause.marks.add("equation")
        self.naming = True
        found = self.difference(clause) or self._named(clause)
        self.naming = False
        clause.objects.append(asked)
        return found

    def _named(self, clause: Clause) -> bool:
        """The rest of "what is the total distance in miles that the two walked?"."""
        c = self.c
        clause.subject = named = self.counted_list()
        if named is None:
            return False
        named.marks.add("described")
        for _ in range(2):
            named.clause = named.clause or self.relative_clause(named, "object")
            if "future" in clause.marks:
                c.take("be")
            self.complements(clause)
        return True

    def _asks_time(self) -> bool:
        """ "For how many days ...?" asks what "how many days ...?" does."""
        unit = self.c.peek(3 + self.c.peek(3).has("adjective", "more")).unit
        return self.c.peek(2).text == "long" or bool(unit and unit.dimension == "time")

    def _further_deed(self, clause: Clause) -> None:
        """ "Did she send and receive", "were lost or sold", "spend reading and drawing"."""
        c = self.c
        start, last = c.at, clause.tails[-1] if clause.tails else clause
        forms = last.verb.classes & {"base", "participle", "ing"} if last.verb else frozenset()
        if c.peek().text in ("and", "or") and c.peek(1).has(*forms) and "verb" in c.peek(1).classes:
            other = Clause(link=c.next().text, verb=c.next())
            self.complements(other)
            if (
                not c.peek().text
                and not other.quantified
                and (last is not clause or not other.objects)
            ):
                clause.sides = [other]
                return
        c.at = start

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
        while not self._verb_is_next() and (
            self._adverb(clause) or self._adjunct(clause) or self._asked_rate(clause)
        ):
            pass
        c.take(",")
        start = c.at
        clause.particles.clear()
        if self._sums_up(clause, asked):
            return True
        c.at = start
        if _asks_price(clause, asked) and not c.peek().text:
            clause.subject = Phrase(asked.span, pronoun=common_word("it", asked.span))
            clause.verb, clause.objects = common_word("costs", asked.span), [asked]
            return True
        if self._has_no_verb(clause, asked):
            clause.verb = common_word("are", asked.span)
            clause.marks.add("existential")
            clause.objects.append(asked)
            return True
        auxiliary = c.take_class("auxiliary")
        may_invert = auxiliary and not ("modal" in auxiliary.classes and c.peek().text == "be")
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

    def _asked_rate(self, clause: Clause) -> bool:
        """The "a week" of "how many hours a week does she work?"."""
        c = self.c
        period = c.peek(1)
        if not (
            c.peek().has("indefinite", "each") and "is:period" in period.classes and period.unit
        ):
            return False
        c.next()
        clause.adjuncts.append(Adjunct("per", Phrase(period.span, head=c.next(), marks={"each"})))
        return True

    def _has_no_verb(self, clause: Clause, asked: Phrase) -> bool:
        """ "How many pens in each box?" and "how many days until ...?" ask how many there are."""
        word = self.c.peek()
        heads = [adjunct.phrase.head for adjunct in clause.adjuncts]
        placed = heads and not any(head and "is:period" in head.classes for head in heads)
        ends = word.text in ("until", "before") or bool(placed and not word.text)
        return (
            ends
            and bool(asked.head and asked.plural)
            and not (asked.direction or clause.marks & {"left"})
        )

    def _verb_is_next(self) -> bool:
        """Whether the question's verb comes next, though "left" and "like" need not be verbs."""
        word = self.c.peek()
        likes = word.text == "like" and not any(
            "auxiliary" in w.classes for w in self.c.words[self.c.at :]
        )
        return likes or ("past" in word.classes and self.c.peek(1).text in ("", "than"))

    def _sums_up(self, clause: Clause, asked: Phrase) -> bool:
        """ "How many is that in all?" and "how many in all?" ask for whatever was just told."""
        c, marks = self.c, set(clause.marks)
        pointed = bool(c.take_class("be", "future")) and c.take("that", "this")
        if pointed:
            c.take("be")
            while "total" in c.peek().classes:
                marks.add("total")
                c.next()
        elif "auxiliary" in c.peek(-1).classes or "total" not in marks:
            return False
        if c.peek().text or asked.direction or asked.scale:
            return False
        clause.marks = marks | {"existential", "summary"}
        clause.objects.append(asked)
        return True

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
            opens |= "indefinite" in c.peek().classes or auxiliary.has("do", "modal")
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
        if "be" in auxiliary.classes:
            return self.coordination("object")
        if (
            "have" in auxiliary.classes
            and c.peek().has("name", "nominative")
            and "verb" not in c.peek(1).classes
        ):
            return self.coordination("subject")
        form = "participle" if "have" in auxiliary.classes else "base"
        ends = [at for at in range(start + 1, len(words)) if words[at].has(form)]
        named = next((at for at in range(start, len(words)) if not _is_somebody(words[at])), start)
        if "do" in auxiliary.classes and named > start and _is_slip(words[named]):
            ends = [named]
        likely = [at for at in ends if not self._is_noun_at(at, form)]
        for end in likely + [at for at in reversed(ends) if at not in likely]:
            c.at = start
            with c.up_to(end):
                subject = self.coordination("subject")
                if subject:
                    self._subject_modifiers(subject, verb_follows=False)
                after = c.at
                while c.peek().has("adverb", "each"):
                    c.next()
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
        determined |= words[at - 1].text == "of" or (
            "each" in words[at - 1].classes and verb_follows
        )
        after_subject = "pronoun" in words[at - 1].classes and not determined
        return "noun" in words[at].classes and not after_subject and (determined or verb_follows)

    def _place_gap(self, clause: Clause, asked: Phrase) -> bool:
        clause.objects.append(asked)
        self.complements(clause)
        clause.objects.append(clause.objects.pop(0))
        helper, verb = clause.helper, clause.verb
        if (
            helper
            and verb
            and "need" in helper.classes
            and len(clause.objects) > 1
            and "give" not in verb.classes
        ):
            purpose = Clause(clause.span, "to", verb=verb, objects=clause.objects[:-1])
            clause.verb, clause.objects = helper, [asked]
            clause.tails.insert(0, purpose)
        return True


def _asks_price(clause: Clause, asked: Phrase) -> bool:
    """ "How much for 4 pens?"."""
    bare = "mass" in asked.marks and not (asked.head or asked.direction or asked.scale)
    goods = [a.phrase for a in clause.adjuncts if a.preposition == "for" and a.phrase.number]
    return bare and len(goods) == len(clause.adjuncts) == 1


def _asks_margin(clause: Clause) -> bool:
    """ "By how much did it grow?" and "by how much is it taller?" ask what "how much" does."""
    shifts = bool(clause.verb and clause.verb.verb in _SHIFTING)
    if clause.verb and clause.verb.verb in ("win", "lose", "beat"):
        clause.marks.add("margin")
        return True
    return len(clause.objects) == 1 and (shifts or clause.objects[0].standard is not None)


def _is_somebody(word: Word) -> bool:
    return word.has("nominative", "name") or word.text in ("and", "it")


def _is_slip(verb: Word) -> bool:
    """Writers often leave the tense on the verb: "did he ate", "does he has"."""
    return "past" in verb.classes or verb.text == "has"
