"""Replaces each idiom of a sentence."""

from aura.knowledge.frame.idioms.phrases import BY_WORD
from aura.knowledge.frame.idioms.verbs import BY_VERB
from aura.knowledge.frame.words import NOTHING, Word

_PADDING = [NOTHING] * 8


def plainly_put(words: list[Word]) -> list[Word]:
    """A sentence with each idiom replaced by its plain equivalent, at the idiom's span."""
    padded, plain, at = [*words, *_PADDING], list[Word](), 0
    while at < len(words):
        word = words[at]
        rule = BY_WORD.get(word.text) or BY_VERB.get("be" if word.has("be") else word.verb)
        found = rule and rule(plain[-1] if plain else NOTHING, padded[at:])
        length, replacement = found or (1, [word])
        plain += replacement
        at += length
    return plain or words
