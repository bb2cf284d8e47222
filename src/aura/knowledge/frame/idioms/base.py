"""What the idioms share. Each sees the word before it, and the words from its own on."""

from collections.abc import Callable

from msgspec.structs import replace

from aura.knowledge.frame.words import Word, as_verb, common_word

# How many words an idiom covers, and the words that stand for them.
Plain = tuple[int, list[Word]] | None
Idiom = Callable[[Word, list[Word]], Plain]

SUBJECTS = {"his": "he", "her": "she", "their": "they", "my": "i", "our": "we", "your": "you"}


def said(ahead: list[Word], length: int, *texts: str) -> Plain:
    span = (ahead[0].span[0], ahead[length - 1].span[1])
    return length, [common_word(text, span) for text in texts]


def led_by(words: list[Word], *texts: str) -> list[Word]:
    """Some words, after others that the text leaves out."""
    point = (words[0].span[0],) * 2
    return [*(common_word(text, point) for text in texts), *words]


def inflected(ahead: list[Word], length: int, verb: str) -> Plain:
    """Another verb, in the form of the one that opens the idiom."""
    word = common_word(verb, (ahead[0].span[0], ahead[length - 1].span[1]))
    forms = ahead[0].classes & {"base", "third", "past", "participle", "ing"}
    return length, [replace(word, classes=frozenset({"verb", *word.verb_classes, *forms}))]


def opens_with(ahead: list[Word], *texts: str) -> bool:
    return all(word.text == text for word, text in zip(ahead, texts, strict=False))


def infinitive(doing: Word) -> Word:
    return replace(as_verb(doing), classes=frozenset({"verb", "base", *doing.verb_classes}))
