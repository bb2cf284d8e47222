"""Verb groups: auxiliaries and helping verbs become marks on the clause of the last verb."""

from aura.knowledge.frame.grammar.base import is_finite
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
        marks.add("past" if verb.has("past") else "present")
        while following := self._next_verb(verb, marks):
            clause.helper, verb = verb, following
        if verb.has("modal") or (verb.has("do") and verb is fronted):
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
            if word.has("each", "all") and not is_finite(c.peek(1)) and not c.peek(1).has("verb"):
                return
            if word.has("is:period") or (word.has("verb") and not c.peek(1).has("verb")):
                return
            marks |= c.next().classes & (CLAUSE_MARKS | {"each", "both"})

    def _next_verb(self, verb: Word, marks: set[str]) -> Word | None:
        c = self.c
        start, added = c.at, set[str]()
        self._skip_adverbs(added)
        word = c.peek()
        slip = verb.has("do") and word.has("past", "have") and c.peek(-1).has("pronoun", "name")
        if (
            verb.has("modal", "do")
            and (word.has("base") or slip)
            and not (verb.has("do") and not added and c.peek(-1) is verb and word.has("noun"))
        ):
            added |= verb.classes & MOODS
        elif verb.has("be") and word.text == "able" and c.peek(1).text == "to":
            c.next(), c.next()
        elif verb.text == "were" and word.text == "to" and c.peek(1).has("base"):
            c.next()
        elif (
            verb.has("be")
            and word.has("left")
            and c.peek(1).text == "with"
            and c.peek(2).has("number", "possessive", "focus")
        ):
            marks.add("left")
            c.next()
            return common_word("have", c.next().span)
        elif (
            verb.has("be", "aspect", "fail")
            and word.has("ing")
            and word.has("verb")
            and not word.has("left")
        ):
            added |= {"progressive"} if verb.has("be") else verb.classes & {"negated"}
        elif verb.has("be", "become") and word.has("participle") and not word.has("left"):
            if verb.has("become") and c.peek(1).has("noun"):
                c.at = start
                return None
            added.add("passive")
        elif verb.has("have") and not verb.has("past") and self._has_got():
            return common_word("have", c.next().span)
        elif verb.has("have") and word.has("participle") and self._is_perfect():
            added |= {"past", "pluperfect"} if verb.has("past") else {"past"}
            supposed = any(
                w.text in ("would", "could", "should") for w in c.words[max(start - 3, 0) : start]
            )
            added |= {"hedged"} if supposed and not self.asking else set()  # "could have eaten"
        elif verb.verb == "help" and word.has("base") and not word.has("noun"):
            pass
        elif verb.has("catenative") and self._infinitive_follows(verb):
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
        if word.has("left"):
            return following.has("definite", "number")
        return not word.has("adverb") and not (word.has("adjective") and following.has("noun"))

    def _infinitive_follows(self, verb: Word) -> bool:
        c = self.c
        if c.peek().text == "up" and c.peek(1).has("ing"):
            return True
        skip = 2 if c.peek(1).has("adverb") and c.peek(2).has("base") else 1
        if verb.verb == "go" and not verb.has("ing"):
            return False
        return c.peek().text == "to" and c.peek(skip).has("base")


def _moods_of(helper: Word) -> set[str]:
    """What a verb before an infinitive says of it. One who is still trying has an aim."""
    if helper.has("have"):
        return {"goal"}
    if helper.has("attempt") and helper.has("ing"):
        return {"wish"}
    return set(helper.classes & MOODS - {"initial", "final"})
