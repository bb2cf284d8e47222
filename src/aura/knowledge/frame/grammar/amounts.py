"""The words of a noun phrase that say how much: determiners, numbers and comparatives."""

from aura.knowledge.frame.grammar.base import DETERMINERS, PHRASE_MARKS, Grammar, inexact, is_finite
from aura.knowledge.frame.grammar.syntax import Phrase
from aura.knowledge.frame.words import Word


class AmountGrammar(Grammar):
    """Fills in the amount of a phrase."""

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
        if c.peek().text == "times" and c.peek(1).text == "as":
            c.next()
            phrase.marks.add("times")

    def _determiners(self, phrase: Phrase) -> None:
        c = self.c
        while True:
            word = c.peek()
            if word.has("opener"):
                phrase.marks |= word.classes & {"total", "average", "extra", "all_but", "capped"}
            elif word.has("possessive") and not phrase.possessor:
                phrase.possessor = Phrase(word.span, pronoun=word, marks={"possessing"})
            elif word.has(*DETERMINERS) and not (word.text == "that" and c.peek(1).has("pronoun")):
                if phrase.marks & {"definite", "indefinite", "asked"} or phrase.possessor:
                    return
                phrase.marks |= word.classes & {*DETERMINERS, "demonstrative", "both", "everyone"}
                phrase.marks |= {"extra"} if word.has("another") else {word.text} & {"this"}
            elif word.has(*PHRASE_MARKS) and self._modifies(phrase):
                phrase.marks |= word.classes.intersection(PHRASE_MARKS)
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
        if word.has("extra") and "asked" in phrase.marks:
            return True
        if not word.has("attributive") or (following.has("auxiliary") and "asked" in phrase.marks):
            return False
        if (
            word.has("other")
            or (word.has("extra") and phrase.number)
            or (word.has("left") and "definite" in phrase.marks)
        ):
            return True
        opened = phrase.marks or phrase.possessor or phrase.number or word.has("same", "total")
        governed = self.c.peek(-1).has("preposition") or self.c.peek(-1).text in ("of", "and")
        opened = opened or (governed and not word.has("verb")) or word.has("extra")
        if following.has("frequency", "participle", "ing") and self.c.peek(2).has("noun"):
            return bool(phrase.marks & {"definite", "indefinite"} or phrase.possessor)
        return bool(opened) and following.has("noun", "adjective", "number", "attributive")

    def _amount(self, phrase: Phrase) -> None:
        c = self.c
        if c.peek().has("bound") and c.peek(1).has("number") and not phrase.quantified:
            raise inexact(c.peek(), c.peek(1))
        if c.peek().has("number") and not (phrase.marks & {"asked"}) and not self._is_prop_word():
            self._number(phrase)
        if c.peek().has("more") and phrase.marks == {"indefinite"} and not phrase.number:
            c.next()
        elif c.peek().has("more", "less") and not c.peek().feature("scale"):
            phrase.direction = 1 if c.next().has("more") else -1
        elif c.peek().text == "as" and not phrase.number:
            self._equative(phrase)
        while c.peek().has(*PHRASE_MARKS) and self._modifies(phrase):
            phrase.marks |= c.next().classes.intersection(PHRASE_MARKS)
        if phrase.factor and not phrase.comparative and self._starts_base():
            phrase.of = self.phrase("subject" if c.at <= 2 else "object")
        elif "demonstrative" in phrase.marks and c.take("many", "much"):
            phrase.marks.add("anaphor")

    def _is_prop_word(self) -> bool:
        """The "one" of "each one" and "the red one" counts nothing."""
        before = self.c.peek(-1)
        alone = not self.c.peek(1).has("noun") or is_finite(self.c.peek(1), False)
        alone &= not (self.c.peek(1).text == "of" and before.has("definite"))
        return self.c.peek().text == "one" and before.has("each", "definite") and alone

    def _starts_base(self) -> bool:
        word = self.c.peek()
        named = word.has("name") and self.c.peek(1).text == "'s"
        return named or word.has("definite", "possessive", "is:amount") or word.text == "what"

    def _number(self, phrase: Phrase) -> None:
        c = self.c
        word = c.next()
        following = c.peek()
        of_one = following.text == "of" and c.peek(1).has("indefinite")
        again = c.peek(-2).has("noun", "number") and following.text in ("", ",")
        if word.has("multiplier") and (
            again or following.has("indefinite", "each", "per", "frequency")
        ):
            phrase.number = word
            phrase.marks.add("occasions")
        elif word.has("multiplier", "percent"):
            phrase.factor = word
        elif following.text in ("times", "time") and self._scales(c.peek(1)):
            c.next()
            phrase.factor = word
            phrase.marks.add("times")
        elif word.has("fraction") and (of_one or following.has("indefinite")):
            c.take("of"), c.next()
            phrase.number = word
        elif (
            word.has("fraction")
            and (not following.has("noun") or self._starts_base())
            and not word.unit
        ):
            phrase.factor = word
        elif following.has("unit", "is:container", "is:portion") and self._is_size(word):
            phrase.size = Phrase(word.span, number=word, head=c.next())
        else:
            phrase.number = word
            if word.unit and following.unit == word.unit:
                c.next()
        paired = phrase.number and c.peek().text in (":", "to") and c.peek(1).has("number")
        if paired and any(earlier.has("is:ratio_noun") for earlier in c.words[: c.at]):
            c.next()
            phrase.against = c.next()
        elif (
            phrase.number and c.peek().has("number") and not word.unit and c.peek().has("cardinal")
        ):
            self._inner_size(phrase)
        elif word.unit and c.peek().has("noun") and self._names_priced_thing(phrase):
            phrase.size, phrase.number = Phrase(word.span, number=word), None

    def _names_priced_thing(self, phrase: Phrase) -> bool:
        """In "a $5 toy" and "$5 bills" the amount is the size of the thing."""
        noun = self.c.peek()
        if noun.has("plural") and not noun.has("unit", "is:money", "is:tariff", "is:period"):
            return not noun.has("verb") or not self.c.peek(1).has("noun", "definite", "number")
        return bool(phrase.marks & {"indefinite", "definite", "each"} or phrase.possessor)

    def _scales(self, word: Word) -> bool:
        if word.has("name"):
            return self.c.peek(2).text == "'s"
        if word.has("more", "less") and not word.feature("scale"):
            return True
        if word.has("demonstrative") and self.c.peek(2).has("is:period"):
            return False  # "went 3 times this week"
        if word.has("is:attribute"):  # "4 times number of figs", and not "3 times total"
            return word.text != "total" or self.c.peek(2).has("noun") or self.c.peek(2).text == "of"
        based = word.has("definite", "possessive", "comparative") or word.text in ("as", "what")
        return based and not self.c.peek(2).has("ordinal", "sequence")

    def _is_size(self, number: Word) -> bool:
        """In "a 3-page letter" the singular after the number describes the noun that follows."""
        unit, noun = self.c.peek(), self.c.peek(1)
        attributive = self.c.peek(-2).has("indefinite", "definite", "each", "possessive")
        described = noun.has("noun") and not noun.has("adverb", "preposition", "ing")
        return (
            (
                not unit.has("plural")
                or (attributive and unit.has("unit") and not noun.has("plural"))
            )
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

    def _degree(self, phrase: Phrase) -> None:
        """What follows the noun in "3 years older", "$5 more" and "6 feet tall"."""
        c = self.c
        word = c.peek()
        if not (phrase.number or phrase.factor or "asked" in phrase.marks):
            return
        if word.has("more", "less") and not word.feature("scale"):
            phrase.direction = 1 if c.next().has("more") else -1
            word = c.peek()
        if (scale := word.feature("scale")) and word.has("adjective"):
            measured = not phrase.head or phrase.head.has("unit", "is:portion")
            if word.has("comparative"):
                phrase.direction = -1 if word.has("less") else 1
            elif not measured or (c.peek(1).has("noun") and not c.peek(1).has("adverb")):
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
