"""What a writer may have left out, put in by mistake, or written for another word."""

from collections.abc import Iterator
from itertools import pairwise

from aura.knowledge.frame.grammar.base import is_finite, is_inert
from aura.knowledge.frame.words import NOTHING, Word, common_word

_DASHES = ("-", "–", "—")


def without_asides(words: list[Word]) -> Iterator[list[Word]]:
    """ "Joe, one of the best hunters, found ..." says only who Joe is, as does "Joe the hunter"."""
    commas = [at for at, word in enumerate(words[:-1]) if word.text == ","]
    for opening, closing in pairwise(commas):
        aside = words[opening + 1 : closing]
        named = opening and words[opening - 1].has("name", "is:person")
        describes = all(is_inert(word) and "coordinator" not in word.classes for word in aside)
        if named and describes and is_finite(words[closing + 1]):
            yield [*words[:opening], *words[closing + 1 :]]
    for at, (name, the, role) in enumerate(zip(words, words[1:], words[2:-1], strict=False)):
        is_role = role.has("is:person", "is:animal", "name") and "plural" not in role.classes
        if "name" in name.classes and the.text == "the" and is_role and is_finite(words[at + 3]):
            yield [*words[: at + 1], *words[at + 3 :]]
    yield from _without_brackets(words)


def _without_brackets(words: list[Word]) -> Iterator[list[Word]]:
    """Brackets may hold a remark, a price, or the parts of the amount before them."""
    texts = [word.text for word in words]
    if "(" not in texts or ")" not in texts[texts.index("(") :]:
        return
    opening = texts.index("(")
    closing = texts.index(")", opening)
    lead, inside, rest = words[:opening], words[opening + 1 : closing], words[closing + 1 :]
    numbers = [word for word in inside if "number" in word.classes]
    if all(
        is_inert(word) and not word.has("ing", "is:person", "name", "coordinator")
        for word in inside
    ):
        yield [*lead, *rest]
    elif len(numbers) > 1 and inside[0] is numbers[0] and not rest:
        yield [*lead, common_word(":", words[opening].span), *inside]
    elif numbers == inside[:1] and inside[0].unit and [w.text for w in inside[1:]] == ["each"]:
        yield [*lead, common_word("for", words[opening].span), *inside, *rest]


def meant_at(words: list[Word], at: int) -> list[Word] | None:
    """The words that may have been meant in the place of one."""
    before, word, following = [NOTHING, *words, NOTHING][at : at + 3]
    texts = _other_word(before, word, following) or _with_missing_word(words, at)
    if word.text == before.text and not word.has("number", "name"):
        return []
    if word.text == "the" and following.text == "all":
        return []
    if texts is None:
        return None
    point = (word.span[0], word.span[0])
    return [word if text is None else common_word(text, point) for text in texts]


def _other_word(before: Word, word: Word, following: Word) -> list[str | None] | None:
    """ "More then Bo", "the rode", "wants of make", and a dash for a comma."""
    if word.text in ("any", "may") and before.text == "how":
        return ["many"]
    if word.text == "the" and following.text in ("are", "were"):
        return ["there"]
    if word.text == "and" and before.has("verb") and following.text == "equal":
        return ["an"]
    if word.text == "then" and following.has("name", "definite", "possessive"):
        return ["than"] if before.text not in ("", ",", "and") else None
    if word.text == "the" and not before.text and "past" in following.classes:
        return ["they"]
    if word.text == "of" and "catenative" in before.classes and "base" in following.classes:
        return ["to"]
    if word.text == "than" and "report" in before.classes:
        return ["that"]
    may_be_minus = before.has("number") or (before.has("coordinator") and following.has("number"))
    if word.text in _DASHES and not may_be_minus and before.text:
        return [","]
    return None


def _with_missing_word(words: list[Word], at: int) -> list[str | None] | None:
    """The words that fill a hole beside the word at `at`, which stands among them as None."""
    earlier, before, word, following = [NOTHING, NOTHING, *words, NOTHING][at : at + 4]
    if word.text == "there" and before.text in ("", "if") and "cardinal" in following.classes:
        return [None, "are"]
    if word.text == "total" and "indefinite" in before.classes and "cardinal" in following.classes:
        return [None, "of"]
    if word.text == "total" and before.has("verb", "be") and following.text == "of":
        return ["a", None]
    if word.text == "them" and before.text == "of" and "number" in earlier.classes:
        is_said = following.has("adjective", "plural") and not is_finite(following, True)
        return [None, "are"] if is_said else None
    if "noun" in before.classes and _opens_relative(words, at):
        return ["that", None]
    return None


def _opens_relative(words: list[Word], at: int) -> bool:
    """The "she" of "for a party she is planning" opens a clause with no amount, about the party."""
    if not (words[at].has("nominative", "given_name") or words[at].text == "it"):
        return False
    clause = words[at + 1 : at + 4]
    verb_follows = bool(clause) and (is_finite(clause[0]) or "adverb" in clause[0].classes)
    is_named = words[at - 1].has("name", "is:period")
    return (
        verb_follows and not is_named and not any("number" in word.classes for word in clause[:2])
    )
