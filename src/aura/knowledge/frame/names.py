"""Which capitalised words are names, and of what."""

import itertools

from msgspec.structs import replace

from aura.knowledge.frame.gaps import Span
from aura.knowledge.frame.lexicon import is_month, lexicon, meaning_of, name_features
from aura.knowledge.frame.words import NOTHING, Word, as_adjective
from aura.knowledge.kernel.tokens import Token, peek

_OPENING = frozenset(
    {"wh", "pronoun", "possessive", "definite", "each", "existential", "sequel", "final"}
    | {"preposition", "subordinator"}
)


class NameTagger:
    """A position in a text, the words of its sentence so far, and the text's use of capitals."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.lowers = [token.lower for token in tokens]
        self.lexicon = lexicon()
        self.at = 0
        self.words: list[Word] = []
        self.ever_capitalised = {token.lower for token in tokens if token.text[:1].isupper()}
        pairs = list(itertools.pairwise(tokens))
        self.counted = {token.lower for before, token in pairs if before.kind == "digits"}
        self.capitalised = {
            token.lower
            for before, token in pairs
            if token.text[:1].isupper() and before.text not in ".?!"
        }

    @property
    def last(self) -> Word:
        return self.words[-1] if self.words else NOTHING

    @property
    def following(self) -> Token:
        return peek(self.tokens, self.at)

    def take(self, stop: int) -> Span:
        """Step over the tokens before `stop`, and give their span."""
        span = (self.tokens[self.at].start, self.tokens[stop - 1].end)
        self.at = stop
        return span

    def name(self, token: Token, word: Word) -> Word | None:
        """The token just read as a name, a label, a month or a title; None if it is none."""
        last, features = self.last, name_features(token.lower)
        before_capital = self.following.text[:1].isupper()
        if len(token.text) == 1 and last.has("noun") and token.text != "I":
            return replace(word, classes=frozenset({"noun", "label", "singular"}))
        dated = last.has("preposition") and last.text != "to"
        if is_month(token.lower) and (features is None or dated):
            return replace(word, classes=frozenset({"noun", "singular", "is:period", "is:date"}))
        if word.has("title") and (not word.has("noun") or before_capital):
            return replace(word, classes=frozenset({"title", "adjective"}), lemma=word.text)
        if word.has("compass") and self.words and before_capital:
            return as_adjective(word)
        if self._is_common(token, word) if features is None else self._is_opening_word(token, word):
            return None
        if last.has("title"):
            features = tuple(f for f in last.features if f[0] == "gender") or features or ()
        classes = {"given_name"} if features is not None else self._classes_of(token, word)
        classes |= {"name", "noun", "singular"}
        return Word(word.text, word.span, frozenset(classes), word.text, features=features or ())

    def lacks_stop(self) -> bool:
        """Whether a capital opens a new sentence here: "sold 9 pies On Monday she sold 4"."""
        token, before = self.following, peek(self.tokens, self.at - 1)
        if not (token.text.istitle() and self.words) or token.text in ("I", "A") or token.joined:
            return False
        classes = meaning_of(token.lower).classes
        if classes.isdisjoint(_OPENING) or classes & {"noun", "verb", "adjective"}:
            return False
        ends = self.last.has("noun", "number", "left", "total") and before.kind != "sign"
        in_title = before.text.istitle() or peek(self.tokens, self.at + 1).text.istitle()
        opens_clause = classes & {"wh", "nominative", "subordinator"}
        return ends and bool(opens_clause or not in_title or self._is_weekday(self.at + 1))

    def _is_weekday(self, at: int) -> bool:
        return "is:weekday" in meaning_of(peek(self.tokens, at).lower).classes

    def lacks_comma(self) -> bool:
        """Whether the name just read is the Bo of "Al Bo and Cy", who is not Al."""
        if not self.last.has("name") or self.following.lower != "and":
            return False
        both = self.lowers[self.at - 2 : self.at]
        together = sum(list(pair) == both for pair in itertools.pairwise(self.lowers))
        return together == 1 and all(self.lowers.count(name) > 1 for name in both)

    def _opens(self, token: Token) -> bool:
        """Whether a word may owe its capital to opening the sentence."""
        return not self.words and token.lower not in self.capitalised

    def _is_opening_word(self, token: Token, word: Word) -> bool:
        """Whether a given name is here the common word that it also is: "Mark the box"."""
        ahead = meaning_of(self.following.lower).classes
        is_subject = ahead & {"past", "third", "auxiliary", "coordinator"}
        named = is_subject or self.following.kind == "clitic"
        return self._opens(token) and bool(word.classes) and not named

    def _is_common(self, token: Token, word: Word) -> bool:
        """Whether a capitalised word that is no given name is a common word all the same."""
        last, opens = self.last, self._opens(token)
        if not word.classes:
            counted = last.has("number") or last.text == "many" or token.lower in self.counted
            fronted = token.lower.endswith(("ly", "ing")) and self.following.text == ","
            return (bool(self.words) and counted and token.text.endswith("s")) or (
                opens and fronted
            )
        if not word.has("noun", "verb", "adjective"):
            return True
        if word.has("is:period", "is:kin", "auxiliary", "adverb"):
            return True
        if last.has("cardinal") and word.has("adjective") and not self.following.text[:1].isupper():
            return True  # "30 Red balls"
        if opens:
            is_subject = meaning_of(self.following.lower).classes & {"past", "third"}
            return word.has("is:person", "plural", "command") or not (is_subject or self._has_kin())
        return word.has("plural") and word.has("noun") and bool(self.words) and not last.has("name")

    def _has_kin(self) -> bool:
        """Whether the word just read is the Viola of "Viola's mother"."""
        owned = meaning_of(peek(self.tokens, self.at + 1).lower).classes
        return self.following.kind == "clitic" and "is:kin" in owned

    def _classes_of(self, token: Token, word: Word) -> set[str]:
        """The classes of an unlisted name. With none, it is taken for a person's."""
        kept = {name for name in word.classes if name.startswith("is:")} - {"is:common_noun"}
        if kept & {"is:animal", "is:plant"} or self._has_kin():  # "Wren" is no bird
            return set()
        of_things = self.last.text == "of" and self.words[1:] and self.words[-2].has("plural")
        alone = self.following.kind != "clitic" and not self.following.text[:1].isupper()
        once = self.lowers.count(token.lower) == 1
        is_goods = of_things and token.lower.endswith("s")
        if (self.last.text in ("in", "at") or of_things) and alone and (once or is_goods):
            kept.add("is:proper_noun")  # "games of Ludo" and "in Oslo" name no person
        return kept
