"""Whole noun phrases: pronouns, possessors, lists, and what follows the noun."""

from fractions import Fraction

from aura.knowledge.frame.grammar.base import (
    AMOUNT_WORDS,
    DETERMINERS,
    Position,
    is_finite,
    starts_phrase,
)
from aura.knowledge.frame.grammar.nouns import NounGrammar
from aura.knowledge.frame.grammar.syntax import Adjunct, Phrase
from aura.knowledge.frame.words import Word, common_word

_IN_PHRASES = ("noun", "adjective", "participle", "ing", "attributive", "sequence", "absolute")
# The classes of the words that can come before a phrase's adjectives and nouns.
_OPENERS = frozenset(
    {*DETERMINERS, *AMOUNT_WORDS, "wh", "opener", "possessive", "ordinal", "sequence"}
)


class PhraseGrammar(NounGrammar):
    """Reads noun phrases, and lists of them."""

    def phrase(self, position: Position = "object") -> Phrase | None:
        """The noun phrase at the cursor; None, with the cursor unmoved, if there is none."""
        c = self.c
        if not _may_open(c.peek()):
            return None
        start, phrase = c.at, Phrase()
        c.depth += 1
        found = self._pronoun(phrase) or self._full_phrase(phrase, position)
        c.depth -= 1
        if not found:
            c.at = start
            return None
        phrase.span = c.span_from(start)
        body = (
            phrase.head
            and phrase.head.lemma in ("group", "collection")
            and "indefinite" in phrase.marks
        )
        inner = phrase.of
        if (
            inner
            and inner.number
            and inner.number.unit
            and phrase.head
            and "is:money" in phrase.head.classes
            and "indefinite" in phrase.marks
        ):
            periods = [word for word in phrase.modifiers if "frequency" in word.classes]
            inner.adjuncts += [Adjunct("per", Phrase(word.span, head=word)) for word in periods]
            inner.marks |= phrase.marks & {"total"}
            return inner
        if inner and inner.number and _is_bare_total(phrase):
            inner.marks.add("total")
            return inner
        counted = inner and all(member.number for member in inner.members or [inner])
        return inner if body and counted else phrase

    def coordination(self, position: Position) -> Phrase | None:
        """A phrase, or a list such as "Ann, Bo and Cy". Objects with amounts are left apart."""
        c = self.c
        start = c.at
        first = self.phrase(position)
        measured = (
            first
            and first.of
            and first.of.number
            and first.head
            and "is:scale_noun" in first.head.classes
        )
        if first is None or (position == "object" and (first.quantified or measured)):
            return first
        members, after_first = [first], c.at
        while True:
            comma, last = c.take(","), c.take("and")
            member = self.phrase(position) if comma or last else None
            if member is None or not self._joins(members[0], member, position):
                c.at = after_first
                return first
            members.append(member)
            if last:
                for later in members[1:] if "vague" in first.marks else ():
                    later.marks |= {"vague"} if not (later.marks or later.quantified) else set()
                return Phrase(c.span_from(start), marks=first.marks & {"both"}, members=members)

    def counted_list(self) -> Phrase | None:
        """ "6 skirts and 4 coats", where no second clause can be meant."""
        c = self.c
        start, first = c.at, self.coordination("object")
        members, end = [first] if first else [], c.at
        while first and first.number and c.peek().text in (",", "and"):
            c.take(",")
            last = c.take("and")
            member = self.phrase() if c.peek().has("number", "indefinite") else None
            if member is None or member.comparative or is_finite(c.peek()):
                break
            members.append(member)
            if last:
                return Phrase(c.span_from(start), members=members)
        c.at = end
        return first

    def _joins(self, first: Phrase, member: Phrase, position: Position) -> bool:
        if position == "subject" and self.asking and first.number and _count_one(member):
            return True
        if position != "object":
            return "rest" not in member.marks and (
                first.quantified == member.quantified
                or "asked" in first.marks
                or (position == "subject" and not first.quantified)
            )
        following = self.c.peek()
        opens_clause = following.has("number", "auxiliary", "sequel") or (
            is_finite(following, member.plural) and not following.has("left", "total")
        )
        opens_clause |= following.has(
            "neutral", "total", "final", "still", "already"
        ) and is_finite(self.c.peek(1))
        opens_clause |= bool(member.head and "is:ratio_noun" in member.head.classes)
        opens_clause &= not (self.naming and "participle" in following.classes)
        before = self.c.words[: self.c.at]
        opener = next((w for w in reversed(before) if w.span[1] <= first.span[0]), following)
        if (
            "preposition" in following.classes
            and following.text == opener.text
            and not self.asking
            and not member.pronoun
        ):
            return False  # "on food and a bit on books" is a second amount
        counted_people = bool(member.head and "is:person" in member.head.classes and member.number)
        is_verb = bool(member.head and is_finite(member.head) and starts_phrase(following))
        opens_clause |= bool(member.head and member.head.unit and member.plural and first.marks)
        subject_only = bool(member.pronoun and "nominative" in member.pronoun.classes)
        if ("vague" in member.marks and "vague" not in first.marks) or (
            member.marks == {"vague"} and not member.head
        ):
            return False
        blocked = member.quantified and not (counted_people and first.pronoun)
        dated = first.head and first.head.has("is:period")
        undated = member.plural and member.head and not member.head.has("is:period")
        blocked |= bool(dated and undated)  # "2 owls on Sunday, and hawks"
        blocked |= bool(member.size and not first.marks)  # "a jug of milk and a 10 ounce cup"
        return not (opens_clause or is_verb or subject_only or blocked)

    def _pronoun(self, phrase: Phrase) -> bool:
        c = self.c
        word = c.peek()
        if not word.has("pronoun", "absolute", "wh"):
            return False
        following = c.peek(1)
        if word.text == "what" and (start := c.at) >= 0:
            c.next()
            phrase.clause = self.free_relative()
            phrase.marks.add("free")
            c.at = c.at if phrase.clause else start
            return phrase.clause is not None
        if "absolute" in word.classes and not (
            "noun" in word.classes and "noun" in following.classes
        ):
            phrase.possessor = Phrase(word.span, pronoun=c.next(), marks={"possessing"})
            return True
        possesses = following.has("noun", "adjective", "ordinal", "name") and not following.has(
            "adverb", "preposition"
        )
        attributive = following.has("attributive", "frequency", "sequence", "ordinal", "is:period")
        possesses |= (
            attributive and "noun" in c.peek(2).classes and not c.peek(2).has("adverb", "unit")
        )
        possesses |= "attributive" in following.classes and c.peek(-1).has("be", "preposition")
        if "pronoun" not in word.classes or ("possessive" in word.classes and possesses):
            return False
        if "possessive" in word.classes and "number" in following.classes and self._counts_people():
            return False
        phrase.pronoun = c.next()
        if c.peek().text in ("all", "both") and c.peek(1).text != "the":
            phrase.marks.add("both" if c.next().text == "both" else "all")
        return True

    def _counts_people(self) -> bool:
        """In "her 3 friends" the pronoun possesses; in "gave her 3 apples" it receives."""
        c = self.c
        return not c.peek(-1).has("give", "gain") or "is:person" in c.peek(2).classes

    def _full_phrase(self, phrase: Phrase, position: Position) -> bool:
        c = self.c
        start = c.at
        while "focus" in c.peek().classes and starts_phrase(c.peek(1)):
            if c.next().text == "only" and self.asking and "number" not in c.peek().classes:
                return False  # "who like only tea" sets some aside
        opened = c.at
        if not c.peek().classes.isdisjoint(_OPENERS):
            self._question_word(phrase)
            self._determiners(phrase)
            self._amount(phrase)
        if not phrase.of:
            self._nominal(phrase, position)
        while c.peek().text == "'s" and phrase.head:
            self._make_possessor(phrase, start)
            self._amount(phrase)
            self._nominal(phrase, position)
        empty = not (
            phrase.head or phrase.members or phrase.quantified or phrase.possessor or phrase.marks
        )
        if (
            c.at == opened
            or (
                empty
                and not (phrase.modifiers and c.peek(opened - c.at - 1).text in ("than", "as"))
            )
            or (phrase.marks == {"indefinite"} and not self._filled(phrase))
        ):
            return False
        if phrase.modifiers:
            _last_as_rest(phrase)
        if c.peek().text in (",", "and"):
            self._apposition(phrase, position)
            self._joined_kinds(phrase)
        self._of_phrase(phrase, position)
        if phrase.of:
            self._tally(phrase)
        elif phrase.modifiers:
            _number_as_vague(phrase)
        if self.asking and position == "subject":
            _as_they(phrase)
        if phrase.number or phrase.factor or "asked" in phrase.marks:
            self._degree(phrase)
            self._addend(phrase)
            self._number_of(phrase)
        if phrase.comparative and c.peek().text in ("than", "as"):
            phrase.standard = self.standard(position == "object")
        elif position != "asked":
            phrase.clause = self.relative_clause(phrase, position)
        inner = phrase.of
        if inner and inner.clause and inner.clause.quantified and phrase.head and not inner.number:
            phrase.clause, inner.clause = inner.clause, None
        return True

    def _apposition(self, phrase: Phrase, position: Position) -> None:
        """ "His daughter, Ann" is Ann."""
        c = self.c
        person = phrase.head and "is:person" in phrase.head.classes and not phrase.plural
        if (
            phrase.head
            and person
            and c.peek().text == ","
            and "name" in c.peek(1).classes
            and position == "object"
        ) and (
            c.peek(2).text == ""
            or (c.peek(2).text == "," and not c.peek(3).has("name", "coordinator"))
        ):
            c.next()
            phrase.modifiers, phrase.head = [*phrase.modifiers, phrase.head], c.next()

    def _number_of(self, phrase: Phrase) -> None:
        """ "Twice the number of pens as Bo" is "twice as many pens as Bo"."""
        amount = phrase.of
        counts = amount and amount.head and "is:amount" in amount.head.classes and amount.of
        if (
            phrase.factor
            and amount
            and amount.of
            and counts
            and self.c.peek().text in ("as", "than")
            and not amount.of.clause
        ):
            things = amount.of
            phrase.head, phrase.modifiers, phrase.of = things.head, things.modifiers, things.of
            phrase.marks.add("degree")

    @staticmethod
    def _tally(phrase: Phrase) -> None:
        """ "The three of them" and "both of them" are "they"; the number only counts them."""
        inner = phrase.of
        if (
            (
                inner
                and inner.pronoun
                and not phrase.head
                and phrase.marks & {"definite", "all"}
                and "other" not in phrase.marks
            )
            and not phrase.factor
            and not phrase.modifiers
            and not phrase.marks & {"rest", "left"}
        ):
            phrase.tally, phrase.number = phrase.number, None
            phrase.pronoun, phrase.of = inner.pronoun, None
            phrase.marks -= {"definite"}

    def _joined_kinds(self, phrase: Phrase, counted: bool = False) -> None:
        """One number can count several kinds together: "28 nickels and dimes"."""
        c = self.c
        head = phrase.head
        things = head and ("coin" in head.classes or (phrase.plural and "unit" not in head.classes))
        if not (things and (phrase.number or counted)) or phrase.possessor:
            return
        if sum("number" in word.classes for word in c.words[: c.at]) > 1 and self._is_listed(c.at):
            return  # in "2 red cups, 3 blue cups and green cups", the last has lost its number
        start = c.at
        members = [Phrase(phrase.span, modifiers=phrase.modifiers, head=phrase.head)]
        while c.peek().text in (",", "and"):
            c.take(",")
            last = c.take("and")
            member = (
                None if is_finite(c.peek()) and "plural" not in c.peek().classes else self.phrase()
            )
            if (
                not member
                or member.quantified
                or member.marks
                or member.pronoun
                or member.possessor
                or not member.plural
                or (counted and (member.of or (member.head and "unit" in member.head.classes)))
            ):
                break
            members.append(member)
            if last and not (is_finite(c.peek()) and start > 3) and not starts_phrase(c.peek()):
                phrase.members, phrase.head, phrase.modifiers = members, None, []
                return
        c.at = start

    def _is_listed(self, end: int) -> bool:
        """Whether the last number before `end` comes after a comma that follows a noun."""
        words = self.c.words
        at = max(at for at in range(end) if "number" in words[at].classes)
        return at > 1 and words[at - 1].text == "," and words[at - 2].has("noun", "adjective")

    @staticmethod
    def _filled(phrase: Phrase) -> bool:
        return bool(phrase.head or phrase.quantified)

    def _make_possessor(self, phrase: Phrase, start: int) -> None:
        owner = Phrase(self.c.span_from(start), head=phrase.head, possessor=phrase.possessor)
        owner.modifiers, owner.marks = phrase.modifiers, phrase.marks - {"asked"}
        phrase.possessor, phrase.head, phrase.modifiers = owner, None, []
        phrase.marks &= {"asked"}
        self.c.next()

    def _of_phrase(self, phrase: Phrase, position: Position) -> None:
        c = self.c
        start = c.at
        between = bool(phrase.head and "difference" in phrase.head.classes)
        if phrase.head and "worth" in c.peek().classes and c.peek(1).text == "of":
            c.next()
        bare_terms = (
            phrase.head and "is:ratio_noun" in phrase.head.classes and "number" in c.peek().classes
        )
        if phrase.of or not (bare_terms or c.take("of") or (between and c.take("between", "in"))):
            return
        c.take("of")
        listed = not phrase.number or bool(phrase.head and "is:attribute" in phrase.head.classes)
        inner: Position = (
            "subject" if position == "asked" and "pronoun" in c.peek().classes else position
        )
        whole_list = listed and (position != "subject" or not phrase.quantified)
        priced = (
            self.naming
            and "number" in c.peek().classes
            and phrase.head
            and phrase.head.lemma == "cost"
        )
        if priced:
            phrase.of = self.counted_list()
        else:
            phrase.of = self.coordination(inner) if whole_list else self.phrase(inner)
        if phrase.of is None:
            c.at = start
        elif not whole_list and phrase.head and not phrase.of.marks and not phrase.of.quantified:
            self._joined_kinds(phrase.of, counted=True)
        elif phrase.head and "is:attribute" in phrase.head.classes and not phrase.of.clause:
            phrase.of.marks.add("described")
            phrase.of.clause = self.relative_clause(phrase.of, position)


def _may_open(word: Word) -> bool:
    """A quick test, as most words at which a phrase is tried are plainly no part of one."""
    if word.has("preposition", "conjunction", "auxiliary"):
        return word.has("noun", "adjective", "bound", "sequence", "definite", "name")
    only_verb = "verb" in word.classes and not word.has(*_IN_PHRASES)
    return word.text not in ("", ",") and not only_verb


def _as_they(phrase: Phrase) -> None:
    """In a question, "the three" are "they", and the number only counts them."""
    number = phrase.number
    bare = not (phrase.head or phrase.of or phrase.modifiers or phrase.members)
    if number and bare and phrase.marks == {"definite"} and not number.unit:
        phrase.tally, phrase.number, phrase.marks = number, None, set()
        phrase.pronoun = common_word("they", number.span)


def _is_bare_total(phrase: Phrase) -> bool:
    is_total = bool(phrase.head and phrase.head.text == "total")
    return is_total and "indefinite" in phrase.marks and not phrase.modifiers


def _last_as_rest(phrase: Phrase) -> None:
    """ "The last 6", with no noun, are the 6 that remain."""
    if phrase.number and not phrase.head and [w.text for w in phrase.modifiers] == ["last"]:
        phrase.modifiers = []
        phrase.marks.add("left")


def _count_one(phrase: Phrase) -> bool:
    """In a list of counts, "a pad" is 1 pad. False for any other phrase."""
    if phrase.marks != {"indefinite"} or phrase.quantified:
        return False
    span = (phrase.span[0], phrase.span[0] + 1)
    phrase.number = Word("a", span, frozenset({"number", "cardinal"}), value=Fraction(1))
    phrase.marks = set()
    return True


def _number_as_vague(phrase: Phrase) -> None:
    """ "A different number" is an amount that is not told, and no single thing."""
    untold = phrase.marks == {"indefinite"} and not (phrase.of or phrase.quantified)
    if untold and phrase.modifiers and phrase.head and "is:amount" in phrase.head.classes:
        phrase.head, phrase.modifiers, phrase.marks = None, [], {"vague"}
