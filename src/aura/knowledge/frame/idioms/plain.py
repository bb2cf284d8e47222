"""Replaces each idiom of a sentence."""

from collections.abc import Iterator

from aura.knowledge.frame.idioms import measures, phrases, verbs
from aura.knowledge.frame.idioms.base import Idiom
from aura.knowledge.frame.words import NOTHING, Word

_PADDING = [NOTHING] * 12


def plainly_put(words: list[Word]) -> list[Word]:
    """A sentence with each idiom replaced by its plain equivalent, at the idiom's span."""
    padded, plain, at = [*words, *_PADDING], list[Word](), 0
    while at < len(words):
        before, ahead = plain[-1] if plain else NOTHING, padded[at:]
        found = (idiom(before, ahead) for idiom in _idioms_of(words[at]))
        length, replacement = next(filter(None, found), (1, ahead[:1]))
        plain += replacement
        at += length
    return plain or words


def _idioms_of(word: Word) -> Iterator[Idiom]:
    by_verb = verbs.BY_VERB.get("be" if word.has("be") else word.verb)
    by_word = (table.get(word.text) for table in (phrases.BY_WORD, measures.BY_WORD))
    return filter(None, (*by_word, by_verb, measures.OF_NUMBERS if word.value else None))
