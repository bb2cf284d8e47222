"""Notes as traders type them: "Bought 200 shares at $48, sold at $51. Net profit?"."""

from aura.knowledge.frame.idioms.base import led_by
from aura.knowledge.frame.idioms.quotes import LEVELS, with_plain_quotes
from aura.knowledge.frame.words import NOTHING, Word, as_noun, common_word

_AMOUNT_NOUNS = ("profit", "loss", "gain", "balance", "cost", "risk", "size")
_PEOPLE = ("given_name", "title", "is:person")
_RATIO = ["reward", "to", "risk"]
_CAN_TAKE = ("can", "i", "take")


def in_full(sentences: list[list[Word]]) -> list[list[Word]]:
    """The sentences with the "I" and the "what is the" that a note leaves out."""
    sentences = with_plain_quotes(sentences)
    clipped = [words for words in sentences if _lacks_subject(words)]
    if clipped and not any(_is_somebody_else(word) for words in sentences for word in words):
        sentences = [led_by(words, "i") if words in clipped else words for words in sentences]
    texts = {word.text for words in sentences for word in words}
    if {"entry", "stop"} <= texts:
        sentences = [_with_articles(words) for words in sentences]
    if "risk" in texts and [word.text for word in sentences[-1]] == ["how", "many", "shares"]:
        end = (sentences[-1][-1].span[1],) * 2
        return [*sentences[:-1], [*sentences[-1], *(common_word(t, end) for t in _CAN_TAKE)]]
    if len(sentences) > 1 and _only_names_an_amount(sentences[-1]):
        return [*sentences[:-1], led_by(sentences[-1], "what", "is", "the")]
    return sentences


def _with_articles(words: list[Word]) -> list[Word]:
    """ "With entry at $42 and stop at $40" is "with an entry at $42 and a stop at $40"."""
    full: list[Word] = []
    for word, following in zip(words, [*words[1:], NOTHING], strict=True):
        bare = bool(full) and full[-1].text in ("with", "and", ",")
        is_level = bare and word.text in LEVELS and following.text == "at"
        full += led_by([as_noun(word)], "a") if is_level else [word]
    return full


def _lacks_subject(words: list[Word]) -> bool:
    is_past = words[0].has("past") or words[0].text == "shorted"
    return len(words) > 2 and is_past and _opens_amount(words[1:])


def _opens_amount(words: list[Word]) -> bool:
    return words[0].has("number") or (words[0].text == "at" and words[1].has("number"))


def _is_somebody_else(word: Word) -> bool:
    return word.has(*_PEOPLE) or word.feature("gender") in ("male", "female")


def _only_names_an_amount(words: list[Word]) -> bool:
    """ "Total profit" and "profit in dollars"."""
    if [word.text for word in words] in (_RATIO, [*_RATIO, "ratio"]):
        return True
    in_unit = len(words) > 2 and words[-2].text == "in" and words[-1].unit is not None
    *modifiers, noun = words[:-2] if in_unit else words
    plain = all(word.has("total", "final") or word.text == "net" for word in modifiers)
    return plain and noun.text in _AMOUNT_NOUNS
