"""The grammar of clauses: verb groups, complements, questions and subordinate clauses."""

from dataclasses import replace
from fractions import Fraction

from aura.knowledge.frame.phrases import PhraseGrammar, Position, is_finite, starts_phrase
from aura.knowledge.frame.syntax import Adjunct, Clause, Cursor, Phrase
from aura.knowledge.frame.words import Word

_CLAUSE_MARKS = frozenset(
    {"total", "left", "initial", "final", "sequel", "evenly", "average", "already", "still"}
    | {"negated", "hedged", "usual", "ago", "hence"}
)
_MOODS = frozenset({"goal", "wish", "able", "future", "negated", "hedged", "initial", "final"})


class ClauseGrammar(PhraseGrammar):
    """Reads one clause at a time. Each rule leaves the cursor unmoved when it does not apply."""

    def __init__(self, cursor: Cursor) -> None:
        super().__init__(cursor)
        self.relative_clause = self._relative_clause
        self.free_relative = self._free_relative
        self.standard = self._standard

    def statement(self, clause: Clause) -> bool:
        """A subject, its verb and their complements."""
        c = self.c
        start = c.at
        if c.take("there"):
            clause.marks.add("existential")
        elif subject := self.coordination("subject"):
            self._subject_modifiers(subject)
            clause.subject = subject
        else:
            return False
        if self.predicate(clause):
            return True
        c.at = start
        return False

    def predicate(self, clause: Clause) -> bool:
        """A verb group and its complements."""
        if not self._verb_group(clause):
            return False
        self.complements(clause)
        return True

    def question(self, clause: Clause) -> bool:
        """A clause that opens with "how many", "what" or "calculate"."""
        c = self.c
        commanded = c.take_class("command") is not None
        if c.peek().text == "how":
            return self._how_question(clause)
        if c.peek().text == "what" and c.peek(1).has("noun"):
            c.next()
            asked = self.phrase("asked")
            return asked is not None and self._fronted(clause, _asking(asked))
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
        while self._adverb(clause) or self._adjunct(clause):
            pass
        c.take(",")
        start = c.at
        clause.particles.clear()
        auxiliary = c.take_class("auxiliary")
        if auxiliary and not auxiliary.has("modal") or c.peek().text != "be":
            if auxiliary and self._inverted(clause, auxiliary, asked):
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
                "pronoun", "name", "definite", "possessive", "each", "number", "all"
            )
            opens |= c.peek().has("indefinite") or auxiliary.has("do", "modal")
            if not opens or c.peek().has("auxiliary", "adverb") and not c.peek().has("each", "all"):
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
        determined |= words[at - 1].text == "of" or words[at - 1].has("each") and verb_follows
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

    def _subject_modifiers(self, subject: Phrase, verb_follows: bool = True) -> None:
        """Prepositional phrases and appositions between a subject and its verb."""
        c = self.c
        while c.peek().has("preposition") and not c.peek().has("conjunction"):
            start, preposition = c.at, c.next()
            phrase = self.phrase("subject")
            if phrase is None:
                c.at = start
                break
            name = "per" if preposition.has("per") else preposition.text
            subject.adjuncts.append(Adjunct(name, phrase))
        start = c.at
        if verb_follows and c.take(","):
            aside = self.phrase()
            if aside and not aside.quantified and c.take(",") and is_finite(c.peek()):
                if aside.head and aside.head.has("name"):
                    subject.modifiers += [subject.head] if subject.head else []
                    subject.head = aside.head
            else:
                c.at = start

    def _verb_group(self, clause: Clause, fronted: Word | None = None) -> bool:
        """Auxiliaries and helping verbs become marks, and the last verb is the clause's own."""
        c = self.c
        start, marks = c.at, set[str]()
        verb = fronted
        if verb is None:
            self._skip_adverbs(marks)
            if not is_finite(c.peek()):
                c.at = start
                return False
            verb = c.next()
        marks.add("past" if verb.has("past") else "present")
        while following := self._next_verb(verb, marks):
            clause.helper, verb = verb, following
        if verb.has("modal") or (verb.has("do") and verb is fronted):
            marks |= verb.classes & _MOODS
            if fronted:
                c.at = start
                return False
        clause.verb = verb
        clause.marks |= marks
        return True

    def _skip_adverbs(self, marks: set[str]) -> None:
        c = self.c
        while (word := c.peek()).has("adverb", "each", "all") and not word.has("left", "frequency"):
            if word.has("each", "all") and not is_finite(c.peek(1)) and not c.peek(1).has("verb"):
                return
            if word.has("is:period") or word.has("verb") and not c.peek(1).has("verb"):
                return
            marks |= c.next().classes & (_CLAUSE_MARKS | {"each", "both"})

    def _next_verb(self, verb: Word, marks: set[str]) -> Word | None:
        c = self.c
        start, added = c.at, set[str]()
        self._skip_adverbs(added)
        word = c.peek()
        if (
            verb.has("modal", "do")
            and word.has("base")
            and not (verb.has("do") and not added and c.peek(-1) is verb and word.has("noun"))
        ):
            added |= verb.classes & _MOODS
        elif verb.has("be") and word.text == "able" and c.peek(1).text == "to":
            c.next(), c.next()
        elif verb.has("be", "catenative") and word.has("ing") and word.has("verb"):
            added |= {"progressive"} if verb.has("be") else verb.classes & {"negated"}
        elif verb.has("be", "become") and word.has("participle") and not word.has("left"):
            if verb.has("become") and c.peek(1).has("noun"):
                c.at = start
                return None
            added.add("passive")
        elif verb.has("have") and word.has("participle") and self._is_perfect():
            added.add("past")
        elif verb.verb == "help" and word.has("base") and not word.has("noun"):
            pass
        elif verb.has("catenative") and self._infinitive_follows(verb):
            c.take("up"), c.take("to")
            self._skip_adverbs(added)
            added |= (
                verb.classes & _MOODS - {"initial", "final"} if not verb.has("have") else {"goal"}
            )
        else:
            c.at = start
            return None
        if "goal" in added or "wish" in added or word.has("base", "ing"):
            marks.discard("passive")
        marks |= added
        return c.next()

    def _is_perfect(self) -> bool:
        word, following = self.c.peek(), self.c.peek(1)
        if word.has("left"):
            return following.has("definite", "number")
        return not word.has("adverb") and not (word.has("adjective") and following.has("noun"))

    def _infinitive_follows(self, verb: Word) -> bool:
        c = self.c
        if c.peek().text == "up" and c.peek(1).has("ing"):
            return True
        skip = 2 if c.peek(1).has("adverb") and c.peek(2).has("base") else 1
        if verb.verb == "go" and not verb.has("ing"):
            return False
        return c.peek().text == "to" and c.peek(skip).has("base")

    def complements(self, clause: Clause) -> None:
        """Everything after the verb, up to the end of the clause."""
        c = self.c
        c.depth += 1
        while (
            self._displaced_standard(clause)
            or self._rate(clause)
            or self._tail(clause)
            or self._adjunct(clause)
            or self._adverb(clause)
            or self._state(clause)
            or self._object(clause)
        ):
            pass
        c.depth -= 1

    def _displaced_standard(self, clause: Clause) -> bool:
        if self.c.peek().text not in ("than", "as"):
            return False
        for phrase in reversed(list(clause.phrases())):
            if (phrase.comparative or "same" in phrase.marks) and not phrase.standard:
                phrase.standard = self._standard(True, bool(clause.adjuncts))
                return phrase.standard is not None
        return False

    def _rate(self, clause: Clause) -> bool:
        """ "per box", "a day", "daily", and the floating "each" of "$2 each"."""
        c = self.c
        word, following = c.peek(), c.peek(1)
        start = c.at
        if word.has("frequency"):
            unit = c.next()
            clause.adjuncts.append(Adjunct("per", Phrase(unit.span, head=unit)))
            return True
        measured = following.has("unit", "is:container", "is:period", "is:portion")
        by_article = word.has("indefinite") and measured and clause.quantified
        by_article &= c.peek(2).text not in ("of", "ago", "later") and not c.peek(2).has("plural")
        by_each = word.has("each") and following.has("is:period", "unit")
        if word.has("per") or by_article or by_each:
            c.next()
            if phrase := self.phrase():
                clause.adjuncts.append(Adjunct("per", phrase))
                return True
            c.at = start
        floats = not following.has("noun", "adjective", "ordinal") or following.has("adverb", "ing")
        if word.has("apiece") or (
            word.text == "each" and floats and following.text not in ("of", "one")
        ):
            amounts = [a.phrase for a in clause.adjuncts] + clause.objects
            last = max(amounts, key=lambda phrase: phrase.span, default=None)
            c.next()
            (last.marks if last and last.quantified else clause.marks).add("apiece")
            return True
        return False

    def _tail(self, clause: Clause) -> bool:
        """An infinitive or participle that hangs on the clause: "to make a pie", "mowing lawns"."""
        c = self.c
        start, word = c.at, c.peek()
        tail = Clause()
        if word.text == "to" and c.peek(1).has("base") and self._is_infinitive():
            tail.link = c.next().text
        elif (
            (word.has("preposition") or word.text in ("while", "when"))
            and c.peek(1).has("ing")
            and c.peek(1).has("verb")
        ):
            if (
                c.peek(1).has("noun")
                and not starts_phrase(c.peek(2))
                or c.peek(2).has("plural")
                and (word.text in ("on", "in", "at"))
            ):
                return False
            tail.link = c.next().text
        elif word.has("adverb", "preposition") or not word.has("verb"):
            return False
        elif word.has("participle") and not word.has("base") and self._after_noun(clause):
            tail.marks.add("passive")
        elif not word.has("ing") and not (
            word.has("base") and clause.verb and clause.verb.has("see")
        ):
            return False
        elif word.has("base") and not clause.objects:
            return False
        verb: Word | None = c.next()
        while verb:
            tail.verb, verb = verb, self._next_verb(verb, tail.marks)
        self.complements(tail)
        tail.span = c.span_from(start)
        for phrase in clause.objects:
            if phrase.comparative and not phrase.standard and c.peek().text in ("than", "as"):
                phrase.standard = self._standard(True, True)
        clause.tails.append(tail)
        return True

    def _is_infinitive(self) -> bool:
        word, following = self.c.peek(1), self.c.peek(2)
        if word.has("name"):
            return False
        return not word.has("is:place") or following.has("number", "definite", "possessive")

    def _after_noun(self, clause: Clause) -> bool:
        before = self.c.peek(-1)
        takes_object = self.c.peek(1).has("number", "definite", "possessive", "indefinite")
        is_open = bool(clause.objects or clause.adjuncts or "equation" in clause.marks)
        return is_open and before.has("noun", "number") and not takes_object

    def _adjunct(self, clause: Clause) -> bool:
        c = self.c
        start, word = c.at, c.peek()
        if self._time_phrase(clause):
            return True
        if word.has("per"):
            return self._rate(clause)
        if not word.has("preposition") or word.has("particle") and self._is_particle(clause):
            return False
        if word.has("bound") and c.peek(1).has("number") and not clause.quantified:
            self.phrase()
        if word.has("conjunction") and self.clause_follows(1) or self.contents_follow():
            return False
        c.next()
        if phrase := self.coordination("object"):
            if not (word.has("conjunction") and is_finite(c.peek(), phrase.plural)):
                clause.adjuncts.append(Adjunct(word.text, phrase))
                return True
        elif c.peek().has("is:period"):
            clause.adjuncts.append(Adjunct(word.text, Phrase(c.peek().span, head=c.next())))
            return True
        elif not word.has("conjunction", "adverb") and not starts_phrase(c.peek()):
            clause.particles.append(word.text)
            return True
        c.at = start
        return False

    def _is_particle(self, clause: Clause) -> bool:
        """ "gave out 3 cards" has a particle, and "walked out the door" may as well have."""
        following = self.c.peek(1)
        if not starts_phrase(following) or following.has("adverb"):
            return True
        return not clause.objects and (following.has("number", "vague") or not clause.quantified)

    def contents_follow(self) -> bool:
        """ "With 5 in each" and "with each box holding 5" are clauses of their own."""
        c = self.c
        start = c.at
        found = c.take("with") and self.contents(Clause())
        c.at = start
        return found

    def contents(self, clause: Clause) -> bool:
        c = self.c
        held = self.phrase("subject" if c.peek().has("each") else "object")
        if held and "each" in held.marks and c.peek().has("ing"):
            clause.subject, clause.verb = held, c.next()
        elif held and (held.number or "same" in held.marks) and self._each_follows():
            clause.objects.append(held)
            clause.marks.add("existential")
        else:
            return False
        clause.marks.add("contents")
        self.complements(clause)
        return True

    def _each_follows(self) -> bool:
        word = self.c.peek()
        placed = word.has("locative") and self.c.peek(1).has("each")
        return placed or (word.text == "each" and not self.c.peek(1).has("is:period"))

    def clause_follows(self, ahead: int) -> bool:
        """Whether a subject and a verb come next. The cursor stays."""
        c = self.c
        start = c.at
        c.at += ahead
        subject = None if c.take("there") else self.coordination("subject")
        found = c.at > start + ahead and self._verb_group(Clause(subject=subject))
        c.at = start
        return found

    def _time_phrase(self, clause: Clause) -> bool:
        """A time with no preposition: "yesterday", "last week", "the next day"."""
        c = self.c
        start, word = c.at, c.peek()
        if (
            word.has("number", "indefinite")
            and c.peek(1).has("unit")
            and c.peek(2).has("ago", "hence")
        ):
            number = c.next() if word.has("number") else replace(c.next(), value=Fraction(1))
            phrase = Phrase(word.span, number=number, head=c.next())
            clause.adjuncts.append(Adjunct("ago" if c.next().has("ago") else "hence", phrase))
            return True
        if word.has("is:period") and word.has("adverb") and c.peek(1).text != "'s":
            phrase = Phrase(word.span, head=c.next())
            if c.peek().has("is:period") and not c.peek().has("adverb"):
                phrase.modifiers, phrase.head = [word], c.next()
        else:
            skip = int(word.has("definite"))
            skip += c.peek(skip).has("sequence", "ordinal", "same")
            noun = c.peek(skip)
            pointed = skip and (word.has("demonstrative") or not c.peek(skip - 1).has("definite"))
            if not (noun.has("is:period") and (pointed or noun.has("is:date"))):
                return False
            if c.peek(skip + 1).text == "'s" or noun.has("name") and not noun.has("is:weekday"):
                return False
            modifiers = [c.next() for _ in range(skip)]
            phrase = Phrase(head=c.next(), marks={"definite"})
            phrase.modifiers = [m for m in modifiers if m.text != "the"]
            if c.peek().has("is:period") and not c.peek().has("adverb"):
                phrase.modifiers, phrase.head = [*phrase.modifiers, noun], c.next()
        phrase.span = c.span_from(start)
        clause.adjuncts.append(Adjunct("", phrase))
        return True

    def _adverb(self, clause: Clause) -> bool:
        c = self.c
        word = c.peek()
        if word.has("more", "less") and not word.feature("scale") and c.peek(1).text == "than":
            asked = [phrase for phrase in clause.objects if "asked" in phrase.marks]
            if asked and not c.peek(2).has("number"):
                asked[0].direction = 1 if c.next().has("more") else -1
                return True
        if word.has("particle"):
            clause.particles.append(c.next().text)
            return True
        if word.text == "there" and c.peek(1).has("auxiliary") and not clause.verb:
            return False
        if not word.has("adverb") or word.has("bound") and c.peek(1).has("number"):
            return False
        if word.has("conjunction") and self.clause_follows(1) and not word.has("sequel"):
            return False
        if word.has("sequel") and (is_finite(c.peek(1)) or starts_phrase(c.peek(1))):
            if clause.objects and clause.verb:
                return False
        if word.has("attributive") and c.peek(1).text == "of":
            return False
        clause.marks |= c.next().classes & _CLAUSE_MARKS
        return True

    def _state(self, clause: Clause) -> bool:
        """A predicated adjective: "are red", "got 5 questions right"."""
        c = self.c
        word, following = c.peek(), c.peek(1)
        if word.has("comparative") and following.text == "than" and not clause.objects:
            phrase = Phrase(word.span, scale=word.feature("scale"))
            phrase.direction = -1 if c.next().has("less") else 1
            clause.objects.append(phrase)
            return True
        if word.has("worth"):
            clause.verb = c.next() if not clause.objects else clause.verb
            return clause.verb is word
        if not word.has("adjective") or word.has("comparative", "sequence", "ordinal"):
            return False
        if following.has("noun", "adjective") and not following.has("adverb", "preposition"):
            return False
        if (
            following.text == "ones"
            or word.has("noun")
            and not (clause.verb and clause.verb.has("be"))
        ):
            if not (clause.objects and clause.objects[-1].quantified):
                return False
        clause.states.append(c.next())
        return True

    def _object(self, clause: Clause) -> bool:
        c = self.c
        start = c.at
        if len(clause.objects) > 1 or c.peek().text == "how":
            return False
        if (c.peek().has("nominative") or clause.objects or clause.adjuncts) and (
            self.clause_follows(0) and not c.peek().has("number")
        ):
            return False
        phrase = self.coordination("object")
        if (
            phrase is None
            or phrase.marks == {"definite", "demonstrative"}
            and (not phrase.head and self.clause_follows(0))
        ):
            c.at = start
            return False
        clause.objects.append(phrase)
        return True

    def _relative_clause(self, phrase: Phrase, position: Position) -> Clause | None:
        """ "that cost $3", "he had left". In a subject it must leave a verb for the main clause."""
        c = self.c
        start, clause = c.at, Clause(link="relative")
        if c.peek().text == "," and c.peek(1).has("relative") and c.peek(1).text != "that":
            c.next()
        marked = c.take_class("relative") is not None
        known = phrase.marks & {"definite", "each", "described", "all"} or phrase.possessor
        in_frame = bool(phrase.head and phrase.head.has("is:period", "name", "is:place"))
        contact = known and not in_frame and c.peek().has("nominative", "name")
        contact = contact or (
            "described" in phrase.marks and c.peek().has("definite", "possessive")
        )
        found = False
        if (
            marked
            and is_finite(c.peek())
            and not c.peek().has("name", "plural")
            or (marked and (c.peek().has("adverb", "each") or c.peek(1).has("number")))
        ):
            found = self.predicate(clause)
        if not found and (marked or contact):
            found = self.statement(clause)
        if not found and marked:
            found = self.predicate(clause)
        strands = position == "subject" and not is_finite(c.peek(c.peek().text == ","))
        if not found or (not marked and clause.quantified) or (strands and c.peek().text):
            c.at = start
            return None
        if position == "subject":
            c.take(",")
        clause.span = c.span_from(start)
        return clause

    def _free_relative(self) -> Clause | None:
        c = self.c
        start, clause = c.at, Clause(link="relative")
        if c.peek().has("clitic") and c.peek(1).has("left"):
            clause.verb = c.next()
            self.complements(clause)
        elif not (self.statement(clause) or self.predicate(clause)):
            return None
        clause.span = c.span_from(start)
        return clause

    def _standard(self, may_be_clause: bool, takes_adjuncts: bool = False) -> Clause | None:
        """What follows "than" or "as": as little as a name, or as much as a clause."""
        c = self.c
        start = c.at
        c.next()
        clause = Clause(link="standard")
        if may_be_clause and c.peek().has("do", "be") and starts_phrase(c.peek(1)):
            c.next()
        if self._adjunct(clause):
            while takes_adjuncts and self._adjunct(clause):
                pass
        elif not (may_be_clause and self._clausal_standard(clause)):
            clause.subject = self.coordination("object" if may_be_clause else "asked")
            if clause.subject is None and not (may_be_clause and self.predicate(clause)):
                c.at = start
                return None
            while takes_adjuncts and self._adjunct(clause):
                pass
            if c.peek().has("total") and clause.subject and clause.subject.members:
                c.next()
        clause.span = c.span_from(start)
        return clause

    def _clausal_standard(self, clause: Clause) -> bool:
        word = self.c.peek()
        if word.has("number") or word.text in ("what", "that") or not self.clause_follows(0):
            return False
        start = self.c.at
        subject = self.phrase("subject")
        is_list = subject is not None and self.c.peek().text in (",", "and")
        self.c.at = start
        return not is_list and not (subject and subject.clause) and self.statement(clause)


def _asking(phrase: Phrase) -> Phrase:
    phrase.marks.add("asked")
    return phrase
