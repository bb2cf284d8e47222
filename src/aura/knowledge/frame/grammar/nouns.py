"""Runs of adjectives and nouns, and where they end when a word could be a noun or a verb."""

from aura.knowledge.frame.grammar.amounts import AmountGrammar
from aura.knowledge.frame.grammar.base import Position, is_finite, starts_phrase
from aura.knowledge.frame.grammar.syntax import Phrase
from aura.knowledge.frame.words import Word

_PROPS = ("one", "ones")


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
        while self._skips_degree(phrase, run) or self._continues(phrase, run, position):
            run.append(c.next())
            if (
                (not run[-1].has("noun") or (run[-1].has("adjective") and not phrase.quantified))
                and c.peek().text in ("and", ",")
                and self._more_adjectives()
            ):
                c.take(",")
                phrase.marks |= {"either"} if c.take("and") else set()
        if "either" in phrase.marks and phrase.number and len(run) > 2:
            run[:2] = [_as_one_sort(*run[:2])]
        if len(run) > 1 and run[-1].has("label"):
            run.insert(0, run.pop())
            phrase.marks.add("definite")
        if (run and run[-1].has("noun", "name") and not self._is_elliptical(phrase, run[-1])) or (
            run and c.peek(-len(run) - 1).text == "of" and not phrase.marks
        ):
            phrase.head = run.pop()
        elif run and run[-1].text in _PROPS:
            run.pop()
            phrase.marks.add("prop")
        phrase.modifiers += run
        if phrase.head and phrase.head.has("rest"):
            phrase.marks.add("rest")
            phrase.head = None

    def _skips_degree(self, phrase: Phrase, run: list[Word]) -> bool:
        """Step over the adverb of "a newly opened shop" and "3 very big dogs"."""
        c = self.c
        if not c.peek().has("neutral") or c.peek().has("noun", "focus", "ordinal", "fully"):
            return False
        opened = phrase.marks - {"asked", "counted", "vague"} or phrase.possessor or phrase.number
        describes = c.peek(1).has("adjective") or (
            c.peek(1).has("participle") and not phrase.number
        )
        describes = describes or c.peek().text in ("freshly", "newly")
        return bool(opened and not run and describes and c.peek(2).has("noun") and c.next())

    def _more_adjectives(self, link: int = 0) -> bool:
        """Whether the comma or "and" at `link` joins adjectives: "red, blue and green balls"."""
        c = self.c
        ahead = link + 1 + (c.peek(link + 1).text == "and")
        while c.peek(ahead).has("adjective") and c.peek(ahead + 1).text in (",", "and"):
            ahead += 2 + (c.peek(ahead + 2).text == "and")
        last = c.peek(ahead)
        return last.has("adjective") and c.peek(ahead + 1).has("noun") and not last.has("past")

    @staticmethod
    def _is_elliptical(phrase: Phrase, last: Word) -> bool:
        """The "red" of "3 red and 4 blue marbles" is no head."""
        if last.text == "last" and "definite" in phrase.marks:
            return True
        counted = phrase.number and phrase.number.value != 1
        return bool(counted) and last.has("adjective") and not last.has("plural")

    def _continues(self, phrase: Phrase, run: list[Word], position: Position) -> bool:
        """Whether the next word belongs to the run."""
        word, following = self.c.peek(), self.c.peek(1)
        previous = run[-1] if run else None
        opened = bool(run or phrase.marks or phrase.possessor or phrase.quantified)
        if not opened and word.has("participle") and self.c.peek(-1).text == "of":
            return following.has("noun") or word.has("noun", "adjective")
        if not opened and position == "object" and self._is_opening_participle():
            return True
        if previous and (previous.text in _PROPS or previous.has("rest")):
            return False
        if word.has("ing") and self.c.peek(-1).text == "of" and not starts_phrase(following):
            return True
        if word.has("particle") and phrase.number and not previous and not following.has("noun"):
            return False  # "gave 2 back"
        if word.text in _PROPS:
            return not previous.has("plural") if previous else opened and not phrase.quantified
        if word.has("label") and previous and previous.has("noun") and not previous.has("plural"):
            return True
        if (verdict := self._closed_class_continues(phrase, previous)) is not None:
            return verdict
        if previous and previous.has("noun", "name") and not previous.has("adjective", "ordinal"):
            return self._compounds(phrase, previous, position)
        if word.has("sequence") and phrase.quantified and following.has("is:period"):
            return False
        if not word.has("noun", "name", "adjective", "ordinal", "sequence"):
            is_verb = position != "object" and not run and phrase.quantified and word.has("past")
            is_verb |= not run and word.has("ing") and self._follows_earning()
            return opened and following.has("noun") and not is_verb
        return not (position != "object" and opened and self._is_verb_here(phrase, previous))

    def _follows_earning(self) -> bool:
        """The dogs of "earned 19 more washing dogs" are not what is earned."""
        return any(self.c.peek(-back).verb in ("earn", "spend", "save") for back in (2, 3))

    def _is_opening_participle(self) -> bool:
        """The "braided" of "makes braided rugs"."""
        before, word, noun = (self.c.peek(ahead) for ahead in (-1, 0, 1))
        governed = before.has("preposition", "credit", "debit") and not before.has("noun", "become")
        return governed and word.has("participle") and not word.has("base") and noun.has("plural")

    def _closed_class_continues(self, phrase: Phrase, previous: Word | None) -> bool | None:
        """After a determiner, "daily" and "home" can be in a phrase. None for an ordinary word."""
        word = self.c.peek()
        determined = bool(phrase.marks & {"definite", "each", "indefinite"} or phrase.possessor)
        if word.has("frequency") or word.text == "online":
            described = not previous or not previous.has("noun") or previous.has("adjective")
            return determined and described and self.c.peek(1).has("noun", "adjective")
        nominal = word.has("noun", "name", "adjective", "ordinal", "sequence", "ing", "participle")
        if not nominal or word.has("auxiliary", "number", "comparative"):
            return False
        if (
            determined
            and not previous
            and word.has("sequence", "adjective")
            and not word.has("particle")
        ):
            return True
        if word.has("adverb", "preposition", "conjunction") and not word.has("name"):
            after_noun = previous and previous.has("noun") and not previous.has("adjective")
            return determined and word.has("noun") and not after_noun
        return None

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
        word, following, before = self.c.peek(), self.c.peek(1), self.c.peek(-2)
        if word.has("name"):
            new_subject = before.has("preposition") and is_finite(following)
            new_subject |= (
                word.has("given_name")
                and is_finite(following)
                and previous.text.endswith("s")
                and not previous.has("given_name")
            )
            is_title = previous.has("is:kin") and not previous.has("plural")
            is_title |= previous.has("title") or (
                previous.has("is:person", "is:animal")
                and before.has("possessive", "clitic")
                and not previous.has("plural")
                and position != "object"
            )
            inside = following.has("noun") and not (
                word.has("given_name") or is_finite(following, False)
            )
            inside &= bool(phrase.marks or phrase.possessor or phrase.number) and not previous.has(
                "plural"
            )
            return is_title or inside or (previous.has("name") and not new_subject)
        if previous.has("name") and not previous.has("given_name") and position == "object":
            branded = self.c.peek(-2).has("noun", "adjective") and word.has("plural")
            if branded and word.has("noun") and not word.has("verb"):
                return True
        if not word.has("noun") or word.has("sequence"):
            return not previous.has("plural", "name") and self._leads_to_head(phrase, position)
        if previous.has("plural") and not previous.has("singular", "compounding"):
            return False
        if previous.has("name") and not (phrase.marks or phrase.quantified or phrase.possessor):
            if word.has("is:place", "is:group") and not previous.has("given_name"):
                return not is_finite(word, False)  # "Elm park"
            is_brand = position == "object" and not previous.has("given_name")
            placed = before.text == "of" or before.has("hold", "buy", "gain")
            return is_brand and placed and not word.has("past", "ing")
        if word.has("ing") and word.has("is:place") and not starts_phrase(following):
            return True  # "an apartment building"
        describes = following.has("noun") or word.has("is:activity")
        if word.has("ing") and not (describes and phrase.number and not previous.has("unit")):
            return False
        if position == "object":
            if self._is_gift(phrase, previous):
                return False
            is_participle = word.has("past") and not word.has("base")
            return not is_participle and not (word.has("worth") and following.has("number"))
        return not self._is_main_verb(phrase, previous, position)

    def _is_gift(self, phrase: Phrase, previous: Word) -> bool:
        """In "gave his friend books", the books are of no sort called friend."""
        if not (phrase.possessor and previous.has("is:person") and self.c.peek().has("plural")):
            return False
        is_given = any(self.c.peek(-back).has("give") for back in (3, 4))
        return is_given and not any(word.text == "to" for word in self.c.words[self.c.at :])

    def _leads_to_head(self, phrase: Phrase, position: Position) -> bool:
        """The middle word of "3 chocolate covered nuts" or "the video streaming plan"."""
        word, head = self.c.peek(), self.c.peek(1)
        if head.has("plural"):
            return head.has("noun") and word.has("adjective", "ing") and phrase.number is not None
        return head.has("noun") and word.has("ing") and position == "subject"

    def _is_main_verb(self, phrase: Phrase, previous: Word, position: Position) -> bool:
        """ "Costs" in "the bus ticket costs $2", but not "bars" in "the candy bars cost $2"."""
        word, following = self.c.peek(), self.c.peek(1)
        if word.has("past") and following.has("number"):
            return True
        head_to_come = bool(phrase.number and phrase.number.value != 1) and not previous.has(
            "plural"
        )
        if position == "asked" or head_to_come:
            agrees = word.has("past") and not word.has("plural")
        else:
            agrees = is_finite(word, previous.has("plural"))
        plain_verb = is_finite(following, word.has("plural")) and not following.has(
            "adverb", "plural", "adjective"
        )
        verb_follows = plain_verb or following.has("auxiliary") or following.text in ("of", "'s")
        verb_follows |= following.has("third") and self.c.peek(2).has("number")
        return agrees and not verb_follows


def _as_one_sort(one: Word, other: Word) -> Word:
    """ "4 red and blue birds" are not 4 red birds."""
    name = f"{one.lemma} and {other.lemma}"
    return Word(name, (one.span[0], other.span[1]), frozenset({"adjective"}), name)
