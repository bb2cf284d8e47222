"""Statements, and the clauses that stand inside phrases: relatives and standards."""

from msgspec.structs import replace

from aura.knowledge.frame.grammar.base import Position, is_finite, starts_phrase
from aura.knowledge.frame.grammar.complements import ComplementGrammar
from aura.knowledge.frame.grammar.rewrites import deals_out
from aura.knowledge.frame.grammar.syntax import Adjunct, Clause, Phrase
from aura.knowledge.frame.words import NOTHING, Word, common_word

_HOLDING = {
    **dict.fromkeys(("filled", "stuffed", "packed", "loaded"), "with"),
    **dict.fromkeys(("cut", "sliced", "divided", "split"), "into"),
}
_RELATIVE_OPENERS = frozenset(
    {"relative", "nominative", "name", "definite", "possessive", "each", "number", "worth"}
    | {"participle", "ing", "do"}
)
_TAKING = ("takes", "took", "costs", "cost", "will", "would", "requires")


class ClauseGrammar(ComplementGrammar):
    """Reads one clause at a time."""

    def statement(self, clause: Clause) -> bool:
        """A subject, its verb and their complements."""
        c = self.c
        start = c.at
        if c.take("there"):
            clause.marks.add("existential")
        elif self._deed_as_subject(clause):
            pass
        elif subject := self.coordination("subject"):
            self._subject_modifiers(subject)
            clause.subject = subject
        else:
            return False
        if self.predicate(clause):
            return True
        c.at = start
        return False

    def _deed_as_subject(self, clause: Clause) -> bool:
        """ "Mixing the dough takes ..." is "it takes ... to mix the dough"."""
        c, deed = self.c, Clause()
        start = c.at
        if not ("ing" in c.peek().classes and "verb" in c.peek().classes):
            return False
        verbs = (at for at in range(start + 1, len(c.words)) if c.words[at].text in _TAKING)
        end = next(verbs, start)
        with c.up_to(end):
            found = self._tail(deed)
        verb = c.peek("modal" in c.peek().classes)
        if not found or c.at != end or verb.verb not in ("take", "cost", "require"):
            c.at = start
            return False
        clause.subject = Phrase(c.span_from(start), pronoun=common_word("it", c.peek().span))
        clause.tails.append(replace(deed.tails[0], link="to"))
        return True

    def predicate(self, clause: Clause) -> bool:
        """A verb group and its complements."""
        if not self._verb_group(clause):
            return False
        self.complements(clause)
        return True

    def _subject_modifiers(self, subject: Phrase, verb_follows: bool = True) -> None:
        """Prepositional phrases and appositions between a subject and its verb."""
        c = self.c
        while "preposition" in c.peek().classes and "conjunction" not in c.peek().classes:
            if "verb" in c.peek().classes and subject.quantified:  # "half like milk"
                break
            start, preposition = c.at, c.next()
            phrase = self.phrase("subject")
            if phrase is None:
                c.at = start
                break
            name = "per" if "per" in preposition.classes else preposition.text
            subject.adjuncts.append(Adjunct(name, phrase))
        if (
            verb_follows
            and subject.head
            and c.peek().text == "left"
            and "have" in c.peek(1).classes
        ):
            subject.clause = Clause(
                c.peek().span, "relative", verb=common_word("remain", c.next().span)
            )
        if verb_follows and subject.head and not subject.clause:
            subject.clause = self._participle_before_verb()
        start = c.at
        if verb_follows and c.take(","):
            aside = self.phrase()
            closed = c.take(",") or bool(aside and _names_relative(subject, aside))
            verb = c.peek("adverb" in c.peek().classes)
            if aside and not aside.quantified and closed and is_finite(verb):
                if aside.head and "name" in aside.head.classes:
                    subject.modifiers += [subject.head] if subject.head else []
                    subject.head = aside.head
            else:
                c.at = start

    def _participle_before_verb(self) -> Clause | None:
        """ "A man selling pies has ...", "a survey made by the school shows ..."."""
        c, inner = self.c, Clause(link="relative")
        start, word = c.at, c.peek()
        passive = "participle" in word.classes and not word.has("auxiliary", "left")
        passive &= not ("catenative" in word.classes and c.peek(1).text == "to")
        passive &= "preposition" in c.peek(1).classes or _is_plainly_finite(c.peek(1))
        if not ("verb" in word.classes and ("ing" in word.classes or passive)) or word.has(
            "adverb", "preposition"
        ):
            return None
        ends = [at for at in range(start + 1, len(c.words)) if _is_plainly_finite(c.words[at])]
        with c.up_to(ends[0] if ends else start):
            inner.verb = c.next()
            self.complements(inner)
        if not ends or c.at != ends[0] or inner.quantified or c.peek(-1).text == "to":
            c.at = start
            return None
        inner.marks |= {"passive"} if passive else set()
        inner.span = c.span_from(start)
        return inner

    def contents_follow(self) -> bool:
        """ "With 5 in each" and "with each box holding 5" are clauses of their own."""
        c = self.c
        start = c.at
        link = c.peek(1 + (c.peek(1).text == "one"))
        bare = c.peek().text == "each" and ("ing" in link.classes or link.text == "with")
        found = ((bare and "plural" in c.peek(-1).classes) or c.take("with")) and self.contents(
            Clause()
        )
        c.at = start
        return found

    def contents(self, clause: Clause) -> bool:
        c = self.c
        if c.peek().text == "each" and (verb := self._holds_each()):
            clause.subject, clause.verb = Phrase(c.peek(-1).span, marks={"each"}), verb
            clause.marks.add("contents")
            self.complements(clause)
            return bool(clause.objects)
        placed = c.peek(-1).text == "with" and c.peek(-3).has("preposition")
        holders = c.peek(-2) if placed else NOTHING
        held = self.phrase("subject" if "each" in c.peek().classes else "object")
        if held and "each" in held.marks and "ing" in c.peek().classes:
            clause.subject, clause.verb = held, c.next()
        elif (
            held
            and held.head
            and "is:scale_noun" in held.head.classes
            and held.of
            and held.of.number
        ) or (held and (held.number or "same" in held.marks) and self._each_follows()):
            clause.objects.append(held)
            clause.marks.add("existential")
        else:
            return False
        clause.marks.add("contents")
        self.complements(clause)
        for each in (a.phrase for a in clause.adjuncts if a.phrase.marks == {"each"}):
            if not (each.head or each.of) and holders.has("plural") and holders.has("noun"):
                each.head = holders  # "on shelves with 12 on each"
        return True

    def _holds_each(self) -> Word | None:
        """Step over "each with" or "each filled with", and give the verb that they stand for."""
        c = self.c
        link = _HOLDING.get(c.peek(1).text)
        length = 3 if link else 2
        amount = "number" in c.peek(length).classes or "same" in c.peek(length + 1).classes
        if c.peek(length - 1).text != (link or "with") or not amount:
            return None
        c.at += length
        return common_word("has", c.peek(-1).span)

    def _each_follows(self) -> bool:
        word = self.c.peek()
        counted = {w.lemma for w in self.c.words[: self.c.at] if "plural" in w.classes}
        if (
            word.text == "in"
            and "indefinite" in self.c.peek(1).classes
            and self.c.peek(2).lemma in counted
        ):
            self.c.words[self.c.at + 1] = common_word("each", self.c.peek(1).span)
        ahead = 0
        if (
            word.text in ("and", ",") and "number" in self.c.peek(1).classes
        ):  # "6 pens and 4 pads in each"
            while (
                self.c.peek(ahead).has("number", "noun", "adjective", "coordinator")
                or self.c.peek(ahead).text == ","
            ):
                ahead += 1
        placed = (
            "locative" in self.c.peek(ahead).classes and "each" in self.c.peek(ahead + 1).classes
        )
        return placed or (word.text == "each" and "is:period" not in self.c.peek(1).classes)

    def clause_follows(self, ahead: int) -> bool:
        """Whether a subject and a verb come next. The cursor stays."""
        c = self.c
        start = c.at
        c.at += ahead
        subject = None if c.take("there") else self.coordination("subject")
        found = c.at > start + ahead and self._verb_group(Clause(subject=subject))
        c.at = start
        return found

    def relative_clause(self, phrase: Phrase, position: Position) -> Clause | None:
        """ "that cost $3", "he had left". In a subject it must leave a verb for the main clause."""
        c = self.c
        word = c.peek()
        if word.text == "" or word.has("preposition", "coordinator", "be", "modal"):
            return None
        if word.classes.isdisjoint(_RELATIVE_OPENERS) and word.text != ",":
            return None
        start, clause = c.at, Clause(link="relative")
        if "worth" in c.peek().classes and "number" in c.peek(1).classes and phrase.head:
            clause.verb = c.next()
            clause.objects += filter(None, [self.phrase()])
            self._rate(clause)
            return clause
        if self._participle_of_amount(phrase, position, clause):
            return clause
        if phrase.head and not phrase.head.unit and self._reduced_relative(clause, position):
            clause.span = c.span_from(start)
            return clause
        if [c.peek(n).text for n in range(4)] == [",", "each", "of", "which"]:
            c.at += 3
            clause.marks.add("each")
        if c.peek().text == "," and "relative" in c.peek(1).classes and c.peek(1).text != "that":
            c.next()
        marked = c.take_class("relative") is not None
        if self.naming and "described" in phrase.marks and "do" in c.peek().classes and not marked:
            c.next()  # "what is the number of pages did he read?"
        known = phrase.marks & {"definite", "each", "described", "all"} or phrase.possessor
        in_frame = bool(phrase.head and phrase.head.has("is:period", "name", "is:place"))
        in_object = position == "object" and (
            phrase.number is not None or "name" in c.words[0].classes
        )
        contact = bool(known) and not in_frame and c.peek().has("nominative", "name")
        contact |= in_object and phrase.plural and not in_frame and "nominative" in c.peek().classes
        contact |= "described" in phrase.marks and "nominative" in c.peek().classes
        contact = contact or (
            "described" in phrase.marks and c.peek().has("definite", "possessive", "each")
        )
        found = False
        if (marked and is_finite(c.peek()) and not c.peek().has("name", "plural")) or (
            marked and (c.peek().has("adverb", "each") or "number" in c.peek(1).classes)
        ):
            found = self.predicate(clause)
        if not found and (marked or contact):
            found = self.statement(clause)
        if not found and marked:
            found = self.predicate(clause)
        strands = position == "subject" and not is_finite(c.peek(c.peek().text == ","))
        if found and position == "subject" and (strands or (not marked and clause.quantified)):
            end, c.at = c.at, start
            if shorter := self._relative_before_verb(phrase, end):
                return shorter
            c.at = end
        dealt = found and phrase.number is not None and deals_out(clause)
        if (
            not found
            or (not (marked or self.naming or dealt) and clause.quantified)
            or (strands and c.peek().text)
        ):
            c.at = start
            return None
        if position == "subject":
            c.take(",")
        clause.span = c.span_from(start)
        return clause

    def _participle_of_amount(self, phrase: Phrase, position: Position, clause: Clause) -> bool:
        """The "sold" of "is twice the number sold on Monday" says which number."""
        c = self.c
        start, word = c.at, c.peek()
        named = phrase.head and "is:amount" in phrase.head.classes and "definite" in phrase.marks
        if not (named and position == "object" and "participle" in word.classes) or self.asking:
            return False
        if word.has("base", "adverb", "auxiliary") or c.peek(1).has("number", "definite"):
            return False
        clause.verb = c.next()
        self.complements(clause)
        clause.marks.add("passive")
        clause.span = c.span_from(start)
        return True

    def _relative_before_verb(self, phrase: Phrase, end: int) -> Clause | None:
        """In "the bike she wants costs $80", the clause stops short of the sentence's verb."""
        c = self.c
        start = c.at
        verbs = [at for at in range(start + 2, end) if is_finite(c.words[at], phrase.plural)]
        verbs = [at for at in verbs if self.asking or "number" in c.peek(at + 1 - start).classes]
        with c.up_to(verbs[0] if verbs else start):
            clause = self.relative_clause(phrase, "object")
        if verbs and clause and c.at == verbs[0] and "verb" in c.peek(-1).classes:
            return clause
        return None

    def _reduced_relative(self, clause: Clause, position: Position) -> bool:
        """ "A bag containing 9 nuts", "boxes each weighing 2 kg", "a ribbon 60 cm long"."""
        c = self.c
        each = c.peek().text == "each"
        word, following = c.peek(each), c.peek(each + 1)
        states = word.has("hold", "cost", "weigh", "measure") and word.verb != "have"
        if "ing" in word.classes and states and "number" in following.classes:
            c.at += each
            clause.verb = c.next()
            clause.marks |= {"each"} if each else set()
        elif (
            "number" in word.classes and following.unit and c.peek(2).feature("scale") and not each
        ):
            if (
                "comparative" in c.peek(2).classes
                or "noun" in c.peek(3).classes
                or "name" in c.peek(-1).classes
            ):
                return False
            clause.verb = common_word("is", word.span)
        else:
            return False
        clause.objects += filter(None, [self.phrase(position)])
        self._rate(clause)
        return True

    def free_relative(self) -> Clause | None:
        c = self.c
        start, clause = c.at, Clause(link="relative")
        if "be" in c.peek().classes and "left" in c.peek(1).classes:
            clause.verb = c.next()
            self.complements(clause)
        elif not (self.statement(clause) or self.predicate(clause)):
            return None
        clause.span = c.span_from(start)
        return clause

    def standard(self, may_be_clause: bool, takes_adjuncts: bool = False) -> Clause | None:
        """What follows "than" or "as": as little as a name, or as much as a clause."""
        c = self.c
        start = c.at
        c.next()
        clause = Clause(link="standard")
        if may_be_clause and c.peek().has("do", "be") and starts_phrase(c.peek(1)):
            c.next()
        if self.asking and may_be_clause and self._is_other_deed():
            clause.verb = c.next()
            self.complements(clause)
        elif "ing" in c.peek().classes and (done := self._deed_before(start)):
            # A time after the second deed holds for both, unless the first has its own.
            ends = (at for at in range(c.at, len(c.words)) if "preposition" in c.words[at].classes)
            with c.up_to(len(c.words) if takes_adjuncts else next(ends, len(c.words))):
                if c.words[done - 1].verb == "go":
                    clause.verb = c.next()
                    self.complements(clause)
                elif not self._tail(clause):
                    c.at = start
                    return None
        elif c.peek().has("initial", "final") and c.peek(1).text in ("", ",", "if"):
            clause.marks |= c.next().classes & {"initial", "final"}
        elif c.peek().text == "left over":
            clause.verb = common_word("remain", c.next().span)
        elif self._adjunct(clause):
            while takes_adjuncts and self._adjunct(clause):
                pass
        elif not (may_be_clause and self._clausal_standard(clause)):
            clause.subject = self.coordination("object" if may_be_clause else "asked")
            if clause.subject is None and not (may_be_clause and self.predicate(clause)):
                c.at = start
                return None
            while takes_adjuncts and self._adjunct(clause):
                pass
            if c.peek().has("final", "initial") or (c.peek().text == "today"):
                clause.marks |= {"initial"} if "initial" in c.next().classes else {"final"}
            if "total" in c.peek().classes and clause.subject and clause.subject.members:
                c.next()
        clause.span = c.span_from(start)
        return clause

    def _is_other_deed(self) -> bool:
        """The "frame" of "did she press than frame" is a verb, unlike "than paint"."""
        word, following = self.c.peek(), self.c.peek(1)
        if "base" not in word.classes or word.has("auxiliary", "name", "adverb"):
            return False
        if not (following.text == "" or following.has("preposition", "particle", "conjunction")):
            return False
        is_stuff = word.has("plural", "is:food", "is:drink", "is:material", "is:animal", "is:place")
        inverted = any(earlier.has("do", "modal") for earlier in self.c.words[: self.c.at])
        return word.has("move", "credit", "debit") or (inverted and not is_stuff)

    def _deed_before(self, end: int) -> int:
        """Where the "reading" is that a standard such as "than drawing" answers to; or 0."""
        words = self.c.words
        deeds = [
            at for at in range(1, end) if "ing" in words[at].classes and "verb" in words[at].classes
        ]
        return deeds[-1] if deeds and not words[deeds[-1] - 1].has("be", "of") else 0

    def _clausal_standard(self, clause: Clause) -> bool:
        word = self.c.peek()
        if "number" in word.classes or word.text in ("what", "that") or not self.clause_follows(0):
            return False
        start, noun = self.c.at, self.c.peek(1)
        counted = {earlier.lemma for earlier in self.c.words[:start] if earlier.has("plural")}
        if noun.has("plural") and noun.lemma in counted and not word.has("name", "pronoun"):
            return False
        subject = self.phrase("subject")
        is_list = subject is not None and self.c.peek().text in (",", "and")
        self.c.at = start
        return not is_list and not (subject and subject.clause) and self.statement(clause)


def _is_plainly_finite(word: Word) -> bool:
    return word.has("auxiliary", "past", "third") and not word.has("noun", "adjective", "adverb")


def _names_relative(subject: Phrase, aside: Phrase) -> bool:
    """ "His brother, Dan has 5" lacks its second comma."""
    is_kin = subject.possessor and subject.head and "is:person" in subject.head.classes
    return bool(is_kin and not subject.plural and aside.head and "given_name" in aside.head.classes)
