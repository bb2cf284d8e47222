"""The words of a noun phrase that say how much: determiners, numbers and comparatives."""

from aura.knowledge.frame.grammar.base import (
    AMOUNT_WORDS,
    DETERMINERS,
    PHRASE_MARKS,
    Grammar,
    inexact,
    is_finite,
)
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
            if "opener" in word.classes:
                phrase.marks |= word.classes & {"total", "average", "extra", "all_but", "capped"}
            elif "possessive" in word.classes and not phrase.possessor:
                phrase.possessor = Phrase(word.span, pronoun=word, marks={"possessing"})
            elif word.has(*DETERMINERS) and not (
                word.text == "that" and "pronoun" in c.peek(1).classes
            ):
                if phrase.marks & {"definite", "indefinite", "asked"} or phrase.possessor:
                    return
                phrase.marks |= word.classes & {*DETERMINERS, "demonstrative", "both", "everyone"}
                phrase.marks |= {"extra"} if "another" in word.classes else {word.text} & {"this"}
            elif word.has(*PHRASE_MARKS) and self._modifies(phrase):
                phrase.marks |= word.classes.intersection(PHRASE_MARKS)
            elif (
                word.has("ordinal", "sequence")
                and "number" in c.peek(1).classes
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
        if "extra" in word.classes and "asked" in phrase.marks:
            return True
        if "attributive" not in word.classes or (
            "auxiliary" in following.classes and "asked" in phrase.marks
        ):
            return False
        if (
            "other" in word.classes
            or ("extra" in word.classes and phrase.number)
            or ("left" in word.classes and "definite" in phrase.marks)
        ):
            return True
        opened = phrase.marks or phrase.possessor or phrase.number or word.has("same", "total")
        governed = "preposition" in self.c.peek(-1).classes or self.c.peek(-1).text in ("of", "and")
        opened = opened or (governed and "verb" not in word.classes) or "extra" in word.classes
        if following.has("frequency", "participle", "ing") and "noun" in self.c.peek(2).classes:
            return bool(phrase.marks & {"definite", "indefinite"} or phrase.possessor)
        return bool(opened) and following.has("noun", "adjective", "number", "attributive")

    def _amount(self, phrase: Phrase) -> None:
        c = self.c
        if not (phrase.marks or c.peek().has(*AMOUNT_WORDS)):
            return
        if "bound" in c.peek().classes and "number" in c.peek(1).classes and not phrase.quantified:
            raise inexact(c.peek(), c.peek(1))
        if (
            "number" in c.peek().classes
            and not (phrase.marks & {"asked"})
            and not self._is_prop_word()
        ):
            self._number(phrase)
        if "more" in c.peek().classes and phrase.marks == {"indefinite"} and not phrase.number:
            c.next()
        elif c.peek().has("more", "less") and not c.peek().feature("scale"):
            phrase.direction = 1 if "more" in c.next().classes else -1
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
        alone = "noun" not in self.c.peek(1).classes or is_finite(self.c.peek(1), False)
        alone &= not (self.c.peek(1).text == "of" and "definite" in before.classes)
        return self.c.peek().text == "one" and before.has("each", "definite") and alone

    def _starts_base(self) -> bool:
        word = self.c.peek()
        named = "name" in word.classes and self.c.peek(1).text == "'s"
        return named or word.has("definite", "possessive", "is:amount") or word.text == "what"

    def _number(self, phrase: Phrase) -> None:
        c = self.c
        word = c.next()
        following = c.peek()
        of_one = following.text == "of" and "indefinite" in c.peek(1).classes
        again = c.peek(-2).has("noun", "number") and following.text in ("", ",")
        if "multiplier" in word.classes and (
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
        elif "fraction" in word.classes and (of_one or "indefinite" in following.classes):
            c.take("of"), c.next()
            phrase.number = word
        elif (
            "fraction" in word.classes
            and ("noun" not in following.classes or self._starts_base())
            and not word.unit
        ):
            phrase.factor = word
        elif following.has("unit", "is:container", "is:portion") and self._is_size(word):
            phrase.size = Phrase(word.span, number=word, head=c.next())
        else:
            phrase.number = word
            if word.unit and following.unit == word.unit:
                c.next()
        paired = phrase.number and c.peek().text in (":", "to") and "number" in c.peek(1).classes
        if paired and any("is:ratio_noun" in earlier.classes for earlier in c.words[: c.at]):
            c.next()
            phrase.against = c.next()
        elif (
            phrase.number
            and "number" in c.peek().classes
            and not word.unit
            and "cardinal" in c.peek().classes
        ):
            self._inner_size(phrase)
        elif word.unit and "noun" in c.peek().classes and self._names_priced_thing(phrase):
            phrase.size, phrase.number = Phrase(word.span, number=word), None

    def _names_priced_thing(self, phrase: Phrase) -> bool:
        """In "a $5 toy" and "$5 bills" the amount is the size of the thing."""
        noun = self.c.peek()
        if "plural" in noun.classes and not noun.has("unit", "is:money", "is:tariff", "is:period"):
            return "verb" not in noun.classes or not self.c.peek(1).has(
                "noun", "definite", "number"
            )
        return bool(phrase.marks & {"indefinite", "definite", "each"} or phrase.possessor)

    def _scales(self, word: Word) -> bool:
        if "name" in word.classes:
            return self.c.peek(2).text == "'s"
        if word.has("more", "less") and not word.feature("scale"):
            return True
        if "demonstrative" in word.classes and "is:period" in self.c.peek(2).classes:
            return False  # "went 3 times this week"
        if "is:attribute" in word.classes:  # "4 times number of figs", and not "3 times total"
            return (
                word.text != "total"
                or "noun" in self.c.peek(2).classes
                or self.c.peek(2).text == "of"
            )
        based = word.has("definite", "possessive", "comparative") or word.text in ("as", "what")
        return based and not self.c.peek(2).has("ordinal", "sequence")

    def _is_size(self, number: Word) -> bool:
        """In "a 3-page letter" the singular after the number describes the noun that follows."""
        unit, noun = self.c.peek(), self.c.peek(1)
        attributive = self.c.peek(-2).has("indefinite", "definite", "each", "possessive")
        described = "noun" in noun.classes and not noun.has("adverb", "preposition", "ing")
        return (
            (
                "plural" not in unit.classes
                or (attributive and "unit" in unit.classes and "plural" not in noun.classes)
            )
            and described
            and (attributive or "plural" in noun.classes)
            and (attributive or (number.value != 1 and "unit" in unit.classes))
        )

    def _inner_size(self, phrase: Phrase) -> None:
        """The second number of "3 $5 bills" or "two 6-ounce cans"."""
        c = self.c
        number = c.peek()
        if number.unit and "noun" in c.peek(1).classes:
            phrase.size = Phrase(number.span, number=c.next())
        elif (
            "noun" in c.peek(1).classes
            and "plural" not in c.peek(1).classes
            and "noun" in c.peek(2).classes
        ):
            phrase.size = Phrase(number.span, number=c.next(), head=c.next())

    def _equative(self, phrase: Phrase) -> None:
        c = self.c
        scale = c.peek(1).feature("scale")
        if c.peek(1).text in ("many", "much") or scale:
            phrase.marks |= {"degree", *["inverse"] * c.peek(1).has("less")}
            phrase.scale = scale
            c.next(), c.next()

    def _degree(self, phrase: Phrase) -> None:
        """What follows the noun in "3 years older", "$5 more" and "6 feet tall"."""
        c = self.c
        word = c.peek()
        if word.has("more", "less") and not word.feature("scale"):
            phrase.direction = 1 if "more" in c.next().classes else -1
            word = c.peek()
        if (scale := word.feature("scale")) and "adjective" in word.classes:
            measured = not phrase.head or phrase.head.has("unit", "is:portion")
            if "comparative" in word.classes:
                phrase.direction = -1 if "less" in word.classes else 1
            elif not measured or (
                "noun" in c.peek(1).classes and "adverb" not in c.peek(1).classes
            ):
                return
            elif phrase.direction and "less" in word.classes:
                phrase.direction = -phrase.direction
            phrase.scale = scale
            c.next()

    def _addend(self, phrase: Phrase) -> None:
        """The second half of "4 feet 3 inches" or "2 hours and 30 minutes"."""
        c = self.c
        unit = phrase.head and phrase.number and phrase.head.unit
        skip = int(c.peek().text == "and")
        small = c.peek(skip + 1).unit
        if (
            unit
            and small
            and "cardinal" in c.peek(skip).classes
            and not phrase.of
            and not phrase.scale
        ):
            mixed = small != unit and small.dimension == unit.dimension != "money"
            if mixed and c.peek(skip + 2).text != "of":
                c.take("and")
                phrase.addend = Phrase(c.peek().span, number=c.next(), head=c.next())
                self._degree(phrase)
