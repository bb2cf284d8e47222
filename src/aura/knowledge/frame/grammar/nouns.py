"""Runs of adjectives and nouns, and where they end when a word could be a noun or a verb."""

from aura.knowledge.frame.grammar.amounts import AmountGrammar
from aura.knowledge.frame.grammar.base import Position, is_finite, starts_phrase
from aura.knowledge.frame.grammar.syntax import Phrase
from aura.knowledge.frame.words import Word


class NounGrammar(AmountGrammar):
    """Fills in the head and the modifiers of a phrase."""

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
        if len(run) > 1 and run[-1].has("label"):
            run.insert(0, run.pop())
            phrase.marks.add("definite")
        if (run and run[-1].has("noun", "name") and not self._is_elliptical(phrase, run[-1])) or (
            run and c.peek(-len(run) - 1).text == "of" and not phrase.marks
        ):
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
        if previous and previous.text in ("one", "ones"):
            return False
        if word.has("ing") and c.peek(-1).text == "of" and not starts_phrase(following):
            return True
        if word.text in ("one", "ones"):
            return bool(previous and not previous.has("plural")) or (
                (not run and opened) and (not phrase.quantified)
            )
        determined = bool(phrase.marks & {"definite", "each", "indefinite"} or phrase.possessor)
        if word.has("frequency") or word.text == "online":
            return determined and not previous and following.has("noun", "adjective")
        if word.has("label") and previous and previous.has("noun") and not previous.has("plural"):
            return True
        if not word.has("noun", "name", "adjective", "ordinal", "sequence", "ing", "participle"):
            return False
        if word.has("auxiliary", "number", "comparative") or word.text in ("ones", "one"):
            return False
        if (
            word.has("sequence", "adjective")
            and determined
            and not previous
            and not word.has("particle")
        ):
            return True
        if word.has("adverb", "preposition", "conjunction") and not word.has("name"):
            return (
                determined
                and word.has("noun")
                and not (previous and previous.has("noun") and not previous.has("adjective"))
            )
        if (
            previous
            and previous.has("noun", "name")
            and not previous.has("adjective", "ordinal", "rest")
        ):
            return self._compounds(phrase, previous, position)
        if word.has("sequence") and phrase.quantified and following.has("is:period"):
            return False
        if not word.has("noun", "name", "adjective", "ordinal", "sequence"):
            headless = position != "object" and not run and phrase.quantified
            return opened and following.has("noun") and not (headless and word.has("past"))
        if "rest" in phrase.marks or (previous and previous.has("rest")):
            return False
        return not (position != "object" and opened and self._is_verb_here(phrase, previous))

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
        if phrase.number and phrase.number.value == 1 and word.has("third"):
            return True
        if "mass" in phrase.marks or (phrase.number and phrase.number.value == 1):
            return word.has("past") and not word.has("base") and not following.has("noun")
        bare = not word.has("plural") and not following.has("noun", "adjective", "auxiliary")
        return is_finite(word, True) and bare and following.text not in ("of", ",", "and")

    def _compounds(self, phrase: Phrase, previous: Word, position: Position) -> bool:
        """Whether the next word extends a noun, rather than starting something new."""
        word, following = self.c.peek(), self.c.peek(1)
        if word.has("name"):
            return (
                (previous.has("name") and not self.c.peek(-2).has("preposition"))
                or (previous.has("name") and not is_finite(following))
                or (previous.has("is:kin") and not previous.has("plural"))
            )
        if not word.has("noun") or word.has("sequence"):
            leads = (
                word.has("adjective", "ing") and following.has("noun") and following.has("plural")
            )
            leads = (leads and bool(phrase.number)) or (
                position == "subject"
                and word.has("ing")
                and following.has("noun")
                and not following.has("plural")
            )
            return leads and not previous.has("plural", "name")
        if previous.has("plural") and not previous.has("singular", "compounding"):
            return False
        if previous.has("name") and not (phrase.marks or phrase.quantified or phrase.possessor):
            describes = position == "object" and not previous.has("given_name")
            placed = self.c.peek(-2).text == "of" or self.c.peek(-2).has("hold", "buy", "gain")
            return describes and placed and not word.has("past", "ing")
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
        if position == "asked" and word.has("plural") and not previous.has("plural"):
            return True
        plural = previous.has("plural") or bool(phrase.number and phrase.number.value != 1)
        agrees = is_finite(word, previous.has("plural"))
        if position == "asked" or (plural and not previous.has("plural")):
            agrees = word.has("past") and not word.has("plural")
        verb_follows = following.has("auxiliary") or following.text in ("of", "'s")
        verb_follows |= (
            is_finite(following, word.has("plural"))
            and not following.has("adverb", "plural", "adjective")
        ) or (following.has("third") and self.c.peek(2).has("number"))
        return verb_follows or not agrees
