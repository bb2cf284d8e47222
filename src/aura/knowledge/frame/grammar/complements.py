"""What follows a verb: objects, prepositional phrases, rates, adverbs and infinitives."""

from aura.knowledge.frame.grammar.base import inexact, is_finite, starts_phrase
from aura.knowledge.frame.grammar.syntax import Adjunct, Clause, Phrase
from aura.knowledge.frame.grammar.times import TimeGrammar
from aura.knowledge.frame.grammar.verbs import CLAUSE_MARKS
from aura.knowledge.frame.words import Word, as_noun

# The verbs with which "in" or "on" says where the object goes.
_MOVED = {
    "in": frozenset(
        {"put", "take", "bring", "haul", "reel", "pull", "rake", "let", "pump", "pour", "drop"}
        | {"toss", "throw", "turn", "hand", "trade", "stir", "mix", "add", "carry", "send"}
    ),
    "over": frozenset({"hand", "knock", "fork"}),
    "on": frozenset({"put", "stick", "sew", "glue", "add", "load", "take", "try"}),
}


class ComplementGrammar(TimeGrammar):
    """Fills in the rest of a clause."""

    def complements(self, clause: Clause) -> None:
        """Everything after the verb, up to the end of the clause."""
        c = self.c
        c.depth += 1
        while self._complement(clause):
            pass
        c.depth -= 1

    def _complement(self, clause: Clause) -> bool:
        """Read one more, if the clause goes on. The word's classes spare most rules a try."""
        word = self.c.peek()
        if word.text == ",":
            return self._remark_on_amount(clause)
        if word.text in ("", "and", "but") or self._is_complete(clause):
            return False
        return (
            self._displaced(clause)
            or self._rate(clause)
            or (word.has("verb", "preposition", "subordinator") and self._tail(clause))
            or self._adjunct(clause)
            or (
                not word.has("number", "definite") and (self._adverb(clause) or self._state(clause))
            )
            or self._object(clause)
        )

    def _is_complete(self, clause: Clause) -> bool:
        """ "What is left" takes nothing more, and "he knows" nothing before "that"."""
        if clause.link == "relative" and "left" in clause.marks:
            return True
        if self.c.peek().text == "each" and self.contents_follow():
            return True
        reports = clause.verb and "report" in clause.verb.classes and not clause.objects
        ahead = int(self.c.peek().text == "that")
        observes = clause.verb and clause.verb.has("see", "gain") and not ahead
        return bool(reports) and not observes and self.clause_follows(ahead)

    def _rate(self, clause: Clause) -> bool:
        """ "Per box", "a day", "daily", and the floating "each" of "$2 each"."""
        c = self.c
        start, word = c.at, c.peek()
        if not word.has("frequency", "indefinite", "each", "per", "apiece") and word.text != "in":
            return False
        if "frequency" in word.classes:
            clause.adjuncts.append(Adjunct("per", Phrase(word.span, head=c.next())))
            return True
        c.at += self._rate_opener(clause)
        lacks_number = (
            word.has("per", "each")
            and "plural" in c.peek().classes
            and "singular" not in c.peek().classes
        )
        if c.at > start and not lacks_number and (phrase := self.phrase()):
            phrase.marks.add(
                "described" if "per" in word.classes and word.text != "per" else "each"
            )
            phrase.clause = phrase.clause or self.relative_clause(phrase, "object")
            clause.adjuncts.append(Adjunct("per", phrase))
            return True
        c.at = start
        return self._floating_each(clause)

    def _floating_each(self, clause: Clause) -> bool:
        word, following = self.c.peek(), self.c.peek(1)
        floats = not following.has("noun", "adjective", "ordinal") or following.has("adverb", "ing")
        floats &= "is:portion" not in following.classes
        if "apiece" not in word.classes and not (
            word.text == "each" and floats and following.text not in ("of", "one")
        ):
            return False
        phrases = [adjunct.phrase for adjunct in clause.adjuncts] + clause.objects
        last = max(phrases, key=lambda phrase: phrase.span, default=None)
        self.c.next()
        price = self.c.peek(1)
        priced = self.c.peek().text in ("for", "at") and "number" in price.classes and price.unit
        if priced and last and last.quantified and self._adjunct(clause):
            last = clause.adjuncts[-1].phrase
        (last.marks if last and last.quantified else clause.marks).add("apiece")
        return True

    def _tail(self, clause: Clause) -> bool:
        """An infinitive or participle that hangs on the clause: "to make a pie", "mowing lawns"."""
        c = self.c
        start, word = c.at, c.peek()
        tail = Clause()
        if word.text == "to" and "base" in c.peek(1).classes and self._is_infinitive():
            tail.link = c.next().text
        elif (
            ("preposition" in word.classes or word.text in ("while", "when"))
            and "ing" in c.peek(1).classes
            and "verb" in c.peek(1).classes
        ):
            if ("noun" in c.peek(1).classes and not starts_phrase(c.peek(2))) or (
                "plural" in c.peek(2).classes and (word.text in ("on", "in", "at"))
            ):
                return False
            tail.link = c.next().text
        elif word.has("adverb", "preposition") or "verb" not in word.classes:
            return False
        elif word.text == "missing" and not starts_phrase(c.peek(1)):
            return False  # "found 5 missing" tells of a state
        elif "sequence" in word.classes and "is:period" in c.peek(1).classes:
            return False  # "did she see last week"
        elif self._is_participle() and self._after_noun(clause):
            tail.marks.add("passive")
        elif (
            "ing" not in word.classes
            and not ("base" in word.classes and clause.verb and "see" in clause.verb.classes)
        ) or ("base" in word.classes and not clause.objects):
            return False
        verb: Word | None = c.next()
        while verb:
            tail.verb, verb = verb, self._next_verb(verb, tail.marks)
        self.complements(tail)
        tail.span = c.span_from(start)
        for phrase in clause.objects:
            if phrase.comparative and not phrase.standard and c.peek().text in ("than", "as"):
                phrase.standard = self.standard(True, True)
        clause.tails.append(tail)
        return True

    def _is_participle(self) -> bool:
        """ "Set" is a participle only between a plural and "in"."""
        before, word, following = (self.c.peek(ahead) for ahead in (-1, 0, 1))
        placed = before.has("plural") and (word.text, following.text) == ("set", "in")
        return "participle" in word.classes and (placed or "base" not in word.classes)

    def _is_infinitive(self) -> bool:
        word, following = self.c.peek(1), self.c.peek(2)
        if "name" in word.classes:
            return False
        return "is:place" not in word.classes or following.has("number", "definite", "possessive")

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
        if "per" in word.classes:
            return self._rate(clause)
        if word.text == "as" and c.peek(1).has("indefinite", "noun") and not self.clause_follows(1):
            c.next()
            clause.adjuncts += [Adjunct("for", role) for role in [self.phrase()] if role]
            return True
        if self._completes_verb(clause):
            clause.particles.append(c.next().text)
            return True
        if "preposition" not in word.classes or (
            "particle" in word.classes and self._is_particle(clause)
        ):
            return False
        if (
            "bound" in word.classes
            and "number" in c.peek(1).classes
            and not self._is_plain_preposition(clause)
        ):
            raise inexact(word, c.peek(1))
        if ("conjunction" in word.classes and self.clause_follows(1)) or self.contents_follow():
            return False
        c.next()
        if phrase := self.counted_list() if self.asking else self.coordination("object"):
            if phrase.number and c.peek().text == "and" and c.peek(1).text.endswith("self"):
                c.next()
                members = [phrase, Phrase(c.peek().span, pronoun=c.next())]
                phrase = Phrase(c.span_from(start + 1), members=members)
            if not ("conjunction" in word.classes and is_finite(c.peek(), phrase.plural)):
                counted = not any(
                    member.pronoun or (member.head and "name" in member.head.classes)
                    for member in phrase.members
                )
                listed = (
                    phrase.members if phrase.quantified and counted and not phrase.number else []
                )
                clause.adjuncts += [Adjunct(word.text, one) for one in listed or [phrase]]
                return True
        elif "is:period" in c.peek().classes:
            clause.adjuncts.append(Adjunct(word.text, Phrase(c.peek().span, head=c.next())))
            return True
        elif not word.has("conjunction", "adverb") and not starts_phrase(c.peek()):
            clause.particles.append(word.text)
            return True
        c.at = start
        return False

    def _completes_verb(self, clause: Clause) -> bool:
        """The "in" of "hauled in 9 cod" is the verb's, and that of "put in 9 jars" may not be."""
        word, amount, noun = (self.c.peek(ahead) for ahead in range(3))
        verb = clause.verb.verb if clause.verb else ""
        if verb not in _MOVED.get(word.text, ()) or clause.objects or "passive" in clause.marks:
            return False
        if clause.link in ("to", "relative") or clause.particles or clause.adjuncts:
            return False
        placed = noun.has("is:container", "is:period", "is:place", "is:furniture")
        return amount.has("number", "vague", "another") and not (placed and verb == "put")

    def _is_plain_preposition(self, clause: Clause) -> bool:
        """ "Read 9 books over 3 days" and "split it between 3 boys" set no bound."""
        if self.c.peek().text == "between":
            return self.c.peek(2).text != "and"
        spreads = clause.verb and clause.verb.verb in ("spread", "distribute", "divide", "split")
        if spreads and self.c.peek().text == "over":
            return True
        counted = self.asking or not clause.verb or any(p.quantified for p in clause.objects)
        return counted and "is:period" in self.c.peek(2).classes

    def _is_particle(self, clause: Clause) -> bool:
        """ "gave out 3 cards" has a particle, and "walked out the door" may as well have."""
        following = self.c.peek(1)
        if not starts_phrase(following) or "adverb" in following.classes:
            return True
        if self.c.peek().text in ("over", "around", "along"):
            return False
        counted = clause.quantified or bool(clause.subject and "vague" in clause.subject.marks)
        return not clause.objects and (following.has("number", "vague") or not counted)

    def _adverb(self, clause: Clause) -> bool:
        c = self.c
        word = c.peek()
        compares = (
            word.feature("scale") if "comparative" in word.classes else word.has("more", "less")
        )
        if compares and c.peek(1).text == "than":
            asked = [p for p in clause.objects if "asked" in p.marks]
            # "How many dogs has he older than Bo?" counts dogs, and asks for no margin.
            asked = [p for p in asked if not (word.feature("scale") and p.head and not p.head.unit)]
            direction = -1 if "less" in word.classes else 1
            if asked and asked[0].direction != -direction and "number" not in c.peek(2).classes:
                asked[0].scale = c.next().feature("scale") or asked[0].scale
                asked[0].direction = direction
                return True
        if self._is_floating_all(clause):
            clause.marks |= c.next().classes & {"both"}
            return True
        if self.asking and word.text == "only" and "number" not in c.peek(1).classes:
            return False
        if "particle" in word.classes:
            clause.particles.append(c.next().text)
            return True
        if word.text == "there" and "auxiliary" in c.peek(1).classes:
            return False
        if "adverb" not in word.classes or (
            "bound" in word.classes and "number" in c.peek(1).classes
        ):
            return False
        if (
            "conjunction" in word.classes
            and self.clause_follows(1)
            and "sequel" not in word.classes
        ):
            return False
        opens_next = "sequel" in word.classes and (is_finite(c.peek(1)) or starts_phrase(c.peek(1)))
        if opens_next and clause.objects and clause.verb:
            return False
        if "attributive" in word.classes and c.peek(1).text == "of":
            return False
        if (
            "sequence" in word.classes
            and "noun" in c.peek(1).classes
            and "name" not in c.peek(1).classes
            and "definite" in c.peek(-1).classes
        ):
            return False
        contained = word.text == "inside" and not (
            clause.verb and clause.verb.has("be", "arrive", "move", "activity")
        )
        if "whereabouts" in word.classes and not (contained or "contents" in clause.marks):
            clause.adjuncts.append(Adjunct("in", Phrase(word.span, head=as_noun(word))))
        clause.marks |= c.next().classes & CLAUSE_MARKS
        return True

    def _is_floating_all(self, clause: Clause) -> bool:
        """The "all" of "they are all in the box" goes with the subject."""
        verb, word, following, noun = (self.c.peek(ahead) for ahead in range(-1, 3))
        floats = (
            "all" in word.classes
            and "be" in verb.classes
            and following.has("preposition", "adjective")
        )
        return (
            floats
            and bool(clause.subject and clause.subject.plural)
            and "plural" not in noun.classes
        )

    def _state(self, clause: Clause) -> bool:
        """A predicated adjective: "are red", "got 5 questions right"."""
        c = self.c
        word, following = c.peek(), c.peek(1)
        if "comparative" in word.classes and following.text == "than" and not clause.objects:
            phrase = Phrase(word.span, scale=word.feature("scale"))
            phrase.direction = -1 if "less" in c.next().classes else 1
            phrase.standard = self.standard(False)
            if c.take("by") and (margin := self.phrase()):
                phrase.number, phrase.factor, phrase.head = (
                    margin.number,
                    margin.factor,
                    margin.head,
                )
            clause.objects.append(phrase)
            return True
        if "worth" in word.classes and clause.verb and "be" in clause.verb.classes:
            clause.verb = c.next()
            return True
        if "adjective" not in word.classes or word.has("comparative", "sequence", "ordinal"):
            return False
        if following.has("noun", "adjective") and not following.has("adverb", "preposition"):
            return False
        if following.text in (",", "and") and not clause.objects and self._more_adjectives(1):
            return False
        if (
            following.text == "ones"
            or ("noun" in word.classes and not (clause.verb and "be" in clause.verb.classes))
        ) and not (clause.objects and clause.objects[-1].quantified):
            return False
        clause.states.append(c.next())
        return True

    def _is_next_subject(self) -> bool:
        """Whether a phrase has a verb of its own. In "gave Al figs and Bo ate", only Bo has."""
        c = self.c
        if "number" in c.peek().classes or not self.clause_follows(0):
            return False
        start, first = c.at, self.phrase("subject")
        is_thing = first and first.head and not first.head.has("name", "is:person")
        listed, c.at = c.peek().text in ("and", ","), start
        return not (listed and is_thing)

    def _object(self, clause: Clause) -> bool:
        c = self.c
        start = c.at
        if len(clause.objects) > 1 or c.peek().text == "how":
            return False
        told = clause.objects or any(not adjunct.fronted for adjunct in clause.adjuncts)
        if ("nominative" in c.peek().classes or told) and self._is_next_subject():
            return False
        phrase = self.counted_list() if self.asking else self.coordination("object")
        crossed = c.peek().text == "by" and "number" in c.peek(1).classes and c.peek(2).unit
        if phrase and phrase.number and crossed and (not phrase.head or phrase.head.unit):
            phrase.head = phrase.head or c.peek(2)
            c.next()
            phrase.scale, phrase.breadth = "length", self.phrase()
        if phrase is None or (
            "demonstrative" in phrase.marks
            and not phrase.quantified
            and (not phrase.head and self.clause_follows(0))
        ):
            c.at = start
            return False
        clause.objects.append(phrase)
        return True
