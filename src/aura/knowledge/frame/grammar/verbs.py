"""Verb groups: auxiliaries and helping verbs become marks on the clause of the last verb."""

from aura.knowledge.frame.grammar.base import is_finite, starts_phrase
from aura.knowledge.frame.grammar.phrases import PhraseGrammar
from aura.knowledge.frame.grammar.syntax import Clause
from aura.knowledge.frame.words import Word, common_word

CLAUSE_MARKS = frozenset(
    {"total", "left", "initial", "final", "sequel", "evenly", "average", "already", "still"}
    | {"negated", "hedged", "usual", "ago", "hence", "compass", "steady", "fully", "no_remainder"}
    | {"respectively"}
)


MOODS = frozenset({"goal", "wish", "able", "future", "negated", "hedged", "initial", "final"})


class VerbGrammar(PhraseGrammar):
    """Reads "did not have to buy" as one verb."""

    def _verb_group(self, clause: Clause, fronted: Word | None = None) -> bool:
        """Auxiliaries and helping verbs become marks, and the last verb is the clause's own."""
        c = self.c
        start, marks = c.at, set[str]()
        verb = fronted
        if verb is None:
            self._skip_adverbs(marks)
            if not is_finite(c.peek()):
                c.at = start
                return False
            verb = c.next()
        marks.add("past" if "past" in verb.classes else "present")
        while following := self._next_verb(verb, marks):
            clause.helper, verb = verb, following
        if "modal" in verb.classes or ("do" in verb.classes and verb is fronted):
            marks |= verb.classes & MOODS
            if fronted:
                c.at = start
                return False
        clause.verb = verb
        clause.marks |= marks
        return True

    def _skip_adverbs(self, marks: set[str]) -> None:
        c = self.c
        while (word := c.peek()).has("adverb", "each", "all") and not word.has("left", "frequency"):
            if (
                word.has("each", "all")
                and not is_finite(c.peek(1))
                and "verb" not in c.peek(1).classes
            ):
                return
            if "is:period" in word.classes or (
                "verb" in word.classes and "verb" not in c.peek(1).classes
            ):
                return
            if word.text == "there" and c.peek(1).has("be") and starts_phrase(c.peek(2)):
                return
            marks |= {"still"} if (word.text, c.peek(1).text) == ("yet", "to") else set()
            marks |= c.next().classes & (CLAUSE_MARKS | {"each", "both"})

    def _next_verb(self, verb: Word, marks: set[str]) -> Word | None:
        c = self.c
        start, added = c.at, set[str]()
        self._skip_adverbs(added)
        word = c.peek()
        slip = (
            "do" in verb.classes and word.has("past", "have") and c.peek(-1).has("pronoun", "name")
        )
        if (
            verb.has("modal", "do")
            and ("base" in word.classes or slip)
            and not (
                "do" in verb.classes and not added and c.peek(-1) is verb and "noun" in word.classes
            )
        ):
            added |= verb.classes & MOODS
        elif "be" in verb.classes and word.text == "able" and c.peek(1).text == "to":
            c.next(), c.next()
        elif verb.text == "were" and word.text == "to" and "base" in c.peek(1).classes:
            c.next()
        elif (
            "be" in verb.classes
            and "left" in word.classes
            and c.peek(1).text == "with"
            and c.peek(2).has("number", "possessive", "focus")
        ):
            marks.add("left")
            c.next()
            return common_word("have", c.next().span)
        elif (
            verb.has("be", "aspect", "fail")
            and "ing" in word.classes
            and "verb" in word.classes
            and "left" not in word.classes
        ):
            added |= {"progressive"} if "be" in verb.classes else verb.classes & {"negated"}
        elif (
            verb.has("be", "become") and "participle" in word.classes and "left" not in word.classes
        ):
            if "become" in verb.classes and "noun" in c.peek(1).classes:
                c.at = start
                return None
            added.add("passive")
        elif "have" in verb.classes and "past" not in verb.classes and self._has_got():
            return common_word("have", c.next().span)
        elif "have" in verb.classes and "participle" in word.classes and self._is_perfect():
            added |= {"past", "pluperfect"} if "past" in verb.classes else {"past"}
            supposed = any(
                w.text in ("would", "could", "should") for w in c.words[max(start - 3, 0) : start]
            )
            added |= {"hedged"} if supposed and not self.asking else set()  # "could have eaten"
        elif verb.verb == "help" and "base" in word.classes and "noun" not in word.classes:
            pass
        elif "catenative" in verb.classes and self._infinitive_follows(verb):
            c.take("up"), c.take("to")
            self._skip_adverbs(added)
            added |= _moods_of(verb)
        else:
            c.at = start
            return None
        if "goal" in added or "wish" in added or word.has("base", "ing"):
            marks.discard("passive")
        marks |= added
        return c.next()

    def _has_got(self) -> bool:
        """ "Has got 5" is "has 5", unless they come from somewhere."""
        later = self.c.words[self.c.at :]
        return self.c.peek().text == "got" and not any(w.text in ("from", "more") for w in later)

    def _is_perfect(self) -> bool:
        word, following = self.c.peek(), self.c.peek(1)
        if "left" in word.classes:
            return following.has("definite", "number")
        return "adverb" not in word.classes and not (
            "adjective" in word.classes and "noun" in following.classes
        )

    def _infinitive_follows(self, verb: Word) -> bool:
        c = self.c
        if c.peek().text == "up" and "ing" in c.peek(1).classes:
            return True
        skip = 2 if "adverb" in c.peek(1).classes and "base" in c.peek(2).classes else 1
        if verb.verb == "go" and "ing" not in verb.classes:
            return False
        return c.peek().text == "to" and "base" in c.peek(skip).classes


def _moods_of(helper: Word) -> set[str]:
    """What a verb before an infinitive says of it. One who is still trying has an aim."""
    if "have" in helper.classes:
        return {"goal"}
    if helper.verb == "go":
        return {"future"}
    if "attempt" in helper.classes and "ing" in helper.classes:
        return {"wish"}
    return set(helper.classes & MOODS - {"initial", "final"})
