"""Second readings of a sentence that the first attempt left partly unread.

Each differs from the text by one assumption: a comma that the writer left out, an aside that can
be passed over, or another part of speech for one word. It is kept only if every word then reads.
"""

from collections.abc import Iterator
from itertools import islice, pairwise

from aura.knowledge.frame.grammar.base import is_finite, is_inert
from aura.knowledge.frame.grammar.sentences import Sentence, read_clauses
from aura.knowledge.frame.words import NOTHING, Word, as_adjective, as_noun, as_verb, common_word

_MOST_RETRIES = 8
_SUBJECT_OPENERS = ("nominative", "name", "title", "definite", "indefinite", "possessive", "number")
_CLOSED = ("auxiliary", "preposition", "conjunction", "pronoun", "number", "unit", "particle")


def parse_sentence(words: list[Word]) -> Sentence:
    """The clauses of a sentence. One with a number or a question gets second readings."""
    first = read_clauses(words)
    if not first.unread or not any(word.has("number", "wh") for word in words):
        return first
    for variant in islice(_variants(first), _MOST_RETRIES):
        second = read_clauses(variant)
        if not second.unread:
            return second
    return first


def _variants(sentence: Sentence) -> Iterator[list[Word]]:
    words = sentence.words
    start = words.index(sentence.unread[0][0])
    end = words.index(sentence.unread[-1][-1]) + 1
    yield from _without_aside(words)
    for at in range(start + 1, end):
        if _may_open_clause(words, start, at):
            yield [*words[:at], common_word(",", (words[at].span[0],) * 2), *words[at:]]
    for at in range(start, end):
        before = words[at - 1] if at else NOTHING
        following = words[at + 1] if at + 1 < len(words) else NOTHING
        for sense in _other_senses(before, words[at], following):
            yield [*words[:at], sense, *words[at + 1 :]]


def _without_aside(words: list[Word]) -> Iterator[list[Word]]:
    """ "Joe, one of the best hunters, found ..." says only who Joe is."""
    commas = [at for at, word in enumerate(words[:-1]) if word.text == ","]
    for opening, closing in pairwise(commas):
        aside = words[opening + 1 : closing]
        named = opening and words[opening - 1].has("name", "is:person")
        describes = all(is_inert(word) and not word.has("coordinator") for word in aside)
        if named and describes and is_finite(words[closing + 1]):
            yield [*words[:opening], *words[closing + 1 :]]


def _may_open_clause(words: list[Word], start: int, at: int) -> bool:
    """Whether a subject may begin here, after a fronted phrase or a whole clause."""
    before, word = words[at - 1], words[at]
    if not before.has("noun", "ing", "number", "adjective") or before.has("title"):
        return False
    if word.has("nominative", "given_name") and not before.has("given_name"):
        told = [w for w in words[start:at] if w.has("wh", "command")]
        counts = [any(w.has("number") for w in part) for part in (words[start:at], words[at:])]
        if not told and all(counts):
            return True
    opener = next((w for w in words[start:at] if not w.has("conjunction") and w.text != ","), word)
    fronted = opener.has("preposition", "ing", "each") or words[start].text in ("while", "when")
    return fronted and (word.has(*_SUBJECT_OPENERS, "each") or word.text == "there")


def _other_senses(before: Word, word: Word, following: Word) -> Iterator[Word]:
    if word.has(*_CLOSED) or not word.has("noun", "verb", "adjective"):
        return
    in_phrase = before.has(
        "noun", "adjective", "number", "preposition", "definite", "each", "vague"
    )
    in_phrase |= before.has("possessive", "indefinite", "clitic", "ordinal") or before.text == "of"
    in_phrase |= (before.has("ing") and word.has("third")) or (
        before.text == "and" and word.has("ing")
    )
    describes = following.has("noun", "adjective") and not following.has("unit")
    if word.has("name"):
        if describes or (in_phrase and not word.has("given_name")):
            yield as_adjective(word) if describes else _as_common(word)
        return
    if word.has("verb") and in_phrase and word.has("noun", "base", "third", "ing"):
        yield as_noun(word)
    if (
        word.has("verb", "unknown")
        and word.has("noun", "adjective")
        and before.has("noun", "pronoun")
    ):
        yield as_verb(word)
    if (
        word.has("adjective")
        and not word.has("noun", "verb", "comparative")
        and before.has("noun")
        and describes
    ):
        yield as_noun(word)  # "an adult blue whale"
    may_describe = word.has("participle", "ing", "plural", "adjective")
    if in_phrase and describes and may_describe and not word.has("comparative", "attributive"):
        yield as_adjective(word)


def _as_common(name: Word) -> Word:
    """A capital need not make a name: "the Sweet Shop"."""
    word = common_word(name.text, name.span)
    return as_noun(word) if word.has("noun") else as_noun(as_adjective(name))
