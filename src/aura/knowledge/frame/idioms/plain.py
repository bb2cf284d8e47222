"""Replaces each idiom of a sentence."""

from functools import lru_cache
from itertools import takewhile

from msgspec.structs import replace

from aura.knowledge.frame.idioms import fillers, measures, phrases, trading, verbs
from aura.knowledge.frame.idioms.base import Idiom
from aura.knowledge.frame.words import NOTHING, Word

_PADDING = [NOTHING] * 12


def plainly_put(words: list[Word]) -> list[Word]:
    """A sentence with each idiom replaced by its plain equivalent, at the idiom's span."""
    padded, plain, at = [*words, *_PADDING], list[Word](), 0
    while at < len(words):
        word = words[at]
        length, replacement = 1, [word]
        for idiom in _idioms_of(word.text, "be" if word.has("be") else word.verb, bool(word.value)):
            if found := idiom(plain[-1] if plain else NOTHING, padded[at:]):
                length, replacement = found
                break
        plain += replacement
        at += length
    return _with_last_object(plain or words)


def _with_last_object(words: list[Word]) -> list[Word]:
    """ "5 before lunch and 6 after" ends with "after lunch"."""
    last = words[-1]
    other = {"before": "after", "after": "before"}.get(last.text)
    starts = [at + 1 for at, word in enumerate(words) if word.text == other] if other else []
    if len(starts) != 1:
        return words
    event = list(takewhile(lambda w: w.has("noun", "adjective", "definite"), words[starts[0] :]))
    joined = words[starts[0] + len(event)].text in ("and", "than")
    return [*words, *(replace(word, span=last.span) for word in event if joined)]


@lru_cache(maxsize=20_000)
def _idioms_of(text: str, verb: str, is_number: bool) -> tuple[Idiom, ...]:
    by_word = (
        table.get(text)
        for table in (phrases.BY_WORD, fillers.BY_WORD, measures.BY_WORD, trading.BY_WORD)
    )
    of_number = measures.OF_NUMBERS if is_number else None
    return tuple(filter(None, (*by_word, verbs.BY_VERB.get(verb), of_number)))
