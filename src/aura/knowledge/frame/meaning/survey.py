"""What can be told from the words of a whole text, before any clause of it is read."""

from collections import defaultdict
from collections.abc import Iterator

from aura.knowledge.frame.words import NOTHING, Word


def with_plain_cups(sentences: list[list[Word]]) -> list[list[Word]]:
    """Cups are things, and no measure, in a text with no other volume and no "cups of" anything."""
    words = [word for sentence in sentences for word in sentence]
    volumes = [at for at, w in enumerate(words) if w.unit and w.unit.dimension == "volume"]
    following = [*words[1:], NOTHING]
    if not volumes or any(words[at].lemma != "cup" or following[at].text == "of" for at in volumes):
        return sentences
    number = frozenset({"singular", "plural"})
    cups = {
        cup: Word(cup.text, cup.span, cup.classes & number | {"noun", "is:container"}, "cup")
        for cup in (words[at] for at in volumes)
    }
    return [[cups.get(word, word) for word in sentence] for sentence in sentences]


def counted_nouns(words: list[Word]) -> Iterator[str]:
    """The plurals that follow a number or "how many"."""
    counting = False
    for before, word in zip([NOTHING, *words], words, strict=False):
        if counting and "plural" in word.classes:
            yield word.lemma
        asks = (before.text, word.text) in (("how", "many"), ("number", "of"))
        counting = (
            asks or "number" in word.classes or (counting and word.has("noun", "adjective", "more"))
        )


def plural_nouns(words: list[Word]) -> Iterator[Word]:
    """The plurals that are plainly no verbs, units or times."""
    for before, word in zip([NOTHING, *words], words, strict=False):
        is_verb = "third" in word.classes and before.has("name", "nominative", "singular")
        if (
            "plural" in word.classes
            and "noun" in word.classes
            and not (is_verb or word.has("unit", "is:period"))
        ):
            yield word


def listed_pairs(words: list[Word]) -> Iterator[tuple[str, str]]:
    """The two nouns or adjectives on the sides of each "and" that joins no clauses or amounts."""
    for at, word in enumerate(words[1:], start=1):
        if word.text in ("and", "or") and _is_common(words[at - 1]):
            for later in words[at + 1 : at + 4]:
                if _is_common(later):
                    yield words[at - 1].lemma, later.lemma
                if not later.has("definite", "indefinite", "possessive", "preposition"):
                    break


def _is_common(word: Word) -> bool:
    return word.has("noun", "adjective") and not word.has("name", "rest")


def contrasted_words(sentences: list[list[Word]]) -> set[str]:
    """Words that tell two counts apart, as in "4 full jars and 2 empty jars"."""
    sorts: dict[str, set[str]] = defaultdict(set)
    for words in sentences:
        for number, word, noun in zip(words, words[1:], words[2:], strict=False):
            if (
                "number" in number.classes
                and "plural" in noun.classes
                and not word.has("more", "less", "extra")
            ):
                sorts[noun.lemma].add(word.lemma)
    return {word for words in sorts.values() if len(words) > 1 for word in words}


def shared_roles(sentences: list[list[Word]]) -> set[str]:
    """The "mother" of "Al's mother and Bo's mother": a noun for people, with several possessors."""
    possessors: dict[str, set[str]] = defaultdict(set)
    for words in sentences:
        for before, word, noun in zip([NOTHING, *words], words, words[1:], strict=False):
            if "is:person" in noun.classes and word.has("possessive", "clitic"):
                possessors[noun.lemma].add(before.text if "clitic" in word.classes else word.text)
    return {noun for noun, owners in possessors.items() if len(owners) > 1}
