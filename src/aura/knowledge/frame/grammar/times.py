"""Times, and the openings of rates, which need no preposition."""

from fractions import Fraction

from msgspec.structs import replace

from aura.knowledge.frame.grammar.displaced import DisplacedGrammar
from aura.knowledge.frame.grammar.syntax import Adjunct, Clause, Phrase

_TIME_OPENERS = ("is:period", "definite", "sequence", "ordinal", "same")


class TimeGrammar(DisplacedGrammar):
    """Reads "last week", and finds the rate in "a day" and "every 3 hours"."""

    def _rate_opener(self, clause: Clause) -> int:
        """How many words, such as "per" or "in a", come before what a rate is for; or 0."""
        word, second, third = (self.c.peek(ahead) for ahead in range(3))
        if word.text == "in" and "indefinite" in second.classes:
            is_period = "is:period" in third.classes and "unit" in third.classes
            return 2 if is_period and "noun" not in self.c.peek(3).classes else 0
        if "indefinite" in word.classes:
            measured = second.has("unit", "is:container", "is:period", "is:portion")
            goes_on = third.text in ("of", "ago", "later") or "plural" in third.classes
            return int(measured and clause.quantified and not goes_on)
        every_so_many = (
            word.text == "every" and "number" in second.classes and "unit" in third.classes
        )
        return int(
            "per" in word.classes
            or every_so_many
            or ("each" in word.classes and second.has("is:period", "is:occasion", "unit"))
            or ("each" in word.classes and self._names_group(clause))
        )

    def _names_group(self, clause: Clause) -> bool:
        """After an amount, "each episode" and "every school day" say what it is for."""
        noun, following = self.c.peek(1), self.c.peek(2)
        timed = (
            noun.has("noun", "adjective") and "is:period" in following.classes and following.unit
        )
        ends = (
            "singular" in noun.classes
            and not noun.has("adverb", "ing")
            and following.text in ("", ",")
        )
        told = any(phrase.number for phrase in clause.objects)
        return bool(timed or (ends and told)) and not self.clause_follows(0)

    def _time_phrase(self, clause: Clause) -> bool:
        """A time with no preposition: "yesterday", "last week", "the next day"."""
        c = self.c
        start, word = c.at, c.peek()
        if not (word.has(*_TIME_OPENERS) or c.peek(2).has("ago", "hence")):
            return False
        if (
            word.has("number", "indefinite")
            and "unit" in c.peek(1).classes
            and c.peek(2).has("ago", "hence")
        ):
            number = c.next() if "number" in word.classes else replace(c.next(), value=Fraction(1))
            phrase = Phrase(word.span, number=number, head=c.next())
            clause.adjuncts.append(Adjunct("ago" if "ago" in c.next().classes else "hence", phrase))
            return True
        if "is:period" in word.classes and "adverb" in word.classes and c.peek(1).text != "'s":
            phrase = Phrase(word.span, head=c.next())
            if "is:period" in c.peek().classes and "adverb" not in c.peek().classes:
                phrase.modifiers, phrase.head = [word], c.next()
        else:
            skip = int("definite" in word.classes)
            skip += c.peek(skip).has("sequence", "ordinal", "same")
            noun = c.peek(skip)
            pointed = skip and (
                "demonstrative" in word.classes or "definite" not in c.peek(skip - 1).classes
            )
            if not ("is:period" in noun.classes and (pointed or "is:date" in noun.classes)):
                return False
            if c.peek(skip + 1).text == "'s" or (
                "name" in noun.classes and "is:weekday" not in noun.classes
            ):
                return False
            modifiers = [c.next() for _ in range(skip)]
            phrase = Phrase(head=c.next(), marks={"definite"})
            phrase.modifiers = [m for m in modifiers if m.text != "the"]
            if "is:period" in c.peek().classes and "adverb" not in c.peek().classes:
                phrase.modifiers, phrase.head = [*phrase.modifiers, noun], c.next()
        phrase.span = c.span_from(start)
        clause.adjuncts.append(Adjunct("", phrase))
        return True
