"""The grammar of noun phrases: determiners, amounts, comparatives, nouns and what follows them."""

from collections.abc import Callable
from typing import Literal

from aura.knowledge.frame.gaps import Blocked
from aura.knowledge.frame.syntax import Clause, Cursor, Phrase
from aura.knowledge.frame.words import Word

Position = Literal["subject", "object", "asked"]
_DETERMINERS = ("definite", "indefinite", "each", "vague", "all", "another", "none")
_PHRASE_MARKS = ("total", "left", "other", "extra", "same", "average", "initial", "final")


def starts_phrase(word: Word) -> bool:
    return word.has("number", "pronoun", "possessive", "noun", "name", "adjective", *_DETERMINERS)


def is_finite(word: Word, subject_plural: bool | None = None) -> bool:
    """Whether the word can be the tensed verb of a subject of that number."""
    if word.has("auxiliary", "past"):
        return True
    if subject_plural is None:
        return word.has("base", "third")
    return word.has("base" if subject_plural else "third")


class PhraseGrammar:
    """Reads noun phrases. Clauses inside them are read by the rules that a subclass supplies."""

    relative_clause: Callable[[Phrase, Position], Clause | None]
    free_relative: Callable[[], Clause | None]
    standard: Callable[[bool], Clause | None]

    def __init__(self, cursor: Cursor) -> None:
        self.c = cursor

    def phrase(self, position: Position = "object") -> Phrase | None:
        """The noun phrase at the cursor; None, with the cursor unmoved, if there is none."""
        c, phrase = self.c, Phrase()
        start = c.at
        c.depth += 1
        found = self._pronoun(phrase) or self._full_phrase(phrase, position)
        c.depth -= 1
        if not found:
            c.at = start
            return None
        phrase.span = c.span_from(start)
        return phrase

    def coordination(self, position: Position) -> Phrase | None:
        """A phrase, or a list such as "Ann, Bo and Cy". Objects with amounts are left apart."""
        c = self.c
        start = c.at
        first = self.phrase(position)
        if first is None or (position == "object" and first.quantified):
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
                return Phrase(c.span_from(start), members=members)

    def _joins(self, first: Phrase, member: Phrase, position: Position) -> bool:
        if position != "object":
            return (
                first.quantified == member.quantified
                or "asked" in first.marks
                or (position == "subject" and not first.quantified)
            )
        following = self.c.peek()
        opens_clause = following.has("number", "auxiliary", "sequel") or (
            is_finite(following, member.plural) and not following.has("left", "total")
        )
        opens_clause |= following.has("neutral") and is_finite(self.c.peek(1))
        counted_people = bool(member.head and member.head.has("is:person") and member.number)
        is_verb = bool(member.head and is_finite(member.head) and starts_phrase(following))
        subject_only = bool(member.pronoun and member.pronoun.has("nominative"))
        blocked = member.quantified and not (counted_people and first.pronoun)
        return not (opens_clause or is_verb or subject_only or blocked)

    def _pronoun(self, phrase: Phrase) -> bool:
        c = self.c
        word, following = c.peek(), c.peek(1)
        if word.text == "what" and (start := c.at) >= 0:
            c.next()
            phrase.clause = self.free_relative()
            phrase.marks.add("free")
            c.at = c.at if phrase.clause else start
            return phrase.clause is not None
        possesses = following.has("noun", "adjective", "ordinal", "name") and not following.has(
            "adverb", "preposition"
        )
        if not word.has("pronoun") or (word.has("possessive") and possesses):
            return False
        if word.has("possessive") and following.has("number") and self._counts_people():
            return False
        phrase.pronoun = c.next()
        if c.peek().text in ("all", "both") and c.peek(1).text != "the":
            phrase.marks.add("both" if c.next().text == "both" else "all")
        return True

    def _counts_people(self) -> bool:
        """In "her 3 friends" the pronoun possesses; in "gave her 3 apples" it receives."""
        c = self.c
        return not c.peek(-1).has("give", "gain") or c.peek(2).has("is:person")

    def _full_phrase(self, phrase: Phrase, position: Position) -> bool:
        c = self.c
        start = c.at
        while c.peek().has("focus") and starts_phrase(c.peek(1)):
            c.next()
        opened = c.at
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
        if c.at == opened or empty or (phrase.marks == {"indefinite"} and not self._filled(phrase)):
            return False
        self._joined_kinds(phrase)
        self._of_phrase(phrase, position)
        self._degree(phrase)
        self._addend(phrase)
        if phrase.comparative and c.peek().text in ("than", "as"):
            phrase.standard = self.standard(position == "object")
        elif position != "asked":
            phrase.clause = self.relative_clause(phrase, position)
        return True

    def _joined_kinds(self, phrase: Phrase) -> None:
        """One number can count several kinds together: "28 nickels and dimes"."""
        c = self.c
        if not (
            phrase.number
            and phrase.head
            and phrase.plural
            and not phrase.head.has("unit")
            or phrase.head
            and phrase.head.has("coin")
            and phrase.number
        ):
            return
        start = c.at
        members = [Phrase(phrase.span, modifiers=phrase.modifiers, head=phrase.head)]
        while c.peek().text in (",", "and"):
            c.take(",")
            last = c.take("and")
            member = None if is_finite(c.peek()) and not c.peek().has("plural") else self.phrase()
            if (
                not member
                or member.quantified
                or member.marks
                or member.pronoun
                or member.possessor
                or not member.plural
            ):
                break
            members.append(member)
            if last and not (is_finite(c.peek()) and start > 3) and not starts_phrase(c.peek()):
                phrase.members, phrase.head, phrase.modifiers = members, None, []
                return
        c.at = start

    @staticmethod
    def _filled(phrase: Phrase) -> bool:
        return bool(phrase.head or phrase.quantified)

    def _make_possessor(self, phrase: Phrase, start: int) -> None:
        owner = Phrase(self.c.span_from(start), head=phrase.head, possessor=phrase.possessor)
        owner.modifiers, owner.marks = phrase.modifiers, phrase.marks - {"asked"}
        phrase.possessor, phrase.head, phrase.modifiers = owner, None, []
        phrase.marks &= {"asked"}
        self.c.next()

    def _question_word(self, phrase: Phrase) -> None:
        c = self.c
        if c.peek().text != "how":
            return
        if c.peek(1).text in ("many", "much"):
            phrase.marks |= {"asked", "mass" if c.peek(1).text == "much" else "counted"}
        elif scale := c.peek(1).feature("scale"):
            phrase.marks |= {"asked", "mass"}
            phrase.scale = scale
        else:
            return
        c.next(), c.next()

    def _determiners(self, phrase: Phrase) -> None:
        c = self.c
        while True:
            word = c.peek()
            if word.has("opener"):
                phrase.marks |= word.classes & {"total", "average", "extra"}
            elif word.has("possessive") and not phrase.possessor:
                phrase.possessor = Phrase(word.span, pronoun=word)
            elif word.has(*_DETERMINERS) and not (word.text == "that" and c.peek(1).has("pronoun")):
                if phrase.marks & {"definite", "indefinite"} or phrase.possessor:
                    return
                phrase.marks |= word.classes & {*_DETERMINERS, "demonstrative", "both"}
                if word.has("another"):
                    phrase.marks.add("extra")
            elif word.has(*_PHRASE_MARKS) and self._modifies(phrase):
                phrase.marks |= word.classes.intersection(_PHRASE_MARKS)
            elif (
                word.has("ordinal", "sequence")
                and c.peek(1).has("number")
                and phrase.marks
                and c.peek(1).text != "one"
            ):
                phrase.modifiers.append(word)
            else:
                return
            c.next()

    def _modifies(self, phrase: Phrase) -> bool:
        """Whether a word such as "total" or "remaining" here belongs to the phrase."""
        word, following = self.c.peek(), self.c.peek(1)
        if not word.has("attributive") or following.has("auxiliary") and "asked" in phrase.marks:
            return False
        if (
            word.has("other")
            or (word.has("extra") and phrase.number)
            or (word.has("left") and "definite" in phrase.marks)
        ):
            return True
        opened = phrase.marks or phrase.possessor or phrase.number
        return bool(opened) and following.has("noun", "adjective", "number", "attributive")

    def _amount(self, phrase: Phrase) -> None:
        c = self.c
        if c.peek().has("bound") and c.peek(1).has("number") and not phrase.quantified:
            span = (c.peek().span[0], c.peek(1).span[1])
            raise Blocked("hazard", "inexact_amount", "this is a bound or an estimate", span)
        if c.peek().has("number") and not (phrase.marks & {"asked"}) and not self._is_prop_word():
            self._number(phrase)
        if c.peek().has("more") and phrase.marks == {"indefinite"} and not phrase.number:
            c.next()
        elif c.peek().has("more", "less") and not c.peek().feature("scale"):
            phrase.direction = 1 if c.next().has("more") else -1
        elif c.peek().text == "as" and not phrase.number:
            self._equative(phrase)
        while c.peek().has(*_PHRASE_MARKS) and self._modifies(phrase):
            phrase.marks |= c.next().classes.intersection(_PHRASE_MARKS)
        if phrase.factor and not phrase.comparative and self._starts_base():
            phrase.of = self.phrase("subject" if c.at <= 2 else "object")
        elif "demonstrative" in phrase.marks and c.take("many", "much"):
            phrase.marks.add("anaphor")

    def _is_prop_word(self) -> bool:
        """The "one" of "each one" and "the red one" counts nothing."""
        before = self.c.peek(-1)
        alone = not self.c.peek(1).has("noun") or is_finite(self.c.peek(1), False)
        alone &= not (self.c.peek(1).text == "of" and before.has("definite"))
        return self.c.peek().text == "one" and before.has("each", "definite", "another") and alone

    def _starts_base(self) -> bool:
        word = self.c.peek()
        named = word.has("name") and self.c.peek(1).text == "'s"
        return named or word.has("definite", "possessive") or word.text == "what"

    def _number(self, phrase: Phrase) -> None:
        c = self.c
        word = c.next()
        following = c.peek()
        of_one = following.text == "of" and c.peek(1).has("indefinite")
        if word.has("multiplier") and following.has("indefinite", "each", "per", "frequency"):
            phrase.number = word
            phrase.marks.add("occasions")
        elif word.has("multiplier", "percent"):
            phrase.factor = word
        elif following.text == "times" and self._scales(c.peek(1)):
            c.next()
            phrase.factor = word
            phrase.marks.add("times")
        elif word.has("fraction") and (of_one or following.has("indefinite")):
            c.take("of"), c.next()
            phrase.number = word
        elif word.has("fraction") and not following.has("noun") and not word.unit:
            phrase.factor = word
        elif following.has("unit", "is:container") and self._is_size(word):
            phrase.size = Phrase(word.span, number=word, head=c.next())
        else:
            phrase.number = word
            if word.unit and following.unit == word.unit:
                c.next()
        if phrase.number and c.peek().has("number") and not word.unit and c.peek().has("cardinal"):
            self._inner_size(phrase)
        elif word.unit and c.peek().has("noun") and self._names_priced_thing(phrase):
            phrase.size, phrase.number = Phrase(word.span, number=word), None

    def _names_priced_thing(self, phrase: Phrase) -> bool:
        """In "a $5 toy" the amount is the size of the toy."""
        return bool(phrase.marks & {"indefinite", "definite", "each"} or phrase.possessor)

    def _scales(self, word: Word) -> bool:
        if word.has("name"):
            return self.c.peek(2).text == "'s"
        if word.has("more", "less") and not word.feature("scale"):
            return True
        based = word.has("definite", "possessive", "comparative") or word.text in ("as", "what")
        return based and not self.c.peek(2).has("ordinal", "sequence")

    def _is_size(self, number: Word) -> bool:
        """In "a 3-page letter" the singular after the number describes the noun that follows."""
        unit, noun = self.c.peek(), self.c.peek(1)
        attributive = self.c.peek(-2).has("indefinite", "definite", "each", "possessive")
        described = noun.has("noun") and not noun.has("adverb", "preposition", "ing")
        return (
            not unit.has("plural")
            and described
            and (attributive or noun.has("plural"))
            and (attributive or (number.value != 1 and unit.has("unit")))
        )

    def _inner_size(self, phrase: Phrase) -> None:
        """The second number of "3 $5 bills" or "two 6-ounce cans"."""
        c = self.c
        number = c.peek()
        if number.unit and c.peek(1).has("noun"):
            phrase.size = Phrase(number.span, number=c.next())
        elif c.peek(1).has("noun") and not c.peek(1).has("plural") and c.peek(2).has("noun"):
            phrase.size = Phrase(number.span, number=c.next(), head=c.next())

    def _equative(self, phrase: Phrase) -> None:
        c = self.c
        scale = c.peek(1).feature("scale")
        if c.peek(1).text in ("many", "much") or scale:
            phrase.marks.add("degree")
            phrase.scale = scale
            c.next(), c.next()

    def _nominal(self, phrase: Phrase, position: Position) -> None:
        """A run of adjectives and nouns. Its last noun is the head."""
        c = self.c
        if (phrase.scale and "asked" in phrase.marks) or (phrase.number and phrase.number.unit):
            return
        if "asked" in phrase.marks and c.peek().has("number") and c.peek(1).has("noun"):
            number = c.next()
            phrase.size = Phrase(number.span, number=number, head=None if number.unit else c.next())
        run: list[Word] = []
        while self._continues(phrase, run, position):
            run.append(c.next())
            if (
                not run[-1].has("noun")
                and c.peek().text in ("and", ",")
                and self._more_adjectives()
            ):
                c.next()
                phrase.marks.add("either")
        if run and run[-1].has("noun", "name") and not self._is_elliptical(phrase, run[-1]):
            phrase.head = run.pop()
        elif run and c.peek(-len(run) - 1).text == "of" and not phrase.marks:
            phrase.head = run.pop()
        elif run and run[-1].text in ("one", "ones"):
            run.pop()
            phrase.marks.add("prop")
        phrase.modifiers += run
        if phrase.head and phrase.head.has("rest"):
            phrase.marks.add("rest")
            phrase.head = None

    def _more_adjectives(self) -> bool:
        c = self.c
        return c.peek(1).has("adjective") and c.peek(2).has("noun") and not c.peek(1).has("past")

    @staticmethod
    def _is_elliptical(phrase: Phrase, last: Word) -> bool:
        """The "red" of "3 red and 4 blue marbles" is no head."""
        counted = phrase.number and phrase.number.value != 1
        return bool(counted) and last.has("adjective") and not last.has("plural")

    def _continues(self, phrase: Phrase, run: list[Word], position: Position) -> bool:
        c = self.c
        word, following = c.peek(), c.peek(1)
        previous = run[-1] if run else None
        opened = bool(run or phrase.marks or phrase.possessor or phrase.quantified)
        if word.text in ("one", "ones"):
            return (
                bool(previous and not previous.has("plural"))
                or (not run and opened)
                and (not phrase.quantified)
            )
        if word.has("label") and previous and previous.has("noun") and not previous.has("plural"):
            return True
        if not word.has("noun", "name", "adjective", "ordinal", "sequence", "ing", "participle"):
            return False
        if word.has("auxiliary", "number", "comparative") or word.text in ("ones", "one"):
            return False
        if word.has("adverb", "preposition", "conjunction") and not word.has("name"):
            determined = bool(phrase.marks & {"definite", "each", "indefinite"} or phrase.possessor)
            return determined and word.has("noun") and not (previous and previous.has("noun"))
        if previous and previous.has("noun", "name") and not previous.has("adjective", "ordinal"):
            return self._compounds(phrase, previous, position)
        if word.has("sequence") and phrase.quantified and following.has("is:period"):
            return False
        if not word.has("noun", "name", "adjective", "ordinal", "sequence"):
            headless = position != "object" and not run and phrase.quantified
            return opened and following.has("noun") and not (headless and word.has("past"))
        if position != "object" and opened and self._is_verb_here(phrase, previous):
            return False
        return True

    def _is_verb_here(self, phrase: Phrase, previous: Word | None) -> bool:
        """Whether the word after a bare amount, as in "2 fly away", is the verb."""
        word, following = self.c.peek(), self.c.peek(1)
        if previous:
            return (
                previous.has("noun", "ordinal")
                and word.has("third", "past")
                and not word.has("unit")
                and (following.has("number", "definite", "indefinite"))
            )
        if "each" in phrase.marks:
            return word.has("third", "past") and following.has("number")
        if not phrase.quantified and "vague" not in phrase.marks:
            return False
        if "mass" in phrase.marks or (phrase.number and phrase.number.value == 1):
            return word.has("past") and not word.has("base") and not following.has("noun")
        bare = not word.has("plural") and not following.has("noun", "adjective", "auxiliary")
        return is_finite(word, True) and bare and following.text not in ("of", ",", "and")

    def _compounds(self, phrase: Phrase, previous: Word, position: Position) -> bool:
        """Whether the next word extends a noun, rather than starting something new."""
        word, following = self.c.peek(), self.c.peek(1)
        if word.has("name"):
            return (
                previous.has("name")
                and not self.c.peek(-2).has("preposition")
                or (previous.has("name") and not is_finite(following))
                or (previous.has("is:kin") and not previous.has("plural"))
            )
        if not word.has("noun") or word.has("sequence"):
            leads = (
                word.has("adjective", "ing") and following.has("noun") and following.has("plural")
            )
            return leads and not previous.has("plural", "name") and bool(phrase.number)
        if previous.has("plural") and not previous.has("singular", "compounding"):
            return False
        if previous.has("name") and not (phrase.marks or phrase.quantified or phrase.possessor):
            describes = position == "object" and not previous.has("given_name")
            return describes and self.c.peek(-2).text == "of" and not word.has("past", "ing")
        if word.has("ing") and not following.has("noun") and not word.has("is:activity"):
            return False
        if word.has("ing") and (previous.has("unit") or not phrase.number):
            return False
        if position == "object":
            return not (word.has("past") and not word.has("base")) and not (
                word.has("worth") and following.has("number")
            )
        if word.has("past") and following.has("number"):
            return False
        plural = previous.has("plural") or bool(phrase.number and phrase.number.value != 1)
        agrees = is_finite(word, previous.has("plural"))
        if position == "asked" or (plural and not previous.has("plural")):
            agrees = word.has("past") and not word.has("plural")
        verb_follows = following.has("auxiliary") or following.text in ("of", "'s")
        verb_follows |= (
            is_finite(following, word.has("plural"))
            and not following.has("adverb", "plural", "adjective")
            or (following.has("third") and self.c.peek(2).has("number"))
        )
        return verb_follows or not agrees

    def _of_phrase(self, phrase: Phrase, position: Position) -> None:
        c = self.c
        start = c.at
        between = bool(phrase.head and phrase.head.has("difference"))
        if phrase.head and c.peek().has("worth") and c.peek(1).text == "of":
            c.next()
        if phrase.of or not (c.take("of") or (between and c.take("between", "in"))):
            return
        c.take("of")
        listed = not phrase.number or bool(phrase.head and phrase.head.has("is:attribute"))
        inner: Position = "subject" if position == "asked" and c.peek().has("pronoun") else position
        whole_list = listed and (position != "subject" or not phrase.quantified)
        phrase.of = self.coordination(inner) if whole_list else self.phrase(inner)
        if phrase.of is None:
            c.at = start
        elif phrase.head and phrase.head.has("is:attribute") and not phrase.of.clause:
            phrase.of.marks.add("described")
            phrase.of.clause = self.relative_clause(phrase.of, position)

    def _degree(self, phrase: Phrase) -> None:
        """What follows the noun in "3 years older", "$5 more" and "6 feet tall"."""
        c = self.c
        word = c.peek()
        if not (phrase.number or phrase.factor or "asked" in phrase.marks):
            return
        if word.has("more", "less") and not word.feature("scale"):
            phrase.direction = 1 if c.next().has("more") else -1
            word = c.peek()
        if scale := word.feature("scale"):
            measured = bool(phrase.head and phrase.head.unit) or not phrase.head
            if word.has("comparative"):
                phrase.direction = -1 if word.has("less") else 1
            elif not measured or c.peek(1).has("noun") and not c.peek(1).has("adverb"):
                return
            elif phrase.direction and word.has("less"):
                phrase.direction = -phrase.direction
            phrase.scale = scale
            c.next()

    def _addend(self, phrase: Phrase) -> None:
        """The second half of "4 feet 3 inches" or "2 hours and 30 minutes"."""
        c = self.c
        unit = phrase.head and phrase.number and phrase.head.unit
        skip = int(c.peek().text == "and")
        small = c.peek(skip + 1).unit
        if unit and small and c.peek(skip).has("cardinal") and not phrase.of and not phrase.scale:
            mixed = small != unit and small.dimension == unit.dimension != "money"
            if mixed and c.peek(skip + 2).text != "of":
                c.take("and")
                phrase.addend = Phrase(c.peek().span, number=c.next(), head=c.next())
                self._degree(phrase)
