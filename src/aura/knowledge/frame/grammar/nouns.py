"""Runs of adjectives and nouns, and where they end when a word could be a noun or a verb."""

from aura.knowledge.frame.grammar.amounts import AmountGrammar
from aura.knowledge.frame.grammar.base import Position, is_finite, starts_phrase
from aura.knowledge.frame.grammar.syntax import Phrase
from aura.knowledge.frame.words import Word

_PROPS = ("one", "ones")
_NOMINAL = frozenset(
    {"noun", "name", "adjective", "ordinal", "sequence", "ing", "participle", "frequency", "manner"}
)


class NounGrammar(AmountGrammar):
    """Fills in the head and the modifiers of a phrase."""

    def _nominal(self, phrase: Phrase, position: Position) -> None:
        """A run of adjectives and nouns. Its last noun is the head."""
        c = self.c
        if (phrase.scale and "asked" in phrase.marks) or (phrase.number and phrase.number.unit):
            return
        if "asked" in phrase.marks and "number" in c.peek().classes and "noun" in c.peek(1).classes:
            number = c.next()
            phrase.size = Phrase(number.span, number=number, head=None if number.unit else c.next())
        run: list[Word] = []
        while self._skips_degree(phrase, run) or self._continues(phrase, run, position):
            run.append(c.next())
            if (
                (
                    "noun" not in run[-1].classes
                    or ("adjective" in run[-1].classes and not phrase.quantified)
                )
                and c.peek().text in ("and", ",")
                and self._more_adjectives()
            ):
                c.take(",")
                phrase.marks |= {"either"} if c.take("and") else set()
        if "either" in phrase.marks and phrase.number and len(run) > 2:
            run[:2] = [_as_one_sort(*run[:2])]
        if len(run) > 1 and "label" in run[-1].classes:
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
        if phrase.head and "rest" in phrase.head.classes:
            phrase.marks.add("rest")
            phrase.head = None

    def _skips_degree(self, phrase: Phrase, run: list[Word]) -> bool:
        """Step over the adverb of "a newly opened shop" and "3 very big dogs"."""
        c = self.c
        if "neutral" not in c.peek().classes or c.peek().has("noun", "focus", "ordinal", "fully"):
            return False
        opened = phrase.marks - {"asked", "counted", "vague"} or phrase.possessor or phrase.number
        describes = "adjective" in c.peek(1).classes or (
            "participle" in c.peek(1).classes and not phrase.number
        )
        describes = describes or c.peek().text in ("freshly", "newly")
        return bool(opened and not run and describes and "noun" in c.peek(2).classes and c.next())

    def _more_adjectives(self, link: int = 0) -> bool:
        """Whether the comma or "and" at `link` joins adjectives: "red, blue and green balls"."""
        c = self.c
        ahead = link + 1 + (c.peek(link + 1).text == "and")
        while "adjective" in c.peek(ahead).classes and c.peek(ahead + 1).text in (",", "and"):
            ahead += 2 + (c.peek(ahead + 2).text == "and")
        last = c.peek(ahead)
        return (
            "adjective" in last.classes
            and "noun" in c.peek(ahead + 1).classes
            and "past" not in last.classes
        )

    @staticmethod
    def _is_elliptical(phrase: Phrase, last: Word) -> bool:
        """The "red" of "3 red and 4 blue marbles" is no head."""
        if last.text == "last" and "definite" in phrase.marks:
            return True
        counted = phrase.number and phrase.number.value != 1
        return bool(counted) and "adjective" in last.classes and "plural" not in last.classes

    def _continues(self, phrase: Phrase, run: list[Word], position: Position) -> bool:
        """Whether the next word belongs to the run."""
        word = self.c.peek()
        if word.classes.isdisjoint(_NOMINAL) and word.text not in _PROPS:
            return False
        following, previous = self.c.peek(1), run[-1] if run else None
        opened = bool(run or phrase.marks or phrase.possessor or phrase.quantified)
        if not opened and "participle" in word.classes and self.c.peek(-1).text == "of":
            return "noun" in following.classes or word.has("noun", "adjective")
        if not opened and position == "object" and self._is_opening_participle():
            return True
        if previous and (previous.text in _PROPS or "rest" in previous.classes):
            return False
        if "ing" in word.classes and self.c.peek(-1).text == "of" and not starts_phrase(following):
            return True
        if (
            "particle" in word.classes
            and phrase.number
            and not previous
            and "noun" not in following.classes
        ):
            return False  # "gave 2 back"
        if word.text in _PROPS:
            return (
                "plural" not in previous.classes if previous else opened and not phrase.quantified
            )
        if (
            "label" in word.classes
            and previous
            and "noun" in previous.classes
            and "plural" not in previous.classes
        ):
            return True
        if (verdict := self._closed_class_continues(phrase, previous)) is not None:
            return verdict
        if previous and previous.has("noun", "name") and not previous.has("adjective", "ordinal"):
            return self._compounds(phrase, previous, position)
        if "sequence" in word.classes and phrase.quantified and "is:period" in following.classes:
            return False
        if not word.has("noun", "name", "adjective", "ordinal", "sequence"):
            is_verb = (
                position != "object" and not run and phrase.quantified and "past" in word.classes
            )
            is_verb |= not run and "ing" in word.classes and self._follows_earning()
            return opened and "noun" in following.classes and not is_verb
        return not (position != "object" and opened and self._is_verb_here(phrase, previous))

    def _follows_earning(self) -> bool:
        """The dogs of "earned 19 more washing dogs" are not what is earned."""
        return any(self.c.peek(-back).verb in ("earn", "spend", "save") for back in (2, 3))

    def _is_opening_participle(self) -> bool:
        """The "braided" of "makes braided rugs"."""
        before, word, noun = (self.c.peek(ahead) for ahead in (-1, 0, 1))
        governed = before.has("preposition", "credit", "debit") and not before.has("noun", "become")
        return (
            governed
            and "participle" in word.classes
            and "base" not in word.classes
            and "plural" in noun.classes
        )

    def _closed_class_continues(self, phrase: Phrase, previous: Word | None) -> bool | None:
        """After a determiner, "daily" and "home" can be in a phrase. None for an ordinary word."""
        word = self.c.peek()
        determined = bool(phrase.marks & {"definite", "each", "indefinite"} or phrase.possessor)
        if "frequency" in word.classes or word.text in ("online", "early"):
            described = (
                not previous or "noun" not in previous.classes or "adjective" in previous.classes
            )
            return determined and described and self.c.peek(1).has("noun", "adjective")
        nominal = word.has("noun", "name", "adjective", "ordinal", "sequence", "ing", "participle")
        if not nominal or word.has("auxiliary", "number", "comparative"):
            return False
        if (
            determined
            and not previous
            and word.has("sequence", "adjective")
            and "particle" not in word.classes
        ):
            return True
        if word.has("adverb", "preposition", "conjunction") and "name" not in word.classes:
            after_noun = (
                previous and "noun" in previous.classes and "adjective" not in previous.classes
            )
            return determined and "noun" in word.classes and not after_noun
        return None

    def _is_verb_here(self, phrase: Phrase, previous: Word | None) -> bool:
        """Whether the word after a bare amount, as in "2 fly away", is the verb."""
        word, following = self.c.peek(), self.c.peek(1)
        if previous:
            return (
                previous.has("noun", "ordinal")
                and word.has("third", "past")
                and "unit" not in word.classes
                and (following.has("number", "definite", "indefinite"))
            )
        if "each" in phrase.marks:
            return word.has("third", "past") and "number" in following.classes
        if not phrase.quantified and "vague" not in phrase.marks:
            return False
        if phrase.number and phrase.number.value == 1 and "third" in word.classes:
            return True
        if "mass" in phrase.marks or (phrase.number and phrase.number.value == 1):
            return (
                "past" in word.classes
                and "base" not in word.classes
                and "noun" not in following.classes
            )
        bare = "plural" not in word.classes and not following.has("noun", "adjective", "auxiliary")
        return is_finite(word, True) and bare and following.text not in ("of", ",", "and")

    def _compounds(self, phrase: Phrase, previous: Word, position: Position) -> bool:
        """Whether the next word extends a noun, rather than starting something new."""
        word, following, before = self.c.peek(), self.c.peek(1), self.c.peek(-2)
        if "name" in word.classes:
            new_subject = "preposition" in before.classes and is_finite(following)
            new_subject |= (
                "given_name" in word.classes
                and is_finite(following)
                and previous.text.endswith("s")
                and "given_name" not in previous.classes
            )
            is_title = "is:kin" in previous.classes and "plural" not in previous.classes
            is_title |= "title" in previous.classes or (
                previous.has("is:person", "is:animal")
                and before.has("possessive", "clitic")
                and "plural" not in previous.classes
                and position != "object"
            )
            inside = "noun" in following.classes and not (
                "given_name" in word.classes or is_finite(following, False)
            )
            inside &= (
                bool(phrase.marks or phrase.possessor or phrase.number)
                and "plural" not in previous.classes
            )
            return is_title or inside or ("name" in previous.classes and not new_subject)
        if (
            "name" in previous.classes
            and "given_name" not in previous.classes
            and position == "object"
        ):
            branded = self.c.peek(-2).has("noun", "adjective") and "plural" in word.classes
            if branded and "noun" in word.classes and "verb" not in word.classes:
                return True
        if "noun" not in word.classes or "sequence" in word.classes:
            return not previous.has("plural", "name") and self._leads_to_head(phrase, position)
        if "plural" in previous.classes and not previous.has("singular", "compounding"):
            return False
        if "name" in previous.classes and not (
            phrase.marks or phrase.quantified or phrase.possessor
        ):
            if word.has("is:place", "is:group") and "given_name" not in previous.classes:
                return not is_finite(word, False)  # "Elm park"
            is_brand = position == "object" and "given_name" not in previous.classes
            placed = before.text == "of" or before.has("hold", "buy", "gain")
            return is_brand and placed and not word.has("past", "ing")
        if "ing" in word.classes and "is:place" in word.classes and not starts_phrase(following):
            return True  # "an apartment building"
        describes = "noun" in following.classes or "is:activity" in word.classes
        if "ing" in word.classes and not (
            describes and phrase.number and "unit" not in previous.classes
        ):
            return False
        if position == "object":
            if self._is_gift(phrase, previous):
                return False
            is_participle = "past" in word.classes and "base" not in word.classes
            return not is_participle and not (
                "worth" in word.classes and "number" in following.classes
            )
        return not self._is_main_verb(phrase, previous, position)

    def _is_gift(self, phrase: Phrase, previous: Word) -> bool:
        """In "gave his friend books", the books are of no sort called friend."""
        if not (
            phrase.possessor
            and "is:person" in previous.classes
            and "plural" in self.c.peek().classes
        ):
            return False
        is_given = any("give" in self.c.peek(-back).classes for back in (3, 4))
        return is_given and not any(word.text == "to" for word in self.c.words[self.c.at :])

    def _leads_to_head(self, phrase: Phrase, position: Position) -> bool:
        """The middle word of "3 chocolate covered nuts" or "the video streaming plan"."""
        word, head = self.c.peek(), self.c.peek(1)
        if "plural" in head.classes:
            return (
                "noun" in head.classes
                and word.has("adjective", "ing")
                and phrase.number is not None
            )
        return "noun" in head.classes and "ing" in word.classes and position == "subject"

    def _is_main_verb(self, phrase: Phrase, previous: Word, position: Position) -> bool:
        """ "Costs" in "the bus ticket costs $2", but not "bars" in "the candy bars cost $2"."""
        word, following = self.c.peek(), self.c.peek(1)
        if "past" in word.classes and "number" in following.classes:
            return True
        head_to_come = (
            bool(phrase.number and phrase.number.value != 1) and "plural" not in previous.classes
        )
        if position == "asked" or head_to_come:
            agrees = "past" in word.classes and "plural" not in word.classes
        else:
            agrees = is_finite(word, "plural" in previous.classes)
        plain_verb = is_finite(following, "plural" in word.classes) and not following.has(
            "adverb", "plural", "adjective"
        )
        verb_follows = (
            plain_verb or "auxiliary" in following.classes or following.text in ("of", "'s")
        )
        verb_follows |= "third" in following.classes and "number" in self.c.peek(2).classes
        return agrees and not verb_follows


def _as_one_sort(one: Word, other: Word) -> Word:
    """ "4 red and blue birds" are not 4 red birds."""
    name = f"{one.lemma} and {other.lemma}"
    return Word(name, (one.span[0], other.span[1]), frozenset({"adjective"}), name)
