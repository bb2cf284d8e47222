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
        if word.text == "in" and second.has("indefinite"):
            is_period = third.has("is:period") and third.has("unit")
            return 2 if is_period and not self.c.peek(3).has("noun") else 0
        if word.has("indefinite"):
            measured = second.has("unit", "is:container", "is:period", "is:portion")
            goes_on = third.text in ("of", "ago", "later") or third.has("plural")
            return int(measured and clause.quantified and not goes_on)
        every_so_many = word.text == "every" and second.has("number") and third.has("unit")
        return int(
            word.has("per")
            or every_so_many
            or (word.has("each") and second.has("is:period", "is:occasion", "unit"))
            or (word.has("each") and self._names_group(clause))
        )

    def _names_group(self, clause: Clause) -> bool:
        """After an amount, "each episode" and "every school day" say what it is for."""
        noun, following = self.c.peek(1), self.c.peek(2)
        timed = noun.has("noun", "adjective") and following.has("is:period") and following.unit
        ends = (
            noun.has("singular") and not noun.has("adverb", "ing") and following.text in ("", ",")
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
            if c.peek(skip + 1).text == "'s" or (noun.has("name") and not noun.has("is:weekday")):
                return False
            modifiers = [c.next() for _ in range(skip)]
            phrase = Phrase(head=c.next(), marks={"definite"})
            phrase.modifiers = [m for m in modifiers if m.text != "the"]
            if c.peek().has("is:period") and not c.peek().has("adverb"):
                phrase.modifiers, phrase.head = [*phrase.modifiers, noun], c.next()
        phrase.span = c.span_from(start)
        clause.adjuncts.append(Adjunct("", phrase))
        return True
